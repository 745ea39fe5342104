//! What a battle is made from, with every name resolved to an id. None of it changes in play.

mod action;
mod catalogue;
mod flux;
mod fraction;
mod intent;
mod keyword;
mod look;
mod rules;
mod setup;
mod sheet;
mod terrain;

pub use action::{Action, Area, Damage, Effect, Row, Targets};
pub use catalogue::{
    ActionId, Attribute, AttributeId, Content, DiceId, GearId, IntentId, NoteId, SheetId, StatusId,
};
pub use flux::{Cost, DamageKind, Flux, FluxPool, FluxTable};
pub use fraction::{Fraction, Rounding, gcd};
pub use intent::{Check, Consequences, Intent, On, Ruling, Scope};
pub(crate) use keyword::any_case;
pub use keyword::{AnyCase, keywords};
pub use look::{Icon, Look, Theme};
pub use rules::{AFFINITY_SHARE, CritRule, EnemyMovement, EnemyStats, FumbleRule, Rules};
pub use setup::{
    Bend, Control, Environment, MAX_UNITS, Objective, Party, PartyId, Placement, Setup, TeamId,
    UnitId,
};
pub use sheet::{Gear, MAX_EVADE, MAX_TEMPORARY_EVADE, Phase, Sheet, Status, Temperament, Turn};
pub use terrain::Terrain;
