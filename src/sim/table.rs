//! A report as tables, which the terminal, the window, CSV and HTML all show.

use std::fmt;

use super::Report;
use crate::content::Flux;

#[derive(Clone, Debug, PartialEq)]
pub enum Cell {
    Text(String),
    Count(u64),
    Amount(f64),
    Share(f64),
    /// A change in a share.
    Points(f64),
    Range([f64; 2]),
    /// It is written so that no spreadsheet rounds it.
    Seed(u64),
    /// A share that another cell gives too, drawn for the terminal, which has no plots.
    Bar(f64),
}

impl Cell {
    pub fn text(text: impl Into<String>) -> Self {
        Self::Text(text.into())
    }

    fn is_blank(&self) -> bool {
        matches!(self, Self::Text(text) if text.is_empty())
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Text(text) => f.write_str(text),
            Self::Count(number) | Self::Seed(number) => write!(f, "{number}"),
            Self::Bar(share) => f.write_str(&"#".repeat((20.0 * share).round() as usize)),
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

    /// Whether a column holds words, which go to the left, and not numbers.
    pub fn is_text(&self, column: usize) -> bool {
        let first = self.rows.iter().map(|row| &row[column]).find(|cell| !cell.is_blank());
        first.is_none_or(|cell| matches!(cell, Cell::Text(_) | Cell::Seed(_) | Cell::Bar(_)))
    }

    /// For wherever there are plots, or no need of any.
    pub fn without_bars(&self) -> Self {
        self.without(|cell| matches!(cell, Cell::Bar(_)))
    }

    pub fn without_blanks(&self) -> Self {
        self.without(Cell::is_blank)
    }

    /// Leaves out each column in which every cell `is_unwanted`.
    fn without(&self, is_unwanted: fn(&Cell) -> bool) -> Self {
        let is_kept = |&column: &usize| self.rows.iter().any(|row| !is_unwanted(&row[column]));
        let kept: Vec<_> = (0..self.columns.len()).filter(is_kept).collect();
        let cells = |row: &Vec<Cell>| kept.iter().map(|&column| row[column].clone()).collect();
        Self {
            title: self.title.clone(),
            columns: kept.iter().map(|&column| self.columns[column].clone()).collect(),
            rows: self.rows.iter().map(cells).collect(),
        }
    }
}

impl Report {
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
            Count(self.stalemates),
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
            vec![
                text(one.kind),
                Count(one.battle),
                Cell::Text(margin(one.margin)),
                Cell::Seed(one.seed),
            ]
        });
        let set_off = self.set_off.iter().map(|one| {
            let names = [&one.name, one.kind, one.party.as_deref().unwrap_or_default()];
            let amounts =
                [one.times, one.damage, one.own_damage, one.healing, one.shielding, one.downs];
            let names = names.map(|name| Cell::Text(name.to_owned()));
            names.into_iter().chain(amounts.map(Cell::Amount)).collect()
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
                &["Mean rounds", "Draws", "Draw rate", "95% interval", "Stalemates"],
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
            Table::new(
                "Set off, in a battle",
                &[
                    "Name",
                    "Kind",
                    "Party",
                    "Times",
                    "Damage",
                    "To its own side",
                    "Healing",
                    "Shields",
                    "Downs",
                ],
                set_off,
            ),
            Table::new("Never used", &["Action", "Party"], unused),
            self.dice_splits().table(),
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
