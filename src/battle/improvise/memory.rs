//! What a battle remembers of improvising, and how events change it.

use std::sync::Arc;

use super::{Call, Deed, Subject};
use crate::{
    battle::{Amendment, Battle, Event, Question, Retry},
    content::{
        AttributeId, Content, Flux, FluxPool, Intent, IntentId, On, PartyId, Ruling, Scope, Topic,
        UnitId,
    },
    dice::{Reading, Verdict},
};

/// What an intent is aimed at. One that works on a crowd has the crowd's party for its target,
/// so that it is the same goal whichever hero tries it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Object {
    One(Subject),
    Crowd(PartyId),
    /// Whatever a GM has called a check for.
    Called,
}

type GoalKey = (Option<IntentId>, Object);

/// An intent on a target, which has been tried without success.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Goal {
    pub key: GoalKey,
    /// What tells a person's own deeds on one hex apart, and a GM's checks.
    pub topic: Topic,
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
    /// With one, `deed` only says who rolls what.
    pub call: Option<Call>,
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
        let (unit, flux, reading, resists) = if let Self::CheckRolled { unit, reading, flux } = self
        {
            (unit, flux, reading, None)
        } else if let Self::Resisted { unit, attribute, reading } = self {
            (unit, None, reading, Some(attribute))
        } else {
            return None;
        };
        Some(Roll { unit, flux, reading, resists, stands: false })
    }
}

impl Attempt {
    pub fn new(deed: Deed, helpers: Vec<UnitId>) -> Self {
        Self {
            deed,
            helpers,
            open_types: deed.types,
            held: Verdict::Tier3,
            rolls: Vec::new(),
            call: None,
        }
    }

    /// A roll that is made again takes the place of the first.
    pub fn add_roll(&mut self, roll: Roll) {
        match self.roll_mut(roll.unit, roll.flux) {
            Some(earlier) => earlier.reading = roll.reading,
            None => self.rolls.push(roll),
        }
    }

    /// A Hero Point is offered once for each roll.
    pub fn note_offer(&mut self, unit: UnitId, retry: Retry) {
        if let Retry::Check { flux } = retry
            && let Some(roll) = self.roll_mut(unit, flux)
        {
            roll.stands = true;
        }
    }

    pub fn hold_type(&mut self, flux: Flux, verdict: Verdict) {
        self.open_types = self.open_types - flux;
        self.held = self.held.min(verdict);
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

    pub fn close_attempt(&mut self) {
        self.attempt = None;
        self.amendment = None;
    }

    pub fn change_attempt(&mut self, change: impl FnOnce(&mut Attempt)) {
        if let Some(open) = &mut self.attempt {
            change(open);
        }
    }

    pub fn change_ruling(&mut self, content: &Content, change: impl FnOnce(&mut Ruling)) {
        if let Some(mut ruling) = self.ruling().cloned() {
            change(&mut ruling);
            self.rule(ruling, content);
        }
    }

    pub fn ruling(&self) -> Option<&Ruling> {
        self.ruling.as_deref().map(|(ruling, _)| ruling)
    }

    pub fn rule(&mut self, ruling: Ruling, content: &Content) {
        self.ruling = Some(Arc::new((ruling.clone(), ruling.to_intent(content))));
    }
}

impl Battle {
    /// Applies `Judged`. The goal is remembered if it fell short, and a Hesitation asks for a push.
    pub(in crate::battle) fn remember_verdict(&mut self, verdict: Verdict, is_final: bool) {
        let Some(open) = self.attempt_open() else { return };
        let (unit, goal) = (open.deed.unit, self.goal_of(open));
        if let Some(goal) = goal {
            self.memory.goals.retain(|known| (known.key, known.topic) != (goal.key, goal.topic));
            self.memory
                .goals
                .extend((verdict.tier() == 0).then_some(Goal { is_lost: is_final, ..goal }));
        }
        match verdict == Verdict::Miss && !is_final {
            true => self.question = Some(Question::Push(unit)),
            false => self.memory.close_attempt(),
        }
    }

    pub(in crate::battle) fn remember_call(&mut self, call: Call) {
        let attempt = Attempt::new(call.deed(self), Vec::new());
        self.memory.attempt = Some(Attempt { call: Some(call), ..attempt });
    }

    /// An immediate check has none.
    fn goal_of(&self, attempt: &Attempt) -> Option<Goal> {
        let (key, topic, outlasts_turn) = match attempt.call {
            Some(call) if call.is_once() => return None,
            Some(call) => ((None, Object::Called), call.goal(self), call.topic != Topic::default()),
            None => {
                let (deed, intent) = (attempt.deed, self.intent_of(attempt.deed)?);
                (self.goal_key(deed, intent), self.topic(deed), intent.is_remembered())
            }
        };
        Some(Goal { key, topic, is_lost: false, outlasts_turn })
    }

    /// The person's own terms that `deed` is done under, if it is no catalogued one.
    pub fn ruling_for(&self, deed: Deed) -> Option<&Ruling> {
        self.memory.ruling().filter(|_| deed.intent.is_none() && self.call_for(deed).is_none())
    }

    fn topic(&self, deed: Deed) -> Topic {
        self.ruling_for(deed).map_or(Topic::default(), |ruling| ruling.topic)
    }

    pub(super) fn called_goal(&self, call: Call) -> Option<Goal> {
        let mut called = self.memory.goals.iter().filter(|goal| goal.key.1 == Object::Called);
        called.find(|goal| !call.is_once() && goal.topic == call.goal(self)).copied()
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
        same_intent
            .find(|goal| goal.key == self.goal_key(deed, intent) && goal.topic == self.topic(deed))
            .copied()
    }

    /// How often `intent` has worked on a party, which makes it harder there.
    pub fn times_worked(&self, intent: IntentId, on: PartyId) -> usize {
        self.memory.times_worked(intent, on)
    }

    pub fn lost_goals(&self) -> usize {
        self.memory.goals.iter().filter(|goal| goal.is_lost).count()
    }

    pub fn attempt_open(&self) -> Option<&Attempt> {
        self.memory.attempt.as_ref()
    }
}
