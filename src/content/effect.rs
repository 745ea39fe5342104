//! Effects: all that a Hit Table's row, a deed, a trigger or an event can do.

use super::{
    AttributeId, Condition, ConditionalId, Content, DamageKind, DiceId, Flux, NoteId, SaveId,
    Share, SheetId, StatusId,
};
use crate::board::TerrainId;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Damage {
    pub dice: DiceId,
    pub kind: DamageKind,
}

/// Gives every effect to the macro `$derive`. [`Effect`] is derived here, and its form in a feed in
/// `record::setup_schema`, from the quoted names. Distances are in metres.
macro_rules! with_effects {
    ($derive:ident) => {
        $derive! {
            "damage" Damage("damage" damage: Damage),
            "heal" Heal("dice" dice: DiceId),
            "status" Status("status" status: StatusId, "turns" turns: u16),
            "push" Push("metres" metres: u32),
            "pull" Pull("metres" metres: u32),
            /// Changes `from`, or else any terrain that can be entered.
            "terrain" Terrain { "from" from: Option<TerrainId>, "to" to: TerrainId },
            "summon" Summon("sheet" sheet: SheetId),
            "note" Note("note" note: NoteId),
            "cure" Cure("status" status: StatusId),
            /// Terrain reacts as it would to damage of this type.
            "expose" Expose("flux" flux: Flux),
            "reveal" Reveal,
            "if" If("index" index: ConditionalId),
            "save" Save("index" index: SaveId),
            /// The actor heals this share of the HP that the damage beside it takes.
            "drain" Drain("share" share: Share),
            /// Temporary HP.
            "shield" Shield("dice" dice: DiceId),
            /// Takes this many dice or timeslots from the next turn.
            "sap" Sap("amount" amount: u16),
            /// A hero gains a die of this type, or else a rolled one. An enemy gains a timeslot.
            "gain" Gain("flux" flux: Option<Flux>),
            /// The rest are not for a Hit Table.
            "surrender" Surrender,
            /// Onto the deed's target hex.
            "leap" Leap,
            /// Puts on the gear that the deed is about.
            "equip" Equip,
            "end_turn" EndTurn,
        }
    };
}
pub(crate) use with_effects;

macro_rules! effect {
    ($($(#[doc = $about:literal])* $name:literal $variant:ident
        $({ $($key:literal $field:ident: $field_type:ty),+ })?
        $(($($item_key:literal $item:ident: $item_type:ty),+))?,
    )+) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Effect {
            $($(#[doc = $about])* $variant $({ $($field: $field_type),+ })? $(($($item_type),+))?,)+
        }
    };
}
with_effects!(effect);

/// Effects that land only where a condition holds.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Conditional {
    pub condition: Condition,
    pub effects: Vec<Effect>,
}

/// An immediate check by the unit affected.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Save {
    pub attribute: Option<AttributeId>,
    pub difficulty: i32,
    pub failed: Vec<Effect>,
    pub passed: Vec<Effect>,
}

impl Effect {
    /// The type of the first typed Damage.
    pub fn first_type(effects: impl Iterator<Item = Self>) -> Option<Flux> {
        effects.filter_map(Self::damage).find_map(|damage| damage.kind.flux())
    }

    /// The Flux type that it brings to the ground.
    pub fn exposure(self) -> Option<Flux> {
        if let Self::Expose(flux) = self { Some(flux) } else { self.damage()?.kind.flux() }
    }

    pub fn damage(self) -> Option<Damage> {
        if let Self::Damage(damage) = self { Some(damage) } else { None }
    }

    pub fn healing(self) -> Option<DiceId> {
        if let Self::Heal(dice) = self { Some(dice) } else { None }
    }

    /// Whether it holds other effects, of which a condition or a save picks some.
    pub fn branches(self) -> bool {
        matches!(self, Self::If(_) | Self::Save(_))
    }
}

/// What an effect is to the unit that it lands on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Leaning {
    Harms,
    Helps,
    /// It may be what an action is for, whoever is touched.
    Either,
}

impl Content {
    pub fn leaning(&self, effect: Effect) -> Leaning {
        match effect {
            Effect::Damage(_) | Effect::Sap(_) => Leaning::Harms,
            Effect::Status(status, _) if self[status].is_harmful() => Leaning::Harms,
            Effect::Heal(_) | Effect::Shield(_) | Effect::Gain(_) => Leaning::Helps,
            Effect::Status(..)
            | Effect::Cure(_)
            | Effect::Push(_)
            | Effect::Pull(_)
            | Effect::Terrain { .. }
            | Effect::Summon(_)
            | Effect::Note(_)
            | Effect::Expose(_)
            | Effect::Reveal
            | Effect::If(_)
            | Effect::Save(_)
            | Effect::Drain(_)
            | Effect::Surrender
            | Effect::Leap
            | Effect::Equip
            | Effect::EndTurn => Leaning::Either,
        }
    }

    /// Whether any of `effects` passes `test`, or any that a condition or save among them holds.
    pub fn any_effect(&self, effects: &[Effect], test: impl Fn(&Effect) -> bool) -> bool {
        match effects.iter().any(|effect| effect.branches()) {
            true => self.unfolded(effects.iter().copied()).iter().any(test),
            false => effects.iter().any(test),
        }
    }

    /// The type of the first typed Damage, however deep it lies.
    pub fn first_type(&self, effects: &[Effect]) -> Option<Flux> {
        match effects.iter().any(|effect| effect.branches()) {
            true => Effect::first_type(self.unfolded(effects.iter().copied()).into_iter()),
            false => Effect::first_type(effects.iter().copied()),
        }
    }

    /// `effects` in their written order, each condition or save followed by all that it holds.
    pub fn unfolded(&self, effects: impl IntoIterator<Item = Effect>) -> Vec<Effect> {
        let mut all = Vec::new();
        for effect in effects {
            all.push(effect);
            if let Effect::If(id) = effect {
                all.extend(self.unfolded(self[id].effects.iter().copied()));
            } else if let Effect::Save(id) = effect {
                all.extend(self.unfolded(self[id].failed.iter().chain(&self[id].passed).copied()));
            }
        }
        all
    }
}
