//! Which heroes, enemies or actions of a library are too strong or too weak.
//!
//! A *heat* draws a map, places, opponents and dice, and deals the whole pool into parties that each
//! fight that same battle. An entry's strength is how much more often its party wins than the
//! others of its heat, and the heats' spread gives its interval.
//!
//! A *meet* is a run of heats against a band of a few kinds of opponent. One thread plays it, so
//! that the AI fills its tables for that band once.

mod contest;
mod meet;
mod ranking;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use contest::Pool;
pub use contest::{Contest, Subject};
use meet::{Heat, Meet};
pub use ranking::Ranking;

use super::{Batch, Context, caveats, statistics::Mean};

/// What the heats so far say of one member of a pool.
#[derive(Clone, Copy, Default)]
struct Standing {
    strength: Mean,
    dealt: u64,
    falls: u64,
}

struct Standings {
    members: Vec<Standing>,
    /// Of all the parties, with a draw as half a win.
    win_rate: Mean,
}

impl Standings {
    fn new(pool: &Pool) -> Self {
        Self { members: vec![Standing::default(); pool.members.len()], win_rate: Mean::default() }
    }

    fn add_heat(&mut self, heat: &Heat) {
        let total: f64 = heat.iter().map(|bout| bout.result).sum();
        for bout in heat {
            let others = (total - bout.result) / (heat.len() - 1) as f64;
            self.win_rate.add(bout.result);
            for &(member, counts) in &bout.members {
                let standing = &mut self.members[member];
                standing.strength.add(bout.result - others);
                standing.dealt += counts.dealt;
                standing.falls += counts.falls;
            }
        }
    }

    fn add(&mut self, more: &Self) {
        self.win_rate = self.win_rate.with(more.win_rate);
        for (own, more) in self.members.iter_mut().zip(&more.members) {
            own.strength = own.strength.with(more.strength);
            own.dealt += more.dealt;
            own.falls += more.falls;
        }
    }
}

fn play(pool: &Arc<Pool>, batch: &Batch) -> Standings {
    let meets = batch.battles.min(pool.bands.len() as u64);
    let worker = {
        let (pool, batch) = (Arc::clone(pool), batch.clone());
        move || {
            let (pool, batch) = (Arc::clone(&pool), batch.clone());
            move |number: u64, seed| {
                let heats = batch.battles / meets + u64::from(number < batch.battles % meets);
                let mut meet = Meet::new(&pool, number as usize, seed, &batch);
                let mut standings = Standings::new(&pool);
                meet.play(heats, |heat| standings.add_heat(heat));
                standings
            }
        }
    };
    batch.run(worker, 0..meets, Standings::new(pool), |sum, _, meet| sum.add(meet))
}

/// Each entry takes part in about `batch.battles` battles. `batch.levels` are those of the ranked side
/// and of its opponents.
pub fn rank(contest: &Contest, batch: &Batch) -> Ranking {
    let planned = contest.pools.iter().map(|pool| (pool.members.len() / pool.party_size()) as u64);
    batch.progress.expect(batch.battles.saturating_mul(planned.sum()));
    let standings: Vec<_> = contest.pools.iter().map(|pool| play(pool, batch)).collect();
    let mut context = Context::new(contest.setup(), batch);
    context.add_caveats(caveats::of_setup(contest.setup()));
    Ranking::new(contest, &standings, context)
}
