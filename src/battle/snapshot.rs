//! A battle taken apart for a save, and the checks on whatever comes back from one. A file may
//! say anything, and what passes here can be shown and played on without a panic.

use std::{collections::HashSet, sync::Arc};

use super::{
    Amendment, Attempt, Battle, Ending, Event, Goal, Presence, Retry, Seat, Stage, Strike, Unit,
    improvise::Memory,
};
use crate::{
    board::{Hex, TerrainId},
    content::{IntentId, MAX_UNITS, PartyId, Ruling, Setup, UnitId},
};

/// More than any count of hexes, dice or timeslots that play can reach.
const PLENTY: u32 = 1_000_000;
const MOST_TURNS: u16 = 1_000;
const MOST_RULED_EFFECTS: usize = 200;

#[derive(Clone, Debug)]
pub struct Snapshot {
    pub round: u32,
    pub last_blow: u32,
    pub stage: Stage,
    pub order: Vec<Seat>,
    pub seat: Option<usize>,
    /// The hexes that differ from the scenario's map.
    pub terrain: Vec<(Hex, TerrainId)>,
    pub units: Vec<Unit>,
    pub last_actor: Option<UnitId>,
    pub offer: Option<(UnitId, Retry)>,
    pub attempt: Option<Attempt>,
    pub goals: Vec<Goal>,
    pub tricks: Vec<(IntentId, PartyId)>,
    pub ruling: Option<Ruling>,
    pub amendment: Option<Amendment>,
}

fn require(holds: bool, fault: &'static str) -> Result<(), &'static str> {
    if holds { Ok(()) } else { Err(fault) }
}

impl Battle {
    pub fn snapshot(&self) -> Snapshot {
        let is_changed = !Arc::ptr_eq(&self.board, &self.setup.board);
        let hexes = is_changed.then(|| self.board.hexes()).into_iter().flatten();
        let now = hexes.filter_map(|hex| Some((hex, self.board.terrain(hex)?)));
        Snapshot {
            round: self.round,
            last_blow: self.last_blow,
            stage: self.stage,
            order: self.order.to_vec(),
            seat: self.seat,
            terrain: now
                .filter(|&(hex, kind)| self.setup.board.terrain(hex) != Some(kind))
                .collect(),
            units: self.units.clone(),
            last_actor: self.last_actor,
            offer: self.offer,
            attempt: self.memory.attempt.clone(),
            goals: self.memory.goals.clone(),
            tricks: self.memory.tricks.clone(),
            ruling: self.memory.ruling().cloned(),
            amendment: self.memory.amendment,
        }
    }

    /// The snapshot's ids and hexes must be those of `setup` and of its own units.
    pub fn restore(setup: Arc<Setup>, snapshot: Snapshot) -> Result<Self, &'static str> {
        let Snapshot {
            round,
            last_blow,
            stage,
            order,
            seat,
            terrain,
            units,
            last_actor,
            offer,
            attempt,
            goals,
            tricks,
            ruling,
            amendment,
        } = snapshot;
        let mut memory = Memory::default();
        (memory.attempt, memory.goals, memory.tricks) = (attempt, goals, tricks);
        memory.amendment = amendment;
        ruling.into_iter().for_each(|ruling| memory.rule(ruling, &setup.content));
        let mut board = Arc::clone(&setup.board);
        for (hex, kind) in terrain {
            Arc::make_mut(&mut board).set(hex, kind, setup.content[kind].ground);
        }
        let battle = Self {
            setup,
            board,
            units,
            order: order.into(),
            seat,
            round,
            last_blow,
            stage,
            memory,
            offer,
            last_actor,
        };
        battle.check_sound().map(|()| battle)
    }

    /// What holds between any two commands.
    pub fn check_sound(&self) -> Result<(), &'static str> {
        let seated: HashSet<_> = self.order.iter().map(|seat| seat.party).collect();
        let parties = if self.stage == Stage::Initiative { 0 } else { self.setup.parties.len() };
        require(
            seated.len() == parties && self.order.len() == parties,
            "the turn order lacks a party",
        )?;
        let is_seated = self.seat.map_or(self.stage != Stage::InTurn, |seat| seat < parties);
        require(is_seated && self.round <= self.rules().round_limit + 1, "there is no such turn")?;
        require(
            self.outcome().is_none_or(|end| self.is_ending(end.ending)),
            "there is no such objective",
        )?;
        require(
            (self.setup.placements.len()..=MAX_UNITS).contains(&self.units.len()),
            "units are missing",
        )?;
        let mut taken = HashSet::new();
        for (index, unit) in self.units.iter().enumerate() {
            require(unit.id.index() == index, "the units are out of order")?;
            require(!unit.is_on_board() || taken.insert(unit.hex), "two units share a hex")?;
            self.check_unit(unit)?;
        }
        require(
            self.memory.ruling().is_none_or(|ruling| self.check_ruling(ruling).is_ok())
                && self.memory.amendment.is_none_or(Amendment::is_in_range),
            "a ruling is out of range",
        )?;
        let is_in_turn = self.stage == Stage::InTurn;
        let is_open = |open: &Attempt| is_in_turn && self.intent_of(open.deed).is_some();
        require(self.attempt_open().is_none_or(is_open), "a deed is open that can't be")?;
        let is_due = |(unit, retry): (UnitId, Retry)| match retry {
            _ if !is_in_turn || self.hero_points(self.unit(unit)) == 0 => false,
            Retry::Hit { action, aim, .. } => self
                .check_target(Strike { user: unit, from: self.unit(unit).hex, action, aim })
                .is_ok(),
            Retry::Check { .. } => self.attempt_open().is_some(),
        };
        require(self.offer.is_none_or(is_due), "a Hero Point is offered for nothing")
    }

    fn check_unit(&self, unit: &Unit) -> Result<(), &'static str> {
        let (sheet, placed) = (self.sheet(unit), self.setup.placements.get(unit.id.index()));
        require(unit.hp <= sheet.hp, "a unit has more than its HP")?;
        require(
            placed.is_some() || unit.presence != Presence::Awaited,
            "a summoned unit is awaited",
        )?;
        require(
            unit.statuses.iter().all(|active| active.turns <= MOST_TURNS),
            "a status lasts too long",
        )?;
        let is_step = |held: super::Concord| {
            (1..=self.content()[held.action].delays.len()).contains(&held.steps)
        };
        require(unit.concord.is_none_or(is_step), "a Concord has no such step")?;
        require(
            unit.hero_points_spent <= PLENTY && (sheet.is_hero() || unit.flux.is_empty()),
            "a unit has what it can't",
        )?;
        let Some(turn) = unit.turn.filter(|_| self.outcome().is_none()) else { return Ok(()) };
        require(
            unit.is_up() && self.active_party() == Some(unit.party),
            "a unit acts out of turn",
        )?;
        let is_own_kind = if sheet.is_hero() {
            turn.timeslots == 0
        } else {
            !turn.awaits_focus && turn.timeslots <= 100
        };
        require(
            is_own_kind && turn.speed_bought.max(turn.speed_spent) <= PLENTY,
            "a turn is out of range",
        )
    }

    fn is_ending(&self, ending: Ending) -> bool {
        !matches!(ending, Ending::Objective(index) if index >= self.setup.objectives.len())
    }

    /// Whether `event`, whose ids and hexes exist, can be applied and told next.
    pub fn admits(&self, event: Event) -> bool {
        let counted =
            |unit| self.unit(unit).turn.map_or(0, |turn| turn.speed_bought.max(turn.speed_spent));
        match event {
            Event::Seated { .. } => self.order.len() < self.setup.parties.len(),
            Event::Summoned { unit, .. } => {
                unit.index() == self.units.len() && unit.index() < MAX_UNITS
            }
            Event::SpeedBought { unit, hexes, .. }
            | Event::Moving { unit, hexes, .. }
            | Event::Stepped { unit, cost: hexes, .. } => hexes.max(counted(unit)) <= PLENTY,
            Event::DieRolled { sides, face, .. } => (1..=sides).contains(&face),
            Event::PhaseChanged { unit, phase } => {
                phase.is_none_or(|index| index < self.sheet(self.unit(unit)).phases.len())
            }
            Event::StatusGained { turns, .. } => turns <= MOST_TURNS,
            Event::ConcordStepped { unit, action, .. } => {
                self.unit(unit).concord.is_none_or(|held| held.action == action)
                    && self.is_building(self.unit(unit), action)
            }
            Event::Ruled { radius, difficulty, price, .. } => {
                radius.max(difficulty.unsigned_abs()).max(price) <= PLENTY
            }
            Event::RuledEffect { .. } => self.memory.ruling().is_some_and(|ruling| {
                ruling.success.len() + ruling.setback.len() < MOST_RULED_EFFECTS
            }),
            Event::HpSet { unit, hp } => hp <= self.sheet(self.unit(unit)).hp,
            Event::Amended { amendment } => amendment.is_in_range(),
            Event::Ended { outcome } => self.is_ending(outcome.ending),
            _ => true,
        }
    }
}
