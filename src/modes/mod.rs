//! Ways to play beyond one scenario: skirmishes, the gauntlet and the tutorial, and what is
//! known of each scenario: how hard it is, and how well it has gone.

mod gauntlet;
mod ledger;
mod rating;
mod reward;
mod sequel;
mod skirmish;
#[cfg(test)]
mod tests;
pub mod tutorial;

pub use gauntlet::{FIGHTS, Gauntlet, Standing};
pub use ledger::{Ledger, ScenarioKey};
pub use rating::Rating;
pub use sequel::{has_sequel, sequel};
pub use skirmish::{Challenge, heroes, skirmish};
