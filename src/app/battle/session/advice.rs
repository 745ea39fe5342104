//! The AI's thoughts, as much of them as the person at the screen may hear.

use super::Session;
use crate::{
    ai::{Act, Choice, Reason},
    battle::{Aim, Audience, Battle, Strike, Subject},
    board::{Hex, Place},
    content::{ActionId, UnitId},
    words::{deeds, percent},
};

/// One thing that the AI has weighed.
pub struct Advice {
    pub unit: UnitId,
    /// Where the unit would stand, and what it would aim at from there.
    pub from: Hex,
    pub aim: Option<Hex>,
    pub words: String,
    /// Sentences, without any that would give a secret away.
    pub reasons: Vec<String>,
}

/// The AI's choices in the whole battle, each with the battle that it was weighed in.
pub(super) type Weighed = Vec<(Battle, Choice)>;

/// Puts the AI's thoughts into the viewer's terms. Whatever names something unknown is left out.
#[derive(Clone, Copy)]
pub(super) struct Teller<'a> {
    pub session: &'a Session,
    /// The battle on the main stage.
    pub shown: &'a Battle,
}

impl Teller<'_> {
    pub fn sees(self, hex: Hex) -> bool {
        self.session.battle().is_in_view(self.session.audience(), hex)
    }

    fn knows_all_numbers(self) -> bool {
        let battle = self.session.battle();
        let audience = self.session.audience();
        battle.units().iter().all(|unit| battle.discloses_stats(audience, unit))
    }

    /// Of a unit that can be seen in `then`, which may be an imagined battle.
    pub fn name(self, then: &Battle, unit: UnitId) -> Option<String> {
        let name = match self.session.audience() {
            Audience::Gm => then.name(unit),
            audience => {
                let known =
                    self.session.known(unit).filter(|_| then.can_see(audience, then.unit(unit)));
                self.shown.name(self.shown.units().get(known?.index())?.id)
            }
        };
        Some(name.into_owned())
    }

    /// "Bow on Ana".
    pub fn aimed(self, then: &Battle, action: ActionId, aim: Aim) -> Option<String> {
        let at = match aim {
            Aim::Unit(target) => format!("on {}", self.name(then, target)?),
            Aim::Hex(hex) => format!("at {}", Place::from(self.sees(hex).then_some(hex)?)),
            Aim::Direction(way) => format!("to the {}", way.name()),
        };
        Some(format!("{} {at}", then.content()[action].name))
    }

    pub fn advice(self, weighed: &Weighed) -> Vec<Advice> {
        weighed.iter().filter_map(|(then, choice)| self.one_advice(then, choice)).collect()
    }

    fn one_advice(self, then: &Battle, choice: &Choice) -> Option<Advice> {
        let name = self.name(then, choice.unit)?;
        let from = choice.hex;
        let is_own = then.is_privy(self.session.audience(), then.unit(choice.unit));
        let place = Place::from((is_own || self.sees(from)).then_some(from)?);
        let stays = from == then.unit(choice.unit).hex;
        let whence = if stays { String::new() } else { format!(", from {place}") };
        let (words, aim) = match choice.act {
            Act::Stand if stays => (format!("{name} stays put"), None),
            Act::Stand => (format!("{name} ends at {place}"), None),
            Act::Action { action, aim, .. } => {
                self.session.known(action)?;
                let origin = then.origin(Strike { user: choice.unit, from, action, aim });
                (format!("{name}: {}{whence}", self.aimed(then, action, aim)?), Some(origin))
            }
            Act::Deed(deed) => {
                let subject = match self.session.known(deed).and(Some(deed.subject))? {
                    Subject::Unit(unit) => self.name(then, unit)?,
                    other => deeds::subject(then, other),
                };
                let words = format!("{name}: {}, {subject}{whence}", then.intent_of(deed)?.name);
                (words, Some(then.subject_hex(deed)))
            }
        };
        let reasons = self.reasons(then, choice);
        Some(Advice { unit: self.session.known(choice.unit)?, from, aim, words, reasons })
    }

    fn reasons(self, then: &Battle, choice: &Choice) -> Vec<String> {
        let has_numbers = self.knows_all_numbers();
        let told =
            |reason: &Reason| reason.words(then, &self.name(then, reason.unit)?, has_numbers);
        let prospects = choice.prospects.filter(|_| has_numbers).map(|share| {
            format!("Played out from here, they win about {} of the time.", percent(share.into()))
        });
        choice.reasons.iter().filter_map(told).chain(prospects).collect()
    }
}
