//! `planner`: it plays a few candidate orders out on shared dice, takes the one that leaves its
//! side best off, and plans again after each roll.

mod endings;
mod luck;
mod prospects;
mod race;

use endings::FLIGHT;
use race::Plan;

use super::{
    Choice, Order,
    tactical::{Style, Tactician},
};
use crate::{
    battle::{Battle, Command, Unit, View},
    board::distance,
    content::PartyId,
};

/// The orders that a party turn may spend on rollouts: for all its actions together, and for
/// taking places. They count work and not time, so that a seed repeats.
const WORK_FOR_ACTS: f32 = 36_000.0;
const WORK_FOR_PLACES: f32 = 24_000.0;
/// After this many rounds with nobody hurt it stops searching, which could find it best to wait
/// for ever.
const PATIENCE: u32 = 3;
/// How many choices it tries of the unit that is next to act. Of each other unit it tries one.
const MOST_OPTIONS: usize = 3;
const MOST_FOCUSED: usize = 4;

struct Planner<'a> {
    tactician: &'a mut Tactician,
    view: &'a View<'a>,
    party: PartyId,
    seed: u64,
    /// Those that can act, in the tactical order.
    units: Vec<&'a Unit>,
    orders_a_round: f32,
    races: u64,
}

pub fn order(
    tactician: &mut Tactician,
    view: &View<'_>,
    party: PartyId,
    seed: u64,
    order: &mut Order,
) {
    match Planner::new(tactician, view, party, seed).plans() {
        Some(mut plans) => *order = plans.swap_remove(0).order,
        None => tactician.order(view, party, Style::USUAL, order),
    }
}

pub fn weigh(tactician: &mut Tactician, view: &View<'_>, party: PartyId, seed: u64) -> Vec<Choice> {
    let Some(plans) = Planner::new(tactician, view, party, seed).plans() else {
        return tactician.weigh(view, party, Style::USUAL);
    };
    let is_shown = |&(rank, plan): &(usize, &Plan)| {
        rank == 0 || !ends_turn(plan) && plans[..rank].iter().all(|other| other.order != plan.order)
    };
    let shown = plans.iter().enumerate().filter(is_shown).flat_map(|(_, plan)| {
        plan.choices.iter().map(|&choice| choice.with_prospects(plan.prospects()))
    });
    shown.collect()
}

fn ends_turn(plan: &Plan) -> bool {
    matches!(plan.order.last(), Some(Command::EndTurn { .. }))
}

/// Roughly what an order takes here, against one in a small battle without improvising.
fn cost_of_an_order(battle: &Battle) -> f32 {
    let hexes = battle.board().columns() * battle.board().rows();
    let size = 0.75 + battle.units().len() as f32 / 48.0 + hexes as f32 / 2_000.0;
    size * if battle.rules().improvise { 2.5 } else { 1.0 }
}

/// How many orders a turn of `units` takes, if all goes on their cheapest actions.
fn most_orders(tactician: &mut Tactician, battle: &Battle, units: &[&Unit]) -> f32 {
    let orders = units.iter().map(|unit| {
        let kit = tactician.tables.kit_of(battle, unit);
        (kit.funds / kit.cheapest.max(1) as f32).max(1.0)
    });
    orders.sum::<f32>().max(1.0)
}

impl<'a> Planner<'a> {
    fn new(tactician: &'a mut Tactician, view: &'a View<'a>, party: PartyId, seed: u64) -> Self {
        let units = tactician.prepare(view, party).into_vec();
        let standing: Vec<_> = view.units().iter().filter(|unit| unit.is_up()).collect();
        let orders_a_round = most_orders(tactician, view, &standing);
        Self { tactician, view, party, seed, units, orders_a_round, races: 0 }
    }

    /// The best first. `None` where there is nothing to search, or too much for it to tell.
    fn plans(&mut self) -> Option<Vec<Plan>> {
        let cost = cost_of_an_order(self.view);
        let for_an_act = WORK_FOR_ACTS / cost / most_orders(self.tactician, self.view, &self.units);
        let for_a_place = WORK_FOR_PLACES / cost / (self.units.len() + 1) as f32;
        if self.most_plans(for_a_place) < 2 || self.view.quiet_rounds() > PATIENCE {
            return None;
        }
        let mut plans = self.acts();
        match (self.tactician.open_way(self.view, &self.units), plans.is_empty()) {
            (Some(_), true) => return None,
            (Some(_), false) => {}
            (None, true) => plans.push(self.ending(Style::USUAL, &[])),
            // With dice left to act with, a party may still do better to store them or run.
            (None, false) => {
                plans.insert(1, self.ending(Style { dash: FLIGHT.dash, ..Style::USUAL }, &[]))
            }
        }
        self.race(&mut plans, for_an_act);
        if ends_turn(&plans[0]) {
            plans = vec![self.best_ending(plans.swap_remove(0), for_a_place)];
        }
        Some(plans)
    }

    /// The things worth trying next, led by the tactical choice. Without that there are none.
    fn acts(&mut self) -> Vec<Plan> {
        let (view, usual) = (self.view, Style::USUAL);
        let Some(first) = self.first_act(usual) else { return Vec::new() };
        let (actor, mut plans) = (view.unit(first.choices[0].unit), vec![first]);
        for &unit in &self.units {
            let (skipped, count) = if unit.id == actor.id { (1, MOST_OPTIONS) } else { (0, 1) };
            let options =
                self.tactician.options(view, unit, usual, count).into_iter().skip(skipped);
            plans.extend(options.map(|(choice, order)| Plan::new(vec![choice], order, usual)));
        }
        // A single action is soon outweighed, so other aims are kept up for the whole turn.
        let mut foes: Vec<_> = view.foes(actor).collect();
        foes.sort_by_key(|foe| distance(foe.hex, actor.hex));
        let focused =
            foes.iter().take(MOST_FOCUSED).map(|foe| Style { focus: Some(foe.id), ..usual });
        for style in focused.chain([
            Style { caution: 0.0, ..usual },
            Style { caution: FLIGHT.caution, ..usual },
            Style { resting: Some(actor.id), dash: FLIGHT.dash, ..usual },
        ]) {
            plans.extend(self.first_act(style).filter(|plan| plan.order != plans[0].order));
        }
        plans
    }

    /// What the tactical level would do next in `style`, unless that is to end the turn.
    fn first_act(&mut self, style: Style) -> Option<Plan> {
        self.units.iter().find_map(|unit| {
            let (choice, order) = self.tactician.options(self.view, unit, style, 1).pop()?;
            (choice.score() > 0.0).then(|| Plan::new(vec![choice], order, style))
        })
    }
}
