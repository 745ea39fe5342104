//! Fantasy Crux's Hero Points. A failed test waits for its hero's answer before it has any effect.

use super::{Aim, Battle, Event, Mark, Question, Swing, Task, Unit, resolver::Resolver};
use crate::{
    content::{ActionId, AttributeId, Flux, UnitId},
    dice::{Reading, System},
};

/// The test that a Hero Point would roll again.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Retry {
    Hit {
        action: ActionId,
        aim: Aim,
        fumbled: bool,
        extra: u8,
        in_reaction: bool,
    },
    /// The unit's roll for or against the open deed; in Fluxmancing, that for one type.
    Check {
        flux: Option<Flux>,
    },
    /// A save is made while its blow lands, so the blow waits too, and the log hasn't the roll yet.
    Save {
        attribute: Option<AttributeId>,
        reading: Reading,
    },
}

impl Battle {
    /// How many `unit` has left.
    pub fn hero_points(&self, unit: &Unit) -> u32 {
        let has_any = self.rules().dice == System::FantasyCrux && self.sheet(unit).is_hero();
        if has_any { self.rules().hero_points.saturating_sub(unit.hero_points_spent) } else { 0 }
    }

    pub fn hero_point_offer(&self) -> Option<(UnitId, Retry)> {
        let Question::HeroPoint(unit, retry) = self.question? else { return None };
        Some((unit, retry))
    }
}

impl Resolver<'_> {
    pub fn answer_offer(&mut self, spent: bool) {
        let Some((unit, retry)) = self.battle.hero_point_offer() else { return };
        match retry {
            Retry::Hit { action, aim, fumbled, extra, in_reaction } => {
                self.emit(Event::HeroPointAnswered { unit, spent });
                self.in_reaction = in_reaction;
                let swing = Swing { unit, action, aim, extra };
                self.then(match spent {
                    true => Task::Strike { swing, is_reroll: true },
                    false => Task::Miss { swing, fumbled },
                });
            }
            Retry::Check { flux } => {
                self.emit(Event::HeroPointAnswered { unit, spent });
                self.then(Task::SettleAttempt);
                if spent {
                    self.then(Task::Reroll { unit, flux });
                }
            }
            // The point is spent when the blow comes to the save again.
            Retry::Save { .. } => {
                self.emit(Event::RollResumed);
                self.agenda.mark(Mark::Given(spent.into()));
            }
        }
    }
}
