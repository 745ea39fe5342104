//! Concords: recipes whose cost is paid in steps, one a turn.

use super::{Battle, Event, Unit, resolver::Resolver};
use crate::content::{ActionId, FluxPool, UnitId};

impl Battle {
    /// How many of `action`'s steps `unit` has paid.
    pub fn steps_paid(&self, unit: &Unit, action: ActionId) -> usize {
        unit.concord.filter(|concord| concord.action == action).map_or(0, |concord| concord.steps)
    }

    /// Whether paying for `action` now is a step towards it, with no target or roll yet.
    pub fn is_building(&self, unit: &Unit, action: ActionId) -> bool {
        self.steps_paid(unit, action) < self.content()[action].delays.len()
    }
}

impl Resolver<'_> {
    pub fn step_concord(&mut self, unit: UnitId, action: ActionId, dice: FluxPool) {
        if self.battle.steps_paid(self.unit(unit), action) == 0 {
            self.break_concord(unit);
        }
        let (_, timeslots) = self.battle.price(self.unit(unit), action);
        self.reveal(unit);
        self.emit(Event::ConcordStepped { unit, action, dice, timeslots });
    }

    pub fn break_concord(&mut self, unit: UnitId) {
        if let Some(concord) = self.unit(unit).concord {
            self.emit(Event::ConcordBroken { unit, action: concord.action });
        }
    }
}
