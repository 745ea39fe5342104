//! Playing the heats of one meet, and keeping them even.

use std::sync::Arc;

use rand::{
    RngExt, SeedableRng,
    seq::{IndexedRandom, SliceRandom},
};
use rand_chacha::ChaCha8Rng;

use super::contest::{MAPS, Pool};
use crate::{
    ai::Ai,
    battle::Battle,
    board::{Board, Hex, distance, hex_at},
    content::{PartyId, Placement, Setup, Sheet, Turn},
    sim::{Batch, UnitCounts, batch::play_out},
};

/// How many columns at each end of a map a party may start in.
const DEPTH: i32 = 3;
const MOST_OPPONENTS: usize = 10;
/// Beyond these numbers of opponents, on average, their sheets change instead.
const USUAL_OPPONENTS: [f64; 2] = [2.0, 6.0];
/// The most heats that are played, uncounted, to find an even fight.
const LONGEST_WARM_UP: u64 = 30;

/// A rough measure by which to make up a side, and to say what to expect of an enemy.
pub(super) fn size(sheet: &Sheet) -> f64 {
    let blows = f64::from(sheet.turn.funds()) / if sheet.is_hero() { 2.0 } else { 1.0 };
    (f64::from(sheet.hp) * blows.max(1.0)).sqrt()
}

/// One party's battle.
pub(super) struct Bout {
    /// 1 for a win, and half for a draw.
    pub result: f64,
    /// Each by its place in the pool.
    pub members: Vec<(usize, UnitCounts)>,
}

pub(super) type Heat = Vec<Bout>;

pub(super) struct Meet<'a> {
    batch: &'a Batch,
    party_size: usize,
    members: &'a [Placement],
    band: &'a [Placement],
    maps: Vec<Arc<Board>>,
    /// That of the latest battle.
    setup: Arc<Setup>,
    ai: Ai,
    rng: ChaCha8Rng,
    /// How many opponents a heat has, on average.
    opponents: f64,
}

/// `count` hexes near each other at one end of `map`, in any order.
fn places(
    map: &Board,
    is_left: bool,
    count: usize,
    taken: &[Hex],
    rng: &mut ChaCha8Rng,
) -> Vec<Hex> {
    let column = rng.random_range(0..DEPTH);
    let column = if is_left { column } else { map.columns() - 1 - column };
    let centre = hex_at(column, rng.random_range(0..map.rows()));
    let is_free = |hex: &Hex| map.ground(*hex).cost.is_some() && !taken.contains(hex);
    let mut open: Vec<_> = map.hexes().filter(is_free).collect();
    open.sort_by_key(|&hex| distance(centre, hex));
    open.truncate(count + 3);
    open.shuffle(rng);
    open.truncate(count);
    open
}

impl<'a> Meet<'a> {
    pub fn new(pool: &'a Pool, band: usize, seed: u64, batch: &'a Batch) -> Self {
        let setup = &*pool.bands[band];
        let stack = &setup.board;
        let cell = |hex| Some((stack.terrain(hex)?, stack.ground(hex)));
        let cells: Vec<_> = stack.hexes().filter_map(cell).collect();
        let map = |cells: &[_]| Arc::new(Board::new(stack.columns() as usize, cells.to_vec()));
        let (members, band) = setup.placements.split_at(pool.members.len());
        Self {
            batch,
            party_size: pool.party_size(),
            members,
            band,
            maps: cells.chunks(cells.len() / MAPS).map(map).collect(),
            setup: Arc::new(setup.clone()),
            ai: Ai::new(batch.levels.clone()),
            rng: ChaCha8Rng::seed_from_u64(seed),
            opponents: 4.0,
        }
    }

    /// A fight that one side always wins would show no entry's strength, so the opposition follows
    /// how all the parties fare: in long strides at first, and then in short steps.
    pub fn play(&mut self, heats: u64, mut count: impl FnMut(&Heat)) {
        let lead =
            |heat: &Heat| heat.iter().map(|it| it.result - 0.5).sum::<f64>() / heat.len() as f64;
        let mut stride = 0.8;
        let mut before = 0.0;
        for _ in 0..LONGEST_WARM_UP.min(3 * heats) {
            let lead = lead(&self.heat(2));
            if lead * before <= 0.0 {
                stride *= 0.7;
            }
            before = lead;
            self.strengthen(stride * lead);
            if stride < 0.15 {
                break;
            }
        }
        for _ in (0..heats).take_while(|_| !self.batch.progress.is_cancelled()) {
            let heat = self.heat(usize::MAX);
            self.batch.progress.advance(heat.len() as u64);
            self.strengthen(0.06 * lead(&heat));
            count(&heat);
        }
    }

    /// Makes the opposition larger by the share `more`.
    fn strengthen(&mut self, more: f64) {
        self.opponents *= 1.0 + more;
        let [fewest, most] = USUAL_OPPONENTS;
        // More HP alone would make a long grind, which flatters healers.
        let [hp, funds]: [f64; 2] = match self.opponents {
            number if number < fewest => [0.7, 0.8],
            number if number > most => [1.25, 1.4],
            _ => return,
        };
        self.opponents /= (hp * funds).sqrt();
        let sheets = &mut Arc::make_mut(&mut self.setup).content.sheets;
        for placed in self.band {
            let sheet = &mut sheets[usize::from(placed.sheet.0)];
            sheet.hp = (f64::from(sheet.hp) * hp).round().min(100_000.0) as u32;
            let (Turn::Focus(own) | Turn::Timeslots(own)) = &mut sheet.turn;
            *own = (f64::from(*own) * funds).round().min(40.0) as u32;
        }
        self.ai = Ai::new(self.batch.levels.clone());
    }

    fn draw_opponents(&mut self) -> Vec<&'a Placement> {
        let size = |placed: &Placement| size(&self.setup.content[placed.sheet]);
        let mut left =
            self.opponents * self.band.iter().map(size).sum::<f64>() / self.band.len() as f64;
        let mut drawn = Vec::new();
        while let Some(next) =
            self.band.choose(&mut self.rng).filter(|_| drawn.len() < MOST_OPPONENTS)
        {
            // The last joins by chance, so that the mean comes out right.
            if !drawn.is_empty() && self.rng.random_range(0.0..size(next)) > left {
                break;
            }
            drawn.push(next);
            left -= size(next);
        }
        drawn
    }

    /// At most `parties` of the pool fight it.
    fn heat(&mut self, parties: usize) -> Heat {
        let opponents = self.draw_opponents();
        let rng = &mut self.rng;
        let seed: u64 = rng.random();
        let is_left: bool = rng.random();
        let map = Arc::clone(&self.maps[rng.random_range(0..self.maps.len() as u32) as usize]);
        let theirs = places(&map, !is_left, opponents.len(), &[], rng);
        let ours = places(&map, is_left, self.party_size, &theirs, rng);
        let mut order: Vec<_> = (0..self.members.len()).collect();
        order.shuffle(rng);
        let bout = |party: &[usize]| {
            let setup = Arc::make_mut(&mut self.setup);
            let ranked = party.iter().map(|&member| &self.members[member]).zip(&ours);
            let placements =
                ranked.chain(opponents.iter().copied().zip(&theirs)).map(|(placed, &at)| {
                    Placement {
                        at,
                        hp: setup.content[placed.sheet].hp,
                        arrives: None,
                        ..placed.clone()
                    }
                });
            setup.placements = placements.collect();
            setup.board = Arc::clone(&map);
            let battle = Battle::new(Arc::clone(&self.setup));
            self.ai.move_to(&battle);
            let (_, score) = play_out(battle, &mut self.ai, seed, &self.batch.progress);
            let winner = score.outcome.and_then(|outcome| outcome.winner);
            let own = self.setup.party(PartyId(0)).team;
            Bout {
                result: winner.map_or(0.5, |team| f64::from(u8::from(team == own))),
                members: party
                    .iter()
                    .copied()
                    .zip(score.units.iter().map(|unit| unit.counts))
                    .collect(),
            }
        };
        order.chunks_exact(self.party_size).take(parties).map(bout).collect()
    }
}
