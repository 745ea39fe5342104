//! The row at the top of the menu, which leads to each way to play.

use bevy_egui::egui::{Button, Color32, Ui};

use super::{Menu, Page, Pick};
use crate::{
    app::{
        editor::Start,
        ui::{theme, widgets::bold},
    },
    modes::tutorial,
};

/// Returns whether it was clicked.
fn tab(ui: &mut Ui, label: &str, hint: &str, is_open: bool) -> bool {
    let colour = if is_open { theme::ACCENT } else { theme::TEXT };
    let tab = ui.add(Button::new(bold(label, 14.0).color(colour))).on_hover_text(hint);
    if is_open {
        let line = tab.rect.shrink(8.0).x_range();
        ui.painter().hline(line, tab.rect.bottom() + 2.0, (3.0, theme::ACCENT));
    }
    tab.clicked()
}

impl Menu {
    pub(super) fn ways(&mut self, ui: &mut Ui) -> Option<Pick> {
        let mut pick = None;
        ui.horizontal_centered(|ui| {
            ui.visuals_mut().widgets.inactive.weak_bg_fill = Color32::TRANSPARENT;
            self.page_tab(ui, Page::Scenario, "Scenarios", "Set fights, and your own");
            if tab(ui, "Tutorial", "Short lessons, played on the board", false) {
                pick = Some(Pick::begin(tutorial::terms()));
            }
            self.page_tab(ui, Page::Skirmish, "Skirmish", "A new fight for the heroes you pick");
            self.page_tab(
                ui,
                Page::Adventures,
                "Adventures",
                "Many fights with one party, which grows",
            );
            if tab(ui, "Editor", "Make your own maps, monsters and fights", false) {
                pick = Some(Pick::Edit(Start::Blank));
            }
            self.page_tab(ui, Page::Studies, "Studies", "Who is too strong, and what a rule does");
            self.page_tab(ui, Page::Saved, "Saved battles", "Play on, or watch a replay");
            self.page_tab(ui, Page::Reference, "Rulebook", "Search the rules");
            self.page_tab(ui, Page::Settings, "Settings", "Pace, sound, scale and the AI");
        });
        pick
    }

    fn page_tab(&mut self, ui: &mut Ui, page: Page, label: &str, hint: &str) {
        let is_open = self.page == page || (page == Page::Scenario && self.is_on_scenario());
        if tab(ui, label, hint, is_open) {
            self.page = page;
            self.error = None;
            self.saved.refresh();
            self.adventures.follow_runs();
        }
    }

    pub(super) fn is_on_scenario(&self) -> bool {
        matches!(self.page, Page::Scenario | Page::Lab | Page::Simulator)
    }
}
