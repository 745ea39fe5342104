//! Saves, replays and undo, which are all one thing: a battle's steps, and a place among them.

#[cfg(test)]
mod brew_tests;
mod by_hand;
mod file;
#[cfg(test)]
mod gm_tests;
mod ids;
mod migrate;
mod sayings;
mod schema;
mod setup_schema;
mod shelf;
#[cfg(test)]
mod tests;
mod veils;
mod verify;
pub mod wire;

use std::{collections::BTreeMap, sync::Arc};

use crate::{
    battle::{Audience, Battle, Command, Decree, Event, Refusal},
    content::{Control, Setup},
    dice::{Purpose, Roller, SeededDice},
    scenario::Encounter,
    words::{Line, Narrator, Withheld},
};

pub use by_hand::{DiceMode, Held};
pub use file::{EXTENSION, Loaded, RecordError, Summary, is_record};
pub use ids::{Ids, Kind, Renumbering};
pub use setup_schema::{read_setup, write_scene};
pub use shelf::{Autosave, Entry, Shelf};

/// All that it takes to begin a battle.
#[derive(Clone, Debug, PartialEq)]
pub struct Match {
    pub encounter: Encounter,
    pub controls: Vec<Control>,
    pub seed: u64,
}

impl Match {
    pub fn as_written(encounter: Encounter, seed: u64) -> Self {
        let controls = encounter.setup.parties.iter().map(|party| party.control).collect();
        Self { encounter, controls, seed }
    }

    pub fn has_person(&self) -> bool {
        self.controls.iter().any(|&control| control != Control::Ai)
    }

    /// Gives the GM every party that the AI had, or else the last.
    pub fn seat_gm(&mut self) {
        self.controls
            .iter_mut()
            .filter(|control| **control == Control::Ai)
            .for_each(|control| *control = Control::Gm);
        if !self.has_gm()
            && let Some(last) = self.controls.last_mut()
        {
            *last = Control::Gm;
        }
    }

    pub fn has_gm(&self) -> bool {
        self.controls.contains(&Control::Gm)
    }

    /// The audience of the screen on the players' table.
    pub fn players(&self) -> Audience {
        let played =
            self.controls.iter().enumerate().filter(|(_, control)| **control == Control::Player);
        Audience::Players(played.map(|(party, _)| 1 << party).sum())
    }

    pub fn setup(&self) -> &Arc<Setup> {
        &self.encounter.setup
    }
}

/// Dice that a step rolled together.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Throw {
    pub roller: Roller,
    pub purpose: Purpose,
    pub sides: u16,
    pub faces: Vec<u16>,
    /// Of the roller's generator afterwards.
    pub position: u64,
    /// What came up, where the GM changed it.
    pub fudged_from: Option<Vec<u16>>,
}

/// One command, and all that came of it.
#[derive(Clone, Debug, PartialEq)]
pub struct Step {
    pub command: Command,
    /// It is the first command of something that a person ordered, where an undo stops.
    pub begins_order: bool,
    pub throws: Vec<Throw>,
    pub events: Vec<Event>,
    /// The rolls that the GM has hidden (true) or shown (false), by the index of their event.
    veils: Vec<(usize, bool)>,
    /// The battle afterwards, kept for each round.
    snapshot: Option<Battle>,
    /// How many events all the steps up to here hold.
    events_so_far: usize,
}

#[derive(Clone, Debug)]
pub struct Record {
    pub terms: Match,
    /// By party. They count only with a GM.
    pub dice_modes: Vec<DiceMode>,
    /// For now, the GM hides the players' rolls too.
    pub hides_all: bool,
    /// The GM lets the players' screen show the exact HP of foes.
    pub shows_foe_hp: bool,
    steps: Vec<Arc<Step>>,
    /// How many steps have happened. Any beyond are undone, or not yet watched.
    cursor: usize,
    battle: Battle,
    dice: SeededDice,
    /// The rest of a person's order, which goes on once the open question has its answer.
    unfinished: Vec<Command>,
}

impl Record {
    pub fn new(terms: Match) -> Self {
        let battle = Battle::new(Arc::clone(terms.setup()));
        let dice = SeededDice::new(terms.seed);
        Self {
            dice_modes: vec![DiceMode::Seeded; terms.controls.len()],
            hides_all: false,
            shows_foe_hp: false,
            terms,
            steps: Vec::new(),
            cursor: 0,
            battle,
            dice,
            unfinished: Vec::new(),
        }
    }

    pub fn battle(&self) -> &Battle {
        &self.battle
    }

    /// All of them, those beyond the cursor too.
    pub fn steps(&self) -> &[Arc<Step>] {
        &self.steps
    }

    pub fn cursor(&self) -> usize {
        self.cursor
    }

    /// Runs a command at the cursor, in place of whatever came after it.
    #[cfg(test)]
    pub fn execute(&mut self, command: &Command, begins_order: bool) -> Result<&Step, Refusal> {
        self.take_step(command, begins_order, None)
    }

    /// `answer` is the GM's for the first roll.
    fn take_step(
        &mut self,
        command: &Command,
        begins_order: bool,
        answer: Option<&[u16]>,
    ) -> Result<&Step, Refusal> {
        let is_secret = self.rolls_in_secret(command);
        let modes = self.modes(is_secret);
        let mut events = Vec::new();
        let mut table = by_hand::Table::new(&mut self.dice, modes, answer);
        self.battle.execute(command, &mut table, &mut |event| events.push(event))?;
        let throws = table.throws;
        let starts_round = events.iter().any(|event| matches!(event, Event::RoundStarted { .. }));
        let veils = self.usual_veils(&events, is_secret);
        let snapshot = starts_round.then(|| self.battle.clone());
        let command = command.clone();
        Ok(self.push(Step {
            command,
            begins_order,
            throws,
            events,
            veils,
            snapshot,
            events_so_far: 0,
        }))
    }

    /// Runs `order`, stopping early at a surprise, since the rest was chosen without knowing of it.
    /// At a question, a person's order waits; the AI will think again.
    pub fn carry_out(&mut self, order: &[Command], is_by_person: bool) -> Result<(), Refusal> {
        self.proceed(order, is_by_person, None)
    }

    fn proceed(
        &mut self,
        order: &[Command],
        is_by_person: bool,
        mut answer: Option<&[u16]>,
    ) -> Result<(), Refusal> {
        let is_answer = self.battle.question().is_some();
        let waiting = std::mem::take(&mut self.unfinished);
        let mut commands = order.iter().chain(waiting.iter().filter(|_| is_answer)).enumerate();
        while let Some((index, command)) = commands.next() {
            match self.take_step(command, is_by_person && index == 0, answer.take()) {
                Ok(step) if step.events.iter().any(|event| event.is_surprise()) => break,
                Ok(_) => {}
                Err(refusal) if index < order.len() => return Err(refusal),
                // What came of the question has made the rest impossible.
                Err(_) => break,
            }
            if self.battle.question().is_some() {
                let rest = commands.by_ref().filter(|_| is_by_person || is_answer);
                self.unfinished = rest.map(|(_, command)| command.clone()).collect();
            }
        }
        Ok(())
    }

    /// Notes a step that the battle has already taken.
    fn push(&mut self, mut step: Step) -> &Step {
        step.events_so_far = self.event_count() + step.events.len();
        self.steps.truncate(self.cursor);
        self.steps.push(Arc::new(step));
        self.cursor += 1;
        &self.steps[self.cursor - 1]
    }

    /// Puts the battle and the dice as they were after `cursor` steps. No rule runs.
    pub fn seek(&mut self, cursor: usize) {
        let past = &self.steps[..cursor.min(self.steps.len())];
        let anchor = past.iter().rposition(|step| step.snapshot.is_some());
        let start = || Battle::new(Arc::clone(self.terms.setup()));
        self.battle = anchor.and_then(|index| past[index].snapshot.clone()).unwrap_or_else(start);
        let since = &past[anchor.map_or(0, |index| index + 1)..];
        since.iter().flat_map(|step| &step.events).for_each(|&event| self.battle.apply(event));
        self.cursor = past.len();
        self.unfinished.clear();
        self.dice = SeededDice::new(self.terms.seed);
        self.positions()
            .into_iter()
            .for_each(|(roller, position)| self.dice.seek(roller, position));
    }

    /// Where each generator that has rolled stands.
    fn positions(&self) -> BTreeMap<Roller, u64> {
        let throws = self.steps[..self.cursor].iter().flat_map(|step| &step.throws);
        throws.map(|throw| (throw.roller, throw.position)).collect()
    }

    /// Forgets the steps beyond the cursor.
    pub fn cut(&mut self) {
        self.steps.truncate(self.cursor);
    }

    /// How many events have happened.
    pub fn event_count(&self) -> usize {
        self.cursor.checked_sub(1).map_or(0, |last| self.steps[last].events_so_far)
    }

    pub fn events(&self) -> impl DoubleEndedIterator<Item = Event> {
        self.steps[..self.cursor].iter().flat_map(|step| step.events.iter().copied())
    }

    fn locate(&self, index: usize) -> Option<(&Step, Event)> {
        let past = &self.steps[..self.cursor];
        let step = past.get(past.partition_point(|step| step.events_so_far <= index))?;
        Some((step, step.events[index + step.events.len() - step.events_so_far]))
    }

    pub fn event(&self, index: usize) -> Option<Event> {
        self.locate(index).map(|(_, event)| event)
    }

    /// Gives `narrator` the event with this index, which must be the next that it hasn't had.
    pub fn tell(&self, index: usize, narrator: &mut Narrator) {
        let Some((step, event)) = self.locate(index) else { return };
        narrator.veil = self.veil(index);
        if index + step.events.len() == step.events_so_far {
            for throw in &step.throws {
                if let Some(natural) = &throw.fudged_from {
                    narrator.confide_fudge(throw.purpose, natural, &throw.faces);
                }
            }
        }
        let saying = self.saying(index, (step, event), narrator.battle());
        narrator.follow(event);
        if let Some(words) = saying.filter(|_| narrator.has_told_latest()) {
            narrator.quote(words);
        } else if let (Event::Remarked, Command::Decree(Decree::Remark(words))) =
            (event, &step.command)
        {
            narrator.confide(format!("GM note: {}", words.trim()));
        }
        if let Some(snapshot) = step.snapshot.as_ref().filter(|_| index + 1 == step.events_so_far) {
            narrator.resume_from(snapshot);
        }
    }

    /// One that has followed no event yet.
    pub fn narrator(&self, audience: Audience) -> Narrator {
        let has_gm = self.terms.has_gm() && audience != Audience::Gm;
        let withheld = Withheld { notes: has_gm, foe_hp: has_gm && !self.shows_foe_hp };
        Narrator::new(Battle::new(Arc::clone(self.terms.setup())), audience).withholding(withheld)
    }

    pub fn log(&self, audience: Audience) -> Vec<Line> {
        let mut narrator = self.narrator(audience);
        (0..self.event_count()).for_each(|index| self.tell(index, &mut narrator));
        narrator.lines().to_vec()
    }
}
