//! `fluxhex rank`.

use std::path::{Path, PathBuf};

use super::{
    batches::{BatchArgs, Exports, with_progress},
    output::{Failure, Output},
    scenarios::{Overrides, open_library},
};
use crate::{
    scenario::Draft,
    sim::{self, Contest, Subject},
};

#[derive(Debug, clap::Args)]
#[command(mut_arg("battles", |arg| arg.help(
    "How many battles each entry takes part in [default: 2800 for heroes, 1000 for enemies, 500 for actions]"
)))]
pub struct RankArgs {
    /// heroes, enemies or actions
    #[arg(value_name = "KIND", value_parser = subject)]
    subject: Subject,
    /// A library or a scenario, whose own entries are ranked [default: the built-in library]
    library: Option<PathBuf>,
    #[command(flatten)]
    set: Overrides,
    #[command(flatten)]
    batch: BatchArgs,
    #[command(flatten)]
    exports: Exports,
}

fn subject(text: &str) -> Result<Subject, &'static str> {
    text.trim().parse().map_err(|_| "expected heroes, enemies or actions")
}

pub fn rank(args: &RankArgs, out: &mut Output) -> Result<(), Failure> {
    let (library, source) = match &args.library {
        Some(path) => (open_library(path)?, path.display().to_string()),
        None => (Draft::empty(), sim::BUILT_IN_LIBRARY.to_owned()),
    };
    let inputs = library.included_files().map(Path::to_owned).chain(args.library.clone());
    let exports = args.exports.claim(inputs.chain(args.set.preset()))?;
    let contest = Contest::new(args.subject, &library, &source, &args.set.all()?)
        .map_err(|cause| Failure::Input(format!("{source}: {cause}")))?;
    let batch =
        args.batch.batch_of(args.subject.usual_battles(), [contest.setup()], args.set.changes())?;
    let ranking = with_progress(&batch.progress, || sim::rank(&contest, &batch));
    exports.deliver(&ranking.page(), args.batch.json.then_some(&ranking), out)
}
