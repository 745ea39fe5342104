//! Giving ids to the entries of one kind as they are referred to. A built-in entry that nothing
//! uses gets none, so it can't clash with what a file redefines.

use std::collections::HashMap;

use super::Problems;
use crate::scenario::{
    format::OwnEntries,
    names::{fold, hint},
    problem::KeyPath,
    values::Entries,
};

const MAX_ENTRIES: usize = 10_000;

/// An entry that is waiting to be resolved.
pub struct Entry<'a, T> {
    pub path: KeyPath,
    pub name: &'a str,
    pub written: &'a T,
}

pub(super) struct Registry<'a, T> {
    list: &'static str,
    kind: &'static str,
    entries: &'a Entries<T>,
    by_name: HashMap<String, usize>,
    ids: HashMap<usize, u16>,
    /// The index of the entry with each id.
    used: Vec<usize>,
}

impl<'a, T> Registry<'a, T> {
    /// The file's own entries count as used, so that all of them are checked.
    pub fn new(
        list: &'static str,
        kind: &'static str,
        entries: &'a Entries<T>,
        own: OwnEntries,
        problems: &mut Problems,
    ) -> Self {
        let by_name = index_names(&KeyPath::root(list), entries, problems);
        let mut registry =
            Self { list, kind, entries, by_name, ids: HashMap::new(), used: Vec::new() };
        let own = own.count(list).unwrap_or(0).min(entries.0.len());
        if own > MAX_ENTRIES {
            problems.add(&KeyPath::root(list), format!("the limit is 10,000 entries in {list}"));
        } else {
            (0..own).for_each(|index| _ = registry.id(index));
        }
        registry
    }

    pub fn used_count(&self) -> usize {
        self.used.len()
    }

    pub fn id(&mut self, index: usize) -> u16 {
        *self.ids.entry(index).or_insert_with(|| {
            self.used.push(index);
            (self.used.len() - 1) as u16
        })
    }

    /// The id of the entry called `name`, with its own spelling of the name and its contents.
    pub fn refer(
        &mut self,
        path: &KeyPath,
        name: &str,
        problems: &mut Problems,
    ) -> Option<(u16, &'a str, &'a T)> {
        let Some(&index) = self.by_name.get(&fold(name)) else {
            let cause = format!("there is no {} \"{name}\"", self.kind);
            problems.add_with_hint(path, &cause, || hint(name, self.entries.names()));
            return None;
        };
        let (name, written) = &self.entries.0[index];
        Some((self.id(index), name.trim(), written))
    }

    /// The entry that has this id, if one has.
    pub fn pending(&self, id: usize) -> Option<Entry<'a, T>> {
        let index = *self.used.get(id)?;
        let (name, written) = &self.entries.0[index];
        Some(Entry { path: KeyPath::root(self.list).index(index), name: name.trim(), written })
    }
}

/// Each entry's index by its folded name. Reports the names that are bad or given twice.
pub(super) fn index_names<T>(
    path: &KeyPath,
    entries: &Entries<T>,
    problems: &mut Problems,
) -> HashMap<String, usize> {
    let mut by_name = HashMap::new();
    for (index, name) in entries.names().enumerate() {
        problems.name(&path.index(index), name);
        if *by_name.entry(fold(name)).or_insert(index) != index {
            problems.add(&path.index(index), format!("\"{name}\" is given twice"));
        }
    }
    by_name
}
