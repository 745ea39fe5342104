//! Every action that a unit could use now, on whom, and from where.

use smallvec::SmallVec;

use super::{
    Tactician,
    bits::Bits,
    grid::Sight,
    survey::{Other, Survey},
    tables::{Shape, Stance, Weapon},
    walks::Stop,
};
use crate::{
    battle::{Aim, Strike},
    board::{Direction, Hex, away_from, distance},
    content::Targets,
};

pub const MOST_TARGETS: usize = 5;
/// A unit goes this much farther for a shot with no cover, or for its own side of an area.
const FLANKING: u8 = 3;
/// A status for an ally is wasted with no foe within this many hexes.
const ENGAGED: u32 = 9;
/// The chance that a Concord lasts a turn and still finds its target.
const CONCORD_HOLDS: f32 = 0.85;
pub const NEGLIGIBLE: f32 = 1e-4;

#[derive(Clone, Copy)]
pub struct Offer {
    pub weapon: Weapon,
    pub aim: Aim,
    /// The best place for it.
    pub stop: Stop,
    /// From there.
    pub gain: f32,
    pub kind: Kind,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    /// On the one with this number among those near, with its tables without and with cover.
    Single(usize, [usize; 2]),
    /// Its gain holds from wherever the centre is in range and sight, outside the burst.
    Centred(Hex),
    /// Its gain holds from its own stop alone.
    Fixed,
}

impl Tactician {
    pub(super) fn gather_offers(&mut self, survey: &Survey<'_>) {
        let (battle, unit) = (survey.battle, survey.me.unit);
        self.offers.clear();
        for index in 0..self.tables.kits[survey.me.kit].weapons.len() {
            let mut weapon = self.tables.kits[survey.me.kit].weapons[index];
            if weapon.is_limited {
                // A held Concord is finished before any other recipe, which would break it.
                let breaks_concord = battle.content()[weapon.action].potential > 0
                    && unit.concord.is_some_and(|held| held.action != weapon.action);
                if breaks_concord || battle.check_usable(unit, weapon.action).is_err() {
                    continue;
                }
                let (cost, timeslots) = battle.price(unit, weapon.action);
                (weapon.price, weapon.typed) = (cost.total() + timeslots, cost.typed);
            } else if weapon.price > survey.funds || !unit.flux.holds(weapon.typed) {
                continue;
            }
            let first = self.offers.len();
            match weapon.shape {
                Shape::Single => self.offer_singly(survey, weapon),
                Shape::Burst(radius) => self.offer_bursts(survey, weapon, radius),
                Shape::Line | Shape::Cone => self.offer_directed(survey, weapon),
            }
            if weapon.is_limited && battle.is_building(unit, weapon.action) {
                self.offer_step(survey, weapon, first);
            }
        }
        let is_legal = |&Offer { weapon: Weapon { action, .. }, aim, stop, .. }: &Offer| {
            !battle.is_aim_in_doubt(action)
                || battle.is_building(unit, action)
                || battle.check_aim(Strike { user: unit.id, from: stop.hex, action, aim }).is_ok()
        };
        self.offers.retain(|offer| offer.gain > NEGLIGIBLE && is_legal(offer));
    }

    /// A step of a Concord is worth its share, by price, of what the recipe could do now.
    fn offer_step(&mut self, survey: &Survey<'_>, weapon: Weapon, first: usize) {
        let (battle, unit) = (survey.battle, survey.me.unit);
        let best = self.offers.drain(first..).map(|offer| offer.gain).fold(0.0, f32::max);
        let later =
            &battle.content()[weapon.action].delays[battle.steps_paid(unit, weapon.action)..];
        let share = weapon.price as f32
            / (weapon.price + later.iter().map(|step| step.total()).sum::<u32>()) as f32;
        let gain = best * share * CONCORD_HOLDS.powi(later.len() as i32);
        self.offers.push(Offer {
            weapon,
            aim: Aim::Unit(unit.id),
            stop: self.walks.here(),
            gain,
            kind: Kind::Fixed,
        });
    }

    pub(super) fn table_for(
        &mut self,
        survey: &Survey<'_>,
        weapon: Weapon,
        other: &Other<'_>,
        is_covered: bool,
    ) -> usize {
        let stance = Stance { is_covered, faces_taunter: survey.taunter == Some(other.unit.id) };
        self.tables.table(survey.battle, survey.me.unit, weapon.action, other.unit, stance)
    }

    pub(super) fn gain_on(
        &mut self,
        survey: &Survey<'_>,
        weapon: Weapon,
        other: &Other<'_>,
    ) -> f32 {
        let table = self.table_for(survey, weapon, other, false);
        let table = &self.tables.tables[table];
        let is_idle = weapon.is_friendly
            && table.healing == 0.0
            && !survey.near.iter().any(|foe| foe.is_foe && foe.gap <= ENGAGED);
        if is_idle || (weapon.is_friendly && other.is_foe) {
            0.0
        } else {
            survey.gain(table, other, other.unit.hp as f32).0
        }
    }

    /// The cheapest stop that has `mark` within `ranges` and in sight, and better one a little
    /// farther with no cover or hazard in the way.
    pub(super) fn stop_for(
        &mut self,
        survey: &Survey<'_>,
        price: u32,
        mark: Hex,
        ranges: (u32, u32),
        minds_cover: bool,
    ) -> Option<(Stop, Sight)> {
        let (gap, most) = (distance(survey.me.hex, mark), survey.stride_keeping(price));
        if gap > most + ranges.1 {
            return None;
        }
        let (here, mut found) = (self.walks.here(), None);
        if (ranges.0..=ranges.1).contains(&gap) {
            let sight = self.sights.of(&self.grid, survey.battle, here.hex, mark);
            found = (sight != Sight::Blocked).then_some((here, sight));
            if sight == Sight::Open || (sight == Sight::Covered && !minds_cover) {
                return found;
            }
        }
        let offset = mark - here.hex;
        let within = Bits::disc(offset, ranges.1)
            - if ranges.0 > 0 { Bits::disc(offset, ranges.0 - 1) } else { Bits::NONE };
        let (grid, sights) = (&self.grid, &mut self.sights);
        let mut look = |found: &mut Option<(Stop, Sight)>, stop: Stop| {
            let is_too_far = |(first, _): (Stop, _)| {
                stop.speed > first.speed + FLANKING
                    || u32::from(stop.speed) > survey.free_speed
                    || stop.hazards > 0
            };
            if found.is_some_and(is_too_far) {
                return *found;
            }
            match sights.of(grid, survey.battle, stop.hex, mark) {
                _ if !survey.may_stop(stop) => {}
                Sight::Blocked => {}
                Sight::Covered if minds_cover => *found = found.or(Some((stop, Sight::Covered))),
                sight => return Some((stop, sight)),
            }
            None
        };
        let (walks, speeds) = (&mut self.walks, gap.saturating_sub(ranges.1).max(1)..=most);
        let safe = walks.find_safe(grid, speeds.clone(), within, |_, stop| look(&mut found, stop));
        safe.or(found).or_else(|| {
            let daring = walks.find_daring(grid, speeds, within, |_, stop| look(&mut found, stop));
            daring.or(found).map(|(stop, sight)| (walks.with_hazards_counted(grid, stop), sight))
        })
    }

    fn offer_singly(&mut self, survey: &Survey<'_>, weapon: Weapon) {
        let farthest = survey.stride_keeping(weapon.price) + weapon.range;
        let is_target = |(_, other): &(usize, &Other<'_>)| match weapon.targets {
            Targets::Own => other.unit.id == survey.me.unit.id,
            Targets::Hex if weapon.is_odd => other.gap <= farthest,
            _ => other.is_foe != weapon.is_friendly && other.gap <= farthest,
        };
        for (number, other) in survey.with_me().enumerate().filter(is_target).take(MOST_TARGETS) {
            let plain = self.gain_on(survey, weapon, other);
            if plain <= NEGLIGIBLE && !weapon.is_odd && weapon.shove == 0 {
                continue;
            }
            let Some((stop, sight)) = self.stop_for(
                survey,
                weapon.price,
                other.hex,
                (0, weapon.range),
                !weapon.is_friendly,
            ) else {
                continue;
            };
            let open = self.table_for(survey, weapon, other, false);
            let covered = if weapon.range > 1 && !weapon.is_friendly {
                self.table_for(survey, weapon, other, true)
            } else {
                open
            };
            let gain = if sight == Sight::Covered && covered != open {
                survey.gain(&self.tables.tables[covered], other, other.unit.hp as f32).0
            } else {
                plain
            };
            let aim = if weapon.targets == Targets::Hex {
                Aim::Hex(other.hex)
            } else {
                Aim::Unit(other.unit.id)
            };
            self.offer(
                survey,
                Offer { weapon, aim, stop, gain, kind: Kind::Single(number, [open, covered]) },
                other.hex,
            );
            if weapon.shove > 0 && !weapon.is_friendly {
                self.offer_shoves(survey, weapon, aim, other);
            }
        }
    }

    /// Adds `offer`, priced again by the slow appraiser where the ground at `mark` takes part.
    pub(super) fn offer(&mut self, survey: &Survey<'_>, offer: Offer, mark: Hex) {
        let battle = survey.battle;
        let is_stirred = |flux| {
            let stirs = |terrain: &crate::content::Terrain| {
                (terrain.chains && terrain.reaction(flux).is_some())
                    || (battle.rules().improvise && terrain.conducts.contains(&flux))
            };
            battle.terrain_at(mark).is_some_and(stirs)
        };
        if offer.weapon.is_odd || offer.weapon.flux.is_some_and(is_stirred) {
            self.offer_exactly(survey, offer.weapon, offer.aim, offer.stop);
        } else {
            self.offers.push(offer);
        }
    }

    pub(super) fn offer_exactly(
        &mut self,
        survey: &Survey<'_>,
        weapon: Weapon,
        aim: Aim,
        stop: Stop,
    ) {
        let strike = Strike { user: survey.me.unit.id, from: stop.hex, action: weapon.action, aim };
        let gain = self.greedy.appraiser.strike(survey.battle, strike) as f32;
        self.offers.push(Offer {
            weapon: Weapon { repeats: false, ..weapon },
            aim,
            stop,
            gain,
            kind: Kind::Fixed,
        });
    }

    /// The directions in which a pit or a hazard lies within `hexes` of `hex`.
    pub(super) fn perils(&self, hex: Hex, hexes: u32) -> SmallVec<[Direction; 6]> {
        let is_perilous = |way: &Direction| {
            let mut line =
                (1..=hexes.min(4) as i32).map(|steps| self.grid.cell(hex + way.step() * steps));
            line.find(|cell| cell.cost == 0 || cell.is_hazard)
                .is_some_and(|cell| cell.is_pit || cell.is_hazard)
        };
        Direction::ALL.into_iter().filter(is_perilous).collect()
    }

    fn offer_shoves(&mut self, survey: &Survey<'_>, weapon: Weapon, aim: Aim, target: &Other<'_>) {
        let pulls = survey
            .battle
            .shoves(survey.battle.content()[weapon.action].all_effects())
            .iter()
            .all(|shove| shove.pull);
        let ways = self.perils(target.hex, weapon.shove).into_iter();
        let mut stops: SmallVec<[_; 6]> =
            ways.map(|way| (if pulls { way.turned(3) } else { way }, None)).collect();
        if stops.is_empty() {
            return;
        }
        let (grid, within) = (&self.grid, Bits::disc(target.hex - survey.me.hex, weapon.range));
        self.walks.find_map(
            grid,
            0..=survey.stride_keeping(weapon.price),
            within,
            |walks, stop| {
                let way = away_from(stop.hex, target.hex).filter(|_| survey.may_stop(stop))?;
                let unfilled =
                    stops.iter_mut().find(|entry| entry.0 == way && entry.1.is_none())?;
                unfilled.1 = Some(walks.with_hazards_counted(grid, stop));
                stops.iter().all(|entry| entry.1.is_some()).then_some(())
            },
        );
        for stop in stops.into_iter().filter_map(|entry| entry.1) {
            if self.sights.of(&self.grid, survey.battle, stop.hex, target.hex) != Sight::Blocked {
                self.offer_exactly(survey, weapon, aim, stop);
            }
        }
    }

    pub(super) fn first_stop(
        &mut self,
        survey: &Survey<'_>,
        price: u32,
        within: Bits,
        serves: impl Fn(Hex) -> bool,
    ) -> Option<Stop> {
        let speeds = 0..=survey.stride_keeping(price);
        let first = self.walks.find_map(&self.grid, speeds, within, |_, stop| {
            (serves(stop.hex) && survey.may_stop(stop)).then_some(stop)
        });
        first.map(|stop| self.walks.with_hazards_counted(&self.grid, stop))
    }
}
