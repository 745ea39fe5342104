//! The menu's left side: the ways to play, and the scenarios with how hard each is.

use std::{num::NonZeroUsize, path::PathBuf, sync::Arc};

use bevy_egui::egui::{self, Button, ScrollArea, Ui};

use super::{Menu, Page, Pick};
use crate::{
    app::{
        editor::Start,
        study::simulator::verdict_colour,
        ui::{
            job::Job,
            path_prompt::{existing, typed_path},
            theme,
            widgets::{self, bold, muted},
        },
    },
    content::Flux,
    modes::{Rating, ScenarioKey, tutorial},
    platform::{Background, Dialogs, Platform},
    record,
    scenario::{BUILT_IN, Draft},
    sim::Batch,
};

/// As many as the simulator and the editor's meter play on the same seed, so that all agree.
const RATING_BATTLES: u64 = 1_000;

/// A card that stands out. Returns whether it was clicked.
pub fn invitation(ui: &mut Ui, label: &str, title: &str, detail: &str) -> bool {
    let card = widgets::button_card(ui, label, Some(theme::GOLD), |ui| {
        ui.spacing_mut().item_spacing.y = 2.0;
        widgets::one_line(ui, bold(title, 14.0).color(theme::GOLD));
        widgets::one_line(ui, muted(detail));
    });
    card.clicked()
}

impl Menu {
    pub(super) fn list(&mut self, ui: &mut Ui) -> Option<Pick> {
        widgets::split_row(
            ui,
            |ui| _ = ui.label(bold("Fluxhex", 30.0)),
            |ui| {
                ui.spacing_mut().item_spacing.x = 3.0;
                Flux::ALL.into_iter().rev().for_each(|flux| _ = widgets::die(ui, Some(flux), 20.0));
            },
        );
        ui.label(muted("Unofficial hex battles for Fluxterra"));
        let mut request = self.ways(ui);
        self.saved.continue_card(ui);
        if let Some(path) = self.orphans.first()
            && invitation(
                ui,
                "Recover a draft",
                "Recover a draft",
                "The editor was closed with unsaved work.",
            )
        {
            request = Some(Pick::Edit(Start::File(path.clone())));
        }
        if self.saved.is_empty()
            && self.ledger.best(&ScenarioKey::Tutorial).is_none()
            && invitation(
                ui,
                "Learn to play",
                "New to Fluxterra? Learn to play",
                "Eight short lessons, played on the board.",
            )
        {
            request = Some(Pick::begin(tutorial::terms()));
        }
        egui::Panel::bottom("open")
            .frame(egui::Frame::NONE)
            .resizable(false)
            .show_separator_line(false)
            .show(ui, |ui| self.opener(ui));
        widgets::heading(ui, "Scenarios, and how often the AI wins them");
        self.rate_next(ui);
        ScrollArea::vertical().show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 4.0;
            request = self.unready_scenarios(ui).or(request.take());
            self.scenarios(ui);
        });
        request
    }

    /// A click leads to the editor, or to the reason why even that can't read the file.
    fn unready_scenarios(&mut self, ui: &mut Ui) -> Option<Pick> {
        let is_clicked = |path: &&PathBuf| {
            let name = path.file_stem().unwrap_or_default().to_string_lossy();
            let card = ui.push_id(path, |ui| {
                widgets::button_card(ui, &name, None, |ui| {
                    widgets::split_row(
                        ui,
                        |ui| _ = widgets::one_line(ui, bold(name.as_ref(), 13.5)),
                        |ui| _ = ui.label(muted("Has problems").color(theme::BAD)),
                    );
                })
            });
            card.inner.clicked()
        };
        let path = self.unready.iter().filter(is_clicked).reduce(|first, _| first)?.clone();
        let readable = Draft::open(&path).map_err(|error| self.refuse(&error));
        readable.ok().map(|_| Pick::Edit(Start::File(path)))
    }

    fn ways(&mut self, ui: &mut Ui) -> Option<Pick> {
        let mut request = None;
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing = egui::vec2(4.0, 4.0);
            ui.spacing_mut().button_padding.x = 10.0;
            request = ui.button("Tutorial").clicked().then(|| Pick::begin(tutorial::terms()));
            let mut page = |ui: &mut Ui, page, label| {
                if ui.add(Button::new(label).selected(self.page == page)).clicked() {
                    self.page = page;
                    self.error = None;
                    self.saved.refresh();
                }
            };
            page(ui, Page::Skirmish, "Skirmish");
            page(ui, Page::Gauntlet, "Gauntlet");
            request = ui
                .button("Editor")
                .clicked()
                .then_some(Pick::Edit(Start::Blank))
                .or(request.take());
            page(ui, Page::Saved, "Saved battles");
            page(ui, Page::Reference, "Rulebook");
            page(ui, Page::Settings, "Settings");
        });
        request
    }

    /// Rates, one at a time and on one core, the scenarios that have no rating.
    fn rate_next(&mut self, ui: &Ui) {
        let Some(entry) = self.entries.iter_mut().find(|entry| entry.rating.is_none()) else {
            return;
        };
        self.rating.take_if(|(setup, _)| !Arc::ptr_eq(setup, entry.terms.setup()));
        let (_, job) = self.rating.get_or_insert_with(|| {
            let setup = Arc::clone(entry.terms.setup());
            let batch = |progress| Batch {
                battles: Platform::battles_for_estimate(RATING_BATTLES),
                seed: 1,
                threads: Some(NonZeroUsize::MIN),
                progress,
                ..Batch::default()
            };
            (
                Arc::clone(&setup),
                Job::start(move |progress| Rating::measure(&setup, &batch(progress))),
            )
        });
        entry.rating = job.poll().take();
        ui.ctx().request_repaint_after_secs(0.3);
    }

    fn scenarios(&mut self, ui: &mut Ui) {
        let mut clicked = None;
        // The user's own come first.
        for index in (BUILT_IN.len()..self.entries.len()).chain(0..BUILT_IN.len()) {
            let Some(entry) = self.entries.get(index) else { continue };
            let is_shown = index == self.chosen
                && self.error.is_none()
                && matches!(self.page, Page::Scenario | Page::Lab | Page::Simulator);
            let name = &entry.terms.setup().name;
            let card = ui.push_id(index, |ui| {
                widgets::button_card(ui, name, is_shown.then_some(theme::ACCENT), |ui| {
                    widgets::split_row(
                        ui,
                        |ui| _ = widgets::one_line(ui, bold(name, 13.5)),
                        |ui| {
                            if let Some(rating) = &entry.rating {
                                ui.label(
                                    muted(rating.to_string()).color(verdict_colour(rating.word)),
                                );
                            }
                            if let Some(best) =
                                self.ledger.best(&entry.key).filter(|best| best.has_won)
                            {
                                ui.label(bold("★", 12.0).color(theme::GOLD))
                                    .on_hover_text(format!("Your best: {best}"));
                            }
                        },
                    );
                })
            });
            clicked = card.inner.clicked().then_some(index).or(clicked);
        }
        clicked.into_iter().for_each(|index| self.choose(index));
    }

    fn opener(&mut self, ui: &mut Ui) {
        ui.add_space(6.0);
        let mut is_entered = false;
        let mut is_clicked = false;
        let is_named = !self.path.trim().is_empty();
        let field = |ui: &mut Ui| {
            let hint = if Platform::takes_drops() {
                "Type a file's path, or drop it here"
            } else {
                "Type a file's path"
            };
            let field = widgets::field(ui, &mut self.path, hint);
            is_entered = widgets::is_entered(ui, &field);
        };
        widgets::split_row(ui, field, |ui| {
            is_clicked = ui.add_enabled(is_named, Button::new("Open")).clicked()
        });
        if is_named && (is_clicked || is_entered) {
            self.open(&existing(typed_path(&self.path), &["ron", record::EXTENSION]));
        }
    }
}
