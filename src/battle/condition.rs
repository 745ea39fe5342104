//! Testing conditions, for triggers and for effects.

use smallvec::SmallVec;

use super::{
    Battle, Event, Mark,
    resolver::{Resolver, Rolled},
};
use crate::{
    board::distance,
    content::{Condition, ConditionalId, Effect, UnitId, Who},
    dice::{Purpose, Roller},
};

/// The two units that a condition can test. A prop or an event on hexes may lack either.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cast {
    pub actor: Option<UnitId>,
    pub target: Option<UnitId>,
}

impl Cast {
    /// Each stands in for the other where that is missing.
    fn unit(self, who: Who) -> Option<UnitId> {
        match who {
            Who::Actor => self.actor.or(self.target),
            Who::Target => self.target.or(self.actor),
        }
    }
}

/// The conditions among some effects that were found to hold.
pub type Holding = SmallVec<[ConditionalId; 2]>;

impl Battle {
    /// The chance that `condition` holds as things stand.
    pub fn chance_of(&self, condition: &Condition, cast: Cast) -> f64 {
        let unit = |who| cast.unit(who).map(|id| self.unit(id));
        let holds = match *condition {
            Condition::Has(who, status) => unit(who).is_some_and(|it| it.profile.holds(status)),
            Condition::Below(who, share) => {
                unit(who).is_some_and(|it| share.fraction().exceeds(it.hp, self.sheet(it).hp))
            }
            Condition::Took(who, kind) => unit(who).is_some_and(|it| it.took.contains(kind)),
            Condition::AlliesBeside(least) => {
                unit(Who::Actor).zip(unit(Who::Target)).is_some_and(|(actor, target)| {
                    let beside = self.units.iter().filter(|ally| {
                        ally.is_up()
                            && ally.id != actor.id
                            && self.are_allies(actor, ally)
                            && distance(ally.hex, target.hex) == 1
                    });
                    beside.count() >= least as usize
                })
            }
            Condition::Chance(share) => return share.fraction().approximately(),
            Condition::Not(ref inner) => return 1.0 - self.chance_of(inner, cast),
            Condition::All(ref all) => {
                return all.iter().map(|each| self.chance_of(each, cast)).product();
            }
        };
        f64::from(holds)
    }
}

impl Resolver<'_> {
    pub fn holds(&mut self, condition: &Condition, cast: Cast) -> Rolled<bool> {
        Ok(match *condition {
            Condition::Chance(share) if (1..share.denominator).contains(&share.numerator) => {
                let unit = cast.unit(Who::Actor);
                let roller = unit.map_or(Roller::Field, Roller::from);
                let face =
                    self.roll_under(roller, Purpose::Chance, share.denominator, share.numerator)?;
                self.emit(Event::ChanceRolled { unit, share, face });
                face <= share.numerator
            }
            Condition::Not(ref inner) => !self.holds(inner, cast)?,
            Condition::All(ref all) => {
                for each in all {
                    if !self.holds(each, cast)? {
                        return Ok(false);
                    }
                }
                true
            }
            // Somebody who has just gone down is tested on the statuses that they had.
            Condition::Has(who, status)
                if cast.unit(who).is_some_and(|unit| {
                    self.unit(unit).is_defeated() && self.agenda.has(Mark::Held(unit, status))
                }) =>
            {
                true
            }
            Condition::Has(..)
            | Condition::Below(..)
            | Condition::Took(..)
            | Condition::AlliesBeside(_)
            | Condition::Chance(_) => self.battle.chance_of(condition, cast) > 0.0,
        })
    }

    /// Tests every condition among `effects`, those behind a save too.
    pub fn test_all(&mut self, effects: &[Effect], cast: Cast, holding: &mut Holding) -> Rolled {
        let content = &self.setup.content;
        for &effect in effects {
            if let Effect::If(id) = effect
                && self.holds(&content[id].condition, cast)?
            {
                holding.push(id);
                self.test_all(&content[id].effects, cast, holding)?;
            } else if let Effect::Save(id) = effect {
                self.test_all(&content[id].failed, cast, holding)?;
                self.test_all(&content[id].passed, cast, holding)?;
            }
        }
        Ok(())
    }
}
