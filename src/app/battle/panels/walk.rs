//! What a move would cost and provoke.

use bevy_egui::egui::Ui;

use super::odds;
use crate::{
    app::{
        battle::plan::{Preview, Walk},
        ui::{
            theme,
            widgets::{bold, muted},
        },
    },
    battle::{Battle, Forecast, View},
    content::UnitId,
    words::{count, describe, short},
};

/// "moving 3 m, giving up 1 Wava".
pub fn words(battle: &Battle, walk: &Walk) -> String {
    let price = match walk.route.price {
        0 => String::new(),
        timeslots if walk.dice.is_empty() => {
            format!(", for {}", count(timeslots, "timeslot", "timeslots"))
        }
        _ => format!(", giving up {}", walk.dice),
    };
    let mut underfoot =
        walk.path.iter().filter_map(|&hex| battle.underfoot(battle.unit(walk.unit), hex));
    let hazard = underfoot.find(|&terrain| battle.content().is_hazard(terrain));
    let hazard = hazard.map(|id| format!(", through {}!", battle.content()[id].name));
    let metres = battle.rules().metres(walk.path.len() as u32);
    let speed = battle.rules().metres(walk.route.speed);
    let speed = if speed == metres { String::new() } else { format!(" ({speed} Speed)") };
    format!("moving {metres} m{speed}{price}{}", hazard.unwrap_or_default())
}

/// The foes that would answer the order.
pub fn provoked(battle: &Battle, preview: &Preview) -> Vec<UnitId> {
    let set_off = preview.forecast.set_off.iter().filter(|_| preview.tells_consequences());
    let is_foe = |id: &UnitId| {
        let unit = battle.units().get(id.index());
        unit.is_some_and(|unit| !battle.are_allies(battle.unit(preview.actor), unit))
    };
    let mut foes: Vec<_> = set_off.filter_map(|(cause, _)| cause.dealer()).filter(is_foe).collect();
    foes.sort_unstable();
    foes.dedup();
    foes
}

/// The chance that the mover goes down, if there is any.
fn falling(preview: &Preview) -> Option<String> {
    let chance = preview.chance_to_fall();
    (chance > 0.0).then(|| odds::chance(&preview.forecast, chance))
}

/// The worst of its [`risks`], in a few characters.
pub fn worst_risk(preview: &Preview) -> String {
    let forecast = &preview.forecast;
    let loss = || odds::hp_change(forecast, -forecast.of(preview.actor).mean_loss);
    falling(preview).map_or_else(loss, |chance| format!("{chance} down"))
}

/// "Provokes Orc · −2.1 HP · 80% to arrive · 5% to go down", unless nothing can come of it.
pub fn risks(battle: &Battle, preview: &Preview) -> Option<String> {
    let forecast = &preview.forecast;
    let provokes = match provoked(battle, preview)[..] {
        [] => None,
        [foe] => Some(format!("provokes {}", short(&battle.name(foe), 18))),
        ref foes => Some(format!("provokes {} foes", foes.len())),
    };
    let loss = Some(forecast.of(preview.actor).mean_loss).filter(|&loss| loss > 0.0);
    let parts = [
        provokes,
        loss.map(|loss| odds::hp_change(forecast, -loss)),
        odds::completion(preview).map(|chance| format!("{chance} to arrive")),
        falling(preview).map(|chance| format!("{chance} to go down")),
    ];
    let parts: Vec<_> = parts.into_iter().flatten().collect();
    (!parts.is_empty()).then(|| describe::sentence(&parts.join(" · ")))
}

/// Shows nothing for a move of which nothing can come.
pub fn show(ui: &mut Ui, view: &View<'_>, walk: &Walk) {
    let preview = &walk.preview;
    let forecast = &preview.forecast;
    if forecast.set_off.is_empty() && forecast.units.is_empty() && risks(view, preview).is_none() {
        return;
    }
    let arrival =
        |forecast: &Forecast| format!("{} to arrive", odds::chance(forecast, forecast.completes));
    ui.spacing_mut().item_spacing.y = 6.0;
    ui.label(bold(format!("{} moves", view.name(walk.unit)), 16.0));
    ui.label(muted(describe::sentence(&words(view, walk))));
    let colour = if odds::completion(preview).is_some() { theme::GOLD } else { theme::TEXT };
    ui.label(bold(arrival(forecast), 15.0).color(colour));
    odds::second_chances(ui, preview, |forecast| {
        let loss = odds::hp_change(forecast, -forecast.of(walk.unit).mean_loss);
        format!("{} · {loss}", arrival(forecast))
    });
    odds::consequences(ui, view, preview);
    odds::caveats(ui, preview);
}
