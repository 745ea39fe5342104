//! The start and the end of a party's turn.

use smallvec::SmallVec;

use super::{
    Battle, Cause, Event, Presence, Stored,
    outcome::Moment,
    resolver::{Resolver, Rolled},
    state::Seat,
};
use crate::content::{FluxPool, PartyId, Turn, UnitId};

impl Battle {
    /// The first seat from `index` on whose party has anybody left.
    fn first_seat_from(&self, index: usize) -> Option<Seat> {
        let has_anybody = |seat: &&Seat| self.members(seat.party).any(|unit| !unit.is_defeated());
        self.order[index..].iter().find(has_anybody).copied()
    }

    /// The round and the party of the turn that comes next.
    pub fn next_turn(&self) -> Option<(u32, PartyId)> {
        let this_round = self.next_seat_this_round().map(|seat| (self.round, seat.party));
        this_round.or_else(|| Some((self.round + 1, self.first_seat_from(0)?.party)))
    }

    fn next_seat_this_round(&self) -> Option<Seat> {
        self.first_seat_from(self.seat? + 1)
    }
}

impl Resolver<'_> {
    pub fn start_turn(&mut self) -> Rolled {
        let seat = self.battle.next_seat_this_round().or_else(|| {
            self.emit(Event::RoundStarted { round: self.battle.round + 1 });
            self.battle.first_seat_from(0)
        });
        let Some(Seat { party, ambushed, .. }) = seat else {
            self.judge(Moment::MidRound);
            return Ok(());
        };
        if ambushed {
            self.emit(Event::TurnLost { party });
        } else {
            self.emit(Event::TurnStarted { party });
            self.bring_reinforcements(party);
            for unit in self.units_where(|u| u.party == party && u.ambushed && u.is_on_board()) {
                self.emit(Event::Ambushed { unit });
            }
            self.ready_units()?;
        }
        self.judge(Moment::MidRound);
        let nobody_acts = self.battle.units.iter().all(|unit| unit.turn.is_none());
        if nobody_acts && self.battle.outcome().is_none() {
            self.end_turn(&Stored::new());
        }
        Ok(())
    }

    fn bring_reinforcements(&mut self, party: PartyId) {
        for unit in self.units_where(|u| u.party == party && u.presence == Presence::Awaited) {
            let placement = &self.setup.placements[unit.index()];
            if placement.arrives <= Some(self.battle.round)
                && let Some(at) = self.battle.nearest_free_hex(placement.at)
            {
                self.emit(Event::Arrived { unit, at });
            }
        }
    }

    fn ready_units(&mut self) -> Rolled {
        let acting = self.units_where(|unit| unit.turn.is_some());
        for &unit in &acting {
            self.meet_terrain(unit)?;
        }
        for &unit in &acting {
            self.suffer_statuses(unit)?;
        }
        for unit in self.units_where(|unit| unit.turn.is_some()) {
            let (timeslots, awaits_focus) = match self.battle.allowance(self.unit(unit)) {
                Turn::Focus(_) => (0, true),
                Turn::Timeslots(timeslots) => (timeslots, false),
            };
            self.emit(Event::Readied { unit, timeslots, awaits_focus });
        }
        Ok(())
    }

    fn suffer_statuses(&mut self, unit: UnitId) -> Rolled {
        let statuses = self.battle.statuses(self.unit(unit));
        let hurts: SmallVec<[_; 2]> =
            statuses.filter_map(|(id, status)| Some((id, status.damage?))).collect();
        for (status, damage) in hurts {
            self.suffer(unit, damage, Cause::Status(status))?;
        }
        Ok(())
    }

    pub fn end_turn(&mut self, stored: &Stored) {
        let Some(party) = self.battle.active_party() else { return };
        let acted = self.units_where(|unit| unit.turn.is_some());
        for &unit in &acted {
            if self.unit(unit).concord.is_some_and(|concord| !concord.is_fresh) {
                self.break_concord(unit);
            }
            if !self.unit(unit).flux.is_empty() {
                let kept = stored.iter().find(|entry| entry.0 == unit);
                self.emit(Event::Stored {
                    unit,
                    dice: kept.map_or(FluxPool::EMPTY, |kept| kept.1),
                });
            }
        }
        self.emit(Event::TurnEnded { party });
        for unit in acted {
            self.end_statuses(unit, |active| active.turns == 0);
        }
        if self.battle.next_seat_this_round().is_none() {
            self.let_terrain_run();
            self.judge(Moment::EndOfRound);
        }
    }
}
