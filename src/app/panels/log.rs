//! The log.

use bevy_egui::egui::{Button, Response, RichText, ScrollArea, Ui, vec2};

use super::{Desk, widgets};
use crate::{
    app::{play::Request, theme},
    battle::Audience,
    words::{Line, Tone},
};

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
        for (index, line) in lines.iter().enumerate().skip(earlier) {
            if !widgets::skips(ui, (index, line.text.len())) {
                let height = entry(ui, desk, line).rect.height();
                widgets::note_height(ui, (index, line.text.len()), height);
            }
        }
    });
}

fn entry(ui: &mut Ui, desk: &mut Desk<'_>, line: &Line) -> Response {
    let text = RichText::new(&line.text);
    let text = match line.tone {
        Tone::Heading => text.font(theme::bold(12.0)).color(theme::ACCENT).line_height(Some(20.0)),
        Tone::Deed => text.size(12.0),
        Tone::Arithmetic => text.size(11.5).color(theme::MUTED),
        Tone::Notable => text.size(12.0).color(theme::GOLD),
    };
    let session = desk.scene.session;
    let is_gm = session.has_gm() && desk.scene.playback.audience() == Audience::Gm;
    let roll = line
        .event
        .filter(|_| is_gm)
        .and_then(|event| Some((event, session.record().is_hidden_roll(event)?)));
    let Some((event, is_hidden)) = roll else { return ui.label(text) };
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().button_padding = vec2(4.0, 0.0);
        let (label, hint) = if is_hidden {
            ("hidden", "Show this roll to the players")
        } else {
            ("open", "Hide this roll")
        };
        let toggle = ui.add(Button::new(RichText::new(label).size(10.0)).selected(is_hidden));
        desk.requests.extend(
            toggle.on_hover_text(hint).clicked().then_some(Request::Veil(event, !is_hidden)),
        );
        ui.label(text);
    })
    .response
}
