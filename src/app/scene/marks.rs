//! Hexes that are lit, ringed or shaded.

use std::collections::HashSet;

use bevy_egui::egui::Color32;

use super::{
    centre_of,
    drawing::{Drawing, Layer, Piece, Stamp},
};
use crate::{
    app::ui::{art::Art, theme},
    battle::{Battle, Tenure, Unit},
    board::{Board, Hex},
    content::{Bend, Look, Objective, Setup, Side},
    projection::Sight,
};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Mark {
    /// The colour itself, from edge to edge.
    Shade,
    /// A wash of the colour, with one line round all of the hexes.
    Region,
    /// The same with stripes, for danger.
    Hatched,
    Ring,
    Dashed,
    Glyph(Art),
}

/// From the back.
#[derive(Clone, Default, PartialEq)]
pub struct Marks(Vec<(Vec<Hex>, Mark, Color32)>);

impl Marks {
    pub fn add(&mut self, hexes: impl IntoIterator<Item = Hex>, mark: Mark, colour: Color32) {
        let hexes: Vec<_> = hexes.into_iter().collect();
        if !hexes.is_empty() {
            self.0.push((hexes, mark, colour));
        }
    }

    /// Flux zones, and the places that a team must reach.
    pub fn of_places(setup: &Setup, board: &Board, sight: impl Fn(Hex) -> Sight) -> Self {
        let mut marks = Self::default();
        for zone in &setup.environment {
            let (Bend::Forced { flux, .. }
            | Bend::Rerolled { flux, .. }
            | Bend::Converting { to: flux, .. }) = zone.bend;
            let mut hexes: Vec<_> =
                zone.centres.iter().flat_map(|&at| board.within(at, zone.radius)).collect();
            hexes.sort_by_key(|hex| hex.to_array());
            hexes.dedup();
            hexes
                .retain(|&hex| board.ground(hex).cost.is_some() && sight(hex) != Sight::Unexplored);
            let colour = theme::flux(flux);
            marks.add(hexes.iter().copied(), Mark::Shade, colour.gamma_multiply(0.14));
            marks.add(hexes, Mark::Glyph(Art::flux(flux)), colour.gamma_multiply(0.5));
        }
        for (team, objective) in &setup.objectives {
            if let Objective::Reach(places) = objective
                && let Some(party) = setup.party_ids().find(|&id| setup.party(id).team == *team)
            {
                let colour = theme::side(party);
                marks.add(places.iter().copied(), Mark::Dashed, colour);
                marks.add(places.iter().copied(), Mark::Glyph(Art::Glyph("flag")), colour);
            }
        }
        marks
    }

    /// How far the auras of `bearer` reach. `strength` runs from 0 to 1.
    pub fn add_auras(&mut self, battle: &Battle, bearer: &Unit, strength: f32) {
        let own = bearer.profile.statuses.iter().filter(|held| held.tenure != Tenure::Aura);
        for aura in own.filter_map(|held| battle.content()[held.status].aura) {
            let near = battle.board().within(bearer.hex, battle.rules().hexes(aura.radius));
            let reached =
                near.filter(|&hex| is_drawn(battle, hex) && battle.board().sees(bearer.hex, hex));
            let (mark, colour) = match aura.side {
                Side::Allies => (Mark::Region, theme::GOOD),
                _ => (Mark::Hatched, Color32::from_rgb(0xb9, 0x92, 0xf5)),
            };
            self.add(reached, mark, colour.gamma_multiply(strength));
        }
    }

    pub fn extend(&mut self, above: &Self) {
        self.0.extend_from_slice(&above.0);
    }

    pub(super) fn draw(&self, drawing: &mut Drawing) {
        for (index, &(ref hexes, mark, colour)) in (0..).zip(&self.0) {
            let depth = (Layer::Marks, 2 * index + 1);
            let mut each = |art, size, colour| {
                for &hex in hexes {
                    drawing.stamp(depth, art, Stamp::at(centre_of(hex), size).tinted(colour));
                }
            };
            match mark {
                Mark::Shade | Mark::Region => {}
                Mark::Hatched => each(Art::Stencil("hatch"), 2.0, colour.gamma_multiply(0.3)),
                Mark::Ring => each(Art::Glyph("hex-ring"), 2.0, colour),
                Mark::Dashed => each(Art::Glyph("hex-dashed"), 2.0, colour),
                Mark::Glyph(art) => each(art, 0.7, colour),
            }
            let wash = |share| Piece::Patch(hexes.clone(), colour.gamma_multiply(share));
            if mark == Mark::Shade {
                drawing.add(depth, wash(1.0));
            } else if matches!(mark, Mark::Region | Mark::Hatched) {
                // A faint mark is little more than its line, or a board full of them would be a blur.
                let share = 0.16 * (f32::from(colour.a()) / 255.0).powi(2);
                drawing.add((Layer::Marks, 2 * index), wash(share));
                let holds: HashSet<_> = hexes.iter().copied().collect();
                drawing.outline(depth, hexes, |hex| holds.contains(&hex), colour);
            }
        }
    }
}

pub fn is_drawn(battle: &Battle, hex: Hex) -> bool {
    battle.terrain_at(hex).is_some_and(|terrain| terrain.look != Look::Void)
}
