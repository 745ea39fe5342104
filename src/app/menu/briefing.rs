//! One scenario's page: its scene, its story, and who plays which party.

use bevy_egui::egui::{
    self, Align, Layout, Rect, RichText, ScrollArea, Ui, UiBuilder, Vec2, pos2, vec2,
};

use super::preview::Preview;
use crate::{
    app::ui::{keys, theme, widgets},
    dice::fresh_seed,
    record::Match,
};

const MARGIN: f32 = 12.0;
const PADDING: f32 = 14.0;
const START_HEIGHT: f32 = 44.0;

/// Fills what is left of `ui`. Returns the terms once the battle is to start.
pub fn show(ui: &mut Ui, terms: &mut Match) -> Option<Match> {
    let preview = Preview::kept(ui.ctx(), terms);
    let (whole, _) =
        ui.allocate_exact_size(ui.available_size().max(Vec2::ZERO), egui::Sense::hover());
    let for_parties = 50.0 * terms.controls.len().max(2) as f32;
    let height = (for_parties + START_HEIGHT + 2.0 * PADDING).min(0.42 * whole.height());
    let inner = whole.shrink(MARGIN.min(whole.size().min_elem() / 2.0));
    let pane = inner.with_min_y(inner.bottom() - height);
    preview.paint(ui, whole, whole.with_max_y(pane.top()));
    ui.painter().rect(pane, 12.0, theme::PANEL, (1.0, theme::LINE), egui::StrokeKind::Inside);

    let content = pane.shrink(PADDING);
    let divide = content.right() - (0.47 * content.width()).min(440.0);
    let mut within = |rect: Rect| {
        let rect = Rect::from_min_size(rect.min, rect.size().max(Vec2::ZERO));
        ui.new_child(UiBuilder::new().max_rect(rect).layout(Layout::top_down(Align::Min)))
    };
    let mut story = within(content.with_max_x(divide - 2.0 * PADDING));
    let start_top = content.bottom() - START_HEIGHT;
    let mut sides = within(content.with_min_x(divide).with_max_y(start_top - 4.0));
    let mut foot = within(Rect::from_min_max(pos2(divide, start_top), content.max));

    ScrollArea::vertical().id_salt("story").show(&mut story, |ui| {
        ui.label(RichText::new(&terms.setup().briefing).size(14.0).line_height(Some(20.0)));
    });
    ScrollArea::vertical().id_salt("sides").auto_shrink(false).show(&mut sides, |ui| {
        ui.spacing_mut().item_spacing.y = 4.0;
        let parties = preview.whole.setup().party_ids().zip(&preview.parties);
        for ((party, detail), control) in parties.zip(&mut terms.controls) {
            widgets::party_control(ui, &preview.whole, party, detail, control);
        }
    });
    let label = if terms.has_person() { "Start battle" } else { "Watch battle" };
    let size = vec2(foot.available_width(), START_HEIGHT);
    let start = foot.add_sized(size, widgets::keyed(widgets::primary(label), "⏎"));
    (start.clicked() || keys::confirms(ui)).then(|| Match { seed: fresh_seed(), ..terms.clone() })
}
