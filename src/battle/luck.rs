//! Where the resolver's chances come from: dice, or in a forecast, each of their results in turn.
//!
//! A rule says which differences between rolls matter to it, so that a forecast follows one roll
//! of each kind and not every face.

use std::{collections::VecDeque, mem};

use smallvec::SmallVec;

use super::{
    Question, Retry,
    forecast::{Pick, Trail},
    resolver::{Halt, Resolver, Rolled},
};
use crate::{
    content::UnitId,
    dice::{
        CHECK_DIE, Distribution, Purpose, Reading, RollRequest, RollSource, Roller,
        TooManyOutcomes, Trial,
    },
};

pub(super) struct Luck<'a> {
    dice: &'a mut dyn RollSource,
    trail: Option<&'a mut Trail>,
    /// What the present task was given before it had to wait.
    given: VecDeque<u16>,
    /// All that it has been given so far, if it may have to wait.
    heard: Option<Vec<u16>>,
}

impl<'a> Luck<'a> {
    pub fn new(dice: &'a mut dyn RollSource, trail: Option<&'a mut Trail>) -> Self {
        Self { dice, trail, given: VecDeque::new(), heard: None }
    }

    pub fn reborrowed<'b>(self) -> Luck<'b>
    where
        'a: 'b,
    {
        Luck::new(self.dice, self.trail)
    }

    pub fn begin_task(&mut self, given: Vec<u16>, may_halt: bool) {
        self.given = given.into();
        self.heard = may_halt.then(Vec::new);
    }

    pub fn heard(&mut self) -> Vec<u16> {
        mem::take(&mut self.heard).unwrap_or_default()
    }

    pub fn trail(&mut self) -> Option<&mut Trail> {
        self.trail.as_deref_mut()
    }

    /// The trail of a forecast that counts results, as against one that samples them.
    pub fn counting(&mut self) -> Option<&mut Trail> {
        self.trail().filter(|trail| trail.is_counting())
    }
}

impl Resolver<'_> {
    /// Fills `faces` from the dice, unless the task has had them already.
    pub fn throw(&mut self, request: RollRequest, faces: &mut [u16]) -> Rolled {
        let luck = &mut self.luck;
        if luck.given.len() >= faces.len() {
            for (face, given) in
                faces.iter_mut().zip(luck.given.drain(..usize::from(request.count)))
            {
                *face = given.clamp(1, request.sides);
            }
        } else if luck.dice.roll(request, faces).is_err() {
            self.unanswered = Some(Question::Roll(request));
            return Err(Halt);
        }
        if let Some(heard) = &mut luck.heard {
            heard.extend_from_slice(faces);
        }
        Ok(())
    }

    /// Dice of which every face matters.
    pub fn roll(
        &mut self,
        roller: Roller,
        purpose: Purpose,
        count: u16,
        sides: u16,
    ) -> Rolled<SmallVec<[u16; 12]>> {
        let mut faces = SmallVec::from_elem(0, count.into());
        if self.luck.trail().is_some_and(|trail| trail.least_chance.is_some()) {
            faces = (1..=count).map(|die| (sides + 1 + die % 2) / 2).collect();
        } else if let Some(trail) = self.luck.counting() {
            let each = || (1..=sides).map(|face| (Pick::Face(face), 1.0 / f64::from(sides)));
            faces.fill_with(|| trail.fork(|| each().collect()).face());
        } else if count > 0 {
            self.throw(RollRequest { roller, purpose, count, sides }, &mut faces)?;
        }
        Ok(faces)
    }

    pub fn d20(&mut self, roller: Roller, purpose: Purpose) -> Rolled<u16> {
        Ok(self.roll(roller, purpose, 1, CHECK_DIE)?[0])
    }

    /// One die of which it only matters whether it shows `at_most` or less.
    pub fn roll_under(
        &mut self,
        roller: Roller,
        purpose: Purpose,
        sides: u16,
        at_most: u16,
    ) -> Rolled<u16> {
        let Some(trail) = self.luck.counting() else {
            return Ok(self.roll(roller, purpose, 1, sides)?[0]);
        };
        let under = f64::from(at_most.min(sides)) / f64::from(sides);
        Ok(trail.fork(|| vec![(Pick::Face(1), under), (Pick::Face(sides), 1.0 - under)]).face())
    }

    /// `kind` is all that matters of the reading.
    pub fn roll_trial<Kind: PartialEq>(
        &mut self,
        unit: UnitId,
        purpose: Purpose,
        trial: Trial,
        kind: impl Fn(Reading) -> Kind,
    ) -> Rolled<Reading> {
        let Some(trail) = self.luck.counting() else {
            let (count, sides) = trial.dice();
            return Ok(trial.read(&self.roll(unit.into(), purpose, count, sides)?));
        };
        let one_of_each = || {
            let mut kinds: Vec<(Kind, Reading, u32)> = Vec::new();
            for (reading, ways) in trial.outcomes() {
                let own = kind(reading);
                match kinds.iter_mut().find(|known| known.0 == own) {
                    Some(known) => known.2 += ways,
                    None => kinds.push((own, reading, ways)),
                }
            }
            let chance = |ways| f64::from(ways) / f64::from(trial.throws());
            kinds.into_iter().map(|(_, read, ways)| (Pick::Face(read.face), chance(ways))).collect()
        };
        Ok(trial.showing(trail.fork(one_of_each).face()))
    }

    /// In a forecast that counts, one of `totals`. Those that come to the same `amount` are one
    /// result, and so are all whose amount is `enough` or more.
    pub fn count_total(
        &mut self,
        totals: impl FnOnce(&super::Battle) -> Result<Distribution, TooManyOutcomes>,
        amount: impl Fn(u32) -> u32,
        enough: u32,
    ) -> Rolled<Option<Pick>> {
        let battle = &*self.battle;
        let Some(trail) = self.luck.counting() else { return Ok(None) };
        match trail.fork_on_total(|| totals(battle), amount, enough) {
            Ok(pick) => Ok(Some(pick)),
            Err(TooManyOutcomes) if trail.least_chance.is_some() => Ok(None),
            Err(TooManyOutcomes) => Err(Halt),
        }
    }

    /// Whether `unit` spends a Hero Point on a roll in the middle of a task.
    pub fn spends_hero_point(&mut self, unit: UnitId, retry: Retry) -> Rolled<bool> {
        let battle = &*self.battle;
        if let Some(trail) = self.luck.trail() {
            return Ok(trail.assumptions.spends_hero_point(battle, unit));
        }
        let Some(answer) = self.luck.given.pop_front() else {
            self.unanswered = Some(Question::HeroPoint(unit, retry));
            return Err(Halt);
        };
        self.luck.heard.iter_mut().for_each(|heard| heard.push(answer));
        Ok(answer != 0)
    }
}

impl From<UnitId> for Roller {
    fn from(unit: UnitId) -> Self {
        Self::Unit(unit.0)
    }
}
