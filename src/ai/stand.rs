//! Where a person's unit should go for the strike that they have chosen.

use crate::{
    battle::{Battle, Reach, Refusal, Route, Strike},
    board::Hex,
};

/// The hex to make `strike` from, and the way there. A unit that can strike from where it stands
/// stays. Otherwise it takes the safest way, spends the fewest dice, avoids cover and walks least.
pub fn stand_for(battle: &Battle, reach: &Reach, strike: Strike) -> Result<(Hex, Route), Refusal> {
    stand_where(battle, reach, strike, |_| true)
}

/// As [`stand_for`], among the hexes from which the strike's area takes in `mark`.
pub fn stand_covering(
    battle: &Battle,
    reach: &Reach,
    strike: Strike,
    mark: Hex,
) -> Result<(Hex, Route), Refusal> {
    stand_where(battle, reach, strike, |strike| battle.covers(strike, mark))
}

fn stand_where(
    battle: &Battle,
    reach: &Reach,
    strike: Strike,
    serves: impl Fn(Strike) -> bool,
) -> Result<(Hex, Route), Refusal> {
    let user = battle.unit(strike.user);
    battle.check_usable(user, strike.action)?;
    battle.check_target(strike)?;
    let (cost, timeslots) = battle.price(user, strike.action);
    let spare = battle.funds(user) - cost.total() - timeslots;
    let from = |from| Strike { from, ..strike };
    let stands = reach.stops_for(spare);
    let stands =
        stands.filter(|&(hex, _)| battle.check_aim(from(hex)).is_ok() && serves(from(hex)));
    let stands = stands.map(|(hex, route)| {
        (hex, Route { harm: route.harm.saturating_add(battle.approach_harm(from(hex))), ..route })
    });
    let rank = |&(hex, route): &(Hex, Route)| {
        let is_hostile = !battle.content()[strike.action].is_friendly();
        let in_own_area = is_hostile && battle.covers(from(hex), hex);
        let situation = battle.situation(from(hex)).total();
        (
            hex != user.hex,
            in_own_area,
            route.harm,
            route.price,
            route.hazards,
            -situation,
            route.speed,
        )
    };
    stands
        .min_by_key(rank)
        .ok_or_else(|| battle.check_aim(strike).err().unwrap_or(Refusal::OutOfRange))
}
