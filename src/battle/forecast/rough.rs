//! Rough counts, by which the AI learns what anything does. The resolver runs as for a preview, but
//! with dice at their mean and without the unlikely ways.

use std::rc::Rc;

use super::{
    Assumptions,
    trail::{Pick, Scrutiny, Trail},
};
use crate::{
    battle::{
        Battle, Event, Impact,
        luck::Luck,
        resolver::{Resolver, Rolled},
    },
    board::Hex,
    content::{Moment, UnitId},
    dice::{Distribution, NoDice},
};

/// Something to suppose, with all that it would set off.
#[derive(Clone, Copy, Debug)]
pub enum Supposition<'a> {
    Lands(&'a [Impact]),
    Misses {
        user: UnitId,
        target: UnitId,
    },
    /// A turn of the unit starts and ends, with nothing done in it.
    TurnPasses(UnitId),
    /// The unit meets the terrain that it stands on.
    Treads(UnitId),
    /// The unit steps between its hex and one that lies farther from its foes.
    Crosses {
        mover: UnitId,
        moment: Moment,
        outside: Hex,
    },
    GoesDown(UnitId),
}

/// One way that a supposition can go.
pub struct Way<'a> {
    pub after: &'a Battle,
    pub chance: f64,
    /// For each blow of an action or deed, how far its damage may be from what `after` shows.
    pub spreads: &'a [(UnitId, Rc<Distribution>)],
}

impl Battle {
    /// Shows `visit` each way that `supposition` can go. A way that is less likely than
    /// `least_chance` counts as a likelier one, so there are at most its inverse.
    pub fn imagine(
        &self,
        supposition: Supposition<'_>,
        least_chance: f64,
        visit: &mut dyn FnMut(Way<'_>),
    ) {
        let assumptions = Assumptions::default();
        let mut trail = Trail::new(assumptions, Some(Scrutiny::All), i64::MAX);
        trail.least_chance = Some(least_chance);
        loop {
            let mut after = self.clone();
            if let Supposition::Lands([first, ..]) = supposition
                && let Some(user) = first.payload.thrust.user
            {
                after.suppose(user, first.payload.thrust.from);
            }
            after.resolve(Luck::new(&mut NoDice, Some(&mut trail)), &mut |_| {}, |resolver| {
                let explored = resolver.battle.explored();
                if resolver.bring_about(supposition).is_ok() {
                    resolver.settle(&explored);
                    resolver.work(false);
                }
            });
            while let (Some(answer), None) = (after.assumed_answer(assumptions), after.outcome()) {
                after.resolve(Luck::new(&mut NoDice, Some(&mut trail)), &mut |_| {}, |resolver| {
                    resolver.begin(&answer);
                    resolver.work(false);
                });
            }
            let notes = std::mem::take(&mut trail.notes);
            visit(Way { after: &after, chance: trail.chance(), spreads: &notes.overkill });
            if !trail.turn() {
                return;
            }
        }
    }
}

impl Resolver<'_> {
    fn bring_about(&mut self, supposition: Supposition<'_>) -> Rolled {
        match supposition {
            Supposition::Lands(impacts) => self.land_all(impacts)?,
            Supposition::Misses { user, target } => self.notice_miss(user, target),
            Supposition::TurnPasses(unit) => {
                self.suffer_statuses(unit)?;
                self.notice(unit, Moment::TurnStarts, None);
                self.notice(unit, Moment::TurnEnds, None);
            }
            Supposition::Treads(unit) => {
                self.lose_footing(unit);
                self.meet_terrain(unit)?;
            }
            Supposition::Crosses { mover, moment, outside } => {
                self.notice_step(mover, moment, self.unit(mover).hex, outside);
            }
            Supposition::GoesDown(unit) => self.change_hp(unit, Event::HpSet { unit, hp: 0 }),
        }
        Ok(())
    }
}

/// Gives the chance of each pick below `least` to its likelier neighbour.
pub(super) fn prune(picks: &mut Vec<(Pick, f64)>, least: f64) {
    while picks.len() > 1 {
        let rarest = (0..picks.len()).min_by(|&a, &b| picks[a].1.total_cmp(&picks[b].1));
        let Some(rarest) = rarest.filter(|&index| picks[index].1 < least) else { return };
        let chance = picks.remove(rarest).1;
        let neighbours = rarest.saturating_sub(1)..picks.len().min(rarest + 1);
        if let Some(heir) = picks[neighbours].iter_mut().max_by(|a, b| a.1.total_cmp(&b.1)) {
            heir.1 += chance;
        }
    }
}

/// A pick for the `totals` whose `amount` falls short of `enough`, and one for the rest. Where
/// either is less likely than `least`, one stands for all.
pub(super) fn means(
    totals: &Distribution,
    amount: impl Fn(u32) -> u32,
    enough: u32,
    least: f64,
) -> Vec<(Pick, f64)> {
    let results: Vec<_> =
        totals.iter().map(|(total, chance)| (total as u32, amount(total as u32), chance)).collect();
    let (short, ample) = results.split_at(results.partition_point(|result| result.1 < enough));
    let chance_of = |run: &[(u32, u32, f64)]| run.iter().map(|result| result.2).sum::<f64>();
    let pick = |run: &[(u32, u32, f64)]| {
        let chance = chance_of(run);
        let mean = run.iter().map(|result| f64::from(result.1) * result.2).sum::<f64>() / chance;
        let error = |result: &&(u32, u32, f64)| (f64::from(result.1) - mean).abs();
        let &(total, typical, _) = run.iter().min_by(|a, b| error(a).total_cmp(&error(b)))?;
        let mut spread = Distribution::default();
        for &(_, amount, share) in run {
            spread.add_chance(i64::from(amount) - i64::from(typical), share / chance);
        }
        Some((Pick::Total(total, Some(Rc::new(spread))), chance))
    };
    match chance_of(short).min(chance_of(ample)) < least {
        true => pick(&results).into_iter().collect(),
        false => [short, ample].into_iter().filter_map(pick).collect(),
    }
}
