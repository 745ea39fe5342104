//! Offers of bursts, lines and cones: where to aim them so that they catch the most.

use smallvec::SmallVec;

use super::{
    Tactician,
    offers::{Hold, Offer},
    survey::{Near, Survey},
    walks::Stop,
    weighing::Mark,
};
use crate::{
    ai::almanac::{Aimed, Means, Ploy, Shape, Stance},
    board::{Direction, Hex, distance, in_cone, in_line},
    content::Side,
};

const MOST_ANCHORS: usize = 4;
const MOST_CENTRES: usize = 2;
/// A line or a cone is tried from this many hexes round the unit at most, and as far out.
const MOST_SIDESTEP: i32 = 8;
const LONGEST_SHAPE: u32 = 16;
const WIDTH: usize = 2 * MOST_SIDESTEP as usize + 1;

/// Somebody whom an area could touch, and the gain of that.
type Catch<'a> = (Near<'a>, f32);
type Catches<'a> = SmallVec<[Catch<'a>; 12]>;

/// Offsets from the user, each with the direction that covers it.
type Spread = Vec<(usize, Hex)>;

/// For aiming lines and cones.
#[derive(Default)]
pub struct Fans {
    /// Each shape with its length, and what it covers in each direction.
    shapes: Vec<((Shape, u32), Spread)>,
    /// For each hex round the unit, the gain in each direction.
    gains: Vec<[f32; 6]>,
}

fn covers(ploy: &Ploy, from: Hex, way: Direction, hex: Hex) -> bool {
    let within = if ploy.shape == Shape::Line { in_line } else { in_cone };
    within(from, way, ploy.range, hex)
}

fn place_of(offset: Hex) -> Option<usize> {
    let [x, y] = (offset + MOST_SIDESTEP).to_array().map(|it| it as usize);
    (x < WIDTH && y < WIDTH).then(|| y * WIDTH + x)
}

impl Tactician {
    /// Everybody else whom `ploy` could touch within `farthest` hexes. It is empty if touching
    /// none of them would be a gain.
    fn catches<'a>(&mut self, survey: &Survey<'a>, ploy: &Ploy, farthest: u32) -> Catches<'a> {
        let (first, second) = match ploy.touches {
            Some(Side::Allies) => (&survey.allies[..], &[][..]),
            Some(Side::Foes) => (&survey.foes[..], &[][..]),
            None => (&survey.foes[..], &survey.allies[..]),
        };
        let mut catches = Catches::new();
        let mut add = |catches: &mut Catches<'a>, near: &Near<'a>| {
            let stance = survey.stance(ploy, near, near.gap.min(ploy.span()));
            catches.push((*near, self.gain_on(survey, ploy, near, stance, survey.me.hex)));
        };
        first.iter().take_while(|it| it.gap <= farthest).for_each(|near| add(&mut catches, near));
        let may_help = ploy.touches.is_none() && ploy.exposure.is_empty() && ploy.shove == 0;
        if catches.iter().any(|catch| catch.1 > 0.0) || may_help {
            let width = 2 * if let Shape::Burst(radius) = ploy.shape { radius } else { ploy.range };
            let count = catches.len();
            for ally in second.iter().take_while(|it| it.gap <= farthest + width) {
                if may_help
                    || catches[..count].iter().any(|it| distance(it.0.hex, ally.hex) <= width)
                {
                    add(&mut catches, ally);
                }
            }
        }
        if catches.iter().all(|catch| catch.1 <= 0.0) {
            catches.clear();
        }
        catches
    }

    /// The gain of catching the user itself.
    fn gain_on_self(&mut self, survey: &Survey<'_>, ploy: &Ploy) -> f32 {
        match ploy.touches {
            Some(Side::Foes) => 0.0,
            _ => self.gain_on(
                survey,
                ploy,
                survey.me,
                survey.stance(ploy, survey.me, 0),
                survey.me.hex,
            ),
        }
    }

    pub(super) fn offer_bursts(&mut self, survey: &Survey<'_>, mut ploy: Ploy, radius: u32) {
        if ploy.aimed == Aimed::Own || ploy.range == 0 {
            return self.offer_round_self(survey, ploy, radius);
        }
        let farthest = survey.stride_keeping(ploy.price) + ploy.range + radius;
        if ploy.is_fluxmancing {
            // On one foe alone, a bolt does better.
            let foes = &survey.foes[..survey.foes.partition_point(|foe| foe.gap <= farthest)];
            let has_company = |foe: &&Near<'_>| {
                foes.iter()
                    .any(|other| other.id != foe.id && distance(other.hex, foe.hex) <= 2 * radius)
            };
            let Some(foe) = foes.iter().find(has_company) else { return };
            let walk = survey.price_of(foe.gap.saturating_sub(ploy.range));
            let Some(woven) = self.weave(survey, ploy, foe, walk) else { return };
            ploy = woven;
        }
        let mut catches = self.catches(survey, &ploy, farthest);
        if ploy.is_earthwork
            || ploy.shapes_ground && catches.is_empty() && !ploy.exposure.is_empty()
        {
            let foes = survey.foes.iter().take_while(|foe| foe.gap <= farthest);
            catches = foes.map(|foe| (*foe, 0.1)).collect();
        }
        if catches.is_empty() {
            return;
        }
        let own = self.own_gain(survey, &ploy, Stance::default());
        let on_self = self.gain_on_self(survey, &ploy);
        let mut best = SmallVec::<[(f32, Hex, Mark); MOST_CENTRES + 1]>::new();
        let may_anchor = |catch: &&Catch<'_>| {
            catch.1 > 0.0 && (ploy.aimed == Aimed::Hex || catch.0.is_foe != ploy.is_friendly())
        };
        for &(anchor, _) in catches.iter().filter(may_anchor).take(MOST_ANCHORS) {
            let near: SmallVec<[(Hex, f32); 8]> = (catches.iter().map(|it| (it.0.hex, it.1)))
                .filter(|it| distance(it.0, anchor.hex) <= 2 * radius)
                .collect();
            let spread = if ploy.aimed == Aimed::Hex { radius.min(2) as i32 } else { 0 };
            let turn = if survey.is_turned { -1 } else { 1 };
            let ring =
                (1..=spread).flat_map(|steps| Hex::NEIGHBORS_COORDS.map(|it| it * steps * turn));
            for centre in [Hex::ZERO].into_iter().chain(ring).map(|offset| anchor.hex + offset) {
                let caught = near.iter().filter(|it| distance(centre, it.0) <= radius);
                let gap = distance(centre, survey.me.hex);
                // Of equal centres, the one that takes the least walking is best.
                let walk = gap.saturating_sub(ploy.range) + (radius + 1).saturating_sub(gap);
                let rank = caught.map(|it| it.1).sum::<f32>() - survey.weights.step * walk as f32;
                let place = best.partition_point(|kept| kept.0 >= rank);
                let is_new = || best.iter().all(|kept| kept.1 != centre);
                let is_open = || self.chart.tile_at(centre).costs[0] > 0 || centre == anchor.hex;
                if place < MOST_CENTRES && gap + radius <= farthest && is_new() && is_open() {
                    let mark = if ploy.aimed == Aimed::Hex {
                        Mark::Hex(centre)
                    } else {
                        Mark::Unit(anchor.id)
                    };
                    best.insert(place, (rank, centre, mark));
                    best.truncate(MOST_CENTRES);
                }
            }
        }
        for (_, hex, mark) in best {
            let centre = self.chart.cell(hex);
            let Some(need) = self.need(survey, &ploy, centre, distance(hex, survey.me.hex)) else {
                continue;
            };
            let (mut gain, mut is_rough) = (own, ploy.travels);
            for (near, worth) in catches.iter().filter(|it| distance(hex, it.0.hex) <= radius) {
                gain +=
                    if self.chart.sees(survey.battle, centre, near.cell) { *worth } else { 0.0 };
                is_rough |= self.stirs(&ploy, near.cell) || self.is_by_peril(&ploy, near);
            }
            let is_caught = radius >= ploy.range || on_self >= 0.0;
            gain += if radius >= ploy.range { on_self } else { 0.0 };
            let gain = if is_rough { self.hoped(survey, &ploy, centre, gain) } else { gain };
            let hold = Hold::Centred { centre, least: if is_caught { 0 } else { radius + 1 } };
            self.add(survey, Offer { ploy, mark, gain, need, hold, stop: None, is_rough });
        }
    }

    fn is_by_peril(&self, ploy: &Ploy, near: &Near<'_>) -> bool {
        ploy.shove > 0 && self.chart.surrounds[near.cell].has_pit
    }

    fn offer_round_self(&mut self, survey: &Survey<'_>, ploy: Ploy, radius: u32) {
        let mark =
            |hex| if ploy.aimed == Aimed::Hex { Mark::Hex(hex) } else { Mark::Unit(survey.me.id) };
        let catches = self.catches(survey, &ploy, survey.free_speed + radius);
        let on_self = self.gain_on_self(survey, &ploy);
        // A deed is not tried for what its higher tiers throw in.
        if catches.is_empty() && on_self <= 0.0 && matches!(ploy.means, Means::Deed { .. }) {
            return;
        }
        let own = on_self + self.own_gain(survey, &ploy, Stance::default());
        let gain = |hex| {
            let caught = catches.iter().filter(|it| distance(hex, it.0.hex) <= radius);
            own + caught.map(|it| it.1).sum::<f32>()
        };
        let ceiling = own + catches.iter().map(|it| it.1.max(0.0)).sum::<f32>();
        if ceiling <= survey.least_yield() * ploy.price as f32 {
            return;
        }
        let (mut stop, mut to_beat) = (survey.here(), gain(survey.me.hex));
        if to_beat < 0.8 * ceiling {
            self.search(survey, survey.free_speed, false);
            for other in self.walks.passed(&self.chart, false) {
                let toll = 2.0 * survey.weights.step * other.speed as f32;
                if other.speed > survey.free_speed || ceiling - toll <= to_beat {
                    break;
                }
                if gain(other.hex) - toll > to_beat && self.walks.may_stop(survey, other) {
                    to_beat = gain(other.hex) - toll;
                    stop = other;
                }
            }
        }
        let inside = catches.iter().filter(|it| distance(stop.hex, it.0.hex) <= radius);
        let seen = inside.filter(|it| self.chart.sees(survey.battle, stop.cell, it.0.cell));
        let gain = own + seen.map(|it| it.1).sum::<f32>();
        self.add(survey, Offer::fixed(ploy, mark(stop.hex), stop, gain));
    }

    pub(super) fn offer_directed(&mut self, survey: &Survey<'_>, ploy: Ploy) {
        let most =
            survey.stride_keeping(ploy.price).min(survey.free_speed + 2).min(MOST_SIDESTEP as u32);
        let catches = self.catches(survey, &ploy, most + ploy.range);
        let Some((stop, way)) = self.best_fan(survey, &ploy, &catches, most) else { return };
        let (mut gain, mut is_rough) = (self.own_gain(survey, &ploy, Stance::default()), false);
        for (near, worth) in catches.iter().filter(|it| covers(&ploy, stop.hex, way, it.0.hex)) {
            gain += if self.chart.sees(survey.battle, stop.cell, near.cell) { *worth } else { 0.0 };
            is_rough |= self.stirs(&ploy, near.cell) || self.is_by_peril(&ploy, near);
        }
        self.add(
            survey,
            Offer { is_rough, ..Offer::fixed(ploy, Mark::Direction(way), stop, gain) },
        );
    }

    fn best_fan(
        &mut self,
        survey: &Survey<'_>,
        ploy: &Ploy,
        catches: &[Catch<'_>],
        most: u32,
    ) -> Option<(Stop, Direction)> {
        if catches.is_empty() {
            return None;
        }
        self.search(survey, most, false);
        let (Fans { shapes, gains }, key) = (&mut self.fans, (ploy.shape, ploy.range));
        let known = shapes.iter().position(|shape| shape.0 == key).unwrap_or_else(|| {
            let hexes = || Hex::ZERO.range(ploy.range.min(LONGEST_SHAPE));
            let covered = |(index, way)| {
                hexes()
                    .filter(move |&hex| covers(ploy, Hex::ZERO, way, hex))
                    .map(move |hex| (index, hex))
            };
            shapes.push((key, Direction::ALL.into_iter().enumerate().flat_map(covered).collect()));
            shapes.len() - 1
        });
        gains.clear();
        gains.resize(WIDTH * WIDTH, [0.0; 6]);
        for (near, gain) in catches {
            let from_me = near.hex - survey.me.hex;
            for &(way, offset) in &shapes[known].1 {
                if let Some(place) = place_of(from_me - offset) {
                    gains[place][way] += gain;
                }
            }
        }
        let ceiling: f32 = catches.iter().map(|catch| catch.1.max(0.0)).sum();
        let (mut best, mut to_beat) = (None, 0.0);
        for stop in self.walks.passed(&self.chart, false).take_while(|stop| stop.speed <= most) {
            let dice = survey.price_of(stop.speed) as f32 * survey.me.turn / survey.me.funds;
            let toll = 2.0 * survey.weights.step * stop.speed as f32 + 0.7 * dice;
            if ceiling - toll <= to_beat {
                break;
            }
            let Some(place) = place_of(stop.hex - survey.me.hex) else { continue };
            for (way, &gain) in Direction::ALL.into_iter().zip(&gains[place]) {
                if gain - toll > to_beat && self.walks.may_stop(survey, stop) {
                    let hidden = |it: &&Catch<'_>| {
                        covers(ploy, stop.hex, way, it.0.hex)
                            && !survey.battle.board().sees(stop.hex, it.0.hex)
                    };
                    let gain = gain - catches.iter().filter(hidden).map(|it| it.1).sum::<f32>();
                    if gain - toll > to_beat {
                        to_beat = gain - toll;
                        best = Some((stop, way));
                    }
                }
            }
        }
        best
    }
}
