//! `fluxhex sim`, `compare`, `sweep` and `balance`.

use std::path::PathBuf;

use serde_json::json;

use super::{
    args::{Overrides, ScenarioArg},
    batches::{BatchArgs, Exports, with_progress},
    output::{Failure, Output, warn},
};
use crate::{
    files,
    scenario::{self, BUILT_IN, Encounter, Override, find_name, printable},
    sim::{self, Batch, Comparison, Curve, Goal, Knob, Page, Vary, home_party},
};

#[derive(Debug, clap::Args)]
pub struct SimArgs {
    #[command(flatten)]
    scenario: ScenarioArg,
    #[command(flatten)]
    batch: BatchArgs,
    /// Give the figures for careless play in the JSON too
    #[arg(long)]
    careless: bool,
    #[command(flatten)]
    exports: Exports,
}

pub fn sim(args: &SimArgs, out: &mut Output) -> Result<(), Failure> {
    args.exports.check()?;
    let setup = &*args.scenario.load()?.setup;
    let batch = args.batch.batch([setup].into_iter())?;
    batch.progress.expect(batch.battles);
    let assesses = !args.batch.json || args.careless || args.exports.html.is_some();
    let report = with_progress(&batch.progress, || {
        if assesses { batch.assess(setup) } else { batch.simulate(setup) }
    });
    let page = Page::of_report(setup, &report, &batch.levels[home_party(setup).index()].play());
    args.exports.deliver(&page, args.batch.json.then_some(&report), out)
}

#[derive(Debug, clap::Args)]
struct Scenarios {
    /// A scenario file, a folder of them, or the name of a built-in scenario
    #[arg(required_unless_present = "all")]
    scenario: Option<PathBuf>,
    /// All the built-in scenarios
    #[arg(long, conflicts_with = "scenario")]
    all: bool,
}

impl Scenarios {
    fn are_many(&self) -> bool {
        self.scenario.as_ref().is_none_or(|path| path.is_dir())
    }

    /// A wrong `--set` names no file, so this goes before its message.
    fn blame(&self, scenario: &str) {
        if self.are_many() {
            warn(&format!("In {}:", printable(scenario)));
        }
    }

    /// A folder's libraries and presets are passed over.
    fn load(&self, overrides: &[Override]) -> Result<Vec<Encounter>, Failure> {
        let paths = match &self.scenario {
            None => BUILT_IN.iter().map(|entry| entry.name.into()).collect(),
            Some(folder) if folder.is_dir() => files::list(folder, "ron")
                .into_iter()
                .filter(|path| scenario::may_hold_battle(path))
                .collect(),
            Some(file) => vec![file.clone()],
        };
        let load = |path: &PathBuf| {
            scenario::load(path, overrides).inspect_err(|_| self.blame(&path.display().to_string()))
        };
        let all: Vec<_> = paths.iter().map(load).collect::<Result<_, _>>()?;
        let folder = self.scenario.clone().unwrap_or_default();
        if all.is_empty() {
            Err(Failure::Input(format!("{}: this folder has no scenario", folder.display())))
        } else {
            Ok(all)
        }
    }
}

#[derive(Debug, clap::Args)]
pub struct CompareArgs {
    #[command(flatten)]
    scenarios: Scenarios,
    /// The variant, if it is another scenario. --set and --rules change the variant alone
    other: Option<PathBuf>,
    #[command(flatten)]
    set: Overrides,
    #[command(flatten)]
    batch: BatchArgs,
    #[command(flatten)]
    exports: Exports,
}

pub fn compare(args: &CompareArgs, out: &mut Output) -> Result<(), Failure> {
    args.exports.check()?;
    let (bases, overrides) = (args.scenarios.load(&[])?, args.set.all()?);
    let variants = match &args.other {
        Some(_) if args.scenarios.are_many() => {
            return Err(Failure::Usage(
                "a folder is compared by --set or --rules, not with OTHER".to_owned(),
            ));
        }
        Some(other) => vec![scenario::load(other, &overrides)?],
        None => args.scenarios.load(&overrides)?,
    };
    if bases == variants {
        warn(
            &"The variant is the same as the scenario. Give OTHER, --set or --rules to change it.",
        );
    }
    let batch = args.batch.batch(bases.iter().chain(&variants).map(|one| &*one.setup))?;
    batch.progress.expect(batch.battles * bases.len() as u64);
    let one = |(base, variant): (&Encounter, &Encounter)| {
        let batch = Batch { levels: args.batch.levels.of(&base.setup), ..batch.clone() };
        sim::compare(&base.setup, &variant.setup, &batch, &args.batch.levels.of(&variant.setup))
    };
    let mut all: Vec<_> =
        with_progress(&batch.progress, || bases.iter().zip(&variants).map(one).collect());
    all.truncate(all.iter().take_while(|one| one.base.battles > 0).count().max(1));
    let json = if args.scenarios.are_many() {
        json!({ "scenarios": all, "overall": sim::overall(&all) })
    } else {
        json!(all[0])
    };
    args.exports.deliver(&Comparison::page(&all), args.batch.json.then_some(&json), out)
}

#[derive(Debug, clap::Args)]
pub struct SweepArgs {
    #[command(flatten)]
    scenarios: Scenarios,
    /// A key as for --set, with FROM..TO, FROM..TO:STEP or A,B,C
    #[arg(long, value_name = "KEY=VALUES")]
    vary: Vary,
    #[command(flatten)]
    set: Overrides,
    #[command(flatten)]
    batch: BatchArgs,
    #[command(flatten)]
    exports: Exports,
}

pub fn sweep(args: &SweepArgs, out: &mut Output) -> Result<(), Failure> {
    args.exports.check()?;
    let encounters = args.scenarios.load(&args.set.all()?)?;
    let variants = |one: &Encounter| {
        args.vary.variants(one).inspect_err(|_| args.scenarios.blame(&one.setup.name))
    };
    let varied: Vec<_> = encounters.iter().map(variants).collect::<Result<_, _>>()?;
    if args.vary.values.len() > 1 && varied.iter().all(|all| all.iter().all(|one| *one == all[0])) {
        warn(&"--vary changes nothing that these battles use.");
    }
    let batch = args.batch.batch(encounters.iter().map(|one| &*one.setup))?;
    batch.progress.expect(batch.battles * (encounters.len() * args.vary.values.len()) as u64);
    let one = |variants: &Vec<Encounter>| {
        sim::sweep(
            variants,
            &args.vary,
            &Batch { levels: args.batch.levels.of(&variants[0].setup), ..batch.clone() },
        )
    };
    let mut curves: Vec<_> = with_progress(&batch.progress, || varied.iter().map(one).collect());
    curves.retain(|curve| !curve.points.is_empty());
    let mut json = json!({ "key": args.vary.key, "seed": batch.seed, "scenarios": curves });
    if args.scenarios.are_many() {
        curves.push(Curve::overall(&curves));
        json["overall"] = json!(curves.last());
    }
    args.exports.deliver(
        &Curve::page(&curves, &args.vary, &batch),
        args.batch.json.then_some(&json),
        out,
    )
}

fn share(text: &str) -> Result<f64, &'static str> {
    let percent = text
        .trim()
        .strip_suffix('%')
        .map(|number| number.parse::<f64>().map(|number| number / 100.0));
    percent
        .unwrap_or_else(|| text.parse())
        .ok()
        .filter(|share| (0.0..=1.0).contains(share))
        .ok_or("expected a share from 0 to 1, such as 0.7 or 70%")
}

fn amount(text: &str) -> Result<f64, &'static str> {
    text.parse()
        .ok()
        .filter(|amount| (0.0..=1_000.0).contains(amount))
        .ok_or("expected a number of 0 or more, such as 1.5")
}

impl clap::ValueEnum for Knob {
    fn value_variants<'a>() -> &'a [Self] {
        &Self::ALL
    }

    fn to_possible_value(&self) -> Option<clap::builder::PossibleValue> {
        Some(["numbers", "timeslots", "hp"][*self as usize].into())
    }
}

#[derive(Debug, clap::Args)]
pub struct BalanceArgs {
    #[command(flatten)]
    scenario: ScenarioArg,
    /// Whose opposition to tune [default: the first party that a person plays]
    #[arg(long, value_name = "NAME")]
    party: Option<String>,
    /// How often that party should win, such as 0.7
    #[arg(long, value_name = "SHARE", value_parser = share, required_unless_present = "down")]
    win_rate: Option<f64>,
    /// Or how many of it should go down, on average
    #[arg(long, value_name = "N", value_parser = amount, conflicts_with = "win_rate")]
    down: Option<f64>,
    /// What may change
    #[arg(
        long,
        value_name = "KNOBS",
        value_delimiter = ',',
        default_value = "hp",
        ignore_case = true
    )]
    by: Vec<Knob>,
    /// Where to write the new scenario
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    #[command(flatten)]
    batch: BatchArgs,
}

pub fn balance(args: &BalanceArgs, out: &mut Output) -> Result<(), Failure> {
    let encounter = args.scenario.load()?;
    let names = encounter.setup.parties.iter().map(|party| party.name.as_str());
    let named = |name: &String| {
        find_name(name, names)
            .map_err(|hint| Failure::Input(format!("--party: there is no party \"{name}\"{hint}")))
    };
    let party = args
        .party
        .as_ref()
        .map(named)
        .transpose()?
        .map_or(home_party(&encounter.setup), |index| crate::content::PartyId(index as u8));
    let goal = args.win_rate.map_or(Goal::Down(args.down.unwrap_or_default()), Goal::WinRate);
    if encounter.draft().includes_file(&args.out) {
        return Err(Failure::Input(format!(
            "--out: {} is a library that the scenario includes",
            args.out.display()
        )));
    }
    let batch = args.batch.batch([&*encounter.setup].into_iter())?;
    let balanced =
        with_progress(&batch.progress, || sim::balance(&encounter, party, goal, &args.by, &batch));
    if batch.progress.is_cancelled() {
        return Err(Failure::Input(format!("Nothing is written to {}.", args.out.display())));
    }
    let is_in_place = args.out.canonicalize().ok() == args.scenario.scenario.canonicalize().ok();
    let backup = match balanced.is_reached && !is_in_place {
        true => balanced.draft.save(&args.out).map(|()| None)?,
        false => balanced.draft.save_with_backup(&args.out)?,
    };
    if let Some(backup) = backup {
        warn(&printable(&format!(
            "What the file held, comments and all, is kept as {}",
            backup.display()
        )));
    }
    if args.batch.json {
        out.json(&balanced)?;
    } else {
        out.line(format!("{}, seed {}", encounter.setup.name, batch.seed))?;
        balanced.changes.iter().try_for_each(|change| out.line(format!("  {change}")))?;
        out.line(
            format!(
                "{} {} {}",
                if balanced.is_reached { balanced.verdict.as_str() } else { "" },
                if balanced.changes.is_empty() { "Written unchanged to" } else { "Written to" },
                args.out.display()
            )
            .trim(),
        )?;
    }
    out.finish()?;
    if balanced.is_reached { Ok(()) } else { Err(Failure::Input(balanced.verdict)) }
}
