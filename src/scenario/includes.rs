//! Where a scenario came from.

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use super::{
    layers::Included,
    saving::{Original, paths},
};

/// The files that a scenario includes, and the folder that their paths start from.
#[derive(Clone, Debug, Default)]
pub struct Includes {
    pub folder: PathBuf,
    pub files: Arc<[Included]>,
    /// The text of the scenario itself, which a save changes as little as it can.
    pub(super) original: Arc<Original>,
}

impl Includes {
    pub(super) fn new(file: Option<&Path>, files: Vec<Included>, original: Original) -> Self {
        let folder = file.map(paths::folder_of).unwrap_or(Path::new("")).to_owned();
        Self { folder, files: files.into(), original: Arc::new(original) }
    }
}
