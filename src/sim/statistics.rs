//! Intervals for one win rate, and for the difference of two that were played on the same seeds.

use serde::Serialize;

use super::{Cell, headline::draws_matter, tally::ratio};
use crate::words::percent;

/// For 95% intervals.
const Z: f64 = 1.959_963_984_540_054;

pub fn wilson_interval(successes: u64, trials: u64) -> [f64; 2] {
    let wins = successes as f64;
    let n = trials as f64;
    let centre = wins + Z * Z / 2.0;
    let spread = Z * (wins * (n - wins) / n.max(1.0) + Z * Z / 4.0).sqrt();
    // The ends are exact, where rounding would leave them a hair outside the rate.
    let low = if successes == 0 { 0.0 } else { (centre - spread) / (n + Z * Z) };
    let high = if successes == trials { 1.0 } else { (centre + spread) / (n + Z * Z) };
    [low, high]
}

/// Newcombe's, for one rate less another of other trials. Each is its successes and its trials.
pub fn difference_interval(one: [u64; 2], other: [u64; 2]) -> [f64; 2] {
    let [(first, [low, high]), (second, [least, most])] = [one, other]
        .map(|[successes, trials]| (ratio(successes, trials), wilson_interval(successes, trials)));
    let difference = first - second;
    [
        difference - (first - low).hypot(most - second),
        difference + (high - first).hypot(second - least),
    ]
}

/// The mean of independent samples that lie between -1 and 1.
#[derive(Clone, Copy, Debug, Default)]
pub struct Mean {
    count: u64,
    sum: f64,
    squares: f64,
}

impl Mean {
    pub fn add(&mut self, sample: f64) {
        *self = self.with(Self { count: 1, sum: sample, squares: sample * sample });
    }

    pub fn with(self, more: Self) -> Self {
        Self {
            count: self.count + more.count,
            sum: self.sum + more.sum,
            squares: self.squares + more.squares,
        }
    }

    pub fn count(self) -> u64 {
        self.count
    }

    pub fn mean(self) -> f64 {
        self.sum / self.count.max(1) as f64
    }

    /// At 95%. As with pairs, one sample at each end is added to the spread, so that a few that happen
    /// to agree don't claim certainty.
    pub fn interval(self) -> [f64; 2] {
        let n = self.count.max(1) as f64;
        let deviations = (self.squares - self.sum * self.mean()).max(0.0) + 2.0;
        let spread = Z * deviations.sqrt() / n;
        [(self.mean() - spread).max(-1.0), (self.mean() + spread).min(1.0)]
    }
}

impl FromIterator<f64> for Mean {
    fn from_iter<I: IntoIterator<Item = f64>>(samples: I) -> Self {
        let mut mean = Self::default();
        samples.into_iter().for_each(|sample| mean.add(sample));
        mean
    }
}

/// How a battle ended for one party.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fate {
    Won,
    Drew,
    Lost,
}

super::score::counts! {
    Pairs {
        battles,
        /// Won in the variant alone, and in the base alone.
        gained,
        lost,
        base_draws,
        variant_draws,
    }
}

impl Pairs {
    /// One seed's battle, in the base and in the variant.
    pub fn of(base: Fate, variant: Fate) -> Self {
        Self {
            battles: 1,
            gained: (variant == Fate::Won && base != Fate::Won).into(),
            lost: (base == Fate::Won && variant != Fate::Won).into(),
            base_draws: (base == Fate::Drew).into(),
            variant_draws: (variant == Fate::Drew).into(),
        }
    }

    /// With Agresti and Min's interval, which stays honest when few battles differ.
    pub fn difference(self, name: &str) -> Difference {
        let gained = self.gained as f64 + 0.5;
        let lost = self.lost as f64 + 0.5;
        let n = self.battles as f64 + 2.0;
        let centre = (gained - lost) / n;
        let spread = Z * (gained + lost - (gained - lost).powi(2) / n).sqrt() / n;
        let interval = [(centre - spread).max(-1.0), (centre + spread).min(1.0)];
        Difference {
            name: name.to_owned(),
            win_rate: (gained - lost) / self.battles.max(1) as f64,
            interval,
            is_noise: interval[0] <= 0.0 && 0.0 <= interval[1],
            draw_rate: ratio(self.variant_draws, self.battles)
                - ratio(self.base_draws, self.battles),
            pairs: self,
        }
    }
}

/// The variant's rates less the base's.
#[derive(Clone, Debug, Serialize)]
pub struct Difference {
    pub name: String,
    pub win_rate: f64,
    pub interval: [f64; 2],
    pub is_noise: bool,
    pub draw_rate: f64,
    #[serde(skip)]
    pub pairs: Pairs,
}

impl Difference {
    /// Most of the wins that come or go are traded with draws, and not with defeats.
    fn is_by_draws(&self) -> bool {
        -self.draw_rate * self.win_rate.signum() > self.win_rate.abs() / 2.0
    }

    /// The figure and the verdict, to follow a name and a colon.
    pub fn words(&self) -> String {
        let points = 100.0 * self.win_rate;
        let [low, high] = self.interval.map(|end| 100.0 * end);
        let verdict = match (self.is_noise, self.is_by_draws(), points > 0.0) {
            (true, ..) => {
                "That is within the noise: these battles don't show that the win rate changed."
            }
            (false, true, true) => {
                "That is real, but most of the new wins were draws, not defeats."
            }
            (false, true, false) => {
                "That is real, but most of those wins become draws, not defeats."
            }
            (false, false, true) => "That is a real gain.",
            (false, false, false) => "That is a real loss.",
        };
        let Pairs { battles, base_draws, variant_draws, .. } = self.pairs;
        let [before, after] = [base_draws, variant_draws].map(|draws| ratio(draws, battles));
        let draws = match draws_matter(before.max(after)) {
            true => format!(" Draws go from {} to {}.", percent(before), percent(after)),
            false => String::new(),
        };
        format!(
            "{points:+.1} points of win rate (95% interval {low:+.1} to {high:+.1}). {verdict}{draws}"
        )
    }

    /// Its points, their interval and the verdict.
    pub fn cells(&self) -> [Cell; 3] {
        let verdict = match (self.is_noise, self.is_by_draws()) {
            (true, _) => "within the noise",
            (false, true) => "real, by draws",
            (false, false) => "real",
        };
        [Cell::Points(self.win_rate), Cell::Range(self.interval), Cell::text(verdict)]
    }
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
