//! What a battle is made from, with every name resolved to an id. None of it changes in play.

mod action;
pub mod appearance;
mod catalogue;
mod effect;
mod flux;
mod fraction;
mod happening;
mod intent;
mod keyword;
mod look;
mod map_picture;
mod rules;
mod ruling;
mod setup;
mod sheet;
mod sources;
mod status;
mod terrain;
mod trigger;

pub use action::{Action, Approach, Area, Chain, Extra, Row, Targets};
pub use appearance::Appearance;
pub use catalogue::{
    ActionId, Attribute, AttributeId, ConditionalId, Content, DiceId, GearId, IntentId, NoteId,
    SaveId, SheetId, StatusId,
};
pub(crate) use effect::with_effects;
pub use effect::{Conditional, Damage, Effect, Leaning, Save};
pub use flux::{Cost, DamageKind, DamageKinds, Flux, FluxPool, FluxTable};
pub use fraction::{Fraction, Rounding, Share, gcd};
pub use happening::{Cue, Development, GroupId, Happening, HappeningId};
pub use intent::{Check, Consequences, Intent, On, Scope};
pub(crate) use keyword::any_case;
pub use keyword::{AnyCase, keywords};
pub use look::{Icon, Look, Theme};
pub use map_picture::{MapPicture, ROW_HEIGHT};
// A new switch's type needs no line here.
pub use rules::*;
pub use ruling::{Ruled, Ruling, Topic};
pub use setup::{
    Bend, Control, Environment, MAX_UNITS, Objective, Party, PartyId, Placement, Setup, TeamId,
    UnitId,
};
pub use sheet::{Gear, MAX_EVADE, MAX_TEMPORARY_EVADE, Phase, Sheet, Temperament, Turn};
pub use status::{Aura, Status};
pub use terrain::{Breakable, Terrain};
pub use trigger::{Condition, Moment, Response, Side, Trigger, TriggerId, Who};
