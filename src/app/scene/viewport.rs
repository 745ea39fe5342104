//! Which part of the board shows where. Board space has hexes of radius 1 and y downwards; the
//! screen is in egui's points. Clicks and drawing both go through here, so they can't differ.

use bevy::prelude::Component;
use bevy_egui::egui::{Key, Pos2, Rect, Response, Ui, Vec2, pos2, vec2};
use hexx::HexLayout;

use crate::{
    app::ui::keys,
    board::{Board, Hex, hex_at},
};

const LAYOUT: HexLayout = HexLayout::pointy();
const LARGEST_FIT: f32 = 60.0;
const LARGEST_ZOOM: f32 = 110.0;

pub fn centre_of(hex: Hex) -> Pos2 {
    let centre = LAYOUT.hex_to_world_pos(hex);
    pos2(centre.x, centre.y)
}

fn bounds(board: &Board) -> Rect {
    let column = board.columns() - 1;
    let row = board.rows() - 1;
    let corners = [hex_at(0, 0), hex_at(column, row), hex_at(column, row.min(1))].map(centre_of);
    // A figure on the top row stands taller than its hex.
    Rect::from_points(&corners).expand2(vec2(1.0, 1.25)).translate(vec2(0.0, -0.2))
}

#[derive(Component, Clone, Copy, Debug, PartialEq)]
pub struct Viewport {
    /// What the panels leave free.
    pub area: Rect,
    /// The point of the board in the middle of the area.
    focus: Pos2,
    /// Points for a hex's radius.
    pub zoom: f32,
    /// It follows the area's size until the player pans or zooms.
    pub is_fitted: bool,
}

impl Default for Viewport {
    fn default() -> Self {
        Self { area: Rect::ZERO, focus: Pos2::ZERO, zoom: 1.0, is_fitted: true }
    }
}

impl Viewport {
    /// With `hex` in the middle of `area`, which is `radii` wide.
    pub fn showing(hex: Hex, area: Rect, radii: f32) -> Self {
        Self { area, focus: centre_of(hex), zoom: area.width() / radii, is_fitted: false }
    }

    pub(super) fn jolted(self, by: Vec2) -> Self {
        Self { focus: self.focus + by, ..self }
    }

    pub fn frame(&mut self, area: Rect, board: &Board) {
        self.area = area;
        if self.is_fitted {
            self.focus = bounds(board).center();
            self.zoom = self.fitting_zoom(board);
        }
    }

    fn fitting_zoom(&self, board: &Board) -> f32 {
        (self.area.size() / bounds(board).size()).min_elem().clamp(0.1, LARGEST_FIT)
    }

    pub fn pan(&mut self, by: Vec2, board: &Board) {
        self.focus = bounds(board).clamp(self.focus - by / self.zoom);
        self.is_fitted = false;
    }

    /// Goes `ease` of the way that it takes to have `point` well inside the area. Returns whether it moved.
    pub fn follow(&mut self, point: Pos2, ease: f32) -> bool {
        let inner = self.area.scale_from_center(0.6);
        let shown = self.to_screen(point);
        let outside = (shown - inner.max).max(Vec2::ZERO) + (shown - inner.min).min(Vec2::ZERO);
        let moves = !self.is_fitted && outside.length() > 1.0;
        if moves {
            self.focus += outside * ease / self.zoom;
        }
        moves
    }

    /// Zooms so that what is under `pivot` stays there.
    pub fn zoom_by(&mut self, factor: f32, pivot: Pos2, board: &Board) {
        let held = self.to_board(pivot);
        self.zoom = (self.zoom * factor).clamp(0.7 * self.fitting_zoom(board), LARGEST_ZOOM);
        self.pan(pivot - self.to_screen(held), board);
    }

    pub fn to_screen(self, point: Pos2) -> Pos2 {
        self.area.center() + (point - self.focus) * self.zoom
    }

    pub fn to_board(self, point: Pos2) -> Pos2 {
        self.focus + (point - self.area.center()) / self.zoom
    }

    pub fn rect_on_screen(self, rect: Rect) -> Rect {
        Rect::from_min_max(self.to_screen(rect.min), self.to_screen(rect.max))
    }

    /// The part of the board that lies under `screen`.
    pub fn seen(self, screen: Rect) -> Rect {
        Rect::from_min_max(self.to_board(screen.min), self.to_board(screen.max))
    }

    /// What a person's figure and plate would cover on `hex`.
    pub fn room(self, hex: Hex) -> Rect {
        self.rect_on_screen(super::figures::usual_room(centre_of(hex)))
    }

    pub fn hex_on_screen(self, hex: Hex) -> Pos2 {
        self.to_screen(centre_of(hex))
    }

    /// Round a hex's centre, with `size` in hex radii.
    pub fn square(self, hex: Hex, size: f32) -> Rect {
        Rect::from_center_size(self.hex_on_screen(hex), Vec2::splat(size * self.zoom))
    }

    pub fn hex_under(self, point: Pos2) -> Hex {
        let point = self.to_board(point);
        LAYOUT.world_pos_to_hex(hexx::Vec2::new(point.x, point.y))
    }
}

const SCROLL_TO_DOUBLE: f32 = 250.0;

/// Pans by `drag`, and zooms with the wheel and the keys.
pub fn steer(ui: &Ui, response: &Response, drag: Vec2, viewport: &mut Viewport, board: &Board) {
    if drag != Vec2::ZERO {
        viewport.pan(drag, board);
    }
    if let Some(pointer) = response.hover_pos() {
        let zoom = ui.input(|input| {
            input.zoom_delta() * (input.smooth_scroll_delta.y / SCROLL_TO_DOUBLE).exp2()
        });
        if zoom != 1.0 {
            viewport.zoom_by(zoom, pointer, board);
        }
    }
    for (key, zoom) in [(Key::Plus, 1.3), (Key::Equals, 1.3), (Key::Minus, 1.0 / 1.3)] {
        if keys::pressed(ui, key) {
            viewport.zoom_by(zoom, viewport.area.center(), board);
        }
    }
    viewport.is_fitted |= keys::pressed(ui, Key::Num0);
}
