//! A file from its text to an encounter, with each problem traced to its line.

use std::{borrow::Cow, path::Path, sync::Arc};

use super::{
    BUILT_IN, Checked, Encounter, FileKind, KeyPath, LoadError, Override, Problem, Step, decode,
    draft::Includes,
    find_name,
    format::Document,
    layers::{self, Layers},
    locate::Outline,
    problem::{Diagnostic, SourceText},
    resolve, syntax, warnings,
};

/// The text of the file at `scenario` with its path, or else that of the built-in scenario.
pub(super) fn text_of(scenario: &Path) -> Result<(Cow<'static, str>, Option<&Path>), LoadError> {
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
pub(super) struct Reading<'a> {
    label: String,
    text: Cow<'a, str>,
    includes: Arc<Includes>,
    /// With the libraries' entries added.
    pub document: Document,
    layers: Layers,
    has_entries: bool,
}

impl<'a> Reading<'a> {
    pub fn of_file(scenario: &Path) -> Result<Self, LoadError> {
        let (text, file) = text_of(scenario)?;
        Self::new(&scenario.display().to_string(), text, file)
    }

    pub fn new(
        label: &str,
        mut text: Cow<'a, str>,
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
        text: Cow<'a, str>,
        file: Option<&Path>,
        mut document: Document,
    ) -> Result<Self, LoadError> {
        let includes = layers::includes(&document, &SourceText::new(label, &text), file)?;
        let has_entries = !includes.is_empty()
            || layers::LISTS.iter().any(|list| !document.names(list).is_empty());
        let layers = document.add_libraries(&includes);
        let includes = Arc::new(Includes {
            folder: file.and_then(Path::parent).unwrap_or(Path::new("")).to_owned(),
            files: includes,
        });
        Ok(Self { label: label.to_owned(), text, includes, document, layers, has_entries })
    }

    pub fn encounter(&self, overrides: &[Override]) -> Result<Encounter, LoadError> {
        Encounter::new(
            self.document.clone(),
            self.layers.clone(),
            Arc::clone(&self.includes),
            overrides,
            self.placer(),
        )
    }

    pub fn check(&self, overrides: &[Override]) -> Result<Checked, LoadError> {
        let has_rules = |text| Outline::new(text).span(&KeyPath::root("rules")).is_some();
        let Document { map, parties, .. } = &self.document;
        if map.is_empty() && parties.is_empty() && (self.has_entries || has_rules(&self.text)) {
            let faults = resolve::library_alone(&self.document, &self.layers);
            faults.map_err(|problems| LoadError::from_problems(problems, self.placer()))?;
            let kind = if self.has_entries { FileKind::Library } else { FileKind::Preset };
            return Ok(Checked { kind, warnings: None });
        }
        let mut found = warnings::find(&self.encounter(overrides)?);
        let with_rules = self.includes.files.iter().filter(|file| has_rules(&file.text));
        found.extend(with_rules.map(|file| Problem {
            path: KeyPath::root("include"),
            cause: format!(
                "the rules of {} are not included; give it to --rules to play by them",
                file.label
            ),
        }));
        found.iter_mut().for_each(|warning| warning.cause.insert_str(0, "warning: "));
        let warnings = (!found.is_empty()).then(|| LoadError::from_problems(found, self.placer()));
        Ok(Checked { kind: FileKind::Battle, warnings })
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
