//! Scenario files: reading, overriding, validating, and resolving names to ids.

mod builtin;
mod decode;
mod format;
mod locate;
mod names;
mod overrides;
mod preset;
mod problem;
mod resolve;
pub mod switches;
mod syntax;
mod values;

#[cfg(test)]
mod tests;

use std::{path::Path, sync::Arc};

pub use builtin::BUILT_IN;
pub use names::{find_name, printable};
pub use overrides::Override;
pub use preset::{Preset, default_rules};
pub use problem::LoadError;
pub use switches::{SWITCHES, Switch, Values};

use crate::content::Setup;
use format::{Document, OwnEntries};
use locate::Outline;
use problem::{Diagnostic, Problem, SourceText};

/// A valid scenario, with the document that it came from.
#[derive(Clone, Debug)]
pub struct Encounter {
    pub setup: Arc<Setup>,
    /// With its libraries' entries added, and its overrides applied.
    document: Arc<Document>,
    own: Arc<OwnEntries>,
}

impl PartialEq for Encounter {
    fn eq(&self, other: &Self) -> bool {
        self.setup == other.setup
    }
}

impl Encounter {
    pub fn with(&self, overrides: &[Override]) -> Result<Self, LoadError> {
        let place = |Problem { cause, .. }| Diagnostic::about(&self.setup.name, cause);
        Self::resolved(Document::clone(&self.document), *self.own, overrides, place)
    }

    /// The same scenario with every sheet of its libraries resolved, used or not.
    pub fn with_every_sheet(&self) -> Result<Self, LoadError> {
        Self { own: Arc::new(self.own.with_every_sheet()), ..self.clone() }.with(&[])
    }

    /// `place` traces a problem that no override caused.
    fn resolved(
        mut document: Document,
        own: OwnEntries,
        overrides: &[Override],
        mut place: impl FnMut(Problem) -> Diagnostic,
    ) -> Result<Self, LoadError> {
        let changed = overrides::apply(&mut document, overrides)?;
        let place =
            |problem: Problem| match changed.iter().rfind(|(set, _)| problem.path.overlaps(set)) {
                Some((_, by)) => Diagnostic::about(&format!("--set {by}"), problem.cause),
                None => place(problem),
            };
        let setup = resolve::resolve(&document, own)
            .map_err(|problems| LoadError::from_problems(problems, place))?;
        Ok(Self { setup: Arc::new(setup), document: Arc::new(document), own: Arc::new(own) })
    }
}

/// Loads the file at `scenario`, or else the built-in scenario of that name.
pub fn load(scenario: &Path, overrides: &[Override]) -> Result<Encounter, LoadError> {
    let label = scenario.display().to_string();
    if !scenario.is_file() {
        match find_name(&label, BUILT_IN.iter().map(|entry| entry.name)) {
            Ok(index) => return parse(&label, BUILT_IN[index].text, overrides),
            Err(hint) if !scenario.exists() => {
                let cause = format!("no such file or built-in scenario{hint}");
                return Err(Diagnostic::about(&label, cause).into());
            }
            Err(_) => {}
        }
    }
    parse(&label, &decode::read(scenario, &label)?, overrides)
}

/// Reads a scenario from its text. `label` names it in messages.
pub fn parse(label: &str, text: &str, overrides: &[Override]) -> Result<Encounter, LoadError> {
    let source = SourceText::new(label, text.strip_prefix('\u{feff}').unwrap_or(text));
    let mut document = syntax::parse(&source)?;
    let own = document.add_library(builtin::library());
    let mut outline = Outline::new(source.text);
    Encounter::resolved(document, own, overrides, |Problem { path, cause }| {
        match own.is_built_in(&path) {
            true => Diagnostic::about(label, format!("in the built-in library: {cause}")),
            false => source.diagnostic(outline.find(&path), cause),
        }
    })
}
