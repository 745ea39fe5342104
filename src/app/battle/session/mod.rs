//! The battle that the window hosts: whether it is played or watched, and who is looking.
//!
//! Its record is private to this folder. The rest of the screen gets a feed, and answers that are in
//! the ids of that feed.

mod advice;
mod clock;
pub mod counsel;
mod history;
mod keeping;
mod lookout;
mod opening;
mod stages;
mod table;
pub mod telegraphs;

use std::collections::HashMap;

use bevy::prelude::Resource;

use crate::{
    ai::{Ai, Level},
    app::ui::job::Job,
    battle::{Audience, Battle, Command, Decision, Event},
    content::{Control, EnemyStats, PartyId, UnitId},
    dice::fresh_seed,
    files::Seen,
    host::{Denial, Host, Sender},
    modes::tutorial,
    record::{Autosave, Held, Ids, Match, Record},
    scenario::{Draft, Encounter},
    sim::{Score, UnitCounts},
};

pub use advice::Advice;
pub use clock::Clock;
pub use history::{Timeline, Viewing};
pub use lookout::Lookout;
pub use opening::{Home, Opening};
pub use stages::Listener;

/// What must happen for the battle to go on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Awaited {
    Person,
    Ai,
    /// A roll waits for the GM.
    Dice,
    /// Initiative or the next turn, which nobody chooses.
    Routine,
    /// It is over, or is only being watched.
    Nothing,
}

#[derive(Resource)]
pub struct Session {
    host: Host,
    viewing: Option<Viewing>,
    /// The party of the person at the screen, in the whole battle.
    viewer: Option<PartyId>,
    /// Grows with every change, for caches to follow.
    revision: u64,
    /// The latest revision that the main stage has played back to its end.
    shown: Option<u64>,
    /// Grows when the battle leaps to another step, which a stage does without animating.
    leaps: u64,
    /// Nothing has happened since it was opened.
    is_untouched: bool,
    opened_from: Option<Seen>,
    /// Its file, once it has one, and the revision that was last given to that.
    autosave: Option<(Autosave, u64)>,
    /// The screen is covered until the next person in a hot seat is ready.
    pub curtain: bool,
    pub clock: Clock,
    pub home: Home,
    /// The roll that waits for the GM.
    held: Option<Held>,
    has_every_sheet: bool,
    /// The GM's own library.
    campaign: Option<Draft>,
}

impl Session {
    pub fn open(
        Opening { mut record, is_replay, file, home }: Opening,
        campaign: Option<Draft>,
    ) -> Self {
        let sees_all = record.battle().outcome().is_some();
        if is_replay {
            record.seek(0);
        } else {
            record.drop_unused_terms();
        }
        let mut session = Self {
            clock: Clock::new(record.battle().rules().turn_seconds),
            host: Host::new(record),
            viewing: is_replay.then_some(Viewing { is_running: true, sees_all, home: None }),
            viewer: None,
            revision: 0,
            shown: None,
            leaps: 0,
            is_untouched: true,
            opened_from: file,
            autosave: None,
            curtain: false,
            home,
            held: None,
            has_every_sheet: false,
            campaign,
        };
        session.stock_up();
        session.ask_again();
        session
    }

    #[cfg(test)]
    pub fn record(&self) -> &Record {
        &self.host.record
    }

    pub fn terms(&self) -> &Match {
        &self.host.record.terms
    }

    fn battle(&self) -> &Battle {
        self.host.record.battle()
    }

    fn audience(&self) -> Audience {
        self.viewer
            .filter(|_| !self.has_gm())
            .map_or(Audience::Gm, |party| Audience::Team(self.terms().setup().party(party).team))
    }

    /// `value` in the ids of the main stage, unless it names something that isn't known there.
    fn known<T: Ids>(&self, value: T) -> Option<T> {
        self.host.projector(self.audience())?.in_projection(value)
    }

    /// The other way round.
    fn in_whole_battle<T: Ids>(&self, value: T) -> Option<T> {
        self.host.projector(self.audience())?.in_whole_battle(value)
    }

    pub fn revision(&self) -> u64 {
        self.revision
    }

    pub fn viewing(&self) -> Option<Viewing> {
        self.viewing
    }

    /// The party of the person at the screen.
    pub fn viewer(&self) -> Option<PartyId> {
        self.known(self.viewer?)
    }

    /// The viewer's party, or for somebody who watches, the one that acts in `shown`.
    pub fn party_in_panel(&self, shown: &Battle) -> Option<PartyId> {
        self.viewer().or(shown.latest_party()).or(shown.setup().party_ids().next())
    }

    pub fn control(&self, party: PartyId) -> Control {
        self.in_whole_battle(party).map_or(Control::Ai, |id| self.terms().controls[id.index()])
    }

    pub fn has_gm(&self) -> bool {
        self.terms().has_gm()
    }

    pub fn has_person(&self) -> bool {
        self.terms().has_person()
    }

    pub fn seed(&self) -> u64 {
        self.terms().seed
    }

    /// For the Dice lab, which resolves it again under other dice.
    pub fn encounter(&self) -> &Encounter {
        &self.terms().encounter
    }

    pub fn awaited(&self) -> Awaited {
        match self.host.decider() {
            _ if self.viewing.is_some() || self.battle().outcome().is_some() => Awaited::Nothing,
            _ if self.held.is_some() => Awaited::Dice,
            Some(Sender::Ai) => Awaited::Ai,
            Some(Sender::Player(_) | Sender::Gm | Sender::Table) => Awaited::Person,
            None => Awaited::Routine,
        }
    }

    /// Whether the main stage has played back all that has happened.
    pub fn is_shown(&self) -> bool {
        self.shown == Some(self.revision)
    }

    /// Whether the person at the screen has seen all, and is being waited for.
    pub fn awaits_person(&self) -> bool {
        self.is_shown() && self.awaited() == Awaited::Person && !self.curtain
    }

    pub fn takes_orders(&self) -> bool {
        self.awaits_person() && matches!(self.battle().decision(), Decision::Orders(_))
    }

    pub fn awaits_gm(&self) -> bool {
        self.host.decider() == Some(Sender::Gm)
    }

    /// Whether nothing will happen until somebody does something.
    pub fn stands_still(&self) -> bool {
        let is_waiting = match self.awaited() {
            Awaited::Person | Awaited::Dice => true,
            Awaited::Nothing => self.viewing.is_none_or(|viewing| !viewing.is_running),
            Awaited::Routine => self.awaits_initiative(),
            Awaited::Ai => false,
        };
        is_waiting && self.is_shown()
    }

    /// Whether the turn timer counts for whoever is being waited for. The GM's turn has none, and
    /// nor has free play.
    pub fn is_timed(&self) -> bool {
        self.awaited() == Awaited::Person && !self.awaits_gm() && !self.battle().is_roaming()
    }

    pub fn set_control(&mut self, party: PartyId, control: Control) {
        let Some(party) = self.in_whole_battle(party) else { return };
        self.host.record.terms.controls[party.index()] = control;
        self.leaps += 1;
        self.stock_up();
        self.ask_again();
    }

    /// Gives a GM the whole library to bring units on from.
    fn stock_up(&mut self) {
        if self.has_gm()
            && self.viewing.is_none()
            && !std::mem::replace(&mut self.has_every_sheet, true)
            && let Some(record) = self
                .host
                .record
                .with_every_sheet(self.campaign.as_ref())
                .or_else(|| self.host.record.with_every_sheet(None))
        {
            self.host.record = record;
            self.leaps += 1;
        }
    }

    /// Lets the dice answer an open roll that no longer waits for the GM.
    fn ask_again(&mut self) {
        let is_for_the_dice = matches!(self.battle().decision(), Decision::Roll(_))
            && self.viewing.is_none()
            && self.host.record.held().is_none();
        if is_for_the_dice {
            _ = self.order_by_ai(&[Command::Roll]);
        }
        self.seat_viewer();
    }

    /// `order` is in the ids of the main stage.
    pub fn order_by_person(&mut self, order: &[Command]) -> Result<(), Denial> {
        let sender = match self.viewer {
            _ if self.has_gm() => Sender::Table,
            Some(party) => Sender::Player(party),
            None => return Err(Denial::NotYours),
        };
        self.advance(|host| host.order(sender, order))
    }

    /// `order` is in the ids of the whole battle.
    pub fn order_by_ai(&mut self, order: &[Command]) -> Result<(), Denial> {
        self.advance(|host| host.order(Sender::Ai, order))
    }

    /// Has `ai` think of its next order, in the background.
    pub fn think(&self, mut ai: Ai, foes: Level) -> Job<(Ai, Vec<Command>)> {
        let battle = self.battle().clone();
        ai.levels = self.levels(foes);
        ai.seed = self.seed();
        Job::start(move |_| {
            let order = ai.order(&battle).to_vec();
            (ai, order)
        })
    }

    /// An AI's caches hold for one setup, and a leap may bring another.
    pub fn leaps(&self) -> u64 {
        self.leaps
    }

    /// The next turn, or the end of a fight in which nothing can happen. With a GM, something can.
    pub fn next_opening(&self) -> Command {
        match self.battle().decision() {
            // These two are what is left when a GM has gone.
            Decision::End(_) => Command::End { agrees: true },
            Decision::Initiative | Decision::Orders(_) => Command::RollInitiative,
            _ if self.has_gm() => Command::StartTurn,
            _ => self.battle().next_opening(),
        }
    }

    fn advance(&mut self, run: impl FnOnce(&mut Host) -> Result<(), Denial>) -> Result<(), Denial> {
        let before = self.host.record.cursor();
        let verdict = run(&mut self.host);
        let taken = &self.host.record.steps()[before..self.host.record.cursor()];
        let has_moved_on = !taken.is_empty();
        if taken
            .iter()
            .flat_map(|step| &step.events)
            .any(|it| matches!(it, Event::TurnStarted { .. }))
        {
            self.clock.wind();
            self.host.is_delegated = false;
        }
        if has_moved_on {
            self.is_untouched = false;
            self.time_the_question();
        }
        self.seat_viewer();
        verdict
    }

    fn time_the_question(&mut self) {
        let battle = self.host.record.battle();
        match battle.deciding_party() {
            Some(party) if Some(party) != battle.active_party() => self.clock.interrupt(),
            _ => self.clock.resume(),
        }
    }

    /// Who plays each party for the AI: `foes`, unless it is on a person's side.
    fn levels(&self, foes: Level) -> Vec<Level> {
        let setup = self.terms().setup();
        let is_friend = |team| {
            setup.party_ids().any(|party| {
                self.terms().controls[party.index()] == Control::Player
                    && setup.party(party).team == team
            })
        };
        setup
            .parties
            .iter()
            .map(|party| if is_friend(party.team) { Level::Tactical } else { foes })
            .collect()
    }

    /// The viewer is the person whose turn it is, or else whose turn it was last.
    fn seat_viewer(&mut self) {
        self.held = self.host.record.held().filter(|_| self.viewing.is_none());
        let before = self.audience();
        let battle = self.host.record.battle();
        let deciding = battle.deciding_party().filter(|_| self.viewing.is_none());
        let mut candidates =
            deciding.into_iter().chain(self.viewer).chain(battle.setup().party_ids());
        let sees_all = self.viewing.is_some_and(|viewing| viewing.sees_all);
        self.viewer = candidates
            .find(|&party| self.terms().controls[party.index()] != Control::Ai && !sees_all);
        let has_secrets = battle.rules().enemy_stats == EnemyStats::Hidden
            || battle.rules().fog
            || battle.units().iter().any(|unit| unit.concealed);
        let changes_hands =
            before != self.audience() && ![before, self.audience()].contains(&Audience::Gm);
        self.curtain |= has_secrets && changes_hands;
        self.revision += 1;
    }

    pub fn is_tutorial(&self) -> bool {
        tutorial::is_tutorial(self.terms())
    }

    /// The index of the tutorial's lesson that the screen has come to.
    pub fn lesson(&self) -> Option<usize> {
        let shown = self.host.projector(self.audience())?.followed();
        let events = self.host.record.events().take(shown);
        self.is_tutorial().then(|| tutorial::lesson(self.battle(), events))?
    }

    /// What each known unit has done. It takes a walk through the whole battle.
    pub fn counts(&self) -> HashMap<UnitId, UnitCounts> {
        let units = (0..).map(UnitId).zip(Score::of_record(&self.host.record).units);
        units.filter_map(|(id, unit)| Some((self.known(id)?, unit.counts))).collect()
    }

    pub fn rematch(&self) -> Opening {
        let seed = if self.is_tutorial() { self.seed() } else { fresh_seed() };
        Opening { home: self.home, ..Opening::begin(Match { seed, ..self.terms().clone() }) }
    }

    /// The record of a battle that is over, and whose result counts.
    pub fn finished(&self) -> Option<Record> {
        let counts = self.viewing.is_none() && self.home != Home::Editor;
        (counts && self.battle().outcome().is_some()).then(|| self.host.record.clone())
    }
}
