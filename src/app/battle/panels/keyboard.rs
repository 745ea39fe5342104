//! The keyboard in a battle.

use bevy_egui::egui::{Key, Modifiers, Ui};

use super::{Desk, board, end_turn, hand};
use crate::{
    app::{
        battle::{Request, plan::Dialog},
        ui::keys::{DIGITS, confirms, pressed},
    },
    board::{Hex, Place, hex_at},
};

pub(super) fn act(ui: &Ui, desk: &mut Desk<'_>) {
    if let Some(unit) = desk.selected() {
        for (key, &action) in DIGITS.into_iter().zip(desk.scene.view.actions(unit)) {
            if desk.selection.improvising.is_none() && pressed(ui, key) {
                hand::toggle_action(desk, unit, action);
            }
        }
        if pressed(ui, Key::I) {
            hand::toggle_improvising(desk, unit);
        }
        let members = desk.scene.view.members(unit.party).filter(|other| other.is_up());
        if pressed(ui, Key::N)
            && let Some(next) = members.min_by_key(|other| (other.id <= unit.id, other.id))
        {
            desk.selection.select(next.id);
            desk.selection.cursor = Some(next.hex);
        }
    }
    // The key that finds a target also leaves the dice.
    if !ui.ctx().text_edit_focused() && ui.input(|input| input.key_pressed(Key::F)) {
        ui.memory_mut(|memory| memory.stop_text_input());
    }
    if ui.memory(|memory| memory.focused().is_none()) {
        cursor(ui, desk);
    }
    if pressed(ui, Key::Escape) {
        let selection = &mut *desk.selection;
        if selection.action.is_none()
            && selection.inspected.is_none()
            && selection.improvising.is_none()
            && !selection.holds_tool()
            && selection.questions.hint.is_none()
            && selection.questions.why.is_none()
        {
            selection.dialog = Some(Dialog::Menu);
        }
        selection.choose(None);
        selection.inspected = None;
        selection.measure = None;
        selection.gm.tab = None;
        selection.gm.is_pinging = false;
        selection.questions.hint = None;
        selection.questions.why = None;
    }
    if desk.session.takes_orders() && pressed(ui, Key::E) {
        end_turn::ask(desk);
    }
    let chord = |modifiers, key| {
        !ui.ctx().text_edit_focused() && ui.input_mut(|input| input.consume_key(modifiers, key))
    };
    if chord(Modifiers::COMMAND | Modifiers::SHIFT, Key::Z) || chord(Modifiers::COMMAND, Key::Y) {
        desk.requests.extend(desk.session.can_redo().then_some(Request::Redo));
    } else if desk.can_undo() && chord(Modifiers::COMMAND, Key::Z) {
        desk.requests.push(Request::Undo);
    }
}

fn cursor(ui: &Ui, desk: &mut Desk<'_>) {
    let view = &desk.scene.view;
    let selection = &mut *desk.selection;
    let start =
        selection.hovered.or(selection.unit.map(|id| view.unit(id).hex)).unwrap_or(Hex::ZERO);
    let steps = [
        (Key::ArrowLeft, -1, 0),
        (Key::ArrowRight, 1, 0),
        (Key::ArrowUp, 0, -1),
        (Key::ArrowDown, 0, 1),
    ];
    for (_, across, down) in steps.into_iter().filter(|step| pressed(ui, step.0)) {
        let Place { column, row } = selection.cursor.unwrap_or(start).into();
        let board = view.board();
        selection.cursor = Some(hex_at(
            (column + across).clamp(0, board.columns() - 1),
            (row + down).clamp(0, board.rows() - 1),
        ));
    }
    if pressed(ui, Key::F) {
        let marked = |id| desk.outlook.targets.is_empty() || desk.outlook.targets.contains(&id);
        let hexes: Vec<_> = view
            .units()
            .iter()
            .filter(|unit| unit.is_on_board() && marked(unit.id))
            .map(|unit| unit.hex)
            .chain(desk.outlook.props.iter().copied())
            .collect();
        let next = hexes
            .iter()
            .position(|&hex| Some(hex) == selection.cursor)
            .map_or(0, |index| (index + 1) % hexes.len());
        selection.cursor = hexes.get(next).copied();
    }
    if pressed(ui, Key::X) {
        board::inspect(desk);
    }
    // What is clicked must be what was previewed, so the cursor has to have settled.
    if desk.selection.cursor.is_some()
        && desk.selection.cursor == desk.selection.hovered
        && confirms(ui)
    {
        board::click(desk);
    }
}
