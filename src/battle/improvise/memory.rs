//! What a battle remembers of improvising, and how events change it.

use std::sync::Arc;

use super::{Deed, Subject};
use crate::{
    battle::{Amendment, Battle, Event, Retry},
    content::{
        AttributeId, Content, Flux, FluxPool, Intent, IntentId, On, PartyId, Ruling, Scope, UnitId,
    },
    dice::{Reading, Verdict},
};

/// What an intent is aimed at. One that works on a crowd has the crowd's party for its target,
/// so that it is the same goal whichever hero tries it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Object {
    One(Subject),
    Crowd(PartyId),
}

type GoalKey = (Option<IntentId>, Object);

/// An intent on a target, which has been tried without success.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Goal {
    pub key: GoalKey,
    /// Its final attempt has failed.
    pub is_lost: bool,
    pub outlasts_turn: bool,
}

/// The deed that is being rolled for, or that has hesitated and may be pushed.
#[derive(Clone, Debug, PartialEq)]
pub struct Attempt {
    pub deed: Deed,
    pub helpers: Vec<UnitId>,
    /// In Fluxmancing, the types whose checks have yet to succeed, and the worst that has.
    pub open_types: FluxPool,
    pub held: Verdict,
    /// This round of rolls, which count once nobody may roll again.
    pub rolls: Vec<Roll>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Roll {
    pub unit: UnitId,
    pub flux: Option<Flux>,
    pub reading: Reading,
    /// The attribute with which it resists, if it is a defender's.
    pub resists: Option<AttributeId>,
    /// A Hero Point has been offered for it.
    pub stands: bool,
}

impl Event {
    /// The roll for or against a deed that this event is.
    pub fn roll(self) -> Option<Roll> {
        let (unit, flux, reading, resists) = match self {
            Self::CheckRolled { unit, reading, flux } => (unit, flux, reading, None),
            Self::Resisted { unit, attribute, reading } => (unit, None, reading, Some(attribute)),
            _ => return None,
        };
        Some(Roll { unit, flux, reading, resists, stands: false })
    }
}

impl Attempt {
    pub fn new(deed: Deed, helpers: Vec<UnitId>) -> Self {
        Self { deed, helpers, open_types: deed.types, held: Verdict::Tier3, rolls: Vec::new() }
    }

    fn roll_mut(&mut self, unit: UnitId, flux: Option<Flux>) -> Option<&mut Roll> {
        self.rolls.iter_mut().find(|roll| (roll.unit, roll.flux) == (unit, flux))
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Memory {
    pub attempt: Option<Attempt>,
    pub goals: Vec<Goal>,
    /// An entry for each time that a trick has worked on a party.
    pub tricks: Vec<(IntentId, PartyId)>,
    ruling: Option<Arc<(Ruling, Intent)>>,
    /// It holds until its deed is over.
    pub amendment: Option<Amendment>,
}

impl Memory {
    pub fn times_worked(&self, intent: IntentId, on: PartyId) -> usize {
        self.tricks.iter().filter(|&&trick| trick == (intent, on)).count()
    }

    pub fn ruled_intent(&self) -> Option<&Intent> {
        self.ruling.as_deref().map(|(_, intent)| intent)
    }

    pub fn end_turn(&mut self) {
        self.goals.retain(|goal| goal.outlasts_turn);
        (self.ruling, self.amendment) = (None, None);
    }

    pub fn ruling(&self) -> Option<&Ruling> {
        self.ruling.as_deref().map(|(ruling, _)| ruling)
    }

    pub fn rule(&mut self, ruling: Ruling, content: &Content) {
        self.ruling = Some(Arc::new((ruling.clone(), ruling.to_intent(content))));
    }
}

impl Battle {
    pub(in crate::battle) fn remember(&mut self, event: Event) {
        let judged = self.attempt_open().filter(|_| matches!(event, Event::Judged { .. }));
        let goal = judged.and_then(|open| {
            let intent = self.intent_of(open.deed)?;
            Some((self.goal_key(open.deed, intent), intent.is_remembered()))
        });
        let (memory, content) = (&mut self.memory, &self.setup.content);
        match (event, &mut memory.attempt) {
            (Event::Ruled { price, difficulty, radius, topic }, _) => {
                memory.rule(
                    Ruling {
                        price,
                        difficulty,
                        radius,
                        success: Vec::new(),
                        setback: Vec::new(),
                        topic,
                    },
                    content,
                );
            }
            (Event::RuledEffect { effect, is_setback }, _) => {
                if let Some(mut ruling) = memory.ruling().cloned() {
                    if is_setback { &mut ruling.setback } else { &mut ruling.success }.push(effect);
                    memory.rule(ruling, content);
                }
            }
            (Event::Improvised { deed, .. }, _) => {
                memory.attempt = Some(Attempt::new(deed, Vec::new()))
            }
            (Event::Joined { unit, .. }, Some(attempt)) => attempt.helpers.push(unit),
            (Event::Pushing { .. }, Some(attempt)) => attempt.rolls.clear(),
            (_, Some(attempt)) if let Some(roll) = event.roll() => {
                match attempt.roll_mut(roll.unit, roll.flux) {
                    Some(earlier) => earlier.reading = roll.reading,
                    None => attempt.rolls.push(roll),
                }
            }
            (Event::HeroPointOffered { unit, retry: Retry::Check { flux } }, Some(attempt)) => {
                if let Some(roll) = attempt.roll_mut(unit, flux) {
                    roll.stands = true;
                }
            }
            (Event::TypeHeld { flux, verdict }, Some(attempt)) => {
                (attempt.open_types, attempt.held) =
                    (attempt.open_types - flux, attempt.held.min(verdict));
            }
            (Event::Judged { verdict, is_final, .. }, _)
                if let Some((key, outlasts_turn)) = goal =>
            {
                memory.goals.retain(|goal| goal.key != key);
                if verdict.tier() == 0 {
                    memory.goals.push(Goal { key, is_lost: is_final, outlasts_turn });
                }
                if verdict != Verdict::Miss || is_final {
                    (memory.attempt, memory.amendment) = (None, None);
                }
            }
            (Event::LetGo { .. }, _) => (memory.attempt, memory.amendment) = (None, None),
            (Event::Amended { amendment }, _) => memory.amendment = Some(amendment),
            (Event::TrickWorked { intent, party }, _) => memory.tricks.push((intent, party)),
            _ => {}
        }
    }

    fn goal_key(&self, deed: Deed, intent: &Intent) -> GoalKey {
        let crowd =
            intent.tiers[0].iter().filter(|_| intent.on == On::Own).find_map(|(scope, _)| {
                match scope {
                    Scope::Allies(_) => Some(deed.unit),
                    Scope::Foes(_) => self.victims(deed, intent).first().copied(),
                    _ => None,
                }
            });
        (
            deed.intent,
            crowd.map_or(Object::One(deed.subject), |unit| Object::Crowd(self.unit(unit).party)),
        )
    }

    /// What is remembered of earlier attempts at the same thing.
    pub fn goal(&self, deed: Deed, intent: &Intent) -> Option<Goal> {
        let mut same_intent = self.memory.goals.iter().filter(|goal| goal.key.0 == deed.intent);
        same_intent.find(|goal| goal.key == self.goal_key(deed, intent)).copied()
    }

    pub fn lost_goals(&self) -> usize {
        self.memory.goals.iter().filter(|goal| goal.is_lost).count()
    }

    pub fn attempt_open(&self) -> Option<&Attempt> {
        self.memory.attempt.as_ref()
    }
}
