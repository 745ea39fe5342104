//! The lines for what a GM does. Most are for the GM's own log alone.

use super::{Narrator, Tone};
use crate::{
    battle::{Amendment, Audience},
    content::{AttributeId, FluxPool, UnitId},
    dice::{Purpose, Reading, Verdict},
    words::{count, deeds, list, names, signed},
};

impl Narrator {
    pub(super) fn tell_called_check(
        &mut self,
        unit: UnitId,
        attribute: Option<AttributeId>,
        reading: Reading,
    ) {
        let name = self.battle.name(unit);
        if !self.sees_dice(unit) {
            return self.say(Tone::Deed, format!("The GM rolls a check for {name}"));
        }
        let roll = self.lone_roll(attribute, reading);
        let verdict = deeds::verdict(reading.verdict(), !reading.trial.system.has_pushes());
        self.say(Tone::Notable, format!("{name} makes a check: {roll}: {verdict}"));
    }

    pub(super) fn confide_amendment(&mut self, amendment: Amendment) {
        let Amendment { price, difficulty, situation } = amendment;
        self.confide(format!(
            "The GM allows it: price {price}, Difficulty {difficulty}, Situation {}",
            signed(situation)
        ));
    }

    pub(super) fn confide_funds(&mut self, unit: UnitId, dice: FluxPool, timeslots: u32) {
        let funds = match self.battle.sheet(self.battle.unit(unit)).is_hero() {
            true => dice.to_string(),
            false => count(timeslots, "timeslot", "timeslots"),
        };
        self.confide(format!("The GM leaves {} with {funds}", self.battle.name(unit)));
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
            _ => format!(
                "Fudged: the {} roll of {} counts as {}",
                names::variant(&purpose),
                list(natural.iter().map(u16::to_string), "nothing"),
                list(faces.iter().map(u16::to_string), "nothing")
            ),
        });
    }
}
