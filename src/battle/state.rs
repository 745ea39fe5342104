//! The battle as plain data, and simple questions about it.

use std::{borrow::Cow, sync::Arc};

use smallvec::SmallVec;

use super::{
    Agenda, Decision, Knowledge, Outcome, Question, Unit, gm::Overlay, improvise::Memory,
    profile::Features,
};
use crate::{
    board::{Board, Hex, TerrainId},
    content::{Content, HappeningId, PartyId, Rules, Setup, Sheet, TeamId, Terrain, UnitId},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    Initiative,
    BetweenTurns,
    InTurn,
    /// Free play, before the fight or after it.
    Roaming(PartyId),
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
    pub(super) question: Option<Question>,
    /// What waits for the answer, if anything does.
    pub(super) agenda: Option<Arc<Agenda>>,
    /// The HP that each damaged prop has lost.
    pub(super) dents: Vec<(Hex, u32)>,
    /// In order of id.
    pub(super) happened: Vec<HappeningId>,
    /// By team, and empty without fog.
    pub(super) knowledge: Vec<Arc<Knowledge>>,
    pub(super) features: Features,
    /// Whoever moved or acted last in this turn.
    pub(super) last_actor: Option<UnitId>,
    /// `None` until a GM has had a say.
    pub(super) overlay: Option<Arc<Overlay>>,
}

impl Battle {
    pub fn new(setup: Arc<Setup>) -> Self {
        let placed = (0..).map(UnitId).zip(&setup.placements);
        let mut battle = Self {
            board: Arc::clone(&setup.board),
            units: placed
                .map(|(id, placement)| {
                    Unit::placed(id, placement, setup.party(placement.party).ambushed)
                })
                .collect(),
            order: SmallVec::new(),
            seat: None,
            round: 0,
            last_blow: 0,
            stage: Stage::Initiative,
            last_actor: None,
            overlay: None,
            memory: Memory::default(),
            question: None,
            agenda: None,
            dents: Vec::new(),
            happened: Vec::new(),
            knowledge: Vec::new(),
            features: Features::of(&setup),
            setup,
        };
        battle.derive_profiles();
        battle.derive_knowledge(&[]);
        battle
    }

    /// What the battle is waiting for.
    pub fn decision(&self) -> Decision {
        match (self.stage, self.active_party()) {
            (Stage::Over(outcome), _) => Decision::Over(outcome),
            _ if let Some(question) = self.question => match question {
                Question::Push(unit) => Decision::Push(unit),
                Question::HeroPoint(unit, _) => Decision::HeroPoint(unit),
                Question::React(reaction) => Decision::React(reaction.firing.bearer),
                Question::Roll(request) => Decision::Roll(request),
                Question::End(outcome) => Decision::End(outcome),
            },
            (Stage::Initiative, _) => Decision::Initiative,
            (_, None) => Decision::StartTurn,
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
        self.latest_party().filter(|_| matches!(self.stage, Stage::InTurn | Stage::Roaming(_)))
    }

    pub fn question(&self) -> Option<Question> {
        self.question
    }

    /// The party that must answer now. No party answers for dice, or for the end.
    pub fn deciding_party(&self) -> Option<PartyId> {
        match self.question {
            Some(Question::Push(unit) | Question::HeroPoint(unit, _)) => {
                Some(self.unit(unit).party)
            }
            Some(Question::React(reaction)) => Some(self.unit(reaction.firing.bearer).party),
            Some(Question::Roll(_) | Question::End(_)) => None,
            None => self.active_party(),
        }
    }

    /// The party whose turn began last in this round, even if it has ended.
    pub fn latest_party(&self) -> Option<PartyId> {
        match self.stage {
            Stage::Roaming(party) => Some(party),
            _ => self.seat.map(|seat| self.order[seat].party),
        }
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

    /// With the numbers that a GM has changed for this unit.
    #[inline]
    pub fn sheet(&self, unit: &Unit) -> &Sheet {
        let changed = self.overlay.as_ref().and_then(|overlay| overlay.sheet(unit));
        changed.unwrap_or_else(|| &self.content()[unit.sheet])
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

    /// A summoned unit is called after its sheet, and numbered on from those before it, past any
    /// name that is taken.
    pub fn name(&self, id: UnitId) -> Cow<'_, str> {
        let placements = &self.setup.placements;
        if let Some(label) = self.label(id) {
            return Cow::Borrowed(label);
        } else if let Some(placement) = placements.get(id.index()) {
            return Cow::Borrowed(&placement.name);
        }
        let (kind, sheet) = (self.unit(id).sheet, self.sheet(self.unit(id)));
        let (placed, summoned) = self.units[..id.index()].split_at(placements.len());
        let of_kind = |units: &[Unit]| units.iter().filter(|unit| unit.sheet == kind).count();
        let stem = format!("{} ", sheet.name.to_lowercase());
        let number_in = |name: &str| name.to_lowercase().strip_prefix(&stem)?.parse::<usize>().ok();
        let taken: Vec<_> = placements.iter().filter_map(|it| number_in(&it.name)).collect();
        let mut free = (of_kind(placed) + 1..).filter(|number| !taken.contains(number));
        Cow::Owned(format!("{} {}", sheet.name, free.nth(of_kind(summoned)).unwrap_or_default()))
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

    /// The terrain that would act on `unit` on `hex`. None does on a flier.
    pub fn underfoot(&self, unit: &Unit, hex: Hex) -> Option<TerrainId> {
        self.board.terrain(hex).filter(|_| !unit.flies_over(&self.board, hex))
    }

    /// Whether `hex` is a hazard for `unit`.
    pub fn harms(&self, unit: &Unit, hex: Hex) -> bool {
        self.underfoot(unit, hex).is_some_and(|terrain| self.content().is_hazard(terrain))
    }

    /// The Speed that it takes `unit` to enter `hex`, if it can.
    pub fn entry_cost(&self, unit: &Unit, hex: Hex) -> Option<u32> {
        unit.cost_of(&self.board, hex)
    }
}
