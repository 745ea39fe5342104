//! The command line.

mod adventure;
mod args;
mod balance;
mod batches;
mod checks;
mod exchange;
mod flags;
mod notation;
mod odds;
mod output;
mod rank;
mod records;
mod scenarios;
mod share;
mod simulate;

use std::{path::PathBuf, process::ExitCode};

use args::{Args, Command, Odds};
use clap::Parser;
use output::{Failure, Output, warn};
use scenarios::Overrides;

use crate::{
    record,
    scenario::{self, BUILT_IN, FileKind},
};

/// Runs the `fluxhex` command with this process's arguments, and returns its exit status.
pub fn run_command_line() -> ExitCode {
    let mut out = Output::new();
    match dispatch(Args::parse().command, &mut out).and_then(|()| out.finish()) {
        Ok(()) | Err(Failure::PipeClosed) => ExitCode::SUCCESS,
        Err(Failure::Reported) => ExitCode::FAILURE,
        Err(failure) => {
            warn(&failure);
            ExitCode::from(if matches!(failure, Failure::Usage(_)) { 2 } else { 1 })
        }
    }
}

fn dispatch(command: Option<Command>, out: &mut Output) -> Result<(), Failure> {
    match command {
        #[cfg(feature = "gui")]
        None => open_window(crate::app::Launch::Menu),
        #[cfg(feature = "gui")]
        Some(Command::Play { scenario, seed }) if record::is_record(&scenario.scenario) => {
            if seed.is_given() || !scenario.set.all()?.is_empty() {
                return Err(Failure::Usage(
                    "a save keeps its own rules and dice, so it takes no --set, --rules or --seed"
                        .to_owned(),
                ));
            }
            let fault = records::load(&scenario.scenario).and_then(|(_, is_whole)| is_whole).err();
            fault.iter().for_each(warn);
            open_window(crate::app::Launch::File(scenario.scenario))
                .and(fault.map_or(Ok(()), |_| Err(Failure::Reported)))
        }
        #[cfg(feature = "gui")]
        Some(Command::Play { scenario, seed })
            if scenario::adventure::is_adventure(&scenario.scenario) =>
        {
            if seed.is_given() || !scenario.set.all()?.is_empty() {
                let cause =
                    "an adventure's seed is picked in the window, and it takes no --set or --rules";
                return Err(Failure::Usage(cause.to_owned()));
            }
            scenario::adventure::Adventure::load(&scenario.scenario)?;
            open_window(crate::app::Launch::File(scenario.scenario))
        }
        #[cfg(feature = "gui")]
        Some(Command::Play { scenario, seed }) => match scenario.load() {
            Ok(encounter) => {
                open_window(crate::app::Launch::Battle { encounter, seed: seed.get() })
            }
            Err(error) => {
                warn(&error);
                // With no display, the message above is all that is needed.
                _ = open_window(crate::app::Launch::Refused(error));
                Err(Failure::Reported)
            }
        },
        #[cfg(feature = "gui")]
        Some(Command::Edit { scenario, set }) => {
            open_window(crate::app::Launch::Editor(editor_start(scenario, set)?))
        }
        #[cfg(not(feature = "gui"))]
        None => {
            use clap::CommandFactory;
            let message = "this build has no window, so it needs a command";
            Args::command().error(clap::error::ErrorKind::MissingSubcommand, message).exit()
        }
        Some(Command::List) => list(out),
        Some(Command::Check { files, set }) => check(&files, &set, out),
        Some(Command::Run(args)) => records::run(&args, out),
        Some(Command::Replay { file, verify, audience, json }) => {
            records::replay(&file, verify, audience.as_deref(), json, out)
        }
        Some(Command::Sim(args)) => simulate::sim(&args, out),
        Some(Command::Compare(args)) => simulate::compare(&args, out),
        Some(Command::Sweep(args)) => simulate::sweep(&args, out),
        Some(Command::Rank(args)) => rank::rank(&args, out),
        Some(Command::Balance(args)) => balance::balance(&args, out),
        Some(Command::Adventure(args)) => adventure::adventure(&args, out),
        Some(Command::Share(args)) => share::share(&args, out),
        Some(Command::Import(args)) => exchange::import(&args, out),
        Some(Command::Export(args)) => exchange::export(&args, out),
        Some(Command::Roll { expression, seed }) => notation::roll(&expression, seed.get(), out),
        Some(Command::Odds(Odds::Dice(expression))) => notation::odds(&expression, out),
        Some(Command::Odds(Odds::Attack(args))) => odds::attack(&args, out),
        Some(Command::Odds(Odds::Check(args))) => checks::check(&args, out),
        Some(Command::Odds(Odds::Opposed(args))) => checks::opposed(&args, out),
        Some(Command::Odds(Odds::Focus(args))) => checks::focus(&args, out),
    }
}

#[cfg(feature = "gui")]
fn open_window(launch: crate::app::Launch) -> Result<(), Failure> {
    crate::app::run(launch).map_err(Failure::Input)
}

/// A scenario that flags have changed is no longer its file, so it opens as a draft without one.
#[cfg(feature = "gui")]
fn editor_start(
    scenario: Option<PathBuf>,
    set: Overrides,
) -> Result<crate::app::EditorStart, Failure> {
    use crate::app::EditorStart;
    match (scenario, set.all()?.is_empty()) {
        (None, true) => Ok(EditorStart::Blank),
        (None, false) => Err(Failure::Usage("--set and --rules need a SCENARIO".to_owned())),
        (Some(path), true) if scenario::adventure::is_adventure(&path) => {
            scenario::adventure::Manuscript::open(&path)?;
            Ok(EditorStart::File(path))
        }
        (Some(path), true) => {
            scenario::Draft::open(&path)?;
            // The editor is there to mend a scenario that has problems, so only warnings are told.
            _ = scenarios::Loaded::with_warnings(&path, &set);
            Ok(EditorStart::File(path))
        }
        (Some(scenario), false) => {
            let draft = scenarios::ScenarioArg { scenario, set }.load()?.draft();
            Ok(EditorStart::Draft(Box::new(draft)))
        }
    }
}

fn list(out: &mut Output) -> Result<(), Failure> {
    let width = BUILT_IN.iter().map(|entry| entry.name.len()).max().unwrap_or(0);
    BUILT_IN.iter().try_for_each(|entry| {
        let setup = scenario::parse(entry.name, entry.text, &[])?.setup;
        let parties: Vec<_> = setup.parties.iter().map(|party| party.name.as_str()).collect();
        out.line(format!("{:width$}  {}: {}", entry.name, setup.name, parties.join(", ")))
    })
}

fn check(files: &[PathBuf], set: &Overrides, out: &mut Output) -> Result<(), Failure> {
    let overrides = &set.all()?;
    let mut verdict = Ok(());
    let mut written = Ok(());
    for file in files {
        let checked = match record::is_record(file) {
            true => records::load(file)
                .and_then(|(_, is_whole)| is_whole)
                .map(|()| ", a save or replay"),
            false => scenario::check(file, overrides).map_err(Failure::from).map(|checked| {
                checked.warnings.iter().for_each(warn);
                if !overrides.is_empty()
                    && let Ok(encounter) = scenario::load(file, overrides)
                {
                    set.idle_in(&encounter).iter().for_each(warn);
                }
                match checked.kind {
                    FileKind::Battle => "",
                    FileKind::Library => ", a library",
                    FileKind::Preset => ", a preset",
                    FileKind::Adventure => ", an adventure",
                }
            }),
        };
        match checked {
            Ok(kind) => {
                let unset = if kind.is_empty() || overrides.is_empty() {
                    ""
                } else {
                    ", to which --set and --rules don't apply"
                };
                written = written.and(out.line(format!("{}: ok{kind}{unset}", file.display())))
            }
            Err(error) => {
                written = written.and(out.finish());
                warn(&error);
                verdict = Err(Failure::Reported);
            }
        }
    }
    verdict.and(written)
}
