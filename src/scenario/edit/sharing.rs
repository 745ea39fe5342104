//! What refers to an entry, and giving one sheet a copy of its own.

use super::List;
use crate::scenario::{Draft, fold, format::Document};

/// Something that refers to entries.
struct User {
    name: String,
    /// `None` for a party, the map or the events.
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
        let events = self.document.events.clone();
        users.push(User::new("the events", None, Document { events, ..Document::default() }));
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
