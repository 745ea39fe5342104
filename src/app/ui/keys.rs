//! Hotkeys. A key counts only while nothing is being typed and no dialog covers its panel.

use bevy_egui::egui::{Event, Key, Modifiers, Response, Ui};

pub const DIGITS: [Key; 9] = [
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

pub fn pressed(ui: &Ui, key: Key) -> bool {
    let is_covered = ui.memory(|memory| !memory.is_above_modal_layer(ui.layer_id()));
    !is_covered
        && !ui.ctx().text_edit_focused()
        && ui.input_mut(|input| input.consume_key(Modifiers::NONE, key))
}

/// As [`pressed`], but a key that is held down counts once.
pub fn struck(ui: &Ui, key: Key) -> bool {
    let is_fresh = |event: &Event| matches!(*event, Event::Key { key: it, pressed: true, repeat: false, .. } if it == key);
    ui.input(|input| input.events.iter().any(is_fresh)) && pressed(ui, key)
}

/// Enter, unless it is for a widget that has the focus.
pub fn confirms(ui: &Ui) -> bool {
    ui.memory(|memory| memory.focused().is_none()) && struck(ui, Key::Enter)
}

/// C gives the keyboard to the `first` of a row of dice. The arrows and Space then work on them.
pub fn reach_dice(ui: &Ui, first: &Response) {
    if pressed(ui, Key::C) {
        first.request_focus();
    }
}
