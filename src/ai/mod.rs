//! The AI: it reads its team's projection of a battle, and gives an order.
//!
//! An order depends on the battle and the seed alone. What an [`Ai`] keeps is only caches, so a
//! hint, an undo or a reload changes nothing. No level sees the battle's dice.

mod adviser;
mod almanac;
mod choice;
mod dice;
mod greedy;
mod hashing;
pub mod menace;
mod offer;
mod orders;
mod planner;
mod random;
mod reason;
mod rollout;
mod secrets;
mod stand;
mod tactical;
#[cfg(test)]
mod tests;
#[cfg(feature = "unstable")]
pub mod training;

use std::borrow::Cow;

pub use adviser::Adviser;
pub use choice::{Act, Choice};
pub use dice::{affinity_choice, best_store, payment};
pub use offer::{plain_offer, safest_stands as stands_for_deed};
use orders::{buy_speed, dreaded, goals, improvise_command};
pub use reason::Reason;
use serde::{Deserialize, Serialize};
pub use stand::{stand_covering, stand_for};
use tactical::{Style, Tactician};

use crate::{
    battle::{Audience, Battle, Command, Decision, Event, View},
    content::PartyId,
    dice::{RollSource, SeededDice},
    platform::{Background, Platform},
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

    fn style(self) -> Style {
        if self == Self::Careless { Style::CARELESS } else { Style::USUAL }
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
    /// `None` until it first has to think.
    tactician: Option<Box<Tactician>>,
    greedy: greedy::Greedy,
    lens: Lens,
    order: Order,
}

impl Ai {
    pub fn new(levels: Vec<Level>) -> Self {
        Self { levels, ..Self::default() }
    }

    /// Readies it for a battle that has the rules and content of the earlier ones, but another map or
    /// other units. What the engine has told it of that content still holds.
    pub fn move_to(&mut self, battle: &Battle) {
        let tactician = self.tactician.take().map(|it| Box::new(it.moved_to(battle)));
        *self = Self { tactician, seed: self.seed, ..Self::new(std::mem::take(&mut self.levels)) };
    }

    fn level(&self, party: PartyId) -> Level {
        self.levels.get(party.index()).copied().unwrap_or_default()
    }

    /// The order for whoever the battle is waiting for. It is empty once the battle is over.
    pub fn order(&mut self, battle: &Battle) -> &[Command] {
        self.order.clear();
        let is_idle = battle.is_roaming() && battle.question().is_none();
        let Some(party) = battle.deciding_party().filter(|_| !is_idle) else {
            self.order.extend(routine(battle));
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
        let (order, held) = (&mut self.order, &mut self.tactician);
        match (view.decision(), level) {
            (_, Level::Random) => order.push(random::command(view, self.seed)),
            (Decision::Focus(_), _) => order.extend(routine(view)),
            (Decision::Orders(party), Level::Greedy) => order.push(self.greedy.order(view, party)),
            (_, Level::Greedy) => order.extend(self.greedy.answer(view)),
            (Decision::Orders(party), Level::Planner) => {
                planner::order(tactician_for(held, view), view, party, self.seed, order);
            }
            (Decision::Orders(party), _) => {
                tactician_for(held, view).order(view, party, level.style(), order)
            }
            _ => order.extend(tactician_for(held, view).answer(view)),
        }
    }

    pub fn play(&mut self, battle: &mut Battle, dice: &mut SeededDice, watcher: &mut impl Watcher) {
        carry_out(self.order(battle), battle, dice, watcher);
    }
}

fn tactician_for<'a>(held: &'a mut Option<Box<Tactician>>, battle: &Battle) -> &'a mut Tactician {
    held.get_or_insert_with(|| Box::new(Tactician::new(battle)))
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

/// The command for a step that takes no thought, which every level but `random` shares.
fn routine(battle: &Battle) -> Option<Command> {
    Some(match battle.decision() {
        Decision::Initiative => Command::RollInitiative,
        Decision::StartTurn => battle.next_opening(),
        Decision::Roll(_) => Command::Roll,
        Decision::End(_) => Command::End { agrees: true },
        // Free play is for people, and would never end.
        Decision::Orders(_) if battle.is_roaming() => Command::RollInitiative,
        Decision::Focus(unit) => {
            let hero = battle.unit(unit);
            let affinity = battle.only_affinity(hero);
            Command::Focus {
                unit,
                affinity: affinity.unwrap_or_else(|| affinity_choice(battle, hero)),
            }
        }
        Decision::Orders(_)
        | Decision::Push(_)
        | Decision::HeroPoint(_)
        | Decision::React(_)
        | Decision::Over(_) => return None,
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
    Platform::breathe();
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
