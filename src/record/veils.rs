//! Which rolls the players may see. It is fixed when a roll is made, until the GM changes it.

use std::sync::Arc;

use super::Record;
use crate::{
    battle::{Event, Fiat},
    content::{Control, PartyId},
};

impl Record {
    /// The party that rolled, if `event` tells of a roll. It has happened already.
    fn roller_of(&self, event: Event) -> Option<PartyId> {
        if let Event::InitiativeRolled { party, .. } = event {
            return Some(party);
        }
        // A prop's chance, an event's and a free roll are the GM's to roll.
        if let Event::ChanceRolled { unit: None, .. } | Event::Fiat(Fiat::Cast { .. }) = event {
            let mut parties = self.terms.setup().party_ids();
            return parties.find(|party| self.terms.controls[party.index()] == Control::Gm);
        }
        let unit = event.roller()?;
        Some(self.battle.unit(unit).party)
    }

    /// With a GM, the players roll in the open and everybody else hidden. `is_secret` says that
    /// the events are of a secret check.
    pub(super) fn usual_veils(&self, events: &[Event], is_secret: bool) -> Vec<(usize, bool)> {
        let is_hidden = |event| {
            if let Event::Fiat(Fiat::Cast { is_secret, .. }) = event {
                return is_secret;
            }
            // What follows from a hidden Focus would give it away.
            let focusing = matches!(
                event,
                Event::FocusChanged { .. } | Event::Stored { .. } | Event::Gained { .. }
            );
            let party =
                event.subject().filter(|_| focusing).map(|unit| self.battle.unit(unit).party);
            party.or(self.roller_of(event)).is_some_and(|party| {
                self.terms.controls[party.index()] != Control::Player
                    || ((self.hides_all || is_secret) && !focusing)
            })
        };
        let hidden = events
            .iter()
            .enumerate()
            .filter(|(_, event)| self.terms.has_gm() && is_hidden(**event));
        hidden.map(|(index, _)| (index, true)).collect()
    }

    /// Whether the GM has hidden or shown the event with this index, if either.
    pub fn veil(&self, index: usize) -> Option<bool> {
        let (step, _) = self.locate(index)?;
        let within = index + step.events.len() - step.events_so_far;
        step.veils.iter().find(|veil| veil.0 == within).map(|veil| veil.1)
    }

    /// Whether the event with this index is a hidden roll or an open one, if it is a roll.
    pub fn is_hidden_roll(&self, index: usize) -> Option<bool> {
        self.roller_of(self.event(index)?).map(|_| self.veil(index) == Some(true))
    }

    pub fn set_veil(&mut self, index: usize, is_hidden: bool) {
        let past = &mut self.steps[..self.cursor];
        let found = past.partition_point(|step| step.events_so_far <= index);
        if let Some(step) = past.get_mut(found).map(Arc::make_mut) {
            let within = index + step.events.len() - step.events_so_far;
            step.veils.retain(|veil| veil.0 != within);
            step.veils.push((within, is_hidden));
        }
    }
}
