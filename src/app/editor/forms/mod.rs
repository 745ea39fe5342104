//! The form for whatever has the focus.

mod action;
mod conditions;
mod effects;
mod encounter;
mod entry;
pub mod fields;
mod figure;
mod homebrew;
mod outcome;
mod sheet;
mod things;

pub use action::Reckoner;

use bevy_egui::egui::{Id, ScrollArea, Ui, UiBuilder};

use super::Editor;
use crate::{
    app::ui::{
        theme,
        widgets::{self, bold, muted},
    },
    content::{Setup, TeamId},
    scenario::{
        Draft, Problem, Step,
        edit::{List, MAX_SIDE, UnitRef},
        format::Position,
    },
    words::{describe, names},
};

pub use entry::Sharing;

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
    /// The form that holds the value that a problem or a warning is about.
    pub fn of(Problem { path, cause }: &Problem, draft: &Draft) -> Self {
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
            // A row of the map is one value, so only the words tell its hex.
            ("map", ..) => (0..MAX_SIDE as i64)
                .map(|column| (column, *index as i64))
                .find(|at| cause.contains(&format!("{at:?}")))
                .map_or(Self::Scenario, Self::Hex),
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
    /// The team of each of `units`.
    teams: Vec<Option<TeamId>>,
}

impl Names {
    pub fn new(draft: &Draft, campaign: &Draft, setup: &Setup) -> Self {
        let entries = List::ALL.map(|list| {
            let mut all = draft.all_names(list);
            let own = draft.document.names(list.key()).len();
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
            teams: (setup.placements.iter())
                .map(|placed| setup.parties.get(placed.party.index()).map(|party| party.team))
                .collect(),
            entries,
        }
    }

    /// The units of `team`, and the others.
    fn sides(&self, team: Option<TeamId>) -> [Vec<String>; 2] {
        [true, false].map(|is_own| {
            let units = self.units.iter().zip(&self.teams);
            units
                .filter(|(_, other)| (**other == team) == is_own)
                .map(|unit| unit.0.clone())
                .collect()
        })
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

impl Editor {
    pub(super) fn form(&mut self, ui: &mut Ui) {
        widgets::compact(ui);
        let document = &self.draft.document;
        let names = &self.names;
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
        let problems = self.review.problems.iter().map(|problem| (problem, theme::BAD));
        let warnings = self.review.warnings.iter().map(|warning| (warning, theme::GOLD));
        let own =
            problems.chain(warnings).filter(|(found, _)| Focus::of(found, &self.draft) == focus);
        for (found, colour) in own.take(3) {
            ui.label(muted(describe::sentence(&names::in_form(&found.cause))).color(colour));
        }
        // The id is fixed, so that neither a new name nor a problem coming up above takes the
        // keyboard from a field.
        self.form_id.take_if(|(of, _)| *of != focus);
        self.edits_for_all &= self.form_id.is_some();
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
}
