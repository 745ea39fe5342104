//! The long way to a goal, to the foes or to where some may hide, by any means: round hazards, over
//! gaps, and through doors, gates and props that can be opened.

use std::sync::Arc;

use smallvec::SmallVec;

use super::{Tactician, chart::Chart, errands::Obstacle, survey::Survey};
use crate::{
    ai::{
        goals,
        hashing::{QuickMap, mix},
    },
    battle::Battle,
    board::{Cell, Field, Going, Ties, distance, hex_at},
};

/// A hazard is gone round if that takes less than this much more Speed, or far more for the weak.
const HAZARD_DETOUR: u32 = 4;
const FEEBLE_HP: f32 = 8.0;
/// What a leap counts for, in Speed.
pub const LEAP: u32 = 3;
/// What is left to go from a hex with no way on.
const NO_WAY: f32 = 500.0;
const MOST_COURSES: usize = 8;
const MOST_LEAPS: usize = 20_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Heading {
    Goal,
    Foes,
    /// For one with nothing but help to give.
    Allies,
    Unseen,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CourseId(usize, pub Heading);

#[derive(Default)]
struct Course {
    key: u64,
    field: Field,
    flies: bool,
}

#[derive(Default)]
pub struct Courses {
    kept: Vec<Course>,
    next: usize,
    /// By walls, cell and reach: where one can leap to.
    leaps: QuickMap<u64, SmallVec<[u32; 6]>>,
}

/// How one unit gets along.
#[derive(Clone, Default)]
pub struct Means {
    pub flies: bool,
    pub is_feeble: bool,
    /// The farthest that it can leap, or 0.
    pub leap: u32,
    /// In order of cell.
    pub obstacles: Arc<[Obstacle]>,
}

impl Means {
    pub fn obstacle(&self, cell: Cell) -> Option<&Obstacle> {
        self.obstacles
            .binary_search_by_key(&cell, |it| it.cell)
            .ok()
            .map(|index| &self.obstacles[index])
    }

    pub fn toll(&self, chart: &Chart, cell: Cell) -> Option<u32> {
        let tile = &chart.tiles[cell];
        let detour = if self.is_feeble { 4 * HAZARD_DETOUR } else { HAZARD_DETOUR };
        match tile.costs[usize::from(self.flies)] {
            0 => self.obstacle(cell).map(|obstacle| obstacle.toll),
            cost => Some(u32::from(cost) + if tile.is_hazard && !self.flies { detour } else { 0 }),
        }
    }
}

struct Crossing<'a> {
    battle: &'a Battle,
    chart: &'a Chart,
    means: &'a Means,
    leaps: &'a mut QuickMap<u64, SmallVec<[u32; 6]>>,
}

impl Crossing<'_> {
    fn landings(&mut self, cell: Cell) -> &[u32] {
        let (board, chart, reach) = (self.battle.board(), self.chart, self.means.leap);
        let is_gap = |next: Cell| chart.tiles[next].costs[0] == 0 && chart.tiles[next].is_clear;
        if reach == 0 || chart.surrounds[cell].open == 0x3f || chart.tiles[cell].costs[0] == 0 {
            return &[];
        }
        self.leaps.entry(mix(chart.walls, (cell as u64) << 16 | u64::from(reach))).or_insert_with(
            || {
                let (from, has_gap) =
                    (chart.hexes[cell], chart.lattice.neighbours(cell).into_iter().any(is_gap));
                let near = board.within(from, if has_gap { reach } else { 0 });
                near.filter(|&to| board.is_leap(from, to) && board.sees(from, to))
                    .map(|to| chart.cell(to) as u32)
                    .collect()
            },
        )
    }
}

impl Going for Crossing<'_> {
    #[inline]
    fn enter(&mut self, cell: Cell) -> Option<u32> {
        self.means.toll(self.chart, cell).map(|toll| toll * Field::STEP)
    }

    #[inline]
    fn leap(&mut self, cell: Cell, mut land: impl FnMut(Cell, u32)) {
        if self.means.leap > 0 {
            self.landings(cell).iter().for_each(|&to| land(to as Cell, LEAP * Field::STEP));
        }
    }
}

impl Courses {
    pub fn weight(&self, id: CourseId, cell: Cell) -> Option<u32> {
        self.kept[id.0].field.weight_at(cell).map(|weight| weight / Field::STEP)
    }

    /// The Speed still to go from `cell`. The search ran the other way, and so has paid for `cell`.
    #[inline]
    pub fn left(&self, id: CourseId, chart: &Chart, cell: Cell) -> f32 {
        let paid = chart.tiles[cell].costs[usize::from(self.kept[id.0].flies)].max(1) - 1;
        self.weight(id, cell).map_or(NO_WAY, |weight| weight.saturating_sub(paid.into()) as f32)
    }

    pub fn is_to_goal(&self, id: CourseId) -> bool {
        id.1 == Heading::Goal
    }

    /// What each hex of the way costs, and the worth of the attacks that wait at its end.
    pub fn pull(&self, id: CourseId, survey: &Survey<'_>, usual: f32) -> [f32; 2] {
        match id.1 {
            Heading::Goal => [survey.me.per_hex, 0.0],
            Heading::Foes => [usual, survey.me.turn * survey.eagerness().min(1.0)],
            Heading::Allies | Heading::Unseen => [usual.max(0.01), 0.0],
        }
    }

    pub fn landings(
        &mut self,
        battle: &Battle,
        chart: &Chart,
        means: &Means,
        cell: Cell,
    ) -> SmallVec<[u32; 6]> {
        Crossing { battle, chart, means, leaps: &mut self.leaps }.landings(cell).into()
    }
}

impl Tactician {
    /// The course for the unit to follow. If a lever must be pulled first, it leads there.
    pub(super) fn steer(&mut self, survey: &Survey<'_>) -> Option<CourseId> {
        let means = self.means(survey);
        let course = self.plot(survey, &means)?;
        let Some(lever) = self.first_obstacle(survey, &means, course).and_then(|it| it.lever())
        else {
            return Some(course);
        };
        let sides = self.chart.lattice.neighbours(lever).into_iter();
        let sides: Vec<_> = sides.filter(|&cell| self.chart.tiles[cell].costs[0] > 0).collect();
        self.course(survey, &means, course.1, lever as u64, |_| sides).or(Some(course))
    }

    /// The course to what the unit is after, if there is a way.
    pub(super) fn plot(&mut self, survey: &Survey<'_>, means: &Means) -> Option<CourseId> {
        let (battle, me) = (survey.battle, survey.me);
        if me.per_hex > 0.0 {
            let cells =
                |chart: &mut Chart| goals(battle, survey.unit).map(|hex| chart.cell(hex)).collect();
            let digest = goals(battle, survey.unit).fold(1, |sum, hex| mix(sum, hex.as_u64()));
            if let found @ Some(_) = self.course(survey, means, Heading::Goal, digest, cells) {
                return found;
            }
        }
        let threats =
            survey.foes.iter().map(|foe| self.almanac.threat(me.look.kind, foe.look.kind));
        let armed = threats
            .filter(|threat| threat.damage() > 0.0)
            .map(|it| [it.range(), it.farthest()])
            .next();
        let mut ranges =
            SmallVec::<[u32; 3]>::from_iter(armed.into_iter().flatten().chain([me.span]));
        ranges.dedup();
        for range in ranges.into_iter().filter(|&range| range > 0 && !survey.foes.is_empty()) {
            if let found @ Some(_) = self.course_to(survey, means, Heading::Foes, range) {
                return found;
            }
        }
        let is_helper = me.span == 0 && !survey.foes.is_empty();
        if is_helper {
            self.course_to(survey, means, Heading::Allies, 1)
        } else {
            self.course_to_the_unseen(survey, means)
        }
    }

    /// To wherever one of a camp is within `range` and in sight.
    fn course_to(
        &mut self,
        survey: &Survey<'_>,
        means: &Means,
        heading: Heading,
        range: u32,
    ) -> Option<CourseId> {
        let (battle, stakes) = (survey.battle, survey.stakes);
        let is_mark = |it: &&super::figure::Figure| {
            it.is_foe == (heading == Heading::Foes) && it.id != survey.me.id
        };
        let marks = || stakes.figures.iter().filter(is_mark);
        let digest = marks().fold(range.into(), |sum, mark| mix(sum, mark.cell as u64));
        self.course(survey, means, heading, digest, |chart| {
            let mut stands = Vec::new();
            for mark in marks() {
                for cell in battle
                    .board()
                    .within(mark.hex, range)
                    .map(|hex| battle.board().lattice().cell(hex))
                {
                    let is_open =
                        chart.tiles[cell].costs[usize::from(means.flies)] > 0 && cell != mark.cell;
                    stands.extend((is_open && chart.sees(battle, cell, mark.cell)).then_some(cell));
                }
            }
            stands
        })
    }

    /// Under fog to the nearest unexplored hex, and else round the map by waypoints.
    fn course_to_the_unseen(&mut self, survey: &Survey<'_>, means: &Means) -> Option<CourseId> {
        let (battle, board) = (survey.battle, survey.battle.board());
        // The battle may be going on for reinforcements, which are better met together.
        let has_just_fought = battle.quiet_rounds() < battle.round().min(2);
        if !battle.rules().fog && (has_just_fought || !survey.foes.is_empty()) {
            return None;
        }
        if let Some(known) = battle.knowledge(battle.team(survey.unit)) {
            let unexplored = board.hexes().filter(|&hex| !known.has_explored(hex));
            let cells: Vec<_> = unexplored.map(|hex| self.chart.cell(hex)).collect();
            let digest = cells.iter().fold(1, |sum, &cell| mix(sum, cell as u64));
            if let found @ Some(_) = self.course(survey, means, Heading::Unseen, digest, |_| cells)
            {
                return found;
            }
        }
        let crossing = (board.columns() + board.rows()) as f32 / 2.0 / survey.me.pace.free.max(2.0);
        let leg = battle.round() / (crossing as u32).max(1);
        let company = if battle.rules().fog { 0 } else { u32::from(survey.me.id.0) };
        let waypoints =
            (0..4).map(|attempt| waypoint(battle, 1 + leg + 7 * company + 31 * attempt));
        let mut cells =
            waypoints.map(|hex| self.chart.cell(hex)).collect::<SmallVec<[_; 4]>>().into_iter();
        cells.find_map(|cell| {
            let is_new = self.chart.tiles[cell].costs[0] > 0
                && distance(self.chart.hexes[cell], survey.me.hex) > 0;
            is_new
                .then(|| self.course(survey, means, Heading::Unseen, cell as u64, |_| vec![cell]))
                .flatten()
        })
    }

    /// `digest` stands for the cells that `ends` gives. `None` if the unit has no way to any.
    fn course(
        &mut self,
        survey: &Survey<'_>,
        means: &Means,
        heading: Heading,
        digest: u64,
        ends: impl FnOnce(&mut Chart) -> Vec<Cell>,
    ) -> Option<CourseId> {
        let (battle, Courses { kept, next, leaps }) = (survey.battle, &mut self.courses);
        let manner = [heading as u32, means.flies.into(), means.is_feeble.into(), means.leap];
        let parts = manner.into_iter().map(u64::from).chain([digest, battle.board().revision()]);
        let obstacles =
            means.obstacles.iter().map(|it| (it.cell as u64) << 16 | u64::from(it.toll));
        let key = parts.chain(obstacles).fold(1, mix);
        let index = kept.iter().position(|course| course.key == key).unwrap_or_else(|| {
            *next = (*next + 1) % MOST_COURSES;
            kept.resize_with(MOST_COURSES, Course::default);
            if leaps.len() > MOST_LEAPS {
                leaps.clear();
            }
            let (ends, course) = (ends(&mut self.chart), &mut kept[*next]);
            let crossing = Crossing { battle, chart: &self.chart, means, leaps };
            course.field.spread(
                self.chart.lattice,
                &ends,
                Field::ANY_WAY,
                Ties::Loose { is_turned: false },
                crossing,
            );
            course.key = key;
            course.flies = means.flies;
            *next
        });
        kept[index].field.weight_at(survey.me.cell).map(|_| CourseId(index, heading))
    }

    pub(super) fn is_feeble(survey: &Survey<'_>) -> bool {
        survey.me.hp <= FEEBLE_HP
    }
}

/// The `number`th of a series of hexes that covers the map evenly.
fn waypoint(battle: &Battle, number: u32) -> crate::board::Hex {
    /// 2^32 over the plastic number and over its square.
    const STEPS: [u32; 2] = [0xc13f_a9a9, 0x91e1_0da5];
    let along =
        |step: u32, size: i32| ((u64::from(step.wrapping_mul(number)) * size as u64) >> 32) as i32;
    hex_at(along(STEPS[0], battle.board().columns()), along(STEPS[1], battle.board().rows()))
}
