//! How well a check went, and the exact odds of cooperative and pushed ones.

use super::{Grade, Reading, System, Trial};

/// Worst first. A `Miss` is a Hesitation where it can be pushed, and else a Fail.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Verdict {
    Fumble,
    Miss,
    Tier1,
    Tier2,
    Tier3,
}

impl Verdict {
    pub const ALL: [Self; 5] = [Self::Fumble, Self::Miss, Self::Tier1, Self::Tier2, Self::Tier3];

    /// By how far a total is above what it needed: each full 5 is a tier more.
    pub(super) fn by_margin(margin: i32) -> Self {
        match margin {
            ..0 => Self::Miss,
            0..5 => Self::Tier1,
            5..10 => Self::Tier2,
            _ => Self::Tier3,
        }
    }

    /// 1 to 3, or 0 if it is no success.
    pub fn tier(self) -> usize {
        (self as usize).saturating_sub(1)
    }
}

impl Reading {
    pub fn verdict(self) -> Verdict {
        match (self.grade(), self.trial.system) {
            (Grade::Fumble, _) => Verdict::Fumble,
            (Grade::Miss, _) => Verdict::Miss,
            (Grade::Crit, _) => Verdict::Tier3,
            (_, System::Fluxterra) => Verdict::by_margin(self.total() - self.trial.difficulty),
            (_, System::FracturedLands) => {
                Verdict::by_margin(self.trial.goal() - i32::from(self.face))
            }
            (_, System::FantasyCrux) => Verdict::Tier1,
        }
    }
}

impl Trial {
    pub fn grades(self) -> Odds<4> {
        Odds::of_trial(self, |reading| reading.grade() as usize)
    }

    pub fn verdicts(self) -> Odds {
        Odds::of_trial(self, |reading| reading.verdict() as usize)
    }
}

/// The chance of each of `N` results, worst first.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Odds<const N: usize = 5>(pub [f64; N]);

/// Where a miss stands among both grades and verdicts.
const MISS: usize = 1;

impl<const N: usize> Odds<N> {
    pub fn certain(result: usize) -> Self {
        Self(std::array::from_fn(|index| f64::from(u8::from(index == result))))
    }

    fn of_trial(trial: Trial, result: impl Fn(Reading) -> usize) -> Self {
        let mut throws = [0; N];
        trial.outcomes().for_each(|(reading, ways)| throws[result(reading)] += ways);
        Self(throws.map(|count| f64::from(count) / f64::from(trial.throws())))
    }

    fn combine(self, other: Self, pick: fn(usize, usize) -> usize) -> Self {
        let mut odds = [0.0; N];
        for (one, first) in self.0.iter().enumerate() {
            for (two, second) in other.0.iter().enumerate() {
                odds[pick(one, two)] += first * second;
            }
        }
        Self(odds)
    }

    /// The best of independent rolls, as in a cooperative check.
    pub fn best_of(rolls: impl Iterator<Item = Self>) -> Self {
        rolls.fold(Self::certain(0), |best, roll| best.combine(roll, usize::max))
    }

    /// The worst of independent rolls, where all must succeed.
    pub fn worst_of(rolls: impl Iterator<Item = Self>) -> Self {
        rolls.fold(Self::certain(N - 1), |worst, roll| worst.combine(roll, usize::min))
    }

    /// The odds in all, if a miss is rolled again with the odds `push`.
    pub fn then_pushing(self, push: Self) -> Self {
        Self(std::array::from_fn(|index| {
            self.0[MISS] * push.0[index] + if index == MISS { 0.0 } else { self.0[index] }
        }))
    }

    pub fn success(self) -> f64 {
        self.0[MISS + 1..].iter().sum()
    }
}

impl Odds {
    pub fn of(self, verdict: Verdict) -> f64 {
        self.0[verdict as usize]
    }
}
