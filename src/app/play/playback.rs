//! Playing events back, in order and at the player's pace, on a displayed copy of the battle.

use bevy::prelude::Resource;
use serde::{Deserialize, Serialize};

use super::{Session, cue::Motion, spectacle::Spectacle};
use crate::{
    battle::{Audience, Battle, Event},
    words::{Line, Narrator},
};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Pace {
    Slow,
    #[default]
    Normal,
    Fast,
    Instant,
}

impl Pace {
    pub const ALL: [Self; 4] = [Self::Slow, Self::Normal, Self::Fast, Self::Instant];

    pub fn name(self) -> &'static str {
        ["Slow", "Normal", "Fast", "Instant"][self as usize]
    }

    fn factor(self) -> f32 {
        [0.6, 1.15, 2.6, f32::INFINITY][self as usize]
    }
}

/// One event on stage. It is applied when its lead-in ends, and then held.
#[derive(Clone, Copy, Debug)]
pub struct Beat {
    pub event: Event,
    pub motion: Motion,
    pub landed: bool,
    elapsed: f32,
    /// Of the lead-in until it has landed, and then of the hold.
    length: f32,
}

impl Beat {
    /// From 0 to 1 through the lead-in, and again through the hold.
    pub fn progress(self) -> f32 {
        if self.length > 0.0 { (self.elapsed / self.length).min(1.0) } else { 1.0 }
    }
}

#[derive(Resource)]
pub struct Playback {
    /// Holds the displayed copy.
    narrator: Narrator,
    /// How many of the session's events have been applied to it.
    shown: usize,
    leaps: u64,
    beat: Option<Beat>,
    pub spectacle: Spectacle,
}

impl Playback {
    /// With all that has happened already shown.
    pub fn new(session: &Session, audience: Audience) -> Self {
        Self::showing(session, audience, session.record().event_count())
    }

    fn showing(session: &Session, audience: Audience, events: usize) -> Self {
        let narrator = Narrator::new(Battle::new(session.terms().setup().clone()), audience);
        let mut playback = Self {
            narrator,
            shown: 0,
            leaps: session.leaps(),
            beat: None,
            spectacle: Spectacle::default(),
        };
        (0..events).for_each(|_| playback.show_next(session));
        playback
    }

    pub fn battle(&self) -> &Battle {
        self.narrator.battle()
    }

    /// `battle` with its units called as they are on the screen.
    pub fn named(&self, battle: &Battle) -> Battle {
        self.narrator.named(battle)
    }

    pub fn audience(&self) -> Audience {
        self.narrator.audience()
    }

    pub fn log(&self) -> &[Line] {
        self.narrator.lines()
    }

    /// How many events have been shown.
    pub fn shown(&self) -> usize {
        self.shown
    }

    pub fn beat(&self) -> Option<Beat> {
        self.beat
    }

    pub fn has_caught_up(&self, session: &Session) -> bool {
        self.beat.is_none()
            && self.leaps == session.leaps()
            && self.shown == session.record().event_count()
    }

    /// Tells the story again from the start, if the battle has leapt or the audience has changed.
    pub fn keep_in_step(&mut self, session: &Session, audience: Audience) {
        if self.leaps != session.leaps() {
            *self = Self::new(session, audience);
        } else if self.audience() != audience {
            *self = Self::showing(session, audience, self.shown);
        }
    }

    fn show_next(&mut self, session: &Session) {
        session.record().tell(self.shown, &mut self.narrator);
        self.shown += 1;
    }

    pub fn advance(&mut self, session: &Session, seconds: f32, pace: Pace) {
        // The first frame after the window has idled would otherwise skip an animation.
        const LONGEST_FRAME: f32 = 0.1;
        let mut time = if pace == Pace::Instant {
            f32::INFINITY
        } else {
            seconds.min(LONGEST_FRAME) * pace.factor()
        };
        self.spectacle.age(time);
        while let Some(mut beat) = self.beat.take().or_else(|| self.next_beat(session)) {
            if beat.elapsed + time < beat.length {
                beat.elapsed += time;
                self.beat = Some(beat);
                return;
            }
            time -= beat.length - beat.elapsed;
            if !beat.landed {
                self.beat = Some(self.land(session, beat));
            }
        }
        if pace == Pace::Instant {
            self.spectacle = Spectacle::default();
        }
    }

    fn next_beat(&mut self, session: &Session) -> Option<Beat> {
        loop {
            let event = session.record().event(self.shown)?;
            let is_silent = event.is_bookkeeping() || self.narrator.gives_grade_away(event);
            if !is_silent && self.battle().shows(self.audience(), event) {
                self.narrator.veil = session.record().veil(self.shown);
                let (motion, length) = self.spectacle.lead_in(&self.narrator, event);
                return Some(Beat { event, motion, landed: false, elapsed: 0.0, length });
            }
            self.show_next(session);
        }
    }

    fn land(&mut self, session: &Session, beat: Beat) -> Beat {
        let told = self.log().len();
        self.show_next(session);
        let length = self.spectacle.land(&self.narrator, &self.narrator.lines()[told..]);
        Beat { landed: true, elapsed: 0.0, length, ..beat }
    }
}
