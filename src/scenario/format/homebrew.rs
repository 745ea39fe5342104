//! Triggers, conditions and a scenario's events as they are written.

use serde::{Deserialize, Serialize};

use super::{DamageKind, Effect, Gear, Outcome, Position, Sheet, Status, Unit};
use crate::{
    content::{Moment, Who, any_case},
    scenario::values::Formula,
};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(remote = "Self")]
pub enum Condition {
    Has(Who, String),
    Below(Who, Formula),
    Took(Who, DamageKind),
    AlliesBeside(i64),
    Chance(Formula),
    Not(Box<Condition>),
    All(Vec<Condition>),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Trigger {
    pub when: Moment,
    pub within: Option<i64>,
    pub uses: Option<i64>,
    #[serde(rename = "if")]
    pub condition: Option<Condition>,
    /// A trigger has either this or `react`.
    #[serde(default)]
    pub then: Outcome,
    pub react: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, rename = "Event")]
pub struct Happening {
    pub name: Option<String>,
    pub when: Cue,
    pub every: Option<i64>,
    #[serde(default)]
    pub foretold: bool,
    #[serde(default)]
    pub say: Vec<(String, String)>,
    #[serde(default)]
    pub then: Vec<Development>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(remote = "Self")]
pub enum Cue {
    Round(i64),
    GoesDown(String),
    Surrenders(String),
    Below(String, Formula),
    Enters(String, Vec<Position>),
    Becomes(Position, String),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(remote = "Self")]
pub enum Development {
    At(Vec<Position>, Vec<Effect>),
    On(String, Vec<Effect>),
    Arrive(String),
    /// A party's name or a team's.
    Win(String),
    Draw,
}

any_case!(Condition, Cue, Development);

impl Unit {
    /// Whether the traits or the gear of `sheet`, or a status that it starts with, give it flight.
    pub fn starts_flying<'a>(
        &self,
        sheet: Option<&Sheet>,
        gear: impl Fn(&str) -> Option<&'a Gear>,
        status: impl Fn(&str) -> Option<&'a Status>,
    ) -> bool {
        let worn = sheet.iter().flat_map(|sheet| &sheet.equipped).filter_map(|name| gear(name));
        let traits = sheet.iter().flat_map(|sheet| &sheet.traits);
        let timed = self.statuses.iter().map(|(name, _)| name);
        let mut names = traits.chain(timed).chain(worn.flat_map(|piece| &piece.statuses));
        names.any(|name| status(name).is_some_and(|status| status.flying))
    }
}
