//! What a strike is expected to be worth, counted in HP.

use std::collections::HashMap;

use crate::{
    battle::{Battle, Hit, RowOdds, ShoveEnd, Strike, Unit},
    board::{Hex, distance},
    content::{Action, ActionId, Damage, Effect, Objective, SheetId, StatusId, Turn},
    dice::{Distribution, Grade},
};

/// Hurting one's own side weighs this much more than hurting a foe.
const FRIENDLY_FIRE: f64 = 1.5;
/// A helpful status is wasted with no foe within this many hexes.
const ENGAGED: u32 = 8;

/// An action, its rows, whether it crits, the target's sheet and the target's Defense.
type DamageKey = (ActionId, usize, bool, SheetId, i32);

#[derive(Default)]
pub struct Appraiser {
    damage: HashMap<DamageKey, Distribution>,
}

impl Appraiser {
    pub fn strike(&mut self, battle: &Battle, strike: Strike) -> f64 {
        let touched = battle.touched(strike);
        let odds = battle.row_odds(strike);
        let on_units: f64 =
            touched.iter().map(|&id| self.on_unit(battle, strike, &odds, battle.unit(id))).sum();
        let action = &battle.content()[strike.action];
        let summoned = odds.iter().flat_map(|&(hit, chance)| {
            action.effects(hit.rows).map(move |effect| match effect {
                Effect::Summon(sheet) => {
                    chance * (4.0 + 0.3 * f64::from(battle.content()[sheet].hp))
                }
                _ => 0.0,
            })
        });
        on_units + summoned.sum::<f64>()
    }

    /// The part of the strike's worth that comes from `target`.
    pub fn on_unit(
        &mut self,
        battle: &Battle,
        strike: Strike,
        odds: &RowOdds,
        target: &Unit,
    ) -> f64 {
        let (user, action) = (battle.unit(strike.user), &battle.content()[strike.action]);
        let stake = stake(battle, user, target);
        let landing = odds.iter().filter(|(hit, _)| hit.rows > 0);
        let harm: f64 = landing
            .map(|&(hit, chance)| chance * self.harm(battle, strike, hit, target, stake))
            .sum();
        let harm = harm * battle.landing_chance(action, target);
        match (battle.are_allies(user, target), harm > 0.0) {
            (false, _) => harm,
            (true, true) => -harm * FRIENDLY_FIRE,
            (true, false) => -harm,
        }
    }

    /// How much worse off `hit` leaves `target`; below 0 if it helps.
    fn harm(
        &mut self,
        battle: &Battle,
        strike: Strike,
        hit: Hit,
        target: &Unit,
        stake: f64,
    ) -> f64 {
        let action = &battle.content()[strike.action];
        if target.hp == 0 {
            let healing = mean_healing(battle, action, hit);
            return if healing > 0.0 { -healing - stake } else { 0.0 };
        }
        let hp = f64::from(target.hp);
        let (path, end) = battle.foresee_shove(strike, hit.rows, target);
        if end == ShoveEnd::Falls {
            return hp + stake;
        }
        let (dealt, knockout) = self.wound(battle, strike.action, hit, target);
        let lasting = action.effects(hit.rows).map(|effect| match effect {
            Effect::Status(status, turns) => status_harm(battle, status, turns, target),
            Effect::Terrain { from: None, to } => {
                mean_damage(battle, battle.content()[to].damage, target) / 2.0
            }
            _ => 0.0,
        });
        let hazards = path.iter().map(|&hex| hazard_harm(battle, hex, target));
        let full = f64::from(battle.sheet(target).hp);
        let urgency = if 2.0 * hp <= full { 1.2 } else { 0.5 };
        let healed = mean_healing(battle, action, hit).min(full - hp) * urgency;
        // Half of the stake is won by the knock-out, and half by each step towards it.
        let progress = stake * (knockout + dealt / hp) / 2.0;
        dealt + progress + (1.0 - knockout) * (lasting.chain(hazards).sum::<f64>() - healed)
    }

    /// The HP that `hit` takes on average, and the chance that it takes them all.
    pub fn wound(&mut self, battle: &Battle, id: ActionId, hit: Hit, target: &Unit) -> (f64, f64) {
        let action = &battle.content()[id];
        let defense = battle.guard(target, action.flux()).defense.total();
        let key = (id, hit.rows, hit.grade == Grade::Crit, target.sheet, defense);
        let damage = self.damage.entry(key).or_insert_with(|| {
            battle.damage_of(action, hit, target).unwrap_or_else(|_| {
                let means =
                    action.effects(hit.rows).map(|e| mean_damage(battle, e.damage(), target));
                Distribution::certain((means.sum::<f64>() as i64 - i64::from(defense)).max(0))
            })
        });
        let hp = i64::from(target.hp);
        let dealt = damage.iter().map(|(amount, chance)| amount.min(hp) as f64 * chance).sum();
        (dealt, damage.at_least(hp))
    }
}

/// What it is worth, beyond its HP, that `target` is out of the fight.
fn stake(battle: &Battle, user: &Unit, target: &Unit) -> f64 {
    let decides_the_battle =
        battle.setup().objectives.iter().any(|(team, objective)| match *objective {
            Objective::Protect(ward) => ward == target.id,
            Objective::Defeat(foe) => {
                foe == target.id && (*team == battle.team(user) || battle.are_allies(user, target))
            }
            _ => false,
        });
    3.0 + threat(battle, target) + if decides_the_battle { 15.0 } else { 0.0 }
}

/// Roughly the damage that `unit` deals in a turn.
fn threat(battle: &Battle, unit: &Unit) -> f64 {
    const TYPICAL_HIT_CHANCE: f64 = 0.65;
    let (Turn::Focus(funds) | Turn::Timeslots(funds)) = battle.sheet(unit).turn;
    let yields = battle.actions(unit).iter().map(|&id| {
        let (cost, timeslots) = battle.price(unit, id);
        let first_row = battle.content()[id].effects(1).filter_map(Effect::damage);
        let damage: f64 =
            first_row.map(|damage| battle.content()[damage.dice].mean().max(0.0)).sum();
        damage / f64::from(cost.total() + timeslots)
    });
    yields.fold(0.0, f64::max) * f64::from(funds) * TYPICAL_HIT_CHANCE
}

fn mean_damage(battle: &Battle, damage: Option<Damage>, target: &Unit) -> f64 {
    damage.map_or(0.0, |Damage { dice, kind }| {
        battle.content()[dice].mean().max(0.0) * battle.factor(kind, target).approximately()
    })
}

fn mean_healing(battle: &Battle, action: &Action, hit: Hit) -> f64 {
    let dice = action.effects(hit.rows).filter_map(Effect::healing);
    dice.map(|dice| battle.content()[dice].mean().max(0.0)).sum()
}

/// What entering `hex` costs `unit`.
pub fn hazard_harm(battle: &Battle, hex: Hex, unit: &Unit) -> f64 {
    battle.terrain_at(hex).map_or(0.0, |terrain| {
        let status =
            terrain.inflicts.map_or(0.0, |(id, turns)| status_harm(battle, id, turns, unit));
        mean_damage(battle, terrain.damage, unit) + status.max(0.0)
    })
}

fn status_harm(battle: &Battle, id: StatusId, turns: u16, target: &Unit) -> f64 {
    let (status, sheet) = (&battle.content()[id], battle.sheet(target));
    let is_engaged = || battle.foes(target).any(|foe| distance(foe.hex, target.hex) <= ENGAGED);
    if sheet.immune.contains(&id)
        || sheet.traits.contains(&id)
        || !(status.is_harmful() || is_engaged())
    {
        return 0.0;
    }
    let new_turns = turns.min(3).saturating_sub(target.status(id).map_or(0, |had| had.turns));
    let tempo = if sheet.is_hero() {
        0.8 * f64::from(status.focus)
    } else {
        2.5 * f64::from(status.timeslots)
    };
    let benefit = tempo
        + 0.9 * f64::from(status.defense)
        + 0.25 * f64::from(status.evade + status.speed + status.situation_against_others)
        + 0.5 * f64::from(status.situation);
    let hindrance =
        f64::from(u8::from(status.immobile)) + 0.5 * f64::from(u8::from(status.halves_speed));
    f64::from(new_turns) * (mean_damage(battle, status.damage, target) + hindrance - benefit)
}
