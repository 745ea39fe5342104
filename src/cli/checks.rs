//! `fluxhex odds check`, `odds opposed` and `odds focus`.

use clap::builder::PossibleValue;
use serde_json::json;

use super::output::{Failure, Output, bar, percent};
use crate::{
    content::{AFFINITY_SHARE, Cost, Flux, FluxPool, Rounding},
    dice::{Contest, EASY, Experiment, Grade, Method, System, Trial},
    scenario::find_name,
    words::rolls,
};

impl clap::ValueEnum for System {
    fn value_variants<'a>() -> &'a [Self] {
        &Self::ALL
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        let [name, aliases @ ..] = match self {
            Self::Fluxterra => ["fluxterra", "flux", "d20"],
            Self::FracturedLands => ["fractured", "fracturedlands", "fractured-lands"],
            Self::FantasyCrux => ["crux", "fantasycrux", "fantasy-crux"],
        };
        Some(PossibleValue::new(name).aliases(aliases))
    }
}

fn modifier() -> clap::builder::RangedI64ValueParser<i32> {
    clap::value_parser!(i32).range(-1_000..=1_000)
}

fn dice_count() -> clap::builder::RangedI64ValueParser<i32> {
    clap::value_parser!(i32).range(0..=1_000)
}

#[derive(Debug, clap::Args)]
#[command(allow_negative_numbers = true)]
pub struct CheckArgs {
    #[arg(long, ignore_case = true)]
    system: System,
    /// The bonus, score or skill of an ally who rolls too
    #[arg(long = "helper", value_name = "BONUS", value_parser = modifier())]
    helpers: Vec<i32>,
    /// Print JSON
    #[arg(long)]
    json: bool,
    /// The attribute that is added to the die
    #[arg(long, value_name = "B", value_parser = modifier(), help_heading = "fluxterra")]
    bonus: Option<i32>,
    /// The total to reach
    #[arg(long, value_name = "D", value_parser = modifier(), help_heading = "fluxterra")]
    difficulty: Option<i32>,
    /// Taken as given, with no cap
    #[arg(long, value_name = "S", value_parser = modifier(), help_heading = "fluxterra")]
    situation: Option<i32>,
    /// Push a Hesitation, so that a miss is a Fail
    #[arg(long, help_heading = "fluxterra")]
    push: bool,
    /// From 1 to 20
    #[arg(long, value_name = "N", value_parser = modifier(), help_heading = "fractured")]
    score: Option<i32>,
    /// All that is added to the goal
    #[arg(long, value_name = "M", value_parser = modifier(), help_heading = "fractured")]
    modifier: Option<i32>,
    /// From 0 to 100
    #[arg(long, value_name = "N", value_parser = modifier(), help_heading = "crux")]
    skill: Option<i32>,
    /// More tens dice, of which the best counts
    #[arg(long, value_name = "N", value_parser = dice_count(), help_heading = "crux")]
    bonus_dice: Option<i32>,
    /// More tens dice, of which the worst counts
    #[arg(long, value_name = "N", value_parser = dice_count(), help_heading = "crux")]
    penalty_dice: Option<i32>,
}

impl CheckArgs {
    fn trial(&self) -> Result<Trial, Failure> {
        let flags: [&[(&str, bool)]; 3] = [
            &[
                ("bonus", self.bonus.is_some()),
                ("difficulty", self.difficulty.is_some()),
                ("situation", self.situation.is_some()),
                ("push", self.push),
            ],
            &[("score", self.score.is_some()), ("modifier", self.modifier.is_some())],
            &[
                ("skill", self.skill.is_some()),
                ("bonus-dice", self.bonus_dice.is_some()),
                ("penalty-dice", self.penalty_dice.is_some()),
            ],
        ];
        let system = self.system;
        for (other, flags) in
            System::ALL.into_iter().zip(flags).filter(|(other, _)| *other != system)
        {
            if let Some((flag, _)) = flags.iter().find(|(_, is_given)| *is_given) {
                return Err(Failure::Usage(format!(
                    "--{flag} is for {}, not {}",
                    other.name(),
                    system.name()
                )));
            }
        }
        let needed = |value: Option<i32>, flag| {
            value.ok_or_else(|| Failure::Usage(format!("{} needs --{flag}", system.name())))
        };
        let (rating, situation, difficulty) = match system {
            System::Fluxterra => {
                (self.bonus, self.situation.unwrap_or(0), needed(self.difficulty, "difficulty")?)
            }
            // At Difficulty 11 the goal is the score and the modifier alone.
            System::FracturedLands => (self.score, self.modifier.unwrap_or(0), 11),
            System::FantasyCrux => {
                (self.skill, self.bonus_dice.unwrap_or(0) - self.penalty_dice.unwrap_or(0), EASY)
            }
        };
        Ok(Trial {
            system,
            rating: needed(rating, rolls::rating_name(system))?,
            situation,
            difficulty,
        })
    }
}

/// `trial` for somebody with this bonus, score or skill.
fn rated(trial: Trial, rating: i32) -> Result<Trial, Failure> {
    let name = rolls::rating_name(trial.system);
    let range = trial.system.ratings();
    match range.contains(&rating) {
        true => Ok(Trial { rating, ..trial }),
        false => Err(Failure::Usage(format!(
            "a {name} is from {} to {}, not {rating}",
            range.start(),
            range.end()
        ))),
    }
}

#[derive(Debug, clap::Args)]
#[command(allow_negative_numbers = true)]
pub struct OpposedArgs {
    #[arg(long, ignore_case = true)]
    system: System,
    /// The bonus, score or skill of whoever starts it
    #[arg(long, value_name = "A", value_parser = modifier())]
    initiator: i32,
    /// And of whoever resists
    #[arg(long, value_name = "B", value_parser = modifier())]
    defender: i32,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

#[derive(Debug, clap::Args)]
pub struct FocusArgs {
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(0..=40))]
    focus: u32,
    #[arg(long, value_name = "TYPE", value_parser = flux_named)]
    affinity: Option<Flux>,
    /// Such as Ivris,Ivris,Any
    #[arg(long, value_name = "DICE", value_parser = cost_written)]
    cost: Cost,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

fn flux_named(name: &str) -> Result<Flux, String> {
    let index = find_name(name, Flux::ALL.into_iter().map(Flux::name));
    index.map(|index| Flux::ALL[index]).map_err(|hint| format!("not a Flux type{hint}"))
}

fn cost_written(list: &str) -> Result<Cost, String> {
    list.split(',').try_fold(Cost::default(), |cost, name| {
        match name.trim().eq_ignore_ascii_case("any") {
            true => Ok(Cost { any: cost.any + 1, ..cost }),
            false => Ok(Cost { typed: cost.typed + flux_named(name)?, ..cost }),
        }
    })
}

/// Each chance has its JSON key and its label in the table.
fn report(out: &mut Output, as_json: bool, chances: &[(&str, &str, f64)]) -> Result<(), Failure> {
    if as_json {
        return out.json(
            &chances
                .iter()
                .map(|&(key, _, chance)| (key.to_owned(), json!(chance)))
                .collect::<serde_json::Map<_, _>>(),
        );
    }
    let row =
        |&(_, label, chance): &(&str, &str, f64)| [label.to_owned(), percent(chance), bar(chance)];
    out.table(&chances.iter().map(row).collect::<Vec<_>>())
}

pub fn check(args: &CheckArgs, out: &mut Output) -> Result<(), Failure> {
    let trial = args.trial()?;
    let ours = [&trial.rating].into_iter().chain(&args.helpers).map(|&rating| rated(trial, rating));
    let ours = ours.collect::<Result<_, _>>()?;
    let odds =
        Experiment { method: Method::Best, ours, theirs: Vec::new(), pushes: args.push }.grades();
    let grades = [
        ("crit", Grade::Crit),
        ("success", Grade::Success),
        ("miss", Grade::Miss),
        ("fumble", Grade::Fumble),
    ];
    let row = |(key, grade)| {
        let label = if args.push && grade == Grade::Miss {
            "Fail"
        } else {
            rolls::grade(trial.system, grade)
        };
        (key, label, odds.0[grade as usize])
    };
    report(out, args.json, &grades.map(row))
}

pub fn opposed(args: &OpposedArgs, out: &mut Output) -> Result<(), Failure> {
    let ours = rated(Trial::initiating(args.system, 0, 0, 0), args.initiator)?;
    let theirs = rated(Trial::resisting(args.system, 0, 0), args.defender)?;
    let wins = Contest::Opposed.odds(&[ours], &[theirs]).success();
    report(
        out,
        args.json,
        &[
            ("initiator", "The initiator wins", wins),
            ("defender", "The defender wins", (1.0 - wins).max(0.0)),
        ],
    )
}

pub fn focus(args: &FocusArgs, out: &mut Output) -> Result<(), Failure> {
    let placed = AFFINITY_SHARE.of(args.focus, Rounding::default()) as usize;
    let held: FluxPool =
        args.affinity.into_iter().flat_map(|flux| std::iter::repeat_n(flux, placed)).collect();
    report(
        out,
        args.json,
        &[(
            "afford",
            "One Focus pays it",
            args.cost.chance_to_afford(held, args.focus - held.total()),
        )],
    )
}
