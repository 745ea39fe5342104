//! The pathfinder: cheapest ways from some hexes to all others. The rules and the AI both use it.

use hexx::Hex;
use smallvec::SmallVec;

use super::{Board, Cell, Lattice};

/// The hexes entered, in order, without the one that is left.
pub type Path = SmallVec<[Hex; 8]>;

const UNMET: u32 = u32::MAX;
const CLOSED: u32 = u32::MAX - 1;
const END_OF_LIST: u32 = u32::MAX;

/// The ground as one search finds it.
pub trait Going {
    /// The weight of entering `cell`, at least [`Field::STEP`], or `None` where it is closed.
    fn enter(&mut self, cell: Cell) -> Option<u32>;

    /// Gives `land` each cell that can be leapt to from `cell`, with a weight of at least one step
    /// for each hex between them.
    fn leap(&mut self, _cell: Cell, _land: impl FnMut(Cell, u32)) {}

    /// Sees each cell with its weight, lightest first. False ends the search without that cell.
    fn go_on(&mut self, _cell: Cell, _weight: u32) -> bool {
        true
    }
}

impl<F: FnMut(Cell) -> Option<u32>> Going for F {
    #[inline]
    fn enter(&mut self, cell: Cell) -> Option<u32> {
        self(cell)
    }
}

/// The order in which a search takes cells that are equally many steps away.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ties {
    /// By what their weights have beyond whole steps, and then in reading order.
    Sorted,
    /// As they are met, which is quicker. `is_turned` gives the same order on a map turned round.
    Loose { is_turned: bool },
}

/// The weight of the lightest way to each hex round some starts.
#[derive(Clone, Debug, Default)]
pub struct Field {
    lattice: Lattice,
    /// The cell that `weights` begins with.
    first: Cell,
    weights: Vec<u32>,
    reached: Vec<Cell>,
    /// For each number of steps, the latest of its entries in `waiting`.
    levels: Vec<u32>,
    /// Cells more than a step ahead, each with the entry before it in its level.
    waiting: Vec<(u32, u32)>,
}

/// A search by hexes, for callers that have no table by cell.
struct ByHex<Enter, GoOn>(Lattice, Enter, GoOn);

impl<Enter: FnMut(Hex) -> Option<u32>, GoOn: FnMut(Hex, u32) -> bool> Going for ByHex<Enter, GoOn> {
    fn enter(&mut self, cell: Cell) -> Option<u32> {
        self.1(self.0.hex(cell))
    }

    fn go_on(&mut self, cell: Cell, weight: u32) -> bool {
        self.2(self.0.hex(cell), weight)
    }
}

/// Puts `cell` on the list of its level.
fn wait(levels: &mut Vec<u32>, waiting: &mut Vec<(u32, u32)>, cell: Cell, weight: u32) {
    let level = (weight / Field::STEP) as usize;
    if level >= levels.len() {
        levels.resize(level + 1, END_OF_LIST);
    }
    let before = std::mem::replace(&mut levels[level], waiting.len() as u32);
    waiting.push((cell as u32, before));
}

impl Field {
    /// The weight of one point of Speed. What a weight has beyond whole steps only breaks ties.
    pub const STEP: u32 = 1 << 12;
    /// More steps than any way has.
    pub const ANY_WAY: u32 = u32::MAX / Self::STEP - 1_000;

    /// Explores up to `most` steps from `start`. `enter` and `go_on` are as in [`Going`].
    pub fn explore(
        board: &Board,
        start: Hex,
        most: u32,
        enter: impl FnMut(Hex) -> Option<u32>,
        go_on: impl FnMut(Hex, u32) -> bool,
    ) -> Self {
        let (lattice, mut field) = (board.lattice(), Self::default());
        let start = board.index(start).map(|_| lattice.cell(start));
        field.spread(lattice, start.as_slice(), most, Ties::Sorted, ByHex(lattice, enter, go_on));
        field
    }

    /// Searches anew, up to `most` steps from the nearest of `starts`.
    #[inline]
    pub fn spread(
        &mut self,
        lattice: Lattice,
        starts: &[Cell],
        most: u32,
        ties: Ties,
        mut going: impl Going,
    ) {
        let most = most.min(Self::ANY_WAY);
        self.begin(lattice, starts, most);
        let turn = if ties == (Ties::Loose { is_turned: true }) { -1 } else { 1 };
        let offsets = lattice.offsets().map(|offset| offset * turn);
        let (first, too_heavy) = (self.first, (most + 1) * Self::STEP);
        let (mut level, mut begun) = (0, 0);
        while level < self.levels.len() || begun < self.reached.len() {
            let ended = self.take_level(level, begun, ties);
            let Self { weights, reached, levels, waiting, .. } = self;
            let weights = weights.as_mut_slice();
            for index in begun..ended {
                let cell = reached[index];
                let spent = weights[cell - first];
                if !going.go_on(cell, spent) {
                    return self.forget_from(index);
                }
                // A weight is for entering a hex, so the first step into one is the lightest.
                for offset in offsets {
                    let next = cell.wrapping_add_signed(offset);
                    let weight = &mut weights[next - first];
                    if *weight == UNMET {
                        *weight = going.enter(next).map_or(CLOSED, |toll| spent + toll);
                        if *weight >= too_heavy {
                            *weight = CLOSED;
                        } else if (*weight / Self::STEP) as usize == level + 1 {
                            reached.push(next);
                        } else {
                            wait(levels, waiting, next, *weight);
                        }
                    }
                }
                going.leap(cell, |landing, toll| {
                    if spent + toll < too_heavy {
                        wait(levels, waiting, landing, spent + toll);
                    }
                });
            }
            level += 1;
            begun = ended;
            if level > most as usize {
                return;
            }
        }
    }

    fn begin(&mut self, lattice: Lattice, starts: &[Cell], most: u32) {
        let ends = starts.iter().min().zip(starts.iter().max());
        let cells = ends.map_or(0..0, |(&low, &high)| lattice.around(low..high + 1, most));
        self.lattice = lattice;
        self.first = cells.start;
        self.weights.clear();
        self.weights.resize(cells.len(), UNMET);
        self.reached.clear();
        self.levels.clear();
        self.waiting.clear();
        for &start in starts {
            if self.weights[start - cells.start] == UNMET {
                self.weights[start - cells.start] = 0;
                self.reached.push(start);
            }
        }
    }

    /// Adds those that wait at `level` to the cells of `reached` from `begun` on, which are all at
    /// that level. Returns where they end.
    #[inline]
    fn take_level(&mut self, level: usize, begun: usize, ties: Ties) -> usize {
        let least = level as u32 * Self::STEP;
        let mut entry = self.levels.get(level).copied().unwrap_or(END_OF_LIST);
        while let Some(&(cell, before)) = self.waiting.get(entry as usize) {
            // Only a leap finds a cell that is heavier, or lighter, than its level.
            let weight = &mut self.weights[cell as Cell - self.first];
            if *weight >= least + Self::STEP {
                *weight = least;
            }
            if *weight >= least {
                self.reached.push(cell as Cell);
            }
            entry = before;
        }
        if ties == Ties::Sorted {
            let (weights, first) = (&self.weights, self.first);
            self.reached[begun..].sort_unstable_by_key(|&cell| (weights[cell - first], cell));
        }
        self.reached.len()
    }

    /// Ends a search before the cell at `index` of `reached`.
    fn forget_from(&mut self, index: usize) {
        let kept: Vec<_> = self.reached[..index].iter().map(|&cell| self.weight_at(cell)).collect();
        self.reached.truncate(index);
        self.weights.fill(UNMET);
        for (&cell, weight) in self.reached.iter().zip(kept) {
            self.weights[cell - self.first] = weight.unwrap_or(UNMET);
        }
    }

    #[inline]
    pub fn weight_at(&self, cell: Cell) -> Option<u32> {
        self.weights.get(cell.wrapping_sub(self.first)).copied().filter(|&weight| weight < CLOSED)
    }

    pub fn weight(&self, hex: Hex) -> Option<u32> {
        let cell = self.lattice.cell(hex);
        self.weight_at(cell).filter(|_| self.lattice.hex(cell) == hex)
    }

    /// Every cell reached, lightest first. One that was leapt to may be there twice.
    pub fn cells(&self) -> &[Cell] {
        &self.reached
    }

    pub fn hexes(&self) -> impl Iterator<Item = Hex> + Clone {
        self.reached.iter().map(|&cell| self.lattice.hex(cell))
    }

    /// Of the lightest paths from the one start to `goal`, that which keeps nearest to the straight
    /// line. It is for a search without leaps.
    pub fn path_to(&self, goal: Hex) -> Option<Path> {
        self.weight(goal)?;
        let start = self.lattice.hex(*self.reached.first()?);
        let line = goal - start;
        let (mut path, mut hex) = (Path::new(), goal);
        while hex != start {
            path.push(hex);
            let rank = |before: Hex| {
                let offset = before - start;
                let stray = (line.x * offset.y - line.y * offset.x).abs();
                Some(((self.weight_at(self.lattice.cell(before))?, stray), before))
            };
            hex = hex.all_neighbors().into_iter().filter_map(rank).min_by_key(|it| it.0)?.1;
        }
        path.reverse();
        Some(path)
    }
}

#[cfg(test)]
mod tests {
    use hexx::HexLayout;

    use super::*;
    use crate::board::hex_at;

    fn field(board: &Board, start: Hex) -> Field {
        let enter = |hex| board.ground(hex).cost.map(|cost| u32::from(cost) * Field::STEP);
        Field::explore(board, start, Field::ANY_WAY, enter, |_, _| true)
    }

    #[test]
    fn all_six_neighbours_cost_one_on_odd_and_on_even_rows() {
        let board = Board::sketch(&["....."; 6]);
        let around_even = [(1, 1), (2, 1), (1, 2), (3, 2), (1, 3), (2, 3)];
        let around_odd = [(2, 2), (3, 2), (1, 3), (3, 3), (2, 4), (3, 4)];
        for (row, around) in [(2, around_even), (3, around_odd)] {
            let field = field(&board, hex_at(2, row));
            let one_away: Vec<_> =
                board.hexes().filter(|&h| field.weight(h) == Some(Field::STEP)).collect();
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
        assert_eq!(field.weight(hex_at(3, 0)), Some(4 * Field::STEP));
        assert_eq!(field.path_to(hex_at(5, 0)), None);
    }
}
