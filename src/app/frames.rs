//! The benchmark of the app's frames.

use std::{
    path::Path,
    time::{Duration, Instant},
};

use bevy::{prelude::*, time::TimeUpdateStrategy};
use bevy_egui::{EguiInput, EguiOutput, EguiPreUpdateSet, egui};

use super::{battle, editor, windowless};
use crate::{ai::Level, app::ui::settings::Settings, content::Control, record::Match, scenario};

const FRAME: Duration = Duration::from_micros(16_667);

/// What the app is doing.
#[derive(Clone, Copy, Debug)]
pub enum Load {
    /// A person's turn.
    Orders,
    /// The AI plays every party.
    Tactical,
    /// The same, with its strongest level.
    Planner,
    /// With its meter simulating.
    Editor,
}

/// The pointer sweeps the board, so that what it points at is worked out again and again.
fn sweep(mut input: Single<&mut EguiInput>, mut frame: Local<u32>) {
    *frame += 1;
    let along = |period: u32| (*frame % period) as f32 / period as f32;
    input.events.push(egui::Event::PointerMoved(egui::pos2(
        450.0 + 350.0 * along(53),
        120.0 + 350.0 * along(71),
    )));
}

/// How long each of `frames` frames took, after as many to settle in. Each stands for a sixtieth
/// of a second. If they are `paced` they wait that long, as with a screen, and the caches go cold.
pub fn measure(
    scenario_text: &str,
    load: Load,
    frames: usize,
    paced: bool,
    data_folder: &Path,
) -> Result<Vec<Duration>, String> {
    let mut app = windowless::app(data_folder)?;
    app.add_systems(
        PreUpdate,
        sweep.after(EguiPreUpdateSet::ProcessInput).before(EguiPreUpdateSet::BeginPass),
    );
    app.insert_resource(TimeUpdateStrategy::ManualDuration(FRAME));
    app.update();

    let encounter = scenario::parse("scenario", scenario_text, &[]).map_err(|it| it.to_string())?;
    let draft = Box::new(encounter.draft());
    let mut terms = Match::as_written(encounter, 1);
    terms.controls[0] = if matches!(load, Load::Orders) { Control::Player } else { Control::Ai };
    app.world_mut().resource_mut::<Settings>().foes =
        if matches!(load, Load::Planner) { Level::Planner } else { Level::Tactical };
    if matches!(load, Load::Editor) {
        app.world_mut().write_message(editor::Open(editor::Start::Draft(draft)));
    } else {
        app.world_mut().write_message(battle::Open(Box::new(battle::Opening::begin(terms))));
    }
    let frame = |_| {
        let start = Instant::now();
        app.update();
        let taken = start.elapsed();
        if paced {
            std::thread::sleep(FRAME.saturating_sub(taken));
        }
        taken
    };
    let times = (0..2 * frames).map(frame).collect::<Vec<_>>().split_off(frames);
    let has_drawn = app.world_mut().query::<&EguiOutput>().iter(app.world()).next().is_some();
    if has_drawn { Ok(times) } else { Err("egui never ran".to_owned()) }
}
