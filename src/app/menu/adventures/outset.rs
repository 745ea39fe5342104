//! An adventure before it is begun: its story and its map, the party, and how the AI fares in it.

use std::{path::PathBuf, sync::Arc};

use bevy_egui::egui::{RichText, ScrollArea, Ui};

use crate::{
    app::{
        editor::Start,
        menu::skirmish::{MOST_HEROES, Muster},
        study::{
            findings::{self, Findings},
            road::{self, Look},
            simulator::usual_batch,
        },
        ui::{
            folder::DataFolder,
            job::Job,
            theme,
            widgets::{self, bold, muted},
        },
    },
    dice::fresh_seed,
    modes::adventure::{Journey, Rehearsal, Run, gauntlet, rehearse},
    platform::{Background, Platform},
    scenario::{adventure::Adventure, format::Sheet},
    sim::{Batch, Progress},
};

const RUNS: u64 = 200;

#[derive(Clone)]
pub enum Offer {
    /// With all its problems, if it has any.
    File(PathBuf, Result<Arc<Adventure>, String>),
    /// It is made once the party is known.
    Gauntlet,
}

pub enum Wish {
    Back,
    Edit(Start),
    Begin(Box<Journey>),
}

pub struct Outset {
    offer: Offer,
    /// Those to choose among. There are none if the adventure has a party of its own.
    heroes: Vec<(String, Sheet)>,
    is_strict: bool,
    shows_outlook: bool,
    outlook: Findings,
    making: Option<Job<Result<Journey, String>>>,
    fault: Option<String>,
}

impl Offer {
    fn begin(
        &self,
        heroes: &[String],
        seed: u64,
        is_strict: bool,
        progress: &Arc<Progress>,
    ) -> Result<Journey, String> {
        let adventure = match self {
            Self::File(_, adventure) => adventure.clone()?,
            Self::Gauntlet => {
                Arc::new(gauntlet(heroes, seed, progress).ok_or("Its fights weren't made.")?)
            }
        };
        let members = match heroes {
            [] => adventure.company.heroes(),
            chosen => chosen.iter().map(|sheet| (sheet.clone(), sheet.clone())).collect(),
        };
        let mut run = Run::new(&adventure, &members, seed, fresh_seed());
        run.is_strict = is_strict;
        Journey::new(&adventure, run)
    }
}

impl Outset {
    pub fn new(offer: Offer, folder: &DataFolder) -> Self {
        let heroes = match &offer {
            Offer::Gauntlet => crate::modes::heroes().cloned().collect(),
            Offer::File(_, Ok(adventure)) if adventure.written.choose.is_some() => {
                let company = &adventure.company;
                let with_sheet = |name: String| {
                    Some((name.clone(), company.look_up(|it| &it.sheets, &name)?.clone()))
                };
                company.hero_sheets().into_iter().filter_map(with_sheet).collect()
            }
            Offer::File(..) => Vec::new(),
        };
        let outlook = Findings::new(&folder.exports());
        Self {
            offer,
            heroes,
            is_strict: false,
            shows_outlook: false,
            outlook,
            making: None,
            fault: None,
        }
    }

    pub fn show(&mut self, ui: &mut Ui, muster: &mut Muster) -> Option<Wish> {
        let offer = self.offer.clone();
        let (title, adventure) = match &offer {
            Offer::File(_, Ok(adventure)) => (adventure.name(), Some(adventure)),
            Offer::File(_, Err(_)) => ("This adventure has problems", None),
            Offer::Gauntlet => ("Gauntlet", None),
        };
        let mut wish = None;
        widgets::split_row(
            ui,
            |ui| _ = widgets::one_line(ui, bold(title, 26.0)),
            |ui| {
                wish = ui.button("Back").clicked().then_some(Wish::Back);
                if let Offer::File(path, _) = &offer
                    && ui.button("Edit").clicked()
                {
                    wish = Some(Wish::Edit(Start::File(path.clone())));
                }
                if let Some(adventure) = adventure
                    && ui.toggle_value(&mut self.shows_outlook, "Simulate").clicked()
                    && self.shows_outlook
                {
                    self.simulate(adventure, muster);
                }
            },
        );
        if let Offer::File(_, Err(problems)) = &offer {
            widgets::card(ui, |ui| {
                _ = ScrollArea::both().show(ui, |ui| ui.label(RichText::new(problems).monospace()))
            });
            return wish;
        } else if self.shows_outlook {
            ScrollArea::vertical().auto_shrink(false).show(ui, |ui| self.outlook.show(ui, title));
            return wish;
        }
        match adventure {
            Some(adventure) => {
                ui.label(RichText::new(adventure.written.story.replace("\n\n", " ")).size(13.5));
                road::show(ui, adventure, &[], |stage| Look {
                    colour: (stage == 0).then_some(theme::ACCENT),
                    ..Look::default()
                });
            }
            None => {
                _ = ui.label(muted(
                    "Five generated fights, the last with a boss. Each win brings a reward.",
                ))
            }
        }
        let size = adventure.map_or(Some(1..=MOST_HEROES), |it| {
            it.written.choose.map(|number| number as usize..=number as usize)
        });
        if let Some(size) = &size {
            muster.pick_heroes(ui, &self.heroes, size.clone());
        } else if let Some(adventure) = adventure {
            let names: Vec<_> =
                adventure.company.heroes().into_iter().map(|(name, _)| name).collect();
            widgets::heading(ui, "The party");
            ui.label(names.join(", "));
        }
        let is_ready = size.as_ref().is_none_or(|size| size.contains(&muster.heroes.len()));
        let heroes = if size.is_some() { muster.heroes.clone() } else { Vec::new() };
        ui.spacing_mut().interact_size.y = 32.0;
        ui.horizontal(|ui| self.set_out(ui, muster, is_ready.then_some(heroes))).inner.or(wish)
    }

    fn simulate(&mut self, adventure: &Arc<Adventure>, muster: &Muster) {
        let is_picked = adventure.written.choose == Some(muster.heroes.len() as i64);
        let heroes = if is_picked { muster.heroes.clone() } else { Vec::new() };
        let rehearsal = Rehearsal { heroes, ..Rehearsal::of(Arc::clone(adventure)) };
        let batch = usual_batch(Platform::battles_for_estimate(RUNS));
        self.outlook.start(move |progress| {
            Ok(rehearse(&rehearsal, &Batch { progress, ..batch }, None)?.page())
        });
    }

    /// `heroes` is `None` until the party is whole.
    fn set_out(
        &mut self,
        ui: &mut Ui,
        muster: &mut Muster,
        heroes: Option<Vec<String>>,
    ) -> Option<Wish> {
        muster.pick_seed(ui);
        ui.checkbox(&mut self.is_strict, "Strict")
            .on_hover_text("A defeat ends the run. There is no Rewind, and no ruling for yourself");
        let Some(job) = &mut self.making else {
            if ui.add_enabled(heroes.is_some(), widgets::primary("Set out")).clicked() {
                let (offer, heroes) = (self.offer.clone(), heroes.unwrap_or_default());
                let (seed, is_strict) = (muster.seed, self.is_strict);
                self.making = Some(Job::start(move |progress| {
                    offer.begin(&heroes, seed, is_strict, &progress)
                }));
                muster.draw_seed();
            }
            self.fault.iter().for_each(|fault| _ = ui.label(muted(fault).color(theme::BAD)));
            return None;
        };
        findings::progress(ui, &job.progress);
        let made = job.poll().take()?;
        self.making = None;
        made.map_err(|fault| self.fault = Some(fault))
            .ok()
            .map(|journey| Wish::Begin(Box::new(journey)))
    }
}
