//! Speed, and buying more of it.

use super::{Battle, Event, Refusal, Unit, resolver::Resolver};
use crate::{
    board::Hex,
    content::{EnemyMovement, FluxPool, UnitId},
};

/// How a unit can get more movement: `hexes` for each `price` in dice or timeslots.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SpeedOffer {
    pub price: u32,
    pub hexes: u32,
}

impl Battle {
    fn pays_timeslots_to_move(&self, unit: &Unit) -> bool {
        !self.sheet(unit).is_hero() && self.rules().enemy_movement == EnemyMovement::Timeslot
    }

    /// The hexes' worth of movement that a turn gives for nothing.
    pub fn free_speed(&self, unit: &Unit) -> u32 {
        if self.pays_timeslots_to_move(unit) { 0 } else { self.rules().hexes(self.speed(unit)) }
    }

    /// The hexes' worth of movement left in this turn without buying any.
    pub fn speed_left(&self, unit: &Unit) -> u32 {
        match unit.turn {
            Some(turn) if !turn.fumbled && !self.is_immobile(unit) => match self.is_roaming() {
                true => Self::ROAMING_SPEED,
                false => {
                    (self.free_speed(unit) + turn.speed_bought).saturating_sub(turn.speed_spent)
                }
            },
            _ => 0,
        }
    }

    pub fn speed_offer(&self, unit: &Unit) -> Option<SpeedOffer> {
        let rules = self.rules();
        let offer = if self.sheet(unit).is_hero() {
            // A die that gives less than a hex takes company.
            let price = rules.metres_per_hex.div_ceil(rules.speed_per_die.max(1));
            SpeedOffer { price, hexes: rules.hexes(price * rules.speed_per_die) }
        } else {
            SpeedOffer { price: 1, hexes: rules.hexes(self.speed(unit)) }
        };
        let for_sale = self.sheet(unit).is_hero() || self.pays_timeslots_to_move(unit);
        let is_of_use = offer.hexes > 0 && !self.is_immobile(unit) && !self.is_roaming();
        (for_sale && is_of_use).then_some(offer)
    }

    /// The hexes' worth of movement that `funds` in dice or timeslots would buy.
    pub fn buyable_speed(&self, unit: &Unit, funds: u32) -> u32 {
        self.speed_offer(unit).map_or(0, |offer| funds / offer.price * offer.hexes)
    }

    /// The farthest that `unit` could still go in this turn, spending all that it has.
    pub fn stride(&self, unit: &Unit) -> u32 {
        self.speed_left(unit) + self.buyable_speed(unit, self.funds(unit))
    }

    /// The dice or timeslots that `unit` has left.
    pub fn funds(&self, unit: &Unit) -> u32 {
        unit.flux.total() + unit.timeslots()
    }

    /// The hexes that `unit` would get by giving up `dice`, or, for an enemy, one timeslot.
    pub(super) fn speed_for(&self, unit: &Unit, dice: FluxPool) -> Result<u32, Refusal> {
        if self.is_immobile(unit) {
            return Err(Refusal::Immobile);
        }
        let SpeedOffer { price, hexes } = self.speed_offer(unit).ok_or(Refusal::NoSpeedForSale)?;
        let paid = if self.sheet(unit).is_hero() { dice.total() } else { price };
        if !unit.flux.holds(dice) || paid == 0 || !paid.is_multiple_of(price) {
            Err(Refusal::WrongDice)
        } else if paid > self.funds(unit) {
            Err(Refusal::LacksTimeslots(price))
        } else {
            Ok(paid / price * hexes)
        }
    }
}

impl Resolver<'_> {
    pub fn buy_speed(&mut self, unit: UnitId, dice: FluxPool) {
        if let Ok(hexes) = self.battle.speed_for(self.unit(unit), dice) {
            let timeslots = u32::from(dice.is_empty());
            self.emit(Event::SpeedBought { unit, dice, timeslots, hexes });
        }
    }
}

impl Battle {
    /// The conscious unit on `hex`, other than `except`.
    pub fn conscious_at(&self, hex: Hex, except: UnitId) -> Option<&Unit> {
        self.units.iter().find(|unit| unit.hex == hex && unit.is_up() && unit.id != except)
    }
}
