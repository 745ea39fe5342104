//! Attempting a deed, pushing it, and letting its outcome land.

use super::{Deed, Quote, Roll, Subject, Test, rolls::Standings};
use crate::{
    battle::{
        Event, Impact, Retry,
        outcome::Moment,
        resolver::{Resolver, Rolled},
    },
    board::Hex,
    content::{Effect, Flux, Intent, Ruling, Scope, UnitId},
    dice::Verdict,
};

impl Resolver<'_> {
    pub fn rule(&mut self, ruling: &Ruling) {
        let Ruling { price, difficulty, radius, topic, .. } = *ruling;
        self.emit(Event::Ruled { price, difficulty, radius, topic });
        for (effects, is_setback) in [(&ruling.success, false), (&ruling.setback, true)] {
            effects.iter().for_each(|&effect| self.emit(Event::RuledEffect { effect, is_setback }));
        }
    }

    pub fn improvise(&mut self, deed: Deed, helpers: &[(UnitId, Flux)]) -> Rolled {
        let is_hero = self.battle.sheet(self.unit(deed.unit)).is_hero();
        let timeslots = self
            .battle
            .intent_of(deed)
            .filter(|_| !is_hero)
            .map_or(0, |intent| self.battle.terms(deed, intent).price);
        self.reveal(deed.unit);
        self.emit(Event::Improvised { deed, timeslots });
        self.roll_attempt(helpers)
    }

    pub fn push(&mut self, helpers: &[(UnitId, Flux)]) -> Rolled {
        if let Some(attempt) = self.battle.attempt_open() {
            self.emit(Event::Pushing { unit: attempt.deed.unit });
        }
        self.roll_attempt(helpers)
    }

    pub fn let_go(&mut self) {
        if let Some(attempt) = self.battle.attempt_open() {
            self.emit(Event::LetGo { unit: attempt.deed.unit });
        }
    }

    fn roll_attempt(&mut self, joining: &[(UnitId, Flux)]) -> Rolled {
        for &(unit, die) in joining {
            self.reveal(unit);
            self.emit(Event::Joined { unit, die });
        }
        let Some(attempt) = self.battle.attempt_open().cloned() else { return Ok(()) };
        let Some(intent) = self.battle.intent_of(attempt.deed).cloned() else { return Ok(()) };
        let quote = self.battle.terms(attempt.deed, &intent);
        if quote.test != Test::NoRoll {
            self.roll_checks(&attempt, &intent, &quote)?;
        }
        self.settle_attempt()
    }

    /// Lets the rolls count, unless somebody may first spend a Hero Point.
    pub fn settle_attempt(&mut self) -> Rolled {
        let Some(attempt) = self.battle.attempt_open().cloned() else { return Ok(()) };
        let Some(intent) = self.battle.intent_of(attempt.deed).cloned() else { return Ok(()) };
        let Quote { test, is_final, .. } = self.battle.terms(attempt.deed, &intent);
        if let Some(Roll { unit, flux, .. }) = self.battle.next_to_retry(&attempt, &test) {
            self.emit(Event::HeroPointOffered { unit, retry: Retry::Check { flux } });
            return Ok(());
        }
        let (mut verdict, mut standings) = self.read_rolls(&attempt, &test)?;
        if self.battle.memory.amendment.is_some() {
            let chosen = self.last_word(attempt.deed.unit, verdict)?;
            if chosen != verdict {
                (verdict, standings) = (chosen, Standings::new());
            }
        }
        self.emit(Event::Judged { unit: attempt.deed.unit, verdict, is_final });
        if verdict != Verdict::Miss || is_final {
            self.conclude(attempt.deed, &intent, verdict, &standings)?;
            self.judge(Moment::MidRound);
        }
        Ok(())
    }

    fn conclude(
        &mut self,
        deed: Deed,
        intent: &Intent,
        verdict: Verdict,
        standings: &Standings,
    ) -> Rolled {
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
        for impact in &impacts {
            match deed.subject {
                Subject::Hex(to) if impact.payload.has(Effect::Leap) => self.leap(deed.unit, to)?,
                Subject::Gear(gear) if impact.payload.has(Effect::Equip) => {
                    self.emit(Event::Equipped { unit: deed.unit, gear })
                }
                _ => {}
            }
            self.land(impact)?;
        }
        Ok(())
    }

    /// A leaper who finds somebody concealed on the far side stays where they are.
    fn leap(&mut self, unit: UnitId, to: Hex) -> Rolled {
        if let Some(lurker) = self.battle.conscious_at(to, unit) {
            self.reveal(lurker.id);
        } else if self.unit(unit).is_up() && self.battle.board.ground(to).cost.is_some() {
            self.emit(Event::Leapt { unit, to });
            self.meet_terrain(unit)?;
            self.make_room(unit);
        }
        Ok(())
    }
}
