//! Each dice system's procedure in its own words, before the roll and after it.

use std::convert::Infallible;

use super::{count, describe, signed};
use crate::{
    battle::{Battle, Roll, Strike, Sum, Test},
    content::{AttributeId, Content},
    dice::{DiceExpr, Distribution, Grade, Reading, Roller, SeededDice, System, Trial},
};

/// A roll with the names of its parts.
pub struct Told {
    pub trial: Trial,
    /// Empty where the roll has none.
    pub attribute: String,
    /// The Situation's sources, as [`describe::terms`] gives them.
    pub terms: String,
    pub is_contest: bool,
}

impl Told {
    pub fn new(
        content: &Content,
        trial: Trial,
        attribute: Option<AttributeId>,
        situation: &Sum,
    ) -> Self {
        let attribute = attribute.map(|id| content[id].name.clone()).unwrap_or_default();
        // An old recording's Situation may not be what today's rules would list.
        let terms = match situation.total() == trial.situation {
            true => describe::terms(content, situation),
            false => format!(" {} Situation", signed(trial.situation)),
        };
        Self { trial, attribute, terms, is_contest: false }
    }

    pub fn of_hit(battle: &Battle, strike: Strike) -> Self {
        Self::of_rolled_hit(battle, strike, battle.hit_trial(strike))
    }

    pub fn of_rolled_hit(battle: &Battle, strike: Strike, trial: Trial) -> Self {
        let attribute = battle.content()[strike.action].attribute;
        Self::new(battle.content(), trial, attribute, &battle.situation(strike))
    }

    /// What is to be rolled.
    pub fn procedure(&self) -> String {
        match self.trial.system {
            System::FantasyCrux => {
                format!("D100 at or under {}{}", self.rating(), self.extra_dice())
            }
            System::FracturedLands if !self.is_contest => {
                format!("D20 at or under {}", self.goal())
            }
            _ => format!("D20{}", self.additions()),
        }
    }

    /// What was rolled.
    pub fn arithmetic(&self, reading: Reading) -> String {
        let face = reading.face;
        match self.trial.system {
            System::FantasyCrux => {
                let all: Vec<_> = reading
                    .rolled
                    .iter()
                    .filter(|&&one| one > 0)
                    .map(|one| format!("{one:02}"))
                    .collect();
                let kept = match self.trial.extra_dice() {
                    0 => String::new(),
                    1.. => format!(", the best of {}", all.join(", ")),
                    _ => format!(", the worst of {}", all.join(", ")),
                };
                format!("D100 {face:02} against {}{}{kept}", self.rating(), self.extra_dice())
            }
            System::FracturedLands if !self.is_contest => {
                format!("D20 {face} against {}", self.goal())
            }
            _ => format!("D20 {face}{} = {}", self.additions(), reading.total()),
        }
    }

    fn rating(&self) -> String {
        format!("{} {}", self.trial.rating, self.attribute).trim_end().to_owned()
    }

    fn additions(&self) -> String {
        let rating = format!(" {} {}", signed(self.trial.rating), self.attribute);
        let is_nothing = self.attribute.is_empty() && self.trial.rating == 0;
        format!("{}{}", if is_nothing { "" } else { rating.trim_end() }, self.terms)
    }

    fn for_difficulty(&self, value: i32) -> String {
        match (value, self.is_contest) {
            (0, _) => String::new(),
            (_, true) => format!(" {} from the referee", signed(value)),
            (_, false) => format!(" {} for Difficulty {}", signed(value), self.trial.difficulty),
        }
    }

    fn goal(&self) -> String {
        let goal = self.trial.goal();
        let sum = self.trial.unclamped_goal();
        let clamp = if goal == sum { String::new() } else { format!(" = {sum}, held to {goal}") };
        let difficulty = self.for_difficulty(self.trial.goal_modifier());
        format!("goal {goal} ({}{}{difficulty}{clamp})", self.rating(), self.terms)
    }

    fn extra_dice(&self) -> String {
        let sources = self.terms.clone() + &self.for_difficulty(self.trial.difficulty_dice());
        if sources.is_empty() {
            return sources;
        }
        let dice = self.trial.extra_dice();
        let is_capped = dice != self.trial.situation + self.trial.difficulty_dice();
        let cap = if is_capped { ", 3 at most" } else { "" };
        format!(" with {} ({}{cap})", extra_dice(dice), sources.trim_start())
    }
}

/// "1 Bonus die", "2 Penalty dice".
pub fn extra_dice(dice: i32) -> String {
    match dice {
        0 => "no extra die".to_owned(),
        1.. => count(dice.unsigned_abs(), "Bonus die", "Bonus dice"),
        _ => count(dice.unsigned_abs(), "Penalty die", "Penalty dice"),
    }
}

/// What a system calls the number that a character rolls with.
pub fn rating_name(system: System) -> &'static str {
    match system {
        System::Fluxterra => "bonus",
        System::FracturedLands => "score",
        System::FantasyCrux => "skill",
    }
}

/// "+3" for a bonus, and else the plain score or skill.
pub fn rating(system: System, rating: i32) -> String {
    if system == System::Fluxterra { format!("{rating:+}") } else { rating.to_string() }
}

pub fn grade(system: System, grade: Grade) -> &'static str {
    match (grade, system) {
        (Grade::Fumble, _) => "Fumble",
        (Grade::Miss, System::Fluxterra) => "Hesitation",
        (Grade::Miss, System::FracturedLands) => "Fail",
        (Grade::Miss, System::FantasyCrux) => "Failure",
        (Grade::Success, _) => "Success",
        (Grade::Crit, System::FantasyCrux) => "Critical",
        (Grade::Crit, _) => "Crit",
    }
}

/// What a hit roll needs for the row with this number: "8+", "≤13" or "46–70".
pub fn row(trial: Trial, number: i32) -> String {
    match (trial.system, trial.floor_for(number) + 1) {
        (System::Fluxterra, _) => format!("{number}+"),
        (System::FracturedLands, _) => format!("≤{}", Trial { difficulty: number, ..trial }.goal()),
        (System::FantasyCrux, 1) => format!("≤{}", trial.rating),
        (System::FantasyCrux, least) if least > trial.rating => "Crit".to_owned(),
        (System::FantasyCrux, least) => format!("{least}–{}", trial.rating),
    }
}

/// How a system reads a Hit Table.
pub fn hit_table_rule(system: System) -> &'static str {
    match system {
        System::Fluxterra => "Every row whose number the roll reaches applies.",
        System::FracturedLands => {
            "Each row has its own goal, and one D20 is read against them all."
        }
        System::FantasyCrux => {
            "A Success applies the first row, and a high Success later rows too."
        }
    }
}

/// The roll of the open deed's hero, helper or defender.
pub fn of_deed(battle: &Battle, roll: Roll) -> Option<Told> {
    let content = battle.content();
    let trial = roll.reading.trial;
    let deed = battle.attempt_open()?.deed;
    if let Some(attribute) = roll.resists {
        let terms = match trial.situation {
            0 => String::new(),
            handicap => format!(" {} from the referee", signed(handicap)),
        };
        return Some(Told {
            trial,
            attribute: content[attribute].name.clone(),
            terms,
            is_contest: true,
        });
    }
    let intent = battle.intent_of(deed)?;
    let quote = battle.terms(deed, intent);
    let situation = battle.deed_situation(deed, intent, &quote, battle.unit(roll.unit));
    let told = Told::new(content, trial, battle.deed_attribute(deed, roll.flux), &situation);
    Some(Told { is_contest: matches!(quote.test, Test::Contest(..)), ..told })
}

/// Rolls `dice`, and returns the total with its arithmetic, as in "2D6 [3, 5] + 1 = 9".
pub fn roll_expression(dice: &DiceExpr, source: &mut SeededDice) -> (i32, String) {
    let mut words = String::new();
    let mut rolled = 0;
    let Ok(total) = dice.roll(|term| {
        let faces = source.throw(Roller::Party(0), term.count, term.sides);
        let sign = if term.sign < 0 { '−' } else { '+' };
        words += &format!(" {sign} {}D{} {faces:?}", term.count, term.sides);
        rolled += term.sign * faces.iter().copied().map(i32::from).sum::<i32>();
        Ok::<_, Infallible>(faces)
    });
    if total != rolled || words.is_empty() {
        words += &format!(" {}", signed(total - rolled));
    }
    (total, format!("{} = {total}", words.trim_start_matches([' ', '+'])))
}

/// The range, the mean and the middle of an expression's `totals`.
pub fn spread(dice: &DiceExpr, totals: &Distribution) -> String {
    let [low, high] = [0.25, 0.75].map(|share| totals.quantile(share));
    let least = dice.lowest();
    let mean = dice.mean();
    let most = 2.0 * mean - f64::from(least);
    format!("from {least} to {most}, mean {mean}, with the middle half from {low} to {high}")
}
