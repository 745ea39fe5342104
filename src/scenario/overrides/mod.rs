//! `--set KEY=VALUE`: changing one value of a scenario, built-in content included.
//!
//! The document is written out in full, the value's text is replaced, and it is read again, so
//! whatever a file can say can be set, and is checked the same way.

mod relative;
mod search;
#[cfg(test)]
mod tests;

use std::{fmt, str::FromStr};

pub use relative::Operator;
use ron::error::SpannedError;
use search::Edit;

use super::{
    format::Document,
    locate::options,
    names::fold,
    problem::{Diagnostic, KeyPath},
    syntax::{describe, explain},
};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Override {
    key: String,
    /// `None` where the value replaces the old one.
    operator: Option<Operator>,
    value: String,
}

impl Override {
    /// `target` is all that stands before the `=`, so it may end in an operator.
    pub fn new(target: impl AsRef<str>, value: impl Into<String>) -> Self {
        let (key, operator) = Operator::split_off(target.as_ref());
        Self { key: key.to_owned(), operator, value: value.into() }
    }

    /// Each name that the key may address in a top-level list, given that names can hold dots.
    pub(super) fn possible_entries(&self) -> impl Iterator<Item = &str> {
        let rest = self.key.split_once('.').map_or("", |(_, rest)| rest);
        rest.match_indices('.').map(|(dot, _)| &rest[..dot]).chain([rest])
    }
}

impl FromStr for Override {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (target, value) =
            text.split_once('=').ok_or("expected KEY=VALUE, such as rules.crit=Double")?;
        Ok(Self::new(target, value.trim()))
    }
}

impl fmt::Display for Override {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}={}", self.key, self.operator.map_or("", Operator::sign), self.value)
    }
}

/// Applies each override in turn, and returns the places that each changed.
pub fn apply<'a>(
    document: &mut Document,
    overrides: &'a [Override],
) -> Result<Vec<(KeyPath, &'a Override)>, Diagnostic> {
    let mut changed = Vec::new();
    for set in overrides {
        let target = search::Target::new(document, &set.key);
        // The lists that the key can't lead into are spared the round trip.
        let mut aside = Document::default();
        let mut swap = |document: &mut Document| {
            if target.field != "*" {
                document.swap_lists_but(&target.field, &mut aside);
            }
        };
        swap(document);
        let paths = apply_one(document, &target, set);
        swap(document);
        let paths = paths.map_err(|cause| Diagnostic::about(&format!("--set {set}"), cause))?;
        changed.extend(paths.into_iter().map(|path| (path, set)));
    }
    if !changed.is_empty() {
        cap_wounds(document, &changed);
    }
    Ok(changed)
}

fn apply_one(
    document: &mut Document,
    target: &search::Target,
    set: &Override,
) -> Result<Vec<KeyPath>, String> {
    let text = options().to_string(&*document).map_err(|error| error.to_string())?;
    let edits = target.find(document, &text)?;
    if edits.iter().any(|edit| edit.path.overlaps(&KeyPath::root("include"))) {
        return Err("includes are read first, so change them in the file".to_owned());
    }
    let Some(operator) = set.operator else {
        *document = with_value(&text, &edits, &set.value)?;
        return Ok(edits.into_iter().map(|edit| edit.path).collect());
    };
    let change = relative::Change::new(operator, &set.value)?;
    let values = change.values(edits, &text, |path| target.unstated(document, path))?;
    let changed = spliced(&text, values.iter().map(|(edit, value)| (edit, value.as_str())));
    *document = options().from_str(&changed).map_err(|error| describe(&error.code))?;
    Ok(values.into_iter().map(|(edit, _)| edit.path).collect())
}

fn with_value(text: &str, edits: &[Edit], value: &str) -> Result<Document, String> {
    let written = |value: &str| spliced(text, edits.iter().map(|edit| (edit, value)));
    let read = |value: &str| options().from_str::<Document>(&written(value));
    // Text needs no quotes on a command line. A value that is not one whole piece of RON can
    // only be text, which also keeps it from reaching past its own place.
    let quoted = options().to_string(&value).map_err(|error| error.to_string())?;
    let is_ron = ron::value::RawValue::from_ron(value).is_ok();
    let cause = |error: SpannedError| match is_ron {
        true => explain(&written(value), &error).1,
        false => describe(&error.code),
    };
    read(if is_ron { value } else { &quoted })
        .or_else(|error| read(&quoted).map_err(|_| cause(error)))
}

/// Lowers a wounded unit's HP to a maximum that was set after it.
fn cap_wounds(document: &mut Document, changed: &[(KeyPath, &Override)]) {
    let last_change = |path: KeyPath| changed.iter().rposition(|(set, _)| set.overlaps(&path));
    for (party, written) in document.parties.iter_mut().enumerate() {
        for (index, unit) in written.units.iter_mut().enumerate() {
            let Some(hp) = &mut unit.hp else { continue };
            let name = fold(&unit.sheet);
            let Some(sheet) = document.sheets.names().position(|other| fold(other) == name) else {
                continue;
            };
            let path = KeyPath::root("parties").index(party).field("units").index(index);
            let maximum_set = last_change(KeyPath::root("sheets").index(sheet).field("hp"))
                .max(last_change(path.field("sheet")));
            if maximum_set > last_change(path.field("hp")) {
                *hp = document.sheets.0[sheet].1.hp.max(1).min(*hp);
            }
        }
    }
}

fn spliced<'a>(text: &str, edits: impl Iterator<Item = (&'a Edit, &'a str)>) -> String {
    let mut result = String::new();
    let mut copied = 0;
    for (Edit { span, new_key, .. }, value) in edits {
        result += &text[copied..span.start];
        result += new_key.as_deref().unwrap_or_default();
        result += value;
        copied = span.end;
    }
    result + &text[copied..]
}
