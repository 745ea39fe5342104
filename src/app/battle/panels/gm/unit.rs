//! Changing one unit.

use bevy_egui::egui::{ScrollArea, Ui};

use super::{button, give};
use crate::{
    app::{
        battle::panels::Desk,
        ui::widgets::{self, muted},
    },
    battle::{Decree, MOST_FUNDS, Unit},
    content::{Flux, FluxPool, StatusId},
    words::short,
};

pub fn show(ui: &mut Ui, desk: &mut Desk<'_>) {
    let view = &desk.scene.view;
    match desk.selection.gm.unit.map(|id| view.unit(id)) {
        Some(unit) => sheet(ui, desk, unit),
        None => _ = ui.label(muted("Click a unit on the board.")),
    }
    let mut absent = view.units().iter().filter(|unit| !unit.is_on_board()).peekable();
    if absent.peek().is_some() {
        widgets::heading(ui, "Off the board: pick one, then a hex");
        ui.horizontal_wrapped(|ui| {
            absent.for_each(|unit| {
                _ = ui.selectable_value(
                    &mut desk.selection.gm.unit,
                    Some(unit.id),
                    short(&view.name(unit.id), 24),
                )
            })
        });
    }
}

fn sheet(ui: &mut Ui, desk: &mut Desk<'_>, unit: &Unit) {
    let id = unit.id;
    let most = desk.scene.view.sheet(unit).hp;
    widgets::card(ui, |ui| {
        widgets::unit_header(ui, &desk.scene.view, unit);
        widgets::number_row(ui, "HP to take or give", &mut desk.selection.gm.amount, 0..=1_000_000);
        let amount = desk.selection.gm.amount;
        ui.horizontal_wrapped(|ui| {
            for (label, hp) in [
                ("Wound", unit.hp.saturating_sub(amount)),
                ("Heal", unit.hp + amount),
                ("Down", 0),
                ("Full", most),
            ] {
                button(ui, desk, label, Decree::Hp { unit: id, hp: hp.min(most) });
            }
        });
        super::numbers::rename(ui, desk, unit);
        super::numbers::show(ui, desk, unit);
    });
    widgets::card(ui, |ui| funds(ui, desk, unit));
    widgets::card(ui, |ui| statuses(ui, desk, unit));
    ui.horizontal_wrapped(|ui| {
        let concealed = !unit.concealed;
        button(
            ui,
            desk,
            if concealed { "Conceal" } else { "Reveal" },
            Decree::Conceal { unit: id, concealed },
        );
        button(ui, desk, "Take off the board", Decree::Remove { unit: id });
    });
}

fn funds(ui: &mut Ui, desk: &mut Desk<'_>, unit: &Unit) {
    let mut dice = unit.flux;
    let mut timeslots = unit.timeslots();
    if desk.scene.view.sheet(unit).is_hero() {
        ui.horizontal_wrapped(|ui| {
            widgets::heading(ui, "Take");
            let taken = widgets::dice_picker(ui, unit.flux, FluxPool::EMPTY, 26.0, "Take");
            taken.into_iter().for_each(|(flux, _)| dice = dice - flux);
        });
        ui.horizontal_wrapped(|ui| {
            widgets::heading(ui, "Give ");
            let given = widgets::dice_picker(
                ui,
                Flux::ALL.into_iter().collect(),
                FluxPool::EMPTY,
                26.0,
                "Give",
            );
            given.into_iter().for_each(|(flux, _)| dice = dice + flux);
        });
    } else if unit.turn.is_some() {
        widgets::number_row(ui, "Timeslots left", &mut timeslots, 0..=MOST_FUNDS);
    } else {
        ui.label(muted("Its timeslots can be changed in its turn."));
    }
    if (dice, timeslots) != (unit.flux, unit.timeslots()) {
        give(desk, Decree::Funds { unit: unit.id, dice, timeslots });
    }
}

fn statuses(ui: &mut Ui, desk: &mut Desk<'_>, unit: &Unit) {
    let content = desk.scene.view.content();
    for active in &unit.statuses {
        let mut turns = active.turns;
        if widgets::number_row(ui, &content[active.status].name, &mut turns, 0..=1_000) {
            give(desk, Decree::Status { unit: unit.id, status: active.status, turns });
        }
    }
    ui.menu_button("Give a status", |ui| {
        ScrollArea::vertical().max_height(340.0).show(ui, |ui| {
            for (status, kind) in (0..).map(StatusId).zip(&content.statuses) {
                button(ui, desk, &kind.name, Decree::Status { unit: unit.id, status, turns: 1 });
            }
        });
    });
}
