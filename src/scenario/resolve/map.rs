//! The map and the kinds of terrain.

use std::collections::HashMap;

use super::{MODIFIER, Resolver, effects::Site, items, registry::Entry, sheets::MAX_HP};
use crate::{
    board::{Board, Cover, Ground, Hex, TerrainId, hex_at},
    content::{Breakable, Look, Terrain},
    scenario::{builtin, format, limits, problem::KeyPath},
};

pub const MAX_SIDE: usize = limits::SIDE.most;
const MAX_COST: i64 = 20;
/// The built-in terrain that does nothing.
const PLAIN: &str = "ground";

pub fn ground(written: &format::Terrain) -> Ground {
    let enterable = !written.impassable && !written.fall;
    Ground {
        cost: enterable.then_some(written.cost.clamp(1, MAX_COST) as u8),
        blocks_sight: written.blocks_sight,
        cover: match written.cover {
            None => Cover::None,
            Some(format::Cover::Inside) => Cover::Inside,
            Some(format::Cover::Behind) => Cover::Behind,
        },
    }
}

/// The drawing that best tells how terrain with no `look` of its own behaves.
pub fn look_for(written: &format::Terrain) -> Look {
    match ground(written) {
        _ if written.fall => Look::Chasm,
        Ground { cost: None, blocks_sight: true, .. } => Look::Wall,
        Ground { cost: None, .. } => Look::LowWall,
        _ if written.damage.is_some() => Look::Embers,
        Ground { cover: Cover::Inside, .. } | Ground { blocks_sight: true, .. } => Look::Trees,
        Ground { cost: Some(1), .. } if written.inflicts.is_none() => Look::Ground,
        _ => Look::Rubble,
    }
}

impl Resolver<'_> {
    /// An empty board stands in for a map whose shape is wrong.
    pub(super) fn board(&mut self) -> Board {
        let (path, rows) = (KeyPath::root("map"), &self.document.map);
        let symbols = |row: &str| row.chars().filter(|c| !c.is_whitespace()).collect::<Vec<_>>();
        let rows: Vec<_> = rows.iter().take(MAX_SIDE + 1).map(|row| symbols(row)).collect();
        let columns = rows.first().map_or(0, Vec::len);
        let before = self.problems.count();
        if columns == 0 {
            self.problems
                .add(&path, "a scenario needs a map, such as map: [\". . .\", \" . . .\"]");
        } else if rows.len() > MAX_SIDE || rows.iter().any(|row| row.len() > MAX_SIDE) {
            self.problems.add(&path, limits::SIDE.refusal);
        } else {
            for (index, row) in rows.iter().enumerate().filter(|(_, row)| row.len() != columns) {
                let mut cause =
                    format!("row {index} has {} hexes, but row 0 has {columns}", row.len());
                if row.contains(&'…') || rows[0].contains(&'…') {
                    cause += "; an editor may have joined three dots into one …";
                }
                self.problems.add(&path.index(index), cause);
            }
        }
        if self.problems.count() > before {
            return Board::new(0, Vec::new());
        }

        let by_symbol = self.terrain_by_symbol();
        let open =
            (TerrainId(0), Ground { cost: Some(1), blocks_sight: false, cover: Cover::None });
        let mut cells = Vec::new();
        for (row, symbols) in rows.iter().enumerate() {
            for (column, symbol) in symbols.iter().enumerate() {
                cells.push(by_symbol.get(symbol).copied().unwrap_or_else(|| {
                    let cause =
                        format!("no terrain has the symbol '{symbol}' at ({column}, {row})");
                    self.problems.add_with_hint(&path.index(row), &cause, || {
                        let mut known: Vec<_> = by_symbol.keys().map(char::to_string).collect();
                        known.sort();
                        builtin::hint_for_symbol(*symbol)
                            .unwrap_or_else(|| format!("; the symbols are {}", known.join(" ")))
                    });
                    open
                }));
            }
        }
        Board::new(columns, cells)
    }

    /// The file's own terrain comes first, so it can take over a built-in symbol.
    pub(super) fn terrain_by_symbol(&mut self) -> HashMap<char, (TerrainId, Ground)> {
        let mut by_symbol = HashMap::new();
        for (index, entry) in self.terrain.entries().to_vec().into_iter().enumerate() {
            let Entry { path, name, written, layer, .. } = entry;
            let path = path.field("symbol");
            let Some(symbol) = &written.symbol else { continue };
            match symbol.trim().parse::<char>() {
                Err(_) => self.problems.add(&path, "a terrain's symbol is one character"),
                Ok(symbol) if !by_symbol.contains_key(&symbol) => {
                    by_symbol.insert(symbol, (TerrainId(self.terrain.id(index)), ground(written)));
                }
                Ok(symbol) if layer == 0 => {
                    self.problems.add(&path, format!("{name}'s symbol '{symbol}' is given twice"));
                }
                Ok(_) => self.origins.symbols_taken_over.push(path),
            }
        }
        by_symbol
    }

    /// Puts the `placed` props on the board, and returns what each is linked to.
    pub(super) fn place_props(&mut self, board: &mut Board) -> Vec<(Hex, Vec<Hex>)> {
        let mut links = Vec::new();
        for (path, placed) in items(KeyPath::root("placed"), &self.document.placed) {
            let prop = self.terrain.refer(&path.field("prop"), &placed.prop, &mut self.problems);
            let at = self.hex(&path.field("at"), board, placed.at, "this prop");
            let linked = items(path.field("links"), &placed.links);
            let linked: Vec<_> =
                linked.filter_map(|(path, &at)| self.hex(&path, board, at, "this link")).collect();
            if let (Some((id, _, written)), Some(at)) = (prop, at) {
                board.set(at, TerrainId(id), ground(written));
                links.extend((!linked.is_empty()).then_some((at, linked)));
            }
        }
        links
    }

    /// The hex at `position`, if it is on the map. `what` is the thing that is placed there.
    pub(super) fn hex(
        &mut self,
        path: &KeyPath,
        board: &Board,
        position: format::Position,
        what: &str,
    ) -> Option<Hex> {
        let (column, row) = position;
        let (columns, rows) = (i64::from(board.columns()), i64::from(board.rows()));
        if (0..columns).contains(&column) && (0..rows).contains(&row) {
            return Some(hex_at(column as i32, row as i32));
        }
        if columns > 0 {
            let last = (columns - 1, rows - 1);
            let cause =
                format!("{what} is off the map at {position:?}; it runs from (0, 0) to {last:?}");
            self.problems.add(path, cause);
        }
        None
    }

    /// As [`Self::hex`], for something that a unit must be able to stand on.
    pub(super) fn standing_hex(
        &mut self,
        path: &KeyPath,
        board: &Board,
        position: format::Position,
        what: &str,
    ) -> Option<Hex> {
        let hex = self.hex(path, board, position, what)?;
        if board.ground(hex).cost.is_none() {
            let terrain = self.terrain.pending(board.terrain(hex)?.0.into())?.name;
            self.problems.add(
                path,
                format!("{what} is on {terrain} at {position:?}, where nobody can stand"),
            );
        }
        Some(hex)
    }

    pub(super) fn terrain_id(&mut self, path: &KeyPath, name: &str) -> TerrainId {
        TerrainId(self.terrain.refer(path, name, &mut self.problems).map_or(0, |found| found.0))
    }

    pub(super) fn kind_of_terrain(&mut self, entry: &Entry<'_, format::Terrain>) -> Terrain {
        let Entry { path, name, written, .. } = entry;
        self.problems.field::<u8>(path, "cost", written.cost, 1..=MAX_COST);
        let ends = items(path.field("ends"), &written.ends);
        let reacts = items(path.field("reacts"), &written.reacts);
        Terrain {
            name: (*name).to_owned(),
            look: written.look.unwrap_or_else(|| look_for(written)),
            ground: ground(written),
            fall: written.fall,
            chains: written.chains,
            conducts: written.conducts.clone(),
            spreads: written.spreads,
            fades: written.fades.as_ref().map(|to| self.terrain_id(&path.field("fades"), to)),
            is_prop: entry.list == "props",
            damage: written
                .damage
                .as_ref()
                .map(|(dice, kind)| self.damage(&path.field("damage"), dice, *kind)),
            ends: ends.map(|(path, status)| self.status_id(&path, status)).collect(),
            inflicts: (written.inflicts.as_ref())
                .map(|(status, turns)| self.timed_status(&path.field("inflicts"), status, *turns)),
            reacts: reacts
                .map(|(path, (flux, to))| (*flux, self.terrain_id(&path.index(1), to)))
                .collect(),
            situation: self.problems.field(path, "situation", written.situation, MODIFIER),
            breakable: self.breakable(entry),
        }
    }

    fn breakable(&mut self, entry: &Entry<'_, format::Terrain>) -> Option<Breakable> {
        let Entry { path, name, written, .. } = entry;
        let Some(hp) = written.hp else {
            let given = [
                ("defense", written.defense != 0),
                ("becomes", written.becomes.is_some()),
                ("then", !written.then.is_empty()),
            ];
            for (field, _) in given.into_iter().filter(|&(_, is_given)| is_given) {
                let cause = format!("\"{name}\" has {field}, but can't be broken; give it hp");
                self.problems.add(&path.field(field), cause);
            }
            return None;
        };
        Some(Breakable {
            hp: self.problems.field(path, "hp", hp, 1..=MAX_HP),
            defense: self.problems.field(path, "defense", written.defense, 0..=MAX_HP),
            becomes: self
                .terrain_id(&path.field("becomes"), written.becomes.as_deref().unwrap_or(PLAIN)),
            outcome: self.consequences(path.field("then"), &written.then, Site::Prop),
        })
    }

    /// What a team takes a hex for until it has seen it. Only fog needs it.
    pub(super) fn unexplored(&mut self, is_foggy: bool) -> Option<TerrainId> {
        is_foggy.then(|| self.terrain_id(&KeyPath::root("rules").field("fog"), PLAIN))
    }
}
