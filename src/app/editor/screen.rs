//! The editor as a screen. It is up while there is an [`Editor`] and no battle on top of it.

use std::path::PathBuf;

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;

use super::{Editor, Exit, Start};
use crate::app::{
    battle::{self, Home, Opening, Session},
    ui::{MainWindow, Screens, folder::DataFolder, notices::Notices, sleep::Alarm},
};

#[derive(Message, Clone, Debug)]
pub struct Open(pub Start);

/// With the file that it was working on.
#[derive(Message, Clone, Debug)]
pub struct Closed(pub Option<PathBuf>);

pub fn plugin(app: &mut App) {
    let is_up = resource_exists::<Editor>.and_then(not(resource_exists::<Session>));
    app.add_message::<Open>()
        .add_message::<Closed>()
        .add_systems(Update, open)
        .add_systems(EguiPrimaryContextPass, draw.in_set(Screens).run_if(is_up));
}

fn open(mut commands: Commands, mut openings: MessageReader<Open>, folder: Res<DataFolder>) {
    if let Some(Open(start)) = openings.read().last() {
        commands.insert_resource(Editor::new(folder.clone(), start.clone()));
    }
}

fn draw(
    mut commands: Commands,
    mut window: MainWindow,
    (mut editor, mut notices): (ResMut<Editor>, ResMut<Notices>),
    alarm: Option<Res<Alarm>>,
) {
    let Some(mut ui) = window.ui() else { return };
    let exit = editor.show(&mut ui, &mut notices);
    if let Some(alarm) = alarm.filter(|_| editor.dialog.is_none()) {
        alarm.watch(editor.source.watched(&editor.draft));
    }
    let Some(exit) = exit else { return };
    ui.ctx().request_repaint();
    match exit {
        Exit::Play(opening) => {
            _ = commands
                .write_message(battle::Open(Box::new(Opening { home: Home::Editor, ..*opening })))
        }
        Exit::Quit => _ = commands.write_message(AppExit::Success),
        Exit::Close => {
            notices.standing = None;
            commands.write_message(Closed(editor.file().map(ToOwned::to_owned)));
            commands.remove_resource::<Editor>();
        }
    }
}
