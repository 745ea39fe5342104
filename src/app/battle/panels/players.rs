//! The screen on the players' table. It gets their feed and what the GM holds up to them, and has no
//! session to ask for more.

use bevy_egui::egui::{Align2, Id, Sense, Ui};

use super::{
    layout::{Fixtures, Places},
    log, overlay,
    party::{self, Standing},
    top_bar,
};
use crate::{
    app::{
        battle::{
            plan::{Measure, Selection},
            session::{Clock, Session},
        },
        scene::{Scene, Viewport, steer},
        ui::{
            theme,
            widgets::{self, GAP, Pane, bold},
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
    let places = Places::of(ui.max_rect(), Fixtures { open_log: true, ..Fixtures::default() });
    let response = ui.interact(ui.max_rect(), ui.id().with("board"), Sense::DRAG);
    viewport.frame(places.board_area(view.board()), view.board());
    steer(ui, &response, response.drag_delta(), viewport, view.board());
    scene.acting_at().into_iter().for_each(|point| _ = viewport.follow(point, 0.2));
    overlay::show_to_players(ui.painter(), scene, held_up.ruler, held_up.pointer, *viewport);

    let top = (places.top, places.top.right());
    top_bar::heading(ui, scene, parties.first().copied(), held_up.clock, top, |_, _| {});
    party::list(ui, scene, &parties, Standing::default(), places.party, |_, _| {});
    widgets::pane_at(ui, Id::new("log"), places.log);
    log::list(ui, scene.playback.log(), places.log, None, |ui, line| ui.label(log::text(line)));
    let news = view.outcome().map(|outcome| describe::outcome(view, outcome));
    if let Some(news) = news.or_else(|| held_up.offer.clone()) {
        let room = viewport.area.shrink(GAP);
        Pane::column("news").outlined(theme::GOLD).show(ui, room, Align2::CENTER_BOTTOM, |ui| {
            ui.label(bold(news, 17.0).color(theme::GOLD));
        });
    }
    if !scene.playback.is_still() {
        ui.ctx().request_repaint();
    }
}
