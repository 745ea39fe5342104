//! The menu: the scenarios, each with a map and a briefing, and who plays which party.

mod adventures;
mod briefing;
mod list;
mod preview;
mod results;
mod saved;
mod scenario_page;
mod screen;
mod skirmish;
#[cfg(test)]
mod tests;
mod title;
mod ways;

use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
    sync::Arc,
};

use bevy::prelude::Resource;
use bevy_egui::egui::{self, RichText, ScrollArea, Ui};
pub use screen::plugin;

use crate::{
    app::{
        battle::Opening,
        editor::{self, Start},
        study::{
            rulebook,
            rules_panel::RulesPanel,
            simulator::{Simulator, Wish},
            studies::Studies,
        },
        ui::{
            art::Art,
            folder::DataFolder,
            job::Job,
            path_prompt::{Answer, PathPrompt},
            settings::Settings,
            settings_form, theme,
            widgets::{self, bold, footer, modal, muted},
        },
    },
    content::Setup,
    files,
    modes::{Ledger, Rating, ScenarioKey},
    platform::{Dialogs, Platform, Storage},
    record::{self, Match, Record},
    scenario::{self, BUILT_IN, Encounter, LoadError, Preset, adventure::is_adventure},
};

/// What a person has picked that leads out of the menu.
#[derive(Debug)]
enum Pick {
    Play(Box<Opening>),
    Edit(Start),
    Set(Settings),
}

impl Pick {
    fn begin(terms: Match) -> Self {
        Self::Play(Box::new(Opening::begin(terms)))
    }
}

/// The source of the latest skirmish, which has no file.
const SKIRMISH: &str = "";
/// How far down the scenarios folder is searched. A link may lead round in a circle.
const DEEPEST_FOLDER: usize = 3;

struct Entry {
    /// A built-in name or a path.
    source: String,
    key: ScenarioKey,
    written: Encounter,
    /// What the Rules panel has changed, which `terms` include.
    changes: Preset,
    terms: Match,
    /// Of `terms`, once it is known.
    rating: Option<Rating>,
    /// The portrait that stands for it in the list.
    face: Option<Art>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Page {
    Scenario,
    Lab,
    Simulator,
    Skirmish,
    Adventures,
    Studies,
    Saved,
    Reference,
    Settings,
}

#[derive(Resource)]
pub struct Menu {
    simulator: Option<Simulator>,
    studies: Studies,
    folder: DataFolder,
    saved: saved::Saved,
    entries: Vec<Entry>,
    /// The files to list, each by its real path and as it was first named.
    files: BTreeMap<PathBuf, PathBuf>,
    /// Those of them that can't be played as they stand.
    unready: Vec<PathBuf>,
    chosen: usize,
    page: Page,
    rules: Option<RulesPanel>,
    path: String,
    prompt: Option<PathPrompt>,
    error: Option<String>,
    search: String,
    ledger: Ledger,
    muster: skirmish::Muster,
    adventures: adventures::Adventures,
    /// The entry that is being rated, by its setup.
    rating: Option<(Arc<Setup>, Job<Rating>)>,
    /// The editor's drafts that a crash has left.
    orphans: Vec<PathBuf>,
    /// Those that are still to be shown.
    faults: Vec<String>,
}

/// The scenario files in `folder`, and in the folders up to `depth` levels inside it.
fn files_under(folder: &Path, depth: usize) -> Vec<PathBuf> {
    let inside = Platform::list(folder).into_iter();
    let folders = inside.filter(|path| depth > 0 && Platform::is_folder(path));
    let mut found = files::list(folder, "ron");
    found.extend(folders.flat_map(|inner| files_under(&inner, depth - 1)));
    found
}

impl Menu {
    fn new(folder: DataFolder) -> Self {
        let mut faults = Vec::new();
        let mut menu = Self {
            simulator: None,
            studies: Studies::new(&folder),
            saved: saved::Saved::new(folder.shelf()),
            entries: Vec::new(),
            files: BTreeMap::new(),
            unready: Vec::new(),
            chosen: 0,
            page: Page::Scenario,
            rules: None,
            path: String::new(),
            prompt: None,
            error: None,
            search: String::new(),
            ledger: Ledger::load(&folder.results())
                .map_err(|fault| faults.push(fault))
                .unwrap_or_default(),
            muster: skirmish::Muster::default(),
            adventures: adventures::Adventures::new(folder.clone()),
            rating: None,
            orphans: Vec::new(),
            faults,
            folder,
        };
        for entry in BUILT_IN {
            menu.add(entry.name.to_owned(), scenario::parse(entry.name, entry.text, &[]));
        }
        menu.chosen = 0;
        menu.refresh();
        menu
    }

    /// Takes in what a battle or the editor may have written.
    fn refresh(&mut self) {
        self.saved.refresh();
        self.orphans = editor::orphans(&self.folder);
        let chosen = self.entries.get(self.chosen).map(|entry| entry.source.clone());
        let page = self.page;
        let error = self.error.take();
        for file in files_under(&self.folder.scenarios(), DEEPEST_FOLDER) {
            self.remember(Some(&file));
        }
        self.unready.clear();
        let mut adventures = Vec::new();
        for path in self.files.clone().into_values() {
            let source = path.display().to_string();
            let loaded = Platform::is_file(&path).then(|| scenario::load(&path, &[]));
            if let Some(Ok(written)) = loaded {
                self.add(source, Ok(written));
                continue;
            }
            self.entries.retain(|entry| {
                entry.source != source || matches!(entry.key, ScenarioKey::BuiltIn(_))
            });
            if is_adventure(&path) {
                adventures.push(path);
            } else if loaded.is_some() && scenario::may_hold_battle(&path) {
                self.unready.push(path);
            }
        }
        self.adventures.list(adventures.into_iter());
        let is_chosen = |entry: &Entry| Some(&entry.source) == chosen.as_ref();
        self.chosen = self.entries.iter().position(is_chosen).unwrap_or(0);
        self.page = page;
        self.error = error;
    }

    fn note_result(&mut self, record: &Record) {
        if self.adventures.note(record) {
            self.page = Page::Adventures;
        } else {
            self.note_best(record);
        }
    }

    pub fn refuse(&mut self, error: &LoadError) {
        self.error = Some(error.to_string());
    }

    pub fn open(&mut self, path: &Path) {
        let named = path.display().to_string();
        if record::is_record(path) {
            return self.saved.open(path, false);
        }
        if is_adventure(path) {
            self.remember(Some(path));
            self.page = Page::Adventures;
            self.error = None;
            return self.adventures.open(path);
        }
        let loaded = scenario::load(path, &[]);
        // A file that is listed already may have been named in another way.
        let listed = Platform::real_path(path).and_then(|real| self.files.get(&real));
        let source = listed.map_or(named, |listed| listed.display().to_string());
        self.remember(loaded.is_ok().then_some(path));
        self.add(source, loaded);
    }

    /// Lists `file` from the next [`Self::refresh`] on.
    fn remember(&mut self, file: Option<&Path>) {
        let Some(file) = file.filter(|file| Platform::is_file(file)) else { return };
        if let Some(real) = Platform::real_path(file) {
            self.files.entry(real).or_insert_with(|| file.to_owned());
        }
    }

    /// Opening a file again replaces its entry, so that an edit can be tried at once.
    fn add(&mut self, source: String, loaded: Result<Encounter, LoadError>) {
        match loaded {
            Ok(written) => {
                let index = self
                    .entries
                    .iter()
                    .position(|entry| entry.source == source)
                    .unwrap_or(self.entries.len());
                if self.entries.get(index).is_none_or(|entry| entry.written != written) {
                    let terms = Match::as_written(written.clone(), 0);
                    let rating = Rating::of_built_in(&source)
                        .filter(|_| !Platform::is_file(source.as_ref()));
                    let key = if index < BUILT_IN.len() && !Platform::is_file(source.as_ref()) {
                        ScenarioKey::BuiltIn(source.clone())
                    } else {
                        ScenarioKey::of_own(&written)
                    };
                    let taken: Vec<_> =
                        self.entries[..index].iter().filter_map(|it| it.face).collect();
                    let face = preview::Preview::new(&terms).face(&taken);
                    self.entries.splice(
                        index..self.entries.len().min(index + 1),
                        [Entry {
                            source,
                            key,
                            written,
                            changes: Preset::default(),
                            terms,
                            rating,
                            face,
                        }],
                    );
                }
                self.claim_results();
                self.choose(index);
            }
            Err(error) => self.refuse(&error),
        }
    }

    fn show(&mut self, ui: &mut Ui, settings: &Settings) -> Option<Pick> {
        let has_list = !(self.page == Page::Adventures && self.adventures.is_travelling());
        let list = widgets::panel(egui::Panel::left("scenarios"), 330.0, 0);
        let listed = has_list.then(|| list.show(ui, |ui| self.list(ui)).inner).flatten();
        let way = widgets::panel(egui::Panel::top("ways"), 48.0, 8).show(ui, |ui| self.ways(ui));
        // A scenario's scene goes to the very edge.
        let margin = if self.page == Page::Scenario && self.error.is_none() { 0 } else { 20 };
        let frame = egui::Frame::new().fill(theme::BACKDROP).inner_margin(margin);
        let page = egui::CentralPanel::default().frame(frame).show(ui, |ui| match &self.error {
            Some(error) => {
                ui.label(bold("This scenario can't be opened", 22.0).color(theme::BAD));
                ui.label(muted("Mend it and open it again, or pick another scenario."));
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
                let place =
                    format!("Settings, saves and presets are kept in {}", self.folder.0.display());
                match Platform::file_list() {
                    Some(show) if ui.button("Files kept in this browser").clicked() => show(),
                    Some(_) => {}
                    None => _ = ui.label(muted(place)),
                }
                changed.map(Pick::Set)
            }
            None if self.page == Page::Simulator => self.simulate(ui),
            None if self.page == Page::Studies => {
                self.studies.show(ui);
                None
            }
            None if self.page == Page::Reference => {
                rulebook::page(ui, &mut self.search);
                None
            }
            None if self.page == Page::Adventures => self.adventures.show(ui, &mut self.muster),
            None if self.page == Page::Skirmish => {
                if let Some(made) = self.muster.skirmish_page(ui) {
                    self.add(SKIRMISH.to_owned(), made);
                }
                None
            }
            None => self.scenario_page(ui),
        });
        self.faults.append(&mut self.adventures.faults);
        self.rules_dialog(ui.ctx());
        self.open_dialog(ui.ctx());
        self.saved
            .dialog(ui.ctx())
            .map(|opening| Pick::Play(Box::new(opening)))
            .or(page.inner)
            .or(listed)
            .or(way.inner)
    }

    fn choose(&mut self, entry: usize) {
        self.chosen = entry;
        self.error = None;
        if !matches!(self.page, Page::Lab | Page::Simulator) {
            self.page = Page::Scenario;
        }
    }

    fn simulate(&mut self, ui: &mut Ui) -> Option<Pick> {
        let Entry { written, changes, terms: Match { encounter, .. }, .. } =
            self.entries.get(self.chosen)?;
        self.simulator.take_if(|simulator| !simulator.is_for(encounter));
        match self
            .simulator
            .get_or_insert_with(|| {
                Simulator::new(encounter.clone(), self.folder.exports())
                    .measuring(written, &changes.overrides())
            })
            .show(ui)?
        {
            Wish::Watch(record) => return Some(Pick::Play(Box::new(Opening::watch(*record)))),
            Wish::Close => {}
            Wish::Adopt(mut draft) => {
                draft.document.name = format!("{}, tuned", encounter.setup.name);
                let path =
                    files::unused_path(&self.folder.scenarios(), &draft.document.name, "ron");
                match draft.save(&path) {
                    Ok(()) => self.open(&path),
                    Err(error) => self.error = Some(error.to_string()),
                }
            }
        }
        self.page = Page::Scenario;
        self.simulator = None;
        None
    }

    fn open_dialog(&mut self, ctx: &egui::Context) {
        let Some(prompt) = &mut self.prompt else { return };
        let dialog = modal("open").show(ctx, |ui| prompt.show(ui));
        self.prompt.take_if(|_| dialog.should_close() || !matches!(dialog.inner, Answer::Open));
        if let Answer::Chosen(path) = dialog.inner {
            self.open(&path);
        }
    }

    fn rules_dialog(&mut self, ctx: &egui::Context) {
        let Some((panel, entry)) = self.rules.as_mut().zip(self.entries.get_mut(self.chosen))
        else {
            return;
        };
        let dialog = modal("switches").show(ctx, |ui| {
            if let Some(changes) = panel.show(ui, &entry.terms.setup().rules, &entry.changes) {
                let changed =
                    entry.written.with(&changes.overrides()).map_err(|error| error.causes());
                panel.settle(changed.map(|changed| {
                    entry.terms.encounter = changed;
                    entry.changes = changes;
                    entry.rating = None;
                }));
            }
            footer(ui, "Done", |_| {})
        });
        let closes = dialog.inner || dialog.should_close();
        self.rules.take_if(|_| closes);
    }
}
