//! Named entries: adding, renaming and removing them, and copying one with all that it needs.

use crate::scenario::{
    Draft, builtin, fold,
    format::{Document, Effect, Objective, On},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum List {
    Sheets,
    Actions,
    Gear,
    Items,
    Statuses,
    Props,
    Terrain,
    Intents,
}

/// Runs `$body` with the entries that `$list` names, of each document that is given.
macro_rules! on_list {
    ($list:expr, $documents:tt, $body:expr) => {
        match $list {
            List::Sheets => on_list!(@ sheets, $documents, $body),
            List::Actions => on_list!(@ actions, $documents, $body),
            List::Gear => on_list!(@ gear, $documents, $body),
            List::Items => on_list!(@ items, $documents, $body),
            List::Statuses => on_list!(@ statuses, $documents, $body),
            List::Props => on_list!(@ props, $documents, $body),
            List::Terrain => on_list!(@ terrain, $documents, $body),
            List::Intents => on_list!(@ intents, $documents, $body),
        }
    };
    (@ $field:ident, ($own:ident = $document:expr $(, $other:ident = $source:expr)?), $body:expr) => {{
        let $own = &mut $document.$field;
        $(let $other = &$source.$field;)?
        $body
    }};
}

impl List {
    pub const ALL: [Self; 8] = [
        Self::Sheets,
        Self::Actions,
        Self::Gear,
        Self::Items,
        Self::Statuses,
        Self::Props,
        Self::Terrain,
        Self::Intents,
    ];

    pub fn key(self) -> &'static str {
        ["sheets", "actions", "gear", "items", "statuses", "props", "terrain", "intents"]
            [self as usize]
    }

    /// What one entry is called.
    pub fn noun(self) -> &'static str {
        ["sheet", "action", "gear", "item", "status", "prop", "terrain", "intent"][self as usize]
    }
}

/// A name in a document, with the lists that it may be of.
type Reference<'a> = (&'static [List], &'a mut String);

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
    fn references(&mut self) -> Vec<Reference<'_>> {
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

    pub fn index_of(&self, list: List, name: &str) -> Option<usize> {
        let name = fold(name);
        self.names(list.key()).into_iter().position(|own| fold(own) == name)
    }
}

impl Draft {
    /// Every name of `list` that can be referred to, the file's own first.
    pub fn all_names(&self, list: List) -> Vec<String> {
        let mut seen = std::collections::HashSet::new();
        let names = self.layers().flat_map(|layer| layer.names(list.key()));
        names.filter(|name| seen.insert(fold(name))).map(str::to_owned).collect()
    }

    /// `name` as its entry spells it.
    pub fn spelling(&self, list: List, name: &str) -> String {
        self.all_names(list)
            .into_iter()
            .find(|own| fold(own) == fold(name))
            .unwrap_or_else(|| name.to_owned())
    }

    /// `wanted`, with a number added if that is taken.
    pub fn unused_name(&self, list: List, wanted: &str) -> String {
        let mut names = std::iter::once(wanted.to_owned())
            .chain((2_u32..).map(|number| format!("{wanted} {number}")));
        names
            .find(|name| self.layers().all(|layer| layer.index_of(list, name).is_none()))
            .unwrap_or_default()
    }

    /// Makes an entry of the file's own from the one called `original`, wherever that is defined.
    /// Returns its index.
    pub fn copy_entry(&mut self, list: List, original: &str, name: &str) -> Option<usize> {
        let source = self.layers().find(|layer| layer.index_of(list, original).is_some())?.clone();
        on_list!(list, (own = self.document, theirs = source), {
            own.0.push((name.to_owned(), theirs.get(original)?.clone()));
            Some(own.0.len() - 1)
        })
    }

    pub fn remove_entry(&mut self, list: List, index: usize) {
        on_list!(
            list,
            (own = self.document),
            drop((index < own.0.len()).then(|| own.0.remove(index)))
        );
    }

    pub fn is_built_in(list: List, name: &str) -> bool {
        builtin::library().index_of(list, name).is_some()
    }

    /// Whatever refers to the entry follows it.
    pub fn rename_entry(&mut self, list: List, index: usize, name: &str) -> Result<(), String> {
        let Some(old) = self.document.names(list.key()).get(index).map(|old| fold(old)) else {
            return Ok(());
        };
        if name.trim().is_empty() {
            return Err("A name can't be empty.".to_owned());
        } else if fold(name) != old && self.unused_name(list, name) != name {
            return Err(format!("The name \"{name}\" is taken."));
        }
        on_list!(list, (own = self.document), name.clone_into(&mut own.0[index].0));
        let references = self.document.references().into_iter();
        references
            .filter(|(lists, used)| lists.contains(&list) && fold(used) == old)
            .for_each(|(_, used)| name.clone_into(used));
        // An objective may name a unit that is called after this sheet.
        for objective in self.document.parties.iter_mut().flat_map(|party| &mut party.objectives) {
            if let (Objective::Defeat(unit) | Objective::Protect(unit), List::Sheets) =
                (objective, list)
                && fold(unit) == old
            {
                name.clone_into(unit);
            }
        }
        Ok(())
    }

    /// Copies in from `library` whatever is named here and not defined.
    pub fn borrow_from(&mut self, library: &Self) {
        let mut named = Vec::new();
        for (lists, name) in self.document.references() {
            named.extend(
                lists
                    .iter()
                    .filter(|&&list| library.document.index_of(list, name).is_some())
                    .map(|&list| (list, name.clone())),
            );
        }
        for (list, name) in named {
            if self.layers().all(|layer| layer.index_of(list, &name).is_none()) {
                self.adopt(library, list, &name, false);
            }
        }
    }

    /// Copies an entry of `source` with all that it refers to, except what is built in. With
    /// `replaces`, they take the place of this file's own entries of those names.
    pub fn adopt(&mut self, source: &Self, list: List, name: &str, replaces: bool) {
        let (mut wanted, mut seen) =
            (vec![(list, name.to_owned())], std::collections::HashSet::new());
        let layers = || source.layers().filter(|layer| !std::ptr::eq(*layer, builtin::library()));
        while let Some((list, name)) = wanted.pop() {
            let Some((layer, index)) =
                layers().find_map(|layer| Some((layer, layer.index_of(list, &name)?)))
            else {
                continue;
            };
            let had = self.document.index_of(list, &name);
            if !seen.insert((list, fold(&name))) || (had.is_some() && !replaces) {
                continue;
            }
            let mut alone = Document::default();
            on_list!(list, (own = alone, theirs = layer), own.0.push(theirs.0[index].clone()));
            on_list!(
                list,
                (own = self.document, theirs = alone),
                match had {
                    Some(index) => own.0[index] = theirs.0[0].clone(),
                    None => own.0.push(theirs.0[0].clone()),
                }
            );
            for (lists, name) in alone.references() {
                wanted.extend(lists.iter().map(|&list| (list, name.clone())));
            }
        }
        for (name, members) in
            layers().flat_map(|layer| &layer.categories.0).filter(|_| !seen.is_empty())
        {
            if self.document.categories.get(name).is_none() {
                self.document.categories.0.push((name.clone(), members.clone()));
            }
        }
    }
}
