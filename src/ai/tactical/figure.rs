//! A unit as one side sees it at the moment: what it can do, and what hangs on it.

use std::sync::OnceLock;

use super::Weights;
use crate::{
    ai::almanac::Look,
    battle::{Battle, Unit},
    board::{Cell, Hex},
    content::UnitId,
};

/// How a unit's next turn shrinks with the Speed that it needs before it can strike.
#[derive(Clone, Copy, Debug, Default)]
pub struct Pace {
    pub free: f32,
    /// The share of its damage that each further hex takes.
    pub slope: f32,
    /// What it covers in a turn that it spends on nothing else.
    pub stride: f32,
}

impl Pace {
    pub fn of(battle: &Battle, unit: &Unit, funds: f32, weights: &Weights) -> Self {
        let free = battle.free_speed(unit) as f32;
        let offer = battle.speed_offer(unit);
        let bought = offer.map_or(0.0, |offer| funds * offer.hexes as f32 / offer.price as f32);
        let slope = if bought > 0.0 { (weights.fading / bought).min(1.0) } else { 1.0 };
        Self { free, slope, stride: (free + bought).max(1.0) }
    }

    /// The share of its damage that it still deals after `need` Speed.
    #[inline]
    pub fn share(self, need: f32) -> f32 {
        let share = 1.0 - (need - self.free) * self.slope;
        if share > 1.0 {
            1.0
        } else if share > 0.0 {
            share
        } else {
            0.0
        }
    }

    /// The Speed after which it still deals half.
    pub fn reach(self) -> f32 {
        self.free + 0.5 / self.slope - 0.5
    }
}

/// Worths are in the HP of an average foe.
#[derive(Clone, Debug, Default)]
pub struct Figure {
    pub id: UnitId,
    /// Its place among the figures.
    pub index: usize,
    pub hex: Hex,
    pub cell: Cell,
    pub is_foe: bool,
    pub flies: bool,
    /// It has taken its place for this turn.
    pub is_settled: bool,
    /// Its fall would end the battle.
    pub is_vital: bool,
    /// With its shield. It is 0 for one that is down.
    pub hp: f32,
    pub look: Look,
    pub pace: Pace,
    /// The dice or timeslots of its turn, and the farthest that its actions can harm.
    pub funds: f32,
    pub span: u32,
    /// What its statuses and its stored dice multiply the damage by that it deals, and takes.
    pub output: f32,
    pub intake: f32,
    /// Its damage in a turn, with what it does besides.
    pub power: f32,
    /// The damage that it takes, against the average of its side.
    pub frailty: f32,
    /// The worth of each HP, and on top of that of its fall.
    pub per_hp: f32,
    pub per_fall: f32,
    /// The worth of what it does in a turn.
    pub turn: f32,
    /// The worth of each hex that it comes nearer to a place that wins.
    pub per_hex: f32,
    /// The worth of its standing on the place that its foes must reach.
    pub blockade: f32,
    /// The distance to its nearest foe, once somebody has asked.
    pub foe_gap: OnceLock<u32>,
}

impl Figure {
    pub fn is_up(&self) -> bool {
        self.hp > 0.0
    }

    /// The worth of all that is left of it.
    pub fn whole(&self) -> f32 {
        self.hp * self.per_hp + self.per_fall
    }

    /// Roughly the chance that blows or hazards with this mean damage down it.
    #[inline]
    pub fn fall_chance(&self, damage: f32) -> f32 {
        let chance = 1.125 - self.hp / (1.6 * damage + 1e-3);
        if chance > 1.0 {
            1.0
        } else if chance > 0.0 {
            chance
        } else {
            0.0
        }
    }
}
