//! An action as one line of text, close to how its card describes it:
//! `cost Ivris Any, adjacent, Body, 8: 1D6+1 Ivris, 17: Burning 2`.

mod action;
mod cursor;
mod effects;
#[cfg(test)]
mod tests;
mod tokens;
mod write;

use std::{collections::BTreeMap, ops::Range};

pub(super) use cursor::{Cursor, likeliest};

use super::List;
use crate::scenario::{
    Draft, fold,
    format::{Action, Sheet, Turn},
};

/// What can't be read in a line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Slip {
    /// In bytes.
    pub span: Range<usize>,
    pub cause: String,
}

/// Names by their folded form.
#[derive(Clone, Debug, Default)]
pub(super) struct Spellings(BTreeMap<String, String>);

impl Spellings {
    fn new<'a>(names: impl DoubleEndedIterator<Item = &'a str>) -> Self {
        Self(names.rev().map(|name| (fold(name), name.trim().to_owned())).collect())
    }

    pub fn get(&self, name: &str) -> Option<&String> {
        self.0.get(&fold(name))
    }

    pub fn all(&self) -> impl Iterator<Item = &str> + Clone {
        self.0.values().map(String::as_str)
    }
}

/// The names that a line can use.
#[derive(Clone, Debug, Default)]
pub struct Vocabulary {
    pub(super) attributes: Spellings,
    pub(super) statuses: Spellings,
    pub(super) actions: Spellings,
    pub(super) gear: Spellings,
    pub(super) items: Spellings,
    /// Gear, items and statuses together.
    pub(super) belongings: Spellings,
    ground: Spellings,
    sheets: Spellings,
}

/// Whose action a line is, which decides what it may leave out.
#[derive(Clone, Debug, Default)]
pub struct Bearer {
    turn: Option<Turn>,
    attribute: Option<String>,
}

impl Bearer {
    /// Unless a line says otherwise, it rolls the sheet's best attribute.
    pub fn of(sheet: &Sheet) -> Self {
        let best = sheet.attributes.0.iter().rev().max_by_key(|(_, bonus)| *bonus);
        Self { turn: Some(sheet.turn), attribute: best.map(|(name, _)| name.clone()) }
    }
}

impl Vocabulary {
    pub fn new(draft: &Draft, campaign: &Draft) -> Self {
        let layers: Vec<_> = draft.layers().chain([&campaign.document]).collect();
        let of = |lists: &[List]| {
            let names =
                layers.iter().flat_map(|layer| lists.iter().map(|it| layer.names(it.key())));
            Spellings::new(names.flatten())
        };
        let categories = draft.layers().flat_map(|layer| &layer.categories.0);
        let attributes: Vec<_> =
            categories.flat_map(|(name, members)| [name].into_iter().chain(members)).collect();
        Self {
            attributes: Spellings::new(attributes.into_iter().map(String::as_str)),
            statuses: of(&[List::Statuses]),
            actions: of(&[List::Actions]),
            gear: of(&[List::Gear]),
            items: of(&[List::Items]),
            belongings: of(&[List::Gear, List::Items, List::Statuses]),
            ground: of(&[List::Terrain, List::Props]),
            sheets: of(&[List::Sheets]),
        }
    }

    /// The action that `line` describes, without a name or flavour.
    pub fn read(&self, line: &str, bearer: &Bearer) -> Result<Action, Slip> {
        action::read(Cursor::new(line, self), bearer)
    }

    /// A line that reads back as `action`, but for its flavour. Odd names leave some without one.
    pub fn line_for(&self, action: &Action, bearer: &Bearer) -> Option<String> {
        let line = write::action(action, bearer);
        let read = Action { about: action.about.clone(), ..self.read(&line, bearer).ok()? };
        // Names and dice mean the same in any letter case and spacing.
        let [before, after] = [action, &read].map(|it| fold(&format!("{it:?}")).replace(' ', ""));
        (before == after).then_some(line)
    }
}
