//! What is drawn over the board: paths, blows, floating words, rolling dice and the hint.

use bevy_egui::egui::{
    self, Align2, Color32, Painter, Pos2, Rect, Shape, Stroke, StrokeKind, Vec2, pos2, vec2,
};

use super::{Desk, widgets};
use crate::{
    app::{
        art::Art,
        play::{Attack, Emphasis, Proposal, RollCard, Viewport, Walk},
        theme,
    },
    battle::{Battle, Decision, Refusal, ShoveEnd, TargetOdds},
    board::distance,
    content::Targets,
    dice::CHECK_DIE,
    words::{count, describe, percent},
};

pub const HINT_HEIGHT: f32 = 24.0;

pub fn show(painter: &Painter, desk: &Desk<'_>, viewport: Viewport) {
    numbers(painter, desk, viewport);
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
        for (from, odds) in preview.shown(desk.selection).iter().flat_map(|stakes| &stakes.targets)
        {
            shove_arrow(painter, viewport.hex_on_screen(*from), odds, viewport);
            if odds.knockout > 0.0 && desk.scene.view.knows_stats(desk.scene.view.unit(odds.unit)) {
                let above = viewport.hex_on_screen(*from) - vec2(0.0, viewport.zoom + 6.0);
                tag(painter, above, &format!("{} out", percent(odds.knockout)), theme::GOLD);
            }
        }
    }
    missile(painter, desk, viewport);
    spectacle(painter, desk, viewport);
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

/// What to do next, for somebody who has read nothing.
fn hint(desk: &Desk<'_>) -> String {
    let (scene, view) = (desk.scene, &desk.scene.view);
    if let Some(unit) = desk.selection.inspected {
        return format!(
            "Lit: where {} can move in a turn. Dark: what it can't see. Click the ground to go back.",
            view.name(unit)
        );
    }
    let Some(unit) = desk.selected().filter(|_| scene.takes_orders()) else {
        return match view.decision() {
            Decision::Over(outcome) => describe::outcome(view, outcome),
            Decision::Orders(party) if !scene.session.is_played_by_person(party) => {
                format!("Waiting for {}…", view.setup().party(party).name)
            }
            Decision::Push(_) if scene.awaits_person() => {
                "A Hesitation. Push on or let it go, at the right.".to_owned()
            }
            _ => String::new(),
        };
    };
    let name = view.name(unit.id);
    match (&desk.outlook.proposal, desk.selection.action.map(|id| &view.content()[id])) {
        (Proposal::Unreachable(Refusal::Immobile), _) => format!("{name} can't move now."),
        (Proposal::Unreachable(_), _) => format!("{name} can't get there this turn."),
        _ if desk.outlook.deed.is_some() => {
            "Click dice to change the offer. Point at an outcome to see it on the board.".to_owned()
        }
        _ if desk.selection.improvising.is_some() => {
            "Click a foe, an ally, a prop or a hex, and pick a deed at the right.".to_owned()
        }
        (Proposal::Improvise(_), _) => format!("Click to see what {name} could try with this."),
        (_, Some(action)) if desk.selection.action.is_some_and(|id| view.is_building(unit, id)) => {
            format!(
                "Click the card again to pay this step of {}. It is aimed at its last step.",
                action.name
            )
        }
        (_, Some(action)) => {
            let what = match action.targets {
                _ if action.is_directed() => "in a direction".to_owned(),
                Targets::Hex => "a hex".to_owned(),
                Targets::Own => name.into_owned(),
                _ if desk.outlook.targets.is_empty() => {
                    return format!(
                        "Nobody is in reach of {} this turn. Right-click to put it away.",
                        action.name
                    );
                }
                Targets::Foe => "a marked foe".to_owned(),
                Targets::Ally => "a marked ally".to_owned(),
            };
            format!("Click {what} to use {}. Right-click to put it away.", action.name)
        }
        _ if !desk.outlook.targets.is_empty() => format!(
            "Click a marked foe to attack with {name}, or a lit hex to move. Pick a card for another action."
        ),
        _ if desk.outlook.can_attack.contains(&unit.id) => {
            format!("{name} can still attack: pick a card.")
        }
        _ if !desk.outlook.can_attack.is_empty() => format!(
            "{name} has no attack left, but {} has. Click a hero to switch.",
            view.name(desk.outlook.can_attack[0])
        ),
        _ => "Nobody can attack now. Move to lit hexes if you like, then End turn.".to_owned(),
    }
}

/// Tells "Wolf 1" from "Wolf 2" on the board.
fn numbers(painter: &Painter, desk: &Desk<'_>, viewport: Viewport) {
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

fn tag(painter: &Painter, centre: Pos2, text: &str, colour: Color32) {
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
    let known = attack
        .forecast
        .iter()
        .flat_map(|forecast| &forecast.targets)
        .filter(|odds| view.knows_stats(view.unit(odds.unit)));
    for odds in known {
        let at = viewport.hex_on_screen(attack.strike.hex_of(view.unit(odds.unit)));
        shove_arrow(painter, at, odds, viewport);
        tag(painter, at - vec2(0.0, viewport.zoom + 8.0), &percent(odds.hit), theme::GOLD);
    }
}

fn shove_arrow(painter: &Painter, at: Pos2, odds: &TargetOdds, viewport: Viewport) {
    if let Some(&end) = odds.shove.0.last() {
        let colour = if odds.shove.1 == ShoveEnd::Falls { theme::BAD } else { theme::TEXT };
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

/// A ranged blow in flight.
fn missile(painter: &Painter, desk: &Desk<'_>, viewport: Viewport) {
    let view = &desk.scene.view;
    let Some((strike, progress)) =
        desk.scene.blow().filter(|(strike, _)| distance(strike.from, view.origin(*strike)) > 1)
    else {
        return;
    };
    let (from, to) =
        (viewport.hex_on_screen(strike.from), viewport.hex_on_screen(view.origin(strike)));
    let flux = view.content()[strike.action].flux();
    let (colour, head) = (flux.map_or(theme::TEXT, theme::flux), from.lerp(to, progress));
    painter.line_segment(
        [from.lerp(to, (progress - 0.3).max(0.0)), head],
        Stroke::new(viewport.zoom * 0.12, colour.gamma_multiply(0.5)),
    );
    painter.circle_filled(head, viewport.zoom * 0.42, colour.gamma_multiply(0.25));
    widgets::paint(
        painter,
        flux.map_or(Art::Glyph("any"), Art::flux),
        Rect::from_center_size(head, Vec2::splat(viewport.zoom * 0.7)),
        colour,
    );
}

fn colour_of(emphasis: Emphasis) -> Color32 {
    match emphasis {
        Emphasis::Plain => theme::TEXT,
        Emphasis::Faint => theme::MUTED,
        Emphasis::Good => theme::GOOD,
        Emphasis::Bad => theme::BAD,
        Emphasis::Great => theme::GOLD,
        Emphasis::Damage(kind) => theme::damage(kind),
    }
}

/// Opaque until the last fifth of a life that runs from 0 to 1.
fn fading(painter: &Painter, life: f32) -> Painter {
    let mut painter = painter.clone();
    painter.multiply_opacity(((1.0 - life) * 5.0).clamp(0.0, 1.0));
    painter
}

fn spectacle(painter: &Painter, desk: &Desk<'_>, viewport: Viewport) {
    let spectacle = &desk.scene.playback.spectacle;
    for popup in spectacle.popups.iter().filter(|popup| popup.life >= 0.0) {
        let painter = fading(painter, popup.life);
        let mut at =
            viewport.hex_on_screen(popup.hex) - vec2(0.0, viewport.zoom * 0.7 + 42.0 * popup.life);
        for (line, size) in popup.text.lines().zip([21.0, 12.0]) {
            for rim in [vec2(1.5, 1.5), vec2(-1.5, 1.5), vec2(1.5, -1.5), vec2(-1.5, -1.5)] {
                painter.text(
                    at + rim,
                    Align2::CENTER_CENTER,
                    line,
                    theme::bold(size),
                    theme::BACKDROP,
                );
            }
            painter.text(
                at,
                Align2::CENTER_CENTER,
                line,
                theme::bold(size),
                colour_of(popup.emphasis),
            );
            at.y += 17.0;
        }
    }
    if let Some(card) = &spectacle.card {
        let tumble = desk.scene.playback.beat().map_or(1.0, |beat| beat.progress());
        roll_card(&fading(painter, card.life), card, tumble, viewport);
    } else if let Some(banner) = &spectacle.banner {
        let painter = fading(painter, banner.life);
        let galley = painter.layout_no_wrap(banner.text.clone(), theme::bold(20.0), theme::TEXT);
        let rect = Rect::from_center_size(
            viewport.area.center_top() + vec2(0.0, 30.0),
            galley.size() + vec2(48.0, 18.0),
        );
        painter.rect(
            rect,
            22.0,
            theme::side_ground(banner.party),
            Stroke::new(1.5, theme::side(banner.party)),
            StrokeKind::Inside,
        );
        painter.galley(rect.center() - galley.size() / 2.0, galley, theme::TEXT);
    }
}

fn roll_card(painter: &Painter, card: &RollCard, tumble: f32, viewport: Viewport) {
    const MOST_DICE: usize = 6;
    const PITCH: f32 = 46.0;
    let (result, colour) = card
        .result
        .as_ref()
        .map_or(("", theme::TEXT), |(text, emphasis)| (text, colour_of(*emphasis)));
    let dice_width = PITCH * card.dice.len().min(MOST_DICE) as f32;
    let size = vec2((dice_width + 350.0).min(viewport.area.width()), 60.0);
    let is_action_high =
        card.near.is_some_and(|hex| viewport.hex_on_screen(hex).y < viewport.area.center().y);
    let y = if is_action_high { viewport.area.bottom() - 34.0 } else { viewport.area.top() + 34.0 };
    let rect = Rect::from_center_size(pos2(viewport.area.center().x, y), size);
    painter.rect(
        rect,
        12.0,
        theme::PANEL.gamma_multiply(0.96),
        Stroke::new(1.5, colour.gamma_multiply(0.7)),
        StrokeKind::Inside,
    );
    for (index, &(sides, face)) in card.dice.iter().take(MOST_DICE).enumerate() {
        let centre = rect.left_center() + vec2(32.0 + PITCH * index as f32, 0.0);
        let unrest = if card.result.is_some() { 0.0 } else { 1.0 - tumble };
        let blur = (((tumble * 9.0) as usize * 7 + index * 3) % usize::from(sides) + 1) as u16;
        let face = if card.result.is_some() { face } else { Some(blur) };
        die(
            painter,
            centre - vec2(0.0, 8.0 * unrest * (tumble * 9.0).sin().abs()),
            sides,
            face,
            unrest * unrest * 7.0,
            colour,
        );
    }
    let left = rect.left() + dice_width + 18.0;
    let text = painter.with_clip_rect(rect.shrink(3.0));
    text.text(
        pos2(left, rect.top() + 8.0),
        Align2::LEFT_TOP,
        &card.title,
        theme::bold(13.5),
        theme::TEXT,
    );
    text.galley(
        pos2(left, rect.top() + 27.0),
        text.layout(result.to_owned(), theme::font(12.0), colour, rect.right() - left - 8.0),
        colour,
    );
}

/// A D20 is a hexagon, as it looks from above; any other die is a square.
fn die(painter: &Painter, centre: Pos2, sides: u16, face: Option<u16>, spin: f32, colour: Color32) {
    let corners = if sides == CHECK_DIE { 6 } else { 4 };
    let corner = |index: i32| {
        centre
            + Vec2::angled(spin + (index as f32 + 0.5) * std::f32::consts::TAU / corners as f32)
                * 23.0
    };
    painter.add(Shape::convex_polygon(
        (0..corners).map(corner).collect(),
        theme::RAISED,
        Stroke::new(2.0, colour),
    ));
    let label = face.map_or("?".to_owned(), |face| face.to_string());
    painter.text(centre, egui::Align2::CENTER_CENTER, label, theme::bold(18.0), colour);
}
