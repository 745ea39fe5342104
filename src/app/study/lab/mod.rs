//! The Dice lab: exact odds of checks, dice, actions and Focus, away from any battle.

mod actions;
mod checks;
mod expression;
mod focus;
#[cfg(test)]
mod tests;

use std::sync::{Arc, Mutex, PoisonError};

use bevy_egui::egui::{Id, Ui};

use crate::{
    app::ui::widgets,
    battle::View,
    dice::{SeededDice, fresh_seed},
    scenario::Encounter,
};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Tab {
    Checks,
    Dice,
    Actions,
    Focus,
}

struct Lab {
    tab: Tab,
    /// The lab's own, so that rolling here changes no battle's luck.
    dice: SeededDice,
    checks: checks::Checks,
    expression: expression::Expression,
    actions: actions::Actions,
    focus: focus::Focus,
}

/// Fills `ui` with the lab, and returns whether it should close. Its settings live in egui's
/// memory, so that they follow from the menu into a battle and back.
pub fn show(ui: &mut Ui, encounter: &Encounter, view: &View<'_>) -> bool {
    let fresh = || {
        Arc::new(Mutex::new(Lab {
            tab: Tab::Checks,
            dice: SeededDice::new(fresh_seed()),
            checks: checks::Checks::new(view.rules().dice),
            expression: expression::Expression::default(),
            actions: actions::Actions::default(),
            focus: focus::Focus::default(),
        }))
    };
    let shared =
        ui.data_mut(|data| data.get_temp_mut_or_insert_with(Id::new("dice lab"), fresh).clone());
    let lab = &mut *shared.lock().unwrap_or_else(PoisonError::into_inner);
    let mut closes = false;
    let tabs = |ui: &mut Ui| {
        ui.heading("Dice lab");
        ui.add_space(12.0);
        for (tab, name) in [
            (Tab::Checks, "Checks"),
            (Tab::Dice, "Dice"),
            (Tab::Actions, "Actions"),
            (Tab::Focus, "Focus"),
        ] {
            ui.selectable_value(&mut lab.tab, tab, name);
        }
    };
    widgets::split_row(ui, tabs, |ui| closes = ui.button("Close").clicked());
    ui.separator();
    match lab.tab {
        Tab::Checks => lab.checks.show(ui, &mut lab.dice),
        Tab::Dice => lab.expression.show(ui, &mut lab.dice),
        Tab::Actions => lab.actions.show(ui, encounter, view),
        Tab::Focus => lab.focus.show(ui, view),
    }
    closes
}
