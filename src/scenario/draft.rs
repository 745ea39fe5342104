//! A scenario that is being changed: its own document, apart from the libraries that it draws on.

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use super::{
    Encounter, LoadError, Preset, builtin,
    format::{Document, FORMAT_VERSION, Rules, Sheet},
    includes::Includes,
    layers,
    locate::Outline,
    map_picture,
    names::fold,
    overrides,
    problem::{KeyPath, Problem, SourceText},
    reading, resolve,
    saving::{self, Original, paths},
    syntax,
    values::Entries,
    warnings,
    written::Written,
};
use crate::{
    content::{Fraction, Setup},
    files::{self, WriteError, backup_path, write_atomically},
    platform::{Platform, Storage},
};

#[derive(Clone, Debug)]
pub struct Draft {
    pub document: Document,
    pub(super) includes: Arc<Includes>,
}

impl Encounter {
    /// The file's own entries, and those of its libraries that `--set` has changed.
    pub fn draft(&self) -> Draft {
        let (source, mut document) = (&self.source, self.source.document.clone());
        document.retain(|list, index, _| {
            let path = KeyPath::root(list).index(index);
            source.layers.of(&path) == 0
                || (source.changed.iter().any(|set| set.overlaps(&path))
                    && source.origins.used.contains(&path))
        });
        let written = source.includes.original.document().unwrap_or_default();
        let built_in = layers::library_for(&document, &source.includes.files);
        drop_published(&mut document.rules, &written.rules, built_in);
        let included = source.includes.files.iter().map(|file| &file.document);
        let libraries: Vec<_> = included.chain([built_in]).collect();
        for (name, members) in &mut document.categories.0 {
            // Each library has added its members to those of the file.
            let added = libraries.iter().filter_map(|library| library.categories.get(name));
            for added in added.rev() {
                members.truncate(members.strip_suffix(&added[..]).unwrap_or(members).len());
            }
        }
        Draft { document, includes: Arc::clone(&source.includes) }
    }
}

/// What `check` would say of a draft.
pub struct Review {
    /// With stand-ins for whatever is wrong.
    pub setup: Arc<Setup>,
    /// There is one unless there are problems.
    pub encounter: Option<Encounter>,
    pub problems: Vec<Problem>,
    pub warnings: Vec<Problem>,
}

impl Review {
    /// Whether its entries have no stand-ins, though its map, parties or events may have.
    pub fn has_sound_content(&self) -> bool {
        const ELSEWHERE: [&str; 6] =
            ["parties", "map", "picture", "placed", "environment", "events"];
        let is_elsewhere = |path| ELSEWHERE.iter().any(|field| KeyPath::root(field).overlaps(path));
        self.problems
            .iter()
            .all(|problem| !problem.path.0.is_empty() && is_elsewhere(&problem.path))
    }
}

impl Draft {
    /// With no map and no parties, as a library has.
    pub fn empty() -> Self {
        Self {
            document: Document {
                version: FORMAT_VERSION,
                library: builtin::LIBRARY_VERSION,
                ..Document::default()
            },
            includes: Arc::default(),
        }
    }

    /// A file or a built-in scenario that can be read, whatever problems it has.
    pub fn open(scenario: &Path) -> Result<Self, LoadError> {
        let (text, file) = reading::text_of(scenario)?;
        Self::parse(&reading::label_of(scenario), &text, file)
    }

    pub fn parse(label: &str, text: &str, file: Option<&Path>) -> Result<Self, LoadError> {
        let original = Original::new(text, file);
        let text = original.plain();
        let source = SourceText::new(label, &text);
        let document = syntax::parse(&source)?;
        let files = layers::includes(&document, &source, file)?;
        let mut draft = Self { document, includes: Arc::new(Includes::new(file, files, original)) };
        if draft.document.has_counts() {
            let mut single = draft.clone();
            let units = single.document.parties.iter_mut().flat_map(|party| &mut party.units);
            units.for_each(|unit| unit.count = None);
            let placed = draft.document.place_copies(&single.review().setup);
            placed.map_err(|Problem { path, cause }| {
                source.diagnostic(Outline::new(source.text).find(&path), cause)
            })?;
        }
        Ok(draft)
    }

    /// Includes these libraries in place of the present ones.
    pub fn include(&mut self, paths: Vec<String>) -> Result<(), LoadError> {
        let text = saving::write(&Document { include: paths, ..Self::empty().document });
        let file = self.includes.folder.join("draft");
        let read = Self::parse(&self.document.name, &text, Some(&file))?;
        self.document.include = read.document.include;
        Arc::make_mut(&mut self.includes).files = Arc::clone(&read.includes.files);
        Ok(())
    }

    pub fn include_file(&mut self, path: &Path) -> Result<(), LoadError> {
        let added = files::relative(path, &self.includes.folder);
        self.include(self.document.include.iter().cloned().chain([added]).collect())
    }

    /// Plays by `rules` with the switches of `changes`, unless one of those is wrong.
    pub fn set_rules(&mut self, rules: &Rules, changes: &Preset) -> Result<(), String> {
        let mut whole = Document { rules: rules.clone(), ..Self::empty().document };
        let layers = whole.add_libraries(&[]);
        let mut bare = Document { rules: whole.rules, ..Self::empty().document };
        overrides::apply(&mut bare, &changes.overrides())
            .map_err(|fault| LoadError::from(fault).causes())?;
        resolve::rules_alone(&bare, &layers).map_err(|problems| problems[0].cause.clone())?;
        drop_published(&mut bare.rules, rules, self.built_in());
        self.document.rules = bare.rules;
        Ok(())
    }

    pub fn review(&self) -> Review {
        if let Ok(encounter) = self.encounter() {
            return Review {
                setup: Arc::clone(&encounter.setup),
                warnings: warnings::find(&encounter),
                problems: Vec::new(),
                encounter: Some(encounter),
            };
        }
        let mut document = self.document.clone();
        let layers = document.add_libraries(&self.includes.files);
        let (mut setup, problems) = resolve::as_far_as_possible(&document, &layers);
        map_picture::locate(&mut setup, &self.includes.folder);
        Review { setup: Arc::new(setup), encounter: None, problems, warnings: Vec::new() }
    }

    pub fn encounter(&self) -> Result<Encounter, LoadError> {
        let mut document = self.document.clone();
        let layers = document.add_libraries(&self.includes.files);
        let label = self.document.name.clone();
        let includes = Arc::clone(&self.includes);
        Encounter::new(Written { label, text: None, document, layers, includes }, &[])
    }

    /// The file itself, and then its libraries in the order that a name is looked up.
    pub fn layers(&self) -> impl Iterator<Item = &Document> {
        let included = self.includes.files.iter().map(|file| &file.document);
        [&self.document].into_iter().chain(included).chain([self.built_in()])
    }

    /// The version of the built-in library that it draws on.
    pub fn built_in(&self) -> &'static Document {
        layers::library_for(&self.document, &self.includes.files)
    }

    pub fn look_up<T>(&self, list: impl Fn(&Document) -> &Entries<T>, name: &str) -> Option<&T> {
        self.layers().find_map(|document| list(document).get(name))
    }

    /// The file's own sheet of that name, which starts as a copy of a library's if need be.
    pub fn own_sheet(&mut self, name: &str) -> Option<&mut Sheet> {
        if self.document.sheets.get(name).is_none() {
            let copy = self
                .layers()
                .flat_map(|document| &document.sheets.0)
                .find(|entry| fold(&entry.0) == fold(name))?
                .clone();
            self.document.sheets.0.push(copy);
        }
        self.document.sheets.get_mut(name)
    }

    pub fn included_files(&self) -> impl Iterator<Item = &Path> {
        self.includes.files.iter().map(|file| file.label.as_ref())
    }

    pub fn includes_file(&self, path: &Path) -> bool {
        self.included_files().any(|file| files::is_same_file(file, path))
    }

    /// The text to save at `destination`: what the draft was read from, with only what has changed
    /// rewritten, and with includes and a picture that are found from there.
    pub fn text_for(&self, destination: &Path) -> String {
        let mut document = self.document.clone();
        for include in &mut document.include {
            *include = paths::moved(include, &self.includes.folder, destination);
        }
        if let Some((picture, file)) =
            document.picture.as_mut().zip(self.picture_file_for(destination))
        {
            picture.file = file;
        }
        self.includes.original.changed_to(&document)
    }

    /// The same draft, to be saved as a change to what `file` holds, if that can be read.
    pub fn as_change_to(&self, file: &Path) -> Self {
        let mut draft = self.clone();
        if let Some(original) = Original::of_file(file).filter(|text| text.document().is_some()) {
            Arc::make_mut(&mut draft.includes).original = Arc::new(original);
        }
        draft
    }

    /// The map's picture goes along.
    pub fn save(&self, path: &Path) -> Result<(), WriteError> {
        let mut draft = self.clone();
        draft.bring_picture_to(path)?;
        write_atomically(path, draft.text_for(path).as_bytes())
    }

    /// For a file that somebody else has changed, which is first copied. Returns the copy's path.
    pub fn save_with_backup(&self, path: &Path) -> Result<Option<PathBuf>, WriteError> {
        let old = Platform::is_file(path).then(|| Platform::read(path, u64::MAX).ok()).flatten();
        let backup = old.as_ref().map(|_| backup_path(path));
        if let Some((backup, old)) = backup.as_ref().zip(old) {
            write_atomically(backup, &old)?;
        }
        self.save(path).map(|()| backup)
    }
}

/// Leaves in the Flux Table only what differs from the published one, or is in `written`.
pub(super) fn drop_published(rules: &mut Rules, written: &Rules, library: &Document) {
    for (attack, row) in &mut rules.flux_table.0 {
        let published = |target: &str| {
            library.rules.flux_table.get(attack)?.get(target)?.0.parse::<Fraction>().ok()
        };
        let is_written = |target: &str| {
            written.flux_table.get(attack).is_some_and(|own| own.get(target).is_some())
        };
        row.0.retain(|(target, factor)| {
            is_written(target) || factor.0.parse().ok() != published(target)
        });
    }
    let table = &mut rules.flux_table.0;
    table.retain(|(attack, row)| !row.0.is_empty() || written.flux_table.get(attack).is_some());
}
