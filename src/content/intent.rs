//! Intents: the kinds of deed that the referee knows how to rule on. Items are intents too.

use super::{AttributeId, Effect, Flux, Fraction};
use crate::board::TerrainId;

/// What a deed can be tried on.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum On {
    Foe,
    Ally,
    Own,
    Hex,
    /// A hex of one of these kinds of terrain or prop.
    Terrain(Vec<TerrainId>),
    /// A piece that the hero carries.
    Gear,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Check {
    Routine,
    Difficulty(i32),
    /// Against the target's roll with this attribute.
    Opposed(AttributeId),
    /// Against each foe's own roll.
    Ranked(AttributeId),
    /// One check at this Difficulty for each Flux type.
    Fluxmancing(i32),
}

/// Where an outcome lands. Distances are in metres, from the target.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scope {
    Target,
    Actor,
    Burst(u32),
    /// A burst from the actor, whom it spares.
    Around(u32),
    /// A line past the target, away from the actor.
    Beyond(u32),
    /// The target and an arm to each side, across the actor's line of sight.
    Across(u32),
    /// All that touches the target and is of its kind of terrain.
    Connected,
    /// The hexes that the placed prop names.
    Linked,
    Foes(u32),
    Allies(u32),
}

pub type Consequences = Vec<(Scope, Effect)>;

#[derive(Clone, Debug, PartialEq)]
pub struct Intent {
    pub name: String,
    pub about: String,
    pub on: On,
    /// In metres.
    pub reach: u32,
    /// In dice, or in timeslots for an enemy.
    pub price: u32,
    pub check: Check,
    /// With none listed, every attribute suits.
    pub suits: Vec<AttributeId>,
    pub stretch: Vec<AttributeId>,
    /// With none listed, every type suits.
    pub flux: Vec<Flux>,
    /// The share of its HP that the target must be at or below.
    pub weakened: Option<Fraction>,
    pub is_talk: bool,
    /// Enemies can do it too, and it works with improvising off.
    pub is_for_anyone: bool,
    pub is_evadable: bool,
    /// It must be carried, and is used up.
    pub is_item: bool,
    /// Each tier adds to those below it.
    pub tiers: [Consequences; 3],
    pub fail: Consequences,
    pub fumble: Consequences,
    /// In Fluxmancing, what each die above the price adds, and what each type does.
    pub power: Consequences,
    pub riders: Vec<(Flux, Consequences)>,
}

impl Intent {
    pub fn is_friendly(&self) -> bool {
        matches!(self.on, On::Ally | On::Own | On::Gear)
    }

    pub fn outcomes(&self) -> impl Iterator<Item = &Consequences> {
        let riders = self.riders.iter().map(|(_, rider)| rider);
        self.tiers.iter().chain([&self.fail, &self.fumble, &self.power]).chain(riders)
    }

    pub fn is_fluxmancing(&self) -> bool {
        matches!(self.check, Check::Fluxmancing(_))
    }

    /// Whether a goal of this kind is remembered for the battle, and not just the turn.
    pub fn is_remembered(&self) -> bool {
        self.is_talk || matches!(self.on, On::Terrain(_))
    }
}
