//! The scenario and its goal, the turn order, the timer, and the window's own buttons.

use bevy_egui::egui::{self, Align, Layout, Response, RichText, ScrollArea, Stroke, Ui};
use strum::VariantArray;

use super::Desk;
use crate::{
    app::{
        battle::{
            Request,
            plan::Dialog,
            session::{Clock, Home, Session},
        },
        scene::{Scene, Viewport},
        ui::{
            art::Art,
            settings::Pace,
            theme,
            widgets::{self, bold, muted},
        },
    },
    battle::Seat,
    content::Control,
    words::{describe, short},
};

pub fn show(ui: &mut Ui, desk: &mut Desk<'_>, viewport: &mut Viewport) {
    let scene = desk.scene;
    let width = ui.available_width();
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        for (label, dialog) in
            [("Menu", Dialog::Menu), ("Rulebook", Dialog::Rules), ("Dice lab", Dialog::Lab)]
        {
            if ui.button(label).clicked() {
                desk.selection.dialog = Some(dialog);
            }
        }
        if desk.session.home == Home::Editor && ui.button(Home::Editor.way_back()).clicked() {
            desk.requests.push(Request::Leave);
        }
        let fit = ui.add_enabled(!viewport.is_fitted, egui::Button::new("Fit"));
        let hint = "Show the whole board. Drag to pan, and scroll to zoom.";
        viewport.is_fitted |= fit.on_hover_text(hint).on_disabled_hover_text(hint).clicked();
        ui.menu_button(format!("Pace: {}", scene.settings.pace.name()), |ui| {
            for &pace in Pace::VARIANTS {
                if ui.selectable_label(pace == scene.settings.pace, pace.name()).clicked() {
                    desk.set(|settings| settings.pace = pace);
                }
            }
        });
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
            ui.allocate_ui_with_layout(
                egui::vec2((width * 0.33).min(ui.available_width() * 0.5).max(0.0), 30.0),
                Layout::left_to_right(Align::Center),
                |ui| {
                    ui.set_min_width(ui.available_width().max(0.0));
                    ui.add_space(4.0);
                    widgets::one_line(ui, bold(&scene.view.setup().name, 17.0));
                    if let Some(party) = desk.party() {
                        widgets::one_line(
                            ui,
                            muted(describe::goal(
                                &scene.view,
                                scene.view.setup().party(party).team,
                            )),
                        );
                    }
                },
            );
            ScrollArea::horizontal().show(ui, |ui| {
                turn_order(ui, scene, shown_clock(desk.session), |pill, seat| {
                    about_party(pill, desk, seat)
                })
            });
        });
    });
}

/// The timer, while it counts for somebody.
pub fn shown_clock(session: &Session) -> Option<Clock> {
    session.is_timed().then_some(session.clock)
}

/// `explain` may add a tooltip to each party.
pub fn turn_order(
    ui: &mut Ui,
    scene: &Scene<'_>,
    clock: Option<Clock>,
    explain: impl Fn(Response, Seat),
) {
    let view = &scene.view;
    let round =
        if view.round() == 0 { "Initiative".to_owned() } else { format!("Round {}", view.round()) };
    let limit = format!("A battle still open after round {} is a draw.", view.rules().round_limit);
    ui.label(bold(round, 13.0).color(theme::MUTED)).on_hover_text(limit);
    if let Some((clock, face)) = clock.and_then(|clock| Some((clock, clock.face()?))) {
        let colour = if clock.left < Some(10.0) { theme::BAD } else { theme::GOLD };
        ui.label(bold(face, 15.0).color(colour)).on_hover_text("Time left in this turn");
    }
    for &seat in view.order() {
        let party = seat.party;
        let is_active = view.active_party() == Some(seat.party);
        let frame = egui::Frame::new().corner_radius(14.0).inner_margin(egui::vec2(10.0, 0.0));
        let frame = match is_active {
            true => {
                frame.fill(theme::side_ground(party)).stroke(Stroke::new(1.0, theme::side(party)))
            }
            false => frame.fill(theme::CARD).stroke(Stroke::new(1.0, theme::CARD)),
        };
        let pill = frame.show(ui, |ui| {
            widgets::glyph(ui, Art::side(party), 11.0, theme::side(party));
            let name = short(&view.setup().party(party).name, 18);
            let text =
                if is_active { bold(name, 13.0) } else { RichText::new(name).color(theme::MUTED) };
            ui.label(if view.members(party).all(|unit| unit.is_defeated()) {
                text.strikethrough()
            } else {
                text
            });
        });
        explain(pill.response, seat);
    }
}

fn about_party(pill: Response, desk: &Desk<'_>, Seat { party, roll, .. }: Seat) {
    let view = &desk.scene.view;
    let order =
        roll.map_or("Started the fight".to_owned(), |roll| format!("Rolled {roll} for initiative"));
    let player = if desk.session.control(party) == Control::Ai { "the AI" } else { "a person" };
    let team = view.setup().party(party).team;
    pill.on_hover_text(format!(
        "{order}. Played by {player}.\nSide: {}.\n{}.",
        describe::team(view, team),
        describe::goal(view, team)
    ));
}
