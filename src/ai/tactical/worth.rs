//! What an upshot is worth to a side. This is the one evaluator: actions, deeds, triggers, terrain
//! and events are all weighed here.

use super::{figure::Figure, survey::Survey};
use crate::ai::almanac::{Rest, Sway, Upshot};

/// Somebody woken with fewer HP than this mostly goes down again before they act.
const ENOUGH_TO_STAND: f32 = 9.0;
/// What a status counts for on a unit that no foe is near.
const UNENGAGED: f32 = 0.1;
/// How much a taunted unit prefers its taunter, on top of the better odds.
const GRUDGE: f32 = 1.3;
/// A shield may never be struck, and the larger of two stays.
const SHIELD: f32 = 0.6;

impl Survey<'_> {
    /// The gain for the unit's side if `upshot` befalls `who`.
    #[inline]
    pub fn worth(&self, upshot: &Upshot, who: &Figure) -> f32 {
        let harm = self.harm(upshot, who);
        match (who.is_foe, harm > 0.0) {
            (true, _) if self.taunter == Some(who.id) => harm * GRUDGE,
            (true, _) => harm,
            (false, true) => -harm * self.weights.friendly_fire,
            (false, false) => -harm,
        }
    }

    /// How much worse off `who`'s own side is.
    #[inline]
    pub fn harm(&self, upshot: &Upshot, who: &Figure) -> f32 {
        let [dealt, knockout] = upshot.wound(who.hp);
        let wound = dealt * who.per_hp + knockout * who.per_fall;
        match &upshot.rest {
            None => wound,
            Some(rest) => wound + self.harm_beyond_wounds(rest, who, knockout),
        }
    }

    fn harm_beyond_wounds(&self, rest: &Rest, who: &Figure, knockout: f32) -> f32 {
        let (weights, unit, fate) = (&self.weights, self.battle.unit(who.id), &rest.fate);
        if !who.is_up() {
            let stands = (fate.healing / ENOUGH_TO_STAND).min(1.0);
            return -weights.healing * fate.healing * who.per_hp
                - weights.waking * stands * who.per_fall;
        }
        let mut lasting = 0.0;
        for (grant, &sway) in fate.statuses.iter().zip(&rest.sways) {
            let held = unit.status(grant.status);
            let stacks = || self.battle.content()[grant.status].stacks;
            let turns = match held {
                None => grant.turns,
                Some(held) if grant.chance < 0.0 => grant.chance * f32::from(held.turns.min(3)),
                Some(held) if held.extra_stacks + 1 < stacks() => grant.turns,
                Some(held) => (grant.turns - grant.chance * f32::from(held.turns)).max(0.0),
            };
            if turns != 0.0 {
                let first = turns.clamp(-grant.chance.abs(), grant.chance.abs());
                lasting +=
                    (first + weights.lingering * (turns - first)) * self.harm_in_a_turn(sway, who);
            }
        }
        if fate.healing > 0.0 {
            let missing = (self.battle.sheet(unit).hp - unit.hp) as f32;
            lasting -= weights.healing * fate.healing.min(missing) * who.per_hp;
        }
        if fate.shield > 0.0 {
            let added = (fate.shield - unit.shield as f32).max(0.0);
            lasting -= SHIELD * added * who.per_hp * self.engagement(who);
        }
        lasting -= fate.funds * weights.hindrance * who.turn / who.funds;
        lasting += fate.moved * (weights.shoving * who.turn + who.blockade);
        lasting += unit.concord.map_or(0.0, |_| fate.upset * weights.concord * who.turn);
        let camp = &self.stakes.camps[usize::from(who.is_foe)];
        let summoned = rest.summoned[0] * camp.per_toughness + rest.summoned[1] * camp.per_power;
        fate.removal * who.whole() + rest.denial * who.per_hp + (1.0 - knockout) * lasting
            - summoned * if who.is_foe { weights.summons } else { self.stakes.summoning }
    }

    /// 1 if `who` is likely to trade blows before its next turn ends, and else little.
    pub fn engagement(&self, who: &Figure) -> f32 {
        let reach = self.stakes.camps[usize::from(!who.is_foe)]
            .reach
            .max(who.pace.reach() + who.span as f32);
        if self.stakes.foe_gap(who) as f32 <= reach { 1.0 } else { UNENGAGED }
    }

    /// What one turn under `sway` costs `who`'s side.
    pub fn harm_in_a_turn(&self, sway: Sway, who: &Figure) -> f32 {
        let weights = &self.weights;
        let mut harm = weights.lingering * sway.upkeep.min(who.hp) * who.per_hp;
        if sway.output != 0.0 || sway.intake != 0.0 {
            let [own, other] =
                [who.is_foe, !who.is_foe].map(|side| &self.stakes.camps[usize::from(side)]);
            // One who stands alone takes every blow.
            let evenly = 1.0 / own.count.max(1.0);
            let share = evenly * weights.exposure.max(evenly);
            let taken = share * who.frailty * other.power * who.per_hp;
            let output = if who.is_foe { weights.hindrance } else { weights.boon } * who.turn;
            harm += self.engagement(who) * (sway.output * output + sway.intake * taken);
        }
        if sway.pace != 0.0 {
            let walk = self.stakes.foe_gap(who).saturating_sub(who.span.max(1)) as f32;
            let is_stranded =
                walk > (1.0 - sway.pace) * who.pace.reach() && walk <= who.pace.reach();
            let share = if is_stranded { weights.pinning } else { weights.hobbling * sway.pace };
            harm +=
                share * self.engagement(who) * who.turn + sway.pace * who.pace.stride * who.per_hex;
        }
        harm
    }
}
