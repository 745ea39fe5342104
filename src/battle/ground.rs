//! Terrain changing: by an effect, by reacting to Flux, and by itself as fire spreads and dies.

use smallvec::SmallVec;

use super::{Battle, Departure, Event, Unit, resolver::Resolver};
use crate::{
    board::{Hex, TerrainId},
    content::{Effect, Flux},
};

impl Battle {
    /// What `effects` turn each hex into, on `ground` and wherever a reaction runs from there.
    pub fn ground_changes(&self, effects: &[Effect], ground: &[Hex]) -> Vec<(Hex, TerrainId)> {
        let written = |&at: &Hex| {
            let here = self.board.terrain(at)?;
            let wanted = effects.iter().filter_map(|effect| {
                let Effect::Terrain { from, to } = *effect else { return None };
                let is_ground = self.content()[here].ground.cost.is_some();
                from.map_or(is_ground, |from| from == here).then_some(to)
            });
            Some((at, wanted.into_iter().next_back()?))
        };
        let mut changes: Vec<_> = ground.iter().filter_map(written).collect();
        let reacts = |&at: &Hex| self.terrain_at(at).is_some_and(|here| !here.reacts.is_empty());
        if ground.iter().any(reacts) {
            for flux in effects.iter().filter_map(|effect| effect.exposure()) {
                changes.extend(self.reactions(flux, ground.iter().copied()));
            }
        }
        if changes.is_empty() { changes } else { self.settled(changes) }
    }

    /// How `hexes` react to `flux`, with every hex that the reaction chains to.
    fn reactions(&self, flux: Flux, hexes: impl Iterator<Item = Hex>) -> Vec<(Hex, TerrainId)> {
        let reaction = |at| Some((at, self.terrain_at(at)?.reaction(flux)?));
        let chains = |terrain: TerrainId| {
            self.content()[terrain].chains && self.content()[terrain].reaction(flux).is_some()
        };
        let mut changes: Vec<_> = hexes.filter_map(reaction).collect();
        let fuses: Vec<_> = changes
            .iter()
            .map(|change| change.0)
            .filter(|&at| self.board.terrain(at).is_some_and(chains))
            .collect();
        if !fuses.is_empty() {
            changes.extend(self.board.flood(fuses, chains).into_iter().filter_map(reaction));
        }
        changes
    }

    /// The first change to each hex, in reading order, without those that can't happen: nothing
    /// solid forms under a unit, though the ground can drop away.
    pub(super) fn settled(&self, mut changes: Vec<(Hex, TerrainId)>) -> Vec<(Hex, TerrainId)> {
        changes.sort_by_key(|(at, _)| (at.y, at.x));
        changes.dedup_by_key(|change| change.0);
        changes.retain(|&(at, to)| {
            let terrain = &self.content()[to];
            let fits = terrain.ground.cost.is_some() || terrain.fall || self.unit_at(at).is_none();
            fits && self.board.terrain(at) != Some(to)
        });
        changes
    }

    /// What the terrain on `hex` will become by itself at the end of this round, if it catches.
    pub fn catches(&self, hex: Hex) -> Option<TerrainId> {
        let here = self.terrain_at(hex).filter(|terrain| !terrain.reacts.is_empty())?;
        hex.all_neighbors()
            .into_iter()
            .find_map(|next| here.reaction(self.terrain_at(next)?.spreads?))
    }
}

impl Resolver<'_> {
    pub fn set_terrain(&mut self, at: Hex, to: TerrainId) {
        let Some(from) = self.battle.board.terrain(at) else { return };
        self.emit(Event::TerrainChanged { at, from, to });
        if self.setup.content[to].fall {
            for unit in self.units_where(|unit| unit.is_on_board() && unit.hex == at) {
                self.lose_footing(unit);
            }
        }
    }

    /// Brings down whoever can no longer fly and has nothing to stand on.
    pub fn ground_fliers(&mut self) {
        if self.battle.features.flight {
            self.ground_those_adrift();
        }
    }

    #[cold]
    fn ground_those_adrift(&mut self) {
        let is_adrift = |battle: &Battle, unit: &Unit| {
            unit.is_on_board() && battle.entry_cost(unit, unit.hex).is_none()
        };
        // One's fall may take an aura of flight from another.
        while let Some(unit) = self.battle.units.iter().find(|unit| is_adrift(self.battle, unit)) {
            self.lose_footing(unit.id);
            self.agenda.judge_afterwards();
        }
    }

    pub fn lose_footing(&mut self, unit: crate::content::UnitId) {
        match self.battle.underfoot(self.unit(unit), self.unit(unit).hex) {
            Some(terrain) if self.setup.content[terrain].fall => {
                self.reveal(unit);
                self.emit(Event::Left { unit, how: Departure::Fell });
            }
            _ if self.battle.entry_cost(self.unit(unit), self.unit(unit).hex).is_some() => {}
            _ => self.shift(unit),
        }
    }

    /// At the end of a round, fire spreads to its neighbours and then dies down.
    pub fn let_terrain_run(&mut self) {
        let battle = &*self.battle;
        let is_restless: SmallVec<[bool; 64]> = battle
            .content()
            .terrain
            .iter()
            .map(|kind| kind.fades.is_some() || kind.spreads.is_some())
            .collect();
        let is_restless = is_restless.as_slice();
        if !battle.board.kinds().any(|kind| is_restless[usize::from(kind.0)]) {
            return;
        }
        let mut changes = Vec::new();
        let mut touched: [Vec<Hex>; 6] = Default::default();
        for (at, terrain) in
            battle.board.hexes().filter_map(|at| Some((at, battle.terrain_at(at)?)))
        {
            changes.extend(terrain.fades.map(|to| (at, to)));
            if let Some(flux) = terrain.spreads {
                touched[flux as usize].extend(at.all_neighbors());
            }
        }
        for (flux, hexes) in Flux::ALL.into_iter().zip(touched) {
            changes.extend(battle.reactions(flux, hexes.into_iter()));
        }
        for (at, to) in battle.settled(changes) {
            self.set_terrain(at, to);
        }
    }
}
