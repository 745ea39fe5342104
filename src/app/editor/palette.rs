//! The editor's left panel: units to place, terrain to paint, and the file's entries.

use std::path::{Path, PathBuf};

use bevy_egui::egui::{Button, Color32, ScrollArea, Sense, Ui, vec2};
use strum::VariantArray;

use super::{
    Editor,
    canvas::{Stroke, Tool},
    dialogs::Dialog,
    forms::{Focus, QuickForm, fields, origin_tag, origin_words},
};
use crate::{
    app::scene,
    app::study::telling::summary,
    app::ui::{
        art::Art,
        job::Job,
        theme,
        widgets::{self, bold, muted},
    },
    content::keywords,
    dice::fresh_seed,
    record::Entry,
    scenario::{
        edit::{ENEMY_ROLES, HERO_ROLES, Home, Landscape, List, MAX_SIDE},
        fold,
    },
    words::{self, describe, names},
};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Tab {
    #[default]
    Units,
    Map,
    Events,
    Entries,
}

#[derive(Default)]
pub struct Palette {
    tab: Tab,
    search: String,
    landscape: Landscape,
    seed: u64,
    /// The battles of the saved party whose menu is open.
    battles: Option<(PathBuf, Job<Vec<Entry>>)>,
}

impl Palette {
    pub fn shows_events(&self) -> bool {
        self.tab == Tab::Events
    }

    pub fn show_events(&mut self) {
        self.tab = Tab::Events;
    }
}

impl Editor {
    pub(super) fn palette(&mut self, ui: &mut Ui) {
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 2.0;
            ui.spacing_mut().button_padding.x = 9.0;
            for tab in [Tab::Units, Tab::Map, Tab::Events, Tab::Entries] {
                if ui.selectable_value(&mut self.palette.tab, tab, names::variant(&tab)).clicked() {
                    self.canvas.tool = Tool::Select;
                }
            }
        });
        widgets::compact(ui);
        match self.palette.tab {
            Tab::Units => self.units(ui),
            Tab::Map => _ = ScrollArea::vertical().id_salt("map").show(ui, |ui| self.map(ui)),
            Tab::Events => {
                _ = ScrollArea::vertical().id_salt("events").show(ui, |ui| self.event_list(ui))
            }
            Tab::Entries => {
                _ = ScrollArea::vertical().id_salt("entries").show(ui, |ui| self.entries(ui))
            }
        }
    }

    fn units(&mut self, ui: &mut Ui) {
        ui.horizontal_wrapped(|ui| {
            for (label, roles) in [("New monster", ENEMY_ROLES), ("New hero", HERO_ROLES)] {
                if ui.button(label).clicked() {
                    self.dialog = Some(Dialog::Quick(Box::new(QuickForm::from_roles(roles))));
                }
            }
            if ui.menu_button("Saved party", |ui| self.saved_parties(ui)).inner.is_none() {
                self.palette.battles = None;
            }
            let parties = &self.draft.document.parties;
            let chosen = self
                .canvas
                .party
                .and_then(|party| parties.get(party))
                .map_or("by kind", |party| &party.name);
            ui.menu_button(format!("Party: {}", words::short(chosen, 14)), |ui| {
                ui.selectable_value(
                    &mut self.canvas.party,
                    None,
                    "By kind: heroes join the players, and monsters their foes",
                );
                parties.iter().enumerate().for_each(|(index, party)| {
                    _ = ui.selectable_value(&mut self.canvas.party, Some(index), &party.name)
                });
            });
        });
        widgets::field(ui, &mut self.palette.search, "Search the library");
        let wanted = fold(&self.palette.search);
        let sources = [&self.draft, &self.campaign.library];
        let sheet = |name: &'_ String| {
            sources.into_iter().find_map(|source| source.look_up(|layer| &layer.sheets, name))
        };
        let sheets =
            self.names.of(List::Sheets).iter().filter_map(|name| Some((name, sheet(name)?)));
        let says = |name, sheet| fold(&format!("{name} {}", summary(sheet))).contains(&wanted);
        let found: Vec<_> =
            sheets.filter(|&(name, sheet)| wanted.is_empty() || says(name, sheet)).collect();
        let mut picked = None;
        ui.spacing_mut().item_spacing.y = 3.0;
        ScrollArea::vertical().id_salt("sheets").auto_shrink(false).show_rows(
            ui,
            46.0,
            found.len(),
            |ui, shown| {
                for &(name, sheet) in &found[shown] {
                    let outline =
                        (self.canvas.tool == Tool::Place(name.clone())).then_some(theme::GOLD);
                    let card = widgets::button_card(ui, name, outline, |ui| {
                        ui.allocate_ui(vec2(ui.available_width().max(0.0), 32.0), |ui| {
                            ui.horizontal_centered(|ui| {
                                widgets::glyph(
                                    ui,
                                    Art::written_portrait(name, sheet),
                                    32.0,
                                    Color32::WHITE,
                                );
                                ui.vertical(|ui| {
                                    ui.spacing_mut().item_spacing.y = 0.0;
                                    ui.spacing_mut().interact_size.y = 16.0;
                                    let origin = self.names.origin(List::Sheets, name);
                                    widgets::split_row(
                                        ui,
                                        |ui| _ = widgets::one_line(ui, bold(name, 13.0)),
                                        |ui| {
                                            origin
                                                .into_iter()
                                                .for_each(|it| _ = ui.label(origin_tag(it)))
                                        },
                                    );
                                    widgets::one_line(ui, muted(summary(sheet)).size(11.0));
                                });
                            });
                        });
                    });
                    let card = card.interact(Sense::click_and_drag());
                    picked = (card.clicked() || card.drag_started())
                        .then(|| (name.clone(), card.drag_started()))
                        .or(picked.take());
                }
            },
        );
        if let Some((name, is_dragged)) = picked {
            self.canvas.tool = Tool::Place(name.clone());
            self.canvas.is_dragging_in = is_dragged;
            self.focus_on(Focus::Entry(List::Sheets, name));
        }
    }

    fn saved_parties(&mut self, ui: &mut Ui) {
        let parties = self.campaign.parties();
        if parties.is_empty() {
            ui.label(muted("None yet. A party's form saves it."));
        }
        for path in parties {
            let stem = path.file_stem().unwrap_or_default().to_string_lossy();
            if ui.button(format!("{stem}, fresh")).clicked() {
                self.bring_party(&path, None);
            }
            ui.menu_button(format!("{stem}, as a battle left it"), |ui| self.battles_of(ui, &path));
        }
    }

    fn battles_of(&mut self, ui: &mut Ui, party: &Path) {
        self.palette.battles.take_if(|(path, _)| path != party);
        let (_, job) = self.palette.battles.get_or_insert_with(|| {
            let shelf = self.folder.shelf();
            let path = party.to_owned();
            (path.clone(), Job::start(move |_| shelf.battles_of(&path)))
        });
        let Some(battles) = job.poll().latest().cloned() else {
            ui.label(muted("Looking for its battles…"));
            return ui.ctx().request_repaint_after_secs(0.1);
        };
        if battles.is_empty() {
            ui.label(muted("It has finished no battle yet."));
        }
        for Entry { path, age, summary, .. } in battles {
            let Ok(summary) = summary else { continue };
            let label = format!("{}, {}", summary.title, words::ago(age));
            if ui.button(label).on_hover_text(summary.status).clicked() {
                self.bring_party(party, Some(&path));
            }
        }
    }

    fn map(&mut self, ui: &mut Ui) {
        ui.horizontal_wrapped(|ui| {
            [Stroke::Brush, Stroke::Wide, Stroke::Line, Stroke::Fill].into_iter().for_each(
                |stroke| {
                    _ = ui.selectable_value(
                        &mut self.canvas.stroke,
                        stroke,
                        names::variant(&stroke),
                    )
                },
            );
        });
        for (title, is_prop) in [("Terrain", false), ("Props", true)] {
            widgets::heading(ui, title);
            ui.horizontal_wrapped(|ui| {
                ui.spacing_mut().item_spacing = vec2(3.0, 3.0);
                let mut brushes: Vec<_> =
                    self.plan.palette.iter().filter(|brush| brush.is_prop == is_prop).collect();
                brushes.sort_by_key(|brush| brush.look as u8);
                for brush in brushes {
                    let is_chosen =
                        matches!(&self.canvas.tool, Tool::Paint(chosen) if chosen == brush);
                    let theme = self.draft.document.theme;
                    let sample =
                        |painter: &_, rect| scene::paint_sample(painter, brush.look, theme, rect);
                    if widgets::swatch(ui, &brush.name, is_chosen, sample).clicked() {
                        self.canvas.tool =
                            if is_chosen { Tool::Select } else { Tool::Paint(brush.clone()) };
                    }
                }
            });
        }
        if ui.button("Flux zones").clicked() {
            self.canvas.tool = Tool::Select;
            self.focus_on(Focus::Zones);
        }
        widgets::card(ui, |ui| {
            let (mut columns, mut rows) = self.plan.size();
            if widgets::number_row(ui, "Columns", &mut columns, 1..=MAX_SIDE)
                | widgets::number_row(ui, "Rows", &mut rows, 1..=MAX_SIDE)
            {
                self.messages.extend(self.draft.resize(columns, rows).err().map(Err));
            }
            fields::keyword(ui, "Ground", &mut self.draft.document.theme, keywords);
        });
        widgets::card(ui, |ui| {
            let before = (self.palette.landscape, self.palette.seed);
            let is_asked = ui
                .button("Generate a map")
                .on_hover_text("With a new seed. The units stay.")
                .clicked();
            fields::keyword(ui, "Landscape", &mut self.palette.landscape, || {
                Landscape::VARIANTS.into()
            });
            widgets::number_row(ui, "Seed", &mut self.palette.seed, 0..=999_999);
            self.palette.seed = if is_asked { fresh_seed() % 10_000 } else { self.palette.seed };
            if is_asked || before != (self.palette.landscape, self.palette.seed) {
                self.draft.generate_map(self.palette.landscape, self.palette.seed);
            }
        });
    }

    fn entries(&mut self, ui: &mut Ui) {
        let mut opened = None;
        for list in List::ALL {
            widgets::split_row(
                ui,
                |ui| _ = ui.label(bold(describe::sentence(list.key()), 13.0)),
                |ui| {
                    let from_library = fields::pick(ui, "Library", self.names.offer(list));
                    let new = ui
                        .button(format!("New {}", list.noun()))
                        .clicked()
                        .then(|| self.draft.new_entry(list, &self.campaign.library));
                    opened =
                        new.or(from_library).map(|name| Focus::Entry(list, name)).or(opened.take());
                },
            );
            for name in self.names.of(list) {
                let origin = self.names.origin(list, name);
                let Some(origin) = origin.filter(|origin| origin.home != Home::BuiltIn) else {
                    continue;
                };
                if widgets::skips(ui, "entry") {
                    continue;
                }
                let focus = Focus::Entry(list, name.clone());
                let button = Button::selectable(self.trail.last() == Some(&focus), name).truncate();
                let name = |ui: &mut Ui| {
                    if ui.add(button).clicked() {
                        opened = Some(focus);
                    }
                };
                let tag = |ui: &mut Ui| {
                    _ = ui.label(origin_tag(origin)).on_hover_text(origin_words(origin))
                };
                let row = ui.scope(|ui| widgets::split_row(ui, name, tag));
                widgets::note_height(ui, "entry", row.response.rect.height());
            }
            ui.separator();
        }
        opened.into_iter().for_each(|focus| self.focus_on(focus));
    }
}
