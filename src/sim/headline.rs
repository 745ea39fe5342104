//! The home party's prospects in a word and a sentence.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::{Batch, Tally, home_party, statistics::wilson_interval, tally::ratio};
use crate::{
    content::Setup,
    words::{count, percent},
};

/// From this share on, draws are named wherever a win rate is given in words.
const DRAWS_THAT_MATTER: f64 = 0.01;
/// From this share on, no word for difficulty would be true.
const TOO_MANY_DRAWS: f64 = 0.2;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::Display)]
pub enum Difficulty {
    Trivial,
    Easy,
    Fair,
    Hard,
    Deadly,
    Hopeless,
    /// Too many battles were draws, or none was played.
    Undecided,
}

impl Difficulty {
    /// It goes by the battles that somebody won, since a draw is no defeat.
    fn of(tally: &Tally, wins: u64, anyone_down: f64) -> Self {
        let decided = tally.battles - tally.draw_count();
        if decided == 0 || tally.rate(tally.draw_count()) >= TOO_MANY_DRAWS {
            return Self::Undecided;
        }
        match ratio(wins, decided) {
            0.98.. if anyone_down < 0.2 => Self::Trivial,
            0.88.. => Self::Easy,
            0.68.. => Self::Fair,
            0.45.. => Self::Hard,
            0.15.. => Self::Deadly,
            _ => Self::Hopeless,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Headline {
    pub party: String,
    /// How the party was played, such as "good play".
    pub play: String,
    pub battles: u64,
    pub difficulty: Difficulty,
    pub win_rate: f64,
    pub interval: [f64; 2],
    pub draw_rate: f64,
    pub loss_rate: f64,
    pub anyone_down: f64,
}

pub fn draws_matter(draw_rate: f64) -> bool {
    draw_rate >= DRAWS_THAT_MATTER
}

impl Headline {
    pub fn new(setup: &Setup, tally: &Tally, batch: &Batch) -> Self {
        let home = home_party(setup);
        let counts = tally.parties[home.index()];
        let anyone_down = tally.rate(counts.with_a_fall);
        Self {
            party: setup.party(home).name.clone(),
            play: batch.level(home).play(),
            battles: tally.battles,
            difficulty: Difficulty::of(tally, counts.wins, anyone_down),
            win_rate: tally.rate(counts.wins),
            interval: wilson_interval(counts.wins, tally.battles),
            draw_rate: tally.rate(tally.draw_count()),
            loss_rate: tally.rate(tally.battles - counts.wins - tally.draw_count()),
            anyone_down,
        }
    }

    /// Such as "30% to draw, 0% to lose", where there are draws enough to matter.
    pub fn draws(&self) -> Option<String> {
        draws_matter(self.draw_rate).then(|| {
            format!("{} to draw, {} to lose", percent(self.draw_rate), percent(self.loss_rate))
        })
    }

    /// The chance to win, with the other two outcomes where draws matter.
    pub fn chances(&self) -> String {
        let draws = self.draws().map(|draws| format!(", {draws}")).unwrap_or_default();
        format!("{} to win{draws}", percent(self.win_rate))
    }
}

impl fmt::Display for Headline {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "{} for {} with {}: {}, {} that anyone goes down ({}).",
            self.difficulty,
            self.party,
            self.play,
            self.chances(),
            percent(self.anyone_down),
            count(self.battles, "battle", "battles")
        )
    }
}
