//! `tactical`: scored choices from exact tables, weighed against the danger of each hex.
//!
//! A turn has two parts. First the units act one after another, each thinking again after every
//! roll. Then all of them take their places with the Speed that is left, knowing who has fallen.

mod areas;
mod attacks;
mod bits;
mod deeds;
mod grid;
mod offers;
mod places;
mod slope;
mod style;
mod survey;
mod tables;
mod walks;

use std::collections::BTreeMap;

use smallvec::SmallVec;
pub use style::Style;
use survey::Survey;
pub use tables::Tables;
use walks::Stop;

use super::{
    Order, dice::dice_to_keep, goals, greedy::Greedy, improvise_command, payment,
    worth::hazard_harm,
};
use crate::{
    battle::{Aim, Battle, Command, Deed, Unit, View},
    board::{Hex, distance},
    content::{ActionId, Cost, FluxPool, PartyId, UnitId},
};

/// After this many rounds with nobody hurt, the slower and more thorough pathfinder takes over.
const STALEMATE: u32 = 7;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Act {
    Action {
        action: ActionId,
        aim: Aim,
        /// The typed dice that the rest of the turn will want.
        reserved: FluxPool,
    },
    Deed(Deed),
    /// Ends its turn there.
    Stand,
}

/// Something that a unit could do, from some hex. Gain and risk are estimates, in HP.
#[derive(Clone, Copy, Debug)]
pub struct Choice {
    pub unit: UnitId,
    stop: Stop,
    pub act: Act,
    pub gain: f32,
    pub risk: f32,
    /// From the planner: roughly its side's chance to win afterwards.
    pub prospects: Option<f32>,
}

impl Choice {
    fn new(unit: UnitId, stop: Stop, act: Act, gain: f32) -> Self {
        Self { unit, stop, act, gain, risk: 0.0, prospects: None }
    }

    pub(super) fn with_prospects(self, prospects: Option<f32>) -> Self {
        Self { prospects, ..self }
    }

    pub fn hex(&self) -> Hex {
        self.stop.hex
    }

    pub fn score(&self) -> f32 {
        self.gain - self.risk
    }
}

/// Caches for one setup, and lists that are kept so that a decision allocates nothing.
#[derive(Default)]
pub struct Tactician {
    pub greedy: Greedy,
    grid: grid::Grid,
    pub tables: Tables,
    /// By sheet.
    tricks: BTreeMap<u16, Vec<deeds::Trick>>,
    walks: walks::Walks,
    slope: slope::Slope,
    sights: grid::Sights,
    offers: Vec<offers::Offer>,
    choices: Vec<Choice>,
    stops: Vec<Stop>,
    risks: Vec<f32>,
    wounds: Vec<f32>,
}

type Units<'a> = SmallVec<[&'a Unit; 8]>;

/// Whether `unit` has reason to move even with no way to a foe: fire is on it, or about to be.
fn needs_refuge(battle: &Battle, unit: &Unit) -> bool {
    hazard_harm(battle, unit.hex, unit) > 0.0
        || unit.statuses.iter().any(|active| battle.content()[active.status].damage.is_some())
}

impl Tactician {
    pub fn order(&mut self, view: &View<'_>, party: PartyId, style: Style, order: &mut Order) {
        if view.quiet_rounds() > STALEMATE && view.round().is_multiple_of(4) {
            return order.push(self.greedy.order(view, party));
        }
        let units = self.prepare(view, party);
        if let Some((survey, choice)) = self.next_act(view, &units, style) {
            self.write(&survey, choice, order);
        } else if let Some(command) = self.open_way(view, &units) {
            order.push(command);
        } else {
            self.take_places(view, &units, style, &[], order);
        }
    }

    /// The choices behind the next order, with those that it takes first.
    pub fn weigh(&mut self, view: &View<'_>, party: PartyId, style: Style) -> Vec<Choice> {
        let units = self.prepare(view, party);
        if self.next_act(view, &units, style).is_some() {
            self.choices.sort_by(|a, b| b.score().total_cmp(&a.score()));
            return self.choices.clone();
        }
        self.measure_slope(view, &units);
        self.take_places(view, &units, style, &[], &mut Order::new()).into_vec()
    }

    /// The units that can act, in the order to ask them: on from whoever acted last.
    pub(super) fn prepare<'a>(&mut self, battle: &'a Battle, party: PartyId) -> Units<'a> {
        self.grid.follow(battle);
        self.tables.trim();
        let mut units: Units<'a> = battle.members(party).filter(|unit| unit.can_act()).collect();
        // Those with the fewest targets go first, and those with a long range finish off.
        units.sort_by_key(|unit| self.tables.kit_of(battle, unit).span);
        let last = units.iter().position(|unit| Some(unit.id) == battle.last_actor());
        units.rotate_left(last.unwrap_or(0));
        units
    }

    fn next_act<'a>(
        &mut self,
        battle: &'a Battle,
        units: &[&'a Unit],
        style: Style,
    ) -> Option<(Survey<'a>, Choice)> {
        units.iter().find_map(|unit| {
            let survey = self.weigh_unit(battle, unit, style)?;
            let best = self.choices.iter().min_by(|a, b| b.score().total_cmp(&a.score()))?;
            (best.score() > 0.0).then_some((survey, *best))
        })
    }

    /// Puts all that `unit` could do now in `self.choices`, unless it can plainly do nothing.
    fn weigh_unit<'a>(
        &mut self,
        battle: &'a Battle,
        unit: &'a Unit,
        style: Style,
    ) -> Option<Survey<'a>> {
        self.choices.clear();
        if style.resting == Some(unit.id) {
            return None;
        }
        let kit = self.tables.kit(battle, unit);
        let improvises = battle.rules().improvise && !unit.flux.is_empty();
        let is_near_goal =
            || goals(battle, unit).any(|goal| distance(goal, unit.hex) <= battle.stride(unit));
        if battle.funds(unit) < self.tables.kits[kit].cheapest && !improvises && !is_near_goal() {
            return None;
        }
        let survey = self.survey(battle, unit, style, &[]);
        match is_near_goal()
            .then(|| {
                self.first_stop(&survey, 0, bits::Bits::ALL, |hex| {
                    hex != unit.hex && goals(battle, unit).any(|goal| goal == hex)
                })
            })
            .flatten()
        {
            Some(stop) => self.choices.push(Choice::new(unit.id, stop, Act::Stand, 1_000.0)),
            None => self.weigh_attacks(&survey),
        }
        Some(survey)
    }

    /// The best few things that `unit` could do now, each with its order.
    pub(super) fn options(
        &mut self,
        battle: &Battle,
        unit: &Unit,
        style: Style,
        count: usize,
    ) -> Vec<(Choice, Order)> {
        let Some(survey) = self.weigh_unit(battle, unit, style) else { return Vec::new() };
        self.choices.sort_by(|a, b| b.score().total_cmp(&a.score()));
        let with_order = |&choice: &Choice| {
            let mut order = Order::new();
            self.write(&survey, choice, &mut order);
            (choice, order)
        };
        self.choices.iter().take(count).map(with_order).collect()
    }

    pub(super) fn measure_slope(&mut self, battle: &Battle, units: &[&Unit]) {
        let Some(&first) = units.first() else { return };
        let walkers = units.iter().map(|unit| unit.hex);
        match goals(battle, first).next() {
            Some(_) => self.slope.measure(&self.grid, goals(battle, first), walkers),
            None => self.slope.measure(&self.grid, battle.foes(first).map(|foe| foe.hex), walkers),
        }
    }

    /// A command for a unit that can't simply walk to a foe: one must open a door, find a place
    /// to shoot from, or search for the unseen.
    pub(super) fn open_way(&mut self, battle: &Battle, units: &[&Unit]) -> Option<Command> {
        self.measure_slope(battle, units);
        let is_shut_in = |unit: &&&Unit| {
            let keeps_post = battle.sheet(unit).temperament
                == Some(crate::content::Temperament::Guard)
                && battle.quiet_rounds() <= 3;
            !self.slope.is_open_from(self.grid.index(unit.hex))
                && !keeps_post
                && super::dreaded(battle, unit).is_none()
        };
        units.iter().filter(is_shut_in).find_map(|unit| self.greedy.advance(battle, unit))
    }

    /// Ends the turn, after [`Self::measure_slope`]. A unit takes its best place unless `fixed` gives
    /// it another. Returns the places taken.
    pub(super) fn take_places(
        &mut self,
        battle: &Battle,
        units: &[&Unit],
        style: Style,
        fixed: &[(UnitId, Hex)],
        order: &mut Order,
    ) -> SmallVec<[Choice; 8]> {
        let (mut moved, mut taken, mut stored) =
            (SmallVec::<[_; 8]>::new(), SmallVec::new(), Vec::new());
        // Those who can't move any more come first, since the others judge the danger by them.
        let mut units = Units::from(units);
        units.sort_by_cached_key(|unit| (battle.speed_left(unit), unit.id));
        for unit in units {
            let mut spent = FluxPool::EMPTY;
            let can_move = battle.speed_left(unit) > 0 || battle.funds(unit) > 0;
            if can_move
                && (self.slope.is_open_from(self.grid.index(unit.hex))
                    || needs_refuge(battle, unit))
            {
                let survey = self.survey(battle, unit, style, &moved);
                self.choices.clear();
                match fixed.iter().find(|entry| entry.0 == unit.id).and_then(|entry| {
                    self.first_stop(&survey, 0, bits::Bits::ALL, |hex| hex == entry.1)
                }) {
                    Some(stop) => self.choices.push(Choice::new(unit.id, stop, Act::Stand, 0.0)),
                    None => self.weigh_places(&survey, 1),
                }
                if let Some(&choice) = self.choices.first() {
                    spent = self.write(&survey, choice, order);
                    moved.push((unit.id, choice.hex()));
                    taken.push(choice);
                }
            }
            if unit.flux != spent {
                let hero = Unit { flux: unit.flux - spent, ..unit.clone() };
                stored.push((unit.id, dice_to_keep(battle, &hero)));
            }
        }
        order.push(Command::EndTurn { stored });
        taken
    }

    /// The best `count` places for `unit` in the style given, after [`Self::measure_slope`].
    pub(super) fn places(
        &mut self,
        battle: &Battle,
        unit: &Unit,
        style: Style,
        count: usize,
    ) -> &[Choice] {
        let survey = self.survey(battle, unit, style, &[]);
        self.choices.clear();
        self.weigh_places(&survey, count);
        &self.choices
    }

    /// Adds the commands for `choice`, and returns the dice that its walk takes.
    fn write(&self, survey: &Survey<'_>, choice: Choice, order: &mut Order) -> FluxPool {
        let (battle, unit, price) = (survey.battle, survey.me.unit, survey.price_of(choice.stop));
        let (dice, reserved) = match choice.act {
            Act::Action { action, reserved, .. } => {
                (payment(battle, unit, battle.price(unit, action).0, reserved), reserved)
            }
            Act::Deed(deed) => (deed.dice, FluxPool::EMPTY),
            Act::Stand => (FluxPool::EMPTY, FluxPool::EMPTY),
        };
        let mut sold = FluxPool::EMPTY;
        if price > 0 {
            sold = payment(
                battle,
                &Unit { flux: unit.flux - dice, ..unit.clone() },
                Cost { typed: FluxPool::EMPTY, any: price },
                reserved,
            );
            // A hero gives up all the dice at once, and an enemy pays timeslots one by one.
            let purchases = if sold.is_empty() { price as usize } else { 1 };
            order.extend(std::iter::repeat_n(
                Command::BuySpeed { unit: unit.id, dice: sold },
                purchases,
            ));
        }
        if choice.stop.speed > 0 {
            order.push(Command::Move {
                unit: unit.id,
                path: self.walks.path_to(&self.grid, choice.stop),
            });
        }
        order.extend(match choice.act {
            Act::Action { action, .. } if battle.is_building(unit, action) => {
                Some(Command::Build { unit: unit.id, action, dice })
            }
            Act::Action { action, aim, .. } => {
                Some(Command::Act { unit: unit.id, action, aim, dice })
            }
            Act::Deed(deed) => Some(improvise_command(deed)),
            Act::Stand => None,
        });
        sold
    }
}
