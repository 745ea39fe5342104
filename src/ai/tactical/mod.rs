//! `tactical`: every choice is scored by what it does to the side's chance to win.
//!
//! The race (`race.rs`) says what each unit's HP and steps are worth, and the almanac what each ploy
//! does. A turn has two parts. First the units act one after another, each thinking again after
//! every roll. Then all take their places with the Speed that is left, knowing who has fallen.

mod answers;
mod areas;
mod chart;
mod choices;
mod commands;
mod course;
mod danger;
mod errands;
mod figure;
mod offers;
mod places;
mod props;
mod race;
mod reasons;
mod spans;
mod spending;
mod stakes;
mod stands;
mod style;
mod surroundings;
mod survey;
mod tracks;
mod walks;
mod weighing;
mod weights;
mod worth;

use smallvec::SmallVec;
use stakes::Stakes;
pub use style::Style;
use survey::Survey;
use walks::{Occupant, Stop};
pub use weights::{Book, Weights};

use super::{Order, almanac::Almanac, dice::dice_to_keep_of, goals};
use crate::{
    battle::{Battle, Command},
    board::{Cell, Hex, distance},
    content::{FluxPool, PartyId, TeamId, UnitId},
};

/// Caches for the battles of one setup, and lists that are kept so that a decision allocates little.
pub struct Tactician {
    pub book: Book,
    almanac: Almanac,
    chart: chart::Chart,
    spans: spans::Spans,
    courses: course::Courses,
    obstacles: errands::Obstacles,
    /// Lent out while an order is being made.
    stakes: Stakes,
    walks: walks::Walks,
    /// The cells that `walks` has an occupant for.
    occupied: Vec<Cell>,
    offers: Vec<offers::Offer>,
    /// The most that an offer yields for which any dice will do, as often as they last.
    best_yield: f32,
    openings: Vec<spending::Opening>,
    /// The figure that stands in the way of the best offer that nobody could make, with its gain.
    blocker: Option<(f32, usize)>,
    fans: areas::Fans,
    scratch: danger::Scratch,
    lists: places::Lists,
}

/// Places among the figures.
type Members = SmallVec<[usize; 16]>;

impl Tactician {
    pub fn new(battle: &Battle) -> Self {
        Self::with_almanac(Almanac::new(battle.setup()), battle)
    }

    /// For a battle with the same rules and content, on another map or with other units.
    pub fn moved_to(self, battle: &Battle) -> Self {
        Self::with_almanac(self.almanac, battle)
    }

    fn with_almanac(almanac: Almanac, battle: &Battle) -> Self {
        let (chart, mut walks) = (chart::Chart::new(battle), walks::Walks::default());
        walks.occupants = vec![Occupant::Nobody; chart.tiles.len()];
        Self {
            book: Book::fitted(),
            almanac,
            chart,
            walks,
            spans: Default::default(),
            courses: Default::default(),
            obstacles: Default::default(),
            stakes: Default::default(),
            occupied: Vec::new(),
            offers: Vec::new(),
            best_yield: 0.0,
            openings: Vec::new(),
            blocker: None,
            fans: Default::default(),
            scratch: Default::default(),
            lists: Default::default(),
        }
    }

    pub fn order(&mut self, battle: &Battle, party: PartyId, style: Style, order: &mut Order) {
        self.with_stakes(battle, battle.setup().party(party).team, style, |this, stakes| {
            if this.act(battle, stakes, style, order).is_none() {
                this.take_places(battle, stakes, style, &[], order);
            }
        });
    }

    /// From 0 to 1, between two turns.
    pub fn prospects(&mut self, battle: &Battle, team: TeamId) -> f32 {
        /// What having the next turn multiplies the odds by.
        const TEMPO: f32 = 1.6;
        if let Some(outcome) = battle.outcome() {
            return outcome.winner.map_or(0.4, |winner| f32::from(winner == team));
        }
        let is_next =
            battle.next_turn().is_some_and(|next| battle.setup().party(next.1).team == team);
        let odds = self.with_stakes(battle, team, Style::USUAL, |_, stakes| stakes.odds);
        let odds = if is_next { odds * TEMPO } else { odds / TEMPO };
        odds / (1.0 + odds)
    }

    fn with_stakes<T>(
        &mut self,
        battle: &Battle,
        team: TeamId,
        style: Style,
        work: impl FnOnce(&mut Self, &mut Stakes) -> T,
    ) -> T {
        if self.almanac.trim() {
            self.obstacles.clear();
        }
        self.spans.trim();
        self.chart.follow(battle);
        let mut stakes = std::mem::take(&mut self.stakes);
        let leader = battle.units().iter().find(|unit| battle.team(unit) == team);
        let weights =
            style.bend(*leader.map_or(&self.book.heroes, |unit| self.book.of(battle, unit)));
        stakes.assess(&mut self.almanac, &self.chart, (battle, team), &weights, style);
        self.occupied.drain(..).for_each(|cell| self.walks.occupants[cell] = Occupant::Nobody);
        for figure in stakes.figures.iter().filter(|figure| figure.is_up()) {
            self.occupy(figure.cell, if figure.is_foe { Occupant::Foe } else { Occupant::Ally });
        }
        let result = work(self, &mut stakes);
        self.stakes = stakes;
        result
    }

    /// `None` if `unit` is not conscious and on the board.
    fn with_survey<T>(
        &mut self,
        battle: &Battle,
        unit: UnitId,
        style: Style,
        work: impl FnOnce(&mut Self, &Survey<'_>) -> T,
    ) -> Option<T> {
        self.with_stakes(battle, battle.team(battle.unit(unit)), style, |this, stakes| {
            let survey =
                this.survey(battle, stakes, stakes.figure(unit).filter(|it| it.is_up())?, style);
            Some(work(this, &survey))
        })
    }

    fn occupy(&mut self, cell: Cell, occupant: Occupant) {
        self.walks.occupants[cell] = occupant;
        self.occupied.push(cell);
    }

    /// Those who can act, in the order to ask them: on from whoever acted last.
    fn members(battle: &Battle, stakes: &Stakes) -> Members {
        let able = stakes.figures.iter().filter(|it| !it.is_foe && battle.unit(it.id).can_act());
        let mut members: Members = able.map(|figure| figure.index).collect();
        // Those with the fewest targets go first, and those with a long range finish off.
        members.sort_by_key(|&index| stakes.figures[index].span);
        let last =
            members.iter().position(|&it| Some(stakes.figures[it].id) == battle.last_actor());
        members.rotate_left(last.unwrap_or(0));
        members
    }

    /// Writes the next thing to do short of ending the turn, and returns who does it.
    fn act(
        &mut self,
        battle: &Battle,
        stakes: &Stakes,
        style: Style,
        order: &mut Order,
    ) -> Option<UnitId> {
        let members = Self::members(battle, stakes);
        let figures = || members.iter().map(|&index| &stakes.figures[index]);
        for runner in figures().filter(|figure| figure.per_hex > 0.0) {
            let survey = self.survey(battle, stakes, runner, style);
            if let Some(stop) = self.winning_stop(&survey) {
                self.write_walk(&survey, stop, [FluxPool::EMPTY; 2], order);
                return Some(runner.id);
            }
        }
        self.blocker = None;
        let last =
            figures().next().map_or_else(Default::default, |figure| (figure.span, figure.id));
        for figure in figures().filter(|figure| style.resting != Some(figure.id)) {
            let (unit, funds) = (battle.unit(figure.id), battle.funds(battle.unit(figure.id)));
            // One who has had their say, and can store all that they have left, is not asked again.
            let has_had_its_say = (figure.span, figure.id) < last && (funds as f32) < figure.funds;
            let is_done = !style.is_stepwise && has_had_its_say && funds <= battle.storage(unit);
            if is_done || funds < self.almanac.kit(figure.look.kind).cheapest {
                continue;
            }
            let survey = self.survey(battle, stakes, figure, style);
            self.weigh_openings(&survey);
            let worthwhile = self.openings.iter().take_while(|opening| opening.score() > 0.0);
            if let Some((opening, gambit)) =
                worthwhile.filter_map(|it| Some((it, survey.first_step(it)?))).next()
            {
                self.write_opening(&survey, opening, gambit, order);
                return Some(figure.id);
            }
        }
        let (gain, blocker) = self.blocker?;
        let survey = self.survey(battle, stakes, &stakes.figures[blocker], style);
        self.weigh_places(&survey);
        let stays = self.lists.places().next()?.score();
        let aside = self.lists.best(false).filter(|place| place.score() + 2.0 * gain > stays)?;
        self.write_walk(&survey, aside.stop, [FluxPool::EMPTY; 2], order);
        Some(survey.me.id)
    }

    fn winning_stop(&mut self, survey: &Survey<'_>) -> Option<Stop> {
        let (battle, most) = (survey.battle, survey.stride_keeping(0));
        goals(battle, survey.unit).find(|&goal| distance(goal, survey.me.hex) <= most)?;
        let is_goal =
            |hex: Hex| hex != survey.me.hex && goals(battle, survey.unit).any(|goal| goal == hex);
        self.first_stop(survey, (most, most), |_, stop| is_goal(stop.hex))
    }

    /// Ends the turn. A unit takes its best place unless `fixed` gives it another.
    fn take_places(
        &mut self,
        battle: &Battle,
        stakes: &mut Stakes,
        style: Style,
        fixed: &[(UnitId, Hex)],
        order: &mut Order,
    ) {
        let (mut members, mut stored) = (Self::members(battle, stakes), Vec::new());
        // Those who can't get far come first, and the precious last, to shelter behind the others.
        members.sort_by_key(|&index| {
            let figure = &stakes.figures[index];
            (
                figure.is_vital,
                battle.speed_left(battle.unit(figure.id)).min(2),
                (figure.per_hp * 8.0) as u32,
                index,
            )
        });
        for index in members {
            let (unit, mut spent) = (battle.unit(stakes.figures[index].id), FluxPool::EMPTY);
            if battle.stride(unit) > 0 {
                let survey = self.survey(battle, stakes, &stakes.figures[index], style);
                self.weigh_places(&survey);
                let given = fixed.iter().find(|entry| entry.0 == unit.id);
                let given = given
                    .and_then(|entry| self.lists.places().find(|place| place.stop.hex == entry.1));
                if let Some(place) = given.or_else(|| self.lists.best(true)) {
                    spent = self.write_walk(&survey, place.stop, [FluxPool::EMPTY; 2], order);

                    drop(survey);
                    let figure = &mut stakes.figures[index];
                    self.walks.occupants[figure.cell] = Occupant::Nobody;
                    self.occupy(place.stop.cell, Occupant::Ally);
                    figure.hex = place.stop.hex;
                    figure.cell = place.stop.cell;
                }
            }
            stakes.figures[index].is_settled = true;
            if unit.flux != spent {
                stored.push((unit.id, dice_to_keep_of(battle, unit, unit.flux - spent)));
            }
        }
        order.push(Command::EndTurn { stored });
    }
}
