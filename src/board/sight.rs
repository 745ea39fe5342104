//! Sight and cover, in integers so that both are the same from either end.

use hexx::Hex;

use super::{Board, Cover, distance};

/// The hex that holds the point `step / steps` of the way along a line, twice, or the two
/// hexes on whose edge it lies.
fn hexes_at(from: Hex, to: Hex, step: i32, steps: i32) -> [Hex; 2] {
    // The coordinate that changes most is whole at every point. Rounding one of the other two
    // settles the third, and a half is an edge.
    let span = to - from;
    let round = |change: i32| {
        let doubled = 2 * change * step + steps;
        [(doubled - 1).div_euclid(2 * steps), doubled.div_euclid(2 * steps)]
    };
    let whole = |change: i32| change.signum() * step;
    let offsets = if span.x.abs() == steps {
        round(span.y).map(|y| Hex::new(whole(span.x), y))
    } else if span.y.abs() == steps {
        round(span.x).map(|x| Hex::new(x, whole(span.y)))
    } else {
        round(span.x).map(|x| Hex::new(x, -x - whole(span.z())))
    };
    offsets.map(|offset| from + offset)
}

impl Board {
    pub fn sees(&self, from: Hex, to: Hex) -> bool {
        let steps = distance(from, to) as i32;
        let blocked =
            |step| hexes_at(from, to, step, steps).iter().all(|&hex| self.ground(hex).blocks_sight);
        !(1..steps).any(blocked)
    }

    /// The hexes that the line between two centres passes through or along.
    pub fn between(from: Hex, to: Hex) -> impl Iterator<Item = Hex> {
        let steps = distance(from, to) as i32;
        (1..steps).flat_map(move |step| hexes_at(from, to, step, steps))
    }

    /// Whether a gap or a low wall lies between the two, and `to` can be stood on.
    pub fn is_leap(&self, from: Hex, to: Hex) -> bool {
        let mut crossed = Self::between(from, to).map(|hex| self.ground(hex));
        self.ground(to).cost.is_some()
            && crossed.any(|ground| ground.cost.is_none() && !ground.blocks_sight)
    }

    /// The hex that shelters `target` from `attacker`, if any does.
    pub fn cover(&self, attacker: Hex, target: Hex) -> Option<Hex> {
        let steps = distance(attacker, target) as i32;
        if steps <= 1 {
            return None;
        }
        if self.ground(target).cover == Cover::Inside {
            return Some(target);
        }
        let last_point = hexes_at(attacker, target, steps - 1, steps);
        last_point.into_iter().find(|&hex| self.ground(hex).cover == Cover::Behind)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::board::hex_at;

    #[test]
    fn a_wall_blocks_sight_and_a_low_wall_does_not() {
        assert!(!Board::sketch(&[". # ."]).sees(hex_at(0, 0), hex_at(2, 0)));
        assert!(Board::sketch(&[". = ."]).sees(hex_at(0, 0), hex_at(2, 0)));
    }

    #[test]
    fn a_line_along_an_edge_is_blocked_only_by_both_sides() {
        let sees = |middle| Board::sketch(&[". .", middle, ". ."]).sees(hex_at(1, 0), hex_at(1, 2));
        assert!(sees("# .") && sees(". #"));
        assert!(!sees("# #"));
    }

    #[test]
    fn the_outside_of_the_map_blocks() {
        assert!(!Board::sketch(&[".", "#", "."]).sees(hex_at(0, 0), hex_at(0, 2)));
        assert!(Board::sketch(&[".", ".", "."]).sees(hex_at(0, 0), hex_at(0, 2)));
    }

    #[test]
    fn a_low_wall_covers_only_who_stands_right_behind_it() {
        let board = Board::sketch(&[". . = . ."]);
        assert_eq!(board.cover(hex_at(0, 0), hex_at(3, 0)), Some(hex_at(2, 0)));
        assert_eq!(board.cover(hex_at(0, 0), hex_at(4, 0)), None);
        let edge = Board::sketch(&[". .", ". =", ". ."]);
        assert_eq!(edge.cover(hex_at(1, 0), hex_at(1, 2)), Some(hex_at(1, 1)));
    }

    #[test]
    fn nothing_covers_against_a_neighbour() {
        let board = Board::sketch(&[". . T"]);
        assert_eq!(board.cover(hex_at(0, 0), hex_at(2, 0)), Some(hex_at(2, 0)));
        assert_eq!(board.cover(hex_at(1, 0), hex_at(2, 0)), None);
    }

    #[test]
    fn each_point_lies_in_the_hexes_nearest_to_it() {
        for to in Hex::ZERO.range(9) {
            let steps = to.length();
            for step in 1..steps {
                let gap = |hex: Hex| (hex * steps - to * step).to_cubic_array().map(|c| c * c);
                let gap = |hex: Hex| gap(hex).iter().sum::<i32>();
                let least = Hex::ZERO.range(10).map(gap).min().unwrap();
                let nearest: Vec<_> = Hex::ZERO.range(10).filter(|&h| gap(h) == least).collect();
                let found = hexes_at(Hex::ZERO, to, step, steps);
                assert!(nearest.iter().all(|hex| found.contains(hex)));
                assert!(found.iter().all(|hex| nearest.contains(hex)));
            }
        }
    }

    proptest! {
        #![proptest_config(crate::testing::seeded(64))]
        #[test]
        fn sight_is_symmetric(rows in prop::collection::vec("(\\.|\\.|\\.|#){9}", 8)) {
            let board = Board::sketch(&rows.iter().map(String::as_str).collect::<Vec<_>>());
            for from in board.hexes() {
                for to in board.hexes() {
                    prop_assert_eq!(board.sees(from, to), board.sees(to, from));
                }
            }
        }
    }
}
