//! Playing a copy of the battle on with the tactical AI and imagined dice.

use std::collections::BTreeMap;

use super::{
    Order, Watcher, carry_out, routine,
    tactical::{Style, Tactician, mix},
    view_for,
};
use crate::{
    battle::{Aim, Battle, Command, Decision, Event, View},
    content::{PartyId, UnitId},
    dice::SeededDice,
};

/// A number that is drawn from the seed and the state of play, and has nothing to do with the dice.
pub fn whim(battle: &Battle, seed: u64, draw: u64) -> u64 {
    let start = mix(
        mix(seed, draw),
        u64::from(battle.round()) << 8 | battle.active_party().map_or(0, |party| party.0.into()),
    );
    battle.units().iter().fold(mix(start, battle.board().revision()), |digest, unit| {
        let spent = unit.turn.map_or(0, |turn| turn.speed_spent + 1);
        [unit.hex.x as u32, unit.hex.y as u32, unit.hp, battle.funds(unit), spent]
            .into_iter()
            .fold(digest, |digest, part| mix(digest, part.into()))
    })
}

/// Carries out `opening`, and plays on until `party` is about to begin its `turns`-th turn from now.
pub fn play_on(
    tactician: &mut Tactician,
    battle: &Battle,
    opening: &[Command],
    (party, turns): (PartyId, u32),
    dice_seed: u64,
    watcher: &mut impl Watcher,
) -> Battle {
    let (mut battle, mut dice, mut order) =
        (battle.clone(), SeededDice::new(dice_seed), Order::new());
    let last_round = battle.round() + turns;
    carry_out(opening, &mut battle, &mut dice, watcher);
    loop {
        order.clear();
        match battle.decision() {
            Decision::Over(_) => return battle,
            Decision::StartTurn
                if battle.round() > last_round
                    || battle.next_turn() == Some((last_round, party)) =>
            {
                return battle;
            }
            Decision::Orders(acting) => {
                tactician.order(&view_for(&battle), acting, Style::usual(acting), &mut order)
            }
            _ => order.extend(routine(tactician, &battle)),
        }
        carry_out(&order, &mut battle, &mut dice, watcher);
    }
}

/// Estimates of what the foes will do before a party's next turn.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Threats {
    /// Each foe with the unit that it most often attacks first, and how often.
    pub targets: Vec<(UnitId, UnitId, f32)>,
    /// Each of the side's own units with its chance to go down.
    pub falls: Vec<(UnitId, f32)>,
}

/// If the party that is giving orders were to end its turn now.
pub fn threats(view: &View<'_>, party: PartyId) -> Threats {
    /// Unit turns to play in all, which keeps a large battle as quick as a small one.
    const WORK: usize = 2_400;
    let team = view.setup().party(party).team;
    let is_own = |id: UnitId| {
        view.units().get(id.index()).is_some_and(|unit| unit.is_up() && view.team(unit) == team)
    };
    let trials = (WORK / view.units().len()).clamp(20, 300);
    let (mut tactician, share) = (Tactician::default(), 1.0 / trials as f32);
    let mut falls: Vec<_> =
        view.units().iter().filter(|unit| is_own(unit.id)).map(|unit| (unit.id, 0.0)).collect();
    let mut attacks = BTreeMap::<(UnitId, UnitId), f32>::new();
    for trial in 0..trials {
        let (mut first_targets, mut attacker) = (BTreeMap::new(), None);
        let end = play_on(
            &mut tactician,
            view,
            &[Command::EndTurn { stored: Vec::new() }],
            (party, 1),
            whim(view, 0, trial as u64),
            &mut |event: Event| {
                let target = match event {
                    Event::ActionUsed { unit, aim, .. } => {
                        attacker = Some(unit)
                            .filter(|&unit| !is_own(unit) && unit.index() < view.units().len());
                        if let Aim::Unit(target) = aim { Some(target) } else { None }
                    }
                    Event::Damaged { unit, cause, .. } if cause.dealer() == attacker => Some(unit),
                    _ => None,
                };
                if let Some((foe, target)) = attacker.zip(target.filter(|&target| is_own(target))) {
                    first_targets.entry(foe).or_insert(target);
                }
            },
        );
        first_targets.into_iter().for_each(|pair| *attacks.entry(pair).or_default() += share);
        falls
            .iter_mut()
            .filter(|(id, _)| end.unit(*id).is_defeated())
            .for_each(|(_, chance)| *chance += share);
    }
    let mut targets: Vec<_> =
        attacks.into_iter().map(|((foe, target), often)| (foe, target, often)).collect();
    targets.sort_by(|a, b| a.0.cmp(&b.0).then(b.2.total_cmp(&a.2)));
    targets.dedup_by_key(|entry| entry.0);
    Threats { targets, falls }
}
