//! What only a GM does: giving dice, hiding rolls, and leaving a turn to the AI.

use super::{Awaited, Session};
use crate::{
    battle::{Audience, Decision, Event, Unit, View},
    content::PartyId,
    host::{Denial, Sender},
    record::{DiceMode, Held, Ids},
    words::Narrator,
};

impl Session {
    pub fn held(&self) -> Option<&Held> {
        self.held.as_ref()
    }

    /// The log's lines for what has led up to the held roll, or for what would follow from `faces`.
    pub fn tell_of_held(&self, faces: Option<&[u16]>) -> Vec<String> {
        let Some(held) = &self.held else { return Vec::new() };
        let mut narrator = Narrator::new(self.battle().clone(), Audience::Gm);
        held.events.iter().for_each(|&event| narrator.follow(event));
        let skipped = faces.map_or(0, |_| narrator.lines().len());
        let sequel = faces.map(|faces| self.host.record.foresee(faces)).unwrap_or_default();
        sequel.into_iter().skip(held.events.len()).for_each(|event| narrator.follow(event));
        narrator.lines()[skipped..].iter().map(|line| line.text.clone()).collect()
    }

    pub fn answer(&mut self, faces: &[u16]) -> Result<(), Denial> {
        self.advance(|host| host.give_dice(Sender::Gm, faces))
    }

    /// A GM first says whose dice are real.
    pub fn awaits_initiative(&self) -> bool {
        self.has_gm()
            && self.awaited() == Awaited::Routine
            && self.battle().decision() == Decision::Initiative
    }

    /// By party.
    pub fn dice_modes(&self) -> &[DiceMode] {
        &self.host.record.dice_modes
    }

    pub fn set_dice_mode(&mut self, party: PartyId, mode: DiceMode) {
        self.host.record.dice_modes[party.index()] = mode;
        self.is_untouched = false;
        self.ask_again();
    }

    /// Whether the event with this index is a hidden roll or an open one, if a GM can change that.
    pub fn is_hidden_roll(&self, event: usize) -> Option<bool> {
        self.has_gm().then(|| self.host.record.is_hidden_roll(event))?
    }

    /// Whether the event with this index is an ally's joining in a roll.
    pub fn is_help(&self, event: usize) -> bool {
        matches!(self.host.record.event(event), Some(Event::Joined { .. } | Event::Assisted { .. }))
    }

    pub fn set_veil(&mut self, event: usize, is_hidden: bool) {
        self.host.record.set_veil(event, is_hidden);
        self.tell_again();
    }

    pub fn hides_all(&self) -> bool {
        self.host.record.hides_all
    }

    pub fn hide_all(&mut self, hides_all: bool) {
        self.host.record.hides_all = hides_all;
    }

    pub fn shows_foe_hp(&self) -> bool {
        self.host.record.shows_foe_hp
    }

    pub fn show_foe_hp(&mut self, shows: bool) {
        self.host.record.shows_foe_hp = shows;
        self.tell_again();
    }

    /// For a change to what the players may know of the past.
    fn tell_again(&mut self) {
        self.leaps += 1;
        self.is_untouched = false;
        self.seat_viewer();
    }

    pub fn delegate(&mut self) {
        self.host.is_delegated = true;
        self.seat_viewer();
    }

    /// Whether the battle waits for a choice of the people at the players' screen.
    pub fn awaits_players(&self) -> bool {
        self.awaits_person() && matches!(self.host.decider(), Some(Sender::Player(_)))
    }

    pub fn players_see(&self, unit: &Unit) -> bool {
        self.battle().can_see(self.terms().players(), unit)
    }

    pub fn has_told_players_all(&self) -> bool {
        let theirs = self.host.projector(self.terms().players());
        theirs.is_some_and(|projector| projector.followed() == self.host.record.event_count())
    }

    /// `value`, which is in the GM's ids, in the players', with the battle as they know it. `None`
    /// if it names a unit that they don't know.
    pub fn hold_up<T: Ids>(&self, value: T) -> Option<(T, View<'static>)> {
        self.host.projector(self.terms().players())?.holding_up(value)
    }
}
