//! Finding how far to turn the knobs. A noisy result is never the last word: the search goes on
//! with more battles until a check on fresh seeds is sure, one way or the other.

use std::{collections::HashMap, ops::Range};

use super::{
    Knob, Tuning,
    goal::{Gap, Measure},
    opposition::{Opposition, Turns},
};
use crate::sim::{Batch, Tally};

/// A search stops at a miss this small.
const NEAR_ENOUGH: f64 = 0.25;
/// Far from the goal, a version must be this much nearer to be worth its changes.
const WORTH_A_CHANGE: f64 = 0.5;
/// With this many battles a batch, and in its third pass, a search gives its last word.
const PLENTY: u64 = 1_500;
/// The search's battles are numbered from 0, and each pass's check from a multiple of this.
const FRESH: u64 = 1 << 56;

pub struct Found {
    pub turns: Turns,
    pub before: Measure,
    pub after: Measure,
    pub is_reached: bool,
    pub is_barred_by_draws: bool,
}

/// One pass, in which every version is played on the same seeds.
pub struct Search<'a> {
    opposition: &'a Opposition<'a>,
    tuning: &'a Tuning,
    batch: &'a Batch,
    battles: u64,
    untuned: &'a Measure,
    /// By a version's changes, since several turns may make the same ones.
    tried: HashMap<Vec<String>, Option<Measure>>,
    best: Option<(Turns, Gap)>,
    /// Some version would have been too hard, had its draws been defeats.
    has_met_draws: bool,
}

/// `None` if the version isn't a valid scenario, or the batch was cancelled.
fn play(
    opposition: &Opposition<'_>,
    turns: Turns,
    batch: &Batch,
    numbers: Range<u64>,
) -> Option<Measure> {
    let setup = opposition.turned(turns).0.encounter().ok()?.setup;
    let tally = batch.add_to(Tally::new(&setup), &setup, numbers);
    (!batch.progress.is_cancelled()).then(|| Measure::new(&setup, &tally, opposition.home))
}

impl<'a> Search<'a> {
    /// `None` if it was cancelled.
    pub fn run(opposition: &Opposition<'_>, tuning: &Tuning, batch: &Batch) -> Option<Found> {
        let expect = |more: u64| batch.progress.expect(batch.progress.counts().0 + more);
        expect(12 * batch.battles);
        let before = play(opposition, Turns::default(), batch, 0..batch.battles)?;
        let mut start = None;
        let mut is_barred_by_draws = false;
        let mut pass = 0;
        loop {
            let battles = batch.battles << pass;
            let mut search = Search {
                opposition,
                tuning,
                batch,
                battles,
                untuned: &before,
                tried: HashMap::new(),
                best: None,
                has_met_draws: false,
            };
            if pass == 0 {
                search.tried.insert(Vec::new(), Some(before.clone()));
            }
            match start.filter(|_| tuning.knobs.contains(&Knob::Hp)) {
                Some(turns) => search.close_gap(Turns { wounded: 0, ..turns }, 2),
                None => search.explore(),
            }
            let (turns, searched) = search.best?;
            is_barred_by_draws |= search.has_met_draws;
            pass += 1;
            let after = play(opposition, turns, batch, pass * FRESH..pass * FRESH + 2 * battles)?;
            let miss = tuning.goal.gap(&after, &before).miss();
            let is_surely_near = miss + 1.5 * tuning.goal.noise(2 * battles) <= 1.0;
            let is_surely_far = miss.min(searched.miss()) > 1.0 + 3.0 * tuning.goal.noise(battles);
            if is_surely_near
                || is_surely_far
                || tuning.is_quick
                || (pass >= 3 && battles >= PLENTY)
            {
                let is_reached = miss <= 1.0;
                return Some(Found { turns, before, after, is_reached, is_barred_by_draws });
            }
            expect(12 * battles);
            start = Some(turns);
        }
    }

    fn is_done(&self) -> bool {
        self.batch.progress.is_cancelled()
            || self.best.is_some_and(|(_, gap)| gap.miss() <= NEAR_ENOUGH)
    }

    /// Whether the fight is too easy. `None` for a version beyond which there is nothing to find.
    fn is_too_easy(&mut self, turns: Turns) -> Option<bool> {
        let changes = self.opposition.turned(turns).1;
        let played = || play(self.opposition, turns, self.batch, 0..self.battles);
        let measure = self.tried.entry(changes).or_insert_with(played).as_ref()?;
        let gap = self.tuning.goal.gap(measure, self.untuned);
        let margin = if gap.miss() <= 1.0 { 0.0 } else { WORTH_A_CHANGE };
        if self.best.is_none_or(|(_, best)| gap.miss() + margin < best.miss()) {
            self.best = Some((turns, gap));
        }
        self.has_met_draws |= gap.doubt > 1.0 && gap.doubt >= gap.slack.abs() - 1.0;
        let is_stalled = measure.draw_rate > self.untuned.draw_rate.max(0.5);
        (!is_stalled).then_some(gap.slack > 0.0)
    }

    /// Goes from rung 0 of `ladder` towards the goal in strides that double, so that the smallest
    /// change is found first, and then halves its way back. Returns the two rungs that the goal
    /// lies between, the easier first.
    fn climb(
        &mut self,
        ladder: impl Fn(i32) -> Turns,
        reach: i32,
        first_stride: i32,
    ) -> Option<[Turns; 2]> {
        let goes_up = self.is_too_easy(ladder(0))?;
        let rung = |steps: i32| ladder(if goes_up { steps } else { -steps });
        let mut short = 0;
        let mut beyond = None;
        while !self.is_done() && beyond.unwrap_or(reach + 1) - short > 1 {
            let next = match beyond {
                None => (2 * short).max(first_stride).min(reach),
                Some(beyond) => i32::midpoint(short, beyond),
            };
            match self.is_too_easy(rung(next)) == Some(goes_up) {
                true => short = next,
                false => beyond = Some(next),
            }
        }
        let ends = [rung(short), rung(beyond?)];
        Some(if goes_up { ends } else { [ends[1], ends[0]] })
    }

    /// All the knobs turn together, so that none bears the whole change. Where that misses, each
    /// leads in turn. The finest closes the gap that the others leave.
    fn explore(&mut self) {
        let opposition = self.opposition;
        let knobs = &self.tuning.knobs;
        if let [_] = knobs[..] {
            return self.close_gap(Turns::default(), opposition.first_stride(knobs));
        }
        let alone = knobs.iter().rev().map(std::slice::from_ref);
        for leading in [&knobs[..]].into_iter().chain(alone) {
            let ladder = |rung| opposition.together(leading, rung);
            let ends =
                self.climb(ladder, opposition.reach(leading), opposition.first_stride(leading));
            ends.into_iter().flatten().for_each(|turns| self.close_gap(turns, 4));
            if self.best.is_some_and(|(_, gap)| gap.miss() <= 0.5) {
                return;
            }
        }
    }

    /// Turns the finest knob alone. Where one HP more for a whole sheet is still too much, some of
    /// its units start with the HP of the step before.
    fn close_gap(&mut self, from: Turns, first_stride: i32) {
        let Some(&finest) = self.tuning.knobs.iter().max().filter(|_| !self.is_done()) else {
            return;
        };
        let ladder = |rung| from.plus(finest, rung);
        let ends = self.climb(ladder, self.opposition.reach(&[finest]), first_stride);
        let is_far = self.best.is_none_or(|(_, gap)| gap.miss() > 0.5);
        if let Some([_, harder]) = ends.filter(|_| finest == Knob::Hp && is_far) {
            let ladder = |rung: i32| Turns { wounded: (-rung).max(0) as usize, ..harder };
            self.climb(ladder, self.opposition.woundable(harder).len() as i32 - 1, 1);
        }
    }
}
