//! What a strike is worth to `greedy`, counted in HP. A new effect may go unpriced here.

use std::{cell::LazyCell, sync::Arc};

use smallvec::SmallVec;

use crate::{
    ai::hashing::QuickMap,
    battle::{Battle, Deed, Hit, Impact, Payload, Resistances, RowOdds, ShoveEnd, Strike, Unit},
    board::{Hex, Path, TerrainId, distance},
    content::{CritRule, Damage, Effect, Intent, Objective, SheetId, StatusId},
    dice::{CHECK_DIE, Distribution, Trial, Verdict},
};

const ENOUGH_TO_STAND: f64 = 8.0;
/// What it is worth to break a Concord.
const CONCORD: f64 = 8.0;
/// How much a taunted unit prefers its taunter, on top of the better odds.
const GRUDGE: f64 = 2.0;
/// Hurting one's own side weighs this much more than hurting a foe.
const FRIENDLY_FIRE: f64 = 1.5;
/// A helpful status is wasted with no foe within this many hexes.
const ENGAGED: u32 = 8;

/// The dice, the rule for them, and the target's sheet, Defense and resistances.
type DamageKey = (SmallVec<[Damage; 4]>, CritRule, SheetId, i32, Option<Arc<Resistances>>);
/// What a die or a timeslot is worth to a hero and to an enemy.
const TEMPO: (f64, f64) = (0.8, 2.5);

#[derive(Default)]
pub struct Appraiser {
    damage: QuickMap<DamageKey, Distribution>,
    odds: QuickMap<(Trial, u16), RowOdds>,
    /// By sheet, for those whose threat never changes.
    threats: Vec<Option<f64>>,
}

/// `harm` to `target` as a gain for `user`'s side.
fn gain(battle: &Battle, user: &Unit, target: &Unit, harm: f64) -> f64 {
    let is_taunter = |active: &crate::battle::ActiveStatus| {
        active.giver == Some(target.id)
            && battle.content()[active.status].situation_against_others < 0
    };
    match (battle.are_allies(user, target), harm > 0.0) {
        (false, _) if user.statuses.iter().any(is_taunter) => harm * GRUDGE,
        (false, _) => harm,
        (true, true) => -harm * FRIENDLY_FIRE,
        (true, false) => -harm,
    }
}

/// All that a payload does to one unit but its damage.
#[derive(Clone, Copy)]
enum Landing {
    /// It does this much harm whatever the damage: the unit falls, gives up, or is down already.
    Decides(f64),
    /// `lasting` is the harm that counts if the unit stays up.
    Wounds { chance: f64, defense: i32, lasting: f64 },
}

impl Landing {
    fn of(battle: &Battle, payload: &Payload, target: &Unit, stake: f64) -> Self {
        let healing: f64 = payload
            .effects()
            .filter_map(Effect::healing)
            .map(|dice| battle.content()[dice].mean().max(0.0))
            .sum();
        if target.hp == 0 {
            // Somebody woken with a scrap of HP mostly goes down again before they act.
            return Self::Decides(-healing - stake * (healing / ENOUGH_TO_STAND).min(1.0));
        }
        let (hp, guard) =
            (f64::from(target.hp), LazyCell::new(|| battle.guard(target, payload.flux)));
        let evade = if payload.is_evadable { guard.evade.total() } else { 0 };
        let lands = 1.0 - f64::from(evade) / f64::from(CHECK_DIE);
        let shoves =
            payload.effects().any(|effect| matches!(effect, Effect::Push(_) | Effect::Pull(_)));
        let (path, end) = if shoves {
            battle.foresee_shove(payload, target)
        } else {
            (Path::new(), ShoveEnd::Rests)
        };
        if end == ShoveEnd::Falls || payload.has(Effect::Surrender) {
            return Self::Decides(lands * (hp + stake));
        }
        let tempo = if battle.sheet(target).is_hero() { TEMPO.0 } else { TEMPO.1 };
        let lasting = payload.effects().map(|effect| match effect {
            Effect::Status(status, turns) => status_harm(battle, status, turns, target),
            Effect::Cure(status) => -target
                .status(status)
                .map_or(0.0, |had| f64::from(had.turns) * harm_each_turn(battle, status, target)),
            Effect::EndTurn => f64::from(battle.funds(target)),
            Effect::Sap(amount) => tempo * f64::from(amount.saturating_sub(target.sapped).min(4)),
            Effect::Gain(_)
                if u32::from(target.gained.max(target.banked)) < target.profile.turn.funds() =>
            {
                -tempo
            }
            Effect::Shield(dice) => {
                (f64::from(target.shield) - battle.content()[dice].mean()).min(0.0) / 2.0
            }
            // These are priced apart, or have been unfolded.
            Effect::Damage(_)
            | Effect::Heal(_)
            | Effect::Push(_)
            | Effect::Pull(_)
            | Effect::Terrain { .. }
            | Effect::Summon(_)
            | Effect::Expose(_)
            | Effect::Surrender
            | Effect::If(_)
            | Effect::Save(_) => 0.0,
            // And these are not priced.
            Effect::Gain(_)
            | Effect::Drain(_)
            | Effect::Note(_)
            | Effect::Reveal
            | Effect::Leap
            | Effect::Equip => 0.0,
        });
        let dazes = payload
            .effects()
            .any(|effect| matches!(effect, Effect::Status(id, _) if id == battle.content().dazed));
        let broken =
            if target.concord.is_some() && (dazes || !path.is_empty()) { CONCORD } else { 0.0 };
        // A shove mostly crosses one kind of terrain.
        let mut last = None;
        let hazards = path.iter().filter_map(|&hex| coming_terrain(battle, hex)).map(|terrain| {
            last.take_if(|(kind, _)| *kind != terrain);
            last.get_or_insert_with(|| (terrain, terrain_harm(battle, terrain, target))).1
        });
        let full = f64::from(battle.sheet(target).hp);
        let urgency = if 2.0 * hp <= full { 1.2 } else { 0.5 };
        let healed = healing.min(full - hp) * urgency;
        let wounds = payload.effects().any(|effect| effect.damage().is_some());
        Self::Wounds {
            chance: lands,
            defense: if wounds { guard.defense.total() } else { 0 },
            lasting: lasting.chain(hazards).sum::<f64>() + broken - healed,
        }
    }
}

impl Appraiser {
    pub fn row_odds(&mut self, battle: &Battle, strike: Strike) -> RowOdds {
        let key = (battle.hit_trial(strike), strike.action.0);
        let odds = self.odds.entry(key).or_insert_with(|| battle.row_odds(strike));
        RowOdds::from_slice(odds)
    }

    fn stake(&mut self, battle: &Battle, user: &Unit, target: &Unit) -> f64 {
        self.threats.resize(battle.content().sheets.len(), None);
        let threat = match target.concord.is_none()
            && battle.sheet(target).phases.is_empty()
            && !target.profile.is_altered()
        {
            true => *self.threats[usize::from(target.sheet.0)]
                .get_or_insert_with(|| threat(battle, target)),
            false => threat(battle, target),
        };
        stake(battle, user, target, threat)
    }

    pub fn strike(&mut self, battle: &Battle, strike: Strike) -> f64 {
        let moves = battle.content()[strike.action].moves.is_some();
        let strike = if moves { battle.after_approach(strike) } else { strike };
        let (action, odds) = (&battle.content()[strike.action], self.row_odds(battle, strike));
        let touched = battle.touched(strike).into_iter();
        let on_units: f64 =
            touched.map(|id| self.on_unit(battle, strike, &odds, battle.unit(id))).sum();
        let changes_ground = || {
            let reacts = |flux| {
                battle
                    .covered_hexes(strike)
                    .any(|hex| battle.terrain_at(hex).is_some_and(|t| t.reaction(flux).is_some()))
            };
            action.all_effects().any(|effect| {
                matches!(effect, Effect::Summon(_) | Effect::Terrain { .. })
                    || effect.exposure().is_some_and(reacts)
            })
        };
        if !changes_ground() {
            return on_units;
        }
        let elsewhere = |&(hit, chance): &(Hit, f64)| {
            chance * beyond_units(battle, &battle.impact(strike, hit))
        };
        on_units + odds.iter().map(elsewhere).sum::<f64>()
    }

    /// The part of the strike's worth that comes from `target`.
    pub fn on_unit(
        &mut self,
        battle: &Battle,
        strike: Strike,
        odds: &RowOdds,
        target: &Unit,
    ) -> f64 {
        let user = battle.unit(strike.user);
        let stake = self.stake(battle, user, target);
        let mut last = None;
        let harms = odds.iter().filter(|(hit, _)| hit.rows > 0).map(|&(hit, chance)| {
            let payload = battle.likely_payload(battle.payload(strike, hit), Some(target));
            // A Crit changes nothing but the damage.
            last.take_if(|(rows, _)| *rows != hit.rows);
            let (_, landing) = last
                .get_or_insert_with(|| (hit.rows, Landing::of(battle, &payload, target, stake)));
            chance * self.harm(battle, &payload, target, stake, *landing)
        });
        gain(battle, user, target, harms.sum())
    }

    /// What one outcome of a deed is worth to the actor's side.
    pub fn outcome(
        &mut self,
        battle: &Battle,
        deed: Deed,
        intent: &Intent,
        verdict: Verdict,
    ) -> f64 {
        let user = battle.unit(deed.unit);
        let mut worth = 0.0;
        for (_, impact) in battle.impacts(deed, intent, verdict) {
            worth += beyond_units(battle, &impact);
            for target in impact.units.iter().map(|&id| battle.unit(id)) {
                let stake = self.stake(battle, user, target);
                let payload = battle.likely_payload(impact.payload.clone(), Some(target));
                let landing = Landing::of(battle, &payload, target, stake);
                let harm = self.harm(battle, &payload, target, stake, landing);
                worth += gain(battle, user, target, harm);
            }
        }
        worth
    }

    /// How much worse off `payload` leaves `target`, who may evade; below 0 if it helps.
    fn harm(
        &mut self,
        battle: &Battle,
        payload: &Payload,
        target: &Unit,
        stake: f64,
        landing: Landing,
    ) -> f64 {
        match landing {
            Landing::Decides(harm) => harm,
            Landing::Wounds { chance, defense, lasting } => {
                let (dealt, knockout) = self.wound(battle, payload, target, defense);
                // Half of the stake is won by the knock-out, and half by each step towards it.
                let progress = stake * (knockout + dealt / f64::from(target.hp)) / 2.0;
                chance * (dealt + progress + (1.0 - knockout) * lasting)
            }
        }
    }

    /// The HP that `payload` takes on average, and the chance that it takes them all.
    fn wound(
        &mut self,
        battle: &Battle,
        payload: &Payload,
        target: &Unit,
        defense: i32,
    ) -> (f64, f64) {
        let dice: SmallVec<_> = payload.effects().filter_map(Effect::damage).collect();
        if dice.is_empty() {
            return (0.0, 0.0);
        }
        let damage = self
            .damage
            .entry((dice, payload.crit, target.sheet, defense, target.profile.resistances.clone()))
            .or_insert_with(|| {
                battle.damage_of(payload, target).unwrap_or_else(|_| {
                    let means = payload
                        .effects()
                        .map(|effect| mean_damage(battle, effect.damage(), target));
                    Distribution::certain((means.sum::<f64>() as i64 - i64::from(defense)).max(0))
                })
            });
        let hp = i64::from(target.hp);
        let dealt = damage.iter().map(|(amount, chance)| amount.min(hp) as f64 * chance).sum();
        (dealt, damage.at_least(hp))
    }
}

/// The worth of what an impact summons, and of the terrain that it leaves under anybody.
fn beyond_units(battle: &Battle, Impact { payload, ground, .. }: &Impact) -> f64 {
    let Some(user) = payload.thrust.user.map(|id| battle.unit(id)) else { return 0.0 };
    let summoned = payload.effects().filter_map(|effect| {
        let Effect::Summon(sheet) = effect else { return None };
        Some(4.0 + 0.3 * f64::from(battle.content()[sheet].hp))
    });
    let underfoot =
        battle.ground_changes(&payload.effects, ground).into_iter().filter_map(|(at, to)| {
            let unit = battle
                .units()
                .iter()
                .find(|unit| unit.is_up() && payload.thrust.hex_of(unit) == at)?;
            let harm = match battle.content()[to].fall {
                true => f64::from(unit.hp) + stake(battle, user, unit, threat(battle, unit)),
                false => {
                    terrain_harm(battle, to, unit)
                        - terrain_harm(battle, battle.board().terrain(at)?, unit)
                }
            };
            Some(gain(battle, user, unit, harm))
        });
    summoned.chain(underfoot).sum()
}

/// What it is worth, beyond its HP, that `target` is out of the fight.
fn stake(battle: &Battle, user: &Unit, target: &Unit, threat: f64) -> f64 {
    let decides_the_battle =
        battle.setup().objectives.iter().any(|(team, objective)| match *objective {
            Objective::Protect(ward) => ward == target.id,
            Objective::Defeat(foe) => {
                foe == target.id && (*team == battle.team(user) || battle.are_allies(user, target))
            }
            _ => false,
        });
    3.0 + threat
        + target.concord.map_or(0.0, |_| CONCORD)
        + if decides_the_battle { 15.0 } else { 0.0 }
}

/// Roughly the damage that `unit` deals in a turn.
pub fn threat(battle: &Battle, unit: &Unit) -> f64 {
    const TYPICAL_HIT_CHANCE: f64 = 0.65;
    let funds = battle.sheet(unit).turn.funds();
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

/// What standing on `hex` costs `unit`, counting a fire that is about to reach it.
pub fn hazard_harm(battle: &Battle, hex: Hex, unit: &Unit) -> f64 {
    let coming = coming_terrain(battle, hex).filter(|_| !unit.flies_over(battle.board(), hex));
    coming.map_or(0.0, |terrain| terrain_harm(battle, terrain, unit))
}

fn coming_terrain(battle: &Battle, hex: Hex) -> Option<TerrainId> {
    battle.catches(hex).or(battle.board().terrain(hex))
}

/// Below 0 where the terrain ends something worse than it does.
fn terrain_harm(battle: &Battle, terrain: TerrainId, unit: &Unit) -> f64 {
    let terrain = &battle.content()[terrain];
    if terrain.damage.is_none() && terrain.inflicts.is_none() && unit.statuses.is_empty() {
        return 0.0;
    }
    let inflicted =
        terrain.inflicts.map_or(0.0, |(id, turns)| status_harm(battle, id, turns, unit));
    let ended = unit.statuses.iter().filter(|active| terrain.ends.contains(&active.status));
    let relief: f64 = ended
        .map(|active| f64::from(active.turns) * harm_each_turn(battle, active.status, unit))
        .sum();
    mean_damage(battle, terrain.damage, unit) + inflicted.max(0.0) - relief
}

fn status_harm(battle: &Battle, id: StatusId, turns: u16, target: &Unit) -> f64 {
    let sheet = battle.sheet(target);
    let is_engaged = || battle.foes(target).any(|foe| distance(foe.hex, target.hex) <= ENGAGED);
    if sheet.immune.contains(&id)
        || sheet.traits.contains(&id)
        || !(battle.content()[id].is_harmful() || is_engaged())
    {
        return 0.0;
    }
    let new_turns = turns.min(3).saturating_sub(target.status(id).map_or(0, |had| had.turns));
    f64::from(new_turns) * harm_each_turn(battle, id, target)
}

fn harm_each_turn(battle: &Battle, id: StatusId, target: &Unit) -> f64 {
    let (status, sheet) = (&battle.content()[id], battle.sheet(target));
    let tempo = if sheet.is_hero() {
        TEMPO.0 * f64::from(status.focus)
    } else {
        TEMPO.1 * f64::from(status.timeslots)
    };
    let benefit = tempo
        + 0.9 * f64::from(status.defense)
        + 0.25 * f64::from(status.evade + status.speed + status.situation_against_others)
        + 0.5 * f64::from(status.situation);
    let hindrance =
        f64::from(u8::from(status.immobile)) + 0.5 * f64::from(u8::from(status.halves_speed));
    // What it has beyond plain numbers is taken to be a modest help, or harm.
    let has_more = status.flying
        || status.aura.is_some()
        || !(status.triggers.is_empty()
            && status.resists.is_empty()
            && status.grants.is_empty()
            && status.forbids.is_empty());
    let more = f64::from(has_more) * if status.is_harmful() { 1.5 } else { -1.5 };
    mean_damage(battle, status.damage, target) + hindrance - benefit + more
}
