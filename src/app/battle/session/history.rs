//! Going back and forth in a battle: undo, redo, and watching recorded steps.

use super::{Opening, Session};
use crate::{
    battle::{Battle, Event},
    content::{Control, PartyId},
    record::{Match, Record, Step},
};

/// Watching steps that have been recorded.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Viewing {
    pub is_running: bool,
    pub sees_all: bool,
    /// The step at which a battle that is being looked back on is waiting.
    pub home: Option<usize>,
}

/// A replay's steps, with no mark for a party or a unit that the viewer hasn't met.
#[derive(Default)]
pub struct Timeline {
    /// How many steps have been watched.
    pub now: usize,
    /// For each step, the party whose turn it is in.
    pub turns: Vec<Option<PartyId>>,
    /// The first step of each round, with the round's number.
    pub rounds: Vec<(usize, u32)>,
    /// The steps in which somebody goes down or leaves.
    pub falls: Vec<usize>,
}

impl Session {
    fn last_step(&self) -> usize {
        self.viewing.map_or(self.host.record.cursor(), |viewing| {
            viewing.home.unwrap_or(self.host.record.steps().len())
        })
    }

    /// All that has been played, wherever in it the viewer is looking.
    pub(super) fn record_so_far(&self) -> Record {
        let mut record = self.host.record.clone();
        record.seek(self.last_step());
        record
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
        let past = &self.host.record.steps()[..self.host.record.cursor()];
        // An adventure's result has counted already.
        if self.viewing.is_some()
            || (!self.home.allows_rematch() && self.battle().outcome().is_some())
        {
            return None;
        }
        let start = past.iter().rposition(|step| step.begins_order)?;
        ((rewinds && !self.home.is_strict())
            || self.has_gm()
            || past[start..].iter().all(|step| self.is_free(step)))
        .then_some(start)
    }

    pub fn redo_point(&self) -> Option<usize> {
        let steps = self.host.record.steps();
        let cursor = self.host.record.cursor();
        let next = (cursor + 1..steps.len()).find(|&index| steps[index].begins_order);
        (self.viewing.is_none() && cursor < steps.len()).then(|| next.unwrap_or(steps.len()))
    }

    /// Goes straight to a step.
    pub fn leap_to(&mut self, step: usize) {
        let turn = |battle: &Battle| (battle.round(), battle.active_party());
        let before = turn(self.battle());
        self.host.record.seek(if self.viewing.is_some() {
            step.min(self.last_step())
        } else {
            step
        });
        if self.viewing.is_none() && before != turn(self.battle()) {
            self.clock.wind();
        }
        self.is_untouched &= self.viewing.is_some();
        if self.viewing.is_none() {
            self.host.is_delegated = false;
            self.time_the_question();
        }
        self.leaps += 1;
        self.ask_again();
    }

    /// In a replay, lets the next step be animated. Returns whether there was one.
    pub fn watch_next(&mut self) -> bool {
        let has_next = self.viewing.is_some() && self.host.record.cursor() < self.last_step();
        if has_next {
            self.host.record.seek(self.host.record.cursor() + 1);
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
        let mut record = self.host.record.clone();
        record.cut();
        if !record.terms.has_person() {
            record.terms = Match::as_written(record.terms.encounter, record.terms.seed);
        }
        if !record.terms.has_person() {
            record.terms.controls[0] = Control::Player;
        }
        Opening { home: self.home, ..Opening::play(record) }
    }

    pub fn can_undo(&self, rewinds: bool) -> bool {
        self.stands_still() && self.undo_point(rewinds).is_some()
    }

    pub fn can_redo(&self) -> bool {
        self.stands_still() && self.redo_point().is_some()
    }

    /// Starts watching the battle that is being played. Its secrets open only once it is over.
    pub fn look_back(&mut self, from_start: bool) {
        let sees_all = self.battle().outcome().is_some();
        let home = Some(self.host.record.cursor());
        self.view(Some(Viewing { is_running: from_start, sees_all, home }));
        if from_start {
            self.leap_to(0);
        }
    }

    pub fn timeline(&self) -> Timeline {
        let mut timeline = Timeline { now: self.host.record.cursor(), ..Timeline::default() };
        let mut acting = None;
        for (number, step) in (1..).zip(&self.host.record.steps()[..self.last_step()]) {
            for &event in &step.events {
                if let Event::RoundStarted { round } = event {
                    timeline.rounds.push((number, round));
                } else if let Event::TurnStarted { party } = event {
                    acting = self.known(party);
                } else if let Event::Downed { unit } | Event::Left { unit, .. } = event {
                    timeline.falls.extend(self.known(unit).map(|_| number));
                }
            }
            timeline.turns.push(acting);
        }
        timeline
    }
}
