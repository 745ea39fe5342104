//! Offers of bursts, lines and cones: where to aim them so that they catch the most.

use smallvec::SmallVec;

use super::{
    Tactician,
    bits::Bits,
    grid::Sight,
    offers::{Kind, MOST_TARGETS, NEGLIGIBLE, Offer},
    survey::{HAZARD, Other, Survey},
    tables::{Shape, Weapon},
    walks::Stop,
};
use crate::{
    battle::Aim,
    board::{Hex, away_from, distance, in_cone, in_line},
    content::Targets,
};

const MOST_CENTRES: usize = 2;

impl Tactician {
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

    pub(super) fn offer_bursts(&mut self, survey: &Survey<'_>, weapon: Weapon, radius: u32) {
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
            gain(stop.hex) - 0.1 * f32::from(stop.speed) - HAZARD * f32::from(stop.hazards)
        };
        let mut stop = self.walks.here();
        let mut to_beat = worth(stop);
        // Only a hex that catches somebody can be better, unless this one does harm.
        let catching = |within, (other, _): &(&Other<'_>, f32)| {
            within | Bits::disc(other.hex - survey.me.hex, radius)
        };
        let within = if to_beat >= own {
            marks.iter().filter(|mark| mark.1 > 0.0).fold(Bits::NONE, catching)
        } else {
            Bits::ALL
        };
        self.walks.find_map(&self.grid, 1..=survey.free_speed, within, |walks, other| {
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

    pub(super) fn offer_directed(&mut self, survey: &Survey<'_>, weapon: Weapon) {
        let (marks, battle) = (self.marks(survey, weapon), survey.battle);
        let wanted: SmallVec<[Hex; 4]> =
            marks.iter().filter(|mark| mark.1 > 0.0).take(4).map(|mark| mark.0.hex).collect();
        let covers = if weapon.shape == Shape::Line { in_line } else { in_cone };
        let most = survey.stride_keeping(weapon.price).min(survey.free_speed + 1);
        let ceiling: f32 = marks.iter().map(|mark| mark.1.max(0.0)).sum();
        let mut best: Option<(f32, Offer, Hex)> = None;
        let within = wanted.iter().fold(Bits::NONE, |within, &mark| {
            within | Bits::disc(mark - survey.me.hex, weapon.range)
        });
        let (grid, sights) = (&self.grid, &mut self.sights);
        self.walks.find_map(grid, 0..=most, within, |walks, stop| {
            let worth = |gain: f32, stop: Stop| {
                gain - 0.15 * f32::from(stop.speed)
                    - survey.price_of(stop) as f32
                    - HAZARD * f32::from(stop.hazards)
            };
            if best.is_some_and(|best| worth(ceiling, stop) <= best.0) {
                return None;
            }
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
                if best.is_some_and(|best| worth(gain, stop) <= best.0) {
                    continue;
                }
                let stop = walks.with_hazards_counted(grid, stop);
                let worth = worth(gain, stop);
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
