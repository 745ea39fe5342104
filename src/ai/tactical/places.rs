//! Where a unit ends its turn: out of harm's way, yet where its next turn can do the most.

use smallvec::SmallVec;

use super::{
    Tactician,
    danger::gather,
    spans::{BEYOND, HORIZON},
    survey::{Near, Survey},
    walks::Stop,
};
use crate::{
    ai::almanac::Rung,
    board::{Cell, Cover, distance},
};

/// How many foes a unit thinks of going for.
const MOST_QUARRIES: usize = 3;
/// Of more stops than this, only some are weighed.
const MOST_STOPS: usize = 40;
/// How many dice that could be stored it gives up for a better place, unless much hangs on that.
const DASH: u32 = 1;
/// Keeps a unit still unless moving gains something.
const FIDGET: f32 = 1e-3;
/// A way that is this much longer than the crow's is left to the course.
const DETOUR: u32 = 5;

#[derive(Clone, Copy, Debug)]
pub struct Place {
    pub stop: Stop,
    pub gain: f32,
    pub risk: f32,
}

impl Place {
    pub fn score(&self) -> f32 {
        self.gain - self.risk
    }
}

/// A foe, and one distance to attack it from.
#[derive(Clone, Copy)]
pub struct Quarry<'a> {
    pub foe: Near<'a>,
    pub rung: Rung,
    /// Of a turn's attacks.
    pub worth: f32,
    pub need: u8,
}

pub type Quarries<'a> = SmallVec<[Quarry<'a>; MOST_QUARRIES + 1]>;

/// Lists with a place for each stop, kept so that weighing allocates nothing.
#[derive(Default)]
pub struct Lists {
    pub stops: Vec<Stop>,
    pub cells: Vec<Cell>,
    pub gains: Vec<f32>,
    pub risks: Vec<f32>,
    needs: Vec<f32>,
    promises: Vec<f32>,
}

impl Lists {
    pub fn places(&self) -> impl Iterator<Item = Place> {
        let scores = self.gains.iter().zip(&self.risks);
        self.stops.iter().zip(scores).map(|(&stop, (&gain, &risk))| Place { stop, gain, risk })
    }

    pub fn best(&self, may_stay: bool) -> Option<Place> {
        let places = self.places().skip(usize::from(!may_stay));
        places.reduce(|best, place| if place.score() > best.score() { place } else { best })
    }
}

impl Survey<'_> {
    /// How much it wants to get at its foes: nothing where time is on its side.
    pub fn eagerness(&self) -> f32 {
        let camp = &self.stakes.camps[0];
        let fighting = (1.0 - camp.waiting - camp.running).max(0.0);
        let share = fighting / (fighting + self.weights.waiting * camp.waiting + camp.running);
        (1.1 * share - 0.1).max(0.0) * (1.0 + self.stakes.impatience)
    }

    /// What each hex of walking costs: beyond its next turn's Speed, and within it.
    fn pulls(&self) -> [f32; 2] {
        let per_hex = self.eagerness() * self.me.turn / self.me.pace.reach().max(1.0);
        [self.weights.pull * per_hex, self.weights.lean * per_hex]
    }

    /// What attacks of some `worth` promise for the next turn, with `need` Speed still to go.
    #[inline]
    fn promise(&self, worth: f32, need: f32, shift: f32, [pull, lean]: [f32; 2]) -> f32 {
        let (pace, weights) = (self.me.pace, &self.weights);
        let beyond = if need > pace.free { need - pace.free } else { 0.0 };
        worth * (weights.aim + weights.idleness * pace.share(need - shift))
            - pull * beyond
            - lean * need
    }
}

impl Tactician {
    /// Scores each place that the unit can get to, in `self.lists`. Its own comes first.
    pub(super) fn weigh_places(&mut self, survey: &Survey<'_>) {
        let (me, mut lists) = (survey.me, std::mem::take(&mut self.lists));
        let quarries = self.quarries(survey);
        let course = self.needs_course(survey, &quarries).then(|| self.steer(survey)).flatten();
        let is_urgent = me.per_hex > 0.0 || me.is_vital || survey.stakes.camps[0].waiting > 0.3;
        let kept =
            if is_urgent { 0 } else { survey.funds.min(survey.storage).saturating_sub(DASH) };
        let dares = course.is_some() || me.is_vital;
        self.list_stops(survey, survey.stride_keeping(kept), dares, &mut lists.stops);
        if lists.stops.len() > MOST_STOPS && !survey.is_stepwise && survey.stakes.siege == 0.0 {
            self.thin_out(survey, &mut lists.stops);
        }
        let Lists { stops, cells, gains, risks, needs, promises } = &mut lists;
        cells.clear();
        cells.extend(stops.iter().map(|stop| stop.cell));
        risks.clear();
        let (unspent, mut charge) = (survey.worth_of_keeping(survey.funds), (0, 0.0));
        for &stop in &*stops {
            if charge.0 != stop.speed {
                let left = survey.funds - survey.price_of(stop.speed);
                // What it could do with dice that are about to be lost is nothing.
                let lost = survey.worth_of_keeping(left.max(survey.storage).min(survey.funds));
                charge = (
                    stop.speed,
                    lost - survey.worth_of_keeping(left).min(unspent) + FIDGET * stop.speed as f32,
                );
            }
            let footing = if self.chart.tiles[stop.cell].is_lively {
                self.footing(survey, stop.cell)
            } else {
                0.0
            };
            risks.push(charge.1 + self.walks.toll(survey, stop) + footing);
        }
        self.add_danger(survey, cells, &[], survey.weights.caution, risks);

        let pulls = survey.pulls();
        gains.clear();
        gains.resize(cells.len(), 0.0);
        if let Some(course) = course {
            let [pull, worth] = self.courses.pull(course, survey, pulls[0]);
            let promise = |cell| {
                survey.promise(
                    worth,
                    self.courses.left(course, &self.chart, cell),
                    0.0,
                    [0.0, pull],
                )
            };
            gains.iter_mut().zip(&*cells).for_each(|(gain, &cell)| *gain = promise(cell));
        }
        if !quarries.is_empty() && course.is_none_or(|course| self.courses.is_to_goal(course)) {
            promises.clear();
            promises.resize(cells.len(), f32::MIN);
            let eagerness = survey.eagerness().min(1.0).max(survey.weights.least_share);
            for Quarry { foe, rung, worth, .. } in &quarries {
                gather(needs, self.spans.needs(&self.chart, foe.cell, me.flies, rung.range), cells);
                let (worth, shift) = (worth * eagerness.sqrt(), self.approach(survey, foe, *rung));
                for (best, &need) in promises.iter_mut().zip(&*needs) {
                    let promise = survey.promise(worth, need.min(HORIZON as f32), shift, pulls);
                    *best = if promise > *best { promise } else { *best };
                }
            }
            gains.iter_mut().zip(&*promises).for_each(|(gain, promise)| *gain += promise);
        }
        self.add_surroundings(survey, stops, gains);
        self.lists = lists;
    }

    /// Keeps a third of the stops on open ground, so that each that goes has a neighbour that stays.
    /// Those of the last step stay too, since a unit so often wants to go as far as it can.
    fn thin_out(&self, survey: &Survey<'_>, stops: &mut Vec<Stop>) {
        let has_marked_hexes = !survey.battle.setup().environment.is_empty();
        stops.retain(|stop| {
            let offset = stop.hex - survey.me.hex;
            (offset.x - offset.y) % 3 == 0
                || stop.speed == survey.free_speed
                || self.chart.surrounds[stop.cell].open.count_ones() <= 3
                || self.chart.tiles[stop.cell].cover == Cover::Inside
                || has_marked_hexes
                || survey.me.per_hex > 0.0
        });
    }

    /// The foes that are most worth going for, the best first.
    pub(super) fn quarries<'a>(&mut self, survey: &Survey<'a>) -> Quarries<'a> {
        let (me, pulls) = (survey.me, survey.pulls());
        let mut ranked = SmallVec::<[(f32, Quarry<'a>); MOST_QUARRIES + 1]>::new();
        let nearest = survey.foes.first().map_or(0, |foe| foe.gap);
        for foe in &survey.foes {
            if foe.gap > nearest + survey.stride_keeping(0) + me.pace.stride as u32 && !foe.is_vital
            {
                continue;
            }
            let threat = self.almanac.threat(me.look.kind, foe.look.kind);
            // One that only hinders still has to get in range.
            let hindering = [Rung { range: me.span, damage: 0.3 * me.power }];
            let rungs =
                if threat.rungs().is_empty() && me.span > 0 { &hindering } else { threat.rungs() };
            for &rung in rungs {
                let worth = rung.damage.min(foe.hp) * foe.per_hp
                    + 0.5 * foe.fall_chance(rung.damage) * foe.per_fall;
                let crow = foe.gap.saturating_sub(rung.range) as f32 - survey.free_speed as f32;
                let rank = survey.promise(worth, crow.max(0.0), 0.0, pulls);
                let place = ranked.partition_point(|kept| kept.0 >= rank);
                if place < MOST_QUARRIES {
                    ranked.insert(place, (rank, Quarry { foe: *foe, rung, worth, need: 0 }));
                    ranked.truncate(MOST_QUARRIES);
                }
            }
        }
        let with_need = |(_, quarry): (f32, Quarry<'a>)| {
            let need = self
                .spans
                .needs(&self.chart, quarry.foe.cell, me.flies, quarry.rung.range)
                .at(me.cell);
            Quarry { need, ..quarry }
        };
        ranked.into_iter().map(with_need).collect()
    }

    /// Whether the maps of Speed round the foes can't show the way, so that a full search must.
    pub(super) fn needs_course(&mut self, survey: &Survey<'_>, quarries: &[Quarry<'_>]) -> bool {
        if survey.me.per_hex > 0.0 {
            return true;
        }
        if survey.eagerness() == 0.0 {
            return false;
        }
        let Some(nearest) = quarries.iter().min_by_key(|quarry| quarry.need) else { return true };
        let is_idle = survey.funds as f32 >= survey.me.funds;
        let crow = nearest.foe.gap.saturating_sub(nearest.rung.range);
        let is_lost = nearest.need == BEYOND || u32::from(nearest.need) >= crow + DETOUR;
        let is_near = u32::from(nearest.need) <= survey.free_speed;
        is_idle
            && (is_lost
                || survey.stakes.impatience > 0.0
                || is_near && !self.chart.sees(survey.battle, survey.me.cell, nearest.foe.cell))
    }

    /// How much nearer `foe` is expected to come by itself.
    fn approach(&mut self, survey: &Survey<'_>, foe: &Near<'_>, own: Rung) -> f32 {
        let theirs = self.almanac.threat(foe.look.kind, survey.me.look.kind);
        let is_coming = theirs.damage() > 0.0 && !foe.is_vital && foe.blockade == 0.0;
        // It stops as soon as it has its own range.
        let useful = if theirs.range() <= own.range + 2 { 1.0 } else { 0.3 };
        let eagerness = f32::from(is_coming) * (1.0 - survey.stakes.camps[1].waiting)
            / (1.0 + survey.stakes.impatience);
        survey.weights.anticipation
            * useful
            * eagerness
            * foe.pace.free.min(distance(foe.hex, survey.me.hex) as f32)
    }
}
