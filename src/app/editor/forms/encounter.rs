//! The forms for the scenario itself, its parties, its units and its places.

use bevy_egui::egui::{Button, Ui};

use super::{
    Focus,
    fields::{self, AMOUNT, TURNS},
    homebrew,
};
use crate::{
    app::{
        editor::{
            Editor,
            campaign::Transfer,
            canvas::{Hexes, Tool},
            dialogs::Errand,
        },
        scene,
        study::rules_panel,
        ui::{
            art::Art,
            theme,
            widgets::{self, bold, muted},
        },
    },
    content::{Control, Flux, Look, PartyId, Theme, keywords},
    scenario::{
        LIBRARY_VERSION,
        edit::{List, UnitRef, hex},
        fold,
        format::{Bend, Environment, Happening, Objective, Party, Position},
    },
    words::{count, describe, short},
};

const MOST_PARTIES: usize = 16;

/// `word` with the first number from `least` on that makes a name which isn't taken.
fn numbered(word: &str, least: usize, taken: &[&str]) -> String {
    let mut names = (least..).map(|number| format!("{word} {number}"));
    names.find(|name| taken.iter().all(|own| fold(own) != fold(name))).unwrap_or_default()
}

/// A button that has clicks on the map go to `hexes`.
fn picker(ui: &mut Ui, tool: &mut Tool, hexes: Hexes, picked: usize) {
    let is_picking = *tool == Tool::Pick(hexes);
    if ui.add(Button::new(format!("Pick hexes ({picked})")).selected(is_picking)).clicked() {
        *tool = if is_picking { Tool::Select } else { Tool::Pick(hexes) };
    }
}

impl Editor {
    fn library_version(&mut self, ui: &mut Ui) {
        let version = &mut self.draft.document.library;
        ui.label(muted(format!("It uses version {version} of the built-in library.")));
        let about = "It has more entries, and retunes some heroes, so the encounter's difficulty may change.";
        if *version < LIBRARY_VERSION
            && ui
                .button(format!("Move to library {LIBRARY_VERSION}"))
                .on_hover_text(about)
                .clicked()
        {
            *version = LIBRARY_VERSION;
        }
    }

    pub(super) fn scenario_form(&mut self, ui: &mut Ui) {
        let document = &mut self.draft.document;
        widgets::field(ui, &mut document.name, "Name of the encounter");
        fields::paragraph(ui, &mut document.briefing, "The briefing, for the players");
        fields::paragraph(ui, &mut document.notes, "Notes, for the GM alone");
        widgets::heading(ui, "Setting");
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing = [3.0; 2].into();
            for theme in keywords::<Theme>() {
                let sample =
                    |painter: &_, rect| scene::paint_sample(painter, Look::Trees, theme, rect);
                if widgets::swatch(ui, theme.into(), document.theme == theme, sample).clicked() {
                    document.theme = theme;
                }
            }
        });
        widgets::heading(ui, "Parties");
        for (index, party) in document.parties.iter().enumerate() {
            let card = ui.push_id(index, |ui| {
                widgets::button_card(ui, &party.name, None, |ui| {
                    let name = |ui: &mut Ui| {
                        widgets::glyph(
                            ui,
                            Art::side(PartyId(index as u8)),
                            14.0,
                            theme::side(PartyId(index as u8)),
                        );
                        widgets::one_line(ui, bold(&party.name, 13.0));
                    };
                    widgets::split_row(ui, name, |ui| {
                        _ = ui.label(muted(count(party.units.len() as u64, "unit", "units")))
                    });
                })
            });
            self.trail.extend(card.inner.clicked().then_some(Focus::Party(index)));
        }
        ui.horizontal_wrapped(|ui| {
            let parties = &mut self.draft.document.parties;
            if ui.add_enabled(parties.len() < MOST_PARTIES, Button::new("+ party")).clicked() {
                self.trail.push(Focus::Party(parties.len()));
                self.canvas.party = Some(parties.len());
                let taken: Vec<_> = parties.iter().map(|party| party.name.as_str()).collect();
                let name = numbered("Party", parties.len() + 1, &taken);
                parties.push(Party { name, ..Party::default() });
            }
            let changed = rules_panel::unusual(&self.review.setup.rules).count();
            if ui
                .button(if changed > 0 {
                    format!("Rules ★{changed}")
                } else {
                    "Rules".to_owned()
                })
                .clicked()
            {
                self.open_rules();
            }
            self.trail.extend(ui.button("Flux zones").clicked().then_some(Focus::Zones));
            if ui.button(format!("Events ({})", self.draft.document.events.len())).clicked() {
                self.palette.show_events();
            }
        });
        ui.collapsing("Libraries and attributes", |ui| {
            self.library_version(ui);
            let mut paths = self.draft.document.include.clone();
            fields::lines(ui, "library", &mut paths, |ui, _, path| {
                _ = widgets::one_line(ui, path.as_str().into())
            });
            if paths != self.draft.document.include {
                self.messages
                    .extend(self.draft.include(paths).err().map(|error| Err(error.to_string())));
            }
            if ui.button("Include a library").clicked() {
                self.ask_for_path(Errand::Include);
            }
            let fresh = numbered("Category", 1, &self.draft.document.names("categories"));
            fields::list(
                ui,
                "Attribute Category",
                &mut self.draft.document.categories.0,
                || (fresh, Vec::new()),
                |ui, _, (name, members)| {
                    widgets::field(ui, name, "Name of the category");
                    if let Some(typed) = fields::committed(
                        ui,
                        &members.join(", "),
                        "Its attributes, with commas between",
                    ) {
                        *members = typed
                            .split(',')
                            .map(str::trim)
                            .filter(|name| !name.is_empty())
                            .map(str::to_owned)
                            .collect();
                    }
                },
            );
        });
    }

    pub(super) fn party_form(&mut self, ui: &mut Ui, index: usize) {
        let party = &self.draft.document.parties[index];
        let renamed = fields::committed(ui, &party.name, "Name of the party");
        let team = party.team.as_deref().unwrap_or_default();
        let team = fields::committed(ui, team, "Team: parties that share one are allies");
        let refusal = renamed.and_then(|name| self.draft.rename_party(index, &name).err());
        self.messages.extend(refusal.map(Err));
        team.into_iter().for_each(|team| self.draft.set_team(index, &team));
        let party = &mut self.draft.document.parties[index];
        let units = &self.names.units;
        fields::keyword(ui, "Played by", &mut party.control, keywords::<Control>);
        let starts =
            ui.checkbox(&mut party.initiator, "Starts the fight, as the initiator").changed()
                && party.initiator;
        ui.checkbox(&mut party.ambushed, "Is ambushed, and loses its first turn");
        widgets::heading(ui, "Objectives, besides defeating every foe");
        let [friends, foes] =
            self.names.sides(self.review.setup.parties.get(index).map(|own| own.team));
        let defeat = || foes.last().cloned().map(Objective::Defeat);
        let usual = || {
            let protect = friends.first().cloned().map(Objective::Protect);
            let others = [Objective::Reach(Vec::new()), Objective::HoldOut(5)];
            defeat().into_iter().chain(protect).chain(others).collect()
        };
        fields::list(
            ui,
            "objective",
            &mut party.objectives,
            || defeat().unwrap_or(Objective::HoldOut(5)),
            |ui, objective, written| {
                ui.horizontal_wrapped(|ui| {
                    fields::variant(ui, written, usual);
                    match written {
                        Objective::Defeat(unit) => fields::name(ui, unit, &foes),
                        Objective::Protect(unit) => fields::name(ui, unit, &friends),
                        Objective::Reach(places) => picker(
                            ui,
                            &mut self.canvas.tool,
                            Hexes::Goal { party: index, objective },
                            places.len(),
                        ),
                        Objective::HoldOut(round) => fields::inline(ui, round, TURNS, " rounds"),
                    }
                });
            },
        );
        widgets::heading(ui, "Units");
        ui.horizontal_wrapped(|ui| {
            for (order, (place, unit)) in
                self.draft.units().enumerate().filter(|(_, (place, _))| place.party == index)
            {
                self.trail.extend(
                    ui.button(short(
                        units.get(order).unwrap_or(&unit.sheet),
                        fields::LONGEST_LABEL,
                    ))
                    .clicked()
                    .then_some(Focus::Unit(place)),
                );
            }
        });
        self.draft
            .document
            .parties
            .iter_mut()
            .enumerate()
            .filter(|_| starts)
            .for_each(|(other, party)| party.initiator = other == index);
        ui.separator();
        ui.horizontal_wrapped(|ui| {
            if ui
                .button("Save the party")
                .on_hover_text("To drop into any encounter, from Saved party")
                .clicked()
            {
                self.transfer(Transfer::KeepParty(index), None);
            }
            if ui.button("Delete the party").clicked() {
                self.draft.document.parties.remove(index);
                self.trail.clear();
            }
        });
    }

    pub(super) fn unit_form(&mut self, ui: &mut Ui, place: UnitRef) {
        let Some(mut unit) = self.draft.unit_mut(place).cloned() else { return };
        let sheet = self.draft.look_up(|layer| &layer.sheets, &unit.sheet);
        let (full, items) =
            sheet.map(|sheet| (sheet.hp.max(1), sheet.items.clone())).unwrap_or((1, Vec::new()));
        let renamed = fields::committed(
            ui,
            unit.name.as_deref().unwrap_or_default(),
            "Name, if not its sheet's",
        );
        fields::row(ui, "Sheet", |ui| {
            self.trail.extend(ui.button("Edit sheet").clicked().then(|| {
                Focus::Entry(List::Sheets, self.draft.spelling(List::Sheets, &unit.sheet))
            }));
            fields::name(ui, &mut unit.sheet, self.names.offer(List::Sheets));
        });
        let traits = self.draft.look_up(|layer| &layer.sheets, &unit.sheet).map(|it| &it.traits);
        let traits =
            traits.filter(|it| !it.is_empty()).map_or("none".to_owned(), |it| it.join(", "));
        fields::row(ui, &format!("Traits: {traits}"), |ui| {
            if ui.button("Pick traits").on_hover_text("For every unit of this sheet").clicked() {
                self.open_gallery(&self.draft.spelling(List::Sheets, &unit.sheet));
            }
        });
        let parties = &self.draft.document.parties;
        let mut joined = None;
        fields::row(ui, "Party", |ui| {
            self.trail
                .extend(ui.button("Edit party").clicked().then_some(Focus::Party(place.party)));
            joined = fields::menu(ui, &parties[place.party].name, || {
                parties.iter().map(|party| party.name.clone()).zip(0..).collect()
            });
        });
        fields::optional_number(ui, "Starts with fewer HP", &mut unit.hp, full, 1..=full);
        fields::optional_number(ui, "Arrives in a later round", &mut unit.arrives, 2, TURNS);
        homebrew::group(ui, &mut unit, self.draft.groups());
        ui.checkbox(&mut unit.concealed, "Concealed");
        ui.checkbox(&mut unit.ambushed, "Ambushed");
        fields::list(
            ui,
            "status",
            &mut unit.statuses,
            || ("Inspired".to_owned(), 1),
            |ui, _, status| {
                _ = ui.horizontal_wrapped(|ui| {
                    super::effects::timed_status(ui, (&mut status.0, &mut status.1), &self.names)
                })
            },
        );
        if !items.is_empty() || !unit.spent.is_empty() {
            fields::names(ui, "item that is used up", &mut unit.spent, &items);
        }
        let at = unit.at;
        self.draft.unit_mut(place).into_iter().for_each(|own| *own = unit.clone());
        renamed.into_iter().for_each(|name| self.draft.rename_unit(place, &name));
        let order = self.draft.units().position(|(other, _)| other == place);
        if let Some(name) = order.and_then(|order| self.names.units.get(order)).cloned() {
            let is_it = |other: &str| fold(other) == fold(&name);
            let is_about = |event: &Happening| {
                event.cue_unit().is_some_and(is_it)
                    || event.struck_units().any(|other| is_it(other))
                    || event.groups().any(|it| unit.group.as_deref().map(fold) == Some(fold(it)))
            };
            self.events_about(
                ui,
                is_about,
                ("+ when it goes down", Self::last_words(name.clone())),
            );
        }
        ui.separator();
        ui.horizontal(|ui| {
            let copy = ui
                .button("Copy")
                .on_hover_text("Ctrl+D")
                .clicked()
                .then(|| self.draft.copy_unit(place, at))
                .flatten();
            copy.into_iter().for_each(|copy| self.focus_on(Focus::Unit(copy)));
            if ui.button("Delete").clicked() {
                self.draft.remove_unit(place);
                self.trail.clear();
            }
        });
        if let Some(party) = joined.filter(|&party| party != place.party)
            && let Some(unit) = self.draft.remove_unit(place)
        {
            let units = &mut self.draft.document.parties[party].units;
            units.push(unit);
            self.trail = vec![Focus::Unit(UnitRef { party, index: units.len() - 1 })];
        }
    }

    pub(super) fn hex_form(&mut self, ui: &mut Ui, at: Position) {
        let setup = &self.review.setup;
        if let Some(kind) = self.plan.at(at) {
            let list = if kind.is_prop { List::Props } else { List::Terrain };
            fields::row(ui, &describe::sentence(&kind.name), |ui| {
                self.trail.extend(
                    ui.button(format!("Edit this {}", list.noun()))
                        .clicked()
                        .then(|| Focus::Entry(list, kind.name.clone())),
                );
            });
            let terrain = setup.board.terrain(hex(at)).filter(|_| self.review.problems.is_empty());
            terrain.into_iter().for_each(|id| {
                _ = ui.label(muted(describe::sentence(&describe::terrain(
                    &setup.content,
                    &setup.content[id],
                ))))
            });
        }
        let placed = &mut self.draft.document.placed;
        let links = placed.iter().find(|placed| placed.at == at).map(|placed| placed.links.len());
        if self.plan.at(at).is_some_and(|kind| kind.is_prop) {
            ui.label(muted("A prop such as a lever works the hexes that it is linked to."));
            picker(ui, &mut self.canvas.tool, Hexes::Links(at), links.unwrap_or(0));
        }
        if links.is_some() && ui.button("Take the prop away").clicked() {
            placed.retain(|placed| placed.at != at);
        }
        let is_about = |event: &Happening| {
            event.cue_places().contains(&at) || event.landings().any(|other| other == at)
        };
        self.events_about(ui, is_about, ("+ a trap here", self.trap_at(vec![at])));
    }

    pub(super) fn zones_form(&mut self, ui: &mut Ui) {
        ui.label(muted(
            "A zone changes the Focus of a hero who stands in it. One with no hexes holds on the \
             whole map.",
        ));
        let zones = &mut self.draft.document.environment;
        let tool = &mut self.canvas.tool;
        let before = zones.len();
        let usual =
            || Environment { effect: Bend::Forced(Flux::Ivris, 1), zone: Vec::new(), radius: 1 };
        fields::list(ui, "zone", zones, usual, |ui, index, zone| {
            widgets::card(ui, |ui| {
                let flux =
                    |ui: &mut Ui, flux: &mut Flux| fields::variant(ui, flux, || Flux::ALL.into());
                ui.horizontal_wrapped(|ui| {
                    fields::variant(ui, &mut zone.effect, || {
                        vec![
                            Bend::Forced(Flux::Ivris, 1),
                            Bend::Rerolled(Flux::Ivris, 1),
                            Bend::Converting(Flux::Ivris, Flux::Wava),
                        ]
                    });
                    match &mut zone.effect {
                        Bend::Forced(own, number) | Bend::Rerolled(own, number) => {
                            flux(ui, own);
                            fields::inline(ui, number, 1..=40, "");
                        }
                        Bend::Converting(from, to) => {
                            [from, to].into_iter().for_each(|own| flux(ui, own))
                        }
                    }
                });
                self.review.setup.environment.get(index).into_iter().for_each(|zone| {
                    _ = ui.label(muted(describe::sentence(&describe::bend(zone.bend))))
                });
                fields::number(ui, "Radius in metres", &mut zone.radius, AMOUNT);
                picker(ui, tool, Hexes::Zone(index), zone.zone.len());
            });
        });
        if zones.len() != before {
            *tool =
                if zones.len() > before { Tool::Pick(Hexes::Zone(before)) } else { Tool::Select };
        }
    }
}
