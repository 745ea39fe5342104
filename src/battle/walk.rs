//! Walking a path, one step at a time, so that anything can interrupt it.

use super::{
    Event, Mark, Task,
    resolver::{Resolver, Rolled},
};
use crate::{
    board::Hex,
    content::{Moment, UnitId},
};

/// One step of a walk or a charge.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stride {
    pub unit: UnitId,
    pub from: Hex,
    pub to: Hex,
    /// The last hex of the path, up to `from`, on which no ally stands.
    pub refuge: Hex,
    pub is_last: bool,
    /// A charge costs no Speed.
    pub is_charge: bool,
    /// The foes that it leaves have had their say.
    pub is_announced: bool,
}

impl Resolver<'_> {
    pub fn walk(&mut self, unit: UnitId, path: &[Hex], is_charge: bool) {
        let (battle, start) = (&*self.battle, self.unit(unit).hex);
        let is_free = |hex| battle.conscious_at(hex, unit).is_none();
        // The check let the path through only if any foe on it is unknown.
        let lurker_at = |hex| {
            let other = battle.conscious_at(hex, unit)?;
            (other.concealed && !battle.are_allies(battle.unit(unit), other)).then_some(other.id)
        };
        let bump = path.iter().enumerate().find_map(|(index, &hex)| Some((index, lurker_at(hex)?)));
        let walked = match bump {
            Some((index, _)) => {
                &path[..path[..index]
                    .iter()
                    .rposition(|&hex| is_free(hex))
                    .map_or(0, |last| last + 1)]
            }
            None => path,
        };
        let goal = walked.last().copied().unwrap_or(start);
        if !walked.is_empty() {
            self.emit(Event::Moving { unit, to: goal, hexes: walked.len() as u32 });
        }
        self.then(Task::EndWalk { unit, goal, lurker: bump.map(|(_, lurker)| lurker) });
        for (index, &to) in walked.iter().enumerate().rev() {
            let before = &walked[..index];
            let is_free = |&&hex: &&Hex| self.battle.conscious_at(hex, unit).is_none();
            let from = before.last().copied().unwrap_or(start);
            let refuge = match self.battle.features.listens {
                true => before.iter().rfind(is_free).copied().unwrap_or(start),
                false => from,
            };
            let is_last = index + 1 == walked.len();
            let stride = Stride { unit, from, to, refuge, is_last, is_charge, is_announced: false };
            self.then(Task::Step(stride));
        }
    }

    pub fn step(&mut self, stride: Stride) -> Rolled {
        let Stride { unit, from, to, .. } = stride;
        let Some(cost) = self.cost_to_go_on(stride) else {
            self.stop(stride);
            return Ok(());
        };
        if !stride.is_announced {
            self.notice_step(unit, Moment::FoeLeaves, from, to);
            if !self.set_off.is_empty() {
                self.then(Task::Step(Stride { is_announced: true, ..stride }));
                return Ok(());
            }
        }
        let may_be_startled = self.battle.rules().fog && !stride.is_charge;
        let known = may_be_startled.then(|| self.battle.foes_in_view(unit));
        self.emit(Event::Stepped { unit, to, cost });
        if let Some(known) = known
            && self.battle.foes_in_view(unit).iter().any(|foe| !known.contains(foe))
        {
            self.emit(Event::Spotted { unit });
            self.agenda.mark(Mark::Startled(unit));
        }
        self.notice_step(unit, Moment::FoeEnters, to, from);
        self.meet_terrain(unit)
    }

    /// The Speed that the step takes, unless something has stopped the mover.
    fn cost_to_go_on(&self, stride: Stride) -> Option<u32> {
        let (battle, mover) = (&*self.battle, self.unit(stride.unit));
        let entry = battle.entry_cost(mover, stride.to)?;
        let cost = if stride.is_charge { 0 } else { entry };
        // Only a trigger, or fog, can put somebody in the way of a path that has been checked.
        let is_blocked = (battle.features.listens || battle.rules().fog)
            && battle
                .conscious_at(stride.to, mover.id)
                .is_some_and(|other| stride.is_last || !battle.are_allies(mover, other));
        let is_held = battle.is_immobile(mover);
        let wants_to_halt = is_held
            || (!stride.is_charge && battle.speed_left(mover) < cost)
            || self.agenda.has(Mark::Startled(mover.id));
        // Terrain may have slowed the mover, but nobody halts on top of an ally for that.
        let halts = wants_to_halt
            && ((is_held && self.agenda.has_fired_any())
                || battle.conscious_at(mover.hex, mover.id).is_none());
        (mover.is_up() && mover.hex == stride.from && !is_blocked && !halts).then_some(cost)
    }

    fn stop(&mut self, stride: Stride) {
        let (unit, mover) = (stride.unit, self.unit(stride.unit));
        let is_free = |hex| self.battle.conscious_at(hex, unit).is_none();
        let falls_back = mover.hex == stride.from
            && !is_free(mover.hex)
            && is_free(stride.refuge)
            && self.battle.entry_cost(mover, stride.refuge).is_some();
        let spent = match stride.is_announced && !stride.is_charge {
            true => self.battle.entry_cost(mover, stride.to).unwrap_or(0),
            false => 0,
        };
        if mover.is_on_board() && self.agenda.has_fired_any() && (falls_back || spent > 0) {
            let at = if falls_back { stride.refuge } else { mover.hex };
            self.emit(Event::Stopped { unit, at, cost: spent });
        }
        self.agenda.drop_steps(unit);
    }

    pub fn end_walk(&mut self, unit: UnitId, goal: Hex, lurker: Option<UnitId>) {
        let has_arrived = self.unit(unit).hex == goal;
        if !has_arrived && self.unit(unit).is_on_board() {
            self.emit(Event::Halted { unit });
        }
        self.make_room(unit);
        if let Some(lurker) = lurker.filter(|_| has_arrived && self.unit(unit).is_up()) {
            self.reveal(lurker);
        }
        self.agenda.judge_afterwards();
    }

    /// If `unit` has come to rest on another, shifts whichever is a body, or else `unit`.
    pub fn make_room(&mut self, unit: UnitId) {
        let at = self.unit(unit).hex;
        let shared = self.units_where(|other| other.is_on_board() && other.hex == at);
        // Somebody who is only passing through will make room at the end of their own walk.
        let stays = |&&other: &&UnitId| other != unit && !self.agenda.is_walking(other);
        let Some(&other) = shared.iter().find(stays) else { return };
        let body = if self.unit(other).hp == 0 { other } else { unit };
        if shared.contains(&unit) {
            self.shift(body);
        }
    }

    /// Moves `unit` to the nearest free hex. With none left, it leaves the board.
    pub fn shift(&mut self, unit: UnitId) {
        self.emit(match self.battle.nearest_free_hex(self.unit(unit).hex) {
            Some(to) => Event::BodyShifted { unit, to },
            None => Event::Left { unit, how: super::Departure::Withdrew },
        });
    }
}
