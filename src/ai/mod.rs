//! The AI: it reads a battle as its party sees it, and returns one command.
//!
//! Each unit picks the hex from which the rest of its turn is worth the most, and thinks again
//! after every roll. A choice depends on the battle alone; what [`Ai`] keeps is only caches.

mod approach;
mod dice;
mod plan;
mod stand;
mod worth;

#[cfg(test)]
mod tests;

pub use dice::{affinity_choice, dice_to_keep, payment};
pub use stand::{stand_covering, stand_for};

use std::cell::LazyCell;

use crate::{
    battle::{Audience, Battle, Command, Decision, Route, Unit, View},
    board::Hex,
    content::{Cost, FluxPool, Objective, PartyId},
};

/// Plays battles of one setup.
#[derive(Default)]
pub struct Ai {
    appraiser: worth::Appraiser,
    dead_ends: approach::DeadEnds,
}

impl Ai {
    /// The next command for whoever the battle is waiting for, until it is over.
    pub fn decide(&mut self, battle: &Battle) -> Option<Command> {
        Some(match battle.decision() {
            Decision::Over(_) => return None,
            Decision::Initiative => Command::RollInitiative,
            Decision::StartTurn => Command::StartTurn,
            Decision::Focus(unit) => {
                Command::Focus { unit, affinity: affinity_choice(battle, battle.unit(unit)) }
            }
            Decision::Orders(party) => {
                self.order(&battle.view(Audience::Team(battle.setup().party(party).team)), party)
            }
        })
    }

    /// Goes on with whoever acted last, then asks the others in turn.
    fn order(&mut self, view: &View<'_>, party: PartyId) -> Command {
        let (earlier, later) = view.units().split_at(view.last_actor().map_or(0, |id| id.index()));
        let mut ready = later.iter().chain(earlier).filter(|unit| unit.can_act());
        ready.find_map(|unit| self.step(view, unit)).unwrap_or_else(|| {
            let heroes = view.members(party).filter(|unit| unit.can_act() && !unit.flux.is_empty());
            Command::EndTurn {
                stored: heroes.map(|hero| (hero.id, dice_to_keep(view, hero))).collect(),
            }
        })
    }

    fn step(&mut self, view: &View<'_>, unit: &Unit) -> Option<Command> {
        if view.funds(unit) == 0 && view.speed_left(unit) == 0 {
            return None;
        }
        // Most units on a large map are near nobody, and need no reach.
        let reach = LazyCell::new(|| view.reach(unit));
        let go = |to: Hex, reserved: FluxPool| match reach.route(to)?.price {
            0 => Some(Command::Move { unit: unit.id, path: reach.path(to)? }),
            price => Some(buy_speed(view, unit, price, reserved)),
        };
        if let Some(command) = goals(view, unit)
            .filter(|&goal| goal != unit.hex)
            .find_map(|goal| go(goal, FluxPool::EMPTY))
        {
            return Some(command);
        }
        // Guarding and the like wait until the unit has closed in, or it would never leave.
        let plan = match plan::best(&mut self.appraiser, view, unit, view.stride(unit), || {
            reach.stops()
        }) {
            Some(plan) if plan.is_urgent => Some(plan),
            _ => match approach::advance(&mut self.appraiser, &mut self.dead_ends, view, unit) {
                Some(command) => return Some(command),
                None => plan::best(&mut self.appraiser, view, unit, 0, || {
                    [(unit.hex, Route::default())].into_iter()
                }),
            },
        };
        match plan {
            Some(plan) if plan.stand != unit.hex => go(plan.stand, plan.typed_dice),
            Some(plan) => {
                let (cost, _) = view.price(unit, plan.action);
                let dice = payment(view, unit, cost, plan.typed_dice - cost.typed);
                Some(Command::Act { unit: unit.id, action: plan.action, aim: plan.aim, dice })
            }
            None if view.is_hazard(unit.hex) => {
                let mut free =
                    reach.stops().filter(|(_, route)| route.price == 0 && route.hazards == 0);
                go(free.find(|&(hex, _)| !view.is_hazard(hex))?.0, FluxPool::EMPTY)
            }
            None => None,
        }
    }

    /// What `unit` could expect from using `strike`, in HP. Above 0 is good for its side.
    pub fn worth(&mut self, view: &View<'_>, strike: crate::battle::Strike) -> f64 {
        self.appraiser.strike(view, strike)
    }

    /// Whether `unit` could still get an attack in this turn.
    pub fn has_attack_left(&mut self, view: &View<'_>, unit: &Unit) -> bool {
        unit.can_act() && plan::can_attack(&mut self.appraiser, view, unit)
    }
}

/// The hexes on which `unit` would win the battle.
fn goals<'a>(battle: &'a Battle, unit: &Unit) -> impl Iterator<Item = Hex> + 'a {
    let places =
        battle.setup().objectives_of(battle.team(unit)).flat_map(|objective| match objective {
            Objective::Reach(places) => places.as_slice(),
            _ => &[],
        });
    places.copied()
}

/// Gives up `price` in dice, or the first timeslot of that many.
pub fn buy_speed(battle: &Battle, unit: &Unit, price: u32, reserved: FluxPool) -> Command {
    let cost = Cost { typed: FluxPool::EMPTY, any: price };
    Command::BuySpeed { unit: unit.id, dice: payment(battle, unit, cost, reserved) }
}
