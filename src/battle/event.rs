//! What happened. Events hold no words; the narrator makes those on demand.

use super::{Aim, Amendment, Call, Deed, Entry, Fiat, Firing, Mark, Outcome, Reaction, Retry};
use crate::{
    board::{Hex, TerrainId},
    content::{
        ActionId, AttributeId, Damage, DiceId, Flux, FluxPool, GearId, HappeningId, IntentId,
        NoteId, PartyId, Ruled, Share, SheetId, StatusId, TeamId, Topic, TriggerId, UnitId,
    },
    dice::{Grade, Reading, RollRequest, Verdict},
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
    /// What a shield took, after Defense.
    pub shielded: u32,
}

impl Blow {
    /// What goes against HP.
    pub fn amount(self) -> u32 {
        let before_defense = self.rounded.saturating_mul(1 + u32::from(self.doubled));
        before_defense.saturating_sub(self.defense).saturating_sub(self.shielded)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    Action(UnitId, ActionId),
    Terrain(TerrainId),
    Status(StatusId),
    Deed(UnitId),
    Reaction(UnitId, ActionId),
    Trigger(UnitId, TriggerId),
    /// With its index among the sheet's phases.
    Phase(UnitId, u8),
    /// One that has broken.
    Prop(TerrainId),
    Happening(HappeningId),
}

impl Cause {
    pub fn dealer(self) -> Option<UnitId> {
        match self {
            Self::Action(unit, _)
            | Self::Deed(unit)
            | Self::Reaction(unit, _)
            | Self::Trigger(unit, _)
            | Self::Phase(unit, _) => Some(unit),
            Self::Terrain(_) | Self::Status(_) | Self::Prop(_) | Self::Happening(_) => None,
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
        /// A drain has none.
        dice: Option<DiceId>,
        amount: u32,
        cause: Cause,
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

    /// The seats are drawn anew, by the `Seated` events that follow.
    OrderDissolved,
    /// A mover that a trigger has stopped goes back to a free hex, or loses the step it began.
    Stopped {
        unit: UnitId,
        at: Hex,
        cost: u32,
    },
    Teleported {
        unit: UnitId,
        to: Hex,
    },
    /// The unit's step has shown its team a foe.
    Spotted {
        unit: UnitId,
    },
    /// The team has seen a hex for the first time.
    Scouted {
        team: TeamId,
    },
    Stumbled {
        unit: UnitId,
        dice: FluxPool,
        timeslots: u32,
    },
    SaveRolled {
        unit: UnitId,
        attribute: Option<AttributeId>,
        reading: Reading,
    },
    /// It comes true on a face up to the share's numerator.
    ChanceRolled {
        unit: Option<UnitId>,
        share: Share,
        face: u16,
    },
    Shielded {
        unit: UnitId,
        dice: DiceId,
        amount: u32,
        cause: Cause,
    },
    Sapped {
        unit: UnitId,
        amount: u16,
    },
    /// With no die, a timeslot. One that `is_kept` is for the unit's next turn.
    Gained {
        unit: UnitId,
        die: Option<Flux>,
        is_kept: bool,
    },
    PropDamaged {
        at: Hex,
        blow: Blow,
        cause: Cause,
    },
    PropBroke {
        at: Hex,
    },

    /// These five announce something that was set off, whose events follow.
    Triggered {
        firing: Firing,
    },
    Reacted {
        firing: Firing,
        action: ActionId,
    },
    PhaseBegan {
        unit: UnitId,
        phase: u8,
    },
    PropBurst {
        at: Hex,
        terrain: TerrainId,
    },
    Happened {
        id: HappeningId,
    },

    ReactionOffered {
        reaction: Reaction,
    },
    ReactionAnswered {
        unit: UnitId,
        trigger: TriggerId,
        accepts: bool,
        always: bool,
    },
    RollAwaited {
        request: RollRequest,
    },
    RollResumed,
    /// These two leave the agenda in the battle while a question is open.
    Postponed {
        entry: Entry,
    },
    Marked {
        mark: Mark,
    },

    /// The rest come of a GM's decrees.
    Called {
        call: Call,
    },
    Assisted {
        unit: UnitId,
    },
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
    /// A called check as version 1 of the record has it: one roll, and no attempt.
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
    Fiat(Fiat),
}
