//! The clock for what moves only to look alive. It stops when nobody is there, so that the window
//! can sleep.

use std::time::Duration;

use bevy::{prelude::*, window::WindowEvent};
use bevy_egui::{
    EguiContext,
    egui::{Context, Id},
};

use super::settings::Settings;

const PATIENCE: Duration = Duration::from_secs(20);
const FRAME: Duration = Duration::from_millis(33);

#[derive(Resource, Clone, Copy, Default)]
pub struct Ambient {
    seconds: f32,
    since_input: Duration,
    is_running: bool,
}

impl Ambient {
    /// Whether there has been input in the last 20 seconds.
    pub fn is_attended(&self) -> bool {
        self.since_input < PATIENCE
    }

    fn advance(&mut self, passed: Duration, has_input: bool, reduces_motion: bool) {
        self.since_input = if has_input { Duration::ZERO } else { self.since_input + passed };
        // After a sleep, it goes on from where it stopped.
        if self.is_running {
            self.seconds += passed.min(3 * FRAME).as_secs_f32();
        }
        self.is_running = self.is_attended() && !reduces_motion;
    }
}

pub fn plugin(app: &mut App) {
    app.init_resource::<Ambient>().add_systems(Update, tick);
}

fn tick(
    mut ambient: ResMut<Ambient>,
    (time, settings): (Res<Time<Real>>, Res<Settings>),
    mut events: MessageReader<WindowEvent>,
    mut contexts: Query<&mut EguiContext>,
) {
    let is_input = |event: &&WindowEvent| !matches!(event, WindowEvent::RequestRedraw(_));
    ambient.advance(
        time.delta(),
        events.read().filter(is_input).count() > 0,
        settings.reduced_motion,
    );
    for mut context in &mut contexts {
        context.get_mut().data_mut(|data| data.insert_temp(Id::NULL, *ambient));
    }
}

/// The time to draw ambient motion for. Asking for it keeps frames coming while the clock runs.
pub fn seconds(ctx: &Context) -> f32 {
    let ambient: Ambient = ctx.data(|data| data.get_temp(Id::NULL)).unwrap_or_default();
    if ambient.is_running {
        ctx.request_repaint_after(FRAME);
    }
    ambient.seconds
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_stops_after_twenty_seconds_alone_and_goes_on_without_a_jump() {
        let mut ambient = Ambient::default();
        let step = Duration::from_millis(50);
        (0..399).for_each(|_| ambient.advance(step, false, false));
        assert!(ambient.is_running);
        ambient.advance(step, false, false);
        assert!(!ambient.is_running);

        let stopped = ambient.seconds;
        ambient.advance(Duration::from_hours(1), true, false);
        assert_eq!((ambient.is_running, ambient.seconds), (true, stopped));
        ambient.advance(step, true, true);
        assert!(!ambient.is_running);
    }
}
