//! Sheets as the rows of a spreadsheet.

mod read;
mod table;
#[cfg(test)]
mod tests;
mod write;

pub use read::{Sheets, read};
use strum::{IntoStaticStr, VariantArray};
pub use table::text_of;
pub use write::{is_export, write};

use crate::scenario::{Draft, fold, format::Sheet, locate};

/// A column that is not an attribute's, in the order in which they are written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "lowercase")]
enum Field {
    Name,
    Hp,
    Speed,
    Timeslots,
    Focus,
    Defense,
    Evade,
    Flux,
    Temperament,
    About,
    Actions,
    /// All else about the sheet, with the entries that it needs, as a library on one line.
    Fluxhex,
}

impl Field {
    fn heading(self) -> &'static str {
        self.into()
    }

    fn under(heading: &str) -> Option<Self> {
        let heading = fold(heading).replace("defence", "defense");
        Self::VARIANTS.iter().copied().find(|field| field.heading() == heading)
    }
}

/// A sheet with nothing but what every sheet needs.
fn bare_sheet() -> Sheet {
    let sheet = locate::options().from_str("(turn: Timeslots(1), hp: 1, speed: 0)");
    sheet.expect("every other field has a default")
}

/// Every category and attribute that `library` can use.
fn attributes_of(library: &Draft) -> Vec<String> {
    let categories: Vec<_> = library.layers().flat_map(|layer| &layer.categories.0).collect();
    let members = categories.iter().flat_map(|(_, members)| members);
    let mut names = Vec::<String>::new();
    for name in categories.iter().map(|(name, _)| name).chain(members) {
        if Field::under(name).is_none() && names.iter().all(|known| fold(known) != fold(name)) {
            names.push(name.trim().to_owned());
        }
    }
    names
}
