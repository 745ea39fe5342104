//! The dice of a deed: who rolls, who may roll again, and what the rolls come to.

use smallvec::SmallVec;

use super::{Attempt, Quote, Roll, Test};
use crate::{
    battle::{
        Battle, Event,
        resolver::{Resolver, Rolled},
    },
    content::{AttributeId, Flux, Intent, UnitId},
    dice::{Contest, Grade, Purpose, Reading, Trial, Verdict},
};

/// How the initiator fared against each defender in a contest.
pub type Standings = SmallVec<[(UnitId, Verdict); 4]>;

/// All that matters of a roll for a deed, beside its grade.
#[derive(Clone, Copy)]
enum Distinction {
    Verdict,
    Rank,
    /// How it fares against a roll that can't change any more.
    Against(Contest, Reading),
}

impl Distinction {
    fn of(self, reading: Reading) -> (Grade, Option<Verdict>, i32) {
        match self {
            Self::Verdict => (reading.grade(), Some(reading.verdict()), 0),
            Self::Rank => (reading.grade(), None, reading.rank()),
            // A defender's grade counts only for a Hero Point, which any failure may have.
            Self::Against(contest, ours) => (
                reading.grade().clamp(Grade::Miss, Grade::Success),
                contest.verdict(ours, reading),
                0,
            ),
        }
    }
}

impl Attempt {
    /// The rolls of the hero and the helpers for one check.
    fn ours(&self, flux: Option<Flux>) -> impl Iterator<Item = &Roll> {
        self.rolls.iter().filter(move |roll| roll.flux == flux && roll.resists.is_none())
    }

    fn theirs(&self) -> impl Iterator<Item = &Roll> {
        self.rolls.iter().filter(|roll| roll.resists.is_some())
    }

    fn best_verdict(&self, flux: Option<Flux>) -> Verdict {
        self.ours(flux).map(|roll| roll.reading.verdict()).max().unwrap_or(Verdict::Miss)
    }

    fn champion(&self) -> Option<&Roll> {
        self.ours(None).max_by_key(|roll| roll.reading.standing())
    }

    /// Whether `roll`'s side is losing the check or the contest that it was made for.
    fn is_losing(&self, roll: &Roll, test: &Test) -> bool {
        let Test::Contest(contest, ..) = test else {
            return self.best_verdict(roll.flux).tier() == 0;
        };
        let is_beaten = |defender: &Roll| {
            let verdict =
                self.champion().and_then(|ours| contest.verdict(ours.reading, defender.reading));
            verdict.is_some_and(|verdict| verdict.tier() > 0)
        };
        if roll.resists.is_some() { is_beaten(roll) } else { !self.theirs().any(is_beaten) }
    }
}

impl Battle {
    /// The first failed roll that a Hero Point could still turn.
    pub(super) fn next_to_retry(&self, attempt: &Attempt, test: &Test) -> Option<Roll> {
        attempt.rolls.iter().copied().find(|roll| {
            !roll.stands
                && self.may_retry(roll.unit)
                && roll.reading.grade() < Grade::Success
                && attempt.is_losing(roll, test)
        })
    }
}

impl Resolver<'_> {
    /// In Fluxmancing there is a check for each type that has yet to hold.
    pub(super) fn roll_checks(
        &mut self,
        attempt: &Attempt,
        intent: &Intent,
        quote: &Quote,
    ) -> Rolled {
        let plain = (!intent.is_fluxmancing()).then_some(None);
        for flux in attempt.open_types.types().map(Some).chain(plain) {
            for (unit, trial) in self.battle.trials(attempt, intent, quote, flux) {
                self.roll_for_deed(unit, trial, flux, None)?;
            }
        }
        if let Test::Contest(_, attribute, defenders) = &quote.test {
            for &(unit, trial) in defenders {
                self.roll_for_deed(unit, trial, None, Some(*attribute))?;
            }
        }
        Ok(())
    }

    pub fn roll_again(&mut self, unit: UnitId, flux: Option<Flux>) -> Rolled {
        let mut rolls = self.battle.attempt_open().into_iter().flat_map(|open| &open.rolls);
        match rolls.find(|roll| (roll.unit, roll.flux) == (unit, flux)) {
            Some(&roll) => self.roll_for_deed(unit, roll.reading.trial, flux, roll.resists),
            None => Ok(()),
        }
    }

    fn roll_for_deed(
        &mut self,
        unit: UnitId,
        trial: Trial,
        flux: Option<Flux>,
        resists: Option<AttributeId>,
    ) -> Rolled {
        let purpose = resists.map_or(Purpose::Check, |_| Purpose::Resistance);
        let rolls = self.luck.counting().and(self.battle.attempt_open().cloned());
        let kind = rolls.and_then(|open| self.kind_of_roll(&open, resists.is_some()));
        let kind = |reading| kind.map(|kind| kind.of(reading));
        let reading = self.roll_trial(unit, purpose, trial, kind)?;
        self.emit(match resists {
            Some(attribute) => Event::Resisted { unit, attribute, reading },
            None => Event::CheckRolled { unit, reading, flux },
        });
        Ok(())
    }

    /// What a forecast must tell apart among the results of the next roll of `attempt`.
    fn kind_of_roll(&mut self, attempt: &Attempt, resists: bool) -> Option<Distinction> {
        let intent = self.battle.intent_of(attempt.deed)?;
        let Test::Contest(contest, ..) = self.battle.terms(attempt.deed, intent).test else {
            return Some(Distinction::Verdict);
        };
        let (battle, assumptions) = (&*self.battle, self.luck.trail()?.assumptions);
        let may_change = |roll: &Roll| {
            !roll.stands
                && roll.reading.grade() < Grade::Success
                && battle.may_retry(roll.unit)
                && assumptions.spends_hero_point(battle, roll.unit)
        };
        let champion =
            attempt.champion().filter(|_| resists && !attempt.ours(None).any(may_change));
        Some(champion.map_or(Distinction::Rank, |ours| Distinction::Against(contest, ours.reading)))
    }

    pub(super) fn read_rolls(
        &mut self,
        attempt: &Attempt,
        test: &Test,
    ) -> Rolled<(Verdict, Standings)> {
        let mut standings = Standings::new();
        let verdict = match (test, attempt.champion()) {
            (Test::NoRoll, _) => Verdict::Tier1,
            (Test::Contest(contest, ..), Some(ours)) => {
                for theirs in attempt.theirs() {
                    let verdict = match contest.verdict(ours.reading, theirs.reading) {
                        Some(verdict) => verdict,
                        None => self.roll_off(ours.unit, theirs.unit)?,
                    };
                    standings.push((theirs.unit, verdict));
                }
                standings.iter().map(|standing| standing.1).max().unwrap_or(Verdict::Miss)
            }
            (_, Some(_)) => attempt.best_verdict(None),
            // Every roll was for a type of a Concord, and the worst of them counts.
            (_, None) => attempt.open_types.types().fold(attempt.held, |worst, flux| {
                let verdict = attempt.best_verdict(Some(flux));
                if verdict.tier() > 0 {
                    self.emit(Event::TypeHeld { flux, verdict });
                }
                worst.min(verdict)
            }),
        };
        Ok((verdict, standings))
    }

    fn roll_off(&mut self, initiator: UnitId, defender: UnitId) -> Rolled<Verdict> {
        // Ties could go on for ever, and each side is as likely to win in the end.
        if self.luck.counting().is_some() {
            let wins = self.roll_under(initiator.into(), Purpose::Check, 2, 1)? == 1;
            return Ok(if wins { Verdict::Tier1 } else { Verdict::Miss });
        }
        let mut roll = |unit: UnitId, purpose| {
            let face = self.d20(unit.into(), purpose)?;
            self.emit(Event::RolledOff { unit, face });
            Ok(face)
        };
        loop {
            let order = roll(initiator, Purpose::Check)?.cmp(&roll(defender, Purpose::Resistance)?);
            if let Some(verdict) = Contest::tie_break(order) {
                return Ok(verdict);
            }
        }
    }
}
