//! The tray along the foot: the hand and the turn's buttons, or else the question that the battle
//! waits on, or a replay's controls.

use bevy_egui::egui::{Align, Align2, Id, Key, Layout, Rect, Spinner, Ui, vec2};

use super::{
    Desk, affinity, counsel, dice, end_turn, gm, hand, hero_point, hint, reaction, transport,
};
use crate::{
    app::{
        battle::Request,
        ui::{
            keys, theme,
            widgets::{self, GAP, KeyButton, Pane},
        },
    },
    board::Place,
};

const BUTTONS_WIDTH: f32 = 164.0;
const HINT_HEIGHT: f32 = 16.0;
/// A question grows upwards from the tray's foot, up to this size.
const QUESTION_SIZE: [f32; 2] = [780.0, 190.0];

pub fn show(ui: &mut Ui, desk: &mut Desk<'_>, room: Rect) {
    if let Some(viewing) = desk.session.viewing() {
        widgets::pane_at(ui, Id::new("tray"), room);
        let layout = Layout::top_down(Align::Min);
        let mut inside = widgets::ui_at(ui, "replay", room.shrink2(vec2(12.0, 6.0)), layout);
        return transport::show(&mut inside, desk, viewing);
    }
    if question(ui, desk, room) {
        return;
    }
    let hand = room.with_max_x(room.right() - BUTTONS_WIDTH - GAP);
    widgets::pane_at(ui, Id::new("tray"), hand);
    let inside = hand.shrink(7.0);
    let cards = inside.with_min_x(inside.left() + dice::WIDTH + GAP);
    hint_line(
        ui,
        desk,
        cards.with_min_y(hand.top() + 4.0).with_max_y(hand.top() + 4.0 + HINT_HEIGHT),
    );
    if let Some(unit) = desk.selected() {
        dice::show(ui, desk, unit, inside.with_max_x(inside.left() + dice::WIDTH));
        hand::show(ui, desk, unit, cards.with_min_y(cards.top() + HINT_HEIGHT));
    }
    buttons(ui, desk, room.with_min_x(hand.right() + GAP));
}

/// Shows the question if there is one, and says whether there is.
fn question(ui: &mut Ui, desk: &mut Desk<'_>, tray: Rect) -> bool {
    let room = Align2::CENTER_BOTTOM.align_size_within_rect(QUESTION_SIZE.into(), tray);
    let ask = |ui: &mut Ui| {
        ui.set_width(ui.available_width());
        match affinity::choosing_hero(desk) {
            _ if gm::held_roll(ui, desk) || gm::ending::ask(ui, desk) => {}
            Some(hero) => affinity::show(ui, desk, hero),
            None => _ = hero_point::show(ui, desk) || reaction::ask(ui, desk),
        }
    };
    Pane::column("question")
        .outlined(theme::GOLD)
        .show(ui, room, Align2::LEFT_BOTTOM, ask)
        .is_some()
}

/// What to do next, and at its end the hex that is pointed at.
fn hint_line(ui: &Ui, desk: &Desk<'_>, mut room: Rect) {
    if counsel::is_busy(ui, desk) {
        Spinner::new().paint_at(ui, room.with_min_x(room.right() - room.height()).shrink(1.0));
        room.max.x -= room.height() + GAP;
    }
    let font = || theme::font(12.0);
    if let Some(hex) = desk.selection.hovered {
        let place = Place::from(hex).to_string();
        let taken = widgets::write(ui, room, Align2::RIGHT_CENTER, place, font(), theme::MUTED);
        room = room.with_max_x(taken.left() - GAP);
    }
    widgets::write(ui, room, Align2::LEFT_CENTER, hint::hint(desk), font(), theme::MUTED);
}

fn buttons(ui: &mut Ui, desk: &mut Desk<'_>, room: Rect) {
    const SMALL_HEIGHT: f32 = 24.0;
    widgets::pane_at(ui, Id::new("turn buttons"), room);
    let inside = room.shrink(7.0);
    let layout = Layout::left_to_right(Align::Min);
    let ui = &mut widgets::ui_at(ui, "turn buttons", inside, layout);
    ui.spacing_mut().item_spacing = vec2(4.0, 5.0);
    let small = |label| KeyButton::new(label, "").sized(vec2(47.0, SMALL_HEIGHT));

    let undo = ui.add_enabled(desk.can_undo(), small("Undo"));
    let hint = match desk.scene.settings.rewind || desk.session.has_gm() {
        true => "Take back your last order and all that followed. The dice go back too (Ctrl+Z)",
        false => {
            "Take back what rolled and revealed nothing (Ctrl+Z). Rewind, in the menu, goes \
             further."
        }
    };
    let undo = undo.on_hover_text(hint).on_disabled_hover_text(hint);
    desk.requests.extend(undo.clicked().then_some(Request::Undo));
    let redo = ui.add_enabled(desk.session.can_redo(), small("Redo"));
    let redo = redo.on_hover_text("Do again what was taken back (Ctrl+Y)");
    desk.requests.extend(redo.clicked().then_some(Request::Redo));

    let is_playing = !desk.session.stands_still();
    let hint = "Skip the animations, up to your next choice (Space)";
    let skip = ui.add_enabled(is_playing, small("Skip")).on_hover_text(hint);
    let is_keyed = ui.memory(|memory| memory.focused().is_none()) && keys::pressed(ui, Key::Space);
    if is_playing && (skip.on_disabled_hover_text(hint).clicked() || is_keyed) {
        desk.selection.skipping = Some(desk.scene.view.round());
    }

    let rest = inside.with_min_y(inside.top() + SMALL_HEIGHT + 5.0);
    let label = if desk.scene.view.is_roaming() { "Let time pass" } else { "End turn" };
    let end = KeyButton::new(label, "E").primary().sized(rest.size());
    let mut below = widgets::ui_at(ui, "end turn", rest, Layout::top_down(Align::Min));
    let end = below.add_enabled(desk.session.takes_orders(), end);
    if end.on_hover_text("End the whole party's turn").clicked() {
        end_turn::ask(desk);
    }
}
