//! From sheets to rows that read back as the same sheets.

use std::collections::HashSet;

use strum::VariantArray;

use super::{Field, attributes_of, bare_sheet};
use crate::{
    scenario::{
        Draft, fold,
        format::{Document, Sheet, Turn},
        saving::{self, Node},
    },
    typography::guarded,
};

/// Without it, a spreadsheet reads the text in the system's old encoding.
const BYTE_ORDER_MARK: &str = "\u{feff}";

/// The sheets of the file, of its includes and of its units, with how many those are.
pub fn write(draft: &Draft) -> Result<(String, usize), String> {
    let mut draft = draft.clone();
    let placed: Vec<_> = draft.units().map(|(_, unit)| unit.sheet.clone()).collect();
    placed.iter().for_each(|name| _ = draft.own_sheet(name));
    let written = draft.layers().take(1 + draft.included_files().count());
    let mut met = HashSet::new();
    let entries = written.flat_map(|layer| &layer.sheets.0);
    let sheets: Vec<_> = entries.filter(|(name, _)| met.insert(fold(name))).collect();
    if sheets.is_empty() {
        return Err("there is no sheet to export".to_owned());
    }

    let mut attributes = attributes_of(&draft);
    attributes.retain(|name| sheets.iter().any(|(_, sheet)| sheet.attributes.get(name).is_some()));
    let extras: Vec<_> = sheets.iter().map(|(name, _)| extra(&draft, name, &attributes)).collect();
    let has_extras = extras.iter().any(|extra| !extra.is_empty());
    let fields = || Field::VARIANTS.iter().copied().filter(|&field| field != Field::Fluxhex);
    let mut headings: Vec<_> = fields().map(|field| field.heading().to_owned()).collect();
    headings.extend(attributes.iter().map(|name| guarded(name)));
    headings.extend(has_extras.then(|| Field::Fluxhex.heading().to_owned()));
    let row = |((name, sheet), extra): (&(String, Sheet), String)| {
        let mut cells: Vec<_> = fields().map(|field| cell(name, sheet, field)).collect();
        let ratings = attributes.iter().map(|name| sheet.attributes.get(name));
        cells.extend(ratings.map(|rating| rating.map(i64::to_string).unwrap_or_default()));
        cells.extend(has_extras.then_some(extra));
        cells
    };
    let rows = sheets.iter().copied().zip(extras).map(row);
    Ok((as_csv([headings].into_iter().chain(rows)), sheets.len()))
}

fn cell(name: &str, sheet: &Sheet, field: Field) -> String {
    match (field, sheet.turn) {
        (Field::Name, _) => guarded(name.trim()),
        (Field::Hp, _) => sheet.hp.to_string(),
        (Field::Speed, _) => sheet.speed.to_string(),
        (Field::Timeslots, Turn::Timeslots(count)) | (Field::Focus, Turn::Focus(count)) => {
            count.to_string()
        }
        (Field::Timeslots | Field::Focus | Field::Fluxhex, _) => String::new(),
        (Field::Defense, _) => sheet.defense.to_string(),
        (Field::Evade, _) => sheet.evade.to_string(),
        (Field::Flux, _) => Vec::from_iter(sheet.flux.iter().map(|flux| flux.name())).join(", "),
        (Field::Temperament, _) => {
            sheet.temperament.map(|it| format!("{it:?}")).unwrap_or_default()
        }
        (Field::About, _) => guarded(sheet.about.trim()),
        (Field::Actions, _) => guarded(sheet.actions.join(", ").trim()),
    }
}

/// What no other column says of the sheet called `name`. It is empty if there is nothing.
fn extra(draft: &Draft, name: &str, attributes: &[String]) -> String {
    let mut document = Document { library: 1, ..draft.sheet_alone(name).document };
    let Some((_, sheet)) = document.sheets.0.first_mut() else { return String::new() };
    sheet.attributes.0.retain(|(own, _)| attributes.iter().all(|name| fold(name) != fold(own)));
    sheet.defense = 0;
    sheet.evade = 0;
    sheet.temperament = None;
    sheet.flux.clear();
    sheet.about.clear();
    sheet.actions.clear();
    let bare = Sheet { turn: sheet.turn, hp: sheet.hp, speed: sheet.speed, ..bare_sheet() };
    let mut plain = Document { library: 1, ..Draft::empty().document };
    plain.sheets.0.push((name.to_owned(), bare));
    if document == plain { String::new() } else { on_one_line(&saving::tree_of(&document)) }
}

fn on_one_line(node: &Node) -> String {
    node.label() + &node.around(node.stated().map(on_one_line))
}

/// Every text is quoted, so that a spreadsheet that splits at semicolons too can't cut a formula out
/// of the middle of one.
fn as_csv(rows: impl Iterator<Item = Vec<String>>) -> String {
    let mut builder = csv::WriterBuilder::new();
    builder.quote_style(csv::QuoteStyle::NonNumeric).flexible(true);
    let mut writer = builder.from_writer(Vec::from(BYTE_ORDER_MARK));
    rows.for_each(|row| writer.write_record(row).expect("it writes to memory"));
    String::from_utf8(writer.into_inner().expect("it writes to memory")).expect("it was given text")
}

/// A spreadsheet quotes less than [`write()`] does, so a file that one has saved is somebody's own work.
pub fn is_export(text: &str) -> bool {
    let mut builder = csv::ReaderBuilder::new();
    let bytes = text.trim_start_matches(BYTE_ORDER_MARK).as_bytes();
    let records = builder.has_headers(false).from_reader(bytes).into_records();
    let rows = records.map_while(Result::ok).map(|row| row.iter().map(str::to_owned).collect());
    let rows: Vec<Vec<String>> = rows.collect();
    let ours = Field::VARIANTS.iter().filter(|&&field| field != Field::Fluxhex);
    let has_our_headings = rows.first().is_some_and(|headings| {
        ours.enumerate().all(|(at, field)| headings.get(at).is_some_and(|it| it == field.heading()))
    });
    has_our_headings && as_csv(rows.into_iter()) == text
}
