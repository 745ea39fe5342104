//! The second window, for a screen on the players' table.

use bevy::{
    camera::RenderTarget,
    ecs::schedule::ScheduleLabel,
    prelude::*,
    window::{WindowCloseRequested, WindowRef, WindowResolution},
};
use bevy_egui::{EguiContext, EguiSchedule};

use super::{
    Phase, Request, Session,
    panels::players::{self, HeldUp},
    plan::Selection,
    session::Listener,
};
use crate::app::{
    scene::{Playback, Stages, Viewport, mirror::Main},
    ui::{self, settings::Settings, widgets},
};

#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
struct PlayersPass;

/// On the window's camera.
#[derive(Component)]
struct PlayerView {
    window: Entity,
}

pub fn plugin(app: &mut App) {
    app.add_systems(Update, ((open, keep_stage).chain().in_set(Phase::Resolve), close))
        .add_systems(PlayersPass, draw);
}

type PlayersStage = (With<Listener>, Without<Main>);

fn open(
    mut commands: Commands,
    mut requests: MessageReader<Request>,
    open: Query<(), With<PlayerView>>,
) {
    if requests.read().filter(|request| matches!(request, Request::OpenPlayerView)).count() > 0
        && open.is_empty()
    {
        let window = Window {
            title: "Fluxhex: players".to_owned(),
            resolution: WindowResolution::new(1280, 720),
            ..default()
        };
        let window = commands.spawn(window).id();
        let camera = (ui::camera(), RenderTarget::Window(WindowRef::Entity(window)));
        commands.spawn((camera, EguiSchedule::new(PlayersPass), PlayerView { window }));
    }
}

/// The players' feed is made only while their window is open on a battle with a GM.
fn keep_stage(
    mut commands: Commands,
    mut session: ResMut<Session>,
    open: Query<(), With<PlayerView>>,
    stage: Option<Single<Entity, PlayersStage>>,
) {
    match (stage, !open.is_empty() && session.has_gm()) {
        (None, true) => _ = commands.spawn(session.players_stage()),
        (Some(stage), false) => commands.entity(*stage).despawn(),
        (None, false) | (Some(_), true) => {}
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
    mut context: Single<&mut EguiContext, With<PlayerView>>,
    (stages, settings): (Stages, Res<Settings>),
    stage: Option<Single<(Entity, &mut Viewport), PlayersStage>>,
    gms: Option<Single<&Playback, With<Main>>>,
    (session, selection): (Option<Res<Session>>, Option<Res<Selection>>),
    mut held_up: Local<HeldUp>,
) {
    let Some(mut ui) = ui::root(context.get_mut(), &settings) else { return };
    if let (Some(mut stage), Some(gms), Some(session), Some(selection)) =
        (stage, gms, session, selection)
        && let Some(scene) = stages.scene(stage.0)
    {
        held_up.refresh(&session, &selection, &gms.picture().view, &scene);
        players::show(&mut ui, &scene, &held_up, &mut stage.1);
    } else {
        *held_up = HeldUp::default();
        ui.centered_and_justified(|ui| ui.label(widgets::bold("Fluxhex", 48.0)));
    }
}
