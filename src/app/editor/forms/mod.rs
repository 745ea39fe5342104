//! The form for whatever has the focus.

mod action;
mod conditions;
mod context;
mod effects;
mod encounter;
mod entry;
mod event;
pub mod fields;
mod figure;
mod homebrew;
mod line;
mod names;
mod outcome;
mod quick;
mod sheet;
#[cfg(test)]
mod tests;
mod things;
mod trigger;

pub use action::Reckoner;

use bevy_egui::egui::{Id, ScrollArea, Ui, UiBuilder};

use super::{Editor, canvas::Tool};
use crate::{
    app::ui::{
        theme,
        widgets::{self, bold, muted},
    },
    scenario::{
        Draft, Problem, Step,
        edit::{List, MAX_SIDE, UnitRef},
        format::Position,
    },
    words::{describe, names::in_form},
};

use context::Context;
pub use effects::usual_harm;
pub use entry::Sharing;
pub use names::{Names, origin_tag, origin_words};
pub use quick::QuickForm;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Focus {
    Scenario,
    Party(usize),
    Unit(UnitRef),
    Hex(Position),
    Zones,
    Event(usize),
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
            ("events", ..) => Self::Event(*index),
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

/// A problem for somebody who has a form before them, without the advice on what to write in a file.
pub fn plain_cause(problem: &Problem) -> String {
    let mut cause = problem.cause.as_str();
    for joint in [", such as ", "; "] {
        let is_for_a_file = |advice: &str| advice.contains('[') || advice.contains(": ");
        cause = cause.rsplit_once(joint).filter(|it| is_for_a_file(it.1)).map_or(cause, |it| it.0);
    }
    describe::sentence(&in_form(cause))
}

/// What an entry's form asks for beyond changes to the entry.
enum Wish {
    Open(List, String),
    NewAction,
    /// For the trigger of this index.
    NewReaction(usize),
    Quick,
    Traits,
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
            Focus::Event(index) => *index < document.events.len(),
            Focus::Scenario => false,
            Focus::Hex(_) | Focus::Zones => true,
        });
        let focus = self.trail.last().cloned().unwrap_or(Focus::Scenario);
        if matches!(self.canvas.tool, Tool::Event(pick) if focus != Focus::Event(pick.event)) {
            self.canvas.tool = Tool::Select;
        }
        let title = match &focus {
            Focus::Event(_) => "Event".to_owned(),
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
            ui.label(muted(plain_cause(found)).color(colour));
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
                    Focus::Event(index) => self.event_form(ui, index),
                    Focus::Zones => self.zones_form(ui),
                    Focus::Entry(list, name) => self.entry_form(ui, list, &name),
                }
            });
        });
    }
}
