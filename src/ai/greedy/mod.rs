//! `greedy`, the yardstick that the other levels are measured against. Its play stays as it is.
//!
//! Each unit picks the hex from which the rest of its turn is worth the most, and thinks again
//! after every roll. It never looks at what the foe will do next.

mod approach;
mod deeds;
mod hero_point;
mod plan;
mod worth;

use std::cell::LazyCell;

use super::{buy_speed, dice, dreaded, goals, improvise_command, payment};
use crate::{
    battle::{Battle, Command, Decision, Route, Unit, View},
    board::{Hex, distance},
    content::{FluxPool, PartyId},
};

/// A deed that yields fewer HP than this for each die is not worth dice that could be stored.
const LEAST_DEED_YIELD: f64 = 2.0;

#[derive(Default)]
pub struct Greedy {
    appraiser: worth::Appraiser,
    dead_ends: approach::DeadEnds,
}

impl Greedy {
    /// Goes on with whoever acted last, then asks the others in turn.
    pub fn order(&mut self, view: &View<'_>, party: PartyId) -> Command {
        let (earlier, later) = view.units().split_at(view.last_actor().map_or(0, |id| id.index()));
        let mut ready = later.iter().chain(earlier).filter(|unit| unit.can_act());
        ready.find_map(|unit| self.step(view, unit)).unwrap_or_else(|| {
            let heroes = view.members(party).filter(|unit| unit.can_act() && !unit.flux.is_empty());
            Command::EndTurn {
                stored: heroes.map(|hero| (hero.id, dice::dice_to_keep(view, hero))).collect(),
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
        let dreaded = dreaded(view, unit);
        let dares =
            |hex: Hex| dreaded.is_none_or(|foe| distance(hex, foe) >= distance(unit.hex, foe));
        let stops = || reach.stops().filter(|&(hex, _)| dares(hex));
        let urgent = plan::best(&mut self.appraiser, view, unit, view.stride(unit), stops)
            .filter(|plan| plan.is_urgent);
        let to_beat =
            urgent.as_ref().map_or(LEAST_DEED_YIELD, |plan| plan.yields.max(LEAST_DEED_YIELD));
        if let Some(deed) = deeds::best(&mut self.appraiser, view, unit, || &reach, to_beat) {
            return if deed.from == unit.hex {
                Some(improvise_command(deed))
            } else {
                go(deed.from, deed.dice)
            };
        }
        // Guarding and the like wait until the unit has closed in, or it would never leave.
        if urgent.is_none()
            && dreaded.is_none()
            && let Some(command) =
                approach::advance(&mut self.appraiser, &mut self.dead_ends, view, unit)
        {
            return Some(command);
        }
        let here = || [(unit.hex, Route::default())].into_iter();
        match urgent.or_else(|| plan::best(&mut self.appraiser, view, unit, 0, here)) {
            Some(plan) if plan.stand != unit.hex => go(plan.stand, plan.typed_dice),
            Some(plan::Plan { action, aim, typed_dice, .. }) => {
                let (cost, _) = view.price(unit, action);
                let dice = payment(view, unit, cost, typed_dice - cost.typed);
                Some(match view.is_building(unit, action) {
                    true => Command::Build { unit: unit.id, action, dice },
                    false => Command::Act { unit: unit.id, action, aim, dice },
                })
            }
            None => go(refuge(view, unit, stops)?, FluxPool::EMPTY),
        }
    }

    /// The answer to a question that is open, if it is one to think about.
    pub fn answer(&mut self, view: &View<'_>) -> Option<Command> {
        let appraiser = &mut self.appraiser;
        Some(match view.decision() {
            Decision::React(_) => {
                let reaction = view.reaction_offer()?;
                let (bearer, strike) =
                    (view.unit(reaction.firing.bearer), view.reaction_strike(reaction));
                let cost = view.price(bearer, strike.action).0;
                let dice = payment(view, bearer, cost, FluxPool::EMPTY);
                let pays = appraiser.strike(view, strike) >= 0.0;
                Command::React { dice: pays.then_some(dice), always: false }
            }
            Decision::Push(_) => match deeds::should_push(appraiser, view, view.attempt_open()?) {
                true => Command::Push { helpers: Vec::new() },
                false => Command::LetGo,
            },
            Decision::HeroPoint(_) => {
                Command::HeroPoint { spend: hero_point::should_spend(appraiser, view) }
            }
            _ => return None,
        })
    }
}

/// Where a unit with nothing else to do gets out of the fire, or into water if it is burning.
fn refuge<Stops: Iterator<Item = (Hex, Route)>>(
    battle: &Battle,
    unit: &Unit,
    stops: impl FnOnce() -> Stops,
) -> Option<Hex> {
    let harm = |hex| worth::hazard_harm(battle, hex, unit);
    let is_burning =
        unit.statuses.iter().any(|active| battle.content()[active.status].damage.is_some());
    let stops = (is_burning || harm(unit.hex) > 0.0).then(stops)?;
    let free =
        stops.filter(|(_, route)| route.price == 0 && route.hazards == 0).map(|(hex, _)| hex);
    free.min_by(|&a, &b| harm(a).total_cmp(&harm(b))).filter(|&hex| harm(hex) < harm(unit.hex))
}
