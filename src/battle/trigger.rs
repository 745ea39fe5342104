//! Triggers and phases: what sets them off, and what happens when their turn comes.

use super::{
    Battle, Cause, Departure, Event, Firing, Mark, Reflex, Site, Unit,
    condition::Cast,
    forecast::Trail,
    resolver::{Resolver, Rolled},
};
use crate::{
    board::{Hex, distance},
    content::{Moment, Response, Trigger, TriggerId, UnitId},
};

impl Battle {
    /// `unit`'s triggers for `moment` that are not used up.
    pub fn triggers<'a>(
        &'a self,
        unit: &'a Unit,
        moment: Moment,
    ) -> impl Iterator<Item = (TriggerId, &'a Trigger)> {
        let content = self.content();
        let held = if unit.profile.answers(moment) { &unit.profile.statuses[..] } else { &[] };
        let own = held.iter().flat_map(|held| {
            let count = content[held.status].triggers.len() as u8;
            (0..count).map(|index| TriggerId::Status(held.status, index))
        });
        let all = own.chain(self.rules().opportunity_attacks.then_some(TriggerId::Opportunity));
        all.map(|id| (id, &content[id]))
            .filter(move |&(id, trigger)| trigger.when == moment && self.has_uses(unit, id))
    }

    pub fn has_uses(&self, unit: &Unit, trigger: TriggerId) -> bool {
        self.content()[trigger].uses.is_none_or(|uses| unit.habit(trigger).times < uses)
    }

    /// Of what one action sets off: units in order of arrival, then phases, props and events.
    pub(super) fn precedence(&self, reflex: Reflex) -> (u8, u16, u16) {
        match reflex {
            Reflex::Trigger { firing: Firing { bearer, .. }, .. } => {
                (0, self.unit(bearer).arrival, bearer.0)
            }
            Reflex::Phase { unit, .. } => (1, self.unit(unit).arrival, unit.0),
            Reflex::Prop { .. } => (2, 0, 0),
            Reflex::Happening(id) => (3, 0, id.0),
        }
    }
}

impl Resolver<'_> {
    /// Where `unit` stood before the present action pushed it.
    fn unpushed_hex(&self, unit: UnitId) -> Hex {
        let pushed = self.pushed_from.iter().find(|entry| entry.0 == unit);
        pushed.map_or(self.unit(unit).hex, |entry| entry.1)
    }

    /// Sets off `bearer`'s triggers for `moment`, if `other` is near enough for them.
    pub fn notice(&mut self, bearer: UnitId, moment: Moment, other: Option<UnitId>) {
        if self.unit(bearer).profile.answers(moment) && other != Some(bearer) {
            let gap =
                other.map_or(0, |it| distance(self.unpushed_hex(bearer), self.unpushed_hex(it)));
            self.notice_if(bearer, moment, other, |within| gap <= within);
        }
    }

    /// `is_due` is given a trigger's `within`, in hexes.
    fn notice_if(
        &mut self,
        bearer: UnitId,
        moment: Moment,
        other: Option<UnitId>,
        is_due: impl Fn(u32) -> bool,
    ) {
        let battle = &*self.battle;
        for (id, trigger) in battle.triggers(battle.unit(bearer), moment) {
            let is_barred = self.in_reaction && matches!(trigger.response, Response::Reaction(_));
            if !is_barred
                && is_due(trigger.within.map_or(u32::MAX, |metres| battle.rules().hexes(metres)))
                && !self.agenda.has(Mark::Summoned(bearer))
            {
                let firing = Firing { bearer, other, trigger: id };
                self.set_off.push(Reflex::Trigger { firing, is_last: moment == Moment::GoesDown });
            }
        }
    }

    /// Sets off `FoeEnters` or `FoeLeaves` for a step between a hex `inside` and one `outside`.
    pub fn notice_step(&mut self, mover: UnitId, moment: Moment, inside: Hex, outside: Hex) {
        if !self.battle.features.listens {
            return;
        }
        let team = self.battle.team(self.unit(mover));
        for foe in self.units_where(|unit| unit.is_up() && self.battle.team(unit) != team) {
            let at = self.unit(foe).hex;
            let crossed = distance(at, inside)..distance(at, outside);
            self.notice_if(foe, moment, Some(mover), |within| crossed.contains(&within));
        }
    }

    /// The blow of a hostile action or deed, before it has any effect.
    pub fn notice_hit(&mut self, user: UnitId, target: UnitId, is_crit: bool) {
        self.notice(user, Moment::Hits, Some(target));
        if is_crit {
            self.notice(user, Moment::Crits, Some(target));
        }
        if self.unit(target).is_up() {
            self.notice(target, Moment::IsHit, Some(user));
        }
    }

    pub fn notice_miss(&mut self, user: UnitId, target: UnitId) {
        if self.unit(target).is_up() {
            self.notice(target, Moment::IsMissed, Some(user));
        }
    }

    /// What `event` sets off that needs the battle as it was.
    pub(super) fn before_event(&mut self, event: Event) {
        if let Event::Downed { unit } = event {
            self.notice_fall(unit);
        } else if let Event::Left { unit, how: Departure::Fell } = event
            && self.unit(unit).hp > 0
        {
            self.notice_fall(unit);
        }
    }

    /// What `event` sets off once it has been applied.
    pub(super) fn after_event(&mut self, event: Event) {
        if let Event::Downed { unit } | Event::Left { unit, .. } = event {
            self.end_gifts_of(unit);
        } else if let Event::Summoned { unit, .. } = event {
            self.agenda.mark(Mark::Summoned(unit));
        }
        self.notice_cues(event);
    }

    fn notice_fall(&mut self, fallen: UnitId) {
        for held in &self.battle.unit(fallen).profile.statuses {
            self.agenda.mark(Mark::Held(fallen, held.status));
        }
        for reflex in &mut self.set_off {
            if let Reflex::Trigger { firing, is_last } = reflex {
                let when = self.setup.content[firing.trigger].when;
                *is_last |= firing.bearer == fallen && when == Moment::IsHit;
            }
        }
        self.notice(fallen, Moment::GoesDown, None);
        let team = self.battle.team(self.unit(fallen));
        for ally in self.units_where(|unit| unit.is_up() && self.battle.team(unit) == team) {
            self.notice(ally, Moment::AllyGoesDown, Some(fallen));
        }
        if let Some(foe) = self.culprit.filter(|&id| self.battle.team(self.unit(id)) != team) {
            self.notice(foe, Moment::DownsFoe, Some(fallen));
        }
    }

    fn end_gifts_of(&mut self, giver: UnitId) {
        let content = &self.setup.content;
        let ends = |active: &super::ActiveStatus| {
            active.giver == Some(giver) && content[active.status].ends_with_giver
        };
        for bearer in self.units_where(|unit| unit.statuses.iter().any(ends)) {
            self.note(Trail::entangle);
            self.end_statuses(bearer, ends);
        }
    }

    pub fn fire(&mut self, firing: Firing, is_last: bool) -> Rolled {
        let Firing { bearer, other, trigger: id } = firing;
        let trigger = &self.setup.content[id];
        let is_able = self.unit(bearer).is_up() || is_last;
        if !is_able
            || !self.battle.has_uses(self.unit(bearer), id)
            || self.agenda.has(Mark::Fired(firing))
        {
            return Ok(());
        }
        let reaction = self.battle.reaction(firing);
        if reaction.is_none() && matches!(trigger.response, Response::Reaction(_)) {
            return Ok(());
        }
        if let Some(condition) = &trigger.condition
            && !self.holds(condition, Cast { actor: Some(bearer), target: other })?
        {
            return Ok(());
        }
        self.agenda.mark(Mark::Fired(firing));
        let Response::Outcome(outcome) = &trigger.response else {
            reaction.into_iter().for_each(|reaction| self.offer_reaction(reaction));
            return Ok(());
        };
        self.emit(Event::Triggered { firing });
        let site = Site::between(self.unit(bearer), self.unit(other.unwrap_or(bearer)));
        let mut impacts = self.battle.outcome_impacts(site, outcome, Cause::Trigger(bearer, id));
        // A unit that a blow has downed takes no healing from it, but for its own GoesDown.
        if !self.unit(bearer).is_up() && trigger.when != Moment::GoesDown {
            impacts.iter_mut().for_each(|impact| impact.units.retain(|unit| *unit != bearer));
        }
        self.land_all(&impacts)
    }

    /// Sets off the outcome of each phase that `unit` has just passed into.
    pub fn notice_phases(&mut self, unit: UnitId, before: Option<usize>) {
        let phases = &self.setup.content[self.unit(unit).sheet].phases;
        let reached = self.unit(unit).profile.phase.map_or(0, |phase| phase + 1);
        for phase in before.map_or(0, |index| index as u8 + 1)..reached {
            if !phases[usize::from(phase)].outcome.is_empty()
                && !self.agenda.has(Mark::Summoned(unit))
            {
                self.set_off.push(Reflex::Phase { unit, phase });
            }
        }
    }

    pub fn begin_phase(&mut self, unit: UnitId, phase: u8) -> Rolled {
        let boss = self.unit(unit);
        if !boss.is_up() || phase < boss.phases_begun {
            return Ok(());
        }
        let outcome = &self.setup.content[boss.sheet].phases[usize::from(phase)].outcome;
        let site = Site::between(boss, boss);
        self.emit(Event::PhaseBegan { unit, phase });
        let impacts = self.battle.outcome_impacts(site, outcome, Cause::Phase(unit, phase));
        self.land_all(&impacts)
    }
}
