//! What a unit cares about, and how its temperament and the state of the fight change that.

use crate::{
    battle::{Battle, Unit},
    content::{Objective, Temperament, UnitId},
};

/// Each weight is in HP, or a factor on something that is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Style {
    /// What its own expected wounds count for.
    pub caution: f32,
    /// The share of a foe's stake that is won by wearing it down, and by the knock-out itself.
    pub wearing: f32,
    pub finishing: f32,
    pub support: f32,
    pub areas: f32,
    /// The charge for each hex walked to an attack.
    pub haste: f32,
    /// The charge for each hex from the foe beyond its range, and for each within it.
    pub pull: f32,
    pub spacing: f32,
    /// The share of a turn's damage that it loses by ending too far off to strike next turn.
    pub idleness: f32,
    /// The share of a foe's attacks that it expects, when the foe can reach an ally as well.
    pub shared: f32,
    /// The worth of a die that could be stored.
    pub thrift: f32,
    /// It comes no nearer to the nearest foe.
    pub flees: bool,
    /// A foe to prefer.
    pub focus: Option<UnitId>,
    /// A unit of its own that does no more in this turn but take its place.
    pub resting: Option<UnitId>,
    /// How many dice that could be stored it will give up for a better place.
    pub dash: u32,
}

impl Style {
    pub const USUAL: Self = Self {
        caution: 0.6,
        wearing: 0.55,
        finishing: 0.45,
        support: 1.0,
        areas: 1.0,
        haste: 0.08,
        pull: 0.05,
        spacing: 0.05,
        idleness: 0.4,
        shared: 0.35,
        thrift: 0.5,
        flees: false,
        focus: None,
        resting: None,
        dash: 1,
    };

    pub const CARELESS: Self = Self {
        caution: 0.0,
        wearing: 0.0,
        finishing: 0.0,
        support: 0.4,
        haste: 0.6,
        spacing: 0.0,
        thrift: 0.0,
        ..Self::USUAL
    };

    pub fn of_unit(mut self, battle: &Battle, unit: &Unit) -> Self {
        let sheet = battle.sheet(unit);
        match sheet.temperament {
            None => {}
            Some(Temperament::Brute) => {
                (self.caution, self.haste, self.spacing, self.pull) = (0.0, 0.5, 0.0, 0.5)
            }
            Some(Temperament::Skirmisher) => {
                (self.caution, self.finishing, self.shared) =
                    (1.6 * self.caution, 4.0 * self.finishing, 1.0)
            }
            Some(Temperament::Artillery) => {
                (self.areas, self.spacing, self.pull) = (1.4 * self.areas, 1.0, -0.15)
            }
            Some(Temperament::Support) => {
                (self.support, self.caution) = (2.5 * self.support, 1.5 * self.caution)
            }
            Some(Temperament::Guard) => self.caution *= 0.3,
            Some(Temperament::Coward) if 2 * unit.hp > sheet.hp => self.caution *= 2.0,
            Some(Temperament::Coward) => {
                (self.caution, self.shared, self.idleness, self.pull) =
                    (12.0 * self.caution, 1.0, 0.0, -0.1);
                self.flees = battle.quiet_rounds() <= 2;
            }
        }
        let (mut is_ward, mut plays_for_time) = (false, false);
        for objective in battle.setup().objectives_of(battle.team(unit)) {
            is_ward |= *objective == Objective::Protect(unit.id);
            plays_for_time |= matches!(objective, Objective::HoldOut(_));
        }
        if is_ward {
            (self.caution, self.shared) = (4.0 * self.caution, 1.0);
        }
        // Two careful sides would wait for each other for ever, so patience runs out.
        if !plays_for_time && !is_ward {
            self.caution *= (1.6 - 0.12 * battle.round() as f32).clamp(0.15, 1.0);
        }
        match battle.quiet_rounds() {
            _ if plays_for_time => {
                (self.caution, self.idleness) = (1.5 * self.caution, 0.5 * self.idleness)
            }
            0..=1 => {}
            2 => self.caution *= 0.6,
            _ => {
                (self.caution, self.pull, self.idleness) =
                    (0.0, self.pull.max(0.3), self.idleness.max(0.5))
            }
        }
        self
    }
}
