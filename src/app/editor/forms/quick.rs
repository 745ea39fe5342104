//! The quick sheet: a role, a row of numbers, and a line for each action.

use std::{ops::RangeInclusive, sync::Arc};

use bevy_egui::egui::{Align, Color32, DragValue, Layout, ScrollArea, Ui, Vec2, vec2};

use super::{Focus, Names, action::row_chances, fields, figure, line, plain_cause};
use crate::{
    app::{
        editor::{Editor, canvas::Tool},
        ui::{
            art::Art,
            theme,
            widgets::{self, bold, muted},
        },
    },
    content::{self, Setup},
    scenario::{
        Draft,
        edit::{ActionLine, Entered, List, QuickSheet, Role, Slip},
        fold,
        format::{Turn, Unit},
    },
    words::{describe, percent},
};

const WIDTH: f32 = 1_000.0;
const FIGURE_WIDTH: f32 = 280.0;

pub struct QuickForm {
    sheet: QuickSheet,
    /// As it opened, or as its role made it.
    untouched: QuickSheet,
    roles: &'static [Role],
    reading: Option<Reading>,
    is_fresh: bool,
}

/// What was understood of a quick sheet.
struct Reading {
    of: QuickSheet,
    entered: Entered,
    /// Each with the action that it is about, if it is about one.
    problems: Vec<(Option<String>, String)>,
    /// `None` while there are problems.
    setup: Option<Arc<Setup>>,
}

impl Reading {
    fn new(sheet: &QuickSheet, draft: &Draft, campaign: &Draft, names: &Names) -> Self {
        let mut draft = draft.clone();
        let entered = sheet.enter(&mut draft, campaign, &names.vocabulary);
        let specimen = draft.specimen(campaign, List::Sheets, std::slice::from_ref(&entered.name));
        let review = specimen.review();
        let is_listed =
            |name: &String| entered.actions.iter().flatten().flatten().any(|it| it == name);
        let problem = |problem| match Focus::of(problem, &specimen) {
            Focus::Entry(list, name) => {
                let action = Some(name).filter(|name| list == List::Actions && is_listed(name));
                Some((action, plain_cause(problem)))
            }
            _ => None,
        };
        Self {
            of: sheet.clone(),
            problems: review.problems.iter().filter_map(problem).collect(),
            setup: review.has_sound_content().then(|| Arc::clone(&review.setup)),
            entered,
        }
    }

    fn problem_of(&self, action: Option<&String>) -> Option<&str> {
        let found = self.problems.iter().find(|(about, _)| about.as_ref() == action);
        found.map(|(_, cause)| cause.as_str())
    }

    /// One line of the form, as its card will have it.
    fn show(&self, ui: &mut Ui, index: usize) {
        let name = match self.entered.actions.get(index) {
            None | Some(None) => return,
            Some(Some(Err(slip))) => return line::fault(ui, &slip.cause),
            Some(Some(Ok(name))) => name,
        };
        if let Some(cause) = self.problem_of(Some(name)) {
            return line::fault(ui, cause);
        }
        let Some(setup) = &self.setup else { return };
        let content = &setup.content;
        let action = content.actions.iter().find(|it| fold(&it.name) == fold(name));
        let sheet = content.sheets.iter().find(|it| fold(&it.name) == fold(&self.entered.name));
        action.zip(sheet).into_iter().for_each(|(action, user)| card_line(ui, setup, action, user));
    }
}

fn card_line(ui: &mut Ui, setup: &Setup, action: &content::Action, user: &content::Sheet) {
    let content = &setup.content;
    ui.label(bold(&action.name, 12.0));
    let price = if user.is_hero() {
        (action.cost, 0)
    } else {
        (content::Cost::default(), action.timeslots)
    };
    widgets::price(ui, price, 14.0);
    ui.spacing_mut().item_spacing.x = 6.0;
    ui.add_space(3.0);
    let attribute =
        action.attribute.filter(|_| !action.automatic).map(|id| content[id].name.clone());
    let terms =
        [describe::reach(action)].into_iter().chain(attribute).chain(describe::limits(action));
    ui.label(muted(terms.collect::<Vec<_>>().join(" · ")));
    for (row, (_, chance)) in action.hit_table.iter().zip(row_chances(setup, user, action)) {
        ui.label(bold(percent(chance), 12.0).color(theme::ACCENT));
        ui.label(muted(describe::row(content, row)).color(theme::TEXT));
    }
    describe::action_rules(content, action).into_iter().for_each(|rule| _ = ui.label(muted(rule)));
}

/// A number under its label. Tab goes from one to the next.
fn number(ui: &mut Ui, label: &str, value: &mut i64, range: RangeInclusive<i64>) {
    ui.vertical(|ui| {
        ui.spacing_mut().item_spacing.y = 2.0;
        ui.set_width(70.0);
        widgets::heading(ui, label);
        let drag = DragValue::new(value).range(range).clamp_existing_to_range(false).speed(0.1);
        let response = ui.add_sized([66.0, 28.0], drag);
        ui.ctx().accesskit_node_builder(response.id, |node| node.set_label(label));
        // Enter ends the typing of a number, and not the whole form.
        widgets::is_entered(ui, &response);
    });
}

/// A line with its label at the left, and what can't be read under it.
fn labelled_line(
    ui: &mut Ui,
    text: &mut String,
    (label, hint): (&str, &str),
    slip: Option<&Slip>,
    menus: impl FnOnce(&mut Ui) -> Option<String>,
) {
    let mut added = None;
    ui.push_id(label, |ui| {
        let left = |ui: &mut Ui| {
            let layout = Layout::left_to_right(Align::Center);
            ui.allocate_ui_with_layout(vec2(72.0, 22.0), layout, |ui| {
                ui.set_width(72.0);
                widgets::heading(ui, label);
            });
            let response = line::field(ui, text, (label, hint), slip);
            if response.gained_focus() && !response.hovered() {
                widgets::select_all(ui, &response, text);
            }
            widgets::is_entered(ui, &response);
        };
        widgets::split_row(ui, left, |ui| added = menus(ui));
    });
    if let Some(name) = added {
        let before = text.trim_end_matches([',', ' ']);
        *text = if before.is_empty() { name } else { format!("{before}, {name}") };
    }
    ui.scope(|ui| slip.into_iter().for_each(|slip| line::fault(ui, &slip.cause)));
}

impl QuickForm {
    fn new(sheet: QuickSheet, roles: &'static [Role]) -> Self {
        Self { untouched: sheet.clone(), sheet, roles, reading: None, is_fresh: true }
    }

    pub fn from_roles(roles: &'static [Role]) -> Self {
        Self::new(QuickSheet::of_role(&roles[0]), roles)
    }

    pub fn from_sheet(sheet: QuickSheet) -> Self {
        Self::new(sheet, &[])
    }

    /// Whether closing it would lose something.
    pub fn has_work(&self) -> bool {
        self.sheet != self.untouched
    }

    fn roles(&mut self, ui: &mut Ui) {
        ui.columns(self.roles.len(), |columns| {
            for (ui, role) in columns.iter_mut().zip(self.roles) {
                let outline = (self.sheet.role() == Some(role)).then_some(theme::GOLD);
                let card = widgets::button_card(ui, role.name, outline, |ui| {
                    ui.horizontal(|ui| {
                        let portrait = Art::written_portrait(role.name, &role.sheet());
                        widgets::glyph(ui, portrait, 32.0, Color32::WHITE);
                        ui.vertical(|ui| {
                            ui.spacing_mut().item_spacing.y = 0.0;
                            widgets::one_line(ui, bold(role.name, 13.0));
                            widgets::one_line(ui, muted(role.about).size(11.0));
                        });
                    });
                });
                if card.clicked() {
                    self.sheet.take_role(role);
                    self.untouched = QuickSheet::of_role(role);
                    self.is_fresh = self.sheet.name.is_empty();
                }
            }
        });
    }

    fn numbers(&mut self, ui: &mut Ui, entered: &Entered, names: &Names) {
        let quick = &mut self.sheet;
        let name = line::field(ui, &mut quick.name, ("Its name", "Name"), None);
        if std::mem::take(&mut self.is_fresh) && quick.role().is_some() {
            name.request_focus();
        }
        ui.scope(|ui| entered.name_fault.iter().for_each(|fault| line::fault(ui, fault)));
        ui.horizontal(|ui| {
            let sheet = &mut quick.sheet;
            let is_hero = matches!(sheet.turn, Turn::Focus(_));
            let (Turn::Focus(funds) | Turn::Timeslots(funds)) = &mut sheet.turn;
            number(ui, if is_hero { "Focus" } else { "Timeslots" }, funds, 0..=40);
            number(ui, "HP", &mut sheet.hp, 1..=fields::MOST_HP);
            number(ui, "Speed", &mut sheet.speed, fields::AMOUNT);
            number(ui, "Defense", &mut sheet.defense, 0..=fields::MOST_HP);
            number(ui, "Evade", &mut sheet.evade, 0..=15);
            ui.vertical(|ui| {
                let label = if is_hero { "Affinity" } else { "Flux type" };
                ui.spacing_mut().item_spacing.y = 2.0;
                widgets::heading(ui, label);
                fields::flux_dice(ui, label, &mut sheet.flux);
            });
        });
        quick.follow_flux();
        let words = ("Attributes", "Body 4, Wits 2");
        labelled_line(ui, &mut quick.attributes, words, entered.attributes.as_ref(), |_| None);
        let words = ("Has", "Gear, items and traits, by name");
        labelled_line(ui, &mut quick.belongings, words, entered.belongings.as_ref(), |ui| {
            let menus =
                [("+ trait", List::Statuses), ("+ item", List::Items), ("+ gear", List::Gear)];
            let picked = menus.map(|(label, list)| fields::pick(ui, label, names.offer(list)));
            picked.into_iter().flatten().next()
        });
    }

    fn actions(&mut self, ui: &mut Ui, reading: &Reading, names: &Names) {
        let lines = &mut self.sheet.actions;
        let title = |ui: &mut Ui| _ = widgets::heading(ui, "Actions, one a line");
        let mut added = None;
        widgets::split_row(ui, title, |ui| {
            line::help(ui);
            added = fields::pick(ui, "+ from the library", names.offer(List::Actions));
        });
        let written = lines.len();
        // The empty line at the end is for the next action.
        lines.push(ActionLine::default());
        let mut takes_focus = false;
        for (index, action) in lines.iter_mut().enumerate() {
            ui.push_id(index, |ui| {
                ui.spacing_mut().item_spacing.y = 2.0;
                let label = format!("Action {}", index + 1);
                let hint = "Name: cost, reach, attribute, 10: what it does";
                let result = reading.entered.actions.get(index).and_then(Option::as_ref);
                let slip = result.and_then(|result| result.as_ref().err());
                let response = line::field(ui, &mut action.text, (&label, hint), slip);
                let is_tabbed_to = response.gained_focus() && !response.hovered();
                if std::mem::take(&mut takes_focus) || is_tabbed_to {
                    widgets::select_all(ui, &response, &action.text);
                    response.scroll_to_me(None);
                }
                takes_focus = index < written && widgets::is_entered(ui, &response);
                ui.horizontal_wrapped(|ui| {
                    ui.spacing_mut().interact_size.y = 16.0;
                    ui.add_space(7.0);
                    reading.show(ui, index);
                });
            });
        }
        lines.pop_if(|line| line.text.is_empty());
        lines.extend(added.map(ActionLine::new));
    }

    fn contents(&mut self, ui: &mut Ui, reading: &Reading, names: &Names) {
        if !self.roles.is_empty() {
            self.roles(ui);
        }
        ui.horizontal_top(|ui| {
            let down = Layout::top_down(Align::Min);
            ui.allocate_ui_with_layout(vec2(FIGURE_WIDTH, 0.0), down, |ui| {
                ui.set_width(FIGURE_WIDTH);
                figure::show(ui, &reading.entered.name, &mut self.sheet.sheet, |_, _| {});
            });
            ui.add_space(8.0);
            ui.vertical(|ui| self.numbers(ui, &reading.entered, names));
        });
        self.actions(ui, reading, names);
    }
}

impl Editor {
    /// Returns whether it is still open.
    pub(in crate::app::editor) fn quick_form(&mut self, ui: &mut Ui, form: &mut QuickForm) -> bool {
        let campaign = &self.campaign.library;
        let read = |known: Option<Reading>, sheet: &QuickSheet| {
            let known = known.filter(|reading| reading.of == *sheet);
            known.unwrap_or_else(|| Reading::new(sheet, &self.draft, campaign, &self.names))
        };
        let reading = read(form.reading.take(), &form.sheet);
        let room = (ui.ctx().content_rect().size() - vec2(70.0, 150.0)).max(Vec2::splat(100.0));
        ui.set_width(WIDTH.min(room.x));
        let is_new = form.sheet.role().is_some();
        ui.heading(match form.sheet.role() {
            Some(role) if role.is_hero() => "A new hero",
            Some(_) => "A new monster",
            None => "Quick edit",
        });
        let height = room.y.min(720.0);
        ScrollArea::vertical().max_height(height).min_scrolled_height(height).show(ui, |ui| {
            widgets::compact(ui);
            form.contents(ui, &reading, &self.names);
        });
        if reading.of != form.sheet {
            ui.ctx().request_repaint();
        }
        let reading = read(Some(reading), &form.sheet);
        let is_ready = reading.entered.is_whole() && reading.problems.is_empty();
        let mut is_cancelled = false;
        let main = if is_new { "Add to the map" } else { "Done" };
        let is_done = widgets::footer_if(ui, main, is_ready, |ui| {
            is_cancelled = ui.button("Cancel").clicked();
            if let Some(cause) = reading.problem_of(None) {
                widgets::one_line(ui, muted(cause).color(theme::BAD));
            }
        });
        form.reading = Some(reading);
        if is_done {
            self.enter_quick_sheet(&form.sheet);
            return false;
        }
        !is_cancelled
    }

    fn enter_quick_sheet(&mut self, quick: &QuickSheet) {
        let sheet =
            quick.enter(&mut self.draft, &self.campaign.library, &self.names.vocabulary).name;
        if let Some(old) = quick.original_name() {
            return self.follow_name(List::Sheets, old, sheet);
        }
        self.draft.ensure_parties();
        let party = self.party_for(&sheet);
        let (columns, rows) = self.plan.size();
        let fifths = if matches!(quick.sheet.turn, Turn::Focus(_)) { 1 } else { 4 };
        let fellow = self.draft.units().filter(|(place, _)| place.party == party).last();
        let near = fellow.map_or(((columns * fifths / 5) as i64, rows as i64 / 2), |it| it.1.at);
        let placed = self.draft.nearest_free(near).and_then(|at| {
            self.draft.add_unit(party, Unit { sheet: sheet.clone(), at, ..Unit::default() })
        });
        if placed.is_none() {
            self.messages
                .push(Err(format!("{sheet} is in the list, but has no place on the map.")));
        }
        self.canvas.tool = Tool::Select;
        self.trail = Vec::from_iter(placed.map(Focus::Unit));
        self.trail.push(Focus::Entry(List::Sheets, sheet));
    }
}
