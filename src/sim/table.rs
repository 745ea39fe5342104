//! A report as tables, which the terminal, the window, CSV and HTML all show.

use std::fmt;

use super::{Report, report::Headline};
use crate::{content::Flux, words::percent};

#[derive(Clone, Debug, PartialEq)]
pub enum Cell {
    Text(String),
    Count(u64),
    Amount(f64),
    Share(f64),
    /// A change in a share.
    Points(f64),
    Range([f64; 2]),
}

impl Cell {
    pub fn text(text: impl Into<String>) -> Self {
        Self::Text(text.into())
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Text(text) => f.write_str(text),
            Self::Count(count) => write!(f, "{count}"),
            Self::Amount(amount) => write!(f, "{amount:.2}"),
            Self::Share(share) => write!(f, "{:.1}%", 100.0 * share),
            Self::Points(change) => write!(f, "{:+.1}", 100.0 * change),
            Self::Range([low, high]) => write!(f, "{:.1} to {:.1}", 100.0 * low, 100.0 * high),
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Table {
    pub title: String,
    pub columns: Vec<String>,
    pub rows: Vec<Vec<Cell>>,
}

impl Table {
    pub fn new(title: &str, columns: &[&str], rows: impl IntoIterator<Item = Vec<Cell>>) -> Self {
        Self {
            title: title.to_owned(),
            columns: columns.iter().map(|&name| name.to_owned()).collect(),
            rows: rows.into_iter().collect(),
        }
    }

    pub fn drop_last_column(&mut self) {
        self.columns.pop();
        self.rows.iter_mut().for_each(|row| _ = row.pop());
    }
}

impl Headline {
    /// `play` says how the party was played.
    fn sentence(&self, play: &str) -> String {
        let (wins, falls) = (percent(self.win_rate), percent(self.anyone_down));
        format!(
            "{} for {} with {play}: {wins} to win, {falls} that anyone goes down.",
            self.difficulty, self.party
        )
    }
}

impl Report {
    /// The headline for the play that was asked for, and for careless play if that was run.
    pub(crate) fn sentences(&self, play: &str) -> Vec<String> {
        let careless = self.careless.iter().map(|headline| headline.sentence("careless play"));
        [self.headline.sentence(play)].into_iter().chain(careless).collect()
    }

    /// Those with no rows are left out.
    pub(crate) fn tables(&self) -> Vec<Table> {
        use Cell::{Amount, Count, Range, Share};
        let text = |text: &str| Cell::text(text);
        let parties = self.parties.iter().map(|party| {
            vec![
                text(&party.name),
                Count(party.wins),
                Share(party.win_rate),
                Range(party.interval),
                Share(party.loss_rate),
                Range(party.loss_interval),
                Share(party.anyone_down),
                Amount(party.mean_down),
                Share(party.hp_left),
            ]
        });
        let length = vec![
            Amount(self.mean_rounds),
            Count(self.draws),
            Share(self.draws as f64 / self.battles.max(1) as f64),
            Range(self.draw_interval),
        ];
        let units = self.units.iter().map(|unit| {
            vec![
                text(&unit.name),
                text(&unit.party),
                Amount(unit.dealt),
                Amount(unit.taken),
                Amount(unit.healed),
                Share(unit.down),
                text(unit.downed_by.as_deref().unwrap_or_default()),
            ]
        });
        let used = self.actions.iter().filter(|action| action.uses > 0.0).map(|action| {
            let name = if action.is_improvised {
                format!("{} (deed)", action.name)
            } else {
                action.name.clone()
            };
            vec![
                Cell::Text(name),
                text(&action.party),
                Amount(action.uses),
                Share(action.hit_rate),
                Amount(action.damage),
                Amount(action.healing),
                Amount(action.yields),
            ]
        });
        let unused = self
            .actions
            .iter()
            .filter(|action| action.uses == 0.0)
            .map(|action| vec![text(&action.name), text(&action.party)]);
        let flux = self.units.iter().filter(|unit| unit.is_hero).map(|unit| {
            let first = [
                text(&unit.name),
                Amount(unit.funds_per_turn),
                Amount(unit.stored_per_turn),
                Share(unit.turns_at_cap),
                Amount(unit.wasted_per_turn.values().sum()),
            ];
            first.into_iter().chain(unit.wasted_per_turn.values().copied().map(Amount)).collect()
        });
        let flux_columns: Vec<_> = ["Hero", "Focus", "Stored", "At the cap", "Wasted"]
            .into_iter()
            .chain(Flux::ALL.map(Flux::name))
            .collect();
        let timeslots = self.units.iter().filter(|unit| !unit.is_hero).map(|unit| {
            vec![
                text(&unit.name),
                Amount(unit.funds_per_turn),
                Amount(unit.unspent_timeslots_per_turn),
            ]
        });
        let notable = self.notable.iter().map(|one| {
            vec![text(one.kind), Count(one.battle), Cell::Text(margin(one.margin)), text(&one.seed)]
        });
        let tables = [
            Table::new(
                "Parties",
                &[
                    "Party",
                    "Wins",
                    "Win rate",
                    "95% interval",
                    "Loss rate",
                    "Its interval",
                    "Anyone down",
                    "Mean down",
                    "HP left",
                ],
                parties,
            ),
            Table::new(
                "Length and draws",
                &["Mean rounds", "Draws", "Draw rate", "95% interval"],
                [length],
            ),
            Table::new(
                "Units, in a battle",
                &["Unit", "Party", "Dealt", "Taken", "Healed", "Goes down", "Mostly to"],
                units,
            ),
            Table::new(
                "Actions",
                &[
                    "Action",
                    "Party",
                    "Uses a battle",
                    "Hits",
                    "Damage a use",
                    "Healing a use",
                    "Per die or timeslot",
                ],
                used,
            ),
            Table::new("Never used", &["Action", "Party"], unused),
            Table::new("Flux, in a turn", &flux_columns, flux),
            Table::new("Timeslots, in a turn", &["Enemy", "Timeslots", "Unspent"], timeslots),
            Table::new("Battles to watch", &["Kind", "Battle", "Result", "Seed"], notable),
        ];
        tables.into_iter().filter(|table| !table.rows.is_empty()).collect()
    }
}

pub fn margin(margin: i32) -> String {
    match margin {
        0 => "a draw".to_owned(),
        1.. => format!("won with {margin}% of their HP"),
        _ => format!("lost to foes with {}% of their HP", -margin),
    }
}
