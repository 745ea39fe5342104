//! Finding the best of a few plans, by playing them out on the same dice.

use super::{Planner, luck::Luck};
use crate::{
    ai::{
        Order,
        hashing::mix,
        rollout::{Rollout, whim},
        tactical::Style,
    },
    battle::Battle,
};

/// A rollout ends just before the party's turn this many rounds from now.
const HORIZON: u32 = 2;
/// What the prospects after each turn count for, against those after the turn before. The
/// earlier ones are less noisy, and the later ones less naive.
const FADING: f32 = 0.6;
/// What a rival must beat the first plan by, so that noise alone seldom changes a choice.
const FAVOUR: f32 = 0.01;
/// A plan is dropped once it can't hope to gain this much on the leader.
const WORTH_KNOWING: f32 = 0.003;
/// How many standard errors it may hope for.
const HOPE: f32 = 1.5;
const FEWEST_TRIALS: usize = 3;
const MOST_TRIALS: usize = 120;

#[derive(Clone)]
pub struct Plan {
    pub order: Order,
    /// For the rest of the turn.
    style: Style,
    favour: f32,
    /// Of each rollout.
    results: Vec<f32>,
}

impl Plan {
    pub fn new(order: Order, style: Style) -> Self {
        Self { order, style, favour: 0.0, results: Vec::new() }
    }

    /// `None` until it has been played out.
    pub fn prospects(&self) -> Option<f32> {
        let trials = self.results.len();
        (trials > 0).then(|| self.results.iter().sum::<f32>() / trials as f32)
    }

    fn score(&self) -> f32 {
        self.prospects().unwrap_or(0.0) + self.favour
    }

    /// Both have had the same trials, so the noise that counts is that of their differences.
    fn may_overtake(&self, leader: &Self) -> bool {
        let trials = self.results.len() as f32;
        let gaps = || self.results.iter().zip(&leader.results).map(|(own, other)| own - other);
        let mean = gaps().sum::<f32>() / trials;
        let variance = gaps().map(|gap| (gap - mean) * (gap - mean)).sum::<f32>() / (trials - 1.0);
        self.score() - leader.score() + HOPE * (variance / trials).sqrt() > WORTH_KNOWING
    }
}

impl Planner<'_> {
    /// How many plans `work` is enough to tell apart. A round mostly takes half of its most orders.
    pub(super) fn most_plans(&self, work: f32) -> usize {
        (2.0 * work / (HORIZON as f32 * self.orders_a_round)) as usize / FEWEST_TRIALS
    }

    /// Sorts `plans`, the best first, for about `work` orders of rollouts. The first is the one
    /// to beat, the last are left out if the work is short, and half drop out after each pass.
    pub(super) fn race(&mut self, plans: &mut Vec<Plan>, work: f32) {
        plans.truncate(self.most_plans(work).max(1));
        plans.iter_mut().for_each(|plan| (plan.favour, plan.results) = (0.0, Vec::new()));
        plans[0].favour = FAVOUR;
        // Fresh dice, or the winner of one race would bring its luck to the next.
        self.races += 1;
        let seed = whim(self.view, self.seed, self.races);
        let (mut running, mut left) = (plans.len(), work as usize);
        while running > 1 {
            let passes = running.next_power_of_two().ilog2() as usize;
            let (until, done) = (left - left / passes, plans[0].results.len());
            for trial in done..done + MOST_TRIALS {
                for plan in &mut plans[..running] {
                    left = left.saturating_sub(self.play_out(plan, mix(seed, trial as u64)));
                }
                if left <= until && trial + 1 >= FEWEST_TRIALS {
                    break;
                }
            }
            plans[..running].sort_by(|a, b| b.score().total_cmp(&a.score()));
            let (leader, rivals) = plans[..running.div_ceil(2)].split_at_mut(1);
            rivals.sort_by_key(|rival| !rival.may_overtake(&leader[0]));
            running = 1 + rivals.iter().filter(|rival| rival.may_overtake(&leader[0])).count();
        }
    }

    /// Adds a result to `plan`, and returns how many orders it took.
    fn play_out(&mut self, plan: &mut Plan, seed: u64) -> usize {
        let (team, last_round) =
            (self.view.setup().party(self.party).team, self.view.round() + HORIZON);
        let mut rollout = Rollout {
            tactician: self.tactician,
            battle: Battle::clone(self.view),
            dice: Luck::new(seed),
            watcher: |_| {},
        };
        let mut orders = rollout.finish_turn(&plan.order, plan.style);
        let goes_on = |battle: &Battle| {
            let is_near = |next: (u32, _)| next.0 <= last_round && next != (last_round, self.party);
            battle.outcome().is_none() && battle.next_turn().is_some_and(is_near)
        };
        let (mut result, mut weight) = (0.0, 1.0);
        while goes_on(&rollout.battle) {
            rollout.dice.next_turn();
            orders += rollout.play_turn();
            if goes_on(&rollout.battle) {
                let so_far = rollout.tactician.prospects(&rollout.battle, team);
                (result, weight) = (result + weight * (1.0 - FADING) * so_far, weight * FADING);
            }
        }
        let at_the_end = rollout.tactician.prospects(&rollout.battle, team);
        plan.results.push(result + weight * at_the_end);
        orders
    }
}
