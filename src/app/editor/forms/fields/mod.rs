//! The kinds of field that forms are made of.

mod menus;

use std::ops::RangeInclusive;

use bevy_egui::egui::{
    self, Button, DragValue, Id, ScrollArea, TextEdit, Ui, WidgetInfo, WidgetType, vec2,
};

use super::origin_words;
use crate::{
    app::ui::{art::Art, widgets},
    content::{Flux, FluxPool, Icon, keywords},
    scenario::Formula,
    words::{names, short},
};

pub use menus::{
    Choices, Wording, added, keyword, menu, name, optional_keyword, phrase, pick, variant,
};

pub use crate::app::ui::widgets::number_row as number;

pub const LONGEST_LABEL: usize = 28;
pub const MOST_HP: i64 = 1_000_000;
pub const METRES: RangeInclusive<i64> = 1..=1_000;
pub const MODIFIER: RangeInclusive<i64> = -1_000..=1_000;
pub const AMOUNT: RangeInclusive<i64> = 0..=1_000;
pub const TURNS: RangeInclusive<i64> = 1..=1_000;

pub fn row(ui: &mut Ui, label: &str, value: impl FnOnce(&mut Ui)) {
    widgets::split_row(ui, |ui| _ = widgets::one_line(ui, label.into()), value);
}

/// A number that stands in a sentence.
pub fn inline(ui: &mut Ui, value: &mut i64, range: RangeInclusive<i64>, suffix: &str) {
    ui.add(
        DragValue::new(value).range(range).clamp_existing_to_range(false).speed(0.1).suffix(suffix),
    );
}

/// A tick that gives the value or takes it away, with its own field while it is there.
pub fn optional<T>(
    ui: &mut Ui,
    label: &str,
    value: &mut Option<T>,
    usual: impl FnOnce() -> T,
    field: impl FnOnce(&mut Ui, &mut T),
) {
    let mut is_given = value.is_some();
    widgets::split_row(
        ui,
        |ui| _ = ui.checkbox(&mut is_given, label),
        |ui| {
            if let Some(value) = value.as_mut() {
                field(ui, value)
            }
        },
    );
    *value = is_given.then(|| value.take().unwrap_or_else(usual));
}

pub fn optional_number(
    ui: &mut Ui,
    label: &str,
    value: &mut Option<i64>,
    usual: i64,
    range: RangeInclusive<i64>,
) {
    optional(ui, label, value, || usual, |ui, value| _ = widgets::stepper(ui, label, value, range));
}

pub fn paragraph(ui: &mut Ui, text: &mut String, hint: &str) {
    ui.add(
        TextEdit::multiline(text)
            .hint_text(hint)
            .desired_rows(2)
            .desired_width(f32::INFINITY)
            .margin(vec2(7.0, 4.0)),
    );
}

pub fn formula(ui: &mut Ui, formula: &mut Formula, label: &str) {
    let field =
        ui.add(TextEdit::singleline(&mut formula.0).desired_width(58.0).margin(vec2(6.0, 3.0)));
    ui.ctx().accesskit_node_builder(field.id, |node| node.set_label(label));
}

/// A field that is read when it is left, for a name that others refer to. Returns a new text.
pub fn committed(ui: &mut Ui, text: &str, hint: &str) -> Option<String> {
    let id = Id::new((hint, text));
    let mut typed =
        ui.data_mut(|data| data.remove_temp::<String>(id)).unwrap_or_else(|| text.to_owned());
    let field = ui.push_id(id, |ui| widgets::field(ui, &mut typed, hint)).inner;
    if field.gained_focus() {
        widgets::select_all(ui, &field, &typed);
    }
    if field.has_focus() {
        ui.data_mut(|data| data.insert_temp(id, typed));
        return None;
    }
    Some(typed.trim().to_owned()).filter(|typed| field.lost_focus() && typed != text)
}

fn remove_button(ui: &mut Ui, what: &str) -> bool {
    let button = ui.add(Button::new("×").frame_when_inactive(false));
    button.widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, format!("Remove {what}")));
    button.clicked()
}

/// A list of names to add to and take from. Returns one that is clicked.
pub fn names<'a>(
    ui: &mut Ui,
    noun: &str,
    list: &mut Vec<String>,
    all: impl Into<Choices<'a>>,
) -> Option<String> {
    let all = all.into();
    let mut opened = None;
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = vec2(1.0, 3.0);
        list.retain(|name| {
            let mut chip = ui.add(Button::new(short(name, LONGEST_LABEL)).selected(true));
            if let Some(origin) = all.origin(name) {
                chip = chip.on_hover_text(origin_words(origin));
            }
            opened = chip.clicked().then(|| name.clone()).or(opened.take());
            !remove_button(ui, name)
        });
        list.extend(pick(ui, &format!("+ {noun}"), all));
    });
    opened
}

/// The button that removes an item of a list.
pub struct Remover<'a> {
    noun: &'a str,
    is_pressed: bool,
}

impl Remover<'_> {
    /// At the right of `contents`.
    pub fn beside(&mut self, ui: &mut Ui, contents: impl FnOnce(&mut Ui)) {
        let size = vec2(ui.available_width().max(0.0), 22.0);
        ui.allocate_ui_with_layout(size, egui::Layout::right_to_left(egui::Align::Min), |ui| {
            self.is_pressed = remove_button(ui, self.noun);
            ui.vertical(contents);
        });
    }
}

/// A section for each item, which puts the item's remover where it likes.
pub fn sections<T>(
    ui: &mut Ui,
    noun: &str,
    list: &mut Vec<T>,
    mut section: impl FnMut(&mut Ui, usize, &mut T, &mut Remover<'_>),
) {
    let mut indices = 0..;
    list.retain_mut(|item| {
        let index = indices.next().unwrap_or_default();
        let mut remover = Remover { noun, is_pressed: false };
        ui.push_id((noun, index), |ui| section(ui, index, item, &mut remover));
        !remover.is_pressed
    });
}

/// A line for each item, with a button to remove it.
pub fn lines<T>(
    ui: &mut Ui,
    noun: &str,
    list: &mut Vec<T>,
    mut line: impl FnMut(&mut Ui, usize, &mut T),
) {
    sections(ui, noun, list, |ui, index, item, remover| {
        remover.beside(ui, |ui| line(ui, index, item))
    });
}

/// [`lines`], and a button that adds `usual`.
pub fn list<T>(
    ui: &mut Ui,
    noun: &str,
    list: &mut Vec<T>,
    usual: impl FnOnce() -> T,
    line: impl FnMut(&mut Ui, usize, &mut T),
) {
    lines(ui, noun, list, line);
    if ui.button(format!("+ {noun}")).clicked() {
        list.push(usual());
    }
}

/// The six dice, of which any can be picked.
pub fn flux_dice(ui: &mut Ui, label: &str, set: &mut Vec<Flux>) {
    let picked: FluxPool = set.iter().copied().collect();
    let dice = |ui: &mut Ui| {
        widgets::dice_picker(ui, Flux::ALL.into_iter().collect(), picked, 28.0, label)
    };
    let layout = egui::Layout::left_to_right(egui::Align::Center);
    match ui.allocate_ui_with_layout(vec2(174.0, 28.0), layout, dice).inner {
        Some((flux, true)) => set.retain(|&own| own != flux),
        Some((flux, false)) => set.push(flux),
        None => {}
    }
}

pub fn flux_set(ui: &mut Ui, label: &str, set: &mut Vec<Flux>) {
    row(ui, label, |ui| flux_dice(ui, label, set));
}

pub fn icons(ui: &mut Ui, chosen: &mut Option<Icon>) {
    ui.set_width(290.0);
    ScrollArea::vertical().max_height(340.0).show(ui, |ui| {
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing = vec2(3.0, 3.0);
            for icon in keywords::<Icon>() {
                let draw = |painter: &_, rect| {
                    widgets::paint(painter, Art::Icon(icon), rect, crate::app::ui::theme::TEXT)
                };
                if widgets::swatch(ui, &names::variant(&icon), *chosen == Some(icon), draw)
                    .clicked()
                {
                    *chosen = Some(icon);
                }
            }
        });
    });
}
