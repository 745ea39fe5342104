//! An adventure's file as it is written.

use serde::{Deserialize, Serialize};

use crate::{
    content::any_case,
    scenario::{Entries, Formula, edit::List, format::Position},
};

pub const VERSION: i64 = 1;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields, rename = "Adventure")]
pub struct Itinerary {
    pub version: i64,
    pub name: String,
    pub story: String,
    /// A saved party or a scenario, whose heroes set out and in which rewards are looked up. By default
    /// it is the first stage's.
    pub party: Option<String>,
    /// The player picks this many heroes in their place.
    pub choose: Option<i64>,
    pub carry: Carry,
    pub rewards: Vec<Reward>,
    /// How many rewards are on offer at a time.
    pub offer: i64,
    pub stages: Vec<Stage>,
    /// The texts of files that it names and holds itself.
    pub files: Entries<String>,
}

impl Default for Itinerary {
    fn default() -> Self {
        Self {
            version: VERSION,
            name: String::new(),
            story: String::new(),
            party: None,
            choose: None,
            carry: Carry::default(),
            rewards: Vec::new(),
            offer: 3,
            stages: Vec::new(),
            files: Entries::default(),
        }
    }
}

/// What one stage leaves for the next.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Carry {
    pub wounds: bool,
    pub items: bool,
    pub hero_points: bool,
    /// Nobody starts a stage below this share of their HP, or with none.
    pub least_hp: Formula,
}

impl Default for Carry {
    fn default() -> Self {
        Self { wounds: true, items: true, hero_points: true, least_hp: Formula("0".to_owned()) }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Stage {
    /// By default its scenario's.
    pub name: String,
    /// A path from the adventure's folder, or a built-in scenario.
    pub scenario: String,
    /// Told before it, and after a win.
    pub story: String,
    pub after: String,
    /// The stages to choose among. By default it is the one that follows, and `[]` is an ending.
    pub next: Option<Vec<String>>,
    pub rest: Rest,
    /// How many rewards a win brings.
    pub picks: i64,
    /// In place of the adventure's.
    pub rewards: Vec<Reward>,
    /// It earns one more reward.
    pub goal: Option<Goal>,
    /// How many steps from their places the heroes may be put.
    pub spread: i64,
    /// Keys as for `--set`, each with values of which a run draws one.
    pub vary: Entries<Vec<Formula>>,
}

impl Default for Stage {
    fn default() -> Self {
        Self {
            name: String::new(),
            scenario: String::new(),
            story: String::new(),
            after: String::new(),
            next: None,
            rest: Rest::default(),
            picks: 1,
            rewards: Vec::new(),
            goal: None,
            spread: 2,
            vary: Entries::default(),
        }
    }
}

/// After a stage.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, strum::VariantArray,
)]
#[serde(remote = "Self")]
#[expect(clippy::enum_variant_names, reason = "`None` is a word of RON's own")]
pub enum Rest {
    #[default]
    NoRest,
    /// Half of each hero's HP.
    Short,
    /// All HP and Hero Points.
    Long,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(remote = "Self")]
pub enum Goal {
    NobodyDown,
    /// Win by the end of this round.
    Within(i64),
    Defeat(String),
    /// That unit is never down.
    Spare(String),
    /// That hex ends as it began.
    Keep(Position),
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(remote = "Self")]
pub enum Reward {
    /// One that needs Potential takes a recipe's slot.
    Action(String),
    Gear(String),
    Trait(String),
    Item(String),
}

any_case!(Rest, Goal, Reward);

impl Reward {
    pub const KINDS: [fn(String) -> Self; 4] = [Self::Action, Self::Gear, Self::Trait, Self::Item];

    pub fn name(&self) -> &str {
        let (Self::Action(name) | Self::Gear(name) | Self::Trait(name) | Self::Item(name)) = self;
        name
    }

    pub fn list(&self) -> List {
        match self {
            Self::Action(_) => List::Actions,
            Self::Gear(_) => List::Gear,
            Self::Trait(_) => List::Statuses,
            Self::Item(_) => List::Items,
        }
    }
}

impl Itinerary {
    pub fn all_rewards(&self) -> impl Iterator<Item = &Reward> {
        self.rewards.iter().chain(self.stages.iter().flat_map(|stage| &stage.rewards))
    }
}
