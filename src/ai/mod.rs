//! The AI: it reads a battle as its party sees it, and gives an order.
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
mod stand;
mod tactical;
#[cfg(test)]
mod tests;
mod worth;

pub use dice::{affinity_choice, best_store, payment};
pub use improvise::{plain_offer, stands as stands_for_deed};
use orders::{buy_speed, dreaded, goals, improvise_command};
pub use rollout::{Threats, threats};
use serde::{Deserialize, Serialize};
pub use stand::{stand_covering, stand_for};
pub use tactical::{Act, Choice};
use tactical::{Style, Tactician};

use crate::{
    battle::{Audience, Battle, Command, Decision, Deed, Event, Strike, View},
    content::{FluxPool, PartyId, UnitId},
    dice::{RollSource, SeededDice},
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
        let level = battle.deciding_party().map(|party| self.level(party));
        match (battle.decision(), level) {
            (_, Some(Level::Random)) => {
                self.order.push(random::command(&view_for(battle), self.seed))
            }
            (Decision::Orders(party), Some(level)) => {
                let (view, tactician, order) =
                    (&view_for(battle), &mut self.tactician, &mut self.order);
                match level {
                    Level::Greedy => order.push(tactician.greedy.order(view, party)),
                    Level::Planner => planner::order(tactician, view, party, self.seed, order),
                    Level::Careless => tactician.order(view, party, Style::CARELESS, order),
                    _ => tactician.order(view, party, Style::USUAL, order),
                }
            }
            _ => self.order.extend(routine(&mut self.tactician, battle)),
        }
        &self.order
    }

    pub fn play(&mut self, battle: &mut Battle, dice: &mut SeededDice, watcher: &mut impl Watcher) {
        carry_out(self.order(battle), battle, dice, watcher);
    }

    /// What the party that is to give orders weighs, with what it picks first. Only the levels
    /// that score their choices have any.
    pub fn weigh(&mut self, battle: &Battle) -> Vec<Choice> {
        let Decision::Orders(party) = battle.decision() else { return Vec::new() };
        let view = view_for(battle);
        match self.level(party) {
            Level::Random | Level::Greedy => Vec::new(),
            Level::Careless => self.tactician.weigh(&view, party, Style::CARELESS),
            Level::Tactical => self.tactician.weigh(&view, party, Style::USUAL),
            Level::Planner => planner::weigh(&mut self.tactician, &view, party, self.seed),
        }
    }

    /// The best few places for `unit` to end its turn on, as the tactical level scores them.
    pub fn weigh_places(&mut self, battle: &Battle, unit: UnitId) -> Vec<Choice> {
        let (view, party) = (view_for(battle), battle.unit(unit).party);
        let style =
            if self.level(party) == Level::Careless { Style::CARELESS } else { Style::USUAL };
        let units = self.tactician.prepare(&view, party);
        self.tactician.open_way(&view, &units);
        self.tactician.places(&view, view.unit(unit), style, 5).to_vec()
    }
}

/// The battle as whoever must decide now sees it.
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
