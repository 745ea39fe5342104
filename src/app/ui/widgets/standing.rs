//! A figure away from the board, as the menu and the result show it.

use bevy_egui::egui::{Color32, Mesh, Painter, Pos2, Rect, emath::Rot2, pos2, vec2};

use super::paint;
use crate::app::ui::{ambient, art::Art, textures};

/// How far down its square a figure's feet are.
const FEET: f32 = 120.0 / 128.0;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Bearing {
    Breathing,
    Cheering,
    Fallen,
}

pub struct Standing {
    pub art: Art,
    pub feet: Pos2,
    /// The side of its square.
    pub size: f32,
    pub faces_left: bool,
    pub bearing: Bearing,
}

impl Standing {
    pub fn new(art: Art, feet: Pos2, size: f32) -> Self {
        Self { art, feet, size, faces_left: false, bearing: Bearing::Breathing }
    }

    pub fn paint(self, painter: &Painter) {
        let Self { art, feet, size, faces_left, bearing } = self;
        let shadow = Rect::from_center_size(feet, vec2(0.7 * size, 0.18 * size));
        paint(painter, Art::Stencil("shadow"), shadow, Color32::from_black_alpha(130));

        // Neighbours move out of step, and all are at rest while the clock is at 0.
        let beat = || ambient::seconds(painter.ctx()) * (1.0 + 0.15 * feet.x.sin());
        let (stretch, lift) = match bearing {
            Bearing::Breathing => (1.0 + 0.015 * (2.2 * beat()).sin(), 0.0),
            Bearing::Cheering => (1.0, 0.09 * (5.0 * beat()).sin().max(0.0)),
            Bearing::Fallen => (1.0, 0.0),
        };
        let is_picture = matches!(art, Art::Picture(_));
        let extent = vec2(size, size * stretch) * if is_picture { 0.75 } else { 1.0 };
        let corner = feet - vec2(extent.x / 2.0, extent.y * FEET + lift * size);
        let square = Rect::from_min_size(corner, extent);
        let left = if faces_left && !is_picture { 1.0 } else { 0.0 };
        let uv = Rect::from_min_max(pos2(left, 0.0), pos2(1.0 - left, 1.0));
        // It moves by parts of a pixel, which would blur a texture of its own size.
        let mut mesh = Mesh::with_texture(textures::sharp(painter.ctx(), art, 1.75 * size));
        if bearing == Bearing::Fallen {
            mesh.add_rect_with_uv(square.scale_from_center(0.85), uv, Color32::from_gray(135));
            mesh.rotate(Rot2::from_angle(-1.4), square.center());
            mesh.translate(vec2(0.0, 0.25 * size));
        } else {
            mesh.add_rect_with_uv(square, uv, Color32::WHITE);
        }
        painter.add(mesh);
    }
}
