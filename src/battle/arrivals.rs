//! The reinforcements that an audience is told of beforehand.

use super::{Audience, Battle, Presence, Unit};
use crate::{
    board::Hex,
    content::{Control, PartyId, UnitId},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Arrival {
    pub unit: UnitId,
    pub round: u32,
    /// It takes the nearest free hex if this one isn't.
    pub at: Hex,
}

impl Battle {
    /// The round of `party`'s next turn, if the order holds.
    pub fn round_of_next_turn(&self, party: PartyId) -> u32 {
        let still_to_come = self.seat.map_or(&self.order[..], |seat| &self.order[seat + 1..]);
        let is_this_round = self.round > 0 && still_to_come.iter().any(|seat| seat.party == party);
        self.round + u32::from(!is_this_round)
    }

    /// The round in which a timed reinforcement will come on, if that is within the round limit.
    pub fn arrival_round(&self, unit: &Unit) -> Option<u32> {
        let placement = self.setup.placements.get(unit.id.index())?;
        let written = placement.arrives.filter(|_| unit.presence == Presence::Awaited)?;
        let round = written.max(self.round_of_next_turn(unit.party));
        (round <= self.rules().round_limit).then_some(round)
    }

    /// The timed reinforcements that are no secret from `audience`, the soonest first. Those are its
    /// own, and those of a known party that the AI plays, unless they are concealed or there is fog.
    /// `controls` are by party.
    pub fn arrivals(&self, audience: Audience, controls: &[Control]) -> Vec<Arrival> {
        let is_open = |unit: &&Unit| {
            let is_announced = controls.get(unit.party.index()) == Some(&Control::Ai)
                && !unit.concealed
                && !self.rules().fog
                && self.knows_party(audience, unit.party);
            is_announced || self.is_privy(audience, unit)
        };
        let awaited = self.units.iter().filter(|unit| unit.presence == Presence::Awaited);
        let arrival = |unit: &Unit| {
            let round = self.arrival_round(unit)?;
            Some(Arrival { unit: unit.id, round, at: self.setup.placements[unit.id.index()].at })
        };
        let mut arrivals: Vec<_> = awaited.filter(is_open).filter_map(arrival).collect();
        arrivals.sort_by_key(|arrival| arrival.round);
        arrivals
    }
}
