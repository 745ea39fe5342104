//! Who may know what. Panels, logs, previews and the AI look at a battle through a [`View`].

use std::{borrow::Cow, ops::Deref, sync::Arc};

use super::{Battle, Command, Event, Presence, Question, Unit};
use crate::{
    board::Hex,
    content::{EnemyStats, PartyId, SheetId, TeamId},
    dice::NoDice,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Audience {
    /// Sees everything, as does somebody who only watches.
    Gm,
    Team(TeamId),
    /// A screen that all the players share, with a bit for each of their parties. It shows nobody who is concealed.
    Players(u16),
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
    /// This view as it would be after `command`, if that is legal and rolls nothing.
    pub fn after(&self, command: &Command) -> Option<View<'static>> {
        let mut after = Battle::clone(self);
        after.execute(command, &mut NoDice, &mut |_| {}).ok()?;
        let is_settled = !matches!(after.question, Some(Question::Roll(_) | Question::React(_)));
        is_settled.then_some(View { battle: Cow::Owned(after), audience: self.audience })
    }

    /// Whether the sheet's numbers are open, and showing it gives no concealed unit away.
    pub fn knows_sheet(&self, sheet: SheetId) -> bool {
        let mut bearers = self.units.iter().filter(|unit| unit.sheet == sheet).peekable();
        match bearers.peek() {
            Some(_) => {
                bearers.any(|unit| self.knows_stats(unit) && unit.presence != Presence::Unseen)
            }
            None => self.audience == Audience::Gm || self.rules().enemy_stats == EnemyStats::Open,
        }
    }

    pub fn knows_stats(&self, unit: &Unit) -> bool {
        self.discloses_stats(self.audience, unit)
    }

    pub fn knows_all_stats(&self) -> bool {
        self.units().iter().all(|unit| self.knows_stats(unit))
    }
}

impl Battle {
    pub fn view(&self, audience: Audience) -> View<'_> {
        let mut battle = Cow::Borrowed(self);
        for unit in self.units.iter().filter(|unit| !self.can_see(audience, unit)) {
            battle.to_mut().units[unit.id.index()] = Unit {
                presence: if unit.is_on_board() { Presence::Unseen } else { unit.presence },
                ..Unit::new(unit.id, unit.sheet, unit.party, Hex::ZERO, self.sheet(unit).hp)
            };
        }
        if let Audience::Team(team) = audience
            && let Some(known) = self.knowledge(team)
        {
            battle.to_mut().board = Arc::clone(known.board());
        }
        if let Cow::Owned(battle) = &mut battle {
            battle.derive_profiles();
        }
        View { battle, audience }
    }

    fn is_privy(&self, audience: Audience, unit: &Unit) -> bool {
        match audience {
            Audience::Gm => true,
            Audience::Team(team) => team == self.team(unit),
            Audience::Players(parties) => !unit.concealed && parties >> unit.party.0 & 1 == 1,
        }
    }

    pub fn can_see(&self, audience: Audience, unit: &Unit) -> bool {
        let is_in_view = || !unit.is_on_board() || self.is_in_view(audience, unit.hex);
        (!unit.concealed && is_in_view()) || self.is_privy(audience, unit)
    }

    /// Whether `other` is a conscious foe that `unit`'s side can see.
    pub fn is_known_foe(&self, unit: &Unit, other: &Unit) -> bool {
        other.is_up()
            && !self.are_allies(unit, other)
            && self.can_see(Audience::Team(self.team(unit)), other)
    }

    pub fn discloses_stats(&self, audience: Audience, unit: &Unit) -> bool {
        self.rules().enemy_stats == EnemyStats::Open || self.is_privy(audience, unit)
    }

    /// The players' screen doesn't name a party until one of its units has been seen.
    pub fn knows_party(&self, audience: Audience, party: PartyId) -> bool {
        let is_seen = |unit: &Unit| {
            self.is_privy(audience, unit)
                || (!unit.concealed
                    && !matches!(unit.presence, Presence::Awaited | Presence::Unseen))
        };
        !matches!(audience, Audience::Players(_)) || self.members(party).any(is_seen)
    }

    /// Whether `audience` learns of `event`, which is about to be applied to this battle.
    pub fn shows(&self, audience: Audience, event: Event) -> bool {
        match event {
            _ if event.is_bookkeeping() => audience == Audience::Gm,
            Event::Remarked | Event::Summoned { concealed: true, .. } => audience == Audience::Gm,
            Event::InitiativeRolled { party, .. }
            | Event::Seated { party, .. }
            | Event::TurnStarted { party }
            | Event::TurnLost { party } => self.knows_party(audience, party),
            Event::ObjectiveFailed { unit, .. } => self.can_see(audience, self.unit(unit)),
            Event::Noted { .. } => !matches!(audience, Audience::Players(_)),
            _ => event.subject().is_none_or(|unit| self.can_see(audience, self.unit(unit))),
        }
    }
}
