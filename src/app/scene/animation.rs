//! How figures move. Each beat of a playback is announced to the unit that it concerns, an observer
//! gives that unit an [`Animation`], and the animation sets its [`Pose`] until the beat is over.

use std::f32::consts::PI;

use bevy::prelude::*;
use bevy_egui::egui::{Pos2, vec2};

use super::{
    Playback, centre_of,
    figures::Likeness,
    mirror::{Figure, Mirrored, OnHex, OnStage},
    playback::Beat,
    staging::Motion,
};
use crate::{
    app::ui::settings::Settings,
    battle::{Battle, Unit},
    board::{Hex, distance},
    projection::Sighting,
};

const SECONDS_TO_FALL: f32 = 0.4;

/// Where a figure is on the board, and how it holds itself.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq)]
pub struct Pose {
    pub place: Pos2,
    /// 1 unless it is coming or going.
    pub size: f32,
    pub faces_left: bool,
    /// Forwards, in radians.
    pub lean: f32,
    /// Off the ground, in hex radii.
    pub lift: f32,
    /// These two run from 0 to 1.
    pub flash: f32,
    pub lying: f32,
}

impl Pose {
    pub fn at(hex: Hex) -> Self {
        Self { place: centre_of(hex), size: 1.0, ..Self::default() }
    }

    /// At rest, and facing its nearest foe.
    pub fn of(battle: &Battle, unit: &Unit) -> Self {
        let foe = battle.foes(unit).map(|foe| foe.hex).min_by_key(|&at| distance(unit.hex, at));
        let rest = Self { lying: if unit.is_up() { 0.0 } else { 1.0 }, ..Self::at(unit.hex) };
        foe.map_or(rest, |foe| rest.facing(foe))
    }

    /// What is straight above or below it doesn't turn it.
    pub fn facing(self, hex: Hex) -> Self {
        let across = centre_of(hex).x - self.place.x;
        Self { faces_left: if across.abs() < 0.1 { self.faces_left } else { across < 0.0 }, ..self }
    }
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
    mut poses: Query<&mut Pose>,
) {
    for (mut playback, mirrored) in &mut stages {
        let Some(Beat { staging, sighting, number, .. }) = playback.take_new_beat() else {
            continue;
        };
        let actor = staging.actor.and_then(|unit| mirrored.unit(unit));
        if let Some((entity, motion)) = actor.zip(staging.motion) {
            commands.trigger(Stirs { entity, animation: Animation { motion, beat: *number } });
        }
        let starts_turn = matches!(sighting, Some(Sighting::Turn { .. }));
        let blow = match sighting {
            Some(Sighting::Rolls { unit, test }) => test.delivery.as_ref().map(|it| (*unit, it.to)),
            _ => None,
        };

        let battle: &Battle = &playback.picture().view;
        let mut turn = |unit: &Unit, turned: &dyn Fn(Pose) -> Pose| {
            if let Some(mut pose) = mirrored.unit(unit.id).and_then(|id| poses.get_mut(id).ok()) {
                pose.faces_left = turned(*pose).faces_left;
            }
        };
        if let Some((user, to)) =
            blow.and_then(|(id, to)| Some((battle.units().get(id.index())?, to)))
        {
            turn(user, &|pose| pose.facing(to));
            if let Some(target) = battle.unit_at(to).filter(|it| it.is_up() && user.is_on_board()) {
                turn(target, &|pose| pose.facing(user.hex));
            }
        }
        for unit in battle.units().iter().filter(|unit| starts_turn && unit.is_up()) {
            turn(unit, &|_| Pose::of(battle, unit));
        }
    }
}

pub(super) fn start(stirs: On<Stirs>, mut commands: Commands, settings: Res<Settings>) {
    if !settings.reduced_motion {
        commands.entity(stirs.entity).insert(stirs.animation);
    }
}

type Animated<'a> =
    (Entity, &'a OnStage, &'a Figure, Ref<'a, OnHex>, &'a Likeness, Option<&'a Animation>);

pub(super) fn animate(
    mut commands: Commands,
    (time, settings): (Res<Time>, Res<Settings>),
    stages: Query<&Playback>,
    mut units: Query<(Animated<'_>, &mut Pose)>,
) {
    for ((entity, stage, figure, hex, likeness, animation), mut pose) in &mut units {
        let Ok(playback) = stages.get(stage.0) else { continue };
        let battle: &Battle = &playback.picture().view;
        let faces_left = match hex.is_changed() {
            true => Pose::of(battle, battle.unit(figure.0)).faces_left,
            false => pose.faces_left,
        };
        // A fall takes its own time, since it begins with the blow and not with a beat of its own.
        let is_sudden = settings.reduced_motion || playback.is_still() || hex.is_added();
        let step = if is_sudden { 1.0 } else { time.delta_secs() / SECONDS_TO_FALL };
        let lying = (pose.lying + if likeness.is_down() { step } else { -step }).clamp(0.0, 1.0);

        let rest = Pose { faces_left, lying, ..Pose::at(hex.0) };
        let moving = animation.and_then(|animation| {
            let beat = playback.beat().filter(|beat| beat.number == animation.beat)?;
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
    let swing = |progress: f32| (progress * PI).sin();
    let along = |hex, share| rest.place.lerp(centre_of(hex), share);
    let backwards = vec2(if rest.faces_left { 1.0 } else { -1.0 }, 0.0);
    match (motion, beat.has_landed()) {
        (Motion::Step(to), false) => {
            let lift = 0.16 * swing(progress);
            Pose { place: along(to, progress), lift, lean: 0.08, ..rest.facing(to) }
        }
        (Motion::Slide(to), false) => Pose { place: along(to, progress), lean: -0.3, ..rest },
        (Motion::Leap(to), false) => {
            let lean = 0.4 * (progress - 0.3);
            Pose {
                place: along(to, progress),
                lift: 1.2 * swing(progress),
                lean,
                ..rest.facing(to)
            }
        }
        (Motion::Vanish | Motion::Blink, false) => Pose { size: 1.0 - progress, ..rest },
        (Motion::Appear | Motion::Blink, true) => Pose { size: (2.0 * progress).min(1.0), ..rest },
        (Motion::Flinch, true) => {
            let recoil = swing(progress.sqrt());
            let flash = (1.0 - 3.0 * progress).max(0.0);
            Pose {
                place: rest.place + backwards * 0.22 * recoil,
                lean: -0.26 * recoil,
                flash,
                ..rest
            }
        }
        (Motion::Dodge, true) => {
            let duck = swing(progress);
            Pose {
                place: rest.place + backwards * 0.55 * duck,
                lift: 0.2 * duck,
                lean: -0.2 * duck,
                ..rest
            }
        }
        // It draws back while the die is read, and then strikes.
        (Motion::Lunge(to) | Motion::Cast(to), true) => {
            let (thrust, lean) = match beat.blow() {
                None => (-0.08 * progress, -0.35 * progress),
                Some((_, blow)) => (0.5 * swing(blow.sqrt()), 0.35 * swing(blow.sqrt())),
            };
            let reach = if motion == Motion::Lunge(to) { 1.7 } else { 0.3 };
            let way = (centre_of(to) - rest.place).normalized();
            Pose { place: rest.place + way * reach * thrust, lean, ..rest }
        }
        _ => rest,
    }
}
