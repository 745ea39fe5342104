//! The players' replay: one page, with the board as SVG. Each thing is written once, with the frames
//! that it shows in, so the page grows only with what changes.

use std::{collections::HashMap, fmt::Write, sync::Arc};

use base64::{Engine, prelude::BASE64_STANDARD};
use bevy_egui::egui::{Color32, Rect, vec2};
use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::{extent, tinted, underlay::explored_jpeg};
use crate::{
    app::{
        scene::{
            Tableau, centre_of,
            drawing::{CORNERS, Depth, Layer, Piece, Stamp},
            figures::Likeness,
            site::Site,
            tableau::still_life,
            weather::Weather,
        },
        ui::{art::Art, map_image::Loading},
    },
    battle::Battle,
    content::MapPicture,
    host::{Follower, Host},
    projection::{Projection, Sight},
    record::Record,
    scenario::printable,
    words::{Line, Tone, describe},
};

const PAGE: &str = include_str!("../../../../assets/pages/players-replay.html");
/// The pixels for a hex's radius that the art is made for.
const ZOOM: f32 = 56.0;

/// One page made from the players' feed alone: pictures of the board, and their log.
pub fn players_replay(record: &Record) -> String {
    page_of_feed(record).expect("a feed that was made here can be followed")
}

fn page_of_feed(record: &Record) -> Result<String, String> {
    let mut follower = Follower::default();
    let mut updates = Host::new(record.clone()).news(record.terms.players()).into_iter();
    follower.follow(updates.next().unwrap_or_default())?;
    let mut latest = follower.projection()?;
    let start = latest.battle()?;
    // A feed has no picture, so it comes from the record, and is cut down to what was explored.
    let picture = record.terms.setup().picture.clone().map(|it| (Loading::of(&it.path), it));
    let picture = picture.filter(|(loading, _)| loading.wait().is_ok());
    let mut film = Film::new(extent(start.board()).expand2(vec2(0.6, 1.2)), picture);

    // How many lines of the log each frame comes after.
    let mut starts = vec![0];
    for update in updates {
        let told = follower.log().len();
        follower.follow(update)?;
        // A deed shares a frame with its arithmetic.
        let opens_frame = follower.caption().is_some_and(|caption| {
            !caption.revises && caption.lines.iter().any(|(tone, _)| *tone != Tone::Arithmetic)
        });
        if opens_frame {
            film.add(&latest)?;
            starts.push(told);
        }
        latest = follower.projection()?;
    }
    film.add(&latest)?;
    let ends = starts.iter().copied().skip(1).chain([follower.log().len()]);
    let lines = starts.iter().zip(ends).map(|(&start, end)| &follower.log()[start..end]);
    let name = printable(&start.setup().name);
    let page = html! {
        (DOCTYPE)
        meta charset="utf-8";
        title { (name) }
        (PreEscaped(PAGE))
        section #log {
            h2 { (name) }
            @for lines in lines {
                div {
                    @for Line { tone, text, .. } in lines {
                        p class=(format!("{tone:?}")) { (printable(text)) }
                    }
                }
            }
        }
        (film.finish())
    };
    Ok(page.into_string())
}

/// An SVG element, and its place in the order of drawing.
type Element = (Depth, String);

/// Elements, each with the frames that it shows in.
#[derive(Default)]
struct Reel {
    /// Those of the latest frame, each with its first frame.
    showing: HashMap<Element, usize>,
    /// Each with its first frame, and the first without it.
    gone: Vec<(Element, usize, usize)>,
}

impl Reel {
    fn show(&mut self, frame: usize, elements: Vec<Element>) {
        let mut before = std::mem::take(&mut self.showing);
        for element in elements {
            let first = before.remove(&element).unwrap_or(frame);
            self.showing.entry(element).or_insert(first);
        }
        self.gone.extend(before.into_iter().map(|(element, first)| (element, first, frame)));
    }
}

struct Film {
    seen: Rect,
    picture: Option<(Arc<Loading>, MapPicture)>,
    frames: usize,
    site: Option<Arc<Site>>,
    scenery: Reel,
    rest: Reel,
    /// Each raster's number, and the element that defines it.
    rasters: HashMap<(Art, Color32, u32), usize>,
    definitions: String,
}

impl Film {
    fn new(seen: Rect, picture: Option<(Arc<Loading>, MapPicture)>) -> Self {
        Self {
            seen,
            picture,
            frames: 0,
            site: None,
            scenery: Reel::default(),
            rest: Reel::default(),
            rasters: HashMap::new(),
            definitions: String::new(),
        }
    }

    fn add(&mut self, projection: &Projection) -> Result<(), String> {
        let battle = projection.battle()?;
        let sight = |hex| match battle.has_explored(projection.audience, hex) {
            true => Sight::InView,
            false => Sight::Unexplored,
        };
        let tableau = Tableau::of(&battle, sight);
        if self.site.as_ref() != Some(&tableau.site) {
            let elements = self.elements(&still_life(&tableau.site, self.picture.is_some()));
            self.scenery.show(self.frames, elements);
        }
        let pieces = tableau.draw(&Weather::of(&tableau.site), self.seen, 0.0, ZOOM).finish();
        let mut elements = self.elements(&pieces);
        elements.extend(names(&battle));
        self.rest.show(self.frames, elements);
        self.site = Some(tableau.site);
        self.frames += 1;
        Ok(())
    }

    fn elements(&mut self, pieces: &[(Depth, Piece)]) -> Vec<Element> {
        let mut elements = Vec::new();
        for (depth, piece) in pieces {
            let mut add = |markup: Markup| elements.push((*depth, markup.into_string()));
            match *piece {
                Piece::Stamps(art, ref stamps) => {
                    stamps.iter().filter_map(|stamp| self.stamp(art, stamp)).for_each(add);
                }
                // Row by row, so that a step into the fog rewrites little of it.
                Piece::Patch(ref hexes, colour) => {
                    for row in hexes.chunk_by(|one, next| one.y == next.y) {
                        let mut path = String::new();
                        let centres = row.iter().map(|&hex| centre_of(hex));
                        for centre in centres.filter(|&at| self.seen.expand(1.0).contains(at)) {
                            path.push('M');
                            for corner in CORNERS.map(|corner| centre + corner) {
                                _ = write!(path, "{:.2} {:.2} ", corner.x, corner.y);
                            }
                        }
                        if !path.is_empty() {
                            add(html! { path d=(path) fill=(colour.to_hex()) {} });
                        }
                    }
                }
                Piece::Plate { rect, rounding, colour } if rect.intersects(self.seen) => {
                    let rect = rect.intersect(self.seen);
                    add(html! {
                        rect x=(short(rect.left())) y=(short(rect.top())) width=(short(rect.width()))
                            height=(short(rect.height())) rx=(short(rounding)) fill=(colour.to_hex()) {}
                    });
                }
                Piece::Plate { .. } => {}
                // Browsers have a least font size, so text is set large and scaled down.
                Piece::Number { centre, height, value, colour } => {
                    let place = format!(
                        "translate({:.2} {:.2})scale({})",
                        centre.x,
                        centre.y,
                        height / 20.0
                    );
                    add(html! { text transform=(place) fill=(colour.to_hex()) { (value) } });
                }
            }
        }
        elements
    }

    fn stamp(&mut self, art: Art, stamp: &Stamp) -> Option<Markup> {
        let side = stamp.size.abs().max_elem();
        if !self.seen.expand(0.75 * side).contains(stamp.centre) {
            return None;
        }
        // One raster serves for every opacity of a colour.
        let opacity = if stamp.tint.is_additive() { 255 } else { stamp.tint.a() };
        let tint = if stamp.tint.is_additive() { stamp.tint } else { stamp.tint.to_opaque() };
        let [red, green, blue, alpha] = tint.to_array();
        let tint = Color32::from_rgba_premultiplied(red | 3, green | 3, blue | 3, alpha);
        let pixels = ((side * ZOOM) as u32).next_multiple_of(32).clamp(32, 160);
        let fresh = self.rasters.len();
        let number = *self.rasters.entry((art, tint, pixels)).or_insert_with(|| {
            let png = tinted(art, tint, pixels).encode_png().unwrap_or_default();
            let source = format!("data:image/png;base64,{}", BASE64_STANDARD.encode(png));
            let image = html! { image id={ "a" (fresh) } width="1" height="1" href=(source) {} };
            self.definitions.push_str(&image.into_string());
            fresh
        });
        let [corner, right, _, below] = stamp.corners();
        let matrix = [right - corner, below - corner, corner.to_vec2()];
        let matrix = matrix.map(|pair| format!("{:.2} {:.2}", pair.x, pair.y)).join(" ");
        Some(html! {
            use href={ "#a" (number) } transform={ "matrix(" (matrix) ")" }
                opacity=[(opacity < 255).then(|| short(f32::from(opacity) / 255.0))]
                class=[stamp.tint.is_additive().then_some("light")] {}
        })
    }

    /// What is explored stays so, and the last frame has the most. Fog covers it in the others.
    fn underlay(&self) -> Option<String> {
        let (loading, picture) = self.picture.as_ref()?;
        let jpeg =
            explored_jpeg(self.site.as_ref()?, picture, loading.wait().ok()?, self.seen, ZOOM)?;
        Some(format!("data:image/jpeg;base64,{}", BASE64_STANDARD.encode(jpeg)))
    }

    fn finish(self) -> Markup {
        let underlay = self.underlay();
        let Rect { min, max } = self.seen;
        let mut all = Vec::new();
        for reel in [self.scenery, self.rest] {
            all.extend(reel.gone);
            all.extend(reel.showing.into_iter().map(|(it, first)| (it, first, self.frames)));
        }
        all.sort();
        html! {
            svg #board viewBox=(format!("{} {} {} {}", min.x, min.y, max.x - min.x, max.y - min.y)) {
                defs {
                    (PreEscaped(self.definitions))
                    clipPath #seen { rect x=(min.x) y=(min.y) width=(max.x - min.x) height=(max.y - min.y) {} }
                }
                g clip-path="url(#seen)" {
                    @if let Some(source) = underlay {
                        image x=(min.x) y=(min.y) width=(max.x - min.x) height=(max.y - min.y)
                            preserveAspectRatio="none" href=(source) {}
                    }
                    @for ((_, markup), first, end) in all {
                        @if (first, end) == (0, self.frames) {
                            (PreEscaped(markup))
                        } @else {
                            g data-first=(first) data-end=(end) { (PreEscaped(markup)) }
                        }
                    }
                }
            }
        }
    }
}

fn short(number: f32) -> String {
    format!("{number:.2}")
}

/// A clear rectangle over each unit, which gives its name to the pointer.
fn names(battle: &Battle) -> impl Iterator<Item = Element> {
    battle.units().iter().filter(|unit| unit.is_on_board()).map(|unit| {
        let room = Likeness::of(battle, unit).room(centre_of(unit.hex));
        let markup = html! {
            rect .name x=(short(room.left())) y=(short(room.top())) width=(short(room.width()))
                height=(short(room.height())) {
                title { (printable(&battle.name(unit.id))) ": " (describe::health(battle, unit).label) }
            }
        };
        ((Layer::Effects, 0), markup.into_string())
    })
}
