//! One page with its style and its figures inside.

use maud::{Markup, PreEscaped, html};

use crate::{
    scenario::printable,
    sim::{CAVEATS, Page, SETTINGS, Table},
};

const STYLE: &str = include_str!("../../../assets/pages/report.css");
/// An earlier report is known by this last line, so it never changes.
const FOOTER: &str =
    "Estimates from battles that the AI played on every side. Fluxhex is unofficial.";

pub fn write(page: &Page) -> String {
    let page = html! {
        (PreEscaped("<!doctype html>\n"))
        html lang="en" {
            meta charset="utf-8";
            title { (printable(&page.title)) }
            style { (PreEscaped(STYLE)) }
            h1 { (printable(&page.title)) }
            @for sentence in &page.sentences {
                p.lead { (printable(sentence)) }
            }
            h2 { (SETTINGS) }
            dl {
                @for (label, cell) in page.context.settings.facts() {
                    dt { (label) }
                    dd { (printable(&cell.to_string())) }
                }
            }
            @if !page.context.caveats.is_empty() {
                h2 { (CAVEATS) }
                ul { @for caveat in &page.context.caveats { li { (printable(caveat)) } } }
            }
            @for one in &page.tables {
                (table(&one.without_bars()))
            }
            @for figure in &page.figures {
                h2 { (printable(&figure.title)) }
                (figure.svg)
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

fn table(table: &Table) -> Markup {
    let classes: Vec<_> =
        (0..table.columns.len()).map(|column| table.is_text(column).then_some("text")).collect();
    html! {
        h2 { (printable(&table.title)) }
        table {
            tr {
                @for (name, class) in table.columns.iter().zip(&classes) {
                    th class=[class] { (printable(name)) }
                }
            }
            @for row in &table.rows {
                tr {
                    @for (cell, class) in row.iter().zip(&classes) {
                        td class=[class] { (printable(&cell.to_string())) }
                    }
                }
            }
        }
    }
}
