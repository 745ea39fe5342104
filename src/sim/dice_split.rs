//! Where the Flux goes: what becomes of the dice that a hero holds in a turn.

use serde::Serialize;

use super::{
    Cell, Table, UnitCounts,
    chart::{Chart, Plot},
    tally::ratio,
};

const PARTS: [&str; 5] = ["Actions", "Deeds", "Speed", "Storage", "Waste"];

/// Shares that sum to 1. A stored die is held again in the next turn, and counts there too.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct DiceSplit {
    pub actions: f64,
    pub deeds: f64,
    pub speed: f64,
    pub storage: f64,
    pub waste: f64,
    #[serde(skip)]
    pub(super) counts: UnitCounts,
}

impl DiceSplit {
    pub(super) fn of(counts: UnitCounts) -> Self {
        let dice =
            [counts.on_actions, counts.on_deeds, counts.on_speed, counts.stored, counts.wasted];
        let [actions, deeds, speed, storage, waste] = dice.map(|it| ratio(it, dice.iter().sum()));
        Self { actions, deeds, speed, storage, waste, counts }
    }

    fn shares(&self) -> Vec<f64> {
        vec![self.actions, self.deeds, self.speed, self.storage, self.waste]
    }
}

/// Some heroes' dice, each by a name.
pub struct DiceSplits(Vec<(String, DiceSplit)>);

impl DiceSplits {
    pub const TITLE: &str = "Where the Flux goes";

    /// Those of one name are added up, and a last row has them all.
    pub(super) fn new<'a>(heroes: impl Iterator<Item = (&'a str, &'a DiceSplit)>) -> Self {
        let mut rows: Vec<(&str, UnitCounts)> = Vec::new();
        let mut all = UnitCounts::default();
        for (name, split) in heroes {
            match rows.iter_mut().find(|row| row.0 == name) {
                Some(row) => row.1 += split.counts,
                None => rows.push((name, split.counts)),
            }
            all += split.counts;
        }
        rows.extend((rows.len() > 1).then_some(("All heroes", all)));
        Self(
            rows.into_iter()
                .map(|(name, counts)| (name.to_owned(), DiceSplit::of(counts)))
                .collect(),
        )
    }

    pub fn table(&self) -> Table {
        let row = |(name, split): &(String, DiceSplit)| {
            [Cell::text(name)]
                .into_iter()
                .chain(split.shares().into_iter().map(Cell::Share))
                .collect()
        };
        Table::new(Self::TITLE, &[&["Hero"], &PARTS[..]].concat(), self.0.iter().map(row))
    }

    pub fn chart(&self) -> Option<Chart> {
        let rows: Vec<_> =
            self.0.iter().map(|(name, split)| (name.clone(), split.shares())).collect();
        (!rows.is_empty()).then(|| Chart::new(Self::TITLE, Plot::Splits { parts: &PARTS, rows }))
    }
}
