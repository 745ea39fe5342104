//! A run's page: the party, the map, and the decision that it is waiting for.

use bevy_egui::egui::{Color32, RichText, ScrollArea, Ui};

use super::{preparation::Preparation, rewards::Spoils};
use crate::{
    app::{
        battle::Opening,
        menu::Pick,
        study::road::{self, Look},
        ui::{
            art::Art,
            folder::DataFolder,
            theme,
            widgets::{self, bold, muted},
        },
    },
    files::Seen,
    modes::adventure::{Bookmark, Grade, Journey, Phase, Run, goal_words},
    record::Record,
    scenario::adventure::Rest,
    words::count,
};

pub struct Travel {
    journey: Journey,
    file: Seen,
    /// What the present decision needs, once it has been worked out.
    preparation: Option<Result<Preparation, String>>,
    spoils: Option<Spoils>,
    pub fault: Option<String>,
}

fn story(ui: &mut Ui, text: &str) {
    if !text.is_empty() {
        ui.label(RichText::new(text).size(15.0).italics());
    }
}

fn grade_line(ui: &mut Ui, grade: Grade) {
    ui.horizontal_wrapped(|ui| {
        ui.label(bold(format!("Grade {}", grade.letter()), 22.0).color(theme::GOLD));
        ui.label(muted(format!("Won in round {}", grade.rounds)));
        for (test, is_passed) in grade.marks() {
            let (sign, colour) =
                if is_passed { ("✔", theme::GOOD) } else { ("×", theme::MUTED) };
            ui.label(RichText::new(format!("{sign} {test}")).color(colour));
        }
    });
}

impl Travel {
    pub fn new(journey: Journey, file: Seen) -> Self {
        Self { journey, file, preparation: None, spoils: None, fault: None }
    }

    fn change(&mut self, step: impl FnOnce(&mut Journey)) {
        step(&mut self.journey);
        self.fault = self.journey.save(&self.file.path).err().map(|fault| fault.to_string());
        self.file = Seen::now(&self.file.path);
        self.spoils = None;
        if self.journey.run.phase != Phase::Preparing {
            self.preparation = None;
        }
    }

    pub fn note(&mut self, record: &Record) {
        self.change(|journey| _ = journey.note(record));
    }

    /// Returns what leads out of the menu, and whether the page is to close.
    pub fn show(&mut self, ui: &mut Ui, folder: &DataFolder) -> (Option<Pick>, bool) {
        if self.file.has_changed() {
            let file = Seen::now(&self.file.path);
            let Some(Ok(journey)) = Bookmark::load(&file.path).ok().flatten().map(|it| it.open())
            else {
                return (None, true);
            };
            *self = Self::new(journey, file);
        }
        let closes = self.heading(ui);
        if self.journey.run.phase == Phase::Preparing {
            return (self.prepare(ui).then(|| self.fight(folder)).flatten(), closes);
        }
        let shown = ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            self.map(ui);
            party(ui, &self.journey.run);
            ui.add_space(6.0);
            self.decision(ui, folder)
        });
        (shown.inner, closes)
    }

    fn heading(&self, ui: &mut Ui) -> bool {
        let Journey { adventure, run } = &self.journey;
        let title = match run.phase {
            Phase::Preparing | Phase::Fighting => &adventure.legs[run.stage].name,
            _ => adventure.name(),
        };
        let mut closes = false;
        widgets::split_row(
            ui,
            |ui| _ = widgets::one_line(ui, bold(title, 24.0)),
            |ui| {
                closes = ui.button("All adventures").on_hover_text("This run is saved").clicked();
                let strict = if run.is_strict { "Strict · " } else { "" };
                let won = count(run.victories.len() as u64, "stage", "stages");
                ui.label(muted(format!(
                    "{strict}{won} won · {} · seed {}",
                    count(run.defeats, "defeat", "defeats"),
                    run.seed
                )));
            },
        );
        closes
    }

    fn map(&mut self, ui: &mut Ui) {
        let Journey { adventure, run } = &self.journey;
        let mut travelled: Vec<_> = run.victories.iter().map(|victory| victory.stage).collect();
        travelled.push(run.stage);
        let is_open = |stage| {
            run.phase == Phase::Travelling && adventure.legs[run.stage].next.contains(&stage)
        };
        let look = |stage| match run.victories.iter().rfind(|victory| victory.stage == stage) {
            _ if is_open(stage) => Look { colour: Some(theme::ACCENT), badge: "Next".to_owned() },
            Some(won) => Look {
                colour: Some(theme::GOLD),
                badge: won.grade.map_or("Won", Grade::letter).to_owned(),
            },
            None if stage == run.stage => {
                Look { colour: Some(theme::ACCENT), badge: "Here".to_owned() }
            }
            None => Look::default(),
        };
        if let Some(to) =
            road::show(ui, adventure, &travelled, look).filter(|&stage| is_open(stage))
        {
            self.change(|Journey { adventure, run }| run.travel(adventure, to));
        }
    }

    /// Returns whether the battle is to start.
    fn prepare(&mut self, ui: &mut Ui) -> bool {
        let preparation = match self
            .preparation
            .get_or_insert_with(|| Preparation::new(&self.journey))
        {
            Ok(preparation) => preparation,
            Err(cause) => {
                ui.label(muted(format!("This stage can't be played: {cause}.")).color(theme::BAD));
                return false;
            }
        };
        let (placed, starts) = preparation.show(ui, &self.journey);
        if let Some((member, at)) = placed {
            self.change(|Journey { adventure, run }| _ = run.place(adventure, member, at));
            self.preparation.iter_mut().flatten().for_each(|it| it.follow(&self.journey));
        }
        if starts {
            self.change(|journey| journey.run.begin());
        }
        starts
    }

    /// A battle that was left goes on from where it stood.
    fn fight(&mut self, folder: &DataFolder) -> Option<Pick> {
        let bookmark = self.journey.bookmark();
        let mut begun = folder.shelf().entries().into_iter().filter(|entry| {
            entry.is_autosave
                && entry.summary.as_ref().is_ok_and(|it| it.title == bookmark.stage_name())
        });
        let left = begun.find_map(|entry| {
            let file = Seen::now(&entry.path);
            Some((Record::load(&entry.path).ok()?.record, file))
                .filter(|(record, _)| bookmark.is_fight(&record.terms))
        });
        match left {
            Some((record, _)) if record.battle().outcome().is_some() => {
                self.note(&record);
                None
            }
            Some((record, file)) => {
                Some(Pick::Play(Box::new(Opening { file: Some(file), ..Opening::play(record) })))
            }
            None => {
                self.journey.fight().map_err(|cause| self.fault = Some(cause)).ok().map(Pick::begin)
            }
        }
    }

    fn decision(&mut self, ui: &mut Ui, folder: &DataFolder) -> Option<Pick> {
        let Journey { adventure, run } = &self.journey;
        let stage = &adventure.written.stages[run.stage];
        let name = &adventure.legs[run.stage].name;
        if matches!(run.phase, Phase::Choosing { .. } | Phase::Travelling | Phase::Finished) {
            run.victories
                .last()
                .and_then(|it| it.grade)
                .into_iter()
                .for_each(|grade| grade_line(ui, grade));
            story(ui, &stage.after);
        }
        match run.phase {
            Phase::Preparing => {}
            Phase::Fighting => {
                ui.label(format!("The battle at {name} is under way."));
                return ui
                    .add(widgets::primary("Play on"))
                    .clicked()
                    .then(|| self.fight(folder))?;
            }
            Phase::Choosing { .. } => {
                let spoils = self.spoils.get_or_insert_with(|| Spoils::new(run));
                match spoils.show(ui, run)? {
                    Some((reward, member)) => {
                        self.change(|journey| _ = journey.run.take(&reward, member))
                    }
                    None => self.change(|journey| journey.run.decline()),
                }
            }
            Phase::Travelling => {
                let to = self.ways(ui)?;
                self.change(|Journey { adventure, run }| run.travel(adventure, to));
            }
            Phase::Defeated if run.is_strict => {
                _ = ui.label(bold(format!("The run ends at {name}."), 22.0).color(theme::BAD))
            }
            Phase::Defeated => {
                ui.label(bold(format!("Beaten at {name}"), 22.0).color(theme::BAD));
                ui.label(muted(
                    "The party is as it was before the battle, and the dice will be new.",
                ));
                if ui.add(widgets::primary("Try again")).clicked() {
                    self.change(|journey| journey.run.retry());
                }
            }
            Phase::Finished => {
                let how = if run.defeats == 0 {
                    "without a defeat".to_owned()
                } else {
                    format!("after {}", count(run.defeats, "defeat", "defeats"))
                };
                ui.label(
                    bold(format!("{} is finished, {how}.", adventure.name()), 22.0)
                        .color(theme::GOOD),
                );
            }
        }
        None
    }

    fn ways(&self, ui: &mut Ui) -> Option<usize> {
        let Journey { adventure, run } = &self.journey;
        let next = &adventure.legs[run.stage].next;
        widgets::heading(ui, if next.len() > 1 { "Pick your way" } else { "The way on" });
        let mut picked = None;
        for row in next.chunks(2) {
            widgets::columns(ui, |columns: &mut [Ui; 2]| {
                for (ui, &to) in columns.iter_mut().zip(row) {
                    let (leg, stage) = (&adventure.legs[to], &adventure.written.stages[to]);
                    let card = widgets::button_card(
                        ui,
                        &format!("On to {}", leg.name),
                        Some(theme::ACCENT),
                        |ui| {
                            ui.label(bold(&leg.name, 17.0).color(theme::ACCENT));
                            ui.label(&stage.story);
                            let goal = stage.goal.as_ref().map(|it| {
                                format!("Optional: {}.", goal_words(it, &leg.encounter.setup))
                            });
                            let rest = match stage.rest {
                                Rest::NoRest => None,
                                Rest::Short => Some("A short rest follows.".to_owned()),
                                Rest::Long => Some("A long rest follows.".to_owned()),
                            };
                            let picks = (stage.picks > 1)
                                .then(|| format!("It earns {} rewards.", stage.picks));
                            ui.label(muted(
                                goal.into_iter()
                                    .chain(picks)
                                    .chain(rest)
                                    .collect::<Vec<_>>()
                                    .join(" "),
                            ));
                        },
                    );
                    picked = picked.or(card.clicked().then_some(to));
                }
            });
        }
        picked
    }
}

/// Each member, with what they have gained on the way.
fn party(ui: &mut Ui, run: &Run) {
    let members: Vec<_> = run.party.members().collect();
    for row in members.chunks(4) {
        ui.columns(row.len().max(3), |columns| {
            for (ui, (unit, sheet)) in columns.iter_mut().zip(row) {
                let hp = unit.hp.unwrap_or(sheet.hp);
                let share = hp as f64 / sheet.hp.max(1) as f64;
                let has =
                    [&sheet.actions, &sheet.recipes, &sheet.equipped, &sheet.traits, &sheet.items];
                let gained = has
                    .into_iter()
                    .flatten()
                    .filter(|name| run.taken.iter().any(|it| it.name() == *name));
                let gained = gained.cloned().collect::<Vec<_>>().join(", ");
                let about = |ui: &mut Ui| {
                    ui.spacing_mut().item_spacing.y = 2.0;
                    let name = unit.name.as_ref().unwrap_or(&unit.sheet);
                    widgets::one_line(ui, bold(format!("{name} · {hp} / {} HP", sheet.hp), 13.5));
                    widgets::meter(ui, share, ui.available_width(), theme::health(share as f32));
                    widgets::one_line(ui, muted(&gained).color(theme::GOLD));
                };
                widgets::card(ui, |ui| {
                    ui.horizontal(|ui| {
                        widgets::glyph(
                            ui,
                            Art::written_portrait(&unit.sheet, sheet),
                            48.0,
                            Color32::WHITE,
                        );
                        ui.vertical(about);
                    });
                });
            }
        });
    }
}
