//! A unit's `count`: its copies become units of their own, on the nearest free hexes.

use std::collections::HashSet;

use super::{
    edit::position,
    format::{Document, Unit},
    limits,
    names::fold,
    problem::{KeyPath, Problem},
};
use crate::{
    board::{Hex, distance},
    content::Setup,
};

impl Document {
    pub(super) fn has_counts(&self) -> bool {
        self.parties.iter().flat_map(|party| &party.units).any(|unit| unit.count.is_some())
    }

    /// `setup` is this document resolved, with one placement for each unit. Copies go at the end of
    /// their party, so that the other units keep their places in the file.
    pub(super) fn place_copies(&mut self, setup: &Setup) -> Result<(), Problem> {
        let units = || self.parties.iter().flat_map(|party| &party.units);
        let total = units().map(|unit| unit.count.unwrap_or(1).max(0)).fold(0, i64::saturating_add);
        if total > limits::UNITS.most as i64 {
            let cause = limits::UNITS.refusal.to_owned();
            return Err(Problem { path: KeyPath::root("parties"), cause });
        }
        let counted: HashSet<_> =
            units().filter(|unit| unit.count.is_some()).map(|unit| fold(&unit.sheet)).collect();
        let mut names: HashSet<_> = setup.placements.iter().map(|it| fold(&it.name)).collect();
        let present = units().zip(&setup.placements).filter(|(unit, _)| unit.count != Some(0));
        let mut taken: HashSet<_> = present.map(|(_, placed)| placed.at).collect();
        let mut placements = setup.placements.iter();
        let mut parties = self.parties.clone();
        for (party, written) in parties.iter_mut().enumerate() {
            let mut copies = Vec::new();
            for (index, (unit, placed)) in written.units.iter_mut().zip(&mut placements).enumerate()
            {
                // An objective may go by "Wolf", which would be "Wolf 1" among other wolves.
                if counted.contains(&fold(&unit.sheet)) {
                    unit.name = Some(placed.name.clone());
                }
                let Some(count) = unit.count.take_if(|count| *count > 0) else { continue };
                let mut free = room_around(setup, placed.at).filter(|&hex| taken.insert(hex));
                for _ in 1..count {
                    let at = free.next().ok_or_else(|| Problem {
                        path: (KeyPath::root("parties").index(party).field("units").index(index))
                            .field("count"),
                        cause: format!("there is no room for {count} of \"{}\"", placed.name),
                    })?;
                    let name = Some(next_name(&placed.name, &mut names));
                    copies.push(Unit { name, at: position(at), ..unit.clone() });
                }
            }
            written.units.retain(|unit| unit.count != Some(0));
            written.units.extend(copies);
        }
        self.parties = parties;
        Ok(())
    }
}

/// The hexes that can be stood on, best first: the harmless ones by their steps from `centre`, and
/// then those that can't be walked to.
fn room_around(setup: &Setup, centre: Hex) -> impl Iterator<Item = Hex> {
    let board = &setup.board;
    let is_harmless = move |hex: &Hex| {
        board.terrain(*hex).is_some_and(|kind| setup.content[kind].damage.is_none())
    };
    let by_foot = board.flood([centre], |kind| setup.content[kind].ground.cost.is_some());
    let mut others: Vec<_> = board.hexes().collect();
    others.sort_by_key(|&hex| distance(centre, hex));
    let all = by_foot.into_iter().chain(others);
    all.filter(|&hex| board.ground(hex).cost.is_some()).filter(is_harmless)
}

/// "Wolf 2" after "Wolf" or "Wolf 1", unless that is among `names`, to which it is added.
fn next_name(name: &str, names: &mut HashSet<String>) -> String {
    let numbered = name.rsplit_once(' ').filter(|(_, last)| last.parse::<u32>().is_ok());
    let stem = numbered.map_or(name, |(stem, _)| stem);
    let mut candidates = (2_u32..).map(|number| format!("{stem} {number}"));
    candidates.find(|name| names.insert(fold(name))).expect("there are numbers enough")
}
