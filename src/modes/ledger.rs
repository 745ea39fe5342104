//! Each scenario's best result.

use std::{cmp::Reverse, collections::BTreeMap, fmt, path::Path};

use serde::{Deserialize, Serialize};

use crate::{
    battle::Battle,
    files::{WriteError, stored},
    sim::home_party,
};

const VERSION: u32 = 1;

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

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Ledger {
    version: u32,
    /// By title.
    best: BTreeMap<String, Score>,
}

impl Ledger {
    pub fn load(path: &Path) -> Result<Self, String> {
        stored::load(path, VERSION).map(Option::unwrap_or_default)
    }

    pub fn save(&self, path: &Path) -> Result<(), WriteError> {
        stored::save(path, &Self { version: VERSION, ..self.clone() })
    }

    pub fn best(&self, title: &str) -> Option<Score> {
        self.best.get(title).copied()
    }

    /// Returns whether `battle` has ended, and better than any before.
    pub fn note(&mut self, battle: &Battle) -> bool {
        let (setup, home) = (battle.setup(), home_party(battle.setup()));
        let Some(outcome) = battle.outcome() else { return false };
        let down = battle.members(home).filter(|unit| unit.is_defeated()).count();
        let score = Score {
            has_won: outcome.winner == Some(setup.party(home).team),
            down,
            rounds: battle.round(),
        };
        let is_best = self.best(&setup.name).is_none_or(|best| score.rank() > best.rank());
        self.best.extend(is_best.then(|| (setup.name.clone(), score)));
        is_best
    }
}
