//! The values that a sweep goes through.

use std::str::FromStr;

use crate::scenario::{Encounter, LoadError, Override};

/// A range without a step of its own gets no more points than this.
const USUAL_POINTS: f64 = 21.0;
const MOST_POINTS: usize = 200;

/// `KEY=FROM..TO`, `KEY=FROM..TO:STEP` or `KEY=A,B,C`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Vary {
    pub key: String,
    pub values: Vec<String>,
}

impl FromStr for Vary {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (key, values) = text.split_once('=').ok_or("expected KEY=FROM..TO or KEY=A,B,C")?;
        let values = match values.split_once("..") {
            Some((from, rest)) => range(from, rest.trim_start_matches('='))?,
            None => list(values),
        };
        match values.len() {
            _ if values.iter().any(String::is_empty) => Err("a value is missing"),
            ..=MOST_POINTS => Ok(Self { key: key.trim().to_owned(), values }),
            _ => Err("the limit is 200 values"),
        }
    }
}

/// Commas within brackets don't separate values.
fn list(text: &str) -> Vec<String> {
    let mut depth = 0;
    let values = text.split(|c| {
        depth += i32::from("([{".contains(c)) - i32::from(")]}".contains(c));
        c == ',' && depth == 0
    });
    values.map(|value| value.trim().to_owned()).collect()
}

fn range(from: &str, rest: &str) -> Result<Vec<String>, &'static str> {
    let number = |text: &str| {
        let fraction = || Some(text.parse::<crate::content::Fraction>().ok()?.approximately());
        text.trim()
            .parse()
            .ok()
            .or_else(fraction)
            .filter(|number: &f64| number.abs() < 1e9)
            .ok_or("a range is of numbers, such as 2..6 or 0..1:0.25")
    };
    let (to, step) = rest.split_once(':').map_or((rest, None), |(to, step)| (to, Some(step)));
    let (from, to) = (number(from)?, number(to)?);
    let span = (to - from).abs();
    let usual = if from.fract() == 0.0 && to.fract() == 0.0 {
        (span / (USUAL_POINTS - 1.0)).ceil().max(1.0)
    } else {
        span.max(1e-3) / 10.0
    };
    let step = step.map_or(Ok(usual), number)?.abs();
    if step == 0.0 || span / step >= MOST_POINTS as f64 {
        return Err("the limit is 200 values");
    }
    let steps = (0..(span / step - 1e-9).ceil() as usize)
        .map(|index| from + (to - from).signum() * step * index as f64);
    Ok(steps.chain([to]).map(|value| ((value * 1e6).round() / 1e6 + 0.0).to_string()).collect())
}

impl Vary {
    /// Each is made when it is asked for, so that only one need be in memory.
    pub fn variants(
        &self,
        encounter: &Encounter,
    ) -> impl Iterator<Item = Result<Encounter, LoadError>> {
        self.values.iter().map(|value| encounter.with(&[Override::new(&self.key, value)]))
    }

    /// Finds a wrong value before anything is played. Returns whether the values make any
    /// difference to the battle, which a single one does if it isn't the scenario's own.
    pub fn check(&self, encounter: &Encounter) -> Result<bool, LoadError> {
        let mut first = (self.values.len() == 1).then(|| encounter.clone());
        self.variants(encounter).try_fold(false, |differs, variant| {
            let variant = variant?;
            Ok(differs || *first.get_or_insert_with(|| variant.clone()) != variant)
        })
    }
}
