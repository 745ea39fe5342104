//! A scenario that is being changed: its own document, apart from the libraries that it draws on.

use std::{
    path::{Component, Path, PathBuf},
    sync::Arc,
};

use super::{
    Encounter, LoadError, Preset, builtin,
    format::{Document, FORMAT_VERSION, Rules, Sheet},
    layers::{self, Included},
    names::fold,
    overrides,
    problem::{KeyPath, Problem, SourceText},
    reading, resolve, syntax, tidy,
    values::Entries,
    warnings,
    written::Written,
};
use crate::{
    content::{Fraction, Setup},
    files::{WriteError, backup_path, write_atomically},
};

/// The files that a scenario includes, and the folder that their paths start from.
#[derive(Debug, Default)]
pub struct Includes {
    pub folder: PathBuf,
    pub files: Vec<Included>,
}

#[derive(Clone, Debug)]
pub struct Draft {
    pub document: Document,
    pub(super) includes: Arc<Includes>,
}

impl Encounter {
    /// The file's own entries, and those of its libraries that `--set` has changed.
    pub fn draft(&self) -> Draft {
        let (source, mut document) = (&self.source, self.source.document.clone());
        document.retain(|list, index| {
            let path = KeyPath::root(list).index(index);
            source.layers.of(&path) == 0
                || (source.changed.iter().any(|set| set.overlaps(&path))
                    && source.origins.used.contains(&path))
        });
        let library = builtin::library();
        drop_published(&mut document.rules);
        for (name, members) in &mut document.categories.0 {
            members.retain(|member| {
                library.categories.get(name).is_none_or(|built_in| !built_in.contains(member))
            });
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
        Self::parse(&scenario.display().to_string(), &text, file)
    }

    pub fn parse(label: &str, text: &str, file: Option<&Path>) -> Result<Self, LoadError> {
        let source = SourceText::new(label, text);
        let document = syntax::parse(&source)?;
        let (folder, files) = (
            file.and_then(Path::parent).unwrap_or(Path::new("")).to_owned(),
            layers::includes(&document, &source, file)?,
        );
        Ok(Self { document, includes: Arc::new(Includes { folder, files }) })
    }

    /// Includes these libraries in place of the present ones.
    pub fn include(&mut self, paths: Vec<String>) -> Result<(), LoadError> {
        let text = tidy::write(&Document { include: paths, ..self.document.clone() }, "");
        *self = Self::parse(&self.document.name, &text, Some(&self.includes.folder.join("draft")))?;
        Ok(())
    }

    pub fn include_file(&mut self, path: &Path) -> Result<(), LoadError> {
        let added = relative(&absolute(path), &absolute(&self.includes.folder));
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
        drop_published(&mut bare.rules);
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
        let (setup, problems) = resolve::as_far_as_possible(&document, &layers);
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
        [&self.document].into_iter().chain(included).chain([builtin::library()])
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
        self.included_files().any(|file| absolute(file) == absolute(path))
    }

    /// Writing drops comments, so a file that has any is first copied. Returns the copy's path.
    pub fn save(&self, path: &Path) -> Result<Option<PathBuf>, WriteError> {
        self.save_over(path, has_comment)
    }

    /// The same for a file that somebody else has changed, which is copied in any case.
    pub fn save_with_backup(&self, path: &Path) -> Result<Option<PathBuf>, WriteError> {
        self.save_over(path, |_| true)
    }

    fn save_over(
        &self,
        path: &Path,
        is_worth_keeping: fn(&str) -> bool,
    ) -> Result<Option<PathBuf>, WriteError> {
        // Without its NULs, UTF-16 shows its comment marks too.
        let as_text = |bytes: &[u8]| String::from_utf8_lossy(bytes).replace('\0', "");
        let old = path
            .is_file()
            .then(|| std::fs::read(path).ok())
            .flatten()
            .filter(|bytes| is_worth_keeping(&as_text(bytes)));
        let backup = old.as_ref().map(|_| backup_path(path));
        if let Some((backup, old)) = backup.as_ref().zip(old) {
            write_atomically(backup, &old)?;
        }
        write_atomically(path, self.to_ron(path).as_bytes()).map(|()| backup)
    }

    /// Tidy RON for a file at `path`, from whose folder the includes are still found.
    pub fn to_ron(&self, path: &Path) -> String {
        let mut document = self.document.clone();
        let folders = [&self.includes.folder, path.parent().unwrap_or(Path::new(""))].map(absolute);
        for include in document.include.iter_mut().filter(|_| folders[0] != folders[1]) {
            *include = relative(
                &absolute(&folders[0].join(include.trim().replace('\\', "/"))),
                &folders[1],
            );
        }
        tidy::write(&document, "")
    }
}

/// Leaves in the Flux Table only what differs from the published one.
fn drop_published(rules: &mut Rules) {
    let library = builtin::library();
    for (attack, row) in &mut rules.flux_table.0 {
        let published = |target: &str| {
            library.rules.flux_table.get(attack)?.get(target)?.0.parse::<Fraction>().ok()
        };
        row.0.retain(|(target, factor)| factor.0.parse().ok() != published(target));
    }
    rules.flux_table.0.retain(|(_, row)| !row.0.is_empty());
}

fn absolute(path: &Path) -> PathBuf {
    let path = Path::new(".").join(path);
    path.canonicalize().or_else(|_| std::path::absolute(&path)).unwrap_or(path)
}

fn relative(file: &Path, folder: &Path) -> String {
    let shared =
        file.components().zip(folder.components()).take_while(|(one, other)| one == other).count();
    let up = folder.components().skip(shared).map(|_| Component::ParentDir);
    let path: PathBuf = if shared == 0 {
        file.to_owned()
    } else {
        up.chain(file.components().skip(shared)).collect()
    };
    path.to_string_lossy().replace('\\', "/")
}

/// It errs towards yes, which costs only a backup.
fn has_comment(text: &str) -> bool {
    text.contains("//") || text.contains("/*")
}
