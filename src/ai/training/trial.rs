//! Whether one player is stronger than another, on fights that neither was fitted on.

use std::collections::BTreeMap;

use rayon::prelude::*;

use super::bout::{Bout, Player};
use crate::dice::battle_seed;

const SETS_A_FIGHT: u64 = 8;
/// How many battles it takes to find the number of foes that makes a fight even.
const EVENING: u64 = 8;
const FIGHTS_A_LOOK: u64 = 24;
/// The test stops once one of "a point better" and "no better" is this much likelier, as a logarithm.
const CERTAINTY: f64 = 2.2;
const A_POINT: f64 = 0.01;

/// What the challenger wins more often than the holder does in its place.
#[derive(Clone, Copy, Default)]
pub struct Lead {
    sum: f64,
    squares: f64,
    count: f64,
    /// Of the challenger's battles.
    rounds: f64,
    draws: f64,
}

impl Lead {
    fn add(&mut self, other: Self) {
        self.sum += other.sum;
        self.squares += other.squares;
        self.count += other.count;
        self.rounds += other.rounds;
        self.draws += other.draws;
    }

    pub fn mean(self) -> f64 {
        self.sum / self.count
    }

    fn variance(self) -> f64 {
        self.squares / self.count - self.mean() * self.mean()
    }

    /// The logarithm of how much likelier a lead of a point is than none.
    fn evidence(self) -> f64 {
        A_POINT * (self.sum - self.count * A_POINT / 2.0) / self.variance()
    }
}

impl std::fmt::Display for Lead {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let (lead, error) = (100.0 * self.mean(), 100.0 * (self.variance() / self.count).sqrt());
        let (rounds, draws) = (self.rounds / self.count, 100.0 * self.draws / self.count);
        write!(f, "{lead:+.1} ± {error:.1} points, in {rounds:.1} rounds with {draws:.1}% draws")
    }
}

/// By objective, for the heroes' side and for the foes'.
#[derive(Default)]
pub struct Trial(pub BTreeMap<&'static str, [Lead; 2]>);

impl Trial {
    /// Adds the fights of `numbers`, each made even for the holder against itself.
    pub fn play(
        &mut self,
        [challenger, holder]: [Player<'_>; 2],
        numbers: std::ops::Range<u64>,
        seed: u64,
    ) {
        let of_fight = |number| {
            let seed = battle_seed(seed, number);
            let (mut bout, mut leads) = (Bout::new(seed), [Lead::default(); 2]);
            for set in 0..EVENING + SETS_A_FIGHT {
                let usual = bout.play([holder; 2], battle_seed(seed, set));
                for (side, players) in [[challenger, holder], [holder, challenger]]
                    .into_iter()
                    .enumerate()
                    .filter(|_| set >= EVENING)
                {
                    let result = bout.play(players, battle_seed(seed, set));
                    let lead = f64::from(result.wins[side] - usual.wins[side]);
                    let draws = f64::from(1.0 - result.wins[0] - result.wins[1]);
                    leads[side].add(Lead {
                        sum: lead,
                        squares: lead * lead,
                        count: 1.0,
                        rounds: result.rounds.into(),
                        draws,
                    });
                }
                bout.even_out(&[usual]);
            }
            (bout.fight.kind, leads)
        };
        for (kind, leads) in numbers.into_par_iter().map(of_fight).collect::<Vec<_>>() {
            self.0
                .entry(kind)
                .or_default()
                .iter_mut()
                .zip(leads)
                .for_each(|(sum, lead)| sum.add(lead));
        }
    }

    pub fn total(&self, sides: &[usize]) -> Lead {
        let mut total = Lead::default();
        self.0
            .values()
            .flat_map(|leads| sides.iter().map(|&side| leads[side]))
            .for_each(|lead| total.add(lead));
        total
    }

    /// A sequential test. If it is still open after `most_fights`, the sign of the lead decides.
    pub fn sequential(players: [Player<'_>; 2], most_fights: u64, seed: u64) -> (Self, bool) {
        let mut trial = Self::default();
        for first in (0..most_fights).step_by(FIGHTS_A_LOOK as usize) {
            trial.play(players, first..first + FIGHTS_A_LOOK, seed);
            if trial.total(&[0, 1]).evidence().abs() > CERTAINTY {
                break;
            }
        }
        let lead = trial.total(&[0, 1]);
        let is_better =
            lead.evidence() > CERTAINTY || (lead.evidence() > -CERTAINTY && lead.mean() > 0.0);
        (trial, is_better)
    }
}
