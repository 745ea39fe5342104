//! The battles in the data folder: autosaves, named saves, and the list of them.

use std::{
    cmp::Reverse,
    fs::{self, File},
    path::{Path, PathBuf},
    sync::{Arc, Mutex, PoisonError, mpsc},
    thread::{self, JoinHandle},
    time::{Duration, SystemTime},
};

use super::{EXTENSION, Record, RecordError, Summary};
use crate::{
    dice::fresh_seed,
    files::{self, WriteError},
};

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

/// The lock that says a window is playing the battle at `path`, unless another holds it. Where
/// files can't be locked, nobody gets it.
fn lock(path: &Path) -> Option<File> {
    File::create(path.with_extension("lock")).ok().filter(|file| file.try_lock().is_ok())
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
        let held = entry.is_autosave.then(|| lock(&entry.path));
        if held.as_ref().is_some_and(Option::is_none) {
            return Err(std::io::Error::other(
                "it is open in a window, or its folder is read-only",
            ));
        }
        _ = fs::remove_file(entry.path.with_extension("lock"));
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

    /// Goes on writing to `continued` if that is an autosave which no window has, and else to a
    /// new file.
    pub fn autosave(&self, continued: Option<&Path>) -> Autosave {
        _ = fs::create_dir_all(&self.autosaves);
        let own = continued.filter(|path| path.parent() == Some(&self.autosaves));
        let (path, held) =
            own.and_then(|path| Some((path.to_owned(), Some(lock(path)?)))).unwrap_or_else(|| {
                let now = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_secs();
                let path = self.autosaves.join(format!("{now}-{:09}.{EXTENSION}", fresh_seed()));
                let held = lock(&path);
                (path, held)
            });
        let (sender, receiver) = mpsc::channel::<Record>();
        let (fault, shelf) = (Arc::new(Mutex::new(None)), self.clone());
        let reported = Arc::clone(&fault);
        let writer = thread::spawn(move || {
            shelf.prune();
            while let Ok(first) = receiver.recv() {
                let result = receiver.try_iter().last().unwrap_or(first).save(&path, "");
                *reported.lock().unwrap_or_else(PoisonError::into_inner) =
                    result.err().map(|error| error.to_string());
            }
            _ = fs::remove_file(path.with_extension("lock"));
            drop(held);
        });
        Autosave { writer: Some((sender, writer)), fault }
    }
}

/// Writes one battle on a thread of its own, so that a slow disk stalls nothing. Dropping it
/// waits for the last write.
pub struct Autosave {
    writer: Option<(mpsc::Sender<Record>, JoinHandle<()>)>,
    fault: Arc<Mutex<Option<String>>>,
}

impl Autosave {
    pub fn save(&self, record: &Record) {
        if let Some((sender, _)) = &self.writer {
            _ = sender.send(record.clone());
        }
    }

    /// Why the latest write failed, if it did.
    pub fn fault(&self) -> Option<String> {
        self.fault.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }
}

impl Drop for Autosave {
    fn drop(&mut self) {
        if let Some((sender, writer)) = self.writer.take() {
            drop(sender);
            _ = writer.join();
        }
    }
}
