//! Writing to the terminal without panics, and with users' text kept as text.

use std::{
    fmt::Display,
    io::{self, BufWriter, Stdout, Write},
};

use comfy_table::CellAlignment;
use serde::Serialize;

use crate::{
    dice::Distribution,
    files::{OutputError, WriteError},
    scenario::{LoadError, printable},
    sim::{
        CAVEATS, Cell, Page, SETTINGS,
        chart::{Chart, Heat, Plot},
    },
};

#[derive(Debug, thiserror::Error)]
pub enum Failure {
    #[error(transparent)]
    Scenario(#[from] LoadError),
    #[error("{}", printable(.0))]
    Input(String),
    #[error("{}", printable(&.0.to_string()))]
    Write(#[from] WriteError),
    #[error("{}", printable(&.0.to_string()))]
    Refused(#[from] OutputError),
    #[error("error: {}", printable(.0))]
    Usage(String),
    #[error("can't write the output: {0}")]
    Output(io::Error),
    /// Whoever was reading has seen enough, which is no fault.
    #[error("the output was closed")]
    PipeClosed,
    #[error("see above")]
    Reported,
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        if error.kind() == io::ErrorKind::BrokenPipe {
            Self::PipeClosed
        } else {
            Self::Output(error)
        }
    }
}

/// Writes to standard error, where a failure has nowhere left to be reported.
pub fn warn(message: &impl Display) {
    _ = writeln!(io::stderr(), "{message}");
}

pub struct Output(BufWriter<Stdout>);

impl Output {
    pub fn new() -> Self {
        Self(BufWriter::new(io::stdout()))
    }

    pub fn line(&mut self, text: impl AsRef<str>) -> Result<(), Failure> {
        Ok(writeln!(self.0, "{}", printable(text.as_ref()))?)
    }

    pub fn json(&mut self, value: &impl Serialize) -> Result<(), Failure> {
        serde_json::to_writer_pretty(&mut self.0, value).map_err(io::Error::from)?;
        self.line("")
    }

    pub fn json_line(&mut self, value: &impl Serialize) -> Result<(), Failure> {
        serde_json::to_writer(&mut self.0, value).map_err(io::Error::from)?;
        self.line("")
    }

    /// Rows with their columns lined up.
    pub fn table<const N: usize>(&mut self, rows: &[[String; N]]) -> Result<(), Failure> {
        self.columns(rows.iter().map(|row| row.to_vec()), |_| true)
    }

    fn columns(
        &mut self,
        rows: impl Iterator<Item = Vec<String>>,
        is_text: impl Fn(usize) -> bool,
    ) -> Result<(), Failure> {
        let mut table = comfy_table::Table::new();
        table.load_preset(comfy_table::presets::NOTHING);
        for row in rows {
            table.add_row(row.iter().map(|cell| printable(cell)));
        }
        for (index, column) in table.column_iter_mut().enumerate() {
            column.set_padding((0, 2));
            if !is_text(index) {
                column.set_cell_alignment(CellAlignment::Right);
            }
        }
        table.lines().try_for_each(|line| self.line(line.trim_end()))
    }

    fn heading(&mut self, text: &str) -> Result<(), Failure> {
        self.line("")?;
        self.line(text)
    }

    fn heat_map(&mut self, title: &str, heat: &Heat) -> Result<(), Failure> {
        const SHADES: [&str; 5] = ["  ", "░░", "▒▒", "▓▓", "██"];
        let [(down, _), (across, columns)] = &heat.axes;
        self.heading(&format!("{title}. Down: {down}. Across: {across}."))?;
        let cell =
            |rate: &f64| format!("{:.0}% {}", 100.0 * rate, SHADES[(4.0 * rate).round() as usize]);
        let row = |(name, rates): (&String, &[f64])| {
            [name.clone()].into_iter().chain(rates.iter().map(cell)).collect()
        };
        let top =
            [String::new()].into_iter().chain(columns.iter().map(|name| format!("{name}   ")));
        self.columns([top.collect()].into_iter().chain(heat.rows().map(row)), |column| column == 0)
    }

    pub fn page(&mut self, page: &Page) -> Result<(), Failure> {
        [&page.title].into_iter().chain(&page.sentences).try_for_each(|line| self.line(line))?;
        // The tables have bars of their own, which can't show a grid.
        if let Some(Chart { title, plot: Plot::Heat(heat) }) = page.charts.first() {
            self.heat_map(title, heat)?;
        }
        self.heading(SETTINGS)?;
        let facts = page.context.settings.facts();
        self.table(&facts.map(|(label, cell)| [label, cell.to_string()]))?;
        if !page.context.caveats.is_empty() {
            self.heading(CAVEATS)?;
            page.context.caveats.iter().try_for_each(|caveat| self.line(format!("- {caveat}")))?;
        }
        for table in &page.tables {
            self.heading(&table.title)?;
            let cells = table.rows.iter().map(|row| row.iter().map(Cell::to_string).collect());
            let rows = [table.columns.clone()].into_iter().chain(cells);
            self.columns(rows, |column| table.is_text(column))?;
        }
        Ok(())
    }

    pub fn finish(&mut self) -> Result<(), Failure> {
        Ok(self.0.flush()?)
    }
}

pub fn percent(chance: f64) -> String {
    format!("{:5.1}%", 100.0 * chance)
}

pub fn histogram(heading: &str, distribution: &Distribution) -> Vec<[String; 3]> {
    const MOST_ROWS: usize = 40;

    let bins = distribution.bins(MOST_ROWS);
    let tallest = bins.iter().map(|(_, chance)| *chance).fold(0.0, f64::max);
    let rows = bins.iter().map(|(values, chance)| {
        let low = values.start();
        let high = values.end();
        let label = if low == high { low.to_string() } else { format!("{low} to {high}") };
        [label, percent(*chance), bar(chance / tallest)]
    });
    std::iter::once([heading, "Chance", ""].map(str::to_owned)).chain(rows).collect()
}

pub fn bar(share: f64) -> String {
    const WIDTH: f64 = 40.0;
    "#".repeat((share * WIDTH).round() as usize)
}
