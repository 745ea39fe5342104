//! What moves by itself on a site: flames and their light, ripples, and what drifts in the air. All
//! of it is a function of the time, so it stops where it is when the clock does.

use std::f32::consts::TAU;

use bevy_egui::egui::{Color32, Rect, Vec2, vec2};

use super::{
    centre_of,
    drawing::{Drawing, Layer, Stamp, jitter, light, noise},
    site::Site,
};
use crate::{
    app::ui::{
        art::Art,
        palette::{Palette, lighter},
    },
    board::Hex,
    content::{Look, Theme},
    projection::Sight,
};

const FIRELIGHT: Color32 = Color32::from_rgb(0xff, 0x8c, 0x32);

/// The hexes of a site that move.
pub struct Weather {
    theme: Theme,
    fires: Vec<(Hex, Look)>,
    waters: Vec<Hex>,
}

impl Weather {
    pub fn of(site: &Site) -> Self {
        let seen = || site.grounds().filter(|(_, ground)| ground.sight == Sight::InView);
        let burns = |look: &Look| matches!(look, Look::Flames | Look::Embers | Look::Brazier);
        Self {
            theme: site.theme,
            fires: seen().map(|(hex, it)| (hex, it.look)).filter(|it| burns(&it.1)).collect(),
            waters: seen().filter(|(_, it)| it.look == Look::Water).map(|(hex, _)| hex).collect(),
        }
    }

    /// As much as lies within `seen`, at `seconds`. Without `is_close`, only fire shows.
    pub fn draw(&self, drawing: &mut Drawing, seen: Rect, seconds: f32, is_close: bool) {
        let is_seen = |hex: Hex| seen.expand(3.0).contains(centre_of(hex));
        for &(hex, look) in self.fires.iter().filter(|fire| is_seen(fire.0)) {
            self.fire(drawing, hex, look, seconds, is_close);
        }
        let foam = lighter(Palette::of(self.theme).water, 0.6);
        for &hex in self.waters.iter().filter(|&&hex| is_close && is_seen(hex)) {
            let swell = (1.1 * seconds + TAU * noise(hex, 20)).sin();
            let centre = centre_of(hex) + jitter(hex, 21, 0.22) + vec2(0.1 * swell, -0.05);
            let ripple = Stamp::at(centre, 0.8).tinted(foam.gamma_multiply(0.42 + 0.2 * swell));
            drawing.stamp((Layer::Ripples, 0), Art::Stencil("ripple"), ripple);
        }
    }

    fn fire(&self, drawing: &mut Drawing, hex: Hex, look: Look, seconds: f32, is_close: bool) {
        // Each tongue is its foot and its height.
        let (tongues, strength): (&[(Vec2, f32)], f32) = match look {
            Look::Brazier => (&[(vec2(-0.2, -0.2), 0.6), (vec2(0.08, -0.16), 0.95)], 0.24),
            Look::Flames => (
                &[(vec2(0.0, 0.15), 1.3), (vec2(-0.42, 0.4), 0.85), (vec2(0.42, 0.42), 0.95)],
                0.13,
            ),
            _ => (&[(vec2(-0.3, 0.1), 0.46), (vec2(0.28, -0.1), 0.56)], 0.085),
        };
        let art = Art::Scenery { name: "tongue", variant: None, theme: Theme::Grass };
        let wave = |pace: f32, salt: u32| (pace * seconds + TAU * noise(hex, salt)).sin();
        for (index, &(foot, height)) in (0..).zip(tongues) {
            let stretch = 1.0 + 0.1 * wave(7.0, index) + 0.05 * wave(13.0, index + 3);
            let centre = centre_of(hex) + foot - vec2(0.0, 0.44 * height * stretch);
            let tongue = Stamp::at(centre, height).stretched(1.0, stretch);
            drawing.stamp((Layer::Flames, 0), art, tongue.turned(0.08 * wave(4.0, index + 6)));
        }
        let reach = if look == Look::Brazier { 10.0 } else { 6.0 };
        let glow = Stamp::at(centre_of(hex), reach * (1.0 + 0.03 * wave(6.0, 9)));
        let glow = glow.tinted(light(FIRELIGHT, strength));
        drawing.stamp((Layer::Light, 0), Art::Stencil("glow"), glow);
        if is_close {
            let age = (0.5 * seconds + noise(hex, 22)).fract();
            let centre = centre_of(hex) + vec2(0.3 * wave(2.0, 23), -0.3 - 1.3 * age);
            let spark = Stamp::at(centre, 0.1).tinted(light(lighter(FIRELIGHT, 0.4), 1.0 - age));
            drawing.stamp((Layer::Light, 1), Art::Stencil("disc"), spark);
        }
    }

    /// Fireflies, snow, ash or dust. The board is cut into cells, with one mote drifting in each.
    pub fn draw_motes(&self, drawing: &mut Drawing, seen: Rect, seconds: f32) {
        let motes = Palette::of(self.theme).motes;
        let drift = motes.drift * seconds;
        let cells = seen.translate(-drift).expand(motes.spacing) / motes.spacing;
        for y in cells.top() as i32..=cells.bottom() as i32 {
            for cell in (cells.left() as i32..=cells.right() as i32).map(|x| Hex::new(x, y)) {
                let phase = 0.6 * seconds + TAU * noise(cell, 24);
                let home = (vec2(cell.x as f32, y as f32) + jitter(cell, 25, 0.5)) * motes.spacing;
                let centre = home + drift + 0.35 * vec2(phase.sin(), (1.3 * phase).cos());
                let colour = motes.colour.gamma_multiply(0.5 + 0.35 * (2.0 * phase).sin());
                let mote = Stamp::at(centre.to_pos2(), 0.2).tinted(colour);
                drawing.stamp((Layer::Light, 2), Art::Stencil("glow"), mote);
            }
        }
    }
}
