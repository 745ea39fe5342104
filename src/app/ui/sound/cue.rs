//! What can be heard of a battle, and how each thing sounds.

use std::ops::Range;

use strum::EnumIter;

use super::synth::{
    self, BELL, BUZZ, Chance, DRUM, HARP, HORN, Layer, METAL, PURE, WOOD, noise, note, tone,
    whistle,
};
use crate::content::Flux;

/// Where too many come at once, the later in this list are the ones that are heard.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, EnumIter)]
pub enum Cue {
    StepOnGrass,
    StepOnStone,
    StepOnSand,
    StepOnSnow,
    StepOnWood,
    StepInWater,
    Wingbeat,
    Scrape,
    Die,
    Handful,
    Swing,
    Shot,
    Cast,
    Leap,
    Blink,
    Status,
    Boon,
    Setback,
    Miss,
    Evade,
    Parry,
    Shield,
    Healing,
    Blow,
    Ivris,
    Wava,
    Voltik,
    Fenil,
    Nirum,
    Lumir,
    Shatter,
    Blast,
    Fumble,
    Crit,
    Omen,
    Fall,
    Plunge,
    FoesTurn,
    HeroesTurn,
    Draw,
    Defeat,
    Victory,
}

impl Cue {
    pub fn of_flux(flux: Flux) -> Self {
        match flux {
            Flux::Ivris => Self::Ivris,
            Flux::Wava => Self::Wava,
            Flux::Voltik => Self::Voltik,
            Flux::Fenil => Self::Fenil,
            Flux::Nirum => Self::Nirum,
            Flux::Lumir => Self::Lumir,
        }
    }

    /// The seconds that must pass before it is heard again.
    pub(super) fn rest(self) -> f32 {
        match self {
            Self::Victory | Self::Defeat | Self::Draw => 3.0,
            Self::HeroesTurn | Self::FoesTurn | Self::Omen => 0.8,
            Self::Handful | Self::Healing | Self::Status | Self::Boon => 0.22,
            _ => 0.1,
        }
    }

    /// One play of it. No two are alike.
    pub(super) fn render(self, chance: &mut Chance) -> Vec<f32> {
        let Recipe { peak, spread, layers } = self.recipe(chance);
        let pitch = 1.0 + chance.within(-spread..spread);
        let layers: Vec<_> = layers.into_iter().map(|layer| layer.transposed(pitch)).collect();
        synth::render(&layers, peak * chance.within(0.85..1.0), chance)
    }

    fn recipe(self, chance: &mut Chance) -> Recipe {
        let thud = |hz: f32, decay| tone(DRUM, hz, decay).gliding_to(0.5 * hz);
        match self {
            Self::StepOnGrass => {
                noisy(0.13, [thud(150.0, 0.07), noise(1_900.0, 0.07).swelling(0.012).gain(0.35)])
            }
            Self::StepOnStone => {
                noisy(0.15, [tone(WOOD, 330.0, 0.05), noise(2_400.0, 0.02).gain(0.5)])
            }
            Self::StepOnSand => {
                noisy(0.11, [noise(1_000.0, 0.1).swelling(0.025), thud(110.0, 0.06).gain(0.5)])
            }
            Self::StepOnSnow => noisy(0.12, grains(chance, 9, 0.1, 900.0..2_200.0, 0.025)),
            Self::StepOnWood => {
                noisy(0.18, [tone(WOOD, 165.0, 0.13), noise(700.0, 0.03).gain(0.4)])
            }
            Self::StepInWater => noisy(0.14, bubbles(chance, 3, 0.1))
                .with([noise(1_500.0, 0.16).swelling(0.015).gain(0.6)]),
            Self::Wingbeat => noisy(0.1, [noise(420.0, 0.09).gliding_to(260.0).swelling(0.04)]),
            Self::Scrape => noisy(0.17, [noise(750.0, 0.2).gliding_to(420.0).swelling(0.02)])
                .with(grains(chance, 4, 0.14, 1_200.0..2_000.0, 0.02)),

            Self::Die => noisy(0.25, bounces(chance, 0.0)),
            Self::Handful => {
                noisy(0.25, [0.0, 0.03, 0.07, 0.12].into_iter().flat_map(|at| bounces(chance, at)))
            }
            Self::Swing => noisy(0.2, [whistle(450.0, 0.08).gliding_to(1_700.0).swelling(0.09)]),
            Self::Shot => noisy(0.24, [tone(HARP, 190.0, 0.14).gliding_to(165.0)]).with([whistle(
                3_200.0, 0.18,
            )
            .gliding_to(1_500.0)
            .swelling(0.04)
            .gain(0.3)]),
            Self::Cast => noisy(0.16, [whistle(700.0, 0.14).gliding_to(2_800.0).swelling(0.16)])
                .with([tone(PURE, 390.0, 0.14).gliding_to(780.0).swelling(0.16).gain(0.5)]),
            Self::Leap => noisy(0.2, [noise(320.0, 0.25).gliding_to(1_200.0).swelling(0.1)])
                .with([thud(140.0, 0.08)]),
            Self::Blink => noisy(0.18, [tone(BELL, 1_500.0, 0.2).gliding_to(400.0)]).with([tone(
                BELL, 500.0, 0.3,
            )
            .gliding_to(1_900.0)
            .wavering(22.0, 0.03)
            .at(0.2)]),

            Self::Status => tuned(0.12, [tone(WOOD, note(chance.one_of(&[12, 14, 16])), 0.22)]),
            Self::Boon => tuned(0.2, run(HARP, &[7, 12, 16], 0.06, 0.4)),
            Self::Setback => tuned(0.2, run(WOOD, &[0, -3], 0.11, 0.28)),
            Self::Miss => noisy(0.2, [whistle(1_500.0, 0.24).gliding_to(380.0).swelling(0.05)]),
            Self::Evade => noisy(0.22, [whistle(900.0, 0.07).gliding_to(3_200.0).swelling(0.05)])
                .with([whistle(2_800.0, 0.12).gliding_to(1_300.0).swelling(0.03).at(0.11)]),
            Self::Parry => noisy(0.28, [tone(METAL, 1_150.0, 0.25), noise(3_200.0, 0.02)]),
            Self::Shield => tuned(0.22, [0, 7].map(|it| tone(METAL, note(it), 0.6).swelling(0.07))),
            Self::Healing => {
                let top = chance.one_of(&[21, 24]);
                tuned(0.24, run(BELL, &[9, 12, 16, 19, top], 0.075, 0.75))
            }

            Self::Blow => noisy(0.55, [thud(170.0, 0.2), noise(1_300.0, 0.07).gain(0.8)])
                .with([tone(METAL, chance.within(620.0..900.0), 0.13).gain(0.14)]),
            // A roar of flame, and its crackle.
            Self::Ivris => noisy(0.48, grains(chance, 14, 0.55, 2_200.0..5_000.0, 0.008)).with([
                noise(1_100.0, 0.55).gliding_to(240.0).swelling(0.05),
                thud(120.0, 0.2).gain(0.7),
            ]),
            // A splash.
            Self::Wava => noisy(0.42, bubbles(chance, 9, 0.42)).with([
                noise(2_600.0, 0.36).gliding_to(900.0).swelling(0.015).gain(0.7),
                tone(PURE, 160.0, 0.14).gliding_to(420.0),
            ]),
            // An arc.
            Self::Voltik => noisy(0.36, grains(chance, 10, 0.24, 3_000.0..6_500.0, 0.012)).with([
                tone(BUZZ, 125.0, 0.32).wavering(47.0, 0.3).swelling(0.004).gain(0.6),
                tone(PURE, 3_400.0, 0.1).gliding_to(320.0).gain(0.8),
            ]),
            // A rockfall.
            Self::Fenil => noisy(0.56, grains(chance, 10, 0.45, 300.0..900.0, 0.05))
                .with([thud(105.0, 0.42).gain(1.6), noise(150.0, 0.55).swelling(0.02)]),
            // A dark chord that sinks.
            Self::Nirum => {
                let moan = |hz: f32| tone(HARP, hz, 0.6).gliding_to(0.62 * hz).swelling(0.05);
                noisy(0.42, [196.0, 203.0, 277.0].map(moan))
                    .with([whistle(1_500.0, 0.5).gliding_to(280.0).swelling(0.04).gain(0.7)])
            }
            // A bright one that rings.
            Self::Lumir => tuned(0.34, run(BELL, &[19, 24, 28, 31], 0.012, 0.8))
                .with([noise(6_000.0, 0.3).gain(0.4), thud(230.0, 0.1).gain(1.5)]),
            Self::Shatter => noisy(0.42, grains(chance, 12, 0.3, 500.0..2_600.0, 0.04))
                .with([tone(WOOD, 210.0, 0.14).gain(1.4)]),
            Self::Blast => noisy(0.7, [thud(95.0, 0.6), noise(900.0, 0.95).gliding_to(70.0)])
                .with(grains(chance, 8, 0.7, 600.0..2_000.0, 0.02).map(|it| it.gain(0.12))),

            Self::Fumble => tuned(0.3, [tone(HARP, note(-5), 0.2)]).with([
                tone(HARP, note(-6), 0.5).gliding_to(note(-11)).wavering(9.0, 0.03).at(0.15),
                tone(WOOD, 420.0, 0.06).at(0.42).gain(0.4),
            ]),
            Self::Crit => tuned(0.62, run(METAL, &[12, 19, 24], 0.035, 0.75))
                .with([thud(125.0, 0.45).gain(2.6), noise(4_200.0, 0.16).gain(0.8)]),
            Self::Omen => tuned(0.36, [tone(METAL, note(-17), 1.8), tone(BELL, note(-5), 1.4)]),
            Self::Fall => noisy(0.52, [thud(130.0, 0.25), thud(95.0, 0.35).at(0.15)]).with([
                noise(520.0, 0.25).at(0.15).gain(0.4),
                tone(HARP, 220.0, 0.6).gliding_to(110.0).gain(0.35),
            ]),
            Self::Plunge => noisy(0.3, [whistle(1_400.0, 0.8).gliding_to(220.0).swelling(0.06)])
                .with([thud(80.0, 0.4).at(0.8).gain(0.6)]),

            Self::FoesTurn => tuned(
                0.34,
                [(0.0, 0.7), (0.17, 1.0)].map(|(at, gain)| {
                    tone(DRUM, note(-15), 0.45).gliding_to(note(-19)).at(at).gain(gain)
                }),
            ),
            Self::HeroesTurn => tuned(0.24, run(HARP, &[0, 7, 12], 0.09, 0.8)),
            Self::Draw => tuned(0.34, call(&[0, 5], 0.3)).with(chord(&[-5, 2, 7], 0.6, 1.6)),
            Self::Defeat => tuned(0.4, call(&[4, 2, 0, -1], 0.36))
                .with(chord(&[-15, -8, -3, 0], 1.45, 2.0))
                .with([thud(80.0, 0.9).at(1.45).gain(1.5)]),
            Self::Victory => tuned(0.5, call(&[-5, 0, 4, 7, 4, 7], 0.15))
                .with(chord(&[-12, 0, 4, 7, 12], 0.95, 2.0))
                .with(
                    run(BELL, &[24, 28, 31, 36], 0.0, 1.2)
                        .zip(0..)
                        .map(|(bell, place)| bell.at(1.0 + 0.09 * place as f32).gain(0.35)),
                )
                .with([thud(130.0, 0.5).at(0.95).gain(1.8)]),
        }
    }
}

struct Recipe {
    peak: f32,
    /// The share by which its pitch may stray.
    spread: f32,
    layers: Vec<Layer>,
}

impl Recipe {
    fn with(mut self, more: impl IntoIterator<Item = Layer>) -> Self {
        self.layers.extend(more);
        self
    }
}

fn noisy(peak: f32, layers: impl IntoIterator<Item = Layer>) -> Recipe {
    Recipe { peak, spread: 0.1, layers: layers.into_iter().collect() }
}

/// Music is all in one key, so that two cues together make no discord.
fn tuned(peak: f32, layers: impl IntoIterator<Item = Layer>) -> Recipe {
    Recipe { spread: 0.004, ..noisy(peak, layers) }
}

/// Notes that are struck `gap` seconds apart.
fn run(timbre: synth::Timbre, notes: &[i32], gap: f32, decay: f32) -> impl Iterator<Item = Layer> {
    let strike = move |(place, &pitch)| tone(timbre, note(pitch), decay).at(gap * place as f32);
    notes.iter().enumerate().map(strike)
}

/// Notes on a horn, one after another.
fn call(notes: &[i32], gap: f32) -> impl Iterator<Item = Layer> {
    run(HORN, notes, gap, 2.2 * gap).map(|layer| layer.swelling(0.03))
}

fn chord(notes: &[i32], start: f32, decay: f32) -> impl Iterator<Item = Layer> {
    run(HORN, notes, 0.0, decay)
        .map(move |layer| layer.swelling(0.06).wavering(5.0, 0.003).at(start).gain(0.55))
}

/// A die on a wooden table: each bounce is sooner and softer than the last.
fn bounces(chance: &mut Chance, mut at: f32) -> Vec<Layer> {
    let hz = chance.within(1_100.0..1_700.0);
    let mut gap = chance.within(0.075..0.11);
    let mut gain = 1.0;
    let mut layers = Vec::new();
    for _ in 0..6 {
        layers.extend([
            tone(WOOD, hz * chance.within(0.85..1.2), 0.028).at(at).gain(gain),
            tone(WOOD, 310.0, 0.04).at(at).gain(0.45 * gain),
        ]);
        at += gap;
        gap *= chance.within(0.6..0.85);
        gain *= chance.within(0.6..0.85);
    }
    layers
}

/// Specks of noise at random through `span` seconds, the later ones softer.
pub(super) fn grains(
    chance: &mut Chance,
    count: usize,
    span: f32,
    hz: Range<f32>,
    decay: f32,
) -> impl Iterator<Item = Layer> + use<> {
    let grain = |_| {
        let share = chance.within(0.0..1.0);
        noise(chance.within(hz.clone()), decay).at(span * share).gain(0.7 - 0.5 * share)
    };
    (0..count).map(grain).collect::<Vec<_>>().into_iter()
}

/// A bubble's pitch rises as it bursts.
pub(super) fn bubbles(chance: &mut Chance, count: usize, span: f32) -> Vec<Layer> {
    let bubble = |_| {
        let hz = chance.within(380.0..1_100.0);
        tone(PURE, hz, 0.07).gliding_to(1.9 * hz).at(chance.within(0.0..span)).gain(0.55)
    };
    (0..count).map(bubble).collect()
}
