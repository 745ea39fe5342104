//! One value a line, so that every table fits the same four columns.

use crate::{
    scenario::printable,
    sim::{Cell, Page, Table},
    typography::is_misread_in_a_cell,
};

/// Without it, a spreadsheet reads the text in the system's old encoding.
const BYTE_ORDER_MARK: &str = "\u{feff}";
const HEADINGS: [&str; 4] = ["table", "name", "measure", "value"];

type Line = [String; 4];

pub fn write(page: &Page) -> Vec<u8> {
    let mut lines = vec![HEADINGS.map(str::to_owned)];
    let mut add = |table: &str, measure: &str, cell: &Cell| {
        lines.extend(cell_lines([table, "", measure], cell));
    };
    add("Report", "Title", &Cell::text(&page.title));
    for sentence in &page.sentences {
        add("Report", "Conclusion", &Cell::text(sentence));
    }
    for (label, cell) in page.context.settings.facts() {
        add("Settings", &label, &cell);
    }
    for caveat in &page.context.caveats {
        add("Caveats", "Caveat", &Cell::text(caveat));
    }
    lines.extend(page.tables.iter().chain(&page.figure_data).flat_map(table_lines));
    let mut writer = csv::Writer::from_writer(Vec::from(BYTE_ORDER_MARK));
    lines.iter().for_each(|line| writer.write_record(line).expect("it writes to memory"));
    writer.into_inner().expect("it writes to memory")
}

/// A sheet that somebody has built on a report has more columns, and is their own work.
pub fn is_report(text: &str) -> bool {
    let mut reader = csv::Reader::from_reader(text.trim_start_matches(BYTE_ORDER_MARK).as_bytes());
    reader.headers().is_ok_and(|headings| headings == HEADINGS[..])
        && reader.records().all(|line| line.is_ok())
}

fn table_lines(table: &Table) -> Vec<Line> {
    // A party tells apart two rows of one name.
    let party = table.columns.iter().position(|column| column == "Party").filter(|&at| at > 0);
    let mut lines = Vec::new();
    for row in &table.rows {
        let is_named = matches!(row[0], Cell::Text(_) | Cell::Count(_));
        let name = match party {
            _ if !is_named => String::new(),
            Some(at) => format!("{} ({})", row[0], row[at]),
            None => row[0].to_string(),
        };
        for (column, cell) in table.columns.iter().zip(row).skip(usize::from(is_named)) {
            lines.extend(cell_lines([&table.title, &name, column], cell));
        }
    }
    lines
}

fn cell_lines([table, name, measure]: [&str; 3], cell: &Cell) -> Vec<Line> {
    let line =
        |part: &str, value: String| [inert(table), inert(name), inert(measure) + part, value];
    match cell {
        Cell::Bar(_) => Vec::new(),
        Cell::Text(text) if text.is_empty() => Vec::new(),
        Cell::Text(text) => vec![line("", inert(text))],
        Cell::Seed(seed) => vec![line("", format!("'{seed}"))],
        Cell::Count(count) => vec![line("", count.to_string())],
        Cell::Amount(number) | Cell::Share(number) | Cell::Points(number) => {
            vec![line("", number.to_string())]
        }
        Cell::Range([low, high]) => {
            vec![line(" low", low.to_string()), line(" high", high.to_string())]
        }
    }
}

/// Puts an apostrophe before what a spreadsheet would run as a formula, read as a date or round.
fn inert(text: &str) -> String {
    format!("{}{}", if is_misread_in_a_cell(text) { "'" } else { "" }, printable(text))
}

#[cfg(test)]
mod tests {
    #[test]
    fn only_what_a_spreadsheet_would_change_is_marked_as_text() {
        for kept in ["Ada", "12", "-1", "0.25", "3 Wolves"] {
            assert_eq!(super::inert(kept), kept);
        }
        for marked in ["=A1", " @x", "-1+2", "1/2", "007", "1e5", "12345678901234567"] {
            assert_eq!(super::inert(marked), format!("'{marked}"));
        }
    }
}
