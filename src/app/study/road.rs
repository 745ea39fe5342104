//! An adventure's stages and ways, drawn as a map.

use bevy_egui::egui::{
    Align2, Color32, Pos2, Rect, Sense, Shape, Ui, Vec2, WidgetInfo, WidgetType, vec2,
};

use crate::{
    app::ui::{art::Art, theme, widgets},
    content::Appearance,
    scenario::adventure::{Adventure, Leg},
    sim::home_party,
};

#[derive(Clone, Debug, Default)]
pub struct Look {
    /// The ring and the name are in it. With none, the stage is dim.
    pub colour: Option<Color32>,
    /// A grade or a win rate.
    pub badge: String,
}

/// The portrait of its most imposing foe that is there from the start, and whether that is a boss.
fn face(leg: &Leg) -> Option<(Art, bool)> {
    let setup = &leg.encounter.setup;
    let home = setup.party(home_party(setup)).team;
    let foes = setup.placements.iter().filter(|it| {
        setup.party(it.party).team != home
            && !it.concealed
            && it.arrives.is_none()
            && it.group.is_none()
    });
    let sheets = foes.map(|placed| &setup.content[placed.sheet]);
    let weight = |sheet| (100.0 * Appearance::of(sheet).stature()) as u32;
    let sheet = sheets.max_by_key(|&sheet| (!sheet.phases.is_empty(), weight(sheet), sheet.hp))?;
    Some((Art::portrait(sheet), !sheet.phases.is_empty()))
}

/// Returns the stage that was clicked. `travelled` lists those that have been won, in order.
pub fn show(
    ui: &mut Ui,
    adventure: &Adventure,
    travelled: &[usize],
    look: impl Fn(usize) -> Look,
) -> Option<usize> {
    const ROW: f32 = 86.0;
    const NARROWEST: f32 = 84.0;
    let depths = adventure.depths();
    let beside =
        |stage: usize, end: usize| depths[..end].iter().filter(|&&it| it == depths[stage]).count();
    let columns = depths.iter().max().map_or(1, |deepest| deepest + 1) as f32;
    let rows = (0..depths.len()).map(|stage| beside(stage, depths.len())).max().unwrap_or(1) as f32;
    let pitch = (ui.available_width() / columns).clamp(NARROWEST, 190.0);
    let mut clicked = None;
    bevy_egui::egui::ScrollArea::horizontal().id_salt("road").show(ui, |ui| {
        let (room, _) =
            ui.allocate_exact_size(vec2(pitch * columns, ROW * rows + 4.0), Sense::hover());
        let centre = |stage: usize| -> Pos2 {
            let row =
                beside(stage, stage) as f32 + (rows - beside(stage, depths.len()) as f32) / 2.0;
            room.min + vec2(pitch * (depths[stage] as f32 + 0.5), ROW * row + 30.0)
        };
        for (from, leg) in adventure.legs.iter().enumerate() {
            for &to in &leg.next {
                let ends = [centre(from), centre(to)];
                match travelled.windows(2).any(|step| step == [from, to]) {
                    true => _ = ui.painter().line_segment(ends, (3.0, theme::GOLD)),
                    false => {
                        ui.painter().extend(Shape::dashed_line(&ends, (1.5, theme::BAR), 5.0, 5.0))
                    }
                }
            }
        }
        for (stage, leg) in adventure.legs.iter().enumerate() {
            let Look { colour, badge } = look(stage);
            let face = face(leg);
            let radius = if face.is_some_and(|(_, is_boss)| is_boss) { 26.0 } else { 20.0 };
            let square = Rect::from_center_size(centre(stage), Vec2::splat(2.0 * radius));
            let ring = colour.unwrap_or(theme::LINE);
            ui.painter().rect_filled(square.expand(2.5), 11.0, ring);
            ui.painter().rect_filled(square, 9.0, theme::PANEL);
            let tint = if colour.is_some() { Color32::WHITE } else { Color32::from_gray(135) };
            face.into_iter()
                .for_each(|(art, _)| widgets::paint(ui.painter(), art, square.shrink(1.0), tint));
            let below = Rect::from_min_size(
                square.center_bottom() + vec2(2.0 - pitch / 2.0, 4.0),
                vec2(pitch - 4.0, 28.0),
            );
            let ink = colour.unwrap_or(theme::MUTED);
            widgets::write(ui, below, Align2::CENTER_TOP, &leg.name, theme::bold(11.0), ink);
            if !badge.is_empty() {
                let words = ui.painter().layout_no_wrap(badge, theme::bold(11.0), theme::BACKDROP);
                let plate = Align2::CENTER_CENTER
                    .anchor_size(square.right_top(), words.size() + vec2(9.0, 3.0));
                ui.painter().rect_filled(plate, 7.0, colour.unwrap_or(theme::MUTED));
                ui.painter().galley(plate.center() - words.size() / 2.0, words, theme::BACKDROP);
            }
            let response = ui.interact(square, ui.id().with(("stage", stage)), Sense::hover());
            response.widget_info(|| {
                WidgetInfo::labeled(WidgetType::Image, true, format!("Stage: {}", leg.name))
            });
            clicked = clicked
                .or((response.hovered() && ui.input(|it| it.pointer.primary_clicked()))
                    .then_some(stage));
        }
    });
    clicked
}
