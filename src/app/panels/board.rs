//! The pointer and the keys on the board. egui decides what is under the pointer, so a click or
//! a scroll on a panel or a dialog never gets here.

use bevy_egui::egui::{self, CursorIcon, Key, Modifiers, Response, Sense, Ui, Vec2};

use super::{Desk, dialogs, hand};
use crate::{
    app::play::{Dialog, Proposal, Request, Scene, Selection, Viewport},
    content::Look,
};

const PAN_POINTS_PER_SECOND: f32 = 600.0;
const SCROLL_TO_DOUBLE: f32 = 250.0;

/// Pans, zooms and finds the hovered hex.
pub fn sense(
    ui: &mut Ui,
    scene: &Scene<'_>,
    selection: &mut Selection,
    viewport: &mut Viewport,
) -> Response {
    let board = scene.view.board();
    let response = ui.interact(viewport.area, ui.id().with("board"), Sense::CLICK | Sense::DRAG);
    let by_keys = ui.input(|input| {
        let held = |key| f32::from(u8::from(input.key_down(key)));
        let way = Vec2::new(
            held(Key::ArrowLeft) - held(Key::ArrowRight),
            held(Key::ArrowUp) - held(Key::ArrowDown),
        );
        way * PAN_POINTS_PER_SECOND * input.stable_dt.min(0.05)
    });
    let pan = response.drag_delta()
        + if selection.dialog.is_none() && !ui.ctx().text_edit_focused() {
            by_keys
        } else {
            Vec2::ZERO
        };
    if pan != Vec2::ZERO {
        viewport.pan(pan, board);
        ui.ctx().request_repaint();
    }
    let pointer = response.hover_pos().filter(|&pointer| viewport.area.contains(pointer));
    if let Some(pointer) = pointer {
        let zoom = ui.input(|input| {
            input.zoom_delta() * (input.smooth_scroll_delta.y / SCROLL_TO_DOUBLE).exp2()
        });
        if zoom != 1.0 {
            viewport.zoom_by(zoom, pointer, board);
        }
    }
    let is_drawn =
        |hex: &_| scene.view.terrain_at(*hex).is_some_and(|terrain| terrain.look != Look::Void);
    selection.hovered = pointer
        .filter(|_| !response.dragged())
        .map(|pointer| viewport.hex_under(pointer))
        .filter(is_drawn);
    response
}

/// Carries out clicks and keys.
pub fn act(ui: &Ui, desk: &mut Desk<'_>, pointer: &Response) {
    if pointer.dragged() {
        ui.ctx().set_cursor_icon(CursorIcon::Grabbing);
    }
    if pointer.clicked() {
        click(desk);
    } else if pointer.secondary_clicked() {
        let unit =
            desk.selection.hovered.and_then(|hex| desk.scene.view.unit_at(hex)).map(|unit| unit.id);
        desk.selection.inspected = unit.filter(|&unit| desk.selection.inspected != Some(unit));
        if unit.is_none() {
            desk.selection.choose(None);
        }
    }
    if !dialogs::is_open(desk) && !ui.ctx().text_edit_focused() {
        ui.ctx().input_mut(|input| keys(input, desk));
    }
}

fn click(desk: &mut Desk<'_>) {
    let was_inspected = desk.selection.inspected.take();
    let mut inspect =
        |unit| desk.selection.inspected = Some(unit).filter(|_| was_inspected != Some(unit));
    match &desk.outlook.proposal {
        Proposal::Nothing | Proposal::Unreachable(_) => {}
        Proposal::Inspect(unit) => inspect(*unit),
        Proposal::Improvise(hex) => desk.selection.improvise(*hex),
        Proposal::Select(unit) => desk.selection.select(*unit),
        // While another unit's reach is lit, a click on the ground only puts it away.
        Proposal::Walk(_) if was_inspected.is_some() => {}
        Proposal::Walk(walk) => {
            desk.requests.push(Request::Sequence(Some(walk.clone()), Vec::new()))
        }
        Proposal::Attack(attack) if attack.obstacle.is_some() => {
            if let crate::battle::Aim::Unit(unit) = attack.strike.aim {
                inspect(unit);
            }
        }
        Proposal::Attack(attack) => {
            desk.requests.push(Request::Sequence(attack.walk.clone(), vec![attack.command()]));
            desk.selection.choose(None);
        }
    }
}

fn keys(input: &mut egui::InputState, desk: &mut Desk<'_>) {
    const DIGITS: [Key; 9] = [
        Key::Num1,
        Key::Num2,
        Key::Num3,
        Key::Num4,
        Key::Num5,
        Key::Num6,
        Key::Num7,
        Key::Num8,
        Key::Num9,
    ];
    let mut pressed = |key| input.consume_key(Modifiers::NONE, key);
    if let Some(unit) = desk.selected() {
        for (key, &action) in DIGITS.into_iter().zip(desk.scene.view.actions(unit)) {
            if pressed(key) {
                hand::toggle_action(desk, unit, action);
            }
        }
        if pressed(Key::I) {
            hand::toggle_improvising(desk, unit);
        }
        if pressed(Key::N) {
            let members = desk.scene.view.members(unit.party).filter(|other| other.is_up());
            if let Some(next) = members.min_by_key(|other| (other.id <= unit.id, other.id)) {
                desk.selection.select(next.id);
            }
        }
    }
    if pressed(Key::Escape) {
        if desk.selection.action.is_none()
            && desk.selection.inspected.is_none()
            && desk.selection.improvising.is_none()
        {
            desk.selection.dialog = Some(Dialog::Menu);
        }
        desk.selection.choose(None);
        desk.selection.inspected = None;
    }
    if desk.scene.takes_orders() && pressed(Key::E) {
        dialogs::ask_to_end_turn(desk);
    }
    let redoes = input.consume_key(Modifiers::COMMAND | Modifiers::SHIFT, Key::Z)
        || input.consume_key(Modifiers::COMMAND, Key::Y);
    if redoes && desk.scene.awaits_person() {
        desk.requests.push(Request::Redo);
    } else if desk.scene.can_undo() && input.consume_key(Modifiers::COMMAND, Key::Z) {
        desk.requests.push(Request::Undo);
    }
}
