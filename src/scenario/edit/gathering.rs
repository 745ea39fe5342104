//! Putting a library together from the entries of other files, as an import or an export does.

use super::List;
use crate::scenario::{Draft, Problem, resolve};

impl Draft {
    /// A library of one sheet of this file or its includes, first, and all that it needs.
    pub fn sheet_alone(&self, name: &str) -> Self {
        let mut alone = Self::empty();
        alone.adopt(self, List::Sheets, name);
        alone
    }

    pub fn take_attributes(&mut self, source: &Self) {
        self.adopt_categories(source);
    }

    /// Copies in what the first sheet of `alone` came with, except for sheets that are here. Returns
    /// the entries that are here in another version.
    pub fn take_needs(&mut self, alone: &Self) -> Vec<(List, String)> {
        let mut differing = Vec::new();
        for list in List::ALL {
            let is_sheets = list == List::Sheets;
            for name in alone.document.names(list.key()).into_iter().skip(usize::from(is_sheets)) {
                if self.document.index_of(list, name).is_none() {
                    self.document.put(list, name, &alone.document, name);
                } else if !is_sheets && self.entry(list, name) != alone.entry(list, name) {
                    differing.push((list, name.to_owned()));
                }
            }
        }
        differing
    }

    /// Copies in whatever is named here, and defined only by `source` or the built-in library.
    pub fn take_named(&mut self, source: &Self) {
        let references = self.document.references().into_iter();
        let named: std::collections::HashSet<_> = references
            .flat_map(|(lists, name)| lists.iter().map(move |&list| (list, name.clone())))
            .collect();
        let mut named = Vec::from_iter(named);
        named.sort_by(|one, other| (one.0.key(), &one.1).cmp(&(other.0.key(), &other.1)));
        named.iter().for_each(|(list, name)| self.adopt(source, *list, name));
    }

    /// What is wrong with its entries. Its map and its parties don't count.
    pub fn problems_as_library(&self) -> Vec<Problem> {
        let mut document = self.document.clone();
        let layers = document.add_libraries(&self.includes.files);
        resolve::library_alone(&document, &layers).err().unwrap_or_default().found
    }
}
