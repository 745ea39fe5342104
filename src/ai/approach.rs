//! Closing in when nothing can be reached this turn: round walls, hazards and other units.

use std::{
    collections::HashMap,
    hash::{DefaultHasher, Hash, Hasher},
};

use super::{buy_speed, goals, worth::Appraiser};
use crate::{
    battle::{Aim, Battle, Command, Presence, Strike, Unit},
    board::{Field, Hex, Path, distance},
    content::{ActionId, Area, FluxPool, Targets, Turn, UnitId},
};

/// The detour, in Speed, that a unit makes to keep out of a hazard.
const HAZARD_DETOUR: u32 = 6;
/// And the one that it makes for a place of its own, rather than queue behind an ally.
const QUEUE_DETOUR: u32 = 8;
const NEAREST_MARKS: usize = 6;

/// For each unit, the state of the board in which it last found no way to anybody. Parties that
/// are walled off would otherwise search the whole map on every turn up to the round limit.
#[derive(Default)]
pub struct DeadEnds(HashMap<UnitId, u64>);

/// Somebody worth going to, and the action to use on them.
#[derive(Clone, Copy, Hash)]
struct Mark {
    hex: Hex,
    action: ActionId,
}

pub fn advance(
    appraiser: &mut Appraiser,
    dead_ends: &mut DeadEnds,
    battle: &Battle,
    unit: &Unit,
) -> Option<Command> {
    let (free, buyable) =
        (battle.speed_left(unit), buyable_speed(battle, unit, battle.funds(unit)));
    if free + buyable == 0 {
        return None;
    }
    let goals: Vec<_> = goals(battle, unit).collect();
    let (preferred, all) = marks(appraiser, battle, unit);
    if goals.is_empty() && all.is_empty() {
        return search_for_the_unseen(battle, unit);
    }
    let state = fingerprint(battle, unit, &all);
    if dead_ends.0.get(&unit.id) == Some(&state) {
        return None;
    }
    let path_to_any =
        |marks: &[Mark]| find_path(battle, unit, marks, |hex, mark| can_strike(battle, hex, mark));
    let to_goal = find_path(battle, unit, &goals, |hex, goal| hex == goal);
    let is_racing = to_goal.is_some();
    let Some(path) = to_goal.or_else(|| path_to_any(&preferred)).or_else(|| path_to_any(&all))
    else {
        dead_ends.0.insert(unit.id, state);
        return None;
    };

    let has_moved = unit.turn.is_some_and(|turn| turn.speed_spent > 0);
    let steps_within = |speed: u32| {
        let mut left = Some(speed);
        let within = path.iter().take_while(|&&hex| {
            left = left
                .zip(battle.board().ground(hex).cost)
                .and_then(|(left, cost)| left.checked_sub(cost.into()));
            left.is_some()
        });
        let within = &path[..within.count()];
        let is_free = |hex: &Hex| battle.conscious_at(*hex, unit.id).is_none();
        // It stops in a hazard only if a whole turn's move can't get it across.
        let safe = within.iter().rposition(|hex| is_free(hex) && !battle.is_hazard(*hex));
        safe.or_else(|| within.iter().rposition(is_free).filter(|_| !has_moved))
            .map(|last| last + 1)
    };
    if let Some(steps) = steps_within(free) {
        return Some(Command::Move { unit: unit.id, path: path[..steps].into() });
    }
    // A hero's dice are for attacks, unless they are the only way to move at all.
    let may_buy = !battle.sheet(unit).is_hero() || !has_moved || is_racing;
    let offer =
        battle.speed_offer(unit).filter(|_| may_buy && steps_within(free + buyable).is_some())?;
    Some(buy_speed(battle, unit, offer.price, FluxPool::EMPTY))
}

fn buyable_speed(battle: &Battle, unit: &Unit, funds: u32) -> u32 {
    battle.speed_offer(unit).map_or(0, |offer| funds / offer.price * offer.hexes)
}

/// The nearest few worth going to, each with the best action; and everybody, with any action.
/// Allies count only for a unit that can do nothing to any foe.
fn marks(appraiser: &mut Appraiser, battle: &Battle, unit: &Unit) -> (Vec<Mark>, Vec<Mark>) {
    let (Turn::Focus(allowance) | Turn::Timeslots(allowance)) = battle.allowance(unit);
    let mut marks_among = |friendly: bool| {
        let mut yields = Vec::new();
        for &id in battle.actions(unit) {
            let (action, (cost, timeslots)) = (&battle.content()[id], battle.price(unit, id));
            let price = cost.total() + timeslots;
            let is_live =
                battle.uses_left(unit, id) != Some(0) && price <= allowance + battle.storage(unit);
            if !is_live || action.is_friendly() != friendly || action.targets == Targets::Own {
                continue;
            }
            let is_mark = |other: &&Unit| {
                other.id != unit.id
                    && other.is_on_board()
                    && battle.are_allies(unit, other) == friendly
                    && (friendly || other.is_up())
            };
            let readiness = 1.0 / f64::from(unit.usage_of(id).cooldown.max(1).pow(2));
            for other in battle.units().iter().filter(is_mark) {
                let strike =
                    Strike { user: unit.id, from: other.hex, action: id, aim: Aim::Unit(other.id) };
                let worth = appraiser.on_unit(battle, strike, &battle.row_odds(strike), other);
                // A push does nothing from here, but may from the right side.
                if worth > 0.0 || (!friendly && battle.shoves(action, usize::MAX).next().is_some())
                {
                    yields.push((
                        Mark { hex: other.hex, action: id },
                        readiness * worth / f64::from(price),
                    ));
                }
            }
        }
        yields
    };
    let mut yields = marks_among(false);
    if yields.is_empty() {
        yields = marks_among(true);
    }
    let nearness = |mark: &Mark| (distance(unit.hex, mark.hex), mark.hex.y, mark.hex.x);
    yields.sort_by(|a, b| nearness(&a.0).cmp(&nearness(&b.0)).then(b.1.total_cmp(&a.1)));
    let all: Vec<_> = yields.into_iter().map(|(mark, _)| mark).collect();
    let preferred =
        all.chunk_by(|a, b| a.hex == b.hex).map(|same| same[0]).take(NEAREST_MARKS).collect();
    (preferred, all)
}

fn can_strike(battle: &Battle, from: Hex, Mark { hex, action }: Mark) -> bool {
    let near_enough = match battle.content()[action].area {
        Some(Area::Burst(metres)) if battle.range(action) == 0 => {
            distance(from, hex) <= battle.rules().hexes(metres)
        }
        _ => battle.in_range(action, from, hex),
    };
    near_enough && battle.board().sees(from, hex)
}

/// The way to the nearest hex that `serves` any of `wanted`. It is empty if the unit is on one.
fn find_path<T: Copy>(
    battle: &Battle,
    unit: &Unit,
    wanted: &[T],
    serves: impl Fn(Hex, T) -> bool,
) -> Option<Path> {
    let is_goal = |hex| wanted.iter().any(|&one| serves(hex, one));
    if wanted.is_empty() || is_goal(unit.hex) {
        return (!wanted.is_empty()).then(Path::new);
    }
    let (Turn::Focus(allowance) | Turn::Timeslots(allowance)) = battle.allowance(unit);
    let stride = battle.free_speed(unit) + buyable_speed(battle, unit, allowance);
    let mut foes: Vec<_> = battle.foes(unit).map(|foe| foe.hex.to_array()).collect();
    foes.sort_unstable();
    let enter = |hex: Hex| {
        let cost = u32::from(battle.board().ground(hex).cost?);
        let open = cost <= stride && foes.binary_search(&hex.to_array()).is_err();
        open.then(|| cost + if battle.is_hazard(hex) { HAZARD_DETOUR } else { 0 })
    };
    let (mut free_goal, mut taken_goal) = (None, None);
    let field = Field::explore(battle.board(), unit.hex, u32::MAX, enter, |hex, cost| {
        if free_goal.is_some() || taken_goal.is_some_and(|(_, taken)| cost > taken + QUEUE_DETOUR) {
            return false;
        }
        if is_goal(hex) {
            match battle.conscious_at(hex, unit.id) {
                None => free_goal = Some(hex),
                Some(_) => taken_goal = taken_goal.or(Some((hex, cost))),
            }
        }
        true
    });
    field.path_to(free_goal.or(taken_goal.map(|(hex, _)| hex))?)
}

/// A digest of all that decides whether there is a way.
fn fingerprint(battle: &Battle, unit: &Unit, marks: &[Mark]) -> u64 {
    let mut hasher = DefaultHasher::new();
    let (Turn::Focus(allowance) | Turn::Timeslots(allowance)) = battle.allowance(unit);
    (
        battle.board().revision(),
        unit.hex,
        battle.speed(unit),
        allowance,
        unit.sheet,
        unit.party,
        marks,
    )
        .hash(&mut hasher);
    battle.foes(unit).for_each(|foe| foe.hex.hash(&mut hasher));
    hasher.finish()
}

/// With only concealed foes left, it walks about in the hope of bumping into one.
fn search_for_the_unseen(battle: &Battle, unit: &Unit) -> Option<Command> {
    let has_moved = unit.turn.is_some_and(|turn| turn.speed_spent > 0);
    if has_moved || battle.units().iter().all(|other| other.presence != Presence::Unseen) {
        return None;
    }
    let reach = battle.reach_with(unit, battle.speed_left(unit), 0);
    let stops: Vec<_> =
        reach.stops().filter(|(_, route)| route.speed > 0 && route.hazards == 0).collect();
    let far_half = &stops[stops.len() / 2..];
    let whim = crate::dice::battle_seed(battle.round().into(), unit.id.0.into());
    let (to, _) = far_half[(whim.checked_rem(far_half.len() as u64)?) as usize];
    Some(Command::Move { unit: unit.id, path: reach.path(to)? })
}
