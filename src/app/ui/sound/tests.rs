use std::time::Duration;

use bevy_egui::egui::{Key, Ui, accesskit::Role};
use egui_kittest::{Harness, kittest::Queryable};
use strum::IntoEnumIterator;

use super::{
    Cue, Sound, Volumes,
    ambience::Murmur,
    controls::mute_by_key,
    mixer::CEILING,
    player::{News, Player},
    synth::{self, Chance, RATE},
};
use crate::{
    app::ui::{notices::Notices, testing::Clicks},
    content::{Theme, keywords},
    platform::testing::Tape,
};

const FULL: Volumes = Volumes { effects: 100, ambience: 100 };

fn peak(samples: &[f32]) -> f32 {
    samples.iter().fold(0.0, |peak, sample| sample.abs().max(peak))
}

fn crossings_a_second(samples: &[f32]) -> f32 {
    let crossings = samples.windows(2).filter(|pair| pair[0] * pair[1] < 0.0).count();
    crossings as f32 * RATE as f32 / samples.len() as f32
}

#[track_caller]
fn assert_is_clean(samples: &[f32], loudest: f32, what: &str) {
    assert!(samples.iter().all(|sample| sample.is_finite()), "{what}");
    assert!((0.004..=loudest).contains(&peak(samples)), "{what} peaks at {}", peak(samples));
    assert!(samples[0] == 0.0 && peak(&samples[samples.len() - 8..]) < 1e-3, "{what} clicks");
    let offset = samples.iter().sum::<f32>() / samples.len() as f32;
    assert!(offset.abs() < 0.01, "{what} is off centre by {offset}");
}

#[test]
fn a_tone_has_its_pitch() {
    let layers = [synth::tone(synth::PURE, synth::note(9), 1.0)];
    let samples = synth::render(&layers, 0.5, &mut Chance::new(1));
    assert!((crossings_a_second(&samples) - 880.0).abs() < 3.0);
    assert!((peak(&samples) - 0.5).abs() < 1e-6);
}

#[test]
fn every_cue_is_bounded_and_clean_and_like_no_other_and_varies() {
    let mut heard = Vec::new();
    for cue in Cue::iter() {
        let [first, second] = [1, 2].map(|seed| cue.render(&mut Chance::new(seed)));
        assert_is_clean(&first, 0.7, &format!("{cue:?}"));
        assert!(first.len() < 4 * RATE as usize && first != second, "{cue:?}");
        // Its length and its brightness tell a sound apart whatever its volume.
        let outline = (first.len(), crossings_a_second(&first) as u32 / 10);
        assert!(!heard.contains(&outline), "{cue:?} is a twin");
        heard.push(outline);
    }
}

#[test]
fn every_setting_has_a_quiet_ambience_of_its_own() {
    for murmur in Murmur::iter() {
        assert_is_clean(&murmur.render(&mut Chance::new(1)), 0.1, &format!("{murmur:?}"));
    }
    let all: Vec<_> = keywords::<Theme>().into_iter().map(Murmur::of).collect();
    assert!((0..all.len()).all(|index| !all[..index].contains(&all[index])));
}

/// A player with a clock of its own.
struct Studio {
    player: Player,
    now: Duration,
    volumes: Volumes,
    place: Option<Theme>,
}

impl Studio {
    fn new(volumes: Volumes, place: Option<Theme>) -> Self {
        let mut studio = Self { player: Player::new(1), now: Duration::ZERO, volumes, place };
        studio.tell(false, []);
        studio
    }

    fn news(&self, has_input: bool, cues: impl IntoIterator<Item = Cue>) -> News {
        let sounds = cues.into_iter().map(Sound::from).collect();
        News { sent: self.now, volumes: self.volumes, place: self.place, has_input, sounds }
    }

    fn tell(&mut self, has_input: bool, cues: impl IntoIterator<Item = Cue>) {
        self.player.hear(self.news(has_input, cues), self.now);
        self.player.tick(self.now);
    }

    /// What the device plays in the next `tenths` of a second.
    fn listen(&mut self, tenths: u32) -> Vec<f32> {
        let tenth = Duration::from_millis(100);
        let mut heard = Vec::new();
        for _ in 0..tenths {
            let tape = self.player.mixer.as_mut().map(|mixer| mixer.manager.backend_mut());
            heard.extend(tape.map(|tape| tape.record(tenth)).unwrap_or_default());
            self.now += tenth;
            self.player.tick(self.now);
        }
        heard
    }
}

#[test]
fn a_flood_of_cues_never_clips_and_leaves_no_backlog() {
    let mut studio = Studio::new(FULL, None);
    let mut heard = Vec::new();
    for _ in 0..6 {
        for cue in [Cue::Blast, Cue::Crit, Cue::Blow, Cue::Fenil, Cue::Fall] {
            studio.tell(false, [cue]);
        }
        heard.extend(studio.listen(1));
    }
    assert!((0.8..=CEILING + 1e-4).contains(&peak(&heard)), "{}", peak(&heard));
    studio.listen(20);
    assert!(peak(&studio.listen(1)) < 0.001);
}

#[test]
fn of_many_cues_in_one_frame_only_the_two_weightiest_are_heard() {
    let hear = |cues: &[Cue]| {
        let mut studio = Studio::new(FULL, None);
        studio.tell(false, cues.iter().copied());
        studio.listen(3)
    };
    let skipped = [Cue::Die, Cue::Blow, Cue::Fall, Cue::Blow, Cue::StepOnGrass, Cue::Fall];
    assert!(hear(&skipped) == hear(&[Cue::Fall, Cue::Blow]));
    assert!(hear(&skipped) != hear(&[Cue::Fall]));
}

#[test]
fn a_cue_that_comes_late_is_dropped() {
    let mut studio = Studio::new(FULL, None);
    let news = studio.news(false, [Cue::Blow]);
    studio.player.hear(news, Duration::from_secs(1));
    assert!(studio.player.mixer.is_none());
}

#[test]
fn ambience_fades_without_input_and_the_device_then_rests_until_there_is_some() {
    let mut studio = Studio::new(FULL, Some(Theme::Cellar));
    studio.now += Duration::from_secs(17);
    assert!(peak(&studio.listen(29)) > 0.005);
    studio.listen(35);
    assert!(peak(&studio.listen(5)) == 0.0);
    studio.listen(15);
    assert!(studio.player.mixer.is_none());
    studio.tell(true, []);
    assert!(peak(&studio.listen(20)) > 0.005);
}

#[test]
fn each_volume_turns_its_own_track_down_and_mute_opens_no_device() {
    let blow = |effects| {
        let mut studio = Studio::new(Volumes { effects, ambience: 0 }, Some(Theme::Shore));
        studio.tell(false, [Cue::Blow]);
        peak(&studio.listen(3))
    };
    assert!((blow(50) / blow(100) - 0.25).abs() < 0.01);
    assert_eq!(blow(250), blow(100));

    let mut studio = Studio::new(Volumes::SILENT, Some(Theme::Shore));
    studio.tell(true, [Cue::Victory]);
    assert!(studio.player.mixer.is_none());
}

#[test]
fn a_slider_is_heard_where_there_is_no_battle() {
    for moved in [Volumes { effects: 90, ..FULL }, Volumes { ambience: 90, ..FULL }] {
        let mut studio = Studio::new(FULL, None);
        assert!(studio.listen(1).is_empty());
        studio.volumes = moved;
        studio.tell(true, []);
        assert!(peak(&studio.listen(20)) > 0.005);
    }
}

#[test]
fn sound_comes_back_with_a_device_that_has_gone_away() {
    let mut studio = Studio::new(FULL, Some(Theme::Snow));
    Tape::plug_in(false);
    studio.listen(1);
    studio.tell(true, [Cue::Blow]);
    assert!(studio.listen(70).is_empty());
    Tape::plug_in(true);
    studio.listen(50);
    studio.tell(true, [Cue::Blow]);
    assert!(peak(&studio.listen(2)) > 0.2);
}

#[test]
fn m_turns_sound_off_and_on_and_says_so_unless_it_is_being_typed() {
    let show = |ui: &mut Ui, (is_muted, notices, text): &mut (bool, Notices, String)| {
        ui.text_edit_singleline(text);
        *is_muted ^= mute_by_key(ui.ctx(), *is_muted, notices);
        notices.show(ui.ctx());
    };
    let mut harness = Harness::new_ui_state(show, Default::default());
    for (is_muted, news) in [(true, "Sound is off"), (false, "Sound is on")] {
        harness.key_press(Key::M);
        harness.run_steps(3);
        assert!(harness.state().0 == is_muted && harness.says(news));
    }
    harness.get_by_role(Role::TextInput).focus();
    harness.run_steps(2);
    harness.key_press(Key::M);
    harness.run_steps(2);
    assert!(!harness.state().0);
}
