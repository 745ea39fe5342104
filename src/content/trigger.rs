//! Triggers, by which a status answers a moment of the battle, and the conditions that they and
//! effects can depend on.

use serde::{Deserialize, Serialize};

use super::{ActionId, Consequences, DamageKind, Share, StatusId};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::VariantArray)]
#[serde(remote = "Self")]
pub enum Moment {
    TurnStarts,
    TurnEnds,
    GoesDown,
    Fumbles,
    Hits,
    Crits,
    IsHit,
    IsMissed,
    DownsFoe,
    AllyGoesDown,
    FoeEnters,
    FoeLeaves,
}

impl Moment {
    /// Whether another unit has a part in it, who is then the trigger's Target.
    pub fn has_other(self) -> bool {
        !matches!(self, Self::TurnStarts | Self::TurnEnds | Self::GoesDown | Self::Fumbles)
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Trigger {
    pub when: Moment,
    /// The most metres to the other unit. `FoeEnters` and `FoeLeaves` always have it.
    pub within: Option<u32>,
    /// In a battle.
    pub uses: Option<u16>,
    pub condition: Option<Condition>,
    pub response: Response,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Response {
    Outcome(Consequences),
    /// With no action named, the bearer's cheapest attack on one target.
    Reaction(Option<ActionId>),
}

/// Names a trigger in events and saves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum TriggerId {
    /// With its index among the status's triggers.
    Status(StatusId, u8),
    /// The one that `opportunity_attacks` gives everybody.
    Opportunity,
}

impl Trigger {
    pub const OPPORTUNITY: Self = Self {
        when: Moment::FoeLeaves,
        within: Some(1),
        uses: None,
        condition: None,
        response: Response::Reaction(None),
    };
}

/// Whom a condition tests.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(remote = "Self")]
pub enum Who {
    Actor,
    Target,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Condition {
    Has(Who, StatusId),
    /// This share of its HP.
    Below(Who, Share),
    /// Since its previous turn ended.
    Took(Who, DamageKind),
    /// At least so many of the Actor's conscious allies stand beside the Target.
    AlliesBeside(u32),
    Chance(Share),
    Not(Box<Condition>),
    All(Vec<Condition>),
}

/// One side of the battle, as somebody sees it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(remote = "Self")]
pub enum Side {
    Foes,
    Allies,
}

super::any_case!(Moment, Who, Side);
