//! The second window, for a screen on the players' table.

use bevy::{
    camera::RenderTarget,
    ecs::schedule::ScheduleLabel,
    prelude::*,
    render::{
        gpu_readback::{Readback, ReadbackComplete},
        render_resource::{TextureFormat, TextureUsages},
    },
    window::{WindowCloseRequested, WindowRef, WindowResolution},
};
use bevy_egui::{EguiContext, EguiSchedule};

use super::{
    Phase, Request, Session,
    panels::players::{self, HeldUp},
    plan::Selection,
    session::Listener,
};
use crate::{
    app::{
        scene::{Playback, Stages, Viewport, mirror::Main},
        ui::{self, settings::Settings, widgets},
    },
    platform::{Platform, PopUp, Shell},
};

/// Of the picture that a pop-up is sent. The rows that are read back are padded to 64 pixels.
const PICTURE: UVec2 = UVec2::new(1920, 1080);

#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
struct PlayersPass;

/// On the window's camera.
#[derive(Component)]
enum PlayerView {
    Window(Entity),
    PopUp(Box<dyn PopUp>),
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
    let asks = requests.read().filter(|request| matches!(request, Request::OpenPlayerView)).count();
    if asks > 0 && open.is_empty() {
        commands.queue(spawn);
    }
}

fn spawn(world: &mut World) {
    let camera = (ui::camera(), EguiSchedule::new(PlayersPass));
    let Some(pop_up) = Platform::pop_up() else {
        let window = Window {
            title: "Fluxhex: players".to_owned(),
            resolution: WindowResolution::new(1280, 720),
            ..default()
        };
        let window = world.spawn(window).id();
        let target = RenderTarget::Window(WindowRef::Entity(window));
        world.spawn((camera, target, PlayerView::Window(window)));
        return;
    };
    let mut image =
        Image::new_target_texture(PICTURE.x, PICTURE.y, TextureFormat::Rgba8UnormSrgb, None);
    image.texture_descriptor.usage |= TextureUsages::COPY_SRC;
    let image = world.resource_mut::<Assets<Image>>().add(image);
    let target = RenderTarget::Image(image.clone().into());
    let view = (camera, target, Readback::texture(image), PlayerView::PopUp(pop_up));
    world.spawn(view).observe(|read: On<ReadbackComplete>, views: Query<&PlayerView>| {
        if let Ok(PlayerView::PopUp(pop_up)) = views.get(read.entity) {
            pop_up.show(PICTURE.x, &read.data);
        }
    });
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
    let closed: Vec<_> = asked.read().map(|request| request.window).collect();
    for (camera, view) in &view {
        match view {
            PlayerView::Window(window) if closed.contains(window) => {
                commands.entity(camera).despawn();
                commands.entity(*window).despawn();
            }
            PlayerView::PopUp(pop_up) if !pop_up.is_open() => commands.entity(camera).despawn(),
            PlayerView::Window(_) | PlayerView::PopUp(_) => {}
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
