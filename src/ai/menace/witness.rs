//! Noting what each unit does with its next turn, in a rehearsal or in a real battle.

use smallvec::SmallVec;

use crate::{
    ai::Watcher,
    battle::{Battle, Command, Departure, Event, Strike, Unit},
    content::{ActionId, IntentId, PartyId, StatusId, UnitId},
};

/// Something that a unit spends its turn on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ploy {
    Action(ActionId),
    /// A step of a Concord, other than its last.
    Step(ActionId),
    Deed(IntentId),
}

#[derive(Clone, Debug)]
pub struct Act {
    pub ploy: Ploy,
    /// The foes that it is aimed at or takes in, whether or not it hits.
    pub victims: SmallVec<[UnitId; 2]>,
}

/// What an act has done to a unit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Harm {
    Damage(u32),
    Status(StatusId),
    Shove,
}

#[derive(Clone, Debug, Default)]
pub struct Conduct {
    /// How many turns it has begun. Only the first is noted.
    pub turns: u32,
    pub acts: Vec<Act>,
    pub harms: Vec<(UnitId, Harm)>,
    pub went_down: bool,
}

impl Conduct {
    pub fn attacks(&self) -> impl Iterator<Item = &Act> {
        self.acts.iter().filter(|act| !act.victims.is_empty())
    }

    /// Those whom its first attack takes in.
    pub fn first_victims(&self) -> &[UnitId] {
        self.attacks().next().map_or(&[], |act| &act.victims)
    }

    pub fn harms_to(&self, victim: UnitId) -> impl Iterator<Item = Harm> {
        self.harms.iter().filter(move |harm| harm.0 == victim).map(|harm| harm.1)
    }
}

pub struct Witness {
    /// The party whose turn it is at first.
    party: PartyId,
    is_back: bool,
    /// By unit, without those that are summoned meanwhile.
    conducts: Vec<Conduct>,
    /// Whose act is being resolved.
    actor: Option<UnitId>,
}

impl Witness {
    pub fn new(battle: &Battle, party: PartyId) -> Self {
        let conducts = vec![Conduct::default(); battle.units().len()];
        Self { party, is_back: false, conducts, actor: None }
    }

    /// Whether the first party's next turn has come.
    pub fn is_back(&self) -> bool {
        self.is_back
    }

    pub fn of(&self, unit: UnitId) -> &Conduct {
        &self.conducts[unit.index()]
    }

    fn note_act(&mut self, battle: &Battle, unit: UnitId, ploy: Ploy, touched: &[UnitId]) {
        let is_victim =
            |other: &Unit| other.is_up() && !battle.are_allies(battle.unit(unit), other);
        let was_there = |id: &UnitId| id.index() < self.conducts.len();
        let victims = touched.iter().copied().filter(was_there);
        let victims = victims.filter(|&id| is_victim(battle.unit(id))).collect();
        self.conducts[unit.index()].acts.push(Act { ploy, victims });
        self.actor = Some(unit);
    }

    fn note_harm(&mut self, victim: UnitId, harm: Harm) {
        if let Some(actor) = self.actor {
            self.conducts[actor.index()].harms.push((victim, harm));
        }
    }

    fn is_in_first_turn(&self, unit: UnitId) -> bool {
        !self.is_back && self.conducts.get(unit.index()).is_some_and(|conduct| conduct.turns == 1)
    }
}

impl Watcher for Witness {
    fn before(&mut self, battle: &Battle, command: &Command) {
        // An answer goes on with the act that has raised the question.
        if battle.question().is_some() {
            return;
        }
        self.actor = None;
        let counts = |unit| self.is_in_first_turn(unit) && battle.check(command).is_ok();
        match *command {
            Command::Act { unit, action, aim, .. } if counts(unit) => {
                let strike = Strike { user: unit, from: battle.unit(unit).hex, action, aim };
                let mut touched = battle.touched(battle.after_approach(strike));
                touched.sort_by_key(|&id| battle.unit(id).hex != battle.origin(strike));
                self.note_act(battle, unit, Ploy::Action(action), &touched);
            }
            Command::Build { unit, action, .. } if counts(unit) => {
                self.note_act(battle, unit, Ploy::Step(action), &[]);
            }
            Command::Improvise { deed, .. }
                if let Some(id) = deed.intent.filter(|_| counts(deed.unit)) =>
            {
                let touched = battle.victims(deed, &battle.content()[id]);
                self.note_act(battle, deed.unit, Ploy::Deed(id), &touched);
            }
            _ => {}
        }
    }

    fn event(&mut self, event: Event) {
        if let Event::TurnStarted { party } | Event::TurnLost { party } = event {
            self.is_back |= party == self.party;
        } else if let Event::Readied { unit, .. } = event {
            self.conducts.get_mut(unit.index()).into_iter().for_each(|it| it.turns += 1);
        } else if let Event::Downed { unit } | Event::Left { unit, how: Departure::Fell } = event {
            self.conducts.get_mut(unit.index()).into_iter().for_each(|it| it.went_down = true);
        } else if let Event::Damaged { unit, blow, .. } = event {
            self.note_harm(unit, Harm::Damage(blow.amount()));
        } else if let Event::StatusGained { unit, status, .. } = event {
            self.note_harm(unit, Harm::Status(status));
        } else if let Event::Shoved { unit, .. } = event {
            self.note_harm(unit, Harm::Shove);
        }
    }
}
