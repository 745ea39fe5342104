//! Dragging a token to another hex, which is a decree and no move.

use bevy_egui::egui::{Painter, PointerButton, Pos2, Response, Ui};

use super::give;
use crate::{
    app::{
        battle::{panels::Desk, plan::GmPicks},
        scene::{Viewport, paint_ghost},
    },
    battle::Decree,
    board::Hex,
    content::UnitId,
};

/// `unit_under` says whose token is at a point. Returns whether one is being dragged.
pub fn sense(
    ui: &Ui,
    board: &Response,
    picks: &mut GmPicks,
    viewport: Viewport,
    unit_under: impl Fn(Pos2) -> Option<(UnitId, Hex)>,
) -> bool {
    if board.drag_started_by(PointerButton::Primary) {
        picks.dragged = ui.input(|input| input.pointer.press_origin()).and_then(unit_under);
    }
    picks.dragged.take_if(|_| !board.dragged() && !board.drag_stopped());
    if let Some(((_, to), pointer)) = picks.dragged.as_mut().zip(board.interact_pointer_pos()) {
        *to = viewport.hex_under(pointer);
    }
    picks.dragged.is_some()
}

/// Puts it down where it is let go, unless that is over a pane.
pub fn drop(desk: &mut Desk<'_>, board: &Response) {
    if let Some((unit, to)) = desk.selection.gm.dragged.take_if(|_| board.drag_stopped()) {
        let panes = crate::app::ui::widgets::panes(&board.ctx);
        let pointer = board.interact_pointer_pos();
        if !pointer.is_some_and(|at| panes.iter().any(|pane| pane.contains(at))) {
            give(desk, Decree::Place { unit, to });
        }
    }
}

pub fn paint(painter: &Painter, desk: &Desk<'_>, viewport: Viewport) {
    let view = &desk.scene.view;
    if let Some((unit, to)) = desk.selection.gm.dragged
        && super::is_possible(desk, &Decree::Place { unit, to })
    {
        paint_ghost(painter, view, view.unit(unit), to, viewport);
    }
}
