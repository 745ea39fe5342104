//! Running many battles on all cores.

use std::{
    collections::BTreeMap,
    num::NonZeroUsize,
    ops::Range,
    sync::{
        Arc, Mutex, MutexGuard, PoisonError,
        atomic::{AtomicBool, AtomicU64, Ordering::Relaxed},
    },
};

use super::{Changes, Report, Tally, home_party, score::Score, scorer::Scorer};
use crate::{
    ai::{Ai, Level},
    battle::Battle,
    content::{PartyId, Setup},
    dice::{SeededDice, battle_seed},
    platform::{Background, Platform},
    scenario::Encounter,
};

/// How far a job has come, and the way to stop it.
#[derive(Debug, Default)]
pub struct Progress {
    done: AtomicU64,
    planned: AtomicU64,
    is_cancelled: AtomicBool,
}

impl Progress {
    /// Battles played, and battles expected in all.
    pub fn counts(&self) -> (u64, u64) {
        let done = self.done.load(Relaxed);
        (done, self.planned.load(Relaxed).max(done))
    }

    pub fn expect(&self, battles: u64) {
        self.planned.store(battles, Relaxed);
    }

    pub fn advance(&self, battles: u64) {
        self.done.fetch_add(battles, Relaxed);
    }

    /// The battles that are under way are dropped.
    pub fn cancel(&self) {
        self.is_cancelled.store(true, Relaxed);
    }

    pub fn is_cancelled(&self) -> bool {
        self.is_cancelled.load(Relaxed)
    }
}

#[derive(Clone, Debug, Default)]
pub struct Batch {
    pub battles: u64,
    pub seed: u64,
    /// With none, one for each core.
    pub threads: Option<NonZeroUsize>,
    /// By party.
    pub levels: Vec<Level>,
    /// What made the scenario differ from its file, for the report to state.
    pub changes: Changes,
    pub progress: Arc<Progress>,
}

/// A setup, with each party's level.
pub(super) type Side = (Setup, Vec<Level>);

/// One thread's own copy of a setup, so that no two count references on one cache line.
struct Player {
    setup: Arc<Setup>,
    ai: Ai,
}

impl Player {
    fn new((setup, levels): &Side) -> Self {
        let setup = Setup { board: Arc::new((*setup.board).clone()), ..setup.clone() };
        Self { setup: Arc::new(setup), ai: Ai::new(levels.clone()) }
    }

    fn play(&mut self, seed: u64, progress: &Progress) -> Score {
        play_out(Battle::new(Arc::clone(&self.setup)), &mut self.ai, seed, progress).1
    }
}

/// Plays a battle from its start. It gives up once `progress` is cancelled.
pub fn play_out(
    mut battle: Battle,
    ai: &mut Ai,
    seed: u64,
    progress: &Progress,
) -> (Battle, Score) {
    ai.seed = seed;
    let setup = Arc::clone(battle.setup());
    let mut dice = SeededDice::new(seed);
    let mut scorer = Scorer::new(&setup);
    while battle.outcome().is_none() && !progress.is_cancelled() {
        ai.play(&mut battle, &mut dice, &mut scorer);
    }
    let score = scorer.finish(&battle);
    (battle, score)
}

/// Adds up battles in the order of their numbers, whichever thread finishes first. So the threads
/// can't change a digit, and a cancel doesn't favour the short battles.
struct Queue<S, T> {
    /// `None` once the batch has returned it.
    sum: Option<S>,
    next: u64,
    early: BTreeMap<u64, T>,
}

fn lock<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Batch {
    pub fn level(&self, party: PartyId) -> Level {
        self.levels.get(party.index()).copied().unwrap_or_default()
    }

    /// Plays each of `numbers` on every side, and adds its scores to `sum`.
    pub(super) fn play<S: Send + 'static, const N: usize>(
        &self,
        sides: [Side; N],
        numbers: Range<u64>,
        sum: S,
        add: fn(&mut S, u64, &[Score; N]),
    ) -> S {
        let progress = Arc::clone(&self.progress);
        let counted = Arc::clone(&self.progress);
        let worker = move || {
            let mut players = sides.each_ref().map(Player::new);
            let progress = Arc::clone(&progress);
            move |_, seed| players.each_mut().map(|player| player.play(seed, &progress))
        };
        self.run(worker, numbers, sum, move |sum: &mut S, number, scores: &[Score; N]| {
            add(sum, number, scores);
            counted.advance(1);
        })
    }

    /// Has a `worker` on each thread turn each of `numbers`, with its seed, into a result, which `add`
    /// adds to `sum`. After a cancel it returns at once, with the first results and no gap.
    pub fn run<S: Send + 'static, T: Send + 'static, Worker: FnMut(u64, u64) -> T>(
        &self,
        worker: impl Fn() -> Worker + Send + Sync + 'static,
        numbers: Range<u64>,
        sum: S,
        add: impl Fn(&mut S, u64, &T) + Send + Sync + 'static,
    ) -> S {
        if self.progress.is_cancelled() {
            return sum;
        }
        let queue = Queue { sum: Some(sum), next: numbers.start, early: BTreeMap::new() };
        let queue = Arc::new(Mutex::new(queue));
        let shared = Arc::clone(&queue);
        let Self { seed, progress, .. } = self.clone();
        let next = AtomicU64::new(numbers.start);
        let on_one_thread = move || {
            let mut work = worker();
            loop {
                let number = next.fetch_add(1, Relaxed);
                if !numbers.contains(&number) {
                    return;
                }
                let result = work(number, battle_seed(seed, number));
                if progress.is_cancelled() {
                    return;
                }
                let Queue { sum: Some(sum), next, early } = &mut *lock(&shared) else { return };
                early.insert(number, result);
                while let Some(result) = early.remove(next) {
                    add(sum, *next, &result);
                    *next += 1;
                }
            }
        };
        Platform::on_every_thread(self.threads, on_one_thread, || self.progress.is_cancelled());
        lock(&queue).sum.take().expect("only this line takes the sum")
    }

    pub(super) fn side(&self, setup: &Setup) -> Side {
        (setup.clone(), self.levels.clone())
    }

    /// Adds the battles of `numbers` to `tally`.
    pub fn add_to(&self, tally: Tally, setup: &Setup, numbers: Range<u64>) -> Tally {
        self.play([self.side(setup)], numbers, tally, |tally, number, [score]| {
            tally.add(number, score)
        })
    }

    pub fn tally(&self, setup: &Setup) -> Tally {
        self.add_to(Tally::new(setup), setup, 0..self.battles)
    }

    pub fn simulate(&self, setup: &Setup) -> Report {
        Report::new(setup, &self.tally(setup), self)
    }

    /// The same battles with the home side playing carelessly: a fifth as many, within bounds.
    /// There are none if the home party is careless already.
    pub fn careless(&self, setup: &Setup) -> Self {
        let home = home_party(setup);
        let level = |party| match setup.party(party).team == setup.party(home).team {
            true => Level::Careless,
            false => self.level(party),
        };
        let battles = match self.level(home) {
            Level::Careless => 0,
            _ => (self.battles / 5).clamp(self.battles.min(50), 400),
        };
        Self { battles, levels: setup.party_ids().map(level).collect(), ..self.clone() }
    }

    /// A report with the scenario's warnings among its caveats.
    pub fn report(&self, encounter: &Encounter) -> Report {
        self.simulate(&encounter.setup).warned_by(encounter)
    }

    /// A report that also says how careless play fares.
    pub fn assess(&self, encounter: &Encounter) -> Report {
        let setup = &*encounter.setup;
        let careless = self.careless(setup);
        self.progress.planned.fetch_max(self.battles.saturating_add(careless.battles), Relaxed);
        self.report(encounter).with_careless(setup, &careless.tally(setup), &careless)
    }
}
