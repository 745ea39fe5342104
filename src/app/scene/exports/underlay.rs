//! A GM's own picture in an export.

use bevy_egui::egui::Rect;
use image::{ExtendedColorType, codecs::jpeg::JpegEncoder};
use resvg::tiny_skia::{FilterQuality, IntSize, Pixmap, PixmapPaint, Transform};

use super::picture::Canvas;
use crate::{
    app::{
        scene::{drawing::Piece, site::Site, underlay::rect_of},
        ui::{map_image::MapImage, palette::Palette},
    },
    content::MapPicture,
    projection::Sight,
};

impl Canvas {
    /// Fills the canvas with the night of `site`, and lays the picture on that.
    pub(super) fn underlay(&mut self, site: &Site, picture: &MapPicture, image: &MapImage) {
        let colour = Palette::of(site.theme).night;
        self.draw(&Piece::Plate { rect: self.seen.expand(1.0), rounding: 0.0, colour });
        let rect = rect_of(picture, image);
        let level = image.level_for(rect.width() * self.zoom);
        let bytes = level.pixels().flat_map(|pixel| [pixel[0], pixel[1], pixel[2], u8::MAX]);
        let size = IntSize::from_wh(level.width(), level.height());
        let Some(source) = size.and_then(|size| Pixmap::from_vec(bytes.collect(), size)) else {
            return;
        };
        let scale = Transform::from_scale(
            rect.width() / level.width() as f32,
            rect.height() / level.height() as f32,
        );
        let placed = scale.post_translate(rect.left(), rect.top()).post_concat(self.placement());
        let paint = PixmapPaint { quality: FilterQuality::Bilinear, ..PixmapPaint::default() };
        self.pixmap.draw_pixmap(0, 0, source.as_ref(), &paint, placed, None);
    }
}

/// A JPEG of `seen` that holds nothing of the picture but the hexes of `site` that are explored.
pub fn explored_jpeg(
    site: &Site,
    picture: &MapPicture,
    image: &MapImage,
    seen: Rect,
    zoom: f32,
) -> Option<Vec<u8>> {
    const LONGEST_SIDE: f32 = 4_096.0;
    const QUALITY: u8 = 85;
    let mut canvas = Canvas::new(seen, zoom.min(LONGEST_SIDE / seen.size().max_elem()))?;
    canvas.underlay(site, picture, image);
    let unexplored = site.grounds().filter(|(_, ground)| ground.sight == Sight::Unexplored);
    let hidden = unexplored.map(|(hex, _)| hex).chain(site.beyond()).collect();
    canvas.draw(&Piece::Patch(hidden, Palette::of(site.theme).night));

    let pixels = canvas.pixmap.data().chunks(4).flat_map(|pixel| &pixel[..3]).copied();
    let mut jpeg = Vec::new();
    let (width, height) = (canvas.pixmap.width(), canvas.pixmap.height());
    let mut encoder = JpegEncoder::new_with_quality(&mut jpeg, QUALITY);
    encoder.encode(&pixels.collect::<Vec<_>>(), width, height, ExtendedColorType::Rgb8).ok()?;
    Some(jpeg)
}

#[cfg(test)]
mod tests {
    use std::path::Path;

    use base64::{Engine, prelude::BASE64_STANDARD};
    use image::RgbImage;

    use crate::{
        app::scene::exports::{map_png, players_replay},
        record::{Match, Record},
        scenario::{self, Encounter},
    };

    /// A picture that is red up to the far side of two shut doors, and green beyond them.
    fn walled(folder: &Path) -> Encounter {
        let halves = |x, _| if x < 112 { [255, 0, 0] } else { [0, 255, 0] }.into();
        RgbImage::from_fn(180, 60, halves).save(folder.join("map.png")).unwrap();
        let text = r#"(rules: (fog: true), picture: (file: "map.png"), map: [". . . D . . .", ". . . D . . ."],
            parties: [(name: "Us", control: Player, units: [(sheet: "Ember Knight", at: (0, 0))]),
                      (name: "Them", units: [(sheet: "Mire Brute", at: (6, 0))])])"#;
        std::fs::write(folder.join("walled.ron"), text).unwrap();
        scenario::load(&folder.join("walled.ron"), &[]).unwrap()
    }

    fn has(image: &RgbImage, channel: usize) -> bool {
        let is_pure = |[a, b, c]: [u8; 3]| u16::from(a) + u16::from(b) + u16::from(c) < 330;
        image.pixels().any(|pixel| pixel[channel] > 200 && is_pure(pixel.0))
    }

    #[test]
    fn the_map_has_all_of_the_picture_and_the_players_page_only_what_they_have_explored() {
        let folder = tempfile::tempdir().unwrap();
        let encounter = walled(folder.path());
        let map = image::load_from_memory(&map_png(&encounter.setup).unwrap()).unwrap().into_rgb8();
        assert!(has(&map, 0) && has(&map, 1));

        let page = players_replay(&Record::new(Match::as_written(encounter.clone(), 1)));
        let mut jpegs = page.split("data:image/jpeg;base64,").skip(1);
        let jpeg =
            BASE64_STANDARD.decode(jpegs.next().unwrap().split('"').next().unwrap()).unwrap();
        let shown = image::load_from_memory(&jpeg).unwrap().into_rgb8();
        assert_eq!([0, 1].map(|channel| has(&shown, channel)), [true, false]);
        assert!(jpegs.next().is_none() && !page.contains("map.png"));
    }
}
