//! The roles that a quick sheet starts from.

use crate::{
    content::Flux,
    scenario::{
        format::{Figure, Sheet, Turn},
        locate,
    },
};

#[derive(Debug, PartialEq, Eq)]
pub struct Role {
    pub name: &'static str,
    pub about: &'static str,
    /// The built-in figure that it looks like.
    figure: &'static str,
    sheet: &'static str,
    /// `{die}` and `{type}` stand for the sheet's Flux type.
    actions: &'static [&'static str],
}

impl Role {
    pub fn sheet(&self) -> Sheet {
        let sheet = locate::options().from_str(self.sheet).expect("a test reads each role");
        Sheet { figure: Some(Figure::like(self.figure)), ..sheet }
    }

    pub fn is_hero(&self) -> bool {
        matches!(self.sheet().turn, Turn::Focus(_))
    }

    pub(super) fn lines(&self, flux: Option<Flux>) -> impl Iterator<Item = String> {
        self.actions.iter().map(move |line| {
            line.replace("{die}", flux.map_or("Any", Flux::name))
                .replace("{type}", flux.map_or("Physical", Flux::name))
        })
    }
}

pub const HERO_ROLES: &[Role] = &[
    Role {
        name: "Knight",
        about: "Holds the front",
        figure: "Ember Knight",
        sheet: r#"(icon: Sword, turn: Focus(6), hp: 30, speed: 4, defense: 2, evade: 1,
            attributes: {"Body": 4, "Brain": 1, "Mind": 1})"#,
        actions: &[
            "Hew: cost {die} Any, adjacent, Body, 8: 1D6+1 {type}, 17: 3 {type}",
            "Drive Back: cost Any Any, adjacent, Body, 9: 1D4+1 Physical, 15: push 1 m",
        ],
    },
    Role {
        name: "Ranger",
        about: "Shoots from afar",
        figure: "Storm Ranger",
        sheet: r#"(icon: Bow, turn: Focus(6), hp: 20, speed: 5, evade: 4,
            attributes: {"Body": 2, "Brain": 4, "Mind": 1})"#,
        actions: &[
            "Aimed Shot: cost {die} Any, 7 m, Accuracy, 9: 1D6+1 {type}, 18: 1D4 {type}",
            "Low Shot: cost Any Any, 5 m, Accuracy, 10: 1D4 Physical, Slowed 1",
        ],
    },
    Role {
        name: "Rogue",
        about: "Finishes the wounded",
        figure: "Night Knife",
        sheet: r#"(icon: Mask, turn: Focus(6), hp: 19, speed: 6, evade: 5,
            attributes: {"Body": 1, "Agility": 5, "Brain": 3, "Mind": 1})"#,
        actions: &[
            "Jab: cost Any, adjacent, Agility, 10: 1D4 Physical",
            "Low Blow: cost {die} Any, adjacent, Agility, 9: 1D6 {type}, 1D6 {type} if target is below 1/2 HP",
        ],
    },
    Role {
        name: "Mage",
        about: "Strikes many at once",
        figure: "Dusk Seer",
        sheet: r#"(icon: Lantern, turn: Focus(8), hp: 18, speed: 4, evade: 3,
            attributes: {"Brain": 2, "Mind": 5})"#,
        actions: &[
            "Flux Dart: cost {die} Any, 6 m, Mind, recipe 1, 10: 1D6 {type}, 19: Dazed 1",
            "Flux Blast: cost {die} Any Any Any, hex 5 m, burst 1 m, Mind, recipe 1, 10: 1D6+3 {type}",
        ],
    },
    Role {
        name: "Healer",
        about: "Keeps the rest standing",
        figure: "Tide Mender",
        sheet: r#"(icon: Staff, turn: Focus(7), hp: 22, speed: 4, defense: 1, evade: 2,
            attributes: {"Body": 1, "Brain": 2, "Mind": 4})"#,
        actions: &[
            "Rebuke: cost {die} Any, 3 m, Mind, 9: 1D6+1 {type}",
            "Soothe: cost {die} Any Any, ally 4 m, Mind, recipe 1, 6: heal 1D6+2, 17: heal 3",
        ],
    },
];

pub const ENEMY_ROLES: &[Role] = &[
    Role {
        name: "Brute",
        about: "Hits hard",
        figure: "Mire Brute",
        sheet: r#"(icon: Claws, temperament: Brute, turn: Timeslots(3), hp: 32, speed: 5,
            attributes: {"Body": 3})"#,
        actions: &[
            "Smash: 2 timeslots, adjacent, Body, 9: 2D6 {type}, 17: push 1 m",
            "Swipe: 1 timeslot, adjacent, Body, 10: 1D6 Physical",
        ],
    },
    Role {
        name: "Skirmisher",
        about: "Darts about",
        figure: "Storm Wolf",
        sheet: r#"(icon: Paw, temperament: Skirmisher, turn: Timeslots(3), hp: 18, speed: 7,
            evade: 4, attributes: {"Body": 3})"#,
        actions: &["Snap: 1 timeslot, adjacent, Agility, 10: 1D4+1 {type}, 18: Slowed 1"],
    },
    Role {
        name: "Artillery",
        about: "Shoots",
        figure: "Bone Archer",
        sheet: r#"(icon: Crossbow, temperament: Artillery, turn: Timeslots(2), hp: 18, speed: 4,
            evade: 1, attributes: {"Brain": 3})"#,
        actions: &["Volley: 1 timeslot, 6 m, Accuracy, 10: 1D6 {type}"],
    },
    Role {
        name: "Guard",
        about: "Holds a spot",
        figure: "Mirror Knight",
        sheet: r#"(icon: Tower, temperament: Guard, turn: Timeslots(2), hp: 26, speed: 4,
            defense: 2, attributes: {"Body": 3})"#,
        actions: &["Pin Down: 1 timeslot, adjacent, Body, 9: 1D6 {type}, 16: Rooted 1"],
    },
    Role {
        name: "Support",
        about: "Heals",
        figure: "Brine Hag",
        sheet: r#"(icon: Cauldron, temperament: Support, turn: Timeslots(3), hp: 22, speed: 4,
            evade: 2, attributes: {"Mind": 3})"#,
        actions: &[
            "Patch Up: 2 timeslots, ally 4 m, Mind, cooldown 2, 6: heal 1D6+2",
            "Jinx: 1 timeslot, 4 m, Mind, 10: 1D4 {type}, 17: Frightened 1",
        ],
    },
    Role {
        name: "Minion",
        about: "Swarms",
        figure: "Mire Whelp",
        sheet: r#"(icon: Spider, temperament: Brute, turn: Timeslots(2), hp: 8, speed: 5,
            evade: 2, attributes: {"Body": 1})"#,
        actions: &["Scratch: 1 timeslot, adjacent, Body, 10: 1D4 {type}"],
    },
    Role {
        name: "Boss",
        about: "Fights alone",
        figure: "Kiln Tyrant",
        sheet: r#"(icon: Crown, temperament: Brute, turn: Timeslots(4), hp: 120, speed: 4,
            defense: 1, attributes: {"Body": 4, "Mind": 3})"#,
        actions: &[
            "Crush: 1 timeslot, 2 m, Body, 9: 1D8+1 Physical",
            "Onslaught: 2 timeslots, cone 3 m, Body, cooldown 2, 8: 2D6 {type}, 16: push 2 m",
        ],
    },
];
