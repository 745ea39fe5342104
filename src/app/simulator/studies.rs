//! Compare, Sweep and Balance.

use bevy_egui::egui::{self, Ui, vec2};
use egui_plot::{Line, Points};

use super::{Simulator, Tab, Wish, progress, report};
use crate::{
    app::{
        job::Job,
        panels::widgets::{self, bold, muted},
        theme,
    },
    scenario::{Encounter, Override, SWITCHES, Values},
    sim::{self, Balanced, Batch, Comparison, Curve, Goal, Knob, Page, Vary, home_party},
};

pub struct Studies {
    /// What Compare starts from, if not the version that is being simulated.
    base: Option<Encounter>,
    changes: String,
    vary: String,
    win_percent: u32,
    /// With none, the goal is the win rate.
    down: Option<f64>,
    knobs: Vec<Knob>,
    fault: Option<(Tab, String)>,
    comparison: Option<Job<Page>>,
    curve: Option<Job<(Curve, Page)>>,
    balanced: Option<Job<Balanced>>,
}

impl Default for Studies {
    fn default() -> Self {
        let (changes, vary) =
            ("rules.crit=Double".to_owned(), "rules.timeslot_bonus=-1..2".to_owned());
        Self {
            base: None,
            changes,
            vary,
            win_percent: 70,
            down: None,
            knobs: vec![Knob::Numbers, Knob::Hp],
            fault: None,
            comparison: None,
            curve: None,
            balanced: None,
        }
    }
}

/// The result, with a bar while it is still to come.
fn awaited<'a, T: Send + 'static>(ui: &mut Ui, job: &'a mut Option<Job<T>>) -> Option<&'a T> {
    let job = job.as_mut()?.poll();
    if !job.is_done() {
        ui.horizontal(|ui| progress(ui, &job.progress));
    }
    job.latest()
}

/// A switch may go by its name in the Rules panel.
fn in_full(change: &str) -> String {
    let key = change.split(['=', '.']).next().unwrap_or_default().trim();
    let is_switch = key == "flux_table" || SWITCHES.iter().any(|switch| switch.key == key);
    format!("{}{}", if is_switch { "rules." } else { "" }, change.trim())
}

/// A field with a menu of things to put in it. A change drops the `answer` to what it held before.
/// Returns whether to run.
fn question<T>(
    ui: &mut Ui,
    text: &mut String,
    answer: &mut Option<T>,
    examples: impl Iterator<Item = String>,
) -> bool {
    let before = text.clone();
    let row = ui.horizontal(|ui| {
        let field = ui.add(
            egui::TextEdit::singleline(text)
                .desired_width((ui.available_width() - 170.0).max(60.0))
                .margin(vec2(8.0, 6.0)),
        );
        ui.menu_button("Pick", |ui| {
            egui::ScrollArea::vertical().max_height(380.0).show(ui, |ui| {
                examples
                    .filter(|example| ui.button(example).clicked())
                    .for_each(|example| *text = example)
            });
        });
        ui.add(widgets::primary("Run")).clicked()
            || (field.lost_focus() && ui.input(|input| input.key_pressed(egui::Key::Enter)))
    });
    answer.take_if(|_| *text != before);
    row.inner
}

impl Simulator {
    /// For when `changes` to `written` have made the version that is being simulated.
    pub fn measuring(mut self, written: &Encounter, changes: &[Override]) -> Self {
        if !changes.is_empty() {
            let changes: Vec<_> = changes.iter().map(Override::to_string).collect();
            (self.studies.base, self.studies.changes) = (Some(written.clone()), changes.join("; "));
        }
        self
    }

    pub(super) fn study(&mut self, ui: &mut Ui) -> Option<Wish> {
        let (started, page) = match self.tab {
            Tab::Compare => self.compare(ui),
            Tab::Sweep => self.sweep(ui),
            _ => return self.balance(ui),
        };
        if let Some(started) = started {
            self.studies.fault = started.err().map(|fault| (self.tab, fault));
        }
        match (&self.studies.fault, page) {
            (Some((tab, fault)), _) if *tab == self.tab => {
                _ = ui.label(muted(fault).color(theme::BAD))
            }
            (_, Some(page)) => {
                page.tables.iter().for_each(|table| report::table(ui, table));
                let exported =
                    ui.horizontal(|ui| self.export_buttons(ui, || page.clone(), "study")).inner;
                self.exported = exported.or(self.exported.take());
            }
            _ => {}
        }
        None
    }

    /// Whether a run was asked for and could start, and the latest result.
    fn compare(&mut self, ui: &mut Ui) -> (Option<Result<(), String>>, Option<Page>) {
        ui.label(muted(
            "The scenario as it is written against a variant, on the same seeds. Pick a change, or \
             type several with ; between them, such as crit=Double; sheets.*.evade=0",
        ));
        let base = self.studies.base.as_ref().unwrap_or(&self.encounter).clone();
        let rules = &base.setup.rules;
        let examples = SWITCHES.iter().flat_map(|switch| {
            let now = (switch.value)(rules);
            let values = match &switch.values {
                Values::Keywords(words) => words.iter().map(|&word| word.to_owned()).collect(),
                Values::Numbers(range) => now.parse().map_or(Vec::new(), |now: i64| {
                    [now - 1, now + 1]
                        .iter()
                        .filter(|one| range.contains(one))
                        .map(i64::to_string)
                        .collect()
                }),
                Values::Share => ["0", "¼", "½"].map(str::to_owned).into(),
            };
            values
                .into_iter()
                .filter(move |value| *value != now)
                .map(|value| format!("rules.{}={value}", switch.key))
        });
        let Studies { changes, comparison, .. } = &mut self.studies;
        let started = question(ui, changes, comparison, examples).then(|| {
            let changes =
                self.studies.changes.split(';').filter(|change| !change.trim().is_empty());
            let changes: Vec<Override> =
                changes.map(|change| in_full(change).parse()).collect::<Result<_, _>>()?;
            let variant = base.with(&changes).map_err(|error| error.causes())?;
            if variant == base {
                return Err("That changes nothing that this battle uses.".to_owned());
            }
            let batch = self.batch();
            self.studies.comparison = Some(Job::start(move |progress| {
                progress.expect(batch.battles);
                let batch = Batch { progress, ..batch };
                Comparison::page(&[sim::compare(
                    &base.setup,
                    &variant.setup,
                    &batch,
                    &batch.levels,
                )])
            }));
            Ok(())
        });
        let page = awaited(ui, &mut self.studies.comparison).cloned();
        page.iter()
            .flat_map(|page| &page.sentences)
            .for_each(|sentence| _ = ui.label(bold(sentence, 15.0).color(theme::GOLD)));
        (started, page)
    }

    fn sweep(&mut self, ui: &mut Ui) -> (Option<Result<(), String>>, Option<Page>) {
        ui.label(muted(
            "The win rate along one value: KEY=FROM..TO, KEY=FROM..TO:STEP or KEY=A,B,C.",
        ));
        let usual = [
            "rules.timeslot_bonus=-1..2",
            "rules.storage_share=0..1:0.25",
            "rules.affinity_share=0..1:0.25",
            "rules.cover=0..6",
            "sheets.*.evade=0..10:2",
        ];
        let sheets = self.encounter.setup.content.sheets.iter().map(|sheet| {
            format!(
                "sheets.{}.hp={}..{}:{}",
                sheet.name,
                sheet.hp.div_ceil(2),
                3 * sheet.hp,
                sheet.hp.div_ceil(4)
            )
        });
        let started = question(
            ui,
            &mut self.studies.vary,
            &mut self.studies.curve,
            usual.map(str::to_owned).into_iter().chain(sheets),
        )
        .then(|| {
            let vary: Vary = in_full(&self.studies.vary).parse()?;
            let (variants, batch) =
                (vary.variants(&self.encounter).map_err(|error| error.causes())?, self.batch());
            self.studies.curve = Some(Job::start(move |progress| {
                progress.expect(batch.battles * variants.len() as u64);
                let batch = Batch { progress, ..batch };
                let curve = sim::sweep(&variants, &vary, &batch);
                let mut page = Curve::page(std::slice::from_ref(&curve), &vary, &batch);
                page.tables.iter_mut().for_each(|table| table.drop_last_column());
                (curve, page)
            }));
            Ok(())
        });
        let Some((curve, page)) = awaited(ui, &mut self.studies.curve) else {
            return (started, None);
        };
        let along = |of: fn(&sim::Point) -> f64| -> Vec<[f64; 2]> {
            (0..)
                .zip(&curve.points)
                .map(|(index, point)| [f64::from(index), 100.0 * of(point)])
                .collect()
        };
        let labels: Vec<_> = curve.points.iter().map(|point| point.value.clone()).collect();
        let label = move |mark: egui_plot::GridMark, _: &_| {
            labels
                .get(mark.value as usize)
                .filter(|_| mark.value >= 0.0 && mark.value.fract() == 0.0)
                .cloned()
                .unwrap_or_default()
        };
        let plot = widgets::plot("sweep", 230.0)
            .include_y(0.0)
            .include_y(100.0)
            .x_axis_formatter(label)
            .y_axis_label("%")
            .legend(egui_plot::Legend::default().position(egui_plot::Corner::LeftBottom));
        plot.show(ui, |plot| {
            plot.line(
                Line::new("Wins", along(|point| point.win_rate))
                    .color(theme::ACCENT)
                    .width(2.5_f32),
            );
            plot.points(
                Points::new("Wins", along(|point| point.win_rate))
                    .color(theme::ACCENT)
                    .radius(4.0_f32),
            );
            plot.line(
                Line::new("Anyone goes down", along(|point| point.anyone_down))
                    .color(theme::BAD)
                    .style(egui_plot::LineStyle::dashed_loose()),
            );
        });
        (started, Some(page.clone()))
    }

    pub fn start_balance(&mut self, goal: Goal) {
        let (encounter, knobs, batch) =
            (self.encounter.clone(), self.studies.knobs.clone(), self.batch());
        let tune = move |progress| {
            sim::balance(
                &encounter,
                home_party(&encounter.setup),
                goal,
                &knobs,
                &Batch { progress, battles: batch.battles.min(2_000), ..batch },
            )
        };
        self.studies.balanced = Some(Job::start(tune));
    }

    fn balance(&mut self, ui: &mut Ui) -> Option<Wish> {
        let (studies, setup) = (&mut self.studies, &self.encounter.setup);
        ui.label(muted(format!(
            "Changes the foes, in this encounter alone, until the fight is as hard for {} as you \
             ask.",
            setup.party(home_party(setup)).name
        )));
        let asked = (studies.win_percent, studies.down, studies.knobs.clone());
        widgets::card(ui, |ui| {
            ui.horizontal_wrapped(|ui| {
                if ui.radio(studies.down.is_none(), "A win rate of").clicked() {
                    studies.down = None;
                }
                ui.add_enabled(
                    studies.down.is_none(),
                    egui::Slider::new(&mut studies.win_percent, 5..=99).suffix("%"),
                );
                if ui.radio(studies.down.is_some(), "Heroes down, on average").clicked() {
                    studies.down = Some(1.0);
                }
                studies
                    .down
                    .iter_mut()
                    .for_each(|down| _ = ui.add(egui::Slider::new(down, 0.1..=6.0).step_by(0.1)));
            });
            ui.horizontal_wrapped(|ui| {
                ui.label("by changing the foes'");
                for (knob, label) in [
                    (Knob::Hp, "HP"),
                    (Knob::Numbers, "head count"),
                    (Knob::Timeslots, "timeslots"),
                ] {
                    let mut is_on = studies.knobs.contains(&knob);
                    if ui.checkbox(&mut is_on, label).changed() {
                        studies.knobs.retain(|&other| other != knob);
                        studies.knobs.extend(is_on.then_some(knob));
                    }
                }
            });
        });
        studies
            .balanced
            .take_if(|_| asked != (studies.win_percent, studies.down, studies.knobs.clone()));
        let goal =
            studies.down.map_or(Goal::WinRate(f64::from(studies.win_percent) / 100.0), Goal::Down);
        if ui.add_enabled(!studies.knobs.is_empty(), widgets::primary("Tune it")).clicked() {
            self.start_balance(goal);
        }
        let balanced = awaited(ui, &mut self.studies.balanced)?;
        ui.label(bold(&balanced.verdict, 15.0).color(if balanced.is_reached {
            theme::GOOD
        } else {
            theme::BAD
        }));
        balanced.changes.iter().for_each(|change| _ = ui.label(change));
        let adopts =
            !balanced.changes.is_empty() && ui.add(widgets::primary("Use this version")).clicked();
        adopts.then(|| Wish::Adopt(Box::new(balanced.draft.clone())))
    }
}
