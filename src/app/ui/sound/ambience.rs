//! The quiet sounds of each setting. Nothing is looped: each murmur is made anew, at its own odd times.

use std::ops::Range;

use strum::EnumIter;

use super::{
    cue::{bubbles, grains},
    synth::{self, BUZZ, Chance, HARP, Layer, PURE, WOOD, noise, tone, whistle},
};
use crate::content::Theme;

#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumIter)]
pub(super) enum Murmur {
    Breeze,
    Gale,
    Leaves,
    Hollow,
    Rumble,
    Surf,
    Trickle,
    Embers,
    Drip,
    Pebbles,
    Bird,
    Owl,
    Gull,
    Cricket,
    Frog,
}

impl Murmur {
    /// The first of each is a bed, whose swells overlap.
    pub fn of(place: Theme) -> &'static [Self] {
        match place {
            Theme::Grass => &[Self::Breeze, Self::Bird, Self::Cricket],
            Theme::Stone => &[Self::Hollow, Self::Embers],
            Theme::Sand => &[Self::Breeze, Self::Gale, Self::Cricket],
            Theme::Forest => &[Self::Leaves, Self::Bird, Self::Owl],
            Theme::Marsh => &[Self::Breeze, Self::Trickle, Self::Frog, Self::Cricket],
            Theme::Cellar => &[Self::Hollow, Self::Drip],
            Theme::Ruin => &[Self::Breeze, Self::Hollow, Self::Pebbles, Self::Owl],
            Theme::Snow => &[Self::Gale, Self::Breeze],
            Theme::Ash => &[Self::Rumble, Self::Embers, Self::Pebbles],
            Theme::Shore => &[Self::Surf, Self::Gull],
        }
    }

    /// The seconds from one to the next.
    pub fn interval(self) -> Range<f32> {
        match self {
            Self::Breeze | Self::Gale | Self::Leaves | Self::Hollow | Self::Rumble => 2.0..3.2,
            Self::Surf => 3.5..5.0,
            Self::Trickle | Self::Embers => 1.2..2.6,
            Self::Drip => 1.0..4.5,
            Self::Bird | Self::Cricket | Self::Frog => 2.5..8.0,
            Self::Pebbles | Self::Owl | Self::Gull => 7.0..16.0,
        }
    }

    pub fn render(self, chance: &mut Chance) -> Vec<f32> {
        let pitch = chance.within(0.85..1.15);
        let drift = chance.within(0.7..1.4);
        let gust = |layer: Layer, hz: f32| layer.gliding_to(hz * drift).swelling(2.4);
        let (peak, layers) = match self {
            Self::Breeze => (0.07, vec![gust(noise(380.0, 4.5), 380.0)]),
            Self::Gale => (0.05, vec![gust(whistle(620.0, 4.5), 620.0).wavering(0.3, 0.12)]),
            Self::Leaves => {
                let rustle = gust(noise(2_600.0, 4.0), 2_600.0).gain(0.3);
                (0.06, vec![gust(noise(450.0, 4.5), 450.0), rustle])
            }
            Self::Hollow => (0.06, vec![gust(whistle(150.0, 4.5), 150.0)]),
            Self::Rumble => (0.1, vec![gust(noise(95.0, 4.5), 95.0)]),
            Self::Surf => {
                let foam = noise(2_200.0, 4.0).gliding_to(1_100.0).swelling(0.8).at(1.6).gain(0.45);
                (0.1, vec![noise(260.0, 5.0).gliding_to(620.0).swelling(2.0), foam])
            }
            Self::Trickle => (0.02, bubbles(chance, 7, 2.0)),
            Self::Embers => (0.035, grains(chance, 9, 2.2, 1_400.0..4_200.0, 0.008).collect()),
            Self::Drip => {
                let drop = tone(PURE, 950.0, 0.08).gliding_to(1_900.0);
                (0.05, vec![drop, drop.at(0.19).gain(0.3), drop.at(0.38).gain(0.1)])
            }
            Self::Pebbles => (0.035, calls(chance, 0.11, tone(WOOD, 800.0, 0.04), 0.3)),
            Self::Bird => {
                let chirp = tone(PURE, 2_900.0, 0.07).gliding_to(2_900.0 * drift).swelling(0.02);
                (0.025, calls(chance, 0.13, chirp.wavering(38.0, 0.03), 0.12))
            }
            Self::Owl => {
                let hoot = tone(PURE, 390.0, 0.35).gliding_to(350.0).swelling(0.08);
                (0.03, vec![hoot, hoot.at(0.55).gain(0.6), hoot.at(0.8)])
            }
            Self::Gull => {
                let cry = tone(HARP, 1_450.0, 0.28).gliding_to(950.0).swelling(0.05);
                (0.018, calls(chance, 0.36, cry, 0.04))
            }
            Self::Cricket => {
                let chirr = tone(PURE, 4_200.0, 0.03).swelling(0.008);
                let pulse = |at: u8| chirr.at(0.42 * f32::from(at / 3) + 0.045 * f32::from(at % 3));
                (0.009, (0..12).map(pulse).collect())
            }
            Self::Frog => {
                let croak = tone(BUZZ, 105.0, 0.13).wavering(30.0, 0.2).swelling(0.03);
                (0.025, calls(chance, 0.27, croak, 0.05))
            }
        };
        let layers: Vec<_> = layers.into_iter().map(|layer| layer.transposed(pitch)).collect();
        synth::render(&layers, peak * chance.within(0.6..1.0), chance)
    }
}

/// A few of `call`, about `gap` seconds apart, whose pitches stray by up to `spread`.
fn calls(chance: &mut Chance, gap: f32, call: Layer, spread: f32) -> Vec<Layer> {
    let count: u8 = chance.one_of(&[2, 3, 4, 5]);
    let one = |place| {
        call.at(gap * (f32::from(place) + chance.within(0.0..0.3)))
            .transposed(1.0 + chance.within(-spread..spread))
    };
    (0..count).map(one).collect()
}
