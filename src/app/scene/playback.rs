//! Playing a feed back: each bulletin is a beat, in order and at the viewer's pace.

use std::sync::Arc;

use bevy::prelude::Component;

use super::{Viewport, cues::Cues, spectacle::Spectacle, staging::Staging};
use crate::{
    app::ui::sound::Sound,
    host::{Bulletin, Recap},
    projection::{Delivery, Picture, Sighting},
    words::Line,
};

/// The share of a hit roll's hold in which the blow is struck, after the die has been read.
const BLOW: f32 = 0.45;

/// One bulletin on stage. It lands, which is when its picture and its lines show, at the end of its
/// lead-in, and then it is held.
pub struct Beat {
    pub staging: Staging,
    pub sighting: Option<Sighting>,
    pub number: u64,
    /// Those that have not yet sounded.
    cues: Cues,
    /// `None` once it has landed.
    coming: Option<Bulletin>,
    elapsed: f32,
    /// Of the lead-in until it has landed, and then of the hold.
    length: f32,
}

impl Beat {
    /// From 0 to 1 through the lead-in, and again through the hold.
    pub fn progress(&self) -> f32 {
        if self.length > 0.0 { (self.elapsed / self.length).min(1.0) } else { 1.0 }
    }

    pub fn has_landed(&self) -> bool {
        self.coming.is_none()
    }

    /// The attack that is being delivered now, and how far along it is, from 0 to 1.
    pub fn blow(&self) -> Option<(&Delivery, f32)> {
        let Some(Sighting::Rolls { test, .. }) = &self.sighting else { return None };
        let progress = (self.progress() - (1.0 - BLOW)) / BLOW;
        Some((test.delivery.as_ref()?, progress)).filter(|_| self.has_landed() && progress >= 0.0)
    }
}

#[derive(Component)]
#[require(Viewport)]
pub struct Playback {
    picture: Arc<Picture>,
    log: Vec<Line>,
    beat: Option<Beat>,
    /// How many beats have begun, and how many of those the units have been told of.
    begun: u64,
    announced: u64,
    /// Somebody has moved or acted in this turn.
    has_seen_action: bool,
    /// Nobody did in the turn before, so this one begins with no pause.
    is_quiet: bool,
    pub spectacle: Spectacle,
    /// Of the latest advance.
    sounds: Vec<Sound>,
}

impl Playback {
    pub fn new(Recap { picture, log }: Recap) -> Self {
        Self {
            picture,
            log,
            beat: None,
            begun: 0,
            announced: 0,
            has_seen_action: true,
            is_quiet: false,
            spectacle: Spectacle::default(),
            sounds: Vec::new(),
        }
    }

    /// Drops whatever is on stage, and goes on from `recap`.
    pub fn restart(&mut self, recap: Recap) {
        *self = Self { begun: self.begun, announced: self.begun, ..Self::new(recap) };
    }

    pub fn picture(&self) -> &Arc<Picture> {
        &self.picture
    }

    pub fn log(&self) -> &[Line] {
        &self.log
    }

    pub fn beat(&self) -> Option<&Beat> {
        self.beat.as_ref()
    }

    pub fn is_still(&self) -> bool {
        self.beat.is_none() && self.spectacle.is_still()
    }

    /// The beat on stage, the first time that it is asked for.
    pub(super) fn take_new_beat(&mut self) -> Option<&Beat> {
        let is_new = std::mem::replace(&mut self.announced, self.begun) != self.begun;
        self.beat.as_ref().filter(|_| is_new)
    }

    pub fn take_sounds(&mut self) -> Vec<Sound> {
        std::mem::take(&mut self.sounds)
    }

    /// Plays on for `seconds`, and takes bulletins from `next` as it comes to them.
    pub fn advance(&mut self, mut seconds: f32, mut next: impl FnMut() -> Option<Bulletin>) {
        self.spectacle.age(seconds);
        self.sounds.clear();
        while let Some(mut beat) = self.beat.take().or_else(|| Some(self.begin(next()?))) {
            if beat.elapsed + seconds < beat.length {
                beat.elapsed += seconds;
                if beat.blow().is_some() {
                    self.sounds.extend(beat.cues.blow.take());
                }
                self.beat = Some(beat);
                return;
            }
            seconds -= beat.length - beat.elapsed;
            if let Some(bulletin) = beat.coming.take() {
                self.sounds.extend(beat.cues.landing.take());
                let length = self.land(bulletin, &beat.staging);
                self.beat = Some(Beat { elapsed: 0.0, length, ..beat });
            }
        }
    }

    fn begin(&mut self, mut bulletin: Bulletin) -> Beat {
        let sighting = bulletin.sighting.take();
        let after = &bulletin.picture.as_ref().unwrap_or(&self.picture).view;
        let told = bulletin.lines.first().map_or("", |line| &line.text);
        if let Some(Sighting::Turn { .. }) = sighting {
            self.is_quiet = !std::mem::take(&mut self.has_seen_action);
        }
        self.has_seen_action |=
            matches!(sighting, Some(Sighting::Acts { .. } | Sighting::Steps { .. }));
        let staging = sighting.as_ref().map(|it| Staging::of(it, after, told, self.is_quiet));
        let staging = staging.unwrap_or_default();
        let mut cues = sighting.as_ref().map(|it| Cues::of(it, after)).unwrap_or_default();
        self.sounds.extend(cues.opening.take());

        if let Some((card, _)) = &staging.roll {
            self.spectacle.card = Some(card.clone());
        }
        self.begun += 1;
        Beat {
            length: staging.lead_in,
            staging,
            sighting,
            number: self.begun,
            cues,
            coming: Some(bulletin),
            elapsed: 0.0,
        }
    }

    /// Returns the seconds to hold it.
    fn land(&mut self, bulletin: Bulletin, staging: &Staging) -> f32 {
        let Bulletin { picture, lines, revises, .. } = bulletin;
        if let Some((card, (_, emphasis))) = self.spectacle.card.as_mut().zip(staging.roll.as_ref())
        {
            let told = lines.first().map(|line| line.text.clone());
            card.result = Some((told.unwrap_or_default(), *emphasis));
        }
        if let Some(picture) = picture {
            self.picture = picture;
        }
        self.log.pop_if(|_| revises);
        self.log.extend(lines);
        staging.landing.clone().into_iter().for_each(|landing| self.spectacle.show(landing));
        staging.hold
    }
}
