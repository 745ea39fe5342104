//! The parts and colours that a sheet's figure is built from. No rule reads these.

use serde::{Deserialize, Serialize};
use strum::{IntoStaticStr, VariantArray};

use super::Sheet;

/// Declares enums of keywords, each of which has its first as its default.
macro_rules! parts {
    ($($(#[$about:meta])* $name:ident { $first:ident $(, $other:ident)+ $(,)? })+) => {$(
        $(#[$about])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
        #[derive(Serialize, Deserialize, IntoStaticStr, VariantArray)]
        #[serde(remote = "Self")]
        pub enum $name {
            #[default]
            $first,
            $($other),+
        }
        super::any_case!($name);
    )+};
}

parts! {
    /// Those up to `Troll` take a [`Head`], and the others have their own.
    Body {
        Tunic, Armour, Robe, Coat, Gown, Dancer, Apron, Rags, Burly, Juggernaut, Bones, Shroud,
        Monarch, Imp, Troll,
        Wolf, Hound, Jackal, Ram, Frog, Toad, Spider, Beetle, Crab, Serpent, Eel, Hawk, Bat, Moth,
        Mound, Matriarch, Furnace, Golem, Statue, Automaton, Engine, Dummy, Fungus, Wisp, Ghost,
        Ooze, Candle,
    }
    Head {
        Cropped, Long, Braided, Ponytail, Wild, Bearded, Elder, Scarred, Masked, Blindfolded, Thug,
        Hag, Gaunt, Skull, Ghoul, Shadow, Visor, Imp, Troll,
    }
    Hat {
        Bare, Hood, Cowl, Plumed, Horned, Winged, Kettle, Pointed, Feathered, Brimmed, Tricorn,
        Top, Cap, Bandana, Goggles, Antlers, Circlet, Crown, Spiked, Veil, Candles, Halo, Flames,
    }
    /// What a hand holds.
    Held {
        Empty, Sword, Firebrand, Sabre, Rapier, Dagger, Axe, Maul, Club, Spear, Scythe, Flail, Bow,
        Crossbow, Pistol, Rifle, Blunderbuss, Staff, Branch, Lantern, Torch, Candelabra, Banner,
        Horn, Fan, Book, Scroll, Bomb, Spark, Flame, Bell, Anchor, Ladle, Cauldron, Key, Wrench,
        Boulder, Shield, Buckler, Slab, Mirror,
    }
    Back {
        Bare, Cape, Scarf, Quiver, Pack, Keg, Wings, Feathers, Sunburst, Thorns, Headstone, Spirits,
    }
    Colour {
        Crimson, Scarlet, Orange, Gold, Yellow, Lime, Moss, Green, Teal, Mint, Sky, Blue, Navy,
        Violet, Lilac, Plum, Rose, White, Bone, Silver, Grey, Slate, Black, Peat, Brown, Rust,
        Sand, Fair, Tan, Umber,
    }
    Stature { Medium, Small, Large, Huge }
}

/// All that there is to know to draw a figure and its portrait.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Appearance {
    pub body: Body,
    pub head: Head,
    pub hat: Hat,
    pub hand: Held,
    pub off_hand: Held,
    pub back: Back,
    /// Clothes, or a creature's hide.
    pub main: Colour,
    pub trim: Colour,
    pub skin: Colour,
    pub hair: Colour,
    /// Flames, gems and a monster's eyes.
    pub glow: Colour,
    pub stature: Stature,
}

/// Nobody in particular.
impl Default for Appearance {
    fn default() -> Self {
        Self {
            body: Body::Tunic,
            head: Head::Cropped,
            hat: Hat::Bare,
            hand: Held::Empty,
            off_hand: Held::Empty,
            back: Back::Bare,
            main: Colour::Grey,
            trim: Colour::Sand,
            skin: Colour::Tan,
            hair: Colour::Brown,
            glow: Colour::Yellow,
            stature: Stature::Medium,
        }
    }
}

impl Appearance {
    pub fn of(sheet: &Sheet) -> Self {
        sheet.figure
    }

    /// Its size on the board, where a person's is 1.
    pub fn stature(self) -> f32 {
        match self.stature {
            Stature::Small => 0.8,
            Stature::Medium => 1.0,
            Stature::Large => 1.2,
            Stature::Huge => 1.45,
        }
    }

    /// Whether it is drawn off the ground, which has no bearing on how it moves.
    pub fn hovers(self) -> bool {
        use Body::{Bat, Ghost, Hawk, Moth, Shroud, Wisp};
        matches!(self.body, Shroud | Hawk | Bat | Moth | Wisp | Ghost)
    }
}
