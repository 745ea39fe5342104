//! Previews. The resolver itself plays an order down every way that its rolls can go, so a preview
//! counts whatever the rules do. Where those ways are too many it samples them, and says so.

mod rough;
mod tally;
mod trail;
mod worlds;

pub use rough::{Supposition, Way};
use trail::Scrutiny;
pub(super) use trail::{Pick, Trail};

use super::{Battle, Cause, Command, RowOdds, Strike};
use crate::{
    board::{Hex, Path},
    content::{TeamId, UnitId},
    dice::{Distribution, Odds},
};

/// What is foreseen.
#[derive(Clone, Copy, Debug)]
pub enum Plan<'a> {
    /// Commands in turn, as far as they stay legal and meet no surprise. At most one is an action.
    Order(&'a [Command]),
    /// One strike, taken to be paid for, in range and in sight, and to take in `target` if its
    /// area touches that side.
    Supposed { strike: Strike, target: Option<UnitId> },
}

/// How the questions on the way are answered. Everybody takes their reactions, unless they have
/// declined them for the battle, and other teams spend their Hero Points.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Assumptions {
    /// This team lets its failed tests stand. With none, every team does.
    pub team: Option<TeamId>,
    /// Unless it spends Hero Points on them too.
    pub spends_hero_points: bool,
    pub pushes: bool,
    /// There is time to count many more ways before falling back on a sample.
    pub is_patient: bool,
}

impl Assumptions {
    pub(super) fn spends_hero_point(self, battle: &Battle, unit: UnitId) -> bool {
        self.spends_hero_points
            || self.team.is_some_and(|own| own != battle.team(battle.unit(unit)))
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Forecast {
    /// If not, some of the figures come from a sample.
    pub is_exact: bool,
    /// The chance that the whole order is carried out, a walk to its end.
    pub completes: f64,
    /// Of the order's own hit roll, where it comes to one.
    pub results: RowOdds,
    /// Of the order's deed, likewise.
    pub verdicts: Odds,
    /// Everybody that it can touch or change, its own targets first.
    pub units: Vec<UnitOdds>,
    /// Each prop that it can damage, with the chance that it breaks.
    pub props: Vec<(Hex, f64)>,
    /// Each trigger, reaction, phase, prop and event that it can set off, with the chance of that.
    pub set_off: Vec<(Cause, f64)>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct UnitOdds {
    pub unit: UnitId,
    /// The action or deed is aimed at it, or takes it in.
    pub is_target: bool,
    /// The action or deed applies, and is not evaded.
    pub hit: f64,
    /// The action's or deed's own damage, not capped by HP; a miss counts as 0.
    pub damage: Distribution,
    /// It ends up unconscious or gone, by any cause.
    pub knockout: f64,
    /// The HP that it ends up without and with, by any cause.
    pub mean_loss: f64,
    pub mean_healing: f64,
    /// The farthest that it can be shoved.
    pub shove: Path,
    /// The chance that it goes into a chasm.
    pub falls: f64,
}

impl Forecast {
    pub fn targets(&self) -> impl Iterator<Item = &UnitOdds> {
        self.units.iter().filter(|odds| odds.is_target)
    }

    /// Nothing happens to a unit that isn't listed.
    pub fn of(&self, unit: UnitId) -> UnitOdds {
        let listed = self.units.iter().find(|odds| odds.unit == unit);
        listed.cloned().unwrap_or_else(|| UnitOdds::untouched(unit))
    }

    /// Whether anybody but `unit` fares otherwise than in `other`.
    fn differs_beyond(&self, unit: UnitId, other: &Self) -> bool {
        let fate = |odds: UnitOdds| [odds.knockout, odds.mean_loss, odds.mean_healing];
        let others = self.units.iter().chain(&other.units).filter(|odds| odds.unit != unit);
        others
            .flat_map(|odds| fate(self.of(odds.unit)).into_iter().zip(fate(other.of(odds.unit))))
            .any(|(here, there)| (here - there).abs() > 1e-10)
    }

    fn put(&mut self, odds: UnitOdds) {
        match self.units.iter_mut().find(|listed| listed.unit == odds.unit) {
            Some(listed) => *listed = odds,
            None => self.units.push(odds),
        }
    }
}

impl UnitOdds {
    fn untouched(unit: UnitId) -> Self {
        Self {
            unit,
            is_target: false,
            hit: 0.0,
            damage: Distribution::certain(0),
            knockout: 0.0,
            mean_loss: 0.0,
            mean_healing: 0.0,
            shove: Path::new(),
            falls: 0.0,
        }
    }
}

impl Battle {
    pub fn forecast(&self, plan: Plan<'_>, assumptions: Assumptions) -> Forecast {
        let count = |scrutiny| worlds::count(self, plan, assumptions, scrutiny);
        let sample = || worlds::sample(self, plan, assumptions);
        let whole = || count(Scrutiny::All).map_or_else(sample, |found| found.forecast);
        let Some(outline) = count(Scrutiny::Nobody) else { return sample() };
        let targets: Vec<_> = outline.forecast.targets().map(|odds| odds.unit).collect();
        if targets.len() <= 1 {
            return whole();
        }

        // The ways multiply with each target of an area, so each is followed alone. That is the
        // whole truth unless what happens to one can reach another.
        let alone = targets.iter().map(|&unit| {
            let found = count(Scrutiny::Only(unit))?;
            let reaches_others = found.forecast.differs_beyond(unit, &outline.forecast);
            Some((found.forecast.of(unit), found.is_entangled || reaches_others))
        });
        let Some(alone) = alone.collect::<Option<Vec<_>>>() else { return sample() };
        let is_entangled = outline.is_entangled || alone.iter().any(|found| found.1);
        let mut forecast = if is_entangled { whole() } else { outline.forecast };
        if is_entangled && forecast.is_exact {
            return forecast;
        }
        for (own, _) in alone {
            let joint = if is_entangled { forecast.of(own.unit) } else { own.clone() };
            forecast.put(UnitOdds { is_target: true, hit: own.hit, damage: own.damage, ..joint });
        }
        forecast.units.sort_by_key(|odds| !odds.is_target);
        forecast
    }
}
