//! The ruler's panel, and its marks on the board.

use bevy_egui::egui::{Painter, Shape, Stroke, Ui};

use super::Desk;
use crate::{
    app::{
        battle::plan::{Measure, Template},
        scene::{Label, Labels, Mark, Marks, Rank, Viewport},
        ui::{
            theme,
            widgets::{self, bold, muted},
        },
    },
    battle::Battle,
    board::Hex,
};

/// Fills the card while the ruler is out, and says whether it did.
pub fn show(ui: &mut Ui, desk: &mut Desk<'_>) -> bool {
    let view = &desk.scene.view;
    let hovered = desk.selection.hovered;
    let Some(measure) = &mut desk.selection.measure else { return false };
    ui.label(bold("Ruler", 16.0));
    ui.horizontal_wrapped(|ui| {
        widgets::compact(ui);
        for (template, label) in [
            (Template::Ruler, "Distance"),
            (Template::Burst, "Burst"),
            (Template::Line, "Line"),
            (Template::Cone, "Cone"),
        ] {
            if ui.selectable_label(measure.template == template, label).clicked() {
                *measure = Measure::new(template, measure.metres);
            }
        }
    });
    if measure.template != Template::Ruler {
        widgets::number_row(ui, "Metres", &mut measure.metres, 0..=30);
    }
    if let Some(ends) = measure.ends(hovered) {
        ui.label(bold(measure.reading(view, ends), 20.0).color(theme::GOLD));
        let inside: Vec<_> = measure
            .covered(view, ends)
            .into_iter()
            .filter_map(|hex| Some(view.name(view.unit_at(hex)?.id)))
            .collect();
        if !inside.is_empty() {
            ui.label(muted(format!("Inside: {}", inside.join(", "))));
        }
    }
    true
}

/// `hovered` stands for an end that isn't fixed yet.
pub fn mark(marks: &mut Marks, battle: &Battle, measure: Option<Measure>, hovered: Option<Hex>) {
    if let Some((measure, ends)) = measure.and_then(|it| Some((it, it.ends(hovered)?))) {
        marks.add(measure.covered(battle, ends), Mark::Region, theme::GOLD);
    }
}

pub fn paint(
    painter: &Painter,
    labels: &mut Labels,
    battle: &Battle,
    (measure, hovered): (Option<Measure>, Option<Hex>),
    viewport: Viewport,
) {
    let Some((measure, ends)) = measure.and_then(|it| Some((it, it.ends(hovered)?))) else {
        return;
    };
    let [from, to] = [ends.0, ends.1].map(|hex| viewport.hex_on_screen(hex));
    if measure.template == Template::Ruler {
        painter.extend(Shape::dashed_line(&[from, to], Stroke::new(3.0, theme::GOLD), 9.0, 4.0));
    }
    painter.circle_filled(from, 5.0, theme::GOLD);
    let end = viewport.square(ends.1, 0.8);
    labels.add(Label::new(end, Rank::Ruler, measure.reading(battle, ends), theme::GOLD));
}
