//! A team's chance to win, judged without playing on. The weights were fitted to the results of
//! `tactical` against itself.

use smallvec::SmallVec;

use crate::{
    ai::tactical::Tables,
    battle::{Battle, Unit},
    board::distance,
    content::{Objective, TeamId},
};

/// The odds go by this power of the ratio of the two sides' strengths.
const STEEPNESS: i32 = 5;
/// What having the next turn multiplies the odds by.
const TEMPO: f32 = 1.6;
/// Healing counts for more than damage, as it wakes the fallen.
const HEALING: f32 = 2.5;
const STORED_DICE: f32 = 0.8;
const RANGE: f32 = 0.24;
/// The HP that a last blow wastes, which is why a unit with 1 HP is still worth something.
const OVERKILL: f32 = 4.0;
/// Keeps a harmless unit from counting for nothing, and an unhurt one for everything.
const LEAST_DAMAGE: f32 = 0.6;
/// What each hex still to go multiplies the chance to win a race by.
const RACE: f32 = 0.9;

/// From 0 to 1, between two turns. All other teams count as one foe.
pub fn prospects(tables: &mut Tables, battle: &Battle, team: TeamId) -> f32 {
    if let Some(outcome) = battle.outcome() {
        return outcome.winner.map_or(0.5, |winner| f32::from(u8::from(winner == team)));
    }
    let left = battle.units().iter().filter(|unit| !unit.is_defeated());
    let (own, foes): (SmallVec<[_; 8]>, SmallVec<[_; 8]>) =
        left.partition(|unit| battle.team(unit) == team);
    let ratio = strength(tables, battle, &own, &foes) / strength(tables, battle, &foes, &own);
    let is_next =
        battle.next_turn().is_some_and(|(_, party)| battle.setup().party(party).team == team);
    let odds = ratio.clamp(0.01, 100.0).powi(STEEPNESS) * if is_next { TEMPO } else { 1.0 / TEMPO };
    battle.setup().objectives.iter().fold(odds / (1.0 + odds), |chance, (owner, objective)| {
        let decides = chance_to_decide(battle, *owner, objective);
        let is_to_our_gain = (*owner == team) != matches!(objective, Objective::Protect(_));
        chance * (1.0 - decides) + if is_to_our_gain { decides } else { 0.0 }
    })
}

/// By Lanchester's square law, with each unit measured against the foes that are left.
fn strength(tables: &mut Tables, battle: &Battle, side: &[&Unit], foes: &[&Unit]) -> f32 {
    let exposure = |unit: &&Unit| -> f32 {
        foes.iter().map(|foe| tables.turn_damage(battle, foe, unit) + LEAST_DAMAGE).sum()
    };
    let exposures: SmallVec<[f32; 8]> = side.iter().map(exposure).collect();
    let usual_exposure = exposures.iter().sum::<f32>() / side.len() as f32;
    let strengths = side.iter().zip(exposures).map(|(unit, exposure)| {
        let damage =
            foes.iter().map(|foe| tables.turn_damage(battle, unit, foe)).fold(0.0, f32::max);
        let kit = tables.kit_of(battle, unit);
        let range = kit.arms.first().map_or(1, |arm| arm.0.span().clamp(1, 9));
        let power = (damage + LEAST_DAMAGE + HEALING * kit.healing)
            * (1.0 + STORED_DICE * unit.flux.total() as f32 / kit.funds.max(1.0))
            * (1.0 + RANGE * (range as f32).sqrt());
        let toughness = (unit.hp as f32 + OVERKILL) * usual_exposure / exposure.max(LEAST_DAMAGE);
        (power * toughness * toughness.sqrt()).sqrt()
    });
    strengths.sum::<f32>().max(f32::EPSILON)
}

/// Roughly the chance that an objective of `owner` ends the battle before the fighting does.
fn chance_to_decide(battle: &Battle, owner: TeamId, objective: &Objective) -> f32 {
    match objective {
        Objective::Defeat(id) | Objective::Protect(id) => {
            let unit = battle.unit(*id);
            0.6 * (1.0 - unit.hp as f32 / battle.sheet(unit).hp as f32).max(0.0)
        }
        Objective::Reach(places) => {
            let runners =
                battle.units().iter().filter(|unit| unit.is_up() && battle.team(unit) == owner);
            let gaps =
                runners.flat_map(|unit| places.iter().map(|&place| distance(place, unit.hex)));
            gaps.min().map_or(0.0, |gap| RACE.powi(gap as i32))
        }
        // Time passes alike under every plan.
        Objective::HoldOut(_) => 0.0,
    }
}
