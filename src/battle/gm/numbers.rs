//! Changing any number of one unit. Others with the same sheet keep theirs.

use std::ops::RangeInclusive;

use super::Fiat;
use crate::{
    battle::{Battle, Event, MOST_FUNDS, Unit, resolver::Resolver},
    content::{AttributeId, MAX_TEMPORARY_EVADE, Sheet, Turn, UnitId},
    dice::System,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Number {
    MaxHp,
    /// In metres.
    Speed,
    Defense,
    Evade,
    /// Focus, or timeslots a turn.
    Funds,
    Potential,
    Reactions,
    /// The bonus, score or skill, as the battle's dice have it.
    Rating(AttributeId),
    /// The rest are of the moment, and on no sheet.
    Shield,
    /// In hexes.
    SpeedLeft,
    HeroPoints,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Change {
    pub unit: UnitId,
    pub number: Number,
    pub value: i32,
}

impl Number {
    pub fn is_on_sheet(self) -> bool {
        !matches!(self, Self::Shield | Self::SpeedLeft | Self::HeroPoints)
    }

    fn range(self, system: System) -> RangeInclusive<i32> {
        match self {
            Self::MaxHp => 1..=1_000_000,
            Self::Shield => 0..=1_000_000,
            Self::Speed | Self::SpeedLeft | Self::Defense | Self::Potential => 0..=1_000,
            Self::Evade => 0..=MAX_TEMPORARY_EVADE,
            Self::Funds | Self::Reactions | Self::HeroPoints => 0..=MOST_FUNDS as i32,
            Self::Rating(_) => system.ratings(),
        }
    }

    pub(super) fn write_on(self, sheet: &mut Sheet, system: System, value: i32) {
        let value = value.clamp(*self.range(system).start(), *self.range(system).end());
        let amount = value.unsigned_abs();
        match self {
            Self::MaxHp => sheet.hp = amount,
            Self::Speed => sheet.speed = amount,
            Self::Defense => sheet.defense = value,
            Self::Evade => sheet.evade = value,
            Self::Funds => {
                let turn =
                    if sheet.is_hero() { Turn::Focus(amount) } else { Turn::Timeslots(amount) };
                sheet.turn = turn;
                sheet.phases.iter_mut().for_each(|phase| phase.turn = turn);
            }
            Self::Potential => sheet.potential = amount,
            Self::Reactions => sheet.reactions = amount as u16,
            Self::Rating(attribute) => {
                let numbers = match system {
                    System::Fluxterra => &mut sheet.attributes,
                    System::FracturedLands => &mut sheet.scores,
                    System::FantasyCrux => &mut sheet.skills,
                };
                numbers.retain(|entry| entry.0 != attribute);
                numbers.push((attribute, value));
            }
            Self::Shield | Self::SpeedLeft | Self::HeroPoints => {}
        }
    }
}

impl Battle {
    /// Before gear and statuses.
    pub fn number(&self, unit: &Unit, number: Number) -> i32 {
        let sheet = self.sheet(unit);
        match number {
            Number::MaxHp => sheet.hp as i32,
            Number::Speed => sheet.speed as i32,
            Number::Defense => sheet.defense,
            Number::Evade => sheet.evade,
            Number::Funds => self.phase(unit).map_or(sheet.turn, |it| it.turn).funds() as i32,
            Number::Potential => sheet.potential as i32,
            Number::Reactions => sheet.reactions.into(),
            Number::Rating(attribute) => self.rating(unit, Some(attribute)),
            Number::Shield => unit.shield as i32,
            Number::SpeedLeft => self.speed_left(unit) as i32,
            Number::HeroPoints => self.hero_points(unit) as i32,
        }
    }

    /// What `number` can be set to, if `unit` has such a number now.
    pub fn range_of(&self, unit: &Unit, number: Number) -> Option<RangeInclusive<i32>> {
        let rules = self.rules();
        let range = number.range(rules.dice);
        match number {
            Number::Rating(id) => {
                (usize::from(id.0) < self.content().attributes.len()).then_some(range)
            }
            Number::Shield => unit.is_up().then_some(range),
            Number::SpeedLeft => {
                (unit.can_act() && !self.is_immobile(unit) && !self.is_roaming()).then_some(range)
            }
            Number::HeroPoints => (rules.dice == System::FantasyCrux && self.sheet(unit).is_hero())
                .then_some(0..=rules.hero_points as i32),
            Number::MaxHp
            | Number::Speed
            | Number::Defense
            | Number::Evade
            | Number::Funds
            | Number::Potential
            | Number::Reactions => Some(range),
        }
    }

    pub(in crate::battle) fn is_in_range(&self, Change { unit, number, value }: Change) -> bool {
        let range = self.units.get(unit.index()).and_then(|unit| self.range_of(unit, number));
        range.is_some_and(|range| range.contains(&value))
    }
}

impl Resolver<'_> {
    /// A unit that is unhurt stays so when its most HP change.
    pub fn change_number(&mut self, change: Change) {
        let unit = change.unit;
        let was_unhurt = self.unit(unit).hp == self.battle.sheet(self.unit(unit)).hp;
        self.emit(Event::Fiat(Fiat::Changed { change }));
        let hp = self.battle.sheet(self.unit(unit)).hp;
        if was_unhurt && self.unit(unit).hp < hp {
            self.emit(Event::HpSet { unit, hp });
        }
    }
}
