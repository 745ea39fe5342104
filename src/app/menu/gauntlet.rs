//! The Gauntlet page: setting out, the party's state, the rewards and the next fight.

use bevy_egui::egui::{Color32, Ui};

use super::{Pick, briefing, skirmish::Muster};
use crate::{
    app::{
        battle::Opening,
        study::findings,
        ui::{
            art::Art,
            folder::DataFolder,
            job::Job,
            theme,
            widgets::{self, bold, muted},
        },
    },
    dice::fresh_seed,
    files::Seen,
    modes::{FIGHTS, Gauntlet, Standing},
    platform::{Platform, Storage},
    record::{Match, Record},
};

pub struct Run {
    folder: DataFolder,
    file: Seen,
    gauntlet: Option<Gauntlet>,
    /// The gauntlet's fight at hand, resolved.
    fight: Option<Match>,
    preparing: Option<Job<Option<Gauntlet>>>,
    /// Giving up has been pressed once.
    is_doomed: bool,
}

impl Run {
    pub fn new(folder: DataFolder, faults: &mut Vec<String>) -> Self {
        let file = Seen::now(&folder.gauntlet());
        let gauntlet =
            Gauntlet::load(&file.path).map_err(|fault| faults.push(fault)).unwrap_or_default();
        Self {
            fight: gauntlet.as_ref().and_then(Gauntlet::fight),
            gauntlet,
            folder,
            file,
            preparing: None,
            is_doomed: false,
        }
    }

    /// Another window may have gone on with the run.
    fn follow_file(&mut self, faults: &mut Vec<String>) {
        if self.file.has_changed() {
            *self = Self::new(self.folder.clone(), faults);
        }
    }

    fn keep(&mut self, gauntlet: Gauntlet, faults: &mut Vec<String>) {
        faults.extend(gauntlet.save(&self.file.path).err().map(|fault| fault.to_string()));
        self.file = Seen::now(&self.file.path);
        self.fight = gauntlet.fight();
        self.gauntlet = Some(gauntlet);
        self.preparing = None;
        self.is_doomed = false;
    }

    pub fn is_fight(&self, terms: &Match) -> bool {
        self.gauntlet.as_ref().is_some_and(|gauntlet| gauntlet.is_fight(terms))
    }

    /// Returns whether `record` was the fight at hand.
    pub fn note(&mut self, record: &Record, faults: &mut Vec<String>) -> bool {
        self.follow_file(faults);
        let noted = self
            .gauntlet
            .clone()
            .and_then(|mut gauntlet| gauntlet.note(record).then_some(gauntlet));
        noted.map(|gauntlet| self.keep(gauntlet, faults)).is_some()
    }

    pub fn show(
        &mut self,
        ui: &mut Ui,
        muster: &mut Muster,
        faults: &mut Vec<String>,
    ) -> Option<Pick> {
        self.follow_file(faults);
        let Some(mut gauntlet) = self.gauntlet.clone() else {
            ui.label(bold("Gauntlet", 26.0));
            ui.label(muted(
                "Five fights, each harder than the last. Wounds carry over, and each win brings a \
                 reward. You can leave at any time and come back.",
            ));
            muster.show(ui);
            if ui.add_enabled(!muster.heroes.is_empty(), widgets::primary("Set out")).clicked() {
                self.keep(Gauntlet::new(muster.heroes.clone(), muster.seed, fresh_seed()), faults);
            }
            return None;
        };
        self.heading(ui, &gauntlet);
        party(ui, &gauntlet);
        if let Some(rewards) = gauntlet.rewards() {
            widgets::heading(ui, "Take one reward");
            let taken = widgets::columns(ui, |columns: &mut [Ui; 3]| {
                columns
                    .iter_mut()
                    .zip(&rewards)
                    .filter_map(|(ui, (reward, (title, effect)))| {
                        let card = widgets::button_card(ui, title, Some(theme::GOLD), |ui| {
                            ui.set_min_height(90.0);
                            ui.label(bold(title, 16.0).color(theme::GOLD));
                            ui.label(effect);
                        });
                        card.clicked().then_some(reward)
                    })
                    .reduce(|first, _| first)
            });
            gauntlet.take(taken?);
            self.keep(gauntlet, faults);
            return None;
        }
        (gauntlet.standing == Standing::Fighting).then(|| self.next_fight(ui, gauntlet, faults))?
    }

    fn heading(&mut self, ui: &mut Ui, gauntlet: &Gauntlet) {
        let (title, is_over) = match gauntlet.standing {
            Standing::Won => ("The gauntlet is won".to_owned(), true),
            Standing::Lost => {
                (format!("The gauntlet ended after {} of {FIGHTS} wins", gauntlet.wins), true)
            }
            _ => (
                format!("Gauntlet: fight {} of {FIGHTS} is next", gauntlet.wins.saturating_add(1)),
                false,
            ),
        };
        let label = if is_over {
            "A new gauntlet"
        } else if self.is_doomed {
            "Really give up"
        } else {
            "Give up"
        };
        widgets::split_row(
            ui,
            |ui| _ = widgets::one_line(ui, bold(title, 26.0)),
            |ui| {
                if ui.button(label).clicked()
                    && (std::mem::replace(&mut self.is_doomed, true) || is_over)
                {
                    _ = Platform::remove(&self.file.path);
                    self.gauntlet = None;
                    self.fight = None;
                    self.preparing = None;
                }
                ui.label(muted(format!("Seed {}", gauntlet.seed)));
            },
        );
    }

    fn next_fight(
        &mut self,
        ui: &mut Ui,
        gauntlet: Gauntlet,
        faults: &mut Vec<String>,
    ) -> Option<Pick> {
        let Some(terms) = &mut self.fight else {
            let job = self
                .preparing
                .get_or_insert_with(|| Job::start(move |progress| gauntlet.prepared(progress)))
                .poll();
            if let Some(prepared) = job.take().flatten() {
                self.keep(prepared, faults);
            } else if !job.is_done() {
                ui.label(muted("Fitting the opposition…"));
                ui.horizontal(|ui| findings::progress(ui, &job.progress));
            } else if ui.button("The fight wasn't made. Try again").clicked() {
                self.preparing = None;
            }
            return None;
        };
        briefing::show(ui, terms)?;
        // A fight that was left goes on from where it stood.
        let entries = self.folder.shelf().entries().into_iter();
        let mut begun = entries.filter(|entry| {
            entry.is_autosave
                && entry.summary.as_ref().is_ok_and(|summary| summary.title == terms.setup().name)
        });
        let left = begun.find_map(|entry| {
            let file = Seen::now(&entry.path);
            Some((Record::load(&entry.path).ok()?.record, file))
                .filter(|(record, _)| gauntlet.is_fight(&record.terms))
        });
        match left {
            Some((record, _)) if record.battle().outcome().is_some() => {
                self.note(&record, faults);
                None
            }
            Some((record, file)) => {
                Some(Pick::Play(Box::new(Opening { file: Some(file), ..Opening::play(record) })))
            }
            None => Some(Pick::begin(terms.clone())),
        }
    }
}

fn party(ui: &mut Ui, gauntlet: &Gauntlet) {
    let Some(party) = gauntlet.party() else { return };
    ui.columns(party.units().count().max(4), |columns| {
        for (ui, (_, unit)) in columns.iter_mut().zip(party.units()) {
            let Some(sheet) = party.look_up(|layer| &layer.sheets, &unit.sheet) else { continue };
            let hp = unit.hp.unwrap_or(sheet.hp);
            let share = hp as f64 / sheet.hp.max(1) as f64;
            let about = |ui: &mut Ui| {
                ui.spacing_mut().item_spacing.y = 1.0;
                widgets::one_line(ui, bold(&unit.sheet, 13.0));
                widgets::meter(ui, share, ui.available_width(), theme::health(share as f32));
                widgets::one_line(ui, muted(format!("{hp} / {} HP", sheet.hp)));
            };
            widgets::card(ui, |ui| {
                ui.horizontal(|ui| {
                    let portrait = Art::written_portrait(&unit.sheet, sheet);
                    widgets::glyph(ui, portrait, 44.0, Color32::WHITE);
                    ui.vertical(about);
                });
            });
        }
    });
}
