//! The top of the result: the verdict, over one team's figures and what each of them did.

use std::f32::consts::TAU;

use bevy_egui::egui::{
    Align, Color32, CornerRadius, Layout, Mesh, Painter, Pos2, Rect, RichText, Sense, Shape, Ui,
    UiBuilder, Vec2, pos2, vec2,
};

use super::{Counts, Verdict, state};
use crate::{
    app::ui::{
        ambient,
        art::Art,
        palette::{Palette, darker},
        theme,
        widgets::{self, Bearing, Standing, bold, muted},
    },
    battle::{Battle, Outcome, Unit},
    content::{Appearance, Flux},
    words::describe,
};

const SKY: f32 = 256.0;
/// For the names and figures under the feet.
const CAPTIONS: f32 = 78.0;

pub fn show(
    ui: &mut Ui,
    view: &Battle,
    units: &[&Unit],
    counts: &Counts,
    (verdict, outcome): (Verdict, Outcome),
) {
    let size = vec2(ui.available_width(), SKY + CAPTIONS);
    let (whole, _) = ui.allocate_exact_size(size, Sense::hover());
    let sky = whole.with_max_y(whole.top() + SKY);
    let (title, colour, dusk) = match verdict {
        Verdict::Victory => ("Victory", theme::GOLD, Color32::from_rgb(0x3b, 0x2c, 0x62)),
        Verdict::Over => ("The battle is over", theme::GOLD, Color32::from_rgb(0x2a, 0x33, 0x5c)),
        Verdict::Defeat => ("Defeat", theme::BAD, Color32::from_rgb(0x2a, 0x16, 0x26)),
        Verdict::Draw => ("Draw", theme::TEXT, Color32::from_rgb(0x27, 0x30, 0x44)),
    };
    let has_won = matches!(verdict, Verdict::Victory | Verdict::Over);
    let painter = ui.painter_at(sky);
    painter.rect_filled(sky, CornerRadius { nw: 13, ne: 13, sw: 0, se: 0 }, dusk);
    let light = Rect::from_center_size(sky.center_bottom(), vec2(sky.width(), 2.0 * SKY));
    let strength = if has_won { 0.7 } else { 0.4 };
    widgets::paint(&painter, Art::Stencil("glow"), light, colour.gamma_multiply(strength));
    if has_won {
        rays(&painter, sky, colour);
        confetti(&painter, sky);
    }
    let ground = darker(Palette::of(view.setup().theme).ground, if has_won { 0.25 } else { 0.55 });
    land(ui.painter(), whole.with_min_y(sky.bottom() - 24.0), ground);

    let mut heading = centred(ui, sky.shrink2(vec2(20.0, 12.0)));
    heading.label(bold(title, 44.0).color(colour));
    widgets::one_line(
        &mut heading,
        RichText::new(describe::outcome(view, outcome) + ".").size(14.0),
    );

    let dealt = |unit: &Unit| counts.get(&unit.id).map_or(0, |counts| counts.dealt);
    let most = units.iter().map(|unit| dealt(unit)).max().filter(|&it| it > 0 && units.len() > 1);
    let pitch = ((whole.width() - 24.0) / units.len().max(1) as f32).min(160.0);
    for (index, unit) in units.iter().enumerate() {
        let middle = whole.center().x + pitch * (index as f32 - (units.len() - 1) as f32 / 2.0);
        let sheet = view.sheet(unit);
        let bearing = match unit.hp {
            0 => Bearing::Fallen,
            _ if has_won => Bearing::Cheering,
            _ => Bearing::Breathing,
        };
        let size = 140.0 * Appearance::of(sheet).stature().min(1.05);
        let figure = Standing::new(Art::figure(sheet), pos2(middle, sky.bottom() - 6.0), size);
        Standing { bearing, ..figure }.paint(ui.painter());
        let corner = pos2(middle - pitch / 2.0 + 4.0, sky.bottom() + 8.0);
        let mut below = centred(ui, Rect::from_min_size(corner, vec2(pitch - 8.0, CAPTIONS)));
        caption(&mut below, view, unit, counts, most == Some(dealt(unit)));
    }
}

fn centred(ui: &mut Ui, room: Rect) -> Ui {
    let layout = Layout::top_down(Align::Center);
    let mut child = ui.new_child(UiBuilder::new().max_rect(room).layout(layout));
    child.spacing_mut().item_spacing.y = 1.0;
    child
}

fn caption(ui: &mut Ui, view: &Battle, unit: &Unit, counts: &Counts, has_dealt_most: bool) {
    let counts = counts.get(&unit.id).copied().unwrap_or_default();
    widgets::one_line(ui, bold(view.name(unit.id), 14.0));
    let figures = format!("dealt {} · {}", counts.dealt, state(view, unit));
    widgets::one_line(ui, RichText::new(figures).size(12.0));
    // What a unit took would tell its HP where those are secret.
    if !view.sheet(unit).name.ends_with(describe::STAND_IN_MARK) {
        let healed = (counts.healed > 0).then(|| format!(" · healed {}", counts.healed));
        widgets::one_line(
            ui,
            muted(format!("took {}{}", counts.taken, healed.unwrap_or_default())),
        );
    }
    if has_dealt_most {
        widgets::one_line(ui, bold("★ Most damage", 11.5).color(theme::GOLD));
    }
}

/// Ground at the top of `room`, which fades into the panel.
fn land(painter: &Painter, room: Rect, ground: Color32) {
    let mut mesh = Mesh::default();
    for (y, colour) in [(room.top(), ground), (room.top() + 44.0, theme::PANEL)] {
        mesh.colored_vertex(pos2(room.left(), y), colour);
        mesh.colored_vertex(pos2(room.right(), y), colour);
    }
    mesh.add_triangle(0, 1, 2);
    mesh.add_triangle(1, 2, 3);
    painter.add(mesh);
}

fn rays(painter: &Painter, sky: Rect, colour: Color32) {
    const RAYS: u32 = 16;
    let turned = 0.05 * ambient::seconds(painter.ctx());
    let mut mesh = Mesh::default();
    for ray in 0..RAYS {
        let angle = turned + TAU * ray as f32 / RAYS as f32;
        mesh.colored_vertex(sky.center_bottom(), colour.gamma_multiply(0.34));
        for edge in [angle, angle + 0.5 * TAU / RAYS as f32] {
            let end = sky.center_bottom() + Vec2::angled(edge) * 0.52 * sky.width();
            mesh.colored_vertex(end, Color32::TRANSPARENT);
        }
        mesh.add_triangle(3 * ray, 3 * ray + 1, 3 * ray + 2);
    }
    painter.add(mesh);
}

/// Hexes in the colours of Flux, which keep clear of the words in the middle.
fn confetti(painter: &Painter, sky: Rect) {
    let seconds = ambient::seconds(painter.ctx());
    for (piece, flux) in (0..36_u8).map(f32::from).zip(Flux::ALL.into_iter().cycle()) {
        let across = (piece * 0.618).fract();
        let fallen = (piece * 0.377 + seconds * (0.1 + 0.08 * (piece * 0.73).fract())).fract();
        let centre = sky.shrink2(vec2(20.0, 0.0)).lerp_inside(vec2(across, fallen));
        let is_among_words = (across - 0.5).abs() < 0.34;
        let opacity = (4.0 * (fallen - if is_among_words { 0.4 } else { 0.0 })).clamp(0.0, 0.9);
        let spin = seconds * 2.0 + piece;
        let corner = |corner: u8| -> Pos2 {
            let spoke = Vec2::angled(piece + TAU * f32::from(corner) / 6.0);
            centre + spoke * vec2(4.0 * spin.cos().abs().max(0.3), 4.0)
        };
        let colour = theme::flux(flux).gamma_multiply(opacity);
        painter.add(Shape::convex_polygon((0..6).map(corner).collect(), colour, (0.0, colour)));
    }
}
