//! The choice of Affinity dice. It takes the hand's place and leaves the board free to look at.

use bevy_egui::egui::{Ui, vec2};

use super::Desk;
use crate::{
    ai,
    app::{
        battle::Request,
        ui::{
            keys, theme,
            widgets::{self, bold, footer, muted},
        },
    },
    battle::{Command, Decision, Unit},
    content::FluxPool,
    words::count,
};

/// The hero whose Affinity dice the person at the screen must choose now.
pub fn choosing_hero<'a>(desk: &Desk<'a>) -> Option<&'a Unit> {
    let scene = desk.scene;
    let Decision::Focus(id) = scene.view.decision() else { return None };
    Some(scene.view.unit(id))
        .filter(|hero| desk.session.awaits_person() && scene.view.only_affinity(hero).is_none())
}

pub fn show(ui: &mut Ui, answers: &mut Ui, desk: &mut Desk<'_>, hero: &Unit) {
    let view = &desk.scene.view;
    let types = &view.sheet(hero).flux;
    let command = |affinity| Command::Focus { unit: hero.id, affinity };
    let by_hand = desk.selection.affinity.filter(|&dice| view.check(&command(dice)).is_ok());
    let placed: FluxPool = by_hand.unwrap_or_else(|| ai::affinity_choice(view, hero));
    ui.spacing_mut().item_spacing.y = 4.0;
    let title = format!("{}: choose Affinity", view.name(hero.id));
    widgets::one_line(ui, bold(title, 16.0).color(theme::GOLD));
    let dice = count(placed.total(), "Focus die is", "Focus dice are");
    ui.label(muted(format!("{dice} placed instead of rolled. Click a type for one more of it.")));
    ui.horizontal_wrapped(|ui| {
        for (&flux, key) in types.iter().zip(keys::DIGITS) {
            let (_, cap) = ui.allocate_space(vec2(14.0, 38.0));
            widgets::paint_key(ui.painter(), cap.left_center(), key.name(), theme::MUTED);
            let die = widgets::die_button(ui, flux, 38.0, placed.count(flux) > 0, "Place");
            let clicked = die.clicked() || keys::pressed(ui, key);
            ui.label(bold(format!("{} {flux}   ", placed.count(flux)), 14.0));
            if clicked
                && let Some(other) = placed
                    .dice()
                    .filter(|&other| other != flux)
                    .max_by_key(|&other| placed.count(other))
            {
                desk.selection.affinity = Some(placed - other + flux);
            }
        }
    });
    if footer(answers, "Roll the rest", |_| {}) {
        desk.requests.push(Request::Command(command(placed)));
    }
}
