//! What is on stage while events play back: rolling dice, floating words, banners and speech.

use crate::{
    board::Hex,
    content::{DamageKind, PartyId},
    dice::{CHECK_DIE, Reading, System},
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
pub enum Flourish {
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
    pub flourish: Option<Flourish>,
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
    pub fn seconds(&self) -> f32 {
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

    /// A D20, or every tens die and then the units die. With no `reading`, their faces are hidden.
    pub fn of(system: System, reading: Option<Reading>) -> Vec<Self> {
        if system != System::FantasyCrux {
            return vec![Self::plain(CHECK_DIE, reading.map(|reading| reading.face))];
        }
        let Some(reading) = reading else {
            return vec![Self { is_tens: true, ..Self::plain(10, None) }, Self::plain(10, None)];
        };
        let digit = |number: u16| Self::plain(10, Some(number % 10));
        let shown = reading.rolled.into_iter().map(u16::from).filter(|&one| one > 0);
        let kept = shown.clone().position(|one| one == reading.face);
        let tens = shown.enumerate().map(|(index, one)| Self {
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

/// What shows as a beat lands.
#[derive(Clone, Debug)]
pub enum Landing {
    Popup(Popup),
    Banner(Banner),
    Speech(Speech),
}

#[derive(Clone, Debug, Default)]
pub struct Spectacle {
    pub popups: Vec<Popup>,
    pub banner: Option<Banner>,
    pub card: Option<RollCard>,
    pub speech: Option<Speech>,
}

impl Spectacle {
    pub fn is_still(&self) -> bool {
        self.popups.is_empty()
            && self.banner.is_none()
            && self.card.is_none()
            && self.speech.is_none()
    }

    pub fn show(&mut self, landing: Landing) {
        match landing {
            Landing::Popup(popup) => {
                let others = self.popups.iter().filter(|other| other.hex == popup.hex);
                let life = (others.map(|other| other.life).fold(1.0, f32::min) - 0.45).min(0.0);
                self.popups.push(Popup { life, ..popup });
            }
            Landing::Banner(banner) => {
                self.banner = Some(banner);
                self.card = None;
            }
            Landing::Speech(speech) => {
                self.speech = Some(speech);
                self.banner = None;
                self.card = None;
            }
        }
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
}
