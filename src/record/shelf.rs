//! The battles in the data folder: autosaves, named saves, and the list of them.

use std::{
    cmp::Reverse,
    path::{Path, PathBuf},
    time::Duration,
};

use super::{EXTENSION, Record, RecordError, Summary};
use crate::{
    files::{self, Scribe, Seen, WriteError},
    platform::{Background, Clock, Platform, Storage, paths::DRAFT_PREFIX},
    scenario::{Draft, edit::carry_party_over, format::Party},
};

/// Older autosaves of finished battles are removed, unless a saved party needs them. Nothing else
/// ever is.
const FINISHED_KEPT: usize = 50;
/// How many of its latest battles a saved party can be brought from.
const BATTLES_OF_A_PARTY: usize = 12;

#[derive(Clone, Debug)]
pub struct Shelf {
    autosaves: PathBuf,
    named: PathBuf,
    pub parties: PathBuf,
}

#[derive(Clone, Debug)]
pub struct Entry {
    pub path: PathBuf,
    pub age: Duration,
    pub is_autosave: bool,
    pub summary: Result<Summary, RecordError>,
}

impl Entry {
    pub fn is_over(&self) -> bool {
        self.summary.as_ref().is_ok_and(|summary| summary.is_over)
    }
}

/// The latest of `entries` that `party` fought to the end.
fn fought_by(party: &Party, entries: &[Entry]) -> Vec<Entry> {
    let has_fought = |entry: &&Entry| {
        let loaded = entry.is_over().then(|| Record::load(&entry.path).ok()).flatten();
        loaded.is_some_and(|loaded| carry_party_over(&mut party.clone(), loaded.record.battle()))
    };
    entries.iter().filter(has_fought).take(BATTLES_OF_A_PARTY).cloned().collect()
}

fn age(path: &Path) -> Duration {
    Platform::stamp(path)
        .map_or(Duration::ZERO, |stamp| Platform::now().saturating_sub(stamp.written))
}

impl Shelf {
    pub fn in_folder(folder: &Path) -> Self {
        Self {
            autosaves: folder.join("autosaves"),
            named: folder.join("saves"),
            parties: folder.join("parties"),
        }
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
        record.save(&path, label.trim())?;
        files::hand_over(&path);
        Ok(path)
    }

    /// Fails while a window is playing that battle.
    pub fn remove(&self, entry: &Entry) -> std::io::Result<()> {
        let held = entry.is_autosave.then(|| Platform::lock(&entry.path));
        if held.as_ref().is_some_and(Option::is_none) {
            return Err(std::io::Error::other("it is open in a window"));
        }

        Platform::remove(&entry.path)
    }

    /// The finished battles that the party saved at `path` can be brought from, newest first.
    pub fn battles_of(&self, path: &Path) -> Vec<Entry> {
        let party =
            Draft::open(path).ok().and_then(|saved| saved.document.parties.into_iter().next());
        party.map(|party| fought_by(&party, &self.entries())).unwrap_or_default()
    }

    fn prune_battles(&self) {
        let finished =
            self.entries().into_iter().filter(|entry| entry.is_autosave && entry.is_over());
        let old: Vec<_> = finished.skip(FINISHED_KEPT).collect();
        let mut needed = Vec::new();
        for path in files::list(&self.parties, "ron").iter().filter(|_| !old.is_empty()) {
            // Nothing tells what a party needs while its file has a mistake in it.
            let Ok(saved) = Draft::open(path) else { return };
            needed.extend(saved.document.parties.iter().flat_map(|party| fought_by(party, &old)));
        }
        for entry in old.iter().filter(|entry| needed.iter().all(|kept| kept.path != entry.path)) {
            _ = self.remove(entry);
        }
    }

    fn prune(&self) {
        self.prune_battles();
        // A write that was killed leaves its draft.
        for path in Platform::list(&self.autosaves) {
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            if name.starts_with(DRAFT_PREFIX) && age(&path).as_secs() > 3_600 {
                _ = Platform::remove(&path);
            }
        }
    }

    /// Goes on writing to `continued` if that is an autosave which no other window has or has
    /// changed, and else to a new file.
    pub fn autosave(&self, continued: Option<&Seen>) -> Autosave {
        let scribe = Scribe::in_folder(&self.autosaves, EXTENSION, continued);
        let shelf = self.clone();
        Platform::spawn(move || shelf.prune());
        Autosave(scribe)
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

#[cfg(test)]
mod tests {
    use std::{fs, time::SystemTime};

    use super::*;

    use crate::testing::{Sketch, even_duel};

    #[test]
    fn pruning_spares_the_last_battle_of_a_saved_party() {
        let folder = tempfile::tempdir().unwrap();
        let shelf = Shelf::in_folder(folder.path());
        let heroes =
            Sketch::on(&[". ."]).red("Kept", (0, 0), "").blue("Orc", (1, 0), "").encounter();
        let party = shelf.parties.join("red.ron");
        heroes.draft().party_alone(0).unwrap().save(&party).unwrap();
        let [theirs, other] = [heroes, even_duel().encounter()].map(|encounter| {
            crate::sim::record(&encounter, 1, &mut Default::default()).to_text("")
        });
        fs::create_dir(&shelf.autosaves).unwrap();
        for number in 0..FINISHED_KEPT as u64 + 3 {
            let path = shelf.autosaves.join(format!("{number}.{EXTENSION}"));
            fs::write(&path, if number == 0 { &theirs } else { &other }).unwrap();
            let written = SystemTime::UNIX_EPOCH + Duration::from_secs(1_000_000_000 + 60 * number);
            fs::File::options().write(true).open(path).unwrap().set_modified(written).unwrap();
        }
        shelf.prune();
        assert_eq!(shelf.entries().len(), FINISHED_KEPT + 1);
        assert_eq!(shelf.battles_of(&party)[0].path, shelf.autosaves.join("0.fluxhex"));
    }
}
