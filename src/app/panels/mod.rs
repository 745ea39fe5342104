//! The battle screen's panels. Each is a function of a `Ui` and plain data, so all of them can
//! be tested with no window.

mod action;
mod affinity;
mod board;
mod counsel;
mod dialogs;
mod effects;
mod forecast;
mod gm;
mod hand;
mod hero_point;
mod hint;
mod improvise;
mod inspector;
pub mod keys;
mod lesson;
mod log;
mod measure;
mod odds;
mod omens;
mod overlay;
mod party;
mod pause;
pub mod players;
mod reaction;
mod result;
mod rules;
mod spectacle;
mod top_bar;
mod transport;
mod walk;
pub mod widgets;

#[cfg(test)]
mod tests;

use bevy_egui::egui::{Panel, ScrollArea, Ui};
pub use board::steer;
pub use dialogs::{footer, footer_if, modal, scrolling};
pub use spectacle::paint_rolled;

use super::play::{Outlook, Proposal, Request, Scene, Selection, Viewport};
use super::settings::Settings;
use crate::battle::Unit;

/// What every panel reads, and the two things that a panel may change.
struct Desk<'a> {
    scene: &'a Scene<'a>,
    outlook: &'a Outlook,
    selection: &'a mut Selection,
    requests: Vec<Request>,
}

impl<'a> Desk<'a> {
    fn selected(&self) -> Option<&'a Unit> {
        self.selection.unit.map(|id| self.scene.view.unit(id))
    }

    fn set(&mut self, change: impl FnOnce(&mut Settings)) {
        let mut settings = self.scene.settings.clone();
        change(&mut settings);
        self.requests.push(Request::Set(settings));
    }

    fn attack(&self) -> Option<&'a super::play::Attack> {
        match &self.outlook.proposal {
            Proposal::Attack(attack) => Some(attack),
            _ => None,
        }
    }
}

/// Draws the whole battle screen, and returns what the person asked for.
pub fn show(
    ui: &mut Ui,
    scene: &Scene<'_>,
    selection: &mut Selection,
    outlook: &mut Outlook,
    viewport: &mut Viewport,
) -> Vec<Request> {
    selection.tidy(&scene.view, scene.party());
    // The board goes first, in last frame's free area, so that the panels show this frame's hover.
    let pointer = board::sense(ui, scene, selection, viewport);
    outlook.refresh(scene, selection);
    let desk = &mut Desk { scene, outlook, selection, requests: Vec::new() };

    let width = ui.available_width();
    widgets::panel(Panel::top("top"), 48.0, 9).show(ui, |ui| top_bar::show(ui, desk, viewport));
    widgets::panel(Panel::left("party"), (width * 0.195).min(300.0), 10).show(ui, |ui| {
        scene.party().into_iter().for_each(|party| party::show(ui, desk, &[party]));
        omens::list(ui, &scene.view);
        log::show(ui, desk);
    });
    widgets::panel(Panel::right("details"), (width * 0.238).min(360.0), 12).show(ui, |ui| {
        // A question that the battle is waiting on goes before any tool.
        if reaction::odds(ui, desk)
            || improvise::ask_to_push(ui, desk)
            || measure::show(ui, desk)
            || gm::show(ui, desk)
            || improvise::show(ui, desk)
            || counsel::show(ui, desk)
        {
            return;
        }
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            forecast::show(ui, desk);
            inspector::show(ui, desk);
        });
    });
    widgets::panel(Panel::bottom("hand"), 164.0, 10).show(ui, |ui| {
        match affinity::choosing_hero(scene) {
            _ if let Some(viewing) = scene.session.viewing() => transport::show(ui, desk, viewing),
            _ if gm::held_roll(ui, desk) => {}
            Some(hero) => affinity::show(ui, desk, hero),
            None if hero_point::show(ui, desk) || reaction::ask(ui, desk) => {}
            None => hand::show(ui, desk),
        }
    });

    lesson::show(ui, desk);
    let free = ui.available_rect_before_wrap();
    viewport.pixels_per_point = ui.pixels_per_point();
    viewport.frame(
        free.with_max_y(free.bottom() - overlay::HINT_HEIGHT)
            .with_min_y(free.top() + 24.0)
            .shrink(4.0),
        scene.view.board(),
    );
    overlay::show(&ui.painter_at(free), desk, *viewport);
    counsel::buttons(ui, desk, free);
    board::act(ui, desk, &pointer);
    dialogs::show(ui.ctx(), desk);

    let is_ticking = scene.session.clock.is_running() && !scene.session.awaits_gm();
    let is_held = (scene.session.held().is_some() || scene.session.awaits_initiative())
        && scene.playback.has_caught_up(scene.session);
    let is_waiting = (scene.awaits_person() && !is_ticking) || is_held;
    let is_over = scene
        .session
        .viewing()
        .map_or(scene.view.outcome().is_some(), |viewing| !viewing.is_running)
        && scene.playback.has_caught_up(scene.session);
    let is_halted = desk.selection.is_paused() || scene.session.curtain;
    let is_still = (is_waiting || is_over)
        && scene.playback.spectacle.is_still()
        && !affinity::focuses_unasked(scene);
    if !is_halted && !is_still || desk.outlook.counsel.is_thinking() {
        ui.ctx().request_repaint();
    }
    std::mem::take(&mut desk.requests)
}
