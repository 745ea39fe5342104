//! The second window, for a screen on the players' table, and the replay that is exported for them.

use bevy::{
    camera::{RenderTarget, visibility::RenderLayers},
    core_pipeline::tonemapping::Tonemapping,
    ecs::schedule::ScheduleLabel,
    prelude::*,
    window::{WindowCloseRequested, WindowRef, WindowResolution},
};
use bevy_egui::{EguiContext, EguiSchedule};

use super::{
    Screen, exports,
    notices::Notices,
    panels,
    play::{Playback, Request, Scene, Selection, Session, Viewport},
    screens,
    settings::Settings,
    storage::DataFolder,
};
use crate::files;

#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
struct PlayersPass;

/// On the window's camera. It has its own telling of the battle, once there is one.
#[derive(Component)]
struct PlayerView {
    window: Entity,
    shown: Option<(Playback, Viewport)>,
}

pub fn plugin(app: &mut App) {
    app.add_systems(Update, (take_requests.run_if(in_state(Screen::Battle)), close))
        .add_systems(OnExit(Screen::Battle), |mut view: Single<&mut PlayerView>| view.shown = None)
        .add_systems(PlayersPass, draw);
}

fn take_requests(
    mut commands: Commands,
    mut requests: MessageReader<Request>,
    (session, folder, mut notices): (Res<Session>, Res<DataFolder>, ResMut<Notices>),
    open: Query<(), With<PlayerView>>,
) {
    for request in requests.read() {
        match request {
            Request::OpenPlayerView if open.is_empty() => {
                let window = Window {
                    title: "Fluxhex: players".to_owned(),
                    resolution: WindowResolution::new(1280, 720),
                    ..default()
                };
                let window = commands.spawn(window).id();
                // On no layer, it sees none of the GM's tokens.
                let camera = (
                    Camera2d,
                    Msaa::Off,
                    Tonemapping::None,
                    RenderLayers::none(),
                    RenderTarget::Window(WindowRef::Entity(window)),
                );
                commands.spawn((
                    camera,
                    EguiSchedule::new(PlayersPass),
                    PlayerView { window, shown: None },
                ));
            }
            Request::ExportForPlayers => {
                let name = format!("{} for players", session.terms().setup().name);
                let file = files::Destination::unused(&folder.exports(), &name, "html");
                let page = exports::players_replay(&session.record_so_far());
                notices.saved(file.path(), file.write(page.as_bytes()));
            }
            _ => {}
        }
    }
}

fn close(
    mut commands: Commands,
    mut asked: MessageReader<WindowCloseRequested>,
    view: Query<(Entity, &PlayerView)>,
) {
    for request in asked.read() {
        for (camera, view) in view.iter().filter(|(_, view)| view.window == request.window) {
            commands.entity(camera).despawn();
            commands.entity(view.window).despawn();
        }
    }
}

fn draw(
    view: Single<(&mut EguiContext, &mut PlayerView)>,
    battle: Option<(Res<Session>, Res<Selection>)>,
    (screen, settings, time): (Res<State<Screen>>, Res<Settings>, Res<Time>),
) {
    let (mut context, mut view) = view.into_inner();
    let Some(mut ui) = screens::root(context.get_mut(), &settings) else { return };
    let Some((session, selection)) =
        battle.filter(|(session, _)| **screen == Screen::Battle && session.has_gm())
    else {
        ui.centered_and_justified(|ui| ui.label(panels::widgets::bold("Fluxhex", 48.0)));
        return;
    };
    let audience = session.terms().players();
    let (playback, viewport) =
        view.shown.get_or_insert_with(|| (Playback::new(&session, audience), Viewport::default()));
    playback.keep_in_step(&session, audience);
    if ui.ctx().current_pass_index() == 0 {
        playback.advance(&session, time.delta_secs(), settings.pace);
    }
    panels::players::show(
        &mut ui,
        &Scene::new(&session, playback, &settings),
        &selection,
        viewport,
    );
}
