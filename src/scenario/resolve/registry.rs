//! Giving ids to the entries of one kind as they are referred to. A built-in entry that nothing
//! uses gets none, so it can't clash with what a file redefines.

use std::collections::HashMap;

use super::{Problems, items};
use crate::scenario::{
    builtin,
    layers::Layers,
    names::{fold, hint},
    problem::KeyPath,
    values::Entries,
};

const MAX_ENTRIES: usize = 10_000;

pub struct Entry<'a, T> {
    pub path: KeyPath,
    pub name: &'a str,
    pub written: &'a T,
    pub list: &'static str,
    pub layer: usize,
}

impl<T> Clone for Entry<'_, T> {
    fn clone(&self) -> Self {
        Self { path: self.path.clone(), ..*self }
    }
}

pub(super) struct Registry<'a, T> {
    kind: &'static str,
    lists: Vec<&'static str>,
    /// The file's own come first.
    entries: Vec<Entry<'a, T>>,
    by_name: HashMap<String, usize>,
    ids: HashMap<usize, u16>,
    /// The index of the entry with each id.
    used: Vec<usize>,
}

impl<'a, T> Registry<'a, T> {
    /// `lists` share their names.
    pub fn new(
        kind: &'static str,
        lists: &[(&'static str, &'a Entries<T>)],
        layers: &Layers,
        problems: &mut Problems,
    ) -> Self {
        let mut entries = Vec::new();
        for &(list, written) in lists {
            if written.0.len() > MAX_ENTRIES {
                problems
                    .add(&KeyPath::root(list), format!("the limit is 10,000 entries in {list}"));
            }
            entries.extend(items(KeyPath::root(list), &written.0).take(MAX_ENTRIES).map(
                |(path, (name, written))| Entry {
                    layer: layers.of(&path),
                    path,
                    name: name.trim(),
                    written,
                    list,
                },
            ));
        }
        entries.sort_by_key(|entry| entry.layer);
        let mut registry = Self {
            kind,
            lists: lists.iter().map(|(list, _)| *list).collect(),
            entries: Vec::new(),
            by_name: HashMap::new(),
            ids: HashMap::new(),
            used: Vec::new(),
        };
        for entry in entries {
            problems.name(&entry.path, entry.name);
            let first = *registry.by_name.entry(fold(entry.name)).or_insert(registry.entries.len());
            match registry.entries.get(first) {
                None => registry.entries.push(entry),
                Some(twin) if twin.layer == entry.layer => {
                    problems.add(&entry.path, format!("\"{}\" is given twice", entry.name))
                }
                Some(_) => {}
            }
        }
        registry
    }

    /// Gives ids to the file's own entries that nothing has referred to, so that they are checked
    /// too. Returns the path and the name of each.
    pub fn take_in_the_rest(&mut self) -> Vec<(KeyPath, String)> {
        let own = self.entries.iter().take_while(|entry| entry.layer == 0).count();
        let rest: Vec<_> = (0..own).filter(|index| !self.ids.contains_key(index)).collect();
        rest.iter().for_each(|&index| _ = self.id(index));
        rest.into_iter()
            .map(|index| (self.entries[index].path.clone(), self.entries[index].name.to_owned()))
            .collect()
    }

    /// The paths of the entries that have ids, in the order of those.
    pub fn paths(&self) -> Vec<KeyPath> {
        self.used.iter().map(|&index| self.entries[index].path.clone()).collect()
    }

    pub fn entries(&self) -> &[Entry<'a, T>] {
        &self.entries
    }

    pub fn has(&self, name: &str) -> bool {
        self.by_name.contains_key(&fold(name))
    }

    /// The entry called `name` as it is written, which gets no id by this.
    pub fn written(&self, name: &str) -> Option<&'a T> {
        self.by_name.get(&fold(name)).map(|&index| self.entries[index].written)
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
            problems.unknown_names.push(fold(name));
            let cause = format!("there is no {} \"{name}\"", self.kind);
            problems.add_with_hint(path, &cause, || {
                builtin::hint_for_name(&self.lists, name)
                    .unwrap_or_else(|| hint(name, self.entries.iter().map(|entry| entry.name)))
            });
            return None;
        };
        Some((self.id(index), self.entries[index].name, self.entries[index].written))
    }

    /// The entry that has this id, if one has.
    pub fn pending(&self, id: usize) -> Option<Entry<'a, T>> {
        Some(self.entries[*self.used.get(id)?].clone())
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
