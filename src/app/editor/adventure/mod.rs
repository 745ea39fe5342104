//! Making an adventure: its stages and ways beside a live meter. Each change is saved as it is made.

mod forms;

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use bevy_egui::egui::{Button, Panel, ScrollArea, Ui, vec2};

use crate::{
    app::{
        study::{
            findings,
            road::{self, Look},
            simulator::usual_batch,
        },
        ui::{
            folder::DataFolder,
            job::Job,
            path_prompt::{Answer, PathPrompt},
            theme,
            widgets::{self, bold, muted},
        },
    },
    files::{self, Seen},
    modes::adventure::{Outlook, Rehearsal, rehearse},
    platform::{Background, Platform, Storage},
    scenario::{
        self, LoadError, Problem,
        adventure::{Adventure, Itinerary, Manuscript, Stage},
    },
    sim::Batch,
    words::{count, percent},
};

const RUNS: u64 = 200;
const MOST_UNDONE: usize = 200;

/// What checking and simulating have found so far.
#[derive(Clone, Default)]
struct Reading {
    adventure: Option<Arc<Adventure>>,
    problems: Vec<Problem>,
    outlook: Option<Outlook>,
}

pub enum Wish {
    Close,
    /// Opens a stage's scenario in the editor.
    Edit(PathBuf),
}

pub struct AdventurePage {
    written: Itinerary,
    /// The last is what the file holds.
    history: Vec<Itinerary>,
    /// It has none until it has a stage.
    file: Option<Seen>,
    /// Where its paths start from.
    folder: PathBuf,
    data: DataFolder,
    /// The stage whose form is open. With none, it is the adventure's own.
    selected: Option<usize>,
    /// Asks for a scenario to add, or else for the party.
    prompt: Option<(PathPrompt, bool)>,
    reading: Reading,
    job: Option<Job<Reading>>,
    fault: Option<String>,
}

/// All but its words, which no battle depends on.
fn played(written: &Itinerary) -> Itinerary {
    let stage =
        |stage: &Stage| Stage { story: String::new(), after: String::new(), ..stage.clone() };
    Itinerary {
        name: String::new(),
        story: String::new(),
        stages: written.stages.iter().map(stage).collect(),
        ..written.clone()
    }
}

impl AdventurePage {
    pub fn new(data: &DataFolder) -> Self {
        let written = Itinerary { name: "New adventure".to_owned(), ..Itinerary::default() };
        Self::of(written, data.scenarios(), None, data)
    }

    /// A built-in one is copied at its first change.
    pub fn open(source: &Path, data: &DataFolder) -> Result<Self, LoadError> {
        let file = Platform::is_file(source).then(|| Seen::now(source));
        let Manuscript { written, folder, .. } = Manuscript::open(source)?;
        let folder = if file.is_some() { folder } else { data.scenarios() };
        Ok(Self::of(written, folder, file, data))
    }

    fn of(written: Itinerary, folder: PathBuf, file: Option<Seen>, data: &DataFolder) -> Self {
        let mut page = Self {
            history: vec![written.clone()],
            written,
            file,
            folder,
            data: data.clone(),
            selected: None,
            prompt: None,
            reading: Reading::default(),
            job: None,
            fault: None,
        };
        page.measure();
        page
    }

    fn measure(&mut self) {
        let (written, folder) = (self.written.clone(), self.folder.clone());
        let batch = usual_batch(Platform::battles_for_estimate(RUNS));
        self.job = Some(Job::in_stages(move |progress, publish| {
            let adventure = match written.resolve(&folder) {
                Ok(adventure) => Arc::new(adventure),
                Err(problems) => return publish(Reading { problems, ..Reading::default() }),
            };
            let reading = Reading { adventure: Some(Arc::clone(&adventure)), ..Reading::default() };
            publish(reading.clone());
            let tell = |outlook| publish(Reading { outlook: Some(outlook), ..reading.clone() });
            match rehearse(&Rehearsal::of(adventure), &Batch { progress, ..batch }, Some(&tell)) {
                Ok(outlook) => tell(outlook),
                Err(cause) => {
                    let problems = vec![Problem { path: Default::default(), cause }];
                    publish(Reading { problems, ..reading.clone() });
                }
            }
        }));
    }

    fn save(&mut self) {
        if self.file.is_none() && self.written.stages.is_empty() {
            return;
        }
        let unused = || files::unused_path(&self.folder, &self.written.name, "ron");
        let path = self.file.as_ref().map_or_else(unused, |file| file.path.clone());
        let saved = files::write_atomically(&path, self.written.text_for(&path).as_bytes());
        self.fault = saved.err().map(|fault| fault.to_string());
        self.file = Some(Seen::now(&path));
    }

    /// Takes in what a text editor has written. A file that can't be read is left alone, and changes
    /// made here then go to a new one.
    fn follow_file(&mut self) {
        let Some(path) =
            self.file.as_ref().filter(|file| file.has_changed()).map(|file| file.path.clone())
        else {
            return;
        };
        self.file = Some(Seen::now(&path));
        match Manuscript::open(&path) {
            Ok(theirs) => {
                self.written = theirs.written;
                self.history.push(self.written.clone());
                self.measure();
            }
            Err(error) => {
                self.fault = Some(format!(
                    "The file can't be read, so changes will go to a new one. {error}"
                ));
                self.file = None;
            }
        }
    }

    /// What is being typed or dragged is kept once it is let go.
    fn commit(&mut self, is_settled: bool) {
        let Some(last) = self.history.last().filter(|last| is_settled && **last != self.written)
        else {
            return;
        };
        let is_the_same_game = played(last) == played(&self.written);
        self.history.push(self.written.clone());
        self.history.drain(..self.history.len().saturating_sub(MOST_UNDONE));
        self.save();
        if !is_the_same_game {
            self.measure();
        }
    }

    fn undo(&mut self) {
        self.history.pop();
        self.history.last().into_iter().for_each(|last| self.written.clone_from(last));
        self.save();
        self.measure();
    }

    pub fn file(&self) -> Option<&Path> {
        self.file.as_ref().map(|file| file.path.as_path())
    }

    /// Keeps what is being typed.
    pub fn flush(&mut self) {
        self.commit(true);
    }

    pub fn show(&mut self, ui: &mut Ui) -> Option<Wish> {
        if let Some((prompt, is_for_a_stage)) = &mut self.prompt {
            match (prompt.show(ui), *is_for_a_stage) {
                (Answer::Open, _) => return None,
                (Answer::Cancelled, _) => {}
                (Answer::Chosen(path), true) => {
                    self.add_stage(files::relative(&path, &self.folder))
                }
                (Answer::Chosen(path), false) => {
                    self.written.party = Some(files::relative(&path, &self.folder))
                }
            }
            self.prompt = None;
        }
        self.follow_file();
        if let Some(job) = &mut self.job {
            job.poll().take().into_iter().for_each(|reading| self.reading = reading);
            if !job.is_done() {
                ui.ctx().request_repaint_after_secs(0.1);
            }
        }
        self.selected.take_if(|stage| *stage >= self.written.stages.len());
        let size = (ui.ctx().content_rect().size() - vec2(70.0, 60.0))
            .clamp(vec2(100.0, 100.0), vec2(1300.0, 900.0));
        ui.set_min_size(size);
        ui.set_max_size(size);
        let closes = self.heading(ui);
        let mut wish = None;
        widgets::panel(Panel::left("stages"), 0.21 * size.x, 6).show(ui, |ui| self.stage_list(ui));
        widgets::panel(Panel::right("stage form"), 0.31 * size.x, 8).show(ui, |ui| {
            ScrollArea::vertical()
                .id_salt(self.selected)
                .auto_shrink(false)
                .show(ui, |ui| wish = self.form(ui));
        });
        ScrollArea::vertical().id_salt("meter").auto_shrink(false).show(ui, |ui| self.meter(ui));
        let is_held =
            ui.ctx().text_edit_focused() || ui.input(|input| input.pointer.primary_down());
        self.commit(!is_held || closes || wish.is_some());
        wish.or(closes.then_some(Wish::Close))
    }

    /// Returns whether the page is to close.
    fn heading(&mut self, ui: &mut Ui) -> bool {
        let (words, colour) = match (&self.fault, &self.file) {
            (Some(fault), _) => (fault.clone(), theme::BAD),
            (None, Some(file)) => {
                (format!("Each change is saved to {}", file.path.display()), theme::MUTED)
            }
            (None, None) => {
                ("It is saved among your scenarios as you change it.".to_owned(), theme::MUTED)
            }
        };
        let title = bold(&self.written.name, 20.0);
        let mut closes = false;
        let left = |ui: &mut Ui| {
            widgets::one_line(ui, title);
            widgets::one_line(ui, muted(words).color(colour));
        };
        widgets::split_row(ui, left, |ui| {
            closes = ui.button("Close").clicked();
            if ui.add_enabled(self.history.len() > 1, Button::new("Undo")).clicked() {
                self.undo();
            }
        });
        closes
    }

    /// A stage's name, also while the adventure has problems.
    fn stage_name(&self, index: usize) -> String {
        let stage = &self.written.stages[index];
        if stage.name.trim().is_empty() {
            let known = self.reading.adventure.as_ref().filter(|it| {
                it.written.stages.get(index).is_some_and(|it| it.scenario == stage.scenario)
            });
            return known
                .map_or(stage.scenario.clone(), |adventure| adventure.legs[index].name.clone());
        }
        stage.name.clone()
    }

    fn add_stage(&mut self, scenario: String) {
        let title = self
            .written
            .draft_of(&scenario, &self.folder)
            .map(|it| it.document.name)
            .unwrap_or_default();
        let title = if title.trim().is_empty() { "Stage".to_owned() } else { title };
        let taken: Vec<_> =
            (0..self.written.stages.len()).map(|it| scenario::fold(&self.stage_name(it))).collect();
        let mut names =
            [title.clone()].into_iter().chain((2_u32..).map(|number| format!("{title} {number}")));
        let name = names.find(|name| !taken.contains(&scenario::fold(name))).unwrap_or_default();
        self.selected = Some(self.written.stages.len());
        self.written.stages.push(Stage { name, scenario, ..Stage::default() });
    }

    fn stage_list(&mut self, ui: &mut Ui) {
        widgets::compact(ui);
        ui.selectable_value(&mut self.selected, None, "The whole adventure");
        widgets::heading(ui, "Stages");
        let stages = self.written.stages.len();
        ui.menu_button("Add a stage", |ui| {
            ScrollArea::vertical().max_height(420.0).show(ui, |ui| {
                if ui.button("From a file…").clicked() {
                    self.prompt = Some((
                        PathPrompt::new("Add a scenario", &["ron"], false, &self.folder),
                        true,
                    ));
                }
                widgets::heading(ui, "Your scenarios");
                for path in files::list(&self.data.scenarios(), "ron") {
                    let is_this = self.file.as_ref().is_some_and(|file| file.path == path);
                    if !is_this
                        && ui
                            .button(path.file_stem().unwrap_or_default().to_string_lossy())
                            .clicked()
                    {
                        self.add_stage(files::relative(&path, &self.folder));
                    }
                }
                widgets::heading(ui, "Built in");
                for entry in
                    scenario::BUILT_IN.iter().filter(|entry| ui.button(entry.name).clicked())
                {
                    self.add_stage(entry.name.to_owned());
                }
            });
            // A key, unlike a click, would leave it open.
            if self.written.stages.len() > stages {
                ui.close();
            }
        });
        ScrollArea::vertical().id_salt("stages").auto_shrink(false).show(ui, |ui| {
            for index in 0..self.written.stages.len() {
                let label = format!("{}. {}", index + 1, self.stage_name(index));
                if ui
                    .add(Button::selectable(self.selected == Some(index), label).truncate())
                    .clicked()
                {
                    self.selected = Some(index);
                }
            }
        });
    }

    fn meter(&mut self, ui: &mut Ui) {
        let Reading { adventure, problems, outlook } = &self.reading;
        if self.written.stages.is_empty() {
            ui.label(muted(
                "Add scenarios as stages. The first one's heroes go through them all, in order.",
            ));
            return;
        }
        for Problem { path, cause } in problems {
            let button = Button::new(muted(format!("Problem: {cause}")).color(theme::BAD))
                .frame(false)
                .wrap();
            if ui.add(button).clicked() {
                self.selected = path.entry().filter(|it| it.0 == "stages").map(|it| it.1);
            }
        }
        let Some(adventure) = adventure else { return };
        widgets::card(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 3.0;
            let Some(outlook) = outlook else {
                ui.label(muted("Simulating…"));
                return;
            };
            ui.label(
                bold(format!("{} get through", percent(outlook.completed)), 22.0)
                    .color(theme::GOLD),
            );
            widgets::meter(ui, outlook.completed, ui.available_width(), theme::GOLD);
            let [low, high] = outlook.interval.map(percent);
            ui.label(muted(format!(
                "Likely {low} to {high} · {} · no retries",
                count(outlook.runs, "run", "runs")
            )));
            outlook.conclusion.iter().skip(1).take(1).for_each(|sentence| _ = ui.label(sentence));
        });
        let look = |stage: usize| Look {
            colour: Some(if self.selected == Some(stage) { theme::ACCENT } else { theme::TEXT }),
            badge: outlook
                .iter()
                .map(|it| &it.stages[stage])
                .filter(|it| it.reached > 0)
                .map(|it| percent(it.win_rate))
                .collect(),
        };
        self.selected = road::show(ui, adventure, &[], look).or(self.selected);
        outlook
            .iter()
            .flat_map(|it| it.page().charts)
            .for_each(|chart| findings::chart(ui, &chart));
    }
}
