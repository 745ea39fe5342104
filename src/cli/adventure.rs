//! `fluxhex adventure`.

use std::{
    num::NonZeroUsize,
    path::{Path, PathBuf},
    sync::Arc,
};

use super::{
    batches::{Exports, Levels, counting},
    flags::Seed,
    output::{Failure, Output, warn},
    scenarios::Overrides,
};
use crate::{
    modes::adventure::{Rehearsal, rehearse},
    scenario::{
        adventure::{Itinerary, Manuscript},
        find_name, fold, printable,
    },
    sim::{Batch, Lineup},
};

#[derive(Debug, clap::Args)]
pub struct AdventureArgs {
    /// An adventure's file, or the name of a built-in one, such as lantern-road
    adventure: PathBuf,
    /// How many times to play it through
    #[arg(long, value_name = "N", default_value_t = 200, value_parser = clap::value_parser!(u64).range(1..=1_000_000_000))]
    runs: u64,
    /// The heroes' sheets, with commas between [default: its own party, or a random one if it has a choice]
    #[arg(long, value_name = "SHEETS", value_delimiter = ',')]
    heroes: Vec<String>,
    #[command(flatten)]
    seed: Seed,
    /// How many threads to use [default: one for each core]
    #[arg(long, value_name = "N")]
    threads: Option<NonZeroUsize>,
    #[command(flatten)]
    levels: Levels,
    #[command(flatten)]
    set: Overrides,
    /// Print JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    exports: Exports,
}

pub fn adventure(args: &AdventureArgs, out: &mut Output) -> Result<(), Failure> {
    let manuscript = Manuscript::open(&args.adventure)?;
    let adventure = manuscript.check()?;
    let written = &manuscript.written;
    let named = written.stages.iter().map(|stage| &stage.scenario).chain(&written.party);
    let included = adventure.legs.iter().flat_map(|leg| {
        leg.encounter.draft().included_files().map(Path::to_owned).collect::<Vec<_>>()
    });
    let inputs = named.map(|name| Itinerary::path_of(name, &manuscript.folder)).chain(included);
    let exports =
        args.exports.claim(inputs.chain([args.adventure.clone()]).chain(args.set.preset()))?;

    let encounters = || adventure.legs.iter().map(|leg| &leg.encounter);
    args.levels.check(encounters().map(|it| &*it.setup))?;
    let overrides = args.set.all()?;
    for one in Lineup::of(encounters().cloned()).changed(&overrides)?.left_out {
        warn(&printable(&format!("{} stays as it is: {}.", one.name, one.reason)));
    }
    let sheets = adventure.company.hero_sheets();
    let mut heroes: Vec<String> = Vec::new();
    for name in &args.heroes {
        let index = find_name(name, sheets.iter().map(String::as_str)).map_err(|hint| {
            Failure::Input(format!("--heroes: there is no hero \"{name}\"{hint}"))
        })?;
        if heroes.iter().any(|earlier| fold(earlier) == fold(name)) {
            return Err(Failure::Usage(format!("--heroes: \"{name}\" is given twice")));
        }
        heroes.push(sheets[index].clone());
    }
    let levels = encounters().map(|it| args.levels.of(&it.setup)).collect();
    let rehearsal = Rehearsal { adventure: Arc::new(adventure), heroes, overrides, levels };
    let batch = Batch {
        battles: args.runs,
        seed: args.seed.get(),
        threads: args.threads,
        changes: args.set.changes(),
        ..Batch::default()
    };
    let outlook = counting(["run", "runs"], &batch.progress, || rehearse(&rehearsal, &batch, None))
        .map_err(|cause| Failure::Input(format!("{}: {cause}", args.adventure.display())))?;
    exports.deliver(&outlook.page(), args.json.then_some(&outlook), out)
}
