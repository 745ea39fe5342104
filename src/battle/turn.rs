//! The start and the end of a party's turn.

use smallvec::SmallVec;

use super::{
    Battle, Cause, Event, Mark, Presence, Stored, Task,
    resolver::{Resolver, Rolled},
    state::Seat,
};
use crate::content::{FluxPool, Initiative, Moment, PartyId, Turn, UnitId};

impl Battle {
    /// The first seat from `index` on whose party has anybody left.
    fn first_seat_from(&self, index: usize) -> Option<Seat> {
        let has_anybody = |seat: &&Seat| self.members(seat.party).any(|unit| self.is_in_play(unit));
        self.order[index..].iter().find(has_anybody).copied()
    }

    /// The round and the party of the turn that comes next, if the order holds.
    pub fn next_turn(&self) -> Option<(u32, PartyId)> {
        let this_round = self.next_seat_this_round().map(|seat| (self.round, seat.party));
        this_round.or_else(|| Some((self.round + 1, self.first_seat_from(0)?.party)))
    }

    pub(super) fn next_seat_this_round(&self) -> Option<Seat> {
        self.first_seat_from(self.seat? + 1)
    }
}

impl Resolver<'_> {
    pub fn start_turn(&mut self) {
        self.then(Task::OpenTurn);
        if self.battle.next_seat_this_round().is_none() {
            self.then(Task::OpenRound);
        }
    }

    pub fn open_round(&mut self) -> Rolled {
        let round = self.battle.round + 1;
        self.emit(Event::RoundStarted { round });
        if self.setup.rules.initiative == Initiative::EachRound && round > 1 {
            self.emit(Event::OrderDissolved);
            self.roll_initiative()?;
        }
        if !self.set_off.is_empty() {
            self.then(Task::Judge { ends_round: false });
        }
        Ok(())
    }

    pub fn open_turn(&mut self) -> Rolled {
        let next = self.battle.seat.map_or(0, |seat| seat + 1);
        self.then(Task::PassIfIdle);
        self.then(Task::Judge { ends_round: false });
        let Some(Seat { party, ambushed, .. }) = self.battle.first_seat_from(next) else {
            return Ok(());
        };
        if ambushed {
            self.emit(Event::TurnLost { party });
            return Ok(());
        }
        self.emit(Event::TurnStarted { party });
        self.bring_reinforcements(party);
        for unit in self.units_where(|u| u.party == party && u.ambushed && u.is_on_board()) {
            self.emit(Event::Ambushed { unit });
        }
        self.wake_party()
    }

    /// Terrain and status damage for those whose turn has begun, and then their dice or timeslots.
    pub fn wake_party(&mut self) -> Rolled {
        let acting = self.units_where(|unit| unit.turn.is_some());
        for &unit in &acting {
            self.meet_terrain(unit)?;
        }
        for &unit in &acting {
            self.suffer_statuses(unit)?;
        }
        self.then(Task::Ready);
        if self.battle.features.listens {
            self.then(Task::Greet);
        }
        Ok(())
    }

    fn bring_reinforcements(&mut self, party: PartyId) {
        for unit in self.units_where(|u| u.party == party && u.presence == Presence::Awaited) {
            let placement = &self.setup.placements[unit.index()];
            let is_due = match placement.group {
                Some(group) => self.battle.is_called(group),
                None => placement.arrives <= Some(self.battle.round),
            };
            if is_due && let Some(at) = self.battle.place_for(self.unit(unit), placement.at) {
                self.emit(Event::Arrived { unit, at });
            }
        }
    }

    pub fn suffer_statuses(&mut self, unit: UnitId) -> Rolled {
        let held = self.unit(unit).profile.statuses.iter();
        let hurts: SmallVec<[_; 2]> = held
            .filter_map(|held| Some((*held, self.setup.content[held.status].damage?)))
            .collect();
        for (held, damage) in hurts {
            self.suffer(unit, damage, held.stacks, Cause::Status(held.status))?;
        }
        Ok(())
    }

    pub fn greet(&mut self) {
        for unit in self.units_where(|unit| unit.turn.is_some()) {
            self.notice(unit, Moment::TurnStarts, None);
        }
    }

    pub fn ready_units(&mut self) {
        for unit in self.units_where(|unit| unit.turn.is_some()) {
            let (timeslots, awaits_focus) = match self.battle.allowance(self.unit(unit)) {
                Turn::Focus(_) => (0, true),
                Turn::Timeslots(own) => {
                    (own + self.unit(unit).timeslots() + u32::from(self.unit(unit).banked), false)
                }
            };
            self.emit(Event::Readied { unit, timeslots, awaits_focus });
        }
    }

    pub fn pass_if_idle(&mut self) {
        if self.battle.units.iter().all(|unit| unit.turn.is_none()) {
            self.end_turn(&Stored::new());
        }
    }

    pub fn end_turn(&mut self, stored: &Stored) {
        for &(unit, dice) in stored {
            self.agenda.mark(Mark::Stores(unit, dice));
        }
        self.then(Task::CloseTurn);
        if self.battle.features.listens {
            for unit in self.units_where(|unit| unit.turn.is_some()) {
                self.notice(unit, Moment::TurnEnds, None);
            }
        }
        if !self.set_off.is_empty() {
            self.then(Task::Judge { ends_round: false });
        }
    }

    pub fn close_turn(&mut self) {
        let Some(party) = self.battle.active_party() else { return };
        let stored = self.agenda.take_marks(|mark| match mark {
            Mark::Stores(unit, dice) => Some((unit, dice)),
            _ => None,
        });
        let acted = self.units_where(|unit| unit.turn.is_some());
        for &unit in &acted {
            if self.unit(unit).concord.is_some_and(|concord| !concord.is_fresh) {
                self.break_concord(unit);
            }
            let hero = self.unit(unit);
            if !hero.flux.is_empty() {
                // The choice came before the turn's last triggers, which may have changed the dice.
                let chosen = stored.iter().filter(|entry| entry.0 == unit);
                let wanted = chosen.flat_map(|entry| entry.1.dice());
                let kept: FluxPool = wanted.take(self.battle.storage(hero) as usize).collect();
                self.emit(Event::Stored { unit, dice: kept.shared_with(hero.flux) });
            }
        }
        self.emit(Event::TurnEnded { party });
        for unit in acted {
            self.end_statuses(unit, |active| active.turns == 0);
        }
        self.ground_fliers();
        if self.battle.is_roaming() {
            self.then(Task::RoamOn);
            self.let_terrain_run();
        } else if self.battle.next_seat_this_round().is_none() {
            self.then(Task::Judge { ends_round: true });
            self.let_terrain_run();
        }
    }
}
