//! Attempting a deed, pushing it, and letting its outcome land.

use super::{Attempt, Deed, Quote, Roll, Subject, Test, rolls::Standings};
use crate::{
    battle::{
        Event, Fiat, Impact, Question, Retry, Task,
        forecast::Trail,
        resolver::{Resolver, Rolled},
    },
    content::{Effect, Flux, Intent, Moment, Ruling, Scope, UnitId},
    dice::{Grade, Verdict},
};

impl Resolver<'_> {
    pub fn rule(&mut self, ruling: &Ruling) {
        let Ruling { price, difficulty, radius, topic, .. } = *ruling;
        self.emit(Event::Ruled { price, difficulty, radius, topic });
        for (effects, is_setback) in [(&ruling.success, false), (&ruling.setback, true)] {
            effects.iter().for_each(|&effect| self.emit(Event::RuledEffect { effect, is_setback }));
        }
        if let Some(attribute) = ruling.against {
            self.emit(Event::Fiat(Fiat::Opposed { attribute }));
        }
        if ruling.is_graded {
            self.emit(Event::Fiat(Fiat::Graded));
            for verdict in [Verdict::Tier2, Verdict::Tier3, Verdict::Fumble] {
                for &effect in ruling.effects(verdict) {
                    self.emit(Event::Fiat(Fiat::GradedEffect { verdict, effect }));
                }
            }
        }
    }

    pub fn improvise(&mut self, deed: Deed, helpers: &[(UnitId, Flux)]) {
        let is_hero = self.battle.sheet(self.unit(deed.unit)).is_hero();
        let timeslots = self
            .battle
            .intent_of(deed)
            .filter(|_| !is_hero)
            .map_or(0, |intent| self.battle.terms(deed, intent).price);
        self.reveal(deed.unit);
        self.emit(Event::Improvised { deed, timeslots });
        self.join(helpers);
    }

    pub fn push(&mut self, helpers: &[(UnitId, Flux)]) {
        if let Some(attempt) = self.battle.attempt_open() {
            self.emit(Event::Pushing { unit: attempt.deed.unit });
        }
        self.join(helpers);
    }

    pub fn let_go(&mut self) {
        let Some(attempt) = self.battle.attempt_open().cloned() else { return };
        let victims = self.victims_of(&attempt);
        self.emit(Event::LetGo { unit: attempt.deed.unit });
        victims.into_iter().for_each(|victim| self.notice_miss(attempt.deed.unit, victim));
    }

    /// The foes that the attempt hits or misses, where any trigger could care.
    fn victims_of(&self, attempt: &Attempt) -> Vec<UnitId> {
        let counts = self.battle.features.listens && attempt.call.is_none();
        let intent = self.battle.intent_of(attempt.deed).filter(|_| counts);
        intent.map_or(Vec::new(), |intent| self.battle.victims(attempt.deed, intent).into_vec())
    }

    fn join(&mut self, joining: &[(UnitId, Flux)]) {
        for &(unit, die) in joining {
            self.reveal(unit);
            self.emit(Event::Joined { unit, die });
        }
        self.then(Task::RollAttempt);
    }

    pub fn roll_attempt(&mut self) -> Rolled {
        let Some(attempt) = self.battle.attempt_open().cloned() else { return Ok(()) };
        let Some(intent) = self.battle.intent_of(attempt.deed).cloned() else { return Ok(()) };
        let quote = self.battle.terms(attempt.deed, &intent);
        if quote.test != Test::NoRoll {
            self.roll_checks(&attempt, &intent, &quote)?;
        }
        self.then(Task::SettleAttempt);
        Ok(())
    }

    /// Lets the rolls count, unless somebody may first spend a Hero Point.
    pub fn settle_attempt(&mut self) -> Rolled {
        let Some(attempt) = self.battle.attempt_open().cloned() else { return Ok(()) };
        let Some(intent) = self.battle.intent_of(attempt.deed).cloned() else { return Ok(()) };
        let Quote { test, is_final, .. } = self.battle.terms(attempt.deed, &intent);
        if let Some(Roll { unit, flux, .. }) = self.battle.next_to_retry(&attempt, &test) {
            self.ask(Question::HeroPoint(unit, Retry::Check { flux }));
            return Ok(());
        }
        let (mut verdict, mut standings) = self.read_rolls(&attempt, &test)?;
        if self.battle.memory.amendment.is_some() {
            let chosen = self.last_word(attempt.deed.unit, verdict)?;
            if chosen != verdict {
                (verdict, standings) = (chosen, Standings::new());
            }
        }
        let (unit, victims) = (attempt.deed.unit, self.victims_of(&attempt));
        self.emit(Event::Judged { unit, verdict, is_final });
        if (verdict == Verdict::Miss && !is_final) || attempt.call.is_some() {
            return Ok(());
        }
        self.note(Trail::note_landing);
        if verdict == Verdict::Fumble {
            self.notice(unit, Moment::Fumbles, None);
        }
        let is_crit = |roll: &Roll| roll.resists.is_none() && roll.reading.grade() == Grade::Crit;
        let is_crit = test == Test::Difficulty && attempt.rolls.iter().any(is_crit);
        let impacts = self.conclude(attempt.deed, &intent, verdict, &standings, is_crit)?;
        // A foe that evades has been missed already.
        for victim in victims {
            let is_touched = |impact: &Impact| impact.is_attack && impact.units.contains(&victim);
            if !impacts.iter().any(is_touched) {
                self.notice_miss(unit, victim);
            }
        }
        self.agenda.judge_afterwards();
        Ok(())
    }

    /// Lands the outcome, and returns what that was.
    fn conclude(
        &mut self,
        deed: Deed,
        intent: &Intent,
        verdict: Verdict,
        standings: &Standings,
        is_crit: bool,
    ) -> Rolled<Vec<Impact>> {
        let is_ranked =
            |scope| matches!(scope, Scope::Foes(_)) && !standings.is_empty() && verdict.tier() > 0;
        let mut impacts: Vec<Impact> = Vec::new();
        impacts.extend(
            self.battle
                .impacts(deed, intent, verdict)
                .into_iter()
                .filter(|(scope, _)| !is_ranked(*scope))
                .map(|entry| entry.1),
        );
        // In a ranked roll, each foe suffers by its own margin.
        for own in
            Verdict::ALL.into_iter().filter(|own| own.tier() > 0 && is_ranked(Scope::Foes(0)))
        {
            for (_, mut impact) in self
                .battle
                .impacts(deed, intent, own)
                .into_iter()
                .filter(|(scope, _)| is_ranked(*scope))
            {
                impact.units.retain(|unit| standings.contains(&(*unit, own)));
                impacts.push(impact);
            }
        }
        if let Some(id) = deed.intent.filter(|_| verdict.tier() > 0) {
            let mut parties: Vec<_> = self
                .battle
                .victims(deed, intent)
                .into_iter()
                .map(|foe| self.unit(foe).party)
                .collect();
            parties.sort_unstable();
            parties.dedup();
            parties
                .into_iter()
                .for_each(|party| self.emit(Event::TrickWorked { intent: id, party }));
        }
        impacts.iter_mut().for_each(|impact| impact.payload.is_crit = is_crit);
        self.land_all(&impacts)?;
        Ok(impacts)
    }

    /// What a deed does with its own subject, just before the rest of `impact` lands.
    pub fn use_subject(&mut self, impact: &Impact) -> Rolled {
        let (Some(unit), Some(subject)) = (impact.payload.thrust.user, impact.subject) else {
            return Ok(());
        };
        match subject {
            Subject::Hex(to) if impact.payload.has(Effect::Leap) => {
                self.jump(unit, to, Event::Leapt { unit, to })?;
            }
            Subject::Gear(gear) if impact.payload.has(Effect::Equip) => {
                self.emit(Event::Equipped { unit, gear });
            }
            _ => {}
        }
        Ok(())
    }
}
