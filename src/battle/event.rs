//! What happened. Events hold no words; the narrator makes those on demand.

use super::{Aim, Amendment, Deed, Outcome, Retry};
use crate::{
    board::{Hex, TerrainId},
    content::{
        ActionId, AttributeId, Damage, DiceId, Flux, FluxPool, GearId, IntentId, NoteId, PartyId,
        Ruled, SheetId, StatusId, TeamId, Topic, UnitId,
    },
    dice::{Grade, Reading, Verdict},
};

/// A hit roll read against a Hit Table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Hit {
    pub grade: Grade,
    /// How many rows apply, from the first.
    pub rows: usize,
}

/// The last steps of working out damage, after the Flux Table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Blow {
    pub rounded: u32,
    pub doubled: bool,
    /// The Defense that counted.
    pub defense: u32,
}

impl Blow {
    pub fn amount(self) -> u32 {
        let before_defense = self.rounded.saturating_mul(1 + u32::from(self.doubled));
        before_defense.saturating_sub(self.defense)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    Action(UnitId, ActionId),
    Terrain(TerrainId),
    Status(StatusId),
    Deed(UnitId),
}

impl Cause {
    pub fn dealer(self) -> Option<UnitId> {
        match self {
            Self::Action(unit, _) | Self::Deed(unit) => Some(unit),
            Self::Terrain(_) | Self::Status(_) => None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FocusChange {
    Rerolled,
    Converted,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Departure {
    Fell,
    Surrendered,
    /// Its team failed an objective while others fight on.
    Withdrew,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    InitiativeRolled {
        party: PartyId,
        face: u16,
        again: bool,
    },
    Seated {
        party: PartyId,
        roll: Option<u16>,
    },
    RoundStarted {
        round: u32,
    },
    TurnStarted {
        party: PartyId,
    },
    /// A whole party's first turn goes to an ambush.
    TurnLost {
        party: PartyId,
    },
    /// One unit's does.
    Ambushed {
        unit: UnitId,
    },
    Arrived {
        unit: UnitId,
        at: Hex,
    },
    Readied {
        unit: UnitId,
        timeslots: u32,
        awaits_focus: bool,
    },
    Focused {
        unit: UnitId,
        placed: FluxPool,
        forced: FluxPool,
        rolled: FluxPool,
    },
    FocusChanged {
        unit: UnitId,
        from: Flux,
        to: Flux,
        how: FocusChange,
    },

    SpeedBought {
        unit: UnitId,
        dice: FluxPool,
        timeslots: u32,
        hexes: u32,
    },
    /// Announces the steps that follow.
    Moving {
        unit: UnitId,
        to: Hex,
        hexes: u32,
    },
    Stepped {
        unit: UnitId,
        to: Hex,
        cost: u32,
    },
    /// The move that was announced has ended early.
    Halted {
        unit: UnitId,
    },
    Revealed {
        unit: UnitId,
    },
    BodyShifted {
        unit: UnitId,
        to: Hex,
    },

    ActionUsed {
        unit: UnitId,
        action: ActionId,
        aim: Aim,
        dice: FluxPool,
        timeslots: u32,
    },
    HitRolled {
        unit: UnitId,
        action: ActionId,
        aim: Aim,
        reading: Reading,
        hit: Hit,
    },
    /// A Fumble takes the rest of the unit's turn.
    Fumbled {
        unit: UnitId,
    },
    EvadeRolled {
        unit: UnitId,
        face: u16,
        evade: i32,
        evaded: bool,
    },
    /// One die of the damage or healing that follows for `unit`.
    DieRolled {
        unit: UnitId,
        sides: u16,
        face: u16,
    },
    DamageRolled {
        unit: UnitId,
        damage: Damage,
        total: u32,
        maximum: bool,
    },
    Damaged {
        unit: UnitId,
        blow: Blow,
        cause: Cause,
    },
    Healed {
        unit: UnitId,
        dice: DiceId,
        amount: u32,
    },
    Downed {
        unit: UnitId,
    },
    Revived {
        unit: UnitId,
    },
    PhaseChanged {
        unit: UnitId,
        phase: Option<usize>,
    },
    StatusGained {
        unit: UnitId,
        status: StatusId,
        turns: u16,
        giver: Option<UnitId>,
    },
    StatusResisted {
        unit: UnitId,
        status: StatusId,
    },
    StatusEnded {
        unit: UnitId,
        status: StatusId,
    },
    Shoved {
        unit: UnitId,
        to: Hex,
        pulled: bool,
    },
    HeldFast {
        unit: UnitId,
    },
    Left {
        unit: UnitId,
        how: Departure,
    },
    TerrainChanged {
        at: Hex,
        from: TerrainId,
        to: TerrainId,
    },
    Summoned {
        unit: UnitId,
        sheet: SheetId,
        party: PartyId,
        at: Hex,
        concealed: bool,
    },
    Noted {
        note: NoteId,
    },

    ConcordStepped {
        unit: UnitId,
        action: ActionId,
        dice: FluxPool,
        timeslots: u32,
    },
    ConcordBroken {
        unit: UnitId,
        action: ActionId,
    },
    Ruled {
        price: u32,
        difficulty: i32,
        radius: u32,
        topic: Topic,
    },
    RuledEffect {
        effect: Ruled,
        is_setback: bool,
    },
    Improvised {
        deed: Deed,
        timeslots: u32,
    },
    Joined {
        unit: UnitId,
        die: Flux,
    },
    Pushing {
        unit: UnitId,
    },
    CheckRolled {
        unit: UnitId,
        reading: Reading,
        flux: Option<Flux>,
    },
    /// The other side of a contest.
    Resisted {
        unit: UnitId,
        attribute: AttributeId,
        reading: Reading,
    },
    /// One side's die to break a tie in a contest.
    RolledOff {
        unit: UnitId,
        face: u16,
    },
    HeroPointOffered {
        unit: UnitId,
        retry: Retry,
    },
    HeroPointAnswered {
        unit: UnitId,
        spent: bool,
    },
    TypeHeld {
        flux: Flux,
        verdict: Verdict,
    },
    /// A final attempt can't be pushed or made again.
    Judged {
        unit: UnitId,
        verdict: Verdict,
        is_final: bool,
    },
    LetGo {
        unit: UnitId,
    },
    TrickWorked {
        intent: IntentId,
        party: PartyId,
    },
    Leapt {
        unit: UnitId,
        to: Hex,
    },
    Equipped {
        unit: UnitId,
        gear: GearId,
    },

    Stored {
        unit: UnitId,
        dice: FluxPool,
    },
    /// Also counts down statuses and cooldowns.
    TurnEnded {
        party: PartyId,
    },
    ObjectiveFailed {
        team: TeamId,
        unit: UnitId,
    },
    Ended {
        outcome: Outcome,
    },
    /// The rest come of a GM's decrees.
    HpSet {
        unit: UnitId,
        hp: u32,
    },
    FundsSet {
        unit: UnitId,
        dice: FluxPool,
        timeslots: u32,
    },
    Placed {
        unit: UnitId,
        to: Hex,
    },
    Concealed {
        unit: UnitId,
    },
    CheckCalled {
        unit: UnitId,
        attribute: Option<AttributeId>,
        reading: Reading,
    },
    Amended {
        amendment: Amendment,
    },
    Refused {
        unit: UnitId,
        intent: Option<IntentId>,
    },
    Remarked,
}

impl Event {
    /// Whether it makes stale the rest of an order that was chosen without knowing of it.
    pub fn is_surprise(self) -> bool {
        matches!(self, Self::Revealed { .. } | Self::Halted { .. })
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
            | Self::Stored { unit, .. } => Some(unit),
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
            | Self::Ended { .. } => None,
        }
    }
}
