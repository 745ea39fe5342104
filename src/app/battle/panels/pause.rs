//! The battle's menu: who plays whom, saving, looking back and leaving.

use bevy_egui::egui::{self, Ui, vec2};

use super::Desk;
use crate::{
    app::{
        battle::{Request, plan::Dialog},
        ui::{
            settings_form,
            widgets::{self, footer, muted, scrolling},
        },
    },
    words::describe,
};

pub fn show(ui: &mut Ui, desk: &mut Desk<'_>) {
    let session = desk.session;
    let view = &desk.scene.view;
    let setup = desk.scene.view.setup();
    ui.set_width(520.0);
    let title = |ui: &mut Ui| _ = widgets::one_line(ui, widgets::bold(&setup.name, 18.0));
    widgets::split_row(ui, title, |ui| {
        for (label, dialog) in [("Rulebook", Dialog::Rules), ("Dice lab", Dialog::Lab)] {
            if ui.button(label).clicked() {
                desk.selection.dialog = Some(dialog);
            }
        }
    });
    scrolling(ui, |ui| {
        ui.label(&setup.briefing);
        for party in
            setup.party_ids().filter(|_| session.viewing().is_none() && !session.home.is_strict())
        {
            let mut control = session.control(party);
            widgets::party_control(
                ui,
                view,
                party,
                &describe::goal(view, setup.party(party).team),
                &mut control,
            );
            if control != session.control(party) {
                desk.requests.push(Request::SetControl(party, control));
            }
        }
        desk.requests.extend(settings_form::show(ui, desk.scene.settings).map(Request::Set));
        if !session.home.is_strict() {
            save_as(ui, desk);
        }
        ui.label(muted(format!(
            "Seed {}. A battle is saved after every command, so leaving loses nothing.",
            session.seed()
        )));
    });
    let closes = footer(ui, "Resume", |ui| {
        if session.viewing().is_none() && ui.button("Look back").clicked() {
            desk.requests.push(Request::LookBack { from_start: false });
            desk.selection.dialog = None;
        }
        if session.home.allows_rematch() && ui.button("Restart").clicked() {
            desk.requests.push(Request::Rematch);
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
        ui.ctx().accesskit_node_builder(field.id, |node| node.set_label("Name of a save"));
        let is_entered = widgets::is_entered(ui, &field);
        let is_named = !desk.selection.save_name.trim().is_empty();
        if ui.add_enabled(is_named, egui::Button::new("Save")).clicked() || (is_entered && is_named)
        {
            desk.requests.push(Request::SaveAs(std::mem::take(&mut desk.selection.save_name)));
        }
    });
}
