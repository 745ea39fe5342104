//! Walls that are thin lines, as hexes that are whole walls.
//!
//! The lines are drawn on a fine [`raster`], which cuts each hex into [`patches`] of floor. An open
//! hex stands for one of its patches, and two open hexes may touch only if their patches are linked.
//! So no step leads through a wall, and no sight either, since a line of sight is a chain of steps.
//! The [`layout`] opens what it can under that rule, and then makes room for the passages that are
//! narrower than a hex.

mod layout;
mod patches;
mod raster;
#[cfg(test)]
mod tests;

use hexx::{HexLayout, Vec2};

use crate::{
    board::{Board, Cover, Ground, Hex, TerrainId},
    content::ROW_HEIGHT,
};

const ROW: f32 = ROW_HEIGHT as f32;
/// In widths of a hex.
const RADIUS: f32 = ROW * 2.0 / 3.0;

pub type Segment = [Vec2; 2];

#[derive(Clone, Copy, Debug)]
pub struct Door {
    pub ends: Segment,
    pub is_closed: bool,
}

/// Hexes laid over a map of squares. Its points are in widths of a hex, from the middle of the first.
pub struct Floor {
    /// Only its shape counts.
    board: Board,
    /// The map's top left corner.
    pub corner: Vec2,
    size: Vec2,
    hexes_a_square: f32,
}

impl Floor {
    /// As many hexes as have their middles well inside the map.
    pub fn new(squares: Vec2, hexes_a_square: f32) -> Self {
        const ROUNDING: f32 = 0.001;
        let size = squares * hexes_a_square;
        let columns = (size.x + ROUNDING).floor().max(1.0);
        let rows = ((size.y - 0.5) / ROW).floor().max(0.0) + 1.0;
        let between_middles = Vec2::new(columns - 0.5, (rows - 1.0) * ROW);
        let ground = Ground { cost: Some(1), blocks_sight: false, cover: Cover::None };
        let cells = vec![(TerrainId(0), ground); (columns * rows) as usize];
        let board = Board::new(columns as usize, cells);
        Self { board, corner: (between_middles - size) / 2.0, size, hexes_a_square }
    }

    /// The point that lies so many `squares` from the map's corner.
    fn point(&self, squares: Vec2) -> Vec2 {
        self.corner + squares * self.hexes_a_square
    }
}

pub fn most_hexes_a_square(squares: Vec2, most_hexes: usize) -> f32 {
    let side = most_hexes as f32;
    (Vec2::new(side + 0.5, side * ROW) / squares).min_element()
}

fn middle_of(hex: Hex) -> Vec2 {
    HexLayout::pointy().hex_to_world_pos(hex) * RADIUS
}

fn hex_under(point: Vec2) -> Hex {
    HexLayout::pointy().world_pos_to_hex(point / RADIUS)
}

pub struct Laid {
    /// Rows of the built-in terrain's symbols.
    pub symbols: Vec<Vec<char>>,
    /// A hex of each room to which there is a way on the map, and none on the hexes.
    pub cut_off: Vec<Hex>,
}

/// `walls` and `doors` are in squares.
pub fn lay_out(floor: &Floor, walls: &[Segment], doors: &[Door]) -> Laid {
    let placed = |ends: &Segment| ends.map(|end| floor.point(end));
    let walls: Vec<_> = walls.iter().map(placed).collect();
    let doorways: Vec<_> = doors.iter().map(|door| placed(&door.ends)).collect();
    let raster = raster::Raster::new(floor, &walls, &doorways);
    let patches = patches::Patches::new(&floor.board, &raster);
    let mut layout = layout::Layout::new(&floor.board, &patches);
    layout.open_the_floor(&raster);
    layout.hang_doors(&doorways);
    layout.join_rooms();
    layout.widen_doors(&doorways);
    layout.fill_nooks();

    let symbol = |open: &Option<usize>| match open.map(|id| patches.all[id].door) {
        None => '#',
        Some(None) => '.',
        Some(Some(door)) if doors[door].is_closed => 'D',
        Some(Some(_)) => 'd',
    };
    let rows = layout.open().chunks(floor.board.columns() as usize);
    Laid {
        symbols: rows.map(|row| row.iter().map(symbol).collect()).collect(),
        cut_off: layout.cut_off(),
    }
}
