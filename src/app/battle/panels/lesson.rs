//! The tutorial's strip above the board.

use bevy_egui::egui::{Align2, Rect, RichText, Ui};

use super::Desk;
use crate::{
    app::{
        scene::{Label, Labels, Rank, Viewport},
        ui::{
            theme,
            widgets::{self, Pane, bold, muted},
        },
    },
    content::Flux,
    modes::tutorial::LESSONS,
};

/// The lessons call the units by name.
pub fn name_tags(labels: &mut Labels, desk: &Desk<'_>, viewport: Viewport) {
    let scene = desk.scene;
    let is_tutorial = desk.session.is_tutorial();
    for unit in scene.view.units().iter().filter(|unit| is_tutorial && unit.is_up()) {
        let room = scene.room_of(unit, viewport);
        labels.add(Label::new(room, Rank::Name, scene.view.name(unit.id), theme::TEXT).below());
    }
}

pub fn show(ui: &mut Ui, desk: &Desk<'_>, room: Rect) {
    let Some(index) = desk.session.lesson() else { return };
    Pane::column("lesson").outlined(theme::ACCENT).show(ui, room, Align2::LEFT_TOP, |ui| {
        ui.set_min_size(ui.available_size());
        ui.spacing_mut().item_spacing.y = 3.0;
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing.x = 8.0;
            ui.label(bold(LESSONS[index].title, 15.0).color(theme::ACCENT));
            ui.label(muted(format!("Lesson {} of {}", index + 1, LESSONS.len())));
            if LESSONS[index].shows_flux {
                Flux::ALL.into_iter().for_each(|flux| named_die(ui, flux));
            }
        });
        ui.label(RichText::new(LESSONS[index].teaching).size(13.0));
        ui.label(bold(LESSONS[index].task, 13.5).color(theme::GOLD));
    });
}

fn named_die(ui: &mut Ui, flux: Flux) {
    ui.add_space(6.0);
    ui.spacing_mut().item_spacing.x = 4.0;
    widgets::die(ui, Some(flux), 18.0);
    ui.label(bold(flux.name(), 12.5).color(theme::flux(flux)));
    ui.label(muted(flux.element()));
}
