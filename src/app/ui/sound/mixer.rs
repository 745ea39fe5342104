//! An open sound device, with a track for effects and one for ambience.

use kira::{
    AudioManager, AudioManagerSettings, Decibels, Frame, Tween,
    effect::{Effect, reverb::ReverbBuilder},
    info::Info,
    sound::{
        PlaybackState,
        static_sound::{StaticSoundData, StaticSoundHandle},
    },
    track::{MainTrackBuilder, TrackBuilder, TrackHandle},
};

use super::{Volumes, synth::RATE};
use crate::platform::{Media, Platform, Speaker};

pub(super) const MOST_VOICES: usize = 8;
pub(super) const CEILING: f32 = 0.9;
const LIMITER_RECOVERY_SECONDS: f32 = 0.4;

/// Turns the mix down at once where it would pass [`CEILING`], and slowly up again.
struct Limiter {
    gain: f32,
}

impl Effect for Limiter {
    fn process(&mut self, frames: &mut [Frame], dt: f64, _: &Info) {
        for frame in frames {
            let peak = frame.left.abs().max(frame.right.abs()).max(CEILING);
            self.gain = (self.gain + dt as f32 / LIMITER_RECOVERY_SECONDS).min(CEILING / peak);
            *frame *= self.gain;
        }
    }
}

/// The ear hears the square of a slider's share as about even steps.
fn loudness(percent: u8) -> Decibels {
    let share = f32::from(percent.min(100)) / 100.0;
    Decibels((40.0 * share.log10()).max(Decibels::SILENCE.0))
}

pub(super) struct Track {
    handle: TrackHandle,
    /// The oldest first.
    voices: Vec<StaticSoundHandle>,
}

impl Track {
    /// `pan` is from -1 at the left to 1. With too many sounding, the oldest makes way.
    pub fn play(&mut self, samples: Vec<f32>, pan: f32) {
        self.voices.retain(|voice| voice.state() != PlaybackState::Stopped);
        if self.voices.len() >= MOST_VOICES {
            self.voices.remove(0).stop(Tween::default());
        }
        let sound = StaticSoundData {
            sample_rate: RATE,
            frames: samples.into_iter().map(Frame::from_mono).collect(),
            settings: Default::default(),
            slice: None,
        };
        self.voices.extend(self.handle.play(sound.panning(pan)).ok());
    }

    pub fn fade_out(&mut self, duration: std::time::Duration) {
        for mut voice in self.voices.drain(..) {
            voice.stop(Tween { duration, ..Tween::default() });
        }
    }
}

/// Dropping it closes the device.
pub(super) struct Mixer {
    pub manager: AudioManager<<Platform as Media>::Speaker>,
    pub effects: Track,
    pub ambience: Track,
}

impl Mixer {
    /// `None` if there is no device.
    pub fn open(volumes: Volumes) -> Option<Self> {
        let main_track_builder =
            MainTrackBuilder::new().with_built_effect(Box::new(Limiter { gain: 1.0 }));
        let settings = AudioManagerSettings { main_track_builder, ..Default::default() };
        let mut manager = AudioManager::new(settings).ok()?;
        let mut track = |builder: TrackBuilder, percent| {
            // A server that has stalled takes no sounds off a track, and this bounds what waits.
            let builder = builder.volume(loudness(percent)).sound_capacity(2 * MOST_VOICES);
            Some(Track { handle: manager.add_sub_track(builder).ok()?, voices: Vec::new() })
        };
        let room = ReverbBuilder::new().feedback(0.72).damping(0.5).mix(0.04);
        let effects = track(TrackBuilder::new().with_effect(room), volumes.effects)?;
        let ambience = track(TrackBuilder::new(), volumes.ambience)?;
        Some(Self { manager, effects, ambience })
    }

    pub fn set(&mut self, volumes: Volumes) {
        self.effects.handle.set_volume(loudness(volumes.effects), Tween::default());
        self.ambience.handle.set_volume(loudness(volumes.ambience), Tween::default());
    }

    pub fn is_lost(&mut self) -> bool {
        self.manager.backend_mut().is_lost()
    }
}
