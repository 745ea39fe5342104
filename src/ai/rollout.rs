//! Playing a copy of the battle on with the tactical AI and imagined dice.

use std::collections::BTreeMap;

use super::{
    Order, Watcher, carry_out,
    hashing::mix,
    routine,
    tactical::{Style, Tactician},
    view_for,
};
use crate::{
    battle::{Aim, Battle, Command, Decision, Event, View},
    content::{PartyId, UnitId},
    dice::{RollSource, SeededDice},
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

/// A copy of a battle that is being played on.
pub struct Rollout<'a, D, W> {
    pub tactician: &'a mut Tactician,
    pub battle: Battle,
    pub dice: D,
    pub watcher: W,
}

impl<D: RollSource, W: Watcher> Rollout<'_, D, W> {
    /// Carries out `opening`, and plays the rest of the turn in `style`. Returns how many orders
    /// that took.
    pub fn finish_turn(&mut self, opening: &[Command], style: Style) -> usize {
        let (mut order, mut orders) = (Order::new(), 1);
        carry_out(opening, &mut self.battle, &mut self.dice, &mut self.watcher);
        loop {
            order.clear();
            match self.battle.decision() {
                Decision::Over(_) | Decision::StartTurn => return orders,
                Decision::Orders(party) => {
                    self.tactician.order(&view_for(&self.battle), party, style, &mut order);
                    orders += 1;
                }
                _ => order.extend(
                    routine(&self.battle)
                        .or_else(|| self.tactician.answer(&view_for(&self.battle))),
                ),
            }
            carry_out(&order, &mut self.battle, &mut self.dice, &mut self.watcher);
        }
    }

    /// Plays the next turn of a battle that isn't over. Returns how many orders that took.
    pub fn play_turn(&mut self) -> usize {
        self.finish_turn(&[Command::StartTurn], Style::USUAL)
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
    let (mut tactician, share) = (Tactician::new(view), 1.0 / trials as f32);
    let mut falls: Vec<_> =
        view.units().iter().filter(|unit| is_own(unit.id)).map(|unit| (unit.id, 0.0)).collect();
    let mut attacks = BTreeMap::<(UnitId, UnitId), f32>::new();
    for trial in 0..trials {
        let (mut first_targets, mut attacker) = (BTreeMap::new(), None);
        let mut rollout = Rollout {
            tactician: &mut tactician,
            battle: Battle::clone(view),
            dice: SeededDice::new(whim(view, 0, trial as u64)),
            watcher: |event: Event| {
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
        };
        rollout.finish_turn(&[Command::EndTurn { stored: Vec::new() }], Style::USUAL);
        let is_foes_turn = |(round, next)| next != party && round <= view.round() + 1;
        while rollout.battle.outcome().is_none()
            && rollout.battle.next_turn().is_some_and(is_foes_turn)
        {
            rollout.play_turn();
        }
        let end = rollout.battle;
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
