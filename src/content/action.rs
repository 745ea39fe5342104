//! Actions and their Hit Tables.

use serde::{Deserialize, Serialize};

use super::{AttributeId, Cost, Effect, Flux, Side};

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

/// How an action moves its user before the hit roll.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(remote = "Self")]
pub enum Approach {
    /// In a straight line, up to a target unit or onto a target hex.
    Charge,
    /// Onto a target hex, or beside a target unit.
    Teleport,
}
super::any_case!(Approach);

/// An action's jumps from its target to further foes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Chain {
    pub times: u32,
    /// In metres.
    pub jump: u32,
}

/// What dice above an action's cost buy.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Extra {
    pub most: u8,
    /// Added once for each die, when any row applies.
    pub effects: Vec<Effect>,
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
    /// It takes no hit roll, and every row applies.
    pub automatic: bool,
    /// Effects on its user, unless the roll is a Fumble.
    pub user: Vec<Effect>,
    pub extra: Option<Extra>,
    /// The one side that its area touches.
    pub touches: Option<Side>,
    pub moves: Option<Approach>,
    pub chain: Option<Chain>,
    /// Every effect that it could land on a target, conditions and saves unfolded.
    pub possible: Vec<Effect>,
}

impl Action {
    /// The effects of the first `rows` rows.
    pub fn effects(&self, rows: usize) -> impl Iterator<Item = Effect> + Clone {
        self.hit_table.iter().take(rows).flat_map(|row| row.effects.iter().copied())
    }

    pub fn all_effects(&self) -> impl Iterator<Item = Effect> + Clone {
        self.possible.iter().copied()
    }

    /// The type that typed armour answers to: that of the table's first typed Damage.
    pub fn flux(&self) -> Option<Flux> {
        Effect::first_type(self.all_effects())
    }

    /// Friendly actions touch allies only, and ignore Evade and cover.
    pub fn is_friendly(&self) -> bool {
        match self.touches {
            Some(side) => side == Side::Allies,
            None => matches!(self.targets, Targets::Ally | Targets::Own),
        }
    }

    pub fn is_directed(&self) -> bool {
        matches!(self.area, Some(Area::Line | Area::Cone))
    }

    /// Whether it is meant to damage, as against only hindering or helping.
    pub fn is_attack(&self) -> bool {
        !self.is_friendly() && self.all_effects().any(|effect| effect.damage().is_some())
    }

    pub fn heals(&self) -> bool {
        self.all_effects().any(|effect| effect.healing().is_some())
    }
}
