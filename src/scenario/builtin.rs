//! The library and the scenarios that are part of the binary.

use std::sync::OnceLock;

use super::{format::Document, names::fold, problem::SourceText, syntax};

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
    "collapsing-shrine",
    "low-tide",
    "long-fuse",
    "condemned-bridge",
    "high-pasture",
    "ford-at-dusk",
    "millgate",
    "dry-wash",
    "hollow-road",
    "dowagers-wake",
    "safe-conduct",
    "weather-house",
    "evensong",
    "last-torch",
    "powder-yard",
    "regents-court",
    "kiln",
];

/// The newest version of the library, which new files ask for.
pub const LIBRARY_VERSION: i64 = ADDITIONS.len() as i64;

/// The files whose entries each version adds to the one before, or retunes.
const ADDITIONS: [&[&str]; 3] = [
    &[
        include_str!("../../assets/library/props.ron"),
        include_str!("../../assets/library/intents.ron"),
        include_str!("../../assets/library/basics.ron"),
        include_str!("../../assets/library/heroes.ron"),
        include_str!("../../assets/library/enemies.ron"),
        include_str!("../../assets/library/bosses.ron"),
        include_str!("../../assets/library/equipment.ron"),
        include_str!("../../assets/library/statuses.ron"),
    ],
    &[
        include_str!("../../assets/library/2/props.ron"),
        include_str!("../../assets/library/2/heroes.ron"),
        include_str!("../../assets/library/2/enemies.ron"),
        include_str!("../../assets/library/2/traits.ron"),
    ],
    &[include_str!("../../assets/library/3/retuned.ron")],
];

/// The nearest version stands in for one that there isn't, which the resolver reports.
pub fn library(version: i64) -> &'static Document {
    library_up_to(version, version)
}

/// Library `version`, with the names that are new in those after it up to `newest`. Each is read when
/// it is first asked for.
pub fn library_up_to(version: i64, newest: i64) -> &'static Document {
    const COUNT: usize = ADDITIONS.len();
    static MERGED: [[OnceLock<Document>; COUNT]; COUNT] =
        [const { [const { OnceLock::new() }; COUNT] }; COUNT];
    let version = version.clamp(1, LIBRARY_VERSION);
    let newest = newest.clamp(version, LIBRARY_VERSION);
    let index = newest as usize - 1;
    MERGED[version as usize - 1][index].get_or_init(|| {
        let mut merged = match newest - 1 {
            0 => Document::default(),
            before => library_up_to(version.min(before), before).clone(),
        };
        for text in ADDITIONS[index] {
            let part = syntax::parse(&SourceText::new("library", text));
            let mut part: Document = part.expect("a test reads the built-in library");
            merged.rules.flux_table.0.extend(part.rules.flux_table.0.clone());
            if newest == version {
                merged.retune(&mut part);
            }
            merged.add_library(part);
        }
        merged
    })
}

/// The first version that has `name` in one of `lists`.
pub fn first_with(lists: &[&str], name: &str) -> Option<i64> {
    let name = fold(name);
    (1..=LIBRARY_VERSION).find(|&version| {
        lists.iter().flat_map(|list| library(version).names(list)).any(|own| fold(own) == name)
    })
}

/// Words to add to "there is no such entry", if a later library than the first has it.
pub fn hint_for_name(lists: &[&str], name: &str) -> Option<String> {
    first_with(lists, name).filter(|&version| version > 1).map(hint_for_version)
}

/// The same for a symbol on the map.
pub fn hint_for_symbol(symbol: char) -> Option<String> {
    let newest = library(LIBRARY_VERSION);
    let mut kinds = newest.terrain.0.iter().chain(&newest.props.0);
    let (name, _) = kinds.find(|(_, kind)| kind.symbol == Some(symbol.to_string()))?;
    hint_for_name(&["terrain", "props"], name)
}

fn hint_for_version(version: i64) -> String {
    format!(
        "; it is in a newer built-in library, so write `library: {version}` at the top of the file"
    )
}
