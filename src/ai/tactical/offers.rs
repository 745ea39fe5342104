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
    board::{Direction, Hex, away_from, distance, in_cone, in_line},
    content::Targets,
};

const MOST_TARGETS: usize = 5;
const MOST_CENTRES: usize = 2;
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
        self.offers.retain(|offer| offer.gain > NEGLIGIBLE);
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

    fn gain_on(&mut self, survey: &Survey<'_>, weapon: Weapon, other: &Other<'_>) -> f32 {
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
        let better = self.walks.find_map(
            grid,
            gap.saturating_sub(ranges.1).max(1)..=most,
            within,
            |_, stop| {
                let is_too_far = |(first, _): (Stop, _)| {
                    stop.speed > first.speed + FLANKING
                        || u32::from(stop.speed) > survey.free_speed
                        || stop.hazards > 0
                };
                if found.is_some_and(is_too_far) {
                    return found;
                }
                match sights.of(grid, survey.battle, stop.hex, mark) {
                    _ if !survey.may_stop(stop) => {}
                    Sight::Blocked => {}
                    Sight::Covered if minds_cover => found = found.or(Some((stop, Sight::Covered))),
                    sight => return Some((stop, sight)),
                }
                None
            },
        );
        better.or(found).map(|(stop, sight)| (self.walks.with_hazards_counted(grid, stop), sight))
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
    fn offer(&mut self, survey: &Survey<'_>, offer: Offer, mark: Hex) {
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

    fn offer_exactly(&mut self, survey: &Survey<'_>, weapon: Weapon, aim: Aim, stop: Stop) {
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
        for way in self.perils(target.hex, weapon.shove) {
            let way = if pulls { way.turned(3) } else { way };
            let serves = |hex| away_from(hex, target.hex) == Some(way);
            if let Some(stop) = self
                .first_stop(
                    survey,
                    weapon.price,
                    Bits::disc(target.hex - survey.me.hex, weapon.range),
                    serves,
                )
                .filter(|stop| survey.battle.board().sees(stop.hex, target.hex))
            {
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

    /// Everybody whom `weapon` could touch, with the gain of touching them.
    fn marks<'s, 'a>(
        &mut self,
        survey: &'s Survey<'a>,
        weapon: Weapon,
    ) -> SmallVec<[(&'s Other<'a>, f32); 12]> {
        let farthest = survey.stride_keeping(weapon.price) + weapon.span() + 2;
        let within = survey.near.iter().take_while(|other| other.gap <= farthest);
        if !weapon.is_friendly && !within.clone().any(|other| other.is_foe) {
            return SmallVec::new();
        }
        within
            .map(|other| (other, survey.style.areas * self.gain_on(survey, weapon, other)))
            .collect()
    }

    fn offer_bursts(&mut self, survey: &Survey<'_>, weapon: Weapon, radius: u32) {
        let (marks, battle) = (self.marks(survey, weapon), survey.battle);
        if weapon.targets == Targets::Own || weapon.range == 0 {
            return self.offer_burst_round_self(survey, weapon, radius, &marks);
        }
        let mut centres = SmallVec::<[(f32, Hex, Aim); 32]>::new();
        let is_aimed_at = |mark: &&(&Other<'_>, f32)| {
            mark.1 > 0.0 && (weapon.targets == Targets::Hex || mark.0.is_foe != weapon.is_friendly)
        };
        for &(mark, _) in marks.iter().filter(is_aimed_at).take(MOST_TARGETS) {
            let spread = if weapon.targets == Targets::Hex { radius.min(2) as i32 } else { 0 };
            let ring = (1..=spread)
                .flat_map(|steps| Hex::NEIGHBORS_COORDS.map(|step| step * steps * survey.facing));
            for centre in [Hex::ZERO].into_iter().chain(ring).map(|offset| mark.hex + offset) {
                let gain: f32 = marks
                    .iter()
                    .filter(|(other, _)| distance(centre, other.hex) <= radius)
                    .map(|mark| mark.1)
                    .sum();
                let is_in_reach = distance(centre, survey.me.hex)
                    <= survey.stride_keeping(weapon.price) + weapon.range;
                if gain > NEGLIGIBLE && is_in_reach && battle.board().ground(centre).cost.is_some()
                {
                    let aim = if weapon.targets == Targets::Hex {
                        Aim::Hex(centre)
                    } else {
                        Aim::Unit(mark.unit.id)
                    };
                    // Of equal centres, the nearest leaves the most Speed.
                    centres.push((
                        gain - 1e-3 * distance(centre, survey.me.hex) as f32,
                        centre,
                        aim,
                    ));
                }
            }
        }
        centres.sort_by(|a, b| b.0.total_cmp(&a.0));
        centres.dedup_by_key(|centre| centre.1);
        let (mut offered, least) = (0, if weapon.is_friendly { 0 } else { radius + 1 });
        for &(_, centre, aim) in centres.iter().take(2 * MOST_CENTRES) {
            let Some((stop, _)) = self.stop_for(
                survey,
                weapon.price,
                centre,
                (least.min(weapon.range), weapon.range),
                false,
            ) else {
                continue;
            };
            let inside = marks.iter().filter(|(other, _)| distance(centre, other.hex) <= radius);
            let mut gain = inside
                .filter(|(other, _)| {
                    self.sights.of(&self.grid, battle, other.hex, centre) != Sight::Blocked
                })
                .map(|mark| mark.1)
                .sum();
            let is_caught = distance(centre, stop.hex) <= radius;
            gain += if is_caught { self.gain_on(survey, weapon, &survey.me) } else { 0.0 };
            self.offer(
                survey,
                Offer {
                    weapon,
                    aim,
                    stop,
                    gain,
                    kind: if is_caught { Kind::Fixed } else { Kind::Centred(centre) },
                },
                centre,
            );
            offered += 1;
            if offered == MOST_CENTRES {
                return;
            }
        }
    }

    fn offer_burst_round_self(
        &mut self,
        survey: &Survey<'_>,
        weapon: Weapon,
        radius: u32,
        marks: &[(&Other<'_>, f32)],
    ) {
        let own = self.gain_on(survey, weapon, &survey.me);
        let gain = |hex| {
            own + marks
                .iter()
                .filter(|(other, _)| distance(hex, other.hex) <= radius)
                .map(|mark| mark.1)
                .sum::<f32>()
        };
        let worth = |stop: Stop| {
            gain(stop.hex) - 0.1 * f32::from(stop.speed) - 4.0 * f32::from(stop.hazards)
        };
        let mut stop = self.walks.here();
        let mut to_beat = worth(stop);
        self.walks.find_map(&self.grid, 1..=survey.free_speed, Bits::ALL, |walks, other| {
            if worth(other) > to_beat && survey.may_stop(other) {
                let other = walks.with_hazards_counted(&self.grid, other);
                if worth(other) > to_beat {
                    (stop, to_beat) = (other, worth(other));
                }
            }
            None::<()>
        });
        if gain(stop.hex) > NEGLIGIBLE || weapon.is_odd {
            let aim = if weapon.targets == Targets::Hex {
                Aim::Hex(stop.hex)
            } else {
                Aim::Unit(survey.me.unit.id)
            };
            self.offer_exactly(survey, weapon, aim, stop);
        }
    }

    fn offer_directed(&mut self, survey: &Survey<'_>, weapon: Weapon) {
        let (marks, battle) = (self.marks(survey, weapon), survey.battle);
        let wanted: SmallVec<[Hex; 4]> =
            marks.iter().filter(|mark| mark.1 > 0.0).take(4).map(|mark| mark.0.hex).collect();
        let covers = if weapon.shape == Shape::Line { in_line } else { in_cone };
        let most = survey.stride_keeping(weapon.price).min(survey.free_speed + 1);
        let mut best: Option<(f32, Offer, Hex)> = None;
        let within = wanted.iter().fold(Bits::NONE, |within, &mark| {
            within | Bits::disc(mark - survey.me.hex, weapon.range)
        });
        let (grid, sights) = (&self.grid, &mut self.sights);
        self.walks.find_map(grid, 0..=most, within, |walks, stop| {
            for &mark in wanted
                .iter()
                .filter(|&&mark| distance(stop.hex, mark) <= weapon.range && survey.may_stop(stop))
            {
                let offset = mark - stop.hex;
                let is_askew = weapon.shape == Shape::Line
                    && offset.x != 0
                    && offset.y != 0
                    && offset.z() != 0;
                let Some(way) = (!is_askew).then(|| away_from(stop.hex, mark)).flatten() else {
                    continue;
                };
                let inside = marks
                    .iter()
                    .filter(|(other, _)| covers(stop.hex, way, weapon.range, other.hex));
                let gain: f32 = inside
                    .filter(|(other, _)| {
                        sights.of(grid, battle, stop.hex, other.hex) != Sight::Blocked
                    })
                    .map(|mark| mark.1)
                    .sum();
                let stop = walks.with_hazards_counted(grid, stop);
                let worth = gain
                    - 0.15 * f32::from(stop.speed)
                    - survey.price_of(stop) as f32
                    - 4.0 * f32::from(stop.hazards);
                if gain > NEGLIGIBLE && best.is_none_or(|best| worth > best.0) {
                    best = Some((
                        worth,
                        Offer { weapon, aim: Aim::Direction(way), stop, gain, kind: Kind::Fixed },
                        mark,
                    ));
                }
            }
            None::<()>
        });
        best.into_iter().for_each(|(_, offer, mark)| self.offer(survey, offer, mark));
    }
}
