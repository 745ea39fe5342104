//! Using an action: paying, and the hit roll.

use super::{
    Aim, Event, Hit, Retry, Strike,
    outcome::Moment,
    resolver::{Resolver, Rolled},
};
use crate::{
    content::{ActionId, FluxPool, FumbleRule, UnitId},
    dice::{Grade, Purpose},
};

impl Resolver<'_> {
    pub fn act(&mut self, unit: UnitId, action: ActionId, aim: Aim, dice: FluxPool) -> Rolled {
        let (_, timeslots) = self.battle.price(self.unit(unit), action);
        self.reveal(unit);
        // One Concord at a time: beginning another recipe drops the one that is held.
        if self.setup.content[action].potential > 0
            && self.battle.steps_paid(self.unit(unit), action) == 0
        {
            self.break_concord(unit);
        }
        self.emit(Event::ActionUsed { unit, action, aim, dice, timeslots });
        let strike = Strike { user: unit, from: self.unit(unit).hex, action, aim };
        let hit = self.roll_hit(strike)?;
        if hit.rows == 0 && self.battle.hero_points(self.unit(unit)) > 0 {
            let retry = Retry::Hit { action, aim, fumbled: hit.grade == Grade::Fumble };
            self.emit(Event::HeroPointOffered { unit, retry });
            return Ok(());
        }
        self.deliver(strike, hit)
    }

    pub fn roll_hit(&mut self, strike: Strike) -> Rolled<Hit> {
        let Strike { user: unit, action, aim, .. } = strike;
        let reading = self.roll_trial(unit, Purpose::Hit, self.battle.hit_trial(strike))?;
        let hit = Hit::read(reading, &self.setup.content[action]);
        self.emit(Event::HitRolled { unit, action, aim, reading, hit });
        Ok(hit)
    }

    pub fn deliver(&mut self, strike: Strike, hit: Hit) -> Rolled {
        if hit.rows > 0 {
            self.land(&self.battle.impact(strike, hit))?;
        } else if hit.grade == Grade::Fumble && self.setup.rules.fumble == FumbleRule::EndTurn {
            self.emit(Event::Fumbled { unit: strike.user });
        }
        self.judge(Moment::MidRound);
        Ok(())
    }
}
