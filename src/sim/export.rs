//! Results as CSV, and as one HTML page that needs no other file. Users' text stays text in both.

use super::{Cell, Curve, Report, Table};
use crate::{
    board::{Place, hex_at},
    content::Setup,
    scenario::printable,
    words::html,
};

/// What a command found.
#[derive(Clone, Debug, Default)]
pub struct Page {
    pub title: String,
    pub sentences: Vec<String>,
    pub tables: Vec<Table>,
    /// Each with its title, as SVG.
    figures: Vec<(String, String)>,
    /// What the figures show, for CSV.
    figure_data: Vec<Table>,
}

impl Page {
    pub fn new(title: String, sentences: Vec<String>, tables: Vec<Table>) -> Self {
        Self { title, sentences, tables, ..Self::default() }
    }

    /// `play` says how the home party was played.
    pub fn of_report(setup: &Setup, report: &Report, play: &str) -> Self {
        let title = format!(
            "{}: {}, seed {}",
            setup.name,
            crate::words::count(report.battles, "battle", "battles"),
            report.seed
        );
        let rounds = report
            .rounds
            .iter()
            .map(|(&round, &battles)| vec![Cell::Count(round.into()), Cell::Count(battles)]);
        let falls = report.falls.iter().map(|fall| {
            vec![
                Cell::Text(Place { column: fall.column, row: fall.row }.to_string()),
                Cell::Amount(fall.rate),
            ]
        });
        Self {
            figures: vec![
                ("Battles by their length in rounds".to_owned(), bars(report)),
                ("Where units fall".to_owned(), heat_map(setup, report)),
            ],
            figure_data: vec![
                Table::new("Rounds", &["Round", "Battles"], rounds),
                Table::new("Falls", &["Hex", "Falls a battle"], falls),
            ],
            ..Self::new(title, report.sentences(play), report.tables())
        }
    }

    pub fn add_curve(&mut self, curve: &Curve) {
        let x = |index: usize| 50.0 + 520.0 * index as f64 / (curve.points.len().max(2) - 1) as f64;
        let y = |share: f64| 190.0 - 180.0 * share;
        let mut svg: String = [0.0, 0.5, 1.0]
            .map(|share| {
                format!(
                    r##"<path d="M50 {0}H570" stroke="#8884"/><text x="4" y="{0}">{1}%</text>"##,
                    y(share),
                    100.0 * share
                )
            })
            .concat();
        let line: Vec<_> = curve
            .points
            .iter()
            .enumerate()
            .map(|(index, point)| format!("{:.1},{:.1}", x(index), y(point.win_rate)))
            .collect();
        for (index, point) in curve.points.iter().enumerate() {
            let ([low, high], x) = (point.interval.map(y), x(index));
            svg += &format!(
                r##"<path d="M{x:.1} {low:.1}V{high:.1}" stroke="#888"/><text x="{x:.1}" y="208" text-anchor="middle">{}</text>"##,
                html(&point.value)
            );
        }
        svg += &format!(
            r##"<polyline points="{}" fill="none" stroke="#2a9d8f" stroke-width="2"/>"##,
            line.join(" ")
        );
        self.figures.push((
            format!("{}: win rate of {}", curve.scenario, curve.party),
            format!(r#"<svg viewBox="0 0 600 215">{svg}</svg>"#),
        ));
    }
}

/// One value a line, so that every table fits the same four columns.
pub fn to_csv(page: &Page) -> Vec<u8> {
    // A spreadsheet would run a cell that starts with one of these as a formula.
    let inert = |text: &str| {
        if text.trim_start().starts_with(['=', '+', '-', '@']) {
            format!("'{}", printable(text))
        } else {
            printable(text).into_owned()
        }
    };
    let mut records = vec![["table", "name", "measure", "value"].map(str::to_owned)];
    for table in page.tables.iter().chain(&page.figure_data) {
        for row in &table.rows {
            // A party tells apart two rows of one name.
            let party =
                table.columns.iter().position(|column| column == "Party").filter(|&at| at > 0);
            let is_named = table.rows.len() > 1 || matches!(row[0], Cell::Text(_));
            let name = if is_named {
                row[0].to_string() + &party.map(|at| format!(" ({})", row[at])).unwrap_or_default()
            } else {
                String::new()
            };
            for (column, cell) in table.columns.iter().zip(row).skip(usize::from(is_named)) {
                let mut add = |part: &str, value: String| {
                    records.push([inert(&table.title), inert(&name), inert(column) + part, value])
                };
                match cell {
                    Cell::Text(text) => add("", inert(text)),
                    Cell::Count(count) => add("", count.to_string()),
                    Cell::Amount(number) | Cell::Share(number) | Cell::Points(number) => {
                        add("", number.to_string())
                    }
                    Cell::Range(ends) => [" low", " high"]
                        .into_iter()
                        .zip(ends)
                        .for_each(|(part, end)| add(part, end.to_string())),
                }
            }
        }
    }
    let mut writer = csv::Writer::from_writer(Vec::new());
    records.iter().for_each(|record| writer.write_record(record).expect("it writes to memory"));
    writer.into_inner().expect("it writes to memory")
}

const STYLE: &str = include_str!("../../assets/pages/report.css");

pub fn to_html(page: &Page) -> String {
    let title = html(&page.title);
    let mut text = format!(
        "<!doctype html>\n<html lang=\"en\"><meta charset=\"utf-8\"><title>{title}</title><style>{STYLE}</style>\n<h1>{title}</h1>\n"
    );
    text.extend(
        page.sentences.iter().map(|sentence| format!("<p class=\"lead\">{}</p>\n", html(sentence))),
    );
    for table in &page.tables {
        let class = |column: usize| {
            if table.rows.first().is_some_and(|row| matches!(row[column], Cell::Text(_))) {
                " class=\"text\""
            } else {
                ""
            }
        };
        let row = |tag: &str, cells: Vec<String>| {
            let cells = cells
                .iter()
                .enumerate()
                .map(|(column, cell)| format!("<{tag}{}>{}</{tag}>", class(column), html(cell)));
            format!("<tr>{}</tr>\n", cells.collect::<String>())
        };
        text += &format!(
            "<h2>{}</h2>\n<table>{}",
            html(&table.title),
            row("th", table.columns.clone())
        );
        text.extend(
            table.rows.iter().map(|cells| row("td", cells.iter().map(Cell::to_string).collect())),
        );
        text += "</table>\n";
    }
    text.extend(
        page.figures.iter().map(|(title, svg)| format!("<h2>{}</h2>\n{svg}\n", html(title))),
    );
    text + "<footer>Estimates from battles that the AI played on every side. Fluxhex is unofficial.</footer></html>\n"
}

fn bars(report: &Report) -> String {
    let (tallest, pitch) = (
        report.rounds.values().copied().max().unwrap_or(1) as f64,
        (600.0 / report.rounds.len().max(1) as f64).min(50.0),
    );
    let bar = |(index, (round, &battles)): (usize, (&u32, &u64))| {
        let (x, height) = (pitch * index as f64, 130.0 * battles as f64 / tallest);
        let label = if pitch > 12.0 || index % 10 == 0 { round.to_string() } else { String::new() };
        format!(
            r##"<rect x="{x:.1}" y="{:.1}" width="{:.1}" height="{height:.1}" fill="#2a9d8f"><title>{battles} in round {round}</title></rect><text x="{:.1}" y="148" text-anchor="middle">{label}</text>"##,
            134.0 - height,
            0.9 * pitch,
            x + 0.45 * pitch,
        )
    };
    format!(
        r#"<svg viewBox="0 0 600 152">{}</svg>"#,
        report.rounds.iter().enumerate().map(bar).collect::<String>()
    )
}

fn heat_map(setup: &Setup, report: &Report) -> String {
    let hexagon = |Place { column, row }| {
        format!("M{} {}l7 4v8l-7 4l-7-4v-8z", 7 + 14 * column + 7 * (row % 2), 12 * row)
    };
    let (board, hottest) =
        (&setup.board, report.falls.iter().map(|fall| fall.rate).fold(0.0, f64::max));
    let ground = |is_open: bool| -> String {
        board
            .hexes()
            .filter(|&hex| board.ground(hex).cost.is_some() == is_open)
            .map(|hex| hexagon(hex.into()))
            .collect()
    };
    let mut svg = format!(
        r##"<path d="{}" fill="#8881" stroke="#8884" stroke-width=".4"/><path d="{}" fill="#8889"/>"##,
        ground(true),
        ground(false)
    );
    for fall in &report.falls {
        let place = Place::from(hex_at(fall.column, fall.row));
        let opacity = (fall.rate / hottest).sqrt();
        svg += &format!(
            r##"<path d="{}" fill="#e03131" opacity="{opacity:.2}"><title>{place}: {:.3} a battle</title></path>"##,
            hexagon(place),
            fall.rate
        );
    }
    format!(
        r#"<svg viewBox="0 0 {} {}">{svg}</svg>"#,
        14 * board.columns() + 7,
        12 * board.rows() + 4
    )
}
