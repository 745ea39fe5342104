//! The form that asks a question of one scenario or of many: simulating, comparing or sweeping.

mod examples;
mod scope;

use std::path::Path;

use bevy_egui::egui::{self, Ui, vec2};
pub use scope::Scope;

use super::findings::Findings;
use crate::{
    app::ui::widgets::{self, muted},
    sim::Batch,
    words::names,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Survey,
    Compare,
    Sweep,
}

pub struct Inquiry {
    kind: Kind,
    /// The changes, or the value to vary.
    pub first: String,
    /// A sweep's other value, if it isn't blank.
    second: String,
    findings: Findings,
}

/// A field with a menu of things to put in it. Returns whether Enter was pressed in it.
fn field(
    ui: &mut Ui,
    text: &mut String,
    [hint, pick]: [&str; 2],
    examples: impl FnOnce() -> Vec<String>,
) -> bool {
    let width = (ui.available_width() - 190.0).max(60.0);
    let edit = egui::TextEdit::singleline(text).hint_text(hint);
    let field = ui.add(edit.desired_width(width).margin(vec2(8.0, 6.0)));
    ui.menu_button(pick, |ui| {
        egui::ScrollArea::vertical().max_height(380.0).show(ui, |ui| {
            for example in examples().iter().map(|example| names::in_report(example)) {
                if ui.button(crate::words::short(&example, 70)).clicked() {
                    *text = example;
                }
            }
        });
    });
    widgets::is_entered(ui, &field)
}

impl Inquiry {
    /// `folder` is where its findings are saved.
    pub fn new(kind: Kind, folder: &Path) -> Self {
        let first = names::in_report(match kind {
            Kind::Survey => "",
            Kind::Compare => "rules.crit=Double",
            Kind::Sweep => "rules.timeslot_bonus=-1..2",
        });
        Self { kind, first, second: String::new(), findings: Findings::new(folder) }
    }

    /// For when its scope or its batch has changed.
    pub fn clear(&mut self) {
        self.findings.clear();
    }

    pub fn show(&mut self, ui: &mut Ui, scope: &Scope, batch: &Batch) {
        ui.label(muted(match self.kind {
            Kind::Survey => "How hard each scenario is, and where the heroes' Flux goes.",
            Kind::Compare => {
                "As written against a variant, on the same seeds. Pick a change, or type several with ; \
                 between them, such as Crits = Double; Speed of every hero += 1"
            }
            Kind::Sweep => {
                "The win rate along one value, or over a grid of two. After its name and =, += or *=, \
                 give a range such as 0..6, one with a step such as 0..10:2, or a list such as 1, 2, 5."
            }
        }));
        let before = [self.first.clone(), self.second.clone()];
        let is_sweep = self.kind == Kind::Sweep;
        let offer = || if is_sweep { examples::values(scope) } else { examples::changes(scope) };
        let hint = if self.kind == Kind::Survey { "A change to make first, if any" } else { "" };
        let first = ui.horizontal(|ui| {
            field(ui, &mut self.first, [hint, "Pick"], offer)
                | ui.add(widgets::primary("Run")).clicked()
        });
        let words = ["A second value, for a heat map", "Pick a second"];
        let runs = first.inner
            | (is_sweep && ui.horizontal(|ui| field(ui, &mut self.second, words, offer)).inner);
        if before != [self.first.as_str(), self.second.as_str()] {
            self.clear();
        }
        if runs {
            let (kind, scope, batch) = (self.kind, scope.clone(), batch.clone());
            let typed = [self.first.clone(), self.second.clone()];
            self.findings
                .start(move |progress| scope.answer(kind, &typed, Batch { progress, ..batch }));
        }
        self.findings.show(ui, scope.name());
    }
}
