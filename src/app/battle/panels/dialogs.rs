//! The dialogs: ending a turn, the menu, the hot seat's curtain and the result.

use bevy_egui::egui::{Context, Ui, vec2};

use super::{Desk, pause, result, rules};
use crate::{
    app::{
        battle::{Request, plan::Dialog},
        scene::Scene,
        study::lab,
        ui::{
            theme,
            widgets::{self, bold, footer, modal, muted, scrolling},
        },
    },
    battle::{Outcome, Unit},
    words::{percent, short},
};

/// In a warning.
const MOST_NAMED: usize = 4;

fn fresh_result(desk: &Desk<'_>) -> Option<Outcome> {
    let is_due = desk.session.is_shown()
        && !desk.selection.result_dismissed
        && desk.session.viewing().is_none();
    desk.scene.view.outcome().filter(|_| is_due)
}

pub fn is_open(desk: &Desk<'_>) -> bool {
    desk.selection.dialog.is_some() || desk.session.curtain || fresh_result(desk).is_some()
}

pub fn show(ctx: &Context, desk: &mut Desk<'_>) {
    // The timer may end the turn under an open dialog.
    desk.selection
        .dialog
        .take_if(|dialog| *dialog == Dialog::EndTurn && !desk.session.takes_orders());
    if desk.session.curtain {
        let cover = modal("curtain").backdrop_color(theme::BACKDROP);
        cover.show(ctx, |ui| curtain(ui, desk));
    } else if let Some(dialog) = desk.selection.dialog {
        let shown = modal(&format!("{dialog:?}")).show(ctx, |ui| match dialog {
            Dialog::EndTurn => end_turn(ui, desk),
            Dialog::Menu => pause::show(ui, desk),
            Dialog::Rules => rules::show(ui, desk),
            Dialog::Lab => dice_lab(ui, desk),
        });
        if shown.should_close() {
            desk.selection.dialog = None;
        }
    } else if let Some(outcome) = fresh_result(desk) {
        result::show(ctx, desk, outcome);
    }
}

fn storers<'a>(scene: &'a Scene<'_>) -> impl Iterator<Item = &'a Unit> {
    scene
        .view
        .units()
        .iter()
        .filter(|unit| unit.can_act() && !unit.flux.is_empty() && scene.view.storage(unit) > 0)
}

fn drops_concord(unit: &Unit) -> bool {
    unit.can_act() && unit.concord.is_some_and(|held| !held.is_fresh)
}

/// Ends the turn at once if there is nothing to store and nothing to warn of.
pub fn ask_to_end_turn(desk: &mut Desk<'_>) {
    if storers(desk.scene).next().is_some()
        || !desk.outlook.can_attack.is_empty()
        || desk.scene.view.units().iter().any(drops_concord)
    {
        desk.selection.dialog = Some(Dialog::EndTurn);
    } else {
        desk.requests.push(Request::Command(desk.selection.end_turn(&desk.scene.view)));
    }
}

fn end_turn(ui: &mut Ui, desk: &mut Desk<'_>) {
    let scene = desk.scene;
    let view = &desk.scene.view;
    ui.set_width(440.0);
    ui.heading("End the turn?");
    if !desk.outlook.can_attack.is_empty() {
        let mut names: Vec<_> = desk
            .outlook
            .can_attack
            .iter()
            .take(MOST_NAMED)
            .map(|&id| short(&view.name(id), 24))
            .collect();
        names.extend(
            Some(desk.outlook.can_attack.len() - names.len())
                .filter(|&more| more > 0)
                .map(|more| format!("and {more} more")),
        );
        ui.label(bold(format!("{} can still attack.", names.join(", ")), 13.0).color(theme::GOLD));
    }
    for unit in view.units().iter().filter(|unit| drops_concord(unit)).take(MOST_NAMED) {
        ui.label(
            bold(format!("{}'s Concord will break.", short(&view.name(unit.id), 24)), 13.0)
                .color(theme::BAD),
        );
    }
    if storers(scene).next().is_some() {
        ui.label(muted(
            "Ringed dice are stored for the next turn, and the rest are lost. Click to change.",
        ));
    }
    scrolling(ui, |ui| {
        for hero in storers(scene) {
            let kept = desk.selection.dice_to_keep(view, hero);
            widgets::card(ui, |ui| {
                let stores = format!("stores {} of {}", kept.total(), view.storage(hero));
                widgets::split_row(
                    ui,
                    |ui| _ = widgets::one_line(ui, bold(view.name(hero.id), 13.0)),
                    |ui| _ = ui.label(muted(stores)),
                );
                let clicked = ui.horizontal_wrapped(|ui| {
                    widgets::dice_picker(ui, hero.flux, kept, 34.0, "Store")
                });
                if let Some((flux, is_picked)) = clicked.inner {
                    desk.selection.toggle_kept(view, hero, flux, is_picked);
                }
                let typed = view
                    .actions(hero)
                    .iter()
                    .map(|&id| (id, view.price(hero, id).0))
                    .filter(|(_, cost)| !cost.typed.is_empty());
                let chances = typed.map(|(id, cost)| {
                    format!(
                        "{} {}",
                        view.content()[id].name,
                        percent(view.chance_to_afford(hero, kept, cost))
                    )
                });
                let chances = chances.collect::<Vec<_>>().join(" · ");
                if !chances.is_empty() {
                    ui.label(muted(format!("Affordable next turn: {chances}")).size(11.5));
                }
            });
        }
    });
    let mut goes_back = false;
    if footer(ui, "Confirm end of turn", |ui| goes_back = ui.button("Keep playing").clicked()) {
        desk.requests.push(Request::Command(desk.selection.end_turn(view)));
        desk.selection.dialog = None;
    } else if goes_back {
        desk.selection.dialog = None;
        if let Some(&unit) = desk.outlook.can_attack.first() {
            desk.selection.select(unit);
        }
    }
}

fn dice_lab(ui: &mut Ui, desk: &mut Desk<'_>) {
    let size = (ui.ctx().content_rect().size() - vec2(90.0, 80.0))
        .clamp(vec2(100.0, 100.0), vec2(1100.0, 760.0));
    ui.set_min_size(size);
    ui.set_max_size(size);
    if lab::show(ui, desk.session.encounter(), &desk.scene.view) {
        desk.selection.dialog = None;
    }
}

fn curtain(ui: &mut Ui, desk: &mut Desk<'_>) {
    let Some(party) = desk.session.viewer() else {
        return desk.requests.push(Request::RaiseCurtain);
    };
    ui.set_width(360.0);
    ui.heading(format!("Over to {}", desk.scene.view.setup().party(party).name));
    ui.label(muted("This battle has secrets. Everybody else, look away."));
    if footer(ui, "Ready", |_| {}) {
        desk.requests.push(Request::RaiseCurtain);
    }
}
