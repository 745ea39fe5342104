//! Where one unit can walk, found ring by ring and only as far as is asked for.

use std::ops::{Range, RangeInclusive};

use super::{
    bits::{Bits, RADIUS},
    grid::Grid,
};
use crate::board::{Hex, Path};

/// Nobody looks farther than this in one go.
pub const MOST_SPEED: u32 = RADIUS as u32;

#[derive(Clone, Copy, Debug, Default)]
pub struct Stop {
    pub hex: Hex,
    pub speed: u8,
    /// How many hazards the way there enters.
    pub hazards: u8,
}

/// The hexes that take exactly 0, 1, 2… Speed to get to.
#[derive(Default)]
pub struct Rings {
    /// Each with its neighbours added.
    rings: Vec<(Bits, Bits)>,
    /// For each cost, the hexes of that cost that have yet to be reached.
    unreached: Vec<(usize, Bits)>,
}

impl Rings {
    pub fn begin(&mut self, grid: &Grid, from: Hex, radius: usize, closed: Bits, flies: bool) {
        self.rings.clear();
        self.rings.push((Bits::centre(), Bits::centre().grown()));
        self.unreached.clear();
        let mut closed = closed | Bits::centre();
        if flies {
            let air = grid.around(&grid.clear, from, radius);
            self.unreached.push((1, air - closed));
            closed = closed | air;
        }
        self.unreached.extend(
            grid.costs.iter().map(|(cost, plane)| {
                (usize::from(*cost), grid.around(plane, from, radius) - closed)
            }),
        );
    }

    pub fn ring(&mut self, speed: usize) -> &Bits {
        while self.rings.len() <= speed {
            let mut ring = Bits::NONE;
            for (cost, unreached) in &mut self.unreached {
                if let Some(before) = self.rings.len().checked_sub(*cost) {
                    let entered = self.rings[before].1 & *unreached;
                    (ring, *unreached) = (ring | entered, *unreached - entered);
                }
            }
            self.rings.push((ring, ring.grown()));
        }
        &self.rings[speed].0
    }
}

pub struct Walks {
    from: Hex,
    facing: i32,
    budget: usize,
    foes: Bits,
    allies: Bits,
    is_begun: bool,
    /// The ways that enter no hazard, and then any ways, if a hazard is near.
    safe: Rings,
    daring: Rings,
    has_hazards: bool,
    pub flies: bool,
}

impl Default for Walks {
    fn default() -> Self {
        let (safe, daring) = Default::default();
        Self {
            from: Hex::ZERO,
            facing: 1,
            budget: 0,
            foes: Bits::NONE,
            allies: Bits::NONE,
            is_begun: false,
            safe,
            daring,
            has_hazards: false,
            flies: false,
        }
    }
}

impl Walks {
    /// `others` are the conscious units, each with whether it is a foe.
    pub fn begin(
        &mut self,
        from: Hex,
        budget: u32,
        facing: i32,
        others: impl Iterator<Item = (Hex, bool)>,
    ) {
        (self.from, self.facing, self.budget) = (from, facing, budget.min(MOST_SPEED) as usize);
        (self.foes, self.allies, self.is_begun) = (Bits::NONE, Bits::NONE, false);
        others.for_each(|(hex, is_foe)| {
            if is_foe { &mut self.foes } else { &mut self.allies }.insert(hex - from)
        });
    }

    pub fn here(&self) -> Stop {
        Stop { hex: self.from, ..Stop::default() }
    }

    /// Counting hazards is dear, so a stop past any has just one until it goes through this.
    #[inline]
    pub fn with_hazards_counted(&self, grid: &Grid, stop: Stop) -> Stop {
        if stop.hazards == 0 {
            return stop;
        }
        let hazards = self.way_back(grid, stop).filter(|&hex| grid.cell(hex).is_hazard).count();
        Stop { hazards: hazards.max(1) as u8, ..stop }
    }

    /// The first answer that `visit` gives for a hex of `within`, among those that can be stopped
    /// on for one of `speeds`. The cheapest come first, and those past hazards last, uncounted.
    #[inline]
    pub fn find_map<T>(
        &mut self,
        grid: &Grid,
        speeds: RangeInclusive<u32>,
        within: Bits,
        mut visit: impl FnMut(&Self, Stop) -> Option<T>,
    ) -> Option<T> {
        self.find_safe(grid, speeds.clone(), within, &mut visit)
            .or_else(|| self.find_daring(grid, speeds, within, visit))
    }

    /// Those of `speeds` that take a step and are within the budget.
    fn strides(&self, speeds: RangeInclusive<u32>) -> Range<usize> {
        (*speeds.start() as usize).max(1)..self.budget.min(*speeds.end() as usize) + 1
    }

    /// The first half of [`Self::find_map`]: the stops that no hazard lies before.
    #[inline]
    pub fn find_safe<T>(
        &mut self,
        grid: &Grid,
        speeds: RangeInclusive<u32>,
        within: Bits,
        mut visit: impl FnMut(&Self, Stop) -> Option<T>,
    ) -> Option<T> {
        if *speeds.start() == 0
            && within.contains(Hex::ZERO)
            && let Some(found) = visit(self, self.here())
        {
            return Some(found);
        }
        let speeds = self.strides(speeds);
        if speeds.is_empty() {
            return None;
        }
        self.prepare(grid);
        let (from, open) = (self.from, within - self.allies);
        for speed in speeds {
            let stops = *self.safe.ring(speed) & open;
            let found = (!stops.is_empty()).then(|| {
                stops.find_map(speed, self.facing, |offset| {
                    visit(self, Stop { hex: from + offset, speed: speed as u8, hazards: 0 })
                })
            });
            if let Some(Some(found)) = found {
                return Some(found);
            }
        }
        None
    }

    /// The second half, which must follow the first.
    #[inline]
    pub fn find_daring<T>(
        &mut self,
        grid: &Grid,
        speeds: RangeInclusive<u32>,
        within: Bits,
        mut visit: impl FnMut(&Self, Stop) -> Option<T>,
    ) -> Option<T> {
        let speeds = self.strides(speeds);
        if speeds.is_empty() || !self.has_hazards {
            return None;
        }
        let (from, mut open) = (self.from, within - self.allies);
        (0..speeds.end).for_each(|speed| open = open - *self.safe.ring(speed));
        if self.daring.rings.is_empty() {
            self.daring.begin(grid, self.from, self.budget, self.foes, self.flies);
        }
        for speed in speeds {
            let stops = *self.daring.ring(speed) & open;
            let found = (!stops.is_empty()).then(|| {
                stops.find_map(speed, self.facing, |offset| {
                    visit(self, Stop { hex: from + offset, speed: speed as u8, hazards: 1 })
                })
            });
            if let Some(Some(found)) = found {
                return Some(found);
            }
        }
        None
    }

    fn prepare(&mut self, grid: &Grid) {
        if !std::mem::replace(&mut self.is_begun, true) {
            let hazards = if grid.has_hazards && !self.flies {
                grid.around(&grid.hazards, self.from, self.budget)
                    & Bits::disc(Hex::ZERO, self.budget as u32)
            } else {
                Bits::NONE
            };
            self.has_hazards = !hazards.is_empty();
            self.safe.begin(grid, self.from, self.budget, self.foes | hazards, self.flies);
            self.daring.rings.clear();
        }
    }

    /// The hexes from `stop` back to the start, without that. It keeps off hazards where it can,
    /// and then keeps straight.
    fn way_back(&self, grid: &Grid, stop: Stop) -> impl Iterator<Item = Hex> {
        let rings = &if stop.hazards > 0 { &self.daring } else { &self.safe }.rings;
        let line = stop.hex - self.from;
        let earlier = move |&(hex, speed): &(Hex, usize)| {
            let cell = grid.cell(hex);
            let cost = if self.flies && cell.is_clear { 1 } else { cell.cost };
            let speed = speed.checked_sub(cost.into()).filter(|&speed| speed > 0)?;
            let mut best = None;
            for before in Hex::NEIGHBORS_COORDS.map(|step| hex + step * self.facing) {
                let offset = before - self.from;
                if rings[speed].0.contains(offset) {
                    let is_hazard = stop.hazards > 0 && grid.cell(before).is_hazard;
                    let rank =
                        i32::from(is_hazard) << 16 | (line.x * offset.y - line.y * offset.x).abs();
                    if best.is_none_or(|(least, _)| rank < least) {
                        best = Some((rank, before));
                    }
                }
            }
            Some((best?.1, speed))
        };
        std::iter::successors(Some((stop.hex, usize::from(stop.speed))), earlier)
            .map(|(hex, _)| hex)
    }

    pub fn path_to(&self, grid: &Grid, stop: Stop) -> Path {
        let mut path: Path = self.way_back(grid, stop).collect();
        path.reverse();
        path
    }
}
