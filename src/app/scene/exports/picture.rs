//! A draw list as a PNG.

use std::collections::HashMap;

use bevy_egui::egui::{Color32, Rect};
use resvg::tiny_skia::{
    self, BlendMode, FillRule, FilterQuality, Paint, PathBuilder, Pixmap, PixmapPaint, Transform,
};

use super::{extent, tinted};
use crate::{
    app::{
        scene::{
            Tableau,
            drawing::{Piece, Stamp},
            strips,
            tableau::still_life,
            weather::Weather,
        },
        ui::{art::Art, map_image::Loading},
    },
    content::Setup,
    projection::Sight,
};

/// The terrain alone, with hexes 140 pixels from side to side unless the map is huge.
pub fn map_png(setup: &Setup) -> Result<Vec<u8>, String> {
    const LONGEST_SIDE: f32 = 8_192.0;
    let seen = extent(&setup.board);
    let zoom = (140.0 / 3_f32.sqrt()).min(LONGEST_SIDE / seen.size().max_elem());
    let mut canvas = Canvas::new(seen, zoom).ok_or("There is no map to export.")?;

    // Goals and zones may be the GM's secret, so there are no marks.
    let map = Tableau::of_map(setup, &setup.board, |_| Sight::InView);
    let map = Tableau { marks: Default::default(), ..map };
    let moving = map.draw(&Weather::of(&map.site), seen, 0.0, zoom).finish();
    let loading = setup.picture.as_ref().map(|picture| Loading::of(&picture.path));
    let image = loading.as_ref().and_then(|loading| loading.wait().ok());
    if let Some((picture, image)) = setup.picture.as_ref().zip(image) {
        canvas.underlay(&map.site, picture, image);
    }
    for ((layer, _), piece) in still_life(&map.site, image.is_some()).iter().chain(&moving) {
        if zoom >= layer.least_zoom() {
            canvas.draw(piece);
        }
    }
    canvas.pixmap.encode_png().map_err(|error| error.to_string())
}

pub struct Canvas {
    pub pixmap: Pixmap,
    pub seen: Rect,
    /// Pixels for a hex's radius.
    pub zoom: f32,
    rasters: HashMap<(Art, Color32, u32), Pixmap>,
}

impl Canvas {
    /// `None` if it would have no pixels.
    pub fn new(seen: Rect, zoom: f32) -> Option<Self> {
        let size = (seen.size() * zoom).round();
        let pixmap = Pixmap::new(size.x as u32, size.y as u32)?;
        Some(Self { pixmap, seen, zoom, rasters: HashMap::new() })
    }

    pub fn placement(&self) -> Transform {
        Transform::from_translate(-self.seen.left(), -self.seen.top())
            .post_scale(self.zoom, self.zoom)
    }

    pub fn draw(&mut self, piece: &Piece) {
        let mut path = PathBuilder::new();
        let colour = match *piece {
            Piece::Stamps(art, ref stamps) => {
                return stamps.iter().for_each(|it| self.stamp(art, it));
            }
            Piece::Patch(ref hexes, colour) => {
                for [first, rest @ ..] in strips::of(hexes.iter().copied()) {
                    path.move_to(first.x, first.y);
                    rest.iter().for_each(|corner| path.line_to(corner.x, corner.y));
                    path.close();
                }
                colour
            }
            Piece::Plate { rect, colour, .. } => {
                let Rect { min, max } = rect.intersect(self.seen.expand(1.0));
                let rect = tiny_skia::Rect::from_ltrb(min.x, min.y, max.x, max.y);
                rect.into_iter().for_each(|rect| path.push_rect(rect));
                colour
            }
            // Only units have numbers, and a map has none.
            Piece::Number { .. } => return,
        };
        let [red, green, blue, alpha] = colour.to_srgba_unmultiplied();
        let mut paint = Paint { anti_alias: false, ..Paint::default() };
        paint.set_color_rgba8(red, green, blue, alpha);
        if let Some(path) = path.finish() {
            self.pixmap.fill_path(&path, &paint, FillRule::Winding, self.placement(), None);
        }
    }

    fn stamp(&mut self, art: Art, stamp: &Stamp) {
        let side = stamp.size.abs().max_elem();
        if !self.seen.expand(side).contains(stamp.centre) {
            return;
        }
        let [corner, right, _, below] = stamp.corners();
        let placement = self.placement();
        let pixels = ((side * self.zoom) as u32).next_multiple_of(32).clamp(32, 256);
        let raster = self.rasters.entry((art, stamp.tint, pixels));
        let raster = raster.or_insert_with(|| tinted(art, stamp.tint, pixels));
        let across = (right - corner) / pixels as f32;
        let down = (below - corner) / pixels as f32;
        let placed = Transform::from_row(across.x, across.y, down.x, down.y, corner.x, corner.y);
        let blend_mode =
            if stamp.tint.is_additive() { BlendMode::Plus } else { BlendMode::SourceOver };
        let paint = PixmapPaint { blend_mode, quality: FilterQuality::Bilinear, opacity: 1.0 };
        self.pixmap.draw_pixmap(0, 0, raster.as_ref(), &paint, placed.post_concat(placement), None);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::Sketch;

    #[test]
    fn an_exported_map_has_hexes_of_140_pixels() {
        let setup =
            Sketch::on(&[". . ~", ". . ."]).red("A", (0, 0), "").blue("B", (1, 0), "").setup();
        let sheet = Pixmap::decode_png(&map_png(&setup).unwrap()).unwrap();
        let [grass, water] = [70, 350].map(|x| sheet.pixel(x, 80).unwrap());
        assert_eq!((sheet.width(), sheet.height()), (490, 283));
        assert!(grass.green() > grass.blue() && water.blue() > water.green());
    }
}
