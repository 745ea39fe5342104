//! The form for what comes of a deed, a phase or a broken prop.

use bevy_egui::egui::Ui;

use super::{
    Names, effects,
    fields::{self, AMOUNT},
};
use crate::{
    app::ui::widgets,
    scenario::format::{Effect, Outcome, Scope},
};

pub fn outcome(ui: &mut Ui, outcome: &mut Outcome, names: &Names) {
    let scopes = || {
        vec![
            Scope::Target,
            Scope::Actor,
            Scope::Burst(1),
            Scope::Around(1),
            Scope::Beyond(2),
            Scope::Across(1),
            Scope::Connected,
            Scope::Linked,
            Scope::Foes(3),
            Scope::Allies(3),
        ]
    };
    fields::list(
        ui,
        "part",
        outcome,
        || (Scope::Target, vec![Effect::Push(1)]),
        |ui, _, (scope, effects)| {
            widgets::card(ui, |ui| {
                ui.horizontal(|ui| {
                    ui.label("On");
                    fields::variant(ui, scope, scopes);
                    if let Scope::Burst(metres)
                    | Scope::Around(metres)
                    | Scope::Beyond(metres)
                    | Scope::Across(metres)
                    | Scope::Foes(metres)
                    | Scope::Allies(metres) = scope
                    {
                        fields::inline(ui, metres, AMOUNT, " m");
                    }
                });
                effects::show(ui, effects, names, true);
            });
        },
    );
}
