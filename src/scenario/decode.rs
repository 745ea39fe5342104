//! From a file's bytes to text.

use std::path::Path;

use super::problem::{Diagnostic, SourceText};
use crate::platform::{Platform, Storage};

pub const MAX_BYTES: u64 = 8 << 20;

pub fn read(path: &Path, label: &str) -> Result<String, Diagnostic> {
    let bytes = Platform::read(path, MAX_BYTES + 1)
        .map_err(|error| Diagnostic::about(label, format!("can't be read: {error}")))?;
    if bytes.len() as u64 > MAX_BYTES {
        return Err(Diagnostic::about(label, "is larger than the limit of 8 MiB a file"));
    }
    text(&bytes, label)
}

pub fn text(bytes: &[u8], label: &str) -> Result<String, Diagnostic> {
    let (text, _, is_malformed) = encoding_rs::UTF_8.decode(bytes);
    // ron takes only a line feed for the end of a comment.
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    // NULs are what UTF-32, or UTF-16 with no byte-order mark, looks like from here.
    match text.find(|c| c == '\0' || (is_malformed && c == char::REPLACEMENT_CHARACTER)) {
        None => Ok(text),
        Some(offset) => {
            let cause = "this file's encoding can't be read from here on; save it as UTF-8";
            Err(SourceText::new(label, &text).diagnostic(offset, cause.to_owned()))
        }
    }
}
