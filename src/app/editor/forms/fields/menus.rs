//! The fields that are menus: of keywords, of names, and of the parts of a sentence.

use std::{collections::HashMap, fmt::Debug};

use bevy_egui::egui::{
    Atom, Button, Id, PopupCloseBehavior, ScrollArea, Shape, Stroke, TextWrapMode, Ui, WidgetInfo,
    WidgetType,
    containers::menu::{MenuButton, MenuConfig},
    vec2,
};

use super::{LONGEST_LABEL, row};
use crate::{
    app::{
        editor::forms::origin_tag,
        ui::{theme, widgets},
    },
    scenario::{edit::Origin, fold},
    words::{names, short},
};

/// Names to pick from, with where each comes from if they are entries.
#[derive(Clone, Copy)]
pub struct Choices<'a> {
    pub names: &'a [String],
    /// By folded name.
    pub origins: Option<&'a HashMap<String, Origin>>,
}

impl<'a> Choices<'a> {
    pub(super) fn origin(self, name: &str) -> Option<&'a Origin> {
        self.origins?.get(&fold(name))
    }
}

impl<'a> From<&'a Vec<String>> for Choices<'a> {
    fn from(names: &'a Vec<String>) -> Self {
        Self { names, origins: None }
    }
}

/// A choice as it stands in a sentence, and what its menu adds to that: "takes", " damage".
#[derive(PartialEq)]
pub struct Wording {
    pub lead: String,
    rest: String,
}

impl Wording {
    pub fn new(lead: impl Into<String>, rest: &str) -> Self {
        Self { lead: lead.into(), rest: rest.to_owned() }
    }

    fn in_full(&self) -> String {
        format!("{}{}", self.lead, self.rest)
    }
}

/// A button with a menu under it. It shows an arrow, unless it adds something.
fn dropdown<R>(
    ui: &mut Ui,
    label: &str,
    config: MenuConfig,
    contents: impl FnOnce(&mut Ui) -> R,
) -> Option<R> {
    let has_arrow = !label.starts_with('+');
    let label = short(label, LONGEST_LABEL);
    let button = match has_arrow {
        true => Button::new((label, Atom::custom(Id::new("arrow"), vec2(2.0, 2.0)))),
        false => Button::new(label),
    };
    let button = MenuButton::from_button(button.wrap_mode(TextWrapMode::Extend));
    let (button, shown) = button.config(config).ui(ui, contents);
    if has_arrow {
        let tip = button.rect.right_center() + vec2(-8.0, 2.5);
        let corners = vec![tip, tip - vec2(3.0, 4.0), tip + vec2(3.0, -4.0)];
        ui.painter().add(Shape::convex_polygon(corners, theme::MUTED, Stroke::NONE));
    }
    shown.map(|shown| shown.inner)
}

/// A menu of `choices`, which shows `now`. Returns the one that is picked.
pub fn menu<T>(ui: &mut Ui, now: &str, choices: impl FnOnce() -> Vec<(String, T)>) -> Option<T> {
    menu_called(ui, now, now, choices)
}

fn menu_called<T>(
    ui: &mut Ui,
    title: &str,
    now: &str,
    choices: impl FnOnce() -> Vec<(String, T)>,
) -> Option<T> {
    let list = |ui: &mut Ui| {
        let pressed = |ui: &mut Ui| {
            choices()
                .into_iter()
                .filter(|(label, _)| ui.selectable_label(label == now, label).clicked())
                .reduce(|first, _| first)
        };
        ui.spacing_mut().item_spacing.y = 2.0;
        ScrollArea::vertical().max_height(440.0).min_scrolled_height(440.0).show(ui, pressed).inner
    };
    dropdown(ui, title, MenuConfig::new(), list).flatten().map(|choice| choice.1)
}

/// Choices that read the same are offered once.
fn worded<T>(all: Vec<T>, wording: impl Fn(&T) -> Wording) -> Vec<(String, T)> {
    let mut seen = std::collections::HashSet::new();
    let all = all.into_iter().map(|one| (wording(&one).in_full(), one));
    all.filter(|(label, _)| seen.insert(label.clone())).collect()
}

/// A part of a sentence, picked among the kinds of `usual`. Returns whether it has changed.
pub fn phrase<T>(
    ui: &mut Ui,
    value: &mut T,
    usual: impl FnOnce() -> Vec<T>,
    wording: impl Fn(&T) -> Wording,
) -> bool {
    let now = wording(value);
    let picked = menu_called(ui, &now.lead, &now.in_full(), || worded(usual(), &wording));
    picked.filter(|picked| wording(picked) != now).map(|picked| *value = picked).is_some()
}

/// A menu that adds one of the kinds of `usual`.
pub fn added<T>(
    ui: &mut Ui,
    noun: &str,
    usual: impl FnOnce() -> Vec<T>,
    wording: impl Fn(&T) -> Wording,
) -> Option<T> {
    menu(ui, &format!("+ {noun}"), || worded(usual(), wording))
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
pub fn pick<'a>(ui: &mut Ui, label: &str, choices: impl Into<Choices<'a>>) -> Option<String> {
    let choices = choices.into();
    let config = MenuConfig::new().close_behavior(PopupCloseBehavior::CloseOnClickOutside);
    dropdown(ui, label, config, |ui| {
        let id = ui.id().with("search");
        let mut search: String = ui.data_mut(|data| data.remove_temp(id)).unwrap_or_default();
        ui.set_width(250.0);
        if choices.names.len() > 12 {
            widgets::field(ui, &mut search, "Search").request_focus();
        }
        let found = choices.names.iter().filter(|name| fold(name).contains(&fold(&search)));
        let is_pressed = |ui: &mut Ui, name: &str| {
            let tag = choices.origin(name).map(origin_tag).unwrap_or_default();
            let button = ui.add(Button::new(name).right_text(tag));
            button.widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, name));
            button.clicked()
        };
        let pressed = |ui: &mut Ui| {
            found.filter(|name| is_pressed(ui, name)).reduce(|first, _| first).cloned()
        };
        let list = ScrollArea::vertical().max_height(300.0).min_scrolled_height(300.0);
        let picked = list.show(ui, pressed).inner;
        match picked {
            Some(_) => ui.close(),
            None => ui.data_mut(|data| _ = data.insert_temp(id, search)),
        }
        picked
    })?
}

pub fn name<'a>(ui: &mut Ui, value: &mut String, choices: impl Into<Choices<'a>>) {
    *value = pick(ui, value, choices).unwrap_or_else(|| value.clone());
}
