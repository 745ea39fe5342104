//! `fluxhex sim`, `compare` and `sweep`.

use std::path::PathBuf;

use super::{
    batches::{BatchArgs, Exports, with_progress},
    output::{Failure, Output, warn},
    scenarios::{Loaded, Overrides, ScenarioArg, Scenarios},
};
use crate::sim::{self, Batch, Changes, Comparisons, Page, Sweep, Variant, Vary};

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
    let loaded = args.scenario.load_with_files()?;
    let exports = args.exports.claim(loaded.files())?;
    let encounter = &loaded.encounter;
    let batch = args.batch.batch([&loaded], args.scenario.set.changes())?;
    batch.progress.expect(batch.battles);
    let assesses = !args.batch.json || args.careless || !exports.is_empty();
    let mut report = with_progress(&batch.progress, || {
        if assesses { batch.assess(encounter) } else { batch.report(encounter) }
    });
    let page = Page::of_report(&encounter.setup, &report);
    report.careless.take_if(|_| !args.careless);
    exports.deliver(&page, args.batch.json.then_some(&report), out)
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
    if args.other.is_some() && args.scenarios.are_many() {
        let cause = "a folder is compared by --set or --rules, not with OTHER";
        return Err(Failure::Usage(cause.to_owned()));
    }
    let bases = args.scenarios.load(&Overrides::default(), &[])?;
    let variants = match &args.other {
        Some(other) => vec![Loaded::with_warnings(other, &args.set)?],
        None => args.scenarios.load(&args.set, &bases)?,
    };
    let exports = args.exports.claim(bases.iter().chain(&variants).flat_map(Loaded::files))?;
    if bases.iter().zip(&variants).all(|(base, variant)| base.encounter == variant.encounter) {
        warn(
            &"The variant is the same as the scenario. Give OTHER, --set or --rules to change it.",
        );
    }
    let batch = args.batch.batch(bases.iter().chain(&variants), Changes::default())?;
    batch.progress.expect(batch.battles * bases.len() as u64);
    let one = |(base, variant): (&Loaded, Loaded)| {
        let [levels, variant_levels] =
            args.batch.levels.of_partners(&base.encounter.setup, &variant.encounter.setup);
        let variant = Variant {
            encounter: variant.encounter,
            source: args.other.as_ref().map(|other| other.display().to_string()),
            changes: args.set.changes(),
            levels: variant_levels,
        };
        sim::compare(&base.encounter, &variant, &Batch { levels, ..batch.clone() })
    };
    let all: Vec<_> = with_progress(&batch.progress, || {
        until_cancelled(&batch, bases.iter().zip(variants).map(one)).collect()
    });
    if args.scenarios.are_many() {
        let all = Comparisons::new(all);
        exports.deliver(&all.page(), args.batch.json.then_some(&all), out)
    } else {
        exports.deliver(&all[0].page(), args.batch.json.then_some(&all[0]), out)
    }
}

/// After a cancel it gives one more result, which says so even if the one before was whole.
fn until_cancelled<T>(
    batch: &Batch,
    mut results: impl Iterator<Item = T>,
) -> impl Iterator<Item = T> {
    let mut is_over = false;
    std::iter::from_fn(move || {
        let was_over = std::mem::replace(&mut is_over, batch.progress.is_cancelled());
        if was_over { None } else { results.next() }
    })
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
    let all = args.scenarios.load(&args.set, &[])?;
    let exports = args.exports.claim(all.iter().flat_map(Loaded::files))?;
    let mut is_idle = true;
    for Loaded { path, encounter, .. } in &all {
        is_idle &= !args.vary.check(encounter).inspect_err(|_| args.scenarios.blame(path))?;
    }
    if is_idle {
        warn(&"--vary changes nothing that these battles use.");
    }
    let batch = args.batch.batch(&all, args.set.changes())?;
    batch.progress.expect(batch.battles * (all.len() * args.vary.values.len()) as u64);
    let one = |Loaded { encounter, .. }: &Loaded| {
        let levels = args.batch.levels.of(&encounter.setup);
        sim::sweep(encounter, &args.vary, &Batch { levels, ..batch.clone() })
    };
    let curves = with_progress(&batch.progress, || {
        until_cancelled(&batch, all.iter().map(one)).collect::<Result<_, _>>()
    })?;
    let sweep = Sweep::new(curves, &args.vary, args.scenarios.are_many(), is_idle);
    exports.deliver(&sweep.page(), args.batch.json.then_some(&sweep), out)
}
