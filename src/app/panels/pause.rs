//! The battle's menu: who plays whom, saving, looking back and leaving.

use bevy_egui::egui::{self, Ui, vec2};

use super::{
    Desk,
    dialogs::{footer, scrolling},
    widgets::{self, muted},
};
use crate::{
    app::{
        play::{Home, Match, Request, Viewing},
        settings_form,
    },
    dice::fresh_seed,
    modes::tutorial,
    words::describe,
};

pub fn rematch(desk: &Desk<'_>) -> Request {
    let terms = desk.scene.session.terms();
    Request::Begin(Match {
        seed: if tutorial::is_tutorial(terms) { terms.seed } else { fresh_seed() },
        ..terms.clone()
    })
}

pub fn look_back(desk: &Desk<'_>, is_running: bool) -> Request {
    let session = desk.scene.session;
    let sees_all = session.battle().outcome().is_some();
    Request::View(Some(Viewing { is_running, sees_all, home: Some(session.record().cursor()) }))
}

pub fn show(ui: &mut Ui, desk: &mut Desk<'_>) {
    let (session, view, terms) = (desk.scene.session, &desk.scene.view, desk.scene.session.terms());
    ui.set_width(520.0);
    widgets::one_line(ui, widgets::bold(&terms.setup().name, 18.0));
    scrolling(ui, |ui| {
        ui.label(&terms.setup().briefing);
        for party in terms.setup().party_ids().filter(|_| session.viewing().is_none()) {
            let mut control = terms.controls[party.index()];
            widgets::party_control(
                ui,
                view,
                party,
                &describe::goal(view, terms.setup().party(party).team),
                &mut control,
            );
            if control != terms.controls[party.index()] {
                desk.requests.push(Request::SetControl(party, control));
            }
        }
        desk.requests.extend(settings_form::show(ui, desk.scene.settings).map(Request::Set));
        save_as(ui, desk);
        ui.label(muted(format!(
            "Seed {}. A battle is saved after every command, so leaving loses nothing.",
            terms.seed
        )));
    });
    let closes = footer(ui, "Resume", |ui| {
        if session.viewing().is_none() && ui.button("Look back").clicked() {
            desk.requests.push(look_back(desk, false));
            desk.selection.dialog = None;
        }
        if session.home != Home::Gauntlet && ui.button("Restart").clicked() {
            desk.requests.push(rematch(desk));
        }
        if ui.button("Leave battle").clicked() {
            desk.requests.push(Request::Leave);
        }
    });
    desk.selection.dialog.take_if(|_| closes);
}

fn save_as(ui: &mut Ui, desk: &mut Desk<'_>) {
    ui.horizontal(|ui| {
        let field =
            egui::TextEdit::singleline(&mut desk.selection.save_name).hint_text("Name of a save");
        let field = ui.add(
            field.char_limit(60).desired_width(ui.available_width() - 90.0).margin(vec2(8.0, 6.0)),
        );
        let is_entered = widgets::is_entered(ui, &field);
        let is_named = !desk.selection.save_name.trim().is_empty();
        if ui.add_enabled(is_named, egui::Button::new("Save")).clicked() || (is_entered && is_named)
        {
            desk.requests.push(Request::SaveAs(std::mem::take(&mut desk.selection.save_name)));
        }
    });
}
