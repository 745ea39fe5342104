//! The values that a sweep goes through.

use std::str::FromStr;

use crate::scenario::{Encounter, LoadError, Operator, Override};

/// A range without a step of its own gets no more points than this.
const USUAL_POINTS: f64 = 21.0;
const MOST_POINTS: usize = 200;
const LARGEST_GRID: usize = 2_500;

/// `KEY=FROM..TO`, `KEY=FROM..TO:STEP` or `KEY=A,B,C`. The key may end in an operator.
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

fn number(text: &str) -> Option<f64> {
    let fraction = || Some(text.parse::<crate::content::Fraction>().ok()?.approximately());
    text.trim().parse().ok().filter(|number: &f64| number.is_finite()).or_else(fraction)
}

fn range(from: &str, rest: &str) -> Result<Vec<String>, &'static str> {
    let number = |text: &str| {
        let small = number(text).filter(|number| number.abs() < 1e9);
        small.ok_or("a range is of numbers, such as 2..6 or 0..1:0.25")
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
    pub fn is_numeric(&self) -> bool {
        self.values.iter().all(|value| number(value).is_some())
    }

    /// The key, with what its values do to it if they don't replace it.
    pub fn name(&self) -> String {
        match Operator::split_off(&self.key) {
            (key, None) => key.to_owned(),
            (key, Some(Operator::Add)) => format!("{key} plus"),
            (key, Some(Operator::Subtract)) => format!("{key} less"),
            (key, Some(Operator::Multiply)) => format!("{key} times"),
        }
    }

    /// Whether it varies `switch`, which is given as `KEY=VALUE`.
    pub(super) fn sets(&self, switch: &str) -> bool {
        let key = Operator::split_off(&self.key).0.trim_start_matches("rules.");
        switch.split_once('=').is_some_and(|(own, _)| own == key)
    }
}

/// What a sweep varies: one value, or two that make a grid.
#[derive(Clone, Debug)]
pub struct Axes(Vec<Vary>);

impl Axes {
    pub fn new(each: Vec<Vary>) -> Result<Self, &'static str> {
        let axes = Self(each);
        match &axes.0[..] {
            [] | [_, _, _, ..] => Err("a sweep varies one value or two"),
            [one, other] if one.key == other.key => Err("the two values to vary are the same one"),
            _ if axes.len() > LARGEST_GRID => Err("the limit is 2,500 pairs of values"),
            _ => Ok(axes),
        }
    }

    pub fn each(&self) -> &[Vary] {
        &self.0
    }

    /// The number of points.
    pub(super) fn len(&self) -> usize {
        self.0.iter().map(|vary| vary.values.len()).product()
    }

    /// The number of rows and of columns, if there are two.
    pub(super) fn grid(&self) -> Option<[usize; 2]> {
        Some(<&[Vary; 2]>::try_from(&self.0[..]).ok()?.each_ref().map(|vary| vary.values.len()))
    }

    /// Whether it is one list whose order means nothing.
    pub(super) fn are_names(&self) -> bool {
        matches!(&self.0[..], [only] if !only.is_numeric())
    }

    /// Each point's values, row by row.
    pub(super) fn points(&self) -> impl Iterator<Item = Vec<String>> {
        let columns = self.grid().map_or(1, |[_, columns]| columns);
        (0..self.len()).map(move |index| {
            let places = self.0.iter().zip([index / columns, index % columns]);
            places.map(|(vary, place)| vary.values[place].clone()).collect()
        })
    }

    pub(super) fn variant(
        &self,
        encounter: &Encounter,
        values: &[String],
    ) -> Result<Encounter, LoadError> {
        let overrides =
            self.0.iter().zip(values).map(|(vary, value)| Override::new(&vary.key, value));
        encounter.with(&overrides.collect::<Vec<_>>())
    }

    /// Finds a wrong value before anything is played. Returns whether the values make any
    /// difference to the battle, which a single one does if it isn't the scenario's own.
    pub fn check(&self, encounter: &Encounter) -> Result<bool, LoadError> {
        let mut first = (self.len() == 1).then(|| encounter.clone());
        self.points().try_fold(false, |differs, values| {
            let variant = self.variant(encounter, &values)?;
            Ok(differs || *first.get_or_insert_with(|| variant.clone()) != variant)
        })
    }
}
