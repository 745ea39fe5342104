//! A page as a file: CSV, or HTML that needs no other file. Users' text stays text in both.

mod csv;
mod figures;
mod html;

pub use figures::Figure;

use super::Page;
use crate::files::OutputKind;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Csv,
    Html,
}

impl Format {
    pub fn extension(self) -> &'static str {
        match self {
            Self::Csv => "csv",
            Self::Html => "html",
        }
    }

    pub fn write(self, page: &Page) -> Vec<u8> {
        match self {
            Self::Csv => csv::write(page),
            Self::Html => html::write(page).into_bytes(),
        }
    }

    /// What a report in this format may replace.
    pub fn kind(self) -> OutputKind {
        match self {
            Self::Csv => OutputKind::by_content("a CSV report by Fluxhex", csv::is_report),
            Self::Html => OutputKind::by_content("an HTML report by Fluxhex", html::is_report),
        }
    }
}
