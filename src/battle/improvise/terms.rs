//! The terms of a possible deed: its price, its test, its modifiers and its odds.

use smallvec::{SmallVec, smallvec};

use super::{Attempt, Deed, Subject};
use crate::{
    battle::{Battle, Source, Sum, Unit},
    content::{AttributeId, Check, Flux, Intent, On, Scope, UnitId},
    dice::{Contest, EASY, Odds, Trial, Verdict},
};

const STRETCH: i32 = 5;
const REPEATED_TRICK: i32 = 2;

#[derive(Clone, Debug, PartialEq)]
pub enum Test {
    NoRoll,
    Difficulty,
    /// The defenders' attribute, and each of them with its roll.
    Contest(Contest, AttributeId, SmallVec<[(UnitId, Trial); 2]>),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Quote {
    pub price: u32,
    /// The price has a die more, for want of a suitable type.
    pub is_surcharged: bool,
    pub test: Test,
    /// The Difficulty, or in a contest the initiator's handicap.
    pub difficulty: Sum,
    pub is_pushed: bool,
    /// Falling short is a Fail: it is pushed, or these dice have no pushes.
    pub is_final: bool,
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
        if let Some(call) = self.call_for(deed) {
            return self.called_terms(call);
        }
        let suits =
            intent.flux.is_empty() || intent.flux.iter().any(|&flux| deed.dice.count(flux) > 0);
        let amendment = self.memory.amendment;
        let is_surcharged =
            !suits && amendment.is_none() && self.sheet(self.unit(deed.unit)).is_hero();
        let mut difficulty = Sum::default();
        let contest = |kind, attribute| (Test::Contest(kind, attribute, SmallVec::new()), 0);
        let (mut test, base) = match intent.check {
            Check::Routine
                if amendment.map_or(!self.rules().routine_rolls, |gm| gm.difficulty == 0) =>
            {
                (Test::NoRoll, 0)
            }
            Check::Routine => (Test::Difficulty, EASY),
            Check::Difficulty(base) | Check::Fluxmancing(base) => (Test::Difficulty, base),
            Check::Opposed(attribute) => contest(Contest::Opposed, attribute),
            Check::Ranked(attribute) => contest(Contest::Ranked, attribute),
        };
        if test != Test::NoRoll {
            difficulty.add(Source::Intent, base);
            let strain = deed
                .attribute
                .filter(|_| !intent.is_fluxmancing())
                .and_then(|attribute| self.strain(intent, attribute));
            difficulty.add(Source::Stretch, strain.unwrap_or(0));
            let worked = |unit| Some(self.memory.times_worked(deed.intent?, self.unit(unit).party));
            let mut victims = self.victims(deed, intent);
            let times = victims.iter().copied().filter_map(worked).max().unwrap_or(0);
            difficulty.add(Source::RepeatedTrick, REPEATED_TRICK * times as i32);
            if let Some(amendment) = amendment {
                difficulty.add(Source::Gm, amendment.difficulty - difficulty.total());
            }
            if let Test::Contest(_, attribute, defenders) = &mut test {
                // A ruling is opposed by its target, friend or foe, whatever it would do to them.
                if let (None, Subject::Unit(target)) = (deed.intent, deed.subject) {
                    victims = smallvec![target];
                }
                defenders.extend(victims.into_iter().map(|unit| {
                    let rating = self.rating(self.unit(unit), Some(*attribute));
                    (unit, Trial::resisting(self.rules().dice, rating, difficulty.total()))
                }));
            }
        }
        let is_pushed = self.goal(deed, intent).is_some();
        Quote {
            price: amendment.map_or(intent.price + u32::from(is_surcharged), |gm| gm.price),
            is_surcharged,
            test,
            difficulty,
            is_pushed,
            is_final: is_pushed || !self.rules().dice.has_pushes(),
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
        if let Some(call) = self.call_for(deed) {
            let mut given = Sum::default();
            given.add(Source::Gm, self.rules().dice.situation(call.situation));
            return given;
        }
        let is_against_others = |giver: Option<UnitId>| {
            let victims = self.victims(deed, intent);
            !victims.is_empty() && !giver.is_some_and(|giver| victims.contains(&giver))
        };
        let mut situation = self.own_situation(roller, is_against_others);
        if !intent.is_fluxmancing() {
            situation.add(Source::ExtraDice, deed.dice.total().saturating_sub(quote.price) as i32);
        }
        let mut situation = self.settled_situation(situation);
        let granted = self.memory.amendment.map_or(0, |gm| gm.situation);
        situation.add(Source::Gm, self.rules().dice.situation(granted));
        situation
    }

    /// The attribute that is rolled: in Fluxmancing, the category of the type `flux`.
    pub fn deed_attribute(&self, deed: Deed, flux: Option<Flux>) -> Option<AttributeId> {
        flux.map(|flux| self.content().flux_categories[flux as usize]).or(deed.attribute)
    }

    /// Everybody's roll for one of an attempt's checks.
    pub fn trials(
        &self,
        attempt: &Attempt,
        intent: &Intent,
        quote: &Quote,
        flux: Option<Flux>,
    ) -> SmallVec<[(UnitId, Trial); 3]> {
        let (system, difficulty) = (self.rules().dice, quote.difficulty.total());
        let trial = |id| {
            let rating = self.rating(self.unit(id), self.deed_attribute(attempt.deed, flux));
            let situation = self.deed_situation(attempt.deed, intent, quote, self.unit(id)).total();
            match quote.test {
                Test::Contest(..) => (id, Trial::initiating(system, rating, situation, difficulty)),
                _ => (id, Trial { system, rating, situation, difficulty }),
            }
        };
        std::iter::once(attempt.deed.unit)
            .chain(attempt.helpers.iter().copied())
            .map(trial)
            .collect()
    }

    /// The exact odds of one round of rolls, without Hero Points.
    pub fn deed_odds(&self, attempt: &Attempt, intent: &Intent, quote: &Quote) -> Odds {
        let ours = |flux| self.trials(attempt, intent, quote, flux).into_iter().map(|one| one.1);
        let check = |flux| Odds::best_of(ours(flux).map(Trial::verdicts));
        match &quote.test {
            Test::NoRoll => Odds::certain(Verdict::Tier1 as usize),
            Test::Difficulty if intent.is_fluxmancing() => {
                let checks = attempt.open_types.types().map(|flux| check(Some(flux)));
                Odds::worst_of(checks.chain([Odds::certain(attempt.held as usize)]))
            }
            Test::Difficulty => check(None),
            Test::Contest(contest, _, defenders) => {
                let theirs: Vec<_> = defenders.iter().map(|defender| defender.1).collect();
                contest.odds(&ours(None).collect::<Vec<_>>(), &theirs)
            }
        }
    }
}
