//! What is on stage while events play back: rolling dice, floating words, banners and speech.

use super::cue::{Anchor, Cue, Landing, Motion, Text};
use crate::{
    battle::Event,
    board::Hex,
    content::{DamageKind, PartyId},
    dice::{CHECK_DIE, Reading, System},
    words::{Line, Narrator},
};

const POPUP_SECONDS: f32 = 1.5;
const BANNER_SECONDS: f32 = 1.3;
const CARD_SECONDS: f32 = 1.4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Emphasis {
    Plain,
    Faint,
    Good,
    Bad,
    Great,
    Damage(DamageKind),
}

/// What is drawn on a hex besides the words.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Moment {
    Blow(DamageKind),
    Healing,
    Crit,
    Fumble,
    Evasion,
    Knockout,
}

/// Words that float up from a hex.
#[derive(Clone, Debug)]
pub struct Popup {
    pub hex: Hex,
    pub text: String,
    pub emphasis: Emphasis,
    pub moment: Option<Moment>,
    /// From 0 to 1. It starts below 0 to wait for an earlier one on the same hex.
    pub life: f32,
}

#[derive(Clone, Debug)]
pub struct Banner {
    pub text: String,
    pub party: PartyId,
    pub life: f32,
}

/// A scenario's event, with what is said in it.
#[derive(Clone, Debug)]
pub struct Speech {
    pub title: String,
    /// Each speaker with a line.
    pub lines: Vec<(String, String)>,
    pub life: f32,
}

impl Speech {
    /// Long enough to read it.
    fn seconds(&self) -> f32 {
        let letters: usize = self.lines.iter().map(|line| line.1.chars().count()).sum();
        (1.8 + 0.06 * letters as f32).min(12.0)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ShownDie {
    pub sides: u16,
    /// `None` where the audience may not know it.
    pub face: Option<u16>,
    pub is_tens: bool,
    /// A tens die whose reading was not kept.
    pub is_dropped: bool,
}

impl ShownDie {
    pub fn plain(sides: u16, face: Option<u16>) -> Self {
        Self { sides, face, is_tens: false, is_dropped: false }
    }

    /// A D20, or every tens die and then the units die.
    pub fn of(reading: Reading, is_open: bool) -> Vec<Self> {
        if reading.trial.system != System::FantasyCrux {
            return vec![Self::plain(CHECK_DIE, is_open.then_some(reading.face))];
        }
        let digit = |number: u16| Self::plain(10, is_open.then_some(number % 10));
        let shown = reading.rolled.into_iter().map(u16::from).filter(|&one| one > 0);
        let kept = shown.clone().position(|one| one == reading.face);
        let tens = shown.enumerate().filter(|&(index, _)| is_open || Some(index) == kept);
        let tens = tens.map(|(index, one)| Self {
            is_tens: true,
            is_dropped: Some(index) != kept,
            ..digit(one / 10)
        });
        tens.chain([digit(reading.face)]).collect()
    }
}

/// Dice on the table.
#[derive(Clone, Debug)]
pub struct RollCard {
    pub title: String,
    pub dice: Vec<ShownDie>,
    /// What is being rolled for, until the dice have stopped.
    pub goal: String,
    /// The arithmetic, once the dice have stopped.
    pub result: Option<(String, Emphasis)>,
    /// Where the action is, so that the card can keep out of the way.
    pub near: Option<Hex>,
    pub life: f32,
}

/// What earlier events have left for a later one to show.
#[derive(Clone, Debug, Default)]
pub(super) struct Leftovers {
    /// The dice and the type of the damage that is being added up.
    pub dice: Vec<ShownDie>,
    pub kind: Option<DamageKind>,
    /// Nobody has done anything since a turn last began, so the next one needs no pause.
    pub is_quiet: bool,
}

#[derive(Clone, Debug, Default)]
pub struct Spectacle {
    pub popups: Vec<Popup>,
    pub banner: Option<Banner>,
    pub card: Option<RollCard>,
    pub speech: Option<Speech>,
    leftovers: Leftovers,
    /// Of the event on stage, until it has landed.
    cue: Cue,
}

impl Spectacle {
    pub fn is_still(&self) -> bool {
        self.popups.is_empty()
            && self.banner.is_none()
            && self.card.is_none()
            && self.speech.is_none()
    }

    pub fn age(&mut self, seconds: f32) {
        let lives_on = |life: &mut f32, span: f32| {
            *life += seconds / span;
            *life < 1.0
        };
        self.popups.retain_mut(|popup| lives_on(&mut popup.life, POPUP_SECONDS));
        self.banner.take_if(|banner| !lives_on(&mut banner.life, BANNER_SECONDS));
        self.card.take_if(|card| card.result.is_some() && !lives_on(&mut card.life, CARD_SECONDS));
        self.speech.take_if(|speech| {
            let span = speech.seconds();
            !lives_on(&mut speech.life, span)
        });
    }

    /// Starts an event that is not applied yet. Returns how its subject moves, and the seconds
    /// until it should be applied.
    pub fn lead_in(&mut self, narrator: &Narrator, event: Event) -> (Motion, f32) {
        self.cue = Cue::of(narrator, event, &mut self.leftovers);
        if let Some((card, _)) = &self.cue.roll {
            self.card = Some(card.clone());
        }
        (self.cue.motion, self.cue.lead_in)
    }

    /// Shows the event that has just been applied and `told`, and returns the seconds to hold it.
    pub fn land(&mut self, narrator: &Narrator, told: &[Line]) -> f32 {
        let Cue { roll, landing, hold, .. } = std::mem::take(&mut self.cue);
        let told = told.first().map(|line| line.text.clone());
        if let Some((card, (_, emphasis))) = self.card.as_mut().zip(roll) {
            card.result = Some((told.clone().unwrap_or_default(), emphasis));
        }
        match landing {
            Landing::Nothing => {}
            Landing::Banner(party) => {
                self.banner = Some(Banner { text: told.unwrap_or_default(), party, life: 0.0 });
                self.card = None;
            }
            Landing::Speech(speech) => {
                let seconds = speech.seconds();
                self.speech = Some(speech);
                self.banner = None;
                self.card = None;
                return 0.7 * seconds;
            }
            Landing::Words { at, text, emphasis, moment } => {
                let text = match text {
                    Text::Own(text) => Some(text),
                    Text::Told => told,
                };
                let Some((hex, text)) = seen_hex(narrator, at).zip(text) else { return 0.0 };
                let others = self.popups.iter().filter(|popup| popup.hex == hex);
                let life = (others.map(|popup| popup.life).fold(1.0, f32::min) - 0.45).min(0.0);
                self.popups.push(Popup { hex, text, emphasis, moment, life });
            }
        }
        hold
    }
}

/// Where words would float, unless that would show the audience something under fog.
fn seen_hex(narrator: &Narrator, anchor: Anchor) -> Option<Hex> {
    let battle = narrator.battle();
    match anchor {
        Anchor::Unit(unit) => narrator.sees(unit).then(|| battle.unit(unit).hex),
        Anchor::Hex(hex) => battle.is_in_view(narrator.audience(), hex).then_some(hex),
    }
}
