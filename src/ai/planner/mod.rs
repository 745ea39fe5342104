//! `planner`: it plays a few candidate orders out on shared dice, takes the one that leaves its
//! side best off, and plans again after each roll.

mod endings;
mod luck;
mod race;

use endings::{CHARGE, FLIGHT};
use race::Plan;

use super::{
    Choice, Order,
    tactical::{Style, Tactician},
};
use crate::{
    battle::{Battle, Command, Unit, View},
    board::distance,
    content::{PartyId, UnitId},
};

/// The orders that a party turn may spend on rollouts: for all its actions together, and for
/// taking places. They count work and not time, so that a seed repeats.
const WORK_FOR_ACTS: f32 = 80_000.0;
const WORK_FOR_PLACES: f32 = 55_000.0;
/// After this many rounds with nobody hurt it stops searching, which could find it best to wait
/// for ever.
const PATIENCE: u32 = 3;
/// How many choices it tries of the unit that is next to act. Of each other unit it tries one.
const MOST_OPTIONS: usize = 3;
const MOST_FOCUSED: usize = 4;
const FEWEST_PLANS: usize = 3;
const STEPWISE: Style = Style { is_stepwise: true, ..Style::USUAL };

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
    *order = Planner::new(tactician, view, party, seed).plans().swap_remove(0).order;
}

/// What it would do and then the other plans, and whether it would end the turn.
pub fn weigh(
    tactician: &mut Tactician,
    view: &View<'_>,
    party: PartyId,
    seed: u64,
) -> (Vec<Choice>, bool) {
    let plans = Planner::new(tactician, view, party, seed).plans();
    let shown = plans.iter().take(1).chain(plans[1..].iter().filter(|plan| !ends_turn(plan)));
    let choices = shown.flat_map(|plan| {
        let choices = Choice::of_order(view, &plan.order).into_iter();
        choices.map(|choice| Choice { prospects: plan.prospects(), ..choice })
    });
    (choices.collect(), ends_turn(&plans[0]))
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
fn most_orders<'a>(battle: &Battle, units: impl Iterator<Item = &'a Unit>) -> f32 {
    let orders = units.map(|unit| {
        let price = |&action| {
            let (cost, timeslots) = battle.price(unit, action);
            cost.total() + timeslots
        };
        let cheapest = battle.actions(unit).iter().map(price).min().unwrap_or(u32::MAX);
        (unit.profile.turn.funds() as f32 / cheapest.max(1) as f32).max(1.0)
    });
    orders.sum::<f32>().max(1.0)
}

impl<'a> Planner<'a> {
    fn new(tactician: &'a mut Tactician, view: &'a View<'a>, party: PartyId, seed: u64) -> Self {
        let units = view.members(party).filter(|unit| unit.can_act()).collect();
        let orders_a_round = most_orders(view, view.units().iter().filter(|unit| unit.is_up()));
        Self { tactician, view, party, seed, units, orders_a_round, races: 0 }
    }

    /// The best first, and at least one.
    fn plans(&mut self) -> Vec<Plan> {
        let cost = cost_of_an_order(self.view);
        let for_an_act = WORK_FOR_ACTS / cost / most_orders(self.view, self.units.iter().copied());
        let is_patient = self.view.quiet_rounds() <= PATIENCE;
        // In a large battle one blow can't be told from another, and all the work goes on places.
        let weighs_acts = is_patient && self.most_plans(for_an_act) >= FEWEST_PLANS;
        let for_places = (WORK_FOR_PLACES + if weighs_acts { 0.0 } else { WORK_FOR_ACTS }) / cost;
        let mut plans = match self.tactician.next_act(self.view, self.party, STEPWISE) {
            None => Vec::new(),
            Some((_, order)) if !weighs_acts => return vec![Plan::new(order, Style::USUAL)],
            Some((actor, order)) => self.acts(actor, order),
        };
        // With dice left to act with, a party may still do better to store them or run.
        plans.insert(plans.len().min(1), self.ending(Style::USUAL, &[]));
        self.race(&mut plans, for_an_act);
        if ends_turn(&plans[0]) && is_patient {
            plans = vec![self.best_ending(plans.swap_remove(0), for_places)];
        }
        plans
    }

    /// The things worth trying next, led by the tactical choice of `first` for `actor`.
    fn acts(&mut self, actor: UnitId, first: Order) -> Vec<Plan> {
        let (view, mut plans) = (self.view, vec![Plan::new(first, Style::USUAL)]);
        for &unit in &self.units {
            let (skipped, count) = if unit.id == actor { (1, MOST_OPTIONS) } else { (0, 1) };
            let options = self.tactician.options(view, unit.id, STEPWISE, count).into_iter();
            plans.extend(options.skip(skipped).map(|(_, order)| Plan::new(order, Style::USUAL)));
        }
        // A single action is soon outweighed, so other aims are kept up for the whole turn.
        let mut foes: Vec<_> = view.foes(view.unit(actor)).collect();
        foes.sort_by_key(|foe| distance(foe.hex, view.unit(actor).hex));
        let focused =
            foes.iter().take(MOST_FOCUSED).map(|foe| Style { focus: Some(foe.id), ..Style::USUAL });
        for style in focused.chain([CHARGE, FLIGHT, Style { resting: Some(actor), ..Style::USUAL }])
        {
            let next =
                self.tactician.next_act(view, self.party, Style { is_stepwise: true, ..style });
            let order = next.map(|(_, order)| order).filter(|order| *order != plans[0].order);
            plans.extend(order.map(|order| Plan::new(order, style)));
        }
        plans
    }
}
