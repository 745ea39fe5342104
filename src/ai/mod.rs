//! The AI: it reads a battle as its party sees it, and returns one command.
//!
//! Each unit picks the hex from which the rest of its turn is worth the most, and thinks again
//! after every roll. A choice depends on the battle alone; what [`Ai`] keeps is only caches.

mod approach;
mod dice;
mod hero_point;
mod improvise;
mod plan;
mod stand;
mod worth;

#[cfg(test)]
mod tests;

pub use dice::{affinity_choice, best_store, payment};
pub use improvise::{plain_offer, stands as stands_for_deed};
pub use stand::{stand_covering, stand_for};

use std::cell::LazyCell;

use crate::{
    battle::{Audience, Battle, Command, Decision, Deed, Route, Unit, View},
    board::{Hex, distance},
    content::{Cost, FluxPool, Objective, PartyId},
};

/// A deed that yields fewer HP than this for each die is not worth dice that could be stored.
const LEAST_DEED_YIELD: f64 = 2.0;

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
            Decision::Push(unit) => {
                let view = battle.view(Audience::Team(battle.team(battle.unit(unit))));
                let pushes =
                    improvise::should_push(&mut self.appraiser, &view, view.attempt_open()?);
                if pushes { Command::Push { helpers: Vec::new() } } else { Command::LetGo }
            }
            Decision::HeroPoint(unit) => {
                let view = battle.view(Audience::Team(battle.team(battle.unit(unit))));
                Command::HeroPoint { spend: hero_point::should_spend(&mut self.appraiser, &view) }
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
        if let Some(deed) = improvise::best(&mut self.appraiser, view, unit, || &reach, to_beat) {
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

    /// What a deed's side could expect from it, in HP.
    pub fn deed_worth(&mut self, view: &View<'_>, deed: Deed) -> f64 {
        view.intent_of(deed)
            .map_or(0.0, |intent| improvise::worth(&mut self.appraiser, view, deed, intent))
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

fn improvise_command(deed: Deed) -> Command {
    Command::Improvise { deed, helpers: Vec::new(), words: String::new() }
}

/// Where the foe stands whom a frightened enemy won't go nearer to.
fn dreaded(battle: &Battle, unit: &Unit) -> Option<Hex> {
    let fears = unit
        .statuses
        .iter()
        .filter(|active| battle.content()[active.status].daunts && !battle.sheet(unit).is_hero());
    fears
        .filter_map(|active| active.giver)
        .map(|id| battle.unit(id))
        .find(|&foe| battle.is_known_foe(unit, foe))
        .map(|foe| foe.hex)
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
