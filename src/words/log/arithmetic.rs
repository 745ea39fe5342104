//! The lines for rolls, healing and shields, with their arithmetic where that may be seen.

use super::{Narrator, Showing, Tone};
use crate::{
    battle::{Cause, Hit, Roll, Strike, Sum},
    content::{AttributeId, DiceId, UnitId},
    dice::{Grade, Reading, System},
    words::{
        describe,
        rolls::{self, Told},
    },
};

impl Narrator {
    pub(super) fn tell_healing(
        &mut self,
        unit: UnitId,
        dice: Option<DiceId>,
        amount: u32,
        cause: Cause,
    ) {
        let healed = self.battle.unit(unit);
        let name = self.battle.name(unit);
        let regained = amount.min(self.battle.sheet(healed).hp - healed.hp);
        let from = self.source(cause);
        let text = match (self.sees_dice(unit) && self.knows_hp(unit), dice) {
            (true, _) if regained == 0 && amount > 0 => format!("{name} is at full HP already"),
            (true, Some(_)) => format!("{name} regains {regained} HP{from}"),
            (true, None) => format!("{name} drains {regained} HP"),
            (false, _) => format!("{name} is healed{from}"),
        };
        self.tell_boon(dice, amount, text);
    }

    pub(super) fn tell_shield(&mut self, unit: UnitId, dice: DiceId, amount: u32, cause: Cause) {
        let name = self.battle.name(unit);
        let shield = self.battle.unit(unit).shield;
        let text = match self.sees_dice(unit) {
            true if shield > amount => format!("{name} keeps a shield of {shield}"),
            true => format!("{name} has a shield of {amount}{}", self.source(cause)),
            false => format!("{name} has a shield{}", self.source(cause)),
        };
        self.tell_boon(Some(dice), amount, text);
    }

    /// "D20 12 + 2 Will = 14 against 12".
    pub(super) fn lone_roll(&self, attribute: Option<AttributeId>, reading: Reading) -> String {
        let told = Told::new(self.battle.content(), reading.trial, attribute, &Sum::default());
        let against = match reading.trial.system {
            System::Fluxterra => format!(" against {}", reading.trial.difficulty),
            System::FracturedLands | System::FantasyCrux => String::new(),
        };
        told.arithmetic(reading) + &against
    }

    /// Says `text`, after the roll of healing or of a shield where that may be seen.
    fn tell_boon(&mut self, dice: Option<DiceId>, amount: u32, text: String) {
        let faces = bracketed(self.faces.drain(..));
        let roll =
            dice.filter(|_| self.showing == Showing::Open).map(|dice| &self.battle.content()[dice]);
        let roll = roll.filter(|dice| !dice.terms().is_empty());
        let roll = roll.map(|dice| format!("{dice}{faces} = {amount}: ")).unwrap_or_default();
        self.say(Tone::Arithmetic, roll + &text);
    }

    /// " from Thorns". It is empty for an action or a deed, which the log has just named.
    pub(super) fn source(&self, cause: Cause) -> String {
        let content = self.battle.content();
        match cause {
            Cause::Action(..) | Cause::Deed(_) | Cause::Reaction(..) => String::new(),
            Cause::Trigger(unit, _) | Cause::Phase(unit, _) if !self.sees(unit) => String::new(),
            Cause::Terrain(terrain) | Cause::Prop(terrain) => {
                format!(" from the {}", content[terrain].name)
            }
            Cause::Status(status) => format!(" from being {}", content[status].name),
            Cause::Happening(id) => format!(" from {}", self.roster.happening_name(id)),
            Cause::Trigger(..) | Cause::Phase(..) => {
                format!(" from {}", describe::cause(&self.battle, cause))
            }
        }
    }

    pub(super) fn tell_hit(&mut self, strike: Strike, reading: Reading, hit: Hit) {
        let trial = reading.trial;
        let is_open = self.sees_dice(strike.user);
        let table = &self.battle.content()[strike.action].hit_table;
        let applied = table.iter().take(hit.rows).map(|row| rolls::row(trial, row.number));
        let applied = applied.collect::<Vec<_>>().join(" and ");
        let result = match (self.grade_as_told(hit.grade), trial.system) {
            (Grade::Miss, _) if self.is_veiled() => "A miss".to_owned(),
            (Grade::Success, _) if self.is_veiled() => "A hit".to_owned(),
            (Grade::Fumble, _) => "Fumble!".to_owned(),
            (Grade::Crit, system) => {
                format!("{}! Every row applies", rolls::grade(system, hit.grade))
            }
            (Grade::Miss, _) if !is_open => "A miss".to_owned(),
            (Grade::Success, _) if !is_open => "A hit".to_owned(),
            (Grade::Miss, System::Fluxterra) => format!("short of {}, a miss", trial.difficulty),
            (Grade::Miss, _) => "a miss".to_owned(),
            (Grade::Success, _) => format!("hits on {applied}"),
        };
        let text = match is_open {
            true => {
                let told = Told::of_rolled_hit(&self.battle, strike, trial);
                format!("{}: {result}", told.arithmetic(reading))
            }
            false => result,
        };
        self.say(Tone::Arithmetic, text);
    }

    pub(super) fn tell_check(&mut self, roll: Roll) {
        let Some(told) = rolls::of_deed(&self.battle, roll) else { return };
        let verb = if roll.resists.is_some() { "resists" } else { "rolls" };
        let purpose = roll.flux.map(|flux| format!(" for {flux}")).unwrap_or_default();
        let end = match told.trial.system {
            System::Fluxterra if !told.is_contest => format!(" against {}", told.trial.difficulty),
            system @ System::FantasyCrux => {
                format!(": {}", rolls::grade(system, roll.reading.grade()))
            }
            _ => String::new(),
        };
        let figures = match self.sees_dice(roll.unit) {
            true => format!(": {}{end}", told.arithmetic(roll.reading)),
            false => String::new(),
        };
        self.say(
            Tone::Arithmetic,
            format!("{} {verb}{purpose}{figures}", self.battle.name(roll.unit)),
        );
    }
}

/// " [3, 5]", to follow the dice that show them.
pub(super) fn bracketed(faces: impl Iterator<Item = u16>) -> String {
    let faces: Vec<_> = faces.map(|face| face.to_string()).collect();
    if faces.is_empty() { String::new() } else { format!(" [{}]", faces.join(", ")) }
}
