//! Picking heroes, and the Skirmish page.

use bevy_egui::egui::{Color32, ScrollArea, Ui};
use strum::VariantArray;

use crate::{
    app::{
        study::simulator,
        ui::{
            art::Art,
            job::Job,
            theme,
            widgets::{self, bold, muted},
        },
    },
    dice::fresh_seed,
    modes::{self, Challenge},
    scenario::{Draft, Encounter, LoadError},
    words::percent,
};

const MOST_HEROES: usize = 5;

pub struct Muster {
    pub heroes: Vec<String>,
    pub seed: u64,
    challenge: Challenge,
    has_boss: bool,
    making: Option<Job<Option<Draft>>>,
}

impl Default for Muster {
    fn default() -> Self {
        let heroes = modes::heroes().take(3).map(|hero| hero.0.clone()).collect();
        Self {
            heroes,
            seed: fresh_seed() % 10_000,
            challenge: Challenge::default(),
            has_boss: false,
            making: None,
        }
    }
}

impl Muster {
    /// The heroes to pick from, and the seed.
    pub fn show(&mut self, ui: &mut Ui) {
        widgets::heading(
            ui,
            &format!("Your party: {} of at most {MOST_HEROES}", self.heroes.len()),
        );
        ScrollArea::vertical()
            .id_salt("heroes")
            .max_height((ui.available_height() - 130.0).max(60.0))
            .show(ui, |ui| {
                widgets::columns(ui, |columns: &mut [Ui; 2]| {
                    for (index, (name, sheet)) in modes::heroes().enumerate() {
                        let is_picked = self.heroes.contains(name);
                        let card = widgets::button_card(
                            &mut columns[index % 2],
                            name,
                            is_picked.then_some(theme::ACCENT),
                            |ui| {
                                ui.spacing_mut().item_spacing.y = 2.0;
                                let title = |ui: &mut Ui| {
                                    widgets::glyph(
                                        ui,
                                        Art::written_portrait(name, sheet),
                                        26.0,
                                        Color32::WHITE,
                                    );
                                    widgets::one_line(ui, bold(name, 14.0));
                                    sheet
                                        .flux
                                        .iter()
                                        .for_each(|&flux| _ = widgets::die(ui, Some(flux), 16.0));
                                };
                                widgets::split_row(ui, title, |ui| {
                                    _ = ui.label(
                                        muted(if is_picked { "in the party" } else { "" })
                                            .color(theme::ACCENT),
                                    )
                                });
                                widgets::one_line(ui, sheet.about.as_str().into());
                                let actions: Vec<_> = sheet
                                    .actions
                                    .iter()
                                    .chain(&sheet.recipes)
                                    .map(String::as_str)
                                    .collect();
                                widgets::one_line(
                                    ui,
                                    muted(format!("{} HP · {}", sheet.hp, actions.join(", ")))
                                        .size(11.5),
                                );
                            },
                        );
                        if card.clicked() {
                            self.heroes.retain(|other| other != name);
                            self.heroes.extend(
                                (!is_picked && self.heroes.len() < MOST_HEROES)
                                    .then(|| name.clone()),
                            );
                        }
                    }
                });
            });
        ui.horizontal(|ui| {
            ui.label("Seed");
            widgets::stepper(ui, "Seed", &mut self.seed, 0..=999_999_999);
        });
    }

    /// Returns a fight once it is made.
    pub fn skirmish_page(&mut self, ui: &mut Ui) -> Option<Result<Encounter, LoadError>> {
        ui.label(bold("Skirmish", 26.0));
        ui.label(muted(
            "A generated map, and an opposition that is fitted to your party by simulation.",
        ));
        self.show(ui);
        ui.horizontal_wrapped(|ui| {
            for &challenge in Challenge::VARIANTS {
                let hint = format!(
                    "The AI would win about {} in your place",
                    percent(challenge.win_rate())
                );
                ui.selectable_value(&mut self.challenge, challenge, format!("{challenge:?}"))
                    .on_hover_text(hint);
            }
            ui.checkbox(&mut self.has_boss, "With a boss");
        });
        let made = self.making.as_mut().and_then(|job| job.poll().take());
        self.making.take_if(|job| made.is_some() || job.is_done());
        ui.horizontal(|ui| match &self.making {
            Some(job) => simulator::progress(ui, &job.progress),
            None if ui
                .add_enabled(!self.heroes.is_empty(), widgets::primary("Make the fight"))
                .clicked() =>
            {
                let heroes = self.heroes.clone();
                let win_rate = self.challenge.win_rate();
                let has_boss = self.has_boss;
                let seed = self.seed;
                self.making = Some(Job::start(move |progress| {
                    modes::skirmish(&heroes, win_rate, has_boss, seed, progress)
                }));
            }
            None => {}
        });
        Some(made??.encounter())
    }
}
