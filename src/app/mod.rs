//! The window: a Bevy app with egui panels. Systems choose when and what to ask; only `battle`
//! knows what is legal.

mod art;
mod editor;
mod explainer;
mod exports;
#[cfg(feature = "unstable")]
pub mod frames;
mod interrupt;
mod job;
mod lab;
mod map_picture;
mod notices;
mod panels;
mod path_prompt;
mod pictures;
mod play;
mod player_view;
mod probe;
mod question;
mod reference;
mod rules_panel;
mod screens;
mod settings;
mod settings_form;
mod simulator;
mod sleep;
mod storage;
#[cfg(test)]
mod testing;
mod theme;
mod turn;
mod view;

use std::panic;

use bevy::{
    app::{PluginGroupBuilder, TerminalCtrlCHandlerPlugin},
    log::{Level, LogPlugin},
    prelude::*,
    render::RenderPlugin,
    window::{WindowResizeConstraints, WindowResolution},
};
use bevy_egui::EguiPlugin;
pub use editor::Start as EditorStart;

use crate::scenario::{Encounter, LoadError};

/// What the window opens on.
pub enum Launch {
    Menu,
    Battle {
        encounter: Encounter,
        seed: u64,
    },
    /// A save or a replay.
    File(std::path::PathBuf),
    /// The menu, showing why a scenario could not be opened.
    Refused(LoadError),
    Editor(EditorStart),
}

#[derive(States, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
enum Screen {
    #[default]
    Menu,
    /// One frame between battles, so that a rematch clears the board as leaving does.
    Preparing,
    Battle,
    Editor,
}

fn bevy_plugins(window: Window) -> PluginGroupBuilder {
    DefaultPlugins
        .build()
        .disable::<TerminalCtrlCHandlerPlugin>()
        .set(WindowPlugin {
            primary_window: Some(window),
            close_when_requested: false,
            ..default()
        })
        .set(LogPlugin {
            level: Level::ERROR,
            filter: "wgpu_hal=off,sctk_adwaita=off,rfd=off".to_owned(),
            ..default()
        })
}

fn build(bevy: PluginGroupBuilder, folder: storage::DataFolder) -> Result<App, String> {
    let mut app = App::new();
    app.insert_resource(folder);
    start(|| _ = app.add_plugins((bevy, EguiPlugin::default())))?;
    app.add_plugins((
        turn::plugin,
        view::plugin,
        screens::plugin,
        storage::plugin,
        player_view::plugin,
    ));
    // The systems are so short that handing them to other threads costs more than running them.
    for (_, schedule) in app.world_mut().resource_mut::<Schedules>().iter_mut() {
        schedule.set_executor(bevy::ecs::schedule::SingleThreadedExecutor::new());
    }
    Ok(app)
}

/// Runs the window until it is closed.
pub fn run(launch: Launch) -> Result<(), String> {
    let window = Window {
        title: "Fluxhex".to_owned(),
        resolution: WindowResolution::new(1280, 720),
        resize_constraints: WindowResizeConstraints {
            min_width: 480.0,
            min_height: 300.0,
            ..default()
        },
        ..default()
    };
    // A pipeline that became ready while the window slept would leave it blank.
    let render = RenderPlugin { synchronous_pipeline_compilation: true, ..default() };
    let mut app =
        build(bevy_plugins(window).set(render), storage::DataFolder(crate::files::data_folder()))?;
    app.add_plugins((sleep::plugin, interrupt::plugin, probe::plugin));
    match launch {
        Launch::Menu => {}
        Launch::Editor(start) => _ = app.world_mut().write_message(play::Request::Edit(start)),
        Launch::Battle { encounter, seed } => {
            app.world_mut()
                .write_message(play::Request::Begin(play::Match::as_written(encounter, seed)));
        }
        Launch::File(path) => app.world_mut().resource_mut::<screens::Menu>().open(&path),
        Launch::Refused(error) => app.world_mut().resource_mut::<screens::Menu>().refuse(&error),
    }
    match app.run() {
        AppExit::Success => Ok(()),
        AppExit::Error(_) => Err("The window closed after an error.".to_owned()),
    }
}

/// Bevy's only way to say that it has no display or no graphics driver is to panic.
fn start(add_bevy: impl FnOnce()) -> Result<(), String> {
    let usual_hook = panic::take_hook();
    panic::set_hook(Box::new(|_| {}));
    let started = panic::catch_unwind(panic::AssertUnwindSafe(add_bevy));
    panic::set_hook(usual_hook);
    started.map_err(|cause| {
        let written = cause.downcast_ref::<String>().map(String::as_str);
        let lack = lack(written.or(cause.downcast_ref::<&str>().copied()).unwrap_or_default());
        format!("{lack}. These commands still work: {WITHOUT_A_WINDOW}.")
    })
}

const WITHOUT_A_WINDOW: &str =
    "list, check, run, replay, sim, compare, sweep, balance, roll and odds";

fn lack(cause: &str) -> String {
    if cause.contains("event loop") {
        "There is no display to open the window on".to_owned()
    } else if cause.contains("GPU") || cause.contains("wgpu surface") {
        "The window needs a Vulkan, Metal or DirectX 12 driver, and there is none".to_owned()
    } else {
        format!("The window can't be opened: {cause}")
    }
}
