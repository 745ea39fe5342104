//! A card for each member of the viewer's party.

use bevy_egui::egui::{ScrollArea, Ui};

use super::Desk;
use crate::{
    app::{
        battle::plan::Selection,
        scene::Scene,
        ui::{
            art::Art,
            theme,
            widgets::{self, muted},
        },
    },
    battle::{Presence, Tenure, Unit},
    content::{Flux, PartyId, Turn, UnitId},
    projection::Sighting,
};

pub fn show(ui: &mut Ui, desk: &mut Desk<'_>) {
    let parties = Vec::from_iter(desk.party());
    list(ui, desk.scene, &parties, desk.selection, &desk.outlook.can_attack);
}

pub fn list(
    ui: &mut Ui,
    scene: &Scene<'_>,
    parties: &[PartyId],
    selection: &mut Selection,
    can_attack: &[UnitId],
) {
    let view = &scene.view;
    ScrollArea::vertical().id_salt("party").max_height(ui.available_height() * 0.58).show(
        ui,
        |ui| {
            for &party in parties {
                widgets::heading(ui, &view.setup().party(party).name);
                for unit in view.members(party).filter(|unit| unit.is_on_board()) {
                    if widgets::skips(ui, unit.id) {
                        continue;
                    }
                    let outline = (selection.unit == Some(unit.id)).then(|| theme::side(party));
                    let card = widgets::button_card(ui, &view.name(unit.id), outline, |ui| {
                        member(ui, scene, unit, can_attack.contains(&unit.id))
                    });
                    widgets::note_height(ui, unit.id, card.rect.height());
                    if card.clicked() {
                        selection.select(unit.id);
                    } else if card.secondary_clicked() {
                        selection.inspected = Some(unit.id);
                    }
                }
                for unit in view.members(party).filter(|unit| unit.presence == Presence::Awaited) {
                    let when = match view.setup().placements[unit.id.index()].arrives {
                        Some(round) => format!("arrives in round {round}"),
                        None => "is held in reserve".to_owned(),
                    };
                    widgets::one_line(ui, muted(format!("{} {when}", view.name(unit.id))));
                }
            }
        },
    );
}

fn member(ui: &mut Ui, scene: &Scene<'_>, unit: &Unit, can_attack: bool) {
    let view = &scene.view;
    ui.spacing_mut().item_spacing.y = 4.0;
    widgets::unit_header(ui, view, unit);
    if !unit.is_up() {
        return;
    }
    let speed = if unit.turn.is_some() {
        view.rules().metres(view.speed_left(unit))
    } else {
        view.speed(unit)
    };
    let guard = view.guard(unit, None);
    let numbers = format!(
        "Speed {speed} · Defense {} · Evade {}",
        guard.defense.total(),
        guard.evade.total()
    );
    widgets::split_row(
        ui,
        |ui| _ = widgets::one_line(ui, muted(numbers).size(11.5)),
        |ui| {
            if can_attack {
                widgets::glyph(ui, Art::Glyph("sword"), 13.0, theme::GOLD)
                    .on_hover_text("Can still attack this turn");
            }
        },
    );
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = 3.0;
        ui.set_min_height(19.0);
        match view.allowance(unit) {
            Turn::Timeslots(all) => {
                widgets::pips(ui, unit.turn.map_or(all, |turn| turn.timeslots), all, 15.0)
            }
            Turn::Focus(_) => {
                shown_dice(scene, unit).for_each(|flux| _ = widgets::die(ui, Some(flux), 19.0))
            }
        }
        if let points @ 1.. = view.hero_points(unit) {
            ui.label(widgets::bold(format!("★{points}"), 12.0).color(theme::GOLD))
                .on_hover_text("Hero Points left. Each rolls one failed test again.");
        }
        if unit.shield > 0 {
            ui.label(widgets::bold(format!("Shield {}", unit.shield), 12.0).color(theme::ACCENT));
        }
        for held in unit.profile.statuses.iter().filter(|held| held.tenure != Tenure::Lasting) {
            super::inspector::status_icon(ui, view, held.status, 17.0);
            if held.stacks > 1 {
                ui.label(muted(format!("×{}", held.stacks)));
            }
        }
    });
}

/// A hero's dice, with those of a Focus that is being rolled still tumbling.
pub fn shown_dice(scene: &Scene<'_>, hero: &Unit) -> impl Iterator<Item = Flux> + use<> {
    let (tumbling, tick) = if let Some(beat) =
        scene.playback.beat().filter(|beat| !beat.has_landed())
        && beat.sighting == Some(Sighting::Focuses { unit: hero.id })
    {
        (scene.view.focus(hero), (beat.progress() * 5.0) as u32)
    } else {
        (0, 0)
    };
    let blur = move |die: u32| Flux::ALL[((die * die + tick * (die + 5)) % 6) as usize];
    hero.flux.dice().chain((0..tumbling).map(blur))
}
