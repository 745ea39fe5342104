//! What is drawn over the board: the path and the aim of what a click would do.

use bevy_egui::egui::{Color32, Painter, Pos2, Shape, Stroke, vec2};

use super::{Desk, odds, walk};
use crate::{
    app::{
        battle::plan::{Preview, Proposal},
        scene::{Scene, Viewport, popups, tag},
        ui::{art::Art, theme, widgets},
    },
    battle::{Battle, Strike, UnitOdds},
    board::{Hex, distance},
    content::UnitId,
    words::describe,
};

pub fn show(painter: &Painter, desk: &Desk<'_>, viewport: Viewport) {
    let view = &desk.scene.view;
    standing_marks(painter, desk.scene, viewport);
    super::lesson::name_tags(painter, desk, viewport);
    super::counsel::overlay(painter, desk, viewport);
    match &desk.outlook.proposal {
        Proposal::Walk(way, preview) if desk.selection.inspected.is_none() => {
            path(painter, view, way.unit, view.unit(way.unit).hex, &way.path, viewport);
            provocations(painter, view, preview, viewport);
            if let Some(&end) = way.path.last() {
                let is_dear = way.route.price + way.route.hazards > 0;
                let colour = if is_dear { theme::GOLD } else { theme::TEXT };
                // The tags go on the side that the path doesn't come from.
                let side = if view.unit(way.unit).hex.y < end.y { 1.0 } else { -1.0 };
                let mut at = viewport.hex_on_screen(end) + vec2(0.0, side * (viewport.zoom + 8.0));
                if let Some(risks) = walk::risks(view, preview) {
                    tag(painter, at, &risks, theme::BAD);
                    at.y += side * 22.0;
                }
                tag(painter, at, &describe::sentence(&walk::words(view, way)), colour);
            }
        }
        Proposal::Attack(attack) if attack.obstacle.is_none() => {
            if let Some(way) = &attack.walk {
                path(painter, view, way.unit, view.unit(way.unit).hex, &way.path, viewport);
            }
            aim(painter, desk, &attack.there, attack.strike, &attack.preview, viewport);
        }
        _ => {}
    }
    if let Some(offer) = &desk.outlook.reaction {
        aim(painter, desk, view, offer.strike, &offer.preview, viewport);
    }
    if let Some(deed) = &desk.outlook.deed {
        if let Some(way) = &deed.walk {
            path(painter, view, way.unit, view.unit(way.unit).hex, &way.path, viewport);
        }
        if let Ok(terms) = &deed.terms {
            deed_tags(painter, desk, &terms.preview, viewport);
        }
    }
    super::measure::paint(painter, view, desk.selection.measure, desk.selection.hovered, viewport);
    popups::show(painter, desk.scene, viewport);
}

/// What is on the board whatever the pointer does, on the players' screen too.
pub fn standing_marks(painter: &Painter, scene: &Scene<'_>, viewport: Viewport) {
    super::omens::paint(painter, &scene.view, viewport);
}

fn above(hex: Hex, viewport: Viewport) -> Pos2 {
    viewport.hex_on_screen(hex) - vec2(0.0, viewport.zoom + 8.0)
}

/// Rings the foes that would answer the order.
fn provocations(painter: &Painter, battle: &Battle, preview: &Preview, viewport: Viewport) {
    for foe in walk::provoked(battle, preview) {
        let square = viewport.square(battle.unit(foe).hex, 2.0);
        widgets::paint(painter, Art::Glyph("hex-ring"), square, theme::BAD);
    }
}

/// Dots from `from` along `hexes`, and a ghost of the unit where they end.
fn path(
    painter: &Painter,
    battle: &Battle,
    unit: UnitId,
    from: Hex,
    hexes: &[Hex],
    viewport: Viewport,
) {
    if hexes.is_empty() {
        return;
    }
    let unit = battle.unit(unit);
    let mut points: Vec<_> =
        [from].iter().chain(hexes).map(|&hex| viewport.hex_on_screen(hex)).collect();
    let last = points.len() - 1;
    let end = points[points.len() - 1];
    // The dots stop at the rims of the token and of its ghost.
    let rim =
        |centre: Pos2, next: Pos2| centre + (next - centre).normalized() * viewport.zoom * 0.7;
    let start = rim(points[0], points[1]);
    points[last] = rim(end, points[last - 1]);
    points[0] = start;
    painter.extend(Shape::dotted_line(
        &points,
        Color32::WHITE,
        (viewport.zoom * 0.3).max(4.0),
        viewport.zoom * 0.07,
    ));
    crate::app::scene::paint_ghost(painter, battle, unit, hexes[hexes.len() - 1], viewport);
}

/// The charge or teleport, the line of the blow and its jumps, and the odds over each target.
fn aim(
    painter: &Painter,
    desk: &Desk<'_>,
    there: &Battle,
    strike: Strike,
    preview: &Preview,
    viewport: Viewport,
) {
    let view = &desk.scene.view;
    let forecast = &preview.forecast;
    let approach = there.approach(strike).unwrap_or_default();
    path(painter, view, strike.user, strike.from, &approach, viewport);
    let strike = there.after_approach(strike);
    let mut stops = vec![strike.from, there.origin(strike)];
    if let Some(chain) = view.content()[strike.action].chain {
        let touched = there.touched(strike).into_iter().map(|id| strike.hex_of(there.unit(id)));
        stops.extend(touched.filter(|&hex| !there.covers(strike, hex)).take(chain.times as usize));
    }
    for (index, leg) in stops.windows(2).enumerate() {
        if index > 0 || distance(leg[0], leg[1]) > 1 {
            let from = viewport.hex_on_screen(leg[0]);
            let to = viewport.hex_on_screen(leg[1]);
            let rim = (to - from).normalized() * viewport.zoom * 0.7;
            let stroke = Stroke::new(2.0, theme::GOLD);
            painter.extend(Shape::dashed_line(&[from + rim, to - rim], stroke, 7.0, 5.0));
        }
    }
    provocations(painter, view, preview, viewport);
    tolls(painter, desk, preview, strike.from, viewport);
    for &(hex, breaks) in forecast.props.iter().filter(|it| view.unit_at(it.0).is_none()) {
        tag(painter, above(hex, viewport), &odds::chance(forecast, breaks), theme::GOLD);
    }
    let lands_anything = !view.content()[strike.action].possible.is_empty();
    for odds in forecast.targets().filter(|_| lands_anything) {
        let hex = strike.hex_of(view.unit(odds.unit));
        shove_arrow(painter, viewport.hex_on_screen(hex), odds, viewport);
        tag(painter, above(hex, viewport), &odds::chance(forecast, odds.hit), theme::GOLD);
    }
}

/// What it would cost those who are no target, under each. The actor will be `at`.
fn tolls(painter: &Painter, desk: &Desk<'_>, preview: &Preview, at: Hex, viewport: Viewport) {
    let view = &desk.scene.view;
    for (odds, _) in odds::bystanders(preview).filter(|_| preview.tells_consequences()) {
        let hex = if odds.unit == preview.actor { at } else { view.unit(odds.unit).hex };
        if odds.mean_loss > 0.0 {
            let loss = odds::hp_change(&preview.forecast, -odds.mean_loss);
            tag(painter, viewport.hex_on_screen(hex) + vec2(0.0, viewport.zoom), &loss, theme::BAD);
        }
    }
}

fn deed_tags(painter: &Painter, desk: &Desk<'_>, preview: &Preview, viewport: Viewport) {
    let view = &desk.scene.view;
    let forecast = &preview.forecast;
    provocations(painter, view, preview, viewport);
    for odds in forecast.targets() {
        let hex = view.unit(odds.unit).hex;
        shove_arrow(painter, viewport.hex_on_screen(hex), odds, viewport);
        if odds.knockout > 0.0 {
            let words = format!("{} out", odds::chance(forecast, odds.knockout));
            tag(painter, above(hex, viewport), &words, theme::GOLD);
        }
    }
}

fn shove_arrow(painter: &Painter, at: Pos2, odds: &UnitOdds, viewport: Viewport) {
    if let Some(&end) = odds.shove.last() {
        let colour = if odds.falls > 0.0 { theme::BAD } else { theme::TEXT };
        let tip = viewport.hex_on_screen(end);
        let way = (viewport.hex_on_screen(end) - at).normalized() * viewport.zoom;
        painter.line_segment([at + way * 0.75, tip - way * 0.2], Stroke::new(3.0, colour));
        painter.add(Shape::convex_polygon(
            vec![
                tip + way * 0.2,
                tip - way * 0.25 + way.rot90() * 0.25,
                tip - way * 0.25 - way.rot90() * 0.25,
            ],
            colour,
            Stroke::NONE,
        ));
    }
}
