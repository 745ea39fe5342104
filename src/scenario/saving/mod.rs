//! Writing a scenario, a library or a preset.
//!
//! A file that was read is never written afresh. The value that it reads as and the value to save
//! are compared as trees, and only what differs is replaced in the file's own text, so comments,
//! order, spelling and layout stay. Nothing here lists the format's fields or their defaults.

mod align;
mod defaults;
mod differences;
mod items;
pub mod paths;
mod splice;
#[cfg(test)]
mod tests;
mod tidy;
mod tree;

use std::{
    collections::{HashMap, VecDeque},
    path::Path,
};

use super::{decode, format::Document, problem::SourceText, syntax};
use crate::platform::{Platform, Storage};

pub use defaults::tree_of;
pub use differences::{difference, entry_differences};
pub use tidy::{as_file, sorted};
pub use tree::Node;

const BYTE_ORDER_MARK: &str = "\u{feff}";

/// A file's text, with its own line endings and its byte-order mark.
#[derive(Debug, Default)]
pub struct Original(String);

impl Original {
    /// `text` is what was read from `file`, whose line endings the reading has made all alike.
    pub fn new(text: &str, file: Option<&Path>) -> Self {
        let on_disk = file.and_then(Self::of_file).filter(|on_disk| on_disk.plain() == text);
        on_disk.unwrap_or_else(|| Self(text.to_owned()))
    }

    pub fn of_file(file: &Path) -> Option<Self> {
        let is_readable = Platform::is_file(file) && decode::read(file, "").is_ok();
        let bytes = is_readable.then(|| Platform::read(file, u64::MAX).ok())??;
        let mark = encoding_rs::Encoding::for_bom(&bytes).map_or("", |_| BYTE_ORDER_MARK);
        Some(Self([mark, &encoding_rs::UTF_8.decode(&bytes).0].concat()))
    }

    /// The text as it is parsed.
    pub fn plain(&self) -> String {
        self.0.trim_start_matches(BYTE_ORDER_MARK).replace("\r\n", "\n").replace('\r', "\n")
    }

    /// What the text says, unless there is none.
    pub fn document(&self) -> Option<Document> {
        read(&self.plain())
    }

    /// The text that reads as `document`.
    pub fn changed_to(&self, document: &Document) -> String {
        let Some(old) = self.document() else { return write(document) };
        // Reading mends some slips, such as an invisible character in a symbol.
        let reads_rightly = |text: &str| {
            read(text).is_some_and(|back| back == *document || Some(back) == read(&write(document)))
        };
        self.changed(&file_tree(&old), &file_tree(document), reads_rightly)
    }

    /// The text, which reads as `old`, changed to read as `new`.
    pub fn changed(&self, old: &Node, new: &Node, reads_rightly: impl Fn(&str) -> bool) -> String {
        let plain = self.plain();
        let spliced = splice::spliced(&plain, old, new).filter(|text| reads_rightly(text));
        // RON has extensions that change its syntax. Such a file loses its layout, but no comment.
        let afresh = || {
            let comments = tree::comments(&plain).into_iter().flat_map(|comment| [comment, "\n"]);
            comments.collect::<String>() + &tidy::as_file(new)
        };
        self.with_own_line_endings(&spliced.unwrap_or_else(afresh))
    }

    /// Each line that was there ends as it did, and a new one as the line before it.
    fn with_own_line_endings(&self, text: &str) -> String {
        let unmarked = self.0.trim_start_matches(BYTE_ORDER_MARK);
        let mut endings = HashMap::<_, VecDeque<_>>::new();
        let mut first = None;
        let mut rest = unmarked;
        while let Some(end) = rest.find(['\r', '\n']) {
            let length = if rest[end..].starts_with("\r\n") { 2 } else { 1 };
            let ending = &rest[end..end + length];
            endings.entry(&rest[..end]).or_default().push_back(ending);
            first.get_or_insert(ending);
            rest = &rest[end + length..];
        }
        let mut ending = first.unwrap_or("\n");
        let mut result = self.0[..self.0.len() - unmarked.len()].to_owned();
        for line in text.split_inclusive('\n') {
            let Some(line) = line.strip_suffix('\n') else { return result + line };
            ending = endings.get_mut(line).and_then(VecDeque::pop_front).unwrap_or(ending);
            result.extend([line, ending]);
        }
        result
    }
}

fn read(text: &str) -> Option<Document> {
    syntax::parse(&SourceText::new("", text)).ok()
}

/// A new file says which format and library it was written for, even if they are the first.
fn file_tree(document: &Document) -> Node {
    let tree = tree_of(document);
    for field in ["version", "library"].into_iter().filter_map(|key| tree.child(key)) {
        field.is_default.set(false);
    }
    tree
}

/// The text of a new file.
pub fn write(document: &Document) -> String {
    tidy::as_file(&file_tree(document))
}
