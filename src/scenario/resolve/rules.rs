//! The `rules` block and environmental Flux.

use super::{METRES, Resolver, items, registry::index_names};
use crate::{
    board::Board,
    content::{Bend, Environment, Flux, FluxTable, Fraction, Rules},
    scenario::{format, names::find_name, problem::KeyPath, values::Entries},
};

impl Resolver<'_> {
    pub(super) fn rules(&mut self) -> Rules {
        let path = KeyPath::root("rules");
        let flux_table = self.flux_table(&path.field("flux_table"));
        self.document.rules.resolve(flux_table, &path, &mut self.problems)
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
