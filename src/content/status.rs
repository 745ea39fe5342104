//! Statuses. A trait is a status that never ends.

use super::{ActionId, Damage, DamageKind, Fraction, Icon, Side, StatusId, Trigger};

/// A status that its conscious bearer gives to those around it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Aura {
    pub side: Side,
    /// In metres.
    pub radius: u32,
    pub status: StatusId,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Status {
    pub name: String,
    pub about: String,
    pub icon: Icon,
    /// Taken at the start of the bearer's turn.
    pub damage: Option<Damage>,
    pub immobile: bool,
    pub halves_speed: bool,
    pub speed: i32,
    pub focus: i32,
    pub timeslots: i32,
    pub defense: i32,
    pub evade: i32,
    pub ends_on_evade: bool,
    pub situation: i32,
    /// Situation against anyone but whoever gave the status.
    pub situation_against_others: i32,
    /// An enemy under the AI comes no nearer to whoever gave it.
    pub daunts: bool,
    pub triggers: Vec<Trigger>,
    pub grants: Vec<ActionId>,
    pub forbids: Vec<ActionId>,
    /// It ends when whoever gave it goes down.
    pub ends_with_giver: bool,
    pub aura: Option<Aura>,
    pub flying: bool,
    /// Factors on damage taken, on top of the Flux Table's.
    pub resists: Vec<(DamageKind, Fraction)>,
    /// How often it can be held at once: 1 or more.
    pub stacks: u16,
}

impl Status {
    /// Whether its bearer would rather be without it.
    pub fn is_harmful(&self) -> bool {
        let numbers = self.speed
            + self.focus
            + self.timeslots
            + self.defense
            + self.evade
            + self.situation
            + self.situation_against_others;
        let is_exposed = !self.resists.is_empty()
            && self.resists.iter().all(|(_, factor)| factor.against_one().is_gt());
        let hinders = self.immobile || self.halves_speed || !self.forbids.is_empty();
        self.damage.is_some() || hinders || is_exposed || numbers < 0
    }
}
