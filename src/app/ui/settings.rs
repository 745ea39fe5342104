//! What a person has chosen that outlasts a battle, and its file.

use std::path::Path;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};
use strum::{IntoStaticStr, VariantArray};

use super::{folder::DataFolder, notices::Notices};
use crate::{
    ai::Level,
    files::{WriteError, stored},
};

const VERSION: u32 = 1;

/// How fast a battle is played back.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, IntoStaticStr, VariantArray,
)]
pub enum Pace {
    Slow,
    #[default]
    Normal,
    Fast,
    Instant,
}

impl Pace {
    pub fn name(self) -> &'static str {
        self.into()
    }

    /// The seconds of animation in one real second. `None` where nothing is animated.
    pub fn speed(self) -> Option<f32> {
        match self {
            Self::Slow => Some(0.6),
            Self::Normal => Some(1.15),
            Self::Fast => Some(2.6),
            Self::Instant => None,
        }
    }
}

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
    /// In percent, as is the next.
    pub effects_volume: u8,
    pub ambience_volume: u8,
    pub muted: bool,
    /// Where the links that a desktop makes lead.
    pub web_address: String,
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
            effects_volume: 80,
            ambience_volume: 70,
            muted: false,
            web_address: crate::scenario::link::USUAL_ADDRESS.to_owned(),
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

pub fn plugin(app: &mut App) {
    app.init_resource::<Settings>()
        .add_systems(PreStartup, load_settings)
        .add_systems(Last, save_settings.run_if(resource_changed::<Settings>));
}

fn load_settings(
    folder: Res<DataFolder>,
    mut settings: ResMut<Settings>,
    mut notices: ResMut<Notices>,
) {
    match Settings::load(&folder.settings()) {
        Ok(loaded) => *settings = loaded,
        Err(fault) => notices.warn(fault),
    }
}

fn save_settings(
    folder: Res<DataFolder>,
    settings: Res<Settings>,
    mut notices: ResMut<Notices>,
    mut saved: Local<Option<Settings>>,
) {
    if saved.replace(settings.clone()).is_some_and(|before| before != *settings)
        && let Err(fault) = settings.save(&folder.settings())
    {
        notices.warn(fault.to_string());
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
                reduced_motion: true,
                ..Settings::default()
            }
        );
    }

    #[test]
    fn volumes_and_mute_are_kept() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("settings.ron");
        let quiet = Settings { effects_volume: 35, ambience_volume: 0, muted: true, ..default() };
        quiet.save(&path).unwrap();
        assert_eq!(Settings::load(&path), Ok(quiet));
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
