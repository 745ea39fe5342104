//! The library and the scenarios that are part of the binary.

use std::sync::LazyLock;

use super::{format::Document, problem::SourceText, syntax};

pub struct BuiltIn {
    pub name: &'static str,
    pub text: &'static str,
}

macro_rules! scenarios {
    ($($name:literal),+ $(,)?) => {
        &[$(BuiltIn { name: $name, text: include_str!(concat!("../../scenarios/", $name, ".ron")) }),+]
    };
}

/// In the menu's order, which is from the easiest to the hardest.
pub const BUILT_IN: &[BuiltIn] = scenarios![
    "toll-bridge",
    "oil-cellar",
    "high-pasture",
    "collapsing-shrine",
    "long-fuse",
    "hollow-road",
    "dry-wash",
    "ford-at-dusk",
    "safe-conduct",
    "low-tide",
    "millgate",
    "last-torch",
    "evensong",
    "weather-house",
    "kiln",
    "regents-court",
];

pub const LIBRARY_VERSION: i64 = 1;

const LIBRARY: [&str; 8] = [
    include_str!("../../assets/library/props.ron"),
    include_str!("../../assets/library/intents.ron"),
    include_str!("../../assets/library/basics.ron"),
    include_str!("../../assets/library/heroes.ron"),
    include_str!("../../assets/library/enemies.ron"),
    include_str!("../../assets/library/bosses.ron"),
    include_str!("../../assets/library/equipment.ron"),
    include_str!("../../assets/library/statuses.ron"),
];

pub fn library() -> &'static Document {
    static MERGED: LazyLock<Document> = LazyLock::new(|| {
        let mut merged = Document::default();
        for text in LIBRARY {
            let part = syntax::parse(&SourceText::new("library", text));
            let part: Document = part.expect("a test reads the built-in library");
            merged.rules.flux_table.0.extend(part.rules.flux_table.0.clone());
            merged.add_library(part);
        }
        merged
    });
    &MERGED
}
