//! The switches of the rulebook.

use serde::{Deserialize, Serialize};

use super::{FluxTable, Fraction, Rounding};
use crate::dice::System;

/// As published.
pub const AFFINITY_SHARE: Fraction = Fraction::new(1, 4);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(remote = "Self")]
pub enum CritRule {
    #[default]
    IgnoreDefense,
    Double,
    Maximum,
    Plain,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(remote = "Self")]
pub enum FumbleRule {
    #[default]
    EndTurn,
    Plain,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(remote = "Self")]
pub enum EnemyMovement {
    #[default]
    Free,
    Timeslot,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(remote = "Self")]
pub enum EnemyStats {
    #[default]
    Open,
    Hidden,
}
super::any_case!(System, CritRule, FumbleRule, EnemyMovement, EnemyStats);

#[derive(Clone, Debug, PartialEq)]
pub struct Rules {
    pub dice: System,
    /// For each hero and battle, under Fantasy Crux alone.
    pub hero_points: u32,
    pub recipe_slots: u32,
    pub improvise: bool,
    pub routine_rolls: bool,
    pub situation_on_push: bool,
    pub situation_cap: i32,
    pub metres_per_hex: u32,
    pub cover: i32,
    /// 0 is no limit.
    pub turn_seconds: u32,
    pub round_limit: u32,
    pub affinity_share: Fraction,
    pub storage_share: Fraction,
    pub focus_rounding: Rounding,
    pub enemy_movement: EnemyMovement,
    pub timeslot_bonus: i32,
    pub fumble: FumbleRule,
    pub crit: CritRule,
    pub damage_rounding: Rounding,
    pub enemy_stats: EnemyStats,
    pub flux_table: FluxTable,
}

impl Rules {
    /// Rounding halves up also keeps any distance above 0 at one hex or more.
    pub fn hexes(&self, metres: u32) -> u32 {
        (metres + self.metres_per_hex / 2) / self.metres_per_hex
    }

    pub fn metres(&self, hexes: u32) -> u32 {
        hexes * self.metres_per_hex
    }
}
