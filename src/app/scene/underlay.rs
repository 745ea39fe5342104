//! A GM's own picture under the hexes, in a window. It goes to the GPU in tiles, and only those in
//! view at the level that the zoom needs.

use std::{collections::HashMap, sync::Arc};

use bevy_egui::egui::{
    Color32, ColorImage, Id, Painter, Pos2, Rect, TextureHandle, TextureOptions, Vec2, pos2, vec2,
};
use image::RgbImage;

use super::Viewport;
use crate::{
    app::ui::map_image::{self, Loading, MapImage},
    content::MapPicture,
};

/// The width of a hex, in board space.
pub const HEX_WIDTH: f32 = 1.732_050_8;
/// The corner that a picture's `left` and `top` are measured from.
pub const ORIGIN: Pos2 = pos2(-HEX_WIDTH / 2.0, -1.0);
/// With a pixel of each neighbour round it, so that no seam shows, a tile has 1,024 a side.
const TILE: u32 = 1_022;
/// Beyond this many, tiles that are out of view are given up.
const MOST_TILES: usize = 24;

/// Where the picture lies, in board space.
pub fn rect_of(picture: &MapPicture, image: &MapImage) -> Rect {
    let corner = ORIGIN + vec2(picture.left as f32, picture.top as f32) * HEX_WIDTH;
    Rect::from_min_size(corner, vec2(1.0, image.aspect() as f32) * picture.width as f32 * HEX_WIDTH)
}

/// One layer's textures of one picture.
#[derive(Clone)]
struct Tiles {
    of: std::sync::Weak<Loading>,
    /// By the level's width, the column and the row.
    textures: HashMap<(u32, u32, u32), TextureHandle>,
    has_reported: bool,
}

/// Paints as much of `picture` as lies `within` that part of board space. Returns false if it can't
/// be shown, and true also while it is still being decoded.
pub fn paint(
    painter: &Painter,
    picture: &MapPicture,
    viewport: Viewport,
    within: Rect,
    tint: Color32,
) -> bool {
    let ctx = painter.ctx();
    let loading = Loading::of(&picture.path);
    let id = Id::new(("underlay", painter.layer_id()));
    let of = Arc::downgrade(&loading);
    let tiles = ctx.data(|data| data.get_temp::<Tiles>(id)).filter(|tiles| tiles.of.ptr_eq(&of));
    let mut tiles =
        tiles.unwrap_or_else(|| Tiles { of, textures: HashMap::new(), has_reported: false });
    let state = loading.get();
    match state {
        None => ctx.request_repaint_after_secs(0.1),
        Some(Ok(image)) => {
            let painter = painter.with_clip_rect(viewport.rect_on_screen(within));
            tiles.paint(&painter, image, viewport.rect_on_screen(rect_of(picture, image)), tint);
        }
        Some(Err(_)) if tiles.has_reported => {}
        Some(Err(fault)) => {
            map_image::report(fault);
            tiles.has_reported = true;
        }
    }
    ctx.data_mut(|data| data.insert_temp(id, tiles));
    !matches!(state, Some(Err(_)))
}

impl Tiles {
    fn paint(&mut self, painter: &Painter, image: &MapImage, on_screen: Rect, tint: Color32) {
        let level = image.level_for(on_screen.width() * painter.pixels_per_point());
        let (width, height) = level.dimensions();
        let scale = on_screen.size() / vec2(width as f32, height as f32);
        let point = |(x, y): (u32, u32)| vec2(x as f32, y as f32);
        let mut in_view = Vec::new();
        for (column, row) in (0..height.div_ceil(TILE))
            .flat_map(|row| (0..width.div_ceil(TILE)).map(move |column| (column, row)))
        {
            let start = (column * TILE, row * TILE);
            let end = ((start.0 + TILE).min(width), (start.1 + TILE).min(height));
            let [min, max] = [start, end].map(|corner| on_screen.min + point(corner) * scale);
            let rect = Rect::from_min_max(min, max);
            if !rect.intersects(painter.clip_rect()) {
                continue;
            }
            let first = (start.0.saturating_sub(1), start.1.saturating_sub(1));
            let last = ((end.0 + 1).min(width), (end.1 + 1).min(height));
            let texture = self.textures.entry((width, column, row)).or_insert_with(|| {
                painter.ctx().load_texture("map", part(level, first, last), TextureOptions::LINEAR)
            });
            let size: Vec2 = point(last) - point(first);
            let [min, max] =
                [start, end].map(|corner| ((point(corner) - point(first)) / size).to_pos2());
            painter.image(texture.id(), rect, Rect::from_min_max(min, max), tint);
            in_view.push((width, column, row));
        }
        if self.textures.len() > MOST_TILES {
            self.textures.retain(|key, _| in_view.contains(key));
        }
    }
}

fn part(image: &RgbImage, first: (u32, u32), last: (u32, u32)) -> ColorImage {
    let [left, top, right, bottom] = [first.0, first.1, last.0, last.1].map(|it| it as usize);
    let lines = image.as_raw().chunks(3 * image.width() as usize).take(bottom).skip(top);
    let bytes = lines.map(|line| &line[3 * left..3 * right]).collect::<Vec<_>>().concat();
    ColorImage::from_rgb([right - left, bottom - top], &bytes)
}
