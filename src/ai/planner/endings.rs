//! Ways to end the turn: where each unit stands when the foe's turn comes.

use super::{Planner, race::Plan};
use crate::{
    ai::{Choice, tactical::Style},
    board::{Hex, distance},
    content::UnitId,
};

const USUAL: Style = Style::USUAL;
/// Gives up any dice to get out of reach.
pub const FLIGHT: Style = Style { caution: 4.0, pressing: 0.3, thrift: 0.3, ..USUAL };
pub const CHARGE: Style = Style { caution: 0.1, pressing: 3.0, ..USUAL };
/// Each with how many of its best places a unit tries.
const STYLES: [(Style, usize); 5] = [
    (USUAL, 6),
    (Style { caution: 0.4, pressing: 1.5, ..USUAL }, 2),
    (Style { caution: 2.0, pressing: 0.7, ..USUAL }, 2),
    (CHARGE, 2),
    (FLIGHT, 2),
];
/// Neighbouring hexes mostly play alike, so the places that are tried lie this far apart.
const APART: u32 = 2;
const MOST_PLACES: usize = 100;
/// With work for fewer than this for each unit, only the whole party's places are raced.
const FEWEST_PLACES: usize = 4;

impl Planner<'_> {
    /// Ends the turn with each unit on its best place in `style`, unless `fixed` gives it another.
    pub(super) fn ending(&mut self, style: Style, fixed: &[(UnitId, Hex)]) -> Plan {
        Plan::new(self.tactician.ending(self.view, self.party, style, fixed), USUAL)
    }

    /// Improves on `first` with about `work` orders of rollouts.
    pub(super) fn best_ending(&mut self, first: Plan, work: f32) -> Plan {
        let share = work / (self.units.len() + 1) as f32;
        let places_each = self.most_plans(share) >= FEWEST_PLACES;
        let mut plans = vec![first];
        // The whole party comes first, since holding back or pressing on pays only together.
        for (style, _) in STYLES {
            let plan = self.ending(style, &[]);
            plans.extend(plans.iter().all(|other| other.order != plan.order).then_some(plan));
        }
        self.race(&mut plans, if places_each { share } else { work });
        for unit in self.units.clone().into_iter().filter(|_| places_each) {
            plans.truncate(1);
            let places = Choice::of_order(self.view, &plans[0].order).into_iter();
            let mut fixed: Vec<_> = places.map(|place| (place.unit, place.hex)).collect();
            let Some(index) = fixed.iter().position(|place| place.0 == unit.id) else { continue };
            for hex in self.other_places(&fixed, index) {
                fixed[index].1 = hex;
                plans.push(self.ending(USUAL, &fixed));
            }
            self.race(&mut plans, share);
        }
        plans.swap_remove(0)
    }

    /// Where else the unit at `index` of `taken` might stand.
    fn other_places(&mut self, taken: &[(UnitId, Hex)], index: usize) -> Vec<Hex> {
        let (unit, mut hexes) = (self.view.unit(taken[index].0), vec![taken[index].1]);
        for (style, count) in STYLES {
            let most = hexes.len() + count;
            for place in self.tactician.places(self.view, unit.id, style, MOST_PLACES) {
                let is_new = hexes.iter().all(|&other| distance(other, place.hex) >= APART);
                let is_free = taken.iter().all(|other| other.1 != place.hex);
                hexes.extend((hexes.len() < most && is_new && is_free).then_some(place.hex));
            }
        }
        hexes.split_off(1)
    }
}
