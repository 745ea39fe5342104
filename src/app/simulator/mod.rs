//! The simulator's page: a report that sharpens as battles come in, and studies to run on top.

mod report;
mod studies;
#[cfg(test)]
mod tests;

use std::{path::PathBuf, sync::Arc};

use bevy_egui::egui::{self, ScrollArea, Ui};

pub use report::verdict_colour;

use super::{
    job::Job,
    panels::widgets::{self, muted},
    play::Opening,
    theme,
};
use crate::{
    ai::{Ai, Level},
    content::Setup,
    dice::battle_seed,
    files,
    scenario::{Draft, Encounter},
    sim::{self, Batch, Page, Progress, Report, Tally, home_party},
};

/// The same in every run, so that a change to a scenario shows without new noise.
const SEED: u64 = 1;
const FIRST_STAGE: u64 = 24;

/// Starts a simulation that gives a better report each time that its battles have doubled.
pub fn estimate(setup: Arc<Setup>, battles: u64, levels: Vec<Level>) -> Job<Report> {
    Job::in_stages(move |progress, publish| {
        let batch = Batch { battles, seed: SEED, threads: None, levels, progress };
        let careless = batch.careless(&setup);
        batch.progress.expect(battles + careless.battles);
        let mut tallies = [Tally::new(&setup), Tally::new(&setup)];
        while tallies[0].battles < battles && !batch.progress.is_cancelled() {
            let stage = (2 * tallies[0].battles)
                .clamp(FIRST_STAGE, tallies[0].battles + 2_000)
                .min(battles);
            for (side, batch) in [&batch, &careless].into_iter().enumerate() {
                let end = if stage == battles {
                    batch.battles
                } else {
                    (stage >> (2 * side)).min(batch.battles)
                };
                tallies[side] =
                    batch.tally(&setup, tallies[side].battles..end).merged(&tallies[side]);
                let careless = Some(Report::new(&setup, &tallies[1], SEED).headline)
                    .filter(|headline| headline.battles > 0);
                if tallies[0].battles > 0 {
                    publish(Report { careless, ..Report::new(&setup, &tallies[0], SEED) });
                }
            }
        }
    })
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
    Watch(Box<Opening>),
    Adopt(Box<Draft>),
}

pub struct Simulator {
    pub tab: Tab,
    encounter: Encounter,
    battles: u64,
    levels: Vec<Level>,
    run: Job<Report>,
    studies: studies::Studies,
    /// The battle whose number is typed in, counted from 1.
    picked: u64,
    replay: Option<Job<Opening>>,
    reports: PathBuf,
    exported: Option<Result<String, String>>,
}

impl Simulator {
    /// It starts at once. `reports` is the folder to export to.
    pub fn new(encounter: Encounter, reports: PathBuf) -> Self {
        let (battles, levels) = (
            if cfg!(test) { 100 } else { 1_000 },
            vec![Level::default(); encounter.setup.parties.len()],
        );
        let run = estimate(Arc::clone(&encounter.setup), battles, levels.clone());
        Self {
            tab: Tab::Overview,
            encounter,
            battles,
            levels,
            run,
            studies: studies::Studies::default(),
            picked: 1,
            replay: None,
            reports,
            exported: None,
        }
    }

    pub fn is_for(&self, encounter: &Encounter) -> bool {
        Arc::ptr_eq(&self.encounter.setup, &encounter.setup)
    }

    fn batch(&self) -> Batch {
        Batch { battles: self.battles, seed: SEED, levels: self.levels.clone(), ..Batch::default() }
    }

    fn play(&self) -> String {
        self.levels[home_party(&self.encounter.setup).index()].play()
    }

    fn watch(&mut self, battle: u64) {
        let (encounter, mut ai) = (self.encounter.clone(), Ai::new(self.levels.clone()));
        let replay = move |_| Opening {
            record: sim::record(&encounter, battle_seed(SEED, battle - 1), &mut ai),
            is_replay: true,
            file: None,
        };
        self.replay = Some(Job::start(replay));
    }

    pub fn show(&mut self, ui: &mut Ui) -> Option<Wish> {
        let mut wish = self
            .replay
            .as_mut()
            .and_then(|job| job.poll().take())
            .map(|opening| Wish::Watch(Box::new(opening)));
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
                ui.selectable_value(&mut self.tab, tab, format!("{tab:?}"));
            }
        });
        ui.separator();
        if !self.run.poll().is_done() || self.replay.is_some() {
            ui.ctx().request_repaint_after_secs(0.1);
        }
        let report = self.run.latest().cloned();
        if let Some(report) = report.as_ref().filter(|_| self.tab == Tab::Map) {
            report::heat_map(ui, &self.encounter.setup, report);
            return wish;
        }
        let shown =
            ScrollArea::vertical().id_salt(self.tab as u8).auto_shrink(false).show(ui, |ui| {
                let tables = |ui: &mut Ui, report: &Report, titles: &[&str]| {
                    report
                        .tables()
                        .iter()
                        .filter(|table| titles.iter().any(|title| table.title.starts_with(title)))
                        .for_each(|table| report::table(ui, table));
                };
                match (self.tab, &report) {
                    (Tab::Compare | Tab::Sweep | Tab::Balance, _) => return self.study(ui),
                    (Tab::Overview, Some(report)) => self.overview(ui, report),
                    (Tab::Units, Some(report)) => {
                        tables(ui, report, &["Parties", "Length", "Units"])
                    }
                    (Tab::Actions, Some(report)) => tables(ui, report, &["Never", "Actions"]),
                    (_, Some(report)) => tables(ui, report, &["Flux", "Timeslots"]),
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
                progress(ui, &self.run.progress);
            } else if self.run.progress.is_cancelled() {
                runs_again = ui.button("Run again").clicked();
            }
            if let Some(report) = self.run.latest().filter(|_| self.run.is_done()).cloned() {
                self.export_buttons(
                    ui,
                    || Page::of_report(&self.encounter.setup, &report, &self.play()),
                    "report",
                )
                .into_iter()
                .for_each(|done| self.exported = Some(done));
            }
        });
        match &self.exported {
            Some(Ok(news)) => _ = ui.label(muted(news).color(theme::GOOD)),
            Some(Err(fault)) => _ = ui.label(muted(fault).color(theme::BAD)),
            None => {}
        }
        if runs_again || before != (self.battles, self.levels.clone()) {
            self.run =
                estimate(Arc::clone(&self.encounter.setup), self.battles, self.levels.clone());
        }
    }

    fn export_buttons(
        &self,
        ui: &mut Ui,
        page: impl Fn() -> Page,
        kind: &str,
    ) -> Option<Result<String, String>> {
        let extension = ["csv", "html"].map(|extension| {
            ui.button(format!("Save {kind} as {}", extension.to_uppercase()))
                .clicked()
                .then_some(extension)
        });
        let extension = extension.into_iter().flatten().next()?;
        let path = files::unused_path(
            &self.reports,
            &format!("{} {kind}", self.encounter.setup.name),
            extension,
        );
        let bytes = if extension == "csv" {
            sim::to_csv(&page())
        } else {
            sim::to_html(&page()).into_bytes()
        };
        Some(
            files::write_atomically(&path, &bytes)
                .map(|()| format!("Saved as {}", path.display()))
                .map_err(|error| error.to_string()),
        )
    }
}

/// A bar with a button to stop, which keeps what has been played.
pub fn progress(ui: &mut Ui, progress: &Progress) {
    let (done, planned) = progress.counts();
    if ui.button("Stop").clicked() {
        progress.cancel();
    }
    let bar = widgets::meter(ui, done as f64 / planned.max(1) as f64, 140.0, theme::ACCENT);
    ui.painter().rect_stroke(bar.rect, 3.0, (1.0, theme::LINE), egui::StrokeKind::Outside);
    ui.ctx().request_repaint_after_secs(0.1);
}
