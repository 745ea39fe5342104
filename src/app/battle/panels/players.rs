//! The screen on the players' table. It gets their feed and what the GM holds up to them, and has no
//! session to ask for more.

use bevy_egui::egui::{CentralPanel, Frame, Panel, Sense, Ui, Vec2};

use super::{log, measure, omens, overlay, party, top_bar};
use crate::{
    app::{
        battle::{
            plan::{Measure, Selection},
            session::{Clock, Session},
        },
        scene::{self, Marks, Scene, Viewport, popups, steer},
        ui::{
            theme,
            widgets::{self, bold},
        },
    },
    battle::Battle,
    board::Hex,
    content::PartyId,
    words::{describe, signed},
};

/// What the players see of the GM's own screen.
#[derive(Default)]
pub struct HeldUp {
    /// The terms that a player is asked to accept.
    offer: Option<String>,
    ruler: Option<Measure>,
    /// The hex that the GM points the ruler at.
    pointer: Option<Hex>,
    clock: Option<Clock>,
}

impl HeldUp {
    /// `selection` is made on `gms`, and `theirs` is what the players know.
    pub fn of(session: &Session, selection: &Selection, gms: &Battle, theirs: &Battle) -> Self {
        Self {
            offer: offer(session, selection, gms, theirs),
            ruler: selection.measure,
            pointer: selection.hovered.filter(|_| selection.measure.is_some()),
            clock: top_bar::shown_clock(session),
        }
    }
}

fn offer(
    session: &Session,
    selection: &Selection,
    view: &Battle,
    theirs: &Battle,
) -> Option<String> {
    let draft = selection.improvising.as_ref()?.draft.as_ref()?;
    let terms = draft.amendment.filter(|_| draft.is_allowed && !session.awaits_gm())?;
    let hero = theirs.units().get(session.as_players_know(draft.deed.unit)?.index())?;
    let name = theirs.name(hero.id);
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

pub fn show(ui: &mut Ui, scene: &Scene<'_>, held_up: &HeldUp, viewport: &mut Viewport) {
    let view = &scene.view;
    let is_theirs = |&party: &PartyId| view.is_own_party(view.audience(), party);
    let parties: Vec<_> = view.setup().party_ids().filter(is_theirs).collect();
    widgets::panel(Panel::top("top"), 48.0, 9).show(ui, |ui| {
        ui.horizontal_centered(|ui| {
            top_bar::turn_order(ui, scene, held_up.clock, |_, _| {});
            let news = view
                .outcome()
                .map(|outcome| describe::outcome(view, outcome))
                .or_else(|| held_up.offer.clone());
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
            party::list(ui, scene, &parties, &mut Selection::default(), &[]);
            omens::list(ui, view);
            log::list(ui, scene.playback.log(), None, |ui, line| ui.label(log::text(line)));
        },
    );
    CentralPanel::default().frame(Frame::new().fill(theme::BACKDROP)).show(ui, |ui| {
        let (area, response) =
            ui.allocate_exact_size(ui.available_size().max(Vec2::ZERO), Sense::DRAG);
        viewport.frame(area.shrink(8.0), view.board());
        steer(ui, &response, response.drag_delta(), viewport, view.board());
        scene.acting_at().into_iter().for_each(|point| _ = viewport.follow(point, 0.2));
        let painter = &ui.painter_at(area);
        scene::paint(painter, scene, &Marks::default(), *viewport);
        overlay::standing_marks(painter, scene, *viewport);
        measure::paint(painter, view, held_up.ruler, held_up.pointer, *viewport);
        popups::show(painter, scene, *viewport);
    });
    if !scene.playback.is_still() {
        ui.ctx().request_repaint();
    }
}
