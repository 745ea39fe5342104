//! What a command has still to do. The resolver works through it, and when somebody must be asked,
//! the rest waits in the battle until they answer.

use std::collections::BTreeSet;

use smallvec::SmallVec;

use super::{Call, Outcome, Reaction, Retry, Stride, Swing};
use crate::{
    board::{Hex, TerrainId},
    content::{Flux, FluxPool, HappeningId, StatusId, TriggerId, UnitId},
    dice::RollRequest,
};

/// What a battle can ask in the middle of a command.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Question {
    /// Whether to push the deed that has hesitated.
    Push(UnitId),
    HeroPoint(UnitId, Retry),
    React(Reaction),
    /// The source of rolls has left these dice to somebody else.
    Roll(RollRequest),
    /// Whether the GM agrees that the fight ends so.
    End(Outcome),
}

/// A piece of work that happens whole or not at all.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Task {
    Initiative,
    OpenRound,
    /// Reinforcements, then terrain and status damage.
    OpenTurn,
    /// The moment `TurnStarts`.
    Greet,
    Ready,
    PassIfIdle,
    Focus {
        unit: UnitId,
        affinity: FluxPool,
    },
    Step(Stride),
    /// `lurker` is the concealed foe on the hex after `goal`.
    EndWalk {
        unit: UnitId,
        goal: Hex,
        lurker: Option<UnitId>,
    },
    Teleport {
        unit: UnitId,
        to: Hex,
    },
    /// The hit roll and all that it lands.
    Strike {
        swing: Swing,
        is_reroll: bool,
    },
    /// A failed hit roll that its hero lets stand.
    Miss {
        swing: Swing,
        fumbled: bool,
    },
    RollAttempt,
    Reroll {
        unit: UnitId,
        flux: Option<Flux>,
    },
    SettleAttempt,
    CloseTurn,
    Answer(Reflex),
    Judge {
        ends_round: bool,
    },
    /// One member's part in a check of the whole party, and the sum of them all.
    Call(Call),
    Tally,
    /// One term of a free roll, and the sum of them all.
    Cast {
        count: u16,
        sides: u16,
        is_subtracted: bool,
    },
    AddUp {
        flat: i32,
        is_secret: bool,
    },
    RoamOn,
}

/// Something that has been set off, and waits until the action has landed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reflex {
    /// `is_last` for a bearer that the same blow has downed, which fires all the same.
    Trigger {
        firing: Firing,
        is_last: bool,
    },
    Phase {
        unit: UnitId,
        phase: u8,
    },
    Prop {
        at: Hex,
        terrain: TerrainId,
    },
    Happening(HappeningId),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Firing {
    pub bearer: UnitId,
    pub other: Option<UnitId>,
    pub trigger: TriggerId,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Entry {
    pub task: Task,
    /// It is part of a reaction or follows from one, and so sets off no other.
    pub in_reaction: bool,
}

/// What a command remembers until it is over.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    Fired(Firing),
    Broke(Hex),
    Summoned(UnitId),
    /// A status that a unit had as it went down.
    Held(UnitId, StatusId),
    /// A mover has seen a new foe, and stops on the first free hex.
    Startled(UnitId),
    Stores(UnitId, FluxPool),
    /// An event's end for the battle.
    Verdict(Outcome),
    /// A face or an answer that the next task had been given when it had to wait for another.
    Given(u16),
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Agenda {
    /// The next is the last.
    entries: SmallVec<[Entry; 8]>,
    fired: BTreeSet<Firing>,
    marks: Vec<Mark>,
}

impl Agenda {
    pub fn is_empty(&self) -> bool {
        self.entries.is_empty() && self.fired.is_empty() && self.marks.is_empty()
    }

    /// From the last to be done to the next.
    pub fn entries(&self) -> &[Entry] {
        &self.entries
    }

    pub fn marks(&self) -> impl Iterator<Item = Mark> {
        self.fired.iter().copied().map(Mark::Fired).chain(self.marks.iter().copied())
    }

    pub fn do_next(&mut self, entry: Entry) {
        self.entries.push(entry);
    }

    pub(super) fn take_next(&mut self) -> Option<Entry> {
        self.entries.pop()
    }

    /// Puts `reflexes` behind those that wait already, and ahead of the rest of a walk or a turn.
    pub(super) fn queue(&mut self, reflexes: impl DoubleEndedIterator<Item = Entry>) {
        let waits = |entry: &&Entry| matches!(entry.task, Task::Answer(_));
        let waiting = self.entries.iter().rev().take_while(waits).count();
        self.entries.insert_many(self.entries.len() - waiting, reflexes.rev());
    }

    /// Sees that the end of the battle is checked, once all that is under way has landed.
    pub(super) fn judge_afterwards(&mut self) {
        if !self.entries.iter().any(|entry| matches!(entry.task, Task::Judge { .. })) {
            let task = Task::Judge { ends_round: false };
            self.entries.insert(0, Entry { task, in_reaction: false });
        }
    }

    /// Drops the steps that `unit` has yet to take on the walk that it is on.
    pub(super) fn drop_steps(&mut self, unit: UnitId) {
        let is_own = |entry: &Entry| matches!(entry.task, Task::Step(step) if step.unit == unit);
        while self.entries.last().is_some_and(is_own) {
            self.entries.pop();
        }
    }

    /// Whether `unit` is on its way somewhere, and so may be passing through another's hex.
    pub fn is_walking(&self, unit: UnitId) -> bool {
        let walks = |task| matches!(task, Task::EndWalk { unit: own, .. } if own == unit);
        self.entries.iter().any(|entry| walks(entry.task))
    }

    pub fn mark(&mut self, mark: Mark) {
        if let Mark::Fired(firing) = mark {
            self.fired.insert(firing);
        } else {
            self.marks.push(mark);
        }
    }

    pub(super) fn has(&self, mark: Mark) -> bool {
        match mark {
            Mark::Fired(firing) => self.fired.contains(&firing),
            _ => self.marks.contains(&mark),
        }
    }

    pub(super) fn has_fired_any(&self) -> bool {
        !self.fired.is_empty()
    }

    /// Removes the marks for which `pick` has a value, and returns those values.
    pub(super) fn take_marks<T>(&mut self, pick: impl Fn(Mark) -> Option<T>) -> Vec<T> {
        if self.marks.is_empty() {
            return Vec::new();
        }
        let taken = self.marks.extract_if(.., |mark| pick(*mark).is_some());
        taken.filter_map(&pick).collect()
    }
}
