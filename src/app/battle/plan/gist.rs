//! A deed in a few words, with the chance that just that comes of it.

use super::Preview;
use crate::{
    battle::{Battle, Deed, Impact, UnitOdds},
    content::{Effect, Intent, Scope},
    dice::Verdict,
    words::{count, deeds, short},
};

/// A knock-out is the news once it is at least this share of the successes.
const NOTEWORTHY: f64 = 0.25;
/// Chances are sums of floats, which may differ by this much and be equal.
const SLACK: f64 = 1e-9;

#[derive(Clone, Debug, PartialEq)]
pub struct Gist {
    /// "Orc over the edge".
    pub words: String,
    /// Over the whole order: the way there, the check, its tiers, Evade and damage. `None` where
    /// a foe's hidden numbers decide it.
    pub chance: Option<f64>,
}

/// As the stakes tell it, but with a crowd counted and not named.
fn brief(battle: &Battle, deed: Deed, impacts: &[(Scope, Impact)]) -> String {
    let crowds = impacts.iter().map(|(_, impact)| &impact.units).filter(|units| units.len() > 1);
    crowds.fold(deeds::outcome(battle, impacts), |words, units| {
        let names: Vec<_> = units.iter().map(|&id| battle.name(id)).collect();
        let is_ally = |&&id: &&_| battle.are_allies(battle.unit(deed.unit), battle.unit(id));
        let allies = units.iter().filter(is_ally).count() as u64;
        let sides = [(units.len() as u64 - allies, "foe", "foes"), (allies, "ally", "allies")];
        let sides = sides.into_iter().filter(|side| side.0 > 0);
        let sides: Vec<_> = sides.map(|(many, one, more)| count(many, one, more)).collect();
        words.replace(&names.join(", "), &sides.join(" and "))
    })
}

impl Gist {
    /// For where there is no room for what else it does.
    pub fn first_clause(&self) -> &str {
        self.words.split_once("; ").map_or(&self.words, |(first, _)| first)
    }

    /// `is_open` says whether the odds of the deed's own check are known.
    pub(super) fn of(
        battle: &Battle,
        (deed, intent): (Deed, &Intent),
        preview: &Preview,
        is_open: bool,
    ) -> Self {
        let forecast = &preview.forecast;
        let success = forecast.verdicts.success();
        let mut impacts = battle.impacts(deed, intent, Verdict::Tier1);
        if !is_open || (intent.is_evadable && !preview.unknown_targets.is_empty()) {
            return Self { words: brief(battle, deed, &impacts), chance: None };
        }
        let is_foe =
            |odds: &&UnitOdds| !battle.are_allies(battle.unit(deed.unit), battle.unit(odds.unit));
        let doomed =
            forecast.targets().filter(is_foe).min_by(|a, b| b.knockout.total_cmp(&a.knockout));
        if let Some(odds) = doomed.filter(|odds| odds.knockout > (success * NOTEWORTHY).max(SLACK))
        {
            let surrenders = intent.tiers[0].iter().any(|&(_, effect)| effect == Effect::Surrender);
            let (fate, chance) = match odds.falls {
                falls if falls > odds.knockout - SLACK => ("over the edge", falls),
                _ if surrenders => ("surrenders", odds.knockout),
                _ => ("knocked out", odds.knockout),
            };
            let words = format!("{} {fate}", short(&battle.name(odds.unit), 18));
            return Self { words, chance: Some(chance) };
        }
        // Targets that evade or resist one by one share no chance, so the likeliest is named.
        let reached = || forecast.targets().filter(|odds| odds.hit > 0.0);
        let are_apart = reached().any(|odds| odds.hit < success - SLACK);
        let likeliest = reached().min_by(|a, b| b.hit.total_cmp(&a.hit)).filter(|_| are_apart);
        if let Some(odds) = likeliest {
            impacts.iter_mut().for_each(|(_, impact)| impact.units.retain(|id| *id == odds.unit));
        }
        let chance = likeliest.map_or(success, |odds| odds.hit);
        Self { words: brief(battle, deed, &impacts), chance: Some(chance) }
    }
}
