//! The library's public face. It stays small, because what is public stays working for good.

use std::{path::Path, sync::Arc};

use crate::{
    ai::Ai,
    battle::{Audience, Battle},
    scenario::{self, Encounter, LoadError},
    sim::{self, Report},
    words::{Narrator, Tone},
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
        let mut narrator = Narrator::new(Battle::new(Arc::clone(&self.0.setup)), Audience::Gm);
        sim::play_out(&self.0.setup, seed, &mut Ai::default(), &mut |event| narrator.follow(event));
        let indent = |tone| match tone {
            Tone::Heading => "",
            Tone::Deed | Tone::Notable => "  ",
            Tone::Arithmetic => "    ",
        };
        narrator.lines().iter().map(|line| format!("{}{}", indent(line.tone), line.text)).collect()
    }

    /// Plays many battles on all cores. Within one release, a seed always gives the same report.
    pub fn simulate(&self, battles: u64, seed: u64) -> Report {
        sim::simulate(&self.0.setup, battles, seed, None)
    }
}
