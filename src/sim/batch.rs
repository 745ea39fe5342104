//! Running many battles on all cores.

use std::{
    num::NonZeroUsize,
    ops::Range,
    sync::{
        Arc,
        atomic::{AtomicBool, AtomicU64, Ordering::Relaxed},
    },
};

use super::{Report, Tally, home_party, tally::Observer};
use crate::{
    ai::{Ai, Level},
    battle::Battle,
    content::Setup,
    dice::{SeededDice, battle_seed},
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

    /// The battles that have begun are finished, and count.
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
    pub progress: Arc<Progress>,
}

/// One thread's own copy of a setup, so that no two count references on one cache line.
pub(super) struct Player {
    setup: Arc<Setup>,
    ai: Ai,
    pub tally: Tally,
}

impl Player {
    pub fn new(setup: &Setup, levels: &[Level]) -> Self {
        let setup = Arc::new(Setup { board: Arc::new((*setup.board).clone()), ..setup.clone() });
        Self { tally: Tally::new(&setup), setup, ai: Ai::new(levels.to_vec()) }
    }

    pub fn play(&mut self, batch_seed: u64, number: u64) -> Battle {
        self.ai.seed = battle_seed(batch_seed, number);
        let (mut battle, mut dice) =
            (Battle::new(Arc::clone(&self.setup)), SeededDice::new(self.ai.seed));
        let mut observer = Observer::new(&mut self.tally, &self.setup);
        while battle.outcome().is_none() {
            self.ai.play(&mut battle, &mut dice, &mut observer);
        }
        observer.finish(&battle, number);
        battle
    }
}

impl Batch {
    /// Gives each thread a worker, and each of `numbers` to one of them. After a cancel, the
    /// numbers that were played are still the first ones, with no gap.
    pub(super) fn share_out<W: Send>(
        &self,
        numbers: Range<u64>,
        new_worker: impl Fn() -> W + Sync,
        play: impl Fn(&mut W, u64) + Sync,
    ) -> Vec<W> {
        let next = AtomicU64::new(numbers.start);
        let work = || {
            let mut worker = new_worker();
            while !self.progress.is_cancelled()
                && let Some(number) =
                    Some(next.fetch_add(1, Relaxed)).filter(|number| numbers.contains(number))
            {
                play(&mut worker, number);
                self.progress.done.fetch_add(1, Relaxed);
            }
            worker
        };
        let cores = std::thread::available_parallelism().map_or(1, NonZeroUsize::get);
        let threads = self.threads.map_or(cores, NonZeroUsize::get).min(4 * cores);
        match rayon::ThreadPoolBuilder::new().num_threads(threads).build() {
            Ok(pool) => pool.broadcast(|_| work()),
            Err(_) => vec![work()],
        }
    }

    /// The result depends on the seed, and not on the number of threads.
    pub fn tally(&self, setup: &Setup, numbers: Range<u64>) -> Tally {
        let players = self.share_out(
            numbers,
            || Player::new(setup, &self.levels),
            |player, number| drop(player.play(self.seed, number)),
        );
        players.iter().fold(Tally::new(setup), |sum, player| sum.merged(&player.tally))
    }

    pub fn simulate(&self, setup: &Setup) -> Report {
        Report::new(setup, &self.tally(setup, 0..self.battles), self.seed)
    }

    /// The same battles with the home side playing carelessly: a fifth as many, within bounds.
    pub fn careless(&self, setup: &Setup) -> Self {
        let home = setup.party(home_party(setup)).team;
        let level = |(index, party): (usize, &crate::content::Party)| match party.team == home {
            true => Level::Careless,
            false => self.levels.get(index).copied().unwrap_or_default(),
        };
        let battles = (self.battles / 5).clamp(self.battles.min(50), 400);
        Self {
            battles,
            levels: setup.parties.iter().enumerate().map(level).collect(),
            ..self.clone()
        }
    }

    /// A report that also says how careless play fares.
    pub fn assess(&self, setup: &Setup) -> Report {
        let careless = self.careless(setup);
        self.progress.expect(self.battles.saturating_add(careless.battles));
        let mut report = self.simulate(setup);
        report.careless =
            Some(careless.simulate(setup).headline).filter(|headline| headline.battles > 0);
        report
    }
}
