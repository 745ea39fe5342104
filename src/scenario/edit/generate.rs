//! Seeded maps. Every hex that can be stood on can be walked to from every other.

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use strum::VariantArray;

use super::{
    hex,
    map::{cell, flood},
    position,
};
use crate::{
    content::Theme,
    scenario::{Draft, format::Position},
};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, VariantArray)]
pub enum Landscape {
    #[default]
    Forest,
    Marsh,
    Ruins,
    Canyon,
}

/// A symbol, how many patches of it there are in 140 hexes, and the most hexes in one.
type Patches = (char, usize, usize);

impl Landscape {
    /// The theme, what winds from top to bottom, and what is strewn about.
    fn recipe(self) -> (Theme, Option<char>, &'static [Patches]) {
        match self {
            Self::Forest => {
                (Theme::Forest, None, &[('T', 10, 5), (',', 3, 2), ('#', 2, 2), ('=', 2, 2)])
            }
            Self::Marsh => {
                (Theme::Marsh, Some('~'), &[('~', 5, 6), ('T', 5, 3), ('=', 2, 2), ('B', 1, 1)])
            }
            Self::Ruins => (
                Theme::Ruin,
                None,
                &[
                    (',', 4, 3),
                    ('#', 7, 5),
                    ('o', 1, 7),
                    ('=', 5, 2),
                    ('P', 5, 1),
                    ('F', 1, 1),
                    ('O', 1, 1),
                ],
            ),
            Self::Canyon => {
                (Theme::Sand, Some('_'), &[(',', 5, 3), ('#', 5, 4), ('=', 4, 2), ('T', 3, 1)])
            }
        }
    }
}

/// Those of the built-in library's symbols above that can be stood on.
fn is_open(symbol: char) -> bool {
    ".,~Tob".contains(symbol)
}

fn open_up(rows: &mut [Vec<char>], at: Position) {
    if let Some(symbol) = cell(rows, at).filter(|symbol| !is_open(**symbol)) {
        *symbol = if *symbol == '_' { 'b' } else { '.' };
    }
}

impl Draft {
    /// Replaces the map with a generated one of the same size. The units stay where they are.
    pub fn generate_map(&mut self, landscape: Landscape, seed: u64) {
        let ((columns, rows), (theme, river, strewn)) = (self.plan().size(), landscape.recipe());
        let (mut rng, mut map) =
            (ChaCha8Rng::seed_from_u64(seed), vec![vec!['.'; columns.max(1)]; rows.max(1)]);
        let (width, height) = (columns.max(1) as i64, rows.max(1) as i64);
        for &(symbol, count, largest) in strewn {
            for _ in 0..(count * columns * rows).div_ceil(140) {
                let mut at = (rng.random_range(0..width), rng.random_range(0..height));
                for _ in 0..rng.random_range(largest.div_ceil(2)..=largest) {
                    // The two edges where the sides start stay passable.
                    let is_allowed = is_open(symbol) || (2..width - 2).contains(&at.0);
                    cell(&mut map, at)
                        .into_iter()
                        .filter(|_| is_allowed)
                        .for_each(|cell| *cell = symbol);
                    at = position(hex(at).all_neighbors()[rng.random_range(0..6)]);
                }
            }
        }
        let mut course = width / 2;
        for (row, symbol) in (0..height).zip(std::iter::repeat(river).map_while(|symbol| symbol)) {
            for column in course - 1..=course {
                cell(&mut map, (column, row)).into_iter().for_each(|cell| *cell = symbol);
            }
            course = (course + rng.random_range(-1..=1)).clamp(width / 3, 2 * width / 3);
        }
        for lane in [height / 4, 3 * height / 4] {
            let row = lane + rng.random_range(0..=1);
            (0..width).for_each(|column| open_up(&mut map, (column, row)));
        }
        self.footholds().into_iter().for_each(|at| open_up(&mut map, at));
        join_up(&mut map);
        self.set_symbols(&map);
        self.document.theme = theme;
        self.document.placed.clear();
    }
}

/// Clears a way to the left edge from whatever is shut in.
fn join_up(map: &mut [Vec<char>]) {
    (0..map.len() as i64).for_each(|row| open_up(map, (0, row)));
    let is_open_at = |(column, row): Position| {
        map.get(row as usize).and_then(|row| row.get(column as usize)).copied().is_some_and(is_open)
    };
    let mut joined = flood((0, 0), is_open_at);
    let all = (0..map.len() as i64)
        .flat_map(|row| (0..map[0].len() as i64).map(move |column| (column, row)));
    let mut breaches = Vec::new();
    for (column, row) in all.filter(|&at| is_open_at(at)) {
        if !joined.contains(&(column, row)) {
            breaches.extend(
                (0..column).rev().map(|left| (left, row)).take_while(|at| !joined.contains(at)),
            );
            joined.extend(flood((column, row), is_open_at));
        }
    }
    breaches.into_iter().for_each(|at| open_up(map, at));
}
