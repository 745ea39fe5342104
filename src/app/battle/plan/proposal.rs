//! What a click on the hovered hex would do. The preview and the click share one proposal, so
//! what is shown is what happens.

use super::{Preview, Selection, preview::Seer};
use crate::{
    ai::{self, Adviser},
    battle::{Aim, Battle, Command, Deed, Reach, Refusal, Route, Strike, Unit, View},
    board::{Direction, Hex, Path, away_from},
    content::{ActionId, Cost, Effect, FluxPool, Targets, UnitId},
};

#[derive(Clone, Debug, PartialEq)]
pub struct Walk {
    pub unit: UnitId,
    pub path: Path,
    pub route: Route,
    /// The dice given up for Speed first.
    pub dice: FluxPool,
    /// Of the walk alone.
    pub preview: Box<Preview>,
}

impl Walk {
    pub fn commands(&self) -> Vec<Command> {
        walk_commands(self.unit, &self.path, self.route, self.dice)
    }
}

fn walk_commands(unit: UnitId, path: &Path, route: Route, dice: FluxPool) -> Vec<Command> {
    // A hero gives up all the dice at once; an enemy pays timeslots one by one.
    let purchases = if dice.is_empty() { route.price as usize } else { 1 };
    let buy = std::iter::repeat_n(Command::BuySpeed { unit, dice }, purchases);
    buy.chain([Command::Move { unit, path: path.clone() }]).collect()
}

#[derive(Clone, Debug, PartialEq)]
pub struct Attack {
    pub walk: Option<Walk>,
    pub strike: Strike,
    pub dice: FluxPool,
    pub preview: Preview,
    /// The battle with the attacker where the walk ends, in the auras of that place.
    pub there: Battle,
    /// Why it can't be made. The odds are shown all the same.
    pub obstacle: Option<Refusal>,
}

impl Attack {
    pub fn command(&self) -> Command {
        let Strike { user, action, aim, .. } = self.strike;
        Command::Act { unit: user, action, aim, dice: self.dice }
    }
}

/// A deed that takes no roll and no ruling, such as opening a door.
#[derive(Clone, Debug, PartialEq)]
pub struct Routine {
    pub walk: Option<Walk>,
    pub deed: Deed,
}

impl Routine {
    pub fn command(&self) -> Command {
        Command::Improvise { deed: self.deed, helpers: Vec::new(), words: String::new() }
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub enum Proposal {
    #[default]
    Nothing,
    Select(UnitId),
    Inspect(UnitId),
    /// Opens the Improvise panel on a hex.
    Improvise(Hex),
    Walk(Walk),
    Attack(Box<Attack>),
    Routine(Box<Routine>),
    Unreachable(Refusal),
}

pub(super) struct Planner<'a> {
    pub view: &'a View<'a>,
    pub seer: Seer<'a>,
    pub selection: &'a Selection,
    pub unit: &'a Unit,
    pub reach: &'a Reach,
}

impl Planner<'_> {
    fn strike(&self, action: ActionId, aim: Aim) -> Strike {
        Strike { user: self.unit.id, from: self.unit.hex, action, aim }
    }

    /// The actions that a click on a foe may use unasked: those on that foe alone.
    fn plain_attacks(&self) -> impl Iterator<Item = ActionId> {
        self.view.actions(self.unit).iter().copied().filter(|&id| {
            let action = &self.view.content()[id];
            !self.view.is_building(self.unit, id)
                && action.is_attack()
                && action.targets == Targets::Foe
                && action.area.is_none()
        })
    }

    /// The actions that a click may be for.
    fn actions_in_hand(&self) -> Vec<ActionId> {
        match self.selection.action {
            _ if self.selection.improvising.is_some() => Vec::new(),
            Some(id) if self.view.is_building(self.unit, id) => Vec::new(),
            Some(id) => vec![id],
            None => self.plain_attacks().collect(),
        }
    }

    fn can_strike(&self, actions: &[ActionId], aim: Aim) -> bool {
        actions.iter().any(|&id| ai::stand_for(self.view, self.reach, self.strike(id, aim)).is_ok())
    }

    pub fn targets(&self) -> Vec<UnitId> {
        let actions = self.actions_in_hand();
        let units = self.view.units().iter().map(|other| other.id);
        units.filter(|&id| self.can_strike(&actions, Aim::Unit(id))).collect()
    }

    pub fn props(&self) -> Vec<Hex> {
        let mut actions = self.actions_in_hand();
        actions.retain(|&id| self.view.content()[id].targets == Targets::Foe);
        let Some(range) = actions.iter().map(|&id| self.view.range(id)).max() else {
            return Vec::new();
        };
        let near = self.view.board().within(self.unit.hex, self.view.stride(self.unit) + range);
        let is_aimed_at = |&hex: &Hex| self.selection.action.is_some() || self.is_obstacle(hex);
        near.filter(|&hex| self.view.breakable_at(hex).is_some())
            .filter(is_aimed_at)
            .filter(|&hex| self.can_strike(&actions, Aim::Hex(hex)))
            .collect()
    }

    pub fn range(&self) -> Vec<Hex> {
        let view = self.view;
        let from = self.unit.hex;
        let Some(id) = self.selection.action.filter(|&id| view.content()[id].moves.is_some())
        else {
            return Vec::new();
        };
        let is_reached = |&hex: &Hex| match view.content()[id].targets {
            Targets::Hex => view.check_aim(self.strike(id, Aim::Hex(hex))).is_ok(),
            Targets::Foe | Targets::Ally | Targets::Own => {
                view.entry_cost(self.unit, hex).is_some() && view.can_sight(self.unit, from, hex)
            }
        };
        let near = view.board().within(from, view.range(id));
        near.filter(|&hex| hex != from).filter(is_reached).collect()
    }

    /// Whether a click on `hex` can't be meant as a move.
    fn is_obstacle(&self, hex: Hex) -> bool {
        self.view.entry_cost(self.unit, hex).is_none()
    }

    pub fn order_at(&self, hex: Hex, adviser: &mut Adviser) -> Option<Proposal> {
        if self.selection.improvising.is_some() {
            return Some(Proposal::Improvise(hex));
        }
        if self.selection.action.is_none()
            && self.is_obstacle(hex)
            && let Some(routine) = self.routine_at(hex, adviser)
        {
            return Some(Proposal::Routine(Box::new(routine)));
        }
        let occupant = self.view.unit_at(hex);
        let attack = match (self.selection.action, occupant) {
            // A step towards a recipe is paid from its card, and has no target.
            (Some(action), _) if self.view.is_building(self.unit, action) => None,
            (Some(action), _) => self.chosen_attack(action, hex),
            (None, Some(foe)) => self.best_attack(Aim::Unit(foe.id), adviser),
            (None, None) if self.is_obstacle(hex) => self.best_attack(Aim::Hex(hex), adviser),
            (None, None) => None,
        };
        let is_prop = self.view.terrain_at(hex).is_some_and(|terrain| terrain.is_prop)
            && self.is_obstacle(hex)
            && self.selection.action.is_none();
        match attack {
            Some(attack) => Some(Proposal::Attack(Box::new(attack))),
            None if occupant.is_some_and(|unit| unit.is_up()) => None,
            None if is_prop => Some(Proposal::Improvise(hex)),
            None => match (self.walk_to(hex, FluxPool::EMPTY, 0), occupant) {
                (Some(walk), _) => Some(Proposal::Walk(walk)),
                (None, Some(_)) => None,
                (None, None) if self.view.is_immobile(self.unit) => {
                    Some(Proposal::Unreachable(Refusal::Immobile))
                }
                (None, None) if self.is_obstacle(hex) => None,
                (None, None) => Some(Proposal::Unreachable(Refusal::OutOfRange)),
            },
        }
    }

    /// The safest way that leaves what is to be paid on arrival, or failing that the cheapest. That
    /// is the dice `reserved`, or else `price` in dice or timeslots.
    pub fn walk_to(&self, hex: Hex, reserved: FluxPool, price: u32) -> Option<Walk> {
        let unit = self.unit.id;
        let funds = self.view.funds(self.unit);
        let mut spares = funds.saturating_sub(reserved.total().max(price))..=funds;
        let route = spares.find_map(|spare| self.reach.route_for(hex, spare))?;
        let path = self.reach.path_for(hex, route.price).filter(|path| !path.is_empty())?;
        let dice = self.selection.dice_for_speed(self.view, self.unit, route.price, reserved);
        let preview = self.seer.order(unit, None, &walk_commands(unit, &path, route, dice));
        Some(Walk { unit, path, route, dice, preview: Box::new(preview) })
    }

    /// The way to where `deed` is to be done.
    pub fn walk_for(&self, deed: Deed) -> Option<Walk> {
        self.walk_to(
            deed.from,
            deed.dice,
            self.view.intent_of(deed).map_or(0, |intent| intent.price),
        )
    }

    fn chosen_attack(&self, id: ActionId, hex: Hex) -> Option<Attack> {
        let action = &self.view.content()[id];
        let occupant = self.view.unit_at(hex);
        if action.is_directed() {
            let pointed = self.strike(id, Aim::Direction(away_from(self.unit.hex, hex)?));
            let any_way = Direction::ALL.map(|way| self.strike(id, Aim::Direction(way)));
            let foe =
                occupant.filter(|other| other.is_up() && !self.view.are_allies(self.unit, other));
            // A distant foe is walked to, as with any other action.
            let lined_up = foe.filter(|_| !self.view.covers(pointed, hex)).and_then(|_| {
                let stands = any_way.iter().filter_map(|&strike| {
                    let (from, route) =
                        ai::stand_covering(self.view, self.reach, strike, hex).ok()?;
                    Some((Strike { from, ..strike }, route))
                });
                stands.min_by_key(|(_, route)| (route.harm, route.price, route.speed))
            });
            return Some(
                self.attack_from(Ok(lined_up.map_or(pointed, |(strike, _)| strike)), pointed),
            );
        }
        let aims = occupant.map(|unit| Aim::Unit(unit.id)).into_iter().chain([Aim::Hex(hex)]);
        let mut strikes = aims.map(|aim| self.strike(id, aim));
        strikes.find(|&strike| self.view.check_target(strike).is_ok()).map(|it| self.attack(it))
    }

    fn best_attack(&self, aim: Aim, adviser: &mut Adviser) -> Option<Attack> {
        let view = self.view;
        let content = self.view.content();
        let strikes = self.plain_attacks().map(|id| self.strike(id, aim));
        let usable = strikes.filter(|&strike| {
            view.check_target(strike).is_ok() && view.check_usable(self.unit, strike.action).is_ok()
        });
        let ranked = usable.map(|strike| {
            let stand = ai::stand_for(view, self.reach, strike).ok();
            let from = stand.map_or(strike.from, |(hex, _)| hex);
            let worth = match aim {
                Aim::Unit(_) => adviser.worth(view, Strike { from, ..strike }),
                Aim::Hex(_) | Aim::Direction(_) => {
                    let damages = content[strike.action].all_effects().filter_map(Effect::damage);
                    damages.map(|damage| content[damage.dice].mean()).sum()
                }
            };
            let (cost, timeslots) = view.price(self.unit, strike.action);
            let price = cost.total() + timeslots + stand.map_or(0, |(_, route)| route.price);
            (strike, stand.map_or(u32::MAX, |(_, route)| route.harm), worth / f64::from(price))
        });
        // The safest to get to, and of those the best for its price.
        let best = ranked.min_by(|a, b| a.1.cmp(&b.1).then(b.2.total_cmp(&a.2)))?;
        Some(self.attack(best.0))
    }

    fn attack(&self, strike: Strike) -> Attack {
        let stand = ai::stand_for(self.view, self.reach, strike);
        self.attack_from(stand.map(|(from, _)| Strike { from, ..strike }), strike)
    }

    /// The strike from where it can be made, or else why not, with the odds from here.
    fn attack_from(&self, placed: Result<Strike, Refusal>, from_here: Strike) -> Attack {
        let dice = self.selection.dice_for(self.view, self.unit, from_here.action);
        let way = placed.and_then(|strike| {
            let walk = self.walk_to(strike.from, dice, self.view.price(self.unit, strike.action).1);
            // Extra dice may be the very ones that the way there needs.
            let needed = dice.total() + walk.as_ref().map_or(0, |walk| walk.dice.total());
            match needed.saturating_sub(self.unit.flux.total()) {
                0 => Ok((strike, walk)),
                any => Err(Refusal::LacksFlux(Cost { typed: FluxPool::EMPTY, any })),
            }
        });
        let obstacle = way.as_ref().err().copied();
        let (strike, walk) = way.unwrap_or((from_here, None));
        let Strike { user: unit, action, aim, .. } = strike;
        let act = Command::Act { unit, action, aim, dice };
        let preview = match obstacle {
            None => self.seer.order(unit, walk.as_ref(), &[act]),
            Some(_) => self.seer.supposed(strike),
        };
        Attack { there: self.seer.after(walk.as_ref()), walk, strike, dice, preview, obstacle }
    }
}
