//! What somebody wants, and why they may not have it.

use super::{Decree, Deed, Helpers, Objection, Outcome};
use crate::{
    board::{Direction, Hex, Path},
    content::{ActionId, Cost, FluxPool, PartyId, Ruling, UnitId},
    dice::RollRequest,
};

/// What a battle is waiting for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Decision {
    Initiative,
    StartTurn,
    /// A hero's choice of Affinity dice, and then their Focus.
    Focus(UnitId),
    Orders(PartyId),
    /// Whether to push a deed that has hesitated.
    Push(UnitId),
    /// Whether to spend one on a test that has failed.
    HeroPoint(UnitId),
    /// Whether to make the reaction that is offered.
    React(UnitId),
    /// Dice that the source of rolls has left to somebody else.
    Roll(RollRequest),
    /// Whether the GM agrees that the fight ends so.
    End(Outcome),
    Over(Outcome),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Aim {
    Unit(UnitId),
    Hex(Hex),
    Direction(Direction),
}

/// The dice that each hero keeps for the next turn.
pub type Stored = Vec<(UnitId, FluxPool)>;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Command {
    RollInitiative,
    StartTurn,
    /// Ends a stalemate as a draw, in place of the next turn.
    CallOff,
    Focus {
        unit: UnitId,
        affinity: FluxPool,
    },
    Move {
        unit: UnitId,
        path: Path,
    },
    /// A hero gives up `dice`. An enemy gives none, and pays a timeslot where the rules ask one.
    BuySpeed {
        unit: UnitId,
        dice: FluxPool,
    },
    /// A hero pays with `dice`, extra ones included; an enemy gives none.
    Act {
        unit: UnitId,
        action: ActionId,
        aim: Aim,
        dice: FluxPool,
    },
    /// Pays a step of a delayed recipe other than its last.
    Build {
        unit: UnitId,
        action: ActionId,
        dice: FluxPool,
    },
    /// Sets a person's own terms for the deed that follows.
    Rule(Ruling),
    /// `words` are the player's own, for the log. No rule reads them.
    Improvise {
        deed: Deed,
        helpers: Helpers,
        words: String,
    },
    Push {
        helpers: Helpers,
    },
    LetGo,
    HeroPoint {
        spend: bool,
    },
    /// With no `dice`, it is declined. `always` makes that the answer for the rest of the battle.
    React {
        dice: Option<FluxPool>,
        always: bool,
    },
    /// Asks the source of rolls again.
    Roll,
    /// The GM's answer when the rules would end the fight.
    End {
        agrees: bool,
    },
    EndTurn {
        stored: Stored,
    },
    Decree(Decree),
}

/// Worded to follow a name or to stand on an action's card.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
pub enum Refusal {
    #[error("the battle is not waiting for that")]
    OutOfTurn,
    #[error("not acting this turn")]
    NotActing,
    #[error("turn ended by a Fumble")]
    Fumbled,
    #[error("those are not the Affinity dice to place")]
    WrongAffinity,
    #[error("can't move now")]
    Immobile,
    #[error("no way through")]
    NoPath,
    #[error("needs {needed} Speed, has {left}")]
    TooFar { needed: u32, left: u32 },
    #[error("somebody stands there")]
    Occupied,
    #[error("can't buy Speed")]
    NoSpeedForSale,
    #[error("doesn't have that action")]
    UnknownAction,
    #[error("needs {}", lacking(*.0))]
    LacksFlux(Cost),
    #[error("needs {0} more timeslot{s}", s = if *.0 == 1 { "" } else { "s" })]
    LacksTimeslots(u32),
    #[error("those dice don't pay for it")]
    WrongDice,
    #[error("ready in {0} turn{s}", s = if *.0 == 1 { "" } else { "s" })]
    CoolingDown(u16),
    #[error("used up")]
    UsedUp,
    #[error("not a target for it")]
    WrongTarget,
    #[error("out of range")]
    OutOfRange,
    #[error("out of sight")]
    OutOfSight,
    #[error("can store at most {0} dice")]
    StoresTooMany(u32),
    #[error("needs Potential {0}")]
    LacksPotential(u32),
    #[error("next step next turn")]
    OneStepATurn,
    #[error("its Concord is not at that step")]
    WrongStep,
    #[error("no straight, clear line to charge along")]
    NoCharge,
    #[error("somebody can still reach a foe")]
    NoStalemate,
    #[error("nobody can stand there")]
    NoFooting,
    #[error("nobody is left to fight on")]
    NobodyLeft,
    #[error("another unit has that name")]
    NameTaken,
    #[error("that would change nothing, or is out of range")]
    BadDecree,
    #[error(transparent)]
    Referee(Objection),
}

fn lacking(shortfall: Cost) -> String {
    match (shortfall.typed.is_empty(), shortfall.any) {
        (true, 1) => "1 more die".to_owned(),
        (true, any) => format!("{any} more dice"),
        (false, 0) => shortfall.typed.to_string(),
        (false, any) => format!("{} and {any} more", shortfall.typed),
    }
}
