//! Our drawings, rasterised from SVG at whatever size the board or a panel needs.

use std::{
    collections::HashMap,
    sync::{Arc, LazyLock, Mutex, PoisonError},
};

use resvg::{
    tiny_skia::{Pixmap, Transform},
    usvg::{Options, Tree},
};

use super::{figure, palette::Palette, pictures::PictureId, theme};
use crate::{
    content::{Appearance, Flux, Icon, PartyId, Sheet, Theme},
    scenario::format,
};

const GLYPHS: &str = include_str!("../../../assets/art/glyphs.svg");
const STENCILS: &str = include_str!("../../../assets/art/stencils.svg");
const TITLE: &str = include_str!("../../../assets/art/title.svg");
const SCENERY: [&str; 2] = [
    include_str!("../../../assets/art/nature.svg"),
    include_str!("../../../assets/art/buildings.svg"),
];
/// The side of the square that every drawing is made in, round the origin.
const CANVAS: f32 = 128.0;

/// Zooming asks for each drawing at many sizes, and reading it costs more than drawing it.
static PARSED: LazyLock<Mutex<HashMap<Art, Arc<Tree>>>> = LazyLock::new(Mutex::default);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Art {
    /// In the colours of `theme`. Its id is `name`, or else `name-variant`.
    Scenery {
        name: &'static str,
        variant: Option<u8>,
        theme: Theme,
    },
    Icon(Icon),
    /// `None` stands for any type.
    Die(Option<Flux>),
    /// A white shape, by its id.
    Glyph(&'static str),
    /// The same, of those that only the board uses.
    Stencil(&'static str),
    Figure(Appearance),
    Portrait(Appearance),
    Picture(PictureId),
    /// The menu's banner.
    Title,
}

fn sign_of(flux: Flux) -> &'static str {
    match flux {
        Flux::Ivris => "flame",
        Flux::Wava => "drop",
        Flux::Voltik => "bolt",
        Flux::Fenil => "peaks",
        Flux::Nirum => "moon",
        Flux::Lumir => "spark",
    }
}

impl Art {
    pub fn flux(flux: Flux) -> Self {
        Self::Glyph(sign_of(flux))
    }

    pub fn side(party: PartyId) -> Self {
        Self::Glyph(["side-0", "side-1", "side-2", "side-3", "side-4", "side-5"][party.index() % 6])
    }

    /// The side's shape as a ring for a figure to stand in.
    pub fn base(party: PartyId) -> Self {
        Self::Stencil(
            ["base-0", "base-1", "base-2", "base-3", "base-4", "base-5"][party.index() % 6],
        )
    }

    pub fn figure(sheet: &Sheet) -> Self {
        Self::Figure(Appearance::of(sheet)).unless(sheet.picture.as_deref())
    }

    pub fn portrait(sheet: &Sheet) -> Self {
        Self::Portrait(Appearance::of(sheet)).unless(sheet.picture.as_deref())
    }

    pub fn written_figure(name: &str, sheet: &format::Sheet) -> Self {
        Self::Figure(sheet.appearance(name)).unless(sheet.picture.as_deref())
    }

    pub fn written_portrait(name: &str, sheet: &format::Sheet) -> Self {
        Self::Portrait(sheet.appearance(name)).unless(sheet.picture.as_deref())
    }

    /// Our drawing stands in for a picture that isn't there.
    fn unless(self, picture: Option<&str>) -> Self {
        picture.and_then(PictureId::of).map_or(self, Self::Picture)
    }

    /// The most pixels across that it can make use of. What is blurred needs few.
    pub fn most_pixels(self) -> u32 {
        match self {
            Self::Stencil("glow" | "shadow" | "vignette" | "fade") => 128,
            _ => 768,
        }
    }

    fn svg(self) -> String {
        let white = |file: &str, id: &str| {
            file.replace("</svg>", &format!(r##"<use href="#{id}" fill="#fff"/></svg>"##))
        };
        let alone = |elements: String| {
            format!(
                r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="-64 -64 128 128">{elements}</svg>"#
            )
        };
        match self {
            Self::Glyph(id) => white(GLYPHS, id),
            Self::Stencil(id) => white(STENCILS, id),
            Self::Icon(icon) => white(GLYPHS, &format!("{icon:?}").to_lowercase()),
            Self::Die(flux) => {
                let face = flux.map_or("#808999".to_owned(), |flux| theme::flux(flux).to_hex());
                let (sign, ink) = (flux.map_or("any", sign_of), theme::BACKDROP.to_hex());
                let die = format!(
                    r##"<rect x="-64" y="-64" width="128" height="128" rx="28" fill="{face}"/>
                    <use href="#{sign}" fill="{ink}" transform="scale(.7)"/></svg>"##
                );
                GLYPHS.replace("</svg>", &die)
            }
            Self::Scenery { name, variant, theme } => {
                let id = variant.map_or(name.to_owned(), |variant| format!("{name}-{variant}"));
                let file = SCENERY.into_iter().find(|file| file.contains(&format!("id=\"{id}\"")));
                let mut svg = white(file.unwrap_or(SCENERY[0]), &id);
                for (name, colour) in Palette::of(theme).variables() {
                    svg = svg.replace(&format!("var(--{name})"), &colour.to_hex());
                }
                svg
            }
            Self::Figure(appearance) => alone(figure::svg(appearance)),
            Self::Portrait(appearance) => alone(figure::portrait_svg(appearance)),
            Self::Title => TITLE.to_owned(),
            Self::Picture(_) => alone(String::new()),
        }
    }

    /// A square of `pixels` a side, with premultiplied alpha.
    pub fn raster(self, pixels: u32) -> Pixmap {
        let pixels = pixels.clamp(1, 1_024);
        if let Self::Picture(id) = self {
            return id.raster(pixels);
        }
        let parse = || Tree::from_str(&self.svg(), &Options::default()).map(Arc::new);
        let mut parsed = PARSED.lock().unwrap_or_else(PoisonError::into_inner);
        let tree = parsed.entry(self).or_insert_with(|| parse().expect("a test draws all the art"));
        let tree = Arc::clone(tree);
        drop(parsed);
        let mut pixmap = Pixmap::new(pixels, pixels).expect("the size is above 0");
        let scale = pixels as f32 / CANVAS;
        resvg::render(&tree, Transform::from_scale(scale, scale), &mut pixmap.as_mut());
        pixmap
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::content::keywords;

    #[test]
    fn every_icon_flux_and_side_has_a_drawing_of_its_own() {
        let all = (keywords().into_iter().map(Art::Icon))
            .chain(Flux::ALL.into_iter().skip(1).map(Art::flux))
            .chain(Flux::ALL.map(Some).into_iter().chain([None]).map(Art::Die))
            .chain((0..6).flat_map(|party| [Art::side(PartyId(party)), Art::base(PartyId(party))]));
        let mut seen = std::collections::HashSet::from([vec![0; 32 * 32 * 4]]);
        for art in all {
            assert!(seen.insert(art.raster(32).take()), "{art:?} is blank or a twin");
        }
    }
}
