//! What the commands that play many battles share: their flags, the progress bar and the output.

use std::{
    num::NonZeroUsize,
    path::PathBuf,
    str::FromStr,
    sync::{Arc, mpsc},
    time::{Duration, Instant},
};

use indicatif::{ProgressBar, ProgressStyle};
use serde::Serialize;

use super::{
    args::{Seed, spare_scenario},
    output::{Failure, Output, warn},
};
use crate::{
    ai::Level,
    content::{Effect, Setup},
    files::write_atomically,
    scenario::{find_name, printable},
    sim::{Batch, Page, Progress, to_csv, to_html},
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

    pub fn of(&self, setup: &Setup) -> Vec<Level> {
        let level = |name: &str| {
            let is_for = |one: &&Assignment| {
                one.party.trim() == "*" || find_name(&one.party, [name].into_iter()).is_ok()
            };
            self.assignments.iter().rfind(is_for).map_or(Level::default(), |one| one.level)
        };
        setup.parties.iter().map(|party| level(&party.name)).collect()
    }
}

#[derive(Debug, clap::Args)]
pub struct BatchArgs {
    /// How many battles to play, for each thing that is measured
    #[arg(long, value_name = "N", default_value_t = 1_000, value_parser = clap::value_parser!(u64).range(1..=1_000_000_000_000))]
    battles: u64,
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
        setups: impl Iterator<Item = &'a Setup> + Clone,
    ) -> Result<Batch, Failure> {
        self.levels.check(setups.clone())?;
        let mut notes = Vec::new();
        for (setup, action) in setups
            .clone()
            .flat_map(|setup| setup.content.actions.iter().map(move |action| (setup, action)))
        {
            let noted = action.all_effects().filter_map(|effect| {
                if let Effect::Note(note) = effect { Some(note) } else { None }
            });
            notes.extend(noted.map(|note| {
                format!("Ignored, as it needs a GM: {}: {}", action.name, setup.content[note])
            }));
        }
        notes.sort();
        notes.dedup();
        notes.iter().for_each(|note| warn(&printable(note)));
        let levels = setups.take(1).flat_map(|setup| self.levels.of(setup)).collect();
        Ok(Batch {
            battles: self.battles,
            seed: self.seed.get(),
            threads: self.threads,
            levels,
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
    pub html: Option<PathBuf>,
}

impl Exports {
    /// For before the battles are played.
    pub fn check(&self) -> Result<(), Failure> {
        spare_scenario("--csv", self.csv.as_deref())?;
        spare_scenario("--html", self.html.as_deref())
    }

    /// Prints `page`, or else `json`. A file that can't be written doesn't lose the results.
    pub fn deliver(
        &self,
        page: &Page,
        json: Option<&impl Serialize>,
        out: &mut Output,
    ) -> Result<(), Failure> {
        let csv = self.csv.as_ref().map_or(Ok(()), |path| write_atomically(path, &to_csv(page)));
        let html = self
            .html
            .as_ref()
            .map_or(Ok(()), |path| write_atomically(path, to_html(page).as_bytes()));
        let printed = match json {
            Some(value) => out.json(value),
            None => out.page(page),
        };
        csv.and(html).map_err(Failure::from).and(printed)
    }
}

/// Runs `work` under a progress bar. Ctrl+C stops it with the results so far, and a second ends
/// the process.
pub fn with_progress<T>(progress: &Arc<Progress>, work: impl FnOnce() -> T) -> T {
    let interrupted = Arc::clone(progress);
    _ = ctrlc::set_handler(move || {
        if interrupted.is_cancelled() { std::process::exit(130) } else { interrupted.cancel() }
    });
    let (started, (finished, is_finished)) = (Instant::now(), mpsc::channel::<()>());
    let result = std::thread::scope(|scope| {
        scope.spawn(move || {
            let style = ProgressStyle::with_template(
                "{wide_bar} {human_pos} of {human_len} battles, {eta} left. Ctrl+C keeps these",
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
        count(progress.counts().0, "battle", "battles"),
        started.elapsed().as_secs_f64()
    ));
    result
}
