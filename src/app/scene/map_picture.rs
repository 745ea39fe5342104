//! A scenario's map drawn with egui alone, wherever there is no battle for the entities to follow.

use std::{collections::BTreeMap, f32::consts::TAU};

use bevy_egui::egui::{Color32, Painter, Rect, Shape, Stroke, Vec2, vec2};

use super::{Scene, Viewport};
use crate::{
    app::ui::{
        art::{Art, scatter},
        theme, widgets,
    },
    battle::Unit,
    board::Board,
    content::{Look, Objective, Setup},
    projection::{Picture, Sight},
    words::describe,
};

pub fn terrain(painter: &Painter, viewport: Viewport, setup: &Setup, board: &Board) {
    // Like tiles go together, so that they are drawn in one batch.
    let mut batches: BTreeMap<(u8, u8), (Art, Vec<Rect>)> = BTreeMap::new();
    for (hex, kind) in board.hexes().zip(board.kinds()) {
        let look = setup.content[kind].look;
        let square = viewport.square(hex, 2.0);
        if look != Look::Void && painter.clip_rect().intersects(square) {
            let batch = batches.entry((look as u8, scatter(hex) % 3));
            batch.or_insert_with(|| (Art::tile(look, setup.theme, hex), Vec::new())).1.push(square);
        }
    }
    batches.values().for_each(|(art, squares)| widgets::paint_many(painter, *art, squares));
    for (_, objective) in &setup.objectives {
        if let Objective::Reach(places) = objective {
            places.iter().for_each(|&hex| {
                widgets::paint(painter, Art::Glyph("flag"), viewport.square(hex, 1.0), theme::GOLD)
            });
        }
    }
}

/// A unit with its HP and statuses, in mid-animation.
pub fn token(painter: &Painter, viewport: Viewport, scene: &Scene<'_>, unit: &Unit) {
    let (place, size) = scene.token_pose(unit);
    let square = |offset, side: f32| {
        Rect::from_center_size(
            viewport.to_screen(place + offset),
            Vec2::splat(side * viewport.zoom),
        )
    };
    if !unit.is_up() {
        widgets::paint_token(painter, &scene.view, unit, square(Vec2::ZERO, 1.05), 0.35);
        return widgets::paint(painter, Art::Glyph("cross"), square(Vec2::ZERO, 0.6), theme::MUTED);
    }
    widgets::paint_token(
        painter,
        &scene.view,
        unit,
        square(Vec2::ZERO, 1.42 * size),
        if unit.concealed { 0.45 } else { 1.0 },
    );
    let bar = square(vec2(0.0, 0.68), 1.0).scale_from_center2(vec2(1.05, 0.15));
    let share = describe::health(&scene.view, unit).share;
    painter.rect_filled(bar.expand(1.5), 1.0, theme::BACKDROP);
    painter.rect_filled(
        bar.with_max_x(bar.left() + bar.width() * share),
        1.0,
        theme::health(share),
    );
    for (index, active) in unit.statuses.iter().take(3).enumerate() {
        let status = &scene.view.content()[active.status];
        let at = Vec2::angled(0.56 * index as f32 - 2.5) * 0.74;
        widgets::paint(painter, Art::Glyph("side-0"), square(at, 0.56), theme::BACKDROP);
        widgets::paint(
            painter,
            Art::Icon(status.icon),
            square(at, 0.37),
            if status.is_harmful() { theme::BAD } else { theme::GOOD },
        );
    }
}

/// Covers what the audience has never seen, and dims what it only remembers.
pub fn fog(painter: &Painter, viewport: Viewport, picture: &Picture) {
    for (hex, sight) in picture.view.board().hexes().zip(picture.sights()) {
        let shade = match sight {
            Sight::Unexplored => theme::PANEL,
            Sight::Remembered => Color32::from_black_alpha(190),
            Sight::InView => continue,
        };
        let centre = viewport.hex_on_screen(hex);
        let corner =
            |index: u8| centre + Vec2::angled((f32::from(index) + 0.5) * TAU / 6.0) * viewport.zoom;
        painter.add(Shape::convex_polygon((0..6).map(corner).collect(), shade, Stroke::NONE));
    }
}
