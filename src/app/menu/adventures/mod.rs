//! The Adventures page: the runs that are under way, and the adventures to set out on.

mod outset;
mod preparation;
mod rewards;
#[cfg(test)]
mod tests;
mod travel;

use std::path::{Path, PathBuf};

use bevy_egui::egui::{ScrollArea, Ui};
use outset::{Offer, Outset};
use travel::Travel;

use super::{Pick, skirmish::Muster};
use crate::{
    app::{
        battle::Home,
        study::findings,
        ui::{
            folder::DataFolder,
            job::Job,
            theme,
            widgets::{self, bold, muted},
        },
    },
    files::{self, Seen},
    modes::adventure::{Bookmark, Journey, Phase, StoredGauntlet},
    platform::{Platform, Storage},
    record::{Match, Record},
    scenario::adventure::{Adventure, BUILT_IN, Manuscript},
    words::count,
};

/// A run in the data folder.
struct Kept {
    file: Seen,
    bookmark: Bookmark,
}

enum View {
    Shelf,
    Outset(Box<Outset>),
    Travel(Box<Travel>),
}

pub struct Adventures {
    folder: DataFolder,
    runs: Vec<Kept>,
    /// Each file or built-in name, with its title and its story.
    sources: Vec<(PathBuf, String, String)>,
    view: View,
    /// Turns a gauntlet of the first release into a run.
    migration: Option<Job<Result<Journey, String>>>,
    /// The run whose Delete has been pressed once.
    doomed: Option<PathBuf>,
    /// Those that are still to be shown.
    pub faults: Vec<String>,
}

fn progress_words(bookmark: &Bookmark) -> String {
    let run = &bookmark.run;
    let place = match run.phase {
        Phase::Finished => "Finished".to_owned(),
        Phase::Defeated if run.is_strict => format!("Ended at {}", bookmark.stage_name()),
        Phase::Choosing { .. } | Phase::Travelling => format!("After {}", bookmark.stage_name()),
        Phase::Preparing | Phase::Fighting | Phase::Defeated => {
            format!("At {}", bookmark.stage_name())
        }
    };
    let heroes: Vec<_> = run.party.units().filter_map(|(_, unit)| unit.name.as_deref()).collect();
    let strict = if run.is_strict { " · strict" } else { "" };
    format!(
        "{place} · {} won · {}{strict}",
        count(run.victories.len() as u64, "stage", "stages"),
        heroes.join(", ")
    )
}

impl Adventures {
    pub fn new(folder: DataFolder) -> Self {
        let mut adventures = Self {
            folder,
            runs: Vec::new(),
            sources: Vec::new(),
            view: View::Shelf,
            migration: None,
            doomed: None,
            faults: Vec::new(),
        };
        adventures.follow_runs();
        adventures
    }

    /// Another window may have gone on with a run.
    pub fn follow_runs(&mut self) {
        let paths = files::list(&self.folder.runs(), "ron");
        self.runs.retain(|kept| !kept.file.has_changed());
        for path in paths {
            if self.runs.iter().all(|kept| kept.file.path != path) {
                let file = Seen::now(&path);
                match Bookmark::load(&path) {
                    Ok(found) => self.runs.extend(found.map(|bookmark| Kept { file, bookmark })),
                    Err(fault) => self.faults.push(fault),
                }
            }
        }
        self.runs.sort_by_key(|kept| (kept.bookmark.run.is_over(), kept.file.path.clone()));
    }

    /// Lists the built-in adventures and those in `files`.
    pub fn list(&mut self, files: impl Iterator<Item = PathBuf>) {
        let all = BUILT_IN.iter().map(|entry| PathBuf::from(entry.name)).chain(files);
        let told = |path: PathBuf| {
            let written = Manuscript::open(&path).map(|it| it.written).unwrap_or_default();
            let stem = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
            let name = if written.name.trim().is_empty() { stem } else { written.name };
            (path, name, written.story.lines().next().unwrap_or_default().to_owned())
        };
        self.sources = all.map(told).collect();
        self.follow_runs();
    }

    pub fn open(&mut self, source: &Path) {
        let offer = Offer::File(
            source.to_owned(),
            Adventure::load(source).map(Into::into).map_err(|it| it.to_string()),
        );
        self.view = View::Outset(Box::new(Outset::new(offer, &self.folder)));
    }

    /// Whether it wants the whole window.
    pub fn is_travelling(&self) -> bool {
        matches!(self.view, View::Travel(_))
    }

    /// The title and the progress of a run that isn't over.
    pub fn unfinished(&self) -> Option<(&str, String)> {
        let kept = self.runs.iter().find(|kept| !kept.bookmark.run.is_over())?;
        Some((&kept.bookmark.adventure.name, progress_words(&kept.bookmark)))
    }

    /// Goes on with that one.
    pub fn resume(&mut self) {
        self.travel(0);
    }

    fn travel(&mut self, run: usize) {
        let Some(Kept { file, bookmark }) = self.runs.get(run) else { return };
        match bookmark.open() {
            Ok(journey) => self.view = View::Travel(Box::new(Travel::new(journey, file.clone()))),
            Err(cause) => {
                self.faults.push(format!("{} can't be opened: {cause}", file.path.display()))
            }
        }
    }

    /// Where a battle on `terms` leads back to, if it is a run's.
    pub fn home_of(&mut self, terms: &Match) -> Option<Home> {
        self.follow_runs();
        let kept = self.runs.iter().find(|kept| kept.bookmark.is_fight(terms))?;
        Some(Home::Adventure { is_strict: kept.bookmark.run.is_strict })
    }

    /// Returns whether `record` was a run's battle.
    pub fn note(&mut self, record: &Record) -> bool {
        self.follow_runs();
        let Some(run) = self.runs.iter().position(|kept| kept.bookmark.is_fight(&record.terms))
        else {
            return false;
        };
        self.travel(run);
        if let View::Travel(travel) = &mut self.view {
            travel.note(record);
            self.faults.extend(travel.fault.take());
        }
        true
    }

    fn begin(&mut self, journey: Journey) -> bool {
        let path = files::unused_path(&self.folder.runs(), journey.adventure.name(), "ron");
        let saved = journey.save(&path).map_err(|fault| self.faults.push(fault.to_string()));
        self.view = View::Travel(Box::new(Travel::new(journey, Seen::now(&path))));
        saved.is_ok()
    }

    pub fn show(&mut self, ui: &mut Ui, muster: &mut Muster) -> Option<Pick> {
        let (pick, closes) = match &mut self.view {
            View::Shelf => return self.shelf(ui),
            View::Travel(travel) => {
                let shown = travel.show(ui, &self.folder);
                self.faults.extend(travel.fault.take());
                shown
            }
            View::Outset(outset) => match outset.show(ui, muster) {
                None => (None, false),
                Some(outset::Wish::Back) => (None, true),
                Some(outset::Wish::Edit(start)) => (Some(Pick::Edit(start)), true),
                Some(outset::Wish::Begin(journey)) => {
                    self.begin(*journey);
                    (None, false)
                }
            },
        };
        if closes {
            self.view = View::Shelf;
            self.follow_runs();
        }
        pick
    }

    fn shelf(&mut self, ui: &mut Ui) -> Option<Pick> {
        let mut pick = None;
        widgets::split_row(
            ui,
            |ui| _ = ui.label(bold("Adventures", 26.0)),
            |ui| {
                let makes =
                    ui.button("Make an adventure").on_hover_text("Chain scenarios of your own");
                pick = makes.clicked().then_some(Pick::Edit(crate::app::editor::Start::Adventure));
            },
        );
        ui.label(muted("One party through many fights, with wounds and rewards carried along. A run is saved as it goes."));
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            self.stored_gauntlet(ui);
            self.runs_so_far(ui);
            widgets::heading(ui, "Set out on");
            let mut opened = None;
            for (path, name, story) in &self.sources {
                opened = opened.or(ui.push_id(path, |ui| card(ui, name, story)).inner.then(|| path.clone()));
            }
            if card(ui, "Gauntlet", "Five generated fights, each harder than the last, fitted to the party that you pick.") {
                self.view = View::Outset(Box::new(Outset::new(Offer::Gauntlet, &self.folder)));
            }
            opened.into_iter().for_each(|path| self.open(&path));
        });
        pick
    }

    fn runs_so_far(&mut self, ui: &mut Ui) {
        if !self.runs.is_empty() {
            widgets::heading(ui, "Your runs");
        }
        let mut resumed = None;
        let mut removed = None;
        for (index, Kept { file, bookmark }) in self.runs.iter().enumerate() {
            let about = |ui: &mut Ui| {
                ui.spacing_mut().item_spacing.y = 1.0;
                widgets::one_line(ui, bold(&bookmark.adventure.name, 15.0));
                widgets::one_line(ui, muted(progress_words(bookmark)));
            };
            let is_doomed = self.doomed.as_ref() == Some(&file.path);
            let buttons = |ui: &mut Ui| {
                if ui.button(if is_doomed { "Really delete" } else { "Delete" }).clicked() {
                    self.doomed = Some(file.path.clone());
                    removed = is_doomed.then(|| file.path.clone());
                }
                let label = if bookmark.run.is_over() { "Look back" } else { "Go on" };
                resumed = resumed.or(ui.add(widgets::primary(label)).clicked().then_some(index));
            };
            widgets::card(ui, |ui| {
                ui.spacing_mut().interact_size.y = 36.0;
                widgets::split_row(ui, |ui| _ = ui.vertical(about), buttons);
            });
        }
        resumed.into_iter().for_each(|run| self.travel(run));
        if let Some(path) = removed {
            self.faults.extend(
                Platform::remove(&path)
                    .err()
                    .map(|it| format!("{} can't be deleted: {it}", path.display())),
            );
            self.follow_runs();
        }
    }

    fn stored_gauntlet(&mut self, ui: &mut Ui) {
        let path = self.folder.gauntlet();
        let Some(job) = &mut self.migration else {
            if Platform::exists(&path)
                && card(
                    ui,
                    "Your gauntlet",
                    "It was begun in an earlier release, and goes on as an adventure.",
                )
            {
                let stored = StoredGauntlet::load(&path).map_err(|fault| self.faults.push(fault));
                self.migration = stored
                    .ok()
                    .flatten()
                    .map(|it| Job::start(move |progress| it.into_journey(&progress)));
            }
            return;
        };
        ui.horizontal(|ui| findings::progress(ui, &job.progress));
        let Some(made) = job.poll().take() else { return };
        self.migration = None;
        match made.map(|journey| self.begin(journey)) {
            Ok(true) => _ = Platform::rename(&path, &files::backup_path(&path)),
            Ok(false) => {}
            Err(cause) => self.faults.push(format!("The gauntlet can't be opened: {cause}")),
        }
    }
}

/// Returns whether it was clicked.
fn card(ui: &mut Ui, title: &str, detail: &str) -> bool {
    let card = widgets::button_card(ui, title, None, |ui| {
        ui.spacing_mut().item_spacing.y = 3.0;
        widgets::one_line(ui, bold(title, 17.0).color(theme::GOLD));
        ui.label(muted(detail));
    });
    card.clicked()
}
