//! The battle screen's panels. Each is a function of a `Ui` and plain data, so all of them can
//! be tested with no window.

mod action;
mod affinity;
mod board;
mod cards;
mod columns;
mod counsel;
mod dialogs;
mod dice;
mod end_turn;
mod forecast;
mod gm;
mod hand;
mod hero_point;
mod hint;
mod improvise;
mod inspector;
mod intent;
mod kept_keys;
mod key_list;
mod keyboard;
mod layout;
mod lesson;
mod log;
mod measure;
mod odds;
mod omens;
mod overlay;
mod party;
mod pause;
mod peril;
pub mod players;
mod reaction;
mod result;
mod rules;
mod top_bar;
mod transport;
mod tray;
mod walk;

#[cfg(test)]
mod tests;

use bevy::{
    ecs::system::SystemParam,
    prelude::{Entity, Local, MessageWriter, Res, ResMut, Single, With},
};
use bevy_egui::egui::{Response, Ui};

pub use self::inspector::sheet as unit_sheet;
use self::{
    kept_keys::KeptKeys,
    layout::{Fixtures, Places},
};
use super::{
    Request, Session,
    plan::{Attack, Outlook, Selection},
    session::Awaited,
};
use crate::{
    app::{
        scene::{Scene, Stages, Viewport, mirror::Main},
        ui::settings::Settings,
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

    /// Whether the person is at `card`. A pointer that rests while the arrows are used doesn't count.
    fn is_at(&self, card: &Response) -> bool {
        card.has_focus() || (card.hovered() && self.selection.cursor.is_none())
    }

    fn attack(&self) -> Option<&'a Attack> {
        self.outlook.attack()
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
    kept_keys: Local<'s, KeptKeys>,
}

impl Panels<'_, '_> {
    /// Draws the whole battle screen, and passes on what the person asks for.
    pub fn show(&mut self, ui: &mut Ui) {
        let (stage, viewport) = &mut *self.stage;
        let Some(scene) = &self.stages.scene(*stage) else { return };
        let session = &*self.session;
        let selection = &mut *self.selection;
        let fixtures = Fixtures {
            tray: true,
            lesson: session.is_tutorial(),
            open_log: selection.is_log_open,
            right_column: selection.gm.tab.is_some(),
            gms_bar: session.has_gm() && session.viewing().is_none(),
            members: session
                .party_in_panel(&scene.view)
                .map_or(0, |it| scene.view.members(it).count()),
        };
        let places = Places::of(ui.max_rect(), fixtures);
        viewport.frame(places.board_area(scene.view.board()), scene.view.board());
        // The board goes first, so that the panes lie over it and show this frame's hover.
        let pointer = board::sense(
            ui,
            scene,
            selection,
            viewport,
            session.has_gm() && session.takes_orders(),
        );
        self.outlook.refresh(session, scene, selection);
        self.outlook.suggest(session, scene, selection);
        self.outlook.watch_foes(session, scene, selection);
        let picks = selection.clone();
        let desk =
            &mut Desk { scene, session, outlook: &self.outlook, selection, requests: Vec::new() };
        self.kept_keys.pass_on(ui, desk);
        let is_awaited = session.awaited() == Awaited::Person;
        let marks = super::marks::of(scene, is_awaited, desk.selection, desk.outlook);
        overlay::show(ui.painter(), desk, marks, **viewport);
        let tools = desk.selection.open_tools();
        float_panes(ui, desk, &places, viewport);
        board::act(ui, desk, &pointer);
        if !dialogs::is_open(desk) {
            keyboard::act(ui, desk);
        }
        dialogs::show(ui.ctx(), desk);
        peril::hold_back(desk, picks);
        peril::show(ui.ctx(), desk);
        desk.selection.make_way_for_new_tool(tools);
        if std::mem::replace(&mut *self.revision, session.revision()) != session.revision() {
            ui.ctx().request_repaint();
        }
        ask_for_frames(ui, desk);
        self.requests.write_batch(desk.requests.drain(..));
    }
}

/// In the order in which Tab goes through them, with the cards on top.
fn float_panes(ui: &mut Ui, desk: &mut Desk<'_>, places: &Places, viewport: &mut Viewport) {
    desk.selection.eyed = None;
    desk.selection.previewed = None;
    let action = tray::show(ui, desk, places.tray);
    places.gms_bar.into_iter().for_each(|room| gm::bar(ui, desk, room));
    top_bar::show(ui, desk, viewport, places.top);
    lesson::show(ui, desk, places.lesson);
    let member = party::show(ui, desk, places.party);
    log::show(ui, desk, places.log);
    cards::show(ui, desk, places, *viewport, cards::Pointed { member, action });
}

/// With none asked for, the window sleeps.
fn ask_for_frames(ui: &Ui, desk: &Desk<'_>) {
    let session = desk.session;
    let outlook = desk.outlook;
    let is_halted = desk.selection.is_paused() || session.curtain;
    let is_still = session.stands_still() && desk.scene.playback.is_still();
    let is_working = outlook.is_working()
        || outlook.counsel.is_thinking()
        || outlook.lookout.is_working()
        || outlook.suggestions.is_working();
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
