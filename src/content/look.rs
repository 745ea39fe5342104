//! Which of our drawings stands for a thing. No rule reads these.

use serde::{Deserialize, Serialize};

/// The emblem of a status. On a sheet with no figure of its own, it suggests one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(remote = "Self")]
pub enum Icon {
    Sword,
    Bow,
    Staff,
    Shield,
    Dagger,
    Hammer,
    Spear,
    Lantern,
    Claws,
    Paw,
    Eye,
    Skull,
    Crown,
    Wisp,
    Spider,
    Flame,
    Roots,
    Hourglass,
    Spiral,
    Waves,
    Star,
    Fright,
    Target,
    Heart,
    Mask,
    Banner,
    Antlers,
    Fan,
    Bomb,
    Frog,
    Imp,
    Tower,
    Crossbow,
    Horn,
    Beetle,
    Candle,
    Crab,
    Anchor,
    Cauldron,
    Serpent,
    Ram,
    Bird,
    Cog,
    Hound,
    Mushroom,
    Bat,
    Ribs,
    Bell,
    Helm,
    Moth,
    Sun,
    Anvil,
    Scythe,
    Chevrons,
    Drops,
    Bubbles,
    Crack,
    Plus,
}

/// How a kind of terrain is drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(remote = "Self")]
pub enum Look {
    Ground,
    Rubble,
    Water,
    Trees,
    LowWall,
    Wall,
    Chasm,
    Embers,
    Planks,
    Flames,
    Oil,
    Pillar,
    Barrel,
    OilBarrel,
    Brazier,
    Door,
    OpenDoor,
    BarredDoor,
    Gate,
    Trapdoor,
    Lever,
    PulledLever,
    Ledge,
    Keg,
    Crate,
    CrackedWall,
    Barricade,
    RottenPlanks,
    RopeBridge,
    /// Not part of the board at all.
    Void,
}

impl Look {
    /// A released library never changes, so its entries that ask for a like drawing get their own here.
    pub fn for_terrain(self, name: &str) -> Self {
        match (self, name) {
            (Self::Rubble, "high ground") => Self::Ledge,
            (Self::OilBarrel, "powder keg") => Self::Keg,
            (Self::Barrel, "crate") => Self::Crate,
            (Self::BarredDoor, "cracked wall") => Self::CrackedWall,
            (Self::BarredDoor, "barricade") => Self::Barricade,
            (Self::Trapdoor, "rotten planks") => Self::RottenPlanks,
            (Self::Planks, "rope bridge") => Self::RopeBridge,
            _ => self,
        }
    }

    /// Whether water or a chasm runs on under it.
    pub fn is_deck(self) -> bool {
        matches!(self, Self::Planks | Self::RottenPlanks | Self::RopeBridge)
    }
}

/// The setting: its ground, stone, water, trees and weather.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, strum::IntoStaticStr,
)]
#[serde(remote = "Self")]
pub enum Theme {
    #[default]
    Grass,
    Stone,
    Sand,
    Forest,
    Marsh,
    Cellar,
    Ruin,
    Snow,
    Ash,
    Shore,
}
super::any_case!(Icon, Look, Theme);
