//! Keys that are pressed before the battle is ready for them wait here, and go on in their order.

use std::collections::VecDeque;

use bevy_egui::egui::{Event, Key, Modifiers, Ui};

use super::{Desk, affinity, dialogs, improvise::DEED_KEYS};
use crate::{app::ui::keys::DIGITS, battle::Decision, content::PartyId};

const MOST_KEPT: usize = 16;
const ARROWS: [Key; 4] = [Key::ArrowLeft, Key::ArrowRight, Key::ArrowUp, Key::ArrowDown];

/// A round, and the party that acts.
type TurnId = (u32, Option<PartyId>);

#[derive(Clone, Copy)]
struct Press {
    key: Key,
    modifiers: Modifiers,
    /// The latest turn in which the person had been asked for orders.
    seen: Option<TurnId>,
}

impl Press {
    fn picks_card(self) -> bool {
        DIGITS.contains(&self.key) || DEED_KEYS.contains(&self.key)
    }

    /// Whether it changes the battle by itself.
    fn commits(self) -> bool {
        self.modifiers.command || matches!(self.key, Key::Enter | Key::E | Key::B)
    }

    /// Whether it is one of the keys that need the battle to be taking orders.
    fn is_for_orders(self, has_focus: bool) -> bool {
        match self.key {
            key if self.modifiers.command => matches!(key, Key::Z | Key::Y),
            key if key == Key::Enter || ARROWS.contains(&key) => !has_focus,
            Key::I | Key::N | Key::F | Key::B | Key::E | Key::H | Key::C | Key::L | Key::X => true,
            _ => self.picks_card(),
        }
    }
}

#[derive(Default)]
pub struct KeptKeys {
    waiting: VecDeque<Press>,
    seen: Option<TurnId>,
    had_focus: bool,
}

impl KeptKeys {
    /// Takes this frame's keys out of egui's input, and puts back the first that can be acted on.
    pub(super) fn pass_on(&mut self, ui: &Ui, desk: &Desk<'_>) {
        let view = &desk.scene.view;
        let has_focus = ui.memory(|memory| memory.focused().is_some());
        let escapes = ui.input(|input| input.key_pressed(Key::Escape));
        if std::mem::replace(&mut self.had_focus, has_focus) && !dialogs::is_open(desk) {
            // egui has used it to give the arrows back to the board.
            ui.input_mut(|input| input.consume_key(Modifiers::NONE, Key::Escape));
        }
        if escapes || ui.ctx().text_edit_focused() || takes_other_keys(desk) {
            self.waiting.clear();
        } else {
            self.take_keys(ui, desk.session.takes_orders(), has_focus);
        }
        if !desk.session.takes_orders() {
            return;
        }
        self.seen = Some((view.round(), view.active_party()));
        self.drop_stale_orders();
        let is_ready = |next: &mut Press| {
            desk.outlook.is_up_to_date()
                && desk.selection.click.is_none()
                && !(DEED_KEYS.contains(&next.key) && desk.outlook.suggestions.is_working())
        };
        if let Some(Press { key, modifiers, .. }) = self.waiting.pop_front_if(is_ready) {
            let event =
                Event::Key { key, physical_key: None, pressed: true, repeat: false, modifiers };
            ui.input_mut(|input| input.events.push(event));
        }
        if !self.waiting.is_empty() {
            ui.ctx().request_repaint();
        }
    }

    fn take_keys(&mut self, ui: &Ui, takes_orders: bool, has_focus: bool) {
        let keep = |event: &Event| {
            let &Event::Key { key, modifiers, pressed: true, repeat, .. } = event else {
                return true;
            };
            let press = Press { key, modifiers, seen: self.seen };
            if !press.is_for_orders(has_focus) {
                return true;
            }
            // A key that is held down steps the cursor or goes back, and gives no order twice.
            let may_repeat = ARROWS.contains(&key) || modifiers.command;
            let counts = !repeat || (may_repeat && takes_orders && self.waiting.is_empty());
            if counts && self.waiting.len() < MOST_KEPT {
                self.waiting.push_back(press);
            }
            false
        };
        ui.input_mut(|input| input.events.retain(keep));
    }

    /// A key from before this turn may point and pick, but spends nothing in a turn that wasn't seen.
    /// A second press on a card would, so only the last card that was picked stays.
    fn drop_stale_orders(&mut self) {
        let now = self.seen;
        self.waiting.retain(|press| press.seen == now || !press.commits());
        let is_stale_pick = |press: &Press| press.seen != now && press.picks_card();
        let mut earlier = self.waiting.iter().filter(|press| is_stale_pick(press)).count();
        self.waiting.retain(|press| {
            earlier -= usize::from(is_stale_pick(press));
            !is_stale_pick(press) || earlier == 0
        });
    }
}

/// Whether the screen has a question, a dialog or the result up, or nobody to take orders from.
fn takes_other_keys(desk: &Desk<'_>) -> bool {
    let session = desk.session;
    let is_asked = match desk.scene.view.decision() {
        Decision::Orders(_) => false,
        Decision::Focus(_) => affinity::choosing_hero(desk).is_some(),
        _ => session.stands_still(),
    };
    is_asked
        || (session.is_shown() && session.held().is_some())
        || dialogs::is_open(desk)
        || session.viewing().is_some()
        || session.viewer().is_none()
}
