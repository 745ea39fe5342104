//! How far a fight is from what was asked for.

use crate::{
    content::{PartyId, Setup},
    sim::{Tally, caveats, draws_matter},
    words::percent,
};

/// A goal is reached within this many points of win rate, or this many units down.
const NEAR_WIN_RATE: f64 = 0.04;
const NEAR_DOWN: f64 = 0.12;
/// Up to this share, the draws that a scenario had before it was tuned are its own affair.
const MOST_EXCUSED_DRAWS: f64 = 0.1;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Goal {
    WinRate(f64),
    /// The mean number of the party who go down.
    Down(f64),
}

/// How the party fared in one batch.
#[derive(Clone, Debug)]
pub struct Measure {
    pub battles: u64,
    pub win_rate: f64,
    pub draw_rate: f64,
    pub mean_down: f64,
    /// Why there were draws.
    pub draws: Option<String>,
}

impl Measure {
    pub fn new(setup: &Setup, tally: &Tally, party: PartyId) -> Self {
        let counts = tally.parties[party.index()];
        Self {
            battles: tally.battles,
            win_rate: tally.rate(counts.wins),
            draw_rate: tally.rate(tally.draw_count()),
            mean_down: tally.rate(counts.fallen),
            draws: caveats::of_draws(setup, tally),
        }
    }

    fn loss_rate(&self) -> f64 {
        (1.0 - self.win_rate - self.draw_rate).max(0.0)
    }
}

/// In units of what counts as reached.
#[derive(Clone, Copy, Debug)]
pub struct Gap {
    /// Above 0 where the fight is too easy.
    pub slack: f64,
    /// What draws add to the miss.
    pub doubt: f64,
}

impl Gap {
    /// The goal is reached at 1 or less.
    pub fn miss(self) -> f64 {
        self.slack.abs() + self.doubt
    }
}

impl Goal {
    pub(super) fn figure(self, measure: &Measure) -> f64 {
        match self {
            Self::WinRate(_) => measure.win_rate,
            Self::Down(_) => measure.mean_down,
        }
    }

    /// A draw is no difficulty, so the goal must hold whether the draws that tuning has brought
    /// about are counted as won or not, and defeats must outnumber draws.
    pub(super) fn gap(self, measure: &Measure, untuned: &Measure) -> Gap {
        let added = (measure.draw_rate - untuned.draw_rate.min(MOST_EXCUSED_DRAWS)).max(0.0);
        let doubt = added / 2.0 / NEAR_WIN_RATE;
        match self {
            Self::WinRate(wanted) => {
                let excess = (measure.draw_rate - measure.loss_rate()) / NEAR_WIN_RATE;
                let slack = (measure.win_rate + added / 2.0 - wanted) / NEAR_WIN_RATE;
                let is_by_draws = excess > 0.5 && slack.abs() + doubt < 2.0;
                Gap { slack, doubt: if is_by_draws { 2.0 - slack.abs() } else { doubt } }
            }
            Self::Down(wanted) => Gap { slack: (wanted - measure.mean_down) / NEAR_DOWN, doubt },
        }
    }

    /// The standard error of a gap that is measured near the goal. The number of units down
    /// seldom varies by more than one.
    pub(super) fn noise(self, battles: u64) -> f64 {
        let spread = match self {
            Self::WinRate(wanted) => (wanted * (1.0 - wanted)).max(0.05).sqrt() / NEAR_WIN_RATE,
            Self::Down(_) => 1.0 / NEAR_DOWN,
        };
        spread / (battles as f64).sqrt()
    }

    fn name(self, figure: f64) -> String {
        match self {
            Self::WinRate(_) => format!("a win rate of {}", percent(figure)),
            Self::Down(_) => format!("{figure:.2} down on average"),
        }
    }

    pub(super) fn wanted(self) -> String {
        let (Self::WinRate(wanted) | Self::Down(wanted)) = self;
        self.name(wanted)
    }

    pub(super) fn words(self, measure: &Measure) -> String {
        let figure = self.name(self.figure(measure));
        if !draws_matter(measure.draw_rate) {
            return figure;
        }
        let [draws, defeats] = [measure.draw_rate, measure.loss_rate()].map(percent);
        format!("{figure} ({draws} draws, {defeats} defeats)")
    }
}
