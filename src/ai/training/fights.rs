//! Fights at random, of every objective, size, terrain and mechanic, for fitting the weights on.

use std::{fmt::Write, sync::Arc};

use rand::{RngExt, SeedableRng, seq::IndexedRandom};
use rand_chacha::ChaCha8Rng;

use crate::{
    board::{Place, hex_at},
    content::Setup,
    scenario::{LIBRARY_VERSION, format::Turn, library, parse},
};

/// A fight is written with this many foes for each hero, of which the first few take part.
const FOES_A_HERO: usize = 4;
/// Each symbol with how many patches of it there may be, and the most hexes in one.
const PATCHES: [(char, usize, usize); 9] = [
    ('T', 4, 5),
    (',', 3, 5),
    ('~', 2, 6),
    ('#', 4, 4),
    ('=', 3, 3),
    ('o', 1, 6),
    ('^', 1, 3),
    ('_', 1, 3),
    ('P', 2, 1),
];
const RARE_PATCHES: [(char, usize, usize); 5] =
    [('A', 2, 3), ('X', 3, 1), ('C', 2, 2), ('F', 1, 1), ('O', 1, 1)];
/// Each with the chance in a hundred that a fight has it.
const SWITCHES: [(&str, u32); 7] = [
    ("improvise: false", 15),
    ("opportunity_attacks: true", 6),
    ("flanking: 2", 6),
    ("enemy_movement: Timeslot", 5),
    ("fumble: Stumble", 8),
    ("initiative: EachRound", 4),
    ("fog: true, sight: 8", 2),
];

/// One scenario, with as many foes as it could need.
pub struct Fight {
    pub text: String,
    /// The name of its objective.
    pub kind: &'static str,
    pub heroes: usize,
    /// By side, whether its sheets are heroes'.
    pub has_heroes: [bool; 2],
    setup: Arc<Setup>,
}

impl Fight {
    /// The same seed gives the same fight.
    pub fn new(seed: u64) -> Self {
        let mut writer = Writer { rng: ChaCha8Rng::seed_from_u64(seed), map: Vec::new() };
        let (text, kind, heroes) = writer.scenario(seed);
        let encounter = parse("a generated fight", &text, &[]);
        let setup = encounter.unwrap_or_else(|error| panic!("{error}\n{text}")).setup;
        let has_heroes =
            [0, heroes].map(|first| setup.content[setup.placements[first].sheet].is_hero());
        Self { text, kind, heroes, has_heroes, setup }
    }

    pub fn most_foes(&self) -> usize {
        self.setup.placements.len() - self.heroes
    }

    pub fn with_foes(&self, count: usize) -> Arc<Setup> {
        let placements = self.setup.placements[..self.heroes + count].to_vec();
        Arc::new(Setup { placements, ..Setup::clone(&self.setup) })
    }
}

struct Writer {
    rng: ChaCha8Rng,
    map: Vec<Vec<char>>,
}

impl Writer {
    fn chance(&mut self, percent: u32) -> bool {
        self.rng.random_range(0..100) < percent
    }

    fn scenario(&mut self, seed: u64) -> (String, &'static str, usize) {
        let heroes = *[1, 2, 3, 3, 3, 4, 4, 4, 4, 5, 5, 7].choose(&mut self.rng).unwrap_or(&4);
        let columns = self.rng.random_range(12..=18) + heroes / 2;
        let rows = self.rng.random_range(8..=12) + heroes / 4;
        let is_homebrew = self.chance(30);
        self.draw_map(columns, rows, is_homebrew);
        let goal = self.free_hex(columns - 1..columns);
        // Some fights have one kind of sheet on both sides.
        let kinds = match self.rng.random_range(0..14) {
            0 => [true; 2],
            1 => [false; 2],
            _ => [true, false],
        };
        let ours = self.party("Hero", kinds[0], is_homebrew, heroes, 0..3);
        let most = (FOES_A_HERO * heroes).min(3 * rows);
        let theirs = self.party("Foe", kinds[1], is_homebrew, most, columns - 5..columns);
        let (kind, objectives) = self.objectives(goal);
        let initiator = self.rng.random_range(0..3);
        let mut text = format!(
            "(name: \"Fight {seed}\", library: {LIBRARY_VERSION},\nrules: ({}),\nmap: [\n",
            self.rules()
        );
        for row in &self.map {
            let symbols: String = row.iter().map(|&it| if it == '@' { '.' } else { it }).collect();
            _ = writeln!(text, "    {symbols:?},");
        }
        _ = writeln!(text, "],\n{}parties: [", self.extras(columns, rows));
        for (index, (name, units)) in [("Heroes", ours), ("Foes", theirs)].into_iter().enumerate() {
            let (leads, goals) = (index == initiator, &objectives[index]);
            _ = writeln!(
                text,
                "(name: {name:?}, initiator: {leads}, objectives: [{goals}], units: [\n{units}]),"
            );
        }
        (text + "])\n", kind, heroes)
    }

    fn rules(&mut self) -> String {
        let dice =
            ["Fluxterra", "Fluxterra", "FracturedLands", "FantasyCrux"].choose(&mut self.rng);
        let switches =
            SWITCHES.into_iter().filter(|switch| self.chance(switch.1)).map(|switch| switch.0);
        switches.fold(format!("dice: {}", dice.unwrap_or(&"Fluxterra")), |all, switch| {
            all + ", " + switch
        })
    }

    /// Its name, and each party's.
    fn objectives(&mut self, goal: Place) -> (&'static str, [String; 2]) {
        let hold = format!("HoldOut({})", self.rng.random_range(4..=8));
        let deadline = format!("HoldOut({})", self.rng.random_range(3..=5));
        let none = String::new;
        match self.rng.random_range(0..14) {
            0..2 => ("hold", [hold, none()]),
            2..4 => ("defend", [none(), hold]),
            4..6 => ("leader", [r#"Defeat("Foe 1")"#.to_owned(), none()]),
            6..8 => ("protect", [r#"Protect("Hero 1")"#.to_owned(), none()]),
            8..10 => ("reach", [format!("Reach([{goal}])"), deadline]),
            10 if self.chance(50) => ("raid", [hold, format!("Reach([{}])", self.free_hex(0..1))]),
            _ => ("rout", [none(), none()]),
        }
    }

    /// A Flux zone or a foretold event, now and then.
    fn extras(&mut self, columns: usize, rows: usize) -> String {
        let mut text = String::new();
        let spot = |this: &mut Self| Place {
            column: this.rng.random_range(1..columns as i32 - 1),
            row: this.rng.random_range(1..rows as i32 - 1),
        };
        if self.chance(10) {
            let flux =
                crate::content::Flux::ALL.choose(&mut self.rng).map_or("Ivris", |it| it.name());
            _ = writeln!(
                text,
                "environment: [(effect: Forced({flux}, 2), zone: [{}], radius: 1)],",
                spot(self)
            );
        }
        if self.chance(6) {
            let Place { column, row } = spot(self);
            let hexes = hex_at(column, row).range(1).map(|hex| Place::from(hex).to_string());
            let (round, hexes) =
                (self.rng.random_range(2..=3), hexes.collect::<Vec<_>>().join(", "));
            _ = writeln!(
                text,
                r#"events: [(when: Round({round}), foretold: true, then: [At([{hexes}], [Damage("3D6", Physical)])])],"#
            );
        }
        text
    }

    fn party(
        &mut self,
        name: &str,
        are_heroes: bool,
        is_homebrew: bool,
        count: usize,
        columns: std::ops::Range<usize>,
    ) -> String {
        let sheets = &library(if is_homebrew { LIBRARY_VERSION } else { 1 }).sheets.0;
        let of_kind =
            sheets.iter().filter(|(_, sheet)| matches!(sheet.turn, Turn::Focus(_)) == are_heroes);
        let (bosses, plain): (Vec<_>, Vec<_>) =
            of_kind.partition(|(_, sheet)| !sheet.phases.is_empty());
        let variety = if are_heroes { count } else { self.rng.random_range(2..=5) };
        let kinds: Vec<_> = plain.sample(&mut self.rng, variety).collect();
        let has_boss = count >= 12 && self.chance(10);
        let mut text = String::new();
        for number in 1..=count {
            let sheet = match number {
                1 if has_boss => bosses.choose(&mut self.rng),
                _ => None,
            };
            let sheet = &sheet.unwrap_or(kinds[number % kinds.len()]).0;
            _ = writeln!(
                text,
                "    (name: \"{name} {number}\", sheet: {sheet:?}, at: {}),",
                self.free_hex(columns.clone())
            );
        }
        text
    }

    /// Clears and takes a hex in `columns`.
    fn free_hex(&mut self, columns: std::ops::Range<usize>) -> Place {
        let all =
            (0..self.map.len()).flat_map(|row| columns.clone().map(move |column| (column, row)));
        let free: Vec<_> = all.filter(|&(column, row)| self.map[row][column] != '@').collect();
        let (column, row) = free.choose(&mut self.rng).copied().unwrap_or((columns.start, 0));
        self.map[row][column] = '@';
        Place { column: column as i32, row: row as i32 }
    }

    fn draw_map(&mut self, columns: usize, rows: usize, is_homebrew: bool) {
        self.map = vec![vec!['.'; columns]; rows];
        let rare = if is_homebrew { &RARE_PATCHES[..] } else { &[] };
        for &(symbol, most_patches, largest) in PATCHES.iter().chain(rare) {
            for _ in 0..self.rng.random_range(0..=most_patches) * usize::from(self.chance(70)) {
                let column = self.rng.random_range(3..columns as i32 - 3);
                let mut at = hex_at(column, self.rng.random_range(0..rows as i32));
                for _ in 0..self.rng.random_range(1..=largest) {
                    let Place { column, row } = at.into();
                    if (2..columns as i32 - 2).contains(&column) && (0..rows as i32).contains(&row)
                    {
                        self.map[row as usize][column as usize] = symbol;
                    }
                    at = at.all_neighbors()[self.rng.random_range(0..6)];
                }
            }
        }
        if self.chance(25) {
            self.draw_barrier(columns, rows);
        }
    }

    /// A wall, a chasm or a river across the map, with one or two ways through.
    fn draw_barrier(&mut self, columns: usize, rows: usize) {
        let kinds =
            [('#', '.'), ('#', '.'), ('#', 'D'), ('#', 'd'), ('_', 'b'), ('=', '.'), ('~', 'b')];
        let (barrier, way) = kinds.choose(&mut self.rng).copied().unwrap_or(kinds[0]);
        let column = self.rng.random_range(4..=columns - 7);
        let width = if way == '.' || way == 'b' { self.rng.random_range(1..=2) } else { 1 };
        self.map.iter_mut().for_each(|row| row[column..column + width].fill(barrier));
        for _ in 0..self.rng.random_range(1..=2) {
            let row = &mut self.map[self.rng.random_range(0..rows)];
            row[column - 2..column + width + 2].fill('.');
            row[column..column + width].fill(way);
        }
    }
}
