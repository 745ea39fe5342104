//! Using an action: paying, and the hit roll.

use super::{
    Aim, Event, Hit, Strike,
    outcome::Moment,
    resolver::{Resolver, Rolled},
};
use crate::{
    content::{ActionId, FluxPool, FumbleRule, UnitId},
    dice::{Grade, Purpose, Reading},
};

impl Resolver<'_> {
    pub fn act(&mut self, unit: UnitId, action: ActionId, aim: Aim, dice: FluxPool) -> Rolled {
        let strike = Strike { user: unit, from: self.unit(unit).hex, action, aim };
        let (_, timeslots) = self.battle.price(self.unit(unit), action);
        self.reveal(unit);
        // One Concord at a time: beginning another recipe drops the one that is held.
        if self.setup.content[action].potential > 0
            && self.battle.steps_paid(self.unit(unit), action) == 0
        {
            self.break_concord(unit);
        }
        self.emit(Event::ActionUsed { unit, action, aim, dice, timeslots });

        let reading = Reading {
            face: self.d20(unit.into(), Purpose::Hit)?,
            attribute: self.battle.attribute_bonus(strike),
            situation: self.battle.situation(strike).total(),
        };
        let hit = Hit::read(reading, &self.setup.content[action]);
        self.emit(Event::HitRolled { unit, action, aim, reading, hit });
        if hit.rows > 0 {
            self.land(&self.battle.impact(strike, hit))?;
        } else if hit.grade == Grade::Fumble && self.setup.rules.fumble == FumbleRule::EndTurn {
            self.emit(Event::Fumbled { unit });
        }
        self.judge(Moment::MidRound);
        Ok(())
    }
}
