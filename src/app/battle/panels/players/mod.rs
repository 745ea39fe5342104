//! The screen on the players' table. It gets their feed and what the GM holds up to them, and has no
//! session to ask for more.

mod choices;
mod situation;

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
            plan::{Choices, Measure, Selection, SharedPlans},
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
    words::describe,
};

/// The share of the right-hand column that the log has.
const LOG_SHARE: f32 = 0.36;

/// What the players see of the GM's own screen.
#[derive(Default)]
pub struct HeldUp {
    plans: SharedPlans,
    ruler: Option<Measure>,
    /// The hex that the GM points the ruler at.
    pointer: Option<Hex>,
    clock: Option<Clock>,
}

impl HeldUp {
    /// `selection` is made on `gms`, and `theirs` is the players' stage.
    pub fn refresh(
        &mut self,
        session: &Session,
        selection: &Selection,
        gms: &Battle,
        theirs: &Scene<'_>,
    ) {
        self.plans.refresh(session, (gms, selection), theirs.playback);
        self.ruler = selection.measure;
        self.pointer = selection.hovered.filter(|_| selection.measure.is_some());
        self.clock = top_bar::shown_clock(session);
    }

    fn choices(&self) -> Option<&Choices> {
        self.plans.choices()
    }
}

pub fn show(ui: &mut Ui, scene: &Scene<'_>, held_up: &HeldUp, viewport: &mut Viewport) {
    let view = &scene.view;
    let is_theirs = |&party: &PartyId| view.is_own_party(view.audience(), party);
    let parties: Vec<_> = view.setup().party_ids().filter(is_theirs).collect();
    let fixtures = Fixtures { tray: true, right_column: true, ..Fixtures::default() };
    let places = Places::of(ui.max_rect(), fixtures);
    let response = ui.interact(ui.max_rect(), ui.id().with("board"), Sense::DRAG);
    viewport.frame(places.board_area(view.board()), view.board());
    steer(ui, &response, response.drag_delta(), viewport, view.board());
    scene.acting_at().into_iter().for_each(|point| _ = viewport.follow(point, 0.2));
    let choices = held_up.choices();
    let ruler = (held_up.ruler, held_up.pointer);
    overlay::show_to_players(ui.painter(), scene, choices, ruler, *viewport);

    let top = (places.top, places.top.right());
    top_bar::heading(ui, scene, None, held_up.clock, top, |_, _| {});
    let selected = choices.and_then(|choices| choices.selection.unit);
    let standing = Standing { selected, ..Standing::default() };
    party::list(ui, scene, &parties, standing, places.party.union(places.log), |_, _| {});
    choices::tray(ui, view, choices, places.tray);

    let column = places.right;
    let log = column.with_min_y(column.bottom() - (column.height() * LOG_SHARE).round());
    let above = column.with_max_y(log.top() - GAP);
    let odds = choices.and_then(|choices| choices::card(ui, choices, column));
    if odds.is_none() {
        situation::show(ui, view, &parties, above);
    }
    if odds.is_none_or(|card| card.bottom() <= above.bottom()) {
        widgets::pane_at(ui, Id::new("log"), log);
        log::list(ui, scene.playback.log(), log, None, |ui, line| ui.label(log::text(line)));
    }
    if let Some(outcome) = view.outcome() {
        let room = viewport.area.shrink(GAP);
        Pane::column("news").outlined(theme::GOLD).show(ui, room, Align2::CENTER_BOTTOM, |ui| {
            ui.label(bold(describe::outcome(view, outcome), 17.0).color(theme::GOLD));
        });
    }
    if !scene.playback.is_still() || held_up.plans.is_working() {
        ui.ctx().request_repaint();
    }
}
