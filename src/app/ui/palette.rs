//! What each theme is made of: its colours, what grows in it, and what drifts in its air.

use bevy_egui::egui::{Color32, Vec2, vec2};

use crate::content::Theme;

/// The colour of every outline, and the colour that shade tends to.
pub const INK: Color32 = hex(0x241c2e);

pub const fn hex(rgb: u32) -> Color32 {
    let [_, red, green, blue] = rgb.to_be_bytes();
    Color32::from_rgb(red, green, blue)
}

pub fn darker(colour: Color32, share: f32) -> Color32 {
    colour.lerp_to_gamma(hex(0x140f24), share)
}

pub fn lighter(colour: Color32, share: f32) -> Color32 {
    colour.lerp_to_gamma(hex(0xfffbea), share)
}

#[derive(Clone, Copy)]
pub struct Motes {
    pub colour: Color32,
    /// In hex radii a second.
    pub drift: Vec2,
    pub spacing: f32,
}

#[derive(Clone, Copy)]
pub struct Palette {
    pub ground: Color32,
    /// Of the broad patches that vary the ground.
    pub growth: Color32,
    pub bank: Color32,
    pub water: Color32,
    pub stone: Color32,
    pub leaf: Color32,
    /// What lies on top of leaves: sunlight, snow or spots.
    pub crest: Color32,
    /// What the surroundings fade into.
    pub night: Color32,
    /// These two name scenery in `nature.svg`.
    pub litter: &'static str,
    pub tree: &'static str,
    /// It is indoors: every hex has its flagstones, and the surroundings are dark.
    pub is_paved: bool,
    /// The share of the surroundings that is overgrown.
    pub wildness: f32,
    pub motes: Motes,
}

const FIREFLIES: Motes = Motes { colour: hex(0xfff2a0), drift: Vec2::ZERO, spacing: 5.5 };
const DUST: Motes = Motes { colour: hex(0xe8dcc0), drift: vec2(0.12, -0.04), spacing: 6.0 };

const GRASS: Palette = Palette {
    ground: hex(0x64884a),
    growth: hex(0x84994c),
    bank: hex(0xb09a66),
    water: hex(0x3a78ab),
    stone: hex(0x9a94a6),
    leaf: hex(0x4c9150),
    crest: hex(0x8cc06a),
    night: hex(0x101a20),
    litter: "grass",
    tree: "oak",
    is_paved: false,
    wildness: 0.4,
    motes: FIREFLIES,
};

const FOREST: Palette = Palette {
    ground: hex(0x4d7448),
    growth: hex(0x777240),
    bank: hex(0x8c7650),
    water: hex(0x326e92),
    stone: hex(0x858c92),
    leaf: hex(0x38825a),
    crest: hex(0x74b46c),
    night: hex(0x0a171c),
    tree: "woods",
    wildness: 0.85,
    ..GRASS
};

const MARSH: Palette = Palette {
    ground: hex(0x627a4e),
    growth: hex(0x4a6e5a),
    bank: hex(0x8e7c56),
    water: hex(0x3a7694),
    stone: hex(0x8e8aa0),
    leaf: hex(0x5a8c48),
    crest: hex(0x9cb85c),
    night: hex(0x151426),
    tree: "willow",
    wildness: 0.5,
    ..GRASS
};

const RUIN: Palette = Palette {
    ground: hex(0x74805c),
    growth: hex(0x8e8a70),
    bank: hex(0x9c8e70),
    stone: hex(0xb0a894),
    leaf: hex(0x5e9048),
    litter: "overgrown",
    wildness: 0.35,
    motes: DUST,
    ..GRASS
};

const SAND: Palette = Palette {
    ground: hex(0xb8955e),
    growth: hex(0xc88e58),
    bank: hex(0xa87248),
    water: hex(0x3a90a4),
    stone: hex(0xa8745a),
    leaf: hex(0x7c9048),
    crest: hex(0xb4bc66),
    night: hex(0x24161e),
    litter: "drift",
    tree: "scrub",
    wildness: 0.14,
    motes: Motes { drift: vec2(0.9, 0.05), spacing: 4.5, ..DUST },
    ..GRASS
};

const SHORE: Palette = Palette {
    ground: hex(0xb8a87c),
    growth: hex(0x98a080),
    bank: hex(0xd8c898),
    water: hex(0x2c7c9c),
    stone: hex(0x747e90),
    leaf: hex(0x5c946c),
    crest: hex(0x9cc488),
    night: hex(0x0e1a2a),
    ..SAND
};

const SNOW: Palette = Palette {
    ground: hex(0xaebfd2),
    growth: hex(0xd0dcea),
    bank: hex(0x8e9cb8),
    water: hex(0x4a8cb8),
    stone: hex(0x76809c),
    leaf: hex(0x3e7870),
    crest: hex(0xf2f8ff),
    night: hex(0x141c34),
    litter: "drift",
    tree: "pine",
    wildness: 0.45,
    motes: Motes { colour: Color32::WHITE, drift: vec2(-0.35, 0.8), spacing: 2.4 },
    ..GRASS
};

const ASH: Palette = Palette {
    ground: hex(0x544a4e),
    growth: hex(0x745048),
    bank: hex(0x7e6258),
    water: hex(0x3c6c84),
    stone: hex(0x96746a),
    leaf: hex(0x463a40),
    crest: hex(0x8a7a78),
    night: hex(0x1a0e14),
    litter: "drift",
    tree: "snag",
    wildness: 0.2,
    motes: Motes { colour: hex(0xffa050), drift: vec2(0.15, -0.5), spacing: 3.6 },
    ..GRASS
};

const STONE: Palette = Palette {
    ground: hex(0x4c5064),
    growth: hex(0x5e586e),
    bank: hex(0x8a8698),
    water: hex(0x35709c),
    stone: hex(0x9494ac),
    leaf: hex(0x4e8878),
    crest: hex(0xb8e0cc),
    night: hex(0x0d0e1a),
    litter: "paving",
    tree: "fungus",
    is_paved: true,
    wildness: 0.2,
    motes: DUST,
};

const CELLAR: Palette = Palette {
    ground: hex(0x5e5044),
    growth: hex(0x52563e),
    bank: hex(0x8a765a),
    water: hex(0x36687c),
    stone: hex(0x9e8c7c),
    leaf: hex(0x8c6a9c),
    crest: hex(0xe4d0ec),
    night: hex(0x120d10),
    ..STONE
};

impl Palette {
    pub fn of(theme: Theme) -> &'static Self {
        match theme {
            Theme::Grass => &GRASS,
            Theme::Stone => &STONE,
            Theme::Sand => &SAND,
            Theme::Forest => &FOREST,
            Theme::Marsh => &MARSH,
            Theme::Cellar => &CELLAR,
            Theme::Ruin => &RUIN,
            Theme::Snow => &SNOW,
            Theme::Ash => &ASH,
            Theme::Shore => &SHORE,
        }
    }

    /// The colours that the scenery's SVG asks for as `var(--name)`.
    pub fn variables(&self) -> [(&'static str, Color32); 11] {
        [
            ("ground-light", lighter(self.ground, 0.18)),
            ("ground-dark", darker(self.ground, 0.24)),
            ("bank", darker(self.bank, 0.15)),
            ("bank-dark", darker(self.bank, 0.42)),
            ("stone", self.stone),
            ("stone-light", lighter(self.stone, 0.3)),
            ("stone-dark", darker(self.stone, 0.32)),
            ("stone-deep", darker(self.stone, 0.52)),
            ("leaf", self.leaf),
            ("leaf-light", self.crest),
            ("leaf-dark", darker(self.leaf, 0.34)),
        ]
    }
}
