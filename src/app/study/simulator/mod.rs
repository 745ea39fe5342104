//! The simulator's page: a report that sharpens as battles come in, and studies to run on top.

mod report;
#[cfg(test)]
mod tests;
mod tuning;

use std::{path::PathBuf, sync::Arc};

use bevy_egui::egui::{ScrollArea, Ui};

use super::{
    findings::{self, Saver},
    inquiry::{Inquiry, Kind, Scope},
};
use crate::{
    ai::{Ai, Level},
    app::ui::{
        job::Job,
        theme,
        widgets::{self, muted},
    },
    dice::battle_seed,
    platform::{Background, Platform},
    record::Record,
    scenario::{Draft, Encounter, Override},
    sim::{self, Batch, Changes, Page, Report, Tally},
    words::names,
};

pub use report::verdict_colour;

/// The same in every run, so that a change to a scenario shows without new noise.
const SEED: u64 = 1;
const FIRST_STAGE: u64 = 24;
/// How many battles the page starts with.
const FIRST_BATTLES: u64 = 1_000;

/// Starts a simulation that gives a better report each time that its battles have doubled.
pub fn estimate(encounter: Encounter, batch: Batch) -> Job<Report> {
    Job::in_stages(move |progress, publish| {
        let setup = &*encounter.setup;
        let batch = Batch { progress, ..batch };
        let careless = batch.careless(setup);
        batch.progress.expect(batch.battles + careless.battles);
        let warnings = sim::warnings(&encounter, &batch.changes);
        let report = |tally: &Tally, careless_tally: &Tally| {
            let mut report = Report::new(setup, tally, &batch);
            report.context.add_caveats(warnings.iter().cloned());
            report.with_careless(setup, careless_tally, &careless)
        };
        let mut tally = Tally::new(setup);
        let mut careless_tally = Tally::new(setup);
        while tally.battles < batch.battles {
            let played = tally.battles;
            let stage = (2 * played).clamp(FIRST_STAGE, played + 2_000).min(batch.battles);
            tally = batch.add_to(tally, setup, played..stage);
            if tally.battles == 0 {
                return;
            }
            publish(report(&tally, &careless_tally));
            let played = careless_tally.battles;
            let stage = if stage == batch.battles { u64::MAX } else { stage / 4 };
            careless_tally =
                careless.add_to(careless_tally, setup, played..stage.min(careless.battles));
            // The last report must know of a cancel that ends the loop.
            let is_cancelled = batch.progress.is_cancelled();
            publish(report(&tally, &careless_tally));
            if is_cancelled {
                return;
            }
        }
    })
}

/// With every party at the default level, and no changes.
pub fn usual_batch(battles: u64) -> Batch {
    Batch { battles, seed: SEED, ..Batch::default() }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tab {
    Overview,
    Units,
    Actions,
    Flux,
    Map,
    Compare,
    Sweep,
    Balance,
}

/// What the page asks of whoever shows it.
pub enum Wish {
    Close,
    Watch(Box<Record>),
    Adopt(Box<Draft>),
}

pub struct Simulator {
    pub tab: Tab,
    /// What the button for [`Wish::Adopt`] says.
    pub adoption: &'static str,
    encounter: Encounter,
    battles: u64,
    levels: Vec<Level>,
    /// What the Rules panel has changed.
    changes: Changes,
    run: Job<Report>,
    /// The scenario without those changes.
    written: Encounter,
    comparison: Inquiry,
    sweep: Inquiry,
    tuner: tuning::Tuner,
    /// The battle whose number is typed in, counted from 1.
    picked: u64,
    replay: Option<Job<Record>>,
    saver: Saver,
}

impl Simulator {
    /// It starts at once. `reports` is the folder to export to.
    pub fn new(encounter: Encounter, reports: PathBuf) -> Self {
        let battles = Platform::battles_for_estimate(FIRST_BATTLES);
        Self {
            tab: Tab::Overview,
            adoption: "Use this version",
            battles,
            levels: vec![Level::default(); encounter.setup.parties.len()],
            changes: Changes::default(),
            run: estimate(encounter.clone(), usual_batch(battles)),
            written: encounter.clone(),
            comparison: Inquiry::new(Kind::Compare, &reports),
            sweep: Inquiry::new(Kind::Sweep, &reports),
            tuner: tuning::Tuner::new(&encounter),
            encounter,
            picked: 1,
            replay: None,
            saver: Saver::new(&reports),
        }
    }

    pub fn is_for(&self, encounter: &Encounter) -> bool {
        Arc::ptr_eq(&self.encounter.setup, &encounter.setup)
    }

    /// For when `changes` to `written` have made the version that is being simulated.
    pub fn measuring(mut self, written: &Encounter, changes: &[Override]) -> Self {
        if !changes.is_empty() {
            self.changes.set = changes.iter().map(Override::to_string).collect();
            self.written = written.clone();
            self.comparison.first = names::in_report(&self.changes.set.join("; "));
            self.restart();
        }
        self
    }

    fn batch(&self) -> Batch {
        let changes = self.changes.clone();
        Batch { levels: self.levels.clone(), changes, ..usual_batch(self.battles) }
    }

    fn restart(&mut self) {
        self.run = estimate(self.encounter.clone(), self.batch());
    }

    fn watch(&mut self, battle: u64) {
        let encounter = self.encounter.clone();
        let mut ai = Ai::new(self.levels.clone());
        let replay = move |_| sim::record(&encounter, battle_seed(SEED, battle - 1), &mut ai);
        self.replay = Some(Job::start(replay));
    }

    pub fn show(&mut self, ui: &mut Ui) -> Option<Wish> {
        let mut wish = self
            .replay
            .as_mut()
            .and_then(|job| job.poll().take())
            .map(|record| Wish::Watch(Box::new(record)));
        self.replay.take_if(|job| job.is_done());
        let title = |ui: &mut Ui| {
            _ = widgets::one_line(
                ui,
                widgets::bold(format!("Simulating {}", self.encounter.setup.name), 18.0),
            )
        };
        widgets::split_row(ui, title, |ui| {
            wish = ui.button("Close").clicked().then_some(Wish::Close).or(wish.take())
        });
        self.controls(ui);
        ui.horizontal_wrapped(|ui| {
            for tab in [
                Tab::Overview,
                Tab::Units,
                Tab::Actions,
                Tab::Flux,
                Tab::Map,
                Tab::Compare,
                Tab::Sweep,
                Tab::Balance,
            ] {
                ui.selectable_value(&mut self.tab, tab, names::variant(&tab));
            }
        });
        ui.separator();
        if !self.run.poll().is_done() || self.replay.is_some() {
            ui.ctx().request_repaint_after_secs(0.1);
        }
        let report = self.run.latest().cloned();
        if let Some(words) = report.as_ref().and_then(|report| report.context.interruption())
            && !matches!(self.tab, Tab::Compare | Tab::Sweep | Tab::Balance)
        {
            ui.label(muted(words).color(theme::GOLD));
        }
        if let Some(report) = report.as_ref().filter(|_| self.tab == Tab::Map) {
            report::heat_map(ui, &self.encounter.setup, report);
            return wish;
        }
        let scope = Scope::One { written: self.written.clone(), simulated: self.encounter.clone() };
        let batch = self.batch();
        let shown =
            ScrollArea::vertical().id_salt(self.tab as u8).auto_shrink(false).show(ui, |ui| {
                let tables = |ui: &mut Ui, report: &Report, titles: &[&str]| {
                    report
                        .tables()
                        .iter()
                        .filter(|table| titles.iter().any(|title| table.title.starts_with(title)))
                        .for_each(|table| findings::table(ui, table));
                };
                match (self.tab, &report) {
                    (Tab::Compare, _) => self.comparison.show(ui, &scope, &batch),
                    (Tab::Sweep, _) => self.sweep.show(ui, &scope, &batch),
                    (Tab::Balance, _) => return self.balance(ui),
                    (Tab::Overview, Some(report)) => self.overview(ui, report),
                    (Tab::Units, Some(report)) => {
                        tables(ui, report, &["Parties", "Length", "Units"])
                    }
                    (Tab::Actions, Some(report)) => {
                        tables(ui, report, &["Never", "Actions", "Set off"])
                    }
                    (_, Some(report)) => {
                        report.dice_splits().chart().iter().for_each(|it| findings::chart(ui, it));
                        tables(ui, report, &["Flux", "Timeslots"]);
                    }
                    (_, None) => _ = ui.label(muted("No battle has ended yet.")),
                }
                None
            });
        wish.or(shown.inner)
    }

    fn controls(&mut self, ui: &mut Ui) {
        let before = (self.battles, self.levels.clone());
        let mut runs_again = false;
        ui.horizontal_wrapped(|ui| {
            widgets::compact(ui);
            ui.menu_button(format!("{} battles", self.battles), |ui| {
                [100, 1_000, 10_000, 100_000].into_iter().for_each(|count| {
                    _ = ui.selectable_value(&mut self.battles, count, count.to_string())
                });
            });
            for (party, level) in self.encounter.setup.parties.iter().zip(&mut self.levels) {
                ui.menu_button(
                    format!("{}: {}", crate::words::short(&party.name, 24), level.name()),
                    |ui| {
                        Level::ALL.into_iter().for_each(|choice| {
                            _ = ui.selectable_value(level, choice, choice.name())
                        });
                    },
                );
            }
            if !self.run.is_done() {
                findings::progress(ui, &self.run.progress);
            } else if self.run.progress.is_cancelled() {
                runs_again = ui.button("Run again").clicked();
            }
            if let Some(report) = self.run.latest().filter(|_| self.run.is_done()).cloned() {
                let setup = &self.encounter.setup;
                self.saver.buttons(ui, &setup.name, "report", || Page::of_report(setup, &report));
            }
        });
        self.saver.news(ui);
        if runs_again || before != (self.battles, self.levels.clone()) {
            self.restart();
        }
    }
}
