//! A check that the GM calls for. It is an attempt like a deed's, with no price and no outcome, so
//! it is helped, opposed, pushed and given a Hero Point by the same rules.

use std::sync::LazyLock;

use smallvec::smallvec;

use super::{Attempt, Deed, Objection, Quote, Subject, Test};
use crate::{
    battle::{Battle, Event, Refusal, Source, Sum, Task, resolver::Resolver},
    content::{AttributeId, Check, FluxPool, Intent, On, Topic, UnitId},
    dice::{Contest, Odds, Trial},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Call {
    pub unit: UnitId,
    pub attribute: Option<AttributeId>,
    /// It doesn't count in an opposed check.
    pub difficulty: i32,
    /// It is taken as given.
    pub situation: i32,
    /// Who opposes it, and with what.
    pub against: Option<(UnitId, AttributeId)>,
    /// It can't be pushed, and so is no attempt at a goal.
    pub is_immediate: bool,
    /// The players hear nothing of it, so it is neither pushed nor given a Hero Point.
    pub is_secret: bool,
    /// With none, checks of the same attribute and Difficulty are one goal, for this turn.
    pub topic: Topic,
}

pub(super) static CALLED: LazyLock<Intent> =
    LazyLock::new(|| Intent::bare("The check", On::Own, Check::Routine));

impl Call {
    /// Whether its first round of rolls is its last.
    pub(super) fn is_once(self) -> bool {
        self.is_immediate || self.is_secret
    }

    pub(in crate::battle) fn is_in_range(self) -> bool {
        self.difficulty.unsigned_abs().max(self.situation.unsigned_abs()) <= 1_000
    }

    pub(super) fn deed(self, battle: &Battle) -> Deed {
        Deed {
            unit: self.unit,
            from: battle.unit(self.unit).hex,
            intent: None,
            subject: Subject::Unit(self.unit),
            attribute: self.attribute,
            dice: FluxPool::EMPTY,
            types: FluxPool::EMPTY,
        }
    }

    /// What tells its goal from another's.
    pub(super) fn goal(self, battle: &Battle) -> Topic {
        if self.topic != Topic::default() {
            return self.topic;
        }
        let attribute = self.attribute.map_or("", |id| &battle.content()[id].name);
        let against = self.against.map(|(unit, _)| format!("against {}", unit.0));
        Topic::of(&format!("{attribute} {}", against.unwrap_or(self.difficulty.to_string())))
    }
}

impl Battle {
    /// The call behind `deed`, if that is the open attempt and no deed at all.
    pub(super) fn call_for(&self, deed: Deed) -> Option<Call> {
        self.attempt_open().filter(|open| open.deed == deed)?.call
    }

    pub(super) fn called_terms(&self, call: Call) -> Quote {
        let mut difficulty = Sum::default();
        let test = match call.against {
            Some((unit, attribute)) => {
                let rating = self.rating(self.unit(unit), Some(attribute));
                let theirs = Trial::resisting(self.rules().dice, rating, 0);
                Test::Contest(Contest::Opposed, attribute, smallvec![(unit, theirs)])
            }
            None => {
                difficulty.add(Source::Intent, call.difficulty);
                Test::Difficulty
            }
        };
        let is_pushed = self.called_goal(call).is_some();
        let is_final = is_pushed || call.is_once() || !self.rules().dice.has_pushes();
        Quote { price: 0, is_surcharged: false, test, difficulty, is_pushed, is_final }
    }

    pub(in crate::battle) fn check_call(
        &self,
        call: Call,
        helpers: &[UnitId],
    ) -> Result<(), Refusal> {
        let is_attribute = |id: AttributeId| usize::from(id.0) < self.content().attributes.len();
        let mut rollers = [&[call.unit], helpers].concat();
        rollers.extend(call.against.map(|(unit, _)| unit));
        let can_roll = |(index, id): (usize, &UnitId)| {
            self.units.get(id.index()).is_some_and(|unit| unit.is_on_board())
                && !rollers[..index].contains(id)
        };
        let is_sound = rollers.iter().enumerate().all(can_roll)
            && call.attribute.into_iter().chain(call.against.map(|it| it.1)).all(is_attribute)
            && call.is_in_range();
        if !is_sound {
            Err(Refusal::BadDecree)
        } else if self.called_goal(call).is_some_and(|goal| goal.is_lost) {
            Err(Objection::GoalLost.into())
        } else {
            Ok(())
        }
    }

    /// The terms of a call that could be made, and the odds of its first round of rolls.
    pub fn called_odds(&self, call: Call, helpers: &[UnitId]) -> Result<(Quote, Odds), Refusal> {
        self.check_call(call, helpers)?;
        let attempt =
            Attempt { call: Some(call), ..Attempt::new(call.deed(self), helpers.to_vec()) };
        let mut called = self.clone();
        called.memory.attempt = Some(attempt.clone());
        let quote = self.called_terms(call);
        let odds = called.deed_odds(&attempt, &CALLED, &quote);
        Ok((quote, odds))
    }
}

impl Resolver<'_> {
    pub fn call_check(&mut self, call: Call, helpers: &[UnitId]) {
        self.emit(Event::Called { call });
        helpers.iter().for_each(|&unit| self.emit(Event::Assisted { unit }));
        self.then(Task::RollAttempt);
    }
}
