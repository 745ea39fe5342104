//! The draw list: all that the board shows, as plain data in board space. A window and an exported
//! picture each have their own way to put it on pixels, and nothing else of their own.

use bevy::platform::collections::HashMap;
use bevy_egui::egui::{Color32, Pos2, Rect, Vec2, emath::Rot2, vec2};

use super::centre_of;
use crate::{app::ui::art::Art, board::Hex};

const FAR: f32 = 11.0;

/// From the back.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Layer {
    Soil,
    Litter,
    Pools,
    Decks,
    Grid,
    Shadows,
    /// What stands off the board, and the veil that sets it apart.
    Beyond,
    Veil,
    Standing,
    Signs,
    Fog,
    Frame,
    Ripples,
    Light,
    Marks,
    Flames,
    Bases,
    Figures,
    Plates,
    Effects,
}

impl Layer {
    /// The zoom below which the layer would be only specks.
    pub fn least_zoom(self) -> f32 {
        match self {
            Self::Litter | Self::Ripples | Self::Shadows => FAR,
            Self::Signs => 16.0,
            Self::Grid => 8.0,
            _ => 0.0,
        }
    }

    /// Whether its order is only that of things which stand behind each other, and at this `zoom`
    /// overlap too little for that to show.
    pub fn is_flat_at(self, zoom: f32) -> bool {
        zoom < FAR && matches!(self, Self::Beyond | Self::Standing)
    }
}

/// A layer, and a place within it. What shares a depth may be drawn in any order.
pub type Depth = (Layer, i32);

/// One use of a piece of art.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stamp {
    pub centre: Pos2,
    /// A negative width mirrors it.
    pub size: Vec2,
    /// Clockwise, in radians.
    pub angle: f32,
    /// It multiplies the art. With no alpha it adds light.
    pub tint: Color32,
}

impl Stamp {
    pub fn at(centre: Pos2, size: f32) -> Self {
        Self { centre, size: Vec2::splat(size), angle: 0.0, tint: Color32::WHITE }
    }

    pub fn tinted(self, tint: Color32) -> Self {
        Self { tint, ..self }
    }

    pub fn turned(self, angle: f32) -> Self {
        Self { angle, ..self }
    }

    pub fn stretched(self, across: f32, down: f32) -> Self {
        Self { size: self.size * vec2(across, down), ..self }
    }

    /// Where the art's corners land, clockwise from its top left.
    pub fn corners(&self) -> [Pos2; 4] {
        let turn = if self.angle == 0.0 { Rot2::IDENTITY } else { Rot2::from_angle(self.angle) };
        [vec2(-0.5, -0.5), vec2(0.5, -0.5), vec2(0.5, 0.5), vec2(-0.5, 0.5)]
            .map(|corner| self.centre + turn * (corner * self.size))
    }
}

/// `colour` as light that is added to what lies beneath.
pub fn light(colour: Color32, strength: f32) -> Color32 {
    colour.gamma_multiply(strength.clamp(0.0, 1.0)).additive()
}

/// A hex's corners round its centre, clockwise from the top.
pub const CORNERS: [Vec2; 6] = {
    const HALF_WIDTH: f32 = 0.866_025_4;
    [
        vec2(0.0, -1.0),
        vec2(HALF_WIDTH, -0.5),
        vec2(HALF_WIDTH, 0.5),
        vec2(0.0, 1.0),
        vec2(-HALF_WIDTH, 0.5),
        vec2(-HALF_WIDTH, -0.5),
    ]
};

#[derive(Clone, Debug, PartialEq)]
pub enum Piece {
    Stamps(Art, Vec<Stamp>),
    /// Whole hexes in one colour, with no seam between them.
    Patch(Vec<Hex>, Color32),
    Plate {
        rect: Rect,
        rounding: f32,
        colour: Color32,
    },
    Number {
        centre: Pos2,
        height: f32,
        value: u32,
        colour: Color32,
    },
}

#[derive(Default)]
pub struct Drawing {
    pieces: Vec<(Depth, Piece)>,
    /// Where in `pieces` each art's stamps are gathered, so that they are drawn in one batch.
    batches: HashMap<(Depth, Art), usize>,
}

impl Drawing {
    pub fn add(&mut self, depth: Depth, piece: Piece) {
        self.pieces.push((depth, piece));
    }

    pub fn stamp(&mut self, depth: Depth, art: Art, stamp: Stamp) {
        let index = *self.batches.entry((depth, art)).or_insert_with(|| {
            self.pieces.push((depth, Piece::Stamps(art, Vec::new())));
            self.pieces.len() - 1
        });
        if let Piece::Stamps(_, stamps) = &mut self.pieces[index].1 {
            stamps.push(stamp);
        }
    }

    pub fn plate(&mut self, depth: Depth, rect: Rect, rounding: f32, colour: Color32) {
        self.add(depth, Piece::Plate { rect, rounding, colour });
    }

    /// A line round `hexes`, which are those for which `holds` is true.
    pub fn outline(
        &mut self,
        depth: Depth,
        hexes: &[Hex],
        holds: impl Fn(Hex) -> bool,
        colour: Color32,
    ) {
        for &hex in hexes {
            for next in hex.all_neighbors().into_iter().filter(|&next| !holds(next)) {
                let outwards = centre_of(next) - centre_of(hex);
                let edge = Stamp::at(centre_of(hex) + outwards / 2.0, 4.0 / 3.0);
                let edge = edge.turned(outwards.rot90().angle()).tinted(colour);
                self.stamp(depth, Art::Stencil("edge"), edge);
            }
        }
    }

    /// From the back.
    pub fn finish(mut self) -> Vec<(Depth, Piece)> {
        self.pieces.sort_by_key(|(depth, _)| *depth);
        self.pieces
    }
}

/// A number from 0 to 1 that varies with no pattern, and is always the same for a hex and a `salt`.
pub fn noise(hex: Hex, salt: u32) -> f32 {
    let place = (hex.x.wrapping_mul(73_856_093) ^ hex.y.wrapping_mul(19_349_663)).cast_unsigned();
    let mixed = (place ^ salt.wrapping_mul(83_492_791)).wrapping_mul(2_654_435_761);
    ((mixed ^ (mixed >> 15)).wrapping_mul(2_246_822_519) >> 16) as f32 / 65_536.0
}

/// Up to `reach` each way.
pub fn jitter(hex: Hex, salt: u32, reach: f32) -> Vec2 {
    (vec2(noise(hex, salt), noise(hex, salt + 100)) * 2.0 - Vec2::splat(1.0)) * reach
}
