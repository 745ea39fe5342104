//! Ploys that gain nothing in themselves: opening the way, barring it, leaping, and looking round.

use std::sync::Arc;

use smallvec::SmallVec;

use super::{
    Tactician,
    course::{CourseId, Heading, LEAP, Means},
    offers::{Hold, Offer},
    survey::Survey,
    walks::Stop,
    weighing::Mark,
};
use crate::{
    ai::{
        almanac::{self, Aimed, Gambit, GuiseId, Outcome, Ploy, Shape, Stance},
        hashing::QuickMap,
    },
    board::{Cell, Field, Hex, TerrainId, Ties, distance},
    content::On,
    dice::Verdict,
};

/// The Speed that opening something counts for, at the least and for each die or timeslot.
const OPENING: u32 = 2;
const MOST_TOLL: u32 = 40;
const MOST_LISTS: usize = 256;
/// What a barred way holds the foes up by at most, in turns.
const LONGEST_DELAY: f32 = 1.5;

/// A closed hex that a ploy aimed at `subject` opens.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Obstacle {
    pub cell: Cell,
    subject: Cell,
    ploy: Ploy,
    /// In Speed.
    pub toll: u32,
}

/// What a course needs before it can be walked on.
#[derive(Clone, Copy, Debug)]
pub enum Hitch {
    Closed(Obstacle),
    Gap,
}

impl Hitch {
    /// The hex to work, if that is elsewhere than the obstacle.
    pub fn lever(self) -> Option<Cell> {
        let Self::Closed(Obstacle { cell, subject, .. }) = self else { return None };
        (subject != cell).then_some(subject)
    }
}

/// By the board's revision and a kind of unit.
pub type Obstacles = QuickMap<(u64, GuiseId, usize), Arc<[Obstacle]>>;

impl Survey<'_> {
    /// What a plain success of the deed `ploy` on `hex` does to the map.
    fn changes(&self, ploy: &Ploy, hex: Hex) -> Vec<(Hex, TerrainId)> {
        let gambit = self.gambit(ploy, Mark::Hex(hex), hex - Hex::X, 0);
        let landings = gambit.landings(self.battle, Outcome::Verdict(Verdict::Tier1));
        let changes = landings
            .iter()
            .map(|(it, _)| self.battle.ground_changes(&it.payload.effects, &it.ground));
        changes.flatten().collect()
    }

    fn is_possible(&self, ploy: &Ploy, hex: Hex) -> bool {
        match self.gambit(ploy, Mark::Hex(hex), hex, 0) {
            Gambit::Deed(deed) => self.battle.check_possible(deed).is_ok(),
            Gambit::Strike { .. } => true,
        }
    }

    /// What getting on is worth where there is nothing better to do.
    fn errand_worth(&self, course: CourseId, hexes: f32) -> f32 {
        // On the way to a place, a blow that could be struck now still comes first.
        let eagerness =
            self.eagerness().min(1.0) * if course.1 == Heading::Goal { 0.5 } else { 1.0 };
        eagerness * self.me.turn + self.me.per_hex * hexes
    }
}

impl Tactician {
    pub(super) fn means(&mut self, survey: &Survey<'_>) -> Means {
        let (battle, me) = (survey.battle, survey.me);
        let ploys = Arc::clone(&self.almanac.kit(me.look.kind).ploys);
        let key = (battle.board().revision(), me.look.kind, battle.setup().links.len());
        if self.obstacles.len() > MOST_LISTS {
            self.obstacles.clear();
        }
        let mut obstacles = match self.obstacles.get(&key) {
            Some(known) => Arc::clone(known),
            None => {
                let found: Arc<[_]> = self.find_obstacles(survey, &ploys).into();
                Arc::clone(self.obstacles.entry(key).or_insert(found))
            }
        };
        if battle.lost_goals() > 0 {
            let is_open =
                |it: &&Obstacle| survey.is_possible(&it.ploy, self.chart.hexes[it.subject]);
            obstacles = obstacles.iter().filter(is_open).copied().collect();
        }
        let leap = ploys.iter().filter(|ploy| ploy.hops && !me.flies).map(|ploy| ploy.range).max();
        Means {
            flies: me.flies,
            is_feeble: Self::is_feeble(survey),
            leap: leap.unwrap_or(0).min(6),
            obstacles,
        }
    }

    /// In order of cell, and the cheapest way through each first.
    fn find_obstacles(&mut self, survey: &Survey<'_>, ploys: &[Ploy]) -> Vec<Obstacle> {
        let (battle, content, mut found) = (survey.battle, survey.battle.content(), Vec::new());
        let is_closed = |hex: Hex| battle.board().ground(hex).cost.is_none();
        for ploy in ploys.iter().filter(|ploy| ploy.aimed == Aimed::Prop) {
            let almanac::Means::Deed { id, .. } = ploy.means else { continue };
            let On::Terrain(kinds) = &content[id].on else { continue };
            let table = self.almanac.table(
                ploy,
                survey.me.look.kind,
                None,
                survey.me.look.kind,
                Stance::default(),
            );
            let failures = self.almanac[table].odds.iter().filter(|it| !it.0.is_success());
            let toll =
                OPENING * (1 + ploy.price) + (10.0 * failures.map(|it| it.1).sum::<f32>()) as u32;
            let cells = kinds.iter().flat_map(|kind| &self.chart.props[usize::from(kind.0)]);
            for &subject in cells.filter(|&&cell| self.chart.tiles[cell].costs[0] == 0) {
                let at = self.chart.hexes[subject];
                let is_linked = |hex: Hex| {
                    battle.setup().links.iter().any(|link| link.0 == at && link.1.contains(&hex))
                };
                for (hex, to) in survey.changes(ploy, at) {
                    if is_closed(hex)
                        && content[to].ground.cost.is_some()
                        && (hex == at || is_linked(hex))
                    {
                        let detour =
                            if content.is_hazard(to) { 4 * OPENING } else { 0 } + distance(hex, at);
                        found.push(Obstacle {
                            cell: self.chart.cell(hex),
                            subject,
                            ploy: *ploy,
                            toll: toll + detour,
                        });
                    }
                }
            }
        }
        let is_blow = |ploy: &&Ploy| {
            let is_attack = matches!(ploy.means, almanac::Means::Action { id, extra: 0 } if content[id].is_attack());
            is_attack
                && (ploy.aimed, ploy.shape) == (Aimed::Foe, Shape::Single)
                && ploy.repeats
                && !ploy.travels
        };
        if let Some(&ploy) = ploys.iter().filter(is_blow).min_by_key(|ploy| ploy.typed.total()) {
            let damage =
                self.almanac.threat(survey.me.look.kind, survey.me.look.kind).damage().max(1.0);
            for &kind in &self.chart.breakables {
                let Some(prop) =
                    content[kind].breakable.as_ref().filter(|prop| prop.outcome.is_empty())
                else {
                    continue;
                };
                let toll = (OPENING
                    + (5.0 * (prop.hp + 4 * prop.defense.unsigned_abs()) as f32 / damage) as u32)
                    .min(MOST_TOLL);
                let opens = content[kind].ground.cost.is_none()
                    && content[prop.becomes].ground.cost.is_some();
                let cells = self.chart.props[usize::from(kind.0)].iter().filter(|_| opens);
                found.extend(cells.map(|&cell| Obstacle { cell, subject: cell, ploy, toll }));
            }
        }
        found.sort_by_key(|obstacle| (obstacle.cell, obstacle.toll));
        found
    }

    /// The first thing on the unit's course that can't just be walked over.
    pub(super) fn first_obstacle(
        &self,
        survey: &Survey<'_>,
        means: &Means,
        course: CourseId,
    ) -> Option<Hitch> {
        let (mut cell, weight) = (survey.me.cell, |cell| self.courses.weight(course, cell));
        if means.leap == 0 && means.obstacles.is_empty() {
            return None;
        }
        while let Some(left @ 1..) = weight(cell) {
            let steps = self
                .chart
                .lattice
                .neighbours(cell)
                .map(|next| (weight(next).unwrap_or(u32::MAX), next));
            let (lightest, next) = steps.into_iter().min()?;
            if lightest.saturating_add(means.toll(&self.chart, cell)?) > left {
                return Some(Hitch::Gap);
            }
            cell = next;
            if self.chart.tiles[cell].costs[usize::from(means.flies)] == 0 {
                return means
                    .obstacles
                    .iter()
                    .find(|it| it.cell == cell)
                    .copied()
                    .map(Hitch::Closed);
            }
        }
        None
    }

    pub(super) fn offer_errands(&mut self, survey: &Survey<'_>) {
        let ploys = Arc::clone(&self.almanac.kit(survey.me.look.kind).ploys);
        if survey.foes.is_empty() {
            self.offer_to_look(survey, &ploys);
        }
        let has_props = |ploy: &Ploy| {
            ploy.prop_kinds & self.chart.prop_kinds != 0 || !self.chart.breakables.is_empty()
        };
        let is_busy = survey.me.per_hex == 0.0 && self.offers.iter().any(|it| matches!(it.hold, Hold::OnUnit { target, .. } if survey.stakes.figures[target].is_foe));
        if is_busy || !ploys.iter().any(|ploy| ploy.hops || has_props(ploy)) {
            return;
        }
        let quarries = self.quarries(survey);
        if !self.needs_course(survey, &quarries) {
            return;
        }
        let means = self.means(survey);
        let Some(course) = self.plot(survey, &means) else { return };
        match self.first_obstacle(survey, &means, course) {
            Some(Hitch::Closed(obstacle)) => self.offer_to_open(survey, course, obstacle),
            Some(Hitch::Gap) => self.offer_to_leap(survey, &means, course, &ploys),
            None => {}
        }
        let teleports = ploys
            .iter()
            .filter(|ploy| ploy.hops && matches!(ploy.means, almanac::Means::Action { .. }));
        for ploy in teleports.filter_map(|ploy| survey.ready(ploy)) {
            self.offer_to_hop(
                survey,
                ploy,
                course,
                survey.here(),
                survey.battle.board().within(survey.me.hex, ploy.range),
            );
        }
    }

    fn offer_to_open(
        &mut self,
        survey: &Survey<'_>,
        course: CourseId,
        Obstacle { subject, ploy, toll, .. }: Obstacle,
    ) {
        let (Some(ploy), hex) = (survey.ready(&ploy), self.chart.hexes[subject]) else { return };
        let speeds = (survey.free_speed, survey.stride_keeping(ploy.price));
        let stop = self.first_stop(survey, speeds, |chart, stop| {
            distance(stop.hex, hex) <= ploy.range && chart.sees(survey.battle, stop.cell, subject)
        });
        if let Some(stop) = stop {
            let gain =
                survey.errand_worth(course, (toll + stop.speed) as f32 + survey.me.pace.stride);
            self.add(
                survey,
                Offer::fixed(Ploy { repeats: false, ..ploy }, Mark::Hex(hex), stop, gain),
            );
        }
    }

    fn offer_to_leap(
        &mut self,
        survey: &Survey<'_>,
        means: &Means,
        course: CourseId,
        ploys: &[Ploy],
    ) {
        for ploy in ploys.iter().filter(|ploy| ploy.hops).filter_map(|ploy| survey.ready(ploy)) {
            let mut stops = Vec::new();
            self.list_stops(survey, survey.stride_keeping(ploy.price), false, &mut stops);
            let mut best: Option<(u32, Stop, SmallVec<[u32; 6]>)> = None;
            for stop in stops {
                let landings = self.courses.landings(survey.battle, &self.chart, means, stop.cell);
                let left = landings
                    .iter()
                    .filter_map(|&cell| self.courses.weight(course, cell as Cell))
                    .min();
                let total = left.map_or(u32::MAX, |left| left + stop.speed + LEAP);
                if best.as_ref().is_none_or(|(least, ..)| total < *least) {
                    best = Some((total, stop, landings));
                }
            }
            let own = self.courses.weight(course, survey.me.cell).unwrap_or(0);
            if let Some((_, stop, landings)) = best.filter(|best| best.0 <= own + 1) {
                let hexes: SmallVec<[Hex; 8]> =
                    landings.iter().map(|&cell| self.chart.hexes[cell as Cell]).collect();
                self.offer_to_hop(survey, ploy, course, stop, hexes.into_iter());
            }
        }
    }

    /// Onto that of `hexes` which is farthest along the course.
    fn offer_to_hop(
        &mut self,
        survey: &Survey<'_>,
        ploy: Ploy,
        course: CourseId,
        stop: Stop,
        hexes: impl Iterator<Item = Hex>,
    ) {
        let (battle, left) =
            (survey.battle, |hex| self.courses.left(course, &self.chart, self.chart.cell(hex)));
        let mut ahead: Vec<_> = hexes
            .filter(|&hex| left(hex) + 1.0 < left(stop.hex) && !battle.is_hazard(hex))
            .collect();
        ahead.sort_by(|a, b| left(*a).total_cmp(&left(*b)));
        let is_legal = |hex: &Hex| match survey.gambit(&ploy, Mark::Hex(*hex), stop.hex, 0) {
            Gambit::Strike { strike, .. } => battle.check_aim(strike).is_ok(),
            Gambit::Deed(deed) => battle.quote(deed, &[]).is_ok(),
        };
        let Some(to) = ahead.into_iter().find(is_legal) else { return };
        let progress = survey.errand_worth(course, left(survey.me.hex) - left(to) + 1.0);
        let gain = progress + self.own_gain(survey, &ploy, Stance::default()).min(0.0);
        self.add(survey, Offer::fixed(Ploy { repeats: false, ..ploy }, Mark::Hex(to), stop, gain));
    }

    /// Once in a turn, where it knows of no foe.
    fn offer_to_look(&mut self, survey: &Survey<'_>, ploys: &[Ploy]) {
        let has_just_fought = survey.battle.quiet_rounds() < survey.battle.round().min(2);
        let looks = ploys.iter().filter(|ploy| ploy.reveals && ploy.aimed == Aimed::Own);
        let is_due =
            !has_just_fought && survey.eagerness() > 0.0 && survey.funds as f32 >= survey.me.funds;
        for ploy in looks.filter(|_| is_due).filter_map(|ploy| survey.ready(ploy)) {
            self.add(
                survey,
                Offer::anywhere(survey, ploy, Mark::Unit(survey.me.id), survey.me.turn),
            );
        }
    }

    /// A deed that closes the foes' way is worth the turns that it holds them up, where time is on
    /// the unit's side.
    pub(super) fn offer_to_bar(&mut self, survey: &Survey<'_>, ploy: Ploy, props: &[(u32, Cell)]) {
        let (battle, me, camps) = (survey.battle, survey.me, &survey.stakes.camps);
        for &(_, subject) in props.iter().take(3) {
            let at = self.chart.hexes[subject];
            let changes = survey.changes(&ploy, at).into_iter();
            let closed: SmallVec<[Cell; 4]> = changes
                .filter(|it| battle.content()[it.1].ground.cost.is_none())
                .map(|it| self.chart.cell(it.0))
                .collect();
            if closed.is_empty() || survey.foes.is_empty() || !survey.is_possible(&ploy, at) {
                continue;
            }
            let starts: SmallVec<[Cell; 12]> = survey.foes.iter().map(|foe| foe.cell).collect();
            let [before, after] = [false, true].map(|is_barred| {
                let enter = |cell: Cell| match closed.contains(&cell) {
                    true => (!is_barred).then_some(Field::STEP),
                    false => Some(u32::from(self.chart.tiles[cell].costs[0]) * Field::STEP)
                        .filter(|&toll| toll > 0),
                };
                let mut field = Field::default();
                field.spread(
                    self.chart.lattice,
                    &starts,
                    Field::ANY_WAY,
                    Ties::Loose { is_turned: false },
                    enter,
                );
                field
            });
            let stride = camps[1].strides / camps[1].count * Field::STEP as f32;
            let delay = |cell: Cell| match (before.weight_at(cell), after.weight_at(cell)) {
                (Some(before), after) => {
                    ((after.unwrap_or(u32::MAX) - before) as f32 / stride).min(LONGEST_DELAY)
                }
                (None, _) => 0.0,
            };
            let speeds = (survey.free_speed, survey.stride_keeping(ploy.price));
            let serves = |_: &mut _, stop: Stop| {
                (1..=ploy.range).contains(&distance(stop.hex, at))
                    && delay(stop.cell) >= delay(me.cell)
            };
            let Some(stop) = self.first_stop(survey, speeds, serves) else { continue };
            let least = survey
                .allies
                .iter()
                .filter(|ally| ally.is_up())
                .map(|ally| delay(ally.cell))
                .fold(delay(stop.cell), f32::min);
            let gain = camps[0].waiting * least * camps[1].power * camps[0].per_hp;
            self.add(survey, Offer::fixed(ploy, Mark::Hex(at), stop, gain));
        }
    }

    /// What a runner loses by going to `stop` for something else.
    pub(super) fn detour(&mut self, survey: &Survey<'_>, stop: Stop) -> f32 {
        if survey.me.per_hex == 0.0 {
            return 0.0;
        }
        let Some(course) = self.steer(survey).filter(|course| course.1 == Heading::Goal) else {
            return 0.0;
        };
        let left = |cell| self.courses.left(course, &self.chart, cell);
        let walked = stop.speed.min(survey.free_speed) as f32;
        survey.me.per_hex * (left(stop.cell) + walked - left(survey.me.cell))
    }
}
