//! The AI: it reads its team's projection of a battle, and gives an order.
//!
//! An order depends on the battle and the seed alone. What an [`Ai`] keeps is only caches, so a
//! hint, an undo or a reload changes nothing. No level sees the battle's dice.

mod dice;
mod greedy;
mod hashing;
mod hero_point;
mod improvise;
mod orders;
mod planner;
mod random;
mod rollout;
mod secrets;
mod stand;
mod tactical;
#[cfg(test)]
mod tests;
mod worth;

use std::borrow::Cow;

pub use dice::{affinity_choice, best_store, payment};
pub use improvise::{plain_offer, stands as stands_for_deed};
use orders::{buy_speed, dreaded, goals, improvise_command};
pub use rollout::Threats;
pub use secrets::threats;
use serde::{Deserialize, Serialize};
pub use stand::{stand_covering, stand_for};
pub use tactical::{Act, Choice};
use tactical::{Style, Tactician};

use crate::{
    battle::{Audience, Battle, Command, Decision, Deed, Event, Strike, View},
    content::{FluxPool, PartyId, UnitId},
    dice::{RollSource, SeededDice},
    projection::Lens,
};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Level {
    Random,
    /// `Tactical` with no thought for danger or for concentrating its fire.
    Careless,
    Greedy,
    #[default]
    Tactical,
    Planner,
}

impl Level {
    pub const ALL: [Self; 5] =
        [Self::Random, Self::Careless, Self::Greedy, Self::Tactical, Self::Planner];

    /// To follow "with".
    pub fn play(self) -> String {
        if self == Self::default() {
            "good play".to_owned()
        } else {
            format!("{} play", self.name())
        }
    }

    pub fn name(self) -> &'static str {
        ["random", "careless", "greedy", "tactical", "planner"][self as usize]
    }
}

/// Commands to run in turn, until one is refused or reveals somebody. The first is always legal.
pub type Order = Vec<Command>;

/// Plays battles of one setup.
#[derive(Default)]
pub struct Ai {
    /// By party. One that isn't listed is `Tactical`.
    pub levels: Vec<Level>,
    /// Of the AI's own randomness.
    pub seed: u64,
    tactician: Tactician,
    lens: Lens,
    order: Order,
}

impl Ai {
    pub fn new(levels: Vec<Level>) -> Self {
        Self { levels, ..Self::default() }
    }

    fn level(&self, party: PartyId) -> Level {
        self.levels.get(party.index()).copied().unwrap_or_default()
    }

    /// The order for whoever the battle is waiting for. It is empty once the battle is over.
    pub fn order(&mut self, battle: &Battle) -> &[Command] {
        self.order.clear();
        let Some(party) = battle.deciding_party() else {
            self.order.extend(routine(&mut self.tactician, battle));
            return &self.order;
        };
        let (level, team) = (self.level(party), battle.setup().party(party).team);
        match self.lens.project(battle, team) {
            None => self.think(&View::whole(Cow::Borrowed(battle), Audience::Team(team)), level),
            Some(projection) => self.think_in_the_dark(battle, projection, level),
        }
        &self.order
    }

    /// Puts an order in `view`'s ids into `self.order`.
    fn think(&mut self, view: &View<'_>, level: Level) {
        let (tactician, order) = (&mut self.tactician, &mut self.order);
        match (view.decision(), level) {
            (_, Level::Random) => order.push(random::command(view, self.seed)),
            (Decision::Orders(party), Level::Greedy) => {
                order.push(tactician.greedy.order(view, party));
            }
            (Decision::Orders(party), Level::Planner) => {
                planner::order(tactician, view, party, self.seed, order);
            }
            (Decision::Orders(party), Level::Careless) => {
                tactician.order(view, party, Style::CARELESS, order);
            }
            (Decision::Orders(party), Level::Tactical) => {
                tactician.order(view, party, Style::USUAL, order);
            }
            _ => order.extend(routine(tactician, view)),
        }
    }

    pub fn play(&mut self, battle: &mut Battle, dice: &mut SeededDice, watcher: &mut impl Watcher) {
        carry_out(self.order(battle), battle, dice, watcher);
    }

    /// What the party that is to give orders weighs, with what it picks first. Only the levels
    /// that score their choices have any.
    pub fn weigh(&mut self, battle: &Battle) -> Vec<Choice> {
        let Decision::Orders(party) = battle.decision() else { return Vec::new() };
        let (level, seed) = (self.level(party), self.seed);
        self.weigh_for(battle, party, |tactician, view, party, _| match level {
            Level::Random | Level::Greedy => Vec::new(),
            Level::Careless => tactician.weigh(view, party, Style::CARELESS),
            Level::Tactical => tactician.weigh(view, party, Style::USUAL),
            Level::Planner => planner::weigh(tactician, view, party, seed),
        })
    }

    /// The best few places for `unit` to end its turn on, as the tactical level scores them.
    pub fn weigh_places(&mut self, battle: &Battle, unit: UnitId) -> Vec<Choice> {
        let party = battle.unit(unit).party;
        let style =
            if self.level(party) == Level::Careless { Style::CARELESS } else { Style::USUAL };
        self.weigh_for(battle, party, |tactician, view, party, lens| {
            let Some(unit) = lens.map_or(Some(unit), |lens| lens.in_projection(unit)) else {
                return Vec::new();
            };
            let units = tactician.prepare(view, party);
            tactician.open_way(view, &units);
            tactician.places(view, view.unit(unit), style, 5).to_vec()
        })
    }
}

/// The battle as whoever must decide now sees it, in the same ids. That is enough where the battle
/// is a projection already, as in a rollout.
fn view_for(battle: &Battle) -> View<'_> {
    battle.view(
        battle
            .deciding_party()
            .map_or(Audience::Gm, |party| Audience::Team(battle.setup().party(party).team)),
    )
}

/// The answer to anything but a call for orders, which all the thinking levels share.
fn routine(tactician: &mut Tactician, battle: &Battle) -> Option<Command> {
    let appraiser = &mut tactician.greedy.appraiser;
    Some(match battle.decision() {
        Decision::Over(_) | Decision::Orders(_) => return None,
        Decision::Initiative => Command::RollInitiative,
        Decision::StartTurn => battle.next_opening(),
        Decision::Roll(_) => Command::Roll,
        Decision::React(_) => {
            let (view, reaction) = (view_for(battle), battle.reaction_offer()?);
            let (bearer, strike) =
                (view.unit(reaction.firing.bearer), view.reaction_strike(reaction));
            let dice = payment(&view, bearer, view.price(bearer, strike.action).0, FluxPool::EMPTY);
            let pays = appraiser.strike(&view, strike) >= 0.0;
            Command::React { dice: pays.then_some(dice), always: false }
        }
        Decision::Focus(unit) => {
            let hero = battle.unit(unit);
            Command::Focus {
                unit,
                affinity: battle
                    .only_affinity(hero)
                    .unwrap_or_else(|| affinity_choice(battle, hero)),
            }
        }
        Decision::Push(_) => {
            match improvise::should_push(appraiser, &view_for(battle), battle.attempt_open()?) {
                true => Command::Push { helpers: Vec::new() },
                false => Command::LetGo,
            }
        }
        Decision::HeroPoint(_) => {
            Command::HeroPoint { spend: hero_point::should_spend(appraiser, &view_for(battle)) }
        }
    })
}

/// Follows orders as they are played.
pub trait Watcher {
    fn before(&mut self, _battle: &Battle, _command: &Command) {}
    fn event(&mut self, event: Event);
}

impl<F: FnMut(Event)> Watcher for F {
    fn event(&mut self, event: Event) {
        self(event);
    }
}

/// `dice` must answer every request.
fn carry_out(
    order: &[Command],
    battle: &mut Battle,
    dice: &mut dyn RollSource,
    watcher: &mut impl Watcher,
) {
    for (index, command) in order.iter().enumerate() {
        let mut is_surprised = false;
        watcher.before(battle, command);
        let verdict = battle.execute(command, dice, &mut |event| {
            is_surprised |= event.is_surprise();
            watcher.event(event);
        });
        if let Err(refusal) = verdict {
            assert!(
                index > 0,
                "the AI begins with a legal command, but {command:?} was refused: {refusal}"
            );
        }
        if verdict.is_err() || is_surprised || battle.question().is_some() {
            return;
        }
    }
}

/// Prices single choices for the window's suggestions, in HP. Above 0 is good for the doer's side.
#[derive(Default)]
pub struct Adviser(worth::Appraiser);

impl Adviser {
    pub fn deed_worth(&mut self, view: &View<'_>, deed: Deed) -> f64 {
        view.intent_of(deed).map_or(0.0, |intent| improvise::worth(&mut self.0, view, deed, intent))
    }

    pub fn worth(&mut self, view: &View<'_>, strike: Strike) -> f64 {
        self.0.strike(view, strike)
    }
}
