//! The system's sound device and fonts.

use std::collections::HashSet;

use fontdb::{Database, FaceInfo, Style, Weight};

use super::Desktop;
use crate::platform::{Media, SystemFont};

/// The starts of the names of families that suit Inter and have many scripts, best first.
const FAVOURITES: [&str; 17] = [
    "Noto Sans CJK",
    "Source Han Sans",
    "Microsoft YaHei",
    "Yu Gothic",
    "Malgun Gothic",
    "Segoe UI",
    "Leelawadee",
    "Nirmala",
    "PingFang",
    "Hiragino Sans",
    "Apple SD Gothic",
    "WenQuanYi",
    "Noto Sans Arabic",
    "Noto Sans Hebrew",
    "Noto Sans Thai",
    "Noto Sans Devanagari",
    "DejaVu Sans",
];

/// These claim every character, and draw boxes.
const PLACEHOLDERS: [&str; 3] = ["LastResort", "Last Resort", "Adobe Blank"];

fn family(face: &FaceInfo) -> &str {
    face.families.first().map_or("", |(name, _)| name)
}

/// The lowest is tried first.
fn rank(face: &FaceInfo) -> impl Ord + use<> {
    let name = family(face);
    let favourite = FAVOURITES.iter().position(|start| name.starts_with(start));
    (
        (face.style != Style::Normal, face.monospaced),
        (favourite.unwrap_or(FAVOURITES.len()), !name.contains("Sans")),
        (face.weight.0.abs_diff(Weight::NORMAL.0), face.stretch != fontdb::Stretch::Normal),
        face.post_script_name.clone(),
    )
}

impl Media for Desktop {
    #[cfg(target_os = "linux")]
    type Speaker = super::pulse::Pulse;
    #[cfg(not(target_os = "linux"))]
    type Speaker = kira::DefaultBackend;

    fn system_fonts() -> Box<dyn Iterator<Item = SystemFont>> {
        let mut database = Database::new();
        database.load_system_fonts();
        let mut faces: Vec<_> = database.faces().cloned().collect();
        faces.sort_by_cached_key(rank);
        let mut families = HashSet::new();
        faces.retain(|face| {
            let is_placeholder = PLACEHOLDERS.iter().any(|name| family(face).contains(name));
            !is_placeholder && families.insert(family(face).to_owned())
        });
        Box::new(faces.into_iter().filter_map(move |face| {
            let name = face.post_script_name;
            database.with_face_data(face.id, |file, index| SystemFont {
                name,
                file: file.into(),
                index,
            })
        }))
    }
}
