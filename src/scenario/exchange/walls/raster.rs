//! The walls and doors on a fine grid of square cells.

use hexx::Vec2;

use super::{Floor, RADIUS, ROW, Segment};

const CELLS_A_HEX: f32 = 6.0;
const CELL: f32 = 1.0 / CELLS_A_HEX;
/// How far a wall reaches to each side of its line, in squares. That closes the cracks between
/// lines that were meant to meet.
const REACH_IN_SQUARES: f32 = 0.1;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cell {
    Floor,
    Wall,
    /// By its index.
    Doorway(u16),
}

pub struct Raster {
    width: usize,
    /// In reading order. The first one's middle is [`RADIUS`] above and left of the first hex's.
    pub cells: Vec<Cell>,
    /// In widths of a hex. It is over half a cell, so no step from cell to cell crosses a line.
    reach: f32,
}

/// How far `point` is along `segment`, from 0 at its start to 1 at its end.
pub fn share_along([from, to]: Segment, point: Vec2) -> f32 {
    (point - from).dot(to - from) / from.distance_squared(to).max(f32::MIN_POSITIVE)
}

impl Raster {
    pub fn new(floor: &Floor, walls: &[Segment], doorways: &[Segment]) -> Self {
        let width = ((floor.board.columns() as f32 + 1.0) * CELLS_A_HEX) as usize;
        let height = ((floor.board.rows() as f32 + 1.0) * ROW * CELLS_A_HEX) as usize;
        let reach = (REACH_IN_SQUARES * floor.hexes_a_square).max(0.55 * CELL);
        let mut raster = Self { width, cells: vec![Cell::Floor; width * height], reach };
        for (door, &ends) in (0..).zip(doorways) {
            raster.draw(ends, |cell, point| match cell {
                _ if (0.0..=1.0).contains(&share_along(ends, point)) => Cell::Doorway(door),
                Cell::Doorway(_) => cell,
                Cell::Floor | Cell::Wall => Cell::Wall,
            });
        }
        for &wall in walls {
            // Some programs don't cut the wall where a door is.
            let direction = (wall[1] - wall[0]).normalize_or_zero();
            let is_in_line = |end: &Vec2| direction.perp_dot(*end - wall[0]).abs() <= reach;
            raster.draw(wall, |cell, _| match cell {
                Cell::Doorway(door) if doorways[usize::from(door)].iter().all(is_in_line) => cell,
                Cell::Doorway(_) | Cell::Floor | Cell::Wall => Cell::Wall,
            });
        }
        // A wall that ends at the map's edge has no way round it.
        for index in 0..raster.cells.len() {
            let within = raster.middle_of(index) - floor.corner;
            if within.min_element() < 0.0 || (floor.size - within).min_element() < 0.0 {
                raster.cells[index] = Cell::Wall;
            }
        }
        raster
    }

    /// Changes each cell within reach of `segment`.
    fn draw(&mut self, segment: Segment, change: impl Fn(Cell, Vec2) -> Cell) {
        let [from, to] = segment;
        let reach = self.reach;
        let lines = |one: f32, other: f32, count: usize| {
            let line = |at: f32| ((at + RADIUS) * CELLS_A_HEX).ceil().clamp(0.0, count as f32);
            line(one.min(other) - reach) as usize..line(one.max(other) + reach) as usize
        };
        for row in lines(from.y, to.y, self.cells.len() / self.width) {
            let y = row as f32 * CELL - RADIUS;
            let x_at = |y: f32| {
                from.x + (to.x - from.x) * ((y - from.y) / (to.y - from.y)).clamp(0.0, 1.0)
            };
            let columns = match (to.y - from.y).abs() < CELL {
                true => lines(from.x, to.x, self.width),
                false => lines(x_at(y - reach), x_at(y + reach), self.width),
            };
            for index in columns.map(|column| row * self.width + column) {
                let point = self.middle_of(index);
                let nearest = from.lerp(to, share_along(segment, point).clamp(0.0, 1.0));
                if nearest.distance_squared(point) <= reach * reach {
                    self.cells[index] = change(self.cells[index], point);
                }
            }
        }
    }

    pub fn middle_of(&self, index: usize) -> Vec2 {
        Vec2::new((index % self.width) as f32, (index / self.width) as f32) * CELL - RADIUS
    }

    /// `point` must be in a hex of the floor.
    pub fn index_under(&self, point: Vec2) -> usize {
        let cell = ((point + RADIUS) * CELLS_A_HEX).round();
        cell.y as usize * self.width + cell.x as usize
    }

    /// The cells that share a side with this one.
    pub fn beside(&self, index: usize) -> impl Iterator<Item = usize> + use<> {
        let column = index % self.width;
        let sides = [
            (column > 0).then(|| index - 1),
            (column + 1 < self.width).then_some(index + 1),
            index.checked_sub(self.width),
            Some(index + self.width).filter(|&below| below < self.cells.len()),
        ];
        sides.into_iter().flatten()
    }

    /// Whether there is only floor between the middles of two hexes that touch.
    pub fn is_clear(&self, from: Vec2, to: Vec2) -> bool {
        const STEPS: u8 = 2 * CELLS_A_HEX as u8;
        let mut points = (0..=STEPS).map(|step| from.lerp(to, f32::from(step) / f32::from(STEPS)));
        points.all(|point| self.cells[self.index_under(point)] == Cell::Floor)
    }
}
