//! Ways to end the turn: where each unit stands when the foe's turn comes.

use super::{Planner, race::Plan};
use crate::{
    ai::{Order, tactical::Style},
    board::{Hex, distance},
    content::UnitId,
};

const USUAL: Style = Style::USUAL;
/// Gives up any dice to get out of reach.
pub const FLIGHT: Style =
    Style { caution: 4.0 * USUAL.caution, shared: 1.0, idleness: 0.0, dash: u32::MAX, ..USUAL };
/// Each with how many of its best places a unit tries.
const STYLES: [(Style, usize); 5] = [
    (USUAL, 8),
    (Style { caution: 0.0, ..USUAL }, 2),
    (Style { caution: 4.0 * USUAL.caution, ..USUAL }, 2),
    (FLIGHT, 2),
    (Style { caution: 0.0, pull: 1.0, ..USUAL }, 2),
];
/// Neighbouring hexes mostly play alike, so the places that are tried lie this far apart.
const APART: u32 = 2;
const MOST_PLACES: usize = 100;

impl Planner<'_> {
    /// Ends the turn with each unit on its best place in `style`, unless `fixed` gives it another.
    pub(super) fn ending(&mut self, style: Style, fixed: &[(UnitId, Hex)]) -> Plan {
        let mut order = Order::new();
        let places = self.tactician.take_places(self.view, &self.units, style, fixed, &mut order);
        Plan::new(places.into_vec(), order, USUAL)
    }

    /// Improves on `first` with about `work` orders of rollouts for the party, and for each unit.
    pub(super) fn best_ending(&mut self, first: Plan, work: f32) -> Plan {
        let mut plans = vec![first];
        // The whole party comes first, since holding back or pressing on pays only together.
        self.tactician.measure_slope(self.view, &self.units);
        for (style, _) in STYLES {
            let plan = self.ending(style, &[]);
            plans.extend(plans.iter().all(|other| other.order != plan.order).then_some(plan));
        }
        self.race(&mut plans, work);
        for unit in self.units.clone() {
            plans.truncate(1);
            let mut fixed: Vec<_> =
                plans[0].choices.iter().map(|place| (place.unit, place.hex())).collect();
            let Some(index) = fixed.iter().position(|place| place.0 == unit.id) else { continue };
            self.tactician.measure_slope(self.view, &self.units);
            for hex in self.other_places(&fixed, index) {
                fixed[index].1 = hex;
                plans.push(self.ending(USUAL, &fixed));
            }
            self.race(&mut plans, work);
        }
        plans.swap_remove(0)
    }

    /// Where else the unit at `index` of `taken` might stand.
    fn other_places(&mut self, taken: &[(UnitId, Hex)], index: usize) -> Vec<Hex> {
        let (unit, mut hexes) = (self.view.unit(taken[index].0), vec![taken[index].1]);
        for (style, count) in STYLES {
            let most = hexes.len() + count;
            for place in self.tactician.places(self.view, unit, style, MOST_PLACES) {
                let is_new = hexes.iter().all(|&other| distance(other, place.hex()) >= APART);
                let is_free = taken.iter().all(|other| other.1 != place.hex());
                hexes.extend((hexes.len() < most && is_new && is_free).then_some(place.hex()));
            }
        }
        hexes.split_off(1)
    }
}
