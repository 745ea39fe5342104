//! The tray along the foot: the hand and the turn's buttons, or else the question that the battle
//! waits on, or a replay's controls.

use bevy_egui::egui::{Align, Align2, FontId, Id, Key, Layout, Rect, Spinner, Ui, Vec2, vec2};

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
    content::ActionId,
};

const BUTTONS_WIDTH: f32 = 164.0;
const HINT_HEIGHT: f32 = 16.0;
const PLACE_WIDTH: f32 = 68.0;
const WIDEST_QUESTION: f32 = 1_100.0;
/// At a question's right end.
const ANSWERS_SIZE: Vec2 = vec2(350.0, 40.0);

/// Returns the action whose card is pointed at.
pub fn show(ui: &mut Ui, desk: &mut Desk<'_>, room: Rect) -> Option<ActionId> {
    if let Some(viewing) = desk.session.viewing() {
        widgets::pane_at(ui, Id::new("tray"), room);
        let layout = Layout::top_down(Align::Min);
        let mut inside = widgets::ui_at(ui, "replay", room.shrink2(vec2(12.0, 6.0)), layout);
        transport::show(&mut inside, desk, viewing);
        return None;
    }
    if question(ui, desk, room) {
        return None;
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
    let pointed = desk.selected().and_then(|unit| {
        dice::show(ui, desk, unit, inside.with_max_x(inside.left() + dice::WIDTH));
        hand::show(ui, desk, unit, cards.with_min_y(cards.top() + HINT_HEIGHT))
    });
    buttons(ui, desk, room.with_min_x(hand.right() + GAP));
    pointed
}

/// Shows the question if there is one, and says whether there is.
fn question(ui: &mut Ui, desk: &mut Desk<'_>, tray: Rect) -> bool {
    // One that needs more than the tray's height grows upwards.
    let size = vec2(tray.width().min(WIDEST_QUESTION), 2.0 * tray.height());
    let room = Align2::CENTER_BOTTOM.align_size_within_rect(size, tray);
    let corner = Align2::RIGHT_BOTTOM.align_size_within_rect(ANSWERS_SIZE, room.shrink(12.0));
    let ask = |ui: &mut Ui| {
        let whole = vec2(ui.available_width(), tray.height() - 20.0);
        let top = ui.cursor().min;
        let answers = &mut widgets::ui_at(ui, "answers", corner, Layout::top_down(Align::Min));
        ui.set_max_width(whole.x - ANSWERS_SIZE.x - GAP);
        let is_asked = match affinity::choosing_hero(desk) {
            _ if gm::held_roll(ui, answers, desk) || gm::ending::ask(ui, answers, desk) => true,
            Some(hero) => {
                affinity::show(ui, answers, desk, hero);
                true
            }
            None => hero_point::show(ui, answers, desk) || reaction::ask(ui, answers, desk),
        };
        if is_asked {
            ui.expand_to_include_rect(Rect::from_min_size(top, whole));
        }
    };
    let pane = Pane::column("question").outlined(theme::GOLD);
    pane.show(ui, room, Align2::LEFT_BOTTOM, ask).is_some()
}

/// What to do next, and at its end the hex that is pointed at.
fn hint_line(ui: &Ui, desk: &Desk<'_>, mut room: Rect) {
    if counsel::is_busy(ui, desk) {
        Spinner::new().paint_at(ui, room.with_min_x(room.right() - room.height()).shrink(1.0));
        room.max.x -= room.height() + GAP;
    }
    if let Some(hex) = desk.selection.hovered {
        let place = Place::from(hex).to_string();
        widgets::write(
            ui,
            room,
            Align2::RIGHT_CENTER,
            place,
            FontId::monospace(11.0),
            theme::MUTED,
        );
    }
    // With one width, the hint isn't laid out again for every hex.
    room.max.x -= PLACE_WIDTH;
    widgets::write(
        ui,
        room,
        Align2::LEFT_CENTER,
        hint::hint(desk),
        theme::font(12.0),
        theme::MUTED,
    );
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
    let hint = match (desk.scene.settings.rewind && !desk.session.home.is_strict())
        || desk.session.has_gm()
    {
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
