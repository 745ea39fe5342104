//! The chosen scenario: its title, the tools that work on it, and its briefing.

use std::path::PathBuf;

use bevy_egui::egui::{Frame, RichText, Ui, vec2};

use super::{Entry, Menu, Page, Pick, SKIRMISH, briefing};
use crate::{
    app::{
        editor::Start,
        study::{
            lab,
            rules_panel::{self, RulesPanel},
        },
        ui::{
            share, theme,
            widgets::{self, bold, muted},
        },
    },
    battle::{Audience, Battle},
    scenario::Preset,
};

impl Menu {
    pub(super) fn scenario_page(&mut self, ui: &mut Ui) -> Option<Pick> {
        if self.page == Page::Lab {
            let terms = &self.entries.get(self.chosen)?.terms;
            let battle = Battle::new(terms.setup().clone());
            if lab::show(ui, &terms.encounter, &battle.view(Audience::Gm)) {
                self.page = Page::Scenario;
            }
            return None;
        }
        let edited = Frame::new().inner_margin(vec2(16.0, 6.0)).show(ui, |ui| self.heading(ui));
        let begun = briefing::show(ui, &mut self.entries.get_mut(self.chosen)?.terms);
        edited.inner.map(Pick::Edit).or(begun.map(Pick::begin))
    }

    /// Returns what to open in the editor, if that is asked for.
    fn heading(&mut self, ui: &mut Ui) -> Option<Start> {
        let Entry { terms, source, key, written, rating, .. } = self.entries.get(self.chosen)?;
        let rules = &terms.setup().rules;
        let facts: Vec<_> = [
            rating.as_ref().map(|rating| rating.in_full()),
            Some(format!("{} dice", rules.dice.name())),
            self.ledger.best(key).map(|best| format!("Your best: {best}")),
        ]
        .into_iter()
        .flatten()
        .collect();
        let mut edits = false;
        let title = |ui: &mut Ui| _ = widgets::one_line(ui, bold(&terms.setup().name, 26.0));
        ui.spacing_mut().item_spacing.y = 0.0;
        widgets::split_row(ui, title, |ui| {
            edits = ui.button("Edit").clicked();
            share::button(ui, Some(&terms.encounter));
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
        widgets::one_line(ui, muted(facts.join(" · ")));
        edits.then(|| match source.as_str() {
            SKIRMISH => Start::Draft(Box::new(written.draft())),
            file => Start::File(PathBuf::from(file)),
        })
    }
}
