//! Scenario files: reading, overriding, validating, and resolving names to ids.

mod builtin;
#[cfg(test)]
mod content_tests;
mod decode;
mod draft;
pub mod edit;
mod encounter;
pub mod format;
mod layers;
mod locate;
mod names;
mod overrides;
mod preset;
mod problem;
mod resolve;
pub mod switches;
mod syntax;
#[cfg(test)]
mod tests;
mod tidy;
mod values;
mod warnings;

use std::{borrow::Cow, path::Path, sync::Arc};

pub use builtin::{BUILT_IN, library};
use draft::Includes;
pub use draft::{Draft, Review};
pub use encounter::Encounter;
use format::Document;
use layers::{Included, Layers};
use locate::Outline;
pub use names::{find_name, fold, printable};
pub use overrides::Override;
pub use preset::{Preset, default_rules};
pub use problem::LoadError;
use problem::{Diagnostic, SourceText};
pub use problem::{KeyPath, Problem, Step};
pub use switches::{SWITCHES, Switch, Values};
pub use values::{Entries, Formula};

/// Loads the file at `scenario`, or else the built-in scenario of that name.
pub fn load(scenario: &Path, overrides: &[Override]) -> Result<Encounter, LoadError> {
    Reading::of_file(scenario)?.encounter(overrides)
}

/// Reads a scenario from its text. `label` names it in messages.
pub fn parse(label: &str, text: &str, overrides: &[Override]) -> Result<Encounter, LoadError> {
    Reading::new(label, text.into(), None)?.encounter(overrides)
}

/// Reads what [`Encounter::to_standalone`] wrote. No library has any part in it.
pub fn parse_standalone(text: &str) -> Result<Encounter, LoadError> {
    let document = syntax::parse(&SourceText::new("scenario", text))?;
    Encounter::new(document, Layers::default(), Arc::default(), &[], |problem| {
        Diagnostic::about("scenario", problem.cause)
    })
}

/// False for a library or a preset. A file that can't be read may be a broken battle.
pub fn may_hold_battle(file: &Path) -> bool {
    let is_bare_preset = Preset::load(file).is_ok_and(|preset| preset.name.is_empty());
    Reading::of_file(file).map_or(!is_bare_preset, |reading| {
        !reading.document.map.is_empty() || !reading.document.parties.is_empty()
    })
}

/// What `check` makes of a valid file.
pub struct Checked {
    /// It has entries for others to include, and no battle.
    pub is_library: bool,
    /// What is legal but surely unintended.
    pub warnings: Option<LoadError>,
}

pub fn check(file: &Path, overrides: &[Override]) -> Result<Checked, LoadError> {
    let reading = Reading::of_file(file)?;
    let Document { map, parties, .. } = &reading.document;
    if map.is_empty() && parties.is_empty() && reading.has_entries {
        let faults = resolve::library_alone(&reading.document, &reading.layers);
        faults.map_err(|problems| LoadError::from_problems(problems, reading.placer()))?;
        return Ok(Checked { is_library: true, warnings: None });
    }
    let mut found = warnings::find(&reading.encounter(overrides)?);
    let has_rules =
        |file: &&Included| Outline::new(&file.text).span(&KeyPath::root("rules")).is_some();
    found.extend(reading.includes.files.iter().filter(has_rules).map(|file| Problem {
        path: KeyPath::root("include"),
        cause: format!(
            "the rules of {} are not included; give it to --rules to play by them",
            file.label
        ),
    }));
    found.iter_mut().for_each(|warning| warning.cause.insert_str(0, "warning: "));
    let warnings = (!found.is_empty()).then(|| LoadError::from_problems(found, reading.placer()));
    Ok(Checked { is_library: false, warnings })
}

/// The text of the file at `scenario` with its path, or else that of the built-in scenario.
fn text_of(scenario: &Path) -> Result<(Cow<'static, str>, Option<&Path>), LoadError> {
    let label = scenario.display().to_string();
    if !scenario.is_file() {
        match find_name(&label, BUILT_IN.iter().map(|entry| entry.name)) {
            Ok(index) => return Ok((BUILT_IN[index].text.into(), None)),
            Err(hint) if !scenario.exists() => {
                let cause = format!("no such file or built-in scenario{hint}");
                return Err(Diagnostic::about(&label, cause).into());
            }
            Err(_) => {}
        }
    }
    Ok((decode::read(scenario, &label)?.into(), Some(scenario)))
}

/// A file that has been parsed, with its libraries.
struct Reading<'a> {
    label: String,
    text: Cow<'a, str>,
    includes: Arc<Includes>,
    /// With the libraries' entries added.
    document: Document,
    layers: Layers,
    has_entries: bool,
}

impl<'a> Reading<'a> {
    fn of_file(scenario: &Path) -> Result<Self, LoadError> {
        let (text, file) = text_of(scenario)?;
        Self::new(&scenario.display().to_string(), text, file)
    }

    fn new(label: &str, mut text: Cow<'a, str>, file: Option<&Path>) -> Result<Self, LoadError> {
        if let Some(unmarked) = text.strip_prefix('\u{feff}') {
            text = unmarked.to_owned().into();
        }
        let source = SourceText::new(label, &text);
        let mut document = syntax::parse(&source)?;
        let includes = layers::includes(&document, &source, file)?;
        let has_entries = !includes.is_empty()
            || layers::LISTS.iter().any(|list| !document.names(list).is_empty());
        let layers = document.add_libraries(&includes);
        let includes = Arc::new(Includes {
            folder: file.and_then(Path::parent).unwrap_or(Path::new("")).to_owned(),
            files: includes,
        });
        Ok(Self { label: label.to_owned(), text, includes, document, layers, has_entries })
    }

    fn encounter(&self, overrides: &[Override]) -> Result<Encounter, LoadError> {
        Encounter::new(
            self.document.clone(),
            self.layers.clone(),
            Arc::clone(&self.includes),
            overrides,
            self.placer(),
        )
    }

    /// Traces a problem to the line of whichever file it comes from.
    fn placer(&self) -> impl FnMut(Problem) -> Diagnostic {
        let included =
            self.includes.files.iter().map(|file| SourceText::new(&file.label, &file.text));
        let sources = [SourceText::new(&self.label, &self.text)].into_iter().chain(included);
        let mut sources: Vec<_> =
            sources.map(|source| (Outline::new(source.text), source)).collect();
        move |Problem { mut path, cause }| {
            let layer = self.layers.of(&path);
            let Some((outline, source)) = sources.get_mut(layer) else {
                return Diagnostic::about(&self.label, format!("in the built-in library: {cause}"));
            };
            if let (1.., [Step::Field(list), Step::Index(index), ..]) =
                (layer, path.0.as_mut_slice())
            {
                let name = self.document.names(list)[*index];
                let own = self.includes.files[layer - 1].document.names(list);
                *index = own.iter().rposition(|other| *other == name).unwrap_or(0);
            }
            source.diagnostic(outline.find(&path), cause)
        }
    }
}
