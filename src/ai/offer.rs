//! What to offer the referee for a deed, and from where. The window suggests the same.

use super::payment;
use crate::{
    battle::{Battle, Deed, Reach, Route, Subject, Unit},
    content::{AttributeId, Cost, DamageKind, Flux, FluxPool, Intent, IntentId},
};

/// The attribute that gives `unit` the best chance, if the deed names one.
pub fn best_attribute(battle: &Battle, unit: &Unit, intent: &Intent) -> Option<AttributeId> {
    let bonus = |id| battle.rules().dice.bonus(battle.rating(unit, Some(id)));
    let net = |id: AttributeId| Some((bonus(id) - battle.strain(intent, id)?, id));
    let all = battle.content().attributes.iter().zip((0..).map(AttributeId));
    let attributes = all.filter(|(it, _)| it.category.is_some() && !intent.is_fluxmancing());
    attributes.filter_map(|(_, id)| net(id)).min_by_key(|(net, _)| -net).map(|(_, id)| id)
}

/// The deed as the referee would like it best: the best attribute, and the cheapest dice that
/// suit, with `extra` more. In Fluxmancing it has the one type that does most to its target.
pub fn plain_offer(
    battle: &Battle,
    unit: &Unit,
    intent_id: Option<IntentId>,
    intent: &Intent,
    subject: Subject,
    extra: u32,
) -> Deed {
    let mut deed = Deed {
        unit: unit.id,
        from: unit.hex,
        intent: intent_id,
        subject,
        attribute: None,
        dice: FluxPool::EMPTY,
        types: FluxPool::EMPTY,
    };
    let bonus = |id| battle.rules().dice.bonus(battle.rating(unit, Some(id)));
    let needed: Option<Flux> = if intent.is_fluxmancing() {
        let target = battle.unit_at(battle.subject_hex(deed)).filter(|_| !intent.is_friendly());
        let promise = |flux: Flux| {
            f64::from(8 + bonus(battle.content().flux_categories[flux as usize]))
                * target.map_or(1.0, |target| {
                    battle.factor(DamageKind::Typed(flux), target).approximately()
                })
        };
        deed.types = unit
            .flux
            .types()
            .max_by(|&a, &b| promise(a).total_cmp(&promise(b)))
            .into_iter()
            .collect();
        deed.types.types().next()
    } else {
        deed.attribute = best_attribute(battle, unit, intent);
        intent
            .flux
            .iter()
            .copied()
            .filter(|&flux| unit.flux.count(flux) > 0)
            .max_by_key(|&flux| unit.flux.count(flux))
    };
    let typed: FluxPool = needed.into_iter().collect();
    let price = intent.price + u32::from(needed.is_none() && !intent.flux.is_empty()) + extra;
    deed.dice = payment(battle, unit, Cost { typed, any: price - typed.total() }, FluxPool::EMPTY);
    deed
}

/// The dice or timeslots that `deed` leaves for getting there.
fn spare_beside(battle: &Battle, deed: Deed, intent: &Intent) -> u32 {
    battle.funds(battle.unit(deed.unit)).saturating_sub(deed.dice.total().max(intent.price))
}

/// Those of [`stands`] that risk the least on the way.
pub fn safest_stands(
    battle: &Battle,
    reach: &Reach,
    deed: Deed,
    intent: &Intent,
) -> std::vec::IntoIter<(Deed, Route)> {
    let mut stands: Vec<_> = stands(battle, reach, deed, intent).collect();
    let least = stands.iter().map(|(_, route)| route.harm).min();
    stands.retain(|(_, route)| Some(route.harm) == least);
    stands.sort_by_key(|(_, route)| route.speed);
    stands.into_iter()
}

/// The hexes that `deed` could be done from this turn, cheapest first.
pub fn stands<'a>(
    battle: &'a Battle,
    reach: &'a Reach,
    deed: Deed,
    intent: &'a Intent,
) -> impl Iterator<Item = (Deed, Route)> + 'a {
    let stops = reach.stops_for(spare_beside(battle, deed, intent));
    let placed = stops.map(move |(from, route)| (Deed { from, ..deed }, route));
    placed.filter(move |(deed, _)| battle.check_placed(*deed, intent).is_ok())
}

/// A Fluxmancing `offer` with as many dice, in the one type `flux`.
pub fn woven(battle: &Battle, offer: Deed, flux: Flux) -> Deed {
    let cost = Cost { typed: flux.into(), any: offer.dice.total().saturating_sub(1) };
    let dice = payment(battle, battle.unit(offer.unit), cost, FluxPool::EMPTY);
    Deed { types: flux.into(), dice, ..offer }
}
