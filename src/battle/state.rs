//! The battle as plain data, and simple questions about it.

use std::{borrow::Cow, sync::Arc};

use smallvec::SmallVec;

use super::{Decision, Outcome, Retry, Unit, improvise::Memory};
use crate::{
    board::{Board, Hex, distance},
    content::{Content, PartyId, Rules, Setup, Sheet, TeamId, Terrain, UnitId},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    Initiative,
    BetweenTurns,
    InTurn,
    Over(Outcome),
}

/// A party's place in the turn order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Seat {
    pub party: PartyId,
    /// Its first initiative roll; an initiator makes none.
    pub roll: Option<u16>,
    pub ambushed: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Battle {
    pub(super) setup: Arc<Setup>,
    /// Shared with the setup until terrain changes.
    pub(super) board: Arc<Board>,
    pub(super) units: Vec<Unit>,
    pub(super) order: SmallVec<[Seat; 4]>,
    /// The seat whose turn began last in this round.
    pub(super) seat: Option<usize>,
    pub(super) round: u32,
    /// The latest round in which a foe dealt damage.
    pub(super) last_blow: u32,
    pub(super) stage: Stage,
    pub(super) memory: Memory,
    /// The failed test that waits for a Hero Point.
    pub(super) offer: Option<(UnitId, Retry)>,
    /// Whoever moved or acted last in this turn.
    pub(super) last_actor: Option<UnitId>,
}

impl Battle {
    pub fn new(setup: Arc<Setup>) -> Self {
        let placed = (0..).map(UnitId).zip(&setup.placements);
        Self {
            board: Arc::clone(&setup.board),
            units: placed.map(|(id, placement)| Unit::placed(id, placement)).collect(),
            order: SmallVec::new(),
            seat: None,
            round: 0,
            last_blow: 0,
            stage: Stage::Initiative,
            last_actor: None,
            memory: Memory::default(),
            offer: None,
            setup,
        }
    }

    /// What the battle is waiting for.
    pub fn decision(&self) -> Decision {
        match (self.stage, self.active_party()) {
            (Stage::Over(outcome), _) => Decision::Over(outcome),
            (Stage::Initiative, _) => Decision::Initiative,
            (_, None) => Decision::StartTurn,
            _ if let Some((unit, _)) = self.offer => Decision::HeroPoint(unit),
            (_, Some(_)) if let Some(attempt) = self.attempt_open() => {
                Decision::Push(attempt.deed.unit)
            }
            (_, Some(party)) => {
                let unfocused = |unit: &&Unit| unit.turn.is_some_and(|turn| turn.awaits_focus);
                let hero = self.units.iter().find(unfocused);
                hero.map_or(Decision::Orders(party), |hero| Decision::Focus(hero.id))
            }
        }
    }

    pub fn outcome(&self) -> Option<Outcome> {
        match self.stage {
            Stage::Over(outcome) => Some(outcome),
            _ => None,
        }
    }

    pub fn active_party(&self) -> Option<PartyId> {
        self.latest_party().filter(|_| self.stage == Stage::InTurn)
    }

    /// The party that must answer now: the active one, unless a foe may spend a Hero Point.
    pub fn deciding_party(&self) -> Option<PartyId> {
        self.offer.map(|(unit, _)| self.unit(unit).party).or(self.active_party())
    }

    /// The party whose turn began last in this round, even if it has ended.
    pub fn latest_party(&self) -> Option<PartyId> {
        self.seat.map(|seat| self.order[seat].party)
    }

    pub fn last_actor(&self) -> Option<UnitId> {
        self.last_actor
    }

    pub fn setup(&self) -> &Arc<Setup> {
        &self.setup
    }

    pub fn rules(&self) -> &Rules {
        &self.setup.rules
    }

    pub fn content(&self) -> &Content {
        &self.setup.content
    }

    pub fn board(&self) -> &Board {
        &self.board
    }

    pub fn round(&self) -> u32 {
        self.round
    }

    /// How many rounds have begun since anybody was hurt by a foe.
    pub fn quiet_rounds(&self) -> u32 {
        self.round.saturating_sub(self.last_blow)
    }

    pub fn order(&self) -> &[Seat] {
        &self.order
    }

    pub fn units(&self) -> &[Unit] {
        &self.units
    }

    pub fn unit(&self, id: UnitId) -> &Unit {
        &self.units[id.index()]
    }

    pub fn members(&self, party: PartyId) -> impl Iterator<Item = &Unit> + Clone {
        self.units.iter().filter(move |unit| unit.party == party)
    }

    pub fn sheet(&self, unit: &Unit) -> &Sheet {
        &self.content()[unit.sheet]
    }

    pub fn team(&self, unit: &Unit) -> TeamId {
        self.setup.party(unit.party).team
    }

    pub fn are_allies(&self, one: &Unit, other: &Unit) -> bool {
        self.team(one) == self.team(other)
    }

    /// The conscious units on the board that are not on `unit`'s team.
    pub fn foes(&self, unit: &Unit) -> impl Iterator<Item = &Unit> + Clone {
        let team = self.team(unit);
        self.units.iter().filter(move |other| other.is_up() && self.team(other) != team)
    }

    /// A summoned unit is called after its sheet, and numbered on from those before it.
    pub fn name(&self, id: UnitId) -> Cow<'_, str> {
        if let Some(placement) = self.setup.placements.get(id.index()) {
            return Cow::Borrowed(&placement.name);
        }
        let unit = self.unit(id);
        let number = self.units[..=id.index()].iter().filter(|u| u.sheet == unit.sheet).count();
        Cow::Owned(format!("{} {number}", self.sheet(unit).name))
    }

    /// Whoever is on `hex`, conscious or not.
    pub fn unit_at(&self, hex: Hex) -> Option<&Unit> {
        self.units.iter().find(|unit| unit.hex == hex && unit.is_on_board())
    }

    pub fn terrain_at(&self, hex: Hex) -> Option<&Terrain> {
        self.board.terrain(hex).map(|terrain| &self.content()[terrain])
    }

    pub fn is_hazard(&self, hex: Hex) -> bool {
        self.board.terrain(hex).is_some_and(|terrain| self.content().is_hazard(terrain))
    }

    /// The empty hex nearest to `centre` that can be stood on. Among equals it takes one in
    /// sight, then a harmless one, then the first in reading order.
    pub fn nearest_free_hex(&self, centre: Hex) -> Option<Hex> {
        let farthest = (self.board.columns() + self.board.rows()) as u32;
        let is_free =
            |hex: &Hex| self.board.ground(*hex).cost.is_some() && self.unit_at(*hex).is_none();
        let rank = |&hex: &Hex| {
            let unseen = !self.board.sees(centre, hex);
            (distance(centre, hex), unseen, self.is_hazard(hex), hex.y, hex.x)
        };
        (0..=farthest).find_map(|radius| centre.ring(radius).filter(is_free).min_by_key(rank))
    }
}
