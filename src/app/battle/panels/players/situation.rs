//! What the players are there for, and whom they face.

use bevy_egui::egui::{Align2, Rect, RichText, ScrollArea, Sense, Ui, Vec2};

use crate::{
    app::ui::{
        theme,
        widgets::{self, GAP, Pane, bold, muted},
    },
    battle::{Unit, View},
    content::PartyId,
    words::describe,
};

/// The most of the room that the briefing takes while there are foes to list.
const BRIEFING_SHARE: f32 = 0.5;
const MARGINS: f32 = 20.0;

/// `parties` are the players' own.
pub fn show(ui: &mut Ui, view: &View<'_>, parties: &[PartyId], room: Rect) {
    let is_foe = |unit: &&Unit| unit.is_up() && !view.is_own_team(view.audience(), view.team(unit));
    let foes: Vec<_> = view.units().iter().filter(is_foe).collect();
    let share = if foes.is_empty() { 1.0 } else { BRIEFING_SHARE };
    let upper = room.with_max_y(room.top() + room.height() * share);
    let taken = card(ui, "briefing", upper, |ui| briefing(ui, view, parties));
    if !foes.is_empty() {
        let rest = taken.map_or(room, |taken| room.with_min_y(taken.bottom() + GAP));
        card(ui, "foes", rest, |ui| foes.iter().for_each(|foe| foe_row(ui, view, foe)));
    }
}

/// A pane at the top of `room`, which scrolls if it must.
pub fn card(
    ui: &mut Ui,
    name: &'static str,
    room: Rect,
    fill: impl FnOnce(&mut Ui),
) -> Option<Rect> {
    Pane::column(name).show(ui, room, Align2::LEFT_TOP, |ui| {
        ui.set_width(ui.available_width());
        ui.spacing_mut().item_spacing.y = 3.0;
        let height = (room.height() - MARGINS).max(0.0);
        ScrollArea::vertical().max_height(height).min_scrolled_height(0.0).show(ui, fill);
    })
}

fn briefing(ui: &mut Ui, view: &View<'_>, parties: &[PartyId]) {
    let setup = view.setup();
    let mut goals: Vec<_> =
        parties.iter().map(|&party| describe::goal(view, setup.party(party).team)).collect();
    goals.dedup();
    for goal in goals {
        ui.label(bold(goal, 14.0).color(theme::GOLD));
    }
    if !setup.briefing.is_empty() {
        ui.label(RichText::new(&setup.briefing).size(12.0));
    }
}

fn foe_row(ui: &mut Ui, view: &View<'_>, foe: &Unit) {
    ui.spacing_mut().interact_size.y = 20.0;
    let who = |ui: &mut Ui| {
        let (face, _) = ui.allocate_exact_size(Vec2::splat(20.0), Sense::hover());
        widgets::paint_portrait(ui.painter(), view, foe, face);
        widgets::one_line(ui, bold(view.name(foe.id), 12.5).color(theme::side(foe.party)));
    };
    widgets::split_row(ui, who, |ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        ui.label(muted(describe::health(view, foe).label).size(11.0));
        for &flux in view.sheet(foe).flux.iter().rev() {
            ui.label(RichText::new(flux.name()).size(11.5).color(theme::flux(flux)));
            widgets::die(ui, Some(flux), 15.0);
        }
    });
}
