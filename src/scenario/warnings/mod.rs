//! What is legal in a scenario but surely unintended.

mod entries;
mod homebrew;
#[cfg(test)]
mod homebrew_tests;
mod openings;
mod parties;
#[cfg(test)]
mod tests;
mod ways;

use std::{fmt, sync::Arc};

use super::{
    Encounter, LoadError,
    encounter::Source,
    locate::has_rules,
    printable,
    problem::{KeyPath, Problem},
};
use crate::{battle::Battle, content::Content};

/// An encounter's warnings. They display as `check` prints them, each with its file, line and
/// column, and with no line end after the last.
#[derive(Clone, Debug)]
pub struct Warnings {
    found: Vec<Problem>,
    source: Arc<Source>,
}

impl Warnings {
    pub(super) fn of(encounter: &Encounter) -> Self {
        Self { found: find(encounter), source: Arc::clone(&encounter.source) }
    }

    /// Those of a library that is checked alone.
    pub(super) fn of_library(content: &Content, source: Source) -> Self {
        let found = entries::find(content, &source.document, &source.origins);
        Self { found, source: Arc::new(source) }
    }

    pub fn is_empty(&self) -> bool {
        self.found.is_empty()
    }

    /// Each as a bare sentence, safe to print, with the way to the value that it is about.
    pub fn iter(&self) -> impl Iterator<Item = &Problem> {
        self.found.iter()
    }
}

impl fmt::Display for Warnings {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Source { written, document, layers, .. } = &*self.source;
        let marked = self.iter().map(|Problem { path, cause }| Problem {
            path: path.clone(),
            cause: format!("warning: {cause}"),
        });
        LoadError::from_problems(marked.collect(), written.placer(document, layers)).fmt(f)
    }
}

pub fn find(encounter: &Encounter) -> Vec<Problem> {
    let Source { document, origins, includes, .. } = &*encounter.source;
    let mut found = parties::find(&Battle::new(encounter.setup.clone()), document);
    found.extend(homebrew::in_entries(&encounter.setup.content, origins));
    found.extend(entries::find(&encounter.setup.content, document, origins));
    found.extend(homebrew::in_events(&encounter.setup));
    found.extend(entries::unused(origins));
    found.extend(super::map_picture::warning(&encounter.setup));
    let with_events = includes.files.iter().filter(|file| !file.document.events.is_empty());
    found.extend(with_events.map(|file| Problem {
        path: KeyPath::root("include"),
        cause: format!(
            "the events of {} are not included; they belong in the battle's own file",
            printable(&file.label)
        ),
    }));
    found.extend(includes.files.iter().filter(|file| has_rules(&file.text)).map(|file| Problem {
        path: KeyPath::root("include"),
        cause: format!(
            "the rules of {} are not included; give it to --rules to play by them",
            printable(&file.label)
        ),
    }));
    found
}
