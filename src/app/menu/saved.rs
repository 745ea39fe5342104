//! Recent battles and named saves, and opening any record.

use std::path::{Path, PathBuf};

use bevy_egui::egui::{Context, ScrollArea, Ui};

use crate::{
    app::{
        battle::Opening,
        ui::{
            theme,
            widgets::{self, bold, footer, modal, muted},
        },
    },
    files::Seen,
    record::{Entry, Loaded, Record, Shelf},
    words::{ago, count, describe},
};

pub struct Saved {
    shelf: Shelf,
    entries: Vec<Entry>,
    /// The file whose Delete has been pressed once.
    doomed: Option<PathBuf>,
    /// What went wrong, with the part of the record that is whole if any is.
    fault: Option<(String, Option<Opening>)>,
    opened: Option<Opening>,
}

impl Saved {
    pub fn new(shelf: Shelf) -> Self {
        Self { entries: shelf.entries(), shelf, doomed: None, fault: None, opened: None }
    }

    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    pub fn refresh(&mut self) {
        self.entries = self.shelf.entries();
    }

    /// A battle that has ended is always watched.
    pub fn open(&mut self, path: &Path, watches: bool) {
        let seen = Seen::now(path);
        match Record::load(path) {
            Err(error) => self.fault = Some((error.to_string(), None)),
            Ok(Loaded { record, damage }) => {
                let is_replay = watches || record.battle().outcome().is_some();
                // A damaged file is never written over.
                let file = damage.is_none().then_some(seen);
                let opening = Opening { is_replay, file, ..Opening::play(record) };
                match damage {
                    Some(damage) => self.fault = Some((damage.to_string(), Some(opening))),
                    None => self.opened = Some(opening),
                }
            }
        }
    }

    /// Offers every unfinished battle: the one that was played last, and the rest in a list.
    pub fn continue_card(&mut self, ui: &mut Ui) {
        let mut unfinished: Vec<_> = (self.entries.iter())
            .filter(|entry| entry.summary.is_ok() && !entry.is_over())
            .collect();
        let mut picked = None;
        if let Some(index) = unfinished.iter().position(|entry| entry.is_autosave) {
            let latest = unfinished.remove(index);
            let (title, detail) = words_for(latest);
            let is_clicked =
                super::list::invitation(ui, "Continue", &format!("Continue {title}"), &detail);
            picked = is_clicked.then_some(latest);
        }
        if !unfinished.is_empty() {
            let label = format!("Continue another battle ({})", unfinished.len());
            ui.menu_button(label, |ui| {
                ui.set_width(380.0);
                ScrollArea::vertical().max_height(400.0).show(ui, |ui| {
                    for entry in unfinished {
                        let name = format!("Continue {}", words_for(entry).0);
                        let card = ui.push_id(&entry.path, |ui| {
                            widgets::button_card(ui, &name, None, |ui| about(ui, entry))
                        });
                        picked = card.inner.clicked().then_some(entry).or(picked);
                    }
                });
            });
        }
        if let Some(path) = picked.map(|entry| entry.path.clone()) {
            self.open(&path, false);
        }
    }

    pub fn page(&mut self, ui: &mut Ui) {
        ui.label(bold("Saved battles", 26.0));
        if self.entries.is_empty() {
            ui.label(muted("Every battle that you play is saved here as it goes."));
        }
        ScrollArea::vertical().auto_shrink(false).show_rows(
            ui,
            52.0,
            self.entries.len(),
            |ui, shown| {
                let shown = self.entries[shown].to_vec();
                for entry in shown {
                    widgets::card(ui, |ui| {
                        ui.spacing_mut().interact_size.y = 36.0;
                        widgets::split_row(
                            ui,
                            |ui| _ = ui.vertical(|ui| about(ui, &entry)),
                            |ui| self.buttons(ui, &entry),
                        );
                    });
                }
            },
        );
    }

    fn buttons(&mut self, ui: &mut Ui, entry: &Entry) {
        ui.spacing_mut().interact_size.y = 26.0;
        let is_doomed = self.doomed.as_ref() == Some(&entry.path);
        if ui.button(if is_doomed { "Really delete" } else { "Delete" }).clicked() {
            self.doomed = (!is_doomed).then(|| entry.path.clone());
            if is_doomed {
                let refusal = self.shelf.remove(entry).err();
                self.fault = refusal.map(|error| {
                    (format!("{} can't be deleted: {error}", entry.path.display()), None)
                });
                self.refresh();
            }
        }
        if ui.button("Watch").clicked() {
            self.open(&entry.path, true);
        }
        if entry.summary.as_ref().is_ok_and(|summary| !summary.is_over)
            && ui.add(widgets::primary("Play on")).clicked()
        {
            self.open(&entry.path, false);
        }
    }

    /// Shows a fault, if there is one. Returns a record that is ready to go on the screen.
    pub fn dialog(&mut self, ctx: &Context) -> Option<Opening> {
        if let Some((message, whole)) = &mut self.fault {
            let dialog = modal("fault").show(ctx, |ui| {
                ui.set_width(520.0);
                ui.label(
                    bold(
                        if whole.is_some() { "This file is damaged" } else { "That didn't work" },
                        18.0,
                    )
                    .color(theme::BAD),
                );
                ui.label(&*message);
                let Some(part) = whole else { return footer(ui, "Close", |_| {}) };
                let steps = count(part.record.cursor() as u64, "step is", "steps are");
                ui.label(format!(
                    "{steps} whole. They end at: {}.",
                    describe::progress(part.record.battle())
                ));
                let mut cancels = false;
                if footer(ui, "Open what is whole", |ui| cancels = ui.button("Cancel").clicked()) {
                    self.opened = whole.take();
                }
                cancels || self.opened.is_some()
            });
            let closes = dialog.inner || dialog.should_close();
            self.fault.take_if(|_| closes);
        }
        self.opened.take()
    }
}

/// A title, and a line of detail.
fn words_for(entry: &Entry) -> (String, String) {
    let (title, detail) = match &entry.summary {
        Ok(summary) if summary.label.is_empty() => (summary.title.clone(), summary.status.clone()),
        Ok(summary) => {
            (format!("★ {}", summary.label), format!("{} · {}", summary.title, summary.status))
        }
        Err(error) => ("A file that can't be read".to_owned(), error.to_string()),
    };
    (title, format!("{} · {detail}", ago(entry.age)))
}

fn about(ui: &mut Ui, entry: &Entry) {
    let (title, detail) = words_for(entry);
    ui.spacing_mut().item_spacing.y = 1.0;
    widgets::one_line(ui, bold(title, 14.0));
    widgets::one_line(ui, muted(detail));
}
