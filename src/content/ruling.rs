//! A person's own terms for a deed that the catalogue lacks.

use super::{
    AttributeId, Check, Consequences, Content, Damage, DiceId, Effect, Flux, Intent, On, Scope,
    SheetId, StatusId,
};
use crate::{board::TerrainId, dice::Verdict};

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

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Ruling {
    pub price: u32,
    /// It doesn't count in an opposed roll.
    pub difficulty: i32,
    /// The attribute with which the target opposes it.
    pub against: Option<AttributeId>,
    /// In metres round the target.
    pub radius: u32,
    pub success: Vec<Ruled>,
    /// What a Fail does to the hero, and a Fumble too unless the ruling is graded.
    pub setback: Vec<Ruled>,
    /// Each outcome does what its own list says and no more. Otherwise the three lists below are
    /// unused: tiers add to a Success, and a Fumble also ends the turn.
    pub is_graded: bool,
    pub tier2: Vec<Ruled>,
    pub tier3: Vec<Ruled>,
    pub fumble: Vec<Ruled>,
    /// What comes of an outcome in words, for the log. No rule reads them, and no battle keeps them.
    pub sayings: Vec<(Verdict, String)>,
    pub topic: Topic,
}

impl Ruling {
    pub fn effects(&self, verdict: Verdict) -> &[Ruled] {
        match verdict {
            Verdict::Fumble => &self.fumble,
            Verdict::Miss => &self.setback,
            Verdict::Tier1 => &self.success,
            Verdict::Tier2 => &self.tier2,
            Verdict::Tier3 => &self.tier3,
        }
    }

    pub fn list(&mut self, verdict: Verdict) -> &mut Vec<Ruled> {
        match verdict {
            Verdict::Fumble => &mut self.fumble,
            Verdict::Miss => &mut self.setback,
            Verdict::Tier1 => &mut self.success,
            Verdict::Tier2 => &mut self.tier2,
            Verdict::Tier3 => &mut self.tier3,
        }
    }

    pub fn every_effect(&self) -> impl Iterator<Item = &Ruled> {
        Verdict::ALL.into_iter().flat_map(|verdict| self.effects(verdict))
    }

    /// An outcome without words has those of the next plainer one.
    pub fn saying(&self, verdict: Verdict) -> Option<&str> {
        let mut written = self.sayings.iter().map(|(own, words)| (*own, words.trim()));
        let own = written.find(|&(own, words)| own == verdict && !words.is_empty());
        own.map(|(_, words)| words).or_else(|| match verdict {
            Verdict::Fumble => self.saying(Verdict::Miss),
            Verdict::Tier2 => self.saying(Verdict::Tier1),
            Verdict::Tier3 => self.saying(Verdict::Tier2),
            Verdict::Miss | Verdict::Tier1 => None,
        })
    }

    pub fn to_intent(&self, content: &Content) -> Intent {
        let scope = if self.radius == 0 { Scope::Target } else { Scope::Burst(self.radius) };
        let on = |scope: Scope, effects: &[Ruled]| -> Consequences {
            effects.iter().map(|&effect| (scope, effect.into())).collect()
        };
        let check = self.against.map_or(Check::Difficulty(self.difficulty), Check::Opposed);
        let plain = Intent {
            price: self.price,
            fail: on(Scope::Actor, &self.setback),
            ..Intent::bare("Something else", On::Hex, check)
        };
        if self.is_graded {
            let tiers = [&self.success, &self.tier2, &self.tier3].map(|tier| on(scope, tier));
            let is_talk = tiers.iter().all(Vec::is_empty);
            return Intent { tiers, fumble: on(Scope::Actor, &self.fumble), is_talk, ..plain };
        }
        let steps = self.success.iter().filter_map(|effect| effect.step_up(content.bonus_die()));
        let mut reward: Consequences = steps.map(|effect| (scope, effect)).collect();
        if reward.is_empty() {
            reward.push((Scope::Actor, Effect::Gain(None)));
        }
        Intent {
            tiers: [on(scope, &self.success), reward.clone(), reward],
            fumble: plain.fail.iter().copied().chain([(Scope::Actor, Effect::EndTurn)]).collect(),
            ..plain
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
