//! The one scene: a site, its marks and its figures, put together and painted. A battle, the
//! players' window, the editor, a preview and an export each fill in a [`Tableau`].

use std::{borrow::Cow, sync::Arc};

use bevy_egui::egui::{Color32, Id, Painter, Rect, Shape, Vec2};

use super::{
    Viewport,
    animation::Pose,
    centre_of,
    drawing::{Depth, Drawing, Layer, Piece, Stamp},
    figures::{self, Likeness},
    marks::Marks,
    pools::Pool,
    scenery, shapes,
    site::{Ground, Site},
    tracing, underlay,
    weather::Weather,
};
use crate::{
    app::ui::{ambient, art::Art, palette::Palette},
    battle::{Battle, Unit},
    board::{Board, Hex},
    content::{Look, MapPicture, Setup, Theme},
    projection::Sight,
};

/// The zoom from which there is room for badges and numbers.
pub const CLOSE: f32 = 15.0;

pub struct Tableau<'a> {
    pub site: Arc<Site>,
    /// With one, the site is only traced over it.
    pub picture: Option<MapPicture>,
    pub marks: Marks,
    pub figures: Vec<(Cow<'a, Likeness>, Pose)>,
    /// Each prop that has HP, with the share of them that is left.
    pub props: Vec<(Hex, f32)>,
}

/// What a window keeps of the site that it painted last, since a site seldom changes.
#[derive(Clone)]
struct Kept {
    site: Arc<Site>,
    is_traced: bool,
    pieces: Arc<Vec<(Depth, Piece)>>,
    weather: Arc<Weather>,
    /// With the viewport and the clip rectangle that they were made for.
    shapes: Option<(Viewport, Rect, Arc<Vec<Shape>>)>,
}

impl Kept {
    fn new(site: &Arc<Site>, is_traced: bool) -> Self {
        Self {
            site: Arc::clone(site),
            is_traced,
            pieces: Arc::new(still_life(site, is_traced)),
            weather: Arc::new(Weather::of(site)),
            shapes: None,
        }
    }
}

/// All of `site` that stands still: our own scenery, or its tracing over a picture.
pub(super) fn still_life(site: &Site, is_traced: bool) -> Vec<(Depth, Piece)> {
    if is_traced { tracing::of(site) } else { scenery::of(site) }
}

impl Tableau<'_> {
    /// A map with nobody on it.
    pub fn of_map(setup: &Setup, board: &Board, sight: impl Fn(Hex) -> Sight) -> Self {
        Self {
            site: Arc::new(Site::of(setup, board, &sight)),
            picture: setup.picture.clone(),
            marks: Marks::of_places(setup, board, sight),
            figures: Vec::new(),
            props: Vec::new(),
        }
    }

    /// A battle that stands still.
    pub fn of(battle: &Battle, sight: impl Fn(Hex) -> Sight) -> Self {
        let standing = battle.units().iter().filter(|unit| unit.is_on_board());
        let figure = |unit| (Cow::Owned(Likeness::of(battle, unit)), Pose::of(battle, unit));
        let map = Self::of_map(battle.setup(), battle.board(), sight);
        Self { figures: standing.map(figure).collect(), ..map }
    }

    /// All but the scenery, as far as it lies within `seen`.
    pub(super) fn draw(&self, weather: &Weather, seen: Rect, seconds: f32, zoom: f32) -> Drawing {
        let mut drawing = Drawing::default();
        let is_close = zoom >= CLOSE;
        weather.draw(&mut drawing, seen, seconds, is_close);
        self.marks.draw(&mut drawing);
        for (likeness, pose) in &self.figures {
            if seen.expand(3.0).contains(pose.place) {
                likeness.draw(&mut drawing, pose, seconds, is_close);
            }
        }
        for &(hex, share) in &self.props {
            figures::draw_prop_bar(&mut drawing, centre_of(hex), share);
        }
        drawing
    }

    /// Fills all that `painter` doesn't clip.
    pub fn paint(&self, painter: &Painter, viewport: Viewport) {
        let clip = painter.clip_rect();
        let is_traced = self.picture.as_ref().is_some_and(|picture| {
            painter.rect_filled(clip, 0.0, Palette::of(self.site.theme).night);
            underlay::paint(painter, picture, viewport, self.site.bounds(), Color32::WHITE)
        });
        // Two boards can show at once, such as the editor's and a study's in a dialog over it.
        let id = Id::new(("site", painter.layer_id()));
        let kept = painter.ctx().data(|data| data.get_temp::<Kept>(id));
        let mut kept = kept
            .filter(|kept| Arc::ptr_eq(&kept.site, &self.site) || kept.site == self.site)
            .filter(|kept| kept.is_traced == is_traced)
            .unwrap_or_else(|| Kept::new(&self.site, is_traced));
        kept.site = Arc::clone(&self.site);
        kept.shapes.take_if(|made| (made.0, made.1) != (viewport, clip));
        let (.., still) = kept.shapes.get_or_insert_with(|| {
            (viewport, clip, Arc::new(shapes::of(painter, &kept.pieces, viewport)))
        });
        painter.extend(still.iter().cloned());

        let seen = viewport.seen(clip);
        let seconds = ambient::seconds(painter.ctx());
        let mut drawing = self.draw(&kept.weather, seen, seconds, viewport.zoom);
        if viewport.zoom >= CLOSE {
            kept.weather.draw_motes(&mut drawing, seen, seconds);
        }
        let night = Color32::from_black_alpha(110);
        let vignette = Stamp { size: seen.size(), ..Stamp::at(seen.center(), 1.0).tinted(night) };
        drawing.stamp((Layer::Marks, -1), Art::Stencil("vignette"), vignette);
        paint_drawing(painter, drawing, viewport);
        painter.ctx().data_mut(|data| data.insert_temp(id, kept));
    }
}

pub(super) fn paint_drawing(painter: &Painter, drawing: Drawing, viewport: Viewport) {
    painter.extend(shapes::of(painter, &drawing.finish(), viewport));
}

/// A faint copy of `unit` on `hex`, where an order would take it.
pub fn paint_ghost(painter: &Painter, battle: &Battle, unit: &Unit, hex: Hex, viewport: Viewport) {
    let moved = Unit { hex, ..unit.clone() };
    let ghost = Likeness { is_faint: true, state: None, ..Likeness::of(battle, &moved) };
    let mut drawing = Drawing::default();
    ghost.draw(&mut drawing, &Pose::of(battle, &moved), 0.0, true);
    paint_drawing(painter, drawing, viewport);
}

/// One hex of `look`, filling `rect`.
pub fn paint_sample(painter: &Painter, look: Look, theme: Theme, rect: Rect) {
    let site = Site::new(theme, 1, vec![Ground::plain(look)]);
    let is_wide = Pool::at(&site, Hex::ZERO).is_some() || look == Look::Trees;
    let viewport = Viewport::showing(Hex::ZERO, rect, if is_wide { 2.6 } else { 2.4 });
    let painter = &painter.with_clip_rect(rect);
    let ground = if look == Look::Void { Color32::BLACK } else { Palette::of(theme).ground };
    painter.rect_filled(rect, rect.width() / 8.0, ground);
    painter.extend(shapes::of(painter, &scenery::sample(&site), viewport));
    let mut drawing = Drawing::default();
    let seen = Rect::from_center_size(centre_of(Hex::ZERO), Vec2::splat(2.0));
    Weather::of(&site).draw(&mut drawing, seen, 0.0, true);
    paint_drawing(painter, drawing, viewport);
}
