//! How far it is on foot to the places that win, for the race.

use super::{chart::Chart, figure::Figure};
use crate::{
    ai::hashing::mix,
    battle::Battle,
    board::{Cell, Field, Hex, Ties, distance},
    content::Objective,
};

/// What a door, a gate or a gap is taken to add, where there is no way round.
const OBSTACLE: u32 = 3;
/// A longer way round than this many times the straight line has some short cut.
const LONGEST_DETOUR: u32 = 2;
/// The share of its dice that a runner is taken to turn into Speed.
const HASTE: f32 = 0.8;

/// By objective, a search from its places and a digest of what that depends on.
#[derive(Default)]
pub struct Tracks(Vec<(u64, Field)>);

impl Tracks {
    pub fn follow(&mut self, battle: &Battle, chart: &Chart) {
        for (index, (_, objective)) in battle.setup().objectives.iter().enumerate() {
            let Objective::Reach(places) = objective else { continue };
            self.0.resize_with(self.0.len().max(index + 1), Default::default);
            let digest = places.iter().map(|hex| hex.as_u64()).fold(battle.board().revision(), mix);
            let (key, field) = &mut self.0[index];
            if std::mem::replace(key, digest | 1) != digest | 1 {
                let ends: Vec<_> = places.iter().map(|&hex| chart.cell(hex)).collect();
                let enter = |cell: Cell| {
                    let cost = u32::from(chart.tiles[cell].costs[0]);
                    (cost > 0).then_some(cost * Field::STEP)
                };
                let ties = Ties::Loose { is_turned: false };
                field.spread(chart.lattice, &ends, Field::ANY_WAY, ties, enter);
            }
        }
    }

    /// The Speed from `figure` to the nearest of an objective's `places`, and the turns that it takes.
    pub fn run(&self, objective: usize, places: &[Hex], figure: &Figure) -> [f32; 2] {
        let straight = places.iter().map(|&place| distance(place, figure.hex)).min().unwrap_or(0);
        let gap = match self.0[objective].1.weight_at(figure.cell) {
            _ if figure.flies => straight,
            Some(weight) => (weight / Field::STEP).min(LONGEST_DETOUR * straight + OBSTACLE),
            None => straight + OBSTACLE,
        };
        let speed = figure.pace.free + HASTE * (figure.pace.stride - figure.pace.free);
        [gap.max(1) as f32, gap.max(1) as f32 / speed.max(0.3)]
    }
}
