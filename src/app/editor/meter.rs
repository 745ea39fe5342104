//! The live difficulty meter, and the list of problems.

use bevy_egui::egui::{Button, Frame, Panel, RichText, ScrollArea, Ui};

use super::{
    Editor,
    dialogs::Dialog,
    forms::{Focus, plain_cause},
};
use crate::{
    app::{
        study::simulator::{Simulator, Tab, estimate, usual_batch, verdict_colour},
        ui::{
            job::Job,
            theme,
            widgets::{self, bold, muted},
        },
    },
    platform::{Background, Platform},
    scenario::Encounter,
    sim::Report,
    words::{count, percent},
};

const BATTLES: u64 = 1_000;

#[derive(Default)]
pub struct Meter {
    run: Option<Job<Report>>,
    /// It stays up, dimmed, until the next run has one, so that the meter doesn't blink.
    report: Option<Report>,
    is_stale: bool,
}

impl Meter {
    pub fn restart(&mut self, encounter: Option<&Encounter>) {
        self.run = encounter.map(|encounter| {
            estimate(encounter.clone(), usual_batch(Platform::battles_for_estimate(BATTLES)))
        });
        self.report.take_if(|_| encounter.is_none());
        self.is_stale = true;
    }

    pub fn show(&mut self, ui: &mut Ui) {
        if let Some(run) = &mut self.run {
            if let Some(report) = run.poll().take() {
                self.report = Some(report);
                self.is_stale = false;
            }
            if !run.is_done() {
                ui.ctx().request_repaint_after_secs(0.08);
            }
        }
        ui.set_min_height(95.0);
        ui.spacing_mut().item_spacing.y = 3.0;
        let Some(Report { headline, careless, mean_rounds, context, .. }) = &self.report else {
            ui.label(bold("Difficulty", 22.0).color(theme::MUTED));
            ui.label(muted(if self.run.is_some() {
                "Simulating…"
            } else {
                "It shows here once there are no problems. Start with a unit on each side."
            }));
            return;
        };
        ui.multiply_opacity(if self.is_stale { 0.5 } else { 1.0 });
        let colour = verdict_colour(headline.difficulty);
        let wins = bold(format!("{} to win", percent(headline.win_rate)), 16.0);
        widgets::split_row(
            ui,
            |ui| _ = ui.label(bold(headline.difficulty.to_string(), 22.0).color(colour)),
            |ui| _ = ui.label(wins),
        );
        widgets::meter(ui, headline.win_rate, ui.available_width(), colour);
        let line = |ui: &mut Ui, text: String| widgets::one_line(ui, muted(text).size(11.5));
        let careless = careless.as_ref().map_or(String::new(), |careless| {
            format!(" · careless play wins {}", percent(careless.win_rate))
        });
        line(ui, format!("{} that anyone goes down{careless}", percent(headline.anyone_down)));
        let [low, high] = headline.interval.map(percent);
        let battles = count(headline.battles, "battle", "battles");
        line(ui, format!("Likely {low} to {high} · {battles} · {mean_rounds:.1} rounds"));
        // The line is there even when it is empty, so that the buttons below don't move.
        let caveats = (!context.caveats.is_empty())
            .then(|| count(context.caveats.len() as u64, "caveat", "caveats"));
        let notes: Vec<_> = headline.draws().into_iter().chain(caveats).collect();
        let colour = if headline.draws().is_some() { theme::GOLD } else { theme::MUTED };
        let notes = widgets::one_line(ui, muted(notes.join(" · ")).size(11.5).color(colour));
        if !context.caveats.is_empty() {
            notes.on_hover_text(context.caveats.join("\n"));
        }
    }
}

impl Editor {
    pub(super) fn meter(&mut self, ui: &mut Ui) {
        widgets::card(ui, |ui| {
            ui.scope(|ui| self.meter.show(ui));
            ui.horizontal(|ui| {
                widgets::compact(ui);
                for (label, tab) in [("Full report", Tab::Overview), ("Balance", Tab::Balance)] {
                    let button =
                        ui.add_enabled(self.review.encounter.is_some(), Button::new(label));
                    if let Some(encounter) =
                        self.review.encounter.clone().filter(|_| button.clicked())
                    {
                        let mut simulator = Simulator::new(encounter, self.folder.exports());
                        simulator.tab = tab;
                        simulator.adoption = "Show it on the map";
                        self.dialog = Some(Dialog::Simulator(Box::new(simulator)));
                    }
                }
            });
        });
    }

    /// A strip of one height, so that the map doesn't move as problems come and go.
    pub(super) fn problems(&mut self, ui: &mut Ui) {
        let strip =
            Panel::bottom("problems").frame(Frame::new().fill(theme::PANEL).inner_margin(8));
        let mut clicked = None;
        strip.resizable(false).exact_size(76.0).show(ui, |ui| {
            let problems =
                self.review.problems.iter().map(|problem| (problem, "Problem", theme::BAD));
            let all: Vec<_> = problems
                .chain(self.review.warnings.iter().map(|warning| (warning, "Warning", theme::GOLD)))
                .collect();
            if all.is_empty() {
                ui.label(muted("No problems."));
            }
            ui.spacing_mut().item_spacing.y = 2.0;
            ScrollArea::vertical().min_scrolled_height(0.0).auto_shrink(false).show_rows(
                ui,
                18.0,
                all.len(),
                |ui, shown| {
                    for &(problem, kind, colour) in &all[shown] {
                        let text = RichText::new(format!("{kind}: {}", plain_cause(problem)))
                            .size(12.0)
                            .color(colour);
                        if ui
                            .add(
                                Button::new(text)
                                    .frame(false)
                                    .truncate()
                                    .min_size([0.0, 18.0].into()),
                            )
                            .clicked()
                        {
                            clicked = Some(Focus::of(problem, &self.draft));
                        }
                    }
                },
            );
        });
        clicked.into_iter().for_each(|focus| self.focus_on(focus));
    }
}
