//! Which dialog is open, and the hot seat's curtain.

use bevy_egui::egui::{Context, Ui, vec2};

use super::{Desk, end_turn, key_list, pause, result, rules};
use crate::{
    app::{
        battle::{Request, plan::Dialog},
        study::lab,
        ui::{
            theme,
            widgets::{footer, modal, muted},
        },
    },
    battle::Outcome,
};

fn fresh_result(desk: &Desk<'_>) -> Option<Outcome> {
    let is_due = desk.session.is_shown()
        && !desk.selection.result_dismissed
        && desk.session.viewing().is_none();
    desk.scene.view.outcome().filter(|_| is_due)
}

pub fn is_open(desk: &Desk<'_>) -> bool {
    desk.selection.dialog.is_some()
        || desk.selection.peril.is_some()
        || desk.session.curtain
        || fresh_result(desk).is_some()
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
            Dialog::EndTurn => end_turn::show(ui, desk),
            Dialog::Keys => key_list::show(ui, desk),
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
