//! The battle screen's panels. Each is a function of a `Ui` and plain data, so all of them can
//! be tested with no window.

mod action;
mod affinity;
mod board;
mod counsel;
mod dialogs;

mod forecast;
mod gm;
mod hand;
mod hero_point;
mod hint;
mod improvise;
mod inspector;
mod keyboard;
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

mod top_bar;
mod transport;
mod walk;

#[cfg(test)]
mod tests;

use bevy::{
    ecs::system::SystemParam,
    prelude::{Entity, Local, MessageWriter, Res, ResMut, Single, With},
};
use bevy_egui::egui::{Panel, Response, ScrollArea, Ui};

use super::{
    Request, Session,
    plan::{Attack, Outlook, Proposal, Selection},
};
use crate::{
    app::{
        scene::{Scene, Stages, Viewport, mirror::Main},
        ui::{settings::Settings, widgets},
    },
    battle::Unit,
    content::PartyId,
};

/// What every panel reads, and the two things that a panel may change.
struct Desk<'a> {
    scene: &'a Scene<'a>,
    session: &'a Session,
    outlook: &'a Outlook,
    selection: &'a mut Selection,
    requests: Vec<Request>,
}

impl<'a> Desk<'a> {
    fn selected(&self) -> Option<&'a Unit> {
        self.selection.unit.map(|id| self.scene.view.unit(id))
    }

    fn party(&self) -> Option<PartyId> {
        self.session.party_in_panel(&self.scene.view)
    }

    fn can_undo(&self) -> bool {
        self.session.can_undo(self.scene.settings.rewind)
    }

    fn set(&mut self, change: impl FnOnce(&mut Settings)) {
        let mut settings = self.scene.settings.clone();
        change(&mut settings);
        self.requests.push(Request::Set(settings));
    }

    fn attack(&self) -> Option<&'a Attack> {
        match &self.outlook.proposal {
            Proposal::Attack(attack) => Some(attack),
            _ => None,
        }
    }
}

#[derive(SystemParam)]
pub struct Panels<'w, 's> {
    stage: Single<'w, 's, (Entity, &'static mut Viewport), With<Main>>,
    stages: Stages<'w, 's>,
    session: Res<'w, Session>,
    selection: ResMut<'w, Selection>,
    outlook: ResMut<'w, Outlook>,
    requests: MessageWriter<'w, Request>,
    /// The session's revision in the pass before.
    revision: Local<'s, u64>,
}

impl Panels<'_, '_> {
    /// Draws the whole battle screen, and passes on what the person asks for.
    pub fn show(&mut self, ui: &mut Ui) {
        let (stage, viewport) = &mut *self.stage;
        let Some(scene) = &self.stages.scene(*stage) else { return };
        let session = &*self.session;
        let selection = &mut *self.selection;
        // The board goes first, in last frame's free area, so that the panels show this frame's hover.
        let pointer = board::sense(ui, scene, selection, viewport);
        self.outlook.refresh(session, scene, selection);
        let desk =
            &mut Desk { scene, session, outlook: &self.outlook, selection, requests: Vec::new() };
        lay_out(ui, desk, viewport, &pointer);
        if std::mem::replace(&mut *self.revision, session.revision()) != session.revision() {
            ui.ctx().request_repaint();
        }
        ask_for_frames(ui, desk);
        self.requests.write_batch(desk.requests.drain(..));
    }
}

fn lay_out(ui: &mut Ui, desk: &mut Desk<'_>, viewport: &mut Viewport, pointer: &Response) {
    let scene = desk.scene;

    let width = ui.available_width();
    widgets::panel(Panel::top("top"), 48.0, 9).show(ui, |ui| top_bar::show(ui, desk, viewport));
    widgets::panel(Panel::left("party"), (width * 0.195).min(300.0), 10).show(ui, |ui| {
        party::show(ui, desk);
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
        match affinity::choosing_hero(desk) {
            _ if let Some(viewing) = desk.session.viewing() => transport::show(ui, desk, viewing),
            _ if gm::held_roll(ui, desk) => {}
            Some(hero) => affinity::show(ui, desk, hero),
            None if hero_point::show(ui, desk) || reaction::ask(ui, desk) => {}
            None => hand::show(ui, desk),
        }
    });

    lesson::show(ui, desk);
    let free = ui.available_rect_before_wrap();
    viewport.frame(
        free.with_max_y(free.bottom() - overlay::HINT_HEIGHT)
            .with_min_y(free.top() + 24.0)
            .shrink(4.0),
        scene.view.board(),
    );
    let marks = super::marks::of(scene, desk.session, desk.selection, desk.outlook);
    crate::app::scene::paint(&ui.painter_at(free), scene, &marks, *viewport);
    overlay::show(&ui.painter_at(free), desk, *viewport);
    counsel::buttons(ui, desk, free);
    board::act(ui, desk, pointer);
    if !dialogs::is_open(desk) {
        keyboard::act(ui, desk);
    }
    dialogs::show(ui.ctx(), desk);
}

/// With none asked for, the window sleeps.
fn ask_for_frames(ui: &Ui, desk: &Desk<'_>) {
    let session = desk.session;
    let outlook = desk.outlook;
    let is_halted = desk.selection.is_paused() || session.curtain;
    let is_still = session.stands_still() && desk.scene.playback.is_still();
    let is_working = outlook.is_working() || outlook.counsel.is_thinking();
    if !(is_halted || is_still) || is_working || !desk.requests.is_empty() {
        ui.ctx().request_repaint();
    } else if let Some(left) = session.clock.left
        && session.clock.is_running()
        && session.is_timed()
        && !is_halted
    {
        // Just after the clock's face has changed.
        ui.ctx().request_repaint_after_secs(left.fract() + 0.03);
    }
}
