//! Running today's rules over a record, to find where they differ from those that made it.

use std::{slice, sync::Arc};

use serde_json::Value;

use super::{Record, Step, Throw, wire::Wire};
use crate::{
    battle::{Battle, Event},
    content::Setup,
    dice::{RollRequest, RollSource, Unanswered},
};

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "step {step}, in round {round}, differs under today's rules: {how}. Its command is {command}"
)]
pub struct Divergence {
    /// Counted from 1.
    pub step: usize,
    round: u32,
    command: String,
    how: String,
}

/// Gives a step's recorded dice, as long as they are the ones that are asked for.
struct Recorded<'a>(slice::Iter<'a, Throw>);

impl RollSource for Recorded<'_> {
    fn roll(&mut self, request: RollRequest, faces: &mut [u16]) -> Result<(), Unanswered> {
        let is_asked = |throw: &&Throw| {
            (throw.roller, throw.sides, throw.faces.len())
                == (request.roller, request.sides, faces.len())
        };
        let throw = self.0.next().filter(is_asked).ok_or(Unanswered(request))?;
        faces.copy_from_slice(&throw.faces);
        Ok(())
    }
}

impl Record {
    pub fn verify(&self) -> Result<(), Divergence> {
        let setup = self.terms.setup();
        let mut battle = Battle::new(Arc::clone(setup));
        for (number, step) in (1..).zip(&self.steps[..self.cursor]) {
            rerun(&mut battle, step, setup).map_err(|how| Divergence {
                step: number,
                round: battle.round(),
                command: step.command.write(setup).to_string(),
                how,
            })?;
        }
        Ok(())
    }
}

fn rerun(battle: &mut Battle, step: &Step, setup: &Setup) -> Result<(), String> {
    let mut dice = Recorded(step.throws.iter());
    let mut events = Vec::new();
    let verdict = battle.execute(&step.command, &mut dice, &mut |event| events.push(event));
    verdict.map_err(|refusal| format!("it is now refused ({refusal})"))?;
    let awaits = |events: &[Event]| events.iter().any(|it| matches!(it, Event::RollAwaited { .. }));
    if awaits(&events) && !awaits(&step.events) {
        return Err("it now rolls other dice".to_owned());
    }
    let compared = events.len().max(step.events.len());
    if let Some(index) = (0..compared).find(|&index| events.get(index) != step.events.get(index)) {
        let [was, is] = [&step.events, &events].map(|list| list.get(index).copied().write(setup));
        return Err(difference(&format!("event {}", index + 1), &was, &is));
    }
    if dice.0.next().is_some() {
        return Err("it now rolls other dice".to_owned());
    }
    match step.snapshot.as_ref().filter(|recorded| **recorded != *battle) {
        Some(recorded) => Err(difference(
            "the state's",
            &recorded.snapshot().write(setup),
            &battle.snapshot().write(setup),
        )),
        None => Ok(()),
    }
}

/// The first value inside `was` and `is` that differs, with the way to it.
fn difference(path: &str, was: &Value, is: &Value) -> String {
    let inner = match (was, is) {
        (Value::Object(old), Value::Object(new)) if old.keys().any(|key| new.contains_key(key)) => {
            let differs = old.keys().chain(new.keys()).find(|key| was[key] != is[key]);
            differs.map(|key| (key.clone(), &was[key], &is[key]))
        }
        (Value::Array(old), Value::Array(new))
            if old.len() == new.len() && old.iter().any(Value::is_object) =>
        {
            (0..old.len())
                .find(|&index| old[index] != new[index])
                .map(|index| (index.to_string(), &old[index], &new[index]))
        }
        _ => None,
    };
    let shown =
        |value: &Value| if value.is_null() { "nothing".to_owned() } else { value.to_string() };
    match inner {
        Some((key, was, is)) => difference(&format!("{path} {key}"), was, is),
        None => format!("{path} was {} and is now {}", shown(was), shown(is)),
    }
}
