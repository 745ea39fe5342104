//! What the commands that play many battles share: their flags, the progress bar and the output.

use std::{
    collections::BTreeSet,
    num::NonZeroUsize,
    path::PathBuf,
    str::FromStr,
    sync::{Arc, mpsc},
    time::{Duration, Instant},
};

use indicatif::{ProgressBar, ProgressStyle};
use serde::Serialize;

use super::{
    flags::{Force, Seed},
    output::{Failure, Output, warn},
};
use crate::{
    ai::Level,
    content::{PartyId, Setup},
    files::Destination,
    scenario::{find_name, fold, printable},
    sim::{Batch, Changes, Format, Page, Progress, ignored_notes, partners},
    words::count,
};

#[derive(Clone, Debug)]
struct Assignment {
    party: String,
    level: Level,
}

impl FromStr for Assignment {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (party, level) =
            text.rsplit_once('=').ok_or("expected PARTY=LEVEL, such as Wardens=planner")?;
        let index = find_name(level, Level::ALL.into_iter().map(Level::name))
            .map_err(|hint| format!("there is no such level{hint}"))?;
        Ok(Self { party: party.to_owned(), level: Level::ALL[index] })
    }
}

#[derive(Debug, clap::Args)]
pub struct Levels {
    /// Who plays a party, or * for all: random, careless, greedy, tactical or planner [default: tactical]
    #[arg(long = "ai", value_name = "PARTY=LEVEL")]
    assignments: Vec<Assignment>,
}

impl Levels {
    /// Each party that is named must be in at least one of `setups`.
    pub fn check<'a>(
        &self,
        setups: impl Iterator<Item = &'a Setup> + Clone,
    ) -> Result<(), Failure> {
        let names = setups.flat_map(|setup| &setup.parties).map(|party| party.name.as_str());
        self.assignments.iter().filter(|one| one.party.trim() != "*").try_for_each(
            |Assignment { party, .. }| {
                find_name(party, names.clone()).map(drop).map_err(|hint| {
                    Failure::Input(format!("--ai: there is no party \"{party}\"{hint}"))
                })
            },
        )
    }

    /// The index of the last assignment that names the party, or else every party.
    fn latest_for(&self, name: &str) -> Option<usize> {
        self.assignments
            .iter()
            .rposition(|one| one.party.trim() == "*" || fold(&one.party) == fold(name))
    }

    fn level(&self, assignment: Option<usize>) -> Level {
        assignment.map_or(Level::default(), |index| self.assignments[index].level)
    }

    pub fn of(&self, setup: &Setup) -> Vec<Level> {
        setup.parties.iter().map(|party| self.level(self.latest_for(&party.name))).collect()
    }

    /// The base's and the variant's. A party that goes by two names is played alike under both,
    /// unless each name is given a level of its own.
    pub fn of_partners(&self, base: &Setup, variant: &Setup) -> [Vec<Level>; 2] {
        let setups = [base, variant];
        let mut levels = setups.map(|setup| self.of(setup));
        for parties in partners(base, variant) {
            let latest =
                |side: usize, party: PartyId| self.latest_for(&setups[side].party(party).name);
            let assignments = [latest(0, parties[0]), latest(1, parties[1])];
            for side in 0..2 {
                let is_named =
                    assignments[side].is_some_and(|own| self.assignments[own].party.trim() != "*");
                if !is_named {
                    levels[side][parties[side].index()] = self.level(assignments[1 - side]);
                }
            }
        }
        levels
    }
}

#[derive(Debug, clap::Args)]
pub struct BatchArgs {
    /// How many battles to play, for each thing that is measured [default: 1000]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..=1_000_000_000_000))]
    battles: Option<u64>,
    #[command(flatten)]
    seed: Seed,
    /// How many threads to use [default: one for each core]
    #[arg(long, value_name = "N")]
    threads: Option<NonZeroUsize>,
    #[command(flatten)]
    pub levels: Levels,
    /// Print JSON
    #[arg(long)]
    pub json: bool,
}

impl BatchArgs {
    /// Its levels are those for the first of `setups`.
    pub fn batch<'a>(
        &self,
        setups: impl IntoIterator<Item = &'a Setup>,
        changes: Changes,
    ) -> Result<Batch, Failure> {
        self.batch_of(1_000, setups, changes)
    }

    /// The same with another number of battles by default.
    pub fn batch_of<'a>(
        &self,
        usual: u64,
        setups: impl IntoIterator<Item = &'a Setup>,
        changes: Changes,
    ) -> Result<Batch, Failure> {
        let setups: Vec<_> = setups.into_iter().collect();
        self.levels.check(setups.iter().copied())?;
        let notes: BTreeSet<_> = setups.iter().flat_map(|setup| ignored_notes(setup)).collect();
        notes.iter().for_each(|note| warn(&printable(note)));
        Ok(Batch {
            battles: self.battles.unwrap_or(usual),
            seed: self.seed.get(),
            threads: self.threads,
            levels: setups.iter().take(1).flat_map(|setup| self.levels.of(setup)).collect(),
            changes,
            progress: Arc::default(),
        })
    }
}

#[derive(Debug, clap::Args)]
pub struct Exports {
    /// Also write the results as CSV
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
    /// Also write them as a page that needs no other file
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    #[command(flatten)]
    force: Force,
}

impl Exports {
    /// For before the battles are played. `inputs` are the files that the command reads.
    pub fn claim(&self, inputs: impl Iterator<Item = PathBuf>) -> Result<Claimed, Failure> {
        let mut outputs = self.force.outputs(inputs);
        let mut claimed = Vec::new();
        for (flag, path, format) in
            [("--csv", &self.csv, Format::Csv), ("--html", &self.html, Format::Html)]
        {
            if let Some(path) = path {
                claimed.push((format, outputs.claim(flag, path, format.kind())?));
            }
        }
        Ok(Claimed(claimed))
    }
}

/// The files that a page is to be written to.
pub struct Claimed(Vec<(Format, Destination)>);

impl Claimed {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Prints `page`, or else `json`. A file that can't be written doesn't lose the results.
    pub fn deliver(
        &self,
        page: &Page,
        json: Option<&impl Serialize>,
        out: &mut Output,
    ) -> Result<(), Failure> {
        let mut written = Ok(());
        for (format, destination) in &self.0 {
            written = written.and(destination.write(&format.write(page)));
        }
        let printed = match json {
            Some(value) => out.json(value),
            None => out.page(page),
        };
        written.map_err(Failure::from).and(printed)
    }
}

/// Runs `work` under a progress bar. Ctrl+C stops it with the results so far, and a second ends
/// the process.
pub fn with_progress<T>(progress: &Arc<Progress>, work: impl FnOnce() -> T) -> T {
    counting(["battle", "battles"], progress, work)
}

/// The same for work that is counted in something else.
pub fn counting<T>(
    [one, many]: [&str; 2],
    progress: &Arc<Progress>,
    work: impl FnOnce() -> T,
) -> T {
    let interrupted = Arc::clone(progress);
    _ = ctrlc::set_handler(move || {
        if interrupted.is_cancelled() { std::process::exit(130) } else { interrupted.cancel() }
    });
    let started = Instant::now();
    let (finished, is_finished) = mpsc::channel::<()>();
    let result = std::thread::scope(|scope| {
        scope.spawn(move || {
            let style = ProgressStyle::with_template(
                &format!("{{wide_bar}} {{human_pos}} of {{human_len}} {many}, {{eta}} left. Ctrl+C keeps these"),
            );
            let bar = ProgressBar::new(0).with_style(style.expect("the template is fixed"));
            while is_finished.recv_timeout(Duration::from_millis(150))
                == Err(mpsc::RecvTimeoutError::Timeout)
            {
                let (done, planned) = progress.counts();
                bar.set_length(planned);
                bar.set_position(done);
            }
            bar.finish_and_clear();
        });
        let _ends_the_bar = finished;
        work()
    });
    let stopped =
        if progress.is_cancelled() { "Stopped early, with partial results: " } else { "" };
    warn(&format!(
        "{stopped}{} in {:.2} s",
        count(progress.counts().0, one, many),
        started.elapsed().as_secs_f64()
    ));
    result
}
