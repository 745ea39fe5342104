//! Running an accepted command. Each rule adds its own methods to [`Resolver`].

use std::sync::Arc;

use smallvec::SmallVec;

use super::{Battle, Command, Event, Refusal, Unit};
use crate::{
    content::{Setup, UnitId},
    dice::{CHECK_DIE, Purpose, Reading, RollRequest, RollSource, Roller, Trial, Unanswered},
};

/// Any roll may go unanswered, which unwinds the whole command.
pub type Rolled<T = ()> = Result<T, Unanswered>;

pub(super) struct Resolver<'a> {
    pub battle: &'a mut Battle,
    /// The battle's own, held apart so that content can be read while the battle changes.
    pub setup: &'a Setup,
    pub dice: &'a mut dyn RollSource,
    sink: &'a mut dyn FnMut(Event),
}

impl Battle {
    /// Checks and runs a command. A refusal changes nothing, but dice that leave a roll unanswered
    /// leave the battle half changed.
    pub fn execute(
        &mut self,
        command: &Command,
        dice: &mut dyn RollSource,
        sink: &mut dyn FnMut(Event),
    ) -> Result<Rolled, Refusal> {
        self.check(command).map(|()| self.resolve(command, dice, sink))
    }

    /// Leaves the battle half changed if a roll goes unanswered.
    pub(super) fn resolve(
        &mut self,
        command: &Command,
        dice: &mut dyn RollSource,
        sink: &mut dyn FnMut(Event),
    ) -> Rolled {
        let setup = Arc::clone(&self.setup);
        let mut resolver = Resolver { battle: self, setup: &setup, dice, sink };
        match *command {
            Command::RollInitiative => resolver.roll_initiative()?,
            Command::StartTurn => resolver.start_turn()?,
            Command::Focus { unit, affinity } => resolver.focus(unit, affinity)?,
            Command::Move { unit, ref path } => resolver.walk(unit, path)?,
            Command::BuySpeed { unit, dice } => resolver.buy_speed(unit, dice),
            Command::Act { unit, action, aim, dice } => resolver.act(unit, action, aim, dice)?,
            Command::Build { unit, action, dice } => resolver.step_concord(unit, action, dice),
            Command::Rule(ref ruling) => resolver.rule(ruling),
            Command::Improvise { deed, ref helpers, .. } => resolver.improvise(deed, helpers)?,
            Command::Push { ref helpers } => resolver.push(helpers)?,
            Command::LetGo => resolver.let_go(),
            Command::Decree(ref decree) => resolver.decree(decree)?,
            Command::HeroPoint { spend } => resolver.answer_offer(spend)?,
            Command::EndTurn { ref stored } => resolver.end_turn(stored),
        }
        Ok(())
    }
}

impl Resolver<'_> {
    pub fn emit(&mut self, event: Event) {
        self.battle.apply(event);
        (self.sink)(event);
    }

    pub fn unit(&self, id: UnitId) -> &Unit {
        self.battle.unit(id)
    }

    /// The ids of the units that pass `test` now, so that the battle can change while they are
    /// gone through.
    pub fn units_where(&self, test: impl Fn(&Unit) -> bool) -> SmallVec<[UnitId; 16]> {
        self.battle.units.iter().filter(|unit| test(unit)).map(|unit| unit.id).collect()
    }

    pub fn roll(
        &mut self,
        roller: Roller,
        purpose: Purpose,
        count: u16,
        sides: u16,
    ) -> Rolled<SmallVec<[u16; 12]>> {
        let mut faces = SmallVec::from_elem(0, count.into());
        if count > 0 {
            self.dice.roll(RollRequest { roller, purpose, count, sides }, &mut faces)?;
        }
        Ok(faces)
    }

    pub fn roll_trial(&mut self, unit: UnitId, purpose: Purpose, trial: Trial) -> Rolled<Reading> {
        let (count, sides) = trial.dice();
        Ok(trial.read(&self.roll(unit.into(), purpose, count, sides)?))
    }

    pub fn d20(&mut self, roller: Roller, purpose: Purpose) -> Rolled<u16> {
        Ok(self.roll(roller, purpose, 1, CHECK_DIE)?[0])
    }
}

impl From<UnitId> for Roller {
    fn from(unit: UnitId) -> Self {
        Self::Unit(unit.0)
    }
}
