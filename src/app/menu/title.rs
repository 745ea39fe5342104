//! The banner at the top of the menu: the game's name over a stand-off.

use bevy_egui::egui::{Color32, Rect, Sense, Ui, Vec2, WidgetInfo, WidgetType, vec2};

use crate::{
    app::ui::{
        art::Art,
        widgets::{self, Standing},
    },
    scenario::built_in_figures,
};

/// The share of the picture's square that is drawn on.
const HEIGHT: f32 = 72.0 / 128.0;
/// From the back: each figure, with where its feet are and its size, in the picture's 128ths.
const CAST: [(&str, Vec2, f32); 6] = [
    ("Storm Ranger", vec2(13.0, 63.0), 27.0),
    ("Mire Mother", vec2(108.0, 66.0), 43.0),
    ("Dusk Seer", vec2(29.0, 66.0), 29.0),
    ("Cinder Imp", vec2(82.0, 62.0), 20.0),
    ("Ember Knight", vec2(49.0, 69.0), 33.0),
    ("Storm Wolf", vec2(90.0, 70.0), 25.0),
];

pub fn show(ui: &mut Ui) {
    let width = ui.available_width().max(0.0);
    let (banner, response) = ui.allocate_exact_size(vec2(width, width * HEIGHT), Sense::hover());
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Label, true, "Fluxhex"));
    let painter = ui.painter_at(banner);
    let square = Rect::from_min_size(banner.min, Vec2::splat(width));
    widgets::paint(&painter, Art::Title, square, Color32::WHITE);
    let scale = width / 128.0;
    for (name, feet, size) in CAST {
        let Some(&(_, figure)) = built_in_figures().iter().find(|it| it.0 == name) else {
            continue;
        };
        let standing = Standing::new(Art::Figure(figure), banner.min + feet * scale, size * scale);
        Standing { faces_left: feet.x > 64.0, ..standing }.paint(&painter);
    }
}
