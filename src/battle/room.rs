//! Finding a free hex for somebody who comes on, or is in the way.

use super::{Battle, Unit};
use crate::board::{Field, Hex, distance};

impl Battle {
    /// Where `unit` comes on if it is meant for `hex`.
    pub fn place_for(&self, unit: &Unit, hex: Hex) -> Option<Hex> {
        let fits = self.entry_cost(unit, hex).is_some() && self.unit_at(hex).is_none();
        if fits { Some(hex) } else { self.nearest_by_foot(hex) }
    }

    /// The free hex that is fewest steps from `centre`, or else the nearest that can't be walked to.
    pub fn nearest_by_foot(&self, centre: Hex) -> Option<Hex> {
        let mut fewest = None;
        // Each step passes another unit or ends the search.
        let radius = self.units.len() as u32 + 1;
        let enter = |hex| self.board.ground(hex).cost.map(|_| Field::STEP);
        let walked = Field::explore(&self.board, centre, radius, enter, |hex, steps| {
            fewest = fewest.or(self.is_free(hex).then_some(steps));
            fewest.is_none_or(|fewest| steps == fewest)
        });
        let by_foot = self.best_free_hex(centre, walked.hexes());
        by_foot.or_else(|| self.nearest_free_hex(centre))
    }

    /// The free hex nearest to `centre` in a straight line.
    pub fn nearest_free_hex(&self, centre: Hex) -> Option<Hex> {
        let farthest = (self.board.columns() + self.board.rows()) as u32;
        (0..=farthest).find_map(|radius| self.best_free_hex(centre, centre.ring(radius)))
    }

    /// Whether `hex` is empty and can be stood on.
    fn is_free(&self, hex: Hex) -> bool {
        self.board.ground(hex).cost.is_some() && self.unit_at(hex).is_none()
    }

    /// The nearest of `hexes`. Among equals it takes one in sight, then a harmless one, then the
    /// first in reading order.
    fn best_free_hex(&self, centre: Hex, hexes: impl Iterator<Item = Hex>) -> Option<Hex> {
        hexes.filter(|&hex| self.is_free(hex)).min_by_key(|&hex| {
            let unseen = !self.board.sees(centre, hex);
            (distance(centre, hex), unseen, self.is_hazard(hex), hex.y, hex.x)
        })
    }
}
