//! The list of keys.

use bevy_egui::egui::{Grid, Ui};

use super::Desk;
use crate::app::ui::{
    theme,
    widgets::{self, bold, footer, scrolling},
};

type Group = (&'static str, &'static [(&'static str, &'static str)]);

const LEFT: [Group; 2] = [
    (
        "On the board",
        &[
            ("Arrows", "Move the cursor"),
            ("F", "Jump to the next target"),
            ("Enter", "Move, attack or pick there"),
            ("X", "Inspect the unit there"),
            ("N", "Next hero"),
            ("+  −  0", "Zoom in, zoom out, fit"),
        ],
    ),
    (
        "In the tray",
        &[
            ("1 to 9", "Pick an action"),
            ("A  S  D", "Pick a deed, and again to do it"),
            ("I", "Improvise; 1 to 9 then pick a deed"),
            ("C", "Go to the dice: arrows, then Space"),
            ("B", "Buy Speed, or add an extra die"),
            ("E", "End the turn, and again to confirm"),
            ("Ctrl+Z, Ctrl+Y", "Undo, redo"),
        ],
    ),
];

const RIGHT: [Group; 3] = [
    (
        "In a question",
        &[
            ("Enter", "Yes"),
            ("L", "No: decline, or let it go"),
            ("A  V", "Always or never react"),
            ("1 to 6", "Place an Affinity die"),
            ("Tab, Space", "Go to any button, and press it"),
        ],
    ),
    (
        "Reading the fight",
        &[
            ("T", "The ground that the foes can hit"),
            ("H  W", "A hint; why the AI did that"),
            ("R  J  G", "The ruler, the log, the GM's desk"),
            ("Q  U  Y", "GM: ping, fudge, party check"),
        ],
    ),
    (
        "At any time",
        &[
            ("Space", "Skip the animations"),
            ("P", "Change their pace"),
            ("M", "Mute"),
            ("Esc", "Put away, or else open the menu"),
        ],
    ),
];

pub fn show(ui: &mut Ui, desk: &mut Desk<'_>) {
    ui.set_width(700.0);
    ui.heading("Keys");
    scrolling(ui, |ui| {
        widgets::columns(ui, |[left, right]| {
            groups(left, &LEFT);
            groups(right, &RIGHT);
        });
    });
    let closes = footer(ui, "Close", |ui| {
        ui.label(widgets::muted("A key pressed during an animation takes effect after it."));
    });
    desk.selection.dialog.take_if(|_| closes);
}

fn groups(ui: &mut Ui, groups: &[Group]) {
    for &(title, keys) in groups {
        ui.add_space(4.0);
        widgets::heading(ui, title);
        Grid::new(title).min_col_width(92.0).show(ui, |ui| {
            for &(key, does) in keys {
                ui.label(bold(key, 12.5).color(theme::ACCENT));
                ui.label(does);
                ui.end_row();
            }
        });
    }
}
