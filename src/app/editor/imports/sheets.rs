//! The dialog for sheets from a spreadsheet. Its text can be mended in place, and nothing comes in
//! until all of it is right.

use bevy_egui::egui::{Button, Label, ScrollArea, TextEdit, Ui};

use super::Import;
use crate::{
    app::{
        editor::{Editor, campaign::Transfer},
        ui::{
            job::Job,
            question::some_of,
            theme,
            widgets::{footer_if, muted},
        },
    },
    scenario::{
        edit::Parcel,
        exchange::sheets::{self, Sheets},
    },
    words,
};

/// A field with more text than this would slow the window down.
const LONGEST_EDITED: usize = 100_000;

pub struct Preview {
    text: String,
    /// `None` while the text has changed since it was last read.
    reading: Option<Job<Result<Sheets, Vec<String>>>>,
    is_new: bool,
}

impl Editor {
    pub(super) fn offer_sheets(&mut self, text: String) {
        let text = text.replace("\r\n", "\n");
        self.show_import(Import::Sheets(Preview { is_new: text.is_empty(), text, reading: None }));
    }

    /// Returns whether it is still open.
    pub(super) fn sheets_dialog(&mut self, ui: &mut Ui, preview: &mut Preview) -> bool {
        let room = ui.ctx().content_rect().size();
        let height = ((room.y - 250.0) / 2.0).clamp(40.0, 300.0);
        ui.set_width((room.x - 90.0).clamp(100.0, 820.0));
        ui.heading("Sheets from a spreadsheet");
        ui.label(muted(
            "A row for each, under the headings name, hp, speed, and timeslots for an enemy or focus \
             for a hero. Add any of defense, evade, flux, temperament, about, actions and the attributes.",
        ));
        if preview.text.len() <= LONGEST_EDITED {
            ScrollArea::vertical()
                .id_salt("cells")
                .max_height(height)
                .min_scrolled_height(height)
                .show(ui, |ui| {
                    const HINT: &str = "Paste the cells here, with their headings";
                    let edit = TextEdit::multiline(&mut preview.text).code_editor().hint_text(HINT);
                    let field = ui.add(edit.desired_width(f32::INFINITY).desired_rows(8));
                    ui.ctx().accesskit_node_builder(field.id, |node| node.set_label(HINT));
                    if !ui.is_sizing_pass() && std::mem::take(&mut preview.is_new) {
                        field.request_focus();
                    }
                    preview.reading.take_if(|_| field.changed());
                });
        }
        let job = preview.reading.get_or_insert_with(|| {
            let text = preview.text.clone();
            let known = [self.draft.clone(), self.campaign.library.clone()];
            Job::start(move |_| sheets::read(&text, &known.each_ref()))
        });
        let read = job.poll().latest().filter(|_| !preview.text.trim().is_empty());
        ScrollArea::vertical().id_salt("verdict").max_height(height).show(ui, |ui| match read {
            Some(Ok(Sheets { names, warnings, .. })) => {
                let count = words::count(names.len() as u64, "sheet", "sheets");
                ui.colored_label(theme::GOOD, format!("{count}: {}.", some_of(names)));
                warnings.iter().for_each(|warning| _ = ui.colored_label(theme::GOLD, warning));
            }
            Some(Err(faults)) => {
                faults
                    .iter()
                    .for_each(|it| _ = ui.add(Label::new(muted(it).color(theme::BAD)).wrap()));
            }
            None if preview.text.trim().is_empty() => {}
            None => ui.ctx().request_repaint_after_secs(0.05),
        });

        let sheets = read.and_then(|read| read.as_ref().ok());
        let mut is_for_here = false;
        let mut cancels = false;
        let is_for_campaign = footer_if(ui, "Add to the campaign", sheets.is_some(), |ui| {
            is_for_here = ui
                .add_enabled(sheets.is_some(), Button::new("Add to this encounter only"))
                .clicked();
            cancels = ui.button("Cancel").clicked();
        });
        let Some(Sheets { library, names, .. }) = sheets.filter(|_| is_for_campaign || is_for_here)
        else {
            return !cancels;
        };
        let parcel = Box::new(Parcel::of_sheets(library.clone(), names));
        let count = words::count(names.len() as u64, "sheet", "sheets");
        self.transfer(Transfer::Sheets { parcel, count, is_for_campaign }, None);
        false
    }
}
