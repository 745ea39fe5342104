//! The Compare and Sweep tabs.

use bevy_egui::egui::{self, Ui, vec2};
use egui_plot::{Line, Points};

use super::{Simulator, Tab, progress, report};
use crate::{
    app::ui::{
        job::Job,
        theme,
        widgets::{self, bold, muted},
    },
    scenario::{Encounter, Override, SWITCHES, Values},
    sim::{self, Batch, Changes, Curve, Page, Sweep, Variant, Vary, draws_matter},
    words::names,
};

pub struct Studies {
    /// What Compare starts from, if not the version that is being simulated.
    pub base: Option<Encounter>,
    pub changes: String,
    vary: String,
    fault: Option<(Tab, String)>,
    comparison: Option<Job<Page>>,
    sweep: Option<Job<Result<(Sweep, Page), String>>>,
}

impl Default for Studies {
    fn default() -> Self {
        Self {
            base: None,
            changes: names::in_report("rules.crit=Double"),
            vary: names::in_report("rules.timeslot_bonus=-1..2"),
            fault: None,
            comparison: None,
            sweep: None,
        }
    }
}

/// The result, with a bar while it is still to come.
pub fn awaited<'a, T: Send + 'static>(ui: &mut Ui, job: &'a mut Option<Job<T>>) -> Option<&'a T> {
    let job = job.as_mut()?.poll();
    if !job.is_done() {
        ui.horizontal(|ui| progress(ui, &job.progress));
    }
    job.latest()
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
                    .map(|example| names::in_report(&example))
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

fn conclusion(ui: &mut Ui, page: &Page) {
    for sentence in &page.sentences {
        ui.label(bold(names::in_report(sentence), 15.0).color(theme::GOLD));
    }
}

impl Simulator {
    pub(super) fn study(&mut self, ui: &mut Ui) {
        let (started, page) =
            if self.tab == Tab::Compare { self.compare(ui) } else { self.sweep(ui) };
        if let Some(started) = started {
            self.studies.fault = started.err().map(|fault| (self.tab, fault));
        }
        match (&self.studies.fault, page) {
            (Some((tab, fault)), _) if *tab == self.tab => {
                _ = ui.label(muted(names::in_form(fault)).color(theme::BAD))
            }
            (_, Some(page)) => {
                page.tables.iter().for_each(|table| report::table(ui, &table.without_bars()));
                report::context(ui, &page.context);
                let exported =
                    ui.horizontal(|ui| self.export_buttons(ui, || page.clone(), "study")).inner;
                self.exported = exported.or(self.exported.take());
            }
            _ => {}
        }
    }

    /// Whether a run was asked for and could start, and the latest result.
    fn compare(&mut self, ui: &mut Ui) -> (Option<Result<(), String>>, Option<Page>) {
        ui.label(muted(
            "The scenario as it is written against a variant, on the same seeds. Pick a change, or \
             type several with ; between them, such as Crits = Double; Evade of every sheet = 0",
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
            let typed = self.studies.changes.split(';').filter(|change| !change.trim().is_empty());
            let set: Vec<_> = typed.map(names::as_flag).collect();
            let overrides: Vec<Override> =
                set.iter().map(|change| change.parse()).collect::<Result<_, _>>()?;
            let encounter = base.with(&overrides).map_err(|error| error.causes())?;
            if encounter == base {
                return Err("That changes nothing that this battle uses.".to_owned());
            }
            // The base is the scenario as it is written, without what the Rules panel changed.
            let batch = Batch { changes: Changes::default(), ..self.batch() };
            let changes = Changes { set, rules: None };
            let variant =
                Variant { encounter, source: None, changes, levels: batch.levels.clone() };
            self.studies.comparison = Some(Job::start(move |progress| {
                progress.expect(batch.battles);
                sim::compare(&base, &variant, &Batch { progress, ..batch }).page()
            }));
            Ok(())
        });
        let page = awaited(ui, &mut self.studies.comparison).cloned();
        page.iter().for_each(|page| conclusion(ui, page));
        (started, page)
    }

    fn sweep(&mut self, ui: &mut Ui) -> (Option<Result<(), String>>, Option<Page>) {
        ui.label(muted(
            "The win rate along one value. After its name and =, give a range such as 0..6, one with \
             a step such as 0..10:2, or a list such as 1, 2, 5.",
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
            &mut self.studies.sweep,
            usual.map(str::to_owned).into_iter().chain(sheets),
        )
        .then(|| {
            let vary: Vary = names::as_flag(&self.studies.vary).parse()?;
            let encounter = self.encounter.clone();
            let batch = self.batch();
            self.studies.sweep = Some(Job::start(move |progress| {
                progress.expect(batch.battles * vary.values.len() as u64);
                let is_idle = !vary.check(&encounter).map_err(|error| error.causes())?;
                let curve = sim::sweep(&encounter, &vary, &Batch { progress, ..batch });
                let curves = vec![curve.map_err(|error| error.causes())?];
                let sweep = Sweep::new(curves, &vary, false, is_idle);
                let page = sweep.page();
                Ok((sweep, page))
            }));
            Ok(())
        });
        match awaited(ui, &mut self.studies.sweep) {
            None => (started, None),
            Some(Err(fault)) => {
                ui.label(muted(names::in_form(fault)).color(theme::BAD));
                (started, None)
            }
            Some(Ok((sweep, page))) => {
                conclusion(ui, page);
                sweep.scenarios.iter().for_each(|curve| plot(ui, curve));
                (started, Some(page.clone()))
            }
        }
    }
}

fn plot(ui: &mut Ui, curve: &Curve) {
    let along = |of: fn(&sim::Point) -> f64| -> Vec<[f64; 2]> {
        (0..)
            .zip(&curve.points)
            .map(|(index, point)| [f64::from(index), 100.0 * of(point)])
            .collect()
    };
    let labels: Vec<_> = curve.points.iter().map(|point| names::in_report(&point.value)).collect();
    let label = move |mark: egui_plot::GridMark, _: &_| {
        let is_whole = mark.value >= 0.0 && mark.value.fract() == 0.0;
        labels.get(mark.value as usize).filter(|_| is_whole).cloned().unwrap_or_default()
    };
    let plot = widgets::plot("sweep", 230.0)
        .include_y(0.0)
        .include_y(100.0)
        .x_axis_formatter(label)
        .y_axis_label("%")
        .legend(egui_plot::Legend::default().position(egui_plot::Corner::LeftBottom));
    plot.show(ui, |plot| {
        let wins = along(|point| point.win_rate);
        plot.line(Line::new("Wins", wins.clone()).color(theme::ACCENT).width(2.5_f32));
        plot.points(Points::new("Wins", wins).color(theme::ACCENT).radius(4.0_f32));
        plot.line(
            Line::new("Anyone goes down", along(|point| point.anyone_down))
                .color(theme::BAD)
                .style(egui_plot::LineStyle::dashed_loose()),
        );
        if curve.points.iter().any(|point| draws_matter(point.draw_rate)) {
            plot.line(Line::new("Draws", along(|point| point.draw_rate)).color(theme::MUTED));
        }
    });
}
