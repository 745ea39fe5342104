//! Whether a failed test is worth a Hero Point.

use super::{
    deeds,
    worth::{Appraiser, threat},
};
use crate::battle::{Battle, Retry, Strike};

/// A point is kept for a later roll unless this one is worth this share of a turn's damage.
const BAR: f64 = 0.25;

pub fn should_spend(appraiser: &mut Appraiser, battle: &Battle) -> bool {
    let Some((unit, retry)) = battle.hero_point_offer() else { return false };
    let hero = battle.unit(unit);
    let gain = match (retry, battle.attempt_open()) {
        (Retry::Hit { action, aim, fumbled, .. }, _) => {
            let rest_of_turn = if fumbled { f64::from(battle.funds(hero)) } else { 0.0 };
            appraiser.strike(battle, Strike { user: unit, from: hero.hex, action, aim })
                + rest_of_turn
        }
        // Whatever is saved against is taken to be worth a point.
        (Retry::Save { .. }, _) => return true,
        (Retry::Check { .. }, open) => {
            open.map_or(0.0, |attempt| deeds::worth_of_retrying(appraiser, battle, attempt))
        }
    };
    // Points don't outlast the battle, so the bar falls as the hero or the foes near their end.
    let share_left = |hp: u32, full: u32| f64::from(hp) / f64::from(full.max(1));
    let foes = battle.foes(hero).map(|foe| share_left(foe.hp, battle.sheet(foe).hp)).sum::<f64>();
    let time_left = share_left(hero.hp, battle.sheet(hero).hp).min(foes);
    gain > BAR * threat(battle, hero) * time_left
}
