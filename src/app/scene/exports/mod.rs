//! What leaves the window as a file for others: a map to print, and a replay for the players. Both
//! show the window's own draw list.

mod picture;
mod replay;
mod underlay;

use bevy_egui::egui::{Color32, Rect, pos2, vec2};
pub use picture::map_png;
pub use replay::players_replay;
use resvg::tiny_skia::{Pixmap, PremultipliedColorU8};

use crate::{app::ui::art::Art, board::Board};

/// Just the board's hexes.
fn extent(board: &Board) -> Rect {
    let width = 3_f32.sqrt();
    let overhang = if board.rows() > 1 { 0.5 } else { 0.0 };
    let size = vec2(width * (board.columns() as f32 + overhang), 1.5 * board.rows() as f32 + 0.5);
    Rect::from_min_size(pos2(-width / 2.0, -1.0), size)
}

/// `art` multiplied by `tint`. A tint that adds light has no alpha, so its brightest channel stands in.
fn tinted(art: Art, tint: Color32, pixels: u32) -> Pixmap {
    let [red, green, blue, alpha] = tint.to_array();
    let alpha = alpha.max(red).max(green).max(blue);
    let times = |channel: u8, by: u8| ((u16::from(channel) * u16::from(by) + 127) / 255) as u8;
    let mut raster = art.raster(pixels);
    for pixel in raster.pixels_mut() {
        *pixel = PremultipliedColorU8::from_rgba(
            times(pixel.red(), red),
            times(pixel.green(), green),
            times(pixel.blue(), blue),
            times(pixel.alpha(), alpha),
        )
        .unwrap_or(PremultipliedColorU8::TRANSPARENT);
    }
    raster
}
