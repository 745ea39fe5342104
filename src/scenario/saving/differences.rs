//! What a save would change, in words.

use super::{tidy::in_one_line, tree::Node, tree_of};
use crate::scenario::format::Document;

/// A line for each field that differs between the first entries of `list` in two documents.
pub fn entry_differences(old: &Document, new: &Document, list: &str) -> Vec<String> {
    let fields = |document| -> Vec<Node> {
        let tree = tree_of::<Document>(document);
        let entry = tree.child(list).and_then(|entries| entries.children.first());
        entry.map(|entry| entry.children.clone()).unwrap_or_default()
    };
    let pairs = fields(old).into_iter().zip(fields(new));
    pairs
        .filter(|(old, new)| !old.equals(new))
        .map(|(old, new)| difference(&new.key, &in_one_line(&old), &in_one_line(&new)))
        .collect()
}

pub fn difference(what: &str, old: &str, new: &str) -> String {
    format!("{what}: from {old} to {new}")
}
