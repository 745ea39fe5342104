//! Actions and their Hit Tables.

use serde::{Deserialize, Serialize};

use super::{AttributeId, Cost, DamageKind, DiceId, Flux, NoteId, SheetId, StatusId};
use crate::board::TerrainId;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(remote = "Self")]
pub enum Targets {
    #[default]
    Foe,
    Ally,
    Own,
    Hex,
}
super::any_case!(Targets);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Area {
    /// The radius in metres.
    Burst(u32),
    Line,
    Cone,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Damage {
    pub dice: DiceId,
    pub kind: DamageKind,
}

/// Distances are in metres.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effect {
    Damage(Damage),
    Heal(DiceId),
    Status(StatusId, u16),
    Push(u32),
    Pull(u32),
    /// Changes `from`, or else any terrain that can be entered.
    Terrain {
        from: Option<TerrainId>,
        to: TerrainId,
    },
    Summon(SheetId),
    Note(NoteId),
    Cure(StatusId),
    /// Terrain reacts as it would to damage of this type.
    Expose(Flux),
    Reveal,
    /// The rest are for intents alone.
    Surrender,
    /// Onto the deed's target hex.
    Leap,
    /// Puts on the gear that the deed is about.
    Equip,
    EndTurn,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Row {
    pub number: i32,
    pub effects: Vec<Effect>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Action {
    pub name: String,
    pub about: String,
    /// A hero's price; empty if heroes can't use it.
    pub cost: Cost,
    /// An enemy's price; 0 if enemies can't use it.
    pub timeslots: u32,
    pub range: u32,
    pub targets: Targets,
    pub area: Option<Area>,
    pub attribute: Option<AttributeId>,
    /// Lowest row first, and never empty.
    pub hit_table: Vec<Row>,
    pub cooldown: u16,
    pub uses: Option<u16>,
    /// The Fluxmancing Potential that a recipe needs; 0 for any other action.
    pub potential: u32,
    /// The costs of a Concord's steps after the first, one a turn.
    pub delays: Vec<Cost>,
}

impl Action {
    /// The effects of the first `rows` rows.
    pub fn effects(&self, rows: usize) -> impl Iterator<Item = Effect> + Clone {
        self.hit_table.iter().take(rows).flat_map(|row| row.effects.iter().copied())
    }

    pub fn all_effects(&self) -> impl Iterator<Item = Effect> + Clone {
        self.effects(self.hit_table.len())
    }

    /// The type that typed armour answers to: that of the table's first typed Damage.
    pub fn flux(&self) -> Option<Flux> {
        Effect::first_type(self.all_effects())
    }

    /// Friendly actions touch allies only, and ignore Evade and cover.
    pub fn is_friendly(&self) -> bool {
        matches!(self.targets, Targets::Ally | Targets::Own)
    }

    pub fn is_directed(&self) -> bool {
        matches!(self.area, Some(Area::Line | Area::Cone))
    }

    /// Whether it is meant to damage, as against only hindering or helping.
    pub fn is_attack(&self) -> bool {
        !self.is_friendly() && self.all_effects().any(|effect| effect.damage().is_some())
    }

    pub fn heals(&self) -> bool {
        self.all_effects().any(|effect| matches!(effect, Effect::Heal(_)))
    }
}

impl Effect {
    /// The type of the first typed Damage.
    pub fn first_type(effects: impl Iterator<Item = Self>) -> Option<Flux> {
        effects.filter_map(Self::damage).find_map(|damage| damage.kind.flux())
    }

    /// The Flux type that it brings to the ground.
    pub fn exposure(self) -> Option<Flux> {
        match self {
            Self::Expose(flux) => Some(flux),
            _ => self.damage()?.kind.flux(),
        }
    }

    pub fn damage(self) -> Option<Damage> {
        match self {
            Self::Damage(damage) => Some(damage),
            _ => None,
        }
    }

    pub fn healing(self) -> Option<DiceId> {
        match self {
            Self::Heal(dice) => Some(dice),
            _ => None,
        }
    }
}
