//! Which events an audience sees.

use crate::battle::{Audience, Battle, Call, Deed, Event, Firing, Reaction};

impl Battle {
    /// `event` is about to be applied. Nothing else happens while a check is being rolled.
    pub fn is_part_of_secret_check(&self, event: Event) -> bool {
        self.is_checking_in_secret() || matches!(event, Event::Called { call } if call.is_secret)
    }

    /// Whether `audience` learns of `event`, which is about to be applied to this battle.
    pub fn shows(&self, audience: Audience, event: Event) -> bool {
        if audience == Audience::Gm {
            return true;
        }
        match event {
            _ if self.is_part_of_secret_check(event) => false,
            Event::Fiat(fiat) => self.shows_fiat(audience, fiat),
            Event::Postponed { .. }
            | Event::Marked { .. }
            | Event::RollAwaited { .. }
            | Event::RollResumed
            | Event::Remarked => false,
            // Somebody who plays alone is their own GM.
            Event::Noted { .. } => !matches!(audience, Audience::Players(_)),

            Event::RoundStarted { .. }
            | Event::OrderDissolved
            | Event::Ended { .. }
            | Event::TypeHeld { .. } => true,
            Event::InitiativeRolled { party, .. }
            | Event::Seated { party, .. }
            | Event::TurnStarted { party }
            | Event::TurnLost { party }
            | Event::TurnEnded { party }
            | Event::TrickWorked { party, .. } => self.knows_party(audience, party),
            Event::Ruled { .. } | Event::RuledEffect { .. } | Event::Amended { .. } => {
                self.active_party().is_some_and(|party| self.is_own_party(audience, party))
            }
            Event::Scouted { team } => self.is_own_team(audience, team),
            Event::Happened { id } => self.is_noticed(audience, self.setup.happening(id)),

            Event::TerrainChanged { at, .. }
            | Event::PropDamaged { at, .. }
            | Event::PropBroke { at }
            | Event::PropBurst { at, .. } => self.is_in_view(audience, at),
            Event::Summoned { party, at, concealed, .. } => {
                self.is_own_party(audience, party) || (!concealed && self.is_in_view(audience, at))
            }
            Event::Revealed { unit } => self.is_in_view(audience, self.unit(unit).hex),
            Event::Arrived { unit, at: to }
            | Event::Placed { unit, to }
            | Event::Stepped { unit, to, .. }
            | Event::Stopped { unit, at: to, .. }
            | Event::BodyShifted { unit, to }
            | Event::Shoved { unit, to, .. }
            | Event::Leapt { unit, to }
            | Event::Teleported { unit, to } => self.would_see(audience, self.unit(unit), to),

            // What a unit is asked, and what it notices, are its own side's to know.
            Event::Spotted { unit }
            | Event::HeroPointOffered { unit, .. }
            | Event::HeroPointAnswered { unit, spent: false }
            | Event::ReactionAnswered { unit, .. }
            | Event::ReactionOffered {
                reaction: Reaction { firing: Firing { bearer: unit, .. }, .. },
            } => self.is_privy(audience, self.unit(unit)),

            Event::ChanceRolled { unit: None, .. } => true,
            Event::ChanceRolled { unit: Some(unit), .. }
            | Event::Ambushed { unit }
            | Event::Readied { unit, .. }
            | Event::Focused { unit, .. }
            | Event::FocusChanged { unit, .. }
            | Event::SpeedBought { unit, .. }
            | Event::Moving { unit, .. }
            | Event::Halted { unit }
            | Event::ActionUsed { unit, .. }
            | Event::HitRolled { unit, .. }
            | Event::Fumbled { unit }
            | Event::EvadeRolled { unit, .. }
            | Event::DieRolled { unit, .. }
            | Event::DamageRolled { unit, .. }
            | Event::Damaged { unit, .. }
            | Event::Healed { unit, .. }
            | Event::Downed { unit }
            | Event::Revived { unit }
            | Event::PhaseChanged { unit, .. }
            | Event::StatusGained { unit, .. }
            | Event::StatusResisted { unit, .. }
            | Event::StatusEnded { unit, .. }
            | Event::HeldFast { unit }
            | Event::Left { unit, .. }
            | Event::ConcordStepped { unit, .. }
            | Event::ConcordBroken { unit, .. }
            | Event::Improvised { deed: Deed { unit, .. }, .. }
            | Event::Joined { unit, .. }
            | Event::Pushing { unit }
            | Event::CheckRolled { unit, .. }
            | Event::Resisted { unit, .. }
            | Event::RolledOff { unit, .. }
            | Event::HeroPointAnswered { unit, spent: true }
            | Event::Judged { unit, .. }
            | Event::LetGo { unit }
            | Event::Equipped { unit, .. }
            | Event::Stored { unit, .. }
            | Event::ObjectiveFailed { unit, .. }
            | Event::Stumbled { unit, .. }
            | Event::SaveRolled { unit, .. }
            | Event::Shielded { unit, .. }
            | Event::Sapped { unit, .. }
            | Event::Gained { unit, .. }
            | Event::Triggered { firing: Firing { bearer: unit, .. } }
            | Event::Reacted { firing: Firing { bearer: unit, .. }, .. }
            | Event::PhaseBegan { unit, .. }
            | Event::Called { call: Call { unit, .. } }
            | Event::Assisted { unit }
            | Event::HpSet { unit, .. }
            | Event::FundsSet { unit, .. }
            | Event::Concealed { unit }
            | Event::CheckCalled { unit, .. }
            | Event::Refused { unit, .. } => self.can_see(audience, self.unit(unit)),
        }
    }
}
