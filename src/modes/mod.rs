//! Ways to play beyond one scenario: skirmishes, adventures and the tutorial, and what is
//! known of each scenario: how hard it is, and how well it has gone.

pub mod adventure;
mod ledger;
mod rating;
mod sequel;
mod skirmish;
#[cfg(test)]
mod tests;
pub mod tutorial;

pub use ledger::{Ledger, ScenarioKey};
pub use rating::Rating;
pub use sequel::{has_sequel, sequel};
pub use skirmish::{Challenge, heroes, skirmish};
