//! Numbers for hexes such that a neighbour is a fixed offset away, for searches and dense tables.

use std::ops::Range;

use hexx::Hex;

use super::Board;

/// A hex of the map, or of the rim round it.
pub type Cell = usize;

/// How one map's hexes are numbered. The numbers rise in reading order, and a rim of unused ones
/// surrounds the map, so a search needs no test for its edge.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Lattice {
    stride: i32,
    rows: i32,
}

impl Board {
    pub fn lattice(&self) -> Lattice {
        Lattice { stride: self.columns() + 2, rows: self.rows() }
    }
}

impl Lattice {
    pub fn cell_count(self) -> usize {
        ((self.rows + 2) * self.stride + 2) as usize
    }

    /// `hex` must be on the map or beside it.
    pub fn cell(self, hex: Hex) -> Cell {
        ((hex.y + 1) * self.stride + hex.x + 1) as Cell
    }

    /// A cell of the rim gives some hex off the map.
    pub fn hex(self, cell: Cell) -> Hex {
        let from_first = cell as i32 - self.stride - 1;
        let y = (2 * from_first).div_euclid(2 * self.stride - 1);
        Hex::new(from_first - y * self.stride, y)
    }

    /// How far each neighbour's number is from a cell's, in the order of [`super::Direction::ALL`].
    pub fn offsets(self) -> [isize; 6] {
        Hex::NEIGHBORS_COORDS.map(|step| (step.y * self.stride + step.x) as isize)
    }

    pub fn neighbours(self, cell: Cell) -> [Cell; 6] {
        self.offsets().map(|offset| cell.wrapping_add_signed(offset))
    }

    /// A run of cells that holds all within `steps` of `cells`, and their neighbours too.
    pub fn around(self, cells: Range<Cell>, steps: u32) -> Range<Cell> {
        let margin = (steps as usize + 1).saturating_mul(self.stride as usize);
        cells.start.saturating_sub(margin)..cells.end.saturating_add(margin).min(self.cell_count())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_neighbours_cell_is_that_hex_or_else_off_the_map() {
        for rows in [&["."][..], &["...."; 7], &["."; 6], &["........."; 2]] {
            let board = Board::sketch(rows);
            let lattice = board.lattice();
            assert!(board.hexes().map(|hex| lattice.cell(hex)).is_sorted());
            for hex in board.hexes() {
                let cells = lattice.neighbours(lattice.cell(hex));
                for (cell, next) in cells.into_iter().zip(hex.all_neighbors()) {
                    assert!(cell < lattice.cell_count());
                    assert_eq!(board.index(lattice.hex(cell)), board.index(next));
                }
            }
        }
    }
}
