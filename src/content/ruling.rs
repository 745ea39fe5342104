//! A person's own terms for a deed that the catalogue lacks.

use super::{
    Check, Consequences, Content, Damage, DiceId, Effect, Flux, Intent, On, Scope, SheetId,
    StatusId,
};
use crate::board::TerrainId;

/// The effects that a ruling can hold. Records store them, so they are a type of their own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ruled {
    Damage(Damage),
    Heal(DiceId),
    Status(StatusId, u16),
    Push(u32),
    Pull(u32),
    Terrain { from: Option<TerrainId>, to: TerrainId },
    Summon(SheetId),
    Cure(StatusId),
    Expose(Flux),
    Reveal,
    Surrender,
    EndTurn,
}

impl From<Ruled> for Effect {
    fn from(ruled: Ruled) -> Self {
        match ruled {
            Ruled::Damage(damage) => Self::Damage(damage),
            Ruled::Heal(dice) => Self::Heal(dice),
            Ruled::Status(status, turns) => Self::Status(status, turns),
            Ruled::Push(metres) => Self::Push(metres),
            Ruled::Pull(metres) => Self::Pull(metres),
            Ruled::Terrain { from, to } => Self::Terrain { from, to },
            Ruled::Summon(sheet) => Self::Summon(sheet),
            Ruled::Cure(status) => Self::Cure(status),
            Ruled::Expose(flux) => Self::Expose(flux),
            Ruled::Reveal => Self::Reveal,
            Ruled::Surrender => Self::Surrender,
            Ruled::EndTurn => Self::EndTurn,
        }
    }
}

impl Ruled {
    /// What each tier above the first adds to it, if it comes in degrees.
    fn step_up(self, die: DiceId) -> Option<Effect> {
        match self {
            Self::Damage(damage) => Some(Effect::Damage(Damage { dice: die, ..damage })),
            Self::Heal(_) => Some(Effect::Heal(die)),
            Self::Status(status, _) => Some(Effect::Status(status, 1)),
            Self::Push(_) => Some(Effect::Push(1)),
            Self::Pull(_) => Some(Effect::Pull(1)),
            Self::Terrain { .. }
            | Self::Summon(_)
            | Self::Cure(_)
            | Self::Expose(_)
            | Self::Reveal
            | Self::Surrender
            | Self::EndTurn => None,
        }
    }
}

/// A digest of what somebody is trying to do, which tells one goal of their own from another.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Topic(pub u32);

impl Topic {
    /// Letter case, spacing and punctuation make no difference.
    pub fn of(words: &str) -> Self {
        let letters: String =
            words.to_lowercase().chars().filter(|c| c.is_alphanumeric()).collect();
        Self(crc32fast::hash(letters.as_bytes()))
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Ruling {
    pub price: u32,
    pub difficulty: i32,
    /// In metres round the target.
    pub radius: u32,
    pub success: Vec<Ruled>,
    /// What a Fail or a Fumble does to the hero.
    pub setback: Vec<Ruled>,
    pub topic: Topic,
}

impl Ruling {
    pub fn to_intent(&self, content: &Content) -> Intent {
        let scope = if self.radius == 0 { Scope::Target } else { Scope::Burst(self.radius) };
        let setback: Consequences =
            self.setback.iter().map(|&effect| (Scope::Actor, effect.into())).collect();
        let steps = self.success.iter().filter_map(|effect| effect.step_up(content.bonus_die()));
        let mut reward: Consequences = steps.map(|effect| (scope, effect)).collect();
        if reward.is_empty() {
            reward.push((Scope::Actor, Effect::Gain(None)));
        }
        let success = self.success.iter().map(|&effect| (scope, effect.into())).collect();
        Intent {
            price: self.price,
            tiers: [success, reward.clone(), reward],
            fumble: setback.iter().copied().chain([(Scope::Actor, Effect::EndTurn)]).collect(),
            fail: setback,
            ..Intent::bare("Something else", On::Hex, Check::Difficulty(self.difficulty))
        }
    }
}

impl Intent {
    /// One that a person has made up, with no price and no outcome yet.
    pub fn bare(name: &str, on: On, check: Check) -> Self {
        Self {
            name: name.to_owned(),
            about: String::new(),
            on,
            // Whoever rules has judged the distance already.
            reach: u32::from(u16::MAX),
            price: 0,
            check,
            suits: Vec::new(),
            stretch: Vec::new(),
            flux: Vec::new(),
            weakened: None,
            is_talk: false,
            is_for_anyone: false,
            is_evadable: false,
            is_item: false,
            tiers: Default::default(),
            fail: Vec::new(),
            fumble: Vec::new(),
            power: Vec::new(),
            riders: Vec::new(),
        }
    }
}
