//! Pages for studying rules and encounters, which the menu, the editor and a battle all open.

pub mod findings;
mod inquiry;
pub mod lab;
pub mod road;
pub mod rulebook;
pub mod rules_panel;
pub mod simulator;
pub mod studies;
pub mod telling;
