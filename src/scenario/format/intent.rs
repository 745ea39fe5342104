//! Intents, items and placed props as they are written.

use serde::{Deserialize, Serialize};

use super::{Effect, Position, one};
use crate::{
    content::{Flux, any_case},
    scenario::values::Formula,
};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Placed {
    pub prop: String,
    pub at: Position,
    #[serde(default)]
    pub links: Vec<Position>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(remote = "Self")]
pub enum On {
    #[default]
    Foe,
    Ally,
    Own,
    Hex,
    Terrain(Vec<String>),
    Gear,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(remote = "Self")]
pub enum Check {
    #[default]
    Routine,
    Difficulty(i64),
    Opposed(String),
    Ranked(String),
    Fluxmancing(i64),
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(remote = "Self")]
pub enum Scope {
    Target,
    Actor,
    Burst(i64),
    Around(i64),
    Beyond(i64),
    Across(i64),
    Connected,
    Linked,
    Foes(i64),
    Allies(i64),
}
any_case!(On, Check, Scope);

pub type Outcome = Vec<(Scope, Vec<Effect>)>;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Intent {
    pub about: String,
    pub on: On,
    #[serde(default = "one")]
    pub reach: i64,
    #[serde(default = "one")]
    pub price: i64,
    pub check: Check,
    pub suits: Vec<String>,
    pub stretch: Vec<String>,
    pub flux: Vec<Flux>,
    pub weakened: Option<Formula>,
    pub talk: bool,
    pub anyone: bool,
    pub evadable: bool,
    pub success: Outcome,
    pub tier2: Outcome,
    pub tier3: Outcome,
    pub fail: Outcome,
    pub fumble: Outcome,
    pub power: Outcome,
    pub riders: Vec<(Flux, Outcome)>,
}
