//! The pointer on the board. egui decides what is under it, so a click or a scroll on a panel or
//! a dialog never gets here.

use bevy_egui::egui::{CursorIcon, Response, Sense, Ui, Vec2};

use super::{Desk, gm};
use crate::{
    app::{
        battle::{
            Request,
            plan::{Proposal, Selection},
        },
        scene::{Scene, Viewport, centre_of, steer},
    },
    content::Look,
};

/// Steers the view and finds the hovered hex.
pub fn sense(
    ui: &mut Ui,
    scene: &Scene<'_>,
    selection: &mut Selection,
    viewport: &mut Viewport,
) -> Response {
    let response = ui.interact(ui.max_rect(), ui.id().with("board"), Sense::CLICK | Sense::DRAG);
    steer(ui, &response, response.drag_delta(), viewport, scene.view.board());
    selection.cursor.take_if(|_| {
        ui.input(|input| input.pointer.delta() != Vec2::ZERO || input.pointer.any_pressed())
    });
    let followed =
        scene.acting_at().or(selection.cursor.map(centre_of)).filter(|_| !response.dragged());
    let ease = if scene.settings.reduced_motion {
        1.0
    } else {
        (7.0 * ui.input(|input| input.stable_dt)).min(1.0)
    };
    if followed.is_some_and(|point| viewport.follow(point, ease)) {
        ui.ctx().request_repaint();
    }
    let is_drawn =
        |hex: &_| scene.view.terrain_at(*hex).is_some_and(|terrain| terrain.look != Look::Void);
    let pointer = response.hover_pos().filter(|_| !response.dragged());
    let pointed = pointer.map(|pointer| viewport.hex_under(pointer)).filter(is_drawn);
    selection.hovered = selection.click.or(selection.cursor).or(pointed);
    response
}

/// Carries out clicks.
pub fn act(ui: &Ui, desk: &mut Desk<'_>, pointer: &Response) {
    if pointer.dragged() {
        ui.ctx().set_cursor_icon(CursorIcon::Grabbing);
    }
    let waiting = desk.selection.click.take().filter(|&hex| Some(hex) == desk.selection.hovered);
    if pointer.clicked() || waiting.is_some() {
        click(desk);
    } else if pointer.secondary_clicked() {
        inspect(desk);
    }
}

pub fn inspect(desk: &mut Desk<'_>) {
    let unit =
        desk.selection.hovered.and_then(|hex| desk.scene.view.unit_at(hex)).map(|unit| unit.id);
    desk.selection.inspected = unit.filter(|&unit| desk.selection.inspected != Some(unit));
    if unit.is_none() {
        desk.selection.choose(None);
        desk.selection.gm.unit = None;
    }
}

pub fn click(desk: &mut Desk<'_>) {
    if let Some(hex) = desk.selection.hovered.filter(|_| desk.selection.holds_tool()) {
        return match &mut desk.selection.measure {
            Some(measure) => measure.click(hex),
            None => gm::click(desk, hex),
        };
    }
    if desk.outlook.is_working() {
        desk.selection.click = desk.selection.hovered;
        return;
    }
    let was_inspected = desk.selection.inspected.take();
    let mut inspect =
        |unit| desk.selection.inspected = Some(unit).filter(|_| was_inspected != Some(unit));
    match &desk.outlook.proposal {
        Proposal::Nothing | Proposal::Unreachable(_) => {}
        Proposal::Inspect(unit) => inspect(*unit),
        Proposal::Improvise(hex) => desk.selection.improvise(*hex),
        Proposal::Select(unit) => desk.selection.select(*unit),
        // While another unit's reach is lit, a click on the ground only puts it away.
        Proposal::Walk(..) if was_inspected.is_some() => {}
        Proposal::Walk(walk, _) => {
            desk.requests.push(Request::Sequence(Some(walk.clone()), Vec::new()))
        }
        Proposal::Attack(attack) if attack.obstacle.is_some() => {
            if let crate::battle::Aim::Unit(unit) = attack.strike.aim {
                inspect(unit);
            }
        }
        Proposal::Attack(attack) => {
            desk.requests.push(Request::Sequence(attack.walk.clone(), vec![attack.command()]));
            desk.selection.choose(None);
        }
    }
}
