//! Directions, and the shapes that follow them.

use hexx::Hex;

/// The six ways out of a hex, clockwise as the map is drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    East,
    SouthEast,
    SouthWest,
    West,
    NorthWest,
    NorthEast,
}

impl Direction {
    pub const ALL: [Self; 6] = [
        Self::East,
        Self::SouthEast,
        Self::SouthWest,
        Self::West,
        Self::NorthWest,
        Self::NorthEast,
    ];

    pub fn step(self) -> Hex {
        Hex::NEIGHBORS_COORDS[self as usize]
    }

    pub fn name(self) -> &'static str {
        ["east", "south-east", "south-west", "west", "north-west", "north-east"][self as usize]
    }

    pub fn turned(self, sixths: usize) -> Self {
        Self::ALL[(self as usize + sixths) % 6]
    }

    /// How far `offset` runs this way: the dot product in cube coordinates.
    fn alignment(self, offset: Hex) -> i32 {
        let step = self.step();
        step.x * offset.x + step.y * offset.y + step.z() * offset.z()
    }
}

/// The direction most directly away from `origin` at `hex`; the clockwise one on a tie.
pub fn away_from(origin: Hex, hex: Hex) -> Option<Direction> {
    let offset = hex - origin;
    Direction::ALL.into_iter().find(|way| {
        let along = way.alignment(offset);
        along >= way.turned(5).alignment(offset) && along > way.turned(1).alignment(offset)
    })
}

pub fn in_line(origin: Hex, direction: Direction, length: u32, hex: Hex) -> bool {
    let offset = hex - origin;
    (1..=length).contains(&offset.ulength()) && offset == direction.step() * offset.length()
}

/// Whether `hex` is in the 60° wedge around `direction`, edges included.
pub fn in_cone(origin: Hex, direction: Direction, length: u32, hex: Hex) -> bool {
    let offset = hex - origin;
    let along = direction.alignment(offset);
    (1..=length).contains(&offset.ulength())
        && [1, 5].into_iter().all(|turn| along >= direction.turned(turn).alignment(offset))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::hex_at;

    #[test]
    fn a_cone_is_a_sixty_degree_wedge_with_its_edges() {
        for direction in Direction::ALL {
            let in_ring = |radius| {
                Hex::ZERO.ring(radius).filter(|&hex| in_cone(Hex::ZERO, direction, 4, hex)).count()
            };
            assert_eq!([0, 1, 2, 3, 4, 5].map(in_ring), [0, 1, 3, 3, 5, 0]);
        }
    }

    #[test]
    fn a_line_spares_its_origin_and_ends_at_its_length() {
        let covered = |hex: &Hex| in_line(hex_at(1, 1), Direction::East, 2, *hex);
        let hexes: Vec<_> = Hex::ZERO.range(8).filter(covered).collect();
        assert_eq!(hexes, [hex_at(2, 1), hex_at(3, 1)]);
    }

    #[test]
    fn away_is_clockwise_on_a_tie() {
        for way in Direction::ALL {
            assert_eq!(away_from(Hex::ZERO, way.step() * 2), Some(way));
            let between = way.step() + way.turned(1).step();
            assert_eq!(away_from(Hex::ZERO, between), Some(way.turned(1)));
        }
        // Straight down the screen, clockwise is to the left.
        assert_eq!(away_from(hex_at(2, 0), hex_at(2, 2)), Some(Direction::SouthWest));
        assert_eq!(away_from(Hex::ZERO, Hex::ZERO), None);
    }
}
