//! How hard a scenario is. The built-in ones are measured ahead, so that the menu needn't work
//! at each start, and a test keeps those figures true.

use std::{collections::BTreeMap, fmt, sync::LazyLock};

use serde::{Deserialize, Serialize};

use crate::{
    content::Setup,
    sim::{Batch, Difficulty, Headline, draws_matter},
    words::percent,
};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Rating {
    pub word: Difficulty,
    /// For heroes that the AI plays.
    pub win_rate: f64,
    #[serde(default)]
    pub draw_rate: f64,
}

/// Short enough for a list.
impl fmt::Display for Rating {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.word {
            Difficulty::Undecided => write!(f, "{} draws", percent(self.draw_rate)),
            word if draws_matter(self.draw_rate) => {
                write!(f, "{word} {}, {} draws", percent(self.win_rate), percent(self.draw_rate))
            }
            word => write!(f, "{word} {}", percent(self.win_rate)),
        }
    }
}

impl Rating {
    pub fn measure(setup: &Setup, batch: &Batch) -> Self {
        let Headline { difficulty, win_rate, draw_rate, .. } =
            Headline::new(setup, &batch.tally(setup), batch);
        Self { word: difficulty, win_rate, draw_rate }
    }

    pub fn in_full(&self) -> String {
        let draws = match draws_matter(self.draw_rate) {
            true => format!(" and draws {}", percent(self.draw_rate)),
            false => String::new(),
        };
        format!("{}: the AI wins {}{draws} in your place", self.word, percent(self.win_rate))
    }

    pub fn of_built_in(name: &str) -> Option<Self> {
        static MEASURED: LazyLock<BTreeMap<String, Rating>> = LazyLock::new(|| {
            ron::from_str(include_str!("../../assets/ratings.ron")).expect("a test reads them")
        });
        MEASURED.get(name).cloned()
    }
}
