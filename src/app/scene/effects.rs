//! Blows in flight and where they land. Each Flux has a shape of its own as well as a colour, and so
//! do Crits, Fumbles, evasions and knock-outs.

use std::f32::consts::{PI, TAU};

use bevy_egui::egui::{Color32, Pos2, Vec2, vec2};

use super::{
    Flourish, Playback, Popup, centre_of,
    drawing::{Drawing, Layer, Stamp, light},
};
use crate::{
    app::ui::{
        art::Art,
        palette::{INK, lighter},
        theme,
    },
    board::distance,
    content::{DamageKind, Flux, Icon, Theme},
    projection::Delivery,
};

/// The share of a popup's life that its flourish lasts.
const SPAN: f32 = 0.5;
/// Blows leave and land at a figure's chest.
const CHEST: Vec2 = vec2(0.0, -0.45);
const GLOW: Art = Art::Stencil("glow");
const STREAK: Art = Art::Stencil("streak");
const SHOCK: Art = Art::Stencil("shock");
const SHARD: Art = Art::Stencil("shard");
const TONGUE: Art = Art::Scenery { name: "tongue", variant: None, theme: Theme::Grass };

/// Without `is_lively`, nothing flies, and a flourish stands still while it fades.
pub fn draw(drawing: &mut Drawing, playback: &Playback, is_lively: bool) {
    let blow = playback.beat().and_then(|beat| beat.blow().zip(beat.staging.actor));
    if let Some(((delivery, progress), user)) = blow.filter(|_| is_lively)
        && let Some(user) = playback.picture().view.units().get(user.index())
        && user.is_on_board()
    {
        let colour = delivery.flux.map_or(theme::TEXT, theme::flux);
        let mut brush = Brush { drawing, origin: Pos2::ZERO, colour, opacity: 1.0, order: 0 };
        let from = centre_of(user.hex).to_vec2() + CHEST;
        match distance(user.hex, delivery.to) {
            0 => {}
            1 => brush.swing(from, delivery, progress),
            _ => brush.missile(from, delivery, progress),
        }
    }
    for popup in playback.spectacle.popups.iter().filter(|it| (0.0..SPAN).contains(&it.life)) {
        flourish(drawing, popup, is_lively);
    }
}

/// How far a Crit or a knock-out jolts the board now, in hex radii.
pub fn jolt(playback: &Playback) -> Vec2 {
    let of = |popup: &Popup| {
        let weight = match popup.flourish {
            Some(Flourish::Crit) => 0.2,
            Some(Flourish::Knockout) => 0.08,
            _ => 0.0,
        };
        let left = if popup.life < 0.0 { 0.0 } else { (1.0 - 4.0 * popup.life).max(0.0) };
        vec2((90.0 * popup.life).sin(), (70.0 * popup.life).cos()) * weight * left
    };
    playback.spectacle.popups.iter().map(of).fold(Vec2::ZERO, |sum, one| sum + one)
}

fn spokes(count: u8, turn: f32) -> impl Iterator<Item = Vec2> {
    (0..count).map(move |index| Vec2::angled(turn + TAU * f32::from(index) / f32::from(count)))
}

/// Draws round one point, each thing over the last.
struct Brush<'a> {
    drawing: &'a mut Drawing,
    origin: Pos2,
    colour: Color32,
    opacity: f32,
    order: i32,
}

impl Brush<'_> {
    fn put(&mut self, art: Art, stamp: Stamp) {
        let centre = self.origin + stamp.centre.to_vec2();
        let stamp = Stamp { centre, tint: stamp.tint.gamma_multiply(self.opacity), ..stamp };
        self.order += 1;
        self.drawing.stamp((Layer::Effects, self.order), art, stamp);
    }

    fn stamp(&self, at: Vec2, size: f32) -> Stamp {
        Stamp::at(at.to_pos2(), size).tinted(self.colour)
    }

    fn shape(&mut self, art: Art, at: Vec2, size: f32, angle: f32) {
        self.put(art, self.stamp(at, size).turned(angle));
    }

    fn glow(&mut self, at: Vec2, size: f32, strength: f32) {
        self.put(GLOW, self.stamp(at, size).tinted(light(self.colour, strength)));
    }

    /// A ring on the ground under the figure.
    fn ripple(&mut self, size: f32) {
        self.put(SHOCK, self.stamp(vec2(0.0, 0.8), size).stretched(1.0, 0.5));
    }

    fn rays(&mut self, count: u8, turn: f32, reach: f32, length: f32) {
        spokes(count, turn).for_each(|way| self.shape(STREAK, way * reach, length, way.angle()));
    }

    /// A bright line with a coloured rim.
    fn beam(&mut self, points: &[Vec2], width: f32) {
        for (colour, width) in [(self.colour, width), (Color32::WHITE, 0.4 * width)] {
            for leg in points.windows(2) {
                let way = leg[1] - leg[0];
                let size = vec2(way.length() * 4.0 / 3.0, 16.0 * width);
                let line = self.stamp(leg[0] + way / 2.0, 1.0).turned(way.angle()).tinted(colour);
                self.put(Art::Stencil("edge"), Stamp { size, ..line });
            }
        }
    }

    /// `flicker` picks one of its crooked shapes.
    fn lightning(&mut self, from: Vec2, to: Vec2, flicker: f32) {
        let kinks = ((to - from).length() * 1.6).ceil().clamp(2.0, 40.0) as u8;
        let across = (to - from).normalized().rot90();
        let kink = |index: u8| {
            let stray = (f32::from(index) * 2.4 + flicker.floor() * 1.9).sin() * 0.34;
            let stray = if index == 0 || index == kinks { 0.0 } else { stray };
            from + (to - from) * f32::from(index) / f32::from(kinks) + across * stray
        };
        self.beam(&(0..=kinks).map(kink).collect::<Vec<_>>(), 0.15);
    }

    fn swing(&mut self, from: Vec2, delivery: &Delivery, progress: f32) {
        let way = centre_of(delivery.to).to_vec2() + CHEST - from;
        self.opacity = (progress * PI).sin();
        let angle = way.angle() + 1.2 * (progress - 0.5);
        self.glow(from + way * 0.7, 2.0, 0.4);
        self.shape(Art::Stencil("cut"), from + way * 0.62, 1.7, angle);
    }

    fn missile(&mut self, from: Vec2, delivery: &Delivery, progress: f32) {
        let to = centre_of(delivery.to).to_vec2() + CHEST;
        let arch = if delivery.flux.is_none() { 0.08 } else { 0.16 } * (to - from).length();
        let at = |share: f32| from + (to - from) * share - vec2(0.0, arch * (share * PI).sin());
        let head = at(progress);
        let heading = (at(progress + 0.01) - head).angle();
        // Each is a place behind the head, with how much of the head's size is left there.
        let trail = (1..8_u8).rev().map(f32::from).filter(|step| progress > 0.035 * step);
        let trail = trail.map(|step| (at(progress - 0.035 * step), 1.0 - step / 8.0));
        match delivery.flux {
            None => {
                let wake = self.stamp(at((progress - 0.06).max(0.0)), 1.6).turned(heading);
                self.put(STREAK, wake.tinted(self.colour.gamma_multiply(0.3)));
                self.shape(Art::Stencil("arrow"), head, 1.0, heading);
            }
            Some(Flux::Ivris) => {
                self.glow(head, 3.2, 0.6);
                for (place, left) in trail.chain([(head, 1.2)]) {
                    let flame = Stamp::at(place.to_pos2(), 0.25 + 0.7 * left);
                    self.put(TONGUE, flame.turned(heading - TAU / 4.0));
                }
            }
            Some(Flux::Wava) => {
                self.glow(head, 2.2, 0.4);
                for (place, left) in trail.chain([(head, 1.3)]) {
                    let spray = vec2(0.0, 0.14 * (20.0 * left).sin());
                    self.shape(
                        Art::flux(Flux::Wava),
                        place + spray,
                        0.7 * left,
                        heading - TAU / 4.0,
                    );
                }
            }
            Some(Flux::Voltik) => {
                let tip = from + (to - from) * (2.5 * progress).min(1.0);
                self.glow(tip, 3.0, 0.6);
                self.lightning(from, tip, 10.0 * progress);
            }
            Some(Flux::Fenil) => {
                trail.for_each(|(place, left)| self.shape(SHARD, place, 0.4 * left, 20.0 * left));
                self.put(SHARD, self.stamp(head, 1.1).turned(14.0 * progress).tinted(INK));
                self.shape(SHARD, head, 0.92, 14.0 * progress);
            }
            Some(Flux::Nirum) => {
                trail.for_each(|(place, left)| self.glow(place, 1.8 * left, 0.4));
                self.put(GLOW, self.stamp(head, 1.7).tinted(Color32::BLACK));
                for way in spokes(3, 16.0 * progress) {
                    self.shape(Art::flux(Flux::Nirum), head + way * 0.36, 0.46, way.angle());
                }
            }
            Some(Flux::Lumir) => {
                let tip = from + (to - from) * (2.0 * progress).min(1.0);
                self.beam(&[from, tip], 0.08 + 0.2 * (progress * PI).sin());
                self.glow(tip, 3.0, 0.6);
                self.shape(Art::flux(Flux::Lumir), tip, 1.2, 3.0 * progress);
            }
        }
    }

    /// `grown` runs from 0 to 1.
    fn impact(&mut self, flux: Flux, grown: f32) {
        let art = Art::flux(flux);
        self.glow(Vec2::ZERO, 3.0 + 2.0 * grown, 0.7 * (1.0 - grown));
        match flux {
            Flux::Ivris => spokes(7, 0.3).for_each(|way| {
                let at = way * vec2(0.7, 0.4) * (0.4 + grown) + vec2(0.0, 0.6 - 0.9 * grown);
                self.put(TONGUE, Stamp::at(at.to_pos2(), 1.2 - 0.6 * grown + 0.2 * way.y));
            }),
            Flux::Wava => {
                [1.6, 2.4, 3.2].into_iter().for_each(|size| self.ripple(size * grown));
                for way in spokes(8, 0.2) {
                    let at = way * 1.3 * grown + vec2(0.0, 2.0 * grown * (grown - 0.8));
                    self.shape(art, at, 0.42, 0.0);
                }
            }
            Flux::Voltik => {
                self.lightning(vec2(0.4, -3.4), Vec2::ZERO, 6.0 * grown);
                spokes(5, 0.8).for_each(|way| self.shape(art, way * (0.4 + 0.8 * grown), 0.5, 0.0));
            }
            Flux::Fenil => {
                self.ripple(2.6 * grown);
                for x in [-0.8_f32, 0.8, -0.34, 0.34] {
                    let size = (1.3 - 0.6 * x.abs()) * grown.sqrt();
                    let spike = self.stamp(vec2(x, 0.95 - 0.4 * size), size);
                    let spike = spike.turned(0.5 * x - TAU / 4.0);
                    self.put(SHARD, spike.stretched(1.14, 1.2).tinted(INK));
                    self.put(SHARD, spike);
                }
            }
            Flux::Nirum => {
                self.put(GLOW, self.stamp(Vec2::ZERO, 3.0 * grown).tinted(Color32::BLACK));
                for way in spokes(6, 3.0 * grown) {
                    self.shape(art, way * (1.7 - 1.2 * grown), 0.5, way.angle());
                }
            }
            Flux::Lumir => {
                self.rays(12, 0.0, 0.5 + 1.1 * grown, 0.9);
                self.shape(art, Vec2::ZERO, 2.0 - grown, grown);
            }
        }
    }
}

fn flourish(drawing: &mut Drawing, popup: &Popup, is_lively: bool) {
    let Some(flourish) = popup.flourish else { return };
    let age = popup.life / SPAN;
    let grown = if is_lively { 1.0 - (1.0 - age).powi(3) } else { 0.6 };
    let colour = match flourish {
        Flourish::Blow(kind) => theme::damage(kind),
        Flourish::Healing => theme::GOOD,
        Flourish::Crit => theme::GOLD,
        Flourish::Fumble | Flourish::Knockout => theme::BAD,
        Flourish::Evasion => theme::TEXT,
    };
    let origin = centre_of(popup.hex) + CHEST;
    let opacity = (2.0 * (1.0 - age)).min(1.0);
    let mut brush = Brush { drawing, origin, colour, opacity, order: 0 };
    match flourish {
        Flourish::Blow(DamageKind::Typed(flux)) => brush.impact(flux, grown),
        Flourish::Blow(DamageKind::Physical) => {
            brush.shape(Art::Stencil("burst"), Vec2::ZERO, 1.6 * (1.0 - grown), grown);
            brush.rays(7, 0.4, 0.4 + 0.8 * grown, 0.6);
        }
        Flourish::Healing => {
            brush.glow(Vec2::ZERO, 3.0, 0.4);
            brush.ripple(2.0 * grown);
            for way in spokes(5, 0.4) {
                brush.shape(Art::Icon(Icon::Plus), way * 0.6 - vec2(0.0, 0.8 * grown), 0.4, 0.0);
            }
        }
        Flourish::Crit => {
            brush.glow(Vec2::ZERO, 9.0, 0.8 * (1.0 - grown));
            brush.shape(SHOCK, Vec2::ZERO, 1.5 + 4.0 * grown, 0.0);
            brush.colour = lighter(colour, 0.4);
            brush.rays(14, 0.1, 1.0 + 2.0 * grown, 1.5);
        }
        Flourish::Fumble => spokes(3, 5.0 * grown).for_each(|way| {
            let at = way * vec2(0.7, 0.25) - vec2(0.0, 0.9);
            brush.shape(Art::Icon(Icon::Spiral), at, 0.5, 0.0);
        }),
        Flourish::Evasion => {
            for height in [-0.45, 0.0, 0.45] {
                brush.shape(STREAK, vec2(0.9 * grown - 0.4, height), 1.1, 0.0);
            }
        }
        Flourish::Knockout => {
            brush.ripple(1.0 + 2.6 * grown);
            brush.shape(Art::Icon(Icon::Skull), vec2(0.0, -0.5 * grown), 0.9, 0.0);
        }
    }
}
