//! Dice: notation, where rolls come from, how a check reads them, and exact distributions.

mod check;
mod contest;
mod distribution;
mod experiment;
mod notation;
mod source;
mod verdict;

pub use check::{CHECK_DIE, EASY, Grade, Reading, System, Trial};
pub use contest::Contest;
pub use distribution::{Distribution, TooManyOutcomes};
pub use experiment::{Experiment, Method, Round};
pub use notation::{DiceExpr, NotationError, Term};
pub use source::{
    NoDice, Purpose, RollRequest, RollSource, Roller, SeededDice, Unanswered, battle_seed,
    fresh_seed,
};
pub use verdict::{Odds, Verdict};
