//! A scenario's own events. The code calls them happenings, as an `Event` is the engine's.

use super::{Effect, PartyId, Share, TeamId, UnitId};
use crate::board::{Hex, TerrainId};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct HappeningId(pub u16);

/// Reinforcements that wait to be called.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct GroupId(pub u16);

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Happening {
    /// For the log and reports; never empty.
    pub name: String,
    pub when: Cue,
    /// People and the AI know of it before it comes. Only a round can be foretold.
    pub foretold: bool,
    /// Each speaker with a line.
    pub say: Vec<(String, String)>,
    pub then: Vec<Development>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Cue {
    Round { first: u32, every: Option<u32> },
    GoesDown(UnitId),
    Surrenders(UnitId),
    Below(UnitId, Share),
    Enters(PartyId, Vec<Hex>),
    Becomes(Hex, TerrainId),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Development {
    At(Vec<Hex>, Vec<Effect>),
    On(UnitId, Vec<Effect>),
    Arrive(GroupId),
    Win(TeamId),
    Draw,
}

impl Happening {
    /// The first round from `round` on whose start sets it off.
    pub fn round_from(&self, round: u32) -> Option<u32> {
        match self.when {
            Cue::Round { first, .. } if first >= round => Some(first),
            Cue::Round { first, every: Some(every) } => {
                Some(first + (round - first).next_multiple_of(every))
            }
            _ => None,
        }
    }

    pub fn names(&self, unit: UnitId) -> bool {
        let is_cue = matches!(self.when, Cue::GoesDown(id) | Cue::Surrenders(id) | Cue::Below(id, _) if id == unit);
        is_cue || self.then.iter().any(|it| matches!(it, Development::On(id, _) if *id == unit))
    }

    pub fn calls(&self, group: GroupId) -> bool {
        self.then.contains(&Development::Arrive(group))
    }
}
