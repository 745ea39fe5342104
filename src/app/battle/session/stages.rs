//! Giving each stage its feed.

use bevy::prelude::Component;

use super::Session;
use crate::{app::scene::Playback, battle::Audience};

/// The first frame after the window has slept would otherwise skip an animation.
const LONGEST_FRAME: f32 = 0.1;

/// On a stage: whose feed it plays back.
#[derive(Component, Clone, Copy, PartialEq)]
pub struct Listener {
    is_main: bool,
    audience: Audience,
    /// The session's count of leaps when it last had a recap.
    leaps: u64,
}

impl Listener {
    pub fn is_main(self) -> bool {
        self.is_main
    }

    /// Whether an id that was picked on `earlier`'s picture means the same on this one's.
    pub fn has_ids_of(self, earlier: Self) -> bool {
        self.audience == earlier.audience
            && (self.audience == Audience::Gm || self.leaps == earlier.leaps)
    }

    pub fn has_audience_of(self, earlier: Self) -> bool {
        self.audience == earlier.audience
    }
}

impl Session {
    /// With all that has happened already shown.
    pub fn main_stage(&mut self) -> (Listener, Playback) {
        self.stage(true)
    }

    /// The same for the screen on the players' table.
    pub fn players_stage(&mut self) -> (Listener, Playback) {
        self.stage(false)
    }

    fn stage(&mut self, is_main: bool) -> (Listener, Playback) {
        let listener = self.listener(is_main);
        (listener, Playback::new(self.host.recap(listener.audience, usize::MAX)))
    }

    fn listener(&self, is_main: bool) -> Listener {
        let audience = if is_main { self.audience() } else { self.terms().players() };
        Listener { is_main, audience, leaps: self.leaps }
    }

    /// Starts `playback` again if the battle has leapt, or somebody else is looking.
    pub fn keep_in_step(&mut self, listener: &mut Listener, playback: &mut Playback) {
        let now = self.listener(listener.is_main);
        if now != *listener {
            let events =
                if now.leaps == listener.leaps { self.events_told(*listener) } else { usize::MAX };
            playback.restart(self.host.recap(now.audience, events));
            *listener = now;
        }
    }

    /// Plays on for `seconds` at `speed`. With no speed, it goes straight to the end.
    pub fn play_back(
        &mut self,
        listener: Listener,
        playback: &mut Playback,
        seconds: f32,
        speed: Option<f32>,
    ) {
        let Listener { audience, is_main, .. } = listener;
        match speed {
            Some(speed) => playback
                .advance(seconds.min(LONGEST_FRAME) * speed, || self.host.bulletin(audience)),
            None if self.has_told_all(listener) && playback.is_still() => {}
            None => playback.restart(self.host.recap(audience, usize::MAX)),
        }
        if is_main {
            let has_caught_up = playback.beat().is_none() && self.has_told_all(listener);
            self.shown = has_caught_up.then_some(self.revision);
        }
    }

    fn events_told(&self, listener: Listener) -> usize {
        self.host.projector(listener.audience).map_or(0, |projector| projector.followed())
    }

    fn has_told_all(&self, listener: Listener) -> bool {
        self.events_told(listener) == self.host.record.event_count()
    }
}
