//! A scenario's map drawn with egui alone, wherever there is no battle for the entities to follow.

use bevy_egui::egui::{Color32, Painter};

use super::{
    art::{Art, scatter},
    panels::widgets,
    play::Viewport,
    theme,
};
use crate::content::{Look, Objective, Setup};

pub fn terrain(painter: &Painter, viewport: Viewport, setup: &Setup) {
    let shown = setup
        .board
        .hexes()
        .filter(|&hex| painter.clip_rect().intersects(viewport.square(hex, 2.0)));
    let mut tiles: Vec<_> = shown
        .filter_map(|hex| Some((setup.content[setup.board.terrain(hex)?].look, hex)))
        .collect();
    // Like tiles go together, so that they are drawn in one batch.
    tiles.sort_by_key(|&(look, hex)| (look as u8, scatter(hex) % 3));
    for (look, hex) in tiles.into_iter().filter(|&(look, _)| look != Look::Void) {
        widgets::paint(
            painter,
            Art::tile(look, setup.theme, hex),
            viewport.square(hex, 2.0),
            Color32::WHITE,
        );
    }
    for (_, objective) in &setup.objectives {
        if let Objective::Reach(places) = objective {
            places.iter().for_each(|&hex| {
                widgets::paint(painter, Art::Glyph("flag"), viewport.square(hex, 1.0), theme::GOLD)
            });
        }
    }
}
