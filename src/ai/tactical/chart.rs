//! The board as dense tables by cell, kept in step with it.

use crate::{
    ai::hashing::mix,
    battle::Battle,
    board::{Cell, Cover, Direction, Hex, Lattice, TerrainId},
    content::{Content, DamageKind, DamageKinds, Flux, On},
};

/// A push is followed for this many hexes in looking for a peril.
pub const LONGEST_SHOVE: u32 = 3;
/// Sight is remembered for this many pairs of hexes at most.
const MOST_SIGHTS: usize = 1 << 17;

#[derive(Clone, Copy, Debug, Default)]
pub struct Tile {
    /// `None` on the rim.
    pub kind: Option<TerrainId>,
    /// The Speed to enter on foot and in flight, or 0 where it is closed.
    pub costs: [u8; 2],
    /// For spans: what it took at the start, while it is open, so that a fire makes none stale.
    pub usual_cost: u8,
    pub is_hazard: bool,
    pub is_pit: bool,
    /// Standing on it may do something: it hurts, cures, catches fire or conducts.
    pub is_lively: bool,
    /// A deed or a blow can be aimed at it.
    pub is_prop: bool,
    /// The types that change it, or that it carries on.
    pub stirred_by: DamageKinds,
    /// What stirs it runs on through all of its like that touches.
    pub runs: bool,
    pub cover: Cover,
    pub is_clear: bool,
}

/// What lies round a cell, with a bit for each direction.
#[derive(Clone, Copy, Debug, Default)]
pub struct Surround {
    pub open: u8,
    /// Where a long push would meet a pit or a hazard.
    pub perilous_ways: u8,
    pub has_pit: bool,
    pub has_shield: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sight {
    Blocked,
    Open,
    Covered,
}

pub struct Chart {
    pub lattice: Lattice,
    pub tiles: Vec<Tile>,
    pub surrounds: Vec<Surround>,
    pub hexes: Vec<Hex>,
    /// By terrain, the cells that a deed or a blow can be aimed at.
    pub props: Vec<Vec<Cell>>,
    /// A bit for each kind of terrain that has any in `props`, counted round in 64.
    pub prop_kinds: u64,
    /// Digests of what decides paths, and of what decides sight and leaps. Each outlasts a change
    /// that leaves its part as it was, such as oil to flames.
    pub layout: u64,
    pub walls: u64,
    /// How many hexes are pits or hazards.
    pub perils: u32,
    /// Some terrain gives high ground.
    pub has_ledges: bool,
    /// The terrain that can be broken.
    pub breakables: Vec<TerrainId>,
    by_kind: Vec<Tile>,
    /// By cell, the terrain at the start.
    initials: Vec<TerrainId>,
    /// Of the board, and of the board at the start.
    revisions: Option<[u64; 2]>,
    /// Each slot has the key of its latest pair, with whether they see each other in the last bit.
    sights: Vec<u32>,
}

fn tile_of(content: &Content, kind: TerrainId, conducts: bool) -> Tile {
    let terrain = &content[kind];
    let is_about = |on: &On| matches!(on, On::Terrain(kinds) if kinds.contains(&kind));
    let carries = |flux: &Flux| conducts && terrain.conducts.contains(flux);
    let mut stirred_by = DamageKinds::default();
    for flux in Flux::ALL.iter().filter(|&flux| terrain.reaction(*flux).is_some() || carries(flux))
    {
        stirred_by.insert(DamageKind::Typed(*flux));
    }
    let cost = terrain.ground.cost.unwrap_or(0);
    Tile {
        kind: Some(kind),
        costs: [cost, if terrain.ground.blocks_sight { cost } else { 1 }],
        usual_cost: cost,
        is_hazard: content.is_hazard(kind),
        is_pit: terrain.fall,
        is_lively: content.is_hazard(kind)
            || !stirred_by.is_empty()
            || !terrain.ends.is_empty()
            || terrain.inflicts.is_some(),
        is_prop: terrain.breakable.is_some() || content.intents.iter().any(|it| is_about(&it.on)),
        stirred_by,
        runs: terrain.chains || Flux::ALL.iter().any(carries),
        cover: terrain.ground.cover,
        is_clear: !terrain.ground.blocks_sight,
    }
}

impl Chart {
    pub fn new(battle: &Battle) -> Self {
        let (content, lattice) = (battle.content(), battle.board().lattice());
        let kinds = || (0..content.terrain.len() as u16).map(TerrainId);
        let count = lattice.cell_count();
        Self {
            lattice,
            tiles: vec![Tile::default(); count],
            surrounds: vec![Surround::default(); count],
            hexes: (0..count).map(|cell| lattice.hex(cell)).collect(),
            props: vec![Vec::new(); content.terrain.len()],
            prop_kinds: 0,
            layout: 0,
            walls: 0,
            perils: 0,
            has_ledges: false,
            breakables: kinds().filter(|&kind| content[kind].breakable.is_some()).collect(),
            by_kind: kinds().map(|kind| tile_of(content, kind, battle.rules().improvise)).collect(),
            initials: vec![TerrainId(0); count],
            revisions: None,
            sights: vec![0; (count * count).next_power_of_two().min(MOST_SIGHTS)],
        }
    }

    pub fn follow(&mut self, battle: &Battle) {
        let board = battle.board();
        let (start, revisions) =
            (&battle.setup().board, [board.revision(), battle.setup().board.revision()]);
        if self.revisions.replace(revisions) == Some(revisions) {
            return;
        }
        let (mut kinds, mut stale) = (board.kinds().zip(start.kinds()), Vec::new());
        for row in 0..board.rows() {
            let first = self.cell(crate::board::hex_at(0, row));
            for (cell, (kind, initial)) in (first..first + board.columns() as usize).zip(&mut kinds)
            {
                if (self.tiles[cell].kind, self.initials[cell]) != (Some(kind), initial) {
                    let (old, mut new) = (self.tiles[cell], self.by_kind[usize::from(kind.0)]);
                    let usual = self.by_kind[usize::from(initial.0)].usual_cost;
                    new.usual_cost =
                        if usual > 0 && new.usual_cost > 0 { usual } else { new.usual_cost };
                    self.initials[cell] = initial;
                    let shape = |it: Tile| {
                        (it.costs[0] > 0, it.is_hazard, it.is_pit, it.cover == Cover::Behind)
                    };
                    stale.extend((old.kind.is_none() || shape(old) != shape(new)).then_some(cell));
                    self.set(cell, new);
                }
            }
        }
        let steps = self
            .lattice
            .offsets()
            .into_iter()
            .flat_map(|it| (1..=LONGEST_SHOVE as isize).map(move |steps| steps * it));
        let in_line =
            |&cell: &Cell| steps.clone().chain([0]).map(move |step| cell.wrapping_add_signed(step));
        let mut stale: Vec<_> = stale.iter().flat_map(in_line).collect();
        stale.sort_unstable();
        stale.dedup();
        for cell in stale {
            if self.tiles.get(cell).is_some_and(|tile| tile.kind.is_some()) {
                self.surrounds[cell] = self.surround(cell);
            }
        }
        let present = self.props.iter().enumerate().filter(|(_, cells)| !cells.is_empty());
        self.prop_kinds = present.fold(0, |bits, (kind, _)| bits | 1 << (kind % 64));
        let terrain = &battle.content().terrain;
        self.has_ledges = terrain.iter().any(|it| it.situation != 0)
            && board.kinds().any(|kind| battle.content()[kind].situation != 0);
    }

    fn set(&mut self, cell: Cell, tile: Tile) {
        let old = std::mem::replace(&mut self.tiles[cell], tile);
        let digest = |cost: u8, is_clear: bool| {
            mix(mix(cell as u64, 1), u64::from(cost) << 1 | u64::from(is_clear))
        };
        self.perils += u32::from(tile.is_pit || tile.is_hazard);
        self.perils -= u32::from(old.is_pit || old.is_hazard);
        for changed in [old, tile] {
            self.layout ^= digest(changed.usual_cost, changed.is_clear);
            self.walls ^= digest(changed.costs[0].min(1), changed.is_clear);
        }
        if let Some(kind) = old.kind.filter(|_| old.is_prop) {
            let cells = &mut self.props[usize::from(kind.0)];
            cells.binary_search(&cell).into_iter().for_each(|place| _ = cells.remove(place));
        }
        if let Some(kind) = tile.kind.filter(|_| tile.is_prop) {
            let cells = &mut self.props[usize::from(kind.0)];
            cells.insert(cells.partition_point(|&other| other < cell), cell);
        }
    }

    fn surround(&self, cell: Cell) -> Surround {
        let tiles = self.lattice.neighbours(cell).map(|next| self.tiles[next]);
        let is_perilous = |way: Direction| {
            let line =
                (1..=LONGEST_SHOVE as i32).map(|steps| self.hexes[cell] + way.step() * steps);
            let end =
                line.map(|hex| self.tile_at(hex)).find(|tile| tile.costs[0] == 0 || tile.is_hazard);
            end.is_some_and(|tile| tile.is_pit || tile.is_hazard)
        };
        Surround {
            open: (0..).zip(tiles).map(|(way, tile)| u8::from(tile.costs[0] > 0) << way).sum(),
            perilous_ways: Direction::ALL
                .into_iter()
                .map(|way| u8::from(is_perilous(way)) << way as u8)
                .sum(),
            has_pit: tiles.iter().any(|tile| tile.is_pit),
            has_shield: tiles.iter().any(|tile| tile.cover == Cover::Behind),
        }
    }

    /// For a hex of the map or of its rim.
    #[inline]
    pub fn cell(&self, hex: Hex) -> Cell {
        self.lattice.cell(hex)
    }

    /// For any hex at all.
    pub fn tile_at(&self, hex: Hex) -> Tile {
        let cell = self.cell(hex);
        let is_that_hex = self.hexes.get(cell) == Some(&hex);
        if is_that_hex { self.tiles[cell] } else { Tile::default() }
    }

    #[inline]
    pub fn sees(&mut self, battle: &Battle, from: Cell, to: Cell) -> bool {
        let pair = from * self.tiles.len() + to;
        let key = (mix(self.walls, pair as u64) >> 32) as u32 | 3;
        let slot = pair.wrapping_add(self.walls as usize) & (self.sights.len() - 1);
        if self.sights[slot] | 1 != key {
            let sees = battle.board().sees(self.hexes[from], self.hexes[to]);
            self.sights[slot] = key & !1 | u32::from(sees);
        }
        self.sights[slot] & 1 == 1
    }

    #[inline]
    pub fn is_covered(&self, battle: &Battle, from: Hex, target: Cell) -> bool {
        (self.tiles[target].cover == Cover::Inside || self.surrounds[target].has_shield)
            && battle.board().cover(from, self.hexes[target]).is_some()
    }

    pub fn sight(&mut self, battle: &Battle, from: Cell, target: Cell) -> Sight {
        if !self.sees(battle, from, target) {
            Sight::Blocked
        } else if self.is_covered(battle, self.hexes[from], target) {
            Sight::Covered
        } else {
            Sight::Open
        }
    }
}
