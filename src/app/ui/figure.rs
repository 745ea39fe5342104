//! Puts a figure together from the parts in `assets/art/figures`, and inks and shades it.

use std::{
    collections::{HashMap, HashSet},
    sync::LazyLock,
};

use bevy_egui::egui::Color32;
use resvg::usvg::roxmltree::{Document, Node};

use super::palette::{INK, hex};
use crate::content::{
    Appearance,
    appearance::{Back, Colour, Hat, Held},
};

const SOURCES: [&str; 7] = [
    include_str!("../../../assets/art/figures/bodies.svg"),
    include_str!("../../../assets/art/figures/beasts.svg"),
    include_str!("../../../assets/art/figures/monsters.svg"),
    include_str!("../../../assets/art/figures/heads.svg"),
    include_str!("../../../assets/art/figures/hats.svg"),
    include_str!("../../../assets/art/figures/gear.svg"),
    include_str!("../../../assets/art/figures/backs.svg"),
];
const SHADE: &str = "#2a1650";
/// The stroke that gives the whole figure its outline, half of which shows.
const OUTLINE: f32 = 5.6;

type Element = Node<'static, 'static>;

/// SVG elements that draw the figure between -64 and 64, facing right, with its feet at (0, 56).
/// An id in them always means the same thing, so a page may repeat it.
pub fn svg(appearance: Appearance) -> String {
    // The margin is for tall hats and long weapons.
    let figure = Drawing::of(appearance).finished();
    format!(r#"<g transform="translate(0 56) scale(.92) translate(0 -56)">{figure}</g>"#)
}

/// Likewise, its head and shoulders in a rounded square.
pub fn portrait_svg(appearance: Appearance) -> String {
    let crop = part(&id("body", appearance.body)).attribute("data-portrait").unwrap_or_default();
    let crop: Vec<f32> = crop.split(' ').filter_map(|number| number.parse().ok()).collect();
    let [x, y, side] = crop[..].try_into().expect("a test draws every body's portrait");
    let tint = colour(appearance.main).lerp_to_gamma(colour(appearance.glow), 0.3);
    let ground = css(tint.lerp_to_gamma(INK, 0.55));
    let disc = css(tint.lerp_to_gamma(Color32::WHITE, 0.2).lerp_to_gamma(INK, 0.25));
    let square = r#"<rect x="-64" y="-64" width="128" height="128" rx="18""#;
    let zoom = format!("scale({}) translate({} {})", 128.0 / side, -x, -y);
    let figure = Drawing::of(appearance).finished();
    format!(
        r#"<clipPath id="portrait">{square}/></clipPath>{square} fill="{ground}"/>
        <g clip-path="url(#portrait)"><circle r="58" fill="{disc}"/>
        <g transform="{zoom}">{figure}</g></g>"#
    )
}

/// The names of the fields, such as `off-hand` and `hair`, that make a difference to this figure.
pub fn fields_shown(appearance: Appearance) -> HashSet<&'static str> {
    Drawing::of(appearance).fields
}

pub fn colour(colour: Colour) -> Color32 {
    hex(match colour {
        Colour::Crimson => 0xc93a42,
        Colour::Scarlet => 0xe8553a,
        Colour::Orange => 0xf58a30,
        Colour::Gold => 0xf2bd42,
        Colour::Yellow => 0xffe45e,
        Colour::Lime => 0xa8d94e,
        Colour::Moss => 0x7d9c3e,
        Colour::Green => 0x3f9a58,
        Colour::Teal => 0x2fa39c,
        Colour::Mint => 0x8ff0cf,
        Colour::Sky => 0x86d3f7,
        Colour::Blue => 0x3f82d8,
        Colour::Navy => 0x3b529e,
        Colour::Violet => 0x7c4fc4,
        Colour::Lilac => 0xc9a2ff,
        Colour::Plum => 0x7d3a75,
        Colour::Rose => 0xee86a8,
        Colour::White => 0xf6f3ee,
        Colour::Bone => 0xe9dcbc,
        Colour::Silver => 0xbcc6d6,
        Colour::Grey => 0x8a8b9c,
        Colour::Slate => 0x66718d,
        Colour::Black => 0x453d5e,
        Colour::Peat => 0x7a6240,
        Colour::Brown => 0x8d5a38,
        Colour::Rust => 0xb25a31,
        Colour::Sand => 0xd3b074,
        Colour::Fair => 0xfad3b0,
        Colour::Tan => 0xdda271,
        Colour::Umber => 0x9a6240,
    })
}

/// A colour that is the same on every figure.
fn material(name: &str) -> Color32 {
    hex(match name {
        "ink" => return INK,
        "dark" => 0x3d3552,
        "white" => 0xfbf8f2,
        "bone" => 0xefe3c4,
        "steel" => 0xc9d3e2,
        "iron" => 0x76809a,
        "stone" => 0x9b9aa6,
        "gold" => 0xf4c148,
        "wood" => 0x9a6a3e,
        "leather" => 0x74492f,
        "leaf" => 0x6db04a,
        "red" => 0xdc4448,
        "fire" => 0xff7d2e,
        "spark" => 0xffe066,
        "sky" => 0xa9e2fa,
        _ => unreachable!("a test draws every part, and none is painted {name}"),
    })
}

fn css(colour: Color32) -> String {
    format!("#{:02x}{:02x}{:02x}", colour.r(), colour.g(), colour.b())
}

fn id(kind: &str, keyword: impl Into<&'static str>) -> String {
    format!("{kind}-{}", keyword.into().to_lowercase())
}

fn part(id: &str) -> Element {
    static FILES: LazyLock<[Document<'static>; SOURCES.len()]> =
        LazyLock::new(|| SOURCES.map(|text| Document::parse(text).expect("a test reads them")));
    static PARTS: LazyLock<HashMap<&str, Element>> = LazyLock::new(|| {
        let groups = FILES.iter().flat_map(|file| file.root_element().children());
        groups.filter_map(|group| Some((group.attribute("id")?, group))).collect()
    });
    *PARTS.get(id).expect("a test draws every part")
}

/// A figure in two layers, so that its outline is heavier than the lines within it.
struct Drawing {
    appearance: Appearance,
    silhouette: String,
    front: String,
    fields: HashSet<&'static str>,
}

impl Drawing {
    fn of(appearance: Appearance) -> Self {
        let mut drawing = Self {
            appearance,
            silhouette: String::new(),
            front: String::new(),
            fields: HashSet::new(),
        };
        drawing.add(part(&id("body", appearance.body)));
        drawing
    }

    fn finished(self) -> String {
        let Self { silhouette, front, .. } = self;
        let ink = css(INK);
        format!(
            r#"<g stroke-linejoin="round" stroke-linecap="round">
            <g fill="{ink}" stroke="{ink}">{silhouette}</g>{front}</g>"#
        )
    }

    fn add(&mut self, element: Element) {
        let transform = element.attribute("transform");
        if let Some(transform) = transform {
            self.add_to_both(&format!(r#"<g transform="{transform}">"#));
        }
        if let Some(class) = element.attribute("class") {
            self.add_shape(element, class);
        } else if let Some(wanted) = element.attribute("href") {
            let filling = self.filling(wanted.trim_start_matches('#'));
            filling.into_iter().for_each(|id| self.add(part(&id)));
        }
        element.children().filter(Node::is_element).for_each(|child| self.add(child));
        if transform.is_some() {
            self.add_to_both("</g>");
        }
    }

    fn add_to_both(&mut self, markup: &str) {
        self.silhouette += markup;
        self.front += markup;
    }

    /// The id of the part that goes where a drawing asks for `wanted`.
    fn filling(&mut self, wanted: &'static str) -> Option<String> {
        let Appearance { head, hat, hand, off_hand, back, .. } = self.appearance;
        let held = |held| if held == Held::Empty { "fist".to_owned() } else { id("gear", held) };
        let chosen = match wanted {
            "head" => Some(id("head", head)),
            "hat" => (hat != Hat::Bare).then(|| id("hat", hat)),
            "hand" => Some(held(hand)),
            "off-hand" => Some(held(off_hand)),
            "back" => (back != Back::Bare).then(|| id("back", back)),
            _ => return Some(wanted.to_owned()),
        };
        self.fields.insert(wanted);
        chosen
    }

    fn paint(&mut self, name: &'static str) -> Color32 {
        let chosen = match name {
            "main" => self.appearance.main,
            "trim" => self.appearance.trim,
            "skin" => self.appearance.skin,
            "hair" => self.appearance.hair,
            "glow" => self.appearance.glow,
            _ => return material(name),
        };
        self.fields.insert(name);
        colour(chosen)
    }

    fn add_shape(&mut self, element: Element, class: &'static str) {
        let (style, paint) = class.split_once(' ').unwrap_or((class, "ink"));
        let paint = css(self.paint(paint));
        let ink = css(INK);
        let width = element.attribute("stroke-width").and_then(|it| it.parse().ok()).unwrap_or(0.0);
        let geometry: String = (element.attributes())
            .filter(|it| !["class", "transform", "stroke-width"].contains(&it.name()))
            .map(|it| format!(r#" {}="{}""#, it.name(), it.value()))
            .collect();
        // The element, still open for its paint.
        let shape = format!("<{}{geometry}", element.tag_name().name());
        let stroked = |paint: &str, width: f32| {
            format!(r#"{shape} fill="none" stroke="{paint}" stroke-width="{width}""#)
        };
        let outline = format!(r#"{shape} stroke-width="{OUTLINE}"/>"#);
        match style {
            "solid" => {
                // The shape lies over its own shadow, shifted towards the light.
                let clip = format!("figure-{:08x}", crc32fast::hash(shape.as_bytes()));
                let highlight = stroked("#fff8e0", 2.0);
                let edge = stroked(&ink, 1.9);
                self.silhouette += &outline;
                self.front += &format!(
                    r#"<clipPath id="{clip}">{shape}/></clipPath>{shape} fill="{paint}"/>
                    {shape} fill="{SHADE}" fill-opacity=".3"/><g clip-path="url(#{clip})">
                    {shape} fill="{paint}" transform="translate(-2.5 -4)"/>
                    {highlight} stroke-opacity=".36" transform="translate(1.2 2)"/></g>{edge}/>"#
                );
            }
            "flat" => {
                self.silhouette += &outline;
                self.front +=
                    &format!(r#"{shape} fill="{paint}" stroke="{ink}" stroke-width="1.6"/>"#);
            }
            "rod" => {
                self.silhouette += &format!("{}/>", stroked(&ink, width + OUTLINE));
                self.front +=
                    &format!("{}/>{}/>", stroked(&ink, width + 3.4), stroked(&paint, width));
                if width >= 4.0 {
                    let shadow = stroked(SHADE, width * 0.36);
                    let shift = width * 0.22;
                    self.front += &format!(
                        r#"{shadow} stroke-opacity=".28" transform="translate({shift} {shift})"/>"#
                    );
                }
            }
            "halo" => {
                let fade = paint.replace('#', "halo-");
                self.silhouette += &format!(
                    r#"<radialGradient id="{fade}">
                    <stop offset=".45" stop-color="{paint}" stop-opacity=".55"/>
                    <stop offset="1" stop-color="{paint}" stop-opacity="0"/></radialGradient>
                    {shape} stroke="none" fill="url(#{fade})"/>"#
                );
            }
            "line" => self.front += &format!("{}/>", stroked(&paint, width)),
            "mark" => self.front += &format!(r#"{shape} fill="{paint}"/>"#),
            _ => unreachable!("a test draws every part, and none has the style {style}"),
        }
    }
}

#[cfg(test)]
mod tests {
    use resvg::tiny_skia::Pixmap;
    use strum::VariantArray;

    use super::*;
    use crate::{
        app::ui::art::Art,
        content::appearance::{Body, Head},
        scenario::built_in_figures,
    };

    const PIXELS: u32 = 48;

    fn assert_all_differ(all: impl Iterator<Item = Art>) {
        let mut seen = HashSet::from([Pixmap::new(PIXELS, PIXELS).unwrap().take()]);
        for art in all {
            assert!(seen.insert(art.raster(PIXELS).take()), "{art:?} is blank or a twin");
        }
    }

    fn each<T: VariantArray + Copy>(
        with: impl Fn(T) -> Appearance,
    ) -> impl Iterator<Item = Appearance> {
        T::VARIANTS.iter().map(move |&part| with(part))
    }

    #[test]
    fn every_part_and_colour_draws_something_of_its_own() {
        let plain = Appearance::default();
        let bodies = || each::<Body>(|body| Appearance { body, ..plain });
        assert_all_differ(bodies().map(Art::Figure).chain(bodies().map(Art::Portrait)));
        assert_all_differ(each::<Head>(|head| Appearance { head, ..plain }).map(Art::Figure));
        assert_all_differ(each(|hat| Appearance { hat, ..plain }).map(Art::Figure));
        assert_all_differ(each(|hand| Appearance { hand, ..plain }).map(Art::Figure));
        assert_all_differ(each(|back| Appearance { back, ..plain }).map(Art::Figure));
        assert_all_differ(each(|main| Appearance { main, ..plain }).map(Art::Figure));
    }

    #[test]
    fn no_two_built_in_figures_or_portraits_are_alike_and_no_figure_is_cut_off() {
        let all = || built_in_figures().iter().map(|&(_, appearance)| appearance);
        assert_all_differ(all().map(Art::Figure).chain(all().map(Art::Portrait)));
        for (name, appearance) in built_in_figures() {
            let picture = Art::Figure(*appearance).raster(128);
            let mut edge = (0..128).flat_map(|at| [(at, 0), (0, at), (127, at), (at, 127)]);
            assert!(edge.all(|(x, y)| picture.pixel(x, y).unwrap().alpha() < 255), "{name}");
        }
    }

    #[test]
    fn a_body_shows_only_the_fields_that_it_has_a_place_for() {
        let wolf = fields_shown(Appearance { body: Body::Wolf, ..Appearance::default() });
        assert_eq!(wolf, HashSet::from(["hat", "main", "trim", "glow"]));
        let person = fields_shown(Appearance::default());
        assert!(["head", "hand", "off-hand", "back", "hair"].iter().all(|it| person.contains(it)));
    }
}
