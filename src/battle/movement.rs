//! Speed, buying more of it, and walking a path.

use super::{
    Battle, Event, Refusal, Unit,
    outcome::Moment,
    resolver::{Resolver, Rolled},
};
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
            Some(turn) if !turn.fumbled && !self.is_immobile(unit) => {
                (self.free_speed(unit) + turn.speed_bought).saturating_sub(turn.speed_spent)
            }
            _ => 0,
        }
    }

    pub fn speed_offer(&self, unit: &Unit) -> Option<SpeedOffer> {
        let rules = self.rules();
        let offer = if self.sheet(unit).is_hero() {
            SpeedOffer { price: rules.metres_per_hex, hexes: 1 }
        } else {
            SpeedOffer { price: 1, hexes: rules.hexes(self.speed(unit)) }
        };
        let for_sale = self.sheet(unit).is_hero() || self.pays_timeslots_to_move(unit);
        (for_sale && offer.hexes > 0 && !self.is_immobile(unit)).then_some(offer)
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

    pub fn walk(&mut self, unit: UnitId, path: &[Hex]) -> Rolled {
        // The check let the path through only if any foe on it is concealed.
        let lurker_at = |hex| {
            let other = self.battle.conscious_at(hex, unit)?;
            (!self.battle.are_allies(self.unit(unit), other)).then_some(other.id)
        };
        let bump = path.iter().enumerate().find_map(|(index, &hex)| Some((index, lurker_at(hex)?)));
        let open = &path[..bump.map_or(path.len(), |(index, _)| index)];
        let last_free = open.iter().rposition(|&hex| self.battle.conscious_at(hex, unit).is_none());
        let walked = &open[..last_free.map_or(0, |index| index + 1)];

        if let Some(&to) = walked.last() {
            self.emit(Event::Moving { unit, to, hexes: walked.len() as u32 });
        }
        for &to in walked {
            let cost = self.battle.board.ground(to).cost.map_or(0, u32::from);
            // Terrain may have downed or slowed the mover, but nobody halts on top of an ally.
            let may_halt = self.battle.conscious_at(self.unit(unit).hex, unit).is_none();
            if self.unit(unit).hp == 0
                || (may_halt && self.battle.speed_left(self.unit(unit)) < cost)
            {
                break;
            }
            self.emit(Event::Stepped { unit, to, cost });
            self.meet_terrain(unit)?;
        }
        let has_arrived = walked.last().is_none_or(|&to| self.unit(unit).hex == to);
        if !has_arrived {
            self.emit(Event::Halted { unit });
        }
        self.make_room(unit);
        if let Some((_, lurker)) = bump.filter(|_| has_arrived && self.unit(unit).is_up()) {
            self.reveal(lurker);
        }
        self.judge(Moment::MidRound);
        Ok(())
    }

    /// If `unit` has come to rest on another, shifts whichever is a body.
    pub fn make_room(&mut self, unit: UnitId) {
        let at = self.unit(unit).hex;
        let shared = self.units_where(|other| other.is_on_board() && other.hex == at);
        let Some(&other) = shared.iter().find(|&&other| other != unit) else { return };
        let body = if self.unit(other).hp == 0 { other } else { unit };
        if shared.len() > 1
            && let Some(to) = self.battle.nearest_free_hex(at)
        {
            self.emit(Event::BodyShifted { unit: body, to });
        }
    }
}

impl Battle {
    /// The conscious unit on `hex`, other than `except`.
    pub fn conscious_at(&self, hex: Hex, except: UnitId) -> Option<&Unit> {
        self.units.iter().find(|unit| unit.hex == hex && unit.is_up() && unit.id != except)
    }
}
