//! The map and its geometry: hexes, sight, cover, paths and areas.

mod area;
mod cell;
mod grid;
mod path;
mod sight;

pub use area::{Direction, away_from, in_cone, in_line};
pub use cell::{Cell, Lattice};
pub use grid::{Board, Cover, Ground, Place, TerrainId, distance, hex_at};
pub use hexx::Hex;
pub use path::{Field, Going, Path, Ties};
