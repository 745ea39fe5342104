//! Sound, all of it synthesised as it is needed. A screen writes a [`Sound`] or sets the [`Ambience`],
//! and only a real window has anything that listens.

mod ambience;
pub mod controls;
mod cue;
mod mixer;
mod player;
mod synth;
#[cfg(test)]
mod tests;

use std::sync::mpsc;

use bevy::{prelude::*, window::WindowEvent};
pub use cue::Cue;

use self::player::{News, Player};
use super::settings::Settings;
use crate::{
    content::Theme,
    platform::{Background, Clock, Platform},
};

#[derive(Message, Clone, Copy, Debug, PartialEq)]
pub struct Sound {
    pub cue: Cue,
    /// From -1 at the left to 1 at the right.
    pub pan: f32,
}

impl From<Cue> for Sound {
    fn from(cue: Cue) -> Self {
        Self { cue, pan: 0.0 }
    }
}

/// The setting that is heard behind all else.
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq)]
pub struct Ambience(pub Option<Theme>);

/// In percent.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Volumes {
    effects: u8,
    ambience: u8,
}

impl Volumes {
    const SILENT: Self = Self { effects: 0, ambience: 0 };

    fn of(settings: &Settings) -> Self {
        let chosen = Self { effects: settings.effects_volume, ambience: settings.ambience_volume };
        if settings.muted { Self::SILENT } else { chosen }
    }
}

#[derive(Resource)]
struct ToPlayer(mpsc::Sender<News>);

pub fn plugin(app: &mut App) {
    app.add_message::<Sound>().init_resource::<Ambience>();
}

/// Plays what is written.
pub fn window_plugin(app: &mut App) {
    let (sender, news) = mpsc::channel();
    Platform::attend(news, || {
        let mut player = Player::new(Platform::now().subsec_nanos().into());
        move |news| player.step(news)
    });
    app.insert_resource(ToPlayer(sender)).add_systems(Last, tell_player);
}

fn tell_player(
    player: Res<ToPlayer>,
    (settings, ambience): (Res<Settings>, Res<Ambience>),
    mut sounds: MessageReader<Sound>,
    mut events: MessageReader<WindowEvent>,
    mut told: Local<Option<(Volumes, Ambience)>>,
) {
    let is_input = |event: &&WindowEvent| {
        use WindowEvent::{CursorMoved, KeyboardInput, MouseButtonInput, MouseWheel, TouchInput};
        matches!(
            event,
            CursorMoved(_) | KeyboardInput(_) | MouseButtonInput(_) | MouseWheel(_) | TouchInput(_)
        )
    };
    let volumes = Volumes::of(&settings);
    let before = told.replace((volumes, *ambience));
    // A slider's change reaches the settings a frame after its input.
    let has_input = events.read().filter(is_input).count() > 0
        || before.is_some_and(|(before, _)| before != volumes);
    let sounds: Vec<_> = sounds.read().copied().collect();
    if has_input || before != *told || !sounds.is_empty() {
        let sent = Platform::now();
        _ = player.0.send(News { sent, volumes, place: ambience.0, has_input, sounds });
    }
}
