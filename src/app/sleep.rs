//! Letting the window sleep between inputs. Running animations ask egui for frames of their own.

use std::collections::HashMap;

use bevy::{
    prelude::*,
    window::{RequestRedraw, WindowEvent},
    winit::WinitSettings,
};
use bevy_egui::{EguiInput, EguiPreUpdateSet, egui};

use super::play::Request;

/// An input or a request takes a few frames to work through the systems and the renderer.
const FRAMES_TO_SETTLE: u32 = 6;
/// Shaders load in the background, and nothing is drawn without them.
const SECONDS_TO_START: f32 = 3.0;

pub fn plugin(app: &mut App) {
    let before_egui = drop_unchanged_modifiers
        .after(EguiPreUpdateSet::ProcessInput)
        .before(EguiPreUpdateSet::BeginPass);
    app.insert_resource(WinitSettings::desktop_app())
        .add_systems(PreUpdate, before_egui)
        .add_systems(Last, keep_awake);
}

/// bevy_egui reports the modifier keys on every frame, which egui takes for input to repaint for.
fn drop_unchanged_modifiers(
    mut inputs: Query<(Entity, &mut EguiInput)>,
    mut held: Local<HashMap<Entity, egui::Modifiers>>,
) {
    for (context, mut input) in &mut inputs {
        input.events.retain(|event| match *event {
            egui::Event::ModifiersChanged(now) => held.insert(context, now) != Some(now),
            _ => true,
        });
    }
}

fn keep_awake(
    time: Res<Time<Real>>,
    mut inputs: MessageReader<WindowEvent>,
    mut requests: MessageReader<Request>,
    mut redraws: MessageWriter<RequestRedraw>,
    mut frames_since: Local<u32>,
) {
    let stirrings = inputs.read().count() + requests.read().count();
    *frames_since = if stirrings > 0 { 0 } else { frames_since.saturating_add(1) };
    if *frames_since < FRAMES_TO_SETTLE || time.elapsed_secs() < SECONDS_TO_START {
        redraws.write(RequestRedraw);
    }
}
