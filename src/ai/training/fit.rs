//! One round of fitting. Every weight is nudged up or down at random for a pair of battles on the
//! same dice, and the other way for the second. A weight moves only where the results say so clearly.

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use rayon::prelude::*;
use serde_json::Value;

use super::bout::{Bout, Player};
use crate::{
    ai::{Level, tactical::Book},
    dice::battle_seed,
};

/// The natural logarithm of a nudge's factor.
const NUDGE: f64 = 0.4;
const PAIRS_A_FIGHT: u64 = 24;
/// Every so many fights, one side is `greedy`, so that the weights don't only suit each other.
const GREEDY_EVERY: u64 = 5;
/// A slope counts for what it has beyond this many standard errors.
const DOUBT: f64 = 1.0;
/// The logarithm of the change for each unit of slope, and the most in one round.
const RATE: f64 = 25.0;
const LARGEST_STEP: f64 = 0.5;

/// Every weight of `book` with its name, such as `heroes.caution`.
pub fn listed(book: &Book) -> Vec<(String, f64)> {
    let tree = serde_json::to_value(book).expect("weights are numbers");
    let sets = tree.as_object().into_iter().flatten();
    let named = |(set, weights): (&String, &Value)| -> Vec<_> {
        let weights = weights.as_object().into_iter().flatten();
        weights
            .map(|(name, value)| (format!("{set}.{name}"), value.as_f64().unwrap_or(0.0)))
            .collect()
    };
    sets.flat_map(named).collect()
}

/// `book` with each weight multiplied by the exponential of its entry in `logarithms`.
fn scaled(book: &Book, logarithms: &[f64]) -> Book {
    let mut tree = serde_json::to_value(book).expect("weights are numbers");
    let sets = tree.as_object_mut().into_iter().flat_map(|sets| sets.values_mut());
    let weights = sets.filter_map(Value::as_object_mut).flat_map(|set| set.values_mut());
    for (weight, logarithm) in weights.zip(logarithms) {
        let exact = weight.as_f64().unwrap_or(0.0) * logarithm.exp();
        *weight = format!("{exact:.2e}").parse::<f64>().unwrap_or(exact).into();
    }
    serde_json::from_value(tree).expect("it has the shape that it had")
}

/// How much more a side earns for each unit of a weight's logarithm.
#[derive(Clone)]
pub struct Slopes {
    sums: Vec<f64>,
    squares: f64,
    pairs: f64,
}

impl Slopes {
    fn none(count: usize) -> Self {
        Self { sums: vec![0.0; count], squares: 0.0, pairs: 0.0 }
    }

    fn plus(mut self, other: &Self) -> Self {
        self.sums.iter_mut().zip(&other.sums).for_each(|(sum, other)| *sum += other);
        Self { squares: self.squares + other.squares, pairs: self.pairs + other.pairs, ..self }
    }

    pub fn measure(book: &Book, battles: u64, seed: u64) -> Self {
        let count = listed(book).len();
        let fights = (0..battles.div_ceil(2 * PAIRS_A_FIGHT)).into_par_iter();
        let each: Vec<_> = fights
            .map(|number| Self::of_fight(book, count, number, battle_seed(seed, number)))
            .collect();
        each.iter().fold(Self::none(count), Self::plus)
    }

    fn of_fight(book: &Book, count: usize, number: u64, seed: u64) -> Self {
        let (mut bout, mut rng, mut slopes) =
            (Bout::new(seed), ChaCha8Rng::seed_from_u64(seed), Self::none(count));
        let greedy_side =
            number.is_multiple_of(GREEDY_EVERY).then_some((number / GREEDY_EVERY % 2) as usize);
        for pair in 0..PAIRS_A_FIGHT {
            let mut nudge = || {
                (0..count).map(|_| if rng.random() { NUDGE } else { -NUDGE }).collect::<Vec<_>>()
            };
            let nudges = [nudge(), nudge()];
            let results = [1.0, -1.0].map(|sign| {
                let books = nudges.each_ref().map(|nudge| {
                    scaled(book, &nudge.iter().map(|it| sign * it).collect::<Vec<_>>())
                });
                let player = |side: usize| match greedy_side == Some(side) {
                    true => Player::Other(Level::Greedy),
                    false => Player::Tactical(&books[side]),
                };
                bout.play([0, 1].map(player), battle_seed(seed, pair))
            });
            bout.even_out(&results);
            slopes.pairs += 1.0;
            for side in (0..2).filter(|&side| greedy_side != Some(side)) {
                let slope =
                    f64::from(results[0].rewards[side] - results[1].rewards[side]) / (2.0 * NUDGE);
                slopes.squares += slope * slope;
                // A side plays by one set of weights, so the other learns only noise from it.
                let set = usize::from(bout.has_heroes(side)) * count / 2;
                let weights = slopes.sums.iter_mut().zip(&nudges[side]).skip(set).take(count / 2);
                weights.for_each(|(sum, nudge)| *sum += slope * nudge.signum());
            }
        }
        slopes
    }

    /// Each slope, and their standard error.
    pub fn estimates(&self) -> (Vec<f64>, f64) {
        (
            self.sums.iter().map(|sum| sum / self.pairs).collect(),
            (self.squares / 2.0).sqrt() / self.pairs,
        )
    }

    pub fn climb(&self, book: &Book) -> Book {
        let (slopes, error) = self.estimates();
        let step = |slope: f64| {
            (RATE * (slope.abs() - DOUBT * error)).clamp(0.0, LARGEST_STEP) * slope.signum()
        };
        scaled(book, &slopes.into_iter().map(step).collect::<Vec<_>>())
    }
}
