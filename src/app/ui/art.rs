//! Our drawings, rasterised from SVG at whatever size the board or a panel needs.

use bevy_egui::egui::Color32;
use resvg::{
    tiny_skia::{Pixmap, Transform},
    usvg::{Options, Tree},
};

use super::{pictures::PictureId, theme};
use crate::{
    board::Hex,
    content::{Flux, Icon, Look, PartyId, Sheet, Theme},
};

const TERRAIN: &str = include_str!("../../../assets/art/terrain.svg");
const GLYPHS: &str = include_str!("../../../assets/art/glyphs.svg");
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
    Picture(PictureId),
}

impl Art {
    pub fn tile(look: Look, theme: Theme, hex: Hex) -> Self {
        Self::Tile { look, theme, variant: if look == Look::Ground { scatter(hex) % 3 } else { 0 } }
    }

    pub fn flux(flux: Flux) -> Self {
        Self::Glyph(match flux {
            Flux::Ivris => "flame",
            Flux::Wava => "drop",
            Flux::Voltik => "bolt",
            Flux::Fenil => "peaks",
            Flux::Nirum => "moon",
            Flux::Lumir => "spark",
        })
    }

    pub fn side(party: PartyId) -> Self {
        Self::Glyph(["side-0", "side-1", "side-2", "side-3", "side-4", "side-5"][party.index() % 6])
    }

    pub fn emblem(sheet: &Sheet) -> Self {
        Self::emblem_from(sheet.picture.as_deref(), sheet.icon, sheet.is_hero())
    }

    /// The icon stands in for a picture that isn't there.
    pub fn emblem_from(picture: Option<&str>, icon: Option<Icon>, is_hero: bool) -> Self {
        let icon = icon.unwrap_or(if is_hero { Icon::Sword } else { Icon::Claws });
        picture.and_then(PictureId::of).map_or(Self::Icon(icon), Self::Picture)
    }

    /// A token with this emblem, from the back: each part with its share of the size and its tint.
    pub fn on_token(self, party: PartyId) -> [(Self, f32, Color32); 3] {
        let face = if matches!(self, Self::Picture(_)) {
            (self, 0.8, Color32::WHITE)
        } else {
            (self, 0.58, theme::TEXT)
        };
        [
            (Self::side(party), 1.0, theme::side(party)),
            (Self::side(party), 0.87, theme::side_ground(party)),
            face,
        ]
    }

    /// The file to draw from, the colour of its ground, and the ids to draw, lowest first.
    fn recipe(self) -> (&'static str, &'static str, Vec<String>) {
        let (look, theme, variant) = match self {
            Self::Picture(_) => return (GLYPHS, "#fff", Vec::new()),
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

    /// SVG that draws it in a square of 128 round the origin, given [`definitions`].
    pub fn svg(self) -> String {
        let (_, ground, layers) = self.recipe();
        layers.iter().map(|id| format!(r##"<use href="#{id}" color="{ground}"/>"##)).collect()
    }

    pub fn drawing(self) -> Drawing {
        if let Self::Picture(id) = self {
            return Drawing::Picture(id);
        }
        let (file, ..) = self.recipe();
        let fill = if file == GLYPHS { "#fff" } else { "#000" };
        let svg = file.replace("</svg>", &format!(r#"<g fill="{fill}">{}</g></svg>"#, self.svg()));
        Drawing::Vectors(Box::new(
            Tree::from_str(&svg, &Options::default()).expect("a test draws all of the art"),
        ))
    }
}

/// All the art, as SVG that draws nothing by itself.
pub fn definitions() -> String {
    [TERRAIN, GLYPHS].concat()
}

pub enum Drawing {
    Vectors(Box<Tree>),
    Picture(PictureId),
}

impl Drawing {
    /// A square of `pixels` a side, with premultiplied alpha.
    pub fn raster(&self, pixels: u32) -> Pixmap {
        let pixels = pixels.clamp(1, 1_024);
        let tree = match self {
            Self::Picture(id) => return id.raster(pixels),
            Self::Vectors(tree) => tree,
        };
        let mut pixmap = Pixmap::new(pixels, pixels).expect("the size is above 0");
        let scale = pixels as f32 / CANVAS;
        resvg::render(tree, Transform::from_scale(scale, scale), &mut pixmap.as_mut());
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

    use crate::content::keywords as variants;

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
