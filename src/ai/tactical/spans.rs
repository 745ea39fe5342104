//! For a unit on some hex, the Speed that it needs before it can strike each other hex. This goes by
//! terrain alone, and takes a shot to bend round corners, so it hardly ever overstates the Speed.

use super::chart::Chart;
use crate::{
    ai::hashing::{QuickMap, mix},
    board::{Cell, Field, Ties},
};

/// A walk is followed for this much Speed, and a shot for this many hexes.
pub const HORIZON: u32 = 22;
const LONGEST_SHOT: u32 = 12;
/// What a hex beyond those is given.
pub const BEYOND: u8 = u8::MAX;
const MOST_BYTES: usize = 4 << 20;

/// Where one map lies in the store.
#[derive(Clone, Copy, Debug)]
pub struct Span {
    first: u32,
    start: u32,
    end: u32,
    /// The range beyond what was followed.
    surplus: u8,
}

/// One map, to be read.
#[derive(Clone, Copy)]
pub struct Needs<'a> {
    first: Cell,
    speeds: &'a [u8],
    surplus: u8,
}

impl Needs<'_> {
    #[inline]
    pub fn at(self, cell: Cell) -> u8 {
        let speed = self.speeds.get(cell.wrapping_sub(self.first));
        speed.map_or(BEYOND, |speed| speed.saturating_sub(self.surplus))
    }
}

#[derive(Default)]
pub struct Spans {
    store: Vec<u8>,
    known: QuickMap<u64, Span>,
    field: Field,
    /// For the `walls` given: 0 where a shot passes, and `BEYOND` where it doesn't.
    screens: (Option<u64>, Vec<u8>),
    passing: Vec<u8>,
}

impl Spans {
    /// It may make every span that has been given out stale.
    pub fn trim(&mut self) {
        if self.store.len() > MOST_BYTES {
            self.store.clear();
            self.known.clear();
        }
    }

    #[inline]
    pub fn read(&self, span: Span) -> Needs<'_> {
        let speeds = &self.store[span.start as usize..span.end as usize];
        Needs { first: span.first as Cell, speeds, surplus: span.surplus }
    }

    #[inline]
    pub fn needs(&mut self, chart: &Chart, from: Cell, flies: bool, range: u32) -> Needs<'_> {
        let span = self.of(chart, from, flies, range);
        self.read(span)
    }

    /// With a `range` of 0, it is the Speed to stand there.
    #[inline]
    pub fn of(&mut self, chart: &Chart, from: Cell, flies: bool, range: u32) -> Span {
        let followed = range.min(LONGEST_SHOT);
        let key =
            mix(chart.layout, (from as u64) << 8 | u64::from(followed) << 1 | u64::from(flies));
        let span = match self.known.get(&key) {
            Some(&span) => span,
            None => self.add(chart, key, from, flies, followed),
        };
        Span { surplus: (range - followed).min(200) as u8, ..span }
    }

    #[cold]
    fn add(&mut self, chart: &Chart, key: u64, from: Cell, flies: bool, range: u32) -> Span {
        let span = match range.checked_sub(1) {
            None => self.walk(chart, from, flies),
            Some(shorter) => {
                let shorter = self.of(chart, from, flies, shorter);
                self.widen(chart, shorter)
            }
        };
        self.known.insert(key, span);
        span
    }

    fn walk(&mut self, chart: &Chart, from: Cell, flies: bool) -> Span {
        let tiles = chart.tiles.as_slice();
        let enter = |cell: Cell| match if flies {
            tiles[cell].costs[1].min(1)
        } else {
            tiles[cell].usual_cost
        } {
            0 => None,
            cost => Some(u32::from(cost) * Field::STEP),
        };
        self.field.spread(chart.lattice, &[from], HORIZON, Ties::Loose { is_turned: false }, enter);
        let (cells, start) = (chart.lattice.around(from..from + 1, HORIZON), self.store.len());
        let speed = |cell| self.field.weight_at(cell).map_or(BEYOND, |it| (it / Field::STEP) as u8);
        self.store.extend(cells.clone().map(speed));
        Span {
            first: cells.start as u32,
            start: start as u32,
            end: self.store.len() as u32,
            surplus: 0,
        }
    }

    /// The same with one more hex of range.
    fn widen(&mut self, chart: &Chart, span: Span) -> Span {
        if self.screens.0.replace(chart.walls) != Some(chart.walls) {
            let screen = |tile: &super::chart::Tile| if tile.is_clear { 0 } else { BEYOND };
            self.screens.1 = chart.tiles.iter().map(screen).collect();
        }
        let (old, start) = (span.start as usize..span.end as usize, self.store.len());
        let margin = chart.lattice.offsets().into_iter().max().unwrap_or(0).unsigned_abs();
        let screens = &self.screens.1[span.first as usize..];
        self.passing.clear();
        self.passing.resize(margin, BEYOND);
        self.passing
            .extend(self.store[old.clone()].iter().zip(screens).map(|(speed, by)| speed | by));
        self.passing.resize(old.len() + 2 * margin, BEYOND);
        self.store.extend_from_within(old);
        for offset in chart.lattice.offsets() {
            let beside = &self.passing[margin.wrapping_add_signed(offset)..];
            for (speed, &other) in self.store[start..].iter_mut().zip(beside) {
                *speed = other.min(*speed);
            }
        }
        Span { start: start as u32, end: self.store.len() as u32, ..span }
    }
}
