//! The menu: the scenarios, each with a map and a briefing, and who plays which party.

use std::{path::Path, sync::Arc};

use bevy::prelude::Resource;
use bevy_egui::egui::{
    self, Align, Color32, Layout, Rect, RichText, ScrollArea, Sense, Ui, Vec2, vec2,
};

use crate::{
    app::{
        art::Art,
        panels::widgets::{self, bold, muted},
        play::{Match, Viewport},
        theme,
    },
    battle::{Audience, Battle, Presence},
    content::{Control, Look, Objective},
    dice::fresh_seed,
    scenario::{self, BUILT_IN, LoadError},
    words::{count, describe},
};

struct Entry {
    /// A built-in name or a path.
    source: String,
    terms: Match,
}

#[derive(Resource)]
pub struct Menu {
    entries: Vec<Entry>,
    chosen: usize,
    path: String,
    error: Option<String>,
}

impl Default for Menu {
    fn default() -> Self {
        let mut menu = Self { entries: Vec::new(), chosen: 0, path: String::new(), error: None };
        for entry in BUILT_IN {
            menu.add(entry.name.to_owned(), scenario::parse(entry.name, entry.text, &[]));
        }
        menu.chosen = 0;
        menu
    }
}

impl Menu {
    pub fn refuse(&mut self, error: &LoadError) {
        self.error = Some(error.to_string());
    }

    pub fn open(&mut self, path: &Path) {
        self.path = path.display().to_string();
        self.add(self.path.clone(), scenario::load(path, &[]));
    }

    /// Opening a file again replaces its entry, so that an edit can be tried at once.
    fn add(&mut self, source: String, loaded: Result<crate::content::Setup, LoadError>) {
        match loaded {
            Ok(setup) => {
                self.entries.retain(|entry| entry.source != source);
                self.entries.push(Entry { source, terms: Match::as_written(Arc::new(setup), 0) });
                (self.chosen, self.error) = (self.entries.len() - 1, None);
            }
            Err(error) => self.refuse(&error),
        }
    }

    /// Returns the battle to begin, once one is asked for.
    pub fn show(&mut self, ui: &mut Ui) -> Option<Match> {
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
            None => briefing(ui, &mut self.entries.get_mut(self.chosen)?.terms),
        });
        page.inner
    }

    fn list(&mut self, ui: &mut Ui) {
        ui.label(bold("Fluxhex", 34.0));
        ui.horizontal(|ui| {
            for flux in crate::content::Flux::ALL {
                widgets::die(ui, Some(flux), 20.0);
            }
        });
        ui.label(muted("Unofficial hex battles for Fluxterra"));
        ui.add_space(14.0);
        egui::Panel::bottom("open")
            .frame(egui::Frame::NONE)
            .resizable(false)
            .show_separator_line(false)
            .show(ui, |ui| self.opener(ui));
        widgets::heading(ui, "Scenarios");
        ScrollArea::vertical().show(ui, |ui| {
            for (index, Entry { terms, .. }) in self.entries.iter().enumerate() {
                let outline =
                    (index == self.chosen && self.error.is_none()).then_some(theme::ACCENT);
                let card = widgets::button_card(ui, &terms.setup.name, outline, |ui| {
                    widgets::one_line(ui, bold(&terms.setup.name, 15.0));
                    let parties: Vec<_> =
                        terms.setup.parties.iter().map(|party| party.name.as_str()).collect();
                    widgets::one_line(ui, muted(parties.join(" · ")));
                });
                if card.clicked() {
                    (self.chosen, self.error) = (index, None);
                }
            }
        });
    }

    fn opener(&mut self, ui: &mut Ui) {
        widgets::heading(ui, "Your own scenario");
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

fn briefing(ui: &mut Ui, terms: &mut Match) -> Option<Match> {
    let battle = Battle::new(Arc::clone(&terms.setup));
    ui.label(bold(&terms.setup.name, 26.0));
    let lower = egui::Panel::bottom("briefing")
        .frame(egui::Frame::NONE)
        .resizable(false)
        .show_separator_line(false);
    let begun = lower.exact_size((ui.available_height() * 0.4).min(250.0)).show(ui, |ui| {
        ui.add_space(12.0);
        ui.columns_const(|[story, sides]| {
            ScrollArea::vertical().id_salt("story").show(story, |ui| {
                ui.set_width((ui.available_width() - 24.0).max(0.0));
                ui.with_layout(Layout::top_down(Align::Min), |ui| {
                    ui.label(
                        RichText::new(&terms.setup.briefing).size(14.0).line_height(Some(20.0)),
                    )
                });
            });
            let height = (sides.available_height() - 50.0).max(0.0);
            ScrollArea::vertical().id_salt("sides").max_height(height).auto_shrink(false).show(
                sides,
                |ui| {
                    for (party, control) in terms.setup.party_ids().zip(&mut terms.controls) {
                        let goal = describe::goal(&battle, terms.setup.party(party).team);
                        let units = count(
                            battle
                                .members(party)
                                .filter(|unit| unit.is_on_board() && !unit.concealed)
                                .count() as u64,
                            "unit",
                            "units",
                        );
                        widgets::party_control(
                            ui,
                            &battle,
                            party,
                            &format!("{units} · {goal}"),
                            control,
                        );
                    }
                },
            );
            let label = if terms.controls.contains(&Control::Player) {
                "Start battle"
            } else {
                "Watch battle"
            };
            sides.add_sized([sides.available_width(), 42.0], widgets::primary(label)).clicked()
        })
    });
    map_preview(ui, &battle, terms);
    begun.inner.then(|| Match { seed: fresh_seed(), ..terms.clone() })
}

fn map_preview(ui: &mut Ui, battle: &Battle, terms: &Match) {
    let (area, _) = ui.allocate_exact_size(ui.available_size().max(Vec2::ZERO), Sense::hover());
    let mut viewport = Viewport::default();
    viewport.frame(area, battle.board());
    let square = |hex, size: f32| {
        Rect::from_center_size(viewport.hex_on_screen(hex), Vec2::splat(size * viewport.zoom))
    };
    let painter = ui.painter_at(area);
    let mut tiles: Vec<_> = battle
        .board()
        .hexes()
        .filter_map(|hex| Some((battle.terrain_at(hex)?.look, hex)))
        .collect();
    // Like tiles go together, so that they are drawn in one batch.
    tiles.sort_by_key(|&(look, hex)| (look as u8, crate::app::art::scatter(hex) % 3));
    for (look, hex) in tiles.into_iter().filter(|&(look, _)| look != Look::Void) {
        widgets::paint(
            &painter,
            Art::tile(look, battle.setup().theme, hex),
            square(hex, 2.0),
            Color32::WHITE,
        );
    }
    for (_, objective) in &terms.setup.objectives {
        if let Objective::Reach(places) = objective {
            places.iter().for_each(|&hex| {
                widgets::paint(&painter, Art::Glyph("flag"), square(hex, 1.0), theme::GOLD)
            });
        }
    }
    // A concealed unit shows only if it is hidden from nobody who will play.
    let players =
        terms.setup.party_ids().filter(|party| terms.controls[party.index()] == Control::Player);
    let audiences: Vec<_> =
        players.map(|party| Audience::Team(terms.setup.party(party).team)).collect();
    for unit in battle.units().iter().filter(|unit| unit.presence == Presence::OnBoard) {
        if audiences.iter().all(|&audience| battle.can_see(audience, unit)) {
            widgets::paint_token(&painter, battle, unit, square(unit.hex, 1.45), 1.0);
        }
    }
}

#[cfg(test)]
mod tests {
    use egui_kittest::{Harness, kittest::Queryable};

    use super::*;

    fn harness() -> Harness<'static, (Menu, Option<Match>)> {
        let show = |ui: &mut Ui, (menu, begun): &mut (Menu, Option<Match>)| {
            if theme::ensure(ui.ctx()) {
                *begun = menu.show(ui).or(begun.take());
            }
        };
        Harness::builder()
            .with_size(vec2(1280.0, 720.0))
            .build_ui_state(show, (Menu::default(), None))
    }

    #[test]
    fn a_scenario_is_picked_and_any_party_given_to_a_person_or_the_ai() {
        let mut harness = harness();
        for label in ["Ford at Dusk", "Wolves: Person", "Wardens: AI", "Start battle"] {
            harness.get_by_role_and_label(egui::accesskit::Role::Button, label).click();
            harness.run();
        }
        let begun = harness.state().1.as_ref().unwrap();
        assert_eq!(begun.setup.name, "Ford at Dusk");
        assert_eq!(begun.controls, [Control::Ai, Control::Ai, Control::Player]);
    }

    #[test]
    fn a_wrong_file_is_shown_with_its_line_and_column() {
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, "(\n  nam: \"Oops\")").unwrap();
        let mut harness = harness();
        harness.state_mut().0.open(file.path());
        harness.run();
        assert!(
            harness.query_all_by_label_contains(":2:3: unknown field \"nam\"").next().is_some()
        );
    }
}
