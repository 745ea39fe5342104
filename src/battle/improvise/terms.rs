//! The terms of a possible deed: its price, its test, its modifiers and its odds.

use smallvec::SmallVec;

use super::{Attempt, Deed, Subject};
use crate::{
    battle::{Battle, Source, Sum, Unit},
    content::{AttributeId, Check, Flux, Intent, On, Scope, UnitId},
    dice::{Odds, Reading, Verdict},
};

const EASY: i32 = 10;
const STRETCH: i32 = 5;
const REPEATED_TRICK: i32 = 2;

#[derive(Clone, Debug, PartialEq)]
pub enum Test {
    NoRoll,
    Difficulty,
    /// Each defender with its bonus in that attribute.
    Contest(AttributeId, SmallVec<[(UnitId, i32); 2]>),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Quote {
    pub price: u32,
    /// The price has a die more, for want of a suitable type.
    pub is_surcharged: bool,
    pub test: Test,
    /// The Difficulty, or in a contest what is added to each defender's roll.
    pub difficulty: Sum,
    pub is_pushed: bool,
}

impl Battle {
    /// What an attribute adds to the Difficulty, unless it can't fit. A listed category stands
    /// for each of its attributes.
    pub fn strain(&self, intent: &Intent, attribute: AttributeId) -> Option<i32> {
        let category = self.content().attributes.get(usize::from(attribute.0))?.category;
        let is_in = |list: &[AttributeId]| {
            list.contains(&attribute) || category.is_some_and(|id| list.contains(&id))
        };
        if intent.suits.is_empty() || is_in(&intent.suits) {
            Some(0)
        } else {
            is_in(&intent.stretch).then_some(STRETCH)
        }
    }

    /// The price and the test of a possible deed, whether or not the offer meets them.
    pub fn terms(&self, deed: Deed, intent: &Intent) -> Quote {
        let suits =
            intent.flux.is_empty() || intent.flux.iter().any(|&flux| deed.dice.count(flux) > 0);
        let is_surcharged = !suits && self.sheet(self.unit(deed.unit)).is_hero();
        let mut difficulty = Sum::default();
        let contest = |attribute| {
            let bonus =
                |unit: UnitId| (unit, self.content().bonus(self.sheet(self.unit(unit)), attribute));
            Test::Contest(attribute, self.victims(deed, intent).into_iter().map(bonus).collect())
        };
        let (test, base) = match intent.check {
            Check::Routine if !self.rules().routine_rolls => (Test::NoRoll, 0),
            Check::Routine => (Test::Difficulty, EASY),
            Check::Difficulty(base) | Check::Fluxmancing(base) => (Test::Difficulty, base),
            Check::Opposed(attribute) | Check::Ranked(attribute) => (contest(attribute), 0),
        };
        if test != Test::NoRoll {
            difficulty.add(Source::Intent, base);
            let strain = deed
                .attribute
                .filter(|_| !intent.is_fluxmancing())
                .and_then(|attribute| self.strain(intent, attribute));
            difficulty.add(Source::Stretch, strain.unwrap_or(0));
            let worked = |unit| Some(self.memory.times_worked(deed.intent?, self.unit(unit).party));
            let times =
                self.victims(deed, intent).into_iter().filter_map(worked).max().unwrap_or(0);
            difficulty.add(Source::RepeatedTrick, REPEATED_TRICK * times as i32);
        }
        let is_pushed = self.goal(deed, intent).is_some();
        Quote {
            price: intent.price + u32::from(is_surcharged),
            is_surcharged,
            test,
            difficulty,
            is_pushed,
        }
    }

    /// The foes, of those that the actor can see, whom a success is meant for.
    pub fn victims(&self, deed: Deed, intent: &Intent) -> SmallVec<[UnitId; 8]> {
        let is_meant = |scope: Scope| match intent.check {
            Check::Opposed(_) => scope == Scope::Target,
            Check::Ranked(_) => matches!(scope, Scope::Foes(_)),
            _ => scope != Scope::Actor,
        };
        let impacts = self
            .impacts(deed, intent, Verdict::Tier1)
            .into_iter()
            .filter(|(scope, _)| is_meant(*scope));
        let mut victims: SmallVec<[UnitId; 8]> =
            impacts.flat_map(|(_, impact)| impact.units).collect();
        if let (On::Foe, Subject::Unit(foe)) = (&intent.on, deed.subject) {
            victims.push(foe);
        }
        victims.retain(|id| self.is_known_foe(self.unit(deed.unit), self.unit(*id)));
        victims.sort_unstable();
        victims.dedup();
        victims
    }

    /// The Situation of one of those who roll for a deed.
    pub fn deed_situation(&self, deed: Deed, intent: &Intent, quote: &Quote, roller: &Unit) -> Sum {
        if quote.is_pushed && !self.rules().situation_on_push {
            return Sum::default();
        }
        let is_against_others = |giver: Option<UnitId>| {
            let victims = self.victims(deed, intent);
            !victims.is_empty() && !giver.is_some_and(|giver| victims.contains(&giver))
        };
        let mut situation = self.own_situation(roller, is_against_others);
        if !intent.is_fluxmancing() {
            situation.add(Source::ExtraDice, deed.dice.total().saturating_sub(quote.price) as i32);
        }
        situation.clamp(-self.rules().situation_cap, self.rules().situation_cap);
        situation
    }

    /// The attribute that is rolled: in Fluxmancing, the category of the type `flux`.
    pub fn deed_attribute(&self, deed: Deed, flux: Option<Flux>) -> Option<AttributeId> {
        flux.map(|flux| self.content().flux_categories[flux as usize]).or(deed.attribute)
    }

    /// Everybody's reading for one of an attempt's checks, with the faces yet to be filled in.
    pub fn readings(
        &self,
        attempt: &Attempt,
        intent: &Intent,
        quote: &Quote,
        flux: Option<Flux>,
    ) -> SmallVec<[(UnitId, Reading); 3]> {
        let reading = |id| {
            let roller = self.unit(id);
            let attribute = self
                .deed_attribute(attempt.deed, flux)
                .map_or(0, |id| self.content().bonus(self.sheet(roller), id));
            (
                id,
                Reading {
                    face: 0,
                    attribute,
                    situation: self.deed_situation(attempt.deed, intent, quote, roller).total(),
                },
            )
        };
        std::iter::once(attempt.deed.unit)
            .chain(attempt.helpers.iter().copied())
            .map(reading)
            .collect()
    }

    /// The exact odds of one round of rolls.
    pub fn deed_odds(&self, attempt: &Attempt, intent: &Intent, quote: &Quote) -> Odds {
        let difficulty = quote.difficulty.total();
        let check = |flux| {
            let of = |(_, reading): (_, Reading)| {
                Odds::of_die(|face| {
                    Verdict::of_check(Reading { face, ..reading }, difficulty) as usize
                })
            };
            Odds::best_of(self.readings(attempt, intent, quote, flux).into_iter().map(of))
        };
        match &quote.test {
            Test::NoRoll => Odds::certain(Verdict::Tier1 as usize),
            Test::Difficulty if intent.is_fluxmancing() => {
                let checks = attempt.open_types.types().map(|flux| check(Some(flux)));
                Odds::worst_of(checks.chain([Odds::certain(attempt.held as usize)]))
            }
            Test::Difficulty => check(None),
            Test::Contest(_, defenders) => {
                let ours: SmallVec<[i32; 3]> = self
                    .readings(attempt, intent, quote, None)
                    .iter()
                    .map(|(_, reading)| reading.total())
                    .collect();
                let theirs: SmallVec<[i32; 3]> =
                    defenders.iter().map(|(_, bonus)| bonus + difficulty).collect();
                Odds::of_contest(&ours, &theirs)
            }
        }
    }
}
