//! Kinds of terrain.

use super::{Damage, Flux, Look, StatusId};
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
}
