//! What a person has chosen that outlasts a battle, and its file.

use std::path::Path;

use bevy::prelude::Resource;
use serde::{Deserialize, Serialize};

use super::play::Pace;
use crate::{
    ai::Level,
    files::{WriteError, stored},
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
    /// Of the interface, on top of the screen's own. With none, it follows the window's size.
    pub scale_percent: Option<u32>,
    pub reduced_motion: bool,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            version: VERSION,
            pace: Pace::default(),
            rewind: false,
            foes: Level::default(),
            scale_percent: None,
            reduced_motion: false,
        }
    }
}

impl Settings {
    pub fn load(path: &Path) -> Result<Self, String> {
        stored::load(path, VERSION)
            .map(Option::unwrap_or_default)
            .map_err(|fault| format!("The settings are back at their defaults, as {fault}"))
    }

    pub fn save(&self, path: &Path) -> Result<(), WriteError> {
        stored::save(path, self)
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    #[test]
    fn version_one_opens() {
        let settings = Settings::load(
            concat!(env!("CARGO_MANIFEST_DIR"), "/tests/samples/settings-v1.ron").as_ref(),
        )
        .unwrap();
        assert_eq!(
            settings,
            Settings {
                version: 1,
                pace: Pace::Fast,
                rewind: true,
                foes: Level::Planner,
                scale_percent: Some(125),
                reduced_motion: true
            }
        );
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
