//! Playing a copy of the battle on with the tactical AI and imagined dice.

use super::{
    Order, Watcher, carry_out,
    hashing::mix,
    routine,
    tactical::{Style, Tactician},
    view_for,
};
use crate::{
    battle::{Battle, Command, Decision},
    dice::RollSource,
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
