//! `fluxhex roll` and `odds dice`.

use std::collections::BTreeMap;

use serde::Serialize;
use serde_json::json;
use unicode_width::UnicodeWidthStr;

use super::output::{Failure, Output, histogram, warn};
use crate::{
    dice::{DiceExpr, Distribution, NotationError, SeededDice},
    scenario::printable,
    words::rolls,
};

#[derive(Debug, clap::Args)]
pub struct Expression {
    /// Dice and numbers, added or subtracted: D20, 2D6+1, "1D8 - 1D4", D%
    #[arg(value_name = "EXPR", allow_hyphen_values = true)]
    text: String,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

impl Expression {
    fn parsed(&self) -> Result<DiceExpr, Failure> {
        const CONTEXT: usize = 40;
        self.text.parse().map_err(|error: NotationError| {
            let from = (error.column - 1).saturating_sub(CONTEXT);
            let part = |count| {
                printable(&self.text.chars().skip(from).take(count).collect::<String>())
                    .into_owned()
            };
            let indent = " ".repeat(part(error.column - 1 - from).width());
            warn(&format!("{error}\n  {}\n  {indent}^", part(2 * CONTEXT)));
            Failure::Reported
        })
    }
}

pub fn roll(expression: &Expression, seed: u64, out: &mut Output) -> Result<(), Failure> {
    let (total, arithmetic) =
        rolls::roll_expression(&expression.parsed()?, &mut SeededDice::new(seed));
    if expression.json {
        return out.json(&json!({ "total": total, "roll": arithmetic, "seed": seed }));
    }
    warn(&format!("seed {seed}"));
    out.line(arithmetic)
}

#[derive(Serialize)]
struct DiceOdds {
    mean: f64,
    distribution: BTreeMap<i64, f64>,
}

pub fn odds(expression: &Expression, out: &mut Output) -> Result<(), Failure> {
    /// Beyond this many totals, the table leaves out the rarest.
    const MOST_SHOWN: usize = 120;
    let dice = expression.parsed()?;
    let totals = Distribution::of(&dice);
    if expression.json {
        return out.json(&DiceOdds { mean: dice.mean(), distribution: totals.iter().collect() });
    }
    out.line(format!("{dice}: {}", rolls::spread(&dice, &totals)))?;
    out.line("")?;
    if totals.iter().count() <= MOST_SHOWN {
        return out.table(&histogram("Total", &totals));
    }
    out.table(&histogram("Total", &totals.trimmed(1e-4)))?;
    out.line("The rarest totals at each end, under 0.01% together, are left out; --json has all.")
}
