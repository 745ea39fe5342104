//! The three panes along the top: the scenario and its goal, the turn order, and the buttons.

use bevy_egui::egui::{
    self, Align2, Color32, Key, Popup, Rect, Response, ScrollArea, Stroke, Ui, WidgetInfo,
    WidgetType,
};
use strum::VariantArray;

use super::{Desk, counsel};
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
            keys,
            settings::Pace,
            sound::controls::mute_button,
            theme,
            widgets::{self, GAP, KeyButton, Pane, bold, muted},
        },
    },
    battle::Seat,
    content::{Control, PartyId},
    words::{describe, short},
};

/// The turn order leaves the title at least this much.
const LEAST_TITLE_WIDTH: f32 = 170.0;

pub fn show(ui: &mut Ui, desk: &mut Desk<'_>, viewport: &mut Viewport, room: Rect) {
    let buttons = Pane::row("buttons").show(ui, room, Align2::RIGHT_TOP, |ui| {
        ui.spacing_mut().item_spacing.x = 1.0;
        counsel::buttons(ui, desk);
        ui.separator();
        window_buttons(ui, desk, viewport);
    });
    let end = buttons.map_or(room.right(), |taken| taken.left() - GAP);
    let clock = shown_clock(desk.session);
    heading(ui, desk.scene, desk.party(), clock, (room, end), |pill, seat| {
        about_party(pill, desk, seat)
    });
}

/// The title with `party`'s goal, and the turn order in the middle of `room`, or else up to `end`.
/// `explain` may add a tooltip to each party.
pub fn heading(
    ui: &mut Ui,
    scene: &Scene<'_>,
    party: Option<PartyId>,
    clock: Option<Clock>,
    (room, end): (Rect, f32),
    explain: impl Fn(Response, Seat),
) {
    let view = &scene.view;
    let order = Pane::row("turn order");
    let width = order.size(ui.ctx()).x;
    let start = (room.center().x - width / 2.0).min(end - width);
    let start = start.max(room.left() + LEAST_TITLE_WIDTH + GAP).round();
    let widest = (end - room.left() - LEAST_TITLE_WIDTH - GAP).max(60.0);
    order.show(ui, room.with_min_x(start).with_max_x(start + widest), Align2::LEFT_TOP, |ui| {
        ScrollArea::horizontal().show(ui, |ui| turn_order(ui, scene, clock, explain));
    });
    Pane::row("title").show(ui, room.with_max_x(start - GAP), Align2::LEFT_TOP, |ui| {
        ui.add_space(7.0);
        widgets::one_line(ui, bold(&view.setup().name, 16.0));
        if let Some(party) = party.filter(|_| ui.available_width() > 40.0) {
            widgets::one_line(ui, muted(describe::goal(view, view.setup().party(party).team)));
        }
        ui.add_space(2.0);
    });
}

fn window_buttons(ui: &mut Ui, desk: &mut Desk<'_>, viewport: &mut Viewport) {
    if !viewport.is_fitted {
        let fit = ui.add(KeyButton::new("Fit", "0"));
        let hint = "Show the whole board. Drag to pan, and scroll to zoom.";
        viewport.is_fitted = fit.on_hover_text(hint).clicked();
    }
    pace_button(ui, desk);
    if mute_button(ui, desk.scene.settings.muted).clicked() {
        desk.set(|settings| settings.muted = !settings.muted);
    }
    if desk.session.home == Home::Editor
        && ui.add(KeyButton::new(Home::Editor.way_back(), "")).clicked()
    {
        desk.requests.push(Request::Leave);
    }
    if ui.add(KeyButton::new("Keys", "K")).clicked() || keys::pressed(ui, Key::K) {
        desk.selection.dialog = Some(Dialog::Keys);
    }
    if ui.add(KeyButton::new("Menu", "")).on_hover_text("It pauses the battle (Esc)").clicked() {
        desk.selection.dialog = Some(Dialog::Menu);
    }
}

fn pace_button(ui: &mut Ui, desk: &mut Desk<'_>) {
    let settings = desk.scene.settings;
    let (sign, faster) = match settings.pace {
        Pace::Slow => ("½×", Pace::Normal),
        Pace::Normal => ("1×", Pace::Fast),
        Pace::Fast => ("2×", Pace::Instant),
        Pace::Instant => ("∞", Pace::Slow),
    };
    let name = format!("Pace: {}", settings.pace.name());
    let button = ui.add(KeyButton::new(sign, "P")).on_hover_text(&name);
    button.widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, &name));
    if keys::pressed(ui, Key::P) {
        desk.set(|settings| settings.pace = faster);
    }
    Popup::menu(&button).show(|ui| {
        for &pace in Pace::VARIANTS {
            if ui.selectable_label(pace == settings.pace, pace.name()).clicked() {
                desk.set(|settings| settings.pace = pace);
            }
        }
        let mut is_reduced = settings.reduced_motion;
        if ui.checkbox(&mut is_reduced, "Reduced motion").changed() {
            desk.set(|settings| settings.reduced_motion = is_reduced);
        }
    });
}

/// The timer, while it counts for somebody.
pub fn shown_clock(session: &Session) -> Option<Clock> {
    session.is_timed().then_some(session.clock)
}

fn turn_order(
    ui: &mut Ui,
    scene: &Scene<'_>,
    clock: Option<Clock>,
    explain: impl Fn(Response, Seat),
) {
    let view = &scene.view;
    let round = match view.round() {
        _ if view.is_roaming() => "Free play".to_owned(),
        0 => "Initiative".to_owned(),
        round => format!("Round {round}"),
    };
    let limit = format!("A battle still open after round {} is a draw.", view.rules().round_limit);
    ui.spacing_mut().item_spacing.x = 4.0;
    ui.add_space(6.0);
    ui.label(bold(round, 12.0).color(theme::MUTED)).on_hover_text(limit);
    if let Some((clock, face)) = clock.and_then(|clock| Some((clock, clock.face()?))) {
        let colour = if clock.left < Some(10.0) { theme::BAD } else { theme::GOLD };
        ui.label(bold(face, 15.0).color(colour)).on_hover_text("Time left in this turn");
    }
    ui.add_space(2.0);
    for &seat in view.order().iter().filter(|_| !view.is_roaming()) {
        let party = seat.party;
        let colour = theme::side(party);
        let frame = egui::Frame::new().corner_radius(14.0).inner_margin(egui::vec2(8.0, 0.0));
        let frame = match view.active_party() == Some(party) {
            true => frame.fill(theme::side_ground(party)).stroke(Stroke::new(1.5, colour)),
            false => frame.stroke(Stroke::new(1.5, Color32::TRANSPARENT)),
        };
        let pill = frame.show(ui, |ui| {
            widgets::glyph(ui, Art::side(party), 11.0, colour);
            let name = bold(short(&view.setup().party(party).name, 18), 12.5).color(colour);
            let is_out = view.members(party).all(|unit| unit.is_defeated());
            ui.label(if is_out { name.strikethrough() } else { name });
        });
        explain(pill.response, seat);
    }
}

fn about_party(pill: Response, desk: &Desk<'_>, Seat { party, roll, .. }: Seat) {
    pill.on_hover_ui(|ui| {
        let view = &desk.scene.view;
        let order = roll
            .map_or("Started the fight".to_owned(), |roll| format!("Rolled {roll} for initiative"));
        let player = if desk.session.control(party) == Control::Ai { "the AI" } else { "a person" };
        let team = view.setup().party(party).team;
        ui.label(format!(
            "{order}. Played by {player}.\nSide: {}.\n{}.",
            describe::team(view, team),
            describe::goal(view, team)
        ));
    });
}
