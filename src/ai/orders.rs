//! Pieces that every level builds its commands from.

use super::payment;
use crate::{
    battle::{Battle, Command, Deed, Unit},
    board::Hex,
    content::{Cost, FluxPool, Objective},
};

pub fn improvise_command(deed: Deed) -> Command {
    Command::Improvise { deed, helpers: Vec::new(), words: String::new() }
}

/// Where the foe stands whom a frightened enemy won't go nearer to.
pub fn dreaded(battle: &Battle, unit: &Unit) -> Option<Hex> {
    let fears = unit
        .statuses
        .iter()
        .filter(|active| battle.content()[active.status].daunts && !battle.sheet(unit).is_hero());
    fears
        .filter_map(|active| active.giver)
        .map(|id| battle.unit(id))
        .find(|&foe| battle.is_known_foe(unit, foe))
        .map(|foe| foe.hex)
}

/// The hexes on which `unit` would win the battle.
pub fn goals<'a>(battle: &'a Battle, unit: &Unit) -> impl Iterator<Item = Hex> + 'a {
    let places =
        battle.setup().objectives_of(battle.team(unit)).flat_map(|objective| match objective {
            Objective::Reach(places) => places.as_slice(),
            _ => &[],
        });
    places.copied()
}

/// Gives up `price` in dice, or the first timeslot of that many.
pub fn buy_speed(battle: &Battle, unit: &Unit, price: u32, reserved: FluxPool) -> Command {
    let cost = Cost { typed: FluxPool::EMPTY, any: price };
    Command::BuySpeed { unit: unit.id, dice: payment(battle, unit, cost, reserved) }
}
