//! The GM's own material coming into the editor: a map's picture, a Universal VTT file, and sheets
//! from a spreadsheet. Each starts from the Import menu, a dropped file or a paste.

mod aligning;
mod sheets;
mod vtt;

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

pub use aligning::Aligning;
use bevy_egui::egui::{Button, Event, Ui};

use super::{Editor, dialogs::Dialog, forms::Focus, saved_words};
use crate::{
    app::ui::{
        map_image::Loading,
        path_prompt::{Answer, PathPrompt},
        widgets::{footer, muted},
    },
    files::{self, picture::PictureFile},
    scenario::{
        Draft,
        edit::List,
        exchange::{self, Kind},
    },
};

/// A picture that is larger is more likely a map than a token.
const LARGEST_TOKEN: usize = 1_024;

pub enum Import {
    Source(PathPrompt),
    /// With the sheets to write.
    Export(PathPrompt, String),
    /// With the sheet whose token it may be.
    MapOrToken(PathBuf, String),
    Picture(PathBuf, Arc<Loading>),
    Vtt(vtt::Preview),
    Sheets(sheets::Preview),
}

impl Editor {
    fn show_import(&mut self, import: Import) {
        self.dialog = Some(Dialog::Import(Box::new(import)));
    }

    /// The top bar's menu. It also takes cells that are pasted while no field has the keyboard.
    pub(super) fn import_menu(&mut self, ui: &mut Ui) {
        ui.menu_button("Import", |ui| {
            let sources: [(&str, &str, &[&str]); 3] = [
                ("A map picture", "Lay a picture under the hexes", files::picture::EXTENSIONS),
                (
                    "A Universal VTT map",
                    "Import a Universal VTT map",
                    &["dd2vtt", "uvtt", "df2vtt"],
                ),
                ("Sheets from a CSV", "Import sheets", &["csv", "tsv", "txt"]),
            ];
            for (label, title, extensions) in sources {
                if ui.button(label).clicked() {
                    let folder = self.file().and_then(Path::parent).map(Path::to_owned);
                    let folder = folder.unwrap_or_else(|| self.folder.scenarios());
                    self.show_import(Import::Source(PathPrompt::new(
                        title, extensions, false, &folder,
                    )));
                }
            }
            if ui.button("Sheets pasted from a spreadsheet").on_hover_text("Ctrl+V").clicked() {
                self.offer_sheets(String::new());
            }
            ui.separator();
            let has_picture = self.draft.document.picture.is_some();
            if ui.add_enabled(has_picture, Button::new("Align the picture")).clicked() {
                self.aligning = Some(Aligning::default());
            }
            ui.separator();
            if ui.button("Export the encounter's sheets as CSV").clicked() {
                self.offer_export(&self.draft.clone(), &self.review.setup.name.clone());
            }
            if ui.button("Export the campaign's sheets as CSV").clicked() {
                self.offer_export(&self.campaign.library.clone(), "campaign");
            }
        });
        // bevy_egui gives a paste as text, and no key types a tab or a line's end that way.
        let pasted = ui.input(|input| {
            input.events.iter().find_map(|event| match event {
                Event::Text(text) | Event::Paste(text) if text.trim().contains(['\t', '\n']) => {
                    Some(text.clone())
                }
                _ => None,
            })
        });
        if let Some(text) =
            pasted.filter(|_| self.dialog.is_none() && !ui.ctx().text_edit_focused())
        {
            // The dialog's own field must not get it a second time.
            ui.input_mut(|input| {
                input.events.retain(|it| !matches!(it, Event::Text(_) | Event::Paste(_)))
            });
            self.offer_sheets(text);
        }
    }

    /// The draft goes on with the picture's copy, so the original can be thrown away. Returns the
    /// backup of the file, if one was made.
    pub(super) fn save_with_picture(
        &mut self,
        path: &Path,
    ) -> Result<Option<PathBuf>, files::WriteError> {
        self.draft.bring_picture_to(path)?;
        self.source.save(&self.draft, path)
    }

    fn offer_export(&mut self, source: &Draft, name: &str) {
        match exchange::sheets::write(source) {
            Ok((text, _)) => {
                let start = files::unused_path(&self.folder.exports(), name, "csv");
                let prompt = PathPrompt::new("Export the sheets", &["csv"], true, &start);
                self.show_import(Import::Export(prompt, text));
            }
            Err(cause) => self.messages.push(Err(format!("Nothing is written: {cause}."))),
        }
    }

    /// A file goes where its kind belongs. A small picture is a token if a sheet is open.
    pub fn take_dropped(&mut self, path: &Path) {
        let sheet = match self.trail.last() {
            Some(Focus::Entry(List::Sheets, sheet)) => Some(sheet.clone()),
            _ => None,
        };
        let is_large =
            || PictureFile::read(path).is_ok_and(|it| it.width.max(it.height) > LARGEST_TOKEN);
        match (Kind::of(path), sheet) {
            // Files that are dropped together come one by one.
            _ if matches!(self.dialog, Some(Dialog::Import(_))) => {
                self.messages.push(Err(format!(
                    "{} is not imported, since another import is open. Drop it again afterwards.",
                    path.display()
                )))
            }
            (Some(Kind::Picture), Some(sheet)) if is_large() => {
                self.show_import(Import::MapOrToken(path.to_owned(), sheet))
            }
            (Some(Kind::Picture), Some(_)) => self.take_picture(path),
            _ => self.import(path),
        }
    }

    fn import(&mut self, path: &Path) {
        match Kind::of(path) {
            Some(Kind::Picture) => {
                let path = files::in_resolved_folder(path);
                self.show_import(Import::Picture(path.clone(), Loading::of(&path)));
            }
            Some(Kind::Vtt) => self.show_import(Import::Vtt(vtt::Preview::new(path, &self.folder))),
            Some(Kind::Sheets) => match exchange::sheets::text_of(path) {
                Ok(text) => self.offer_sheets(text),
                Err(error) => self.messages.push(Err(error.to_string())),
            },
            None => self.open(path),
        }
    }

    /// Returns the dialog if it is still open.
    pub(super) fn import_dialog(&mut self, ui: &mut Ui, mut import: Import) -> Option<Import> {
        let is_open = match &mut import {
            Import::Source(prompt) => answered(prompt.show(ui), |path| self.import(path)),
            Import::Export(prompt, text) => answered(prompt.show(ui), |path| {
                let written = files::Destination::confirmed(path).write(text.as_bytes());
                let news = written.map(|()| saved_words(path, None));
                self.messages.push(news.map_err(|error| error.to_string()));
            }),
            Import::MapOrToken(path, sheet) => self.map_or_token(ui, path, sheet),
            Import::Picture(path, loading) => match loading.get() {
                None => is_still_awaited(ui, path),
                Some(Ok(image)) => {
                    self.lay_picture(path, image.aspect());
                    false
                }
                Some(Err(fault)) => {
                    self.messages.push(Err(fault.clone()));
                    false
                }
            },
            Import::Vtt(preview) => self.vtt_dialog(ui, preview),
            Import::Sheets(preview) => self.sheets_dialog(ui, preview),
        };
        is_open.then_some(import)
    }

    fn map_or_token(&mut self, ui: &mut Ui, path: &Path, sheet: &str) -> bool {
        ui.set_width(440.0);
        ui.heading("What is this picture for?");
        ui.label(format!("It can lie under the hexes, or be the token of {sheet}."));
        let mut is_token = false;
        let mut cancels = false;
        let is_map = footer(ui, "The map", |ui| {
            is_token = ui.button("The token").clicked();
            cancels = ui.button("Cancel").clicked();
        });
        if is_map {
            self.import(path);
        } else if is_token {
            self.take_picture(path);
        }
        !(is_map || is_token || cancels)
    }
}

/// Returns whether the prompt is still open.
fn answered(answer: Answer, chosen: impl FnOnce(&Path)) -> bool {
    match answer {
        Answer::Open => return true,
        Answer::Chosen(path) => chosen(&path),
        Answer::Cancelled => {}
    }
    false
}

/// What a dialog shows while `path` is read.
fn is_still_awaited(ui: &mut Ui, path: &Path) -> bool {
    ui.set_width(440.0);
    ui.heading("Reading the map");
    ui.label(muted(path.display().to_string()));
    ui.ctx().request_repaint_after_secs(0.1);
    !footer(ui, "Cancel", |_| {})
}
