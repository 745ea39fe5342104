//! A flourish for each Flux type, and for Crits, Fumbles, evasions and knock-outs. Each has a
//! shape of its own as well as a colour.

use std::f32::consts::TAU;

use bevy_egui::egui::{Color32, Painter, Pos2, Rect, Shape, Stroke, Vec2, vec2};

use super::{Flourish, Popup, Viewport};
use crate::{
    app::ui::{art::Art, theme, widgets},
    content::{DamageKind, Flux},
};

/// The share of a popup's life that its flourish lasts.
const SPAN: f32 = 0.55;

/// Draws in hex radii round one hex.
struct Canvas {
    painter: Painter,
    centre: Pos2,
    scale: f32,
    colour: Color32,
}

impl Canvas {
    fn stroke(&self, points: impl IntoIterator<Item = Vec2>, width: f32) {
        let points = points.into_iter().map(|point| self.centre + point * self.scale).collect();
        self.painter.add(Shape::line(points, Stroke::new(width * self.scale, self.colour)));
    }

    fn ring(&self, radius: f32, width: f32) {
        self.painter.circle_stroke(
            self.centre,
            radius * self.scale,
            (width * self.scale, self.colour),
        );
    }

    fn glyph(&self, art: Art, at: Vec2, size: f32) {
        let rect =
            Rect::from_center_size(self.centre + at * self.scale, Vec2::splat(size * self.scale));
        widgets::paint(&self.painter, art, rect, self.colour);
    }

    fn rays(&self, count: u8, from: f32, to: f32, width: f32) {
        for (index, way) in spokes(count, 0.0).enumerate() {
            self.stroke(
                [way * from, way * if index % 2 == 0 { to } else { (from + to) / 2.0 }],
                width,
            );
        }
    }
}

fn spokes(count: u8, turn: f32) -> impl Iterator<Item = Vec2> {
    (0..count).map(move |index| Vec2::angled(turn + TAU * f32::from(index) / f32::from(count)))
}

/// One that isn't lively stands still while it fades.
pub fn paint(painter: &Painter, popup: &Popup, viewport: Viewport, is_lively: bool) {
    let Some(flourish) = popup.flourish.filter(|_| popup.life < SPAN) else { return };
    let age = popup.life / SPAN;
    let grown = if is_lively { 1.0 - (1.0 - age).powi(2) } else { 0.6 };
    let colour = match flourish {
        Flourish::Blow(kind) => theme::damage(kind),
        Flourish::Healing => theme::GOOD,
        Flourish::Crit => theme::GOLD,
        Flourish::Fumble | Flourish::Knockout => theme::BAD,
        Flourish::Evasion => theme::TEXT,
    };
    let mut canvas = Canvas {
        painter: painter.clone(),
        centre: viewport.hex_on_screen(popup.hex),
        scale: viewport.zoom,
        colour,
    };
    canvas.painter.multiply_opacity((2.5 * (1.0 - age)).min(1.0));
    match flourish {
        Flourish::Blow(DamageKind::Typed(flux)) => flux_effect(&canvas, flux, grown),
        Flourish::Blow(DamageKind::Physical) => {
            for shift in [-0.3, 0.0, 0.3] {
                let start = vec2(0.6 + shift, -0.7);
                canvas.stroke([start, start + vec2(-1.2, 1.4) * grown], 0.09);
            }
        }
        Flourish::Healing => spokes(5, 0.4).for_each(|way| {
            canvas.glyph(
                Art::Icon(crate::content::Icon::Heart),
                way * 0.65 - vec2(0.0, 0.7 * grown),
                0.4,
            )
        }),
        Flourish::Crit => {
            canvas.ring(0.8 + 1.4 * grown, 0.12);
            canvas.rays(16, 0.9 + 0.4 * grown, 1.3 + 1.6 * grown, 0.1);
        }
        Flourish::Fumble => spokes(3, 5.0 * grown).for_each(|way| {
            canvas.glyph(
                Art::Icon(crate::content::Icon::Spiral),
                way * vec2(0.95, 0.4) - vec2(0.0, 0.5),
                0.55,
            )
        }),
        Flourish::Evasion => {
            for height in [-0.4, 0.0, 0.4] {
                canvas.stroke(
                    [vec2(-0.7 - 0.8 * grown, height), vec2(-0.5 - 0.2 * grown, height)],
                    0.07,
                );
            }
        }
        Flourish::Knockout => {
            canvas.ring(2.2 - 1.3 * grown, 0.16);
            canvas.glyph(Art::Glyph("cross"), Vec2::ZERO, 1.5);
        }
    }
}

fn flux_effect(canvas: &Canvas, flux: Flux, grown: f32) {
    let art = Art::flux(flux);
    match flux {
        Flux::Ivris => spokes(7, 0.3).for_each(|way| {
            canvas.glyph(art, way * 0.55 + vec2(0.0, 0.3 - grown * (1.1 + 0.4 * way.y)), 0.7)
        }),
        Flux::Wava => {
            [0.7, 1.1, 1.5].into_iter().for_each(|radius| canvas.ring(radius * grown, 0.07));
            spokes(6, 0.0).for_each(|way| {
                canvas.glyph(art, way * 1.2 * grown + vec2(0.0, 1.6 * grown * (grown - 0.8)), 0.4)
            });
        }
        Flux::Voltik => {
            let side = if ((grown * 6.0) as u8).is_multiple_of(2) { 1.0 } else { -1.0 };
            let zigzag =
                [(0.3, -3.0), (-0.3, -2.1), (0.35, -1.6), (-0.25, -0.8), (0.2, -0.5), (0.0, 0.0)];
            canvas.stroke(zigzag.map(|(x, y)| vec2(x * side, y)), 0.13);
            spokes(4, 0.8).for_each(|way| canvas.glyph(art, way * (0.4 + 0.7 * grown), 0.5));
        }
        Flux::Fenil => [-0.75, 0.75, -0.3, 0.3].into_iter().for_each(|x: f32| {
            canvas.glyph(art, vec2(x, 0.9 - grown * (0.9 - 0.6 * x.abs())), 0.9)
        }),
        Flux::Nirum => {
            canvas.painter.circle_filled(
                canvas.centre,
                canvas.scale * grown,
                Color32::from_black_alpha(150),
            );
            spokes(6, 3.0 * grown).for_each(|way| canvas.glyph(art, way * (1.6 - grown), 0.5));
        }
        Flux::Lumir => {
            canvas.rays(12, 0.5, 0.7 + 1.2 * grown, 0.06);
            canvas.glyph(art, Vec2::ZERO, 1.6);
        }
    }
}
