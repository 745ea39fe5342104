//! Using an action: paying, the hit roll, and what a hit or a miss comes to.

use smallvec::{SmallVec, smallvec};

use super::{
    Aim, Battle, Cause, Event, Hit, Impact, Question, Retry, Site, Strike, Task,
    resolver::{Resolver, Rolled},
};
use crate::{
    content::{ActionId, FluxPool, FumbleRule, Moment, Scope, UnitId},
    dice::{Grade, Purpose},
};

/// An action that has been paid for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Swing {
    pub unit: UnitId,
    pub action: ActionId,
    pub aim: Aim,
    /// The dice paid above its cost.
    pub extra: u8,
}

impl Battle {
    /// All that `hit` brings with `extra` dice: first the rows that apply, if any do, and then what
    /// the action does to its user.
    pub fn strike_impacts(
        &self,
        strike: Strike,
        hit: Hit,
        extra: u8,
        cause: Cause,
    ) -> SmallVec<[Impact; 1]> {
        let (action, mut impacts) = (&self.content()[strike.action], SmallVec::new());
        if hit.rows > 0 {
            let mut impact = Impact { cause, ..self.impact(strike, hit) };
            for extra in action.extra.iter().cycle().take(extra.into()) {
                impact.payload.effects.extend_from_slice(&extra.effects);
            }
            impacts.push(impact);
        }
        if hit.grade != Grade::Fumble && !action.user.is_empty() {
            let target = if let Aim::Unit(target) = strike.aim { target } else { strike.user };
            let site = Site::between(self.unit(strike.user), self.unit(target));
            let site = Site { from: strike.from, ..site };
            let (effects, ground) = (action.user[..].into(), smallvec![strike.from]);
            impacts.push(self.impact_on(site, Scope::Actor, effects, ground, cause));
        }
        impacts
    }
}

impl Resolver<'_> {
    pub fn act(&mut self, unit: UnitId, action: ActionId, aim: Aim, dice: FluxPool) {
        let (cost, timeslots) = self.battle.price(self.unit(unit), action);
        let timeslots = if self.in_reaction { 0 } else { timeslots };
        self.reveal(unit);
        // One Concord at a time: beginning another recipe drops the one that is held.
        if self.setup.content[action].potential > 0
            && self.battle.steps_paid(self.unit(unit), action) == 0
        {
            self.break_concord(unit);
        }
        self.emit(Event::ActionUsed { unit, action, aim, dice, timeslots });
        let swing = Swing { unit, action, aim, extra: (dice.total() - cost.total()) as u8 };
        self.then(Task::Strike { swing, is_reroll: false });
        self.approach(self.strike_of(swing));
    }

    fn strike_of(&self, Swing { unit, action, aim, .. }: Swing) -> Strike {
        Strike { user: unit, from: self.unit(unit).hex, action, aim }
    }

    pub fn strike(&mut self, swing: Swing, is_reroll: bool) -> Rolled {
        let Swing { unit, action, aim, extra } = swing;
        let (strike, written) = (self.strike_of(swing), &self.setup.content[action]);
        // The way there may have stopped the user or taken the target.
        if written.moves.is_some()
            && !self.luck.trail().is_some_and(|trail| trail.is_supposed)
            && !(self.unit(unit).is_up()
                && self.battle.has_arrived(strike)
                && self.battle.check_target(strike).is_ok())
        {
            self.agenda.judge_afterwards();
            return Ok(());
        }
        if written.automatic {
            return self.deliver(swing, Hit::certain(written));
        }
        let in_reaction = self.in_reaction;
        let read = |reading| match Hit::read(reading, written) {
            Hit { grade: Grade::Fumble, rows } if in_reaction => Hit { grade: Grade::Miss, rows },
            hit => hit,
        };
        let reading = self.roll_trial(unit, Purpose::Hit, self.battle.hit_trial(strike), read)?;
        let hit = read(reading);
        self.emit(Event::HitRolled { unit, action, aim, reading, hit });
        if hit.rows == 0 && !is_reroll && self.battle.hero_points(self.unit(unit)) > 0 {
            let fumbled = hit.grade == Grade::Fumble;
            let retry = Retry::Hit { action, aim, fumbled, extra, in_reaction };
            self.ask(Question::HeroPoint(unit, retry));
            return Ok(());
        }
        self.deliver(swing, hit)
    }

    pub fn miss(&mut self, swing: Swing, fumbled: bool) -> Rolled {
        self.deliver(
            swing,
            Hit { grade: if fumbled { Grade::Fumble } else { Grade::Miss }, rows: 0 },
        )
    }

    fn deliver(&mut self, swing: Swing, hit: Hit) -> Rolled {
        let (user, strike) = (swing.unit, self.strike_of(swing));
        let action = &self.setup.content[swing.action];
        let cause = match self.in_reaction {
            true => Cause::Reaction(user, swing.action),
            false => Cause::Action(user, swing.action),
        };
        self.note(|trail| trail.note_hit(cause, hit));
        let mut impacts = self.battle.strike_impacts(strike, hit, swing.extra, cause);
        if hit.rows > 0 {
            self.note(|trail| trail.suppose_target(&mut impacts[0]));
        } else if self.battle.features.listens && !action.is_friendly() {
            self.battle.touched(strike).into_iter().for_each(|unit| self.notice_miss(user, unit));
        }
        if hit.grade == Grade::Fumble {
            self.fumble(user);
        }
        self.land_all(&impacts)?;
        self.agenda.judge_afterwards();
        Ok(())
    }

    fn fumble(&mut self, unit: UnitId) {
        self.notice(unit, Moment::Fumbles, None);
        match self.setup.rules.fumble {
            FumbleRule::EndTurn => self.emit(Event::Fumbled { unit }),
            FumbleRule::Stumble => {
                let (flux, timeslots) = (self.unit(unit).flux, self.unit(unit).timeslots() / 2);
                let dice = flux.most_plentiful(flux.total() / 2);
                self.emit(Event::Stumbled { unit, dice, timeslots });
            }
            FumbleRule::Plain => {}
        }
    }
}
