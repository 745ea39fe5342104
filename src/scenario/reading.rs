//! A file from its text to an encounter, with each problem traced to its line.

use std::{borrow::Cow, path::Path, sync::Arc};

use super::{
    BUILT_IN, Checked, Encounter, FileKind, LoadError, Override, Warnings, decode,
    encounter::Source,
    find_name,
    format::Document,
    includes::Includes,
    layers, link,
    locate::has_rules,
    problem::{Diagnostic, SourceText},
    resolve,
    saving::Original,
    syntax,
    written::Written,
};
use crate::platform::{Platform, Storage};

/// What messages call it.
pub(super) fn label_of(scenario: &Path) -> String {
    if link::is_link(scenario) { link::LABEL.to_owned() } else { scenario.display().to_string() }
}

/// The text of the file at `scenario` with its path, or else that of the link or the built-in scenario.
pub(super) fn text_of(scenario: &Path) -> Result<(Cow<'static, str>, Option<&Path>), LoadError> {
    let label = scenario.display().to_string();
    if link::is_link(scenario) {
        return Ok((link::unpack(&label)?.into(), None));
    } else if !Platform::is_file(scenario) {
        match find_name(&label, BUILT_IN.iter().map(|entry| entry.name)) {
            Ok(index) => return Ok((BUILT_IN[index].text.into(), None)),
            Err(hint) if !Platform::exists(scenario) => {
                let cause = format!("no such file or built-in scenario{hint}");
                return Err(Diagnostic::about(&label, cause).into());
            }
            Err(_) => {}
        }
    }
    Ok((decode::read(scenario, &label)?.into(), Some(scenario)))
}

/// A file that has been parsed, with its libraries.
pub(super) struct Reading {
    pub written: Written,
    has_entries: bool,
}

impl Reading {
    pub fn of_file(scenario: &Path) -> Result<Self, LoadError> {
        let (text, file) = text_of(scenario)?;
        Self::new(&label_of(scenario), text, file)
    }

    pub fn new(
        label: &str,
        mut text: Cow<'_, str>,
        file: Option<&Path>,
    ) -> Result<Self, LoadError> {
        if let Some(unmarked) = text.strip_prefix('\u{feff}') {
            text = unmarked.to_owned().into();
        }
        let source = SourceText::new(label, &text);
        let first = match syntax::parse(&source) {
            Ok(document) => return Self::of_document(label, text, file, document),
            Err(first) => first,
        };
        let (misspelt, mended) = syntax::mend(&source);
        if misspelt.first() != Some(&first) {
            return Err(first.into());
        }
        let rest = mended.and_then(|document| {
            Self::of_document(label, text, file, document)
                .and_then(|reading| reading.check(&[]))
                .err()
        });
        Err(LoadError::joined(first, misspelt.into_iter().skip(1).map(LoadError::from).chain(rest)))
    }

    fn of_document(
        label: &str,
        text: Cow<'_, str>,
        file: Option<&Path>,
        mut document: Document,
    ) -> Result<Self, LoadError> {
        let includes = layers::includes(&document, &SourceText::new(label, &text), file)?;
        let has_entries = !includes.is_empty()
            || layers::LISTS.iter().any(|list| !document.names(list).is_empty());
        let layers = document.add_libraries(&includes);
        let includes = Arc::new(Includes::new(file, includes, Original::new(&text, file)));
        let text = Some(text.into_owned());
        let written = Written { label: label.to_owned(), text, document, layers, includes };
        Ok(Self { written, has_entries })
    }

    pub fn encounter(self, overrides: &[Override]) -> Result<Encounter, LoadError> {
        Encounter::new(self.written, overrides)
    }

    pub fn check(self, overrides: &[Override]) -> Result<Checked, LoadError> {
        let Written { text, document, layers, .. } = &self.written;
        let has_no_battle = document.has_no_battle();
        let has_entries = self.has_entries || !document.parties.is_empty();
        let is_for_others = has_entries || text.as_deref().is_some_and(has_rules);
        let (kind, warnings) = if has_no_battle && is_for_others {
            let (content, origins) =
                resolve::library_alone(document, layers).map_err(|faults| {
                    LoadError::from_problems(faults.found, self.written.placer(document, layers))
                })?;
            let kind = if has_entries { FileKind::Library } else { FileKind::Preset };
            (kind, Warnings::of_library(&content, Source::of_library(self.written, origins)))
        } else {
            (FileKind::Battle, self.encounter(overrides)?.warnings())
        };
        Ok(Checked { kind, warnings: Some(warnings).filter(|all| !all.is_empty()) })
    }
}

impl Document {
    /// True of a library, a preset, and a saved party, whose members have no places.
    pub(super) fn has_no_battle(&self) -> bool {
        let is_saved = |party: &super::format::Party| {
            (1..=super::limits::UNITS.most).contains(&party.units.len())
                && party.units.iter().all(|unit| unit.at == (0, 0))
        };
        self.map.is_empty() && self.parties.len() <= 1 && self.parties.iter().all(is_saved)
    }
}
