//! A site over a GM's own picture. The picture is the scenery, so terrain is only traced: a thin
//! tinted line round each stretch, its signs, and the props that can be used.

use std::collections::HashMap;

use bevy_egui::egui::{Color32, vec2};

use super::{
    centre_of,
    drawing::{Depth, Layer, Piece, Stamp},
    scenery::{PROP_SIZE, Scenery},
    site::{Ground, Site},
};
use crate::{
    app::ui::{art::Art, theme},
    board::Hex,
    content::Look,
};

/// How large a prop is, as against one on our own scenery.
const PROP_SCALE: f32 = 0.9;

/// All that goes over the picture. The picture shows only through the board's own hexes.
pub fn of(site: &Site) -> Vec<(Depth, Piece)> {
    let mut scenery = Scenery::new(site);
    let board: Vec<_> = site.grounds().map(|(hex, _)| hex).collect();
    let beyond: Vec<_> = site.beyond().collect();
    let mut stretches = HashMap::<_, Vec<_>>::new();
    for (hex, ground) in site.grounds() {
        for (order, colour) in
            [(0, Color32::from_black_alpha(72)), (1, Color32::from_white_alpha(12))]
        {
            let line = Stamp::at(centre_of(hex), 2.0 - 0.05 * order as f32).tinted(colour);
            scenery.drawing.stamp((Layer::Grid, order), Art::Stencil("grid"), line);
        }
        if let Some(colour) = tint(ground) {
            stretches.entry(colour.to_array()).or_default().push(hex);
        }
        if let Some(name) = prop(ground.look) {
            let stamp = Stamp::at(centre_of(hex), PROP_SCALE * PROP_SIZE);
            scenery.shadow((Layer::Shadows, 0), centre_of(hex), vec2(2.0, 2.0));
            let art = scenery.art(name);
            scenery.drawing.stamp((Layer::Standing, hex.y), art, stamp);
        }
    }
    let mut stretches = Vec::from_iter(stretches);
    stretches.sort_by_key(|(colour, _)| *colour);
    for ([red, green, blue, _], hexes) in stretches {
        let colour = Color32::from_rgb(red, green, blue);
        let holds = |hex: Hex| site.at(hex).and_then(tint) == Some(colour);
        scenery.drawing.outline((Layer::Grid, 2), &hexes, holds, colour);
        let wash = if colour == SOLID {
            Color32::from_black_alpha(80)
        } else {
            colour.gamma_multiply(0.16)
        };
        scenery.drawing.add((Layer::Pools, 0), Piece::Patch(hexes, wash));
    }

    let night = scenery.palette.night;
    scenery.drawing.add((Layer::Veil, 0), Piece::Patch(beyond, night));
    scenery.signs();
    scenery.fog(&board);
    scenery.drawing.finish()
}

const SOLID: Color32 = Color32::from_rgb(0xd8, 0xd4, 0xe0);

/// `None` for what does nothing.
fn tint(ground: Ground) -> Option<Color32> {
    Some(match ground.look {
        Look::Wall | Look::CrackedWall | Look::Pillar => SOLID,
        Look::LowWall | Look::Barricade => Color32::from_rgb(0xbf, 0xdc, 0xff),
        Look::Water => Color32::from_rgb(0x4f, 0xb0, 0xff),
        Look::Trees => Color32::from_rgb(0x6f, 0xd8, 0x6a),
        Look::Chasm => theme::BAD,
        Look::Embers | Look::Flames | Look::Brazier => Color32::from_rgb(0xff, 0xa8, 0x38),
        Look::Oil => Color32::from_rgb(0xb9, 0x92, 0xf5),
        Look::Ledge => theme::GOLD,
        Look::Rubble => Color32::from_rgb(0xe6, 0xcf, 0x9c),
        Look::Planks | Look::RottenPlanks | Look::RopeBridge | Look::Trapdoor => {
            Color32::from_rgb(0xc8, 0x8f, 0x5a)
        }
        Look::Door
        | Look::OpenDoor
        | Look::BarredDoor
        | Look::Gate
        | Look::Lever
        | Look::PulledLever => theme::ACCENT,
        Look::Barrel | Look::OilBarrel | Look::Keg | Look::Crate | Look::Void => return None,
        Look::Ground => return ground.signs[0].map(|_| theme::TEXT),
    })
}

/// The art of what has to be told apart from its like, or may change in a battle.
fn prop(look: Look) -> Option<&'static str> {
    match look {
        Look::CrackedWall => Some("cracks"),
        Look::Trapdoor => Some("trapdoor"),
        Look::Oil => Some("sheen"),
        Look::LowWall => None,
        other => super::site::standing_art(other),
    }
}
