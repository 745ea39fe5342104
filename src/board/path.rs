//! Cheapest paths from one hex.

use std::{cmp::Reverse, collections::BinaryHeap, ops::Range};

use hexx::Hex;
use smallvec::SmallVec;

use super::{Board, Place, hex_at};

/// The hexes entered, in order, without the one that is left.
pub type Path = SmallVec<[Hex; 8]>;

const UNREACHED: u32 = u32::MAX;

/// The cheapest cost from a start to each hex around it.
#[derive(Clone, Debug)]
pub struct Field {
    start: Hex,
    columns: Range<i32>,
    rows: Range<i32>,
    costs: Vec<u32>,
    /// Cheapest first.
    reached: Vec<Hex>,
}

impl Field {
    /// Explores up to `radius` hexes from `start`. `enter` gives the cost of a hex, above 0, or
    /// `None` where it is closed. `go_on` sees each hex with its total, cheapest first, and ends
    /// the search without that hex by returning false.
    pub fn explore(
        board: &Board,
        start: Hex,
        radius: u32,
        enter: impl FnMut(Hex) -> Option<u32>,
        go_on: impl FnMut(Hex, u32) -> bool,
    ) -> Self {
        Self::explore_towards(board, start, radius, enter, |_| 0, go_on)
    }

    /// As [`Self::explore`], with `to_go` added to each total so that the search heads for its
    /// goal. From one hex to the next, `to_go` must not fall by more than the step costs.
    pub fn explore_towards(
        board: &Board,
        start: Hex,
        radius: u32,
        mut enter: impl FnMut(Hex) -> Option<u32>,
        to_go: impl Fn(Hex) -> u32,
        mut go_on: impl FnMut(Hex, u32) -> bool,
    ) -> Self {
        let (columns, rows) = board.bounds_around(start, radius);
        let costs = vec![UNREACHED; columns.len() * rows.len()];
        let mut field = Self { start, columns, rows, costs, reached: Vec::new() };
        let Some(first) = field.index(start) else { return field };
        field.costs[first] = 0;
        let mut frontier = BinaryHeap::from([Reverse((to_go(start), 0, first as u32))]);
        while let Some(&Reverse((total, spent, index))) = frontier.peek() {
            let (hex, is_stale) = (field.hex(index as usize), field.costs[index as usize] < spent);
            if !is_stale && !go_on(hex, total) {
                break;
            }
            frontier.pop();
            if is_stale {
                continue;
            }
            field.reached.push(hex);
            for next in hex.all_neighbors() {
                if let Some(index) = field.index(next)
                    && field.costs[index] > spent + 1
                    && let Some(cost) = enter(next).filter(|cost| spent + cost < field.costs[index])
                {
                    field.costs[index] = spent + cost;
                    frontier.push(Reverse((
                        spent + cost + to_go(next),
                        spent + cost,
                        index as u32,
                    )));
                }
            }
        }
        for Reverse((_, spent, index)) in frontier {
            if field.costs[index as usize] == spent {
                field.costs[index as usize] = UNREACHED;
            }
        }
        field
    }

    fn index(&self, hex: Hex) -> Option<usize> {
        let Place { column, row } = hex.into();
        (self.columns.contains(&column) && self.rows.contains(&row)).then(|| {
            (row - self.rows.start) as usize * self.columns.len()
                + (column - self.columns.start) as usize
        })
    }

    fn hex(&self, index: usize) -> Hex {
        let width = self.columns.len();
        hex_at(
            self.columns.start + (index % width) as i32,
            self.rows.start + (index / width) as i32,
        )
    }

    pub fn cost(&self, hex: Hex) -> Option<u32> {
        self.index(hex).map(|index| self.costs[index]).filter(|&cost| cost != UNREACHED)
    }

    /// Every hex reached, cheapest first, beginning with the start.
    pub fn reached(&self) -> &[Hex] {
        &self.reached
    }

    /// Of the cheapest paths to `goal`, the one that keeps nearest to the straight line.
    pub fn path_to(&self, goal: Hex) -> Option<Path> {
        self.cost(goal)?;
        let line = goal - self.start;
        let stray = |hex: Hex| {
            let offset = hex - self.start;
            (line.x * offset.y - line.y * offset.x).abs()
        };
        let mut path = Path::new();
        let mut hex = goal;
        while hex != self.start {
            path.push(hex);
            let before = hex.all_neighbors().into_iter();
            let ranked = before.filter_map(|hex| Some((self.cost(hex)?, stray(hex), hex)));
            hex = ranked.min_by_key(|&(cost, stray, _)| (cost, stray))?.2;
        }
        path.reverse();
        Some(path)
    }
}

#[cfg(test)]
mod tests {
    use hexx::HexLayout;

    use super::*;

    fn field(board: &Board, start: Hex) -> Field {
        let enter = |hex| board.ground(hex).cost.map(u32::from);
        Field::explore(board, start, u32::MAX, enter, |_, _| true)
    }

    #[test]
    fn all_six_neighbours_cost_one_on_odd_and_on_even_rows() {
        let board = Board::sketch(&["....."; 6]);
        let around_even = [(1, 1), (2, 1), (1, 2), (3, 2), (1, 3), (2, 3)];
        let around_odd = [(2, 2), (3, 2), (1, 3), (3, 3), (2, 4), (3, 4)];
        for (row, around) in [(2, around_even), (3, around_odd)] {
            let field = field(&board, hex_at(2, row));
            let one_away: Vec<_> = board.hexes().filter(|&h| field.cost(h) == Some(1)).collect();
            assert_eq!(one_away, around.map(|(column, row)| hex_at(column, row)));
        }
    }

    #[test]
    fn a_path_over_open_ground_stays_near_the_straight_line() {
        let row = ".".repeat(25);
        let board = Board::sketch(&[row.as_str(); 25]);
        let layout = HexLayout::pointy();
        let hex_width = layout.rect_size().x;
        for start in [hex_at(12, 12), hex_at(12, 11)] {
            let field = field(&board, start);
            for goal in start.ring(10) {
                let line = layout.hex_to_world_pos(goal - start).normalize();
                let path = field.path_to(goal).unwrap();
                assert_eq!(path.len(), 10);
                for hex in path {
                    let stray = line.perp_dot(layout.hex_to_world_pos(hex - start)).abs();
                    assert!(stray <= 0.51 * hex_width, "{goal:?} strays {stray}");
                }
            }
        }
    }

    #[test]
    fn a_path_goes_round_what_costs_more_and_not_through_walls() {
        let board = Board::sketch(&[". , , . # .", " . . . . # ."]);
        let field = field(&board, hex_at(0, 0));
        assert_eq!(field.cost(hex_at(3, 0)), Some(4));
        assert_eq!(field.path_to(hex_at(5, 0)), None);
    }
}
