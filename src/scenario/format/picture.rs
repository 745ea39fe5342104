//! The map's picture, as it is written.

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct MapPicture {
    /// A path, from the scenario's folder.
    pub file: String,
    #[serde(default)]
    pub left: Hexes,
    #[serde(default)]
    pub top: Hexes,
    /// With none, it is as wide as the map.
    pub width: Option<Hexes>,
}

/// A length in widths of a hex. It is always a number, so that a document equals itself.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "f64", into = "f64")]
pub struct Hexes(f64);

impl Hexes {
    pub const MOST: f64 = 10_000.0;

    /// To the nearest thousandth, which is finer than a screen shows and short to write.
    pub fn rounded(length: f64) -> Self {
        let within = if length.is_nan() { 0.0 } else { length.clamp(-Self::MOST, Self::MOST) };
        // Adding nothing takes the sign off a zero.
        Self((within * 1_000.0).round() / 1_000.0 + 0.0)
    }
}

impl TryFrom<f64> for Hexes {
    type Error = String;

    fn try_from(length: f64) -> Result<Self, String> {
        match length.abs() <= Self::MOST {
            true => Ok(Self(length)),
            false => Err(format!("{length} is out of range: the limit is 10,000 hexes")),
        }
    }
}

impl From<Hexes> for f64 {
    fn from(length: Hexes) -> Self {
        length.0
    }
}
