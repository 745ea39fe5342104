//! The battles in the data folder: autosaves, named saves, and the list of them.

use std::{
    cmp::Reverse,
    fs,
    path::{Path, PathBuf},
    time::{Duration, SystemTime},
};

use super::{EXTENSION, Record, RecordError, Summary};
use crate::files::{self, Lock, Scribe, Seen, WriteError};

/// Older autosaves of finished battles are removed. Nothing else ever is.
const FINISHED_KEPT: usize = 50;

#[derive(Clone, Debug)]
pub struct Shelf {
    autosaves: PathBuf,
    named: PathBuf,
}

#[derive(Clone, Debug)]
pub struct Entry {
    pub path: PathBuf,
    pub age: Duration,
    pub is_autosave: bool,
    pub summary: Result<Summary, RecordError>,
}

fn age(path: &Path) -> Duration {
    let written = fs::metadata(path).and_then(|found| found.modified());
    written.ok().and_then(|time| SystemTime::now().duration_since(time).ok()).unwrap_or_default()
}

impl Shelf {
    pub fn in_folder(folder: &Path) -> Self {
        Self { autosaves: folder.join("autosaves"), named: folder.join("saves") }
    }

    /// Newest first.
    pub fn entries(&self) -> Vec<Entry> {
        let listed = |folder, is_autosave| {
            let entry = move |path: PathBuf| Entry {
                age: age(&path),
                is_autosave,
                summary: Summary::of(&path),
                path,
            };
            files::list(folder, EXTENSION).into_iter().map(entry)
        };
        let mut entries: Vec<_> =
            listed(&self.autosaves, true).chain(listed(&self.named, false)).collect();
        entries.sort_by_key(|entry| (entry.age, Reverse(entry.is_autosave)));
        entries
    }

    /// Saves under `label`, with a number added to the file's name if that is taken.
    pub fn save_named(&self, record: &Record, label: &str) -> Result<PathBuf, WriteError> {
        let path = files::unused_path(&self.named, label, EXTENSION);
        record.save(&path, label.trim()).map(|()| path)
    }

    /// Fails while a window is playing that battle.
    pub fn remove(&self, entry: &Entry) -> std::io::Result<()> {
        let held = entry.is_autosave.then(|| Lock::on(&entry.path));
        if held.as_ref().is_some_and(Option::is_none) {
            return Err(std::io::Error::other(
                "it is open in a window, or its folder is read-only",
            ));
        }

        fs::remove_file(&entry.path)
    }

    fn prune(&self) {
        let is_finished = |entry: &&Entry| {
            entry.is_autosave && entry.summary.as_ref().is_ok_and(|summary| summary.is_over)
        };
        self.entries()
            .iter()
            .filter(is_finished)
            .skip(FINISHED_KEPT)
            .for_each(|entry| _ = self.remove(entry));
        // A write that was killed leaves its draft.
        for entry in fs::read_dir(&self.autosaves).into_iter().flatten().flatten() {
            if entry.file_name().to_string_lossy().starts_with(files::DRAFT_PREFIX)
                && age(&entry.path()).as_secs() > 3_600
            {
                _ = fs::remove_file(entry.path());
            }
        }
    }

    /// Goes on writing to `continued` if that is an autosave which no other window has or has
    /// changed, and else to a new file.
    pub fn autosave(&self, continued: Option<&Seen>) -> Autosave {
        let shelf = self.clone();
        Autosave(Scribe::in_folder(&self.autosaves, EXTENSION, continued, move || shelf.prune()))
    }
}

/// Keeps one battle's file up to date.
pub struct Autosave(Scribe);

impl Autosave {
    pub fn save(&self, record: &Record) {
        let record = record.clone();
        self.0.write(move |_| Some(record.to_text("")));
    }

    pub fn fault(&self) -> Option<String> {
        self.0.fault()
    }
}
