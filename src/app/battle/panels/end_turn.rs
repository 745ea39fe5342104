//! Ending a turn, and the question that comes first where there is something to choose.

use bevy_egui::egui::{Key, Ui, Vec2};

use super::Desk;
use crate::{
    app::{
        battle::{Request, plan::Dialog},
        scene::Scene,
        ui::{
            keys, theme,
            widgets::{self, bold, footer, muted, scrolling},
        },
    },
    battle::Unit,
    words::{percent, short},
};

/// In a warning.
const MOST_NAMED: usize = 4;

/// The heroes who can store some of their dice but not all, and whose dice differ.
fn storers<'a>(scene: &'a Scene<'_>) -> impl Iterator<Item = &'a Unit> {
    scene.view.units().iter().filter(|unit| {
        unit.can_act()
            && (1..unit.flux.total()).contains(&scene.view.storage(unit))
            && unit.flux.types().count() > 1
    })
}

fn drops_concord(unit: &Unit) -> bool {
    unit.can_act() && unit.concord.is_some_and(|held| !held.is_fresh)
}

/// Ends the turn at once, unless there are dice to choose between or something would be wasted.
pub fn ask(desk: &mut Desk<'_>) {
    let has_choice = storers(desk.scene).any(|hero| !desk.selection.kept.contains_key(&hero.id))
        || !desk.outlook.can_attack.is_empty();
    if (has_choice && !desk.scene.view.is_roaming())
        || desk.scene.view.units().iter().any(drops_concord)
    {
        desk.selection.dialog = Some(Dialog::EndTurn);
    } else {
        desk.requests.push(Request::Command(desk.selection.end_turn(&desk.scene.view)));
    }
}

pub fn show(ui: &mut Ui, desk: &mut Desk<'_>) {
    let scene = desk.scene;
    let view = &desk.scene.view;
    ui.set_width(460.0);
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
            "Ringed dice are stored for the next turn, and the rest are lost. Click one to \
             change that, or press C, the arrows and Space. E confirms.",
        ));
    }
    scrolling(ui, |ui| {
        for hero in storers(scene) {
            let kept = desk.selection.dice_to_keep(view, hero);
            widgets::card(ui, |ui| {
                ui.spacing_mut().item_spacing.y = 3.0;
                let stores = format!("stores {} of {}", kept.total(), view.storage(hero));
                widgets::split_row(
                    ui,
                    |ui| {
                        let (_, face) = ui.allocate_space(Vec2::splat(24.0));
                        widgets::paint_portrait(ui.painter(), view, hero, face);
                        widgets::one_line(ui, bold(view.name(hero.id), 13.0));
                    },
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
    let back = |ui: &mut Ui| goes_back = ui.button("Keep playing").clicked();
    if footer(ui, "Confirm end of turn", back) || keys::struck(ui, Key::E) {
        desk.requests.push(Request::Command(desk.selection.end_turn(view)));
        desk.selection.dialog = None;
    } else if goes_back {
        desk.selection.dialog = None;
        if let Some(&unit) = desk.outlook.can_attack.first() {
            desk.selection.select(unit);
        }
    }
}
