//! A GM's own rolls: any dice, and a check for each member of a party.

use super::Fiat;
use crate::{
    battle::{
        Battle, Call, Event, Refusal, Task,
        resolver::{Resolver, Rolled},
    },
    content::UnitId,
    dice::{DiceExpr, Purpose, Roller, Term},
};

impl Battle {
    /// The conscious members of the party of `call`'s unit, each with a call of its own. One's
    /// failure is no first attempt for the next, so these are immediate.
    pub fn party_calls(&self, call: Call) -> Vec<Call> {
        let party = self.units.get(call.unit.index()).map(|unit| unit.party);
        let members = self.units.iter().filter(|unit| unit.is_up() && Some(unit.party) == party);
        members.map(|unit| Call { unit: unit.id, is_immediate: true, ..call }).collect()
    }

    pub(in crate::battle) fn check_party_call(&self, call: Call) -> Result<(), Refusal> {
        let calls = self.party_calls(call);
        calls.first().ok_or(Refusal::BadDecree)?;
        calls.into_iter().try_for_each(|call| self.check_call(call, &[]))
    }

    /// Whether the check that is being rolled is one that the players must not hear of.
    pub fn is_checking_in_secret(&self) -> bool {
        self.attempt_open().and_then(|open| open.call).is_some_and(|call| call.is_secret)
    }

    pub(in crate::battle) fn may_retry(&self, unit: UnitId) -> bool {
        self.hero_points(self.unit(unit)) > 0 && !self.is_checking_in_secret()
    }
}

impl Resolver<'_> {
    pub fn call_party(&mut self, call: Call) {
        self.emit(Event::Fiat(Fiat::PartyCalled { call }));
        self.then(Task::Tally);
        for own in self.battle.party_calls(call).into_iter().rev() {
            self.then(Task::Call(own));
        }
    }

    pub fn roll_freely(&mut self, dice: &DiceExpr, is_secret: bool) {
        self.then(Task::AddUp { flat: dice.flat(), is_secret });
        for &Term { count, sides, sign } in dice.terms().iter().rev() {
            self.then(Task::Cast { count, sides, is_subtracted: sign < 0 });
        }
    }

    pub fn cast(&mut self, count: u16, sides: u16, is_subtracted: bool) -> Rolled {
        for face in self.roll(Roller::Field, Purpose::Free, count, sides)? {
            self.emit(Event::Fiat(Fiat::DieCast { sides, face, is_subtracted }));
        }
        Ok(())
    }
}
