//! Our drawings, rasterised from SVG at whatever size the board or a panel needs.

use resvg::{
    tiny_skia::{Pixmap, Transform},
    usvg::{Options, Tree},
};

use crate::{
    board::Hex,
    content::{Flux, Icon, Look, PartyId, Sheet, Theme},
};

const TERRAIN: &str = include_str!("../../assets/art/terrain.svg");
const GLYPHS: &str = include_str!("../../assets/art/glyphs.svg");
/// The side of the square that every drawing is made in.
const CANVAS: f32 = 128.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Art {
    Tile {
        look: Look,
        theme: Theme,
        variant: u8,
    },
    Icon(Icon),
    /// A white shape, by its id.
    Glyph(&'static str),
}

impl Art {
    pub fn tile(look: Look, theme: Theme, hex: Hex) -> Self {
        Self::Tile { look, theme, variant: if look == Look::Ground { scatter(hex) % 3 } else { 0 } }
    }

    pub fn flux(flux: Flux) -> Self {
        Self::Glyph(["flame", "drop", "bolt", "peaks", "moon", "spark"][flux as usize])
    }

    pub fn side(party: PartyId) -> Self {
        Self::Glyph(["side-0", "side-1", "side-2", "side-3", "side-4", "side-5"][party.index() % 6])
    }

    pub fn emblem(sheet: &Sheet) -> Self {
        Self::Icon(sheet.icon.unwrap_or(if sheet.is_hero() { Icon::Sword } else { Icon::Claws }))
    }

    /// The file to draw from, the colour of its ground, and the ids to draw, lowest first.
    fn recipe(self) -> (&'static str, &'static str, Vec<String>) {
        let (look, theme, variant) = match self {
            Self::Glyph(id) => return (GLYPHS, "#fff", vec![id.to_owned()]),
            Self::Icon(icon) => return (GLYPHS, "#fff", vec![format!("{icon:?}").to_lowercase()]),
            Self::Tile { look, theme, variant } => (look, theme, variant),
        };
        let (ground, scatter) = match theme {
            Theme::Grass => ("#3f5a3d", "grass"),
            Theme::Stone => ("#3d4049", "stone"),
            Theme::Sand => ("#75653f", "sand"),
        };
        let scatter = format!("{scatter}-{variant}");
        let layers: &[&str] = match look {
            Look::Ground => &["ground", &scatter],
            Look::Trees => &["ground", "trees"],
            Look::LowWall => &["ground", "low-wall"],
            Look::Rubble => &["rubble"],
            Look::Water => &["water"],
            Look::Wall => &["wall"],
            Look::Chasm => &["chasm"],
            Look::Embers => &["embers"],
            Look::Planks => &["planks"],
            Look::Flames => &["flames"],
            Look::Oil => &["ground", "oil"],
            Look::Pillar => &["ground", "pillar"],
            Look::Barrel => &["ground", "barrel"],
            Look::OilBarrel => &["ground", "oil-barrel"],
            Look::Brazier => &["ground", "brazier"],
            Look::Door => &["ground", "door"],
            Look::OpenDoor => &["ground", "open-door"],
            Look::BarredDoor => &["ground", "barred-door"],
            Look::Gate => &["ground", "gate"],
            Look::Trapdoor => &["ground", "trapdoor"],
            Look::Lever => &["ground", "lever"],
            Look::PulledLever => &["ground", "pulled-lever"],
            Look::Void => &[],
        };
        (TERRAIN, ground, layers.iter().map(|&id| id.to_owned()).collect())
    }

    pub fn drawing(self) -> Drawing {
        let (file, ground, layers) = self.recipe();
        let uses: String =
            layers.iter().map(|id| format!(r##"<use href="#{id}" color="{ground}"/>"##)).collect();
        let fill = if file == GLYPHS { "#fff" } else { "#000" };
        let svg = file.replace("</svg>", &format!(r#"<g fill="{fill}">{uses}</g></svg>"#));
        Drawing(Tree::from_str(&svg, &Options::default()).expect("a test draws all of the art"))
    }
}

pub struct Drawing(Tree);

impl Drawing {
    /// A square of `pixels` a side, with premultiplied alpha.
    pub fn raster(&self, pixels: u32) -> Pixmap {
        let pixels = pixels.clamp(1, 1_024);
        let mut pixmap = Pixmap::new(pixels, pixels).expect("the size is above 0");
        let scale = pixels as f32 / CANVAS;
        resvg::render(&self.0, Transform::from_scale(scale, scale), &mut pixmap.as_mut());
        pixmap
    }
}

/// A number that varies from hex to hex with no pattern, so that a field doesn't look tiled.
pub fn scatter(hex: Hex) -> u8 {
    let mixed = (hex.x.wrapping_mul(73_856_093) ^ hex.y.wrapping_mul(19_349_663)).cast_unsigned();
    (mixed.wrapping_mul(2_654_435_761) >> 24) as u8
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Every variant of a keyword enum, from the error that lists them.
    fn variants<T: serde::de::DeserializeOwned + std::fmt::Debug>() -> Vec<T> {
        match ron::from_str::<T>("Nonesuch").unwrap_err().code {
            ron::Error::NoSuchEnumVariant { expected, .. } => {
                expected.iter().map(|name| ron::from_str(name).unwrap()).collect()
            }
            other => panic!("{other}"),
        }
    }

    #[test]
    fn everything_that_content_can_ask_for_has_a_drawing_of_its_own() {
        let looks =
            variants().into_iter().filter(|&look| look != Look::Void && look != Look::Ground);
        let ground =
            |theme| (0..3).map(move |variant| Art::Tile { look: Look::Ground, theme, variant });
        let all = (variants().into_iter().map(Art::Icon))
            .chain(looks.map(|look| Art::tile(look, Theme::Grass, Hex::ZERO)))
            .chain(variants().into_iter().flat_map(ground))
            .chain(Flux::ALL.into_iter().skip(1).map(Art::flux))
            .chain((0..6).map(|party| Art::side(PartyId(party))));
        let mut seen = std::collections::HashSet::from([vec![0; 32 * 32 * 4]]);
        for art in all {
            assert!(seen.insert(art.drawing().raster(32).take()), "{art:?} is blank or a twin");
        }
    }
}
