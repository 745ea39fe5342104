//! What is kept where in the data folder.

use std::path::PathBuf;

use bevy::prelude::Resource;

use crate::record::Shelf;

#[derive(Resource, Clone)]
pub struct DataFolder(pub PathBuf);

impl DataFolder {
    pub fn shelf(&self) -> Shelf {
        Shelf::in_folder(&self.0)
    }

    pub fn drafts(&self) -> PathBuf {
        self.0.join("drafts")
    }

    pub fn results(&self) -> PathBuf {
        self.0.join("results.ron")
    }

    /// The adventures that have been begun.
    pub fn runs(&self) -> PathBuf {
        self.0.join("runs")
    }

    /// Only the first release wrote it.
    pub fn gauntlet(&self) -> PathBuf {
        self.0.join("gauntlet.ron")
    }

    pub fn campaign(&self) -> PathBuf {
        self.0.join("campaign.ron")
    }

    pub fn exports(&self) -> PathBuf {
        self.0.join("exports")
    }

    pub fn scenarios(&self) -> PathBuf {
        self.0.join("scenarios")
    }

    pub fn settings(&self) -> PathBuf {
        self.0.join("settings.ron")
    }
}
