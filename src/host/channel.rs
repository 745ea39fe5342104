//! One audience's feed for a screen in this process. It has what the JSON feed has, as values.

use std::sync::Arc;

use super::basis::Basis;
use crate::{
    battle::Audience,
    projection::{Caption, Changed, Picture, Projector, Sighting},
    record::Record,
    words::Line,
};

/// Going back costs the projecting of at most this many events.
const EVENTS_BETWEEN_BOOKMARKS: usize = 256;

/// All that an audience knows at one moment, for a screen that starts there.
pub struct Recap {
    pub picture: Arc<Picture>,
    pub log: Vec<Line>,
}

/// What an audience learns of one event.
pub struct Bulletin {
    /// `None` if nothing that they know has changed.
    pub picture: Option<Arc<Picture>>,
    pub sighting: Option<Sighting>,
    pub lines: Vec<Line>,
    /// The first line takes the place of the log's last, as when a walk goes on.
    pub revises: bool,
}

pub struct Channel {
    pub audience: Audience,
    basis: Basis,
    projector: Projector,
    /// Earlier states of the projector, the oldest first.
    bookmarks: Vec<Projector>,
}

impl Channel {
    pub fn new(record: &Record, audience: Audience) -> Self {
        let projector = Projector::new(record, audience);
        Self { audience, basis: Basis::of(record), projector, bookmarks: Vec::new() }
    }

    pub fn projector(&self) -> &Projector {
        &self.projector
    }

    /// Goes to the moment after the record's first `events`, backwards or forwards.
    pub fn recap(&mut self, record: &Record, events: usize) -> Recap {
        let events = events.min(record.event_count());
        let sound = self.basis.events_unchanged(record).map(|unchanged| unchanged.min(events));
        if sound.is_none_or(|sound| sound < self.projector.followed()) {
            self.bookmarks.retain(|mark| sound.is_some_and(|sound| mark.followed() <= sound));
            let latest = self.bookmarks.last().cloned();
            self.projector = latest.unwrap_or_else(|| Projector::new(record, self.audience));
        }
        self.basis = Basis::of(record);
        while self.projector.followed() < events {
            self.follow(record);
        }
        Recap { picture: Arc::new(self.projector.picture()), log: self.latest_lines(usize::MAX) }
    }

    /// The next event that the audience notices. After an undo, it takes a recap first.
    pub fn next(&mut self, record: &Record) -> Option<Bulletin> {
        self.basis.extend(record);
        while self.projector.followed() < record.event_count() {
            let (changed, caption) = self.follow(record);
            if changed.is_any() || caption.is_some() {
                return Some(Bulletin {
                    picture: changed.is_any().then(|| Arc::new(self.projector.picture())),
                    lines: self.latest_lines(caption.as_ref().map_or(0, |it| it.lines.len())),
                    revises: caption.as_ref().is_some_and(|caption| caption.revises),
                    sighting: caption.and_then(|caption| caption.sighting),
                });
            }
        }
        None
    }

    fn follow(&mut self, record: &Record) -> (Changed, Option<Caption>) {
        let news = match self.projector.is_for_gm() {
            true => (Changed::ALL, self.projector.narrate(record)),
            false => self.projector.follow(record),
        };
        if self.projector.followed().is_multiple_of(EVENTS_BETWEEN_BOOKMARKS) {
            self.bookmarks.push(self.projector.clone());
        }
        news
    }

    /// An event's index would count the unseen ones, so only the GM's lines have it.
    fn latest_lines(&self, count: usize) -> Vec<Line> {
        let log = self.projector.log();
        let is_for_gm = self.projector.is_for_gm();
        let told = |line: &Line| Line { event: line.event.filter(|_| is_for_gm), ..line.clone() };
        log[log.len().saturating_sub(count)..].iter().map(told).collect()
    }
}
