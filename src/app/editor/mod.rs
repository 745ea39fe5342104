//! The encounter editor. Its panels change the draft directly, and at the end of a frame whatever
//! has changed is noted for undo, checked, and simulated.

mod adventure;
mod campaign;
mod campaign_page;
mod canvas;
mod dialogs;
mod events;
mod eyes;
mod forms;
mod gallery;
mod history;
mod imports;
mod map_view;
mod meter;
mod palette;
mod proposal;
mod screen;
mod source;
#[cfg(test)]
mod tests;
mod top_bar;

use std::path::{Path, PathBuf};

use adventure::AdventurePage;
use bevy::prelude::Resource;
use bevy_egui::egui::{CentralPanel, Frame, Id, Panel, Ui};
use campaign::Campaign;
use dialogs::{Dialog, Then};
use forms::{Focus, Names};
use history::History;
use source::Source;

use crate::{
    app::{
        battle::Opening,
        scene::Viewport,
        ui::{folder::DataFolder, notices::Notices, theme, widgets},
    },
    scenario::{Draft, Review, edit::Plan},
};

pub use screen::{Closed, Open, plugin};
pub use source::orphans;

/// What the editor opens on.
#[derive(Clone, Debug)]
pub enum Start {
    Blank,
    /// A scenario, an adventure or a recovered draft.
    File(PathBuf),
    Draft(Box<Draft>),
    /// A blank encounter, with a new adventure open over it.
    Adventure,
}

/// What the editor asks of the app.
enum Exit {
    Play(Box<Opening>),
    Close,
    Quit,
}

#[derive(Resource)]
pub struct Editor {
    draft: Draft,
    history: History,
    source: Source,
    folder: DataFolder,
    campaign: Campaign,
    /// These three follow the draft.
    review: Review,
    plan: Plan,
    names: Names,
    meter: meter::Meter,
    reckoner: forms::Reckoner,
    /// The form that is open, last, and those that led to it.
    trail: Vec<Focus>,
    form_id: Option<(Focus, Id)>,
    sharing: Option<forms::Sharing>,
    /// A change to an entry that was opened from a sheet is for all that have the entry.
    edits_for_all: bool,
    palette: palette::Palette,
    canvas: canvas::Canvas,
    /// While the map's picture is being aligned.
    aligning: Option<imports::Aligning>,
    viewport: Viewport,
    eyes: eyes::Eyes,
    /// While there is one, the map shows it and the draft can't be changed.
    proposal: Option<proposal::Proposal>,
    dialog: Option<Dialog>,
    /// The file of the adventure that was last open.
    adventure: Option<PathBuf>,
    /// Good news and faults that are still to be shown.
    messages: Vec<Result<String, String>>,
    exit: Option<Exit>,
    saves_next: bool,
}

fn saved_words(path: &Path, backup: Option<PathBuf>) -> String {
    let kept =
        backup.map(|backup| format!(" What it held before is kept as {}.", backup.display()));
    format!("Saved as {}.{}", path.display(), kept.unwrap_or_default())
}

impl Editor {
    fn new(folder: DataFolder, start: Start) -> Self {
        let draft = Draft::blank();
        let mut campaign = Campaign::new(folder.clone());
        let mut editor = Self {
            messages: campaign.load().err().map(Err).into_iter().collect(),
            history: History::new(draft.clone()),
            source: Source::new(&draft, None),
            review: draft.review(),
            plan: draft.plan(),
            names: Names::default(),
            meter: meter::Meter::default(),
            reckoner: forms::Reckoner::default(),
            trail: Vec::new(),
            form_id: None,
            sharing: None,
            edits_for_all: false,
            palette: palette::Palette::default(),
            canvas: canvas::Canvas::default(),
            viewport: Viewport::default(),
            aligning: None,
            eyes: eyes::Eyes::default(),
            proposal: None,
            dialog: None,
            adventure: None,
            exit: None,
            saves_next: false,
            draft,
            campaign,
            folder,
        };
        editor.refresh();
        match start {
            Start::Blank => {}
            Start::Adventure => editor.open_adventure(None),
            Start::File(path) => editor.open(&path),
            Start::Draft(draft) => editor.begin(Draft::clone(&draft), Source::new(&draft, None)),
        }
        editor
    }

    /// Asks first if that would lose work.
    fn open(&mut self, path: &Path) {
        if crate::scenario::adventure::is_adventure(path) {
            return self.open_adventure(Some(path));
        }
        match Source::open(path, &self.folder) {
            Ok(opened) => self.leave_draft(Then::Open(Box::new(opened))),
            Err(error) => self.messages.push(Err(error.to_string())),
        }
    }

    /// With no `source`, a new one.
    fn open_adventure(&mut self, source: Option<&Path>) {
        let open = |source| AdventurePage::open(source, &self.folder);
        match source.map_or_else(|| Ok(AdventurePage::new(&self.folder)), open) {
            Ok(page) => self.dialog = Some(Dialog::Adventure(Box::new(page))),
            Err(error) => self.messages.push(Err(error.to_string())),
        }
    }

    /// The file that the draft was opened from or saved to.
    fn file(&self) -> Option<&Path> {
        self.source.path.as_deref()
    }

    /// Returns whether the window may close at once.
    pub fn ask_to_quit(&mut self) -> bool {
        if let Some(Dialog::Adventure(page)) = &mut self.dialog {
            page.flush();
        }
        self.leave_draft(Then::Quit);
        self.exit.take().is_some()
    }

    fn begin(&mut self, draft: Draft, source: Source) {
        self.history = History::new(draft.clone());
        self.draft = draft;
        self.source = source;
        self.trail.clear();
        self.aligning = None;
        self.canvas = canvas::Canvas::default();
        self.viewport = Viewport::default();
        self.meter = meter::Meter::default();
        self.eyes = eyes::Eyes::default();
        self.refresh();
    }

    fn refresh(&mut self) {
        self.review = self.draft.review();
        self.plan = self.draft.plan();
        self.names = Names::new(&self.draft, &self.campaign.library, &self.review.setup);
        self.sharing = None;
        self.eyes.refresh(&self.review);
        self.proposal = None;
        self.meter.restart(self.review.encounter.as_ref());
        self.source.keep_copy(&self.draft, &self.folder);
    }

    fn commit(&mut self, gesture: Option<Id>) {
        self.draft.borrow_from(&self.campaign.library);
        if self.history.follow(&self.draft, gesture) {
            self.refresh();
        }
    }

    fn go(&mut self, back: bool) {
        self.commit(None);
        self.draft = self.history.go(back);
        self.refresh();
    }

    fn focus_on(&mut self, focus: Focus) {
        self.trail = vec![focus];
    }

    fn watch_files(&mut self) {
        if self.source.have_libraries_changed(&self.draft) {
            let reread = self.draft.include(self.draft.document.include.clone());
            self.messages.push(
                reread
                    .map(|()| "An included library has changed, and is loaded again.".to_owned())
                    .map_err(|error| error.to_string()),
            );
            self.refresh();
        }

        match self.source.news() {
            None => {}
            Some(Ok(theirs)) if self.source.is_unsaved(&self.draft) => {
                self.dialog = Some(Dialog::Clash(Box::new(theirs)))
            }
            Some(Ok(theirs)) => self.reload(theirs),
            Some(Err(error)) => {
                self.source.diverge();
                self.source.keep_copy(&self.draft, &self.folder);
                self.messages.push(Err(format!(
                    "The file has changed, and can't be read. The editor keeps its own version, \
                     and saving keeps a backup of the file's.\n{error}"
                )));
            }
        }
    }

    fn reload(&mut self, theirs: Draft) {
        self.source.accept(&theirs);
        self.draft = theirs;
        self.messages
            .push(Ok("The file has changed, and is loaded again. Undo brings back what was here."
                .to_owned()));
    }

    fn show(&mut self, ui: &mut Ui, notices: &mut Notices) -> Option<Exit> {
        if self.dialog.is_none() {
            self.watch_files();
        }
        let width = ui.available_width();
        let is_free = self.proposal.is_none();
        widgets::panel(Panel::top("editor"), 48.0, 9)
            .show(ui, |ui| ui.add_enabled_ui(is_free, |ui| self.top_bar(ui)));
        widgets::panel(Panel::left("palette"), (width * 0.21).min(310.0), 10)
            .show(ui, |ui| ui.add_enabled_ui(is_free, |ui| self.palette(ui)));
        widgets::panel(Panel::right("form"), (width * 0.28).min(400.0), 10).show(ui, |ui| {
            if is_free {
                self.meter(ui);
                self.form(ui);
            } else {
                self.proposal_panel(ui);
            }
        });
        CentralPanel::default().frame(Frame::new().fill(theme::BACKDROP)).show(ui, |ui| {
            widgets::panel(Panel::top("view"), 34.0, 5)
                .show(ui, |ui| ui.add_enabled_ui(is_free, |ui| self.view_bar(ui)));
            self.problems(ui);
            if !self.align(ui) {
                self.canvas(ui);
            }
        });
        self.dialogs(ui.ctx());
        let typing = ui.memory(|memory| memory.focused()).filter(|_| ui.ctx().text_edit_focused());
        self.commit(if ui.input(|input| input.pointer.primary_down()) {
            Some(Id::new("drag"))
        } else {
            typing
        });
        for message in self.messages.drain(..) {
            match message {
                Ok(news) => notices.tell(news),
                Err(fault) => notices.warn(fault),
            }
        }
        notices.standing = self
            .source
            .fault()
            .map(|fault| format!("This draft wouldn't outlive a crash. {fault}"));
        self.exit.take()
    }
}
