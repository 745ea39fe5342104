//! Sets of the hexes round a centre, one bit each, so that a whole ring is found in a few steps.

use std::ops::{BitAnd, BitOr, Sub};

use crate::board::Hex;

/// A set holds the hexes within this many of its centre.
pub const RADIUS: i32 = 15;
pub const ROWS: usize = 32;

/// A row for each y and a bit for each x, in axial coordinates.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bits(pub [u32; ROWS]);

/// The row and the bit of `offset`, if it lies within a set.
pub fn place(offset: Hex) -> Option<(usize, usize)> {
    let (x, y) = ((offset.x + RADIUS) as usize, (offset.y + RADIUS) as usize);
    (x < ROWS && y < ROWS).then_some((y, x))
}

impl Bits {
    pub const NONE: Self = Self([0; ROWS]);
    pub const ALL: Self = Self([u32::MAX; ROWS]);

    pub fn centre() -> Self {
        let mut bits = Self::NONE;
        bits.insert(Hex::ZERO);
        bits
    }

    /// The hexes within `radius` of the one at `offset`.
    pub fn disc(offset: Hex, radius: u32) -> Self {
        let (mut bits, radius) = (Self::NONE, radius.min(2_000) as i32);
        for y in (offset.y - radius).max(-RADIUS)..=(offset.y + radius).min(RADIUS) {
            let (rise, middle) = (y - offset.y, offset.x + RADIUS);
            let below = |end: i32| (1_u64 << end.clamp(0, 32)) - 1;
            bits.0[(y + RADIUS) as usize] = (below(middle + radius - rise.max(0) + 1)
                - below(middle - radius - rise.min(0)))
                as u32;
        }
        bits
    }

    pub fn insert(&mut self, offset: Hex) {
        if let Some((row, bit)) = place(offset) {
            self.0[row] |= 1 << bit;
        }
    }

    pub fn contains(&self, offset: Hex) -> bool {
        place(offset).is_some_and(|(row, bit)| self.0[row] >> bit & 1 == 1)
    }

    pub fn is_empty(&self) -> bool {
        self.0.iter().fold(0, |any, row| any | row) == 0
    }

    /// With every neighbour added.
    pub fn grown(&self) -> Self {
        let mut padded = [0; ROWS + 2];
        padded[1..=ROWS].copy_from_slice(&self.0);
        Self(std::array::from_fn(|y| {
            let (above, row, below) = (padded[y], padded[y + 1], padded[y + 2]);
            above | row | below | (row | above) >> 1 | (row | below) << 1
        }))
    }

    /// The first answer that `visit` gives for an offset, none of which is beyond `radius`. With a
    /// `facing` of -1, they come in the opposite order.
    #[inline]
    pub fn find_map<T>(
        &self,
        radius: usize,
        facing: i32,
        mut visit: impl FnMut(Hex) -> Option<T>,
    ) -> Option<T> {
        let radius = (radius as i32).min(RADIUS);
        for y in (-radius..radius + 1).map(|y| y * facing) {
            let mut row = self.0[(y + RADIUS) as usize % ROWS];
            while row != 0 {
                let bit = if facing > 0 { row.trailing_zeros() } else { 31 - row.leading_zeros() };
                row ^= 1 << bit;
                if let Some(found) = visit(Hex::new(bit as i32 - RADIUS, y)) {
                    return Some(found);
                }
            }
        }
        None
    }
}

macro_rules! operators {
    ($($name:ident $method:ident |$one:ident, $other:ident| $row:expr;)+) => {$(
        impl $name for Bits {
            type Output = Self;

            #[inline]
            fn $method(self, other: Self) -> Self {
                let combine = |$one: u32, $other: u32| $row;
                Self(std::array::from_fn(|y| combine(self.0[y], other.0[y])))
            }
        }
    )+};
}

operators! {
    BitAnd bitand |one, other| one & other;
    BitOr bitor |one, other| one | other;
    Sub sub |one, other| one & !other;
}

/// A set of the whole map's cells, by their index in the grid.
#[derive(Clone, Debug, Default)]
pub struct Plane(Vec<u8>);

impl Plane {
    /// Room before the first cell and after the last, for the rows of a set near the edge.
    const MARGIN: usize = 1 << 13;

    pub fn new(cells: usize) -> Self {
        Self(vec![0; (cells + 2 * Self::MARGIN) / 8 + 8])
    }

    pub fn set(&mut self, cell: usize, is_in: bool) {
        let (byte, bit) = (&mut self.0[(cell + Self::MARGIN) / 8], cell % 8);
        *byte = *byte & !(1 << bit) | u8::from(is_in) << bit;
    }

    /// The rows within `radius` of the cell `centre`. Beyond the map's rim the bits mean nothing,
    /// but no walk gets past the rim to read them.
    pub fn around(&self, centre: usize, stride: usize, radius: usize) -> Bits {
        let (mut bits, radius) = (Bits::NONE, radius.min(RADIUS as usize));
        let mut start = centre + Self::MARGIN - radius * stride - RADIUS as usize;
        for row in &mut bits.0[RADIUS as usize - radius..=RADIUS as usize + radius] {
            let word =
                self.0[start / 8..].first_chunk().map_or(0, |bytes| u64::from_le_bytes(*bytes));
            *row = (word >> (start % 8)) as u32 & u32::MAX >> 1;
            start += stride;
        }
        bits
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::distance;

    #[test]
    fn a_disc_is_a_centre_that_has_grown_and_holds_the_hexes_in_range() {
        assert_eq!(Bits::centre().grown().grown(), Bits::disc(Hex::ZERO, 2));
        for (offset, radius) in [(Hex::new(3, -5), 4), (Hex::new(-20, 9), 12), (Hex::new(0, 40), 2)]
        {
            let disc = Bits::disc(offset, radius);
            assert!(
                Hex::ZERO
                    .range(15)
                    .all(|hex| disc.contains(hex) == (distance(hex, offset) <= radius))
            );
        }
    }
}
