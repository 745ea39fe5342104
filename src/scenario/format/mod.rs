//! The scenario file as it is written. Numbers are wide and names are text here, so that a wrong
//! one is a problem to list with the others and not a syntax error that hides them.

mod figure;
mod homebrew;
mod intent;
mod picture;

use serde::{Deserialize, Serialize};

pub use figure::Figure;
pub use homebrew::{Condition, Cue, Development, Happening, Trigger};
pub use intent::{Check, Intent, On, Outcome, Placed, Scope};
pub use picture::{Hexes, MapPicture};

use super::{
    limits,
    values::{Entries, Formula},
};
pub use super::{
    resolve::{Effect, Site},
    switches::Block as Rules,
};
use crate::content::{
    self, Approach, Control, Flux, Icon, Look, Side, Targets, Temperament, Theme, any_case,
};

pub const FORMAT_VERSION: i64 = 1;

/// (column, row).
pub type Position = (i64, i64);

const fn one() -> i64 {
    1
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields, rename = "Scenario")]
pub struct Document {
    #[serde(default = "one")]
    pub version: i64,
    #[serde(default = "one")]
    pub library: i64,
    /// Paths of libraries, from the file's folder.
    pub include: Vec<String>,
    pub name: String,
    pub briefing: String,
    pub notes: String,
    pub theme: Theme,
    pub rules: Rules,
    pub picture: Option<MapPicture>,
    #[serde(deserialize_with = "limits::rows")]
    pub map: Vec<String>,
    pub environment: Vec<Environment>,
    #[serde(deserialize_with = "limits::parties")]
    pub parties: Vec<Party>,
    pub events: Vec<Happening>,
    pub sheets: Entries<Sheet>,
    pub actions: Entries<Action>,
    pub gear: Entries<Gear>,
    pub statuses: Entries<Status>,
    pub terrain: Entries<Terrain>,
    /// Props are terrain that can be placed by name and that deeds are tried on.
    pub props: Entries<Terrain>,
    pub placed: Vec<Placed>,
    pub intents: Entries<Intent>,
    /// Items are intents that are carried and used up.
    pub items: Entries<Intent>,
    /// Each Attribute Category with its Attributes.
    pub categories: Entries<Vec<String>>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(remote = "Self")]
pub enum Bend {
    Forced(Flux, i64),
    /// Every n-th die of the type; 1 is all of them.
    Rerolled(Flux, i64),
    Converting(Flux, Flux),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Environment {
    pub effect: Bend,
    #[serde(default)]
    pub zone: Vec<Position>,
    #[serde(default)]
    pub radius: i64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(remote = "Self")]
pub enum Objective {
    Defeat(String),
    Protect(String),
    Reach(Vec<Position>),
    HoldOut(i64),
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Party {
    pub name: String,
    pub team: Option<String>,
    pub control: Control,
    pub initiator: bool,
    pub ambushed: bool,
    pub objectives: Vec<Objective>,
    #[serde(deserialize_with = "limits::units")]
    pub units: Vec<Unit>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Unit {
    pub name: Option<String>,
    pub sheet: String,
    pub at: Position,
    pub hp: Option<i64>,
    #[serde(default)]
    pub statuses: Vec<(String, i64)>,
    #[serde(default)]
    pub spent: Vec<String>,
    #[serde(default)]
    pub hero_points_spent: i64,
    #[serde(default)]
    pub ambushed: bool,
    #[serde(default)]
    pub concealed: bool,
    pub arrives: Option<i64>,
    /// The reinforcements that it comes with, when an event calls them.
    pub group: Option<String>,
    /// How many of it there are. Only a document that has just been read still has it.
    pub count: Option<i64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(remote = "Self")]
pub enum Turn {
    Focus(i64),
    Timeslots(i64),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Sheet {
    pub turn: Turn,
    pub hp: i64,
    pub speed: i64,
    #[serde(default)]
    pub about: String,
    pub icon: Option<Icon>,
    pub figure: Option<Figure>,
    pub picture: Option<String>,
    pub temperament: Option<Temperament>,
    #[serde(default)]
    pub defense: i64,
    #[serde(default)]
    pub evade: i64,
    #[serde(default)]
    pub flux: Vec<Flux>,
    #[serde(default)]
    pub attributes: Entries<i64>,
    #[serde(default)]
    pub scores: Entries<i64>,
    #[serde(default)]
    pub skills: Entries<i64>,
    #[serde(default)]
    pub equipped: Vec<String>,
    #[serde(default)]
    pub actions: Vec<String>,
    #[serde(default)]
    pub traits: Vec<String>,
    /// Statuses, intents, and "Push" for pushes and pulls.
    #[serde(default)]
    pub immune: Vec<String>,
    #[serde(default)]
    pub phases: Vec<Phase>,
    #[serde(default)]
    pub carried: Vec<String>,
    #[serde(default)]
    pub items: Vec<String>,
    #[serde(default)]
    pub recipes: Vec<String>,
    #[serde(default = "one")]
    pub potential: i64,
    #[serde(default = "one")]
    pub reactions: i64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Phase {
    pub below: Formula,
    #[serde(default)]
    pub name: String,
    pub actions: Option<Vec<String>>,
    pub timeslots: Option<i64>,
    /// Actions on top of those that it has.
    #[serde(default)]
    pub adds: Vec<String>,
    #[serde(default)]
    pub traits: Vec<String>,
    #[serde(default)]
    pub then: Outcome,
}

/// Declares a keyword that is one of the six Flux types or one more word.
macro_rules! flux_or {
    ($name:ident, $other:ident) => {
        #[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
        #[serde(remote = "Self")]
        pub enum $name {
            Ivris,
            Wava,
            Voltik,
            Fenil,
            Nirum,
            Lumir,
            $other,
        }

        impl $name {
            pub fn flux(self) -> Option<Flux> {
                Flux::ALL.get(self as usize).copied()
            }
        }

        impl From<Flux> for $name {
            fn from(flux: Flux) -> Self {
                use $name::*;
                [Ivris, Wava, Voltik, Fenil, Nirum, Lumir][flux as usize]
            }
        }
    };
}
flux_or!(CostDie, Any);
flux_or!(DamageKind, Physical);

impl From<DamageKind> for content::DamageKind {
    fn from(written: DamageKind) -> Self {
        written.flux().map_or(Self::Physical, Self::Typed)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(remote = "Self")]
pub enum Area {
    Burst(i64),
    Line,
    Cone,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Action {
    pub about: String,
    pub cost: Vec<CostDie>,
    pub timeslots: i64,
    #[serde(default = "one")]
    pub range: i64,
    pub targets: Targets,
    pub area: Option<Area>,
    pub attribute: Option<String>,
    pub hit_table: Vec<(i64, Vec<Effect>)>,
    pub cooldown: i64,
    pub uses: Option<i64>,
    pub potential: i64,
    pub delays: Vec<Vec<CostDie>>,
    pub automatic: bool,
    pub user: Vec<Effect>,
    /// The most extra dice, and what each adds.
    pub extra: Option<(i64, Vec<Effect>)>,
    pub touches: Option<Side>,
    pub moves: Option<Approach>,
    /// The number of jumps, and the metres of each.
    pub chain: Option<(i64, i64)>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Gear {
    pub about: String,
    pub slot: String,
    pub flux: Option<Flux>,
    pub defense: i64,
    pub evade: i64,
    pub situation: i64,
    pub statuses: Vec<String>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Status {
    pub about: String,
    pub icon: Option<Icon>,
    pub damage: Option<(Formula, DamageKind)>,
    pub immobile: bool,
    pub halves_speed: bool,
    pub speed: i64,
    pub focus: i64,
    pub timeslots: i64,
    pub defense: i64,
    pub evade: i64,
    pub ends_on_evade: bool,
    pub situation: i64,
    pub situation_against_others: i64,
    pub daunts: bool,
    pub triggers: Vec<Trigger>,
    pub grants: Vec<String>,
    pub forbids: Vec<String>,
    pub ends_with_giver: bool,
    /// Whom it touches, its radius, and the status that it gives.
    pub aura: Option<(Side, i64, String)>,
    pub flying: bool,
    /// The factor for each type of damage.
    pub resists: Entries<Formula>,
    #[serde(default = "one")]
    pub stacks: i64,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(remote = "Self")]
pub enum Cover {
    Inside,
    Behind,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Terrain {
    /// Left out for terrain that only an effect makes.
    pub symbol: Option<String>,
    pub look: Option<Look>,
    #[serde(default = "one")]
    pub cost: i64,
    pub impassable: bool,
    pub blocks_sight: bool,
    pub cover: Option<Cover>,
    pub fall: bool,
    pub damage: Option<(Formula, DamageKind)>,
    pub ends: Vec<String>,
    pub inflicts: Option<(String, i64)>,
    pub reacts: Vec<(Flux, String)>,
    pub chains: bool,
    pub conducts: Vec<Flux>,
    pub spreads: Option<Flux>,
    pub fades: Option<String>,
    pub situation: i64,
    /// Only terrain that has HP can be broken, which the next three are about.
    pub hp: Option<i64>,
    pub defense: i64,
    pub becomes: Option<String>,
    pub then: Outcome,
}

any_case!(Bend, Objective, Turn, CostDie, DamageKind, Area, Cover);
