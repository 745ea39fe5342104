//! The battle in the window: its record, whether it is played or watched, and who is looking.

use bevy::prelude::Resource;

use super::Clock;
use crate::{
    ai::Level,
    battle::{Audience, Battle, Command, Decision, Event, Refusal},
    content::{Control, EnemyStats, PartyId},
    files::Seen,
    host::{self, Sender},
    record::{DiceMode, Held, Match, Record, Step},
    scenario::Draft,
};

/// A record to put on the screen.
#[derive(Clone, Debug)]
pub struct Opening {
    pub record: Record,
    /// It is watched from its start, and not played on from its end.
    pub is_replay: bool,
    pub file: Option<Seen>,
}

/// Watching steps that have been recorded.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Viewing {
    pub is_running: bool,
    pub sees_all: bool,
    /// The step at which a battle that is being looked back on is waiting.
    pub home: Option<usize>,
}

/// Where leaving a battle leads.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Home {
    #[default]
    Menu,
    Editor,
    Gauntlet,
}

impl Home {
    pub fn way_back(self) -> &'static str {
        ["Back to menu", "Back to editor", "Back to the gauntlet"][self as usize]
    }
}

#[derive(Resource)]
pub struct Session {
    record: Record,
    viewing: Option<Viewing>,
    /// The party of the person at the screen.
    viewer: Option<PartyId>,
    /// Grows with every change, for caches to follow.
    revision: u64,
    /// Grows when the battle leaps to another step, which the display does without animating.
    leaps: u64,
    /// Nothing has happened since it was opened.
    is_untouched: bool,
    pub opened_from: Option<Seen>,
    /// The screen is covered until the next person in a hot seat is ready.
    pub curtain: bool,
    pub clock: Clock,
    pub home: Home,
    /// The roll that waits for the GM.
    held: Option<Held>,
    /// The GM has left the rest of this turn to the AI.
    is_delegated: bool,
    has_every_sheet: bool,
    /// The GM's own library.
    campaign: Option<Draft>,
}

impl Session {
    pub fn open(Opening { mut record, is_replay, file }: Opening, campaign: Option<Draft>) -> Self {
        let sees_all = record.battle().outcome().is_some();
        if is_replay {
            record.seek(0);
        } else {
            record.drop_unused_terms();
        }
        let clock = Clock::new(record.battle().rules().turn_seconds);
        let mut session = Self {
            record,
            viewing: is_replay.then_some(Viewing { is_running: true, sees_all, home: None }),
            viewer: None,
            revision: 0,
            leaps: 0,
            is_untouched: true,
            opened_from: file,
            curtain: false,
            clock,
            home: Home::default(),
            held: None,
            is_delegated: false,
            has_every_sheet: false,
            campaign,
        };
        session.stock_up();
        session.ask_again();
        session
    }

    pub fn record(&self) -> &Record {
        &self.record
    }

    /// All that has been played, wherever in it the viewer is looking.
    pub fn record_so_far(&self) -> Record {
        let mut record = self.record.clone();
        record.seek(self.last_step());
        record
    }

    pub fn last_step(&self) -> usize {
        self.viewing.map_or(self.record.cursor(), |viewing| {
            viewing.home.unwrap_or(self.record.steps().len())
        })
    }

    pub fn terms(&self) -> &Match {
        &self.record.terms
    }

    pub fn battle(&self) -> &Battle {
        self.record.battle()
    }

    pub fn revision(&self) -> u64 {
        self.revision
    }

    pub fn leaps(&self) -> u64 {
        self.leaps
    }

    pub fn viewing(&self) -> Option<Viewing> {
        self.viewing
    }

    pub fn viewer(&self) -> Option<PartyId> {
        self.viewer
    }

    pub fn wants_saving(&self) -> bool {
        let is_new_branch = self.opened_from.is_none() && self.record.cursor() > 0;
        self.viewing.is_none() && (!self.is_untouched || is_new_branch)
    }

    pub fn audience(&self) -> Audience {
        self.viewer
            .filter(|_| !self.has_gm())
            .map_or(Audience::Gm, |party| Audience::Team(self.terms().setup().party(party).team))
    }

    pub fn is_played_by_person(&self, party: PartyId) -> bool {
        self.terms().controls[party.index()] != Control::Ai
    }

    pub fn has_gm(&self) -> bool {
        self.terms().has_gm()
    }

    pub fn held(&self) -> Option<&Held> {
        self.held.as_ref()
    }

    pub fn awaits_gm(&self) -> bool {
        host::decider(self.terms(), self.battle()) == Some(Sender::Gm)
    }

    /// Gives a GM the whole library to bring units on from.
    fn stock_up(&mut self) {
        if self.has_gm()
            && self.viewing.is_none()
            && !std::mem::replace(&mut self.has_every_sheet, true)
            && let Some(record) = self
                .record
                .with_every_sheet(self.campaign.as_ref())
                .or_else(|| self.record.with_every_sheet(None))
        {
            self.record = record;
            self.leaps += 1;
        }
    }

    /// Whether the battle is waiting for somebody at the screen.
    pub fn awaits_person(&self) -> bool {
        self.viewing.is_none()
            && self.held.is_none()
            && !(self.is_delegated && self.awaits_gm())
            && host::decider(self.terms(), self.battle()).is_some_and(|sender| sender != Sender::Ai)
    }

    pub fn set_control(&mut self, party: PartyId, control: Control) {
        self.record.terms.controls[party.index()] = control;
        self.stock_up();
        self.ask_again();
    }

    /// Lets the dice answer an open roll that no longer waits for the GM.
    fn ask_again(&mut self) {
        let is_for_the_dice = matches!(self.battle().decision(), Decision::Roll(_))
            && self.viewing.is_none()
            && self.record.held().is_none();
        if is_for_the_dice {
            _ = self.carry_out(&[Command::Roll], false);
        }
        self.seat_viewer();
    }

    pub fn hide_all(&mut self, hides_all: bool) {
        self.record.hides_all = hides_all;
    }

    /// A GM first says whose dice are real.
    pub fn awaits_initiative(&self) -> bool {
        self.has_gm()
            && self.viewing.is_none()
            && self.held.is_none()
            && self.battle().decision() == Decision::Initiative
    }

    pub fn set_dice_mode(&mut self, party: PartyId, mode: DiceMode) {
        self.record.dice_modes[party.index()] = mode;
        self.is_untouched = false;
        self.ask_again();
    }

    pub fn set_veil(&mut self, event: usize, is_hidden: bool) {
        self.record.set_veil(event, is_hidden);
        (self.leaps, self.is_untouched) = (self.leaps + 1, false);
        self.seat_viewer();
    }

    pub fn delegate(&mut self) {
        self.is_delegated = true;
        self.seat_viewer();
    }

    pub fn carry_out(&mut self, order: &[Command], is_by_person: bool) -> Result<(), Refusal> {
        self.advance(|record| record.carry_out(order, is_by_person))
    }

    pub fn answer(&mut self, faces: &[u16]) -> Result<(), Refusal> {
        self.advance(|record| record.answer(faces))
    }

    fn advance(
        &mut self,
        run: impl FnOnce(&mut Record) -> Result<(), Refusal>,
    ) -> Result<(), Refusal> {
        let before = self.record.cursor();
        let verdict = run(&mut self.record);
        let mut events =
            self.record.steps()[before..self.record.cursor()].iter().flat_map(|step| &step.events);
        if events.any(|event| matches!(event, Event::TurnStarted { .. })) {
            self.clock.wind();
            self.is_delegated = false;
        }
        if before != self.record.cursor() {
            self.is_untouched = false;
            self.time_the_question();
        }
        self.seat_viewer();
        verdict
    }

    fn time_the_question(&mut self) {
        let battle = self.record.battle();
        match battle.deciding_party() {
            Some(party) if Some(party) != battle.active_party() => self.clock.interrupt(),
            _ => self.clock.resume(),
        }
    }

    /// Who plays each party for the AI: `foes`, unless it is on a person's side.
    pub fn levels(&self, foes: Level) -> Vec<Level> {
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

    /// Whether `step` rolled nothing and showed nothing new, so that taking it back is fair.
    fn is_free(&self, step: &Step) -> bool {
        let is_secret =
            |unit| !self.battle().discloses_stats(self.audience(), self.battle().unit(unit));
        step.throws.is_empty()
            && step.events.iter().all(|event| {
                let tells = matches!(
                    event,
                    Event::Revealed { .. }
                        | Event::Spotted { .. }
                        | Event::Scouted { .. }
                        | Event::Happened { .. }
                        | Event::ReactionOffered { .. }
                        | Event::TurnEnded { .. }
                        | Event::Ended { .. }
                );
                !tells && !event.subject().is_some_and(is_secret)
            })
    }

    /// The step to go back to for an undo: that before a person's latest order.
    pub fn undo_point(&self, rewinds: bool) -> Option<usize> {
        let past = &self.record.steps()[..self.record.cursor()];
        // A gauntlet's result has counted already.
        if self.viewing.is_some()
            || (self.home == Home::Gauntlet && self.battle().outcome().is_some())
        {
            return None;
        }
        let start = past.iter().rposition(|step| step.begins_order)?;
        (rewinds || self.has_gm() || past[start..].iter().all(|step| self.is_free(step)))
            .then_some(start)
    }

    pub fn redo_point(&self) -> Option<usize> {
        let (steps, cursor) = (self.record.steps(), self.record.cursor());
        let next = (cursor + 1..steps.len()).find(|&index| steps[index].begins_order);
        (self.viewing.is_none() && cursor < steps.len()).then(|| next.unwrap_or(steps.len()))
    }

    /// Goes straight to a step.
    pub fn leap_to(&mut self, step: usize) {
        let turn = |battle: &Battle| (battle.round(), battle.active_party());
        let before = turn(self.battle());
        self.record.seek(if self.viewing.is_some() { step.min(self.last_step()) } else { step });
        if self.viewing.is_none() && before != turn(self.battle()) {
            self.clock.wind();
        }
        self.is_untouched &= self.viewing.is_some();
        if self.viewing.is_none() {
            self.is_delegated = false;
            self.time_the_question();
        }
        self.leaps += 1;
        self.ask_again();
    }

    /// In a replay, lets the next step be animated. Returns whether there was one.
    pub fn watch_next(&mut self) -> bool {
        let has_next = self.viewing.is_some() && self.record.cursor() < self.last_step();
        if has_next {
            self.record.seek(self.record.cursor() + 1);
            self.seat_viewer();
        }
        has_next
    }

    /// Starts or changes a viewing. With `None`, goes back to the battle that was looked back on.
    pub fn view(&mut self, viewing: Option<Viewing>) {
        if viewing.is_none() {
            self.leap_to(self.last_step());
        }
        self.viewing = viewing;
        self.seat_viewer();
    }

    /// A new battle that goes on from the step that is being watched.
    pub fn branch(&self) -> Opening {
        let mut record = self.record.clone();
        record.cut();
        if !record.terms.has_person() {
            record.terms = Match::as_written(record.terms.encounter, record.terms.seed);
        }
        if !record.terms.has_person() {
            record.terms.controls[0] = Control::Player;
        }
        Opening { record, is_replay: false, file: None }
    }

    /// The viewer is the person whose turn it is, or else whose turn it was last.
    fn seat_viewer(&mut self) {
        self.held = self.record.held().filter(|_| self.viewing.is_none());
        let (before, battle) = (self.audience(), self.record.battle());
        let deciding = battle.deciding_party().filter(|_| self.viewing.is_none());
        let mut candidates =
            deciding.into_iter().chain(self.viewer).chain(battle.setup().party_ids());
        let sees_all = self.viewing.is_some_and(|viewing| viewing.sees_all);
        self.viewer = candidates.find(|&party| self.is_played_by_person(party) && !sees_all);
        let has_secrets = battle.rules().enemy_stats == EnemyStats::Hidden
            || battle.rules().fog
            || battle.units().iter().any(|unit| unit.concealed);
        let changes_hands =
            before != self.audience() && ![before, self.audience()].contains(&Audience::Gm);
        self.curtain |= has_secrets && changes_hands;
        self.revision += 1;
    }
}
