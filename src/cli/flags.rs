//! The flags that several commands share.

use std::path::PathBuf;

use crate::{dice::fresh_seed, files::Outputs};

#[derive(Debug, clap::Args)]
pub struct Force {
    /// Replace a file even if it is not an earlier output of the same kind
    #[arg(long)]
    force: bool,
}

impl Force {
    /// `inputs` are the files that the command reads.
    pub fn outputs(&self, inputs: impl IntoIterator<Item = PathBuf>) -> Outputs {
        Outputs::new(self.force, inputs.into_iter().collect())
    }
}

#[derive(Debug, clap::Args)]
pub struct Seed {
    /// The seed of the dice [default: one is drawn and printed]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

impl Seed {
    pub fn get(&self) -> u64 {
        self.seed.unwrap_or_else(fresh_seed)
    }

    #[cfg(feature = "gui")]
    pub fn is_given(&self) -> bool {
        self.seed.is_some()
    }
}
