//! The board as a dense array in which a neighbour is a fixed offset away, with caches of what
//! each hex sees and threatens.

use super::{
    bits::{Bits, Plane, ROWS, place},
    walks::Rings,
};
use crate::{
    ai::hashing::mix,
    battle::Battle,
    board::{Hex, TerrainId, hex_at},
    content::{Content, On},
};

const MOST_SLOTS: usize = 4_096;
/// A hazard, or a door, is gone round if that takes less than this much more Speed.
const DETOUR: u8 = 4;
const UNKNOWN: u8 = u8::MAX;

#[derive(Clone, Copy, Debug, Default)]
pub struct Cell {
    /// Speed to enter, or 0 if nobody can.
    pub cost: u8,
    pub is_clear: bool,
    pub is_hazard: bool,
    pub is_pit: bool,
    /// It is closed, but anybody may open or break it.
    pub is_door: bool,
    /// It can catch fire or end a status, so standing there may need a closer look.
    pub is_lively: bool,
    /// Some deed can be tried on it.
    pub is_prop: bool,
    /// A reaction runs on from it, as through oil.
    pub chains: bool,
    spreads: bool,
    cover: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sight {
    Blocked,
    Open,
    Covered,
}

/// Values that are dear to work out, each in the slot that its key falls on.
struct Slots<T>(Vec<(u64, T)>);

impl<T> Default for Slots<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T: Clone> Slots<T> {
    fn new(wanted: usize, blank: T) -> Self {
        Self(vec![(0, blank); wanted.next_power_of_two().min(MOST_SLOTS)])
    }

    /// The value in `slot`, and whether it has yet to be worked out for `key`.
    fn get(&mut self, slot: usize, key: u64) -> (&mut T, bool) {
        let count = self.0.len();
        let (held, value) = &mut self.0[slot & (count - 1)];
        (value, std::mem::replace(held, key | 1) != key | 1)
    }
}

/// The hexes round a unit that it can strike with its own Speed, and after one and two purchases.
pub type Zones = [Bits; 3];

#[derive(Default)]
pub struct Grid {
    stride: i32,
    shift: i32,
    /// With a rim of closed cells, so that a search needs no test for the map's edge.
    pub cells: Vec<Cell>,
    /// What each cell adds to a walk, doubled, and one more for a door. 0 is closed.
    pub tolls: Vec<u8>,
    /// The hexes that some deed can be tried on, by their terrain.
    pub props: Vec<Vec<Hex>>,
    has_fire: bool,

    by_kind: Vec<Cell>,
    kinds: Vec<TerrainId>,
    revision: Option<u64>,
    /// A digest of what decides paths and sight, which outlasts a change such as oil to flames.
    layout: u64,
    /// The cells of each cost that occurs.
    pub costs: Vec<(u8, Plane)>,
    pub hazards: Plane,
    pub has_hazards: bool,
    pub clear: Plane,

    zones: Slots<Zones>,
    rings: Rings,
}

fn cell_of(content: &Content, kind: TerrainId) -> Cell {
    let terrain = &content[kind];
    let mut deeds = content
        .intents
        .iter()
        .filter(|intent| matches!(&intent.on, On::Terrain(kinds) if kinds.contains(&kind)));
    Cell {
        cost: terrain.ground.cost.unwrap_or(0),
        is_clear: !terrain.ground.blocks_sight,
        is_hazard: content.is_hazard(kind),
        is_pit: terrain.fall,
        is_lively: !terrain.reacts.is_empty() || !terrain.ends.is_empty(),
        is_prop: deeds.clone().next().is_some(),
        is_door: terrain.is_prop
            && terrain.ground.cost.is_none()
            && deeds.any(|intent| content.opens(intent, kind)),
        chains: terrain.chains,
        spreads: terrain.spreads.is_some(),
        cover: terrain.ground.cover as u8,
    }
}

impl Grid {
    pub fn follow(&mut self, battle: &Battle) {
        let board = battle.board();
        if self.revision.replace(board.revision()) == Some(board.revision()) {
            return;
        }
        if self.cells.is_empty() {
            let (content, hexes) = (battle.content(), (board.columns() * board.rows()) as usize);
            self.shift = board.rows() / 2 + 1;
            self.stride = board.columns() + self.shift + 1;
            self.cells = vec![Cell::default(); (self.stride * (board.rows() + 2) + 1) as usize];
            self.by_kind = (0..content.terrain.len() as u16)
                .map(|kind| cell_of(content, TerrainId(kind)))
                .collect();
            self.tolls = vec![0; self.cells.len()];
            self.kinds = vec![TerrainId(u16::MAX); hexes];
            self.zones = Slots::new(8 * hexes, [Bits::NONE; 3]);
            (self.hazards, self.clear) =
                (Plane::new(self.cells.len()), Plane::new(self.cells.len()));
            let mut costs: Vec<_> =
                self.by_kind.iter().map(|cell| cell.cost).filter(|&cost| cost > 0).collect();
            costs.sort_unstable();
            costs.dedup();
            self.costs =
                costs.into_iter().map(|cost| (cost, Plane::new(self.cells.len()))).collect();
        }
        self.props.resize(self.by_kind.len(), Vec::new());
        self.props.iter_mut().for_each(Vec::clear);
        (self.has_fire, self.has_hazards) = (false, false);
        let hex_of =
            |index: usize| hex_at(index as i32 % board.columns(), index as i32 / board.columns());
        for (index, kind) in board.kinds().enumerate() {
            let cell = self.by_kind[usize::from(kind.0)];
            (self.has_fire, self.has_hazards) =
                (self.has_fire | cell.spreads, self.has_hazards | cell.is_hazard);
            if cell.is_prop {
                self.props[usize::from(kind.0)].push(hex_of(index));
            }
            if std::mem::replace(&mut self.kinds[index], kind) != kind {
                let at = self.index(hex_of(index));
                let digest = |cell: Cell| {
                    mix(
                        mix(at as u64, 1),
                        u64::from_le_bytes([
                            cell.cost,
                            cell.is_clear.into(),
                            cell.cover,
                            0,
                            0,
                            0,
                            0,
                            0,
                        ]),
                    )
                };
                self.layout ^= digest(self.cells[at]) ^ digest(cell);
                self.cells[at] = cell;
                self.tolls[at] = if cell.is_door {
                    2 * DETOUR + 1
                } else {
                    2 * (cell.cost + u8::from(cell.is_hazard && cell.cost > 0) * DETOUR)
                };
                self.costs.iter_mut().for_each(|(cost, plane)| plane.set(at, cell.cost == *cost));
                self.hazards.set(at, cell.is_hazard);
                self.clear.set(at, cell.is_clear);
            }
        }
    }

    /// For a hex of the map or of its rim.
    pub fn index(&self, hex: Hex) -> usize {
        ((hex.y + 1) * self.stride + hex.x + self.shift) as usize
    }

    pub fn cell(&self, hex: Hex) -> Cell {
        self.cells.get(self.index(hex)).copied().unwrap_or_default()
    }

    /// Whether fire, or anything else that spreads, is next to `hex`.
    pub fn is_by_fire(&self, hex: Hex) -> bool {
        let spreads =
            |&offset: &isize| self.cells[self.index(hex).wrapping_add_signed(offset)].spreads;
        self.has_fire && self.offsets().iter().any(spreads)
    }

    pub fn around(&self, plane: &Plane, centre: Hex, radius: usize) -> Bits {
        plane.around(self.index(centre), self.stride as usize, radius)
    }

    /// How far each neighbour's index is from a cell's.
    pub fn offsets(&self) -> [isize; 6] {
        Hex::NEIGHBORS_COORDS.map(|step| (step.y * self.stride + step.x) as isize)
    }

    /// For a unit at `from` with each of `speeds`, going by terrain alone. A shot is taken to bend
    /// round a corner, which overstates the threat a little and needs no lines of sight.
    pub fn zones(&mut self, from: Hex, speeds: [u8; 3], range: u8) -> &Zones {
        let key = mix(
            mix(self.layout, self.index(from) as u64),
            u32::from_le_bytes([speeds[0], speeds[1], speeds[2], range]).into(),
        );
        let slot = (key >> 20) as usize;
        if self.zones.get(slot, key).1 {
            let mut rings = std::mem::take(&mut self.rings);
            rings.begin(self, from, speeds[2].into(), Bits::NONE, false);
            let clear = self.around(&self.clear, from, usize::from(speeds[2] + range));
            let mut zones = [Bits::NONE; 3];
            for (index, speed) in speeds.into_iter().enumerate() {
                zones[index] = match index.checked_sub(1).filter(|&before| speeds[before] == speed)
                {
                    Some(before) => zones[before],
                    None => {
                        let stands = (0..=speed)
                            .fold(Bits::NONE, |stands, spent| stands | *rings.ring(spent.into()));
                        (1..range).fold(stands, |reached, _| reached.grown() & clear).grown()
                    }
                };
            }
            (*self.zones.get(slot, key).0, self.rings) = (zones, rings);
        }
        self.zones.get(slot, key).0
    }
}

/// What each hex sees of a target, looked up as it is first asked for.
#[derive(Default)]
pub struct Sights(Slots<[[u8; ROWS]; ROWS]>);

impl Sights {
    pub fn of(&mut self, grid: &Grid, battle: &Battle, from: Hex, target: Hex) -> Sight {
        let look = || match battle.board().sees(from, target) {
            false => Sight::Blocked,
            true => battle.board().cover(from, target).map_or(Sight::Open, |_| Sight::Covered),
        };
        let Some((row, column)) = place(from - target) else { return look() };
        if self.0.0.is_empty() {
            self.0 = Slots::new(grid.cells.len(), [[UNKNOWN; ROWS]; ROWS]);
        }
        let centre = grid.index(target);
        let (table, is_new) =
            self.0.get(centre.wrapping_add(grid.layout as usize), mix(grid.layout, centre as u64));
        if is_new {
            table.as_flattened_mut().fill(UNKNOWN);
        }
        let known = &mut table[row][column];
        if *known == UNKNOWN {
            *known = look() as u8;
        }
        [Sight::Blocked, Sight::Open, Sight::Covered][usize::from(*known)]
    }
}
