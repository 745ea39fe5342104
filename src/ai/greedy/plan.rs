//! The best use of the rest of a unit's turn: where to stand, and how to spend what it has there.

use smallvec::SmallVec;

use super::worth::{Appraiser, hazard_harm};
use crate::{
    battle::{Aim, Battle, Route, Strike, Unit},
    board::{Direction, Hex, distance},
    content::{ActionId, Area, Effect, FluxPool, Targets},
};

/// Less than this is not worth the dice.
const NEGLIGIBLE: f64 = 1e-6;
/// Small charges that keep a unit still unless moving gains something.
const STEP_CHARGE: f64 = 1e-8;
const BOUGHT_SPEED_CHARGE: f64 = 0.05;
/// What a plan is charged for each hazard that its path enters.
const HAZARD_HARM: f64 = 3.0;
/// The chance that a Concord lasts a turn and still finds its target.
const CONCORD_HOLDS: f64 = 0.85;
/// Bounds the search among ways to spend a very large turn. The first way tried is the greedy one.
const MOST_SPENDINGS: u32 = 400;

pub struct Plan {
    pub stand: Hex,
    /// The first thing to do there.
    pub action: ActionId,
    pub aim: Aim,
    /// The dice of a named type that the whole plan needs.
    pub typed_dice: FluxPool,
    /// Whether it attacks or heals.
    pub is_urgent: bool,
    /// Its worth for each die or timeslot that it takes.
    pub yields: f64,
    score: f64,
}

/// An action's best aim from one hex.
#[derive(Clone, Copy)]
struct Offer {
    action: ActionId,
    aim: Aim,
    worth: f64,
    typed: FluxPool,
    price: u32,
    times: u32,
}

/// An action with the aims that might be worth it.
struct Choice {
    action: ActionId,
    /// Each aim's worth without and with cover, once known.
    aims: Vec<(Aim, [Option<f64>; 2])>,
    /// Its worth changes with the user's hex in other ways than cover.
    is_positional: bool,
}

impl Choice {
    fn new(
        appraiser: &mut Appraiser,
        battle: &Battle,
        unit: &Unit,
        id: ActionId,
        farthest_stop: u32,
    ) -> Self {
        let action = &battle.content()[id];
        let radius = match action.area {
            Some(Area::Burst(metres)) => battle.rules().hexes(metres),
            _ => 0,
        };
        let near = farthest_stop + battle.range(id) + radius;
        let mut others =
            battle.units().iter().filter(|u| u.is_on_board() && distance(unit.hex, u.hex) <= near);
        let mut aims: Vec<Aim> = if action.is_directed() {
            let anybody =
                others.any(|other| action.is_friendly() || !battle.are_allies(unit, other));
            Direction::ALL.into_iter().filter(|_| anybody).map(Aim::Direction).collect()
        } else if action.targets == Targets::Hex {
            let summons = action.all_effects().any(|effect| matches!(effect, Effect::Summon(_)));
            let helps = summons || action.heals();
            let marks =
                others.filter(|other| helps || (other.is_up() && !battle.are_allies(unit, other)));
            // The rim of a wide burst matters less than the time that trying all of it takes.
            let mut hexes: Vec<_> =
                marks.flat_map(|mark| battle.board().within(mark.hex, radius.min(2))).collect();
            hexes.sort_by_key(|hex| (hex.y, hex.x));
            hexes.dedup();
            hexes.into_iter().map(Aim::Hex).collect()
        } else {
            others.map(|other| Aim::Unit(other.id)).collect()
        };
        aims.retain(|&aim| {
            battle.check_target(Strike { user: unit.id, from: unit.hex, action: id, aim }).is_ok()
        });
        if action.area.is_none() && action.is_friendly() {
            // Help that nobody needs is worth as little from any hex.
            aims.retain(|&aim| {
                appraiser.strike(battle, Strike { user: unit.id, from: unit.hex, action: id, aim })
                    > NEGLIGIBLE
            });
        }
        if battle.is_building(unit, id) {
            return Self::first_steps(appraiser, battle, unit, id, &aims);
        }
        let conducts = aims.iter().any(|&aim| {
            !battle
                .conducted_hexes(Strike { user: unit.id, from: unit.hex, action: id, aim })
                .is_empty()
        });
        let shoves = !battle.shoves(action.all_effects()).is_empty();
        let is_positional = action.is_directed()
            || shoves
            || conducts
            || action.moves.is_some()
            || (action.area.is_some() && action.is_friendly());
        Self {
            action: id,
            aims: aims.into_iter().map(|aim| (aim, [None; 2])).collect(),
            is_positional,
        }
    }

    /// A step of a Concord is worth its share, by price, of what the recipe could do now.
    fn first_steps(
        appraiser: &mut Appraiser,
        battle: &Battle,
        unit: &Unit,
        id: ActionId,
        aims: &[Aim],
    ) -> Self {
        let worths = aims.iter().map(|&aim| {
            appraiser.strike(battle, Strike { user: unit.id, from: unit.hex, action: id, aim })
        });
        let later = &battle.content()[id].delays[battle.steps_paid(unit, id)..];
        let (now, to_come) = (
            battle.price(unit, id).0.total().max(1),
            later.iter().map(|step| step.total()).sum::<u32>(),
        );
        let share =
            f64::from(now) / f64::from(now + to_come) * CONCORD_HOLDS.powi(later.len() as i32);
        let worth = Some(worths.fold(0.0, f64::max) * share).filter(|&worth| worth > NEGLIGIBLE);
        Self {
            action: id,
            aims: worth.map(|_| (Aim::Unit(unit.id), [worth; 2])).into_iter().collect(),
            is_positional: false,
        }
    }

    fn best_from(
        &mut self,
        appraiser: &mut Appraiser,
        battle: &Battle,
        unit: &Unit,
        from: Hex,
    ) -> Option<(Aim, f64)> {
        if battle.is_building(unit, self.action) {
            return self.aims.first().and_then(|&(aim, [worth, _])| Some((aim, worth?)));
        }
        let mut best = None;
        let mut to_beat = NEGLIGIBLE;
        for (aim, known) in &mut self.aims {
            let strike = Strike { user: unit.id, from, action: self.action, aim: *aim };
            let origin = battle.origin(strike);
            if distance(from, origin) > battle.range(self.action) {
                continue;
            }
            let is_positional = self.is_positional
                || (origin != from || matches!(aim, Aim::Hex(_))) && battle.in_shape(strike, from);
            let is_beaten = !is_positional && known[0].is_some_and(|worth| worth <= to_beat);
            let is_refused =
                || battle.is_aim_in_doubt(self.action) && battle.check_aim(strike).is_err();
            if is_beaten || !battle.board().sees(from, origin) || is_refused() {
                continue;
            }
            let worth = if is_positional {
                appraiser.strike(battle, strike)
            } else {
                let covered = usize::from(battle.board().cover(from, origin).is_some());
                *known[covered].get_or_insert_with(|| appraiser.strike(battle, strike))
            };
            if worth > to_beat {
                (best, to_beat) = (Some((*aim, worth)), worth);
            }
        }
        best
    }
}

fn choices(
    appraiser: &mut Appraiser,
    battle: &Battle,
    unit: &Unit,
    farthest_stop: u32,
) -> Vec<Choice> {
    let usable = battle.actions(unit).iter().filter(|&&id| battle.check_usable(unit, id).is_ok());
    // A held Concord is finished before any other recipe, which would break it.
    let breaks_concord = |id: ActionId| {
        battle.content()[id].potential > 0 && unit.concord.is_some_and(|held| held.action != id)
    };
    let choices = usable
        .filter(|&&id| !breaks_concord(id))
        .map(|&id| Choice::new(appraiser, battle, unit, id, farthest_stop));
    choices.filter(|choice| !choice.aims.is_empty()).collect()
}

/// How many times in a row `action` is likely to be worth as much at `aim`.
fn repeats(battle: &Battle, unit: &Unit, id: ActionId, aim: Aim) -> u32 {
    let action = &battle.content()[id];
    let dice = action
        .effects(1)
        .filter_map(Effect::damage)
        .map(|damage| battle.content()[damage.dice].mean());
    let damage: f64 = dice.sum();
    let useful = match aim {
        _ if action.cooldown > 0
            || !action.delays.is_empty()
            || action.all_effects().all(|effect| effect.damage().is_none()) =>
        {
            1
        }
        Aim::Unit(target) => 1 + (f64::from(battle.unit(target).hp) / damage.max(1.0)) as u32,
        _ => u32::MAX,
    };
    useful.min(battle.uses_left(unit, id).map_or(u32::MAX, u32::from))
}

/// The best plan from any of `stops`, which lie within `stride`, if any does any good.
pub fn best<Stops: Iterator<Item = (Hex, Route)>>(
    appraiser: &mut Appraiser,
    battle: &Battle,
    unit: &Unit,
    stride: u32,
    stops: impl FnOnce() -> Stops,
) -> Option<Plan> {
    let mut choices = choices(appraiser, battle, unit, stride);
    if choices.is_empty() {
        return None;
    }
    let mut best: Option<Plan> = None;
    for (stand, route) in stops() {
        let funds = battle.funds(unit) - route.price;
        let mut offers = SmallVec::<[Offer; 6]>::new();
        for choice in &mut choices {
            let (action, (cost, timeslots)) = (choice.action, battle.price(unit, choice.action));
            let price = cost.total() + timeslots;
            if price <= funds
                && let Some((aim, worth)) = choice.best_from(appraiser, battle, unit, stand)
            {
                let times = repeats(battle, unit, action, aim);
                offers.push(Offer { action, aim, worth, typed: cost.typed, price, times });
            }
        }
        offers.sort_by(|a, b| {
            (b.worth / f64::from(b.price)).total_cmp(&(a.worth / f64::from(a.price)))
        });
        let spending = spend(&offers, unit.flux, funds, &mut { MOST_SPENDINGS });
        let Some(first) = spending.first else { continue };
        let score = spending.worth
            - STEP_CHARGE * f64::from(route.speed)
            - BOUGHT_SPEED_CHARGE.min(spending.worth / 100.0) * f64::from(route.price)
            - (HAZARD_HARM * f64::from(route.hazards)).min(spending.worth * 0.9)
            - hazard_harm(battle, stand, unit);
        if best.as_ref().is_none_or(|best| score > best.score) {
            let is_urgent = spending.used.iter().any(|&id| is_urgent(battle, id));
            best = Some(Plan {
                stand,
                action: first.action,
                aim: first.aim,
                typed_dice: spending.typed,
                is_urgent,
                yields: spending.worth / f64::from(spending.price + route.price),
                score,
            });
        }
    }
    best
}

fn is_urgent(battle: &Battle, action: ActionId) -> bool {
    let action = &battle.content()[action];
    !action.is_friendly() || action.heals()
}

#[derive(Default)]
struct Spending {
    worth: f64,
    price: u32,
    typed: FluxPool,
    first: Option<Offer>,
    used: SmallVec<[ActionId; 4]>,
}

/// The most that `offers` are worth within `funds`. Any die pays for `Any`, so a set of actions
/// is affordable when its typed dice are in `pool` and its total is within `funds`.
fn spend(offers: &[Offer], pool: FluxPool, funds: u32, tries: &mut u32) -> Spending {
    let Some((offer, rest)) = offers.split_first() else { return Spending::default() };
    let mut needs = SmallVec::<[FluxPool; 8]>::from_slice(&[FluxPool::EMPTY]);
    for times in 1..=offer.times.min(funds / offer.price) {
        let need = needs[times as usize - 1] + offer.typed;
        if !pool.holds(need) {
            break;
        }
        needs.push(need);
    }
    let mut best = Spending::default();
    for (times, &need) in needs.iter().enumerate().rev() {
        let mut spending = spend(rest, pool - need, funds - times as u32 * offer.price, tries);
        if times > 0 {
            spending.worth += offer.worth * times as f64;
            spending.price += offer.price * times as u32;
            spending.typed = spending.typed + need;
            spending.first = Some(*offer);
            spending.used.push(offer.action);
        }
        if spending.worth > best.worth {
            best = spending;
        }
        *tries = tries.saturating_sub(1);
        if *tries == 0 {
            break;
        }
    }
    best
}
