//! Letting the window sleep until there is input, a repaint falls due or a watched file changes.
//!
//! bevy_egui redraws at once for a repaint that egui wants only later, and so would never rest. Its
//! requests are thrown away here, and an alarm keeps egui's own times.

use std::{
    sync::{Arc, Mutex, MutexGuard, PoisonError},
    time::Duration,
};

use bevy::{
    prelude::*,
    window::{FileDragAndDrop, RequestRedraw, WindowEvent},
    winit::{EventLoopProxyWrapper, UpdateMode, WinitSettings, WinitUserEvent},
};
use bevy_egui::{EguiFullOutput, EguiPostUpdateSet};

use crate::{
    files::Seen,
    platform::{Clock, Platform},
};

/// A change takes a few frames to work through the systems and the renderer.
const FRAMES_TO_SETTLE: u32 = 6;
/// Shaders load in the background, and nothing is drawn without them.
const SECONDS_TO_START: f32 = 3.0;
const TICK: Duration = Duration::from_millis(50);
const TICKS_BETWEEN_LOOKS_AT_FILES: u32 = 20;

/// What the sleeping window is to be woken for. Each frame sets it anew.
#[derive(Default)]
struct Reasons {
    due: Option<Duration>,
    files: Vec<Seen>,
}

#[derive(Resource, Clone, Default)]
pub struct Alarm(Arc<Mutex<Reasons>>);

impl Alarm {
    fn reasons(&self) -> MutexGuard<'_, Reasons> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Wakes the window if one of `files` changes before the next frame.
    pub fn watch(&self, files: impl IntoIterator<Item = Seen>) {
        self.reasons().files.extend(files);
    }

    fn rings(&self, looks_at_files: bool) -> bool {
        let is_due = self.reasons().due.take_if(|due| *due <= Platform::now()).is_some();
        let files = if looks_at_files { self.reasons().files.clone() } else { Vec::new() };
        is_due || files.iter().any(Seen::has_changed)
    }
}

#[derive(Resource, Default)]
struct FramesSinceStirring(u32);

pub fn plugin(app: &mut App) {
    let alarm = Alarm::default();
    let event_loop = (**app.world().resource::<EventLoopProxyWrapper>()).clone();
    let read_output =
        set_alarm.after(EguiPostUpdateSet::EndPass).before(EguiPostUpdateSet::ProcessOutput);
    // Bevy's own setting for a desktop wakes every five seconds.
    let asleep = UpdateMode::reactive_low_power(Duration::from_hours(1));
    app.insert_resource(WinitSettings { focused_mode: asleep, unfocused_mode: asleep })
        .insert_resource(alarm.clone())
        .init_resource::<FramesSinceStirring>()
        .add_systems(First, |alarm: Res<Alarm>| *alarm.reasons() = Reasons::default())
        .add_systems(PostUpdate, read_output)
        .add_systems(Last, keep_awake);
    let mut ticks = 0;
    Platform::every(TICK, move || {
        ticks = (ticks + 1) % TICKS_BETWEEN_LOOKS_AT_FILES;
        if alarm.rings(ticks == 0) {
            _ = event_loop.send_event(WinitUserEvent::WakeUp);
        }
    });
}

fn set_alarm(
    outputs: Query<&EguiFullOutput>,
    alarm: Res<Alarm>,
    mut frames: ResMut<FramesSinceStirring>,
) {
    let viewports =
        outputs.iter().flat_map(|output| &output.0).flat_map(|it| it.viewport_output.values());
    let delay = viewports.map(|viewport| viewport.repaint_delay).min();
    if delay == Some(Duration::ZERO) {
        frames.0 = 0;
    } else {
        alarm.reasons().due = delay.and_then(|delay| Platform::now().checked_add(delay));
    }
}

fn keep_awake(
    time: Res<Time<Real>>,
    (mut inputs, mut drops): (MessageReader<WindowEvent>, MessageReader<FileDragAndDrop>),
    mut redraws: ResMut<Messages<RequestRedraw>>,
    mut frames: ResMut<FramesSinceStirring>,
) {
    let is_stirred = inputs.read().count() + drops.read().count() > 0;
    frames.0 = if is_stirred { 0 } else { frames.0.saturating_add(1) };
    redraws.clear();
    if frames.0 < FRAMES_TO_SETTLE || time.elapsed_secs() < SECONDS_TO_START {
        redraws.write(RequestRedraw);
    }
}
