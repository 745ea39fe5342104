//! The Balance tab.

use bevy_egui::egui::{self, Ui};
use strum::VariantArray;

use super::{Simulator, Wish};
use crate::{
    app::{
        study::findings::{self, awaited},
        ui::{
            job::Job,
            theme,
            widgets::{self, bold, muted},
        },
    },
    content::{Setup, SheetId},
    scenario::Encounter,
    sim::{self, Balanced, Batch, Goal, Knob, Tuning, foes_sheets, home_party},
    words::short,
};

/// More would only make a GM wait, since the search takes more by itself where it must.
const MOST_BATTLES: u64 = 2_000;
const USUAL_GOAL: Goal = Goal::WinRate(0.7);

pub struct Tuner {
    asked: Tuning,
    /// The sheets that can be tuned alone.
    foes: Vec<SheetId>,
    job: Option<Job<Balanced>>,
}

impl Tuner {
    pub fn new(encounter: &Encounter) -> Self {
        let home = home_party(&encounter.setup);
        Self { asked: Tuning::new(home, USUAL_GOAL), foes: foes_sheets(encounter, home), job: None }
    }
}

fn choose_goal(ui: &mut Ui, goal: &mut Goal) {
    let is_win_rate = matches!(goal, Goal::WinRate(_));
    if ui.radio(is_win_rate, "A win rate of").clicked() && !is_win_rate {
        *goal = USUAL_GOAL;
    }
    if let Goal::WinRate(share) = goal {
        let mut percent = (100.0 * *share).round();
        if ui.add(egui::Slider::new(&mut percent, 5.0..=99.0).integer().suffix("%")).changed() {
            *share = percent / 100.0;
        }
    }
    if ui.radio(!is_win_rate, "Heroes down, on average").clicked() && is_win_rate {
        *goal = Goal::Down(1.0);
    }
    if let Goal::Down(down) = goal {
        let mut typed = *down;
        if ui.add(egui::Slider::new(&mut typed, 0.1..=6.0).step_by(0.1)).changed() {
            *down = typed;
        }
    }
}

fn choose_scope(ui: &mut Ui, setup: &Setup, foes: &[SheetId], tuning: &mut Tuning) {
    ui.label("by changing the");
    for &knob in Knob::VARIANTS.iter().rev() {
        let mut is_on = tuning.knobs.contains(&knob);
        if ui.checkbox(&mut is_on, knob.words()).changed() {
            tuning.knobs.retain(|&other| other != knob);
            tuning.knobs.extend(is_on.then_some(knob));
            tuning.knobs.sort();
        }
    }
    ui.label("of");
    let name = |sheets: &[SheetId]| match sheets.first() {
        Some(&sheet) => format!("{} alone", short(&setup.content[sheet].name, 30)),
        None => "All the foes".to_owned(),
    };
    ui.menu_button(name(&tuning.sheets), |ui| {
        egui::ScrollArea::vertical().max_height(380.0).show(ui, |ui| {
            let alone = foes.iter().map(|&sheet| vec![sheet]);
            for sheets in [Vec::new()].into_iter().chain(alone) {
                let label = name(&sheets);
                ui.selectable_value(&mut tuning.sheets, sheets, label);
            }
        });
    });
}

impl Simulator {
    /// What the Balance tab has come to.
    pub fn balanced(&self) -> Option<&Balanced> {
        self.tuner.job.as_ref()?.latest()
    }

    /// Whatever the Balance tab was set to, this keeps the encounter recognisable.
    pub(super) fn tune_as_usual(&mut self) {
        self.tuner = Tuner::new(&self.encounter);
        self.start_tuning();
    }

    fn start_tuning(&mut self) {
        let encounter = self.encounter.clone();
        let tuning = self.tuner.asked.clone();
        let batch = Batch { battles: self.battles.min(MOST_BATTLES), ..self.batch() };
        let tune = move |progress| sim::balance(&encounter, &tuning, &Batch { progress, ..batch });
        self.tuner.job = Some(Job::start(tune));
    }

    pub(super) fn balance(&mut self, ui: &mut Ui) -> Option<Wish> {
        let setup = &*self.encounter.setup;
        let Tuner { asked, foes, job } = &mut self.tuner;
        ui.label(muted(format!(
            "Changes the foes, in this encounter alone, until the fight is as hard for {} as you \
             ask.",
            setup.party(asked.party).name
        )));
        let before = asked.clone();
        widgets::card(ui, |ui| {
            ui.horizontal_wrapped(|ui| choose_goal(ui, &mut asked.goal));
            ui.horizontal_wrapped(|ui| choose_scope(ui, setup, foes, asked));
        });
        job.take_if(|_| *asked != before);
        if ui.add_enabled(!asked.knobs.is_empty(), widgets::primary("Tune it")).clicked() {
            self.start_tuning();
        }
        let balanced = awaited(ui, &mut self.tuner.job)?;
        let colour = if balanced.is_reached { theme::GOOD } else { theme::BAD };
        ui.label(bold(&balanced.verdict, 15.0).color(colour));
        balanced.changes.iter().for_each(|change| _ = ui.label(change));
        let adopts =
            !balanced.changes.is_empty() && ui.add(widgets::primary(self.adoption)).clicked();
        findings::caveats(ui, &balanced.context);
        findings::settings(ui, &balanced.context);
        adopts.then(|| Wish::Adopt(Box::new(balanced.draft.clone())))
    }
}
