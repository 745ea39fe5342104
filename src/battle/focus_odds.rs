//! The exact chance that a hero's next Focus pays for something.

use std::collections::BTreeMap;

use super::{Battle, Unit};
use crate::content::{Bend, Cost, Flux, FluxPool};

impl Battle {
    /// The chance that `hero`, storing `kept` and staying where they are, can pay `cost` next
    /// turn. One with several Affinities places them for this cost.
    pub fn chance_to_afford(&self, hero: &Unit, kept: FluxPool, cost: Cost) -> f64 {
        self.chance_to_afford_amid(&self.bends_at(hero.hex), hero, kept, cost)
    }

    pub fn chance_to_afford_amid(
        &self,
        bends: &[Bend],
        hero: &Unit,
        kept: FluxPool,
        cost: Cost,
    ) -> f64 {
        // Statuses that end with this turn don't touch the next Focus.
        let mut rested = hero.clone();
        rested.statuses.retain(|active| hero.turn.is_none() || active.fresh || active.turns > 1);
        rested.profile = self.profile_of(&rested);
        let (focus, placed) = (self.focus(&rested), self.affinity_dice(&rested));
        if kept.total() + focus < cost.total() {
            return 0.0;
        }
        let with_rolls = |needed: FluxPool| match bends {
            [] => Cost { typed: needed, any: 0 }.chance_to_afford(FluxPool::EMPTY, focus - placed),
            bends => chance_under(bends, needed, focus - placed),
        };
        best_placing(cost.typed - kept, &self.sheet(hero).flux, placed, &with_rolls)
    }
}

/// The best chance over the ways to share `dice` among `affinities`.
fn best_placing(
    needed: FluxPool,
    affinities: &[Flux],
    dice: u32,
    chance: &impl Fn(FluxPool) -> f64,
) -> f64 {
    let Some((&flux, others)) = affinities.split_first() else { return chance(needed) };
    let most = needed.count(flux).min(dice);
    let wanted_elsewhere: u32 = others.iter().map(|&other| needed.count(other)).sum();
    let placing = |count: u32| {
        let placed: FluxPool = std::iter::repeat_n(flux, count as usize).collect();
        best_placing(needed - placed, others, dice - count, chance)
    };
    (most.min(dice.saturating_sub(wanted_elsewhere))..=most).map(placing).fold(0.0, f64::max)
}

/// Die by die: the chance of each pair of what is still needed and what has come up, where that
/// decides a reroll.
fn chance_under(bends: &[Bend], needed: FluxPool, dice: u32) -> f64 {
    let is_counted = |flux| {
        bends
            .iter()
            .any(|bend| matches!(*bend, Bend::Rerolled { flux: own, every: 2.. } if own == flux))
    };
    let mut forced = Bend::forced(bends);
    let mut states = BTreeMap::from([((needed, FluxPool::EMPTY), 1.0)]);
    for _ in 0..dice {
        let fixed = forced.next().map(|flux| [flux]);
        let faces: &[Flux] = fixed.as_ref().map_or(&Flux::ALL, |fixed| fixed);
        let mut next = BTreeMap::new();
        for ((needed, seen), chance) in states {
            for &face in faces {
                let is_rerolled = Bend::rerolls(bends, face, seen.count(face) + 1);
                let ends: &[Flux] = if is_rerolled { &Flux::ALL } else { &[face] };
                let seen = if is_counted(face) { seen + face } else { seen };
                for &end in ends {
                    let state = (needed - Bend::converted(bends, end).unwrap_or(end), seen);
                    *next.entry(state).or_default() += chance / (faces.len() * ends.len()) as f64;
                }
            }
        }
        states = next;
    }
    let paid = states.into_iter().filter(|((needed, _), _)| needed.is_empty());
    paid.fold(0.0, |sum: f64, (_, chance)| sum + chance).min(1.0)
}
