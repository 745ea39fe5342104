//! The systems that draw each screen's panels and pass on what they ask for.

mod menu;

use bevy::{
    prelude::*,
    window::{FileDragAndDrop, PrimaryWindow, WindowCloseRequested},
};
use bevy_egui::{EguiContexts, EguiPrimaryContextPass, egui};
pub use menu::Menu;

use super::{
    Screen,
    editor::{Editor, Exit},
    explainer,
    notices::Notices,
    panels,
    play::{Home, Outlook, Request, Selection, Session, Viewport},
    settings::Settings,
    storage::DataFolder,
    theme,
    view::Stage,
};
use crate::{record, words::describe};

/// The smallest screen that every layout is made for, in points.
const DESIGN_SIZE: egui::Vec2 = egui::vec2(1280.0, 720.0);

pub fn plugin(app: &mut App) {
    let menu = Menu::new(app.world().resource::<DataFolder>().clone());
    let screens = (
        menu_screen.run_if(in_state(Screen::Menu)),
        battle_screen.run_if(in_state(Screen::Battle)),
        editor_screen.run_if(in_state(Screen::Editor)),
        over_all,
    );
    app.insert_resource(menu)
        .add_systems(OnEnter(Screen::Menu), |mut menu: ResMut<Menu>| menu.refresh())
        .add_systems(EguiPrimaryContextPass, screens.chain())
        .add_systems(
            Update,
            (
                open_editor,
                open_dropped_file,
                close_window,
                note_result.run_if(in_state(Screen::Battle)),
            ),
        );
}

/// The scale for a window of this many of the screen's own points.
fn zoom_for(size: egui::Vec2, settings: &Settings) -> f32 {
    let room = (size / DESIGN_SIZE).min_elem();
    // A large window shares its gain between larger type and more room.
    let fitting = if room > 1.0 { (room * 0.85).max(1.0) } else { room };
    let chosen =
        settings.scale_percent.map_or(fitting, |percent| (percent as f32 / 100.0).min(room * 1.25));
    ((chosen * 20.0).floor() / 20.0).clamp(0.35, 4.0)
}

/// The whole window as one `Ui`, once the theme is in force.
pub fn root(ctx: &egui::Context, settings: &Settings) -> Option<egui::Ui> {
    let zoom =
        zoom_for(ctx.viewport_rect().size() * ctx.zoom_factor() + egui::Vec2::splat(0.5), settings);
    // It takes a frame for the window's size to follow, and until then this would chase itself.
    let settled = egui::Id::new("zoom settles");
    if zoom != ctx.zoom_factor()
        && ctx
            .data(|data| data.get_temp(settled))
            .is_none_or(|frame: u64| ctx.cumulative_frame_nr() > frame)
    {
        ctx.set_zoom_factor(zoom);
        let frame = ctx.cumulative_frame_nr() + 2;
        ctx.data_mut(|data| data.insert_temp(settled, frame));
    }
    let builder =
        egui::UiBuilder::new().layer_id(egui::LayerId::background()).max_rect(ctx.viewport_rect());
    theme::ensure(ctx).then(|| egui::Ui::new(ctx.clone(), "root".into(), builder))
}

fn main_root(contexts: &mut EguiContexts, settings: &Settings) -> Option<egui::Ui> {
    root(contexts.ctx_mut().ok()?, settings)
}

fn menu_screen(
    mut contexts: EguiContexts,
    mut menu: ResMut<Menu>,
    settings: Res<Settings>,
    mut notices: ResMut<Notices>,
    mut requests: MessageWriter<Request>,
) {
    if let Some(mut ui) = main_root(&mut contexts, &settings) {
        requests.write_batch(menu.show(&mut ui, &settings));
        menu.faults.drain(..).for_each(|fault| notices.warn(fault));
    }
}

fn battle_screen(
    mut contexts: EguiContexts,
    stage: Stage,
    (mut selection, mut outlook, mut viewport): (
        ResMut<Selection>,
        ResMut<Outlook>,
        ResMut<Viewport>,
    ),
    mut requests: MessageWriter<Request>,
) {
    let scene = stage.scene();
    if let Some(mut ui) = main_root(&mut contexts, scene.settings) {
        requests.write_batch(panels::show(
            &mut ui,
            &scene,
            &mut selection,
            &mut outlook,
            &mut viewport,
        ));
    }
}

fn editor_screen(
    mut commands: Commands,
    mut contexts: EguiContexts,
    mut menu: ResMut<Menu>,
    (mut editor, mut notices, settings): (If<ResMut<Editor>>, ResMut<Notices>, Res<Settings>),
) {
    match main_root(&mut contexts, &settings).and_then(|mut ui| editor.show(&mut ui, &mut notices))
    {
        None => {}
        Some(Exit::Request(request)) => _ = commands.write_message(*request),
        Some(Exit::Quit) => _ = commands.write_message(AppExit::Success),
        Some(Exit::Close) => {
            menu.remember(editor.file());
            notices.standing = None;
            commands.remove_resource::<Editor>();
            commands.write_message(Request::Leave);
        }
    }
}

fn over_all(
    mut contexts: EguiContexts,
    mut notices: ResMut<Notices>,
    session: Option<Res<Session>>,
) {
    let Some(ctx) = contexts.ctx_mut().ok().filter(|ctx| theme::ensure(ctx)) else { return };
    notices.show(ctx);
    explainer::show(ctx, || {
        let content = session.iter().map(|session| session.battle().content());
        let statuses = content
            .flat_map(|content| content.statuses.iter().map(move |status| (content, status)));
        statuses
            .map(|(content, status)| {
                (status.name.clone(), describe::sentence(&describe::status(content, status)) + ".")
            })
            .collect()
    });
}

/// Tells the menu how a battle ended, once.
fn note_result(mut session: ResMut<Session>, mut menu: ResMut<Menu>, mut was_open: Local<bool>) {
    let is_open = session.battle().outcome().is_none();
    if session.viewing().is_some() || session.home == Home::Editor {
        return *was_open = false;
    }
    if session.home == Home::Menu && menu.is_gauntlet(session.terms()) {
        session.home = Home::Gauntlet;
    }
    if std::mem::replace(&mut *was_open, is_open) && !is_open {
        menu.note_result(session.record());
    }
}

fn open_editor(
    mut commands: Commands,
    mut requests: MessageReader<Request>,
    folder: Res<DataFolder>,
    mut next: ResMut<NextState<Screen>>,
) {
    for request in requests.read() {
        if let Request::Edit(start) = request {
            commands.insert_resource(Editor::new(folder.clone(), start.clone()));
            next.set(Screen::Editor);
        }
    }
}

/// A battle that is left this way has been saved.
fn open_dropped_file(
    mut drops: MessageReader<FileDragAndDrop>,
    screen: Res<State<Screen>>,
    (mut menu, mut editor, mut notices): (ResMut<Menu>, Option<ResMut<Editor>>, ResMut<Notices>),
    mut requests: MessageWriter<Request>,
) {
    for drop in drops.read() {
        let FileDragAndDrop::DroppedFile { path_buf: path, .. } = drop else { continue };
        let is_scenario =
            path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("ron"));
        match &mut editor {
            Some(_) if record::is_record(path) => {
                notices.warn("That is a save or a replay. It opens from the menu.".to_owned())
            }
            _ if **screen == Screen::Battle && !is_scenario && !record::is_record(path) => {
                notices.warn(format!("{} is not a scenario, a save or a replay.", path.display()))
            }
            Some(editor) => {
                editor.take_dropped(path);
                requests.write(Request::Leave);
            }
            None => {
                menu.open(path);
                requests.write(Request::Leave);
            }
        }
    }
}

/// The editor gets to ask about unsaved work first.
fn close_window(
    mut commands: Commands,
    mut asked: MessageReader<WindowCloseRequested>,
    primary: Query<(), With<PrimaryWindow>>,
    mut editor: Option<ResMut<Editor>>,
) {
    if asked.read().any(|request| primary.contains(request.window)) {
        if editor.as_mut().is_none_or(|editor| editor.ask_to_quit()) {
            commands.write_message(AppExit::Success);
        } else {
            commands.write_message(Request::Leave);
        }
    }
}
