//! The screen on the players' table. It reads a scene whose audience is the players, and of the
//! GM's own doings only the ruler and a deed's terms once they are allowed.

use std::f32::consts::TAU;

use bevy_egui::egui::{
    CentralPanel, Color32, Frame, Painter, Panel, Sense, Shape, Stroke, Ui, Vec2,
};

use super::{
    Desk, log, measure, omens, overlay, party, spectacle, steer, top_bar,
    widgets::{self, bold},
};
use crate::{
    app::{
        map_picture,
        play::{Outlook, Scene, Selection, Sight, Viewport},
        theme,
    },
    content::Control,
    words::{describe, signed},
};

/// The terms that a player is asked to accept.
fn offer(scene: &Scene<'_>, selection: &Selection) -> Option<String> {
    let (view, draft) = (&scene.view, selection.improvising.as_ref()?.draft.as_ref()?);
    let terms = draft.amendment.filter(|_| draft.is_allowed && !scene.session.awaits_gm())?;
    let name = view.name(view.units().get(draft.deed.unit.index()).filter(|unit| unit.is_up())?.id);
    let attribute =
        draft.deed.attribute.map(|id| format!(", {}", view.content()[id].name)).unwrap_or_default();
    let own =
        Some(draft.words.trim()).filter(|words| !words.is_empty()).unwrap_or("Something else");
    let deed = draft.deed.intent.map_or(own, |id| &view.content()[id].name);
    Some(format!(
        "{name}: {deed}. Price {}{attribute}, Difficulty {}, Situation {}. Accept?",
        terms.price,
        terms.difficulty,
        signed(terms.situation)
    ))
}

/// Covers what the players have never seen, and dims what they only remember.
fn fog(painter: &Painter, scene: &Scene<'_>, viewport: Viewport) {
    for hex in scene.view.board().hexes().filter(|_| scene.is_fogged()) {
        let shade = match scene.sight(hex) {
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

/// `selection` is the GM's.
pub fn show(ui: &mut Ui, scene: &Scene<'_>, selection: &Selection, viewport: &mut Viewport) {
    let (view, outlook) = (&scene.view, &Outlook::default());
    let desk =
        &mut Desk { scene, outlook, selection: &mut Selection::default(), requests: Vec::new() };
    let controls = &scene.session.terms().controls;
    let parties: Vec<_> = view
        .setup()
        .party_ids()
        .filter(|party| controls[party.index()] == Control::Player)
        .collect();
    widgets::panel(Panel::top("top"), 48.0, 9).show(ui, |ui| {
        ui.horizontal_centered(|ui| {
            top_bar::turn_order(ui, scene);
            let news = view
                .outcome()
                .map(|outcome| describe::outcome(view, outcome))
                .or_else(|| offer(scene, selection));
            widgets::one_line(
                ui,
                news.map_or(bold(&view.setup().name, 17.0), |news| {
                    bold(news, 17.0).color(theme::GOLD)
                }),
            );
        });
    });
    widgets::panel(Panel::left("party"), (ui.available_width() * 0.23).min(320.0), 10).show(
        ui,
        |ui| {
            party::show(ui, desk, &parties);
            omens::list(ui, view);
            log::show(ui, desk);
        },
    );
    CentralPanel::default().frame(Frame::new().fill(theme::BACKDROP)).show(ui, |ui| {
        let (area, response) =
            ui.allocate_exact_size(ui.available_size().max(Vec2::ZERO), Sense::DRAG);
        viewport.frame(area.shrink(8.0), view.board());
        steer(ui, &response, response.drag_delta(), viewport, view.board());
        scene.acting_at().into_iter().for_each(|point| _ = viewport.follow(point, 0.2));
        let painter = &ui.painter_at(area);
        map_picture::terrain(painter, *viewport, view.setup(), view.board());
        fog(painter, scene, *viewport);
        view.units()
            .iter()
            .filter(|unit| unit.is_on_board())
            .for_each(|unit| map_picture::token(painter, *viewport, scene, unit));
        overlay::standing_marks(painter, desk, *viewport);
        let ends = selection.measure.and_then(|measure| measure.ends(selection.hovered));
        let is_secret = |hex| {
            scene.sight(hex) != Sight::InView
                || scene.playback.battle().unit_at(hex).is_some_and(|unit| unit.concealed)
        };
        if ends.is_some_and(|(from, to)| !is_secret(from) && !is_secret(to)) {
            measure::paint(painter, view, selection, *viewport);
        }
        spectacle::show(painter, desk, *viewport);
    });
    if !scene.playback.has_caught_up(scene.session) || !scene.playback.spectacle.is_still() {
        ui.ctx().request_repaint();
    }
}
