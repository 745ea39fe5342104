//! Which of our drawings stands for a thing. No rule reads these.

use serde::{Deserialize, Serialize};

/// The emblem on a token or a status.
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
    /// Not part of the board at all.
    Void,
}

/// What plain ground is made of.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(remote = "Self")]
pub enum Theme {
    #[default]
    Grass,
    Stone,
    Sand,
}
super::any_case!(Icon, Look, Theme);
