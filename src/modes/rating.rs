//! How hard a scenario is. The built-in ones are measured ahead, so that the menu needn't work
//! at each start, and a test keeps those figures true.

use std::{collections::BTreeMap, sync::LazyLock};

use serde::{Deserialize, Serialize};

use crate::{content::Setup, sim::Batch};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Rating {
    pub word: String,
    /// For heroes that the AI plays.
    pub win_rate: f64,
}

impl Rating {
    pub fn measure(setup: &Setup, batch: &Batch) -> Self {
        let headline = batch.simulate(setup).headline;
        Self { word: headline.difficulty.to_owned(), win_rate: headline.win_rate }
    }

    pub fn of_built_in(name: &str) -> Option<Self> {
        static MEASURED: LazyLock<BTreeMap<String, Rating>> = LazyLock::new(|| {
            ron::from_str(include_str!("../../assets/ratings.ron")).expect("a test reads them")
        });
        MEASURED.get(name).cloned()
    }
}
