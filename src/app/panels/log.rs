//! The log.

use bevy_egui::egui::{RichText, ScrollArea, Ui};

use super::{Desk, widgets};
use crate::{app::theme, words::Tone};

/// Older lines are laid out only on request, which keeps a long battle's frames short.
const RECENT_LINES: usize = 120;

pub fn show(ui: &mut Ui, desk: &mut Desk<'_>) {
    ui.add_space(4.0);
    widgets::heading(ui, "Log");
    let lines = desk.scene.playback.log();
    let earlier =
        if desk.selection.whole_log { 0 } else { lines.len().saturating_sub(RECENT_LINES) };
    ScrollArea::vertical().id_salt("log").auto_shrink(false).stick_to_bottom(true).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 2.0;
        if earlier > 0 {
            desk.selection.whole_log = ui.button("Show from the start").clicked();
        }
        for line in &lines[earlier..] {
            let text = RichText::new(&line.text);
            ui.label(match line.tone {
                Tone::Heading => {
                    text.font(theme::bold(12.0)).color(theme::ACCENT).line_height(Some(20.0))
                }
                Tone::Deed => text.size(12.0),
                Tone::Arithmetic => text.size(11.5).color(theme::MUTED),
                Tone::Notable => text.size(12.0).color(theme::GOLD),
            });
        }
    });
}
