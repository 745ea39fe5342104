//! A set of hexes as a few long strips, so that a wide patch costs no more than its outline.

use bevy_egui::egui::{Pos2, pos2};

use super::drawing::CORNERS;
use crate::board::Hex;

/// A place on the board in half widths of a hex, and in half radii. Whole numbers leave no seam.
type Spot = (i32, i32);

/// Quadrilaterals that cover each of `hexes` once, with their corners clockwise from the top left.
pub fn of(hexes: impl Iterator<Item = Hex>) -> Vec<[Pos2; 4]> {
    let mut centres: Vec<Spot> = hexes.map(|hex| (2 * hex.x + hex.y, 3 * hex.y)).collect();
    let in_rows = |spots: &mut Vec<Spot>| {
        spots.sort_by_key(|&(x, y)| (y, x));
        spots.dedup();
    };
    in_rows(&mut centres);
    // A hex is a block with a tooth above and below, and the teeth of two rows mesh.
    let mut teeth = centres.iter().flat_map(|&(x, y)| [(x, y - 2), (x, y + 1)]).collect();
    in_rows(&mut teeth);

    let blocks = runs(&centres, 2).map(|(left, right, y)| {
        [(left - 1, y - 1), (right + 1, y - 1), (right + 1, y + 1), (left - 1, y + 1)]
    });
    let jaws = runs(&teeth, 1).map(|(left, right, y)| {
        // How far the tooth at `x` reaches to the side along its top. One that points up doesn't.
        let top = |x: i32| i32::from((x - y.div_euclid(3)) % 2 == 0);
        let [top_left, top_right] = [top(left), top(right)];
        [
            (left - top_left, y),
            (right + top_right, y),
            (right + 1 - top_right, y + 1),
            (left - 1 + top_left, y + 1),
        ]
    });
    let on_board = |(x, y): Spot| pos2(x as f32 * CORNERS[1].x, y as f32 / 2.0);
    blocks.chain(jaws).map(|corners| corners.map(on_board)).collect()
}

/// Where each unbroken row of `spots` that are `pitch` apart begins and ends, and its height.
fn runs(spots: &[Spot], pitch: i32) -> impl Iterator<Item = (i32, i32, i32)> {
    let rows = spots.chunk_by(move |&(x, y), &next| next == (x + pitch, y));
    rows.map(|row| (row[0].0, row[row.len() - 1].0, row[0].1))
}

#[cfg(test)]
mod tests {
    use std::f32::consts::TAU;

    use bevy_egui::egui::Vec2;
    use proptest::prelude::*;

    use super::*;
    use crate::{app::scene::centre_of, testing::seeded};

    fn holds(corners: &[Pos2; 4], point: Pos2) -> bool {
        (0..4).all(|side| {
            let (along, to_point) =
                (corners[(side + 1) % 4] - corners[side], point - corners[side]);
            along.x * to_point.y >= along.y * to_point.x
        })
    }

    #[test]
    fn a_solid_patch_takes_two_strips_a_row() {
        let (rows, teeth_on_its_edges) = (21, 2 * 11);
        assert_eq!(of(Hex::ZERO.range(10)).len(), 2 * rows - 1 + teeth_on_its_edges);
    }

    proptest! {
        #![proptest_config(seeded(32))]

        #[test]
        fn every_hex_of_a_patch_is_covered_once_and_no_other_is(
            patch in prop::sample::subsequence(Hex::ZERO.range(3).collect::<Vec<_>>(), 0..37),
        ) {
            let strips = of(patch.iter().chain(patch.first()).copied());
            for hex in Hex::ZERO.range(4) {
                for way in (0..12).map(|step| Vec2::angled(0.05 + step as f32 * TAU / 12.0)) {
                    let point = centre_of(hex) + 0.84 * way;
                    let layers = strips.iter().filter(|strip| holds(strip, point)).count();
                    prop_assert_eq!(layers, usize::from(patch.contains(&hex)), "{:?}", point);
                }
            }
        }
    }
}
