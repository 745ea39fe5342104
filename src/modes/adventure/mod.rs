//! Playing an adventure: by a person over several evenings, or by the AI many times.

mod gauntlet;
mod grade;
mod journey;
mod outlook;
mod rehearsal;
mod run;
#[cfg(test)]
mod tests;

pub use gauntlet::{StoredGauntlet, gauntlet};
pub use grade::{Grade, goal_words};
pub use journey::{Bookmark, Journey};
pub use outlook::Outlook;
pub use rehearsal::{Rehearsal, rehearse};
pub use run::{Phase, Run, members};
