//! Playing whole battles with the AI on every side: one, a batch, or batches to compare and tune.

mod balance;
mod batch;
mod caveats;
pub mod chart;
mod compare;
mod context;
mod credit;
mod dice_split;
mod export;
mod headline;
mod lineup;
mod page;
mod partners;
mod rank;
mod report;
mod score;
mod scorer;
mod set_offs;
mod statistics;
mod survey;
mod sweep;
mod table;
mod tally;
#[cfg(test)]
mod tests;

pub use balance::{Balanced, Goal, Knob, Tuning, balance, foes_sheets};
pub use batch::{Batch, Progress, play_out};
pub use caveats::{ignored_notes, warnings};
pub use compare::{Variant, compare, compare_all};
pub use context::{Changes, Context};
pub use export::Format;
pub use headline::{Difficulty, Headline, draws_matter};
pub use lineup::Lineup;
pub use page::{CAVEATS, Page, SETTINGS};
pub use partners::partners;
pub use rank::{Contest, Subject, rank};
pub use report::{PartyResult, Report};
pub use score::{Score, UnitCounts};
pub use statistics::{difference_interval, wilson_interval};
pub use survey::survey;
pub use sweep::{Axes, Vary, sweep};
pub use table::{Cell, Table, margin};
pub use tally::{Tally, ratio};

use crate::{
    ai::Ai,
    content::{Control, PartyId, Setup},
    record::{Match, Record},
    scenario::Encounter,
};

/// What a ranking calls it.
pub const BUILT_IN_LIBRARY: &str = "the built-in library";

/// The party whose side a report takes: the first that a person plays, or else the first.
pub fn home_party(setup: &Setup) -> PartyId {
    setup
        .party_ids()
        .find(|&party| setup.party(party).control == Control::Player)
        .unwrap_or(PartyId(0))
}

/// One battle step by step. A batch plays the same battle from the same seed.
pub fn record(encounter: &Encounter, seed: u64, ai: &mut Ai) -> Record {
    let controls = vec![Control::Ai; encounter.setup.parties.len()];
    let mut record = Record::new(Match { encounter: encounter.clone(), controls, seed });
    ai.seed = seed;
    while record.battle().outcome().is_none() {
        let before = record.cursor();
        let verdict = record.carry_out(ai.order(record.battle()), false);
        assert!(record.cursor() > before, "the AI begins with a legal command, but: {verdict:?}");
    }
    record
}
