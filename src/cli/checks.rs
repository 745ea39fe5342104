//! `fluxhex odds check`, `odds opposed` and `odds focus`.

use serde_json::json;

use super::output::{Failure, Output, percent};
use crate::{
    content::{AFFINITY_SHARE, Cost, Flux, FluxPool, Rounding},
    dice::{Odds, Reading},
    scenario::find_name,
};

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
pub enum System {
    Fluxterra,
}

fn modifier() -> clap::builder::RangedI64ValueParser<i32> {
    clap::value_parser!(i32).range(-1_000..=1_000)
}

#[derive(Debug, clap::Args)]
#[command(allow_negative_numbers = true)]
pub struct CheckArgs {
    #[arg(long, ignore_case = true)]
    system: System,
    /// The attribute that is added to the die
    #[arg(long, value_name = "B", value_parser = modifier())]
    bonus: i32,
    #[arg(long, value_name = "D", value_parser = modifier())]
    difficulty: i32,
    /// Taken as given, with no cap
    #[arg(long, value_name = "S", default_value_t = 0, value_parser = modifier())]
    situation: i32,
    /// Push a Hesitation, so that a miss is a Fail
    #[arg(long)]
    push: bool,
    /// The attribute of an ally who rolls too
    #[arg(long = "helper", value_name = "BONUS", value_parser = modifier())]
    helpers: Vec<i32>,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

#[derive(Debug, clap::Args)]
#[command(allow_negative_numbers = true)]
pub struct OpposedArgs {
    #[arg(long, ignore_case = true)]
    system: System,
    /// The bonus of whoever starts it, who loses a tie
    #[arg(long, value_name = "A", value_parser = modifier())]
    initiator: i32,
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
    out.table(
        &chances
            .iter()
            .map(|&(_, label, chance)| [label.to_owned(), percent(chance)])
            .collect::<Vec<_>>(),
    )
}

pub fn check(args: &CheckArgs, out: &mut Output) -> Result<(), Failure> {
    let CheckArgs { system: System::Fluxterra, situation, difficulty, .. } = *args;
    let roll = |&attribute: &i32| {
        Odds::<4>::of_die(|face| Reading { face, attribute, situation }.grade(difficulty) as usize)
    };
    let once = Odds::best_of([args.bonus].iter().chain(&args.helpers).map(roll));
    let [fumble, miss, success, crit] = if args.push { once.then_pushing(once) } else { once }.0;
    let miss = ("miss", if args.push { "Fail" } else { "Hesitation" }, miss);
    report(
        out,
        args.json,
        &[
            ("crit", "Crit", crit),
            ("success", "Success", success),
            miss,
            ("fumble", "Fumble", fumble),
        ],
    )
}

pub fn opposed(args: &OpposedArgs, out: &mut Output) -> Result<(), Failure> {
    let OpposedArgs { system: System::Fluxterra, initiator, defender, json } = *args;
    report(
        out,
        json,
        &[(
            "initiator",
            "The initiator wins",
            Odds::of_contest(&[initiator], &[defender]).success(),
        )],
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
