//! From a file's bytes to text.

use std::{fs::File, io::Read, path::Path};

use super::problem::{Diagnostic, SourceText};

const MAX_BYTES: u64 = 8 << 20;

pub fn read(path: &Path, label: &str) -> Result<String, Diagnostic> {
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(MAX_BYTES + 1).read_to_end(&mut bytes))
        .map_err(|error| Diagnostic::about(label, format!("can't be read: {error}")))?;
    if bytes.len() as u64 > MAX_BYTES {
        return Err(Diagnostic::about(label, "is larger than the limit of 8 MiB a file"));
    }
    let text = match bytes.as_slice() {
        [0xff, 0xfe, rest @ ..] => utf16(rest, u16::from_le_bytes),
        [0xfe, 0xff, rest @ ..] => utf16(rest, u16::from_be_bytes),
        [0xef, 0xbb, 0xbf, rest @ ..] | rest => utf8(rest),
    };
    // NULs are what UTF-32, or UTF-16 with no byte-order mark, looks like from here.
    let text = text.and_then(|text| match text.find('\0') {
        Some(nul) => Err(text[..nul].to_owned()),
        None => Ok(text),
    });
    match text {
        // ron takes only a line feed for the end of a comment.
        Ok(text) => Ok(text.replace("\r\n", "\n").replace('\r', "\n")),
        Err(good_part) => {
            let cause = "this file's encoding can't be read from here on; save it as UTF-8";
            Err(SourceText::new(label, &good_part).diagnostic(good_part.len(), cause.to_owned()))
        }
    }
}

/// The text, or else as much of it as is good.
fn utf8(bytes: &[u8]) -> Result<String, String> {
    str::from_utf8(bytes)
        .map(str::to_owned)
        .map_err(|error| String::from_utf8_lossy(&bytes[..error.valid_up_to()]).into_owned())
}

fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Result<String, String> {
    let (pairs, odd_byte) = bytes.as_chunks();
    let mut text = String::new();
    for decoded in char::decode_utf16(pairs.iter().map(|&pair| unit(pair))) {
        text.push(decoded.map_err(|_| text.clone())?);
    }
    if odd_byte.is_empty() { Ok(text) } else { Err(text) }
}
