//! How much of each event the audience gets: all of it, all but its dice, or nothing.

use super::Narrator;
use crate::{
    battle::{Audience, Call, Deed, Event, Fiat},
    content::{PartyId, UnitId},
    dice::Grade,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Showing {
    Unseen,
    /// Its dice are hidden, or would give hidden numbers away.
    WithoutDice,
    Open,
}

/// What a GM keeps from an audience, besides what the rules hide.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Withheld {
    /// `Note` effects, which are for whoever runs the game.
    pub notes: bool,
    /// The exact HP of units that aren't the audience's own.
    pub foe_hp: bool,
}

/// What must be remembered of earlier events, so that a later one doesn't give them away.
#[derive(Clone, Debug, Default)]
pub(super) struct Discretion {
    /// The units whose latest hit roll or check was hidden.
    hidden_rollers: Vec<UnitId>,
    /// The initiative rolls that were seen, with those that broke a tie.
    initiative: Vec<(PartyId, Vec<u16>)>,
    /// Whether the latest trigger, prop or event to be set off was seen.
    saw_cause: bool,
    withheld: Withheld,
}

impl Narrator {
    pub fn withholding(mut self, withheld: Withheld) -> Self {
        self.discretion.withheld = withheld;
        self
    }

    pub fn withheld(&self) -> Withheld {
        self.discretion.withheld
    }

    /// Whether the audience may know exactly how many HP `unit` has.
    pub fn knows_hp(&self, unit: UnitId) -> bool {
        let is_own =
            || self.battle.is_own_team(self.audience, self.battle.team(self.battle.unit(unit)));
        self.knows_stats(unit) && (!self.withheld().foe_hp || is_own())
    }

    /// Of the event that was followed last.
    pub fn showing(&self) -> Showing {
        self.showing
    }

    pub fn sees(&self, unit: UnitId) -> bool {
        self.audience == Audience::Gm || self.roster.find(unit).is_some_and(|it| it.is_in_sight)
    }

    pub fn is_veiled(&self) -> bool {
        self.veil == Some(true) && self.audience != Audience::Gm
    }

    /// A hidden roll only hits or misses.
    pub(super) fn grade_as_told(&self, grade: Grade) -> Grade {
        if self.is_veiled() { grade.clamp(Grade::Miss, Grade::Success) } else { grade }
    }

    /// Whether the audience may see the dice of the next event, as far as they are `unit`'s.
    pub fn sees_dice(&self, unit: UnitId) -> bool {
        !self.is_veiled() && self.sees(unit) && (self.veil == Some(false) || self.knows_stats(unit))
    }

    pub(super) fn knows_stats(&self, unit: UnitId) -> bool {
        self.battle.discloses_stats(self.audience, self.battle.unit(unit))
    }

    /// Whether `unit`'s latest hit roll or check was hidden.
    pub fn hid_roll_of(&self, unit: UnitId) -> bool {
        self.discretion.hidden_rollers.contains(&unit)
    }

    /// The first roll of `party` for its seat, if that was seen.
    pub fn initiative_of(&self, party: PartyId) -> Option<u16> {
        let rolls = self.discretion.initiative.iter().find(|rolls| rolls.0 == party)?;
        rolls.1.first().copied()
    }

    pub(super) fn judge(&mut self, event: Event) -> Showing {
        let is_seen = self.is_seen(event);
        if !self.battle.is_part_of_secret_check(event) {
            self.remember(event, is_seen);
        }
        let concerned = [event.subject(), event.roller()];
        if !is_seen {
            Showing::Unseen
        } else if !self.is_veiled() && concerned.into_iter().flatten().all(|it| self.sees_dice(it))
        {
            Showing::Open
        } else {
            Showing::WithoutDice
        }
    }

    /// The battle says what can be seen at this moment. What went before may change that.
    fn is_seen(&self, event: Event) -> bool {
        if self.audience == Audience::Gm {
            true
        } else if self.battle.is_part_of_secret_check(event) {
            // The GM may show such a roll afterwards.
            self.veil == Some(false) && event.roller().is_some_and(|unit| self.sees(unit))
        } else if let Event::TurnStarted { party } | Event::TurnLost { party } = event {
            self.roster.expects_turn_of(&self.battle, party)
        } else if let Event::InitiativeRolled { party, again: true, .. } = event {
            !self.is_veiled() && self.is_openly_tied(party)
        } else if let Event::InitiativeRolled { party, .. } | Event::Seated { party, .. } = event {
            self.roster.parties().contains(&party)
        } else {
            let is_withheld = self.gives_grade_away(event)
                || matches!(event, Event::Noted { .. } if self.withheld().notes)
                || matches!(event, Event::ChanceRolled { unit: None, .. } if !self.discretion.saw_cause)
                || (event.mover().is_none() && event.subject().is_some_and(|it| !self.sees(it)));
            !is_withheld && self.battle.shows(self.audience, event)
        }
    }

    /// Whether `event` would tell how a hidden roll went.
    pub fn gives_grade_away(&self, event: Event) -> bool {
        let is_stranger = |unit| !self.battle.is_privy(self.audience, self.battle.unit(unit));
        matches!(event, Event::Judged { unit, .. } if self.hid_roll_of(unit))
            || matches!(event,
                Event::Fumbled { unit } | Event::Stumbled { unit, .. } | Event::LetGo { unit }
                if self.hid_roll_of(unit) && is_stranger(unit))
    }

    /// A roll to break a tie would tell of the other party, and of what that had rolled.
    fn is_openly_tied(&self, party: PartyId) -> bool {
        let all = &self.discretion.initiative;
        let own = all.iter().find(|rolls| rolls.0 == party);
        own.is_some_and(|own| all.iter().any(|it| it.0 != party && it.1.starts_with(&own.1)))
    }

    fn remember(&mut self, event: Event, is_seen: bool) {
        let is_veiled = self.is_veiled();
        let Discretion { hidden_rollers, initiative, saw_cause, .. } = &mut self.discretion;
        if event.announces().is_some() {
            *saw_cause = is_seen;
        } else if let Event::HitRolled { unit, .. }
        | Event::CheckRolled { unit, .. }
        | Event::ActionUsed { unit, .. }
        | Event::Improvised { deed: Deed { unit, .. }, .. }
        | Event::Called { call: Call { unit, .. } } = event
        {
            hidden_rollers.retain(|&roller| roller != unit);
            hidden_rollers.extend(is_veiled.then_some(unit));
        } else if let Event::OrderDissolved | Event::Fiat(Fiat::Mustered) = event {
            initiative.clear();
        } else if let Event::InitiativeRolled { party, face, .. } = event
            && is_seen
            && !is_veiled
        {
            match initiative.iter_mut().find(|rolls| rolls.0 == party) {
                Some(rolls) => rolls.1.push(face),
                None => initiative.push((party, vec![face])),
            }
        }
    }
}
