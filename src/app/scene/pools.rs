//! Water, chasms, oil and burnt ground, which run together from hex to hex. A pool is a heap of
//! blobs on its hexes and between them, laid in coats from its bank inwards.

use std::{collections::HashSet, f32::consts::TAU};

use bevy_egui::egui::{Color32, vec2};

use super::{
    centre_of,
    drawing::{Drawing, Layer, Piece, Stamp, jitter, noise},
    site::Site,
};
use crate::{
    app::ui::{
        art::Art,
        palette::{INK, Palette, darker, lighter},
    },
    board::Hex,
    content::Look,
};

/// From the back.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Pool {
    Scree,
    Scorch,
    Oil,
    Water,
    Chasm,
}

/// A colour, how far it spreads in hex radii, and how much lower it lies.
type Coat = (Color32, f32, f32);

impl Pool {
    const ALL: [Self; 5] = [Self::Scree, Self::Scorch, Self::Oil, Self::Water, Self::Chasm];

    fn of(look: Look) -> Option<Self> {
        match look {
            Look::Rubble => Some(Self::Scree),
            Look::Embers | Look::Flames => Some(Self::Scorch),
            Look::Oil => Some(Self::Oil),
            Look::Water => Some(Self::Water),
            Look::Chasm => Some(Self::Chasm),
            _ => None,
        }
    }

    /// Whether it runs on under bridges and off the map.
    fn flows(self) -> bool {
        matches!(self, Self::Water | Self::Chasm)
    }

    /// The pool that lies on `hex`, or under it.
    pub fn at(site: &Site, hex: Hex) -> Option<Self> {
        let flowing = |look| Self::of(look).filter(|pool| pool.flows());
        match site.floor_at(hex) {
            None => flowing(site.source_of(hex)?.look),
            Some(look) if look.is_deck() => {
                hex.spiral_range(1..=2).find_map(|near| flowing(site.at(near)?.look)).filter(|_| {
                    hex.ring(1)
                        .filter_map(|near| site.at(near))
                        .any(|near| near.look.is_deck() || flowing(near.look).is_some())
                })
            }
            Some(look) => Self::of(look),
        }
    }

    fn coats(self, palette: &Palette) -> Vec<Coat> {
        let Palette { ground, bank, water, .. } = *palette;
        match self {
            Self::Scree => vec![(ground.lerp_to_gamma(darker(bank, 0.2), 0.55), 0.86, 0.0)],
            Self::Scorch => vec![
                (ground.lerp_to_gamma(Color32::from_rgb(0x3a, 0x24, 0x1c), 0.55), 0.98, 0.0),
                (Color32::from_rgb(0x33, 0x1e, 0x1e), 0.82, 0.0),
            ],
            Self::Oil => vec![
                (darker(ground, 0.3), 0.98, 0.0),
                (Color32::from_rgb(0x8a, 0x6e, 0x58), 0.88, 0.02),
                (Color32::from_rgb(0x2c, 0x20, 0x26), 0.84, 0.0),
            ],
            Self::Water => vec![
                (ground.lerp_to_gamma(bank, 0.45), 1.2, 0.0),
                (bank, 1.08, 0.0),
                (darker(bank, 0.35), 0.96, -0.02),
                (lighter(water, 0.55), 0.9, 0.04),
                (lighter(water, 0.14), 0.84, 0.04),
                (water, 0.66, 0.06),
            ],
            Self::Chasm => vec![
                (lighter(ground.lerp_to_gamma(bank, 0.5), 0.08), 1.12, 0.0),
                (INK, 1.02, 0.0),
                (darker(bank, 0.3), 0.98, 0.0),
                (darker(bank, 0.58), 0.87, 0.11),
                (darker(bank, 0.82), 0.77, 0.21),
                (Color32::from_rgb(0x0c, 0x09, 0x18), 0.68, 0.3),
            ],
        }
    }
}

/// `hexes` are those of `site` that are to be drawn.
pub fn draw(drawing: &mut Drawing, site: &Site, hexes: &[Hex]) {
    let lying: Vec<_> = hexes.iter().filter_map(|&hex| Some((hex, Pool::at(site, hex)?))).collect();
    let mut order = 0;
    for pool in Pool::ALL {
        let own: Vec<_> = lying.iter().filter(|it| it.1 == pool).map(|it| it.0).collect();
        let holds: HashSet<_> = own.iter().copied().collect();
        let is_inland = |hex: &Hex| hex.all_neighbors().iter().all(|next| holds.contains(next));
        let (inland, shore): (Vec<_>, Vec<_>) = own.into_iter().partition(is_inland);

        // A blob between two hexes fills the notch that theirs would leave.
        let mut blobs = Vec::new();
        for &hex in &shore {
            blobs.push((centre_of(hex) + jitter(hex, 1, 0.05), 1.0, noise(hex, 2)));
            for next in hex.all_neighbors().into_iter().filter(|next| holds.contains(next)) {
                if hex.to_array() < next.to_array() || is_inland(&next) {
                    let between = centre_of(hex).lerp(centre_of(next), 0.5);
                    blobs.push((between, 0.96, noise(hex + next, 3)));
                }
            }
        }
        let art = Art::Stencil(if pool == Pool::Chasm { "crag" } else { "blob" });
        let coats = pool.coats(Palette::of(site.theme));
        for &(colour, spread, drop) in &coats {
            order += 1;
            for &(centre, share, turn) in &blobs {
                let blob = Stamp::at(centre + vec2(0.0, drop), 2.15 * spread * share);
                drawing.stamp((Layer::Pools, order), art, blob.turned(TAU * turn).tinted(colour));
            }
        }
        if let Some(&(colour, ..)) = coats.last().filter(|_| !inland.is_empty()) {
            drawing.add((Layer::Pools, order), Piece::Patch(inland, colour));
        }
    }
}
