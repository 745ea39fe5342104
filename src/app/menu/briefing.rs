//! One scenario's page: its map, its story, who plays which party, and its rules.

use std::sync::Arc;

use bevy_egui::egui::{self, Align, Layout, RichText, ScrollArea, Sense, Ui, Vec2};

use crate::{
    app::{
        scene::{Tableau, Viewport},
        ui::widgets,
    },
    battle::{Audience, Battle},
    content::PartyId,
    dice::fresh_seed,
    projection::{Picture, Projector},
    record::{Match, Record},
    words::{count, describe},
};

pub fn show(ui: &mut Ui, terms: &mut Match) -> Option<Match> {
    let battle = Battle::new(Arc::clone(terms.setup()));
    // It is all shown as whoever is at the screen would first see it.
    let audience =
        if terms.has_person() && !terms.has_gm() { terms.players() } else { Audience::Gm };
    let mut projector = Projector::new(&Record::new(terms.clone()), audience);
    let picture = projector.picture();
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
                        let known = projector.in_projection(party);
                        let detail = known
                            .map_or("Not seen yet".to_owned(), |id| summary(&picture.view, id));
                        widgets::party_control(ui, &battle, party, &detail, control);
                    }
                },
            );
            let label = if terms.has_person() { "Start battle" } else { "Watch battle" };
            sides.add_sized([sides.available_width(), 42.0], widgets::primary(label)).clicked()
        })
    });
    map_preview(ui, &picture);
    begun.inner.then(|| Match { seed: fresh_seed(), ..terms.clone() })
}

fn summary(battle: &Battle, party: PartyId) -> String {
    let present = battle.members(party).filter(|unit| unit.is_on_board()).count();
    let goal = describe::goal(battle, battle.setup().party(party).team);
    format!("{} · {goal}", count(present as u64, "unit", "units"))
}

fn map_preview(ui: &mut Ui, picture: &Picture) {
    let battle = &picture.view;
    let (area, _) = ui.allocate_exact_size(ui.available_size().max(Vec2::ZERO), Sense::hover());
    let mut viewport = Viewport::default();
    viewport.frame(area, battle.board());
    Tableau::of(battle, |hex| picture.sight(hex)).paint(&ui.painter_at(area), viewport);
}
