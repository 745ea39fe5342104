//! What refers to an entry, and giving one sheet a copy of its own.

use super::List;
use crate::scenario::{
    Draft, fold,
    format::{Document, Effect, On},
};

/// A name in a document, with the lists that it may be of.
pub(super) type Reference<'a> = (&'static [List], &'a mut String);

const GROUND: &[List] = &[List::Terrain, List::Props];
const STATUS: &[List] = &[List::Statuses];

fn effect_references(effect: &mut Effect) -> Vec<Reference<'_>> {
    match effect {
        Effect::Status(name, _) | Effect::Cure(name) => vec![(STATUS, name)],
        Effect::Terrain(name) => vec![(GROUND, name)],
        Effect::Replace(from, to) => vec![(GROUND, from), (GROUND, to)],
        Effect::Summon(name) => vec![(&[List::Sheets], name)],
        _ => Vec::new(),
    }
}

impl Document {
    pub(super) fn references(&mut self) -> Vec<Reference<'_>> {
        fn each<'a>(
            lists: &'static [List],
            names: impl IntoIterator<Item = &'a mut String>,
        ) -> impl Iterator<Item = Reference<'a>> {
            names.into_iter().map(move |name| (lists, name))
        }
        let (mut found, mut effects) = (Vec::new(), Vec::new());
        for unit in self.parties.iter_mut().flat_map(|party| &mut party.units) {
            found.extend(
                each(&[List::Sheets], [&mut unit.sheet])
                    .chain(each(&[List::Items], &mut unit.spent)),
            );
            found.extend(each(STATUS, unit.statuses.iter_mut().map(|status| &mut status.0)));
        }
        for (_, sheet) in &mut self.sheets.0 {
            let later =
                sheet.phases.iter_mut().filter_map(|phase| phase.actions.as_mut()).flatten();
            found.extend(each(
                &[List::Actions],
                sheet.actions.iter_mut().chain(&mut sheet.recipes).chain(later),
            ));
            found.extend(each(&[List::Gear], sheet.equipped.iter_mut().chain(&mut sheet.carried)));
            found.extend(
                each(&[List::Items], &mut sheet.items).chain(each(STATUS, &mut sheet.traits)),
            );
            found.extend(each(&[List::Statuses, List::Intents], &mut sheet.immune));
        }
        effects.extend(
            self.actions
                .0
                .iter_mut()
                .flat_map(|(_, action)| &mut action.hit_table)
                .flat_map(|row| &mut row.1),
        );
        for (_, deed) in self.intents.0.iter_mut().chain(&mut self.items.0) {
            let outcomes = [
                &mut deed.success,
                &mut deed.tier2,
                &mut deed.tier3,
                &mut deed.fail,
                &mut deed.fumble,
                &mut deed.power,
            ];
            let riders = deed.riders.iter_mut().map(|rider| &mut rider.1);
            effects
                .extend(outcomes.into_iter().chain(riders).flatten().flat_map(|part| &mut part.1));
            if let On::Terrain(kinds) = &mut deed.on {
                found.extend(each(GROUND, kinds));
            }
        }
        for (_, kind) in self.terrain.0.iter_mut().chain(&mut self.props.0) {
            found.extend(each(
                STATUS,
                kind.ends.iter_mut().chain(kind.inflicts.as_mut().map(|status| &mut status.0)),
            ));
            found.extend(each(
                GROUND,
                kind.reacts.iter_mut().map(|reaction| &mut reaction.1).chain(&mut kind.fades),
            ));
        }
        found.extend(each(GROUND, self.placed.iter_mut().map(|placed| &mut placed.prop)));
        found.extend(effects.into_iter().flat_map(effect_references));
        found
    }
}

/// Something that refers to entries.
struct User {
    name: String,
    /// `None` for a party or the map.
    list: Option<List>,
    needs: Vec<(List, String)>,
}

impl User {
    fn new(name: &str, list: Option<List>, mut alone: Document) -> Self {
        let mut needs = Vec::new();
        for (lists, name) in alone.references() {
            needs.extend(lists.iter().map(|&list| (list, fold(name))));
        }
        Self { name: name.to_owned(), list, needs }
    }
}

impl Draft {
    fn all_users(&self) -> Vec<User> {
        let mut users = Vec::new();
        let mut seen = std::collections::HashSet::new();
        for (layer, list) in self.layers().flat_map(|layer| List::ALL.map(|list| (layer, list))) {
            for (index, name) in layer.names(list.key()).into_iter().enumerate() {
                if seen.insert((list, fold(name))) {
                    users.push(User::new(name, Some(list), layer.alone(list, index)));
                }
            }
        }
        for party in &self.document.parties {
            let mut parties = vec![party.clone()];
            // A unit's used items are those of its sheet.
            parties[0].units.iter_mut().for_each(|unit| unit.spent.clear());
            users.push(User::new(&party.name, None, Document { parties, ..Document::default() }));
        }
        let placed = self.document.placed.clone();
        users.push(User::new("the map", None, Document { placed, ..Document::default() }));
        users
    }

    /// The names of all that a change to the entry would reach, in this file and its libraries,
    /// other than by way of `except`.
    pub fn users(&self, list: List, name: &str, except: &[(List, String)]) -> Vec<String> {
        let mut rest = self.all_users();
        rest.retain(|user| {
            !except
                .iter()
                .any(|(list, name)| user.list == Some(*list) && fold(name) == fold(&user.name))
        });
        let mut changed = vec![(list, fold(name))];
        let mut found = Vec::new();
        while let Some(entry) = changed.pop() {
            for user in rest.extract_if(.., |user| user.needs.contains(&entry)) {
                changed.extend(user.list.map(|list| (list, fold(&user.name))));
                // What only a sheet can have matters through the sheets that have it.
                let is_for_sheets = matches!(user.list, Some(List::Actions | List::Gear));
                found.extend((!is_for_sheets).then_some(user.name));
            }
        }
        found
    }

    /// Whether a change to the entry would change more than `sheet`, or hide a library's entry.
    pub fn is_shared(&self, sheet: &str, list: List, name: &str) -> bool {
        self.is_in_library(list, name)
            || !self.users(list, name, &[(List::Sheets, sheet.to_owned())]).is_empty()
    }

    /// Gives `sheet` a copy of an entry in its place. Nothing else changes.
    pub fn copy_for_sheet(&mut self, sheet: &str, list: List, name: &str, copy: &str) {
        self.copy_entry(list, name, copy);
        let Some(own) = self.own_sheet(sheet) else { return };
        let mut alone = Document::default();
        alone.sheets.0.push((String::new(), own.clone()));
        for (lists, used) in alone.references() {
            if lists == [list] && fold(used) == fold(name) {
                copy.clone_into(used);
            }
        }
        *own = alone.sheets.0.remove(0).1;
        let units = self.document.parties.iter_mut().flat_map(|party| &mut party.units);
        units
            .filter(|unit| list == List::Items && fold(&unit.sheet) == fold(sheet))
            .flat_map(|unit| &mut unit.spent)
            .filter(|item| fold(item) == fold(name))
            .for_each(|item| copy.clone_into(item));
    }
}
