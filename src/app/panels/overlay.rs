//! What is drawn over the board: the path and the aim of what a click would do.

use bevy_egui::egui::{
    Align2, Color32, Painter, Pos2, Rect, Shape, Stroke, StrokeKind, Vec2, vec2,
};

use super::{Desk, hint::hint, spectacle, widgets};
use crate::{
    app::{
        play::{Attack, Proposal, Viewport, Walk},
        theme,
    },
    battle::{Battle, UnitOdds},
    board::distance,
    words::{count, describe, percent},
};

pub const HINT_HEIGHT: f32 = 24.0;

pub fn show(painter: &Painter, desk: &Desk<'_>, viewport: Viewport) {
    numbers(painter, desk, viewport);
    super::lesson::name_tags(painter, desk, viewport);
    super::counsel::overlay(painter, desk, viewport);
    match &desk.outlook.proposal {
        Proposal::Walk(walk) if desk.selection.inspected.is_none() => {
            path(painter, &desk.scene.view, walk, viewport);
            if let Some(&end) = walk.path.last() {
                let colour = if walk.route.price + walk.route.hazards > 0 {
                    theme::GOLD
                } else {
                    theme::TEXT
                };
                tag(
                    painter,
                    viewport.hex_on_screen(end) - vec2(0.0, viewport.zoom + 8.0),
                    &describe::sentence(&walk_words(&desk.scene.view, walk)),
                    colour,
                );
            }
        }
        Proposal::Attack(attack) if attack.obstacle.is_none() => {
            aim(painter, desk, attack, viewport)
        }
        _ => {}
    }
    if let Some(preview) = &desk.outlook.deed {
        if let Some(walk) = &preview.walk {
            path(painter, &desk.scene.view, walk, viewport);
        }
        for odds in preview.forecast.iter().flat_map(|forecast| forecast.targets()) {
            let from = &desk.scene.view.unit(odds.unit).hex;
            shove_arrow(painter, viewport.hex_on_screen(*from), odds, viewport);
            if odds.knockout > 0.0 && desk.scene.view.knows_stats(desk.scene.view.unit(odds.unit)) {
                let above = viewport.hex_on_screen(*from) - vec2(0.0, viewport.zoom + 6.0);
                tag(painter, above, &format!("{} out", percent(odds.knockout)), theme::GOLD);
            }
        }
    }
    super::measure::paint(painter, &desk.scene.view, desk.selection, viewport);
    spectacle::show(painter, desk, viewport);
    let strip = painter.clip_rect().with_min_y(painter.clip_rect().bottom() - HINT_HEIGHT);
    painter.rect_filled(strip, 0.0, theme::BACKDROP);
    painter.text(
        strip.center(),
        Align2::CENTER_CENTER,
        hint(desk),
        theme::font(12.5),
        theme::MUTED,
    );
}

/// "moving 3 m, giving up 1 Wava".
pub fn walk_words(battle: &Battle, walk: &Walk) -> String {
    let price = match walk.route.price {
        0 => String::new(),
        timeslots if walk.dice.is_empty() => {
            format!(", for {}", count(timeslots, "timeslot", "timeslots"))
        }
        _ => format!(", giving up {}", walk.dice),
    };
    let hazard = walk
        .path
        .iter()
        .find(|&&hex| battle.is_hazard(hex))
        .and_then(|&hex| battle.terrain_at(hex));
    let hazard = hazard.map(|terrain| format!(", through {}!", terrain.name)).unwrap_or_default();
    let (metres, speed) =
        (battle.rules().metres(walk.path.len() as u32), battle.rules().metres(walk.route.speed));
    let speed = if speed == metres { String::new() } else { format!(" ({speed} Speed)") };
    format!("moving {metres} m{speed}{price}{hazard}")
}

/// Tells "Wolf 1" from "Wolf 2" on the board.
pub fn numbers(painter: &Painter, desk: &Desk<'_>, viewport: Viewport) {
    const SMALLEST_ZOOM: f32 = 16.0;
    for unit in
        desk.scene.view.units().iter().filter(|unit| unit.is_up() && viewport.zoom >= SMALLEST_ZOOM)
    {
        if let Some(number) = desk
            .scene
            .view
            .name(unit.id)
            .rsplit(' ')
            .next()
            .and_then(|last| last.parse::<u16>().ok())
        {
            let at = viewport.to_screen(desk.scene.token_pose(unit).0 + vec2(0.52, 0.3));
            painter.circle_filled(at, viewport.zoom * 0.24, theme::BACKDROP);
            painter.text(
                at,
                Align2::CENTER_CENTER,
                number,
                theme::bold((viewport.zoom * 0.33).round()),
                theme::TEXT,
            );
        }
    }
}

pub fn tag(painter: &Painter, centre: Pos2, text: &str, colour: Color32) {
    let galley = painter.layout_no_wrap(text.to_owned(), theme::bold(11.5), colour);
    let rect = kept_inside(
        Rect::from_center_size(centre, galley.size() + vec2(14.0, 6.0)),
        painter.clip_rect(),
    );
    painter.rect(
        rect,
        10.0,
        theme::BACKDROP.gamma_multiply(0.92),
        Stroke::new(1.0, colour.gamma_multiply(0.6)),
        StrokeKind::Inside,
    );
    painter.galley(rect.min + vec2(7.0, 3.0), galley, colour);
}

fn kept_inside(rect: Rect, bounds: Rect) -> Rect {
    rect.translate(
        (bounds.min - rect.min).max(Vec2::ZERO) + (bounds.max - rect.max).min(Vec2::ZERO),
    )
}

fn path(painter: &Painter, battle: &Battle, walk: &Walk, viewport: Viewport) {
    let unit = battle.unit(walk.unit);
    let mut points: Vec<_> =
        [unit.hex].iter().chain(&walk.path).map(|&hex| viewport.hex_on_screen(hex)).collect();
    let (last, end) = (points.len() - 1, points[points.len() - 1]);
    // The dots stop at the rims of the token and of its ghost.
    (points[0], points[last]) = (points[0].lerp(points[1], 0.42), end.lerp(points[last - 1], 0.4));
    painter.extend(Shape::dotted_line(
        &points,
        Color32::WHITE,
        (viewport.zoom * 0.3).max(4.0),
        viewport.zoom * 0.07,
    ));
    widgets::paint_token(
        painter,
        battle,
        unit,
        Rect::from_center_size(end, Vec2::splat(viewport.zoom * 1.35)),
        0.55,
    );
}

fn aim(painter: &Painter, desk: &Desk<'_>, attack: &Attack, viewport: Viewport) {
    let view = &desk.scene.view;
    if let Some(walk) = &attack.walk {
        path(painter, view, walk, viewport);
    }
    let (from, to) = (attack.strike.from, view.origin(attack.strike));
    if distance(from, to) > 1 {
        let (from, to) = (viewport.hex_on_screen(from), viewport.hex_on_screen(to));
        let rim = (to - from).normalized() * viewport.zoom * 0.8;
        painter.extend(Shape::dashed_line(
            &[from + rim, to - rim],
            Stroke::new(2.0, theme::GOLD),
            7.0,
            5.0,
        ));
    }
    let known = attack.forecast.targets().filter(|odds| view.knows_stats(view.unit(odds.unit)));
    for odds in known {
        let at = viewport.hex_on_screen(attack.strike.hex_of(view.unit(odds.unit)));
        shove_arrow(painter, at, odds, viewport);
        tag(painter, at - vec2(0.0, viewport.zoom + 8.0), &percent(odds.hit), theme::GOLD);
    }
}

fn shove_arrow(painter: &Painter, at: Pos2, odds: &UnitOdds, viewport: Viewport) {
    if let Some(&end) = odds.shove.last() {
        let colour = if odds.falls > 0.0 { theme::BAD } else { theme::TEXT };
        let (tip, way) = (
            viewport.hex_on_screen(end),
            (viewport.hex_on_screen(end) - at).normalized() * viewport.zoom,
        );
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
