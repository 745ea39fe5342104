//! The log.

use bevy_egui::egui::{Button, Response, RichText, ScrollArea, Ui, vec2};

use super::Desk;
use crate::{
    app::{
        battle::Request,
        ui::{theme, widgets},
    },
    words::{Line, Tone},
};

/// Older lines are laid out only on request, which keeps a long battle's frames short.
const RECENT_LINES: usize = 120;

pub fn show(ui: &mut Ui, desk: &mut Desk<'_>) {
    let Desk { scene, session, selection, requests, .. } = desk;
    list(ui, scene.playback.log(), Some(&mut selection.whole_log), |ui, line| {
        match line.event.and_then(|event| Some((event, session.is_hidden_roll(event)?))) {
            Some((event, is_hidden)) => {
                roll(ui, line, is_hidden, || requests.push(Request::Veil(event, !is_hidden)))
            }
            None => ui.label(text(line)),
        }
    });
}

/// `entry` draws one line. With `is_whole`, older lines are offered too.
pub fn list(
    ui: &mut Ui,
    lines: &[Line],
    is_whole: Option<&mut bool>,
    mut entry: impl FnMut(&mut Ui, &Line) -> Response,
) {
    ui.add_space(4.0);
    widgets::heading(ui, "Log");

    let earlier = if is_whole.as_deref() == Some(&true) {
        0
    } else {
        lines.len().saturating_sub(RECENT_LINES)
    };
    ScrollArea::vertical().id_salt("log").auto_shrink(false).stick_to_bottom(true).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 2.0;
        if let Some(is_whole) = is_whole.filter(|_| earlier > 0) {
            *is_whole = ui.button("Show from the start").clicked();
        }
        for (index, line) in lines.iter().enumerate().skip(earlier) {
            if !widgets::skips(ui, (index, line.text.len())) {
                let height = entry(ui, line).rect.height();
                widgets::note_height(ui, (index, line.text.len()), height);
            }
        }
    });
}

pub fn text(line: &Line) -> RichText {
    let text = RichText::new(&line.text);
    match line.tone {
        Tone::Heading => text.font(theme::bold(12.0)).color(theme::ACCENT).line_height(Some(20.0)),
        Tone::Deed => text.size(12.0),
        Tone::Arithmetic => text.size(11.5).color(theme::MUTED),
        Tone::Notable => text.size(12.0).color(theme::GOLD),
    }
}

/// A line with the GM's button that hides or shows its roll.
fn roll(ui: &mut Ui, line: &Line, is_hidden: bool, toggle: impl FnOnce()) -> Response {
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().button_padding = vec2(4.0, 0.0);
        let (label, hint) = if is_hidden {
            ("hidden", "Show this roll to the players")
        } else {
            ("open", "Hide this roll")
        };
        let button = ui.add(Button::new(RichText::new(label).size(10.0)).selected(is_hidden));
        if button.on_hover_text(hint).clicked() {
            toggle();
        }
        ui.label(text(line));
    })
    .response
}
