//! Fantasy Crux's Hero Points. A failed test waits for its hero's answer before it has any effect.

use super::{
    Aim, Battle, Event, Hit, Strike, Unit,
    resolver::{Resolver, Rolled},
};
use crate::{
    content::{ActionId, Flux, UnitId},
    dice::{Grade, System},
};

/// The test that a Hero Point would roll again.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Retry {
    Hit {
        action: ActionId,
        aim: Aim,
        fumbled: bool,
    },
    /// The unit's roll for or against the open deed; in Fluxmancing, that for one type.
    Check {
        flux: Option<Flux>,
    },
}

impl Battle {
    /// How many `unit` has left.
    pub fn hero_points(&self, unit: &Unit) -> u32 {
        let has_any = self.rules().dice == System::FantasyCrux && self.sheet(unit).is_hero();
        if has_any { self.rules().hero_points.saturating_sub(unit.hero_points_spent) } else { 0 }
    }

    pub fn hero_point_offer(&self) -> Option<(UnitId, Retry)> {
        self.offer
    }
}

impl Resolver<'_> {
    pub fn answer_offer(&mut self, spent: bool) -> Rolled {
        let Some((unit, retry)) = self.battle.offer else { return Ok(()) };
        self.emit(Event::HeroPointAnswered { unit, spent });
        match retry {
            Retry::Hit { action, aim, fumbled } => {
                let strike = Strike { user: unit, from: self.unit(unit).hex, action, aim };
                let failed =
                    Hit { grade: if fumbled { Grade::Fumble } else { Grade::Miss }, rows: 0 };
                let hit = if spent { self.roll_hit(strike)? } else { failed };
                self.deliver(strike, hit)
            }
            Retry::Check { flux } => {
                if spent {
                    self.roll_again(unit, flux)?;
                }
                self.settle_attempt()
            }
        }
    }
}
