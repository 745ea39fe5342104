//! Every id that a value holds, so that it can be put in an audience's own numbering. A type that
//! is declared with `fields!` or `variants!` gets this from the same declaration as its written form.

use smallvec::{Array, SmallVec};

use crate::{
    battle::Label,
    board::{Hex, TerrainId},
    content::{
        ActionId, AttributeId, ConditionalId, DamageKinds, DiceId, FluxPool, Fraction, GearId,
        GroupId, HappeningId, IntentId, NoteId, PartyId, SaveId, SheetId, StatusId, TeamId, Topic,
        TriggerId, UnitId,
    },
};

/// Gives each id its new number, or `None` if it is unknown.
pub struct Renumbering<'a> {
    number: &'a mut dyn FnMut(Kind, usize) -> Option<usize>,
    /// An item of a list, or an optional part, is left out if it names something unknown.
    sifts: bool,
}

pub trait Ids: Sized {
    /// `None` if it names something unknown, and then it is half changed.
    fn renumber(&mut self, by: &mut Renumbering<'_>) -> Option<()>;

    /// All of it in new numbers, if all that it names is known.
    fn renumbered(mut self, mut number: impl FnMut(Kind, usize) -> Option<usize>) -> Option<Self> {
        self.renumber(&mut Renumbering { number: &mut number, sifts: false })?;
        Some(self)
    }

    /// In new numbers, without the items and optional parts that name something unknown.
    fn sifted(mut self, mut number: impl FnMut(Kind, usize) -> Option<usize>) -> Option<Self> {
        self.renumber(&mut Renumbering { number: &mut number, sifts: true })?;
        Some(self)
    }
}

macro_rules! kinds {
    ($($kind:ident: $id:ident),+) => {
        /// What an id is of.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
        pub enum Kind {
            $($kind),+
        }

        $(impl Ids for $id {
            fn renumber(&mut self, by: &mut Renumbering<'_>) -> Option<()> {
                self.0 = (by.number)(Kind::$kind, self.0 as usize)?.try_into().ok()?;
                Some(())
            }
        })+
    };
}

kinds! {
    Unit: UnitId, Party: PartyId, Team: TeamId, Happening: HappeningId, Group: GroupId,
    Sheet: SheetId, Action: ActionId, Gear: GearId, Status: StatusId, Terrain: TerrainId,
    Intent: IntentId, Attribute: AttributeId, Dice: DiceId, Note: NoteId,
    Conditional: ConditionalId, Save: SaveId
}

/// For types that hold no id.
macro_rules! plain {
    ($($type:ty),+) => {$(
        impl $crate::record::Ids for $type {
            fn renumber(&mut self, _: &mut $crate::record::Renumbering<'_>) -> Option<()> {
                Some(())
            }
        }
    )+};
}
pub(super) use plain;

plain!(u8, u16, u32, u64, usize, i32, bool, String, Topic, DamageKinds, Hex, FluxPool, Fraction);
plain!(Label);

impl Ids for TriggerId {
    fn renumber(&mut self, by: &mut Renumbering<'_>) -> Option<()> {
        match self {
            Self::Status(status, _) => status.renumber(by),
            Self::Opportunity => Some(()),
        }
    }
}

impl<T: Ids> Ids for Option<T> {
    fn renumber(&mut self, by: &mut Renumbering<'_>) -> Option<()> {
        let unknown = self.take_if(|inner| inner.renumber(by).is_none());
        (unknown.is_none() || by.sifts).then_some(())
    }
}

impl<T: Ids> Ids for Vec<T> {
    fn renumber(&mut self, by: &mut Renumbering<'_>) -> Option<()> {
        let before = self.len();
        self.retain_mut(|item| item.renumber(by).is_some());
        (self.len() == before || by.sifts).then_some(())
    }
}

impl<A: Array<Item: Ids>> Ids for SmallVec<A> {
    fn renumber(&mut self, by: &mut Renumbering<'_>) -> Option<()> {
        let before = self.len();
        self.retain(|item| item.renumber(by).is_some());
        (self.len() == before || by.sifts).then_some(())
    }
}

impl<T: Ids, const N: usize> Ids for [T; N] {
    fn renumber(&mut self, by: &mut Renumbering<'_>) -> Option<()> {
        self.iter_mut().try_for_each(|item| item.renumber(by))
    }
}

impl<T: Ids> Ids for Box<T> {
    fn renumber(&mut self, by: &mut Renumbering<'_>) -> Option<()> {
        T::renumber(self, by)
    }
}

impl<A: Ids, B: Ids> Ids for (A, B) {
    fn renumber(&mut self, by: &mut Renumbering<'_>) -> Option<()> {
        self.0.renumber(by)?;
        self.1.renumber(by)
    }
}
