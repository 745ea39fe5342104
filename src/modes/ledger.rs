//! Each scenario's best result.

use std::{cmp::Reverse, collections::BTreeMap, fmt, path::Path};

use serde::{Deserialize, Serialize};

use crate::{
    battle::Battle,
    files::{WriteError, stored},
    scenario::Encounter,
    sim::home_party,
};

const VERSION: u32 = 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Score {
    pub has_won: bool,
    /// How many of the party were down at the end.
    down: usize,
    rounds: u32,
}

impl Score {
    /// Higher is better: a win with the fewest down and then the soonest, or else the longest stand.
    fn rank(self) -> (bool, Reverse<usize>, i64) {
        let rounds = i64::from(self.rounds);
        if self.has_won { (true, Reverse(self.down), -rounds) } else { (false, Reverse(0), rounds) }
    }
}

impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.has_won, self.down) {
            (true, 0) => write!(f, "won in round {}, nobody down", self.rounds),
            (true, down) => write!(f, "won in round {}, {down} down", self.rounds),
            (false, _) => write!(f, "lasted to round {}", self.rounds),
        }
    }
}

/// What a result belongs to.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum ScenarioKey {
    /// By its permanent name.
    BuiltIn(String),
    /// By the fingerprint of what is played.
    Own(String),
    Tutorial,
}

impl ScenarioKey {
    pub fn of_own(encounter: &Encounter) -> Self {
        Self::Own(encounter.fingerprint())
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Ledger {
    version: u32,
    #[serde(default)]
    by_scenario: BTreeMap<ScenarioKey, Score>,
    /// The results of version 1, each until a scenario of that title [claims](Self::claim) it.
    #[serde(default, alias = "best")]
    by_title: BTreeMap<String, Score>,
}

impl Ledger {
    pub fn load(path: &Path) -> Result<Self, String> {
        stored::load(path, VERSION).map(Option::unwrap_or_default)
    }

    pub fn save(&self, path: &Path) -> Result<(), WriteError> {
        stored::save(path, &Self { version: VERSION, ..self.clone() })
    }

    pub fn best(&self, scenario: &ScenarioKey) -> Option<Score> {
        self.by_scenario.get(scenario).copied()
    }

    /// Gives `scenario` the result that version 1 kept under its title. Returns whether there was one.
    pub fn claim(&mut self, scenario: &ScenarioKey, title: &str) -> bool {
        self.by_title.remove(title).map(|score| self.keep(scenario, score)).is_some()
    }

    fn keep(&mut self, scenario: &ScenarioKey, score: Score) -> bool {
        let is_best = self.best(scenario).is_none_or(|best| score.rank() > best.rank());
        self.by_scenario.extend(is_best.then(|| (scenario.clone(), score)));
        is_best
    }

    /// Returns whether `battle` has ended, and better than any before.
    pub fn note(&mut self, scenario: &ScenarioKey, battle: &Battle) -> bool {
        let (setup, home) = (battle.setup(), home_party(battle.setup()));
        let Some(outcome) = battle.outcome() else { return false };
        let down = battle.members(home).filter(|unit| unit.is_defeated()).count();
        let score = Score {
            has_won: outcome.winner == Some(setup.party(home).team),
            down,
            rounds: battle.round(),
        };
        self.keep(scenario, score)
    }
}
