//! What happened in one battle, in figures. The simulator and the result screen both read them, so
//! that a name means one figure.

use std::collections::BTreeMap;

use super::{
    credit::{Credit, Means},
    scorer::Scorer,
    set_offs::{Origin, SetOffCounts},
};
use crate::{
    ai::Watcher,
    battle::{Battle, Outcome},
    board::Hex,
    content::{FluxPool, HappeningId, PartyId, SheetId, UnitId},
    record::Record,
};

/// Declares a set of counts that add up field by field.
macro_rules! counts {
    ($($name:ident { $($(#[$doc:meta])* $field:ident),+ $(,)? })+) => {$(
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
        pub struct $name {
            $($(#[$doc])* pub $field: u64),+
        }

        impl std::ops::AddAssign for $name {
            fn add_assign(&mut self, other: Self) {
                $(self.$field = self.$field.saturating_add(other.$field);)+
            }
        }
    )+};
}
pub(super) use counts;

counts! {
    UnitCounts {
        /// The HP that foes lost through it. Harm to its own side isn't dealt.
        dealt,
        /// The HP that it lost, to anything.
        taken,
        healed,
        /// Battles in which it went down.
        falls,
        turns,
        /// Dice or timeslots.
        funds,
        /// What became of its dice. A reaction is an action, and helping with a deed is a deed.
        on_actions,
        on_deeds,
        on_speed,
        stored,
        wasted,
        turns_at_cap,
        unspent_timeslots,
    }
    MeansCounts {
        uses,
        /// One for each target of each use, and how many of those were hit and didn't evade.
        tries,
        hits,
        damage,
        healing,
        paid,
    }
}

/// What does harm when no blow is struck, by its index in the content.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Hazard {
    Terrain(u16),
    Status(u16),
    Fall,
    Happening(HappeningId),
}

/// What downed a unit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Bane {
    pub hazard: Option<Hazard>,
    pub credit: Option<Credit>,
}

/// One unit's part in a battle.
#[derive(Clone, Debug)]
pub struct UnitScore {
    pub party: PartyId,
    pub counts: UnitCounts,
    /// The dice of each type that it lost unspent.
    pub wasted: [u64; 6],
    /// 0 once it is defeated.
    pub hp: u32,
    pub full_hp: u32,
    pub(super) sheet: SheetId,
    pub(super) hex: Hex,
    pub(super) flux: FluxPool,
}

#[derive(Clone, Debug, Default)]
pub struct Score {
    pub outcome: Option<Outcome>,
    pub rounds: u32,
    /// How many rounds before the end anybody last lost HP.
    pub quiet_rounds: u32,
    /// At the end, a reinforcement had yet to arrive.
    pub is_anybody_awaited: bool,
    /// By id, summoned units included.
    pub units: Vec<UnitScore>,
    pub means: Vec<(PartyId, Means, MeansCounts)>,
    pub set_offs: BTreeMap<Origin, SetOffCounts>,
    pub falls: Vec<(UnitId, Hex, Bane)>,
}

impl Score {
    /// Of the steps up to the record's cursor.
    pub fn of_record(record: &Record) -> Self {
        let mut scorer = Scorer::new(record.terms.setup());
        let mut battle = Battle::new(record.terms.setup().clone());
        for step in &record.steps()[..record.cursor()] {
            scorer.before(&battle, &step.command);
            for &event in &step.events {
                scorer.event(event);
                battle.apply(event);
            }
        }
        scorer.finish(record.battle())
    }
}
