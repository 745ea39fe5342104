//! Painting and resizing the map.

use std::collections::{HashMap, HashSet};

use super::{MAX_SIDE, hex, position};
use crate::{
    content::Look,
    scenario::{
        Draft, fold,
        format::{Objective, Placed, Position},
        resolve::{ground, look_for},
    },
};

/// A kind of terrain or prop that can be painted.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Brush {
    pub name: String,
    pub look: Look,
    pub is_prop: bool,
    /// A unit can stand on it.
    pub is_open: bool,
    pub blocks_sight: bool,
    /// One that has none is placed by name.
    symbol: Option<char>,
}

/// The map, hex by hex.
pub struct Plan {
    pub palette: Vec<Brush>,
    cells: Vec<Vec<Option<usize>>>,
}

impl Plan {
    pub fn at(&self, (column, row): Position) -> Option<&Brush> {
        let cell =
            self.cells.get(usize::try_from(row).ok()?)?.get(usize::try_from(column).ok()?)?;
        cell.map(|index| &self.palette[index])
    }

    pub fn is_open(&self, at: Position) -> bool {
        self.at(at).is_some_and(|brush| brush.is_open)
    }

    /// Columns and rows.
    pub fn size(&self) -> (usize, usize) {
        (self.cells.first().map_or(0, Vec::len), self.cells.len())
    }

    pub fn positions(&self) -> impl Iterator<Item = Position> + use<> {
        let (columns, rows) = self.size();
        (0..rows as i64).flat_map(move |row| (0..columns as i64).map(move |column| (column, row)))
    }

    /// All that touches `start` and is of its kind.
    pub fn region(&self, start: Position) -> Vec<Position> {
        let kind = self.at(start);
        flood(start, |at| kind.is_some() && self.at(at) == kind).into_iter().collect()
    }
}

pub(super) fn flood(start: Position, joins: impl Fn(Position) -> bool) -> HashSet<Position> {
    let (mut found, mut open) = (HashSet::from([start]), vec![start]);
    while let Some(at) = open.pop() {
        open.extend(
            hex(at)
                .all_neighbors()
                .map(position)
                .into_iter()
                .filter(|&next| joins(next) && found.insert(next)),
        );
    }
    found
}

/// `row` with `symbols` in place of its own, and spaced as it was.
fn respelt(row: &str, symbols: &[char], gap: &str) -> String {
    let mut symbols = symbols.iter();
    let mut result = String::new();
    for c in row.chars() {
        if !is_symbol(c) {
            result.push(c);
        } else if let Some(&symbol) = symbols.next() {
            result.push(symbol);
        } else {
            return result.trim_end().to_owned();
        }
    }
    for &symbol in symbols {
        result += gap;
        result.push(symbol);
    }
    result
}

fn is_symbol(c: char) -> bool {
    !c.is_whitespace()
}

impl Draft {
    /// Each row keeps its spacing, and a new one takes that of the row two above it.
    pub(super) fn set_symbols(&mut self, rows: &[Vec<char>]) {
        let map = &mut self.document.map;
        let is_packed = |row: &String| row.trim().chars().all(is_symbol);
        let is_wide = map.first().is_some_and(|row| row.trim().chars().count() > 1);
        let gap = if is_wide && map.iter().all(is_packed) { "" } else { " " };
        map.truncate(rows.len());
        for (index, symbols) in rows.iter().enumerate() {
            if index == map.len() {
                let plain = || gap.repeat(index % 2) + ".";
                map.push(index.checked_sub(2).map_or_else(plain, |above| map[above].clone()));
            }
            map[index] = respelt(&map[index], symbols, gap);
        }
    }

    pub(super) fn symbols(&self) -> Vec<Vec<char>> {
        self.document
            .map
            .iter()
            .map(|row| row.chars().filter(|&c| is_symbol(c)).collect())
            .collect()
    }

    pub fn plan(&self) -> Plan {
        let (mut palette, mut by_symbol, mut by_name) =
            (Vec::new(), HashMap::new(), HashMap::new());
        let lists = self.layers().flat_map(|layer| [(&layer.terrain, false), (&layer.props, true)]);
        for ((name, kind), is_prop) in
            lists.flat_map(|(list, is_prop)| list.0.iter().map(move |entry| (entry, is_prop)))
        {
            let index = palette.len();
            if *by_name.entry(fold(name)).or_insert(index) == index {
                let symbol = kind.symbol.as_ref().and_then(|symbol| symbol.trim().parse().ok());
                palette.push(Brush {
                    name: name.clone(),
                    look: kind.look.unwrap_or_else(|| look_for(kind)).for_terrain(name),
                    is_prop,
                    is_open: ground(kind).cost.is_some(),
                    blocks_sight: kind.blocks_sight,
                    symbol: symbol
                        .filter(|&symbol| *by_symbol.entry(symbol).or_insert(index) == index),
                });
            }
        }
        let row = |symbols: Vec<char>| {
            symbols.iter().map(|symbol| by_symbol.get(symbol).copied()).collect()
        };
        let mut cells: Vec<Vec<_>> = self.symbols().into_iter().map(row).collect();
        for placed in &self.document.placed {
            if let Some(cell) = cell(&mut cells, placed.at) {
                *cell = by_name.get(&fold(&placed.prop)).copied();
            }
        }
        Plan { palette, cells }
    }

    /// The hexes that must stay open: those of units and of goals.
    pub(super) fn footholds(&self) -> HashSet<Position> {
        let parties = &self.document.parties;
        let goals =
            parties.iter().flat_map(|party| &party.objectives).flat_map(
                |objective| match objective {
                    Objective::Reach(places) => places.as_slice(),
                    _ => &[],
                },
            );
        parties
            .iter()
            .flat_map(|party| &party.units)
            .map(|unit| unit.at)
            .chain(goals.copied())
            .collect()
    }

    /// Nothing solid goes under a unit or a goal.
    pub fn paint(&mut self, places: impl IntoIterator<Item = Position>, brush: &Brush) {
        let (plan, footholds, mut rows) = (self.plan(), self.footholds(), self.symbols());
        let mut places: Vec<_> = places.into_iter().collect();
        places.retain(|&at| {
            cell(&mut rows, at).is_some()
                && plan.at(at) != Some(brush)
                && (brush.is_open || !footholds.contains(&at))
        });
        places.sort_by_key(|&(column, row)| (row, column));
        places.dedup();
        let changed: HashSet<_> = places.iter().copied().collect();
        self.document.placed.retain(|placed| !changed.contains(&placed.at));
        for &at in &places {
            match brush.symbol.zip(cell(&mut rows, at)) {
                Some((symbol, cell)) => *cell = symbol,
                None => self.document.placed.push(Placed {
                    prop: brush.name.clone(),
                    at,
                    links: Vec::new(),
                }),
            }
        }
        self.set_symbols(&rows);
    }

    /// Adds plain ground at the right and the bottom, or cuts there. It won't cut a unit or a goal off.
    pub fn resize(&mut self, columns: usize, rows: usize) -> Result<(), String> {
        let (columns, rows) = (columns.clamp(1, MAX_SIDE), rows.clamp(1, MAX_SIDE));
        let is_inside = |&(column, row): &Position| column < columns as i64 && row < rows as i64;
        let plan = self.plan();
        if let Some(at) =
            self.footholds().into_iter().filter(|at| !is_inside(at) && plan.at(*at).is_some()).min()
        {
            return Err(format!("That would cut off the unit or goal at {at:?}. Move it first."));
        }
        let places = self.document.event_places().into_iter();
        if let Some(at) = places.filter(|at| !is_inside(at) && plan.at(*at).is_some()).min() {
            return Err(format!("That would cut off {at:?}, which an event names."));
        }
        let mut symbols = self.symbols();
        symbols.resize(rows, Vec::new());
        symbols.iter_mut().for_each(|row| row.resize(columns, '.'));
        self.set_symbols(&symbols);
        self.document.placed.retain(|placed| is_inside(&placed.at));
        self.document.placed.iter_mut().for_each(|placed| placed.links.retain(is_inside));
        // A zone that lost all its hexes would hold everywhere.
        self.document
            .environment
            .retain(|place| place.zone.is_empty() || place.zone.iter().any(is_inside));
        self.document.environment.iter_mut().for_each(|place| place.zone.retain(is_inside));
        Ok(())
    }
}

pub(super) fn cell<T>(rows: &mut [Vec<T>], (column, row): Position) -> Option<&mut T> {
    rows.get_mut(usize::try_from(row).ok()?)?.get_mut(usize::try_from(column).ok()?)
}
