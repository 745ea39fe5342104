//! What the system asks of whichever screen is up: to open a dropped file, or to close the window.

use bevy::{
    prelude::*,
    window::{FileDragAndDrop, PrimaryWindow, WindowCloseRequested},
};

use super::{
    battle::{Close, Session},
    editor::Editor,
    menu::Menu,
    ui::notices::Notices,
};
use crate::{record, scenario::link};

pub fn plugin(app: &mut App) {
    app.add_systems(Update, (open_dropped_file, close_window));
}

/// A battle that is left this way has been saved.
fn open_dropped_file(
    mut drops: MessageReader<FileDragAndDrop>,
    battle: Option<Res<Session>>,
    (mut menu, mut editor, mut notices): (ResMut<Menu>, Option<ResMut<Editor>>, ResMut<Notices>),
    mut closings: MessageWriter<Close>,
) {
    for drop in drops.read() {
        let FileDragAndDrop::DroppedFile { path_buf: path, .. } = drop else { continue };
        let is_scenario = link::is_link(path)
            || path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("ron"));
        match &mut editor {
            Some(_) if record::is_record(path) => {
                notices.warn("That is a save or a replay. It opens from the menu.".to_owned())
            }
            _ if battle.is_some() && !is_scenario && !record::is_record(path) => {
                notices.warn(format!("{} is not a scenario, a save or a replay.", path.display()))
            }
            Some(editor) => {
                editor.take_dropped(path);
                closings.write(Close);
            }
            None => {
                menu.open(path);
                closings.write(Close);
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
            commands.write_message(Close);
        }
    }
}
