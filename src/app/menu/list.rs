//! The menu's left side: the title, and the scenarios with how hard each is.

use std::{num::NonZeroUsize, path::PathBuf, sync::Arc};

use bevy_egui::egui::{self, Color32, Key, Response, ScrollArea, Ui};

use super::{Menu, Page, Pick, title};
use crate::{
    app::{
        editor::Start,
        study::simulator::verdict_colour,
        ui::{
            job::Job,
            keys,
            path_prompt::{PathPrompt, existing, typed_path},
            theme,
            widgets::{self, bold, muted},
        },
    },
    modes::{Rating, ScenarioKey, tutorial},
    platform::{Background, Dialogs, Platform},
    record,
    scenario::{BUILT_IN, Draft},
    sim::Batch,
};

/// As many as the simulator and the editor's meter play on the same seed, so that all agree.
const RATING_BATTLES: u64 = 1_000;

const OPENED: &[&str] = &["ron", record::EXTENSION];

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
        title::show(ui);
        let margin = egui::Margin { left: 14, right: 14, top: 0, bottom: 12 };
        egui::Frame::new().inner_margin(margin).show(ui, |ui| self.under_title(ui)).inner
    }

    fn under_title(&mut self, ui: &mut Ui) -> Option<Pick> {
        ui.vertical_centered(|ui| ui.label(muted("Unofficial hex battles for Fluxterra")));
        let mut request = None;
        self.saved.continue_card(ui);
        if let Some((name, progress)) = self.adventures.unfinished()
            && invitation(ui, "Continue the adventure", &format!("Go on with {name}"), &progress)
        {
            self.adventures.resume();
            self.page = Page::Adventures;
            self.error = None;
        }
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
                "Twelve short lessons, played on the board.",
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
        // The user's own come first.
        let order: Vec<_> = (BUILT_IN.len()..self.entries.len()).chain(0..BUILT_IN.len()).collect();
        let stepped = self.step(ui, &order);
        stepped.into_iter().for_each(|index| self.choose(index));
        for index in order {
            let card = ui.push_id(index, |ui| self.scenario(ui, index)).inner;
            if stepped == Some(index) || card.gained_focus() {
                card.scroll_to_me(None);
            }
            if card.clicked() {
                // Enter then starts the battle.
                card.surrender_focus();
                self.choose(index);
            }
        }
    }

    /// The entry that an arrow key leads to, unless the key is moving the focus.
    fn step(&self, ui: &Ui, order: &[usize]) -> Option<usize> {
        let is_free = self.page == Page::Scenario && ui.memory(|memory| memory.focused().is_none());
        let at = order.iter().position(|&index| index == self.chosen).filter(|_| is_free)?;
        let mut arrows = [(Key::ArrowUp, -1), (Key::ArrowDown, 1)].into_iter();
        let (_, by) = arrows.find(|&(key, _)| keys::pressed(ui, key))?;
        order.get(at.checked_add_signed(by)?).copied()
    }

    fn scenario(&self, ui: &mut Ui, index: usize) -> Response {
        let entry = &self.entries[index];
        let is_shown = index == self.chosen && self.error.is_none() && self.is_on_scenario();
        let name = &entry.terms.setup().name;
        let about = |ui: &mut Ui| {
            if let Some(face) = entry.face {
                widgets::glyph(ui, face, 34.0, Color32::WHITE);
            }
            ui.vertical(|ui| {
                ui.spacing_mut().item_spacing.y = 1.0;
                widgets::one_line(ui, bold(name, 14.0));
                let rating = entry.rating.as_ref().map_or(muted("Being rated…"), |rating| {
                    muted(rating.to_string()).color(verdict_colour(rating.word))
                });
                widgets::one_line(ui, rating);
            });
        };
        widgets::button_card(ui, name, is_shown.then_some(theme::ACCENT), |ui| {
            ui.spacing_mut().interact_size.y = 34.0;
            ui.spacing_mut().item_spacing.x = 9.0;
            widgets::split_row(ui, about, |ui| {
                if let Some(best) = self.ledger.best(&entry.key).filter(|best| best.has_won) {
                    ui.label(bold("★", 18.0).color(theme::GOLD))
                        .on_hover_text(format!("Your best: {best}"));
                }
            });
        })
    }

    fn opener(&mut self, ui: &mut Ui) {
        ui.add_space(6.0);
        let mut is_entered = false;
        let mut is_clicked = false;
        let is_named = !self.path.trim().is_empty();
        let field = |ui: &mut Ui| {
            let hint = if Platform::takes_drops() {
                "A path or a link, or drop a file"
            } else {
                "A path or a link"
            };
            let field = widgets::field(ui, &mut self.path, hint);
            is_entered = widgets::is_entered(ui, &field);
        };
        widgets::split_row(ui, field, |ui| is_clicked = ui.button("Open").clicked());
        if is_named && (is_clicked || is_entered) {
            let path = existing(typed_path(&self.path), OPENED);
            self.open(&path);
            // A path that has failed stays, to be mended or tried again.
            if self.error.is_none() {
                self.path.clear();
            }
        } else if is_clicked {
            self.prompt =
                Some(PathPrompt::new("Open a file", OPENED, false, &self.folder.scenarios()));
        }
    }
}
