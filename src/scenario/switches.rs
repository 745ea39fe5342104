//! Every switch of the rulebook, described for somebody who is about to change it.

use std::ops::RangeInclusive;

use crate::content::{DamageKind, Flux, Rules};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Values {
    Keywords(&'static [&'static str]),
    Numbers(RangeInclusive<i64>),
    /// A fraction from 0 to 1.
    Share,
}

pub struct Switch {
    pub group: &'static str,
    pub key: &'static str,
    pub about: &'static str,
    /// Whether its default is a published rule, and not a house ruling.
    pub is_published: fn(&Rules) -> bool,
    pub values: Values,
    /// Its value as a file writes it.
    pub value: fn(&Rules) -> String,
}

const FLAG: Values = Values::Keywords(&["true", "false"]);
const ROUNDING: Values = Values::Keywords(&["Down", "Nearest", "Up"]);

macro_rules! switches {
    ($($group:literal { $($key:ident $shown:literal $source:ident, $values:expr, $about:literal;)+ })+) => {
        &[$($(Switch {
            group: $group,
            key: stringify!($key),
            about: $about,
            is_published: $source,
            values: $values,
            value: |rules| format!($shown, rules.$key),
        },)+)+]
    };
}

fn published(_: &Rules) -> bool {
    true
}

fn house(_: &Rules) -> bool {
    false
}

fn in_crux(rules: &Rules) -> bool {
    rules.dice == crate::dice::System::FantasyCrux
}

pub const SWITCHES: &[Switch] = switches! {
    "Dice" {
        dice "{:?}" published, Values::Keywords(&["Fluxterra", "FracturedLands", "FantasyCrux"]),
            "How every hit roll and check resolves: D20 plus a bonus, D20 under a goal, or D100.";
        crit "{:?}" in_crux, Values::Keywords(&["IgnoreDefense", "Double", "Maximum", "Plain"]),
            "A Crit applies every row. It may also ignore Defense, double the damage, or (Maximum) deal top damage and ignore Defense. Fractured Lands has no Crits.";
        fumble "{:?}" house, Values::Keywords(&["EndTurn", "Plain"]),
            "Whether a fumbled hit roll also takes the rest of the unit's turn.";
        situation_cap "{}" house, Values::Numbers(0..=1_000),
            "The most that all Situation together adds or takes. Fantasy Crux ignores it.";
        hero_points "{}" published, Values::Numbers(0..=100),
            "Under Fantasy Crux, how many failed tests each hero may roll again in a battle.";
        damage_rounding "{:?}" in_crux, ROUNDING,
            "How damage rounds after the Flux Table, and typed armour too.";
    }
    "Heroes" {
        affinity_share "{}" published, Values::Share,
            "The share of Focus that is placed as the hero's Affinity instead of rolled.";
        storage_share "{}" published, Values::Share,
            "The share of Focus that may be stored for the next turn.";
        focus_rounding "{:?}" in_crux, ROUNDING, "How those two shares round.";
        recipe_slots "{}" house, Values::Numbers(0..=100), "How many recipes a sheet may list.";
    }
    "Enemies" {
        enemy_movement "{:?}" house, Values::Keywords(&["Free", "Timeslot"]),
            "Whether enemies move for nothing, or pay a timeslot for each Speed's worth.";
        timeslot_bonus "{}" house, Values::Numbers(-40..=40), "Added to every enemy's timeslots.";
        enemy_stats "{:?}" house, Values::Keywords(&["Open", "Hidden"]),
            "Whether players see their foes' numbers, and the odds that would give them away.";
    }
    "Improvising" {
        improvise "{}" house, FLAG, "Whether the built-in referee rules on deeds and items.";
        routine_rolls "{}" house, FLAG, "Whether routine deeds, such as drinking a potion, take an Easy check.";
        situation_on_push "{}" house, FLAG, "Whether Situation still counts on a pushed roll.";
    }
    "Board and turns" {
        metres_per_hex "{}" published, Values::Numbers(1..=2),
            "The size of a hex. At 2, Speed, ranges, areas and pushes take half as many.";
        cover "{}" house, Values::Numbers(0..=1_000), "The Situation that cover takes from an attacker.";
        round_limit "{}" house, Values::Numbers(1..=1_000), "A battle still open after this round is a draw.";
        turn_seconds "{}" house, Values::Numbers(0..=86_400), "A person's time for a turn. With 0 there is no timer.";
    }
};

/// The key of one cell of the Flux Table, below `rules`.
pub fn cell_key(attack: Flux, target: Flux) -> String {
    format!("flux_table.{attack}.{target}")
}

/// Every switch and every cell of the Flux Table, each by its key with its value.
pub fn values(rules: &Rules) -> impl Iterator<Item = (String, String)> {
    let cell = move |attack, target| {
        let factor = rules.flux_table.factor(DamageKind::Typed(attack), &[target]);
        (cell_key(attack, target), factor.to_string())
    };
    let cells =
        Flux::ALL.into_iter().flat_map(move |attack| Flux::ALL.map(|target| cell(attack, target)));
    SWITCHES.iter().map(|switch| (switch.key.to_owned(), (switch.value)(rules))).chain(cells)
}
