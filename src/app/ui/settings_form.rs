//! The settings, as the menu and a battle both show them.

use bevy_egui::egui::Ui;
use strum::VariantArray;

use super::{
    settings::{Pace, Settings},
    sound,
    widgets::{self, muted},
};
use crate::ai::Level;

/// Returns the settings if they were changed.
pub fn show(ui: &mut Ui, before: &Settings) -> Option<Settings> {
    let mut settings = before.clone();
    widgets::card(ui, |ui| {
        widgets::compact(ui);
        ui.horizontal_wrapped(|ui| {
            ui.label("Difficulty");
            let levels = [
                (Level::Careless, "Easy", "Foes go for whoever is nearest, and ignore danger."),
                (
                    Level::Tactical,
                    "Normal",
                    "Foes concentrate their fire, use cover and keep their range.",
                ),
                (Level::Planner, "Hard", "Foes play their choices out before they pick one."),
            ];
            for (level, name, about) in levels {
                ui.selectable_value(&mut settings.foes, level, name).on_hover_text(about);
            }
        });
        ui.horizontal_wrapped(|ui| {
            ui.label("Animations");
            Pace::VARIANTS
                .iter()
                .for_each(|&pace| _ = ui.selectable_value(&mut settings.pace, pace, pace.name()));
            ui.checkbox(&mut settings.reduced_motion, "Reduced motion")
                .on_hover_text("Nothing slides, shakes or tumbles.");
        });
        sound::controls::form(ui, &mut settings);
        ui.horizontal_wrapped(|ui| {
            ui.label("Interface scale");
            ui.selectable_value(&mut settings.scale_percent, None, "Fit the window");
            for percent in [80, 100, 125, 150, 200] {
                ui.selectable_value(
                    &mut settings.scale_percent,
                    Some(percent),
                    format!("{percent}%"),
                );
            }
        });
        ui.horizontal_wrapped(|ui| {
            ui.checkbox(&mut settings.rewind, "Rewind");
            ui.label(muted(
                "Undo goes past rolls. The dice go back too, so an action repeats its roll.",
            ));
        });
    });
    (settings != *before).then_some(settings)
}
