//! The form for a named entry, and whom a change to it is for.

use std::sync::{Arc, Weak};

use bevy_egui::egui::{Id, Label, Ui};

use super::{Focus, QuickForm, Wish, action, fields, origin_words, sheet, things};
use crate::{
    app::{
        editor::{
            Editor,
            campaign::Transfer,
            canvas::Tool,
            dialogs::{Dialog, Errand},
        },
        study::telling::{Told, tell},
        ui::{
            question::some_of,
            widgets::{self, muted},
        },
    },
    content::Setup,
    scenario::{
        Draft, Entries,
        edit::{List, QuickSheet, Vocabulary},
        fold,
        format::{Document, Status},
    },
    words::short,
};

/// Who else has the entry that is open.
pub struct Sharing {
    /// The forms that were open when this was worked out.
    trail: Vec<Focus>,
    users: Vec<String>,
    is_shared: bool,
}

/// The ways to one list of a document.
type Access<T> = (fn(&Document) -> &Entries<T>, fn(&mut Document) -> &mut Entries<T>);

/// The [`Access`] to a field.
macro_rules! of {
    ($field:ident) => {
        (|document| &document.$field, |document| &mut document.$field)
    };
}

/// Puts an edited entry into a document, under a name.
type Edited = Box<dyn FnOnce(&mut Document, &str)>;

/// Lets `form` change a copy of an entry, and returns that if it did.
fn edit<T: Clone + PartialEq + 'static>(
    sources: [&Draft; 2],
    name: &str,
    (list, list_mut): Access<T>,
    form: impl FnOnce(&mut T),
) -> Option<Edited> {
    let before = sources.into_iter().find_map(|source| source.look_up(list, name))?;
    let mut entry = before.clone();
    form(&mut entry);
    if entry == *before {
        return None;
    }
    Some(Box::new(move |document, name| {
        let own = list_mut(document);
        match own.get_mut(name) {
            Some(place) => *place = entry,
            None => own.0.push((name.to_owned(), entry)),
        }
    }))
}

impl Editor {
    pub(super) fn entry_form(&mut self, ui: &mut Ui, list: List, name: &str) {
        let renamed = fields::committed(ui, name, &format!("Name of the {}", list.noun()));
        let origin = self.names.origin(list, name).map(origin_words);
        let mut is_kept = false;
        let origin = |ui: &mut Ui| _ = ui.add(Label::new(origin.unwrap_or_default()).wrap());
        widgets::split_row(ui, origin, |ui| {
            is_kept = self.draft.document.index_of(list, name).is_some()
                && (ui.button("Save to campaign"))
                    .on_hover_text("Keeps it, with all that it needs, for every encounter")
                    .clicked();
        });
        if is_kept {
            self.transfer(Transfer::KeepEntry(list, name.to_owned()), None);
        }
        let told = self.in_words(ui, list, name);
        let is_for_one_sheet = list != List::Sheets && self.sharing_row(ui, list, name);
        let sources = [&self.draft, &self.campaign.library];
        let names = &self.names;
        let mut wish = None;
        let edited = match list {
            List::Sheets => edit(sources, name, of!(sheets), |sheet| {
                wish = sheet::show(ui, name, sheet, names, self.review.setup.rules.dice)
            }),
            List::Actions => edit(sources, name, of!(actions), |action| {
                let odds = self.reckoner.odds(ui, &self.review, name);
                action::show(ui, action, names, odds)
            }),
            List::Gear => edit(sources, name, of!(gear), |gear| things::gear(ui, gear, names)),
            List::Statuses => edit(sources, name, of!(statuses), |status| {
                wish = things::status(ui, status, names, &told.triggers)
            }),
            List::Items => edit(sources, name, of!(items), |item| things::intent(ui, item, names)),
            List::Intents => {
                edit(sources, name, of!(intents), |intent| things::intent(ui, intent, names))
            }
            List::Props => edit(sources, name, of!(props), |prop| things::terrain(ui, prop, names)),
            List::Terrain => {
                edit(sources, name, of!(terrain), |kind| things::terrain(ui, kind, names))
            }
        };
        let name = match edited {
            Some(edited) => self.put(list, name, edited),
            None => name.to_owned(),
        };
        wish.into_iter().for_each(|wish| self.grant(list, &name, wish));
        if !told.whole.is_empty() {
            widgets::heading(ui, "In words");
            ui.label(muted(told.whole));
        }
        ui.separator();
        self.entry_buttons(ui, list, &name, is_for_one_sheet);
        renamed.into_iter().for_each(|renamed| self.rename(list, &name, renamed));
    }

    /// The open entry as the players will read it, unless its form says that already.
    fn in_words(&self, ui: &Ui, list: List, name: &str) -> Told {
        if matches!(list, List::Sheets | List::Actions | List::Items | List::Intents) {
            return Told::default();
        }
        let id = Id::new(("in words", list, name));
        let setup = &self.review.setup;
        let known = ui.data(|data| data.get_temp::<(Weak<Setup>, Told)>(id));
        if let Some((_, told)) = known.filter(|known| known.0.as_ptr() == Arc::as_ptr(setup)) {
            return told;
        }
        let told = tell(&self.draft, &self.campaign.library, list, &[name.to_owned()]).remove(0);
        ui.data_mut(|data| _ = data.insert_temp(id, (Arc::downgrade(setup), told.clone())));
        told
    }

    /// The sheet from which the open entry was opened.
    fn opening_sheet(&self) -> Option<String> {
        match self.trail.as_slice() {
            [.., Focus::Entry(List::Sheets, sheet), _] => Some(sheet.clone()),
            _ => None,
        }
    }

    /// Says whom a change is for. Returns whether it would give one sheet a copy of its own.
    fn sharing_row(&mut self, ui: &mut Ui, list: List, name: &str) -> bool {
        let sheet = self.opening_sheet();
        let draft = &self.draft;
        self.sharing.take_if(|known| known.trail != self.trail);
        let Sharing { users, is_shared, .. } = self.sharing.get_or_insert_with(|| Sharing {
            trail: self.trail.clone(),
            users: draft.users(list, name, &[]),
            is_shared: sheet.as_ref().is_some_and(|sheet| draft.is_shared(sheet, list, name)),
        });
        // The row is always there, so that the fields below keep their places and the keyboard.
        ui.horizontal(|ui| match sheet.map(|sheet| short(&sheet, 16)) {
            Some(sheet) if *is_shared => ui
                .checkbox(&mut self.edits_for_all, format!("Change it for all, not only {sheet}"))
                .on_hover_text(format!("Used by {}", some_of(users))),
            Some(sheet) => widgets::one_line(ui, muted(format!("A change is for {sheet} alone."))),
            None if users.is_empty() => {
                widgets::one_line(ui, muted("A change is for all that use it."))
            }
            None => {
                widgets::one_line(ui, muted(format!("A change is for all: {}.", some_of(users))))
            }
        });
        *is_shared && !self.edits_for_all
    }

    /// The sheet that needs a copy of its own before the entry can change for it alone.
    fn sheet_to_copy_for(&mut self, list: List, name: &str) -> Option<String> {
        let sheet = self.opening_sheet()?;
        self.draft.borrow(&self.campaign.library, List::Sheets, &sheet);
        (!self.edits_for_all && self.draft.is_shared(&sheet, list, name)).then_some(sheet)
    }

    /// Returns the name under which the edited entry has gone into the draft.
    fn put(&mut self, list: List, name: &str, edited: Edited) -> String {
        if let Some(sheet) = self.sheet_to_copy_for(list, name) {
            let wanted = format!("{name} ({sheet})");
            let copy = self.draft.unused_name(list, &wanted, &self.campaign.library);
            self.draft.copy_for_sheet(&sheet, list, name, &copy);
            edited(&mut self.draft.document, &copy);
            self.follow_name(list, name, copy.clone());
            return copy;
        }
        if self.draft.layers().any(|layer| layer.index_of(list, name).is_some()) {
            edited(&mut self.draft.document, name);
        } else {
            let mut library = self.campaign.library.clone();
            edited(&mut library.document, name);
            self.draft.borrow(&library, list, name);
        }
        name.to_owned()
    }

    /// `wish` is from the form of `entry`, which is of `own_list`.
    fn grant(&mut self, own_list: List, entry: &str, wish: Wish) {
        let library = &self.campaign.library;
        match wish {
            Wish::Open(list, name) => {
                // What an entry of the campaign has may not be what that name means here.
                let mut with_entry = self.draft.clone();
                let renamed = with_entry.borrow(library, own_list, entry);
                let name = match renamed
                    .iter()
                    .find(|one| one.list == list && fold(&one.from) == fold(&name))
                {
                    Some(renamed) => {
                        self.draft = with_entry;
                        renamed.to.clone()
                    }
                    None => with_entry.spelling(list, &name),
                };
                self.trail.push(Focus::Entry(list, name));
            }
            Wish::Picture => self.ask_for_path(Errand::Picture),
            Wish::NewAction => {
                self.draft.borrow(library, List::Sheets, entry);
                let action = self.draft.new_action_for(entry, library);
                self.trail.push(Focus::Entry(List::Actions, action));
            }
            Wish::NewReaction(index) => {
                let action = self.draft.new_entry(List::Actions, library);
                let react = |status: &mut Status| {
                    let trigger = status.triggers.get_mut(index);
                    trigger.into_iter().for_each(|it| it.react = Some(action.clone()));
                };
                let edited = edit([&self.draft, library], entry, of!(statuses), react);
                edited.into_iter().for_each(|edited| _ = self.put(List::Statuses, entry, edited));
                self.trail.push(Focus::Entry(List::Actions, action));
            }
            Wish::Quick => {
                self.draft.borrow(library, List::Sheets, entry);
                let known = Vocabulary::new(&self.draft, library);
                let sheet = QuickSheet::of_sheet(&self.draft, entry, &known);
                self.dialog = sheet.map(|it| Dialog::Quick(Box::new(QuickForm::from_sheet(it))));
            }
            Wish::Traits => self.open_gallery(entry),
        }
    }

    fn entry_buttons(&mut self, ui: &mut Ui, list: List, name: &str, is_for_one_sheet: bool) {
        let own = self.draft.document.index_of(list, name);
        if is_for_one_sheet {
            ui.label(muted("A change here gives this sheet a copy of its own."));
        } else if own.is_none() {
            ui.label(muted("A change here makes this encounter's own version."));
        }
        ui.horizontal_wrapped(|ui| {
            if ui.button("Duplicate").clicked() {
                let library = &self.campaign.library;
                let copy = self.draft.unused_name(list, &format!("{name} copy"), library);
                self.draft.borrow(library, list, name);
                self.draft.copy_entry(list, name, &copy);
                self.follow_name(list, name, copy.clone());
                if self.opening_sheet().is_some() {
                    self.focus_on(Focus::Entry(list, copy));
                }
            }
            let Some(index) = own else { return };
            let label =
                if self.draft.is_built_in(list, name) { "Back to the built-in" } else { "Delete" };
            if !is_for_one_sheet && ui.button(label).clicked() {
                self.draft.remove_entry(list, index);
                self.canvas.tool = Tool::Select;
            }
        });
    }

    fn rename(&mut self, list: List, old: &str, new: String) {
        if let Err(fault) = self.draft.check_name(list, old, &new) {
            return self.messages.push(Err(fault));
        }
        if let Some(sheet) = self.sheet_to_copy_for(list, old).filter(|_| fold(old) != fold(&new)) {
            self.draft.copy_for_sheet(&sheet, list, old, &new);
        } else {
            self.draft.borrow(&self.campaign.library, list, old);
            let index = self.draft.copy_entry(list, old, old);
            if let Some(Err(fault)) = index.map(|index| self.draft.rename_entry(list, index, &new))
            {
                return self.messages.push(Err(fault));
            }
        }
        self.follow_name(list, old, new);
    }

    /// Turns the open form, and the tool that places its sheet, to another entry.
    pub(in crate::app::editor) fn follow_name(&mut self, list: List, old: &str, new: String) {
        if list == List::Sheets && self.canvas.tool == Tool::Place(old.to_owned()) {
            self.canvas.tool = Tool::Place(new.clone());
        }
        let old = Focus::Entry(list, old.to_owned());
        let open = self.trail.iter_mut().chain(self.form_id.as_mut().map(|(focus, _)| focus));
        open.filter(|focus| **focus == old)
            .for_each(|focus| *focus = Focus::Entry(list, new.clone()));
    }
}
