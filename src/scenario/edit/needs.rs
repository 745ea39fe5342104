//! The entries that one entry names, and making it name others.

use super::{List, Renamed};
use crate::scenario::{Draft, fold};

impl Draft {
    /// The entries that this one names itself, each as its own list spells it.
    pub fn needs(&self, list: List, name: &str) -> Vec<(List, String)> {
        let mut alone = self.entry(list, name).unwrap_or_default();
        let mut needs = Vec::new();
        for (lists, name) in alone.references() {
            needs.extend(
                lists.iter().map(|&list| (list, self.spelling(list, name).trim().to_owned())),
            );
        }
        needs
    }

    /// Makes the file's own entry `name` what it is now, but with `renamed` followed.
    pub fn follow_in(&mut self, list: List, name: &str, renamed: &[Renamed]) {
        let Some(mut alone) = self.entry(list, name) else { return };
        for (lists, used) in alone.references() {
            let is_it = |one: &&Renamed| lists.contains(&one.list) && fold(&one.from) == fold(used);
            if let Some(one) = renamed.iter().find(is_it) {
                used.clone_from(&one.to);
            }
        }
        self.document.put(list, name, &alone, "");
    }
}
