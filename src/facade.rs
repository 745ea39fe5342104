//! The library's public face. It stays small, because what is public stays working for good.

use std::path::Path;

use crate::{
    ai::Ai,
    battle::Audience,
    scenario::{self, Encounter, LoadError},
    sim::{self, Batch, Report},
    words::Line,
};

/// A valid encounter, ready to be played any number of times.
#[derive(Clone, Debug)]
pub struct Scenario(pub(crate) Encounter);

impl Scenario {
    /// Loads a scenario file, or else the built-in scenario of that name.
    ///
    /// # Errors
    /// If it can't be read, or has any problem.
    pub fn load(path_or_name: impl AsRef<Path>) -> Result<Self, LoadError> {
        scenario::load(path_or_name.as_ref(), &[]).map(Self)
    }

    /// Reads a scenario from the text of a file.
    ///
    /// # Errors
    /// If it has any problem.
    pub fn from_ron(text: &str) -> Result<Self, LoadError> {
        scenario::parse("scenario", text, &[]).map(Self)
    }

    /// The scenario's title.
    pub fn name(&self) -> &str {
        &self.0.setup.name
    }

    /// Plays one battle with the AI on every side, and returns the lines of its log.
    pub fn run(&self, seed: u64) -> Vec<String> {
        sim::record(&self.0, seed, &mut Ai::default())
            .log(Audience::Gm)
            .iter()
            .map(Line::indented)
            .collect()
    }

    /// Plays many battles on all cores. Within one release, a seed always gives the same report.
    pub fn simulate(&self, battles: u64, seed: u64) -> Report {
        Batch { battles, seed, ..Batch::default() }.report(&self.0)
    }
}
