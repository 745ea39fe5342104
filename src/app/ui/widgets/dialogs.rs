//! The frame and the buttons that all dialogs share.

use bevy_egui::egui::{self, Align, Id, Layout, Modal, ScrollArea, Ui, vec2};

use super::{keyed, primary};
use crate::app::ui::{keys, theme};

pub fn modal(name: &str) -> Modal {
    let frame = egui::Frame::new()
        .fill(theme::PANEL)
        .stroke((1.0, theme::LINE))
        .corner_radius(14.0)
        .inner_margin(18);
    Modal::new(Id::new(name)).frame(frame).backdrop_color(egui::Color32::from_black_alpha(150))
}

/// A list that leaves room for its dialog's title and buttons.
pub fn scrolling(ui: &mut Ui, contents: impl FnOnce(&mut Ui)) {
    let height = (ui.ctx().content_rect().height() - 220.0).max(60.0);
    ScrollArea::vertical().max_height(height).min_scrolled_height(height).show(ui, contents);
}

/// The buttons at a dialog's foot, the main one at the right. Returns whether that was chosen.
pub fn footer(ui: &mut Ui, main: &str, others: impl FnOnce(&mut Ui)) -> bool {
    footer_if(ui, main, true, others)
}

pub fn footer_if(ui: &mut Ui, main: &str, is_ready: bool, others: impl FnOnce(&mut Ui)) -> bool {
    ui.add_space(6.0);
    let row = ui.allocate_ui_with_layout(
        vec2(ui.available_width(), 34.0),
        Layout::right_to_left(Align::Center),
        |ui| {
            ui.spacing_mut().interact_size.y = 34.0;
            let is_chosen = ui.add_enabled(is_ready, keyed(primary(main), "⏎")).clicked();
            others(ui);
            is_chosen
        },
    );
    row.inner || (is_ready && keys::confirms(ui))
}
