//! Rolls that wait for the GM: real dice to type in, a roll to fudge, or an outcome to choose.

use std::slice;

use super::{Noting, Record};
use crate::{
    battle::{Command, Decree, Event, Progress, Refusal},
    dice::{Purpose, RollRequest, RollSource, Roller, Unanswered},
};

/// Where a party's rolls come from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DiceMode {
    Seeded,
    /// Seeded, and shown to the GM before they count.
    Held,
    Real,
}

/// The rest of an order, stopped at a roll. Nothing of its first command has happened yet.
#[derive(Clone, Debug, PartialEq)]
pub struct Held {
    commands: Vec<Command>,
    begins_order: bool,
    answers: Vec<Vec<u16>>,
    pub request: RollRequest,
    /// What came up, unless the dice are real.
    pub natural: Option<Vec<u16>>,
    /// What the command does up to this roll.
    pub events: Vec<Event>,
}

struct Asking<'a> {
    record: &'a Record,
    dice: Noting<'a>,
    answers: slice::Iter<'a, Vec<u16>>,
    natural: Option<Vec<u16>>,
}

impl RollSource for Asking<'_> {
    fn roll(&mut self, request: RollRequest, faces: &mut [u16]) -> Result<(), Unanswered> {
        // The generator rolls in any case, so that a fudge leaves later luck as it was.
        self.dice.roll(request, faces)?;
        let mode = self.record.mode_for(request);
        if mode == DiceMode::Seeded {
            return Ok(());
        }
        self.natural = (mode == DiceMode::Held).then(|| faces.to_vec());
        let answer = self.answers.next().ok_or(Unanswered(request))?;
        faces.copy_from_slice(answer);
        if let Some(throw) = self.dice.1.last_mut() {
            throw.faces.clone_from(answer);
            throw.fudged_from = self.natural.take().filter(|natural| natural != answer);
        }
        Ok(())
    }
}

impl Held {
    pub fn begins_order(&self) -> bool {
        self.begins_order
    }

    pub fn fits(&self, faces: &[u16]) -> bool {
        faces.len() == usize::from(self.request.count)
            && faces.iter().all(|face| (1..=self.request.sides).contains(face))
    }
}

impl Record {
    fn mode_for(&self, request: RollRequest) -> DiceMode {
        let party = match request.roller {
            _ if !self.terms.has_gm() => None,
            _ if request.purpose == Purpose::Outcome => return DiceMode::Held,
            Roller::Party(party) => Some(usize::from(party)),
            Roller::Unit(unit) => {
                self.battle.units().get(usize::from(unit)).map(|unit| unit.party.index())
            }
        };
        party.map_or(DiceMode::Seeded, |party| self.dice_modes[party])
    }

    /// As [`Self::carry_out`], but it stops at a roll that is the GM's to answer.
    pub fn carry_out_asking(
        &mut self,
        order: &[Command],
        is_by_person: bool,
    ) -> Result<Option<Held>, Refusal> {
        self.proceed(order, is_by_person, &[])
    }

    /// Goes on from a held roll. Faces that its dice don't have are asked for again.
    pub fn answer(&mut self, mut held: Held, faces: Vec<u16>) -> Result<Option<Held>, Refusal> {
        if held.fits(&faces) {
            held.answers.push(faces);
        }
        self.proceed(&held.commands, held.begins_order, &held.answers)
    }

    /// A deed's terms are steps of their own, so a battle that was left at the deed's held roll ends
    /// with them. They would hold for whichever deed came next.
    pub fn drop_unused_terms(&mut self) {
        let commands = self.steps[..self.cursor].iter().rev().map(|step| &step.command);
        let unused = commands
            .take_while(|command| {
                matches!(command, Command::Rule(_) | Command::Decree(Decree::Amend(_)))
            })
            .count();
        if unused > 0 {
            self.seek(self.cursor - unused);
            self.steps.truncate(self.cursor);
        }
    }

    /// Starts the held command over, for when it has changed whose rolls wait.
    pub fn ask_again(&mut self, held: &Held) -> Result<Option<Held>, Refusal> {
        self.proceed(&held.commands, held.begins_order, &[])
    }

    /// The events of the held command if `faces` were the answer, as far as its next held roll.
    pub fn foresee(&self, held: &Held, faces: &[u16]) -> Vec<Event> {
        let (mut trial, first) =
            (self.clone(), Held { commands: held.commands[..1].to_vec(), ..held.clone() });
        match trial.answer(first, faces.to_vec()) {
            Ok(Some(next)) => next.events,
            Ok(None) => trial.steps[self.cursor].events.clone(),
            Err(_) => Vec::new(),
        }
    }

    fn proceed(
        &mut self,
        order: &[Command],
        mut begins_order: bool,
        mut answers: &[Vec<u16>],
    ) -> Result<Option<Held>, Refusal> {
        for (index, command) in order.iter().enumerate() {
            let mut dice = self.dice.clone();
            let mut asking = Asking {
                record: self,
                dice: Noting(&mut dice, Vec::new()),
                answers: answers.iter(),
                natural: None,
            };
            let progress = self.battle.attempt(command, &mut asking)?;
            let Asking { dice: Noting(_, throws), natural, .. } = asking;
            match progress {
                Progress::Waiting { request, events } => {
                    let (commands, answers) = (order[index..].to_vec(), answers.to_vec());
                    return Ok(Some(Held {
                        commands,
                        begins_order,
                        answers,
                        request,
                        natural,
                        events,
                    }));
                }
                Progress::Done { after, events } => {
                    (self.battle, self.dice) = (after, dice);
                    if self
                        .note(command, begins_order, throws, events)
                        .events
                        .iter()
                        .any(|event| event.is_surprise())
                    {
                        break;
                    }
                }
            }
            (begins_order, answers) = (false, &[]);
        }
        Ok(None)
    }
}
