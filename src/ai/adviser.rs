//! Single choices weighed for the window's suggestions.

use std::sync::Arc;

use super::{almanac::Gambit, stand_for, tactical::Tactician};
use crate::{
    battle::{Battle, Deed, Strike, Unit, View},
    content::Setup,
};

/// Worths are in the HP of an average foe. Above 0 is good for the doer's side.
#[derive(Default)]
pub struct Adviser(Option<(Arc<Setup>, Tactician)>);

impl Adviser {
    fn appraise(&mut self, battle: &Battle, gambit: Gambit) -> f64 {
        // A projection's catalogue grows as its audience learns.
        let is_known = |setup: &Arc<Setup>| {
            Arc::ptr_eq(setup, battle.setup()) || setup.content == *battle.content()
        };
        self.0.take_if(|(setup, _)| !is_known(setup));
        let fresh = || (Arc::clone(battle.setup()), Tactician::new(battle));
        let (setup, tactician) = self.0.get_or_insert_with(fresh);
        setup.clone_from(battle.setup());
        tactician.appraise(battle, gambit).into()
    }

    pub fn deed_worth(&mut self, view: &View<'_>, deed: Deed) -> f64 {
        self.appraise(view, Gambit::Deed(deed))
    }

    pub fn worth(&mut self, view: &View<'_>, strike: Strike) -> f64 {
        self.appraise(view, Gambit::Strike { strike, extra: 0 })
    }

    /// Whether `unit` could still get an attack in this turn.
    pub fn has_attack_left(&mut self, view: &View<'_>, unit: &Unit) -> bool {
        let is_ready = |&&id: &&_| {
            let action: &crate::content::Action = &view.content()[id];
            action.is_attack() && view.check_usable(unit, id).is_ok() && !view.is_building(unit, id)
        };
        let (reach, mut attacks) = (view.reach(unit), view.actions(unit).iter().filter(is_ready));
        attacks.any(|&action| {
            let can_strike = |foe: &Unit| {
                let strike = view.supposed_strike(unit, action, foe);
                let aimed = |from| Strike { from, aim: view.aim_at(action, from, foe), ..strike };
                let (cost, timeslots) = view.price(unit, action);
                let spare = view.funds(unit) - cost.total() - timeslots;
                let mut stops = reach.stops().filter(|(_, route)| route.price <= spare);
                match view.content()[action].area {
                    None => stand_for(view, &reach, strike).is_ok(),
                    Some(_) => stops.any(|(from, _)| {
                        let is_own = strike.aim == crate::battle::Aim::Unit(unit.id);
                        let strike = if is_own { Strike { from, ..strike } } else { aimed(from) };
                        view.check_aim(strike).is_ok() && view.covers(strike, foe.hex)
                    }),
                }
            };
            view.foes(unit).filter(|foe| view.is_known_foe(unit, foe)).any(can_strike)
        })
    }
}
