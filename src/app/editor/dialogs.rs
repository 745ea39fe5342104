//! The editor's dialogs, and the errands with files that they lead to.

use std::path::Path;

use bevy_egui::egui::{Align2, Context, Ui, vec2};
use strum::VariantArray;

use super::{
    Editor, Exit, adventure,
    campaign::Transfer,
    campaign_page::CampaignPage,
    forms::{Focus, QuickForm},
    gallery::Gallery,
    imports::Import,
    proposal::Proposal,
    saved_words,
    source::Source,
};
use crate::{
    app::{
        battle::Opening,
        scene::exports,
        study::{
            rules_panel::RulesPanel,
            simulator::{Simulator, Wish},
        },
        ui::{
            path_prompt::{Answer, PathPrompt},
            pictures,
            question::{Question, Reply},
            widgets::{self, footer, modal, muted, scrolling},
        },
    },
    battle::Battle,
    dice::fresh_seed,
    files,
    scenario::{
        BUILT_IN, Draft, Preset,
        edit::{Landscape, List},
        format::Rules,
    },
    words::{names, stat_blocks},
};

/// What is to happen once the draft is saved or given up.
pub enum Then {
    Close,
    Quit,
    Open(Box<(Draft, Source)>),
}

/// What a path is asked for.
pub enum Errand {
    Open,
    Save(Option<Then>),
    Map,
    StatBlocks,
    Picture,
    Include,
}

pub enum Dialog {
    New,
    Path(Box<PathPrompt>, Errand),
    Unsaved(Then),
    /// What the file holds now.
    Clash(Box<Draft>),
    Transfer(Question, Transfer),
    /// With the rules as they were when it opened, and the changes since.
    Rules(Box<(RulesPanel, Rules, Preset)>),
    Simulator(Box<Simulator>),
    Import(Box<Import>),
    Quick(Box<QuickForm>),
    Traits(Gallery),
    Campaign(CampaignPage),
    Adventure(Box<adventure::AdventurePage>),
}

impl Dialog {
    /// Whether Esc and a click beside it leave it open, since those would lose something.
    fn needs_an_answer(&self) -> bool {
        matches!(self, Self::Clash(_) | Self::Adventure(_))
            || matches!(self, Self::Quick(form) if form.has_work())
    }
}

/// Returns which of `labels` was pressed. The first is the main one.
fn choice(ui: &mut Ui, title: &str, words: &str, labels: &[&str]) -> Option<usize> {
    ui.set_width(440.0);
    ui.heading(title);
    ui.label(words);
    let mut other = None;
    let is_main = footer(ui, labels[0], |ui| {
        (1..labels.len())
            .filter(|&index| ui.button(labels[index]).clicked())
            .for_each(|index| other = Some(index))
    });
    other.or(is_main.then_some(0))
}

impl Editor {
    pub(super) fn leave_draft(&mut self, then: Then) {
        match self.source.is_unsaved(&self.draft) {
            true => self.dialog = Some(Dialog::Unsaved(then)),
            false => self.go_on(then),
        }
    }

    fn go_on(&mut self, then: Then) {
        self.source.discard_copy();
        match then {
            Then::Close => self.exit = Some(Exit::Close),
            Then::Quit => self.exit = Some(Exit::Quit),
            Then::Open(opened) => self.begin(opened.0, opened.1),
        }
    }

    pub(super) fn save(&mut self, then: Option<Then>) {
        match self.source.path.clone() {
            Some(path) => self.run_errand(Errand::Save(then), &path),
            None => self.ask_for_path(Errand::Save(then)),
        }
    }

    pub(super) fn ask_for_path(&mut self, errand: Errand) {
        let folder = self
            .source
            .path
            .as_deref()
            .and_then(Path::parent)
            .map_or(self.folder.scenarios(), Path::to_owned);
        let named = |folder: &Path, extension| {
            files::unused_path(folder, &self.review.setup.name, extension)
        };
        let prompt = match errand {
            Errand::Open => PathPrompt::new("Open a scenario", &["ron"], false, &folder),
            Errand::Include => PathPrompt::new("Include a library", &["ron"], false, &folder),
            Errand::Picture => PathPrompt::new(
                "A picture for the token",
                files::picture::EXTENSIONS,
                false,
                &folder,
            ),
            Errand::Save(_) => {
                PathPrompt::new("Save the scenario", &["ron"], true, &named(&folder, "ron"))
            }
            Errand::Map => PathPrompt::new(
                "Export the map",
                &["png"],
                true,
                &named(&self.folder.exports(), "png"),
            ),
            Errand::StatBlocks => PathPrompt::new(
                "Export the stat blocks",
                &["html"],
                true,
                &named(&self.folder.exports(), "html"),
            ),
        };
        self.dialog = Some(Dialog::Path(Box::new(prompt), errand));
    }

    fn run_errand(&mut self, errand: Errand, path: &Path) {
        let write = |bytes: Vec<u8>| {
            files::Destination::confirmed(path)
                .write(&bytes)
                .map(|()| saved_words(path, None))
                .map_err(|error| error.to_string())
        };
        match errand {
            Errand::Open => self.open(path),
            Errand::Picture => self.take_picture(path),
            Errand::Map => self.messages.push(exports::map_png(&self.review.setup).and_then(write)),
            Errand::StatBlocks => self.messages.push(write(
                stat_blocks::page(&Battle::new(self.review.setup.clone())).into_bytes(),
            )),
            Errand::Include => self
                .messages
                .extend(self.draft.include_file(path).err().map(|error| Err(error.to_string()))),
            Errand::Save(_) if self.draft.includes_file(path) => self
                .messages
                .push(Err(format!("{} is a library that this scenario includes.", path.display()))),
            Errand::Save(then) => match self.save_with_picture(path) {
                Ok(backup) => {
                    self.messages.push(Ok(saved_words(path, backup)));
                    then.into_iter().for_each(|then| self.go_on(then));
                }
                Err(error) => self.messages.push(Err(error.to_string())),
            },
        }
    }

    pub(super) fn take_picture(&mut self, path: &Path) {
        let Some(Focus::Entry(List::Sheets, sheet)) = self.trail.last() else {
            return self
                .messages
                .push(Err("Open a sheet first, and then give it the picture.".to_owned()));
        };
        match pictures::import(path, &pictures::folder_in(&self.folder.0)) {
            Ok(name) => {
                self.draft.borrow(&self.campaign.library, List::Sheets, sheet);
                let own = self.draft.own_sheet(sheet);
                own.into_iter().for_each(|sheet| sheet.picture = Some(name.clone()));
            }
            Err(fault) => self.messages.push(Err(fault)),
        }
    }

    pub(super) fn ask_before(&mut self, transfer: Transfer, question: Question) {
        self.dialog = Some(Dialog::Transfer(question, transfer));
    }

    pub(super) fn open_rules(&mut self) {
        let panel = RulesPanel::new(Preset::folder_in(&self.folder.0));
        self.dialog = Some(Dialog::Rules(Box::new((
            panel,
            self.draft.document.rules.clone(),
            Preset::default(),
        ))));
    }

    pub(super) fn dialogs(&mut self, ctx: &Context) {
        let Some(dialog) = self.dialog.take() else { return };
        let name = match dialog {
            Dialog::New => "new",
            Dialog::Path(..) => "path",
            Dialog::Unsaved(_) | Dialog::Clash(_) => "question",
            Dialog::Transfer(..) => "namesake",
            Dialog::Rules(_) => "switches",
            Dialog::Simulator(_) => "simulator",
            Dialog::Import(_) => "import",
            Dialog::Quick(_) => "quick sheet",
            Dialog::Traits(_) => "traits",
            Dialog::Campaign(_) => "campaign",
            Dialog::Adventure(_) => "adventure",
        };
        let mut frame = modal(name);
        // These grow and shrink with what is typed, and the field must stay where it is.
        if matches!(dialog, Dialog::Quick(_) | Dialog::Campaign(_)) {
            let top = (ctx.content_rect().height() / 2.0 - 345.0).max(10.0);
            frame.area = frame.area.anchor(Align2::CENTER_TOP, vec2(0.0, top));
        }
        let shown = frame.show(ctx, |ui| self.dialog(ui, dialog));
        let is_dismissed = shown.should_close();
        // One that has ended may have opened the next.
        let open = shown.inner.filter(|dialog| !is_dismissed || dialog.needs_an_answer());
        self.dialog = self.dialog.take().or(open);
    }

    /// Returns the dialog if it is still open.
    fn dialog(&mut self, ui: &mut Ui, dialog: Dialog) -> Option<Dialog> {
        match dialog {
            Dialog::New => return self.new_draft(ui).then_some(Dialog::New),
            Dialog::Quick(mut form) => {
                return self.quick_form(ui, &mut form).then_some(Dialog::Quick(form));
            }
            Dialog::Traits(mut gallery) => {
                return self.gallery(ui, &mut gallery).then_some(Dialog::Traits(gallery));
            }
            Dialog::Campaign(mut page) => {
                return self.campaign_page(ui, &mut page).then_some(Dialog::Campaign(page));
            }
            Dialog::Adventure(mut page) => {
                let Some(wish) = page.show(ui) else { return Some(Dialog::Adventure(page)) };
                self.adventure = page.file().map(ToOwned::to_owned);
                if let adventure::Wish::Edit(scenario) = wish {
                    self.open(&scenario);
                }
            }
            Dialog::Path(mut prompt, errand) => match prompt.show(ui) {
                Answer::Open => return Some(Dialog::Path(prompt, errand)),
                Answer::Chosen(path) => self.run_errand(errand, &path),
                Answer::Cancelled => {}
            },
            Dialog::Unsaved(then) => {
                let words = format!("{} has changes that aren't saved.", self.review.setup.name);
                match choice(ui, "Save it first?", &words, &["Save it", "Discard", "Cancel"]) {
                    None => return Some(Dialog::Unsaved(then)),
                    Some(0) => self.save(Some(then)),
                    Some(1) => self.go_on(then),
                    Some(_) => {}
                }
            }
            Dialog::Clash(theirs) => {
                let words = "You have unsaved changes here too. Neither is lost: if you keep \
                             yours, saving makes a backup of the file, and if you load the file, \
                             Undo brings yours back.";
                match choice(ui, "The file has changed", words, &["Keep mine", "Load the file"]) {
                    None => return Some(Dialog::Clash(theirs)),
                    Some(0) => self.source.diverge(),
                    Some(_) => self.reload(*theirs),
                }
            }
            Dialog::Transfer(question, transfer) => match question.show(ui) {
                Reply::Open => return Some(Dialog::Transfer(question, transfer)),
                Reply::Chosen(choice) => self.transfer(transfer, Some((question, choice))),
                Reply::Cancelled => {}
            },
            Dialog::Import(import) => {
                return self
                    .import_dialog(ui, *import)
                    .map(|import| Dialog::Import(Box::new(import)));
            }
            Dialog::Rules(mut open) => {
                let (panel, before, changes) = &mut *open;
                if let Some(wanted) = panel.show(ui, &self.review.setup.rules, changes) {
                    panel.settle(self.draft.set_rules(before, &wanted).map(|()| *changes = wanted));
                }
                return (!footer(ui, "Done", |_| {})).then_some(Dialog::Rules(open));
            }
            Dialog::Simulator(mut simulator) => {
                let size = (ui.ctx().content_rect().size() - vec2(90.0, 80.0))
                    .clamp(vec2(100.0, 100.0), vec2(1100.0, 760.0));
                ui.set_min_size(size);
                ui.set_max_size(size);
                match simulator.show(ui) {
                    Some(Wish::Close) => return None,
                    Some(Wish::Adopt(draft)) => {
                        self.canvas = Default::default();
                        self.aligning = None;
                        self.proposal = Some(Proposal::new(&self.review.setup, *draft, simulator));
                        return None;
                    }
                    Some(Wish::Watch(record)) => {
                        self.exit = Some(Exit::Play(Box::new(Opening::watch(*record))))
                    }
                    None => {}
                }
                return Some(Dialog::Simulator(simulator));
            }
        }
        None
    }

    /// Returns whether it is still open.
    fn new_draft(&mut self, ui: &mut Ui) -> bool {
        let mut chosen = None;
        let mut makes_adventure = false;
        ui.set_width(520.0);
        ui.heading("A new encounter");
        scrolling(ui, |ui| {
            widgets::heading(ui, "On an empty or a generated map");
            ui.horizontal_wrapped(|ui| {
                chosen = ui.button("Blank").clicked().then(Draft::blank);
                for landscape in Landscape::VARIANTS
                    .iter()
                    .copied()
                    .filter(|landscape| ui.button(names::variant(&landscape)).clicked())
                {
                    chosen.insert(Draft::blank()).generate_map(landscape, fresh_seed());
                }
            });
            widgets::heading(ui, "From a built-in scenario");
            ui.horizontal_wrapped(|ui| {
                for entry in BUILT_IN.iter().filter(|entry| ui.button(entry.name).clicked()) {
                    chosen = Draft::parse(entry.name, entry.text, None).ok();
                }
            });
            makes_adventure = ui.button("An adventure, of several scenarios").clicked();
            ui.label(muted("To start from a file of your own, open it and use Save as."));
        });
        let is_open = !footer(ui, "Cancel", |_| {}) && chosen.is_none() && !makes_adventure;
        if makes_adventure {
            self.open_adventure(None);
        }
        if let Some(draft) = chosen {
            let source = Source::new(&draft, None);
            self.leave_draft(Then::Open(Box::new((draft, source))));
        }
        is_open
    }
}
