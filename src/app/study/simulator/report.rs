//! Drawing a report: its headline, its tables, its plots and its heat map.

use bevy_egui::egui::{Align2, Color32, Sense, Ui, Vec2};
use egui_plot::{Bar, BarChart};

use super::{Simulator, Tab};
use crate::{
    app::{
        scene::{Mark, Tableau, Viewport},
        study::findings::{caveats, settings},
        ui::{
            theme,
            widgets::{self, bold, muted},
        },
    },
    board::hex_at,
    content::Setup,
    sim::{Difficulty, Headline, Report, margin},
    words::{count, describe, percent},
};

pub fn verdict_colour(difficulty: Difficulty) -> Color32 {
    match difficulty {
        Difficulty::Trivial | Difficulty::Easy => theme::GOOD,
        Difficulty::Fair | Difficulty::Hard => theme::GOLD,
        Difficulty::Deadly | Difficulty::Hopeless => theme::BAD,
        Difficulty::Undecided => theme::MUTED,
    }
}

fn headline(ui: &mut Ui, headline: &Headline) {
    widgets::card(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 2.0;
        widgets::heading(ui, &format!("{}, with {}", headline.party, headline.play));
        let word = bold(headline.difficulty.to_string(), 30.0);
        ui.label(word.color(verdict_colour(headline.difficulty)));
        let falls = percent(headline.anyone_down);
        ui.label(bold(format!("{} · {falls} that anyone goes down", headline.chances()), 14.0));
        let [low, high] = headline.interval.map(percent);
        let battles = count(headline.battles, "battle", "battles");
        ui.label(muted(format!(
            "An estimate from {battles}: the win rate is likely {low} to {high}."
        )));
    });
}

impl Simulator {
    pub(super) fn overview(&mut self, ui: &mut Ui, report: &Report) {
        widgets::columns(ui, |[asked, careless]| {
            headline(asked, &report.headline);
            report.careless.iter().for_each(|found| headline(careless, found));
        });
        caveats(ui, &report.context);
        ui.horizontal_wrapped(|ui| {
            for notable in &report.notable {
                let button = ui.button(format!("Watch the {}", notable.kind));
                if button
                    .on_hover_text(format!("Battle {}: {}", notable.battle, margin(notable.margin)))
                    .clicked()
                {
                    self.watch(notable.battle);
                }
            }
            if ui.add(widgets::primary("Tune to 70%")).clicked() {
                self.tab = Tab::Balance;
                self.tune_as_usual();
            }
        });
        ui.horizontal(|ui| {
            widgets::stepper(ui, "Battle", &mut self.picked, 1..=report.battles);
            if ui.button(format!("Watch battle {}", self.picked)).clicked() {
                self.watch(self.picked);
            }
        });
        widgets::columns(ui, |[falls, length]| {
            widgets::heading(falls, "Who goes down, and why");
            let mut units: Vec<_> =
                report.units.iter().filter(|unit| unit.party == report.headline.party).collect();
            units.sort_by(|a, b| b.down.total_cmp(&a.down));
            for unit in units.into_iter().take(12) {
                widgets::card(falls, |ui| {
                    ui.spacing_mut().item_spacing.y = 2.0;
                    widgets::split_row(
                        ui,
                        |ui| _ = widgets::one_line(ui, bold(&unit.name, 13.0)),
                        |ui| {
                            widgets::meter(ui, unit.down, 110.0, theme::BAD);
                            ui.label(percent(unit.down));
                        },
                    );
                    let why = unit
                        .downed_by
                        .as_ref()
                        .map_or("never went down".to_owned(), |bane| format!("mostly to {bane}"));
                    widgets::one_line(
                        ui,
                        muted(describe::sentence(&format!(
                            "{why}; takes {:.0} a battle",
                            unit.taken
                        ))),
                    );
                });
            }
            widgets::heading(
                length,
                &format!("Length: {:.1} rounds on average", report.mean_rounds),
            );
            let bar = |(&round, &battles): (&u32, &u64)| {
                Bar::new(round.into(), 100.0 * battles as f64 / report.battles as f64)
                    .width(0.9)
                    .fill(theme::BAR)
            };
            let plot =
                widgets::plot("rounds", 210.0).x_axis_label("Rounds").y_axis_label("Battles, %");
            plot.show(length, |plot| {
                plot.bar_chart(
                    BarChart::new("", report.rounds.iter().map(bar).collect()).color(theme::BAR),
                )
            });
        });
        settings(ui, &report.context);
    }
}

pub fn heat_map(ui: &mut Ui, setup: &Setup, report: &Report) {
    ui.label(muted("Where units fall. A figure is the falls on that hex in 100 battles."));
    let (area, _) = ui.allocate_exact_size(ui.available_size().max(Vec2::ZERO), Sense::hover());
    let mut viewport = Viewport::default();
    let painter = ui.painter_at(area);
    viewport.frame(area, &setup.board);
    let mut tableau = Tableau::of_map(setup, &setup.board, |_| crate::projection::Sight::InView);
    tableau.marks.add(setup.board.hexes(), Mark::Shade, theme::BACKDROP.gamma_multiply(0.45));
    let hottest = report.falls.iter().map(|fall| fall.rate).fold(0.0, f64::max);
    for fall in &report.falls {
        let heat = 0.9 * (fall.rate / hottest).sqrt() as f32;
        let colour = Color32::from_rgb(0xe8, 0x3a, 0x3a).gamma_multiply(heat);
        tableau.marks.add([hex_at(fall.column, fall.row)], Mark::Shade, colour);
    }
    tableau.paint(&painter, viewport);
    for fall in &report.falls {
        if fall.rate >= 0.005 && viewport.zoom > 11.0 {
            painter.text(
                viewport.hex_on_screen(hex_at(fall.column, fall.row)),
                Align2::CENTER_CENTER,
                format!("{:.0}", 100.0 * fall.rate),
                theme::bold((viewport.zoom * 0.55).round().min(16.0)),
                theme::TEXT,
            );
        }
    }
}
