//! The form for whatever has the focus.

mod action;
mod effects;
mod encounter;
pub mod fields;
mod sheet;
mod things;

pub use action::Reckoner;
use bevy_egui::egui::{Id, ScrollArea, Ui, UiBuilder};

use super::{Editor, canvas::Tool, dialogs::Errand};
use crate::{
    app::{
        panels::widgets::{self, bold, muted},
        theme,
    },
    content::Setup,
    scenario::{
        Draft, Entries, KeyPath, Step,
        edit::{List, UnitRef},
        format::{Document, Position},
    },
    words::describe,
};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Focus {
    Scenario,
    Party(usize),
    Unit(UnitRef),
    Hex(Position),
    Zones,
    Entry(List, String),
}

impl Focus {
    /// The form that holds the value at `path`.
    pub fn at(path: &KeyPath, draft: &Draft) -> Self {
        let [Step::Field(field), Step::Index(index), rest @ ..] = path.0.as_slice() else {
            return Self::Scenario;
        };
        let list = List::ALL.into_iter().find(|list| list.key() == field);
        match (field.as_ref(), rest, list) {
            ("parties", [Step::Field(units), Step::Index(unit), ..], _) if units == "units" => {
                Self::Unit(UnitRef { party: *index, index: *unit })
            }
            ("parties", ..) => Self::Party(*index),
            ("environment", ..) => Self::Zones,
            ("placed", ..) => draft
                .document
                .placed
                .get(*index)
                .map_or(Self::Scenario, |placed| Self::Hex(placed.at)),
            (.., Some(list)) => {
                // Past the file's own entries come those of its libraries.
                let own = draft.document.names(list.key()).get(*index).map(|&name| name.to_owned());
                own.or_else(|| draft.all_names(list).into_iter().nth(*index))
                    .map_or(Self::Scenario, |name| Self::Entry(list, name))
            }
            _ => Self::Scenario,
        }
    }
}

/// All that a form can refer to.
#[derive(Default)]
pub struct Names {
    entries: [Vec<String>; List::ALL.len()],
    /// Terrain and props.
    ground: Vec<String>,
    attributes: Vec<String>,
    units: Vec<String>,
}

impl Names {
    pub fn new(draft: &Draft, campaign: &Draft, setup: &Setup) -> Self {
        let entries = List::ALL.map(|list| {
            let (mut all, own) = (draft.all_names(list), draft.document.names(list.key()).len());
            let kept =
                campaign.document.names(list.key()).into_iter().filter(|name| {
                    draft.layers().all(|layer| layer.index_of(list, name).is_none())
                });
            let at = own.min(all.len());
            all.splice(at..at, kept.map(str::to_owned));
            all
        });
        Self {
            ground: [List::Terrain, List::Props]
                .map(|list| entries[list as usize].as_slice())
                .concat(),
            attributes: setup
                .content
                .attributes
                .iter()
                .map(|attribute| attribute.name.clone())
                .collect(),
            units: setup.placements.iter().map(|placed| placed.name.clone()).collect(),
            entries,
        }
    }

    pub fn of(&self, list: List) -> &[String] {
        &self.entries[list as usize]
    }
}

/// What an entry's form asks for beyond changes to the entry.
enum Wish {
    Open(List, String),
    NewAction,
    Picture,
}

/// The ways to one list of a document.
type Access<T> = (fn(&Document) -> &Entries<T>, fn(&mut Document) -> &mut Entries<T>);

/// Lets `form` change an entry. One of a library becomes the file's own when it is changed.
fn edit<T: Clone + PartialEq>(
    (draft, campaign): (&mut Draft, &Draft),
    name: &str,
    (list, list_mut): Access<T>,
    form: impl FnOnce(&mut T),
) {
    let Some(before) = draft.look_up(list, name).or(campaign.look_up(list, name)) else { return };
    let mut entry = before.clone();
    form(&mut entry);
    if entry != *before {
        let own = list_mut(&mut draft.document);
        match own.get_mut(name) {
            Some(place) => *place = entry,
            None => own.0.push((name.to_owned(), entry)),
        }
    }
}

impl Editor {
    pub(super) fn form(&mut self, ui: &mut Ui) {
        widgets::compact(ui);
        let (document, names) = (&self.draft.document, &self.names);
        // Undo may have taken away what was open.
        self.trail.retain(|focus| match focus {
            Focus::Party(party) => *party < document.parties.len(),
            Focus::Unit(unit) => {
                document.parties.get(unit.party).is_some_and(|party| unit.index < party.units.len())
            }
            Focus::Entry(list, name) => {
                document.index_of(*list, name).is_some() || names.of(*list).contains(name)
            }
            Focus::Scenario => false,
            Focus::Hex(_) | Focus::Zones => true,
        });
        let focus = self.trail.last().cloned().unwrap_or(Focus::Scenario);
        let title = match &focus {
            Focus::Entry(list, _) => describe::sentence(list.noun()),
            Focus::Hex(at) => format!("Hex {at:?}"),
            Focus::Zones => "Flux zones".to_owned(),
            Focus::Unit(_) => "Unit".to_owned(),
            Focus::Party(_) => "Party".to_owned(),
            Focus::Scenario => "Encounter".to_owned(),
        };
        let back = if self.trail.len() > 1 { "Back" } else { "Back to the encounter" };
        widgets::split_row(
            ui,
            |ui| _ = ui.label(bold(title, 15.0)),
            |ui| {
                if !self.trail.is_empty() && ui.button(back).clicked() {
                    self.trail.pop();
                }
            },
        );
        let own = self
            .review
            .problems
            .iter()
            .filter(|problem| Focus::at(&problem.path, &self.draft) == focus);
        own.take(3).for_each(|problem| {
            _ = ui.label(muted(describe::sentence(&problem.cause)).color(theme::BAD))
        });
        // The id is fixed, so that neither a new name nor a problem coming up above takes the
        // keyboard from a field.
        self.form_id.take_if(|(of, _)| *of != focus);
        let (_, id) =
            self.form_id.get_or_insert_with(|| (focus.clone(), Id::new(format!("{focus:?}"))));
        ui.scope_builder(UiBuilder::new().id(*id), |ui| {
            ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
                ui.spacing_mut().item_spacing.y = 4.0;
                match focus {
                    Focus::Scenario => self.scenario_form(ui),
                    Focus::Party(party) => self.party_form(ui, party),
                    Focus::Unit(unit) => self.unit_form(ui, unit),
                    Focus::Hex(at) => self.hex_form(ui, at),
                    Focus::Zones => self.zones_form(ui),
                    Focus::Entry(list, name) => self.entry_form(ui, list, &name),
                }
            });
        });
    }

    fn entry_form(&mut self, ui: &mut Ui, list: List, name: &str) {
        let renamed = fields::committed(ui, name, &format!("Name of the {}", list.noun()));
        let (sources, names, mut wish) =
            ((&mut self.draft, &self.campaign.library), &self.names, None);
        macro_rules! of {
            ($field:ident) => {
                (|document| &document.$field, |document| &mut document.$field)
            };
        }
        match list {
            List::Sheets => edit(sources, name, of!(sheets), |sheet| {
                wish = sheet::show(ui, sheet, names, self.review.setup.rules.dice)
            }),
            List::Actions => edit(sources, name, of!(actions), |action| {
                let odds = self.reckoner.odds(ui, &self.review, name);
                action::show(ui, action, names, odds)
            }),
            List::Gear => edit(sources, name, of!(gear), |gear| things::gear(ui, gear)),
            List::Statuses => {
                edit(sources, name, of!(statuses), |status| things::status(ui, status))
            }
            List::Items => edit(sources, name, of!(items), |item| things::intent(ui, item, names)),
            List::Intents => {
                edit(sources, name, of!(intents), |intent| things::intent(ui, intent, names))
            }
            List::Props => edit(sources, name, of!(props), |prop| things::terrain(ui, prop, names)),
            List::Terrain => {
                edit(sources, name, of!(terrain), |kind| things::terrain(ui, kind, names))
            }
        }
        match wish {
            Some(Wish::Open(list, name)) => {
                self.trail.push(Focus::Entry(list, self.draft.spelling(list, &name)))
            }
            Some(Wish::Picture) => self.ask_for_path(Errand::Picture),
            Some(Wish::NewAction) => {
                self.draft.adopt(&self.campaign.library, list, name, false);
                let action = self.draft.new_entry(List::Actions);
                self.draft
                    .own_sheet(name)
                    .into_iter()
                    .for_each(|sheet| sheet.actions.push(action.clone()));
                self.trail.push(Focus::Entry(List::Actions, action));
            }
            None => {}
        }
        ui.separator();
        self.entry_buttons(ui, list, name);
        renamed.into_iter().for_each(|renamed| self.rename(list, name, renamed));
    }

    fn entry_buttons(&mut self, ui: &mut Ui, list: List, name: &str) {
        let own = self.draft.document.index_of(list, name);
        if own.is_none() {
            ui.label(muted(
                "This is a library's. A change here makes this encounter's own version.",
            ));
        }
        ui.horizontal_wrapped(|ui| {
            if ui.button("Duplicate").clicked() {
                let copy = self.draft.unused_name(list, &format!("{name} copy"));
                self.draft.adopt(&self.campaign.library, list, name, false);
                self.draft.copy_entry(list, name, &copy);
                self.follow_name(list, name, copy);
            }
            let Some(index) = own else { return };
            if ui
                .button("Save to campaign")
                .on_hover_text("Keeps it, with all that it needs, for every encounter")
                .clicked()
            {
                self.messages.push(self.campaign.keep(&self.draft, list, name));
            }
            if ui
                .button(if Draft::is_built_in(list, name) {
                    "Back to the built-in"
                } else {
                    "Delete"
                })
                .clicked()
            {
                self.draft.remove_entry(list, index);
                self.canvas.tool = Tool::Select;
            }
        });
    }

    fn rename(&mut self, list: List, old: &str, new: String) {
        let mut draft = self.draft.clone();
        draft.adopt(&self.campaign.library, list, old, false);
        let index = draft.document.index_of(list, old).or_else(|| draft.copy_entry(list, old, old));
        match index.map_or(Ok(()), |index| draft.rename_entry(list, index, &new)) {
            Ok(()) => {
                self.draft = draft;
                self.form_id.iter_mut().for_each(|(of, _)| *of = Focus::Entry(list, new.clone()));
                self.follow_name(list, old, new);
            }
            Err(fault) => self.messages.push(Err(fault)),
        }
    }

    /// Turns the open form, and the tool that places its sheet, to another entry.
    fn follow_name(&mut self, list: List, old: &str, new: String) {
        if list == List::Sheets && self.canvas.tool == Tool::Place(old.to_owned()) {
            self.canvas.tool = Tool::Place(new.clone());
        }
        let old = Focus::Entry(list, old.to_owned());
        self.trail
            .iter_mut()
            .filter(|focus| **focus == old)
            .for_each(|focus| *focus = Focus::Entry(list, new.clone()));
    }
}
