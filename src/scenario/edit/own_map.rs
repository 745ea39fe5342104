//! A GM's own map: a picture under the hexes, and terrain that was made from another program's walls.

use std::path::Path;

use super::MAX_SIDE;
use crate::{
    content::ROW_HEIGHT,
    files,
    scenario::{
        Draft,
        format::{Hexes, MapPicture},
    },
};

/// Terrain, and where its picture lies if it has one.
#[derive(Clone, Debug)]
pub struct OwnMap {
    pub symbols: Vec<Vec<char>>,
    pub left: Hexes,
    pub top: Hexes,
    pub width: Hexes,
}

impl Draft {
    /// Replaces the map and its picture. A unit that is left with nowhere to stand moves to the
    /// nearest free hex.
    pub fn take_map(&mut self, map: &OwnMap, picture: Option<&Path>) {
        self.set_symbols(&map.symbols);
        self.document.placed.clear();
        self.document.picture = None;
        if let Some(path) = picture {
            let OwnMap { left, top, width, .. } = *map;
            self.document.picture =
                Some(MapPicture { file: String::new(), left, top, width: Some(width) });
            self.document.set_picture_path(&files::in_resolved_folder(path));
        }
        let plan = self.plan();
        let stranded = self.units().filter(|(_, unit)| !plan.is_open(unit.at));
        for (unit, at) in stranded.map(|(place, unit)| (place, unit.at)).collect::<Vec<_>>() {
            self.nearest_free(at).into_iter().for_each(|to| self.move_unit(unit, to));
        }
    }

    /// Lays the picture at `path` from the map's top left corner, `width` hexes wide.
    pub fn lay_picture(&mut self, path: &Path, width: f64) {
        let width = Some(Hexes::rounded(width));
        self.document.picture = Some(MapPicture { width, ..MapPicture::default() });
        self.document.set_picture_path(&files::in_resolved_folder(path));
    }

    /// Resizes the map so that it ends where its picture does. `aspect` is the picture's height for
    /// each unit of its width.
    pub fn fit_to_picture(&mut self, aspect: f64) -> Result<(), String> {
        let Some(picture) = &self.document.picture else { return Ok(()) };
        let Some(width) = picture.width.map(f64::from) else { return Ok(()) };
        let columns = (f64::from(picture.left) + width - 0.5).round();
        let bottom = f64::from(picture.top) + width * aspect;
        let rows = (bottom / ROW_HEIGHT - 1.0 / 3.0).round();
        if columns.max(rows) > MAX_SIDE as f64 {
            return Err(format!(
                "The picture covers {columns} × {rows} hexes, and the limit is 256 × 256."
            ));
        }
        self.resize(columns as usize, rows as usize)
    }

    /// A map that was imported has nobody to join yet.
    pub fn ensure_parties(&mut self) {
        if self.document.parties.is_empty() {
            self.document.parties = Self::blank().document.parties;
        }
    }
}
