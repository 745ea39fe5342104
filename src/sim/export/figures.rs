//! The plots of an HTML report, as SVG.

use maud::{Markup, html};

use crate::{
    board::{Place, hex_at},
    content::Setup,
    scenario::printable,
    sim::{Curve, Point, Report, headline::draws_matter},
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

    pub fn curve(curve: &Curve) -> Self {
        const MOST_LABELS: usize = 16;
        let gaps = (curve.points.len().max(2) - 1) as f64;
        let x = |index: usize| rounded(50.0 + 520.0 * index as f64 / gaps);
        let y = |share: f64| rounded(190.0 - 180.0 * share);
        let line = |of: fn(&Point) -> f64| {
            let points = curve.points.iter().enumerate();
            points
                .map(|(index, point)| format!("{},{} ", x(index), y(of(point))))
                .collect::<String>()
        };
        let has_draws = curve.points.iter().any(|point| draws_matter(point.draw_rate));
        let svg = html! {
            svg viewBox="0 0 600 215" {
                @for share in [0.0, 0.5, 1.0] {
                    path.rule d={ "M50 " (y(share)) "H570" } {}
                    text x="4" y=(y(share)) { (format!("{}%", 100.0 * share)) }
                }
                @for (index, point) in curve.points.iter().enumerate() {
                    @let [low, high] = point.interval.map(y);
                    path.interval d={ "M" (x(index)) " " (low) "V" (high) } {}
                    @if index % curve.points.len().div_ceil(MOST_LABELS) == 0 {
                        text.mark x=(x(index)) y="208" { (printable(&point.value)) }
                    }
                }
                polyline.wins points=(line(|point| point.win_rate)) {}
                @if has_draws {
                    polyline.draws points=(line(|point| point.draw_rate)) {}
                }
            }
        };
        let draws = if has_draws { ", and the draw rate dashed" } else { "" };
        Self { title: format!("{}: win rate of {}{draws}", curve.scenario, curve.party), svg }
    }
}
