//! Terrain changing: by an effect, by reacting to Flux, and by itself as fire spreads and dies.

use smallvec::SmallVec;

use super::{Battle, Departure, Event, Payload, resolver::Resolver};
use crate::{
    board::{Hex, TerrainId},
    content::{Effect, Flux},
};

impl Battle {
    /// What `payload` turns each hex into, on `ground` and wherever a reaction runs from there.
    pub fn ground_changes(&self, payload: &Payload, ground: &[Hex]) -> Vec<(Hex, TerrainId)> {
        let written = |&at: &Hex| {
            let here = self.board.terrain(at)?;
            let wanted = payload.effects().filter_map(|effect| match effect {
                Effect::Terrain { from: Some(from), to } => (from == here).then_some(to),
                Effect::Terrain { from: None, to } => self.content()[here].ground.cost.map(|_| to),
                _ => None,
            });
            Some((at, wanted.last()?))
        };
        let mut changes: Vec<_> = ground.iter().filter_map(written).collect();
        let reacts = |&at: &Hex| self.terrain_at(at).is_some_and(|here| !here.reacts.is_empty());
        if ground.iter().any(reacts) {
            for flux in payload.effects().filter_map(Effect::exposure) {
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
    fn settled(&self, mut changes: Vec<(Hex, TerrainId)>) -> Vec<(Hex, TerrainId)> {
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
        if self.setup.content[to].fall
            && let Some(unit) = self.battle.unit_at(at).map(|unit| unit.id)
        {
            self.reveal(unit);
            self.emit(Event::Left { unit, how: Departure::Fell });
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
