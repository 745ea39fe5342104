//! Something that a unit could do, as the AI shows it to people.

use super::{Ai, Level, Reason, planner, tactical::Tactician};
use crate::{
    battle::{Aim, Battle, Command, Decision, Deed},
    board::Hex,
    content::{ActionId, UnitId},
};

/// How many other choices are shown beside one that was made.
const OTHERS: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Act {
    Action {
        action: ActionId,
        aim: Aim,
    },
    Deed(Deed),
    /// Ends its turn there.
    Stand,
}

#[derive(Clone, Debug)]
pub struct Choice {
    pub unit: UnitId,
    /// Where it does it.
    pub hex: Hex,
    pub act: Act,
    pub reasons: Vec<Reason>,
    /// From the planner: roughly its side's chance to win afterwards.
    pub prospects: Option<f32>,
}

impl Choice {
    pub(super) fn new(unit: UnitId, hex: Hex, act: Act) -> Self {
        Self { unit, hex, act, reasons: Vec::new(), prospects: None }
    }

    /// The first thing that `order` does, or else the place that it takes each unit to.
    pub(super) fn of_order(battle: &Battle, order: &[Command]) -> Vec<Self> {
        let mut places: Vec<Self> = Vec::new();
        for command in order {
            let (unit, act) = match *command {
                Command::Act { unit, action, aim, .. } => (unit, Act::Action { action, aim }),
                Command::Build { unit, action, .. } => {
                    (unit, Act::Action { action, aim: Aim::Unit(unit) })
                }
                Command::Improvise { deed, .. } => (deed.unit, Act::Deed(deed)),
                Command::Move { unit, ref path } => {
                    places.retain(|place| place.unit != unit);
                    places.extend(path.last().map(|&hex| Self::new(unit, hex, Act::Stand)));
                    continue;
                }
                Command::EndTurn { .. } => {
                    let is_still = |id: UnitId| places.iter().all(|place| place.unit != id);
                    let still =
                        battle.units().iter().filter(|unit| unit.can_act() && is_still(unit.id));
                    let still: Vec<_> =
                        still.map(|unit| Self::new(unit.id, unit.hex, Act::Stand)).collect();
                    places.extend(still);
                    continue;
                }
                _ => continue,
            };
            let place = places.iter().find(|place| place.unit == unit);
            return vec![Self::new(unit, place.map_or(battle.unit(unit).hex, |it| it.hex), act)];
        }
        places
    }

    fn is_like(&self, other: &Self) -> bool {
        let same_deed =
            |one: Deed, other: Deed| (one.intent, one.subject) == (other.intent, other.subject);
        self.unit == other.unit
            && match (self.act, other.act) {
                (Act::Stand, Act::Stand) => self.hex == other.hex,
                (Act::Deed(one), Act::Deed(other)) => same_deed(one, other),
                (one, other) => one == other,
            }
    }
}

/// `made` with their reasons. A single one is followed by what its unit might have done instead.
fn explained(
    tactician: &mut Tactician,
    battle: &Battle,
    level: Level,
    mut made: Vec<Choice>,
) -> Vec<Choice> {
    if let [Choice { unit, act, .. }] = made[..] {
        let style = level.style();
        made.extend(match act {
            Act::Stand => tactician.places(battle, unit, style, OTHERS),
            _ => {
                tactician.options(battle, unit, style, OTHERS).into_iter().map(|it| it.0).collect()
            }
        });
    }
    let mut shown: Vec<Choice> = Vec::new();
    for choice in made {
        if !shown.iter().any(|earlier| earlier.is_like(&choice)) {
            shown.push(Choice { reasons: tactician.reasons(battle, &choice), ..choice });
        }
    }
    shown
}

impl Ai {
    /// What the party that is to give orders would do, and then what else it weighs. If it would end
    /// the turn, that is each unit's place.
    pub fn weigh(&mut self, battle: &Battle) -> Vec<Choice> {
        let Decision::Orders(party) = battle.decision() else { return Vec::new() };
        let (level, seed) = (self.level(party), self.seed);
        let order = if level == Level::Planner { Vec::new() } else { self.order(battle).to_vec() };
        self.weigh_for(battle, party, &order, |tactician, view, party, order| {
            let (made, ends_turn) = match level {
                Level::Planner => planner::weigh(tactician, view, party, seed),
                _ => (
                    Choice::of_order(view, order),
                    matches!(order.last(), Some(Command::EndTurn { .. })),
                ),
            };
            let places = made.len();
            let mut shown = explained(tactician, view, level, made);
            shown.truncate(if ends_turn { places } else { usize::MAX });
            shown
        })
    }

    /// The choice that one unit's `commands` carry out, and then what else it might have done.
    pub fn explain(&mut self, battle: &Battle, commands: &[Command]) -> Vec<Choice> {
        let Decision::Orders(party) = battle.decision() else { return Vec::new() };
        let level = self.level(party);
        self.weigh_for(battle, party, commands, |tactician, view, _, commands| {
            explained(tactician, view, level, Choice::of_order(view, commands))
        })
    }
}
