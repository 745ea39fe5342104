//! A whole encounter as it stands before the first roll.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{
    Content, Flux, GroupId, Happening, HappeningId, IntentId, MapPicture, Rules, SheetId, StatusId,
    Theme,
};
use crate::board::{Board, Hex, distance};

/// Summoned units count too.
pub const MAX_UNITS: usize = 1_000;

/// Placed units are numbered in the file's order, and summoned ones after them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct UnitId(pub u16);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct PartyId(pub u8);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct TeamId(pub u8);

impl UnitId {
    pub fn index(self) -> usize {
        self.0.into()
    }
}

impl PartyId {
    pub fn index(self) -> usize {
        self.0.into()
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(remote = "Self")]
pub enum Control {
    Player,
    #[default]
    Ai,
    /// By hand, with hidden rolls. Any such party puts the window in GM mode.
    Gm,
}
super::any_case!(Control);

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Party {
    pub name: String,
    pub team: TeamId,
    pub control: Control,
    pub initiator: bool,
    pub ambushed: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Placement {
    pub name: String,
    pub sheet: SheetId,
    pub party: PartyId,
    pub at: Hex,
    pub hp: u32,
    pub statuses: Vec<(StatusId, u16)>,
    /// The items of its sheet that are used up already.
    pub spent: Vec<IntentId>,
    pub hero_points_spent: u32,
    pub ambushed: bool,
    pub concealed: bool,
    /// The round in which a reinforcement comes.
    pub arrives: Option<u32>,
    /// The call that a reinforcement waits for instead.
    pub group: Option<GroupId>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Objective {
    Defeat(UnitId),
    Protect(UnitId),
    Reach(Vec<Hex>),
    HoldOut(u32),
}

/// One way in which a place changes Focus.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Bend {
    Forced { flux: Flux, dice: u32 },
    Rerolled { flux: Flux, every: u32 },
    Converting { from: Flux, to: Flux },
}

impl Bend {
    /// The dice that `bends` fix, in order.
    pub fn forced(bends: &[Self]) -> impl Iterator<Item = Flux> {
        let fixed = bends.iter().filter_map(|bend| match *bend {
            Self::Forced { flux, dice } => Some(std::iter::repeat_n(flux, dice as usize)),
            _ => None,
        });
        fixed.flatten()
    }

    /// Whether the `nth` die of a type, counted from 1, is rolled again.
    pub fn rerolls(bends: &[Self], die: Flux, nth: u32) -> bool {
        bends.iter().any(|bend| {
            matches!(*bend, Self::Rerolled { flux, every } if flux == die && nth.is_multiple_of(every))
        })
    }

    pub fn converted(bends: &[Self], die: Flux) -> Option<Flux> {
        bends.iter().find_map(|bend| match *bend {
            Self::Converting { from, to } if from == die => Some(to),
            _ => None,
        })
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Environment {
    pub bend: Bend,
    /// With none, it holds on the whole map.
    pub centres: Vec<Hex>,
    /// In hexes.
    pub radius: u32,
}

impl Environment {
    pub fn holds_at(&self, hex: Hex) -> bool {
        self.centres.is_empty() || self.centres.iter().any(|&at| distance(at, hex) <= self.radius)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Setup {
    pub name: String,
    pub briefing: String,
    /// For the GM's eyes.
    pub notes: String,
    pub theme: Theme,
    pub picture: Option<MapPicture>,
    pub rules: Rules,
    pub content: Content,
    pub board: Arc<Board>,
    pub parties: Vec<Party>,
    pub placements: Vec<Placement>,
    pub objectives: Vec<(TeamId, Objective)>,
    pub environment: Vec<Environment>,
    /// Each prop that works something elsewhere, with the hexes that it works.
    pub links: Vec<(Hex, Vec<Hex>)>,
    pub happenings: Vec<Happening>,
    /// The name of each group of reinforcements.
    pub groups: Vec<String>,
}

impl Setup {
    pub fn party(&self, id: PartyId) -> &Party {
        &self.parties[id.index()]
    }

    pub fn happening(&self, id: HappeningId) -> &Happening {
        &self.happenings[usize::from(id.0)]
    }

    pub fn happenings(&self) -> impl Iterator<Item = (HappeningId, &Happening)> {
        (0..).map(HappeningId).zip(&self.happenings)
    }

    pub fn party_ids(&self) -> impl Iterator<Item = PartyId> + use<> {
        (0..self.parties.len() as u8).map(PartyId)
    }

    pub fn teams(&self) -> impl Iterator<Item = TeamId> + use<> {
        (0..self.parties.iter().map(|party| party.team.0 + 1).max().unwrap_or(0)).map(TeamId)
    }

    pub fn objectives_of(&self, team: TeamId) -> impl Iterator<Item = &Objective> {
        self.objectives.iter().filter(move |entry| entry.0 == team).map(|entry| &entry.1)
    }
}
