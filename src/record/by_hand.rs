//! Rolls that wait for the GM: real dice to type in, a roll to fudge, or an outcome to choose.
//! The battle holds the open roll like any other question, so it is saved and undone with it.

use super::{Record, Throw};
use crate::{
    battle::{Command, Decision, Decree, Event, Refusal, Unit},
    content::Control,
    dice::{Purpose, RollRequest, RollSource, Roller, SeededDice, Unanswered},
};

/// Where a party's rolls come from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DiceMode {
    Seeded,
    /// Seeded, and shown to the GM before they count.
    Held,
    Real,
}

/// The roll that the battle is waiting for, as the GM is shown it.
#[derive(Clone, Debug, PartialEq)]
pub struct Held {
    pub request: RollRequest,
    /// What came up, unless the dice are real.
    pub natural: Option<Vec<u16>>,
    /// What leads up to this roll and is not yet in the log.
    pub events: Vec<Event>,
}

impl Held {
    pub fn fits(&self, faces: &[u16]) -> bool {
        faces.len() == usize::from(self.request.count)
            && faces.iter().all(|face| (1..=self.request.sides).contains(face))
    }
}

/// Whose rolls wait. Without a GM its lists are empty.
#[derive(Default)]
pub(super) struct Modes {
    by_party: Vec<DiceMode>,
    by_unit: Vec<DiceMode>,
    /// Props and events roll as the GM's first party does.
    field: Option<DiceMode>,
    /// The GM is about to fudge the next roll.
    holds_next: bool,
}

impl Modes {
    fn of(&self, request: RollRequest) -> DiceMode {
        let mode = match request.roller {
            _ if request.purpose == Purpose::Outcome => self.field.map(|_| DiceMode::Held),
            Roller::Party(party) => self.by_party.get(usize::from(party)).copied(),
            Roller::Unit(unit) => self.by_unit.get(usize::from(unit)).copied(),
            Roller::Field => self.field,
        };
        match mode.unwrap_or(DiceMode::Seeded) {
            DiceMode::Seeded if self.holds_next && request.purpose.is_worth_holding() => {
                DiceMode::Held
            }
            mode => mode,
        }
    }
}

/// The record's dice. They note what they roll, and decline what is the GM's to answer.
pub(super) struct Table<'a> {
    dice: &'a mut SeededDice,
    modes: Modes,
    /// The GM's faces for the first roll.
    answer: Option<&'a [u16]>,
    pub throws: Vec<Throw>,
    /// What the generator would give for the roll that was declined.
    natural: Option<Vec<u16>>,
}

impl<'a> Table<'a> {
    pub fn new(dice: &'a mut SeededDice, modes: Modes, answer: Option<&'a [u16]>) -> Self {
        Self { dice, modes, answer, throws: Vec::new(), natural: None }
    }
}

impl RollSource for Table<'_> {
    fn roll(&mut self, request: RollRequest, faces: &mut [u16]) -> Result<(), Unanswered> {
        let RollRequest { roller, purpose, sides, .. } = request;
        let mode = self.modes.of(request);
        self.modes.holds_next &= !purpose.is_worth_holding();
        let answer = self.answer.take().filter(|answer| answer.len() == faces.len());
        if mode != DiceMode::Seeded && answer.is_none() {
            self.dice.clone().roll(request, faces)?;
            self.natural = (mode == DiceMode::Held).then(|| faces.to_vec());
            return Err(Unanswered(request));
        }
        // The generator rolls in any case, so that a fudge leaves later luck as it was.
        self.dice.roll(request, faces)?;
        let is_fudged = mode == DiceMode::Held && answer != Some(faces);
        let fudged_from = is_fudged.then(|| faces.to_vec());
        answer.into_iter().for_each(|answer| faces.copy_from_slice(answer));
        let position = self.dice.position(roller);
        self.throws.push(Throw {
            roller,
            purpose,
            sides,
            faces: faces.to_vec(),
            position,
            fudged_from,
        });
        Ok(())
    }

    fn may_decline(&self) -> bool {
        self.modes.field.is_some()
    }
}

impl Record {
    /// Whether the dice of `command` are those of a secret check.
    pub(super) fn rolls_in_secret(&self, command: &Command) -> bool {
        self.battle.is_checking_in_secret()
            || matches!(command,
                Command::Decree(Decree::Check { call, .. } | Decree::PartyCheck { call, .. })
                if call.is_secret)
    }

    /// The GM rolls a secret check behind their screen, whoever it is for.
    pub(super) fn modes(&self, is_secret: bool) -> Modes {
        let gm = self.terms.controls.iter().position(|&control| control == Control::Gm);
        let Some(gm) = gm else { return Modes::default() };
        let units = self.battle.units().iter();
        let roller = |unit: &Unit| if is_secret { gm } else { unit.party.index() };
        Modes {
            by_party: self.dice_modes.clone(),
            by_unit: units.map(|unit| self.dice_modes[roller(unit)]).collect(),
            field: Some(self.dice_modes[gm]),
            holds_next: self.battle.gm().holds_next_roll,
        }
    }

    /// The open roll, unless the dice can answer it by themselves: then `Command::Roll` goes on.
    pub fn held(&self) -> Option<Held> {
        let Decision::Roll(request) = self.battle.decision() else { return None };
        (self.modes(self.battle.is_checking_in_secret()).of(request) != DiceMode::Seeded).then(
            || {
                let (events, natural) = self.rehearse(None);
                Held { request, natural, events }
            },
        )
    }

    /// The events that `faces` would lead to, as far as the next held roll.
    pub fn foresee(&self, faces: &[u16]) -> Vec<Event> {
        self.rehearse(Some(faces)).0
    }

    fn rehearse(&self, answer: Option<&[u16]>) -> (Vec<Event>, Option<Vec<u16>>) {
        let mut dice = self.dice.clone();
        let mut table =
            Table::new(&mut dice, self.modes(self.battle.is_checking_in_secret()), answer);
        (self.battle.rehearse(&Command::Roll, &mut table).unwrap_or_default(), table.natural)
    }

    /// Goes on from the held roll. Faces that its dice don't have are refused.
    pub fn answer(&mut self, faces: &[u16]) -> Result<(), Refusal> {
        match self.held() {
            Some(held) if held.fits(faces) => self.proceed(&[Command::Roll], false, Some(faces)),
            Some(_) => Err(Refusal::WrongDice),
            None => Err(Refusal::OutOfTurn),
        }
    }

    /// A deed's terms are steps of their own, and a battle may have been left between them and the
    /// deed. They would hold for whichever deed came next.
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
}
