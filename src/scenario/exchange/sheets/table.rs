//! From text to rows of cells under their headings, numbered as a spreadsheet numbers them.

use std::path::Path;

use unicode_normalization::UnicodeNormalization;

use super::Field;
use crate::{
    files::picture::start_of,
    scenario::{LoadError, decode, problem::Diagnostic},
    typography::{is_invisible, unguarded},
};

const MOST_ROWS: usize = 5_000;
const MOST_COLUMNS: usize = 1_000;
const MOST_BYTES: usize = 8 << 20;
/// How many rows that aren't empty may stand above the headings.
const MOST_TITLE_ROWS: usize = 50;

pub struct Row {
    /// From 1.
    pub number: usize,
    pub cells: Vec<String>,
    /// A quote that never closes has swallowed the rows below.
    has_open_quote: bool,
}

pub struct Table {
    pub headings: Row,
    pub rows: Vec<Row>,
}

pub fn text_of(path: &Path) -> Result<String, LoadError> {
    let label = path.display().to_string();
    let start = start_of(path);
    if start.starts_with(b"PK\x03\x04") || start.starts_with(b"\xd0\xcf\x11\xe0") {
        let cause =
            "this is a workbook; save it as CSV, or copy its cells and paste them in the editor";
        return Err(Diagnostic::about(&label, cause).into());
    }
    Ok(decode::read(path, &label)?)
}

/// The column's letters in a spreadsheet.
pub fn letters(column: usize) -> String {
    let before = (column / 26).checked_sub(1).map(letters).unwrap_or_default();
    format!("{before}{}", char::from(b'A' + (column % 26) as u8))
}

/// The rows that hold anything.
fn rows(text: &str, delimiter: u8) -> impl Iterator<Item = Row> {
    let mut builder = csv::ReaderBuilder::new();
    let mut reader =
        builder.has_headers(false).flexible(true).delimiter(delimiter).from_reader(text.as_bytes());
    let mut record = csv::StringRecord::new();
    let mut number = 0;
    let all = std::iter::from_fn(move || {
        let start = reader.position().byte() as usize;
        reader.read_record(&mut record).ok().filter(|&has_more| has_more)?;
        let raw = text.get(start..reader.position().byte() as usize).unwrap_or_default();
        // The reader passes over empty lines, which a spreadsheet counts.
        number += 1 + raw.len() - raw.trim_start_matches('\n').len();
        let cell = |cell: &str| {
            let trimmed = cell.trim_matches(|c: char| c.is_whitespace() || c == '\u{200b}');
            unguarded(trimmed).replace('\u{a0}', " ").nfc().collect::<String>()
        };
        let has_open_quote = raw.trim().contains('\n') && raw.matches('"').count() % 2 == 1;
        Some(Row {
            number,
            cells: record.iter().take(MOST_COLUMNS + 1).map(cell).collect(),
            has_open_quote,
        })
    });
    all.filter(|row| row.cells.iter().any(|cell| !cell.is_empty()))
}

impl Row {
    fn known_headings(&self) -> usize {
        self.cells
            .iter()
            .filter(|cell| Field::under(&cell.replace(is_invisible, "")).is_some())
            .count()
    }

    /// Empty past the row's end.
    pub fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", String::as_str)
    }
}

impl Table {
    /// The headings are the row with the most names that we know, by whichever delimiter gives it.
    pub fn read(text: &str) -> Result<Self, String> {
        if text.len() > MOST_BYTES {
            return Err("this is more than the limit of 8 MiB".to_owned());
        }
        let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n");
        let tops = [b',', b';', b'\t', b'|'].into_iter().flat_map(|delimiter| {
            rows(&text, delimiter).take(MOST_TITLE_ROWS + 1).map(move |row| (delimiter, row))
        });
        let best = tops.min_by_key(|(_, row)| std::cmp::Reverse(row.known_headings()));
        let (delimiter, mut headings) = best
            .filter(|(_, row)| row.known_headings() >= 2)
            .ok_or("no row has the headings; they are name, hp, speed, and timeslots or focus")?;
        if headings.cells.len() > MOST_COLUMNS {
            return Err("this has more than the limit of 1,000 columns".to_owned());
        }
        // A long table may repeat its headings.
        let below = rows(&text, delimiter).filter(|row| row.number > headings.number);
        let rows: Vec<_> =
            below.filter(|row| row.cells != headings.cells).take(MOST_ROWS + 1).collect();
        if rows.len() > MOST_ROWS {
            return Err("this has more than the limit of 5,000 sheets".to_owned());
        }
        if let Some(row) = rows.iter().chain([&headings]).find(|row| row.has_open_quote) {
            let column = row.cells.iter().position(|cell| cell.contains('\n')).unwrap_or(0);
            return Err(format!(
                "row {}, column {}: a quote opens here and never closes",
                row.number,
                letters(column)
            ));
        }
        if rows.is_empty() {
            return Err(format!("there is no sheet under the headings in row {}", headings.number));
        }
        headings.cells.iter_mut().for_each(|cell| cell.retain(|c| !is_invisible(c)));
        Ok(Self { headings, rows })
    }
}
