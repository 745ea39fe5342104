//! The lines for a GM's quick words, their own rolls, the end of a fight and free play.

use super::{Narrator, Tone};
use crate::{
    battle::{Audience, Battle, Call, Change, Fiat, Number, Rest, Unit},
    board::Place,
    content::UnitId,
    dice::Verdict,
    words::{describe, signed},
};

/// What is being added up for a line that is yet to come.
#[derive(Clone, Debug, Default)]
pub(super) struct Tallies {
    /// A free roll's dice: their sides, whether they are subtracted, and their faces.
    dice: Vec<(u16, bool, u16)>,
    /// While a party is being checked, the verdicts that have been told.
    verdicts: Option<Vec<(UnitId, Verdict)>>,
}

pub fn number_name<'a>(battle: &'a Battle, unit: &Unit, number: Number) -> &'a str {
    match number {
        Number::MaxHp => "Most HP",
        Number::Speed => "Speed",
        Number::Defense => "Defense",
        Number::Evade => "Evade",
        Number::Funds if battle.sheet(unit).is_hero() => "Focus",
        Number::Funds => "Timeslots",
        Number::Potential => "Potential",
        Number::Reactions => "Reactions",
        Number::Rating(attribute) => &battle.content()[attribute].name,
        Number::Shield => "Shield",
        Number::SpeedLeft => "Hexes left",
        Number::HeroPoints => "Hero Points",
    }
}

impl Narrator {
    pub(super) fn tell_fiat(&mut self, fiat: Fiat) {
        let setup = std::sync::Arc::clone(self.battle.setup());
        match fiat {
            Fiat::Renamed { unit, name } => {
                self.say_of(unit, Tone::Notable, &format!("is now called {}", name.as_str()));
            }
            Fiat::Changed { change: Change { unit, number, value } } => {
                let what = number_name(&self.battle, self.battle.unit(unit), number);
                self.confide(format!("The GM sets {}'s {what} to {value}", self.battle.name(unit)));
            }
            Fiat::Pinged { at } => {
                self.say(Tone::Arithmetic, format!("The GM points at {}", Place::from(at)));
            }
            Fiat::NextRollHeld { is_held } => {
                let will = if is_held { "will" } else { "won't" };
                self.confide(format!("The next roll {will} wait for the GM"));
            }

            Fiat::DieCast { sides, face, is_subtracted } => {
                self.tallies.dice.push((sides, is_subtracted, face));
            }
            Fiat::Cast { flat, .. } => self.tell_free_roll(flat),
            Fiat::PartyCalled { call } => {
                let party = &setup.party(self.battle.unit(call.unit).party).name;
                let check = self.called_check(Call { is_immediate: false, ..call });
                self.say(Tone::Notable, format!("{party}: each makes {check}"));
                self.tallies.verdicts = Some(Vec::new());
            }
            Fiat::Tallied => self.tell_tally(),

            Fiat::FoughtOn { outcome } => {
                let end = describe::outcome(&self.battle, outcome);
                self.confide(format!("The GM plays on past this: {end}"));
            }
            Fiat::Roamed { party, is_fresh: true } => {
                self.say(Tone::Heading, format!("Free play: {}", setup.party(party).name));
            }
            Fiat::Roamed { is_fresh: false, .. } => {
                self.say(Tone::Arithmetic, "Time passes".to_owned());
            }
            Fiat::Rested { party, rest } => {
                let length = if rest == Rest::Long { "long" } else { "short" };
                self.say(Tone::Notable, format!("{}: a {length} rest", setup.party(party).name));
            }
            Fiat::Mustered => self.say(Tone::Heading, "A fight begins".to_owned()),

            Fiat::Presided { .. }
            | Fiat::Opposed { .. }
            | Fiat::Graded
            | Fiat::GradedEffect { .. }
            | Fiat::Decided { .. }
            | Fiat::Agreed
            | Fiat::Rekindled => {}
        }
    }

    /// "an immediate check of Wits".
    pub(super) fn called_check(&self, call: Call) -> String {
        let kind = match (call.is_secret, call.is_immediate) {
            (true, _) => "a secret check",
            (false, true) if self.tallies.verdicts.is_none() => "an immediate check",
            (false, _) => "a check",
        };
        let attribute = call.attribute.map(|id| format!(" of {}", self.battle.content()[id].name));
        format!("{kind}{}", attribute.unwrap_or_default())
    }

    /// A hidden free roll has no line, and leaves no dice behind for the next.
    fn tell_free_roll(&mut self, flat: i32) {
        let dice = std::mem::take(&mut self.tallies.dice);
        if self.is_veiled() {
            return;
        }
        let mut words = String::new();
        let mut total = i64::from(flat);
        for term in dice.chunk_by(|one, next| (one.0, one.1) == (next.0, next.1)) {
            let (sides, is_subtracted, _) = term[0];
            let faces: Vec<_> = term.iter().map(|die| die.2).collect();
            let sum: i64 = faces.iter().copied().map(i64::from).sum();
            total += if is_subtracted { -sum } else { sum };
            let sign = if is_subtracted { '−' } else { '+' };
            words += &format!(" {sign} {}D{sides} {faces:?}", faces.len());
        }
        if flat != 0 {
            words += &format!(" {}", signed(flat));
        }
        let words = words.trim_start_matches([' ', '+']);
        self.say(Tone::Notable, format!("The GM rolls {words} = {total}"));
    }

    pub(super) fn note_verdict(&mut self, unit: UnitId, verdict: Verdict) {
        self.tallies.verdicts.iter_mut().for_each(|told| told.push((unit, verdict)));
    }

    fn tell_tally(&mut self) {
        let verdicts = self.tallies.verdicts.take().unwrap_or_default();
        let list = |(heading, has_passed): (&str, bool)| {
            let alike = verdicts.iter().filter(|(_, verdict)| (verdict.tier() > 0) == has_passed);
            let names: Vec<_> = alike.map(|&(unit, _)| self.battle.name(unit)).collect();
            (!names.is_empty()).then(|| format!("{heading}: {}", names.join(", ")))
        };
        let lists: Vec<_> =
            [("Passed", true), ("Failed", false)].into_iter().filter_map(list).collect();
        if !lists.is_empty() {
            self.say(Tone::Notable, lists.join(". "));
        }
    }

    /// Whether the event that was followed last has a line, and so may have a person's words after it.
    pub fn has_told_latest(&self) -> bool {
        self.audience == Audience::Gm || self.showing != super::Showing::Unseen
    }
}
