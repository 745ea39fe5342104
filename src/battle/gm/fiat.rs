//! The events that only a person's word brings about.

use super::{Change, Label, Rest};
use crate::{
    battle::{Audience, Battle, Call, Outcome},
    board::Hex,
    content::{AttributeId, PartyId, Ruled, UnitId},
    dice::Verdict,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fiat {
    Presided {
        is_presiding: bool,
    },
    Renamed {
        unit: UnitId,
        name: Label,
    },
    Changed {
        change: Change,
    },
    Pinged {
        at: Hex,
    },
    NextRollHeld {
        is_held: bool,
    },

    /// One die of the free roll that `Cast` adds up.
    DieCast {
        sides: u16,
        face: u16,
        is_subtracted: bool,
    },
    Cast {
        flat: i32,
        is_secret: bool,
    },
    /// Each member's own check follows, and then `Tallied`. The call's unit is the first of them.
    PartyCalled {
        call: Call,
    },
    Tallied,

    /// These three add to the ruling that has just been made.
    Opposed {
        attribute: AttributeId,
    },
    Graded,
    GradedEffect {
        verdict: Verdict,
        effect: Ruled,
    },

    /// The rules would end the fight, and the GM is asked.
    Decided {
        outcome: Outcome,
    },
    Agreed,
    FoughtOn {
        outcome: Outcome,
    },
    /// There are two sides again, after the GM has fought on with fewer.
    Rekindled,

    /// A spell of free play begins. Unless it `is_fresh`, it follows one of the same party's.
    Roamed {
        party: PartyId,
        is_fresh: bool,
    },
    Rested {
        party: PartyId,
        rest: Rest,
    },
    /// Free play gives way to initiative.
    Mustered,
}

impl Fiat {
    /// The unit that it is about, whose concealment hides it.
    pub fn subject(self) -> Option<UnitId> {
        if let Self::Renamed { unit, .. } | Self::Changed { change: Change { unit, .. } } = self {
            Some(unit)
        } else {
            None
        }
    }
}

impl Battle {
    /// Whether an audience other than the GM learns of `fiat`.
    pub(in crate::battle) fn shows_fiat(&self, audience: Audience, fiat: Fiat) -> bool {
        match fiat {
            // The narrator knows whose checks it has told, and which free rolls are hidden.
            Fiat::Pinged { .. }
            | Fiat::DieCast { .. }
            | Fiat::Cast { .. }
            | Fiat::Tallied
            | Fiat::Mustered => true,
            Fiat::Renamed { unit, .. } => self.can_see(audience, self.unit(unit)),
            Fiat::PartyCalled { call } => {
                !call.is_secret && self.knows_party(audience, self.unit(call.unit).party)
            }
            Fiat::Opposed { .. } | Fiat::Graded | Fiat::GradedEffect { .. } => {
                self.active_party().is_some_and(|party| self.is_own_party(audience, party))
            }
            Fiat::Roamed { party, .. } | Fiat::Rested { party, .. } => {
                self.knows_party(audience, party)
            }
            Fiat::Presided { .. }
            | Fiat::Changed { .. }
            | Fiat::NextRollHeld { .. }
            | Fiat::Decided { .. }
            | Fiat::Agreed
            | Fiat::FoughtOn { .. }
            | Fiat::Rekindled => false,
        }
    }

    /// Whether `fiat`, whose ids and hexes exist, can be applied and told next.
    pub(in crate::battle) fn admits_fiat(&self, fiat: Fiat) -> bool {
        match fiat {
            Fiat::Changed { change } => self.is_in_range(change),
            Fiat::DieCast { sides, face, .. } => (1..=sides).contains(&face),
            Fiat::PartyCalled { call } => call.is_in_range(),
            Fiat::GradedEffect { .. } => self.has_room_in_ruling(),
            Fiat::Decided { outcome } | Fiat::FoughtOn { outcome } => {
                self.is_ending(outcome.ending)
            }
            Fiat::Presided { .. }
            | Fiat::Renamed { .. }
            | Fiat::Pinged { .. }
            | Fiat::NextRollHeld { .. }
            | Fiat::Cast { .. }
            | Fiat::Tallied
            | Fiat::Opposed { .. }
            | Fiat::Graded
            | Fiat::Agreed
            | Fiat::Rekindled
            | Fiat::Roamed { .. }
            | Fiat::Rested { .. }
            | Fiat::Mustered => true,
        }
    }
}
