//! From rows to a library, or to every fault with its row and column.

use std::collections::HashMap;

use serde::de::DeserializeOwned;
use strum::VariantArray;

use super::{
    Field, attributes_of, bare_sheet,
    table::{Row, Table, letters},
};
use crate::{
    content::keywords,
    scenario::{
        Draft, LoadError, Problem, Step, builtin,
        edit::List,
        find_name, fold,
        format::{Document, Sheet, Turn},
        names::near_miss,
        printable,
        problem::SourceText,
        syntax,
    },
    typography::{is_invisible, plain},
};

const MOST_LISTED: usize = 50;
/// How much of a cell a message quotes.
const LONGEST_QUOTE: usize = 40;

pub struct Sheets {
    /// The rows' sheets, and after them whatever they need that is not built in.
    pub library: Draft,
    /// Those of the rows.
    pub names: Vec<String>,
    pub warnings: Vec<String>,
}

/// Cells may name the entries of `known` as well as built-in ones.
pub fn read(text: &str, known: &[&Draft]) -> Result<Sheets, Vec<String>> {
    let table = Table::read(text).map_err(|fault| vec![fault])?;
    let mut reader = Reader::new(&table)?;
    let extras: Vec<_> = table.rows.iter().map(|row| reader.extra(row)).collect();
    let mut library = Draft::empty();
    let sources = || extras.iter().flatten().chain(known.iter().copied());
    sources().for_each(|source| library.take_attributes(source));
    let warnings = reader.find_attributes(&attributes_of(&library))?;
    let written =
        sources().flat_map(|source| source.layers().take(1 + source.included_files().count()));
    for name in written.chain([library.built_in()]).flat_map(|layer| layer.actions.names()) {
        reader.actions.entry(fold(name)).or_insert_with(|| name.to_owned());
    }

    let mut rows_by_name = HashMap::new();
    for (row, extra) in table.rows.iter().zip(&extras) {
        let base = extra.as_ref().and_then(|extra| extra.document.sheets.0.first());
        let sheet = reader.sheet(row, base.map_or_else(bare_sheet, |(_, sheet)| sheet.clone()));
        let name = reader.name(row, &mut rows_by_name);
        library.document.sheets.0.push((name, sheet));
    }
    let names: Vec<_> = library.document.sheets.names().map(str::to_owned).collect();
    for (row, extra) in table.rows.iter().zip(&extras) {
        for (list, name) in extra.iter().flat_map(|extra| library.take_needs(extra)) {
            let cause =
                format!("another row has another version of the {} \"{name}\"", list.noun());
            reader.fault(row, Field::Fluxhex, cause);
        }
    }
    known.iter().for_each(|source| library.take_named(source));
    library.problems_as_library().into_iter().for_each(|problem| reader.place(problem, &library));
    reader.finish().map(|()| Sheets { library, names, warnings })
}

struct Reader<'a> {
    table: &'a Table,
    fields: Vec<(Field, usize)>,
    /// Each with its column.
    attributes: Vec<(String, usize)>,
    /// How each action is spelt, by its folded name.
    actions: HashMap<String, String>,
    /// Each with its row and its column.
    faults: Vec<(usize, Option<usize>, String)>,
}

impl<'a> Reader<'a> {
    fn new(table: &'a Table) -> Result<Self, Vec<String>> {
        let headings = table.headings.cells.iter().enumerate();
        let fields = headings.filter_map(|(column, cell)| Some((Field::under(cell)?, column)));
        let mut reader = Self {
            table,
            fields: fields.collect(),
            attributes: Vec::new(),
            actions: HashMap::new(),
            faults: Vec::new(),
        };
        let needed: [&[Field]; 4] =
            [&[Field::Name], &[Field::Hp], &[Field::Speed], &[Field::Timeslots, Field::Focus]];
        for choices in needed {
            if choices.iter().all(|&field| reader.column(field).is_none()) {
                let names: Vec<_> = choices.iter().map(|field| field.heading()).collect();
                let cause = format!("a column headed {} is needed", names.join(" or "));
                reader.faults.push((table.headings.number, None, cause));
            }
        }
        reader.finish().map(|()| reader)
    }

    /// Returns a warning about the columns that are left.
    fn find_attributes(&mut self, known: &[String]) -> Result<Vec<String>, Vec<String>> {
        let Table { headings, rows } = self.table;
        let mut others = Vec::new();
        let mut taken = HashMap::new();
        for (column, heading) in headings.cells.iter().enumerate() {
            let attribute = known.iter().find(|name| fold(name) == fold(heading));
            self.attributes.extend(attribute.map(|name| (name.clone(), column)));
            let field = Field::under(heading).map(Field::heading);
            if let Some(name) = field.or(attribute.map(String::as_str)) {
                let earlier = taken.insert(name, column);
                let cause =
                    earlier.map(|it| format!("column {} has this heading too", letters(it)));
                self.faults.extend(cause.map(|cause| (headings.number, Some(column), cause)));
            } else if !heading.is_empty() {
                let fields = Field::VARIANTS.iter().map(|field| field.heading());
                let likely = near_miss(heading, fields.chain(known.iter().map(String::as_str)));
                let hint = likely.map(|name| format!(" (is it {name}?)")).unwrap_or_default();
                others.push(format!("{}{hint}", quoted(heading)));
            } else if rows.iter().any(|row| !row.cell(column).is_empty()) {
                others.push(format!("{} (which has no heading)", letters(column)));
            }
        }
        let words = if others.len() == 1 { "This column is" } else { "These columns are" };
        let warning = format!("{words} left out: {}.", printable(&others.join(", ")));
        let warnings = Vec::from_iter((!others.is_empty()).then_some(warning));
        // The cells under a heading that is there twice can't be judged.
        if taken.len() < self.fields.len() + self.attributes.len() {
            self.finish()?;
        }
        Ok(warnings)
    }

    fn column(&self, field: Field) -> Option<usize> {
        self.fields.iter().find(|entry| entry.0 == field).map(|entry| entry.1)
    }

    fn cell<'r>(&self, row: &'r Row, field: Field) -> &'r str {
        self.column(field).map_or("", |column| filled(row.cell(column)))
    }

    fn fault(&mut self, row: &Row, field: Field, cause: String) {
        self.faults.push((row.number, self.column(field), cause));
    }

    fn extra(&mut self, row: &Row) -> Option<Draft> {
        let text = Some(self.cell(row, Field::Fluxhex)).filter(|text| !text.is_empty())?;
        let read = syntax::parse(&SourceText::new("", text));
        let read =
            read.map_err(|fault| self.fault(row, Field::Fluxhex, LoadError::from(fault).causes()));
        let document = Document { library: builtin::LIBRARY_VERSION, ..read.ok()? };
        Some(Draft { document, ..Draft::empty() })
    }

    /// One that is wrong has a stand-in, so that the rest of its row is still checked.
    fn name(&mut self, row: &Row, rows_by_name: &mut HashMap<String, usize>) -> String {
        let name = self.column(Field::Name).map_or("", |column| row.cell(column));
        let cause = match *rows_by_name.entry(fold(name)).or_insert(row.number) {
            _ if name.is_empty() => "a name is needed here".to_owned(),
            _ if ["total", "totals", "sum", "average"].contains(&fold(name).as_str()) => {
                "this looks like a row of totals, and no sheet; delete it".to_owned()
            }
            first if first == row.number => return name.to_owned(),
            first => format!("row {first} has the name {} too", quoted(name)),
        };
        self.fault(row, Field::Name, cause);
        format!("the sheet in row {}", row.number)
    }

    /// `None` for an empty cell, and 1 as a stand-in for a wrong one.
    fn number(&mut self, row: &Row, column: Option<usize>) -> Option<i64> {
        let text = Some(filled(row.cell(column?))).filter(|text| !text.is_empty())?;
        Some(whole_number(text).unwrap_or_else(|| {
            let cause = format!("{} is not a whole number, such as 12", quoted(text));
            self.faults.push((row.number, column, cause));
            1
        }))
    }

    fn needed_number(&mut self, row: &Row, field: Field) -> i64 {
        self.number(row, self.column(field)).unwrap_or_else(|| {
            self.fault(row, field, "a number is needed here".to_owned());
            1
        })
    }

    fn turn(&mut self, row: &Row) -> Turn {
        let fields = [Field::Timeslots, Field::Focus];
        let cause = match fields.map(|field| self.number(row, self.column(field))) {
            [Some(slots), None | Some(0)] => return Turn::Timeslots(slots),
            [None | Some(0), Some(dice)] => return Turn::Focus(dice),
            [Some(_), Some(_)] => "an enemy has timeslots and a hero has focus; give only one",
            [None, None] => "a number is needed: timeslots for an enemy, or focus for a hero",
        };
        let column = fields.into_iter().find_map(|field| self.column(field));
        self.faults.push((row.number, column, cause.to_owned()));
        Turn::Timeslots(1)
    }

    fn keyword<T>(&mut self, row: &Row, field: Field, word: &str) -> Option<T>
    where
        T: DeserializeOwned + std::fmt::Debug,
    {
        let mut all = keywords::<T>();
        let names: Vec<_> = all.iter().map(|keyword| format!("{keyword:?}")).collect();
        let found = find_name(word, names.iter().map(String::as_str));
        let cause = |hint| format!("{} is no {}{hint}", quoted(word), field.heading());
        found
            .map(|index| all.swap_remove(index))
            .map_err(|hint| self.fault(row, field, cause(hint)))
            .ok()
    }

    fn sheet(&mut self, row: &Row, mut sheet: Sheet) -> Sheet {
        let width = self.table.headings.cells.len();
        if let Some(column) = (width..row.cells.len()).find(|&it| !row.cell(it).is_empty()) {
            let cause =
                "this is past the last heading; a cell that holds a list needs quotes round it";
            self.faults.push((row.number, Some(column), cause.to_owned()));
        }
        sheet.hp = self.needed_number(row, Field::Hp);
        sheet.speed = self.needed_number(row, Field::Speed);
        sheet.turn = self.turn(row);
        sheet.defense = self.number(row, self.column(Field::Defense)).unwrap_or(0);
        sheet.evade = self.number(row, self.column(Field::Evade)).unwrap_or(0);
        sheet.about = self.cell(row, Field::About).to_owned();
        sheet.actions = self.action_names(self.cell(row, Field::Actions));
        let is_gap = |c: char| c.is_whitespace() || ",;/+".contains(c);
        let types = self.cell(row, Field::Flux).split(is_gap);
        let types = types.filter(|word| !word.is_empty() && fold(word) != "none");
        sheet.flux = types.filter_map(|word| self.keyword(row, Field::Flux, word)).collect();
        let temperament = Some(self.cell(row, Field::Temperament)).filter(|word| !word.is_empty());
        sheet.temperament =
            temperament.and_then(|word| self.keyword(row, Field::Temperament, word));
        for (name, column) in self.attributes.clone() {
            sheet.attributes.0.extend(self.number(row, Some(column)).map(|rating| (name, rating)));
        }
        sheet
    }

    /// A comma or a semicolon is part of a name only if an action has that name.
    fn action_names(&self, cell: &str) -> Vec<String> {
        const MOST_PARTS: usize = 4;
        let mut names = Vec::new();
        let mut rest = cell;
        while !rest.is_empty() {
            let gaps = rest.match_indices([',', ';', '\n']).map(|(at, _)| at);
            let ends: Vec<_> = gaps.chain([rest.len()]).take(MOST_PARTS).collect();
            let spelt = |&end: &usize| Some((end, self.actions.get(&fold(&rest[..end]))?.as_str()));
            let (end, name) =
                ends.iter().rev().find_map(spelt).unwrap_or((ends[0], rest[..ends[0]].trim()));
            names.extend((!name.is_empty()).then(|| name.to_owned()));
            rest = rest.get(end + 1..).unwrap_or_default();
        }
        names
    }

    /// Finds the cell that a problem of the library comes from.
    fn place(&mut self, Problem { path, cause }: Problem, library: &Draft) {
        let entry = path.entry().filter(|(list, _)| *list == List::Sheets.key());
        let Some((index, row)) = entry.and_then(|(_, at)| Some((at, self.table.rows.get(at)?)))
        else {
            let owner = library.document.entry_name(&path).unwrap_or("the categories");
            return self.faults.push((usize::MAX, None, format!("in {owner}, {cause}")));
        };
        let sheet = &library.document.sheets.0[index].1;
        let column = match &path.0[2..] {
            [] => self.column(Field::Name),
            [Step::Field(field), ..] if field == "turn" => match sheet.turn {
                Turn::Focus(_) => self.column(Field::Focus),
                Turn::Timeslots(_) => self.column(Field::Timeslots),
            },
            [Step::Field(field), Step::Index(at), ..] if field == "attributes" => {
                let name = &sheet.attributes.0[*at].0;
                self.attributes.iter().find(|entry| entry.0 == *name).map(|entry| entry.1)
            }
            [Step::Field(field), ..] => Field::under(field).and_then(|field| self.column(field)),
            [Step::Index(_), ..] => None,
        };
        self.faults.push((row.number, column.or(self.column(Field::Fluxhex)), cause));
    }

    fn finish(&mut self) -> Result<(), Vec<String>> {
        self.faults.sort_by_key(|&(row, column, _)| (row, column));
        let line = |(row, column, cause): &(usize, Option<usize>, String)| {
            let place = match column.map(|at| (letters(at), self.table.headings.cell(at))) {
                _ if *row == usize::MAX => String::new(),
                None => format!("row {row}: "),
                Some((letters, "")) => format!("row {row}, column {letters}: "),
                Some((letters, heading)) => format!("row {row}, column {letters} ({heading}): "),
            };
            printable(&(place + cause)).into_owned()
        };
        let mut lines: Vec<_> = self.faults.iter().take(MOST_LISTED).map(line).collect();
        let unlisted = self.faults.len() - lines.len();
        lines.extend((unlisted > 0).then(|| format!("… and {unlisted} more problems")));
        if lines.is_empty() { Ok(()) } else { Err(lines) }
    }
}

/// A dash is how people write an empty cell.
fn filled(cell: &str) -> &str {
    if cell.chars().map(plain).eq(['-']) { "" } else { cell }
}

fn quoted(cell: &str) -> String {
    let start: String = cell.chars().take(LONGEST_QUOTE).collect();
    format!("\"{start}{}\"", if start.len() < cell.len() { "…" } else { "" })
}

/// A spreadsheet may write 40 as "40,0" or "4.0E+01". Just three decimals could be thousands.
fn whole_number(cell: &str) -> Option<i64> {
    const LARGEST_EXACT: f64 = 1e15;
    let text: String = cell.chars().filter(|&c| !is_invisible(c)).map(plain).collect();
    let is_ambiguous = text
        .split_once(['.', ','])
        .is_some_and(|(_, rest)| rest.len() == 3 && rest.parse::<u16>().is_ok());
    let number: f64 = text.replace(',', ".").parse().ok().filter(|_| !is_ambiguous)?;
    (number.fract() == 0.0 && number.abs() < LARGEST_EXACT).then_some(number as i64)
}
