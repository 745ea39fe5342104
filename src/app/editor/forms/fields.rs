//! The kinds of field that forms are made of.

use std::{fmt::Debug, ops::RangeInclusive};

use bevy_egui::egui::{
    self, Button, DragValue, Id, PopupCloseBehavior, ScrollArea, TextEdit, Ui, WidgetInfo,
    WidgetType,
    containers::menu::{MenuButton, MenuConfig},
    vec2,
};

use crate::{
    app::ui::{art::Art, widgets},
    content::{Flux, FluxPool, Icon, keywords},
    scenario::{Formula, fold},
    words::{names, short},
};

pub use crate::app::ui::widgets::number_row as number;

pub const LONGEST_LABEL: usize = 26;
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
        ui.add(TextEdit::singleline(&mut formula.0).desired_width(64.0).margin(vec2(6.0, 3.0)));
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

/// A menu of `choices`, which shows `now`. Returns the one that is picked.
pub fn menu<T>(ui: &mut Ui, now: &str, choices: impl FnOnce() -> Vec<(String, T)>) -> Option<T> {
    let list = |ui: &mut Ui| {
        let pressed = |ui: &mut Ui| {
            choices()
                .into_iter()
                .filter(|(label, _)| ui.selectable_label(label == now, label).clicked())
                .reduce(|first, _| first)
        };
        ScrollArea::vertical().max_height(340.0).show(ui, pressed).inner
    };
    ui.menu_button(short(now, LONGEST_LABEL), list).inner.flatten().map(|choice| choice.1)
}

/// Picks among the kinds of `usual`, each of which starts as it is there.
pub fn variant<T: Debug>(ui: &mut Ui, value: &mut T, usual: impl FnOnce() -> Vec<T>) {
    let kind = |value: &T| names::variant(value);
    let picked =
        menu(ui, &kind(value), || usual().into_iter().map(|one| (kind(&one), one)).collect());
    if let Some(picked) = picked.filter(|picked| kind(picked) != kind(value)) {
        *value = picked;
    }
}

pub fn keyword<T: Debug>(ui: &mut Ui, label: &str, value: &mut T, all: impl FnOnce() -> Vec<T>) {
    row(ui, label, |ui| variant(ui, value, all));
}

pub fn optional_keyword<T: Debug>(
    ui: &mut Ui,
    label: &str,
    value: &mut Option<T>,
    all: impl FnOnce() -> Vec<T>,
) {
    let words = |value: &Option<T>| value.as_ref().map_or("none".to_owned(), names::variant);
    let choices = || {
        [None]
            .into_iter()
            .chain(all().into_iter().map(Some))
            .map(|one| (words(&one), one))
            .collect()
    };
    row(ui, label, |ui| {
        menu(ui, &words(value), choices).into_iter().for_each(|picked| *value = picked)
    });
}

/// A menu of names that can be searched. Returns the one that is picked.
pub fn pick(ui: &mut Ui, label: &str, names: &[String]) -> Option<String> {
    let config = MenuConfig::new().close_behavior(PopupCloseBehavior::CloseOnClickOutside);
    let (_, list) = MenuButton::from_button(Button::new(short(label, LONGEST_LABEL)))
        .config(config)
        .ui(ui, |ui| {
            let id = ui.id().with("search");
            let mut search: String = ui.data_mut(|data| data.remove_temp(id)).unwrap_or_default();
            ui.set_width(210.0);
            if names.len() > 12 {
                widgets::field(ui, &mut search, "Search").request_focus();
            }
            let found = names.iter().filter(|name| fold(name).contains(&fold(&search)));
            let pressed = |ui: &mut Ui| {
                found.filter(|name| ui.button(*name).clicked()).reduce(|first, _| first).cloned()
            };
            let picked = ScrollArea::vertical()
                .max_height(300.0)
                .min_scrolled_height(300.0)
                .show(ui, pressed)
                .inner;
            match picked {
                Some(_) => ui.close(),
                None => ui.data_mut(|data| _ = data.insert_temp(id, search)),
            }
            picked
        });
    list?.inner
}

pub fn name(ui: &mut Ui, value: &mut String, names: &[String]) {
    *value = pick(ui, value, names).unwrap_or_else(|| value.clone());
}

fn remove_button(ui: &mut Ui, what: &str) -> bool {
    let button = ui.add(Button::new("×").frame_when_inactive(false));
    button.widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, format!("Remove {what}")));
    button.clicked()
}

/// A list of names to add to and take from. Returns one that is clicked.
pub fn names(ui: &mut Ui, noun: &str, list: &mut Vec<String>, all: &[String]) -> Option<String> {
    let mut opened = None;
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = vec2(1.0, 3.0);
        list.retain(|name| {
            opened = ui
                .add(Button::new(short(name, LONGEST_LABEL)).selected(true))
                .clicked()
                .then(|| name.clone())
                .or(opened.take());
            !remove_button(ui, name)
        });
        list.extend(pick(ui, &format!("+ {noun}"), all));
    });
    opened
}

/// A line for each item, with a button to remove it.
pub fn lines<T>(
    ui: &mut Ui,
    noun: &str,
    list: &mut Vec<T>,
    mut line: impl FnMut(&mut Ui, usize, &mut T),
) {
    let mut indices = 0..;
    list.retain_mut(|item| {
        let index = indices.next().unwrap_or_default();
        let mut is_removed = false;
        ui.push_id((noun, index), |ui| {
            let size = vec2(ui.available_width().max(0.0), 22.0);
            let layout = egui::Layout::right_to_left(egui::Align::Min);
            ui.allocate_ui_with_layout(size, layout, |ui| {
                is_removed = remove_button(ui, noun);
                ui.vertical(|ui| line(ui, index, item));
            });
        });
        !is_removed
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

pub fn flux_set(ui: &mut Ui, label: &str, set: &mut Vec<Flux>) {
    row(ui, label, |ui| {
        let picked: FluxPool = set.iter().copied().collect();
        let dice = |ui: &mut Ui| {
            widgets::dice_picker(ui, Flux::ALL.into_iter().collect(), picked, 28.0, label)
        };
        match ui
            .allocate_ui_with_layout(
                vec2(174.0, 28.0),
                egui::Layout::left_to_right(egui::Align::Center),
                dice,
            )
            .inner
        {
            Some((flux, true)) => set.retain(|&own| own != flux),
            Some((flux, false)) => set.push(flux),
            None => {}
        }
    });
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
