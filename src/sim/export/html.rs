//! One page with its style and its figures inside.

use maud::{Markup, PreEscaped, html};

use super::Figure;
use crate::{
    scenario::printable,
    sim::{CAVEATS, Page, SETTINGS, Table},
    words::names,
};

const STYLE: &str = include_str!("../../../assets/pages/report.css");
/// An earlier report is known by this last line, so it never changes.
const FOOTER: &str =
    "Estimates from battles that the AI played on every side. Fluxhex is unofficial.";

fn for_people(text: &str) -> String {
    printable(&names::in_report(text)).to_string()
}

pub fn write(page: &Page) -> String {
    let page = html! {
        (PreEscaped("<!doctype html>\n"))
        html lang="en" {
            meta charset="utf-8";
            title { (for_people(&page.title)) }
            style { (PreEscaped(STYLE)) }
            h1 { (for_people(&page.title)) }
            @for sentence in &page.sentences {
                p.lead { (for_people(sentence)) }
            }
            @for chart in page.charts.iter().take(1) {
                (figure(&Figure::of(chart)))
            }
            h2 { (SETTINGS) }
            dl {
                @for (label, cell) in page.context.settings.facts() {
                    dt { (label) }
                    dd { (for_people(&cell.to_string())) }
                }
            }
            @if !page.context.caveats.is_empty() {
                h2 { (CAVEATS) }
                ul { @for caveat in &page.context.caveats { li { (for_people(caveat)) } } }
            }
            @for one in &page.tables {
                (table(&one.without_bars()))
            }
            @for one in page.charts.iter().skip(1).map(Figure::of).chain(page.figures.clone()) {
                (figure(&one))
            }
            footer { (FOOTER) }
        }
    };
    page.into_string() + "\n"
}

pub fn is_report(text: &str) -> bool {
    text.starts_with("<!doctype html>")
        && text.trim_end().ends_with(&format!("<footer>{FOOTER}</footer></html>"))
}

fn figure(figure: &Figure) -> Markup {
    html! {
        h2 { (for_people(&figure.title)) }
        (figure.svg)
    }
}

fn table(table: &Table) -> Markup {
    let classes: Vec<_> =
        (0..table.columns.len()).map(|column| table.is_text(column).then_some("text")).collect();
    html! {
        h2 { (for_people(&table.title)) }
        table {
            tr {
                @for (name, class) in table.columns.iter().zip(&classes) {
                    th class=[class] { (for_people(name)) }
                }
            }
            @for row in &table.rows {
                tr {
                    @for (cell, class) in row.iter().zip(&classes) {
                        td class=[class] { (for_people(&cell.to_string())) }
                    }
                }
            }
        }
    }
}
