//! Drawing what is being played back: floating words, banners and rolling dice.

use std::f32::consts::TAU;

use bevy_egui::egui::{
    Align2, Color32, Painter, Pos2, Rect, Shape, Stroke, StrokeKind, TextFormat, Vec2, pos2,
    text::LayoutJob, vec2,
};

use super::{Emphasis, Flourish, RollCard, Scene, ShownDie, Speech, Viewport};
use crate::{app::ui::theme, dice::CHECK_DIE};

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

pub fn show(painter: &Painter, scene: &Scene<'_>, viewport: Viewport) {
    let is_lively = !scene.settings.reduced_motion;
    let spectacle = &scene.playback.spectacle;
    for popup in spectacle.popups.iter().filter(|popup| popup.life >= 0.0) {
        // Without motion they still go up, in steps, to make way for each other.
        let rise = if is_lively { popup.life.sqrt() } else { (popup.life / 0.45).floor() * 0.55 };
        let painter = fading(painter, popup.life);
        let mut at =
            viewport.hex_on_screen(popup.hex) - vec2(0.0, viewport.zoom * 1.1 + 42.0 * rise);
        let is_loud =
            matches!(popup.flourish, Some(Flourish::Crit | Flourish::Fumble | Flourish::Knockout));
        for (line, size) in popup.text.lines().zip([if is_loud { 30.0 } else { 23.0 }, 12.0]) {
            let words =
                painter.layout_no_wrap(line.to_owned(), theme::bold(size), Color32::PLACEHOLDER);
            let corner = at - words.size() / 2.0;
            for rim in [vec2(1.5, 1.5), vec2(-1.5, 1.5), vec2(1.5, -1.5), vec2(-1.5, -1.5)] {
                painter.galley(corner + rim, words.clone(), theme::BACKDROP);
            }
            painter.galley(corner, words, colour_of(popup.emphasis));
            at.y += 19.0;
        }
    }
    if let Some(speech) = &spectacle.speech {
        speech_card(&fading(painter, speech.life), speech, viewport);
    }
    if let Some(card) = &spectacle.card {
        let tumble =
            scene.playback.beat().filter(|_| is_lively).map_or(1.0, |beat| beat.progress());
        roll_card(&fading(painter, card.life), card, tumble, viewport);
    } else if let Some(banner) = spectacle.banner.as_ref().filter(|_| spectacle.speech.is_none()) {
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

fn speech_card(painter: &Painter, speech: &Speech, viewport: Viewport) {
    let mut job = LayoutJob::default();
    job.wrap.max_width = (viewport.area.width() - 60.0).clamp(40.0, 460.0);
    job.append(&speech.title, 0.0, TextFormat::simple(theme::bold(16.0), theme::GOLD));
    for (speaker, line) in &speech.lines {
        job.append(
            &format!("\n{speaker}: "),
            0.0,
            TextFormat::simple(theme::bold(14.0), theme::ACCENT),
        );
        job.append(&format!("“{line}”"), 0.0, TextFormat::simple(theme::font(14.0), theme::TEXT));
    }
    let galley = painter.layout_job(job);
    let size = galley.size() + vec2(32.0, 20.0);
    let rect =
        Rect::from_center_size(viewport.area.center_top() + vec2(0.0, size.y / 2.0 + 12.0), size);
    painter.rect(rect, 12.0, theme::PANEL, Stroke::new(1.5, theme::GOLD), StrokeKind::Inside);
    painter.galley(rect.min + vec2(16.0, 10.0), galley, theme::TEXT);
}

fn roll_card(painter: &Painter, card: &RollCard, tumble: f32, viewport: Viewport) {
    const MOST_DICE: usize = 6;
    const PITCH: f32 = 46.0;
    let (result, colour) = card
        .result
        .as_ref()
        .map_or((&card.goal, theme::GOLD), |(text, emphasis)| (text, colour_of(*emphasis)));
    let dice_width = PITCH * card.dice.len().min(MOST_DICE) as f32;
    let width = (dice_width + 380.0).min(viewport.area.width());
    let words =
        painter.layout(result.clone(), theme::font(12.0), colour, width - dice_width - 26.0);
    let size = vec2(width, (words.size().y + 33.0).max(60.0));
    let is_action_high =
        card.near.is_some_and(|hex| viewport.hex_on_screen(hex).y < viewport.area.center().y);
    let inset = size.y / 2.0 + 4.0;
    let y =
        if is_action_high { viewport.area.bottom() - inset } else { viewport.area.top() + inset };
    let rect = Rect::from_center_size(pos2(viewport.area.center().x, y), size);
    painter.rect(
        rect,
        12.0,
        theme::PANEL.gamma_multiply(0.96),
        Stroke::new(1.5, colour.gamma_multiply(0.7)),
        StrokeKind::Inside,
    );
    for (index, &die) in card.dice.iter().take(MOST_DICE).enumerate() {
        let centre = rect.left_center() + vec2(32.0 + PITCH * index as f32, 0.0);
        let unrest = if card.result.is_some() { 0.0 } else { 1.0 - tumble };
        let blur = (((tumble * 9.0) as usize * 7 + index * 3) % usize::from(die.sides) + 1) as u16;
        let die = if card.result.is_some() {
            die
        } else {
            ShownDie { face: Some(blur).filter(|_| tumble < 1.0), is_dropped: false, ..die }
        };
        let bounce = vec2(0.0, 8.0 * unrest * (tumble * 9.0).sin().abs());
        paint_rolled(painter, centre - bounce, die, unrest * unrest * 7.0, colour);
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
    text.galley(pos2(left, rect.top() + 27.0), words, colour);
}

/// Each die has the outline that it shows from above. One that was not kept is struck through.
pub fn paint_rolled(painter: &Painter, centre: Pos2, die: ShownDie, spin: f32, colour: Color32) {
    let (corners, turn) = match die.sides {
        CHECK_DIE => (6, 0.5),
        10 => (5, 0.25),
        _ => (4, 0.5),
    };
    let corner = |index: u8| {
        centre + Vec2::angled(spin + (f32::from(index) + turn) * TAU / f32::from(corners)) * 23.0
    };
    let colour = if die.is_dropped { theme::MUTED.gamma_multiply(0.7) } else { colour };
    painter.add(Shape::convex_polygon(
        (0..corners).map(corner).collect(),
        theme::RAISED,
        Stroke::new(2.0, colour),
    ));
    let label = match die.face {
        None => "?".to_owned(),
        Some(face) if die.is_tens => format!("{}0", face % 10),
        Some(face) => face.to_string(),
    };
    painter.text(centre, Align2::CENTER_CENTER, label, theme::bold(18.0), colour);
    if die.is_dropped {
        painter.line_segment(
            [centre + vec2(-15.0, 12.0), centre + vec2(15.0, -12.0)],
            Stroke::new(1.5, colour),
        );
    }
}
