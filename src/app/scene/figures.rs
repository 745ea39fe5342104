//! A unit on the board: its figure on a base, and the plate under it that says how it fares.

use std::f32::consts::TAU;

use bevy::prelude::Component;
use bevy_egui::egui::{Color32, Pos2, Rect, Vec2, emath::Rot2, vec2};

use super::{
    animation::Pose,
    drawing::{Drawing, Layer, Piece, Stamp, light},
    mirror::Timeslots,
    scenery::LEDGE_HEIGHT,
};
use crate::{
    app::ui::{art::Art, palette::INK, theme},
    battle::{Battle, Tenure, Unit},
    content::{Flux, FluxPool, Icon, PartyId, Theme},
    words::describe,
};

/// The side of a person's art, in hex radii.
const SIZE: f32 = 1.98;
/// Where a figure stands, from its hex's centre, and how far below its art's centre that is.
const FEET: Vec2 = vec2(0.0, 0.36);
const FEET_IN_ART: f32 = 56.0 / 128.0;
const BAR: Vec2 = vec2(0.94, 0.32);
const BELOW_FEET: Vec2 = vec2(0.0, 0.3);
/// From an end of the bar to the lowest badge on that side. Any lower, and it would cover the face
/// of whoever stands in front.
const TO_BADGE: Vec2 = vec2(0.17, -0.5);
const MOST_PIPS: u32 = 6;
const MOST_BADGES: usize = 3;

/// All that the board shows of a unit, but for where it is.
#[derive(Component, Clone, Debug, PartialEq)]
pub struct Likeness {
    pub party: PartyId,
    /// A figure, or a picture to put on an easel.
    pub art: Art,
    pub types: Vec<Flux>,
    /// It is concealed, or not there yet.
    pub is_faint: bool,
    pub is_raised: bool,
    /// `None` for a unit that is in no battle.
    pub state: Option<State>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct State {
    /// These two are shares of its full HP.
    health: f32,
    shield: f32,
    /// `None` where the audience knows them only roughly.
    hp: Option<u32>,
    /// What tells "Wolf 1" from "Wolf 2".
    number: Option<u32>,
    timeslots: Timeslots,
    stored: FluxPool,
    /// Each with whether it is harmful.
    statuses: Vec<(Icon, bool)>,
    /// The colour of the Concord that it holds.
    concord: Option<Color32>,
}

impl Likeness {
    pub fn new(party: PartyId, art: Art) -> Self {
        Self { party, art, types: Vec::new(), is_faint: false, is_raised: false, state: None }
    }

    pub fn of(battle: &Battle, unit: &Unit) -> Self {
        let sheet = battle.sheet(unit);
        let content = battle.content();
        let health = describe::health(battle, unit);
        let held = unit.profile.statuses.iter();
        let held =
            held.filter(|held| held.tenure == Tenure::Aura || unit.status(held.status).is_some());
        let statuses = held.map(|held| &content[held.status]);
        let state = State {
            health: health.share,
            shield: match unit.shield {
                0 => 0.0,
                shield => (shield as f32 / sheet.hp as f32).clamp(0.15, 1.0),
            },
            hp: health.exact,
            number: battle.name(unit.id).rsplit(' ').next().and_then(|last| last.parse().ok()),
            timeslots: Timeslots::of(battle, unit),
            stored: if unit.turn.is_none() { unit.flux } else { FluxPool::default() },
            statuses: statuses.map(|status| (status.icon, status.is_harmful())).collect(),
            concord: unit
                .concord
                .map(|held| content[held.action].flux().map_or(theme::TEXT, theme::flux)),
        };
        Self {
            types: sheet.flux.clone(),
            is_faint: unit.concealed,
            is_raised: battle.terrain_at(unit.hex).is_some_and(|terrain| terrain.situation > 0),
            state: Some(state),
            ..Self::new(unit.party, Art::figure(sheet))
        }
    }

    pub fn is_down(&self) -> bool {
        self.state.as_ref().is_some_and(|state| state.health == 0.0)
    }

    fn stature(&self) -> f32 {
        if let Art::Figure(appearance) = self.art { appearance.stature() } else { 1.0 }
    }

    fn feet(&self, place: Pos2) -> Pos2 {
        place + FEET - vec2(0.0, if self.is_raised { LEDGE_HEIGHT } else { 0.0 })
    }

    /// What it covers of the board at `place`, with its plate.
    pub fn room(&self, place: Pos2) -> Rect {
        room(self.feet(place), self.stature())
    }

    /// Where its HP are written at `place`.
    pub fn plate(&self, place: Pos2) -> Rect {
        bar_at(self.feet(place), self.girth())
    }

    fn girth(&self) -> f32 {
        0.5 + 0.5 * self.stature()
    }

    /// `seconds` makes it breathe. From afar, without `is_close`, its plate is only a bar.
    pub fn draw(&self, drawing: &mut Drawing, pose: &Pose, seconds: f32, is_close: bool) {
        let feet = self.feet(pose.place);
        let is_up = !self.is_down();
        let opacity = if self.is_faint { 0.5 } else { 1.0 - 0.4 * pose.lying };
        let girth = pose.size * self.girth();
        let flat = |size: f32| Stamp::at(feet, size * girth).stretched(1.0, 0.5);
        if is_close {
            let shadow = flat(1.5).tinted(Color32::BLACK.gamma_multiply(0.45 * opacity));
            drawing.stamp((Layer::Bases, 0), Art::Stencil("shadow"), shadow);
        }
        if is_up {
            let base = flat(1.4).tinted(theme::side(self.party).gamma_multiply(opacity));
            drawing.stamp((Layer::Bases, 1), Art::base(self.party), base);
        }
        // Those who are down lie under all who stand. From afar, nobody hides anybody.
        let row = if is_close { 4 * (8.0 * pose.place.y) as i32 } else { 0 };
        let (order, seconds) = if is_up { (row, seconds) } else { (i32::MIN / 2, 0.0) };
        self.draw_body(drawing, pose, (feet, order), opacity, seconds);
        let Some(state) = self.state.as_ref().filter(|_| is_up && pose.size > 0.6) else { return };
        if let Some(colour) = state.concord {
            let circle = flat(2.1).tinted(colour);
            drawing.stamp((Layer::Bases, 2), Art::base(PartyId(5)), circle);
        }
        let bar = bar_at(feet, girth);
        state.draw_bar(drawing, bar, self.party, is_close);
        if is_close {
            state.draw_counters(drawing, bar);
            self.draw_badges(drawing, state, bar);
        }
    }

    fn draw_body(
        &self,
        drawing: &mut Drawing,
        pose: &Pose,
        (feet, order): (Pos2, i32),
        opacity: f32,
        seconds: f32,
    ) {
        let breath = (2.2 * seconds + 1.7 * pose.place.x + 2.9 * pose.place.y).sin();
        let hovers = matches!(self.art, Art::Figure(appearance) if appearance.hovers());
        let float = if hovers { (0.14 + 0.06 * breath) * (1.0 - pose.lying) } else { 0.0 };
        let forwards = if pose.faces_left { -1.0 } else { 1.0 };
        let side = SIZE * self.stature() * pose.size * (1.0 - 0.3 * pose.lying);
        let height = side * (1.0 + 0.016 * breath);
        let angle = forwards * (pose.lean - pose.lying * TAU / 4.0);
        // It falls backwards about its feet, which slide forwards to keep it on its hex.
        let slide = vec2(forwards * FEET_IN_ART * side, -0.2) * pose.lying;
        let pivot = feet + slide - vec2(0.0, pose.lift + float);
        let point = |up: f32| pivot + Rot2::from_angle(angle) * vec2(0.0, -up * height);
        let shade = Color32::from_gray((255.0 - 90.0 * pose.lying) as u8).gamma_multiply(opacity);
        let body =
            Stamp { centre: point(FEET_IN_ART), size: vec2(side, height), angle, tint: shade };

        let body = if let Art::Picture(_) = self.art {
            let easel = Art::Scenery { name: "easel", variant: None, theme: Theme::Grass };
            drawing.stamp((Layer::Figures, order), easel, body);
            Stamp { centre: point(0.5), ..body.stretched(0.6, 0.6) }
        } else {
            body.stretched(forwards, 1.0)
        };
        drawing.stamp((Layer::Figures, order + 1), self.art, body);
        if pose.flash > 0.0 {
            let flash = body.tinted(light(Color32::WHITE, pose.flash));
            drawing.stamp((Layer::Figures, order + 2), self.art, flash);
        }
    }

    /// Flux types climb the right of the figure, and statuses the left.
    fn draw_badges(&self, drawing: &mut Drawing, state: &State, bar: Rect) {
        let climbing = |foot: Pos2| (0..MOST_BADGES).map(move |i| foot - vec2(0.0, 0.4 * i as f32));
        let types = self.types.iter().map(|&flux| (Art::flux(flux), theme::flux(flux), INK));
        let statuses = state.statuses.iter().enumerate().map(|(index, &(icon, is_harmful))| {
            let stands_for_more = index + 1 == MOST_BADGES && state.statuses.len() > MOST_BADGES;
            let art = Art::Icon(if stands_for_more { Icon::Plus } else { icon });
            // A harmful status is dark on light and a helpful one light on dark, as well as red and green.
            if is_harmful { (art, theme::BAD, INK) } else { (art, INK, theme::GOOD) }
        });
        let right = types.zip(climbing(bar.right_center() + TO_BADGE));
        let over_number = vec2(0.0, if state.number.is_some() { 0.4 } else { 0.0 });
        let left = statuses.zip(climbing(lowest_left_badge(bar) - over_number));
        for ((art, ground, ink), centre) in right.chain(left) {
            let disc = |size, colour| Stamp::at(centre, size).tinted(colour);
            drawing.stamp((Layer::Plates, 4), Art::Stencil("disc"), disc(0.43, ink));
            drawing.stamp((Layer::Plates, 5), Art::Stencil("disc"), disc(0.38, ground));
            drawing.stamp((Layer::Plates, 6), art, disc(0.3, ink));
        }
    }
}

fn bar_at(feet: Pos2, girth: f32) -> Rect {
    Rect::from_center_size(feet + BELOW_FEET, BAR * vec2(girth.max(1.0), 1.0))
}

fn lowest_left_badge(bar: Rect) -> Pos2 {
    bar.left_center() + TO_BADGE * vec2(-1.0, 1.0)
}

/// What a figure of `stature` covers of the board, with its plate.
fn room(feet: Pos2, stature: f32) -> Rect {
    let half_width = 0.8 * stature.max(1.0).sqrt();
    Rect::from_min_max(
        feet - vec2(half_width, 0.86 * SIZE * stature),
        feet + vec2(half_width, 0.68),
    )
}

/// The same for a person at `place`.
pub fn usual_room(place: Pos2) -> Rect {
    room(place + FEET, 1.0)
}

impl State {
    fn draw_bar(&self, drawing: &mut Drawing, bar: Rect, party: PartyId, is_close: bool) {
        let part = |rect: Rect, share: f32| rect.with_max_x(rect.left() + rect.width() * share);
        let rounding = if is_close { 0.09 } else { 0.0 };
        let filling = theme::side(party).lerp_to_gamma(INK, if is_close { 0.36 } else { 0.0 });
        drawing.plate((Layer::Plates, 0), bar.expand(0.04), 1.4 * rounding, theme::BACKDROP);
        drawing.plate((Layer::Plates, 1), part(bar, self.health), rounding, filling);
        if self.shield > 0.0 {
            let strip = bar.with_min_y(bar.top() - 0.12).with_max_y(bar.top() - 0.02);
            drawing.plate((Layer::Plates, 1), part(strip, self.shield), 0.04, theme::TEXT);
        }
        if let Some(value) = self.hp.filter(|_| is_close) {
            let colour = Color32::WHITE;
            let hp = Piece::Number { centre: bar.center(), height: 0.34, value, colour };
            drawing.add((Layer::Plates, 7), hp);
        }
        if let Some(value) = self.number.filter(|_| is_close) {
            let centre = lowest_left_badge(bar);
            let disc = Stamp::at(centre, 0.39).tinted(theme::TEXT);
            drawing.stamp((Layer::Plates, 5), Art::Stencil("disc"), disc);
            drawing
                .add((Layer::Plates, 7), Piece::Number { centre, height: 0.3, value, colour: INK });
        }
    }

    /// Under the bar: an enemy's timeslots, or a hero's stored dice.
    fn draw_counters(&self, drawing: &mut Drawing, bar: Rect) {
        let place = |index: u32, count: u32, pitch: f32| {
            bar.center_bottom() + vec2(index as f32 - (count - 1) as f32 / 2.0, 0.58) * pitch
        };
        // Many timeslots share the pips, so that the row still shows how much is left.
        let Timeslots { left, all } = self.timeslots;
        let pips = all.min(MOST_PIPS);
        for pip in 0..pips {
            let dot = |size, colour| Stamp::at(place(pip, pips, 0.2), size).tinted(colour);
            drawing.stamp((Layer::Plates, 2), Art::Stencil("disc"), dot(0.23, theme::BACKDROP));
            if pip * all < left * pips {
                drawing.stamp((Layer::Plates, 3), Art::Stencil("disc"), dot(0.15, theme::GOLD));
            }
        }
        let count = self.stored.total().min(MOST_PIPS);
        for (index, flux) in (0..count).zip(self.stored.dice()) {
            let die = |size, colour| Stamp::at(place(index, count, 0.29), size).tinted(colour);
            drawing.stamp((Layer::Plates, 2), Art::Glyph("side-2"), die(0.32, theme::flux(flux)));
            drawing.stamp((Layer::Plates, 3), Art::flux(flux), die(0.22, INK));
        }
    }
}

/// A bar on a prop that has HP, by which it is told from one that has none.
pub fn draw_prop_bar(drawing: &mut Drawing, place: Pos2, share: f32) {
    let bar = Rect::from_center_size(place + vec2(0.0, -0.72), vec2(0.8, 0.1));
    drawing.plate((Layer::Plates, 0), bar.expand(0.035), 0.06, theme::BACKDROP);
    let left = bar.with_max_x(bar.left() + bar.width() * share);
    drawing.plate((Layer::Plates, 1), left, 0.04, theme::MUTED);
}
