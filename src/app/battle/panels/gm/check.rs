//! Calling for a check.

use bevy_egui::egui::{ScrollArea, Ui};

use super::button;
use crate::{
    app::{
        battle::{
            panels::{Desk, odds},
            plan::{CallPicks, CallPreview},
        },
        ui::{
            theme,
            widgets::{self, bold, muted},
        },
    },
    battle::{Battle, Forecast, Unit},
    content::AttributeId,
    words::{describe, rolls, short},
};

pub fn show(ui: &mut Ui, desk: &mut Desk<'_>) {
    let view = &desk.scene.view;
    let picks = &mut desk.selection.gm;
    ui.horizontal_wrapped(|ui| {
        let one = picks.unit.map_or("One unit".to_owned(), |id| short(&view.name(id), 16));
        ui.selectable_value(&mut picks.checked, None, one);
        for party in view.setup().party_ids() {
            let all = format!("All of {}", short(&view.setup().party(party).name, 16));
            ui.selectable_value(&mut picks.checked, Some(party), all);
        }
    });
    ui.separator();
    match (picks.checked, picks.unit) {
        (Some(party), _) => super::party::show(ui, desk, party),
        (None, Some(unit)) => for_unit(ui, desk, view.unit(unit)),
        (None, None) => _ = ui.label(muted("Click a unit on the board.")),
    }
}

fn for_unit(ui: &mut Ui, desk: &mut Desk<'_>, unit: &Unit) {
    let view = &desk.scene.view;
    let picks = &mut desk.selection.gm.call;
    ui.spacing_mut().item_spacing.y = 3.0;
    widgets::field(ui, &mut picks.goal, "What the check is for").on_hover_text(
        "The same words are the same goal, whoever tries it. With none, the attribute and the \
         Difficulty tell one goal from another, for this turn.",
    );
    if picks.against.is_none() {
        widgets::number_row(ui, "Difficulty", &mut picks.difficulty, -100..=100);
    }
    widgets::number_row(ui, "Situation", &mut picks.situation, -100..=100);
    ui.horizontal_wrapped(|ui| {
        ui.menu_button(rated(view, unit, picks.attribute), |ui| {
            for id in attributes(view).map(Some).chain([None]) {
                ui.selectable_value(&mut picks.attribute, id, rated(view, unit, id));
            }
        });
        helpers(ui, view, unit, picks);
        opponent(ui, view, unit, picks);
        ui.checkbox(&mut picks.is_immediate, "Immediate")
            .on_hover_text("It can't be pushed, so falling short is a Fail.");
        secrecy(ui, picks);
    });
    let decree = picks.decree(unit.id);
    let is_immediate = picks.is_immediate || picks.is_secret;
    match &desk.outlook.call {
        Some(Ok(call)) => terms(ui, call, is_immediate),
        Some(Err(refusal)) => {
            _ = ui.label(muted(describe::sentence(&format!("{refusal}."))).color(theme::BAD))
        }
        None => {}
    }
    button(ui, desk, "Call for a check", decree);
}

pub fn secrecy(ui: &mut Ui, picks: &mut CallPicks) {
    let about = "The players hear nothing of it. You roll it, and it can't be pushed.";
    ui.checkbox(&mut picks.is_secret, "Secret").on_hover_text(about);
}

pub fn attributes(battle: &Battle) -> impl Iterator<Item = AttributeId> + use<> {
    (0..battle.content().attributes.len() as u16).map(AttributeId)
}

/// "Might +3".
fn rated(battle: &Battle, unit: &Unit, attribute: Option<AttributeId>) -> String {
    let name = attribute.map_or("No attribute", |id| &battle.content()[id].name);
    format!("{name} {}", rolls::rating(battle.rules().dice, battle.rating(unit, attribute)))
}

/// Who could join `roller`'s check, those on the side that `are_allies` says first.
fn others<'a>(battle: &'a Battle, roller: &Unit, are_allies: bool) -> Vec<&'a Unit> {
    let others = battle.units().iter().filter(|unit| unit.is_up() && unit.id != roller.id);
    let mut others: Vec<_> = others.collect();
    others.sort_by_key(|unit| battle.are_allies(roller, unit) != are_allies);
    others
}

fn helpers(ui: &mut Ui, battle: &Battle, roller: &Unit, picks: &mut CallPicks) {
    let label = match picks.helpers[..] {
        [] => "No helpers".to_owned(),
        [helper] => format!("With {}", short(&battle.name(helper), 16)),
        ref all => format!("With {} helpers", all.len()),
    };
    let menu = ui.menu_button(label, |ui| {
        ScrollArea::vertical().max_height(340.0).show(ui, |ui| {
            for unit in others(battle, roller, true) {
                let helps = picks.helpers.contains(&unit.id);
                let label = format!("{} helps", short(&battle.name(unit.id), 24));
                if ui.selectable_label(helps, label).clicked() {
                    picks.helpers.retain(|&id| id != unit.id);
                    picks.helpers.extend((!helps).then_some(unit.id));
                    picks.against.take_if(|(opponent, _)| *opponent == unit.id);
                }
            }
        });
    });
    menu.response.on_hover_text("All roll, and the best result counts.");
}

fn opponent(ui: &mut Ui, battle: &Battle, roller: &Unit, picks: &mut CallPicks) {
    let against = |id| format!("Against {}", short(&battle.name(id), 16));
    ui.menu_button(picks.against.map_or("Unopposed".to_owned(), |(id, _)| against(id)), |ui| {
        ScrollArea::vertical().max_height(340.0).show(ui, |ui| {
            ui.selectable_value(&mut picks.against, None, "Unopposed");
            let theirs = picks.against.map(|(_, attribute)| attribute).or(picks.attribute);
            let Some(theirs) = theirs.or(attributes(battle).next()) else { return };
            for unit in others(battle, roller, false) {
                ui.selectable_value(&mut picks.against, Some((unit.id, theirs)), against(unit.id));
            }
        });
    });
    if let Some((id, theirs)) = &mut picks.against {
        let label =
            |attribute| format!("Their {}", rated(battle, battle.unit(*id), Some(attribute)));
        ui.menu_button(label(*theirs), |ui| {
            attributes(battle).for_each(|each| _ = ui.selectable_value(theirs, each, label(each)));
        });
    }
}

fn terms(ui: &mut Ui, CallPreview { quote, preview }: &CallPreview, is_immediate: bool) {
    let success = |forecast: &Forecast| {
        format!("{} to succeed", odds::chance(forecast, forecast.verdicts.success()))
    };
    ui.label(bold(success(&preview.forecast), 14.0).color(theme::GOOD));
    odds::second_chances(ui, preview, success);
    if quote.is_pushed {
        let warning = "This goal has been tried, so the check is Pushed: falling short is a Fail, \
                       and there is no third attempt.";
        ui.label(muted(warning).color(theme::GOLD));
    } else if is_immediate {
        ui.label(muted("Falling short is a Fail, and it counts as no attempt at a goal."));
    }
    odds::caveats(ui, preview);
}
