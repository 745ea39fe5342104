//! The synthesiser. A sound is a list of layers, each a tone or a band of noise that swells and dies.

use std::{
    f32::consts::{PI, TAU},
    ops::Range,
};

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

pub const RATE: u32 = 44_100;
const SECOND: f32 = RATE as f32;
/// Anything higher would fold back as a false note.
const HIGHEST_HZ: f32 = 0.4 * SECOND;
/// How many samples a pitch holds for while it glides.
const BLOCK: usize = 16;

/// What makes one play of a sound differ from the next.
pub struct Chance(ChaCha8Rng);

impl Chance {
    pub fn new(seed: u64) -> Self {
        Self(ChaCha8Rng::seed_from_u64(seed))
    }

    pub fn within(&mut self, range: Range<f32>) -> f32 {
        self.0.random_range(range)
    }

    pub fn one_of<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.0.random_range(0..choices.len())]
    }
}

/// A tone's partials: each one's multiple of the pitch, its strength, and how much sooner it dies.
pub type Timbre = &'static [(f32, f32, i32)];

pub const PURE: Timbre = &[(1.0, 1.0, 0)];
pub const DRUM: Timbre = &[(1.0, 1.0, 0), (1.59, 0.5, 3), (2.14, 0.35, 6), (3.16, 0.2, 10)];
pub const WOOD: Timbre = &[(1.0, 1.0, 0), (2.57, 0.45, 4), (4.3, 0.15, 8)];
pub const METAL: Timbre = &[(1.0, 1.0, 0), (1.47, 0.6, 1), (2.09, 0.45, 3), (3.38, 0.25, 6)];
pub const BELL: Timbre = &[(1.0, 1.0, 0), (2.0, 0.35, 2), (3.01, 0.16, 5), (4.17, 0.08, 10)];
pub const HARP: Timbre = &[(1.0, 1.0, 0), (2.0, 0.45, 3), (3.0, 0.22, 6), (4.0, 0.1, 10)];
pub const HORN: Timbre =
    &[(1.0, 1.0, 0), (2.0, 0.7, 0), (3.0, 0.42, 1), (4.0, 0.2, 2), (5.0, 0.1, 3)];
pub const BUZZ: Timbre = &[
    (1.0, 1.0, 0),
    (3.0, 0.6, 0),
    (5.0, 0.45, 0),
    (7.0, 0.35, 1),
    (11.0, 0.25, 1),
    (17.0, 0.2, 2),
];

#[derive(Clone, Copy)]
enum Source {
    Tone(Timbre),
    /// The higher its sharpness, the narrower its band.
    Noise {
        sharpness: f32,
    },
}

/// Times are in seconds.
#[derive(Clone, Copy)]
pub struct Layer {
    source: Source,
    hz: f32,
    /// What the pitch has been multiplied by at the end.
    glide: f32,
    start: f32,
    attack: f32,
    /// From the end of the attack to silence.
    decay: f32,
    /// The higher, the sooner most of the decay is over.
    steepness: i32,
    gain: f32,
    /// A waver in the pitch: how often in a second, and by what share.
    vibrato: (f32, f32),
}

/// A note that is struck, and dies away in `decay` seconds.
pub fn tone(timbre: Timbre, hz: f32, decay: f32) -> Layer {
    Layer {
        source: Source::Tone(timbre),
        hz,
        glide: 1.0,
        start: 0.0,
        attack: 0.002,
        decay,
        steepness: 3,
        gain: 1.0,
        vibrato: (0.0, 0.0),
    }
}

/// The same for a broad band of noise round `hz`.
pub fn noise(hz: f32, decay: f32) -> Layer {
    Layer { source: Source::Noise { sharpness: 0.8 }, ..tone(PURE, hz, decay) }
}

/// The same for a narrow band, which whistles.
pub fn whistle(hz: f32, decay: f32) -> Layer {
    Layer { source: Source::Noise { sharpness: 3.5 }, ..tone(PURE, hz, decay) }
}

/// The pitch that is `semitones` above middle C.
pub fn note(semitones: i32) -> f32 {
    261.63 * (semitones as f32 / 12.0).exp2()
}

impl Layer {
    pub fn at(self, start: f32) -> Self {
        Self { start, ..self }
    }

    pub fn gain(self, gain: f32) -> Self {
        Self { gain, ..self }
    }

    pub fn gliding_to(self, hz: f32) -> Self {
        Self { glide: hz / self.hz, ..self }
    }

    /// It is blown rather than struck: it rises for `attack`, and lingers.
    pub fn swelling(self, attack: f32) -> Self {
        Self { attack, steepness: 2, ..self }
    }

    pub fn wavering(self, per_second: f32, depth: f32) -> Self {
        Self { vibrato: (per_second, depth), ..self }
    }

    pub fn transposed(self, factor: f32) -> Self {
        Self { hz: self.hz * factor, ..self }
    }

    fn samples(&self) -> Range<usize> {
        let first = (self.start * SECOND) as usize;
        first..first + ((self.attack + self.decay) * SECOND) as usize
    }

    fn hz_at(&self, time: f32) -> f32 {
        let (per_second, depth) = self.vibrato;
        let waver = 1.0 + depth * (TAU * per_second * time).sin();
        self.hz * self.glide.powf(time / (self.attack + self.decay)) * waver
    }

    /// From 0 up to 1 and back. `haste` steepens the way down.
    fn level_at(&self, time: f32, haste: i32) -> f32 {
        let risen = (time / self.attack).min(1.0);
        let left = (1.0 - (time - self.attack) / self.decay).clamp(0.0, 1.0);
        risen * risen * (3.0 - 2.0 * risen) * left.powi(self.steepness + haste)
    }

    /// Calls `render` with each block of `out`, its pitch, its first level and the step to the next.
    fn in_blocks(
        &self,
        out: &mut [f32],
        haste: i32,
        mut render: impl FnMut(&mut [f32], f32, f32, f32),
    ) {
        for (index, block) in out.chunks_mut(BLOCK).enumerate() {
            let time = (index * BLOCK) as f32 / SECOND;
            let level = self.gain * self.level_at(time, haste);
            let next = self.gain * self.level_at(time + BLOCK as f32 / SECOND, haste);
            render(block, self.hz_at(time), level, (next - level) / BLOCK as f32);
        }
    }

    fn add_partial(&self, out: &mut [f32], (multiple, strength, haste): (f32, f32, i32)) {
        // A point that goes round a circle gives a sine with no call of `sin` for each sample.
        let mut point = (0.0, 1.0);
        self.in_blocks(out, haste, |block, hz, mut level, step| {
            let strength = if hz * multiple < HIGHEST_HZ { strength } else { 0.0 };
            let (sine, cosine) = (TAU * hz * multiple / SECOND).sin_cos();
            for sample in block {
                *sample += point.0 * level * strength;
                point = (point.0 * cosine + point.1 * sine, point.1 * cosine - point.0 * sine);
                level += step;
            }
        });
    }

    fn add_noise(&self, out: &mut [f32], sharpness: f32, chance: &mut Chance) {
        let mut white: u32 = chance.0.random::<u32>() | 1;
        // One filter alone would let a hiss through.
        let mut filters = [BandPass::default(); 2];
        self.in_blocks(out, 0, |block, hz, mut level, step| {
            let hz = hz.min(HIGHEST_HZ);
            let tuning = (PI * hz / SECOND).tan();
            // A narrow band has less of the noise's power, and is raised to match a tone.
            let make_up = (0.3 * SECOND * sharpness / hz).sqrt();
            for sample in block {
                white ^= white << 13;
                white ^= white >> 17;
                white ^= white << 5;
                let input = white.cast_signed() as f32 / i32::MAX as f32;
                let once = filters[0].pass(input, tuning, sharpness);
                *sample += filters[1].pass(once, tuning, sharpness) * make_up * level;
                level += step;
            }
        });
    }
}

/// A state-variable filter, which stays stable while its pitch glides.
#[derive(Clone, Copy, Default)]
struct BandPass {
    band: f32,
    low: f32,
}

impl BandPass {
    fn pass(&mut self, input: f32, tuning: f32, sharpness: f32) -> f32 {
        let damping = 1.0 / sharpness;
        let band = (self.band + tuning * (input - self.low)) / (1.0 + tuning * (tuning + damping));
        self.band = 2.0 * band - self.band;
        self.low += 2.0 * tuning * band;
        band * damping
    }
}

/// The samples of `layers` together, scaled so that the highest is `peak`.
pub fn render(layers: &[Layer], peak: f32, chance: &mut Chance) -> Vec<f32> {
    let length = layers.iter().map(|layer| layer.samples().end).max().unwrap_or(0);
    let mut samples = vec![0.0; length];
    for layer in layers {
        let out = &mut samples[layer.samples()];
        match layer.source {
            Source::Tone(timbre) => timbre.iter().for_each(|&it| layer.add_partial(out, it)),
            Source::Noise { sharpness } => layer.add_noise(out, sharpness, chance),
        }
    }
    let highest = samples.iter().fold(f32::EPSILON, |highest, sample| sample.abs().max(highest));
    samples.iter_mut().for_each(|sample| *sample *= peak / highest);
    samples
}
