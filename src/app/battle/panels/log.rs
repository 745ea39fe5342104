//! The log: its latest lines, and a drawer with the rest.

use bevy_egui::egui::{
    Align, Align2, Button, Id, Key, Layout, Rect, Response, RichText, ScrollArea, Ui, vec2,
};

use super::Desk;
use crate::{
    app::{
        battle::Request,
        ui::{
            keys, theme,
            widgets::{self, KeyButton},
        },
    },
    words::{Line, Tone},
};

/// Older lines are laid out only on request, which keeps a long battle's frames short.
const RECENT_LINES: usize = 120;
const HEAD_HEIGHT: f32 = 24.0;

pub fn show(ui: &mut Ui, desk: &mut Desk<'_>, room: Rect) {
    let Desk { scene, session, selection, requests, .. } = desk;
    let lines = scene.playback.log();
    widgets::pane_at(ui, Id::new("log"), room);
    if !selection.is_log_open {
        selection.is_log_open = closed(ui, lines, room) || keys::pressed(ui, Key::J);
        return;
    }
    let corner = room.shrink(3.0).with_max_y(room.top() + HEAD_HEIGHT + 3.0);
    let mut head = widgets::ui_at(ui, "log head", corner, Layout::right_to_left(Align::Center));
    let close = head.add(KeyButton::new("Close the log", "J").sized(vec2(112.0, 20.0)));
    selection.is_log_open = !(close.clicked() || keys::pressed(ui, Key::J));
    list(ui, lines, room, Some(&mut selection.whole_log), |ui, line| {
        match line.event.and_then(|event| Some((event, session.is_hidden_roll(event)?))) {
            Some((event, is_hidden)) => {
                roll(ui, line, is_hidden, || requests.push(Request::Veil(event, !is_hidden)))
            }
            None => ui.label(text(line)),
        }
    });
}

fn title(ui: &Ui, room: Rect) -> Rect {
    let head = room.shrink2(vec2(9.0, 0.0)).with_max_y(room.top() + HEAD_HEIGHT);
    let head = head.with_min_y(head.top() + 6.0).with_max_y(head.bottom() - 4.0);
    widgets::write(ui, head, Align2::LEFT_CENTER, "LOG", theme::bold(10.5), theme::MUTED)
}

/// The latest two things that happened, without their arithmetic. Returns whether it was clicked.
fn closed(ui: &Ui, lines: &[Line], room: Rect) -> bool {
    let colours = (theme::PANEL, theme::LINE);
    let button = widgets::tile(ui, Id::new("log"), room, "Log", colours, false);
    let title = title(ui, room);
    widgets::paint_key(ui.painter(), title.right_center() + vec2(6.0, 0.0), "J", theme::MUTED);
    let mut left = room.shrink2(vec2(9.0, 4.0)).with_min_y(title.bottom() + 2.0);
    let told = lines.iter().rev().filter(|line| line.tone != Tone::Arithmetic);
    for (line, colour) in told.zip([theme::TEXT, theme::MUTED]) {
        if left.height() >= 13.0 {
            let font = theme::font(11.0);
            let taken = widgets::write(ui, left, Align2::LEFT_BOTTOM, &line.text, font, colour);
            left = left.with_max_y(taken.top());
        }
    }
    button.clicked()
}

/// The open drawer's contents. `entry` draws one line. With `is_whole`, older lines are offered too.
pub fn list(
    ui: &mut Ui,
    lines: &[Line],
    room: Rect,
    is_whole: Option<&mut bool>,
    mut entry: impl FnMut(&mut Ui, &Line) -> Response,
) {
    title(ui, room);
    let body = room.shrink2(vec2(9.0, 7.0)).with_min_y(room.top() + HEAD_HEIGHT + 4.0);
    let ui = &mut widgets::ui_at(ui, "log lines", body, Layout::top_down(Align::Min));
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
