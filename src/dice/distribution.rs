//! Exact distributions of sums of dice.

use std::ops::RangeInclusive;

use super::DiceExpr;

/// These keep an absurd Hit Table from eating the machine; real ones need thousands.
const MAX_VALUES: usize = 4_000_000;
const MAX_STEPS: usize = 60_000_000;
/// Up to this many sides, a die is added face by face.
const SMALL_DIE: usize = 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("these dice have too many outcomes to count exactly")]
pub struct TooManyOutcomes;

/// The chance of each whole number from `first` on.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Distribution {
    first: i64,
    chances: Vec<f64>,
}

impl Distribution {
    pub fn certain(value: i64) -> Self {
        Self { first: value, chances: vec![1.0] }
    }

    pub fn of(dice: &DiceExpr) -> Self {
        let mut sum = Self::certain(0).plus_dice(dice, 1).expect("an expression has limits");
        // A sum of dice is symmetric, and the running sums in `spread` keep only the lower tail.
        let length = sum.chances.len();
        (0..length / 2).for_each(|low| sum.chances[length - 1 - low] = sum.chances[low]);
        sum
    }

    /// The sum of some rolls, each times its stride and none counting below 0. It is refused before
    /// any work is done if that would take too long.
    pub fn of_rolls<'a>(
        rolls: impl IntoIterator<Item = (&'a DiceExpr, usize), IntoIter: Clone>,
    ) -> Result<Self, TooManyOutcomes> {
        let mut rolls = rolls.into_iter();
        let (mut width, mut steps) = (1_usize, 0_usize);
        for (dice, stride) in rolls.clone() {
            let before = width;
            for term in dice.terms() {
                let (count, sides) = (usize::from(term.count), usize::from(term.sides));
                width = width.saturating_add((count * (sides - 1)).saturating_mul(stride));
                let passes = count * if sides <= SMALL_DIE { sides / 2 } else { 2 };
                steps = steps.saturating_add(width.saturating_mul(passes));
            }
            if dice.lowest() < 0 {
                steps =
                    steps.saturating_add(before.saturating_mul((width - before) / stride.max(1)));
            }
        }
        if steps > MAX_STEPS {
            return Err(TooManyOutcomes);
        }
        rolls.try_fold(Self::certain(0), |sum, (dice, stride)| sum.plus_roll(dice, stride))
    }

    /// How many values lie from the least to the greatest.
    pub fn width(&self) -> usize {
        self.chances.len()
    }

    /// The least value with at least `share` of the chance at or below it.
    pub fn quantile(&self, share: f64) -> i64 {
        let mut so_far = 1e-12;
        let reached = self.iter().find(|(_, chance)| {
            so_far += chance;
            so_far >= share
        });
        reached.map_or(self.first, |(value, _)| value)
    }

    /// Every value that can come up, lowest first.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = (i64, f64)> {
        let values = self.chances.iter().enumerate();
        values.map(|(index, &chance)| (self.first + index as i64, chance)).filter(|v| v.1 > 0.0)
    }

    pub fn mean(&self) -> f64 {
        self.iter().fold(0.0, |sum, (value, chance)| sum + value as f64 * chance)
    }

    pub fn at_least(&self, bound: i64) -> f64 {
        self.iter().filter(|&(value, _)| value >= bound).fold(0.0, |sum, (_, chance)| sum + chance)
    }

    /// The values in at most `most` runs of neighbours, for drawing. A lowest value of 0 keeps a
    /// run of its own, since for damage it is the misses.
    pub fn bins(&self, most: usize) -> Vec<(RangeInclusive<i64>, f64)> {
        let values: Vec<_> = self.iter().collect();
        let (lowest, rest) = values.split_at(usize::from(self.first == 0).min(values.len()));
        let runs = lowest.chunks(1).chain(rest.chunks(rest.len().div_ceil(most - 1).max(1)));
        runs.map(|run| (run[0].0..=run[run.len() - 1].0, run.iter().map(|value| value.1).sum()))
            .collect()
    }

    /// Without the values at either end that together have less than `tail` of the chance.
    pub fn trimmed(&self, tail: f64) -> Self {
        let (low, high) = (self.quantile(tail), self.quantile(1.0 - tail));
        let kept = (low - self.first) as usize..=(high - self.first) as usize;
        Self { first: low, chances: self.chances[kept].to_vec() }
    }

    /// Adds `weight` times each chance of `other`, to build a mixture.
    pub fn mix(&mut self, other: &Self, weight: f64) {
        for (value, chance) in other.iter() {
            self.add_chance(value, chance * weight);
        }
    }

    /// The distribution of `change(value)`, where `change` never falls as the value rises.
    pub fn map(&self, change: impl Fn(i64) -> i64) -> Result<Self, TooManyOutcomes> {
        let last = self.first + self.chances.len() as i64 - 1;
        if change(last) - change(self.first) > MAX_VALUES as i64 {
            return Err(TooManyOutcomes);
        }
        let mut mapped = Self::default();
        for (value, chance) in self.iter() {
            mapped.add_chance(change(value), chance);
        }
        Ok(mapped)
    }

    pub fn add_chance(&mut self, value: i64, chance: f64) {
        if self.chances.is_empty() {
            self.first = value;
        } else if value < self.first {
            self.chances.splice(..0, std::iter::repeat_n(0.0, (self.first - value) as usize));
            self.first = value;
        }
        let index = (value - self.first) as usize;
        if index >= self.chances.len() {
            self.chances.resize(index + 1, 0.0);
        }
        self.chances[index] += chance;
    }

    /// This plus `stride` times a roll of `dice` that never counts below 0.
    pub fn plus_roll(&self, dice: &DiceExpr, stride: usize) -> Result<Self, TooManyOutcomes> {
        if stride == 0 {
            Ok(self.clone())
        } else if dice.lowest() >= 0 {
            self.plus_dice(dice, stride)
        } else {
            let roll = Self::of(dice).map(|total| total.max(0))?;
            self.plus(&roll, stride)
        }
    }

    /// This plus `stride` times an independent `other`.
    pub fn plus(&self, other: &Self, stride: usize) -> Result<Self, TooManyOutcomes> {
        let length = self.widened(other.chances.len() - 1, stride)?;
        if self.chances.len().saturating_mul(other.chances.len()) > MAX_STEPS {
            return Err(TooManyOutcomes);
        }
        let mut chances = vec![0.0; length];
        for (index, weight) in other.chances.iter().enumerate() {
            for (sum, chance) in chances[index * stride..].iter_mut().zip(&self.chances) {
                *sum += chance * weight;
            }
        }
        Ok(Self { first: self.first + other.first * stride as i64, chances })
    }

    fn plus_dice(&self, dice: &DiceExpr, stride: usize) -> Result<Self, TooManyOutcomes> {
        let mut sum = self.clone();
        sum.first += i64::from(dice.lowest()) * stride as i64;
        for term in dice.terms() {
            for _ in 0..term.count {
                sum.spread(usize::from(term.sides), stride)?;
            }
        }
        Ok(sum)
    }

    /// Adds a die numbered from 0.
    fn spread(&mut self, sides: usize, stride: usize) -> Result<(), TooManyOutcomes> {
        let share = 1.0 / sides as f64;
        if sides <= SMALL_DIE {
            *self = self.plus(&Self { first: 0, chances: vec![share; sides] }, stride)?;
            return Ok(());
        }
        // A running sum makes a big die cost no more than a small one.
        let length = self.widened(sides - 1, stride)?;
        let mut sums = std::mem::take(&mut self.chances);
        sums.resize(length, 0.0);
        for index in stride..length {
            sums[index] += sums[index - stride];
        }
        let before = |index: usize| index.checked_sub(sides * stride).map_or(0.0, |i| sums[i]);
        self.chances = (0..length).map(|index| (sums[index] - before(index)) * share).collect();
        Ok(())
    }

    fn widened(&self, steps: usize, stride: usize) -> Result<usize, TooManyOutcomes> {
        let length = steps.saturating_mul(stride).saturating_add(self.chances.len());
        if length > MAX_VALUES { Err(TooManyOutcomes) } else { Ok(length) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn of(dice: &str, stride: usize) -> Distribution {
        Distribution::certain(0).plus_roll(&dice.parse().unwrap(), stride).unwrap()
    }

    #[test]
    fn two_dice_peak_in_the_middle() {
        let sum = of("2D6", 1);
        assert!((sum.at_least(7) - 21.0 / 36.0).abs() < 1e-12);
        assert_eq!(sum.iter().count(), 11);
    }

    #[test]
    fn a_roll_never_counts_below_zero() {
        let values: Vec<_> = of("1D4-3", 2).iter().collect();
        assert_eq!(values, [(0, 0.75), (2, 0.25)]);
    }

    #[test]
    fn the_largest_expression_keeps_its_mean() {
        assert!((of("100D1000", 2).mean() - 100_100.0).abs() < 1e-4);
    }

    #[test]
    fn a_sum_too_wide_to_hold_is_refused() {
        let dice = "100D1000".parse().unwrap();
        assert_eq!(Distribution::certain(0).plus_roll(&dice, 90_000), Err(TooManyOutcomes));
    }
}
