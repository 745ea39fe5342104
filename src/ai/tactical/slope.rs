//! The walking distance from each hex to the nearest of some goals.

use super::grid::Grid;
use crate::board::Hex;

/// More than the dearest step.
const RING: usize = 32;
const UNMET: u32 = u32::MAX;

#[derive(Default)]
pub struct Slope {
    /// Twice the distance, and one more where the way leads through a door.
    heights: Vec<u32>,
    /// The tolls of the cells that have yet to be met, so that one test passes over all others.
    tolls: Vec<u8>,
    /// The cells to spread from, by distance.
    frontier: [Vec<u32>; RING],
    /// The distances below this are all known.
    rim: u32,
}

impl Slope {
    /// Spreads from `goals` until it has met all of `walkers`. A toll is for entering a cell, so
    /// the first way found to it is the cheapest.
    pub fn measure(
        &mut self,
        grid: &Grid,
        goals: impl Iterator<Item = Hex>,
        walkers: impl Iterator<Item = Hex>,
    ) {
        self.heights.clear();
        self.heights.resize(grid.cells.len(), UNMET);
        self.tolls.clone_from(&grid.tolls);
        self.frontier.iter_mut().for_each(Vec::clear);
        for index in goals.map(|hex| grid.index(hex)) {
            (self.heights[index], self.tolls[index]) = (0, 0);
            self.frontier[0].push(index as u32);
        }
        let (offsets, mut waiting) = (grid.offsets(), self.frontier[0].len());
        self.rim = 0;
        for walker in walkers.map(|hex| grid.index(hex)) {
            while self.heights[walker] / 2 >= self.rim && waiting > 0 {
                let mut level = std::mem::take(&mut self.frontier[self.rim as usize % RING]);
                for &index in &level {
                    let height = self.heights[index as usize];
                    for next in offsets.map(|offset| (index as usize).wrapping_add_signed(offset)) {
                        if let toll @ 1.. = u32::from(self.tolls[next]) {
                            (self.heights[next], self.tolls[next]) =
                                ((height + (toll & !1)) | toll & 1, 0);
                            self.frontier[(self.rim + toll / 2) as usize % RING].push(next as u32);
                            waiting += 1;
                        }
                    }
                }
                waiting -= level.len();
                level.clear();
                self.frontier[self.rim as usize % RING] = level;
                self.rim += 1;
            }
        }
    }

    /// `crow` is the distance as the crow flies, for a hex beyond those that were met.
    #[inline]
    pub fn distance(&self, cell: usize, crow: u32) -> u32 {
        Some(self.heights[cell] / 2).filter(|&near| near < self.rim).unwrap_or(crow.max(self.rim))
    }

    /// Whether a goal can be walked to from `cell` with no door to open.
    pub fn is_open_from(&self, cell: usize) -> bool {
        self.heights[cell].is_multiple_of(2)
    }
}
