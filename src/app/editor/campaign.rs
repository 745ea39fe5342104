//! What a GM keeps from one encounter to the next: a library of entries, and named parties.

use std::path::{Path, PathBuf};

use crate::{
    app::storage::DataFolder,
    files,
    record::{Loaded, Record},
    scenario::{
        Draft,
        edit::{List, carry_over},
    },
};

pub struct Campaign {
    folder: DataFolder,
    pub library: Draft,
}

impl Campaign {
    /// With an empty library, until [`Self::load`].
    pub fn new(folder: DataFolder) -> Self {
        Self { folder, library: Draft::empty() }
    }

    pub fn load(&mut self) -> Result<(), String> {
        if self.folder.campaign().exists() {
            self.library = Draft::open(&self.folder.campaign())
                .map_err(|error| format!("The campaign library can't be read. {error}"))?;
        }
        Ok(())
    }

    /// Saves an entry with all that it needs. Returns the news.
    pub fn keep(&mut self, draft: &Draft, list: List, name: &str) -> Result<String, String> {
        if Draft::is_built_in(list, name) {
            return Err(format!("\"{name}\" is a built-in name. Give it one of its own first."));
        }
        // Another window may have added to it, and one that can't be read must not be written over.
        self.load()?;
        self.library.adopt(draft, list, name, true);
        self.library.save(&self.folder.campaign()).map_err(|error| error.to_string())?;
        Ok(format!("{name} is in the campaign library."))
    }

    fn parties_folder(&self) -> PathBuf {
        self.folder.0.join("parties")
    }

    pub fn parties(&self) -> Vec<PathBuf> {
        files::list(&self.parties_folder(), "ron")
    }

    pub fn keep_party(&self, draft: &Draft, index: usize) -> Result<String, String> {
        let party = draft.party_alone(index).ok_or("There is no such party.")?;
        let path = self.parties_folder().join(files::file_stem(&party.document.name) + ".ron");
        let is_same = Draft::open(&path).is_ok_and(|saved| saved.document == party.document);
        let backup =
            if is_same { party.save(&path).map(|()| None) } else { party.save_with_backup(&path) }
                .map_err(|error| error.to_string())?;
        Ok(super::saved_words(&path, backup))
    }

    /// Drops the party at `path` into `draft`, fresh or as `battle` left it. Returns the news.
    pub fn drop_party(
        path: &Path,
        battle: Option<&Path>,
        draft: &mut Draft,
    ) -> Result<String, String> {
        let mut roster = Draft::open(path).map_err(|error| error.to_string())?;
        let party = roster
            .document
            .parties
            .first_mut()
            .ok_or(format!("{} holds no party.", path.display()))?;
        let news = match battle.map(Record::load).transpose().map_err(|error| error.to_string())? {
            None => format!("{} came in fresh.", party.name),
            Some(Loaded { record, .. }) if carry_over(party, record.battle()) => {
                format!("{} came in as {} left them.", party.name, record.terms.setup().name)
            }
            Some(_) => return Err(format!("Nobody of {} fought in that battle.", party.name)),
        };
        let middle = draft.plan().size().1 as i64 / 2;
        draft
            .drop_in(&roster, (1, middle))
            .map(|_| news)
            .ok_or("There is no room on the map.".to_owned())
    }
}
