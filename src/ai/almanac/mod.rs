//! What the engine says that things do, asked once and looked up after.
//!
//! Nothing here knows a rule, or what any effect means. The resolver tries an action, a deed, a
//! trigger or a terrain on likenesses of the units, and a [`Fate`] is what became of each. The
//! entries depend on their keys alone, so they change no choice.

mod blow;
mod fate;
mod guise;
mod menu;
mod ploy;
mod probe;
mod sway;
mod table;
mod threat;

pub use fate::{Fate, Rest, Upshot};
pub use guise::{GuiseId, Look};
pub use menu::Menu;
pub use ploy::{Aimed, Gambit, Kit, Means, Outcome, Ploy, Shape};
pub use probe::Peril;
pub use sway::Sway;
pub use table::{Stance, Table, TableId};
pub use threat::{Rung, Threat, woven_dice};

use std::sync::Arc;

use super::hashing::QuickMap;
use crate::{
    battle::{Likeness, Practice},
    content::{Flux, GearId, Setup},
};

/// Beyond this many entries it starts afresh, so memory stays flat over any number of battles.
const MOST_ENTRIES: usize = 40_000;

/// For the battles of one setup.
pub struct Almanac {
    practice: Practice,
    relevance: guise::Relevance,
    entries: Entries,
}

#[derive(Default)]
struct Entries {
    guises: Vec<guise::Guise>,
    guise_ids: QuickMap<Likeness, GuiseId>,
    /// For units with nothing but their sheet: by sheet, and then by bracket of HP.
    plain_looks: Vec<Vec<Option<Look>>>,
    looks: QuickMap<u64, Look>,
    /// What one result of a roll does to the user and to the target.
    blows: QuickMap<u64, Option<Box<[Fate; 2]>>>,
    odds: QuickMap<u64, table::Odds>,
    menus: QuickMap<(GuiseId, GuiseId), Arc<Menu>>,
    tables: Vec<Table>,
    table_ids: QuickMap<u64, TableId>,
    /// By the attacker's guise, and then by the target's.
    threats: Vec<Vec<Option<Threat>>>,
    sways: QuickMap<u64, Sway>,
    perils: QuickMap<(GuiseId, GuiseId, Peril), Upshot>,
    best_types: QuickMap<u64, [Option<Flux>; 3]>,
    outfits: QuickMap<(GuiseId, GearId, GuiseId), Sway>,
    upkeeps: QuickMap<GuiseId, f32>,
}

impl Almanac {
    pub fn new(setup: &Setup) -> Self {
        Self {
            practice: Practice::new(setup),
            relevance: guise::Relevance::of(setup),
            entries: Entries::default(),
        }
    }

    /// Returns whether it has started afresh, which makes every id that it has given out stale.
    pub fn trim(&mut self) -> bool {
        let Entries { tables, blows, looks, guises, .. } = &self.entries;
        let is_full = tables.len() + blows.len() + looks.len() + guises.len() > MOST_ENTRIES;
        if is_full {
            self.entries = Entries::default();
        }
        is_full
    }
}
