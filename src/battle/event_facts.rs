//! What can be told of an event without a battle.

use super::{Call, Cause, Deed, Event, Firing, Reaction};
use crate::content::UnitId;

impl Event {
    /// Whether it makes stale the rest of an order that was chosen without knowing of it.
    pub fn is_surprise(self) -> bool {
        matches!(self, Self::Revealed { .. } | Self::Halted { .. } | Self::Spotted { .. })
    }

    /// The trigger, reaction, phase, prop or event whose effects follow this.
    pub fn announces(self) -> Option<Cause> {
        if let Self::Triggered { firing } = self {
            Some(Cause::Trigger(firing.bearer, firing.trigger))
        } else if let Self::Reacted { firing, action } = self {
            Some(Cause::Reaction(firing.bearer, action))
        } else if let Self::PhaseBegan { unit, phase } = self {
            Some(Cause::Phase(unit, phase))
        } else if let Self::PropBurst { terrain, .. } = self {
            Some(Cause::Prop(terrain))
        } else if let Self::Happened { id } = self {
            Some(Cause::Happening(id))
        } else {
            None
        }
    }

    /// The unit whose dice it tells of.
    pub fn roller(self) -> Option<UnitId> {
        if let Self::Damaged { unit, cause, .. }
        | Self::Healed { unit, cause, dice: Some(_), .. }
        | Self::Shielded { unit, cause, .. } = self
        {
            return cause.dealer().or(Some(unit));
        }
        let is_own = matches!(
            self,
            Self::Focused { .. }
                | Self::HitRolled { .. }
                | Self::EvadeRolled { .. }
                | Self::SaveRolled { .. }
                | Self::ChanceRolled { .. }
                | Self::CheckRolled { .. }
                | Self::Resisted { .. }
                | Self::RolledOff { .. }
                | Self::CheckCalled { .. }
        );
        self.subject().filter(|_| is_own)
    }

    /// The unit that it puts on another hex.
    pub fn mover(self) -> Option<UnitId> {
        let (Self::Arrived { unit, .. }
        | Self::Summoned { unit, .. }
        | Self::Placed { unit, .. }
        | Self::Stepped { unit, .. }
        | Self::Stopped { unit, .. }
        | Self::BodyShifted { unit, .. }
        | Self::Shoved { unit, .. }
        | Self::Leapt { unit, .. }
        | Self::Teleported { unit, .. }) = self
        else {
            return None;
        };
        Some(unit)
    }

    /// The unit that the event is about, whose concealment hides it.
    pub fn subject(self) -> Option<UnitId> {
        match self {
            Self::Ambushed { unit }
            | Self::Arrived { unit, .. }
            | Self::Readied { unit, .. }
            | Self::Focused { unit, .. }
            | Self::FocusChanged { unit, .. }
            | Self::SpeedBought { unit, .. }
            | Self::Moving { unit, .. }
            | Self::Stepped { unit, .. }
            | Self::Halted { unit }
            | Self::BodyShifted { unit, .. }
            | Self::ActionUsed { unit, .. }
            | Self::HitRolled { unit, .. }
            | Self::Fumbled { unit }
            | Self::EvadeRolled { unit, .. }
            | Self::DieRolled { unit, .. }
            | Self::DamageRolled { unit, .. }
            | Self::Damaged { unit, .. }
            | Self::Healed { unit, .. }
            | Self::Downed { unit }
            | Self::Revived { unit }
            | Self::PhaseChanged { unit, .. }
            | Self::StatusGained { unit, .. }
            | Self::StatusResisted { unit, .. }
            | Self::StatusEnded { unit, .. }
            | Self::Shoved { unit, .. }
            | Self::HeldFast { unit }
            | Self::Left { unit, .. }
            | Self::ConcordStepped { unit, .. }
            | Self::ConcordBroken { unit, .. }
            | Self::Joined { unit, .. }
            | Self::Pushing { unit, .. }
            | Self::CheckRolled { unit, .. }
            | Self::Resisted { unit, .. }
            | Self::RolledOff { unit, .. }
            | Self::HeroPointOffered { unit, .. }
            | Self::HeroPointAnswered { unit, .. }
            | Self::Judged { unit, .. }
            | Self::LetGo { unit, .. }
            | Self::Leapt { unit, .. }
            | Self::Equipped { unit, .. }
            | Self::Improvised { deed: Deed { unit, .. }, .. }
            | Self::HpSet { unit, .. }
            | Self::FundsSet { unit, .. }
            | Self::Placed { unit, .. }
            | Self::Concealed { unit }
            | Self::CheckCalled { unit, .. }
            | Self::Refused { unit, .. }
            | Self::Stopped { unit, .. }
            | Self::Teleported { unit, .. }
            | Self::Spotted { unit }
            | Self::Stumbled { unit, .. }
            | Self::SaveRolled { unit, .. }
            | Self::Shielded { unit, .. }
            | Self::Sapped { unit, .. }
            | Self::Gained { unit, .. }
            | Self::Triggered { firing: Firing { bearer: unit, .. } }
            | Self::Reacted { firing: Firing { bearer: unit, .. }, .. }
            | Self::PhaseBegan { unit, .. }
            | Self::ReactionOffered {
                reaction: Reaction { firing: Firing { bearer: unit, .. }, .. },
            }
            | Self::ReactionAnswered { unit, .. }
            | Self::Called { call: Call { unit, .. } }
            | Self::Assisted { unit }
            | Self::Stored { unit, .. } => Some(unit),
            Self::ChanceRolled { unit, .. } => unit,
            Self::Fiat(fiat) => fiat.subject(),
            Self::InitiativeRolled { .. }
            | Self::Seated { .. }
            | Self::RoundStarted { .. }
            | Self::TurnStarted { .. }
            | Self::TurnLost { .. }
            | Self::Revealed { .. }
            | Self::TerrainChanged { .. }
            | Self::Summoned { .. }
            | Self::Noted { .. }
            | Self::TurnEnded { .. }
            | Self::ObjectiveFailed { .. }
            | Self::Ruled { .. }
            | Self::RuledEffect { .. }
            | Self::TypeHeld { .. }
            | Self::TrickWorked { .. }
            | Self::Amended { .. }
            | Self::Remarked
            | Self::OrderDissolved
            | Self::Scouted { .. }
            | Self::PropDamaged { .. }
            | Self::PropBroke { .. }
            | Self::PropBurst { .. }
            | Self::Happened { .. }
            | Self::RollAwaited { .. }
            | Self::RollResumed
            | Self::Postponed { .. }
            | Self::Marked { .. }
            | Self::Ended { .. } => None,
        }
    }
}
