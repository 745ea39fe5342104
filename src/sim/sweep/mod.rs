//! The win rate along one value of a scenario, or over a grid of two.

mod curve;
mod vary;
mod verdict;

pub use curve::Curve;
use serde::Serialize;
pub use vary::{Axes, Vary};

use super::{
    Batch, Context, Page,
    lineup::{LeftOut, Levels, Lineup},
};
use crate::{scenario::LoadError, words::count};

/// One value or two, varied in one scenario or in several.
#[derive(Clone, Debug, Serialize)]
pub struct Sweep {
    /// `keys` as one text.
    key: String,
    keys: Vec<String>,
    seed: u64,
    conclusion: Vec<String>,
    #[serde(flatten)]
    context: Context,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub overall: Option<Curve>,
    left_out: Vec<LeftOut>,
    pub scenarios: Vec<Curve>,
    #[serde(skip)]
    axes: Axes,
}

/// `lineup` has been [varied](Lineup::varied) by `axes`, which finds the same errors sooner.
pub fn sweep(
    lineup: &Lineup,
    axes: &Axes,
    batch: &Batch,
    levels: Levels<'_>,
    has_overall: bool,
) -> Result<Sweep, LoadError> {
    batch
        .progress
        .expect(batch.battles.saturating_mul((lineup.entrants.len() * axes.len()) as u64));
    let curves =
        lineup.each(batch, levels, |entrant, batch| Curve::play(&entrant.changed, axes, batch));
    let mut scenarios = curves.into_iter().collect::<Result<Vec<_>, _>>()?;
    let parts: Vec<_> = scenarios.iter().map(|one| (&*one.scenario, &one.context)).collect();
    let mut context = Context::joined(&parts);
    let keys: Vec<_> = axes.each().iter().map(|vary| vary.key.clone()).collect();
    let key = keys.join(" and ");
    let idle = format!("Varying {key} changes nothing that these battles use.");
    context.add_caveats(lineup.is_idle.then_some(idle));
    // Those that are varied have no single value.
    context.settings.switches.retain(|switch| !axes.each().iter().any(|vary| vary.sets(switch)));
    scenarios.retain(|curve| !curve.points.is_empty());

    let mut left_out = lineup.left_out.clone();
    let is_any_moved = scenarios.iter().any(|curve| curve.is_moved);
    let (counted, unmoved): (Vec<_>, Vec<_>) =
        scenarios.iter().partition(|curve| curve.is_moved || !is_any_moved);
    let is_whole = |curve: &&&Curve| curve.points.len() == axes.len();
    left_out.extend(unmoved.iter().filter(is_whole).map(|curve| LeftOut::unmoved(&curve.scenario)));
    let overall = has_overall.then(|| Curve::overall(&counted, &context));
    let leading = overall.as_ref().or(scenarios.first());
    let mut conclusion = leading.map(|curve| curve.conclusion(axes)).unwrap_or_default();
    conclusion.extend(LeftOut::tell(&left_out, &mut context));
    let seed = batch.seed;
    Ok(Sweep {
        key,
        keys,
        seed,
        conclusion,
        context,
        overall,
        left_out,
        scenarios,
        axes: axes.clone(),
    })
}

impl Sweep {
    pub fn page(&self) -> Page {
        let played =
            self.scenarios.iter().flat_map(|curve| &curve.points).map(|point| point.battles);
        let fewest = played.clone().min().unwrap_or(0);
        let most = played.max().unwrap_or(0);
        let from = if fewest < most { format!("{fewest} to ") } else { String::new() };
        let battles = count(most, "battle", "battles");
        let each = if self.keys.len() > 1 { "pair of values" } else { "value" };
        let names: Vec<_> = self.axes.each().iter().map(Vary::name).collect();
        let title =
            format!("{}: {from}{battles} a {each}, seed {}", names.join(" and "), self.seed);
        if most == 0 {
            return Page::without_figures(title, &self.context);
        }
        let curves = || self.overall.iter().chain(&self.scenarios);
        let tables = curves().map(|curve| curve.table(&self.axes)).collect();
        Page {
            charts: curves().map(|curve| curve.chart(&self.axes)).collect(),
            ..Page::new(title, self.conclusion.clone(), &self.context, tables)
        }
    }
}
