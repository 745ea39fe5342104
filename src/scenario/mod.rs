//! Scenario files: reading, overriding, validating, and resolving names to ids.

mod builtin;
mod decode;
mod format;
mod locate;
mod names;
mod overrides;
mod problem;
mod resolve;
mod syntax;
mod values;

#[cfg(test)]
mod tests;

use std::path::Path;

pub use builtin::BUILT_IN;
pub use names::{find_name, printable};
pub use overrides::Override;
pub use problem::LoadError;

use crate::content::Setup;
use locate::Outline;
use problem::{Diagnostic, Problem, SourceText};

/// Loads the file at `scenario`, or else the built-in scenario of that name.
pub fn load(scenario: &Path, overrides: &[Override]) -> Result<Setup, LoadError> {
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
pub fn parse(label: &str, text: &str, overrides: &[Override]) -> Result<Setup, LoadError> {
    let source = SourceText::new(label, text.strip_prefix('\u{feff}').unwrap_or(text));
    let mut document = syntax::parse(&source)?;
    let own = document.add_library(builtin::library());
    let changed = overrides::apply(&mut document, overrides)?;
    resolve::resolve(&document, own).map_err(|problems| {
        let mut outline = Outline::new(source.text);
        let place = |Problem { path, cause }| {
            if let Some((_, by)) = changed.iter().rev().find(|(set, _)| path.overlaps(set)) {
                return Diagnostic::about(&format!("--set {by}"), cause);
            }
            if own.is_built_in(&path) {
                return Diagnostic::about(label, format!("in the built-in library: {cause}"));
            }
            source.diagnostic(outline.find(&path), cause)
        };
        LoadError::from_problems(problems, place)
    })
}
