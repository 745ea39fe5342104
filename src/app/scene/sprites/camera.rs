//! The camera, which follows the viewport.

use bevy::{core_pipeline::tonemapping::Tonemapping, prelude::*, window::PrimaryWindow};
use bevy_egui::{PrimaryEguiContext, egui::pos2};

use super::{Draw, tint, to_world};
use crate::app::{
    scene::{Viewport, mirror::Main},
    ui::theme,
};

pub fn plugin(app: &mut App) {
    app.insert_resource(ClearColor(tint(theme::BACKDROP)))
        .add_systems(Startup, spawn_camera)
        .add_systems(PostUpdate, follow_viewport.in_set(Draw::Sprites));
}

fn spawn_camera(mut commands: Commands) {
    // The art is smooth already, and multisampling is slow on a software renderer.
    commands.spawn((Camera2d, Msaa::Off, Tonemapping::None));
}

fn follow_viewport(
    viewport: Single<&Viewport, With<Main>>,
    window: Single<&Window, With<PrimaryWindow>>,
    mut camera: Single<&mut Transform, With<PrimaryEguiContext>>,
) {
    let middle = window.physical_size().as_vec2() / viewport.pixels_per_point / 2.0;
    let logical_pixels_per_unit = viewport.zoom * viewport.pixels_per_point / window.scale_factor();
    camera.translation = to_world(viewport.to_board(pos2(middle.x, middle.y)), 0.0);
    camera.scale = Vec2::splat(logical_pixels_per_unit.recip()).extend(1.0);
}
