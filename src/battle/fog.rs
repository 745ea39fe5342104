//! Fog: what each team sees now, and the terrain that it remembers.

use std::sync::Arc;

use smallvec::SmallVec;

use super::{Audience, Battle};
use crate::{
    board::{Board, Hex, TerrainId},
    content::{TeamId, UnitId},
};

/// One team's knowledge of the map. Its lists have a place for each hex, in reading order.
#[derive(Clone, Debug, PartialEq)]
pub struct Knowledge {
    /// As last seen, with open ground wherever the team has never looked.
    board: Arc<Board>,
    is_explored: Vec<bool>,
    explored: usize,
    is_in_view: Vec<bool>,
    /// What can be seen from each hex that the team stands on, so that a step costs one look.
    outlooks: Vec<(Hex, Arc<[Hex]>)>,
}

/// What a save keeps of a team's knowledge. The rest is derived.
#[derive(Clone, Debug, PartialEq)]
pub struct Recollection {
    /// The lengths of the runs of hexes in reading order, unexplored and explored by turns.
    pub runs: Vec<u32>,
    /// Where the team remembers other terrain than there is.
    pub stale: Vec<(Hex, TerrainId)>,
}

impl Knowledge {
    pub fn board(&self) -> &Arc<Board> {
        &self.board
    }

    pub fn has_explored(&self, hex: Hex) -> bool {
        self.board.index(hex).is_some_and(|index| self.is_explored[index])
    }

    pub fn sees(&self, hex: Hex) -> bool {
        self.board.index(hex).is_some_and(|index| self.is_in_view[index])
    }

    fn learn(&mut self, battle: &Battle, hex: Hex, terrain: TerrainId) {
        let Some(index) = self.board.index(hex) else { return };
        self.explored += usize::from(!std::mem::replace(&mut self.is_explored[index], true));
        if self.board.terrain(hex) != Some(terrain) {
            Arc::make_mut(&mut self.board).set(hex, terrain, battle.content()[terrain].ground);
        }
    }
}

impl Battle {
    /// `None` without fog.
    pub fn knowledge(&self, team: TeamId) -> Option<&Knowledge> {
        self.knowledge.get(usize::from(team.0)).map(Arc::as_ref)
    }

    /// The map as `team` takes it to be.
    pub fn board_known_to(&self, team: TeamId) -> &Arc<Board> {
        self.knowledge(team).map_or(&self.board, Knowledge::board)
    }

    pub fn is_in_view(&self, audience: Audience, hex: Hex) -> bool {
        let sees = |team| self.knowledge(team).is_none_or(|known| known.sees(hex));
        match audience {
            _ if self.knowledge.is_empty() => true,
            Audience::Gm => true,
            Audience::Team(team) => sees(team),
            Audience::Players(parties) => (self.setup.party_ids())
                .any(|party| parties >> party.0 & 1 == 1 && sees(self.setup.party(party).team)),
        }
    }

    /// How many hexes each team has seen. It is empty without fog.
    pub(super) fn explored(&self) -> Vec<usize> {
        self.knowledge.iter().map(|known| known.explored).collect()
    }

    /// The foes that `unit`'s team can see.
    pub(super) fn foes_in_view(&self, unit: UnitId) -> SmallVec<[UnitId; 8]> {
        let known = self.units.iter().filter(|it| self.is_known_foe(self.unit(unit), it));
        known.map(|it| it.id).collect()
    }

    /// Gives each team what it remembers, and then what it sees.
    pub(super) fn derive_knowledge(&mut self, recollections: &[Recollection]) {
        let Some(open) = self.content().unexplored.filter(|_| self.rules().fog) else { return };
        let size = self.board.kinds().count();
        let cells = vec![(open, self.content()[open].ground); size];
        let blank = Knowledge {
            board: Arc::new(Board::new(self.board.columns() as usize, cells)),
            is_explored: vec![false; size],
            explored: 0,
            is_in_view: vec![false; size],
            outlooks: Vec::new(),
        };
        let recalled = |team: TeamId| {
            let mut known = blank.clone();
            if let Some(Recollection { runs, stale }) = recollections.get(usize::from(team.0)) {
                let flags = runs.iter().zip([false, true].into_iter().cycle());
                let flags = flags.flat_map(|(&run, flag)| std::iter::repeat_n(flag, run as usize));
                let cells = self.board.hexes().zip(self.board.kinds()).zip(flags);
                let explored = cells.filter_map(|(cell, is_explored)| is_explored.then_some(cell));
                for (hex, terrain) in explored.chain(stale.iter().copied()) {
                    known.learn(self, hex, terrain);
                }
            }
            Arc::new(known)
        };
        self.knowledge = self.setup.teams().map(recalled).collect();
        self.setup.teams().for_each(|team| self.look_around(team, false));
    }

    pub(super) fn recollections(&self) -> Vec<Recollection> {
        let recall = |known: &Arc<Knowledge>| {
            let runs = known.is_explored.chunk_by(|one, next| one == next);
            let leading = known.is_explored.first().filter(|&&is_explored| is_explored).map(|_| 0);
            let remembered = known.board.hexes().zip(known.board.kinds());
            let is_stale = |&(hex, terrain): &(Hex, TerrainId)| {
                known.has_explored(hex) && self.board.terrain(hex) != Some(terrain)
            };
            Recollection {
                runs: leading.into_iter().chain(runs.map(|run| run.len() as u32)).collect(),
                stale: remembered.filter(is_stale).collect(),
            }
        };
        self.knowledge.iter().map(recall).collect()
    }

    /// Brings `team`'s knowledge up to date. `walls_changed` says that no earlier look holds.
    pub(super) fn look_around(&mut self, team: TeamId, walls_changed: bool) {
        let Some(mut known) = self.knowledge(team).cloned() else { return };
        let radius = match self.rules().sight {
            0 => u32::MAX,
            metres => self.rules().hexes(metres),
        };
        let outlook = |from: Hex| {
            let earlier = known.outlooks.iter().find(|it| it.0 == from).filter(|_| !walls_changed);
            let is_seen = |&to: &Hex| self.board.sees(from, to);
            let look = || (from, self.board.within(from, radius).filter(is_seen).collect());
            earlier.cloned().unwrap_or_else(look)
        };
        let lookouts = self.units.iter().filter(|unit| unit.is_up() && self.team(unit) == team);
        let outlooks: Vec<(Hex, Arc<[Hex]>)> = lookouts.map(|unit| outlook(unit.hex)).collect();
        known.is_in_view.fill(false);
        for &hex in outlooks.iter().flat_map(|(_, hexes)| hexes.iter()) {
            if let Some((index, terrain)) = self.board.index(hex).zip(self.board.terrain(hex))
                && !std::mem::replace(&mut known.is_in_view[index], true)
            {
                known.learn(self, hex, terrain);
            }
        }
        known.outlooks = outlooks;
        self.knowledge[usize::from(team.0)] = Arc::new(known);
    }
}
