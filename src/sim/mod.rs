//! Playing whole battles with the AI on every side, one or many.

mod report;

#[cfg(test)]
mod tests;

use std::{num::NonZeroUsize, sync::Arc};

use rayon::prelude::*;
pub use report::{PartyResult, Report};

use crate::{
    ai::Ai,
    battle::{Battle, Event},
    content::{Control, Setup},
    dice::{SeededDice, battle_seed},
    record::{Match, Record},
    scenario::Encounter,
};
use report::Tally;

/// Plays one battle to its end, and returns it as it then stands.
pub fn play_out(setup: &Arc<Setup>, seed: u64, ai: &mut Ai, sink: &mut dyn FnMut(Event)) -> Battle {
    let (mut battle, mut dice) = (Battle::new(Arc::clone(setup)), SeededDice::new(seed));
    while let Some(command) = ai.decide(&battle) {
        if let Err(refusal) = battle.execute(&command, &mut dice, sink) {
            unreachable!(
                "the AI chooses among legal commands, but {command:?} was refused: {refusal}"
            );
        }
    }
    battle
}

/// Plays `battles` battles. The report depends on `seed` and not on the number of threads.
pub fn simulate(setup: &Setup, battles: u64, seed: u64, threads: Option<NonZeroUsize>) -> Report {
    // Each worker has its own copy, so that no two threads count references on one cache line.
    let worker = || (Arc::new(setup.clone()), Ai::default());
    let play = |(setup, ai): &mut (Arc<Setup>, Ai), battle| {
        Tally::of(&play_out(setup, battle_seed(seed, battle), ai, &mut |_| {}))
    };
    let cores = std::thread::available_parallelism().map_or(1, NonZeroUsize::get);
    let threads = threads.map_or(cores, NonZeroUsize::get).min(4 * cores);
    let tally = match rayon::ThreadPoolBuilder::new().num_threads(threads).build() {
        Ok(pool) => pool.install(|| {
            (0..battles).into_par_iter().map_init(worker, play).reduce(Tally::default, Tally::merge)
        }),
        Err(_) => {
            let mut worker = worker();
            (0..battles)
                .map(|battle| play(&mut worker, battle))
                .fold(Tally::default(), Tally::merge)
        }
    };
    tally.report(setup, seed)
}

/// The same battle as [`play_out`] gives, step by step.
pub fn record(encounter: &Encounter, seed: u64, ai: &mut Ai) -> Record {
    let controls = vec![Control::Ai; encounter.setup.parties.len()];
    let mut record = Record::new(Match { encounter: encounter.clone(), controls, seed });
    while let Some(command) = ai.decide(record.battle()) {
        record.execute(&command, false).expect("the AI chooses among legal commands");
    }
    record
}
