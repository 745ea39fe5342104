//! Every attack against any sheet, on open ground, for weighing actions against each other.

use std::sync::Arc;

use super::{Assumptions, Battle, Event, Plan, practice::bare_setup};
use crate::{
    board::hex_at,
    content::{ActionId, PartyId, Setup, SheetId, UnitId},
};

/// What one use of an action comes to, as a mean over some targets.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Yield {
    pub hit: f64,
    pub damage: f64,
    pub knockout: f64,
}

/// Two fresh units side by side, with nothing to give cover or to be pushed into.
pub struct Sparring(Arc<Setup>);

impl Sparring {
    pub fn new(setup: &Setup) -> Self {
        Self(Arc::new(bare_setup(setup, 2, 1)))
    }

    fn bout(&self, sheets: &[SheetId]) -> Battle {
        let mut battle = Battle::new(Arc::clone(&self.0));
        for (index, &sheet) in (0..).zip(sheets) {
            let (unit, party, at) = (UnitId(index.into()), PartyId(index), hex_at(index.into(), 0));
            battle.apply(Event::Summoned { unit, sheet, party, at, concealed: false });
        }
        battle
    }

    /// The dice or timeslots that `action` takes from `user`, with every step of a Concord.
    pub fn price(&self, user: SheetId, action: ActionId) -> u32 {
        let battle = self.bout(&[user]);
        let (cost, timeslots) = battle.price(battle.unit(UnitId(0)), action);
        let later = self.0.content[action].delays.iter();
        cost.total()
            + timeslots
            + later.map(|step| if timeslots > 0 { timeslots } else { step.total() }).sum::<u32>()
    }

    /// `None` if the dice have too many outcomes to count.
    pub fn weigh(&self, user: SheetId, action: ActionId, targets: &[SheetId]) -> Option<Yield> {
        let share = 1.0 / targets.len() as f64;
        targets.iter().try_fold(Yield::default(), |sum, &target| {
            let battle = self.bout(&[user, target]);
            let (user, target) = (battle.unit(UnitId(0)), battle.unit(UnitId(1)));
            let strike = battle.supposed_strike(user, action, target);
            let plan = Plan::Supposed { strike, target: Some(target.id) };
            let forecast = Some(battle.forecast(plan, Assumptions::default()));
            let odds = forecast.filter(|forecast| forecast.is_exact)?.of(target.id);
            Some(Yield {
                hit: sum.hit + share * odds.hit,
                damage: sum.damage + share * odds.damage.mean(),
                knockout: sum.knockout + share * odds.knockout,
            })
        })
    }
}
