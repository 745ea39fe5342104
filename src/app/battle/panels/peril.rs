//! Asking first, before an order whose way could down its own unit.

use bevy_egui::egui::{Context, Key, Ui};

use super::{Desk, odds, walk};
use crate::{
    app::{
        battle::{
            Request,
            plan::{Peril, Preview, Selection, Walk},
        },
        ui::{
            keys, theme,
            widgets::{KeyButton, bold, footer, modal, muted},
        },
    },
    battle::Command,
    words::{describe, short},
};

/// Holds back an order of this frame whose way could down the mover. `before` is what was picked as
/// the frame began, which the person gets back if they think better of it.
pub fn hold_back(desk: &mut Desk<'_>, before: Selection) {
    let revision = desk.session.revision();
    let found = desk.requests.iter().enumerate().find_map(|(index, request)| {
        let Request::Sequence(walk, then) = request else { return None };
        let way = way_of(desk, walk.as_ref(), then).filter(|way| way.chance_to_fall() > 0.0)?;
        Some((index, Peril { way: way.clone(), walk: walk.clone(), then: then.clone(), revision }))
    });
    if let Some((index, peril)) = found {
        desk.requests.remove(index);
        *desk.selection = Selection { peril: Some(Box::new(peril)), click: None, ..before };
    }
}

/// What would come of getting there, a charge or a teleport included.
fn way_of<'a>(desk: &Desk<'a>, walk: Option<&'a Walk>, then: &[Command]) -> Option<&'a Preview> {
    let attack = desk.attack().filter(|attack| then == [attack.command()]);
    let moves = attack.filter(|it| desk.scene.view.content()[it.strike.action].moves.is_some());
    moves.map(|attack| &attack.preview).or(walk.map(|walk| &*walk.preview))
}

pub fn show(ctx: &Context, desk: &mut Desk<'_>) {
    // The timer may end the turn under it.
    desk.selection.peril.take_if(|peril| peril.revision != desk.session.revision());
    let Some(peril) = desk.selection.peril.take() else { return };
    let shown = modal("peril").show(ctx, |ui| ask(ui, desk, &peril));
    match shown.inner {
        Some(true) => {
            desk.requests.push(Request::Sequence(peril.walk, peril.then));
            desk.selection.choose(None);
        }
        None if !shown.should_close() => desk.selection.peril = Some(peril),
        Some(false) | None => {}
    }
}

/// Whether to go, once that is answered. Enter, which may have given the order, is for staying.
fn ask(ui: &mut Ui, desk: &Desk<'_>, peril: &Peril) -> Option<bool> {
    let view = &desk.scene.view;
    let forecast = &peril.way.forecast;
    let mover = view.unit(peril.way.actor);
    ui.set_width(400.0);
    ui.heading(format!("{} could go down on the way", short(&view.name(mover.id), 20)));
    let chance = odds::chance(forecast, peril.way.chance_to_fall());
    ui.label(bold(format!("{chance} to go down, from {} HP", mover.hp), 15.0).color(theme::BAD));
    if let Some(walk) = &peril.walk {
        ui.label(muted(describe::sentence(&walk::words(view, walk))));
        ui.label(muted("It is the safest way that can be paid for."));
    }
    odds::consequences(ui, view, &peril.way);
    let mut goes = false;
    let stays = footer(ui, "Stay", |ui| {
        goes = ui.add(KeyButton::new("Risk it", "Y")).clicked() || keys::struck(ui, Key::Y);
    });
    (goes || stays).then_some(goes)
}
