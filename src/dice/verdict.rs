//! How well a check went, and the exact odds of cooperative, opposed and pushed ones.

use super::{CHECK_DIE, Grade, Reading};

/// Worst first. On a pushed roll, a `Miss` is a Fail; otherwise it is a Hesitation.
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
    fn by_margin(margin: i32) -> Self {
        match margin {
            ..0 => Self::Miss,
            0..5 => Self::Tier1,
            5..10 => Self::Tier2,
            _ => Self::Tier3,
        }
    }

    pub fn of_check(reading: Reading, difficulty: i32) -> Self {
        match reading.grade(difficulty) {
            Grade::Fumble => Self::Fumble,
            Grade::Crit => Self::Tier3,
            _ => Self::by_margin(reading.total() - difficulty),
        }
    }

    /// The initiator loses a tie, and no face is special.
    pub fn of_contest(initiator: i32, defender: i32) -> Self {
        Self::by_margin(initiator - defender - 1)
    }

    /// 1 to 3, or 0 if it is no success.
    pub fn tier(self) -> usize {
        (self as usize).saturating_sub(1)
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

    /// `result` ranks each face of a D20.
    pub fn of_die(result: impl Fn(u16) -> usize) -> Self {
        let mut faces = [0_u16; N];
        (1..=CHECK_DIE).for_each(|face| faces[result(face)] += 1);
        Self(faces.map(|count| f64::from(count) / f64::from(CHECK_DIE)))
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

    /// The best of the `initiators`' totals against each of the `defenders`, taking the best
    /// verdict. Both are given as what they add to their die.
    pub fn of_contest(initiators: &[i32], defenders: &[i32]) -> Self {
        let die = i32::from(CHECK_DIE);
        let at_most = |total: i32| -> f64 {
            initiators
                .iter()
                .map(|bonus| f64::from((total - bonus).clamp(0, die)) / f64::from(die))
                .product()
        };
        let top = initiators.iter().copied().max().unwrap_or(0);
        let mut odds = [0.0; 5];
        for total in top + 1..=top + die {
            let against = |&bonus: &i32| {
                Self::of_die(|face| Verdict::of_contest(total, i32::from(face) + bonus) as usize)
            };
            let given = Self::best_of(defenders.iter().map(against).chain([Self::certain(MISS)]));
            for (sum, chance) in odds.iter_mut().zip(given.0) {
                *sum += chance * (at_most(total) - at_most(total - 1));
            }
        }
        Self(odds)
    }
}
