//! The draft's file: saving it, noticing when somebody else changes it, and the copy that
//! outlives a crash.

use std::{
    collections::HashMap,
    path::{Path, PathBuf},
};

use crate::{
    app::ui::folder::DataFolder,
    files::{self, Scribe, Seen, WriteError},
    platform::{Platform, Storage},
    scenario::{Draft, LoadError, format::Document},
};

/// Starts the first line of a copy, which goes on with the path of the draft's own file.
const HEADING: &str = "// Unsaved work on: ";

pub struct Source {
    pub path: Option<PathBuf>,
    /// What the file holds, or else what the draft started as. With none, all of it is unsaved.
    saved: Option<Document>,
    file: Option<Seen>,
    libraries: HashMap<PathBuf, Seen>,
    /// The file holds somebody's work that the draft lacks.
    is_overtaken: bool,
    /// The copy that the draft was recovered from.
    recovered: Option<Seen>,
    scribe: Option<Scribe>,
}

/// The copies that no open window is keeping, the newest first.
pub fn orphans(folder: &DataFolder) -> Vec<PathBuf> {
    files::list(&folder.drafts(), "ron")
        .into_iter()
        .rev()
        .filter(|path| Platform::lock(path).is_some())
        .collect()
}

impl Source {
    pub fn new(draft: &Draft, path: Option<PathBuf>) -> Self {
        let saved = Some(draft.document.clone());
        let file = path.as_deref().map(Seen::now);
        Self {
            path,
            saved,
            file,
            libraries: HashMap::new(),
            is_overtaken: false,
            recovered: None,
            scribe: None,
        }
    }

    /// Opens a file, a built-in scenario, or one of the [`orphans`].
    pub fn open(scenario: &Path, folder: &DataFolder) -> Result<(Draft, Self), LoadError> {
        if scenario.parent() != Some(&folder.drafts()) {
            let draft = Draft::open(scenario)?;
            let source =
                Self::new(&draft, Platform::is_file(scenario).then(|| scenario.to_owned()));
            return Ok((draft, source));
        }
        let bytes = Platform::read(scenario, u64::MAX).unwrap_or_default();
        let text = String::from_utf8_lossy(&bytes);
        let headed = text.strip_prefix(HEADING).and_then(|rest| rest.split_once('\n'));
        let (own, text) = headed.unwrap_or(("", &text));
        let draft = Draft::parse(&scenario.display().to_string(), text, Some(scenario))?;
        let own = Some(own).filter(|path| !path.is_empty());
        let source = Self {
            saved: None,
            recovered: Some(Seen::now(scenario)),
            // Nothing tells what became of the file meanwhile.
            is_overtaken: true,
            ..Self::new(&draft, own.map(PathBuf::from))
        };
        Ok((draft, source))
    }

    pub fn is_unsaved(&self, draft: &Draft) -> bool {
        self.saved.as_ref() != Some(&draft.document)
    }

    /// Keeps a copy for as long as there is unsaved work.
    pub fn keep_copy(&mut self, draft: &Draft, folder: &DataFolder) {
        if !self.is_unsaved(draft) {
            return self.discard_copy();
        }
        let own = self.path.as_deref().map(files::in_resolved_folder).unwrap_or_default();
        let draft = draft.clone();
        let heading = format!("{HEADING}{}\n", own.display().to_string().replace('\n', ""));
        let scribe = self.scribe.get_or_insert_with(|| {
            Scribe::in_folder(&folder.drafts(), "ron", self.recovered.as_ref())
        });
        scribe.write(move |path| Some(heading + &draft.text_for(path)));
    }

    pub fn discard_copy(&self) {
        self.scribe.iter().for_each(|scribe| scribe.write(|_| None));
    }

    /// Why the copy can't be kept, if it can't.
    pub fn fault(&self) -> Option<String> {
        self.scribe.as_ref()?.fault()
    }

    /// What the file holds now, if somebody has changed what it says.
    pub fn news(&mut self) -> Option<Result<Draft, LoadError>> {
        let path = self.path.as_deref()?;
        let now = Seen::now(path);
        if self.file.replace(now.clone()) == Some(now) {
            return None;
        }
        let read = Draft::open(path);
        self.is_overtaken = !read.as_ref().is_ok_and(|theirs| !self.is_unsaved(theirs));
        self.is_overtaken.then_some(read)
    }

    /// The draft's own file and its libraries, as they were when last looked at.
    pub fn watched(&self, draft: &Draft) -> Vec<Seen> {
        let libraries = draft.included_files().filter_map(|path| self.libraries.get(path));
        self.file.iter().chain(libraries).cloned().collect()
    }

    /// Since this was last asked.
    pub fn have_libraries_changed(&mut self, draft: &Draft) -> bool {
        let has_changed = |path: &&Path| {
            let now = Seen::now(path);
            self.libraries
                .insert(path.to_path_buf(), now.clone())
                .is_some_and(|before| before != now)
        };
        draft.included_files().filter(has_changed).count() > 0
    }

    /// The draft is now what the file holds.
    pub fn accept(&mut self, draft: &Draft) {
        self.saved = Some(draft.document.clone());
        self.is_overtaken = false;
    }

    /// The draft stays as it is, though the file has gone another way.
    pub fn diverge(&mut self) {
        self.saved = None;
    }

    /// Returns the backup, if the file had somebody else's changes.
    pub fn save(&mut self, draft: &Draft, path: &Path) -> Result<Option<PathBuf>, WriteError> {
        let is_own = self.path.as_deref() == Some(path);
        if is_own {
            self.news();
        }
        // The file may have gained comments since the draft was read from it.
        let written = self.path.as_deref().map_or(draft.clone(), |own| draft.as_change_to(own));
        let backup = if is_own && self.is_overtaken {
            written.save_with_backup(path)?
        } else {
            written.save(path).map(|()| None)?
        };
        written.hand_over_as(path);
        self.path = Some(path.to_owned());
        self.file = Some(Seen::now(path));
        self.accept(draft);
        self.discard_copy();
        Ok(backup)
    }
}
