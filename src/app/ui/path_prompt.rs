//! Asking for a file: in the platform's own dialog, and by a typed path where there is none.

use std::{
    ffi::OsStr,
    path::{Path, PathBuf},
};

use bevy_egui::egui::Ui;

use super::{
    theme,
    widgets::{self, footer, muted},
};
use crate::platform::{Dialogs, FileQuery, Picker, Platform, Storage};

/// The path that `text` means: without the quotes that a shell or a file manager puts round it,
/// and with `~` for the home folder.
pub fn typed_path(text: &str) -> PathBuf {
    let text = text.trim();
    let unquoted =
        ['"', '\''].into_iter().find_map(|quote| text.strip_prefix(quote)?.strip_suffix(quote));
    let path = Path::new(unquoted.unwrap_or(text));
    let at_home = path.strip_prefix("~").ok().zip(std::env::home_dir());
    at_home.map_or_else(|| path.to_owned(), |(rest, home)| home.join(rest))
}

/// `path` if it is a file, or else the file that one of `extensions` makes of it.
pub fn existing(path: PathBuf, extensions: &[&str]) -> PathBuf {
    let mut longer = extensions.iter().map(|extension| path.with_added_extension(extension));
    let found = if Platform::is_file(&path) {
        None
    } else {
        longer.find(|longer| Platform::is_file(longer))
    };
    found.unwrap_or(path)
}

pub enum Answer {
    Open,
    Cancelled,
    Chosen(PathBuf),
}

pub struct PathPrompt {
    title: &'static str,
    /// The first is added to a name that ends in none of them.
    extensions: &'static [&'static str],
    is_for_saving: bool,
    text: String,
    /// Where a typed path starts from, unless it is a whole one.
    folder: PathBuf,
    is_new: bool,
    /// The system's dialog, while that is open.
    dialog: Option<Picker>,
    /// The file that the person has been told is there already.
    warned_of: Option<PathBuf>,
}

impl PathPrompt {
    /// `start` is a file to save as, or a folder to open one from.
    pub fn new(
        title: &'static str,
        extensions: &'static [&'static str],
        is_for_saving: bool,
        start: &Path,
    ) -> Self {
        let start = std::path::absolute(start).unwrap_or_else(|_| start.to_owned());
        let own_folder = start.parent().filter(|_| is_for_saving).unwrap_or(&start).to_owned();
        let start = if is_for_saving { start } else { start.join("") };
        let folder = start.ancestors().find(|it| Platform::is_folder(it)).unwrap_or(Path::new("."));
        let name = start.file_name().unwrap_or_default().to_string_lossy();
        let name = is_for_saving.then_some(&*name);
        let dialog = Platform::file_picker(FileQuery { title, extensions, folder, name });
        Self {
            title,
            extensions,
            is_for_saving,
            text: start.display().to_string(),
            folder: own_folder,
            is_new: true,
            dialog,
            warned_of: None,
        }
    }

    pub fn show(&mut self, ui: &mut Ui) -> Answer {
        ui.set_width(560.0_f32.min(ui.ctx().content_rect().width() - 60.0).max(100.0));
        ui.heading(self.title);
        // No program can close the system's dialog, so no path is typed while that is open. It can't
        // tell a failure from Cancel either, so both lead on to the field.
        if let Some(picker) = &self.dialog {
            let Some(picked) = picker.get().cloned() else {
                ui.ctx().request_repaint_after_secs(0.3);
                ui.label(muted("Pick it in the file dialog, or cancel that to type its path."));
                return Answer::Open;
            };
            self.dialog = None;
            match picked {
                Some(path) if self.completed(&path) == path => return Answer::Chosen(path),
                Some(path) => self.text = self.completed(&path).display().to_string(),
                None => {}
            }
        }
        let field = widgets::field(ui, &mut self.text, "Path of the file");
        if !ui.is_sizing_pass() && std::mem::take(&mut self.is_new) {
            widgets::select_all(ui, &field, &self.text);
        }
        let path = self.completed(&typed_path(&self.text));
        let is_warned = self.warned_of.as_ref() == Some(&path);
        if is_warned {
            ui.label(muted("That file is there already.").color(theme::GOLD));
        }
        let is_entered = widgets::is_entered(ui, &field);
        let mut cancels = false;
        let is_chosen = footer(ui, if is_warned { "Replace it" } else { "OK" }, |ui| {
            cancels = ui.button("Cancel").clicked()
        });
        match (is_chosen || is_entered) && !self.text.trim().is_empty() {
            _ if cancels => return Answer::Cancelled,
            true if self.is_for_saving && Platform::exists(&path) && !is_warned => {
                self.warned_of = Some(path)
            }
            true => return Answer::Chosen(path),
            false => {}
        }
        Answer::Open
    }

    fn completed(&self, path: &Path) -> PathBuf {
        let path = self.folder.join(path);
        // To `Path`, "Ch. 1 ambush" has an extension too.
        let is_known =
            |own: &OsStr| self.extensions.iter().any(|known| own.eq_ignore_ascii_case(known));
        if !self.is_for_saving {
            existing(path, self.extensions)
        } else if path.extension().is_some_and(is_known) {
            path
        } else {
            path.with_added_extension(self.extensions[0])
        }
    }
}
