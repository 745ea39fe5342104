//! Scenarios at random, with all of the homebrew rules mixed.

use rand::{
    RngExt, SeedableRng,
    seq::{IndexedRandom, SliceRandom},
};
use rand_chacha::ChaCha8Rng;
use strum::VariantArray;

use crate::content::Moment;

const COLUMNS: usize = 6;
const ROWS: usize = 4;
const STATUSES: usize = 5;
const ACTIONS: usize = 5;
const SHEETS: usize = 4;

/// The text of a small, valid scenario. Its dice are small, so that every roll can be gone through.
pub fn brew(seed: u64) -> String {
    Brewer(ChaCha8Rng::seed_from_u64(seed)).scenario()
}

struct Brewer(ChaCha8Rng);

/// Whether effects have an Actor, and whether they are in a Hit Table.
#[derive(Clone, Copy, PartialEq)]
enum Place {
    Table,
    Outcome,
    Field,
}

impl Brewer {
    fn one(&mut self, choices: &str) -> String {
        (*choices.split('|').collect::<Vec<_>>().choose(&mut self.0).unwrap()).to_owned()
    }

    fn below(&mut self, count: usize) -> usize {
        self.0.random_range(0..count)
    }

    /// `make`'s text and a comma, one time in `times`.
    fn maybe(&mut self, times: usize, make: impl FnOnce(&mut Self) -> String) -> String {
        if self.below(times) == 0 { make(self) + ", " } else { String::new() }
    }

    /// Each of `fields`, one time in `times`.
    fn some(&mut self, times: usize, fields: &[&str]) -> String {
        fields.iter().map(|field| self.maybe(times, |it| it.one(field))).collect()
    }

    fn list(&mut self, most: usize, mut make: impl FnMut(&mut Self) -> String) -> String {
        (0..=self.below(most)).map(|_| make(self)).collect::<Vec<_>>().join(", ")
    }

    fn status(&mut self) -> String {
        match self.below(4) {
            0 => self.one(r#""Rooted"|"Burning"|"Dazed"|"Blurred"|"Taunted""#),
            _ => format!(r#""S{}""#, self.below(STATUSES)),
        }
    }

    fn action_name(&mut self) -> String {
        format!(r#""A{}""#, self.below(ACTIONS))
    }

    fn hex(&mut self) -> String {
        format!("({}, {})", self.below(COLUMNS), self.below(ROWS))
    }

    fn condition(&mut self, place: Place, depth: usize) -> String {
        let who = self.one(if place == Place::Field { "Target" } else { "Actor|Target" });
        match self.below(if depth == 0 { 5 } else { 7 }) {
            0 => format!("Has({who}, {})", self.status()),
            1 => format!(r#"Below({who}, "{}")"#, self.one("1/2|3/4|1")),
            2 => format!("Took({who}, {})", self.one("Physical|Ivris")),
            3 if place != Place::Field => "AlliesBeside(1)".to_owned(),
            3 | 4 => self.one(r#"Chance("1/2")|Chance("2/3")"#),
            5 => format!("Not({})", self.condition(place, depth - 1)),
            _ => format!("All([{}])", self.list(2, |it| it.condition(place, depth - 1))),
        }
    }

    fn effects(&mut self, place: Place, depth: usize) -> String {
        format!("[{}]", self.list(2 + depth / 2, |it| it.effect(place, depth)))
    }

    fn effect(&mut self, place: Place, depth: usize) -> String {
        let dice = self.one(r#"1|3|6|"1D2"|"1D3+2"|"1D2-1""#);
        match (self.below(22), place) {
            (0 | 1, _) => format!("Status({}, {})", self.status(), 1 + self.below(2)),
            (2, _) => format!("Cure({})", self.status()),
            (3, _) => format!("Heal({dice})"),
            (4, _) => format!("Shield({dice})"),
            (5 | 6, _) => self.one("Push(1)|Push(2)|Pull(1)"),
            (7, _) => self.one("Sap(1)|Gain(Any)|Gain(Ivris)|Expose(Ivris)|Reveal"),
            (8, _) => format!("Terrain({})", self.one(r#""chasm"|"embers"|"wall"|"keg"|"ledge""#)),
            (9, Place::Table | Place::Outcome) => format!(r#"Summon("U{}")"#, self.below(SHEETS)),
            (10, Place::Table) => r#"Drain("1/2")"#.to_owned(),
            (10, _) => self.one("Surrender|EndTurn|Reveal"),
            (11 | 12, _) if depth > 0 => {
                format!("If({}, {})", self.condition(place, 1), self.effects(place, depth - 1))
            }
            (13, _) if depth > 0 => {
                let (failed, passed) = (self.effects(place, depth - 1), self.effects(place, 0));
                format!(r#"Save("Will", 11, {failed}, {passed})"#)
            }
            _ => format!("Damage({dice}, {})", self.one("Physical|Physical|Ivris|Voltik")),
        }
    }

    fn outcome(&mut self) -> String {
        let scopes = "Actor|Target|Target|Burst(1)|Around(1)|Foes(2)|Allies(2)|Beyond(1)";
        let part =
            |it: &mut Self| format!("({}, {})", it.one(scopes), it.effects(Place::Outcome, 1));
        format!("[{}]", self.list(2, part))
    }

    fn trigger(&mut self) -> String {
        let when = *Moment::VARIANTS.choose(&mut self.0).unwrap();
        let within =
            if when.has_other() { self.some(2, &["within: 1|within: 2"]) } else { String::new() };
        let uses = if when == Moment::GoesDown {
            "uses: 2, ".to_owned()
        } else {
            self.some(5, &["uses: 1"])
        };
        let condition = self.maybe(3, |it| format!("if: {}", it.condition(Place::Outcome, 1)));
        let response = match when != Moment::GoesDown && self.below(3) == 0 {
            true => format!("react: {}", self.action_name()),
            false => format!("then: {}", self.outcome()),
        };
        format!("(when: {when:?}, {within}{uses}{condition}{response})")
    }

    fn status_fields(&mut self) -> String {
        let plain = [
            "flying: true",
            "stacks: 3",
            "ends_with_giver: true",
            "damage: (1, Physical)",
            "defense: 1|evade: 4|situation: 2|speed: -1|timeslots: 1, focus: 1|immobile: true",
            r#"resists: {"Physical": "1/2"}|resists: {"Ivris": 0, "Voltik": "3/2"}"#,
        ];
        [
            self.some(5, &plain),
            format!(
                "triggers: [{}], ",
                if self.below(4) > 0 { self.list(2, Self::trigger) } else { String::new() }
            ),
            self.maybe(4, |it| format!("aura: ({}, 2, {})", it.one("Allies|Foes"), it.status())),
            self.maybe(8, |it| format!("grants: [{}]", it.action_name())),
            self.maybe(8, |it| format!("forbids: [{}]", it.action_name())),
        ]
        .concat()
    }

    fn action_fields(&mut self) -> String {
        let shape = self.one(
            "range: 1|range: 1|range: 4|range: 3, chain: (2, 2)|range: 4, moves: Charge|\
             range: 4, moves: Teleport|range: 3, targets: Hex, moves: Teleport, area: Burst(1), touches: Foes|\
             range: 3, targets: Hex, moves: Charge|range: 3, targets: Hex, area: Burst(1)|\
             targets: Own, area: Burst(1), touches: Foes|range: 2, area: Cone|range: 3, area: Line|\
             range: 3, targets: Ally|range: 3, targets: Hex, area: Burst(1), touches: Allies",
        );
        [
            format!("cost: [Any], timeslots: {}, {shape}, ", self.one("1|1|2")),
            self.some(3, &["automatic: true"]),
            self.some(8, &["cooldown: 2", "uses: 2"]),
            self.maybe(5, |it| {
                format!(
                    "user: {}",
                    it.effects(Place::Outcome, 1)
                        .replace("Surrender", "Reveal")
                        .replace("EndTurn", "Reveal")
                )
            }),
            self.maybe(6, |it| format!("extra: (2, {})", it.effects(Place::Table, 0))),
            format!(
                "hit_table: [(7, {}), (15, {})]",
                self.effects(Place::Table, 2),
                self.effects(Place::Table, 0)
            ),
        ]
        .concat()
    }

    fn sheet_fields(&mut self) -> String {
        let turn = self.one("Timeslots(2)|Timeslots(3)|Focus(3)|Focus(4)");
        let own = |it: &mut Self| format!(r#""S{}""#, it.below(STATUSES));
        let first = self.below(ACTIONS);
        [
            format!("turn: {turn}, hp: {}, speed: {}, ", 3 + self.below(9), 1 + self.below(4)),
            format!(r#"actions: ["A{first}", "A{}"], "#, (first + 1) % ACTIONS),
            self.some(
                4,
                &[
                    "defense: 1",
                    "evade: 4",
                    "flux: [Fenil]|flux: [Wava]",
                    "reactions: 2|reactions: 0",
                ],
            ),
            self.some(
                8,
                &[r#"immune: ["Push"]|immune: ["S0"]"#, r#"equipped: ["Ring"]|carried: ["Ring"]"#],
            ),
            format!("traits: [{}], ", own(self)),
            self.maybe(4, |it| {
                format!(
                    r#"phases: [(below: "1/2", traits: [{}], then: {})]"#,
                    own(it),
                    it.outcome()
                )
            }),
        ]
        .concat()
    }

    fn happening(&mut self, units: usize) -> String {
        let unit = |it: &mut Self| format!(r#""N{}""#, it.below(units));
        let when = match self.below(7) {
            0 => format!("GoesDown({})", unit(self)),
            1 => format!("Surrenders({})", unit(self)),
            2 => format!(r#"Below({}, "1/2")"#, unit(self)),
            3 => format!(r#"Enters("P0", [{}, {}])"#, self.hex(), self.hex()),
            4 => format!(r#"Becomes({}, "rubble")"#, self.hex()),
            _ => self.one("Round(1)|Round(2), every: 1|Round(3), foretold: true"),
        };
        let then = match self.below(12) {
            0 => self.one(r#"Win("P0")|Draw"#),
            1..6 => format!("On({}, {})", unit(self), self.effects(Place::Outcome, 1)),
            _ => format!("At([{}, {}], {})", self.hex(), self.hex(), self.effects(Place::Field, 1)),
        };
        format!(r#"(when: {when}, say: [("Crow", "Caw")], then: [{then}, Arrive("Wave")])"#)
    }

    fn entries(&mut self, letter: char, count: usize, fields: fn(&mut Self) -> String) -> String {
        (0..count).map(|index| format!("\"{letter}{index}\": ({}),\n", fields(self))).collect()
    }

    fn scenario(&mut self) -> String {
        let mut cells: Vec<_> = (0..COLUMNS * ROWS)
            .map(|_| self.one(".|.|.|.|.|.|.|.|.|,|~|T|=|#|_|^|X|X|L|o"))
            .collect();
        let mut places: Vec<_> = (0..cells.len()).collect();
        places.shuffle(&mut self.0);
        let (count, parties) = (4 + self.below(3), 2 + self.below(6) / 5);
        let mut units = vec![String::new(); parties];
        for (index, &place) in places[..count].iter().enumerate() {
            ".".clone_into(&mut cells[place]);
            let extras = match index {
                _ if index + 1 == count => r#"group: "Wave""#.to_owned(),
                0..3 => self.some(9, &["ambushed: true", "concealed: true"]),
                _ => self.some(4, &["arrives: 2|concealed: true|hp: 1"]),
            };
            // An initiator can't be ambushed.
            let extras =
                if index % parties == 0 { extras.replace("ambushed: true,", "") } else { extras };
            let (sheet, column, row) = (self.below(SHEETS), place % COLUMNS, place / COLUMNS);
            units[index % parties] += &format!(
                r#"(name: "N{index}", sheet: "U{sheet}", at: ({column}, {row}), {extras}),"#
            );
        }
        let party = |(index, units): (usize, &String)| {
            format!("(name: \"P{index}\", initiator: {}, units: [{units}]),\n", index == 0)
        };
        let switches = [
            "dice: FracturedLands|dice: FantasyCrux",
            "opportunity_attacks: true",
            "fog: true|fog: true, sight: 2",
            "initiative: EachRound",
            "flanking: 2|evade_cap: 3|speed_per_die: 0|speed_per_die: 2|metres_per_hex: 2",
            "fumble: Stumble|fumble: Plain",
            "crit: Double|crit: Maximum|enemy_movement: Timeslot|enemy_stats: Hidden",
        ];
        let keg = format!(
            "[({}, {})]",
            self.one("Burst(1)|Connected|Target"),
            self.effects(Place::Field, 1)
        );
        format!(
            r#"(rules: (round_limit: 3, {}), map: {:?},
parties: [{}], sheets: {{{}}}, actions: {{{}}}, statuses: {{{}}},
gear: {{"Ring": (slot: "hand", statuses: [{}])}}, terrain: {{"ledge": (symbol: "L", situation: 2)}},
props: {{"keg": (symbol: "X", impassable: true, hp: 3, defense: 1, becomes: "rubble", then: {keg})}},
events: [{}])"#,
            self.some(3, &switches),
            cells.chunks(COLUMNS).map(<[_]>::concat).collect::<Vec<_>>(),
            units.iter().enumerate().map(party).collect::<String>(),
            self.entries('U', SHEETS, Self::sheet_fields),
            self.entries('A', ACTIONS, Self::action_fields),
            self.entries('S', STATUSES, Self::status_fields),
            self.status(),
            self.list(2, |it| it.happening(count)),
        )
    }
}
