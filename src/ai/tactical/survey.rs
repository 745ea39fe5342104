//! One unit's view of its surroundings: who is near, what they are worth, and what they threaten.

use smallvec::SmallVec;

use super::{
    Style, Tactician,
    bits::place,
    grid::Grid,
    tables::{Stance, Table},
    walks::{MOST_SPEED, Stop},
};
use crate::{
    ai::{
        dreaded,
        worth::{CONCORD, FRIENDLY_FIRE, GRUDGE, hazard_harm},
    },
    battle::{Battle, SpeedOffer, Unit},
    board::{Hex, distance},
    content::{Objective, Temperament, UnitId},
};

const MOST_NEAR: usize = 24;
const MOST_FEARED: usize = 6;
/// Roughly what it costs to walk through a hazard.
pub const HAZARD: f32 = 4.0;
/// How far a guard strays from its post.
const LEASH: u32 = 3;
/// Somebody woken with fewer HP than this mostly goes down again before they act.
const ENOUGH_TO_STAND: f32 = 8.0;
/// A foe that spends a share of its turn on Speed loses this many times that share of its damage.
const FADING: f32 = 1.6;

#[derive(Clone, Copy)]
pub struct Other<'a> {
    pub unit: &'a Unit,
    pub hex: Hex,
    pub gap: u32,
    pub is_foe: bool,
    pub kit: usize,
    /// What it is worth, beyond its HP, that it is out of the fight.
    pub stake: f32,
    /// What harm to it counts for: below 0 for an ally.
    pub sign: f32,
}

pub struct Survey<'a> {
    pub battle: &'a Battle,
    pub me: Other<'a>,
    pub style: Style,
    /// Nearest first, without the unit itself. On the heap, since a survey is often moved.
    pub near: Vec<Other<'a>>,
    pub funds: u32,
    pub free_speed: u32,
    pub offer: Option<SpeedOffer>,
    /// 1 or -1. Ties are broken towards the foe, so that neither side of a map is favoured.
    pub facing: i32,
    pub taunter: Option<UnitId>,
    dreaded: Option<Hex>,
    post: Option<Hex>,
}

impl Tactician {
    /// `moved` are the allies who have been given a new hex in the order that is being made.
    pub(super) fn survey<'a>(
        &mut self,
        battle: &'a Battle,
        unit: &'a Unit,
        style: Style,
        moved: &[(UnitId, Hex)],
    ) -> Survey<'a> {
        let (team, mut towards) = (battle.team(unit), Hex::ZERO);
        let mut nearest = SmallVec::<[(u32, UnitId, Hex); 16]>::new();
        for other in
            battle.units().iter().filter(|other| other.is_on_board() && other.id != unit.id)
        {
            let is_foe = battle.team(other) != team;
            if other.hp > 0 || !is_foe {
                let hex = moved
                    .iter()
                    .find(|entry| entry.0 == other.id)
                    .map_or(other.hex, |entry| entry.1);
                towards += if is_foe { hex - unit.hex } else { Hex::ZERO };
                nearest.push((distance(unit.hex, hex), other.id, hex));
            }
        }
        let (funds, free_speed, offer) =
            (battle.funds(unit), battle.speed_left(unit), battle.speed_offer(unit));
        let facing = if (towards.x, towards.y) < (0, 0) { -1 } else { 1 };
        let stride = free_speed + offer.map_or(0, |offer| funds / offer.price * offer.hexes);
        let in_the_way =
            nearest.iter().filter(|entry| entry.0 <= stride && battle.unit(entry.1).hp > 0);
        self.walks.flies = unit.profile.is_flying;
        self.walks.begin(
            unit.hex,
            stride,
            facing,
            in_the_way.map(|&(_, id, hex)| (hex, battle.team(battle.unit(id)) != team)),
        );

        if nearest.len() > MOST_NEAR {
            nearest.select_nth_unstable_by_key(MOST_NEAR, |entry| (entry.0, entry.1));
            nearest.truncate(MOST_NEAR);
        }
        nearest.sort_unstable_by_key(|entry| (entry.0, entry.1));
        let taunts = unit
            .statuses
            .iter()
            .filter(|active| battle.content()[active.status].situation_against_others < 0);
        let taunter = taunts.filter_map(|active| active.giver).next();
        let mut other = |(gap, id, hex): (u32, UnitId, Hex)| {
            let (other, kit) = (battle.unit(id), self.tables.kit(battle, battle.unit(id)));
            let is_foe = battle.team(other) != team;
            let decides = |(owner, objective): &(_, Objective)| match *objective {
                Objective::Protect(ward) => ward == id,
                Objective::Defeat(foe) => foe == id && (*owner == team || !is_foe),
                Objective::Reach(ref places) => {
                    is_foe
                        && *owner == battle.team(other)
                        && places.iter().any(|&place| distance(place, hex) <= 6)
                }
                Objective::HoldOut(_) => false,
            };
            let stake = 3.0
                + self.tables.kits[kit].threat
                + other.concord.map_or(0.0, |_| CONCORD as f32)
                + if battle.setup().objectives.iter().any(decides) { 20.0 } else { 0.0 };
            let sign = match is_foe {
                true if taunter == Some(id) => GRUDGE as f32,
                true if style.focus == Some(id) => 1.8,
                true => 1.0,
                false => -1.0,
            };
            Other { unit: other, hex, gap, is_foe, kit, stake, sign }
        };
        let me = other((0, unit.id, unit.hex));
        let near: Vec<_> = nearest.iter().copied().map(other).collect();
        let style = style.of_unit(battle, unit);
        let fled = style.flees.then(|| near.iter().find(|other| other.is_foe)).flatten();
        let dreaded = dreaded(battle, unit).or(fled.map(|foe| foe.hex));
        Survey {
            battle,
            me,
            style,
            near,
            funds,
            free_speed,
            offer,
            facing,
            taunter,
            dreaded,
            post: post(battle, unit),
        }
    }

    /// Adds to `risks` what standing on each of `spots` may cost before the unit's next turn. A
    /// spot has a hex, and the Speed that would be left there for falling back.
    pub(super) fn add_danger(
        &mut self,
        survey: &Survey<'_>,
        spots: impl Iterator<Item = (Hex, u8)> + Clone,
        risks: &mut [f32],
    ) {
        let (battle, me, style) = (survey.battle, survey.me, survey.style);
        if style.caution == 0.0 {
            return;
        }
        let hp = me.unit.hp as f32;
        let mut wounds = std::mem::take(&mut self.wounds);
        wounds.clear();
        wounds.resize(risks.len(), 0.0);
        let stride = (survey.free_speed + survey.funds).min(MOST_SPEED);
        for foe in survey.near.iter().filter(|other| other.is_foe).take(MOST_FEARED) {
            let (speed, offer) = (battle.free_speed(foe.unit), battle.speed_offer(foe.unit));
            let funds = battle.sheet(foe.unit).turn.funds().max(1);
            // Each purchase of Speed leaves it less to strike with.
            let (hexes, fading) = offer.map_or((0, 1.0), |offer| {
                (offer.hexes, FADING * offer.price as f32 / funds as f32)
            });
            let speeds =
                [0, 1, 2].map(|purchases| (speed + purchases * hexes).min(MOST_SPEED) as u8);
            let mut counted = 0.0;
            for arm in (0..self.tables.kits[foe.kit].arms.len()).rev() {
                let (weapon, times) = self.tables.kits[foe.kit].arms[arm];
                if foe.gap > stride + u32::from(speeds[2]) + weapon.span() {
                    continue;
                }
                let table =
                    self.tables.table(battle, foe.unit, weapon.action, me.unit, Stance::default());
                // The nearer arm adds only what it does beyond the farther one.
                let power = (self.tables.tables[table].wound(hp)[0] * times - counted).max(0.0);
                counted += power;
                let zones = self.grid.zones(foe.hex, speeds, weapon.span().min(MOST_SPEED) as u8);
                let is_prey = |ally: &Other<'_>| {
                    !ally.is_foe && ally.unit.hp > 0 && zones[0].contains(ally.hex - foe.hex)
                };
                let power =
                    if survey.near.iter().any(is_prey) { power * style.shared } else { power };
                let powers = [0.0, 1.0, 2.0]
                    .map(|purchases: f32| power * (1.0 - fading * purchases).max(0.0));
                for (wound, (hex, retreat)) in wounds.iter_mut().zip(spots.clone()) {
                    let Some((row, bit)) =
                        place(hex - foe.hex).filter(|&(row, bit)| zones[2].0[row] >> bit & 1 == 1)
                    else {
                        continue;
                    };
                    // The zones are nested, so the first that holds the hex gives the purchases needed.
                    let mut purchases =
                        2 - ((zones[0].0[row] >> bit & 1) + (zones[1].0[row] >> bit & 1)) as usize;
                    if retreat > 0 {
                        let to_walk = (distance(hex, foe.hex) + u32::from(retreat))
                            .saturating_sub(weapon.span());
                        purchases = purchases.max(
                            speeds.iter().filter(|&&speed| u32::from(speed) < to_walk).count(),
                        );
                    }
                    *wound += powers.get(purchases).unwrap_or(&0.0);
                }
            }
        }
        let weight = style.caution * (1.0 + me.stake / hp);
        risks
            .iter_mut()
            .zip(&wounds)
            .for_each(|(risk, wound)| *risk += weight * wound.min(1.5 * hp));
        self.wounds = wounds;
    }
}

/// Where a guard keeps to: its side's ward, or else where it started. It leaves once the fight
/// has gone quiet, so that two guards don't make a draw.
fn post(battle: &Battle, unit: &Unit) -> Option<Hex> {
    if battle.sheet(unit).temperament != Some(Temperament::Guard) || battle.quiet_rounds() > 3 {
        return None;
    }
    let ward =
        battle.setup().objectives_of(battle.team(unit)).find_map(|objective| match *objective {
            Objective::Protect(ward) if ward != unit.id => Some(battle.unit(ward).hex),
            _ => None,
        });
    ward.or_else(|| Some(battle.setup().placements.get(unit.id.index())?.at))
}

impl<'a> Survey<'a> {
    /// The dice or timeslots that reaching `stop` takes.
    pub fn price_of(&self, stop: Stop) -> u32 {
        match (u32::from(stop.speed).saturating_sub(self.free_speed), self.offer) {
            (lacking @ 1.., Some(offer)) => lacking.div_ceil(offer.hexes) * offer.price,
            _ => 0,
        }
    }

    /// The most Speed that leaves `price` to pay with.
    pub fn stride_keeping(&self, price: u32) -> u32 {
        self.free_speed
            + self
                .offer
                .map_or(0, |offer| self.funds.saturating_sub(price) / offer.price * offer.hexes)
    }

    /// How many dice it would rather store than spend on little. Saving more than half of Focus,
    /// where the rules allow that, costs more in Speed and weak blows than it brings.
    pub fn dice_to_save(&self) -> u32 {
        let (focus, rules) = (self.battle.focus(self.me.unit), self.battle.rules());
        rules.storage_share.of(focus, rules.focus_rounding).min(focus.div_ceil(2))
    }

    pub fn may_stop(&self, stop: Stop) -> bool {
        self.dreaded.is_none_or(|foe| distance(stop.hex, foe) >= distance(self.me.hex, foe))
    }

    /// How many hexes beyond a guard's leash `hex` is.
    pub fn straying(&self, hex: Hex) -> f32 {
        self.post.map_or(0.0, |post| distance(post, hex).saturating_sub(LEASH) as f32)
    }

    pub fn with_me(&self) -> impl Iterator<Item = &Other<'a>> + Clone {
        self.near.iter().chain([&self.me])
    }

    /// What the terrain on the way to `stop`, and under it, does to the unit.
    #[inline]
    pub fn footing(&self, grid: &Grid, stop: Stop) -> f32 {
        let cell = grid.cell(stop.hex);
        let needs_a_look = cell.is_hazard
            || (cell.is_lively && (grid.is_by_fire(stop.hex) || !self.me.unit.statuses.is_empty()));
        let underfoot = if needs_a_look {
            hazard_harm(self.battle, stop.hex, self.me.unit) as f32
        } else {
            0.0
        };
        HAZARD * f32::from(stop.hazards) + underfoot
    }

    /// What one use on `other`, at `hp`, gains for this side; with its damage and knock-out chance.
    pub fn gain(&self, table: &Table, other: &Other<'_>, hp: f32) -> (f32, [f32; 2]) {
        let (style, unit) = (&self.style, other.unit);
        if unit.hp == 0 {
            let healing = table.healing;
            return (
                style.support * (healing + other.stake * (healing / ENOUGH_TO_STAND).min(1.0)),
                [0.0; 2],
            );
        }
        let [dealt, knockout] = table.wound(hp);
        let mut lasting = unit.concord.map_or(0.0, |_| table.upsets * CONCORD as f32);
        for &(status, worth) in &table.statuses {
            lasting += if unit.status(status).is_none() { worth } else { 0.0 };
        }
        if table.healing > 0.0 {
            let full = self.battle.sheet(unit).hp as f32;
            lasting -= table.healing.min(full - hp)
                * (0.6 + style.wearing * other.stake / (hp + table.healing));
        }
        let harm = dealt
            + other.stake * (style.wearing * dealt / hp + style.finishing * knockout)
            + (1.0 - knockout) * lasting;
        let weight = match (other.is_foe, harm > 0.0) {
            (true, _) => other.sign,
            (false, true) => -FRIENDLY_FIRE as f32,
            (false, false) => -style.support,
        };
        (weight * harm, [dealt, knockout])
    }
}
