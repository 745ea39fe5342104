//! How tokens move. Each beat of a playback is announced to the unit that it concerns, an observer
//! gives that unit an [`Animation`], and the animation sets its [`Pose`] until the beat is over.

use bevy::prelude::*;
use bevy_egui::egui::{Pos2, Vec2, vec2};

use super::{
    Playback, centre_of,
    mirror::{Mirrored, OnHex, OnStage},
    playback::Beat,
    staging::Motion,
};
use crate::app::ui::settings::Settings;

/// Where a token is on the board, and its size.
#[derive(Component, Clone, Copy, Default, PartialEq)]
pub struct Pose {
    pub place: Pos2,
    pub size: f32,
}

#[derive(Component, Clone, Copy)]
pub struct Animation {
    motion: Motion,
    /// The number of the beat that it lasts for.
    beat: u64,
}

/// A beat has begun in which this unit moves.
#[derive(EntityEvent)]
pub(super) struct Stirs {
    entity: Entity,
    animation: Animation,
}

pub(super) fn announce_beats(
    mut commands: Commands,
    mut stages: Query<(&mut Playback, &Mirrored)>,
) {
    for (mut playback, mirrored) in &mut stages {
        if let Some(Beat { staging, number, .. }) = playback.take_new_beat()
            && let Some(motion) = staging.motion
            && let Some(entity) = staging.actor.and_then(|unit| mirrored.unit(unit))
        {
            commands.trigger(Stirs { entity, animation: Animation { motion, beat: *number } });
        }
    }
}

pub(super) fn start(stirs: On<Stirs>, mut commands: Commands, settings: Res<Settings>) {
    if !settings.reduced_motion {
        commands.entity(stirs.entity).insert(stirs.animation);
    }
}

pub(super) fn animate(
    mut commands: Commands,
    stages: Query<&Playback>,
    mut units: Query<(Entity, &OnStage, &OnHex, Option<&Animation>, &mut Pose)>,
) {
    for (entity, stage, hex, animation, mut pose) in &mut units {
        let rest = Pose { place: centre_of(hex.0), size: 1.0 };
        let moving = animation.and_then(|animation| {
            let beat = stages.get(stage.0).ok()?.beat().filter(|it| it.number == animation.beat)?;
            Some(pose_in(animation.motion, beat, rest))
        });
        if animation.is_some() && moving.is_none() {
            commands.entity(entity).remove::<Animation>();
        }
        pose.set_if_neq(moving.unwrap_or(rest));
    }
}

fn pose_in(motion: Motion, beat: &Beat, rest: Pose) -> Pose {
    let progress = beat.progress();
    let swing = |progress: f32| (progress * std::f32::consts::PI).sin();
    let way_to = |hex| centre_of(hex) - rest.place;
    let offset = match (motion, beat.has_landed()) {
        (Motion::Step(to), false) => way_to(to) * progress - vec2(0.0, 0.1 * swing(progress)),
        (Motion::Slide(to), false) => way_to(to) * progress,
        (Motion::Leap(to), false) => way_to(to) * progress - vec2(0.0, swing(progress)),
        (Motion::Vanish | Motion::Blink, false) => return Pose { size: 1.0 - progress, ..rest },
        (Motion::Appear | Motion::Blink, true) => {
            return Pose { size: (2.0 * progress).min(1.0), ..rest };
        }
        (Motion::Flinch, true) => vec2(0.12 * (progress * 30.0).sin() * (1.0 - progress), 0.0),
        (Motion::Dodge, true) => vec2(0.45 * swing(progress), 0.0),
        (Motion::Lunge(to), true) => way_to(to) * 0.45 * beat.blow().map_or(0.0, |it| swing(it.1)),
        _ => Vec2::ZERO,
    };
    Pose { place: rest.place + offset, ..rest }
}
