//! Other programs' files: Universal VTT maps and pictures coming in, and sheets as CSV both ways.

pub mod sheets;
pub mod vtt;
mod walls;

use std::path::Path;

use crate::files::picture;

/// A square of a battle map is nearly always five feet.
pub const USUAL_METRES_A_SQUARE: f64 = 1.5;
pub const METRES_A_SQUARE: std::ops::RangeInclusive<f64> = 0.5..=10.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Picture,
    Vtt,
    Sheets,
}

impl Kind {
    /// By its name, or else by how it starts.
    pub fn of(path: &Path) -> Option<Self> {
        let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        match extension.as_str() {
            "dd2vtt" | "uvtt" | "df2vtt" => Some(Self::Vtt),
            "csv" | "tsv" | "txt" | "xlsx" | "xls" | "ods" => Some(Self::Sheets),
            other if picture::EXTENSIONS.contains(&other) => Some(Self::Picture),
            _ if picture::is_picture(path) => Some(Self::Picture),
            _ => picture::start_of(path).trim_ascii().starts_with(b"{").then_some(Self::Vtt),
        }
    }
}

/// The file's name as the name of a scenario.
pub fn title_of(path: &Path) -> String {
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    let words = stem.split(|c: char| c == '_' || c == '-' || super::names::is_unprintable(c));
    let words: Vec<_> = words.flat_map(str::split_whitespace).collect();
    let title = words.join(" ");
    let mut letters = title.chars().take(100);
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// The squares across a picture of this `aspect`, which map makers put in its name, as in
/// `Crypt [30x20].jpg`.
pub fn squares_in_name(path: &Path, aspect: f64) -> Option<f64> {
    const MOST_SQUARES: f64 = 250.0;
    let name = path.file_stem()?.to_string_lossy().to_lowercase().replace('×', "x");
    let is_gap = |c: char| !c.is_ascii_digit();
    name.match_indices('x').find_map(|(at, _)| {
        let across: f64 = name[..at].trim_end().rsplit(is_gap).next()?.parse().ok()?;
        let down: f64 = name[at + 1..].trim_start().split(is_gap).next()?.parse().ok()?;
        // Larger numbers are pixels. Some makers give the height first.
        let fits = |&(across, down): &(f64, f64)| {
            (1.0..=MOST_SQUARES).contains(&across) && (across * aspect - down).abs() < 0.6
        };
        [(across, down), (down, across)].into_iter().find(fits).map(|size| size.0)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_grid_in_a_pictures_name_counts_if_it_has_the_pictures_shape() {
        let squares = |name: &str| squares_in_name(name.as_ref(), 2.0 / 3.0);
        for name in ["Crypt [30x20].jpg", "hex_box_20 X 30.png", "4200x2800 30×20.webp"] {
            assert_eq!(squares(name), Some(30.0), "{name}");
        }
        assert_eq!(["crypt.png", "4200x2800.png", "30x30.png"].map(squares), [None; 3]);
    }
}
