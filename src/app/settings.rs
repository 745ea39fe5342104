//! What a person has chosen that outlasts a battle, and its file.

use std::{fs, io::ErrorKind, path::Path};

use bevy::prelude::Resource;
use serde::{Deserialize, Serialize};

use super::play::Pace;
use crate::{
    ai::Level,
    files::{self, WriteError},
};

const VERSION: u32 = 1;

/// A field that a file lacks has its default, so a later release can add one.
#[derive(Resource, Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    version: u32,
    pub pace: Pace,
    /// Undo reaches past rolls, and past the foe's turn.
    pub rewind: bool,
    /// The difficulty.
    pub foes: Level,
}

impl Default for Settings {
    fn default() -> Self {
        Self { version: VERSION, pace: Pace::default(), rewind: false, foes: Level::default() }
    }
}

impl Settings {
    /// A file that can't be read is set aside, so that the next change doesn't overwrite it.
    pub fn load(path: &Path) -> Result<Self, String> {
        let read = match fs::read_to_string(path) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(Self::default()),
            Err(error) => return Err(format!("{} can't be read: {error}", path.display())),
            Ok(text) => ron::from_str::<Self>(text.trim_start_matches('\u{feff}'))
                .map_err(|error| error.to_string()),
        };
        let cause = match read {
            Ok(settings) if settings.version <= VERSION => return Ok(settings),
            Ok(settings) => format!("version {} is newer than this Fluxhex", settings.version),
            Err(cause) => cause,
        };
        let aside = path.with_extension("ron.bak");
        let kept = if fs::rename(path, &aside).is_ok() { aside.as_path() } else { path };
        Err(format!(
            "The settings are back at their defaults, as {} can't be read: {cause}",
            kept.display()
        ))
    }

    pub fn save(&self, path: &Path) -> Result<(), WriteError> {
        let text =
            ron::ser::to_string_pretty(self, Default::default()).expect("they are plain data");
        files::write_atomically(path, text.as_bytes())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn version_one_opens() {
        let settings = Settings::load(
            concat!(env!("CARGO_MANIFEST_DIR"), "/tests/samples/settings-v1.ron").as_ref(),
        )
        .unwrap();
        assert_eq!((settings.pace, settings.rewind), (Pace::Fast, true));
    }

    #[test]
    fn a_broken_file_is_reported_and_kept() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("settings.ron");
        fs::write(&path, "(pace: Warp)").unwrap();
        assert!(Settings::load(&path).unwrap_err().contains("settings.ron.bak can't be read: 1:"));
        Settings::default().save(&path).unwrap();
        assert_eq!(Settings::load(&path), Ok(Settings::default()));
        assert_eq!(fs::read_to_string(path.with_extension("ron.bak")).unwrap(), "(pace: Warp)");
    }
}
