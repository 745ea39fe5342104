//! The sheet of the unit that is pointed at, inspected or selected, and the hex under the pointer.

use bevy_egui::egui::{Response, RichText, Ui};

use super::{
    Desk, forecast,
    widgets::{self, bold, muted},
};
use crate::{
    app::{art::Art, play::Scene, theme},
    battle::{Battle, Unit},
    board::{Hex, Place},
    content::{DamageKind, Flux, StatusId, Turn},
    words::{count, describe, stat_blocks},
};

pub fn show(ui: &mut Ui, desk: &mut Desk<'_>) {
    let view = &desk.scene.view;
    let hovered = desk.selection.hovered.and_then(|hex| view.unit_at(hex));
    let pinned = desk.selection.inspected.map(|id| view.unit(id));
    let is_aiming = desk.attack().is_some();
    if let Some(unit) = hovered.or(pinned).or(desk.selected().filter(|_| !is_aiming)) {
        widgets::card(ui, |ui| sheet(ui, desk.scene, unit, is_aiming));
        if desk.selection.hovered.is_none() {
            let is_pinned = pinned.is_some();
            let toggle =
                ui.button(if is_pinned { "Hide reach and sight" } else { "Show reach and sight" });
            if toggle.on_hover_text("Or right-click any unit").clicked() {
                desk.selection.inspected = Some(unit.id).filter(|_| !is_pinned);
            }
        }
    }
    if let Some(hex) = desk.selection.hovered.filter(|_| !is_aiming) {
        widgets::card(ui, |ui| place(ui, view, hex));
    }
}

pub fn status_icon(ui: &mut Ui, battle: &Battle, id: StatusId, size: f32) -> Response {
    let status = &battle.content()[id];
    let colour = if status.is_harmful() { theme::BAD } else { theme::GOOD };
    let hint = format!(
        "{}: {}. {}",
        status.name,
        describe::status(battle.content(), status),
        status.about
    );
    widgets::glyph(ui, Art::Icon(status.icon), size, colour).on_hover_text(hint)
}

fn sheet(ui: &mut Ui, scene: &Scene<'_>, unit: &Unit, is_brief: bool) {
    let (view, content) = (&scene.view, scene.view.content());
    let (sheet, is_open) = (view.sheet(unit), view.knows_stats(unit));
    ui.spacing_mut().item_spacing.y = 5.0;
    widgets::unit_header(ui, scene, unit);
    if !is_brief {
        let phase = view.phase(unit).map(|phase| format!(" · {}", phase.name)).unwrap_or_default();
        let phase = phase
            + &sheet
                .temperament
                .filter(|_| is_open)
                .map(|kind| format!(" · {kind:?}").to_lowercase())
                .unwrap_or_default();
        let concealed = if unit.concealed { " · concealed" } else { "" };
        ui.label(muted(format!(
            "{} · {}{phase}{concealed}",
            sheet.name,
            view.setup().party(unit.party).name
        )));
    }
    if is_open {
        let allowance = match view.allowance(unit) {
            Turn::Focus(focus) => format!("Focus {focus}"),
            Turn::Timeslots(timeslots) => count(timeslots, "timeslot", "timeslots"),
        };
        let guard = view.guard(unit, None);
        let (defense, evade) = (
            forecast::named_sum(view, "Defense", &guard.defense),
            forecast::named_sum(view, "Evade", &guard.evade),
        );
        let guard = if is_brief { String::new() } else { format!(" · {defense} · {evade}") };
        ui.label(
            RichText::new(format!("{allowance} · Speed {}{guard}", view.speed(unit))).size(12.0),
        );
    }
    for (id, status) in view.statuses(unit).filter(|(id, _)| is_open || unit.status(*id).is_some())
    {
        let lasts = unit
            .status(id)
            .map_or("trait".to_owned(), |active| count(active.turns, "turn", "turns"));
        ui.horizontal_wrapped(|ui| {
            status_icon(ui, view, id, 14.0);
            ui.label(RichText::new(&status.name).size(12.0));
            ui.label(muted(format!("{lasts}: {}", describe::status(content, status))));
        });
    }
    if let Some(held) = unit.concord {
        let action = &content[held.action];
        ui.label(
            muted(format!(
                "Concord: {}, {} of {} steps paid",
                action.name,
                held.steps,
                action.delays.len() + 1
            ))
            .color(theme::GOLD),
        );
    }
    if is_brief {
        return;
    }
    matchups(ui, view, unit);
    if is_open {
        details(ui, view, unit);
    }
    if !sheet.about.is_empty() {
        ui.label(muted(&sheet.about));
    }
}

/// Its inherent types, and what the Flux Table makes of them.
fn matchups(ui: &mut Ui, battle: &Battle, unit: &Unit) {
    let with = |ordering| {
        Flux::ALL.into_iter().filter(move |&flux| {
            battle.factor(DamageKind::Typed(flux), unit).against_one() == ordering
        })
    };
    let groups = [
        ("Type", battle.sheet(unit).flux.clone()),
        ("weak to", with(std::cmp::Ordering::Greater).collect()),
        ("resists", with(std::cmp::Ordering::Less).collect()),
    ];
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = 3.0;
        for (label, types) in groups.into_iter().filter(|(_, types)| !types.is_empty()) {
            ui.label(muted(label).size(11.0));
            types.into_iter().for_each(|flux| _ = widgets::die(ui, Some(flux), 15.0));
        }
    });
}

fn details(ui: &mut Ui, battle: &Battle, unit: &Unit) {
    let content = battle.content();
    for &id in battle.actions(unit) {
        let action = &content[id];
        let summary = ui.vertical(|ui| {
            ui.spacing_mut().item_spacing.y = 1.0;
            let title = |ui: &mut Ui| {
                widgets::one_line(ui, bold(&action.name, 12.0));
                widgets::one_line(ui, muted(describe::reach(action)).size(11.0));
            };
            widgets::split_row(ui, title, |ui| widgets::price(ui, battle.price(unit, id), 13.0));
            ui.label(muted(stat_blocks::hit_table(battle, unit, id)).size(11.5));
        });
        summary.response.on_hover_ui(|ui| forecast::action_sheet(ui, battle, unit, id));
    }
    for list in stat_blocks::sheet_lists(battle, unit) {
        ui.label(muted(list).size(11.5));
    }
}

fn place(ui: &mut Ui, battle: &Battle, hex: Hex) {
    let Some(terrain) = battle.terrain_at(hex) else { return };
    ui.horizontal(|ui| {
        widgets::glyph(
            ui,
            Art::tile(terrain.look, battle.setup().theme, hex),
            24.0,
            bevy_egui::egui::Color32::WHITE,
        );
        ui.label(muted(Place::from(hex).to_string()));
        widgets::one_line(ui, bold(describe::sentence(&terrain.name), 13.0));
    });
    ui.label(muted(describe::sentence(&describe::terrain(battle.content(), terrain))));
    for zone in battle.setup().environment.iter().filter(|zone| zone.holds_at(hex)) {
        ui.label(muted(format!("Focus here: {}", describe::bend(zone.bend))).color(theme::GOLD));
    }
}
