//! What a click on the hovered hex would do. The preview and the click share one proposal, so
//! what is shown is what happens.

use super::{DeedPreview, Scene, Selection, draft};
use crate::{
    ai::{self, Adviser},
    battle::{
        Aim, Assumptions, Audience, Command, Deed, Forecast, Plan, Reach, Refusal, Route, Strike,
        Unit, View,
    },
    board::{Direction, Hex, Path, away_from},
    content::{ActionId, FluxPool, Targets, UnitId},
};

#[derive(Clone, Debug, PartialEq)]
pub struct Walk {
    pub unit: UnitId,
    pub path: Path,
    pub route: Route,
    /// The dice given up for Speed first.
    pub dice: FluxPool,
}

impl Walk {
    pub fn commands(&self) -> Vec<Command> {
        // A hero gives up all the dice at once; an enemy pays timeslots one by one.
        let purchases = if self.dice.is_empty() { self.route.price as usize } else { 1 };
        let buy =
            std::iter::repeat_n(Command::BuySpeed { unit: self.unit, dice: self.dice }, purchases);
        buy.chain([Command::Move { unit: self.unit, path: self.path.clone() }]).collect()
    }

    /// The view after it, unless that hangs on a roll.
    pub fn outcome<'a>(&self, view: &View<'a>) -> Option<View<'a>> {
        self.commands().iter().try_fold(view.clone(), |view, command| view.after(command))
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Attack {
    pub walk: Option<Walk>,
    pub strike: Strike,
    pub dice: FluxPool,
    pub forecast: Forecast,
    /// Why it can't be made. The odds are shown all the same.
    pub obstacle: Option<Refusal>,
}

impl Attack {
    pub fn command(&self) -> Command {
        let Strike { user, action, aim, .. } = self.strike;
        Command::Act { unit: user, action, aim, dice: self.dice }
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
    Unreachable(Refusal),
}

/// What follows from the selection, worked out again only when something has changed.
#[derive(bevy::prelude::Resource, Default)]
pub struct Outlook {
    /// Without the pointer, on which only the proposal depends.
    known_for: Option<(u64, bool, Selection)>,
    hovered: Option<Hex>,
    adviser: Adviser,
    pub counsel: super::counsel::Counsel,
    pub reach: Option<Reach>,
    pub proposal: Proposal,
    /// The units that the chosen action, or else any attack, could be used on this turn.
    pub targets: Vec<UnitId>,
    /// The members of the party that could still attack.
    pub can_attack: Vec<UnitId>,
    /// What could be tried on the hex of the Improvise panel, each with what stands in its way.
    pub deeds: Vec<(Deed, Option<Refusal>)>,
    /// The deed that is being drafted, or that may be pushed.
    pub deed: Option<DeedPreview>,
}

impl Outlook {
    pub fn refresh(&mut self, scene: &Scene<'_>, selection: &Selection) {
        let (view, revision, takes_orders) =
            (&scene.view, scene.session.revision(), scene.takes_orders());
        self.counsel.refresh(scene.session, selection.questions, takes_orders, scene.settings.foes);
        let picks = Selection { hovered: None, cursor: None, ..selection.clone() };
        let known = self.known_for.replace((revision, takes_orders, picks));
        let has_new_picks = known != self.known_for || !takes_orders;
        if std::mem::replace(&mut self.hovered, selection.hovered) == selection.hovered
            && !has_new_picks
        {
            return;
        }
        if known.is_none_or(|known| (known.0, known.1) != (revision, takes_orders)) {
            let armed = view
                .units()
                .iter()
                .filter(|unit| takes_orders && self.adviser.has_attack_left(view, unit));
            self.can_attack = armed.map(|unit| unit.id).collect();
        }
        let actor = selection
            .unit
            .map(|id| view.unit(id))
            .filter(|unit| takes_orders && unit.can_act() && !selection.holds_tool());
        if has_new_picks {
            // On a GM's screen too, a path takes no notice of whom the walker can't see.
            self.reach = actor.map(|unit| view.view(Audience::Team(view.team(unit))).reach(unit));
        }
        let planner = actor.zip(self.reach.as_ref()).map(|(unit, reach)| Planner {
            view,
            selection,
            unit,
            reach,
        });
        if has_new_picks {
            self.deeds = planner
                .as_ref()
                .map(|planner| planner.deeds(&mut self.adviser))
                .unwrap_or_default();
            self.deed = planner
                .as_ref()
                .and_then(|planner| planner.drafted(&mut self.adviser))
                .or_else(|| draft::to_push(view, selection, scene.awaits_person()));
            self.targets = planner.as_ref().map(Planner::targets).unwrap_or_default();
        }
        self.proposal = selection.hovered.map_or(Proposal::Nothing, |hex| {
            let order = planner.and_then(|planner| planner.order_at(hex, &mut self.adviser));
            order.unwrap_or_else(|| match view.unit_at(hex) {
                Some(unit)
                    if selection.unit.is_some_and(|id| view.unit(id).party == unit.party) =>
                {
                    Proposal::Select(unit.id)
                }
                Some(unit) => Proposal::Inspect(unit.id),
                None => Proposal::Nothing,
            })
        });
    }
}

pub(super) struct Planner<'a> {
    pub view: &'a View<'a>,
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

    fn targets(&self) -> Vec<UnitId> {
        let is_building =
            self.selection.action.is_some_and(|id| self.view.is_building(self.unit, id));
        if is_building || self.selection.improvising.is_some() {
            return Vec::new();
        }
        let actions: Vec<_> =
            self.selection.action.map_or_else(|| self.plain_attacks().collect(), |id| vec![id]);
        let can_strike = |other: &&Unit| {
            actions.iter().any(|&id| {
                ai::stand_for(self.view, self.reach, self.strike(id, Aim::Unit(other.id))).is_ok()
            })
        };
        self.view.units().iter().filter(can_strike).map(|other| other.id).collect()
    }

    fn order_at(&self, hex: Hex, adviser: &mut Adviser) -> Option<Proposal> {
        let occupant = self.view.unit_at(hex);
        let is_prop = self
            .view
            .terrain_at(hex)
            .is_some_and(|terrain| terrain.is_prop && terrain.ground.cost.is_none());
        if self.selection.improvising.is_some() || (is_prop && self.selection.action.is_none()) {
            return Some(Proposal::Improvise(hex));
        }
        let attack = match self.selection.action {
            // A step towards a recipe is paid from its card, and has no target.
            Some(action) if self.view.is_building(self.unit, action) => None,
            Some(action) => self.chosen_attack(action, hex),
            None => occupant.and_then(|foe| self.best_attack(foe, adviser)),
        };
        match attack {
            Some(attack) => Some(Proposal::Attack(Box::new(attack))),
            None if occupant.is_some_and(|unit| unit.is_up()) => None,
            None => match (self.walk_to(hex, FluxPool::EMPTY), occupant) {
                (Some(walk), _) => Some(Proposal::Walk(walk)),
                (None, Some(_)) => None,
                (None, None) if self.view.is_immobile(self.unit) => {
                    Some(Proposal::Unreachable(Refusal::Immobile))
                }
                (None, None) => self
                    .view
                    .board()
                    .ground(hex)
                    .cost
                    .map(|_| Proposal::Unreachable(Refusal::OutOfRange)),
            },
        }
    }

    pub fn walk_to(&self, hex: Hex, reserved: FluxPool) -> Option<Walk> {
        let (route, path) =
            (self.reach.route(hex)?, self.reach.path(hex).filter(|path| !path.is_empty())?);
        let dice = self.selection.dice_for_speed(self.view, self.unit, route.price, reserved);
        Some(Walk { unit: self.unit.id, path, route, dice })
    }

    fn chosen_attack(&self, id: ActionId, hex: Hex) -> Option<Attack> {
        let (action, occupant) = (&self.view.content()[id], self.view.unit_at(hex));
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
                stands.min_by_key(|(_, route)| (route.price, route.hazards, route.speed))
            });
            return Some(
                self.attack_from(Ok(lined_up.map_or(pointed, |(strike, _)| strike)), pointed),
            );
        }
        let aim =
            if action.targets == Targets::Hex { Aim::Hex(hex) } else { Aim::Unit(occupant?.id) };
        self.view.check_target(self.strike(id, aim)).ok()?;
        Some(self.attack(self.strike(id, aim)))
    }

    fn best_attack(&self, foe: &Unit, adviser: &mut Adviser) -> Option<Attack> {
        let strikes = self.plain_attacks().map(|id| self.strike(id, Aim::Unit(foe.id)));
        let usable = strikes.filter(|&strike| {
            self.view.check_target(strike).is_ok()
                && self.view.check_usable(self.unit, strike.action).is_ok()
        });
        let ranked = usable.map(|strike| {
            let stand = ai::stand_for(self.view, self.reach, strike).ok();
            // Choosing by a foe's hidden numbers would give them away.
            let from = stand.map_or(strike.from, |(hex, _)| hex);
            let worth = if self.view.knows_stats(foe) {
                adviser.worth(self.view, Strike { from, ..strike })
            } else {
                0.0
            };
            let (cost, timeslots) = self.view.price(self.unit, strike.action);
            let price = cost.total() + timeslots + stand.map_or(0, |(_, route)| route.price);
            (strike, stand.is_some(), worth / f64::from(price))
        });
        let best = ranked.min_by(|a, b| b.1.cmp(&a.1).then(b.2.total_cmp(&a.2)))?;
        Some(self.attack(best.0))
    }

    fn attack(&self, strike: Strike) -> Attack {
        let stand = ai::stand_for(self.view, self.reach, strike);
        self.attack_from(stand.map(|(from, _)| Strike { from, ..strike }), strike)
    }

    /// The strike from where it can be made, or else why not, with the odds from here.
    fn attack_from(&self, placed: Result<Strike, Refusal>, from_here: Strike) -> Attack {
        let strike = placed.unwrap_or(from_here);
        let dice = self.selection.dice_for(self.view, self.unit, strike.action);
        let walk = self.walk_to(strike.from, dice);
        let Strike { user: unit, action, aim, .. } = strike;
        let mut order = walk.as_ref().map(Walk::commands).unwrap_or_default();
        order.push(Command::Act { unit, action, aim, dice });
        let plan = if placed.is_ok() {
            Plan::Order(&order)
        } else {
            Plan::Supposed { strike, target: None }
        };
        let assumptions =
            Assumptions { team: Some(self.view.team(self.unit)), ..Assumptions::default() };
        Attack {
            forecast: self.view.forecast(plan, assumptions),
            walk,
            strike,
            dice,
            obstacle: placed.err(),
        }
    }
}
