//! Parsing RON into a [`Document`], with ron's errors put into a GM's words.

use ron::{Error, Options, error::SpannedError, extensions::Extensions};

use super::{
    format::{Document, FORMAT_VERSION},
    locate::Outline,
    names::hint,
    problem::{Diagnostic, KeyPath, SourceText},
};

pub fn options() -> Options {
    Options::default().with_default_extension(Extensions::IMPLICIT_SOME)
}

pub fn parse(source: &SourceText<'_>) -> Result<Document, Diagnostic> {
    let parsed = options().from_str::<Document>(source.text);
    let is_suspect = parsed.as_ref().map_or(true, |document| document.version > FORMAT_VERSION);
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
    parsed.map_err(|error| explain(source, &error))
}

fn explain(source: &SourceText<'_>, error: &SpannedError) -> Diagnostic {
    let text = source.text;
    let end = source.offset(error.span.end.line, error.span.end.col);
    let is_word = |c: char| c.is_alphanumeric() || c == '_';
    let word_start = text[..end].trim_end_matches(is_word).len();
    let word = text[word_start..].split(|c| !is_word(c)).next().unwrap_or_default();
    let is_dice = word.contains(['d', 'D']) && word.parse::<crate::dice::DiceExpr>().is_ok();
    let (offset, cause) = if text.trim().is_empty() {
        (0, "the file is empty".to_owned())
    } else if text.starts_with("{\"format\":") {
        (0, "this is a save or a replay, not a scenario; open it with play or replay".to_owned())
    } else if text[end..].starts_with(['“', '”', '„', '‘', '’', '«', '»']) {
        (end, "curly quotes; use straight ones, like \"this\"".to_owned())
    } else if is_dice {
        (word_start, format!("dice need quotes: write \"{word}\""))
    } else {
        (word_start, describe(&error.code))
    };
    source.diagnostic(offset, cause)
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
        Error::ExpectedBoolean => "expected true or false".to_owned(),
        Error::ExpectedComma => "expected a comma or a closing bracket".to_owned(),
        Error::ExpectedIdentifier => "expected a field or a keyword, without quotes".to_owned(),
        Error::ExpectedArray => "expected a list in [square brackets]".to_owned(),
        Error::ExpectedMap => "expected named entries in {curly brackets}".to_owned(),
        Error::ExpectedNamedStructLike(_)
        | Error::ExpectedDifferentStructName { .. }
        | Error::ExpectedStructLike => "expected an opening (".to_owned(),
        Error::Eof => "the file ends too early; is a bracket left open?".to_owned(),
        Error::TrailingCharacters => "there is more after the closing bracket".to_owned(),
        other => {
            let message = other.to_string();
            let mut letters = message.chars();
            letters.next().into_iter().flat_map(char::to_lowercase).chain(letters).collect()
        }
    }
}
