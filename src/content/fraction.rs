//! Exact fractions and the ways to round them. No float decides a rule.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};

#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, strum::VariantNames,
)]
#[serde(remote = "Self")]
pub enum Rounding {
    #[default]
    Down,
    /// Halves go up.
    Nearest,
    Up,
}
super::any_case!(Rounding);

impl Rounding {
    pub fn divide(self, numerator: u128, denominator: u128) -> u128 {
        match self {
            Self::Down => numerator / denominator,
            Self::Nearest => (2 * numerator + denominator) / (2 * denominator),
            Self::Up => numerator.div_ceil(denominator),
        }
    }
}

pub fn gcd(one: u128, other: u128) -> u128 {
    if other == 0 { one } else { gcd(other, one % other) }
}

/// A fraction of 0 or more. It is not kept in lowest terms, so that the factors against one
/// target share a denominator and add up with no arithmetic but sums.
#[derive(Clone, Copy, Debug)]
pub struct Fraction {
    pub numerator: u128,
    pub denominator: u128,
}

impl Fraction {
    pub const fn new(numerator: u128, denominator: u128) -> Self {
        Self { numerator, denominator }
    }

    pub fn of(self, whole: u32, rounding: Rounding) -> u32 {
        let share = rounding.divide(self.numerator * u128::from(whole), self.denominator);
        u32::try_from(share).unwrap_or(u32::MAX)
    }

    pub fn times(self, whole: u32) -> Self {
        Self::new(self.numerator.saturating_mul(whole.into()), self.denominator)
    }

    pub fn plus(self, other: Self) -> Self {
        if self.numerator == 0 {
            other
        } else if other.numerator == 0 || self.denominator == other.denominator {
            Self::new(self.numerator.saturating_add(other.numerator), self.denominator)
        } else {
            let across = |one: Self, two: Self| one.numerator.saturating_mul(two.denominator);
            let numerator = across(self, other).saturating_add(across(other, self));
            Self::new(numerator, self.denominator.saturating_mul(other.denominator)).reduced()
        }
    }

    /// Whether `part` is less than this share of `whole`.
    pub fn exceeds(self, part: u32, whole: u32) -> bool {
        u128::from(part) * self.denominator < u128::from(whole) * self.numerator
    }

    pub fn reduced(self) -> Self {
        let common = gcd(self.numerator, self.denominator);
        Self::new(self.numerator / common, self.denominator / common)
    }

    pub fn against_one(self) -> std::cmp::Ordering {
        self.numerator.cmp(&self.denominator)
    }

    pub fn approximately(self) -> f64 {
        self.numerator as f64 / self.denominator as f64
    }
}

impl PartialEq for Fraction {
    fn eq(&self, other: &Self) -> bool {
        let (left, right) = (self.reduced(), other.reduced());
        (left.numerator, left.denominator) == (right.numerator, right.denominator)
    }
}

/// A fraction from 0 to 1, small enough to stand in an effect and to be rolled on one die.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Share {
    pub numerator: u16,
    pub denominator: u16,
}

impl Share {
    /// The largest denominator.
    pub const FINEST: u16 = 1_000;

    pub fn fraction(self) -> Fraction {
        Fraction::new(self.numerator.into(), self.denominator.into())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("expected a fraction such as \"1/4\", \"0.25\" or \"2\"")]
pub struct NotAFraction;

impl FromStr for Fraction {
    type Err = NotAFraction;

    fn from_str(text: &str) -> Result<Self, NotAFraction> {
        let whole = |digits: &str| digits.trim().parse::<u32>().map_err(|_| NotAFraction);
        let text = text.trim();
        let (numerator, denominator) = match (text, text.split_once('/'), text.split_once('.')) {
            ("½", ..) => (1, 2),
            ("¼", ..) => (1, 4),
            (_, Some((above, below)), _) => (whole(above)?, whole(below)?),
            (_, _, Some((units, decimals))) if decimals.len() <= 6 => {
                (whole(&format!("{units}{decimals}"))?, 10_u32.pow(decimals.len() as u32))
            }
            _ => (whole(text)?, 1),
        };
        if denominator == 0 {
            return Err(NotAFraction);
        }
        Ok(Self::new(numerator.into(), denominator.into()).reduced())
    }
}

impl fmt::Display for Fraction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { numerator, denominator } = self.reduced();
        match (numerator, denominator) {
            (whole, 1) => write!(f, "{whole}"),
            (1, 2) => f.write_str("½"),
            (1, 4) => f.write_str("¼"),
            _ => write!(f, "{numerator}/{denominator}"),
        }
    }
}
