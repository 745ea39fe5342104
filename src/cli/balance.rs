//! `fluxhex balance`.

use std::path::{Path, PathBuf};

use strum::VariantArray;

use super::{
    batches::{BatchArgs, with_progress},
    flags::Force,
    output::{Failure, Output, warn},
    scenarios::{Loaded, ScenarioArg},
};
use crate::{
    content::PartyId,
    files::{self, Destination, OutputKind},
    scenario::{Draft, Encounter, find_name, fold, printable},
    sim::{self, Goal, Knob, Tuning, foes_sheets, home_party},
};

/// Starts the comment that ends a tuned scenario.
const MARK: &str = "// Tuned by fluxhex balance from ";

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
    /// Tune this sheet of the foes alone; it may be given several times [default: all of them]
    #[arg(long = "sheet", value_name = "NAME")]
    sheets: Vec<String>,
    /// Where to write the new scenario
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    #[command(flatten)]
    force: Force,
    #[command(flatten)]
    batch: BatchArgs,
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
        Self::VARIANTS
    }

    fn to_possible_value(&self) -> Option<clap::builder::PossibleValue> {
        Some(clap::builder::PossibleValue::new(match self {
            Self::Numbers => "numbers",
            Self::Timeslots => "timeslots",
            Self::Hp => "hp",
        }))
    }
}

impl BalanceArgs {
    fn tuning(&self, encounter: &Encounter) -> Result<Tuning, Failure> {
        let setup = &*encounter.setup;
        let party = match &self.party {
            None => home_party(setup),
            Some(name) => {
                let names = setup.parties.iter().map(|party| party.name.as_str());
                let missing =
                    |hint| Failure::Input(format!("--party: there is no party \"{name}\"{hint}"));
                PartyId(find_name(name, names).map_err(missing)? as u8)
            }
        };
        let foes = foes_sheets(encounter, party);
        let sheet = |name: &String| {
            let names = foes.iter().map(|&sheet| setup.content[sheet].name.as_str());
            let missing =
                |hint| Failure::Input(format!("--sheet: no foe has the sheet \"{name}\"{hint}"));
            find_name(name, names).map(|index| foes[index]).map_err(missing)
        };
        let goal = self.win_rate.map_or(Goal::Down(self.down.unwrap_or_default()), Goal::WinRate);
        Ok(Tuning {
            knobs: Knob::VARIANTS.iter().filter(|knob| self.by.contains(knob)).copied().collect(),
            sheets: self.sheets.iter().map(sheet).collect::<Result<_, _>>()?,
            ..Tuning::new(party, goal)
        })
    }

    /// It may replace its own input, or an earlier tuning of that.
    fn claim(&self, loaded: &Loaded) -> Result<Destination, Failure> {
        if loaded.encounter.draft().includes_file(&self.out) {
            let out = self.out.display();
            return Err(Failure::Input(format!(
                "--out: {out} is a library that the scenario includes"
            )));
        }
        let source = loaded.path.clone();
        let name = format!("an untouched tuning of {}", source.display());
        let kind = OutputKind::new(name, move |file| {
            files::is_same_file(file, &source)
                || files::text_of(file).is_some_and(|text| marked(&text, &source, file) == text)
        });
        Ok(self.force.outputs(loaded.other_files.clone()).claim("--out", &self.out, kind)?)
    }
}

/// `text`, for the file `out`, with a last line that names its source and holds its checksum. So a
/// tuning that somebody has since edited no longer counts as one.
fn marked(text: &str, source: &Path, out: &Path) -> String {
    let line_end = if text.contains("\r\n") { "\r\n" } else { "\n" };
    let mut body: String =
        text.split_inclusive('\n').filter(|line| !line.starts_with(MARK)).collect();
    if !body.ends_with('\n') {
        body += line_end;
    }
    let source = match source.is_file() {
        true => files::relative(&files::resolved(source), &files::resolved(out).join("..")),
        false => fold(&source.to_string_lossy()),
    };
    format!("{body}{MARK}{source:?} ({:08x}){line_end}", crc32fast::hash(body.as_bytes()))
}

fn write(draft: &Draft, source: &Path, destination: &Destination) -> Result<(), Failure> {
    let out = destination.path();
    if !(out.is_file() && files::is_same_file(source, out)) {
        return Ok(destination.write(marked(&draft.text_for(out), source, out).as_bytes())?);
    }
    if let Some(backup) = draft.save_with_backup(out)? {
        warn(&printable(&format!("The scenario as it was is kept as {}", backup.display())));
    }
    Ok(())
}

pub fn balance(args: &BalanceArgs, out: &mut Output) -> Result<(), Failure> {
    let loaded = args.scenario.load_with_files()?;
    let tuning = args.tuning(&loaded.encounter)?;
    let destination = args.claim(&loaded)?;
    let batch = args.batch.batch([loaded.setup()], args.scenario.set.changes())?;
    let balanced =
        with_progress(&batch.progress, || sim::balance(&loaded.encounter, &tuning, &batch));
    let path = args.out.display();
    let written = match balanced.context.interrupted {
        true => Err(Failure::Input(format!("Nothing is written to {path}."))),
        false => write(&balanced.draft, &loaded.path, &destination),
    };
    let mut page = balanced.page();
    if written.is_ok() {
        let unchanged = if balanced.changes.is_empty() { " unchanged" } else { "" };
        page.sentences.push(format!("Written{unchanged} to {path}"));
    }
    let printed = if args.batch.json { out.json(&balanced) } else { out.page(&page) };
    let printed = printed.and_then(|()| out.finish());
    written?;
    if balanced.is_reached {
        return printed;
    }
    let hint = match tuning.knobs.len() < Knob::VARIANTS.len() {
        true => " --by hp,numbers,timeslots lets more change.",
        false => "",
    };
    Err(Failure::Input(balanced.verdict + hint))
}
