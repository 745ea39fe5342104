//! The window: a Bevy app with egui panels. Systems choose when and what to ask; only `battle`
//! knows what is legal.

mod art;
mod job;
mod lab;
mod map_picture;
mod notices;
mod panels;
mod play;
mod probe;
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

use bevy::{
    log::{Level, LogPlugin},
    prelude::*,
    render::RenderPlugin,
    window::{WindowResizeConstraints, WindowResolution},
};
use bevy_egui::EguiPlugin;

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
}

#[derive(States, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
enum Screen {
    #[default]
    Menu,
    /// One frame between battles, so that a rematch clears the board as leaving does.
    Preparing,
    Battle,
}

/// Runs the window until it is closed.
pub fn run(launch: Launch) -> Result<(), String> {
    if lacks_display() {
        return Err("There is no display to open the window on. These commands need none: list, check, run, replay, sim, compare, sweep, balance, roll and odds.".to_owned());
    }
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
    let bevy = DefaultPlugins
        .set(WindowPlugin { primary_window: Some(window), ..default() })
        // A pipeline that became ready while the window slept would leave it blank.
        .set(RenderPlugin { synchronous_pipeline_compilation: true, ..default() })
        .set(LogPlugin { level: Level::ERROR, ..default() });
    let mut app = App::new();
    app.insert_resource(storage::DataFolder(crate::files::data_folder()));
    app.add_plugins((bevy, EguiPlugin::default())).add_plugins((
        turn::plugin,
        view::plugin,
        screens::plugin,
        sleep::plugin,
        storage::plugin,
        probe::plugin,
    ));
    match launch {
        Launch::Menu => {}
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

/// Where X11 or Wayland is the way to a screen, winit panics without one.
fn lacks_display() -> bool {
    let is_set = |name| std::env::var_os(name).is_some_and(|value| !value.is_empty());
    cfg!(all(unix, not(target_os = "macos")))
        && !["DISPLAY", "WAYLAND_DISPLAY", "WAYLAND_SOCKET"].into_iter().any(is_set)
}
