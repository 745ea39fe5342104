//! Character sheets, and the gear that changes their numbers.

use serde::{Deserialize, Serialize};

use super::{
    ActionId, Appearance, AttributeId, Consequences, Flux, Fraction, GearId, Icon, IntentId,
    StatusId,
};

pub const MAX_EVADE: i32 = 15;
pub const MAX_TEMPORARY_EVADE: i32 = 20;

/// What a sheet pays with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Turn {
    Focus(u32),
    Timeslots(u32),
}

impl Turn {
    /// The number of dice or timeslots.
    pub fn funds(self) -> u32 {
        let (Self::Focus(funds) | Self::Timeslots(funds)) = self;
        funds
    }
}

/// How the AI is inclined to play a sheet. No rule reads it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(remote = "Self")]
pub enum Temperament {
    Brute,
    Skirmisher,
    Artillery,
    Support,
    Guard,
    Coward,
}

super::any_case!(Temperament);

/// How a sheet changes below a share of its HP.
#[derive(Clone, Debug, PartialEq)]
pub struct Phase {
    pub name: String,
    pub below: Fraction,
    /// All that the sheet has in this phase.
    pub actions: Vec<ActionId>,
    pub turn: Turn,
    /// Those that this phase and the earlier ones add to the sheet's.
    pub traits: Vec<StatusId>,
    /// What happens as it first begins.
    pub outcome: Consequences,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Sheet {
    pub name: String,
    pub about: String,
    pub icon: Option<Icon>,
    pub figure: Appearance,
    /// A file to show in place of the figure.
    pub picture: Option<String>,
    pub temperament: Option<Temperament>,
    pub turn: Turn,
    pub hp: u32,
    /// Metres a turn.
    pub speed: u32,
    pub defense: i32,
    pub evade: i32,
    /// Inherent types, which are a hero's Affinities.
    pub flux: Vec<Flux>,
    /// The numbers that the sheet gives; the rest follow their category.
    pub attributes: Vec<(AttributeId, i32)>,
    /// Native numbers for Fractured Lands and for Fantasy Crux, likewise.
    pub scores: Vec<(AttributeId, i32)>,
    pub skills: Vec<(AttributeId, i32)>,
    pub equipped: Vec<GearId>,
    pub actions: Vec<ActionId>,
    pub traits: Vec<StatusId>,
    pub immune: Vec<StatusId>,
    pub immune_to_pushes: bool,
    pub immune_to_intents: Vec<IntentId>,
    /// Gear that it can switch to.
    pub carried: Vec<GearId>,
    /// An item is listed once for each that it has.
    pub items: Vec<IntentId>,
    pub potential: u32,
    /// How many it may make from the start of one of its turns to the next.
    pub reactions: u16,
    /// Highest share first.
    pub phases: Vec<Phase>,
}

impl Sheet {
    pub fn is_hero(&self) -> bool {
        matches!(self.turn, Turn::Focus(_))
    }

    /// Its actions in any of its phases, each once.
    pub fn every_action(&self) -> Vec<ActionId> {
        let mut all = self.actions.clone();
        for &action in self.phases.iter().flat_map(|phase| &phase.actions) {
            if !all.contains(&action) {
                all.push(action);
            }
        }
        all
    }

    /// The index of the phase that holds at `hp`.
    pub fn phase_at(&self, hp: u32) -> Option<usize> {
        self.phases.iter().rposition(|phase| phase.below.exceeds(hp, self.hp))
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Gear {
    pub name: String,
    pub about: String,
    /// Putting a piece on takes off whatever else has its slot.
    pub slot: String,
    pub flux: Option<Flux>,
    pub defense: i32,
    pub evade: i32,
    pub situation: i32,
    /// They last while it is worn.
    pub statuses: Vec<StatusId>,
}
