//! The `rules` block and environmental Flux.

use super::{METRES, Resolver, items, registry::index_names};
use crate::{
    board::Board,
    content::{Bend, CritRule, Environment, Flux, FluxTable, Fraction, Rounding, Rules},
    dice::System,
    scenario::{format, names::find_name, problem::KeyPath, values::Entries},
};

impl Resolver<'_> {
    pub(super) fn rules(&mut self) -> Rules {
        let (path, written) = (KeyPath::root("rules"), &self.document.rules);
        let flux_table = self.flux_table(&path.field("flux_table"));
        let problems = &mut self.problems;
        let (rounding, crit) = match written.dice {
            System::FantasyCrux => (Rounding::Nearest, CritRule::Maximum),
            _ => Default::default(),
        };
        Rules {
            dice: written.dice,
            hero_points: problems.field(&path, "hero_points", written.hero_points, 0..=100),
            recipe_slots: problems.field(&path, "recipe_slots", written.recipe_slots, 0..=100),
            improvise: written.improvise,
            routine_rolls: written.routine_rolls,
            situation_on_push: written.situation_on_push,
            situation_cap: problems.field(&path, "situation_cap", written.situation_cap, 0..=1_000),
            metres_per_hex: problems.field(&path, "metres_per_hex", written.metres_per_hex, 1..=2),
            cover: problems.field(&path, "cover", written.cover, 0..=1_000),
            turn_seconds: problems.field(&path, "turn_seconds", written.turn_seconds, 0..=86_400),
            round_limit: problems.field(&path, "round_limit", written.round_limit, 1..=1_000),
            affinity_share: problems.fraction(
                &path.field("affinity_share"),
                &written.affinity_share,
                1,
            ),
            storage_share: problems.fraction(
                &path.field("storage_share"),
                &written.storage_share,
                1,
            ),
            focus_rounding: written.focus_rounding.unwrap_or(rounding),
            enemy_movement: written.enemy_movement,
            timeslot_bonus: problems.field(
                &path,
                "timeslot_bonus",
                written.timeslot_bonus,
                -40..=40,
            ),
            fumble: written.fumble,
            crit: written.crit.unwrap_or(crit),
            damage_rounding: written.damage_rounding.unwrap_or(rounding),
            enemy_stats: written.enemy_stats,
            flux_table,
        }
    }

    fn flux_table(&mut self, path: &KeyPath) -> FluxTable {
        let mut factors = [[Fraction::new(1, 1); 6]; 6];
        for (path, attack, row) in self.by_flux(path, &self.document.rules.flux_table) {
            for (path, target, written) in self.by_flux(&path, row) {
                let factor = self.problems.fraction(&path, written, FluxTable::LARGEST);
                if FluxTable::FINEST.is_multiple_of(factor.denominator) {
                    factors[attack][target] = factor;
                } else {
                    self.problems.add(&path, "a factor must be in hundredths or in twelfths");
                }
            }
        }
        FluxTable::new(factors)
    }

    /// The entries whose key names a Flux type, each with that type's index.
    fn by_flux<'e, T>(
        &mut self,
        path: &KeyPath,
        entries: &'e Entries<T>,
    ) -> Vec<(KeyPath, usize, &'e T)> {
        index_names(path, entries, &mut self.problems);
        let typed = items(path.clone(), &entries.0).filter_map(|(path, (name, value))| {
            let missing =
                |hint| self.problems.add(&path, format!("there is no Flux type \"{name}\"{hint}"));
            let index =
                find_name(name, Flux::ALL.into_iter().map(Flux::name)).map_err(missing).ok()?;
            Some((path, index, value))
        });
        typed.collect()
    }

    pub(super) fn environment(&mut self, board: &Board, rules: &Rules) -> Vec<Environment> {
        let written = items(KeyPath::root("environment"), &self.document.environment);
        let resolve = |(path, written): (KeyPath, &format::Environment)| {
            let count_path = path.field("effect").index(1);
            let mut count = |count| self.problems.number(&count_path, "this number", count, 1..=40);
            let bend = match written.effect {
                format::Bend::Forced(flux, dice) => Bend::Forced { flux, dice: count(dice) },
                format::Bend::Rerolled(flux, every) => Bend::Rerolled { flux, every: count(every) },
                format::Bend::Converting(from, to) => Bend::Converting { from, to },
            };
            let zone = items(path.field("zone"), &written.zone);
            Environment {
                bend,
                centres: zone
                    .filter_map(|(path, &at)| self.hex(&path, board, at, "this zone"))
                    .collect(),
                radius: rules.hexes(self.problems.field(&path, "radius", written.radius, METRES)),
            }
        };
        written.map(resolve).collect()
    }
}
