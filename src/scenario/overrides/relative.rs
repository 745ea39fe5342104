//! `KEY+=2` and `KEY*=1.5`: changing a number by what it was. It is exact, so no float decides it.

use super::search::Edit;
use crate::{
    content::{Fraction, Rounding},
    dice::DiceExpr,
    scenario::{
        locate::options,
        problem::{KeyPath, Step},
    },
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operator {
    Add,
    Subtract,
    Multiply,
}

impl Operator {
    pub fn sign(self) -> &'static str {
        match self {
            Self::Add => "+",
            Self::Subtract => "-",
            Self::Multiply => "*",
        }
    }

    /// The key, and the operator at its end. A `*` that is a whole part of the key matches all.
    pub fn split_off(target: &str) -> (&str, Option<Self>) {
        let target = target.trim();
        let split = [Self::Add, Self::Subtract, Self::Multiply].into_iter().find_map(|operator| {
            let key = target.strip_suffix(operator.sign())?.trim_end();
            (!key.is_empty() && !key.ends_with('.')).then_some((key, Some(operator)))
        });
        split.unwrap_or((target, None))
    }
}

/// A fraction with a sign.
#[derive(Clone, Copy)]
struct Ratio {
    numerator: i128,
    denominator: i128,
}

impl Ratio {
    fn read(text: &str) -> Option<Self> {
        let text = text.trim();
        let negative = text.strip_prefix(['-', '−', '–']);
        let size: Fraction = negative.unwrap_or(text).parse().ok()?;
        let sign = if negative.is_some() { -1 } else { 1 };
        Some(Self {
            numerator: sign * size.numerator as i128,
            denominator: size.denominator as i128,
        })
    }

    /// Halves go away from 0.
    fn nearest(self) -> i128 {
        let size =
            Rounding::Nearest.divide(self.numerator.unsigned_abs(), self.denominator as u128);
        self.numerator.signum() * size as i128
    }

    fn exact(self) -> String {
        let size = Fraction::new(self.numerator.unsigned_abs(), self.denominator as u128);
        format!("{}{size}", if self.numerator < 0 { "-" } else { "" })
    }
}

pub struct Change {
    is_factor: bool,
    amount: Ratio,
}

impl Change {
    pub fn new(operator: Operator, amount: &str) -> Result<Self, String> {
        let sign = operator.sign();
        let mut amount = Ratio::read(amount)
            .ok_or_else(|| format!("{sign}= takes a number, such as 2, 1.5 or 1/3"))?;
        if operator == Operator::Subtract {
            amount.numerator = -amount.numerator;
        }
        Ok(Self { is_factor: operator == Operator::Multiply, amount })
    }

    /// Each of `edits` that holds a number, with its new text. There is at least one.
    pub fn values(
        &self,
        edits: Vec<Edit>,
        text: &str,
        unstated: impl Fn(&KeyPath) -> Option<String>,
    ) -> Result<Vec<(Edit, String)>, String> {
        let mut values = Vec::new();
        let mut refusal = String::new();
        for edit in edits {
            let old = match &text[edit.span.clone()] {
                "" | "None" => unstated(&edit.path),
                old => Some(old.to_owned()),
            };
            match old.as_deref().map(|old| self.changed(old, &edit.path)) {
                Some(Ok(new)) => values.push((edit, new)),
                Some(Err(cause)) => refusal = cause,
                None => "it has no value to go by, so give it one with =".clone_into(&mut refusal),
            }
        }
        if values.is_empty() { Err(refusal) } else { Ok(values) }
    }

    fn of(&self, old: Ratio) -> Ratio {
        let Ratio { numerator, denominator } = self.amount;
        let numerator = match self.is_factor {
            true => old.numerator * numerator,
            false => old.numerator * denominator + numerator * old.denominator,
        };
        Ratio { numerator, denominator: old.denominator * denominator }
    }

    /// `old` and the result are RON.
    fn changed(&self, old: &str, path: &KeyPath) -> Result<String, String> {
        let no_number = || format!("{} is not a number", old.chars().take(60).collect::<String>());
        if let Ok(whole) = old.parse::<i64>() {
            return Ok(self
                .of(Ratio { numerator: whole.into(), denominator: 1 })
                .nearest()
                .to_string());
        }
        // Such as `Focus(6)`.
        if let Some((keyword, inner)) = old.strip_suffix(')').and_then(|old| old.split_once('('))
            && !keyword.is_empty()
        {
            let inner = self.changed(inner, path).map_err(|_| no_number())?;
            return Ok(format!("{keyword}({inner})"));
        }
        let formula: String = options().from_str(old).map_err(|_| no_number())?;
        let new = match (Ratio::read(&formula), formula.parse::<DiceExpr>()) {
            (Some(old), _) if old.denominator > 1 || holds_fractions(path) => self.of(old).exact(),
            (Some(old), _) => self.of(old).nearest().to_string(),
            (None, Ok(_)) if self.is_factor => {
                return Err(format!("the dice {formula} can be added to, but not multiplied"));
            }
            (None, Ok(_)) => {
                let sum = format!("{formula}{:+}", self.amount.nearest());
                sum.parse::<DiceExpr>().map_err(|fault| fault.cause)?.to_string()
            }
            (None, Err(_)) => return Err(no_number()),
        };
        Ok(format!("\"{new}\""))
    }
}

/// Whether a whole number there is a factor or a share, and not an amount of damage.
fn holds_fractions(path: &KeyPath) -> bool {
    let is_such = |field: &str| ["rules", "resists", "below"].contains(&field);
    path.0.iter().any(|step| matches!(step, Step::Field(field) if is_such(field)))
}
