//! All the ground that a unit could hit in its next turn.

use std::collections::BTreeMap;

use super::{Aim, Battle, Strike, Unit};
use crate::{
    board::{Direction, Hex},
    content::{ActionId, Targets},
};

impl Battle {
    /// In reading order. It supposes that the unit's allies make way, and that a hero rolls the
    /// types that they need. Deeds, and the jumps of a chain, are left out.
    pub fn striking_ground(&self, unit: &Unit) -> Vec<Hex> {
        let funds = self.allowance(unit).funds() + u32::from(unit.banked) + unit.flux.total();
        let actions =
            self.actions(unit).iter().copied().filter(|&id| self.is_ready_next_turn(unit, id));
        let actions: Vec<_> = actions.collect();
        let stands = self.next_stands(unit, funds, &actions);
        let mut is_hit = vec![false; self.board.kinds().count()];
        for &id in &actions {
            let action = &self.content()[id];
            let spare = funds.checked_sub(self.whole_price(unit, id));
            let Some(spare) =
                spare.filter(|_| action.is_attack() || action.targets == Targets::Foe)
            else {
                continue;
            };
            let mut is_aimed_at = vec![false; is_hit.len()];
            let mut hit = |from, aim| {
                let covered = self.covered_hexes(Strike { user: unit.id, from, action: id, aim });
                covered
                    .filter_map(|hex| self.board.index(hex))
                    .for_each(|index| is_hit[index] = true);
            };
            for &(from, _) in stands.iter().filter(|stand| stand.1 <= spare) {
                if action.is_directed() {
                    Direction::ALL.into_iter().for_each(|way| hit(from, Aim::Direction(way)));
                    continue;
                }
                let range = if action.targets == Targets::Own { 0 } else { self.range(id) };
                for at in self.board.within(from, range) {
                    let Some(index) = self.board.index(at) else { continue };
                    if !is_aimed_at[index] && self.board.sees(from, at) {
                        is_aimed_at[index] = true;
                        hit(from, Aim::Hex(at));
                    }
                }
            }
        }
        self.board.hexes().zip(is_hit).filter_map(|(hex, is_hit)| is_hit.then_some(hex)).collect()
    }

    /// A cooldown counts down as its bearer's turn ends, so it stands now as it will then.
    fn is_ready_next_turn(&self, unit: &Unit, action: ActionId) -> bool {
        unit.usage_of(action).cooldown == 0
            && self.uses_left(unit, action) != Some(0)
            && self.content()[action].potential <= self.sheet(unit).potential
            && !self.is_building(unit, action)
    }

    fn whole_price(&self, unit: &Unit, action: ActionId) -> u32 {
        let (cost, timeslots) = self.price(unit, action);
        cost.total() + timeslots
    }

    /// Each hex that `unit` could walk to, or walk and then teleport to, with the least that it costs.
    fn next_stands(&self, unit: &Unit, funds: u32, actions: &[ActionId]) -> Vec<(Hex, u32)> {
        if self.is_immobile(unit) {
            return vec![(unit.hex, 0)];
        }
        let walked: Vec<_> = self.reach_with(unit, self.free_speed(unit), funds).prices().collect();
        let mut prices: BTreeMap<_, _> =
            walked.iter().map(|&(hex, price)| (hex.to_array(), price)).collect();
        let is_hop = |&&id: &&ActionId| {
            self.content()[id].moves.is_some() && self.content()[id].targets == Targets::Hex
        };
        for &hop in actions.iter().filter(is_hop) {
            for &(from, price) in &walked {
                let price = price + self.whole_price(unit, hop);
                for to in self.board.within(from, self.range(hop)) {
                    let is_cheaper = prices.get(&to.to_array()).is_none_or(|&known| price < known);
                    if is_cheaper
                        && self.entry_cost(unit, to).is_some()
                        && self.board.sees(from, to)
                    {
                        prices.insert(to.to_array(), price);
                    }
                }
            }
        }
        prices.into_iter().map(|(hex, price)| (Hex::from_array(hex), price)).collect()
    }
}
