//! Text, tiles and buttons that go where they are told. They cost far less than nested layouts, so
//! the cards that are on the screen in every frame are made of them.

use bevy_egui::egui::{
    Align2, Color32, FontId, Id, Painter, Pos2, Rect, Response, Sense, StrokeKind, Ui, Vec2,
    Widget, WidgetInfo, WidgetType, pos2, text::LayoutJob, vec2,
};

use super::{MOST_DRAWN, paint_die, paint_pip};
use crate::{app::ui::theme, content::Cost};

/// Puts `text` at the `anchor` of `room`, on as many lines as fit, and returns its place.
pub fn write(
    ui: &Ui,
    room: Rect,
    anchor: Align2,
    text: impl Into<String>,
    font: FontId,
    colour: Color32,
) -> Rect {
    let rows = ((room.height() / (font.size * 1.2)) as usize).max(1);
    let mut job = LayoutJob::simple(text.into(), font, colour, room.width().max(1.0));
    job.wrap.max_rows = rows;
    job.wrap.break_anywhere = rows == 1;
    let galley = ui.painter().layout_job(job);
    let place = anchor.align_size_within_rect(galley.size(), room);
    let id = ui.id().with((anchor.pos_in_rect(&room).x as i32, room.top() as i32, anchor));
    let label = ui.interact(place, id, Sense::hover());
    label.widget_info(|| WidgetInfo::labeled(WidgetType::Label, true, galley.text()));
    if galley.elided {
        label.on_hover_text(galley.text());
    }
    ui.painter().galley(place.min, galley, colour);
    place
}

/// A key's cap, with its left edge's middle at `at`. Returns its place.
pub fn paint_key(painter: &Painter, at: Pos2, key: &str, colour: Color32) -> Rect {
    let galley = painter.layout_no_wrap(key.to_owned(), theme::bold(9.5), colour);
    let cap = Align2::LEFT_CENTER.anchor_size(at, vec2((galley.size().x + 7.0).max(14.0), 14.0));
    painter.rect_stroke(cap, 3.5, (1.0, colour.gamma_multiply(0.5)), StrokeKind::Inside);
    painter.galley(cap.center() - galley.size() / 2.0, galley, colour);
    cap
}

/// A price from the left of `room`, in dice or timeslots as high as that. Returns where it ends.
pub fn price_at(ui: &Ui, room: Rect, (cost, timeslots): (Cost, u32)) -> f32 {
    if cost.total() + timeslots > MOST_DRAWN {
        let words = if timeslots > 0 { format!("{timeslots} timeslots") } else { cost.to_string() };
        return write(ui, room, Align2::LEFT_CENTER, words, theme::font(11.0), theme::MUTED)
            .right();
    }
    let pitch = (room.height() + 2.0).min(room.width() / (cost.total() + timeslots).max(1) as f32);
    let mut left = room.left();
    let mut next = || {
        left += pitch;
        let size = Vec2::splat((pitch - 2.0).max(1.0));
        Align2::LEFT_CENTER.anchor_size(pos2(left - pitch, room.center().y), size)
    };
    for flux in cost.typed.dice().map(Some).chain((0..cost.any).map(|_| None)) {
        paint_die(ui.painter(), flux, next());
    }
    (0..timeslots).for_each(|_| paint_pip(ui.painter(), next(), true));
    left
}

/// A card that is one button, called `label`. One that is chosen has a heavy rim.
pub fn tile(
    ui: &Ui,
    id: Id,
    rect: Rect,
    label: &str,
    (fill, rim): (Color32, Color32),
    is_chosen: bool,
) -> Response {
    let response = ui.interact(rect, id, Sense::click());
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Button, ui.is_enabled(), label));
    let fill = if response.hovered() { fill.lerp_to_gamma(theme::TEXT, 0.07) } else { fill };
    let rim = if response.has_focus() { theme::TEXT } else { rim };
    let width = if is_chosen || response.has_focus() { 2.5 } else { 1.0 };
    ui.painter().rect(rect, 8.0, fill, (width, rim), StrokeKind::Inside);
    response
}

/// A button that shows its key beside its label.
pub struct KeyButton<'a> {
    label: &'a str,
    key: &'a str,
    is_on: bool,
    /// With none, it is as wide as its label and has no ground of its own.
    size: Option<Vec2>,
    is_primary: bool,
}

impl<'a> KeyButton<'a> {
    /// `key` may be empty.
    pub fn new(label: &'a str, key: &'a str) -> Self {
        Self { label, key, is_on: false, size: None, is_primary: false }
    }

    pub fn on(self, is_on: bool) -> Self {
        Self { is_on, ..self }
    }

    pub fn sized(self, size: Vec2) -> Self {
        Self { size: Some(size.max(Vec2::ZERO)), ..self }
    }

    pub fn primary(self) -> Self {
        Self { is_primary: true, ..self }
    }
}

impl Widget for KeyButton<'_> {
    fn ui(self, ui: &mut Ui) -> Response {
        let (font, ink, key_ink) = match self.size {
            _ if self.is_primary => (theme::bold(16.0), theme::BACKDROP, theme::BACKDROP),
            Some(_) => (theme::font(12.0), theme::TEXT, theme::MUTED),
            None => (theme::font(13.0), theme::TEXT, theme::MUTED),
        };
        let label = ui.painter().layout_no_wrap(self.label.to_owned(), font, ink);
        let key_width = match self.key.chars().count() {
            0 => 0.0,
            1 => 19.0,
            letters => 12.0 + 5.5 * letters as f32,
        };
        let width = label.size().x + key_width;
        let (rect, response) =
            ui.allocate_exact_size(self.size.unwrap_or(vec2(width + 16.0, 28.0)), Sense::click());
        response.widget_info(|| {
            WidgetInfo::selected(WidgetType::Button, ui.is_enabled(), self.is_on, self.label)
        });
        let fill = match self.size {
            _ if self.is_primary => theme::ACCENT,
            _ if self.is_on => ui.visuals().selection.bg_fill,
            Some(_) => theme::RAISED,
            None => theme::PANEL,
        };
        let fill = if response.hovered() { fill.lerp_to_gamma(theme::TEXT, 0.12) } else { fill };
        let rim = match self.is_on {
            _ if response.has_focus() => (2.0, theme::TEXT),
            true => (1.5, theme::ACCENT),
            false => (0.0, Color32::TRANSPARENT),
        };
        let painter = ui.painter();
        painter.rect(rect, 8.0, fill, rim, StrokeKind::Inside);
        let start = rect.center() - vec2(width, label.size().y) / 2.0;
        if !self.key.is_empty() {
            paint_key(
                painter,
                pos2(start.x + label.size().x + 5.0, rect.center().y),
                self.key,
                key_ink,
            );
        }
        painter.galley(start, label, ink);
        response
    }
}
