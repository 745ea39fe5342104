//! `fluxhex share`.

use super::{
    output::{Failure, Output, warn},
    scenarios::ScenarioArg,
};
use crate::scenario::{
    link::{Reader, USUAL_ADDRESS},
    printable,
};

#[derive(Debug, clap::Args)]
pub struct ShareArgs {
    #[command(flatten)]
    scenario: ScenarioArg,
    /// Where Fluxhex is served
    #[arg(long, value_name = "URL", default_value = USUAL_ADDRESS)]
    address: String,
    /// Keep the GM's notes, and the parties that the GM plays
    #[arg(long)]
    for_gm: bool,
}

pub fn share(args: &ShareArgs, out: &mut Output) -> Result<(), Failure> {
    let encounter = args.scenario.load()?;
    let reader = if args.for_gm { Reader::Gm } else { Reader::Players };
    let link = encounter.link(&args.address, reader).map_err(|cause| {
        Failure::Input(format!("{cause} Share, in the window, saves it as a file."))
    })?;
    if encounter.setup.picture.is_some() {
        warn(&"The link is without the map's picture.");
    }
    out.line(printable(&link))
}
