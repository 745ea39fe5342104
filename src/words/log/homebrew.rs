//! The lines for triggers, reactions, props, a scenario's events and the effects that they bring.

use super::{Narrator, Tone};
use crate::{
    battle::{Event, Sum},
    board::Place,
    content::{HappeningId, UnitId},
    dice::{Grade, System},
    words::{count, describe, rolls::Told},
};

impl Narrator {
    /// "1 die" for a hero, and "1 timeslot" for an enemy.
    fn funds(&self, unit: UnitId, number: u32) -> String {
        match self.battle.sheet(self.battle.unit(unit)).is_hero() {
            true => count(number, "die", "dice"),
            false => count(number, "timeslot", "timeslots"),
        }
    }

    pub(super) fn homebrew_line(&self, event: Event) -> Option<(Tone, String)> {
        let (battle, content) = (&self.battle, self.battle.content());
        let name = |unit| battle.name(unit);
        Some(match event {
            Event::Triggered { firing } => {
                let on = firing.other.filter(|&other| self.sees(other));
                let on =
                    on.map(|other| format!(", set off by {}", name(other))).unwrap_or_default();
                let trigger = describe::trigger_name(content, firing.trigger);
                (Tone::Notable, format!("{}: {trigger}{on}", name(firing.bearer)))
            }
            Event::Reacted { firing, .. } => {
                let trigger = describe::trigger_name(content, firing.trigger);
                (Tone::Notable, format!("{} reacts: {trigger}", name(firing.bearer)))
            }
            Event::PhaseBegan { unit, phase } => {
                let phase = &battle.sheet(battle.unit(unit)).phases[usize::from(phase)].name;
                (Tone::Deed, format!("{}: {phase} begins", name(unit)))
            }
            Event::PropDamaged { at, blow, .. } => {
                let (prop, hp) = (&battle.terrain_at(at)?.name, battle.prop_hp(at)?);
                let (amount, at) = (blow.amount(), Place::from(at));
                let left = hp.saturating_sub(amount);
                (Tone::Deed, format!("The {prop} at {at} takes {amount} ({left} HP left)"))
            }
            Event::PropBroke { at } => {
                let prop = &battle.terrain_at(at)?.name;
                (Tone::Notable, format!("The {prop} at {} breaks", Place::from(at)))
            }
            Event::PropBurst { at, terrain } => {
                let prop = &content[terrain].name;
                (Tone::Notable, format!("The broken {prop} at {} goes off", Place::from(at)))
            }
            Event::SaveRolled { unit, attribute, reading } => {
                let result =
                    if reading.grade() >= Grade::Success { "saves" } else { "fails to save" };
                let roll = Told::new(content, reading.trial, attribute, &Sum::default());
                let against = match reading.trial.system {
                    System::Fluxterra => format!(" against {}", reading.trial.difficulty),
                    System::FracturedLands | System::FantasyCrux => String::new(),
                };
                let figures = match self.sees_dice(unit) {
                    true => format!(": {}{against}", roll.arithmetic(reading)),
                    false => String::new(),
                };
                (Tone::Arithmetic, format!("{} {result}{figures}", name(unit)))
            }
            Event::ChanceRolled { unit, share, face }
                if unit.is_none_or(|it| self.sees_dice(it)) =>
            {
                let (needed, sides) = (share.numerator, share.denominator);
                let result = if face <= needed { "it comes true" } else { "it doesn't come true" };
                (
                    Tone::Arithmetic,
                    format!("A chance of {needed} in {sides}: D{sides} {face}, {result}"),
                )
            }
            Event::Sapped { unit, amount } => {
                let lost = self.funds(unit, amount.into());
                (Tone::Arithmetic, format!("{} will lack up to {lost} next turn", name(unit)))
            }
            Event::Gained { unit, die, is_kept } => {
                let gain = match die.filter(|_| self.sees_dice(unit)) {
                    Some(die) => format!("1 {die}"),
                    None => self.funds(unit, 1),
                };
                let when = if is_kept { " for the next turn" } else { "" };
                (Tone::Arithmetic, format!("{} gains {gain}{when}", name(unit)))
            }
            Event::Stumbled { unit, dice, timeslots } => {
                let lost = self.funds(unit, dice.total() + timeslots);
                (Tone::Notable, format!("{} stumbles, and loses {lost}", name(unit)))
            }
            Event::Teleported { unit, to } => {
                (Tone::Deed, format!("{} teleports to {}", name(unit), Place::from(to)))
            }
            Event::Spotted { unit } => (Tone::Notable, format!("{} sights a foe", name(unit))),
            Event::OrderDissolved => {
                (Tone::Heading, format!("Round {}: initiative", battle.round()))
            }
            _ => return None,
        })
    }

    pub(super) fn tell_happening(&mut self, id: HappeningId) {
        let setup = std::sync::Arc::clone(self.battle.setup());
        self.say(Tone::Notable, format!("Event: {}", setup.happening(id).name));
        for (speaker, line) in &setup.happening(id).say {
            self.say(Tone::Notable, format!("{speaker}: “{line}”"));
        }
    }
}
