//! Fields and buttons that several panels take input with.

use std::ops::RangeInclusive;

use bevy_egui::egui::{
    self, Align, Layout, Rect, Response, Sense, StrokeKind, Ui, Vec2, WidgetInfo, WidgetType,
    emath::Numeric, vec2,
};

use super::{compact, one_line, split_row};
use crate::app::ui::theme;

/// A number with buttons to step it, all called after `label`. Returns whether it changed.
pub fn stepper<N: Numeric>(
    ui: &mut Ui,
    label: &str,
    value: &mut N,
    range: RangeInclusive<N>,
) -> bool {
    let before = value.to_f64();
    let least = range.start().to_f64();
    let most = range.end().to_f64();
    let step = |ui: &mut Ui, value: &mut N, sign: &str, by: f64| {
        let button =
            ui.add_enabled((least..=most).contains(&(before + by)), egui::Button::new(sign));
        button.widget_info(|| {
            WidgetInfo::labeled(WidgetType::Button, button.enabled(), format!("{label} {sign}"))
        });
        if button.clicked() {
            *value = N::from_f64(before + by);
        }
    };
    ui.allocate_ui_with_layout(vec2(104.0, 22.0), Layout::left_to_right(Align::Center), |ui| {
        compact(ui);
        ui.spacing_mut().item_spacing.x = 2.0;
        step(ui, value, "−", -1.0);
        ui.add(
            egui::DragValue::new(value)
                .range(range)
                .clamp_existing_to_range(false)
                .speed(0.1)
                .update_while_editing(false),
        );
        step(ui, value, "+", 1.0);
    });
    value.to_f64() != before
}

/// A stepper at the right of its label. Returns whether it changed.
pub fn number_row<N: Numeric>(
    ui: &mut Ui,
    label: &str,
    value: &mut N,
    range: RangeInclusive<N>,
) -> bool {
    let mut is_changed = false;
    split_row(
        ui,
        |ui| _ = one_line(ui, label.into()),
        |ui| is_changed = stepper(ui, label, value, range),
    );
    is_changed
}

/// A field as wide as there is room for, called after its hint.
pub fn field(ui: &mut Ui, text: &mut String, hint: &str) -> Response {
    let edit = egui::TextEdit::singleline(text).hint_text(hint).margin(vec2(7.0, 4.0));
    let response = ui.add(edit.desired_width((ui.available_width() - 2.0).max(0.0)));
    ui.ctx().accesskit_node_builder(response.id, |node| node.set_label(hint));
    response
}

/// Whether Enter has just ended the typing in `field`.
pub fn is_entered(ui: &Ui, field: &Response) -> bool {
    field.lost_focus()
        && ui.input_mut(|input| input.consume_key(egui::Modifiers::NONE, egui::Key::Enter))
}

/// A button that is called `name`, where several show the same `label`.
pub fn named_button(ui: &mut Ui, label: &str, name: &str) -> Response {
    let button = ui.button(label);
    button.widget_info(|| WidgetInfo::labeled(WidgetType::Button, button.enabled(), name));
    button
}

/// A button that shows its key in a corner.
pub fn keyed<'a>(button: egui::Button<'a>, key: &'a str) -> impl egui::Widget + 'a {
    move |ui: &mut Ui| {
        let response = ui.add(button);
        let corner = response.rect.right_top() + vec2(-1.0, 0.0);
        let cap = ui.painter().layout_no_wrap(key.to_owned(), theme::bold(9.0), theme::TEXT);
        let rect = Rect::from_min_size(corner - vec2(cap.size().x, 5.0), cap.size());
        ui.painter().rect(
            rect.expand2(vec2(3.0, 0.5)),
            3.0,
            theme::BACKDROP,
            (1.0, theme::LINE),
            StrokeKind::Inside,
        );
        ui.painter().galley(rect.min, cap, theme::TEXT);
        response
    }
}

/// A square with a drawing, called `name`.
pub fn swatch(
    ui: &mut Ui,
    name: &str,
    is_chosen: bool,
    draw: impl FnOnce(&egui::Painter, egui::Rect),
) -> Response {
    let (rect, response) = ui.allocate_exact_size(Vec2::splat(42.0), Sense::click());
    response
        .widget_info(|| WidgetInfo::selected(WidgetType::Button, ui.is_enabled(), is_chosen, name));
    ui.painter().rect_filled(rect, 6.0, theme::CARD);
    if ui.is_rect_visible(rect) {
        draw(ui.painter(), rect.shrink(2.0));
    }
    if is_chosen || response.hovered() || response.has_focus() {
        ui.painter().rect_stroke(
            rect,
            6.0,
            (2.0, if is_chosen { theme::GOLD } else { theme::MUTED }),
            StrokeKind::Inside,
        );
    }
    response.on_hover_text(name)
}

/// Gives `field` the keyboard, so that typing replaces its text.
pub fn select_all(ui: &Ui, field: &Response, text: &str) {
    field.request_focus();

    let mut state = egui::TextEdit::load_state(ui.ctx(), field.id).unwrap_or_default();
    let ends = [0, text.chars().count()].map(egui::text::CCursor::new);
    state.cursor.set_char_range(Some(egui::text::CCursorRange::two(ends[0], ends[1])));
    state.store(ui.ctx(), field.id);
}
