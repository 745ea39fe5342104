//! `planner`: it plays a few candidate orders out on shared dice, takes the one that leaves its
//! side best off, and plans again after each roll.

use super::{
    Choice, Order,
    rollout::{play_on, whim},
    tactical::{Style, Tactician},
    worth::threat,
};
use crate::{
    battle::{Battle, Unit, View},
    board::Hex,
    content::{PartyId, UnitId},
};

/// How many of its own turns ahead it stops, just before that one begins.
const HORIZON: u32 = 2;
/// The unit turns that one party turn may spend on rollouts. It counts work, so a seed repeats.
const WORK: usize = 18_000;
const MOST_CANDIDATES: usize = 10;

fn knob(name: &str, default: f32) -> f32 {
    std::env::var(name).map_or(default, |v| v.parse().unwrap())
}

struct Candidate {
    choice: Choice,
    order: Order,
    total: f32,
    trials: u32,
}

struct Planner<'a> {
    tactician: &'a mut Tactician,
    view: &'a View<'a>,
    party: PartyId,
    seed: u64,
    units: Vec<&'a Unit>,
    /// Each unit's threat, by its id.
    threats: Vec<f32>,
    horizon: u32,
}

pub fn order(
    tactician: &mut Tactician,
    view: &View<'_>,
    party: PartyId,
    seed: u64,
    order: &mut Order,
) {
    match Planner::new(tactician, view, party, seed).plan() {
        Some((_, planned)) => *order = planned,
        None => tactician.order(view, party, Style::usual(party), order),
    }
}

pub fn weigh(tactician: &mut Tactician, view: &View<'_>, party: PartyId, seed: u64) -> Vec<Choice> {
    let planned = Planner::new(tactician, view, party, seed).plan();
    planned
        .map_or_else(|| tactician.weigh(view, party, Style::usual(party)), |(choices, _)| choices)
}

impl<'a> Planner<'a> {
    fn new(tactician: &'a mut Tactician, view: &'a View<'a>, party: PartyId, seed: u64) -> Self {
        let units = tactician.prepare(view, party, Style::usual(party)).into_vec();
        let threats = view.units().iter().map(|unit| threat(view, unit) as f32).collect();
        Self {
            tactician,
            view,
            party,
            seed,
            units,
            threats,
            horizon: knob("HORIZON", HORIZON as f32) as u32,
        }
    }

    /// The rollouts for one decision. A turn has about three decisions for each unit.
    fn rollouts(&self) -> usize {
        let standing = self.view.units().iter().filter(|unit| unit.is_up()).count();
        knob("WORK", WORK as f32) as usize
            / (3 * self.units.len() * standing * self.horizon as usize).max(1)
    }

    /// `None` where there is nothing to search, or too many units for a search to tell much.
    fn plan(&mut self) -> Option<(Vec<Choice>, Order)> {
        let (view, style) = (self.view, Style::usual(self.party));
        if self.rollouts() < 8 || view.quiet_rounds() > 3 {
            return None;
        }
        let mut acts: Vec<Vec<_>> =
            self.units.iter().map(|unit| self.tactician.options(view, unit, style, 4)).collect();
        // The tactical choice leads, so that it wins a tie.
        let usual = acts
            .iter()
            .position(|options| options.first().is_some_and(|(choice, _)| choice.score() > 0.0));
        if let Some(usual) = usual {
            acts[..=usual].rotate_right(1);
        }
        let ranked =
            (0..4).flat_map(|rank| acts.iter().filter_map(move |options| options.get(rank)));
        let mut candidates: Vec<_> =
            ranked.take(knob("CANDS", MOST_CANDIDATES as f32) as usize).cloned().collect();
        if usual.is_none() {
            if self.tactician.open_way(view, &self.units).is_some() {
                return None;
            }
            let (places, ending) = self.plan_places();
            candidates.insert(0, (*places.first()?, ending.clone()));
            let best = self.race(candidates, self.rollouts());
            return Some(if best[0].order == ending { (places, ending) } else { outcome(best) });
        }
        Some(outcome(self.race(candidates, self.rollouts())))
    }

    /// Improves on the tactical places one unit at a time.
    fn plan_places(&mut self) -> (Vec<Choice>, Order) {
        let (view, usual) = (self.view, Style::usual(self.party));
        let styles = [
            Style { caution: 0.0, ..usual },
            Style { caution: 4.0 * usual.caution, ..usual },
            Style { caution: 4.0 * usual.caution, shared: 1.0, idleness: 0.0, ..usual },
            Style { caution: 0.0, pull: 1.0, ..usual },
        ];
        let mut ending = Order::new();
        let mut places =
            self.tactician.take_places(view, &self.units, usual, &[], &mut ending).into_vec();
        let pinned = |places: &[Choice]| {
            places.iter().map(|place| (place.unit, place.hex())).collect::<Vec<(UnitId, Hex)>>()
        };
        // First the whole party in each style, since holding back or pressing on pays only together.
        let mut plans = vec![(places.clone(), ending.clone())];
        for style in styles {
            let mut order = Order::new();
            let taken =
                self.tactician.take_places(view, &self.units, style, &[], &mut order).into_vec();
            plans.extend(plans.iter().all(|plan| plan.1 != order).then_some((taken, order)));
        }
        if !places.is_empty() {
            let best = self.race(
                plans.iter().map(|(taken, order)| (taken[0], order.clone())).collect(),
                self.rollouts(),
            );
            (places, ending) = plans
                .swap_remove(plans.iter().position(|plan| plan.1 == best[0].order).unwrap_or(0));
        }
        for index in 0..places.len() {
            let (unit, mut options) = (view.unit(places[index].unit), vec![places[index]]);
            for (style, count) in [(usual, 3)].into_iter().chain(styles.map(|style| (style, 2))) {
                self.tactician.open_way(view, &self.units);
                for place in self.tactician.places(view, unit, style, count) {
                    let is_new =
                        options.iter().chain(&places).all(|other| other.hex() != place.hex());
                    options.extend(is_new.then_some(*place));
                }
            }
            let with_order = |option: Choice| {
                let (mut fixed, mut order) = (pinned(&places), Order::new());
                fixed[index].1 = option.hex();
                self.tactician.take_places(view, &self.units, usual, &fixed, &mut order);
                (option, order)
            };
            let candidates = options.into_iter().map(with_order).collect();
            let best = self.race(candidates, self.rollouts()).swap_remove(0);
            (places[index], ending) = (best.choice, best.order);
            self.tactician.open_way(view, &self.units);
        }
        (places, ending)
    }

    /// Spends `rollouts` on the candidates, dropping the worse half after each pass. Returns them
    /// all, the best first.
    fn race(&mut self, candidates: Vec<(Choice, Order)>, rollouts: usize) -> Vec<Candidate> {
        let mut all: Vec<_> = candidates
            .into_iter()
            .map(|(choice, order)| Candidate { choice, order, total: 0.0, trials: 0 })
            .collect();
        let passes = all.len().next_power_of_two().ilog2() as usize;
        let mut running = all.len();
        // The first candidate is the tactical one, and a rival must beat it by more than noise.
        all[0].total = knob("BIAS", 0.05);
        while running > 1 {
            for candidate in &mut all[..running] {
                for _ in 0..(rollouts / (passes * running)).max(1) {
                    let dice = whim(self.view, self.seed, candidate.trials.into());
                    let end = play_on(
                        self.tactician,
                        self.view,
                        &candidate.order,
                        (self.party, self.horizon),
                        dice,
                        &mut |_| {},
                    );
                    (candidate.total, candidate.trials) =
                        (candidate.total + self.prospects(&end), candidate.trials + 1);
                }
                candidate.choice.prospects =
                    Some((candidate.total / candidate.trials as f32).min(1.0));
            }
            all[..running].sort_by(|a, b| b.total.total_cmp(&a.total));
            running = running.div_ceil(2);
        }
        all
    }

    /// From 0 to 1: the side's share of the fighting strength that is left.
    fn prospects(&self, battle: &Battle) -> f32 {
        let team = battle.setup().party(self.party).team;
        if let Some(outcome) = battle.outcome() {
            return outcome.winner.map_or(0.5, |winner| f32::from(u8::from(winner == team)));
        }
        let mut sides = [0.0_f32; 2];
        for unit in battle.units().iter().filter(|unit| !unit.is_defeated()) {
            let power = self
                .threats
                .get(unit.id.index())
                .copied()
                .unwrap_or_else(|| threat(battle, unit) as f32)
                + 1.0;
            sides[usize::from(battle.team(unit) != team)] +=
                (power * (unit.hp as f32 + 3.0 + 0.5 * unit.flux.total() as f32)).sqrt();
        }
        let [own, foes] = sides.map(|strength| strength * strength);
        let nearest_goal = |unit: &Unit| {
            super::goals(battle, unit).map(|goal| crate::board::distance(goal, unit.hex)).min()
        };
        let to_go =
            battle.members(self.party).filter(|unit| unit.is_up()).filter_map(nearest_goal).min();
        own / (own + foes).max(f32::MIN_POSITIVE) * 0.97_f32.powi(to_go.unwrap_or(0).min(30) as i32)
    }
}

fn outcome(mut ranked: Vec<Candidate>) -> (Vec<Choice>, Order) {
    (ranked.iter().map(|candidate| candidate.choice).collect(), ranked.swap_remove(0).order)
}
