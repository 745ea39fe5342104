//! `fluxhex sim`, `compare` and `sweep`.

use std::path::PathBuf;

use super::{
    batches::{BatchArgs, Claimed, Exports, with_progress},
    output::{Failure, Output, warn},
    scenarios::{Loaded, Overrides, Scenarios},
};
use crate::sim::{self, Axes, Batch, Changes, Lineup, Page, Variant, Vary};

/// The flags that the three share, but for the scenarios.
#[derive(Debug, clap::Args)]
struct Study {
    #[command(flatten)]
    set: Overrides,
    #[command(flatten)]
    batch: BatchArgs,
    #[command(flatten)]
    exports: Exports,
}

impl Study {
    fn begin(&self, all: &[Loaded], changes: Changes) -> Result<(Claimed, Batch), Failure> {
        let exports =
            self.exports.claim(all.iter().flat_map(Loaded::files).chain(self.set.preset()))?;
        Ok((exports, self.batch.batch(all.iter().map(Loaded::setup), changes)?))
    }

    /// Those of `all` that `--set` and `--rules` fit and affect.
    fn changed(&self, all: &[Loaded]) -> Result<Lineup, Failure> {
        Ok(lineup_of(all).changed(&self.set.all()?)?)
    }
}

fn lineup_of(all: &[Loaded]) -> Lineup {
    Lineup::of(all.iter().map(|one| one.encounter.clone()))
}

#[derive(Debug, clap::Args)]
pub struct SimArgs {
    #[command(flatten)]
    scenarios: Scenarios,
    #[command(flatten)]
    study: Study,
    /// Give the figures for careless play in the JSON too
    #[arg(long)]
    careless: bool,
}

pub fn sim(
    SimArgs { scenarios, study, careless }: &SimArgs,
    out: &mut Output,
) -> Result<(), Failure> {
    let Some(path) = scenarios.single() else {
        let all = scenarios.load_all()?;
        let lineup = study.changed(&all)?;
        let (exports, batch) = study.begin(&all, study.set.changes())?;
        let levels = |setup: &_| study.batch.levels.of(setup);
        let survey =
            with_progress(&batch.progress, || sim::survey(&lineup, &batch, &levels, *careless));
        return exports.deliver(&survey.page(), study.batch.json.then_some(&survey), out);
    };
    let loaded = [Loaded::with_warnings(path, &study.set)?];
    let (exports, batch) = study.begin(&loaded, study.set.changes())?;
    let encounter = &loaded[0].encounter;
    batch.progress.expect(batch.battles);
    let assesses = !study.batch.json || *careless || !exports.is_empty();
    let mut report = with_progress(&batch.progress, || {
        if assesses { batch.assess(encounter) } else { batch.report(encounter) }
    });
    let page = Page::of_report(&encounter.setup, &report);
    report.careless.take_if(|_| !careless);
    exports.deliver(&page, study.batch.json.then_some(&report), out)
}

#[derive(Debug, clap::Args)]
pub struct CompareArgs {
    #[command(flatten)]
    scenarios: Scenarios,
    /// The variant, if it is another scenario. --set and --rules change the variant alone
    other: Option<PathBuf>,
    #[command(flatten)]
    study: Study,
}

const NO_CHANGE: &str =
    "The variant is the same as the scenario. Give OTHER, --set or --rules to change it.";

pub fn compare(args: &CompareArgs, out: &mut Output) -> Result<(), Failure> {
    let CompareArgs { scenarios, other, study } = args;
    let Some(path) = scenarios.single() else { return compare_all(args, out) };
    let base = Loaded::with_warnings(path, &Overrides::default())?;
    let variant = match other {
        Some(other) => Loaded::with_warnings(other, &study.set)?,
        None => base.changed(&study.set)?,
    };
    if base.encounter == variant.encounter {
        warn(&NO_CHANGE);
    }
    let both = [base, variant];
    let (exports, batch) = study.begin(&both, Changes::default())?;
    batch.progress.expect(batch.battles);
    let [base, variant] = both;
    let [levels, variant_levels] = study.batch.levels.of_partners(base.setup(), variant.setup());
    let variant = Variant {
        encounter: variant.encounter,
        source: other.as_ref().map(|other| other.display().to_string()),
        changes: study.set.changes(),
        levels: variant_levels,
    };
    let batch = Batch { levels, ..batch };
    let found = with_progress(&batch.progress, || sim::compare(&base.encounter, &variant, &batch));
    exports.deliver(&found.page(), study.batch.json.then_some(&found), out)
}

fn compare_all(
    CompareArgs { scenarios, other, study }: &CompareArgs,
    out: &mut Output,
) -> Result<(), Failure> {
    if other.is_some() {
        let cause = "a folder is compared by --set or --rules, not with OTHER";
        return Err(Failure::Usage(cause.to_owned()));
    }
    let all = scenarios.load_all()?;
    let lineup = study.changed(&all)?;
    if lineup.is_idle {
        warn(&NO_CHANGE);
    }
    let (exports, batch) = study.begin(&all, Changes::default())?;
    let levels = |setup: &_| study.batch.levels.of(setup);
    let changes = study.set.changes();
    let found =
        with_progress(&batch.progress, || sim::compare_all(&lineup, &changes, &batch, &levels));
    exports.deliver(&found.page(), study.batch.json.then_some(&found), out)
}

#[derive(Debug, clap::Args)]
pub struct SweepArgs {
    #[command(flatten)]
    scenarios: Scenarios,
    /// A key as for --set, with FROM..TO, FROM..TO:STEP or A,B,C. Given twice, it makes a grid
    #[arg(long, value_name = "KEY=VALUES", required = true)]
    vary: Vec<Vary>,
    #[command(flatten)]
    study: Study,
}

pub fn sweep(
    SweepArgs { scenarios, vary, study }: &SweepArgs,
    out: &mut Output,
) -> Result<(), Failure> {
    let axes =
        Axes::new(vary.clone()).map_err(|cause| Failure::Usage(format!("--vary: {cause}")))?;
    let (all, overrides) = match scenarios.single() {
        Some(path) => (vec![Loaded::with_warnings(path, &study.set)?], Vec::new()),
        None => (scenarios.load_all()?, study.set.all()?),
    };
    let lineup = lineup_of(&all).varied(&overrides, &axes)?;
    if lineup.is_idle {
        warn(&"--vary changes nothing that these battles use.");
    }
    let (exports, batch) = study.begin(&all, study.set.changes())?;
    let levels = |setup: &_| study.batch.levels.of(setup);
    let has_overall = scenarios.single().is_none();
    let sweep = with_progress(&batch.progress, || {
        sim::sweep(&lineup, &axes, &batch, &levels, has_overall)
    })?;
    exports.deliver(&sweep.page(), study.batch.json.then_some(&sweep), out)
}
