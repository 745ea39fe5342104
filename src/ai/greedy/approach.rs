//! Closing in when nothing can be reached this turn: round walls, hazards and other units.

use std::hash::{Hash, Hasher};

use super::{deeds::opening, worth::Appraiser};
use crate::{
    ai::{
        buy_speed, goals,
        hashing::{Mixer, QuickMap},
        improvise_command,
    },
    battle::{Aim, Battle, Command, Strike, Unit},
    board::{Field, Hex, Path, distance},
    content::{ActionId, Area, FluxPool, Side, Targets, UnitId},
};

/// The detour, in Speed, that a unit makes to keep out of a hazard.
const HAZARD_DETOUR: u32 = 6;
/// And the one that it makes for a place of its own, rather than queue behind an ally.
const QUEUE_DETOUR: u32 = 8;
const DOOR_DETOUR: u32 = 4;
const NEAREST_MARKS: usize = 6;

/// For each unit, the state of the board in which it last found no way to anybody. Parties that
/// are walled off would otherwise search the whole map on every turn up to the round limit.
#[derive(Default)]
pub struct DeadEnds(QuickMap<UnitId, u64>);

/// Somebody worth going to, and the action to use on them.
#[derive(Clone, Copy)]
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
    let (free, buyable) = (battle.speed_left(unit), battle.buyable_speed(unit, battle.funds(unit)));
    let goals: Vec<_> = goals(battle, unit).collect();
    let has_moved = unit.turn.is_some_and(|turn| turn.speed_spent > 0);
    // A hero's dice are for attacks, unless they win a race or are the only way to move at all.
    let may_buy = !battle.sheet(unit).is_hero() || !has_moved || !goals.is_empty();
    let state = fingerprint(battle, unit);
    if (free == 0 && (buyable == 0 || !may_buy)) || dead_ends.0.get(&unit.id) == Some(&state) {
        return None;
    }
    // Allies count only for a unit that can do nothing to any foe.
    let mut nearest = |friendly| -> Vec<_> {
        marks(appraiser, battle, unit, friendly).take(NEAREST_MARKS).map(|marks| marks[0]).collect()
    };
    let foes = nearest(false);
    let friendly = foes.is_empty();
    let preferred = if friendly { nearest(true) } else { foes };
    if goals.is_empty() && preferred.is_empty() {
        return search_for_the_unseen(battle, unit).filter(|_| !has_moved);
    }
    let path_to_any =
        |marks: &[Mark]| find_path(battle, unit, marks, |hex, mark| can_strike(battle, hex, mark));
    let to_anybody =
        || path_to_any(&marks(appraiser, battle, unit, friendly).flatten().collect::<Vec<_>>());
    let to_goal = find_path(battle, unit, &goals, |hex, goal| hex == goal);
    let Some(path) = to_goal.or_else(|| path_to_any(&preferred)).or_else(to_anybody) else {
        dead_ends.0.insert(unit.id, state);
        return None;
    };

    if let Some(deed) = path
        .first()
        .filter(|&&hex| battle.entry_cost(unit, hex).is_none())
        .and_then(|&hex| opening(battle, unit, hex))
    {
        return battle.quote(deed, &[]).ok().map(|_| improvise_command(deed));
    }
    let steps_within = |speed: u32| {
        let mut left = Some(speed);
        let within = path.iter().take_while(|&&hex| {
            left = left
                .zip(battle.entry_cost(unit, hex))
                .and_then(|(left, cost)| left.checked_sub(cost));
            left.is_some()
        });
        let within = &path[..within.count()];
        let is_free = |hex: &Hex| battle.conscious_at(*hex, unit.id).is_none();
        // It stops in a hazard only if a whole turn's move can't get it across.
        let safe = within.iter().rposition(|hex| is_free(hex) && !battle.harms(unit, *hex));
        safe.or_else(|| within.iter().rposition(is_free).filter(|_| !has_moved))
            .map(|last| last + 1)
    };
    if let Some(steps) = steps_within(free) {
        return Some(Command::Move { unit: unit.id, path: path[..steps].into() });
    }
    let offer =
        battle.speed_offer(unit).filter(|_| may_buy && steps_within(free + buyable).is_some())?;
    Some(buy_speed(battle, unit, offer.price, FluxPool::EMPTY))
}

/// Everybody worth going to, nearest first, each with their marks, the best action first. They
/// are appraised only as they are asked for.
fn marks<'a>(
    appraiser: &'a mut Appraiser,
    battle: &'a Battle,
    unit: &'a Unit,
    friendly: bool,
) -> impl Iterator<Item = Vec<Mark>> + 'a {
    let allowance = battle.allowance(unit).funds();
    let priced = battle.actions(unit).iter().filter_map(|&id| {
        let (action, (cost, timeslots)) = (&battle.content()[id], battle.price(unit, id));
        let price = cost.total() + timeslots;
        let is_live = battle.uses_left(unit, id) != Some(0)
            && action.potential <= battle.sheet(unit).potential
            && price <= allowance + battle.storage(unit);
        let fits = action.is_friendly() == friendly
            && (action.targets != Targets::Own || action.touches == Some(Side::Foes));
        // An action that is cooling down is dearer for the wait.
        (is_live && fits)
            .then(|| (id, f64::from(price) * f64::from(unit.usage_of(id).cooldown.max(1)).powi(2)))
    });
    let actions: Vec<_> = priced.collect();
    let is_mark = |other: &&Unit| {
        let is_there = if friendly { other.is_on_board() } else { other.is_up() };
        is_there && other.id != unit.id && battle.are_allies(unit, other) == friendly
    };
    let mut others: Vec<_> = battle.units().iter().filter(is_mark).collect();
    others.sort_by_key(|other| distance(unit.hex, other.hex));
    others.into_iter().filter_map(move |other| {
        let yields = actions.iter().filter_map(|&(action, price)| {
            let strike =
                Strike { user: unit.id, from: other.hex, action, aim: Aim::Unit(other.id) };
            let odds = appraiser.row_odds(battle, strike);
            let worth = appraiser.on_unit(battle, strike, &odds, other);
            // A push does nothing from here, but may from the right side.
            let shoves =
                !friendly && !battle.shoves(battle.content()[action].all_effects()).is_empty();
            (worth > 0.0 || shoves).then_some((Mark { hex: other.hex, action }, worth / price))
        });
        let mut yields: Vec<_> = yields.collect();
        yields.sort_by(|a, b| b.1.total_cmp(&a.1));
        (!yields.is_empty()).then(|| yields.into_iter().map(|(mark, _)| mark).collect())
    })
}

/// An action's range, or the radius of one that bursts round its user.
fn striking_distance(battle: &Battle, action: ActionId) -> u32 {
    let written = &battle.content()[action];
    match (battle.range(action), written.area) {
        (range, Some(Area::Burst(metres))) if range == 0 || written.targets == Targets::Own => {
            battle.rules().hexes(metres)
        }
        // There may be no line to charge along from farther off.
        _ if written.moves.is_some() => 1,
        (range, _) => range,
    }
}

fn can_strike(battle: &Battle, from: Hex, Mark { hex, action }: Mark) -> bool {
    distance(from, hex) <= striking_distance(battle, action)
        && (battle.range(action) == 0
            || battle.content()[action].targets == Targets::Own
            || battle.in_range(action, from, hex))
        && battle.board().sees(from, hex)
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
    let allowance = battle.allowance(unit).funds();
    let stride = battle.free_speed(unit) + battle.buyable_speed(unit, allowance);
    let mut foes: Vec<_> = battle.foes(unit).map(|foe| foe.hex.to_array()).collect();
    foes.sort_unstable();
    let enter = |hex: Hex| {
        let Some(cost) = battle.entry_cost(unit, hex) else {
            return opening(battle, unit, hex).map(|_| DOOR_DETOUR * Field::STEP);
        };
        let open = cost <= stride && foes.binary_search(&hex.to_array()).is_err();
        let detour = || if battle.harms(unit, hex) { HAZARD_DETOUR } else { 0 };
        open.then(|| (cost + detour()) * Field::STEP)
    };
    let (mut free_goal, mut taken_goal) = (None, None);
    let field = Field::explore(battle.board(), unit.hex, Field::ANY_WAY, enter, |hex, cost| {
        if free_goal.is_some()
            || taken_goal.is_some_and(|(_, taken)| cost > taken + QUEUE_DETOUR * Field::STEP)
        {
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
fn fingerprint(battle: &Battle, unit: &Unit) -> u64 {
    let mut hasher = Mixer::default();
    (battle.board().revision(), battle.lost_goals(), unit.hex).hash(&mut hasher);
    unit.usage.iter().for_each(|usage| battle.uses_left(unit, usage.action).hash(&mut hasher));
    for other in battle.units().iter().filter(|other| other.is_on_board()) {
        (other.sheet, other.party, other.hex, other.hp).hash(&mut hasher);
        other.profile.statuses.iter().for_each(|held| held.status.hash(&mut hasher));
    }
    hasher.finish()
}

/// With no way to a foe that it knows of, it walks about in the hope of finding another.
fn search_for_the_unseen(battle: &Battle, unit: &Unit) -> Option<Command> {
    // The battle may be going on for reinforcements, which are better met together.
    let has_just_fought = battle.quiet_rounds() < battle.round().min(2);
    if !battle.rules().fog && (has_just_fought || battle.foes(unit).next().is_some()) {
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
