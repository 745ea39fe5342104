//! One scenario's page: its map, its story, who plays which party, and its rules.

use std::sync::Arc;

use bevy_egui::egui::{self, Align, Layout, RichText, ScrollArea, Sense, Ui, Vec2};

use crate::{
    app::{
        map_picture,
        panels::widgets,
        play::{Match, Viewport},
    },
    battle::{Audience, Battle, Presence},
    content::Control,
    dice::fresh_seed,
    words::{count, describe},
};

pub fn show(ui: &mut Ui, terms: &mut Match) -> Option<Match> {
    let battle = Battle::new(Arc::clone(terms.setup()));
    let lower = egui::Panel::bottom("briefing")
        .frame(egui::Frame::NONE)
        .resizable(false)
        .show_separator_line(false);
    let begun = lower.exact_size((ui.available_height() * 0.4).min(250.0)).show(ui, |ui| {
        ui.add_space(12.0);
        ui.columns_const(|[story, sides]| {
            ScrollArea::vertical().id_salt("story").show(story, |ui| {
                ui.set_width((ui.available_width() - 24.0).max(0.0));
                ui.with_layout(Layout::top_down(Align::Min), |ui| {
                    ui.label(
                        RichText::new(&battle.setup().briefing).size(14.0).line_height(Some(20.0)),
                    )
                });
            });
            let height = (sides.available_height() - 50.0).max(0.0);
            ScrollArea::vertical().id_salt("sides").max_height(height).auto_shrink(false).show(
                sides,
                |ui| {
                    for (party, control) in battle.setup().party_ids().zip(&mut terms.controls) {
                        let goal = describe::goal(&battle, battle.setup().party(party).team);
                        let units = count(
                            battle
                                .members(party)
                                .filter(|unit| unit.is_on_board() && !unit.concealed)
                                .count() as u64,
                            "unit",
                            "units",
                        );
                        widgets::party_control(
                            ui,
                            &battle,
                            party,
                            &format!("{units} · {goal}"),
                            control,
                        );
                    }
                },
            );
            let label = if terms.has_person() { "Start battle" } else { "Watch battle" };
            sides.add_sized([sides.available_width(), 42.0], widgets::primary(label)).clicked()
        })
    });
    map_preview(ui, &battle, terms);
    begun.inner.then(|| Match { seed: fresh_seed(), ..terms.clone() })
}

fn map_preview(ui: &mut Ui, battle: &Battle, terms: &Match) {
    let (area, _) = ui.allocate_exact_size(ui.available_size().max(Vec2::ZERO), Sense::hover());
    let mut viewport = Viewport::default();
    viewport.frame(area, battle.board());
    let painter = ui.painter_at(area);
    map_picture::terrain(&painter, viewport, battle.setup(), battle.board());
    // A concealed unit shows only if it is hidden from nobody who will play.
    let players =
        terms.setup().party_ids().filter(|party| terms.controls[party.index()] == Control::Player);
    let audiences: Vec<_> =
        players.map(|party| Audience::Team(terms.setup().party(party).team)).collect();
    for unit in battle.units().iter().filter(|unit| unit.presence == Presence::OnBoard) {
        if audiences.iter().all(|&audience| battle.can_see(audience, unit)) {
            widgets::paint_token(&painter, battle, unit, viewport.square(unit.hex, 1.45), 1.0);
        }
    }
}
