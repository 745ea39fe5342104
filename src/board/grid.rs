//! The dense grid of terrain.

use std::fmt;

use hexx::{Hex, HexOrientation, OffsetHexMode};

/// The hex at a (column, row) position: pointy tops, odd rows half a hex to the right.
pub const fn hex_at(column: i32, row: i32) -> Hex {
    Hex::from_offset_coordinates([column, row], OffsetHexMode::Odd, HexOrientation::Pointy)
}

pub const fn distance(from: Hex, to: Hex) -> u32 {
    from.unsigned_distance_to(to)
}

/// A hex as people name it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Place {
    pub column: i32,
    pub row: i32,
}

impl From<Hex> for Place {
    fn from(hex: Hex) -> Self {
        let [column, row] = hex.to_offset_coordinates(OffsetHexMode::Odd, HexOrientation::Pointy);
        Self { column, row }
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({}, {})", self.column, self.row)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct TerrainId(pub u16);

/// Whom a hex shelters.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Cover {
    #[default]
    None,
    Inside,
    Behind,
}

/// What geometry needs to know of a kind of terrain.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ground {
    /// Speed to enter, or `None` if nobody can.
    pub cost: Option<u8>,
    pub blocks_sight: bool,
    pub cover: Cover,
}

impl Ground {
    const OUTSIDE: Self = Self { cost: None, blocks_sight: true, cover: Cover::None };
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board {
    columns: i32,
    rows: i32,
    cells: Vec<(TerrainId, Ground)>,
    revision: u64,
}

impl Board {
    /// `cells` holds whole rows, from the top.
    pub fn new(columns: usize, cells: Vec<(TerrainId, Ground)>) -> Self {
        let rows = cells.len().checked_div(columns).unwrap_or(0) as i32;
        Self { columns: columns as i32, rows, cells, revision: 0 }
    }

    pub fn columns(&self) -> i32 {
        self.columns
    }

    pub fn rows(&self) -> i32 {
        self.rows
    }

    /// A digest of how it differs from the board that was made, for caches to follow.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// The place of `hex` in reading order, if it is on the map.
    pub fn index(&self, hex: Hex) -> Option<usize> {
        let Place { column, row } = hex.into();
        let inside = (0..self.columns).contains(&column) && (0..self.rows).contains(&row);
        inside.then(|| (row * self.columns + column) as usize)
    }

    /// Each hex's terrain, in reading order.
    pub fn kinds(&self) -> impl Iterator<Item = TerrainId> {
        self.cells.iter().map(|cell| cell.0)
    }

    pub fn terrain(&self, hex: Hex) -> Option<TerrainId> {
        self.index(hex).map(|index| self.cells[index].0)
    }

    pub fn ground(&self, hex: Hex) -> Ground {
        self.index(hex).map_or(Ground::OUTSIDE, |index| self.cells[index].1)
    }

    pub fn set(&mut self, hex: Hex, terrain: TerrainId, ground: Ground) {
        if let Some(index) = self.index(hex) {
            let digest = |terrain: TerrainId| {
                let cell = ((index as u64 + 1) << 16 | u64::from(terrain.0))
                    .wrapping_mul(0x9e37_79b9_7f4a_7c15);
                (cell ^ cell >> 29).wrapping_mul(0xbf58_476d_1ce4_e5b9)
            };
            self.revision ^= digest(self.cells[index].0) ^ digest(terrain);
            self.cells[index] = (terrain, ground);
        }
    }

    /// Every hex, in reading order.
    pub fn hexes(&self) -> impl Iterator<Item = Hex> + use<> {
        let columns = self.columns;
        (0..self.rows).flat_map(move |row| (0..columns).map(move |column| hex_at(column, row)))
    }

    /// The hexes of the map within `radius` of `centre`, in reading order.
    pub fn within(&self, centre: Hex, radius: u32) -> impl Iterator<Item = Hex> + use<> {
        let (columns, rows) = self.bounds_around(centre, radius);
        rows.flat_map(move |row| columns.clone().map(move |column| hex_at(column, row)))
            .filter(move |&hex| distance(centre, hex) <= radius)
    }

    /// `seeds`, and every hex that a chain of hexes passing `joins` links to one of them.
    pub fn flood(
        &self,
        seeds: impl IntoIterator<Item = Hex>,
        joins: impl Fn(TerrainId) -> bool,
    ) -> Vec<Hex> {
        let mut found: Vec<Hex> = seeds.into_iter().collect();
        if found.is_empty() {
            return found;
        }
        let mut is_seen = vec![false; self.cells.len()];
        found.iter().filter_map(|&hex| self.index(hex)).for_each(|index| is_seen[index] = true);
        let mut next = 0;
        while let Some(&hex) = found.get(next) {
            found.extend(hex.all_neighbors().into_iter().filter(|&hex| {
                self.index(hex).is_some_and(|index| {
                    !std::mem::replace(&mut is_seen[index], true) && joins(self.cells[index].0)
                })
            }));
            next += 1;
        }
        found
    }

    /// The columns and rows of the map that hold everything within `radius` of `centre`.
    fn bounds_around(
        &self,
        centre: Hex,
        radius: u32,
    ) -> (std::ops::Range<i32>, std::ops::Range<i32>) {
        let Place { column, row } = centre.into();
        let radius = radius.min((self.columns + self.rows) as u32) as i32;
        let span =
            |middle: i32, size: i32| (middle - radius).max(0)..(middle + radius + 1).min(size);
        (span(column, self.columns), span(row, self.rows))
    }
}

#[cfg(test)]
impl Board {
    /// A board from rows of `.` ground, `,` rubble, `T` thicket, `=` low wall and `#` wall.
    pub fn sketch(rows: &[&str]) -> Self {
        let ground = |symbol| {
            let (cost, cover) = match symbol {
                '.' => (Some(1), Cover::None),
                ',' => (Some(2), Cover::None),
                'T' => (Some(2), Cover::Inside),
                '=' => (None, Cover::Behind),
                _ => (None, Cover::None),
            };
            (TerrainId(symbol as u16), Ground { cost, blocks_sight: symbol == '#', cover })
        };
        let cells: Vec<_> = rows.concat().chars().filter(|&c| c != ' ').map(ground).collect();
        Self::new(cells.len() / rows.len(), cells)
    }
}
