//! The files that a battle is kept in.

use super::Session;
use crate::{
    app::{
        scene::exports,
        ui::{folder::DataFolder, notices::Notices},
    },
    files::Destination,
};

impl Session {
    /// Saves what is new, and returns why the battle isn't being saved if it isn't.
    pub fn autosave(&mut self, folder: &DataFolder) -> Option<String> {
        let is_new_branch = self.opened_from.is_none() && self.host.record.cursor() > 0;
        if self.viewing.is_none() && (!self.is_untouched || is_new_branch) {
            let fresh = || (folder.shelf().autosave(self.opened_from.as_ref()), 0);
            let (file, saved) = self.autosave.get_or_insert_with(fresh);
            if std::mem::replace(saved, self.revision) != self.revision {
                file.save(&self.host.record);
            }
        }
        let fault = self.autosave.as_ref()?.0.fault()?;
        Some(format!("This battle isn't being saved. {fault}"))
    }

    pub fn save_as(&self, label: &str, folder: &DataFolder, notices: &mut Notices) {
        match folder.shelf().save_named(&self.record_so_far(), label) {
            Ok(path) => notices.tell(format!("Saved as {}", path.display())),
            Err(fault) => notices.warn(fault.to_string()),
        }
    }

    pub fn export_for_players(&self, folder: &DataFolder, notices: &mut Notices) {
        let name = format!("{} for players", self.terms().setup().name);
        let file = Destination::unused(&folder.exports(), &name, "html");
        let page = exports::players_replay(&self.record_so_far());
        notices.saved(file.path(), file.write(page.as_bytes()));
    }
}
