//! The lines for triggers, props, a scenario's events and the effects that they bring.

use super::{Narrator, Showing, Tone};
use crate::{
    battle::{Blow, Firing},
    board::{Hex, Place},
    content::{AttributeId, Flux, HappeningId, Share, UnitId},
    dice::{Grade, Reading},
    words::{count, describe},
};

impl Narrator {
    /// "1 die" for a hero, and "1 timeslot" for an enemy.
    pub(super) fn funds(&self, unit: UnitId, number: u32) -> String {
        match self.battle.sheet(self.battle.unit(unit)).is_hero() {
            true => count(number, "die", "dice"),
            false => count(number, "timeslot", "timeslots"),
        }
    }

    pub(super) fn tell_trigger(&mut self, firing: Firing) {
        let name = |unit| self.battle.name(unit);
        let other = firing.other.filter(|&other| self.sees(other));
        let on = other.map(|other| format!(", set off by {}", name(other))).unwrap_or_default();
        let trigger = describe::trigger_name(self.battle.content(), firing.trigger);
        self.say(Tone::Notable, format!("{}: {trigger}{on}", name(firing.bearer)));
    }

    /// "The barrel at (3, 1)".
    pub(super) fn prop_at(&self, at: Hex) -> String {
        let prop = self.battle.terrain_at(at).map_or("edge", |terrain| &terrain.name);
        format!("The {prop} at {}", Place::from(at))
    }

    pub(super) fn tell_prop_damage(&mut self, at: Hex, blow: Blow) {
        let Some(hp) = self.battle.prop_hp(at) else { return };
        let amount = blow.amount();
        let left = hp.saturating_sub(blow.amount());
        self.say(Tone::Deed, format!("{} takes {amount} ({left} HP left)", self.prop_at(at)));
    }

    pub(super) fn tell_save(
        &mut self,
        unit: UnitId,
        attribute: Option<AttributeId>,
        reading: Reading,
    ) {
        let result = if reading.grade() >= Grade::Success { "saves" } else { "fails to save" };
        let figures = match self.showing == Showing::Open {
            true => format!(": {}", self.lone_roll(attribute, reading)),
            false => String::new(),
        };
        self.say_of(unit, Tone::Arithmetic, &format!("{result}{figures}"));
    }

    pub(super) fn tell_chance(&mut self, share: Share, face: u16) {
        let needed = share.numerator;
        let sides = share.denominator;
        let result = if face <= needed { "it comes true" } else { "it doesn't come true" };
        let text = format!("A chance of {needed} in {sides}: D{sides} {face}, {result}");
        self.say(Tone::Arithmetic, text);
    }

    pub(super) fn tell_gain(&mut self, unit: UnitId, die: Option<Flux>, is_kept: bool) {
        let gain = match die.filter(|_| self.showing == Showing::Open) {
            Some(die) => format!("1 {die}"),
            None => self.funds(unit, 1),
        };
        let when = if is_kept { " for the next turn" } else { "" };
        self.say_of(unit, Tone::Arithmetic, &format!("gains {gain}{when}"));
    }

    pub(super) fn tell_happening(&mut self, id: HappeningId) {
        let setup = std::sync::Arc::clone(self.battle.setup());
        self.say(Tone::Notable, format!("Event: {}", self.roster.happening_name(id)));
        for (speaker, line) in &setup.happening(id).say {
            self.say(Tone::Notable, format!("{speaker}: “{line}”"));
        }
    }
}
