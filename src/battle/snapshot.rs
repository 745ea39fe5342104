//! A battle taken apart for a save, and the checks on whatever comes back from one. A file may
//! say anything, and what passes here can be shown and played on without a panic.

use std::{collections::HashSet, sync::Arc};

use super::{
    Agenda, Amendment, Attempt, Battle, Cause, Ending, Entry, Event, GmState, Goal, Mark, Presence,
    Question, Recollection, Reflex, Retry, Seat, Stage, Strike, Task, Unit, improvise::Memory,
};
use crate::{
    board::{Hex, TerrainId},
    content::{HappeningId, IntentId, MAX_UNITS, PartyId, Ruling, Setup, UnitId},
    dice::Roller,
};

/// More than any count of hexes, dice or timeslots that play can reach.
const PLENTY: u32 = 1_000_000;
const MOST_TURNS: u16 = 1_000;
const MOST_RULED_EFFECTS: usize = 200;

#[derive(Clone, Debug, PartialEq)]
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
    pub question: Option<Question>,
    pub agenda: Vec<Entry>,
    pub marks: Vec<Mark>,
    pub dents: Vec<(Hex, u32)>,
    pub happened: Vec<HappeningId>,
    pub recollections: Vec<Recollection>,
    pub attempt: Option<Attempt>,
    pub goals: Vec<Goal>,
    pub tricks: Vec<(IntentId, PartyId)>,
    pub ruling: Option<Ruling>,
    pub amendment: Option<Amendment>,
    pub gm: GmState,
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
            terrain: now
                .filter(|&(hex, kind)| self.setup.board.terrain(hex) != Some(kind))
                .collect(),
            units: self.units.clone(),
            agenda: self.agenda.iter().flat_map(|agenda| agenda.entries()).copied().collect(),
            marks: self.agenda.iter().flat_map(|agenda| agenda.marks()).collect(),
            recollections: self.recollections(),
            ..self.bare_state()
        }
    }

    /// The snapshot's ids and hexes must be those of `setup` and of its own units.
    pub fn restore(setup: Arc<Setup>, mut snapshot: Snapshot) -> Result<Self, &'static str> {
        let recollections = std::mem::take(&mut snapshot.recollections);
        let mut battle = Self::assemble(setup, snapshot)?;
        battle.derive_knowledge(&recollections);
        battle.check_sound().map(|()| battle)
    }

    /// All of a battle but what its teams know under fog.
    pub(super) fn assemble(setup: Arc<Setup>, snapshot: Snapshot) -> Result<Self, &'static str> {
        let mut memory = Memory::default();
        memory.attempt = snapshot.attempt;
        memory.goals = snapshot.goals;
        memory.tricks = snapshot.tricks;
        memory.amendment = snapshot.amendment;
        snapshot.ruling.into_iter().for_each(|ruling| memory.rule(ruling, &setup.content));
        let mut board = Arc::clone(&setup.board);
        for (hex, kind) in snapshot.terrain {
            Arc::make_mut(&mut board).set(hex, kind, setup.content[kind].ground);
        }
        let mut agenda = Agenda::default();
        snapshot.agenda.into_iter().for_each(|entry| agenda.do_next(entry));
        snapshot.marks.into_iter().for_each(|mark| agenda.mark(mark));
        let mut battle = Self {
            board,
            units: snapshot.units,
            order: snapshot.order.into(),
            seat: snapshot.seat,
            round: snapshot.round,
            last_blow: snapshot.last_blow,
            stage: snapshot.stage,
            memory,
            question: snapshot.question,
            agenda: (!agenda.is_empty()).then(|| Arc::new(agenda)),
            dents: snapshot.dents,
            happened: snapshot.happened,
            knowledge: Vec::new(),
            features: super::profile::Features::of(&setup),
            last_actor: snapshot.last_actor,
            overlay: None,
            setup,
        };
        let is_stacked = |active: &super::ActiveStatus| {
            active.extra_stacks < battle.content()[active.status].stacks
        };
        let is_in_order = |(index, unit): (usize, &Unit)| {
            unit.id.index() == index && unit.statuses.iter().all(is_stacked)
        };
        require(battle.units.iter().enumerate().all(is_in_order), "the units are out of order")?;
        let exists = |change: &super::Change| change.unit.index() < battle.units.len();
        require(snapshot.gm.changes.iter().all(exists), "a change is to no unit")?;
        battle.set_gm(snapshot.gm);
        battle.derive_profiles();
        Ok(battle)
    }

    /// What holds between any two commands.
    pub fn check_sound(&self) -> Result<(), &'static str> {
        let seated: HashSet<_> = self.order.iter().map(|seat| seat.party).collect();
        let gm = self.gm();
        let is_before_fight = match self.stage {
            Stage::Initiative => true,
            Stage::Roaming(_) | Stage::Over(_) => gm.is_off_script && self.order.is_empty(),
            Stage::BetweenTurns | Stage::InTurn => false,
        };
        let parties = if is_before_fight { 0 } else { self.setup.parties.len() };
        require(
            seated.len() == parties && self.order.len() == parties,
            "the turn order lacks a party",
        )?;
        let is_seated = self.seat.map_or(self.stage != Stage::InTurn, |seat| seat < parties);
        let last_round = if gm.is_off_script { PLENTY } else { self.rules().round_limit + 1 };
        require(is_seated && self.round <= last_round, "there is no such turn")?;
        require(
            self.outcome().into_iter().chain(gm.result).all(|end| self.is_ending(end.ending)),
            "there is no such objective",
        )?;
        require(
            (self.setup.placements.len()..=MAX_UNITS).contains(&self.units.len()),
            "units are missing",
        )?;
        let mut taken = HashSet::new();
        for unit in &self.units {
            let is_passing = self.agenda.as_ref().is_some_and(|agenda| agenda.is_walking(unit.id));
            require(
                !unit.is_on_board() || is_passing || taken.insert(unit.hex),
                "two units share a hex",
            )?;
            self.check_unit(unit)?;
        }
        require(
            self.memory.ruling().is_none_or(|ruling| self.check_ruling(ruling).is_ok())
                && self.memory.amendment.is_none_or(Amendment::is_in_range),
            "a ruling is out of range",
        )?;
        let is_in_turn = self.active_party().is_some();
        let is_open = |open: &Attempt| is_in_turn && self.intent_of(open.deed).is_some();
        require(self.attempt_open().is_none_or(is_open), "a deed is open that can't be")?;
        require(
            self.question.is_none_or(|open| self.is_askable(open)),
            "a question is open for nothing",
        )?;
        let entries = self.agenda.iter().flat_map(|agenda| agenda.entries());
        require(
            (self.question.is_some() || self.agenda.is_none())
                && entries.into_iter().all(|entry| self.is_doable(entry.task)),
            "something waits that can't be done",
        )?;
        let mut marks = self.agenda.iter().flat_map(|agenda| agenda.marks());
        let is_wrong = |mark| matches!(mark, Mark::Verdict(end) if !self.is_ending(end.ending));
        require(!marks.any(is_wrong), "there is no such objective")
    }

    fn is_askable(&self, question: Question) -> bool {
        match question {
            Question::Push(_) => self.attempt_open().is_some(),
            Question::HeroPoint(unit, _) if self.hero_points(self.unit(unit)) == 0 => false,
            Question::HeroPoint(unit, Retry::Hit { action, aim, .. }) => self
                .check_target(Strike { user: unit, from: self.unit(unit).hex, action, aim })
                .is_ok(),
            Question::HeroPoint(_, Retry::Check { .. }) => self.attempt_open().is_some(),
            Question::HeroPoint(_, Retry::Save { .. }) => true,
            Question::End(outcome) => self.is_ending(outcome.ending),
            Question::React(reaction) => self.reaction(reaction.firing) == Some(reaction),
            Question::Roll(request) => {
                let is_roller = match request.roller {
                    Roller::Party(party) => usize::from(party) < self.setup.parties.len(),
                    Roller::Unit(unit) => usize::from(unit) < self.units.len(),
                    Roller::Field => true,
                };
                is_roller
                    && (1..=1_000).contains(&request.sides)
                    && (1..=100).contains(&request.count)
            }
        }
    }

    /// Whether `task`, whose ids exist, leaves the battle sound.
    fn is_doable(&self, task: Task) -> bool {
        match task {
            Task::Initiative => self.stage == Stage::Initiative,
            Task::Focus { unit, affinity } => {
                self.unit(unit).turn.is_some_and(|turn| turn.awaits_focus)
                    && affinity.total() <= self.focus(self.unit(unit))
            }
            Task::Answer(Reflex::Phase { unit, phase }) => self.has_phase(unit, phase.into()),
            Task::Call(call) => call.is_in_range() && self.active_party().is_some(),
            Task::Cast { count, sides, .. } => count <= 100 && (1..=1_000).contains(&sides),
            Task::OpenRound | Task::OpenTurn if self.is_roaming() => false,
            _ => self.stage != Stage::Initiative,
        }
    }

    fn has_phase(&self, unit: UnitId, index: usize) -> bool {
        index < self.sheet(self.unit(unit)).phases.len()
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
            !turn.awaits_focus && turn.timeslots <= PLENTY
        };
        require(
            is_own_kind && turn.speed_bought.max(turn.speed_spent) <= PLENTY,
            "a turn is out of range",
        )
    }

    pub(super) fn has_room_in_ruling(&self) -> bool {
        self.memory.ruling().is_some_and(|it| it.every_effect().count() < MOST_RULED_EFFECTS)
    }

    pub(super) fn is_ending(&self, ending: Ending) -> bool {
        !matches!(ending, Ending::Objective(index) if index >= self.setup.objectives.len())
    }

    /// Whether `event`, whose ids and hexes exist, can be applied and told next.
    pub fn admits(&self, event: Event) -> bool {
        let counted =
            |unit| self.unit(unit).turn.map_or(0, |turn| turn.speed_bought.max(turn.speed_spent));
        let is_cause =
            |cause| !matches!(cause, Cause::Phase(unit, it) if !self.has_phase(unit, it.into()));
        let is_wrong = matches!(event, Event::Seated { .. } if self.order.len() >= self.setup.parties.len())
            || matches!(event, Event::OrderDissolved if self.seat.is_some())
            || matches!(event, Event::Summoned { unit, .. }
                if unit.index() != self.units.len() || unit.index() >= MAX_UNITS)
            || matches!(event,
                Event::SpeedBought { unit, hexes, .. }
                | Event::Moving { unit, hexes, .. }
                | Event::Stepped { unit, cost: hexes, .. }
                | Event::Stopped { unit, cost: hexes, .. } if hexes.max(counted(unit)) > PLENTY)
            || matches!(event, Event::DieRolled { sides, face, .. } if !(1..=sides).contains(&face))
            || matches!(event, Event::PhaseChanged { unit, phase: Some(it) } if !self.has_phase(unit, it))
            || matches!(event, Event::PhaseBegan { unit, phase } if !self.has_phase(unit, phase.into()))
            || matches!(event,
                Event::Damaged { cause, .. }
                | Event::Healed { cause, .. }
                | Event::Shielded { cause, .. }
                | Event::PropDamaged { cause, .. } if !is_cause(cause))
            || matches!(event, Event::StatusGained { turns, .. } if turns > MOST_TURNS)
            || matches!(event, Event::ConcordStepped { unit, action, .. }
                if self.unit(unit).concord.is_some_and(|held| held.action != action)
                    || !self.is_building(self.unit(unit), action))
            || matches!(event, Event::Ruled { radius, difficulty, price, .. }
                if radius.max(difficulty.unsigned_abs()).max(price) > PLENTY)
            || matches!(event, Event::RuledEffect { .. } if !self.has_room_in_ruling())
            || matches!(event, Event::Called { call } if !call.is_in_range())
            || matches!(event, Event::Fiat(fiat) if !self.admits_fiat(fiat))
            || matches!(event, Event::HpSet { unit, hp } if hp > self.sheet(self.unit(unit)).hp)
            || matches!(event, Event::Amended { amendment } if !amendment.is_in_range())
            || matches!(event, Event::Ended { outcome } if !self.is_ending(outcome.ending));
        !is_wrong
    }
}
