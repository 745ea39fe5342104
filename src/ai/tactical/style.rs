//! Manners of play, which bend the fitted weights: those of a level, a plan and a temperament.

use super::Weights;
use crate::{
    battle::{Battle, Unit},
    content::{Temperament, UnitId},
};

/// Each number is a factor on some of the weights.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Style {
    pub caution: f32,
    /// On closing in.
    pub pressing: f32,
    /// On keeping dice for the next turn.
    pub thrift: f32,
    /// It takes the blow that looks biggest, and thinks of neither danger nor the foes' objectives.
    pub is_careless: bool,
    /// An order holds one act, and every unit is asked again before the turn ends. Otherwise it saves
    /// time by adding the blows that follow on the same target.
    pub is_stepwise: bool,
    /// A foe to prefer.
    pub focus: Option<UnitId>,
    /// A unit of its own that does no more in this turn but take its place.
    pub resting: Option<UnitId>,
}

/// Where a unit likes to stand, if nothing better is to be had. Each is in its own turns, for a hex.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Liking {
    /// Far from the nearest foe, or below 0 close to it.
    pub distance: f32,
    /// Near its side's ward, or else where it started.
    pub post: f32,
}

impl Style {
    pub const USUAL: Self = Self {
        caution: 1.0,
        pressing: 1.0,
        thrift: 1.0,
        is_careless: false,
        is_stepwise: false,
        focus: None,
        resting: None,
    };

    pub const CARELESS: Self = Self { caution: 0.0, thrift: 0.0, is_careless: true, ..Self::USUAL };

    pub(super) fn bend(self, mut weights: Weights) -> Weights {
        weights.caution *= self.caution;
        weights.rashness *= self.caution;
        weights.idleness *= self.pressing;
        weights.pull *= self.pressing;
        weights.thrift *= self.thrift;
        if self.is_careless {
            weights.wearing *= 0.2;
            weights.finishing *= 0.2;
            weights.ganging = 0.0;
            weights.healing *= 0.6;
            weights.step *= 6.0;
            weights.deed_toll *= 3.0;
            weights.blocking = 0.0;
            weights.guarding = 0.0;
            weights.zone = 0.0;
            weights.aura = 0.0;
        }
        weights
    }
}

/// Bends `weights` a little to `unit`'s temperament. It must cost its side no more than that.
pub(super) fn temper(weights: &mut Weights, battle: &Battle, unit: &Unit) -> Liking {
    let (sheet, mut liking) = (battle.sheet(unit), Liking::default());
    let mut caution = 1.0;
    match sheet.temperament {
        None => {}
        Some(Temperament::Brute) => {
            caution = 0.7;
            liking.distance = -0.012;
        }
        Some(Temperament::Skirmisher) => {
            weights.caution *= 1.3;
            weights.finishing *= 1.6;
            weights.step *= 0.5;
        }
        Some(Temperament::Artillery) => liking.distance = 0.02,
        Some(Temperament::Support) => {
            weights.healing *= 1.4;
            weights.boon *= 1.4;
            weights.company *= 2.0;
        }
        Some(Temperament::Guard) => liking.post = 0.02,
        Some(Temperament::Coward) if 2 * unit.hp > sheet.hp => caution = 1.2,
        Some(Temperament::Coward) => {
            caution = 1.8;
            liking.distance = 0.03;
        }
    }
    weights.caution *= caution;
    weights.rashness *= caution;
    liking
}
