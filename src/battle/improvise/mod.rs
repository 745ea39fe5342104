//! Improvising: a hero proposes a deed, the referee quotes terms, and a check decides.

mod attempt;
mod called;
mod consequences;
mod memory;
mod referee;
mod rolls;
mod terms;

pub use called::Call;
pub use memory::{Attempt, Goal, Memory, Object, Roll};
pub use referee::Objection;
pub use terms::{Quote, Test};

use crate::{
    board::Hex,
    content::{AttributeId, Flux, FluxPool, GearId, IntentId, UnitId},
};

/// What a deed is tried on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Subject {
    Unit(UnitId),
    Hex(Hex),
    Gear(GearId),
}

/// A deed as it would be done from `from`, which need not be where the hero stands now.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Deed {
    pub unit: UnitId,
    pub from: Hex,
    /// With none, it is done under the ruling that a person has just made.
    pub intent: Option<IntentId>,
    pub subject: Subject,
    pub attribute: Option<AttributeId>,
    pub dice: FluxPool,
    /// In Fluxmancing, one die of each type in the Concord.
    pub types: FluxPool,
}

/// The allies who join a roll, each with the die that they pay.
pub type Helpers = Vec<(UnitId, Flux)>;
