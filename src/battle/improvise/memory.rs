//! What a battle remembers of improvising, and how events change it.

use std::sync::Arc;

use super::{Deed, Subject};
use crate::{
    battle::{Battle, Event},
    content::{FluxPool, Intent, IntentId, PartyId, Ruling, UnitId},
    dice::Verdict,
};

/// An intent on a target, which has been tried without success.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Goal {
    intent: Option<IntentId>,
    subject: Subject,
    /// Its push has failed too, and there is no third attempt.
    pub is_lost: bool,
    outlasts_turn: bool,
}

/// The deed that is being rolled for, or that has hesitated and may be pushed.
#[derive(Clone, Debug, PartialEq)]
pub struct Attempt {
    pub deed: Deed,
    pub helpers: Vec<UnitId>,
    /// In Fluxmancing, the types whose checks have yet to succeed, and the worst that has.
    pub open_types: FluxPool,
    pub held: Verdict,
}

impl Attempt {
    pub fn new(deed: Deed, helpers: Vec<UnitId>) -> Self {
        Self { deed, helpers, open_types: deed.types, held: Verdict::Tier3 }
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Memory {
    pub attempt: Option<Attempt>,
    goals: Vec<Goal>,
    /// An entry for each time that a trick has worked on a party.
    tricks: Vec<(IntentId, PartyId)>,
    ruling: Option<Arc<(Ruling, Intent)>>,
}

impl Memory {
    pub fn goal(&self, deed: Deed) -> Option<Goal> {
        self.goals
            .iter()
            .find(|goal| (goal.intent, goal.subject) == (deed.intent, deed.subject))
            .copied()
    }

    pub fn times_worked(&self, intent: IntentId, on: PartyId) -> usize {
        self.tricks.iter().filter(|&&trick| trick == (intent, on)).count()
    }

    pub fn ruled_intent(&self) -> Option<&Intent> {
        self.ruling.as_deref().map(|(_, intent)| intent)
    }

    pub fn end_turn(&mut self) {
        self.goals.retain(|goal| goal.outlasts_turn);
        self.ruling = None;
    }

    fn rule(&mut self, ruling: Ruling) {
        self.ruling = Some(Arc::new((ruling.clone(), ruling.to_intent())));
    }
}

impl Battle {
    pub(in crate::battle) fn remember(&mut self, event: Event) {
        let outlasts_turn = self
            .attempt_open()
            .and_then(|open| self.intent_of(open.deed))
            .is_some_and(Intent::is_remembered);
        let memory = &mut self.memory;
        match (event, &mut memory.attempt) {
            (Event::Ruled { price, difficulty, radius }, _) => {
                memory.rule(Ruling {
                    price,
                    difficulty,
                    radius,
                    success: Vec::new(),
                    setback: Vec::new(),
                });
            }
            (Event::RuledEffect { effect, is_setback }, _) => {
                if let Some(mut ruling) = memory.ruling.as_deref().map(|(ruling, _)| ruling.clone())
                {
                    if is_setback { &mut ruling.setback } else { &mut ruling.success }.push(effect);
                    memory.rule(ruling);
                }
            }
            (Event::Improvised { deed, .. }, _) => {
                memory.attempt = Some(Attempt::new(deed, Vec::new()))
            }
            (Event::Joined { unit, .. }, Some(attempt)) => attempt.helpers.push(unit),
            (Event::TypeHeld { flux, verdict }, Some(attempt)) => {
                (attempt.open_types, attempt.held) =
                    (attempt.open_types - flux, attempt.held.min(verdict));
            }
            (Event::Judged { verdict, is_pushed, .. }, Some(attempt)) => {
                let Deed { intent, subject, .. } = attempt.deed;
                memory.goals.retain(|goal| (goal.intent, goal.subject) != (intent, subject));
                if verdict.tier() == 0 {
                    memory.goals.push(Goal { intent, subject, is_lost: is_pushed, outlasts_turn });
                }
                memory.attempt.take_if(|_| verdict != Verdict::Miss || is_pushed);
            }
            (Event::LetGo { .. }, _) => memory.attempt = None,
            (Event::TrickWorked { intent, party }, _) => memory.tricks.push((intent, party)),
            _ => {}
        }
    }

    pub fn lost_goals(&self) -> usize {
        self.memory.goals.iter().filter(|goal| goal.is_lost).count()
    }

    pub fn attempt_open(&self) -> Option<&Attempt> {
        self.memory.attempt.as_ref()
    }
}
