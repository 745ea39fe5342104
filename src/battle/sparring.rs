//! Every attack against any sheet, on open ground, for weighing actions against each other.

use std::sync::Arc;

use super::{Aim, Battle, Strike, Unit};
use crate::{
    board::{Board, Hex},
    content::{ActionId, PartyId, Setup, SheetId, UnitId},
};

/// What one use of an action comes to, as a mean over some targets.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Yield {
    pub hit: f64,
    pub damage: f64,
    pub knockout: f64,
}

/// One fresh unit of each sheet, with nothing to give cover or to be pushed into.
pub struct Sparring(Battle);

impl Sparring {
    pub fn new(setup: &Setup) -> Self {
        let fresh = |(index, sheet): (u16, &crate::content::Sheet)| {
            Unit::new(UnitId(index), SheetId(index), PartyId(0), Hex::ZERO, sheet.hp)
        };
        let units = (0..).zip(&setup.content.sheets).map(fresh).collect();
        let board = Arc::new(Board::new(0, Vec::new()));
        Self(Battle { units, board, ..Battle::new(Arc::new(setup.clone())) })
    }

    /// The dice or timeslots that `action` takes from `user`, with every step of a Concord.
    pub fn price(&self, user: SheetId, action: ActionId) -> u32 {
        let (cost, timeslots) = self.0.price(self.0.unit(UnitId(user.0)), action);
        let later = self.0.content()[action].delays.iter();
        cost.total()
            + timeslots
            + later.map(|step| if timeslots > 0 { timeslots } else { step.total() }).sum::<u32>()
    }

    /// `None` if the dice have too many outcomes to count.
    pub fn weigh(&self, user: SheetId, action: ActionId, targets: &[SheetId]) -> Option<Yield> {
        let share = 1.0 / targets.len() as f64;
        targets.iter().try_fold(Yield::default(), |sum, target| {
            let (user, target) = (UnitId(user.0), UnitId(target.0));
            let strike = Strike { user, from: Hex::ZERO, action, aim: Aim::Unit(target) };
            let odds = self.0.target_odds(strike, self.0.unit(target)).ok()?;
            Some(Yield {
                hit: sum.hit + share * odds.hit,
                damage: sum.damage + share * odds.damage.mean(),
                knockout: sum.knockout + share * odds.knockout,
            })
        })
    }
}
