//! The plots of an HTML report, as SVG.

use maud::{Markup, html};

use crate::{
    board::{Place, hex_at},
    content::Setup,
    scenario::printable,
    sim::{
        Report,
        chart::{Align, Chart, Ink, Sketch, Stroke},
    },
};

#[derive(Clone, Debug)]
pub struct Figure {
    pub title: String,
    pub svg: Markup,
}

fn rounded(number: f64) -> String {
    format!("{number:.1}")
}

impl Figure {
    pub fn lengths(report: &Report) -> Self {
        let tallest = report.rounds.values().copied().max().unwrap_or(1) as f64;
        let pitch = (600.0 / report.rounds.len().max(1) as f64).min(50.0);
        let svg = html! {
            svg viewBox="0 0 600 152" {
                @for (index, (round, &battles)) in report.rounds.iter().enumerate() {
                    @let x = pitch * index as f64;
                    @let height = 130.0 * battles as f64 / tallest;
                    rect.bar x=(rounded(x)) y=(rounded(134.0 - height))
                        width=(rounded(0.9 * pitch)) height=(rounded(height)) {
                        title { (battles) " in round " (round) }
                    }
                    @if pitch > 12.0 || index % 10 == 0 {
                        text.mark x=(rounded(x + 0.45 * pitch)) y="148" { (round) }
                    }
                }
            }
        };
        Self { title: "Battles by their length in rounds".to_owned(), svg }
    }

    pub fn heat_map(setup: &Setup, report: &Report) -> Self {
        let hexagon = |Place { column, row }| {
            format!("M{} {}l7 4v8l-7 4l-7-4v-8z", 7 + 14 * column + 7 * (row % 2), 12 * row)
        };
        let board = &setup.board;
        let hottest = report.falls.iter().map(|fall| fall.rate).fold(0.0, f64::max);
        let ground = |is_open: bool| -> String {
            let hexes = board.hexes().filter(|&hex| board.ground(hex).cost.is_some() == is_open);
            hexes.map(|hex| hexagon(hex.into())).collect()
        };
        let svg = html! {
            svg viewBox={ "0 0 " (14 * board.columns() + 7) " " (12 * board.rows() + 4) } {
                path.open d=(ground(true)) {}
                path.solid d=(ground(false)) {}
                @for fall in &report.falls {
                    @let place = Place::from(hex_at(fall.column, fall.row));
                    @let opacity = format!("{:.2}", (fall.rate / hottest).sqrt());
                    path.fall d=(hexagon(place)) opacity=(opacity) {
                        title { (format!("{place}: {:.3} a battle", fall.rate)) }
                    }
                }
            }
        };
        Self { title: "Where units fall".to_owned(), svg }
    }

    pub fn of(chart: &Chart) -> Self {
        let Sketch { height, strokes } = chart.sketch();
        let paint = |ink: &Ink| match ink {
            Ink::Text => "currentColor".to_owned(),
            Ink::Faint => "#8886".to_owned(),
            Ink::Colour([red, green, blue]) => format!("#{red:02x}{green:02x}{blue:02x}"),
        };
        let short = |number: &f32| rounded((*number).into());
        let svg = html! {
            svg viewBox={ "0 0 " (Sketch::WIDTH) " " (height) } role="img" aria-label=(printable(&chart.title)) {
                @for stroke in &strokes {
                    @match stroke {
                        Stroke::Block { from: [left, top], to: [right, bottom], ink } => {
                            rect x=(short(left)) y=(short(top)) width=(short(&(right - left)))
                                height=(short(&(bottom - top))) fill=(paint(ink)) {}
                        }
                        Stroke::Line { points, width, is_dashed, ink } => {
                            @let points = points.iter().map(|[x, y]| format!("{x:.1},{y:.1} "));
                            polyline points=(points.collect::<String>()) fill="none" stroke=(paint(ink))
                                stroke-width=(width) stroke-dasharray=[is_dashed.then_some("5 4")] {}
                        }
                        Stroke::Text { at: [x, y], align, text, ink } => {
                            @let anchor = match align {
                                Align::Left => "start",
                                Align::Centre => "middle",
                                Align::Right => "end",
                            };
                            text x=(short(x)) y=(short(y)) dy=".35em" text-anchor=(anchor)
                                fill=(paint(ink)) { (text) }
                        }
                    }
                }
            }
        };
        Self { title: chart.title.clone(), svg }
    }
}
