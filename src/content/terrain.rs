//! Kinds of terrain.

use super::{Consequences, Damage, Flux, Look, StatusId};
use crate::board::{Ground, TerrainId};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Terrain {
    pub name: String,
    pub look: Look,
    pub ground: Ground,
    /// Whoever is pushed or pulled in is defeated for good.
    pub fall: bool,
    /// These three act on entering the hex and on starting a turn there.
    pub damage: Option<Damage>,
    pub ends: Vec<StatusId>,
    pub inflicts: Option<(StatusId, u16)>,
    /// What damage of a type turns it into.
    pub reacts: Vec<(Flux, TerrainId)>,
    /// A reaction runs at once through all such terrain that touches.
    pub chains: bool,
    /// Damage of these types reaches everybody on terrain of this kind that touches.
    pub conducts: Vec<Flux>,
    /// At the end of each round, its neighbours react to this type.
    pub spreads: Option<Flux>,
    /// And it turns into this.
    pub fades: Option<TerrainId>,
    pub is_prop: bool,
    /// High ground: an attack gains the amount by which its own hex's exceeds its target's.
    pub situation: i32,
    pub breakable: Option<Breakable>,
}

/// What it takes to break one hex of a prop, and what follows.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Breakable {
    pub hp: u32,
    pub defense: i32,
    pub becomes: TerrainId,
    /// It has no Actor, and the hex is its Target.
    pub outcome: Consequences,
}

impl Terrain {
    pub fn reaction(&self, flux: Flux) -> Option<TerrainId> {
        self.reacts.iter().find(|reaction| reaction.0 == flux).map(|reaction| reaction.1)
    }
}
