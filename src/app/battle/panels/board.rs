//! The pointer on the board. egui decides what is under it, so a click or a scroll on a panel or
//! a dialog never gets here.

use bevy_egui::egui::{CursorIcon, Event, Pos2, Response, Sense, Ui, Vec2};

use super::{Desk, gm};
use crate::{
    app::{
        battle::{
            Request,
            plan::{Proposal, Selection},
        },
        scene::{Scene, Viewport, centre_of, steer},
    },
    battle::Unit,
    board::Hex,
    content::{Look, Targets},
};

/// Steers the view and finds the hovered hex. With `moves_tokens`, a drag that starts on a figure
/// takes that along, and not the view.
pub fn sense(
    ui: &mut Ui,
    scene: &Scene<'_>,
    selection: &mut Selection,
    viewport: &mut Viewport,
    moves_tokens: bool,
) -> Response {
    let response = ui.interact(ui.max_rect(), ui.id().with("board"), Sense::CLICK | Sense::DRAG);
    let token_under = |point| {
        let hex = body_under(scene, *viewport, point).unwrap_or_else(|| viewport.hex_under(point));
        scene.view.unit_at(hex).filter(|_| moves_tokens).map(|unit| (unit.id, hex))
    };
    let has_token = gm::drag::sense(ui, &response, &mut selection.gm, *viewport, token_under);
    let drag = if has_token { Vec2::ZERO } else { response.drag_delta() };
    steer(ui, &response, drag, viewport, scene.view.board());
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
    let aims_at_ground = selection.measure.is_some()
        || selection.action.is_some_and(|id| scene.view.content()[id].targets == Targets::Hex);
    let pointed = pointer.map(|pointer| {
        let body = (!aims_at_ground).then(|| body_under(scene, *viewport, pointer)).flatten();
        body.unwrap_or_else(|| viewport.hex_under(pointer))
    });
    selection.gm.ground = pointer.map(|pointer| viewport.hex_under(pointer)).filter(is_drawn);
    let pointed = pointed.filter(is_drawn);
    selection.hovered = selection.click.or(selection.cursor).or(pointed);
    response
}

/// The hex of the foremost figure whose body, which rises over the hexes behind it, is at `pointer`.
/// Enough of each of those stays free to be pointed at.
fn body_under(scene: &Scene<'_>, viewport: Viewport, pointer: Pos2) -> Option<Hex> {
    /// These two are in hex radii.
    const HALF_WIDTH: f32 = 0.45;
    const HEART: f32 = 0.4;
    let under = viewport.hex_under(pointer);
    let is_at_heart = viewport.hex_on_screen(under).distance(pointer) < HEART * viewport.zoom;
    if is_at_heart && scene.view.unit_at(under).is_some() {
        return None;
    }
    let covers = |unit: &&Unit| {
        let centre = viewport.hex_on_screen(unit.hex);
        (pointer.x - centre.x).abs() < HALF_WIDTH * viewport.zoom
            && (scene.room_of(unit, viewport).top()..centre.y).contains(&pointer.y)
    };
    let figures = scene.view.units().iter().filter(|unit| unit.is_up());
    figures.filter(covers).map(|unit| unit.hex).max_by_key(|hex| hex.y)
}

/// Carries out clicks.
pub fn act(ui: &Ui, desk: &mut Desk<'_>, pointer: &Response) {
    if pointer.dragged() {
        ui.ctx().set_cursor_icon(CursorIcon::Grabbing);
    }
    gm::drag::drop(desk, pointer);
    let waiting = desk.selection.click.take().filter(|&hex| Some(hex) == desk.selection.hovered);
    if waiting.is_some() || (pointer.clicked() && !is_first_tap(ui, desk.selection.hovered)) {
        click(desk);
    } else if pointer.secondary_clicked() {
        inspect(desk);
    }
}

/// A finger can't hover, so its first tap on a hex only shows what a second would do.
fn is_first_tap(ui: &Ui, hex: Option<Hex>) -> bool {
    let is_touch =
        ui.input(|input| input.events.iter().any(|it| matches!(it, Event::Touch { .. })));
    ui.data_mut(|data| {
        let tapped: &mut Option<Hex> = data.get_temp_mut_or_default(ui.id().with("tapped"));
        let is_first = is_touch && *tapped != hex;
        *tapped = hex.filter(|_| is_first);
        is_first
    })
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
        Proposal::Walk(_) if was_inspected.is_some() => {}
        Proposal::Walk(walk) => {
            desk.requests.push(Request::Sequence(Some(walk.clone()), Vec::new()))
        }
        Proposal::Routine(routine) => {
            desk.requests.push(Request::Sequence(routine.walk.clone(), vec![routine.command()]))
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
