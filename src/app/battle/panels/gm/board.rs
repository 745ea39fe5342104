//! Picking a unit to bring on, or terrain to put down.

use bevy_egui::egui::{Button, Ui};

use crate::{
    app::{
        battle::panels::Desk,
        ui::{art::Art, widgets},
    },
    board::TerrainId,
    content::{Control, SheetId},
    scenario::fold,
    words::short,
};

pub fn sheets(ui: &mut Ui, desk: &mut Desk<'_>) {
    let setup = desk.scene.view.setup();
    let picks = &mut desk.selection.gm;

    picks.party = picks
        .party
        .or_else(|| setup.party_ids().find(|&party| desk.session.control(party) == Control::Gm));
    ui.horizontal_wrapped(|ui| {
        setup.party_ids().for_each(|party| {
            _ = ui.selectable_value(
                &mut picks.party,
                Some(party),
                short(&setup.party(party).name, 24),
            )
        });
        ui.checkbox(&mut picks.concealed, "Concealed");
    });
    widgets::field(ui, &mut picks.search, "Search the sheets");
    let wanted = fold(&picks.search);
    for (id, sheet) in (0..)
        .map(SheetId)
        .zip(&setup.content.sheets)
        .filter(|(_, sheet)| fold(&sheet.name).contains(&wanted))
    {
        ui.horizontal(|ui| {
            widgets::glyph(ui, Art::portrait(sheet), 20.0, bevy_egui::egui::Color32::WHITE);
            if ui
                .add(Button::selectable(picks.sheet == Some(id), &sheet.name).truncate())
                .on_hover_text(format!("{} HP. {}", sheet.hp, sheet.about))
                .clicked()
            {
                picks.sheet = Some(id);
            }
        });
    }
}

pub fn terrain(ui: &mut Ui, desk: &mut Desk<'_>) {
    let setup = desk.scene.view.setup();
    let picks = &mut desk.selection.gm;
    ui.horizontal_wrapped(|ui| {
        for (id, kind) in (0..).map(TerrainId).zip(&setup.content.terrain) {
            let look = kind.look.for_terrain(&kind.name);
            let sample = |painter: &_, rect| {
                crate::app::scene::paint_sample(painter, look, setup.theme, rect)
            };
            if widgets::swatch(ui, &kind.name, picks.terrain == Some(id), sample).clicked() {
                picks.terrain = Some(id);
            }
        }
    });
}
