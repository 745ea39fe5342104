//! Parsing RON into a [`Document`], with ron's errors put into a GM's words.

use std::collections::HashSet;

use ron::{Error, error::SpannedError};

use super::{
    format::{Document, FORMAT_VERSION},
    limits::MAX_DEPTH,
    locate::{Outline, options},
    names::{hint, near_miss},
    problem::{Diagnostic, KeyPath, SourceText},
    slips::{Stop, is_word},
};
use crate::typography::is_invisible;

pub fn parse(source: &SourceText<'_>) -> Result<Document, Diagnostic> {
    let parsed = options().from_str::<Document>(source.text);
    let is_suspect = match &parsed {
        Ok(document) => document.version > FORMAT_VERSION,
        // A list far over its limit, which looking for the version would read after all.
        Err(SpannedError { code: Error::Message(_), .. }) => false,
        Err(_) => true,
    };
    // A newer file may well hold fields that are unknown here, and its version is the real cause.
    if is_suspect
        && let Some(span) = Outline::new(source.text).span(&KeyPath::root("version"))
        && let Ok(version) = source.text[span.clone()].parse::<i64>()
        && version > FORMAT_VERSION
    {
        let cause = format!(
            "version {version} is newer than this Fluxhex, which reads up to version \
             {FORMAT_VERSION}"
        );
        return Err(source.diagnostic(span.start, cause));
    }
    parsed.map(with_visible_map).map_err(|error| {
        let (offset, cause) = explain(source.text, &error);
        source.diagnostic(offset, cause)
    })
}

/// Drops the invisible characters that were pasted into the map and its symbols.
fn with_visible_map(mut document: Document) -> Document {
    let kinds = document.terrain.0.iter_mut().chain(&mut document.props.0);
    let mut meant = HashSet::new();
    for symbol in kinds.filter_map(|(_, kind)| kind.symbol.as_mut()) {
        // One that is a terrain's whole symbol is meant.
        if symbol.trim().chars().count() > 1 {
            symbol.retain(|c| !is_invisible(c));
        }
        meant.extend(symbol.chars());
    }
    for row in &mut document.map {
        row.retain(|c| !is_invisible(c) || meant.contains(&c));
    }
    document
}

/// Reads on past misspelt fields and keywords, taking each for its likely fix. Returns them, and the
/// document if nothing else is wrong with its syntax.
pub fn mend(source: &SourceText<'_>) -> (Vec<Diagnostic>, Option<Document>) {
    // Each fix costs another reading of the whole text.
    const MOST_BYTES_READ: usize = 2 << 20;
    const MOST_FIXES: usize = 50;
    let (mut text, mut found) = (source.text.to_owned(), Vec::new());
    for _ in 0..(MOST_BYTES_READ / text.len().max(1)).min(MOST_FIXES) {
        let error = match options().from_str(&text) {
            Ok(document) => return (found, Some(with_visible_map(document))),
            Err(error) => error,
        };
        let (Error::NoSuchStructField { expected, found: word, .. }
        | Error::NoSuchEnumVariant { expected, found: word, .. }) = &error.code
        else {
            break;
        };
        let start = word_start(&text, end_of(&text, &error));
        // All the fixes so far lie before it, so its distance from the end is the original's.
        let original = source.text.len().checked_sub(text.len() - start);
        let Some(original) = original.filter(|&at| source.text.get(at..) == Some(&text[start..]))
        else {
            break;
        };
        found.push(source.diagnostic(original, describe(&error.code)));
        match near_miss(word, expected.iter().copied()) {
            Some(fix) if text[start..].starts_with(word.as_str()) => {
                text.replace_range(start..start + word.len(), fix)
            }
            _ => break,
        }
    }
    (found, None)
}

fn end_of(text: &str, error: &SpannedError) -> usize {
    SourceText::new("", text).offset(error.span.end.line, error.span.end.col)
}

fn word_start(text: &str, end: usize) -> usize {
    text[..end].trim_end_matches(is_word).len()
}

/// The byte offset in `text` of the fault behind `error`, and its cause.
pub fn explain(text: &str, error: &SpannedError) -> (usize, String) {
    let end = end_of(text, error);
    let slip = Stop::new(text, end, &error.code).slip();
    slip.unwrap_or_else(|| (word_start(text, end), describe(&error.code)))
}

pub fn describe(error: &Error) -> String {
    match error {
        Error::NoSuchStructField { expected, found, .. } => {
            format!("unknown field \"{found}\"{}", hint(found, expected.iter().copied()))
        }
        Error::NoSuchEnumVariant { expected, found, .. } => {
            format!("unknown keyword \"{found}\"{}", hint(found, expected.iter().copied()))
        }
        Error::MissingStructField { field, .. } => format!("the field \"{field}\" is missing"),
        Error::DuplicateStructField { field, .. } => {
            format!("the field \"{field}\" is given twice")
        }
        Error::ExpectedString => "expected text in straight quotes, like \"this\"".to_owned(),
        Error::ExpectedStringEnd => "this text has no closing straight quote".to_owned(),
        Error::ExpectedInteger => "expected a whole number".to_owned(),
        Error::IntegerOutOfBounds => "this number is out of range".to_owned(),
        Error::ExpectedBoolean => {
            "expected true or false, in lower case and without quotes".to_owned()
        }
        Error::ExpectedComma => "expected a comma or a closing bracket".to_owned(),
        Error::ExpectedIdentifier => "expected a field or a keyword, without quotes".to_owned(),
        Error::ExpectedArray => "expected a list in [square brackets]".to_owned(),
        Error::ExpectedMap => "expected named entries in {curly brackets}".to_owned(),
        Error::ExpectedNamedStructLike(_)
        | Error::ExpectedDifferentStructName { .. }
        | Error::ExpectedStructLike => "expected an opening (".to_owned(),
        Error::ExceededRecursionLimit => format!(
            "this is nested too deeply: conditions, and If and Save, have a limit of {MAX_DEPTH} deep"
        ),
        Error::Eof => "the file ends too early; is a bracket left open?".to_owned(),
        Error::TrailingCharacters => "there is more after the closing bracket".to_owned(),
        other => {
            let message = other.to_string();
            let mut letters = message.chars();
            letters.next().into_iter().flat_map(char::to_lowercase).chain(letters).collect()
        }
    }
}
