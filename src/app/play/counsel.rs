//! What the AI can tell a person: a hint, the threats, and why it did what it did.

use super::Session;
use crate::{
    ai::{self, Act, Ai, Choice, Level, Threats},
    app::job::Job,
    battle::{Aim, Battle, Command, Decision, Event},
    board::Place,
    content::UnitId,
    dice::SeededDice,
    words::deeds,
};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Questions {
    /// The session's revision at which a hint was asked for.
    pub hint: Option<u64>,
    pub threats: bool,
    /// With the step that is asked about, once one is picked.
    pub why: Option<Option<usize>>,
}

pub struct Hint {
    pub choices: Vec<Choice>,
    pub order: Vec<Command>,
    /// For a GM: how the turn might go on, with imagined dice.
    pub later: Vec<(Battle, Choice)>,
}

pub struct Reasons {
    /// As it stood when the AI chose.
    pub battle: Battle,
    pub choices: Vec<Choice>,
    pub level: Level,
}

/// Each answer is kept with what it is an answer to.
#[derive(Default)]
pub struct Counsel {
    hint: Option<(u64, Job<Hint>)>,
    threats: Option<(u64, Job<Threats>)>,
    reasons: Option<((u64, usize), Job<Reasons>)>,
}

fn answer<K: PartialEq, T: Send + 'static>(
    held: &mut Option<(K, Job<T>)>,
    question: Option<K>,
    start: impl FnOnce(&K) -> Job<T>,
) {
    held.take_if(|(asked, _)| question.as_ref() != Some(asked));
    if let Some(question) = question {
        held.get_or_insert_with(|| {
            let job = start(&question);
            (question, job)
        })
        .1
        .poll();
    }
}

impl Counsel {
    pub fn refresh(
        &mut self,
        session: &Session,
        questions: Questions,
        takes_orders: bool,
        foes: Level,
    ) {
        let now = Some(session.revision()).filter(|_| takes_orders);
        let thinker = |levels| {
            let mut ai = Ai::new(levels);
            ai.seed = session.terms().seed;
            ai
        };
        answer(&mut self.hint, now.filter(|_| questions.hint == now), |_| {
            let (battle, is_proposal) = (session.battle().clone(), session.awaits_gm());
            let mut ai = thinker(if is_proposal {
                session.levels(foes)
            } else {
                vec![Level::Planner; session.terms().controls.len()]
            });
            Job::start(move |_| Hint {
                choices: ai.weigh(&battle),
                order: ai.order(&battle).to_vec(),
                later: if is_proposal { rest_of_turn(battle) } else { Vec::new() },
            })
        });
        answer(&mut self.threats, now.filter(|_| questions.threats), |_| {
            let (battle, audience) = (session.battle().clone(), session.audience());
            Job::start(move |_| {
                battle
                    .active_party()
                    .map(|party| ai::threats(&battle.view(audience), party))
                    .unwrap_or_default()
            })
        });
        let step = questions.why.flatten().filter(|&step| step < session.record().cursor());
        answer(&mut self.reasons, step.map(|step| (session.leaps(), step)), |&(_, step)| {
            let (mut record, levels) = (session.record().clone(), session.levels(foes));
            let (command, mut ai) = (record.steps()[step].command.clone(), thinker(levels.clone()));
            Job::start(move |_| {
                // The walk to an action was part of the same choice.
                let leads_up = |earlier: &&std::sync::Arc<crate::record::Step>| {
                    is_walk(&earlier.command) && actor(&earlier.command) == actor(&command)
                };
                record
                    .seek(step - record.steps()[..step].iter().rev().take_while(leads_up).count());
                let battle = record.battle().clone();
                let choices = match (&command, battle.decision()) {
                    (&Command::Move { unit, .. }, Decision::Orders(_)) => {
                        ai.weigh_places(&battle, unit)
                    }
                    _ => ai.weigh(&battle),
                };
                Reasons {
                    level: battle.active_party().map_or(foes, |party| levels[party.index()]),
                    battle,
                    choices,
                }
            })
        });
    }

    pub fn is_thinking(&self) -> bool {
        let is_done = [
            self.hint.as_ref().map(|one| one.1.is_done()),
            self.threats.as_ref().map(|one| one.1.is_done()),
            self.reasons.as_ref().map(|one| one.1.is_done()),
        ];
        is_done.contains(&Some(false))
    }

    pub fn hint(&self) -> Option<&Hint> {
        self.hint.as_ref()?.1.latest()
    }

    pub fn threats(&self) -> Option<&Threats> {
        self.threats.as_ref()?.1.latest()
    }

    pub fn reasons(&self) -> Option<&Reasons> {
        self.reasons.as_ref()?.1.latest()
    }
}

fn rest_of_turn(mut battle: Battle) -> Vec<(Battle, Choice)> {
    const MOST_ORDERS: usize = 40;
    let (party, mut ai, mut dice, mut later) =
        (battle.active_party(), Ai::default(), SeededDice::new(battle.round().into()), Vec::new());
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

/// The choices of the AI's latest turn that the viewer saw, each by its step and in words.
pub fn latest_choices(session: &Session, battle: &Battle) -> Vec<(usize, String)> {
    let steps = &session.record().steps()[..session.record().cursor()];
    let mut found = Vec::new();
    for (index, step) in steps.iter().enumerate().rev() {
        if !found.is_empty()
            && step.events.iter().any(|event| matches!(event, Event::TurnStarted { .. }))
        {
            break;
        }
        let is_seen = |&unit: &UnitId| {
            !session.is_played_by_person(battle.unit(unit).party)
                && battle.can_see(session.audience(), battle.unit(unit))
        };
        let Some(unit) = actor(&step.command).filter(is_seen) else { continue };
        let leads_on = steps.get(index + 1).is_some_and(|next| actor(&next.command) == Some(unit));
        let deed = match &step.command {
            Command::Move { path, .. } if !leads_on => {
                path.last().map(|&hex| format!("ends at {}", Place::from(hex)))
            }
            Command::Act { action, aim, .. } => {
                Some(format!("{}{}", battle.content()[*action].name, aimed(session, battle, *aim)))
            }
            Command::Build { action, .. } => {
                Some(format!("a step of {}", battle.content()[*action].name))
            }
            Command::Improvise { deed, .. } => {
                battle.intent_of(*deed).map(|intent| intent.name.clone())
            }
            _ => None,
        };
        found.extend(deed.map(|deed| (index, format!("{}: {deed}", battle.name(unit)))));
    }
    found.reverse();
    found
}

fn aimed(session: &Session, battle: &Battle, aim: Aim) -> String {
    match aim {
        Aim::Unit(target) if battle.can_see(session.audience(), battle.unit(target)) => {
            format!(" on {}", battle.name(target))
        }
        Aim::Unit(_) => String::new(),
        Aim::Hex(hex) => format!(" at {}", Place::from(hex)),
        Aim::Direction(way) => format!(" to the {}", way.name()),
    }
}

/// `battle` is the one in which it was weighed.
pub fn choice_words(session: &Session, battle: &Battle, choice: &Choice) -> String {
    let (name, place) = (battle.name(choice.unit), Place::from(choice.hex()));
    let stays = choice.hex() == battle.unit(choice.unit).hex;
    let from = if stays { String::new() } else { format!(", from {place}") };
    match choice.act {
        Act::Stand if stays => format!("{name} stays put"),
        Act::Stand => format!("{name} ends at {place}"),
        Act::Action { action, aim, .. } => format!(
            "{name}: {}{}{from}",
            battle.content()[action].name,
            aimed(session, battle, aim)
        ),
        Act::Deed(deed) => format!(
            "{name}: {}{}{from}",
            battle.intent_of(deed).map_or("", |intent| &intent.name),
            deeds::subject_seen(battle, session.audience(), deed.subject)
                .map(|subject| format!(", {subject}"))
                .unwrap_or_default()
        ),
    }
}
