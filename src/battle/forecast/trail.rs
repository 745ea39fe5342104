//! One way through the rolls of a command, and what the resolver tells a forecast on that way.

use std::rc::Rc;

use super::{Assumptions, rough};
use crate::{
    battle::{Cause, Hit, Impact},
    content::UnitId,
    dice::{Distribution, TooManyOutcomes},
};

/// One result of a roll, standing for all that the rules treat alike.
#[derive(Clone, Debug)]
pub enum Pick {
    Face(u16),
    /// With how much more, or less, the amount is in the results that it stands for.
    Total(u32, Option<Rc<Distribution>>),
}

impl Pick {
    pub fn face(&self) -> u16 {
        self.total() as u16
    }

    pub fn total(&self) -> u32 {
        match *self {
            Self::Face(face) => face.into(),
            Self::Total(total, _) => total,
        }
    }
}

/// Which targets of the foreseen action are followed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scrutiny {
    Nobody,
    Only(UnitId),
    All,
}

struct Fork {
    picks: Vec<(Pick, f64)>,
    taken: usize,
}

/// What one way through one command came to, beyond its events.
#[derive(Default)]
pub struct Notes {
    pub hit: Option<Hit>,
    pub targets: Vec<UnitId>,
    pub struck: Vec<UnitId>,
    pub overkill: Vec<(UnitId, Rc<Distribution>)>,
    /// The foreseen action has begun to land.
    has_landed: bool,
}

pub struct Trail {
    pub assumptions: Assumptions,
    scrutiny: Scrutiny,
    /// The strike is taken as given, and perhaps its target too.
    pub is_supposed: bool,
    pub supposed_target: Option<UnitId>,
    /// `None` while sampling, when real dice roll.
    forks: Option<Vec<Fork>>,
    depth: usize,
    /// What is left of the budget. Counting gives up below 0.
    pub work: i64,
    pub is_entangled: bool,
    /// Set for a rough count, which follows no way that is less likely, and takes dice at their mean.
    pub least_chance: Option<f64>,
    pub notes: Notes,
}

/// Whether `cause` is the foreseen action or deed, and not something that it set off.
pub fn is_foreseen(cause: Cause) -> bool {
    matches!(cause, Cause::Action(..) | Cause::Deed(_))
}

impl Trail {
    /// It samples if it has no `scrutiny`.
    pub fn new(assumptions: Assumptions, scrutiny: Option<Scrutiny>, work: i64) -> Self {
        Self {
            assumptions,
            scrutiny: scrutiny.unwrap_or(Scrutiny::All),
            is_supposed: false,
            supposed_target: None,
            forks: scrutiny.map(|_| Vec::new()),
            depth: 0,
            work,
            is_entangled: false,
            least_chance: None,
            notes: Notes::default(),
        }
    }

    pub fn is_counting(&self) -> bool {
        self.forks.is_some()
    }

    /// The chance of the way that was just gone.
    pub fn chance(&self) -> f64 {
        self.forks.iter().flatten().map(|fork| fork.picks[fork.taken].1).product()
    }

    /// Turns to the next way through the same command. Returns whether there is one.
    pub fn turn(&mut self) -> bool {
        self.depth = 0;
        let Some(forks) = &mut self.forks else { return false };
        while forks.pop_if(|fork| fork.taken + 1 == fork.picks.len()).is_some() {}
        forks.last_mut().map(|fork| fork.taken += 1).is_some()
    }

    /// The result that this way takes, of the `picks` that a roll has, each with its chance.
    pub fn fork(&mut self, picks: impl FnOnce() -> Vec<(Pick, f64)>) -> Pick {
        if self.forks.as_ref().is_none_or(|forks| forks.len() == self.depth) {
            let mut picks = picks();
            picks.retain(|pick| pick.1 > 0.0);
            if let Some(least) = self.least_share() {
                rough::prune(&mut picks, least);
            }
            self.forks.get_or_insert_default().push(Fork { picks, taken: 0 });
        }
        let fork = &self.forks.get_or_insert_default()[self.depth];
        self.depth += 1;
        fork.picks[fork.taken].0.clone()
    }

    /// In a rough count, the share of the way so far below which a result is not followed.
    fn least_share(&self) -> Option<f64> {
        Some(self.least_chance? / self.chance())
    }

    pub fn fork_on_total(
        &mut self,
        totals: impl FnOnce() -> Result<Distribution, TooManyOutcomes>,
        amount: impl Fn(u32) -> u32,
        enough: u32,
    ) -> Result<Pick, TooManyOutcomes> {
        if self.forks.as_ref().is_some_and(|forks| forks.len() > self.depth) {
            return Ok(self.fork(Vec::new));
        }
        let totals = totals().inspect_err(|_| self.work = -1)?;
        if let Some(least) = self.least_share() {
            return Ok(self.fork(|| rough::means(&totals, amount, enough, least)));
        }
        self.work -= totals.width() as i64 / 4;
        let mut picks: Vec<(Pick, f64)> = Vec::new();
        let mut overkill = Distribution::default();
        for (total, chance) in totals.iter().map(|(total, chance)| (total as u32, chance)) {
            let last = picks.last().map(|pick| amount(pick.0.total()));
            match picks.last_mut().zip(last) {
                Some((pick, last)) if last >= enough || last == amount(total) => pick.1 += chance,
                _ => picks.push((Pick::Total(total, None), chance)),
            }
            let least = picks.last().map_or(0, |pick| amount(pick.0.total()));
            if least >= enough {
                overkill.add_chance((amount(total) - least).into(), chance);
            }
        }
        if let Some((Pick::Total(_, tail), chance)) =
            picks.last_mut().filter(|_| overkill.width() > 1)
        {
            let mut given = Distribution::default();
            given.mix(&overkill, 1.0 / *chance);
            *tail = Some(Rc::new(given));
        }
        Ok(self.fork(|| picks))
    }

    /// What happens to one target may reach another.
    pub fn entangle(&mut self) {
        self.is_entangled |= self.notes.has_landed;
    }

    pub fn leaves_out(&mut self, impact: &Impact, unit: UnitId) -> bool {
        if !is_foreseen(impact.cause) {
            return false;
        }
        self.notes.has_landed = true;
        let is_actor = impact.payload.thrust.user == Some(unit);
        // What an action or deed does to its own doer on the side makes them no target of it.
        if !is_actor || impact.is_hostile || impact.payload.aimed_at == Some(unit) {
            self.notes.targets.push(unit);
        }
        !is_actor && ![Scrutiny::All, Scrutiny::Only(unit)].contains(&self.scrutiny)
    }

    pub fn leaves_out_props(&mut self, cause: Cause) -> bool {
        is_foreseen(cause) && self.scrutiny != Scrutiny::All
    }

    pub fn suppose_target(&mut self, impact: &mut Impact) {
        let target = self.supposed_target.filter(|_| is_foreseen(impact.cause));
        impact.units.extend(target.filter(|unit| !impact.units.contains(unit)));
    }

    pub fn note_hit(&mut self, cause: Cause, hit: Hit) {
        if is_foreseen(cause) {
            self.notes.has_landed = true;
            self.notes.hit = Some(hit);
        }
    }

    pub fn note_landing(&mut self) {
        self.notes.has_landed = true;
    }

    pub fn note_struck(&mut self, impact: &Impact, unit: UnitId) {
        if is_foreseen(impact.cause) && !self.notes.struck.contains(&unit) {
            self.notes.struck.push(unit);
        }
    }

    pub fn note_overkill(&mut self, cause: Cause, unit: Option<UnitId>, pick: &Pick) {
        if let (Some(unit), Pick::Total(_, Some(tail))) =
            (unit.filter(|_| is_foreseen(cause)), pick)
        {
            self.work -= tail.width() as i64 / 16;
            self.notes.overkill.push((unit, Rc::clone(tail)));
        }
    }
}
