//! Who may know what. Panels, logs, previews and the AI look at a battle through a [`View`].

use std::{borrow::Cow, ops::Deref};

use super::{Battle, Event, Presence, Unit};
use crate::{
    board::Hex,
    content::{EnemyStats, TeamId},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Audience {
    /// Sees everything, as does somebody who only watches.
    Gm,
    Team(TeamId),
}

/// A battle with the units that its audience can't see taken off the board.
#[derive(Clone, Debug)]
pub struct View<'a> {
    battle: Cow<'a, Battle>,
    audience: Audience,
}

impl Deref for View<'_> {
    type Target = Battle;

    fn deref(&self) -> &Battle {
        &self.battle
    }
}

impl View<'_> {
    pub fn knows_stats(&self, unit: &Unit) -> bool {
        self.discloses_stats(self.audience, unit)
    }
}

impl Battle {
    pub fn view(&self, audience: Audience) -> View<'_> {
        let mut battle = Cow::Borrowed(self);
        for unit in self.units.iter().filter(|unit| !self.can_see(audience, unit)) {
            battle.to_mut().units[unit.id.index()] = Unit {
                presence: Presence::Unseen,
                ..Unit::new(unit.id, unit.sheet, unit.party, Hex::ZERO, self.sheet(unit).hp)
            };
        }
        View { battle, audience }
    }

    fn is_privy(&self, audience: Audience, unit: &Unit) -> bool {
        audience == Audience::Gm || audience == Audience::Team(self.team(unit))
    }

    pub fn can_see(&self, audience: Audience, unit: &Unit) -> bool {
        !unit.concealed || self.is_privy(audience, unit)
    }

    pub fn discloses_stats(&self, audience: Audience, unit: &Unit) -> bool {
        self.rules().enemy_stats == EnemyStats::Open || self.is_privy(audience, unit)
    }

    /// Whether `audience` learns of `event`, which is about to be applied to this battle.
    pub fn shows(&self, audience: Audience, event: Event) -> bool {
        event.subject().is_none_or(|unit| self.can_see(audience, self.unit(unit)))
    }
}
