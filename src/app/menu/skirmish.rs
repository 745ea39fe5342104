//! Picking heroes, and the Skirmish page.

use std::ops::RangeInclusive;

use bevy_egui::egui::{ScrollArea, Sense, Ui, vec2};
use strum::VariantArray;

use crate::{
    app::{
        study::findings,
        ui::{
            art::Art,
            job::Job,
            theme,
            widgets::{self, Standing, bold, muted},
        },
    },
    dice::fresh_seed,
    modes::{self, Challenge},
    scenario::{Draft, Encounter, LoadError, format::Sheet},
    words::{names, percent},
};

pub const MOST_HEROES: usize = 5;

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
    /// `size` is how many of `all` the party may have.
    pub fn pick_heroes(
        &mut self,
        ui: &mut Ui,
        all: &[(String, Sheet)],
        size: RangeInclusive<usize>,
    ) {
        let most = *size.end();
        self.heroes.retain(|name| all.iter().any(|hero| hero.0 == *name));
        self.heroes.truncate(most);
        let limit = if *size.start() < most { "at most " } else { "" };
        widgets::heading(ui, &format!("Your party: {} of {limit}{most}", self.heroes.len()));
        ScrollArea::vertical()
            .id_salt("heroes")
            .max_height((ui.available_height() - 96.0).max(60.0))
            .show(ui, |ui| {
                for row in all.chunks(4) {
                    widgets::columns(ui, |columns: &mut [Ui; 4]| {
                        for (ui, (name, sheet)) in columns.iter_mut().zip(row) {
                            self.offer(ui, name, sheet, most);
                        }
                    });
                }
            });
    }

    pub fn pick_seed(&mut self, ui: &mut Ui) {
        ui.label("Seed");
        widgets::stepper(ui, "Seed", &mut self.seed, 0..=999_999_999);
    }

    pub fn draw_seed(&mut self) {
        self.seed = Self::default().seed;
    }

    fn offer(&mut self, ui: &mut Ui, name: &String, sheet: &Sheet, most: usize) {
        let is_picked = self.heroes.contains(name);
        let card = widgets::button_card(ui, name, is_picked.then_some(theme::ACCENT), |ui| {
            ui.spacing_mut().item_spacing = vec2(4.0, 3.0);
            ui.horizontal(|ui| {
                figure(ui, Art::written_figure(name, sheet), is_picked);
                ui.vertical(|ui| {
                    ui.add_space(8.0);
                    widgets::one_line(ui, bold(name, 14.0));
                    ui.horizontal(|ui| {
                        sheet.flux.iter().for_each(|&flux| _ = widgets::die(ui, Some(flux), 16.0));
                    });
                    widgets::one_line(
                        ui,
                        muted(format!("{} HP · Speed {}", sheet.hp, sheet.speed)),
                    );
                    if is_picked {
                        widgets::one_line(ui, bold("In the party", 12.0).color(theme::ACCENT));
                    }
                });
            });
            ui.allocate_ui(vec2(ui.available_width(), 32.0), |ui| {
                ui.set_min_height(32.0);
                ui.label(muted(&sheet.about));
            });
        });
        if card.gained_focus() {
            card.scroll_to_me(None);
        }
        let actions: Vec<_> = sheet.actions.iter().chain(&sheet.recipes).cloned().collect();
        if card.on_hover_text(actions.join(", ")).clicked() {
            self.heroes.retain(|other| other != name);
            if !is_picked && self.heroes.len() < most {
                self.heroes.push(name.clone());
            }
        }
    }

    /// Returns a fight once it is made.
    pub fn skirmish_page(&mut self, ui: &mut Ui) -> Option<Result<Encounter, LoadError>> {
        ui.label(bold("Skirmish", 26.0));
        ui.label(muted(
            "A generated map, and an opposition that is fitted to your party by simulation.",
        ));
        self.pick_heroes(ui, &modes::heroes().cloned().collect::<Vec<_>>(), 1..=MOST_HEROES);
        ui.horizontal(|ui| self.pick_seed(ui));
        ui.horizontal_wrapped(|ui| {
            for &challenge in Challenge::VARIANTS {
                let hint = format!(
                    "The AI would win about {} in your place",
                    percent(challenge.win_rate())
                );
                ui.selectable_value(&mut self.challenge, challenge, names::variant(&challenge))
                    .on_hover_text(hint);
            }
            ui.checkbox(&mut self.has_boss, "With a boss");
        });
        let made = self.making.as_mut().and_then(|job| job.poll().take());
        self.making.take_if(|job| made.is_some() || job.is_done());
        ui.horizontal(|ui| match &self.making {
            Some(job) => findings::progress(ui, &job.progress),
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

/// A hero who is picked stands in the light.
fn figure(ui: &mut Ui, art: Art, is_picked: bool) {
    let (room, _) = ui.allocate_exact_size(vec2(88.0, 92.0), Sense::hover());
    let light = if is_picked { theme::ACCENT } else { theme::MUTED.gamma_multiply(0.5) };
    widgets::paint(ui.painter(), Art::Stencil("glow"), room.expand(6.0), light);
    Standing::new(art, room.center_bottom() - vec2(0.0, 4.0), 96.0).paint(ui.painter());
}
