//! The switches of the rulebook, each declared once.

use serde::{Deserialize, Serialize};
use strum::VariantNames;

use super::{FluxTable, Fraction, Rounding};
use crate::dice::System;

/// As published.
pub const AFFINITY_SHARE: Fraction = Fraction::new(1, 4);

/// Gives every switch to the macro `$derive`. [`Rules`] is derived here, and the file's block, its
/// validation and the Rules panel's table in `scenario::switches`.
///
/// A switch is its explanation for users, then
/// `SOURCE key "Name": Type [range] = default, System => its default there;`. The source says whether the
/// default is `published`, a `house` ruling, or published only `in_crux`. A number has a range, and
/// a `Fraction` is a share from 0 to 1.
macro_rules! with_switches {
    ($derive:ident) => {
        $derive! {
            "Dice" {
                /// How every hit roll and check resolves: D20 plus a bonus, D20 under a goal, or
                /// D100.
                published dice "Dice system": System = System::Fluxterra;
                /// A Crit applies every row. It may also ignore Defense, double the damage, or
                /// (Maximum) deal top damage and ignore Defense. Fractured Lands has no Crits.
                in_crux crit "Crits": CritRule = CritRule::IgnoreDefense,
                    FantasyCrux => CritRule::Maximum;
                /// What a fumbled hit roll also takes: the rest of the unit's turn, nothing, or
                /// (Stumble) half of its remaining dice or timeslots.
                house fumble "Fumbles": FumbleRule = FumbleRule::EndTurn;
                /// The most that all Situation together adds or takes. The other two dice systems ignore it.
                house situation_cap "Situation limit": i32 [0..=1_000] = 5;
                /// Under Fantasy Crux, how many failed tests each hero may roll again in a battle.
                published hero_points "Hero Points": u32 [0..=100] = 2;
                /// How damage rounds after the Flux Table, and typed armour too.
                in_crux damage_rounding "Damage rounding": Rounding = Rounding::Down,
                    FantasyCrux => Rounding::Nearest;
            }
            "Heroes" {
                /// The share of Focus that is placed as the hero's Affinity instead of rolled.
                published affinity_share "Affinity share": Fraction = AFFINITY_SHARE;
                /// The share of Focus that may be stored for the next turn.
                published storage_share "Storage share": Fraction = Fraction::new(1, 2);
                /// How those two shares round.
                in_crux focus_rounding "Focus rounding": Rounding = Rounding::Down,
                    FantasyCrux => Rounding::Nearest;
                /// The metres of Speed that a hero buys with one die. With 0, none can be bought.
                published speed_per_die "Speed for a die": u32 [0..=1_000] = 1;
                /// How many recipes a sheet may list.
                house recipe_slots "Recipe slots": u32 [0..=100] = 4;
            }
            "Enemies" {
                /// Whether enemies move for nothing, or pay a timeslot for each Speed's worth.
                house enemy_movement "Enemy movement": EnemyMovement = EnemyMovement::Free;
                /// Added to every enemy's timeslots.
                house timeslot_bonus "Extra timeslots": i32 [-40..=40] = 0;
                /// Whether players see their foes' numbers, and the odds that would give them away.
                house enemy_stats "Enemy numbers": EnemyStats = EnemyStats::Open;
            }
            "Tactics" {
                /// The most Evade that counts. Temporary effects reach 5 more, and at most 20.
                published evade_cap "Evade limit": i32 [0..=20] = 15;
                /// Whether a unit may attack a foe who leaves its reach, with its cheapest attack.
                house opportunity_attacks "Opportunity attacks": bool = false;
                /// The Situation for an adjacent attacker with a conscious ally on the target's
                /// opposite side.
                house flanking "Flanking bonus": i32 [0..=1_000] = 0;
                /// Whether a team knows only the hexes that its conscious units can see.
                house fog "Fog of war": bool = false;
                /// How many metres a unit sees under fog. With 0 there is no limit.
                house sight "Sight range": u32 [0..=1_000] = 0;
            }
            "Improvising" {
                /// Whether the built-in referee rules on deeds and items.
                house improvise "Improvising": bool = true;
                /// Whether routine deeds, such as drinking a potion, take an Easy check.
                house routine_rolls "Rolls for routine deeds": bool = false;
                /// Whether Situation still counts on a pushed roll.
                house situation_on_push "Situation on a push": bool = true;
            }
            "Board and turns" {
                /// The size of a hex. At 2, Speed, ranges, areas and pushes take half as many.
                published metres_per_hex "Metres in a hex": u32 [1..=2] = 1;
                /// The Situation that cover takes from an attacker.
                house cover "Cover penalty": i32 [0..=1_000] = 2;
                /// Whether the parties keep their order, or roll for it each round, when the
                /// initiator leads only the first.
                published initiative "Turn order": Initiative = Initiative::Fixed;
                /// A battle still open after this round is a draw.
                house round_limit "Round limit": u32 [1..=1_000] = 50;
                /// A person's seconds for a turn. With 0 there is no timer.
                house turn_seconds "Turn timer": u32 [0..=86_400] = 0;
            }
        }
    };
}
pub(crate) use with_switches;

/// The type of a switch that takes one of a few words.
pub trait Keyword: Copy + std::fmt::Debug + VariantNames {}

impl Keyword for System {}
impl Keyword for Rounding {}
super::any_case!(System);

macro_rules! keyword_types {
    ($($name:ident { $($word:ident),+ })+) => {$(
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, VariantNames)]
        #[serde(remote = "Self")]
        pub enum $name {
            $($word),+
        }

        impl Keyword for $name {}
        super::any_case!($name);
    )+};
}

keyword_types! {
    CritRule { IgnoreDefense, Double, Maximum, Plain }
    FumbleRule { EndTurn, Plain, Stumble }
    EnemyMovement { Free, Timeslot }
    EnemyStats { Open, Hidden }
    Initiative { Fixed, EachRound }
}

macro_rules! rules {
    ($($group:literal {$(
        $(#[doc = $about:literal])+
        $source:ident $key:ident $name:literal: $type:ty $([$range:expr])? = $default:expr
        $(, $system:ident => $there:expr)*;
    )+})+) => {
        #[derive(Clone, Debug, PartialEq)]
        pub struct Rules {
            $($($(#[doc = $about])+ pub $key: $type,)+)+
            pub flux_table: FluxTable,
        }
    };
}
with_switches!(rules);

impl Rules {
    /// Rounding halves up also keeps any distance above 0 at one hex or more.
    pub fn hexes(&self, metres: u32) -> u32 {
        (metres + self.metres_per_hex / 2) / self.metres_per_hex
    }

    pub fn metres(&self, hexes: u32) -> u32 {
        hexes * self.metres_per_hex
    }
}
