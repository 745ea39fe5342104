//! Deciding what sounds when, and when the device is open. It runs in the background, so neither
//! synthesis nor a slow device holds up a frame, and a sleeping window need not wake for it.

use std::{collections::HashMap, time::Duration};

use super::{Cue, Sound, Volumes, ambience::Murmur, mixer::Mixer, synth::Chance};
use crate::{
    content::Theme,
    platform::{Clock, Platform},
};

const TICK: Duration = Duration::from_millis(200);
/// Ambience lasts this long after the latest input.
const ATTENTION: Duration = Duration::from_secs(20);
const FADE: Duration = Duration::from_secs(3);
/// The device closes once nothing has been wanted of it for this long, which outlasts any cue.
const LINGER: Duration = Duration::from_secs(5);
const RETRY: Duration = Duration::from_secs(5);
/// A sound that is later than this would belong to another picture.
const STALE: Duration = Duration::from_millis(400);
const MOST_AT_ONCE: usize = 2;
/// A new volume of ambience is tried out for this long where there is no battle.
const SAMPLE: Duration = Duration::from_secs(4);

/// What a frame has to tell.
pub(super) struct News {
    pub sent: Duration,
    pub volumes: Volumes,
    pub place: Option<Theme>,
    pub has_input: bool,
    pub sounds: Vec<Sound>,
}

/// Times are as [`Clock::now`] counts.
pub(super) struct Player {
    /// `None` while the device rests, or where there is none.
    pub mixer: Option<Mixer>,
    chance: Chance,
    volumes: Volumes,
    place: Option<Theme>,
    attended_until: Duration,
    sampled_until: Duration,
    open_until: Duration,
    retry_at: Duration,
    last_played: HashMap<Cue, Duration>,
    /// The place that is being heard, and when each of its murmurs is next due.
    murmuring: Option<(Theme, Vec<Duration>)>,
}

impl Player {
    pub fn new(seed: u64) -> Self {
        Self {
            mixer: None,
            chance: Chance::new(seed),
            volumes: Volumes::SILENT,
            place: None,
            attended_until: Duration::ZERO,
            sampled_until: Duration::ZERO,
            open_until: Duration::ZERO,
            retry_at: Duration::ZERO,
            last_played: HashMap::new(),
            murmuring: None,
        }
    }

    /// Returns how long it can do without another step. While the device is closed, only news needs one.
    pub fn step(&mut self, news: Option<News>) -> Duration {
        news.into_iter().for_each(|news| self.hear(news, Platform::now()));
        self.tick(Platform::now());
        if self.mixer.is_some() { TICK } else { Duration::MAX }
    }

    pub fn hear(&mut self, mut news: News, now: Duration) {
        let before = std::mem::replace(&mut self.volumes, news.volumes);
        if before != news.volumes {
            self.mixer.iter_mut().for_each(|mixer| mixer.set(news.volumes));
        }
        // Where one volume has moved and the other has not, a person is trying its slider.
        match (before.effects != news.volumes.effects, before.ambience != news.volumes.ambience) {
            (true, false) if news.has_input => news.sounds.push(Cue::Handful.into()),
            (false, true) if news.has_input => self.sampled_until = now + SAMPLE,
            _ => {}
        }
        if news.has_input || news.place != self.place {
            self.attended_until = now + ATTENTION;
        }
        self.place = news.place;
        if now.saturating_sub(news.sent) < STALE && self.volumes.effects > 0 {
            self.play(news.sounds, now);
        }
    }

    fn play(&mut self, mut sounds: Vec<Sound>, now: Duration) {
        sounds.sort_by_key(|sound| std::cmp::Reverse(sound.cue));
        sounds.dedup_by_key(|sound| sound.cue);
        for Sound { cue, pan } in sounds.into_iter().take(MOST_AT_ONCE) {
            let since = self.last_played.get(&cue).map(|&last| now.abs_diff(last));
            if since.is_some_and(|since| since.as_secs_f32() < cue.rest()) {
                continue;
            }
            self.wake(now);
            if let Some(mixer) = &mut self.mixer {
                self.last_played.insert(cue, now);
                mixer.effects.play(cue.render(&mut self.chance), pan);
            }
        }
    }

    fn wake(&mut self, now: Duration) {
        self.open_until = now + LINGER;
        if self.mixer.is_none() && now >= self.retry_at {
            self.mixer = Mixer::open(self.volumes);
            self.retry_at = now + RETRY;
        }
    }

    pub fn tick(&mut self, now: Duration) {
        if self.mixer.as_mut().is_some_and(Mixer::is_lost) {
            self.mixer = None;
        }
        let place = self.place.or((now < self.sampled_until).then(Theme::default));
        let place = place.filter(|_| now < self.attended_until && self.volumes.ambience > 0);
        // An open device is ready for the next effect.
        if place.is_some()
            || (self.place.is_some() && now < self.attended_until && self.volumes.effects > 0)
        {
            self.wake(now);
        } else if now >= self.open_until {
            self.mixer = None;
        }
        self.murmur(place, now);
    }

    fn murmur(&mut self, place: Option<Theme>, now: Duration) {
        let Some(mixer) = &mut self.mixer else {
            self.murmuring = None;
            return;
        };
        if self.murmuring.take_if(|(heard, _)| Some(*heard) != place).is_some() {
            mixer.ambience.fade_out(FADE);
        }
        let Some(place) = place else { return };
        let chance = &mut self.chance;
        let murmurs = Murmur::of(place);
        let (_, dues) = self.murmuring.get_or_insert_with(|| {
            let wait = |murmur: &Murmur| chance.within(0.5..murmur.interval().end);
            let later = murmurs[1..].iter().map(wait).map(|it| now + Duration::from_secs_f32(it));
            (place, [now].into_iter().chain(later).collect())
        });
        for (murmur, due) in murmurs.iter().zip(dues).filter(|(_, due)| **due <= now) {
            *due = now + Duration::from_secs_f32(chance.within(murmur.interval()));
            mixer.ambience.play(murmur.render(chance), chance.within(-0.6..0.6));
        }
    }
}
