//! The menu: the scenarios, each with a map and a briefing, and who plays which party.

mod briefing;
mod saved;
#[cfg(test)]
mod tests;

use std::path::Path;

use bevy::prelude::Resource;
use bevy_egui::egui::{self, RichText, ScrollArea, Ui, vec2};

use crate::{
    app::{
        lab,
        panels::{
            footer, modal,
            widgets::{self, bold, muted},
        },
        play::{Match, Request},
        rules_panel::{self, RulesPanel},
        settings::Settings,
        settings_form,
        simulator::{Simulator, Wish},
        storage::DataFolder,
        theme,
    },
    battle::{Audience, Battle},
    files, record,
    scenario::{self, BUILT_IN, Encounter, LoadError, Preset},
};

struct Entry {
    /// A built-in name or a path.
    source: String,
    written: Encounter,
    /// What the Rules panel has changed, which `terms` include.
    changes: Preset,
    terms: Match,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Page {
    Scenario,
    Lab,
    Simulator,
    Saved,
    Settings,
}

#[derive(Resource)]
pub struct Menu {
    simulator: Option<Simulator>,
    folder: DataFolder,
    saved: saved::Saved,
    entries: Vec<Entry>,
    chosen: usize,
    page: Page,
    rules: Option<RulesPanel>,
    path: String,
    error: Option<String>,
}

impl Menu {
    pub fn new(folder: DataFolder) -> Self {
        let mut menu = Self {
            simulator: None,
            saved: saved::Saved::new(folder.shelf()),
            folder,
            entries: Vec::new(),
            chosen: 0,
            page: Page::Scenario,
            rules: None,
            path: String::new(),
            error: None,
        };
        for entry in BUILT_IN {
            menu.add(entry.name.to_owned(), scenario::parse(entry.name, entry.text, &[]));
        }
        for path in files::list(&menu.folder.0.join("scenarios"), "ron")
            .into_iter()
            .filter(|path| scenario::may_hold_battle(path))
        {
            menu.add(path.display().to_string(), scenario::load(&path, &[]));
        }
        (menu.chosen, menu.error) = (0, None);
        menu
    }

    pub fn refresh(&mut self) {
        self.saved.refresh();
    }

    pub fn refuse(&mut self, error: &LoadError) {
        self.error = Some(error.to_string());
    }

    pub fn open(&mut self, path: &Path) {
        self.path = path.display().to_string();
        match record::is_record(path) {
            true => self.saved.open(path, false),
            false => self.add(self.path.clone(), scenario::load(path, &[])),
        }
    }

    /// Opening a file again replaces its entry, so that an edit can be tried at once.
    fn add(&mut self, source: String, loaded: Result<Encounter, LoadError>) {
        match loaded {
            Ok(written) => {
                self.entries.retain(|entry| entry.source != source);
                let terms = Match::as_written(written.clone(), 0);
                self.entries.push(Entry { source, written, changes: Preset::default(), terms });
                self.choose(self.entries.len() - 1);
            }
            Err(error) => self.refuse(&error),
        }
    }

    pub fn show(&mut self, ui: &mut Ui, settings: &Settings) -> Option<Request> {
        widgets::panel(egui::Panel::left("scenarios"), 320.0, 20).show(ui, |ui| self.list(ui));
        let frame = egui::Frame::new().fill(theme::BACKDROP).inner_margin(24);
        let page = egui::CentralPanel::default().frame(frame).show(ui, |ui| match &self.error {
            Some(error) => {
                ui.label(bold("This scenario can't be opened", 22.0).color(theme::BAD));
                ui.label(muted("Mend the file and open it again, or pick another scenario."));
                widgets::card(ui, |ui| {
                    ScrollArea::both().show(ui, |ui| {
                        ui.add(egui::Label::new(RichText::new(error).monospace()).selectable(true))
                    });
                });
                None
            }
            None if self.page == Page::Saved => {
                self.saved.page(ui);
                None
            }
            None if self.page == Page::Settings => {
                ui.label(bold("Settings", 26.0));
                let changed = settings_form::show(ui, settings);
                ui.label(muted(format!(
                    "Settings, saves and presets are kept in {}",
                    self.folder.0.display()
                )));
                changed.map(Request::Set)
            }
            None if self.page == Page::Simulator => self.simulate(ui),
            None => self.page(ui).map(Request::Begin),
        });
        self.rules_dialog(ui.ctx());
        self.saved.dialog(ui.ctx()).map(|opening| Request::Open(Box::new(opening))).or(page.inner)
    }

    fn choose(&mut self, entry: usize) {
        (self.chosen, self.error) = (entry, None);
        if !matches!(self.page, Page::Lab | Page::Simulator) {
            self.page = Page::Scenario;
        }
    }

    fn page(&mut self, ui: &mut Ui) -> Option<Match> {
        let terms = &mut self.entries.get_mut(self.chosen)?.terms;
        if self.page == Page::Lab {
            if lab::show(
                ui,
                &terms.encounter,
                &Battle::new(terms.setup().clone()).view(Audience::Gm),
            ) {
                self.page = Page::Scenario;
            }
            return None;
        }
        let rules = &terms.setup().rules;
        let title = |ui: &mut Ui| {
            widgets::one_line(ui, bold(&terms.setup().name, 26.0));
            widgets::one_line(ui, muted(format!("{} dice", rules.dice.name())));
        };
        widgets::split_row(ui, title, |ui| {
            if ui.button("Simulate").clicked() {
                self.page = Page::Simulator;
            }
            if ui.button("Dice lab").clicked() {
                self.page = Page::Lab;
            }
            let label = match rules_panel::unusual(rules).count() {
                0 => RichText::new("Rules"),
                changed => RichText::new(format!("Rules ★{changed}")).color(theme::GOLD),
            };
            if ui.button(label).clicked() {
                self.rules = Some(RulesPanel::new(Preset::folder_in(&self.folder.0)));
            }
        });
        briefing::show(ui, terms)
    }

    fn simulate(&mut self, ui: &mut Ui) -> Option<Request> {
        let encounter = &self.entries.get(self.chosen)?.terms.encounter;
        self.simulator.take_if(|simulator| !simulator.is_for(encounter));
        match self
            .simulator
            .get_or_insert_with(|| Simulator::new(encounter.clone(), self.folder.0.join("reports")))
            .show(ui)?
        {
            Wish::Watch(opening) => return Some(Request::Open(opening)),
            Wish::Close => {}
            Wish::Adopt(mut draft) => {
                draft.document.name = format!("{}, tuned", encounter.setup.name);
                let path = files::unused_path(
                    &self.folder.0.join("scenarios"),
                    &draft.document.name,
                    "ron",
                );
                match draft.save(&path) {
                    Ok(_) => self.open(&path),
                    Err(error) => self.error = Some(error.to_string()),
                }
            }
        }
        (self.page, self.simulator) = (Page::Scenario, None);
        None
    }

    fn rules_dialog(&mut self, ctx: &egui::Context) {
        let Some((panel, entry)) = self.rules.as_mut().zip(self.entries.get_mut(self.chosen))
        else {
            return;
        };
        let dialog = modal("switches").show(ctx, |ui| {
            let is_typing = ui.ctx().text_edit_focused();
            if let Some(changes) = panel.show(ui, &entry.terms.setup().rules, &entry.changes) {
                match entry.written.with(&changes.overrides()) {
                    Ok(changed) => {
                        (entry.terms.encounter, entry.changes) = (changed, changes);
                        panel.message.take_if(|message| message.is_err());
                    }
                    Err(error) => {
                        panel.message = Some(Err(format!("Not changed. {}", error.causes())))
                    }
                }
            }
            footer(ui, "Done", |_| {})
                && !(is_typing && ui.input(|input| !input.pointer.any_click()))
        });
        let closes = dialog.inner || dialog.should_close();
        self.rules.take_if(|_| closes);
    }

    fn list(&mut self, ui: &mut Ui) {
        ui.label(bold("Fluxhex", 34.0));
        ui.horizontal(|ui| {
            for flux in crate::content::Flux::ALL {
                widgets::die(ui, Some(flux), 20.0);
            }
        });
        ui.label(muted("Unofficial hex battles for Fluxterra"));
        ui.add_space(8.0);
        self.saved.continue_card(ui);
        ui.horizontal_wrapped(|ui| {
            for (page, label) in [(Page::Saved, "Saved battles"), (Page::Settings, "Settings")] {
                if ui.add(egui::Button::new(label).selected(self.page == page)).clicked() {
                    (self.page, self.error) = (page, None);
                    self.saved.refresh();
                }
            }
        });
        egui::Panel::bottom("open")
            .frame(egui::Frame::NONE)
            .resizable(false)
            .show_separator_line(false)
            .show(ui, |ui| self.opener(ui));
        widgets::heading(ui, "Scenarios");
        let mut clicked = None;
        ScrollArea::vertical().show(ui, |ui| {
            for (index, Entry { terms, .. }) in self.entries.iter().enumerate() {
                let outline = (index == self.chosen
                    && self.error.is_none()
                    && matches!(self.page, Page::Scenario | Page::Lab | Page::Simulator))
                .then_some(theme::ACCENT);
                let card = widgets::button_card(ui, &terms.setup().name, outline, |ui| {
                    widgets::one_line(ui, bold(&terms.setup().name, 15.0));
                    let parties: Vec<_> =
                        terms.setup().parties.iter().map(|party| party.name.as_str()).collect();
                    widgets::one_line(ui, muted(parties.join(" · ")));
                });
                if card.clicked() {
                    clicked = Some(index);
                }
            }
        });
        if let Some(index) = clicked {
            self.choose(index);
        }
    }

    fn opener(&mut self, ui: &mut Ui) {
        widgets::heading(ui, "A scenario, save or replay of your own");
        ui.horizontal(|ui| {
            let field = egui::TextEdit::singleline(&mut self.path)
                .hint_text("Type a path, or drop a file here");
            let field =
                ui.add(field.desired_width(ui.available_width() - 68.0).margin(vec2(8.0, 6.0)));
            let entered =
                field.lost_focus() && ui.input(|input| input.key_pressed(egui::Key::Enter));
            let path = self.path.trim().trim_matches(['"', '\'']).to_owned();
            let clicked = ui.add_enabled(!path.is_empty(), egui::Button::new("Open")).clicked();
            if clicked || (entered && !path.is_empty()) {
                self.open(Path::new(&path));
            }
        });
    }
}
