//! Where one unit can walk in this turn, and what the way there does to it.

use smallvec::SmallVec;

use super::{Tactician, chart::Chart, survey::Survey};
use crate::{
    ai::almanac::Peril,
    battle::Practice,
    board::{Cell, Field, Hex, Path, Ties, distance},
    content::Moment,
};

/// A way's damage is counted in these parts of an HP.
const FINENESS: f32 = 8.0;
/// Nobody walks a way that is more likely than this to down them.
const RECKLESS: f32 = 0.5;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Stop {
    pub hex: Hex,
    pub cell: Cell,
    pub speed: u32,
    /// For a way through hazards or past a watchful foe, the HP that the terrain takes.
    pub daring: Option<f32>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Occupant {
    #[default]
    Nobody,
    Ally,
    Foe,
}

/// The ground round a foe that answers a step in or out.
#[derive(Clone, Copy)]
struct Watch {
    centre: Hex,
    radius: u32,
    /// The harm of stepping in, and of stepping out.
    tolls: [f32; 2],
}

#[derive(Default)]
pub struct Walks {
    /// By cell: the conscious.
    pub occupants: Vec<Occupant>,
    /// The ways that keep clear of all harm, and then any ways.
    fields: [Field; 2],
    /// The Speed that each has been searched to, for the present survey.
    searched: [Option<u32>; 2],
    /// The safe search has had to go round something.
    met_harm: bool,
    watches: SmallVec<[Watch; 4]>,
}

impl Walks {
    pub fn forget(&mut self) {
        self.searched = [None; 2];
    }

    /// The hexes searched, nearest first and the unit's own among them, whoever stands there. The
    /// daring ones are only those that no safe way gets to as quickly.
    #[inline]
    pub fn passed<'a>(
        &'a self,
        chart: &'a Chart,
        is_daring: bool,
    ) -> impl Iterator<Item = Stop> + 'a {
        let field = &self.fields[usize::from(is_daring)];
        field.cells().iter().filter_map(move |&cell| {
            let weight = field.weight_at(cell)?;
            let speed = weight / Field::STEP;
            let is_safe =
                || self.fields[0].weight_at(cell).is_some_and(|safe| safe / Field::STEP <= speed);
            let daring = is_daring.then(|| (weight % Field::STEP) as f32 / FINENESS);
            (!is_daring || !is_safe()).then(|| Stop { hex: chart.hexes[cell], cell, speed, daring })
        })
    }

    #[inline]
    pub fn may_stop(&self, survey: &Survey<'_>, stop: Stop) -> bool {
        stop.speed == 0
            || (self.occupants[stop.cell] == Occupant::Nobody
                && survey.dares(stop.hex)
                && stop.daring.is_none_or(|damage| survey.me.fall_chance(damage) <= RECKLESS))
    }

    pub fn path_to(&self, stop: Stop) -> Path {
        self.fields[usize::from(stop.daring.is_some())].path_to(stop.hex).unwrap_or_default()
    }

    /// The harm of the way to `stop`.
    #[inline]
    pub fn toll(&self, survey: &Survey<'_>, stop: Stop) -> f32 {
        match stop.daring.is_none() && (self.watches.is_empty() || stop.speed == 0) {
            true => 0.0,
            false => self.toll_of_path(survey, stop),
        }
    }

    fn toll_of_path(&self, survey: &Survey<'_>, stop: Stop) -> f32 {
        let (me, damage) = (survey.me, stop.daring.unwrap_or(0.0));
        let mut toll = damage.min(me.hp) * me.per_hp + me.fall_chance(damage) * me.per_fall;
        let path = if self.watches.is_empty() { Path::new() } else { self.path_to(stop) };
        for watch in &self.watches {
            let is_inside = |hex: &Hex| distance(*hex, watch.centre) <= watch.radius;
            let steps = || {
                std::iter::once(&me.hex).chain(&path).map(is_inside).zip(path.iter().map(is_inside))
            };
            toll += watch.tolls[0] * f32::from(steps().any(|step| step == (false, true)));
            toll += watch.tolls[1] * f32::from(steps().any(|step| step == (true, false)));
        }
        survey.weights.hazards * toll
    }
}

impl Survey<'_> {
    pub fn here(&self) -> Stop {
        Stop { hex: self.me.hex, cell: self.me.cell, ..Stop::default() }
    }
}

impl Tactician {
    /// Makes sure that the safe ways, or else all ways, are known up to `speed`.
    pub(super) fn search(&mut self, survey: &Survey<'_>, speed: u32, is_daring: bool) {
        if self.walks.searched[usize::from(is_daring)].is_some_and(|done| done >= speed) {
            return;
        }
        if is_daring {
            self.search(survey, speed, false);
            return self.search_daringly(survey, speed);
        }
        if self.walks.searched[0].is_none() {
            self.note_watches(survey);
        }
        let Walks { occupants, fields, watches, .. } = &mut self.walks;
        let (me, chart, mut met_harm) = (survey.me, &self.chart, false);
        let (tiles, occupants) = (chart.tiles.as_slice(), occupants.as_slice());
        let is_watched = |cell: Cell| {
            let is_within = |watch: &Watch, hex| distance(hex, watch.centre) <= watch.radius;
            watches
                .iter()
                .any(|watch| is_within(watch, chart.hexes[cell]) && !is_within(watch, me.hex))
        };
        let has_watches = !watches.is_empty();
        let enter = |cell: Cell| {
            let tile = &tiles[cell];
            let cost = tile.costs[usize::from(me.flies)];
            if cost == 0 || occupants[cell] == Occupant::Foe {
                return None;
            }
            let is_harmful = (tile.is_hazard && !me.flies) || (has_watches && is_watched(cell));
            met_harm |= is_harmful;
            (!is_harmful).then_some(u32::from(cost) * Field::STEP)
        };
        let ties = Ties::Loose { is_turned: survey.is_turned };
        fields[0].spread(chart.lattice, &[me.cell], speed, ties, enter);
        self.walks.met_harm = met_harm;
        self.walks.searched[0] = Some(speed);
    }

    fn search_daringly(&mut self, survey: &Survey<'_>, speed: u32) {
        let (me, rival) = (survey.me, survey.stakes.rival_of(survey.me));
        let Self { almanac, chart, walks, .. } = self;
        let mut known = None;
        let enter = |cell: Cell| {
            let tile = chart.tiles[cell];
            let cost = tile.costs[usize::from(me.flies)];
            let kind = tile.kind.filter(|_| cost > 0 && walks.occupants[cell] != Occupant::Foe)?;
            if !tile.is_hazard {
                return Some(u32::from(cost) * Field::STEP);
            }
            known.take_if(|(last, _)| *last != kind);
            let (_, damage) = known.get_or_insert_with(|| {
                let tread = almanac.peril(me.look.as_target, rival, Peril::Terrain(kind));
                let wound = tread.wound(me.hp);
                let rest = survey.harm(tread, me) - wound[0] * me.per_hp - wound[1] * me.per_fall;
                let damage = tread.mean_damage() + rest.max(0.0) / me.per_hp;
                (kind, (damage * FINENESS).min(Field::STEP as f32 / 8.0) as u32)
            });
            Some(u32::from(cost) * Field::STEP + *damage)
        };
        walks.fields[1].spread(chart.lattice, &[me.cell], speed, Ties::Sorted, enter);
        walks.searched[1] = Some(speed);
    }

    fn note_watches(&mut self, survey: &Survey<'_>) {
        let (battle, me) = (survey.battle, survey.me);
        self.walks.watches.clear();
        let may_answer = |foe: &&super::survey::Near<'_>| {
            (foe.look.listens || battle.rules().opportunity_attacks)
                && foe.gap <= survey.stride_keeping(0) + u32::from(Practice::WIDEST_GAP)
        };
        for foe in survey.foes.iter().filter(may_answer) {
            for (side, moment) in [Moment::FoeEnters, Moment::FoeLeaves].into_iter().enumerate() {
                let triggers = battle.triggers(battle.unit(foe.id), moment);
                let mut radii: SmallVec<[u32; 2]> =
                    triggers.filter_map(|(_, it)| Some(battle.rules().hexes(it.within?))).collect();
                radii.dedup();
                for radius in radii {
                    let gap = radius.clamp(1, Practice::WIDEST_GAP.into()) as u8;
                    let peril = [Peril::Entering(gap), Peril::Leaving(gap)][side];
                    let mut tolls = [0.0; 2];
                    tolls[side] = survey
                        .harm(self.almanac.peril(me.look.as_target, foe.look.as_user, peril), me);
                    let watch = Watch { centre: foe.hex, radius, tolls };
                    self.walks.watches.extend((tolls[side] > 0.0).then_some(watch));
                }
            }
        }
    }

    /// The nearest stop within `most` Speed that `serves`. It takes a daring way only for want of a
    /// safe one. `guess` is the Speed that is likely to be enough.
    #[inline]
    pub(super) fn first_stop(
        &mut self,
        survey: &Survey<'_>,
        (guess, most): (u32, u32),
        mut serves: impl FnMut(&mut Chart, Stop) -> bool,
    ) -> Option<Stop> {
        if serves(&mut self.chart, survey.here()) {
            return Some(survey.here());
        }
        let mut seen = 0;
        for (speed, is_daring) in [(guess.min(most), false), (most, false), (most, true)] {
            if is_daring && !self.walks.met_harm {
                break;
            }
            seen = if is_daring { 0 } else { seen };
            if speed <= seen {
                continue;
            }
            self.search(survey, speed, is_daring);
            let field = &self.walks.fields[usize::from(is_daring)];
            for &cell in field.cells() {
                let weight = field.weight_at(cell).unwrap_or(0);
                let daring = is_daring.then(|| (weight % Field::STEP) as f32 / FINENESS);
                let stop =
                    Stop { hex: self.chart.hexes[cell], cell, speed: weight / Field::STEP, daring };
                if stop.speed > speed {
                    break;
                }
                if stop.speed > seen
                    && serves(&mut self.chart, stop)
                    && self.walks.may_stop(survey, stop)
                {
                    return Some(stop);
                }
            }
            seen = speed;
        }
        None
    }

    /// Every stop within `most` Speed, put in `stops`.
    pub(super) fn list_stops(
        &mut self,
        survey: &Survey<'_>,
        most: u32,
        dares: bool,
        stops: &mut Vec<Stop>,
    ) {
        stops.clear();
        self.search(survey, most, false);
        for is_daring in [false, true] {
            if is_daring {
                // Somebody who is hemmed in by harm has no other way out.
                if !(self.walks.met_harm && (dares || stops.len() <= 2)) {
                    return;
                }
                self.search(survey, most, true);
            }
            let within =
                self.walks.passed(&self.chart, is_daring).take_while(|stop| stop.speed <= most);
            stops.extend(within.filter(|&stop| self.walks.may_stop(survey, stop)));
        }
    }
}
