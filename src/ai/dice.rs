//! Which Flux dice to pay with, to keep and to place. The window suggests the same ones.

use crate::{
    battle::{Battle, Unit},
    content::{Cost, Flux, FluxPool},
};

/// How much `hero` would miss the `nth` die of a type, counted from 1.
fn usefulness(battle: &Battle, hero: &Unit, flux: Flux, nth: u32) -> u32 {
    let live = battle.actions(hero).iter().filter(|&&id| battle.uses_left(hero, id) != Some(0));
    let needs =
        live.map(|&id| battle.content()[id].cost.typed.count(flux)).filter(|&need| need > 0);
    // The dice for an action's first use count most, those for its second half as much.
    needs.map(|need| 1_000 / nth.div_ceil(need)).sum()
}

/// The dice that pay `cost`, as far as `hero` has them, with the least useful ones for `Any`.
/// `reserved` dice go last.
pub fn payment(battle: &Battle, hero: &Unit, cost: Cost, reserved: FluxPool) -> FluxPool {
    payment_from(battle, hero, hero.flux, cost, reserved)
}

/// The same, with only `dice` to pay from.
pub fn payment_from(
    battle: &Battle,
    hero: &Unit,
    dice: FluxPool,
    cost: Cost,
    reserved: FluxPool,
) -> FluxPool {
    let mut left = dice - cost.typed;
    if left.total() <= cost.any {
        return dice;
    }
    for _ in 0..cost.any {
        let regret = |&flux: &Flux| {
            let held = left.count(flux);
            (held <= reserved.count(flux), usefulness(battle, hero, flux, held))
        };
        if let Some(flux) = left.types().min_by_key(regret) {
            left = left - flux;
        }
    }
    dice - left
}

/// As many dice as may be stored, the most useful ones.
pub fn dice_to_keep(battle: &Battle, hero: &Unit) -> FluxPool {
    dice_to_keep_of(battle, hero, hero.flux)
}

pub fn dice_to_keep_of(battle: &Battle, hero: &Unit, dice: FluxPool) -> FluxPool {
    let any = dice.total().saturating_sub(battle.storage(hero));
    dice - payment_from(battle, hero, dice, Cost { typed: FluxPool::EMPTY, any }, FluxPool::EMPTY)
}

/// The most useful Affinity for each die that is placed.
pub fn affinity_choice(battle: &Battle, hero: &Unit) -> FluxPool {
    let mut placed = FluxPool::EMPTY;
    for _ in 0..battle.affinity_dice(hero) {
        let gain =
            |flux: &&Flux| usefulness(battle, hero, **flux, (hero.flux + placed).count(**flux) + 1);
        if let Some(&flux) = battle.sheet(hero).flux.iter().rev().max_by_key(gain) {
            placed = placed + flux;
        }
    }
    placed
}

/// The dice to store that leave the best chances to afford the hero's actions next turn.
pub fn best_store(battle: &Battle, hero: &Unit) -> FluxPool {
    let live = battle.actions(hero).iter().filter(|&&id| battle.uses_left(hero, id) != Some(0));
    let costs: Vec<_> = live.map(|&id| battle.price(hero, id).0).collect();
    let mut kept = hero.flux;
    while kept.total() > battle.storage(hero) {
        let regret = |&flux: &Flux| {
            let chances =
                costs.iter().map(|&cost| battle.chance_to_afford(hero, kept - flux, cost));
            // Sums that differ only by rounding are a tie.
            let lost = -(chances.sum::<f64>() * 1e9).round() as i64;
            (lost, usefulness(battle, hero, flux, kept.count(flux)))
        };
        kept = kept - kept.types().min_by_key(regret).into_iter().collect::<FluxPool>();
    }
    kept
}
