//! The lines for what a GM does. Most are for the GM's own log alone.

use super::{Narrator, Tone};
use crate::{
    battle::{Amendment, Audience, Event, Sum},
    board::Place,
    dice::{Purpose, System, Verdict},
    words::{count, deeds, rolls::Told, signed},
};

impl Narrator {
    pub(super) fn decree_line(&self, event: Event) -> Option<(Tone, String)> {
        let (battle, content) = (&self.battle, self.battle.content());
        let text = match event {
            Event::CheckCalled { unit, attribute, reading } => {
                let (trial, name) = (reading.trial, battle.name(unit));
                if !self.sees_dice(unit) {
                    return Some((Tone::Deed, format!("The GM rolls a check for {name}")));
                }
                let roll =
                    Told::new(content, trial, attribute, &Sum::default()).arithmetic(reading);
                let against = match trial.system {
                    System::Fluxterra => format!(" against {}", trial.difficulty),
                    _ => String::new(),
                };
                let verdict = deeds::verdict(reading.verdict(), !trial.system.has_pushes());
                format!("{name} makes a check: {roll}{against}: {verdict}")
            }
            Event::Refused { unit, intent } => {
                let deed = intent.map_or("idea", |id| &content[id].name);
                format!("The GM refuses {}'s {deed}", battle.name(unit))
            }
            _ if self.audience != Audience::Gm => return None,
            Event::Amended { amendment: Amendment { price, difficulty, situation } } => {
                format!(
                    "The GM allows it: price {price}, Difficulty {difficulty}, Situation {}",
                    signed(situation)
                )
            }
            Event::HpSet { unit, hp } => format!("The GM sets {} to {hp} HP", battle.name(unit)),
            Event::FundsSet { unit, dice, timeslots } => {
                let is_hero = battle.sheet(battle.unit(unit)).is_hero();
                let funds = if is_hero {
                    dice.to_string()
                } else {
                    count(timeslots, "timeslot", "timeslots")
                };
                format!("The GM leaves {} with {funds}", battle.name(unit))
            }
            Event::Placed { unit, to } => {
                format!("The GM puts {} at {}", battle.name(unit), Place::from(to))
            }
            Event::Concealed { unit } => format!("The GM conceals {}", battle.name(unit)),
            _ => return None,
        };
        Some((Tone::Notable, text))
    }

    /// Adds a line if the audience is the GM.
    pub fn confide(&mut self, text: String) {
        if self.audience == Audience::Gm {
            self.say(Tone::Notable, text);
        }
    }

    pub fn confide_fudge(&mut self, purpose: Purpose, natural: &[u16], faces: &[u16]) {
        let rolled =
            natural.first().and_then(|&face| Verdict::ALL.get(usize::from(face).checked_sub(1)?));
        self.confide(match (purpose, rolled) {
            (Purpose::Outcome, Some(&verdict)) => format!(
                "The GM chooses the outcome below; the dice gave a {}",
                deeds::verdict(verdict, false)
            ),
            _ => format!("Fudged: {purpose:?} {natural:?} counts as {faces:?}"),
        });
    }
}
