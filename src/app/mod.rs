//! The window: a Bevy app with egui panels. Each of its layers uses only those before it.
//!
//! The screens are a stack. The menu is always there, the editor covers it while there is an
//! `Editor`, and a battle covers both while there is a `Session`.

mod ui;

mod scene;

mod study;

mod battle;

mod editor;

mod menu;

#[cfg(feature = "unstable")]
pub mod frames;
mod probe;
mod screens;
#[cfg(any(test, feature = "unstable"))]
mod windowless;

use std::panic;

use bevy::{
    app::PluginGroupBuilder,
    asset::AssetEventSystems,
    log::{Level, LogPlugin},
    prelude::*,
    render::RenderPlugin,
    window::{WindowResizeConstraints, WindowResolution},
};
use bevy_egui::{EguiPlugin, EguiPostUpdateSet};

use self::ui::folder::DataFolder;
use crate::{
    platform::{Platform, Shell, Storage},
    record::Match,
    scenario::{Encounter, LoadError},
};

pub use editor::Start as EditorStart;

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

fn bevy_plugins(window: Window) -> PluginGroupBuilder {
    Platform::trim(DefaultPlugins.build())
        // The cameras never move, and it would wake other threads in every frame to find that out.
        .disable::<TransformPlugin>()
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

fn build(bevy: PluginGroupBuilder, folder: DataFolder) -> Result<App, String> {
    let mut app = App::new();
    app.insert_resource(folder);
    start(|| _ = app.add_plugins((bevy, EguiPlugin::default())))?;
    app.add_plugins((
        ui::plugin,
        scene::plugin,
        battle::plugin,
        editor::plugin,
        menu::plugin,
        screens::plugin,
    ));
    // Otherwise the renderer may hear of a new texture a frame late, and what is drawn with it blinks.
    app.configure_sets(PostUpdate, EguiPostUpdateSet::PostProcessOutput.before(AssetEventSystems));
    app.add_systems(Startup, |mut commands: Commands| _ = commands.spawn(ui::camera()));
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
        // These two are for a web page.
        canvas: Some("#game".to_owned()),
        fit_canvas_to_parent: true,
        resize_constraints: WindowResizeConstraints {
            min_width: 480.0,
            min_height: 300.0,
            ..default()
        },
        ..default()
    };
    // A pipeline that became ready while the window slept would leave it blank.
    let render = RenderPlugin { synchronous_pipeline_compilation: true, ..default() };
    let mut app = build(bevy_plugins(window).set(render), DataFolder(Platform::data_folder()))?;
    app.add_plugins((ui::window_plugin, probe::plugin));
    match launch {
        Launch::Menu => {}
        Launch::Editor(start) => _ = app.world_mut().write_message(editor::Open(start)),
        Launch::Battle { encounter, seed } => {
            let opening = battle::Opening::begin(Match::as_written(encounter, seed));
            app.world_mut().write_message(battle::Open(Box::new(opening)));
        }
        Launch::File(path) => app.world_mut().resource_mut::<menu::Menu>().open(&path),
        Launch::Refused(error) => app.world_mut().resource_mut::<menu::Menu>().refuse(&error),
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

const WITHOUT_A_WINDOW: &str = "list, check, run, replay, sim, compare, sweep, rank, balance, adventure, share, import, export, roll and odds";

fn lack(cause: &str) -> String {
    if cause.contains("event loop") {
        "There is no display to open the window on".to_owned()
    } else if cause.contains("GPU") || cause.contains("wgpu surface") {
        "The window needs a Vulkan, Metal or DirectX 12 driver, and there is none".to_owned()
    } else {
        format!("The window can't be opened: {cause}")
    }
}
