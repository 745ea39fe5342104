//! Who may know what. A [`View`] blanks the units that its audience can't see, and keeps every id.
//! The `projection` layer leaves secrets out altogether.

use std::{borrow::Cow, ops::Deref};

use super::{Battle, Command, Presence, Question, Unit};
use crate::{
    board::Hex,
    content::{EnemyStats, PartyId, TeamId},
    dice::NoDice,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Audience {
    /// Sees everything, as does somebody who only watches.
    Gm,
    Team(TeamId),
    /// A screen that all the players share, with a bit for each of their parties.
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

impl<'a> View<'a> {
    /// Of a battle that has nothing in it to hide from `audience`.
    pub fn whole(battle: Cow<'a, Battle>, audience: Audience) -> Self {
        Self { battle, audience }
    }

    pub fn audience(&self) -> Audience {
        self.audience
    }

    /// This view as it would be after `command`, if that is legal and rolls nothing.
    pub fn after(&self, command: &Command) -> Option<View<'static>> {
        let mut after = Battle::clone(self);
        after.execute(command, &mut NoDice, &mut |_| {}).ok()?;
        let is_settled = !matches!(after.question, Some(Question::Roll(_) | Question::React(_)));
        is_settled.then_some(View { battle: Cow::Owned(after), audience: self.audience })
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
        if self.lookouts(audience).next().is_some() {
            battle.to_mut().board = self.board_known_by(audience);
        }
        if let Cow::Owned(battle) = &mut battle {
            battle.derive_profiles();
        }
        View { battle, audience }
    }

    /// Whether `party` is one of the audience's own, from whom it has no secrets.
    pub fn is_own_party(&self, audience: Audience, party: PartyId) -> bool {
        match audience {
            Audience::Gm => true,
            Audience::Team(team) => team == self.setup.party(party).team,
            Audience::Players(parties) => parties >> party.0 & 1 == 1,
        }
    }

    pub fn is_privy(&self, audience: Audience, unit: &Unit) -> bool {
        let is_rival = |party| {
            self.is_own_party(audience, party) && self.setup.party(party).team != self.team(unit)
        };
        let shares_screen_with_foe =
            || matches!(audience, Audience::Players(_)) && self.setup.party_ids().any(is_rival);
        self.is_own_party(audience, unit.party) && !(unit.concealed && shares_screen_with_foe())
    }

    pub fn can_see(&self, audience: Audience, unit: &Unit) -> bool {
        match unit.presence {
            Presence::OnBoard => self.would_see(audience, unit, unit.hex),
            Presence::Gone => !unit.concealed || self.is_privy(audience, unit),
            // A group would tell even its own side of the event that calls it.
            Presence::Awaited if self.setup.placements[unit.id.index()].group.is_some() => {
                audience == Audience::Gm
            }
            Presence::Awaited => self.is_privy(audience, unit),
            Presence::Unseen => false,
        }
    }

    /// Whether `audience` would see `unit` on `hex`.
    pub(super) fn would_see(&self, audience: Audience, unit: &Unit, hex: Hex) -> bool {
        (!unit.concealed && self.is_in_view(audience, hex)) || self.is_privy(audience, unit)
    }

    /// Whether `other` is a conscious foe that `unit`'s side can see.
    pub fn is_known_foe(&self, unit: &Unit, other: &Unit) -> bool {
        other.is_up()
            && !self.are_allies(unit, other)
            && self.would_see(Audience::Team(self.team(unit)), other, other.hex)
    }

    pub fn discloses_stats(&self, audience: Audience, unit: &Unit) -> bool {
        self.rules().enemy_stats == EnemyStats::Open || self.is_privy(audience, unit)
    }

    /// Whether the party is the audience's own, or has a unit that it can see.
    pub fn knows_party(&self, audience: Audience, party: PartyId) -> bool {
        self.is_own_party(audience, party)
            || self.members(party).any(|unit| self.can_see(audience, unit))
    }
}
