//! What the AI can tell a person: a hint, and why it did what it did. It thinks on the
//! whole battle, and only what the person knows of comes out of here.

use std::sync::Arc;

use super::{
    Session,
    advice::{Advice, Teller, Weighed},
};
use crate::{
    ai::{Act, Ai, Choice, Level},
    app::ui::job::Job,
    battle::{Audience, Battle, Command, Event},
    board::Place,
    content::{Control, PartyId, UnitId},
    dice::SeededDice,
    record::Step,
};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Questions {
    /// The session's revision at which a hint was asked for.
    pub hint: Option<u64>,
    /// The ground that the foes can hit is marked.
    pub danger: bool,
    /// With the step that is asked about, once one is picked.
    pub why: Option<Option<usize>>,
}

pub struct Hint {
    pub choices: Vec<Advice>,
    pub order: Vec<Command>,
    /// For a GM: how the turn might go on, with imagined dice.
    pub later: Vec<Advice>,
}

/// Something that the AI did, which the viewer can ask about.
pub struct Moment {
    pub step: usize,
    pub party: String,
    pub words: String,
}

pub struct Reasons {
    pub choices: Vec<Advice>,
    pub level: Level,
}

/// A question with the job that thinks about it, and then with the answer.
struct Inquiry<Q, Thought, Answer> {
    open: Option<(Q, Job<Thought>)>,
    answer: Option<Answer>,
}

impl<Q, Thought, Answer> Default for Inquiry<Q, Thought, Answer> {
    fn default() -> Self {
        Self { open: None, answer: None }
    }
}

impl<Q: PartialEq + Copy, Thought: Send + 'static, Answer> Inquiry<Q, Thought, Answer> {
    fn ask(
        &mut self,
        question: Option<Q>,
        think: impl FnOnce(Q) -> Job<Thought>,
        tell: impl FnOnce(Thought) -> Answer,
    ) {
        if self.open.as_ref().map(|open| open.0) != question {
            *self = Self { open: question.map(|asked| (asked, think(asked))), answer: None };
        }
        if let Some(thought) = self.open.as_mut().and_then(|(_, job)| job.poll().take()) {
            self.answer = Some(tell(thought));
        }
    }

    fn is_thinking(&self) -> bool {
        self.open.as_ref().is_some_and(|(_, job)| !job.is_done())
    }
}

#[derive(Default)]
pub struct Counsel {
    hint: Inquiry<u64, (Weighed, Vec<Command>, Weighed), Hint>,
    reasons: Inquiry<(u64, Audience, usize), (Weighed, Level), Reasons>,
}

impl Counsel {
    /// `shown` is the battle on the main stage.
    pub fn refresh(
        &mut self,
        session: &Session,
        shown: &Battle,
        questions: Questions,
        foes: Level,
    ) {
        let teller = Teller { session, shown };
        let now = Some(session.revision).filter(|_| session.takes_orders());
        self.hint.ask(
            now.filter(|_| questions.hint == now),
            |_| session.think_of_hint(foes),
            |(choices, order, later)| Hint {
                choices: teller.advice(&choices),
                order: order.into_iter().map_while(|command| session.known(command)).collect(),
                later: teller.advice(&later),
            },
        );
        let step = questions.why.flatten().filter(|&step| step < session.host.record.cursor());
        self.reasons.ask(
            step.map(|step| (session.leaps, session.audience(), step)),
            |(.., step)| session.think_again(step, foes),
            |(choices, level)| Reasons { choices: teller.advice(&choices), level },
        );
    }

    pub fn is_thinking(&self) -> bool {
        self.hint.is_thinking() || self.reasons.is_thinking()
    }

    pub fn hint(&self) -> Option<&Hint> {
        self.hint.answer.as_ref()
    }

    pub fn reasons(&self) -> Option<&Reasons> {
        self.reasons.answer.as_ref()
    }
}

fn weighed_in(battle: &Battle, choices: Vec<Choice>) -> Weighed {
    choices.into_iter().map(|choice| (battle.clone(), choice)).collect()
}

impl Session {
    fn thinker(&self, levels: Vec<Level>) -> Ai {
        let mut ai = Ai::new(levels);
        ai.seed = self.seed();
        ai
    }

    fn think_of_hint(&self, foes: Level) -> Job<(Weighed, Vec<Command>, Weighed)> {
        let battle = self.battle().clone();
        let is_proposal = self.awaits_gm();
        let strongest = vec![Level::Planner; self.terms().controls.len()];
        let mut ai = self.thinker(if is_proposal { self.levels(foes) } else { strongest });
        Job::start(move |_| {
            let choices = weighed_in(&battle, ai.weigh(&battle));
            let order = ai.order(&battle).to_vec();
            (choices, order, if is_proposal { rest_of_turn(battle) } else { Vec::new() })
        })
    }

    /// What the AI weighed when it chose `step`.
    fn think_again(&self, step: usize, foes: Level) -> Job<(Weighed, Level)> {
        let mut record = self.host.record.clone();
        let levels = self.levels(foes);
        let command = record.steps()[step].command.clone();
        let mut ai = self.thinker(levels.clone());
        Job::start(move |_| {
            // The walk to an action was part of the same choice.
            let leads_up = |earlier: &&Arc<Step>| {
                is_walk(&earlier.command) && actor(&earlier.command) == actor(&command)
            };
            let first = step - record.steps()[..step].iter().rev().take_while(leads_up).count();
            let steps = record.steps()[first..=step].iter();
            let commands: Vec<_> = steps.map(|step| step.command.clone()).collect();
            record.seek(first);
            let battle = record.battle();
            let choices = ai.explain(battle, &commands);
            let level = battle.active_party().map_or(foes, |party| levels[party.index()]);
            (weighed_in(battle, choices), level)
        })
    }

    /// What the viewer saw of the latest turn of each party that the AI plays, in order.
    pub fn latest_choices(&self, shown: &Battle) -> Vec<Moment> {
        let teller = Teller { session: self, shown };
        let battle = self.battle();
        let steps = &self.host.record.steps()[..self.host.record.cursor()];
        let (mut found, mut seen) = (Vec::new(), Vec::new());
        let is_the_ais = |party: &PartyId| self.terms().controls[party.index()] == Control::Ai;
        let parties = (0..self.terms().controls.len()).map(|index| PartyId(index as _));
        let mut untold: Vec<_> = parties.filter(is_the_ais).collect();
        for (index, step) in steps.iter().enumerate().rev() {
            if step.events.iter().any(|event| matches!(event, Event::TurnStarted { .. })) {
                untold.retain(|party| !seen.contains(party));
            }
            if untold.is_empty() {
                break;
            }
            let is_untold = |&unit: &UnitId| untold.contains(&battle.unit(unit).party);
            let Some(unit) = actor(&step.command).filter(is_untold) else { continue };
            let leads_on =
                steps.get(index + 1).is_some_and(|next| actor(&next.command) == Some(unit));
            let deed = match &step.command {
                Command::Move { path, .. } if !leads_on => {
                    let end = path.last().filter(|&&hex| teller.sees(hex));
                    end.map(|&hex| format!("ends at {}", Place::from(hex)))
                }
                &Command::Act { action, aim, .. } => teller.aimed(battle, action, aim),
                Command::Build { action, .. } => {
                    Some(format!("a step of {}", battle.content()[*action].name))
                }
                Command::Improvise { deed, .. } => {
                    battle.intent_of(*deed).map(|intent| intent.name.clone())
                }
                _ => None,
            };
            let Some((name, deed)) = teller.name(battle, unit).zip(deed) else { continue };
            let party = battle.unit(unit).party;
            seen.push(party);
            let party = battle.setup().party(party).name.clone();
            found.push(Moment { step: index, party, words: format!("{name}: {deed}") });
        }
        found.reverse();
        found
    }
}

fn rest_of_turn(mut battle: Battle) -> Weighed {
    const MOST_ORDERS: usize = 40;
    let party = battle.active_party();
    let mut ai = Ai::default();
    let mut dice = SeededDice::new(battle.round().into());
    let mut later = Vec::new();
    for _ in 0..MOST_ORDERS {
        if battle.active_party() != party {
            break;
        }
        let choices = ai.weigh(&battle);
        let is_placing = choices.iter().all(|choice| choice.act == Act::Stand);
        later.extend(
            choices
                .into_iter()
                .take(if is_placing { MOST_ORDERS } else { 1 })
                .map(|choice| (battle.clone(), choice)),
        );
        ai.play(&mut battle, &mut dice, &mut |_| {});
    }
    later
}

fn is_walk(command: &Command) -> bool {
    matches!(command, Command::Move { .. } | Command::BuySpeed { .. })
}

fn actor(command: &Command) -> Option<UnitId> {
    match *command {
        Command::Move { unit, .. }
        | Command::BuySpeed { unit, .. }
        | Command::Act { unit, .. }
        | Command::Build { unit, .. } => Some(unit),
        Command::Improvise { deed, .. } => Some(deed.unit),
        _ => None,
    }
}
