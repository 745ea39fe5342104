//! Counting results, and the statistics over them.

use serde::Serialize;

use crate::{battle::Battle, content::Setup};

/// The results of a batch of battles.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Report {
    /// How many were played.
    pub battles: u64,
    /// The seed of the batch.
    pub seed: u64,
    /// How many nobody won.
    pub draws: u64,
    /// The mean length, counting the round in which each ended.
    pub mean_rounds: f64,
    /// In the scenario's order. Every party of a winning team counts the win.
    pub parties: Vec<PartyResult>,
}

/// How one party fared in a batch of battles.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct PartyResult {
    /// The party's name.
    pub name: String,
    /// How many battles its team won.
    pub wins: u64,
    /// From 0 to 1.
    pub win_rate: f64,
    /// The 95% Wilson interval of the win rate.
    pub interval: [f64; 2],
}

/// Whole numbers only, so that the order of merging can't change a digit.
#[derive(Clone, Copy, Debug, Default)]
pub struct Tally {
    battles: u64,
    rounds: u64,
    team_wins: [u64; 16],
}

impl Tally {
    pub fn of(battle: &Battle) -> Self {
        let mut tally = Self { battles: 1, rounds: battle.round().into(), ..Self::default() };
        if let Some(team) = battle.outcome().and_then(|outcome| outcome.winner) {
            tally.team_wins[usize::from(team.0)] = 1;
        }
        tally
    }

    pub fn merge(self, other: Self) -> Self {
        Self {
            battles: self.battles + other.battles,
            rounds: self.rounds + other.rounds,
            team_wins: std::array::from_fn(|team| self.team_wins[team] + other.team_wins[team]),
        }
    }

    pub fn report(self, setup: &Setup, seed: u64) -> Report {
        let per_battle = |count: u64| count as f64 / self.battles.max(1) as f64;
        let parties = setup.parties.iter().map(|party| {
            let wins = self.team_wins[usize::from(party.team.0)];
            let interval = wilson_interval(wins, self.battles);
            PartyResult { name: party.name.clone(), wins, win_rate: per_battle(wins), interval }
        });
        Report {
            battles: self.battles,
            seed,
            draws: self.battles - self.team_wins.iter().sum::<u64>(),
            mean_rounds: per_battle(self.rounds),
            parties: parties.collect(),
        }
    }
}

fn wilson_interval(successes: u64, trials: u64) -> [f64; 2] {
    const Z: f64 = 1.959_963_984_540_054;
    let (wins, n) = (successes as f64, trials as f64);
    let centre = wins + Z * Z / 2.0;
    let spread = Z * (wins * (n - wins) / n.max(1.0) + Z * Z / 4.0).sqrt();
    // The ends are exact, where rounding would leave them a hair outside the rate.
    let low = if successes == 0 { 0.0 } else { (centre - spread) / (n + Z * Z) };
    let high = if successes == trials { 1.0 } else { (centre + spread) / (n + Z * Z) };
    [low, high]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_interval_is_wilsons() {
        let [low, high] = wilson_interval(70, 100);
        assert!((low - 0.604_151).abs() < 1e-6 && (high - 0.781_051).abs() < 1e-6);
        assert_eq!((wilson_interval(0, 10)[0], wilson_interval(10, 10)[1]), (0.0, 1.0));
    }
}
