//! The win rate along one value of a scenario.

use std::str::FromStr;

use serde::Serialize;

use super::{Batch, Cell, Page, Table, home_party, report::wilson_interval};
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

#[derive(Clone, Debug, Serialize)]
pub struct Point {
    pub value: String,
    pub battles: u64,
    pub wins: u64,
    pub win_rate: f64,
    pub interval: [f64; 2],
    pub anyone_down: f64,
    pub mean_rounds: f64,
}

#[derive(Clone, Debug, Serialize)]
pub struct Curve {
    pub scenario: String,
    pub party: String,
    pub points: Vec<Point>,
}

impl Vary {
    /// Every variant, so that a wrong value is found before anything is played.
    pub fn variants(&self, encounter: &Encounter) -> Result<Vec<Encounter>, LoadError> {
        self.values.iter().map(|value| encounter.with(&[Override::new(&self.key, value)])).collect()
    }
}

/// Every point is played on the same seeds.
pub fn sweep(variants: &[Encounter], vary: &Vary, batch: &Batch) -> Curve {
    let (first, home) = (&variants[0].setup, home_party(&variants[0].setup));
    let points = variants.iter().zip(&vary.values).map(|(variant, value)| {
        let report = batch.simulate(&variant.setup);
        let party = &report.parties[home.index().min(report.parties.len() - 1)];
        let (battles, mean_rounds) = (report.battles, report.mean_rounds);
        Point {
            value: value.clone(),
            battles,
            wins: party.wins,
            win_rate: party.win_rate,
            interval: party.interval,
            anyone_down: party.anyone_down,
            mean_rounds,
        }
    });
    Curve {
        scenario: first.name.clone(),
        party: first.party(home).name.clone(),
        points: points.filter(|point| point.battles > 0).collect(),
    }
}

impl Curve {
    /// The home parties of all the scenarios together.
    pub fn overall(curves: &[Self]) -> Self {
        let point = |(index, first): (usize, &Point)| {
            let all = || curves.iter().filter_map(|curve| curve.points.get(index));
            let (battles, wins) = (
                all().map(|point| point.battles).sum::<u64>(),
                all().map(|point| point.wins).sum(),
            );
            let mean = |of: fn(&Point) -> f64| {
                all().map(|point| of(point) * point.battles as f64).sum::<f64>() / battles as f64
            };
            Point {
                value: first.value.clone(),
                battles,
                wins,
                win_rate: wins as f64 / battles as f64,
                interval: wilson_interval(wins, battles),
                anyone_down: mean(|point| point.anyone_down),
                mean_rounds: mean(|point| point.mean_rounds),
            }
        };
        let points = curves
            .iter()
            .take(1)
            .flat_map(|first| first.points.iter().enumerate())
            .map(point)
            .collect();
        Self { scenario: "All together".to_owned(), party: "the home parties".to_owned(), points }
    }

    pub fn page(curves: &[Self], vary: &Vary, batch: &Batch) -> Page {
        let table = |curve: &Self| {
            let rows = curve.points.iter().map(|point| {
                let bar = Cell::Text("#".repeat((40.0 * point.win_rate).round() as usize));
                vec![
                    Cell::text(&point.value),
                    Cell::Share(point.win_rate),
                    Cell::Range(point.interval),
                    Cell::Share(point.anyone_down),
                    Cell::Amount(point.mean_rounds),
                    bar,
                ]
            });
            Table::new(
                &format!("{}: {}", curve.scenario, curve.party),
                &["Value", "Win rate", "95% interval", "Anyone down", "Mean rounds", "Curve"],
                rows,
            )
        };
        let played = curves.iter().flat_map(|curve| &curve.points).map(|point| point.battles);
        let (fewest, most) = (played.min().unwrap_or(0), batch.battles);
        let battles = if fewest < most { format!("{fewest} to {most}") } else { most.to_string() };
        let title = format!("{}: {battles} battles a value, seed {}", vary.key, batch.seed);
        let mut page = Page::new(title, Vec::new(), curves.iter().map(table).collect());
        curves.iter().for_each(|curve| page.add_curve(curve));
        page
    }
}
