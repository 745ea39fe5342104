//! Changing a draft: its map, its units and its entries. No change here can put two units on a
//! hex or one in a wall.

mod entries;
mod events;
mod gathering;
mod generate;
#[cfg(test)]
mod homebrew_tests;
mod identity;
mod line;
mod map;
mod mentions;
mod needs;
mod origin;
mod own_map;
mod parcel;
mod quick;
mod roles;
mod sharing;
mod templates;
#[cfg(test)]
mod tests;
mod units;

pub use entries::List;
pub use generate::Landscape;
pub use line::{Bearer, Slip, Vocabulary};
pub use map::{Brush, Plan};
pub use origin::{Home, Origin};
pub use own_map::OwnMap;
pub use parcel::{Clash, OnClash, Parcel, Renamed};
pub use quick::{ActionLine, Entered, QuickSheet};
pub use roles::{ENEMY_ROLES, HERO_ROLES, Role};
pub use units::{UnitRef, carry_over, carry_party_over};

pub use super::resolve::MAX_SIDE;
use super::{
    Draft,
    format::{Party, Position},
};
use crate::{
    board::{Hex, Place, hex_at},
    content::Control,
};

pub fn position(hex: Hex) -> Position {
    let Place { column, row } = hex.into();
    (column.into(), row.into())
}

/// A position that is far off the map becomes one that is just off it.
pub fn hex((column, row): Position) -> Hex {
    let near = |number: i64| number.clamp(-1, MAX_SIDE as i64) as i32;
    hex_at(near(column), near(row))
}

impl Draft {
    /// An open field, and two parties with nobody in them.
    pub fn blank() -> Self {
        let mut draft = Self::empty();
        let party =
            |name: &str, control| Party { name: name.to_owned(), control, ..Party::default() };
        draft.document.name = "New encounter".to_owned();
        draft.document.parties = vec![party("Heroes", Control::Player), party("Foes", Control::Ai)];
        draft.set_symbols(&vec![vec!['.'; 14]; 10]);
        draft
    }
}
