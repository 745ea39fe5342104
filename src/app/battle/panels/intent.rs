//! The foes' intent: an arc and a plate for each, what the heroes stand to lose, and the lines for a
//! foe's card.

use bevy_egui::egui::{Color32, Id, Painter, Pos2, Rect, Shape, Stroke, Ui, vec2};

use super::Desk;
use crate::{
    ai::menace::Toll,
    app::{
        battle::{
            plan::Proposal,
            session::telegraphs::{Somebody, Telegraph, roughly},
        },
        scene::{CLOSE, Label, Labels, Rank, Viewport},
        ui::{
            theme,
            widgets::{self, bold, muted},
        },
    },
    board::Hex,
    content::UnitId,
    words::{percent, short},
};

/// In a larger battle, the plates of the foes that matter least shrink, and then give way. Their
/// first arcs stay, as thin lines. Of the heroes, those in most danger have a plate.
const MOST_IN_FULL: usize = 9;
const MOST_PLATES: usize = 14;
/// A smaller chance to go down is told without the alarm.
const ALARMING: f32 = 0.2;
/// What is out of date, or about other units than the one that is pointed at, is this faint.
const FAINT: f32 = 0.5;

struct Board<'a> {
    desk: &'a Desk<'a>,
    viewport: Viewport,
    /// The unit that the order under the pointer would move, and where to.
    mover: Option<(UnitId, Hex)>,
}

impl Board<'_> {
    /// `None` for a unit that has gone down since the answer was found.
    fn room(&self, somebody: Somebody) -> Option<Rect> {
        let scene = self.desk.scene;
        match (somebody, self.mover) {
            (Somebody::Coming(hex), _) => Some(self.viewport.square(hex, 1.5)),
            (Somebody::Unit(id), Some((mover, to))) if id == mover => Some(self.viewport.room(to)),
            (Somebody::Unit(id), _) => {
                let unit = scene.view.units().get(id.index()).filter(|unit| unit.is_up())?;
                Some(scene.room_of(unit, self.viewport))
            }
        }
    }
}

/// `mover` is the unit that the order under the pointer would move, and where to.
pub fn paint(
    painter: &Painter,
    labels: &mut Labels,
    desk: &Desk<'_>,
    mover: Option<(UnitId, Hex)>,
    viewport: Viewport,
) {
    let lookout = &desk.outlook.lookout;
    let opacity = freshness(painter, lookout.current().is_some());
    let Some(foresight) = lookout.latest() else { return };
    let board = Board { desk, viewport, mover };
    let pointed = match desk.outlook.proposal {
        Proposal::Select(unit) | Proposal::Inspect(unit) => Some(unit),
        _ => desk.selection.inspected,
    };
    let concerns = |telegraph: &Telegraph, unit: Option<UnitId>| {
        let somebody = unit.map(Somebody::Unit);
        somebody.is_some_and(|it| telegraph.foe == it || telegraph.targets.contains(&it))
    };
    let singles_out = foresight.telegraphs.iter().any(|telegraph| concerns(telegraph, pointed));
    let hovered =
        desk.selection.hovered.and_then(|hex| desk.scene.view.unit_at(hex)).map(|it| it.id);

    let mut telegraphs: Vec<_> =
        foresight.telegraphs.iter().filter_map(|it| Some((it, board.room(it.foe)?))).collect();
    let is_crowded = telegraphs.len() > MOST_PLATES;
    let is_busy = telegraphs.len() > MOST_IN_FULL;
    telegraphs.sort_by_cached_key(|&(telegraph, room)| {
        (
            !room.intersects(viewport.area),
            is_busy && !concerns(telegraph, hovered),
            is_busy && !concerns(telegraph, desk.selection.unit),
            telegraph.targets.is_empty(),
        )
    });
    let plates = desk.scene.plates(viewport);
    for (index, (telegraph, room)) in telegraphs.into_iter().enumerate() {
        let opacity = if singles_out && !concerns(telegraph, pointed) { FAINT } else { opacity };
        let colour = theme::side(telegraph.party);
        let arcs = if index < MOST_PLATES { usize::MAX } else { 1 };
        for (place, &target) in telegraph.targets.iter().enumerate().take(arcs) {
            let Some(end) = board.room(target) else { continue };
            let weight = if place == 0 { 1.0 } else { 0.6 };
            let arc = Arc::between(room, end, viewport.zoom);
            match index < MOST_PLATES {
                true => arc.paint(painter, weight, (colour, opacity), telegraph.is_sure, &plates),
                false => arc.sketch(painter, colour.gamma_multiply(0.6 * opacity)),
            }
        }
        if index < MOST_PLATES && !(is_crowded && telegraph.targets.is_empty()) {
            let label = Label::new(room, Rank::Intent, &telegraph.plate, colour);
            let label = label.or_just(&telegraph.compact).unsure(!telegraph.is_sure).faded(opacity);
            labels.add(if index < MOST_IN_FULL { label } else { label.shrunk() });
        }
    }

    let has_foes = !foresight.telegraphs.is_empty();
    let asked = mover.map(|mover| mover.0).or(pointed);
    let is_told = |toll: &&Toll| match Some(toll.unit) == asked {
        true => has_foes || toll.mean_loss > 0.0 || toll.goes_down > 0.0,
        false => toll.goes_down > 0.0,
    };
    let tolls = foresight.tolls.iter().filter(is_told);
    let tolls = tolls.filter_map(|toll| Some((toll, board.room(Somebody::Unit(toll.unit))?)));
    let mut tolls: Vec<_> = tolls.filter(|(_, room)| room.intersects(viewport.area)).collect();
    let weight = |toll: &Toll| if Some(toll.unit) == asked { 2.0 } else { toll.goes_down };
    tolls.sort_by(|(one, _), (other, _)| weight(other).total_cmp(&weight(one)));
    for (toll, room) in tolls.into_iter().take(MOST_IN_FULL) {
        let label = match (Some(toll.unit) == asked, lookout.current()) {
            // The last answer is for another hex.
            (true, None) => Label::new(room, Rank::Danger, "takes about … here", theme::MUTED),
            (is_asked, _) => {
                let name = (!is_asked).then(|| short(&desk.scene.view.name(toll.unit), 14));
                toll_label(room, toll, name).faded(opacity)
            }
        };
        labels.add(label.below().unsure(foresight.is_rough));
    }
}

/// Most answers come within a few frames, and fading for those would only flicker.
fn freshness(painter: &Painter, is_current: bool) -> f32 {
    const SECONDS: f32 = 0.3;
    let time = if is_current { 0.0 } else { SECONDS };
    let staleness =
        painter.ctx().animate_bool_with_time(Id::new("stale intent"), !is_current, time);
    1.0 - (1.0 - FAINT) * (2.0 * staleness - 1.0).max(0.0)
}

/// Without a `name`, it is for the unit that is pointed at or would move.
fn toll_label(room: Rect, toll: &Toll, name: Option<String>) -> Label {
    let loss = roughly(toll.mean_loss);
    let falls = format!("≈{}", percent(toll.goes_down.into()));
    let (text, compact) = match name {
        Some(name) => (format!("{name}: {falls} to go down"), format!("{falls} down")),
        None if toll.goes_down > 0.0 => (
            format!("takes about {loss} here · {falls} to go down"),
            format!("−{loss} · {falls} down"),
        ),
        None if toll.mean_loss > 0.0 => (format!("takes about {loss} here"), format!("≈−{loss}")),
        None => ("no harm expected here".to_owned(), "no harm".to_owned()),
    };
    let colour = if toll.mean_loss + toll.goes_down > 0.0 { theme::BAD } else { theme::GOOD };
    let label = Label::new(room, Rank::Danger, text, colour).or_just(compact);
    if toll.goes_down >= ALARMING { label.alarm() } else { label }
}

/// A curve from one figure to another that stops short of both.
struct Arc {
    points: Vec<Pos2>,
    zoom: f32,
}

impl Arc {
    fn between(from: Rect, to: Rect, zoom: f32) -> Self {
        let [from, to] = [from, to].map(|room| room.center() - vec2(0.0, 0.08 * room.height()));
        let length = from.distance(to);
        let across = (to - from).normalized().rot90();
        // It rises like a throw. Of two between the same pair, the one that goes left rises less.
        let bulge = if across.y <= 0.0 { across } else { -0.6 * across };
        let control = from.lerp(to, 0.5) + bulge * (0.3 * length).min(2.4 * zoom);
        let steps = (length / if zoom < CLOSE { 12.0 } else { 5.0 }).clamp(4.0, 40.0) as usize;
        let point = |step: usize| {
            let margin = (0.42 * zoom / length.max(1.0)).min(0.3);
            let along = margin + (1.0 - 2.0 * margin) * step as f32 / steps as f32;
            from.lerp(control, along).lerp(control.lerp(to, along), along)
        };
        Self { points: (0..=steps).map(point).collect(), zoom }
    }

    fn sketch(self, painter: &Painter, colour: Color32) {
        painter.line(self.points, Stroke::new(1.0, colour));
    }

    /// An unsure one is dashed, and has a hollow head. It passes under `plates`, so that they can be read.
    fn paint(
        mut self,
        painter: &Painter,
        weight: f32,
        (colour, opacity): (Color32, f32),
        is_sure: bool,
        plates: &[Rect],
    ) {
        let [.., before, tip] = self.points[..] else { return };
        let width = (0.085 * self.zoom).clamp(1.5, 5.0) * weight;
        let head = (tip - before).normalized() * (3.0 * width + 3.0);
        let colour = colour.gamma_multiply(opacity);
        let shadow = theme::BACKDROP.gamma_multiply(0.75 * opacity);
        self.points.retain(|point| point.distance(tip) > head.length());
        self.points.push(tip - head);
        let bounds = Rect::from_points(&self.points).expand(width);
        let near: Vec<_> =
            plates.iter().filter(|it| it.intersects(bounds)).map(|it| it.expand(width)).collect();
        let stretches = self.points.split(|&point| near.iter().any(|plate| plate.contains(point)));
        // From afar, arcs with a dark rim would bury the figures.
        let rim = (self.zoom >= CLOSE).then(|| Stroke::new(width + 2.5, shadow));
        for stretch in stretches.filter(|stretch| stretch.len() > 1) {
            for stroke in rim.into_iter().chain([Stroke::new(width, colour)]) {
                let dash = 2.0 * width + 1.0;
                match is_sure {
                    true => _ = painter.line(stretch.to_vec(), stroke),
                    false => painter.extend(Shape::dashed_line(stretch, stroke, dash, dash)),
                }
            }
        }
        let corners = vec![tip, tip - head + 0.55 * head.rot90(), tip - head - 0.55 * head.rot90()];
        painter.add(match is_sure {
            true => Shape::convex_polygon(corners, colour, Stroke::new(1.2, shadow)),
            false => Shape::convex_polygon(corners, shadow, Stroke::new(1.6, colour)),
        });
    }
}

/// "Its next turn", for the card of a foe that has an intent.
pub fn next_turn(ui: &mut Ui, desk: &Desk<'_>, foe: UnitId) {
    let lookout = &desk.outlook.lookout;
    let Some(telegraph) = lookout.latest().and_then(|foresight| foresight.of(foe)) else { return };
    let is_supposed = desk.attack().is_some_and(|attack| attack.obstacle.is_none());
    ui.scope(|ui| {
        ui.multiply_opacity(freshness(ui.painter(), lookout.current().is_some()));
        ui.spacing_mut().item_spacing.y = 1.0;
        widgets::heading(
            ui,
            if is_supposed { "Its next turn, after this" } else { "Its next turn" },
        );
        ui.label(bold(&telegraph.headline, 13.0).color(theme::BAD));
        if !telegraph.details.is_empty() {
            ui.label(muted(&telegraph.details).color(theme::TEXT));
        }
    });
}
