//! A GM's own picture of the map. No rule reads it.

use std::path::PathBuf;

/// From the middle of one row of hexes to that of the next, in widths of a hex.
pub const ROW_HEIGHT: f64 = 0.866_025_403_784_438_6;

/// Lengths are in widths of a hex, from the top left corner of the box round the map's hexes.
#[derive(Clone, Debug, PartialEq)]
pub struct MapPicture {
    pub path: PathBuf,
    pub left: f64,
    pub top: f64,
    /// The height follows from the picture's own shape.
    pub width: f64,
}

impl MapPicture {
    /// Where the middle of the first hex lies, in these lengths.
    pub const FIRST_HEX: (f64, f64) = (0.5, ROW_HEIGHT * 2.0 / 3.0);
}
