//! Dice: notation, where rolls come from, how a check reads them, and exact distributions.

mod check;
mod distribution;
mod notation;
mod source;
mod verdict;

pub use check::{CHECK_DIE, Grade, Reading};
pub use distribution::{Distribution, TooManyOutcomes};
pub use notation::DiceExpr;
pub use source::{
    NoDice, Purpose, RollRequest, RollSource, Roller, SeededDice, Unanswered, battle_seed,
    fresh_seed,
};
pub use verdict::{Odds, Verdict};
