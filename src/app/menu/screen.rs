//! The menu as a screen. It is up when no other is.

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;

use super::{Menu, Pick};
use crate::app::{
    battle::{self, Session},
    editor::{self, Editor},
    ui::{MainWindow, Screens, folder::DataFolder, notices::Notices, settings::Settings},
};

pub fn plugin(app: &mut App) {
    let is_up = not(resource_exists::<Editor>).and_then(not(resource_exists::<Session>));
    app.insert_resource(Menu::new(app.world().resource::<DataFolder>().clone()))
        .add_systems(Update, follow_other_screens)
        .add_systems(EguiPrimaryContextPass, draw.in_set(Screens).run_if(is_up));
}

fn follow_other_screens(
    mut menu: ResMut<Menu>,
    (mut ends, mut closings): (MessageReader<battle::Ended>, MessageReader<editor::Closed>),
    (session, editor): (Option<Res<Session>>, Option<Res<Editor>>),
    mut was_covered: Local<bool>,
) {
    ends.read().for_each(|ended| menu.note_result(&ended.0));
    closings.read().for_each(|closed| menu.remember(closed.0.as_deref()));
    let is_covered = session.is_some() || editor.is_some();
    if std::mem::replace(&mut *was_covered, is_covered) && !is_covered {
        menu.refresh();
    }
}

fn draw(
    mut commands: Commands,
    mut window: MainWindow,
    (mut menu, mut notices, settings): (ResMut<Menu>, ResMut<Notices>, Res<Settings>),
) {
    let Some(mut ui) = window.ui() else { return };
    let pick = menu.show(&mut ui, &settings);
    menu.faults.drain(..).for_each(|fault| notices.warn(fault));
    let Some(pick) = pick else { return };
    ui.ctx().request_repaint();
    match pick {
        Pick::Play(mut opening) => {
            opening.home = menu.adventures.home_of(&opening.record.terms).unwrap_or(opening.home);
            commands.write_message(battle::Open(opening));
        }
        Pick::Edit(start) => _ = commands.write_message(editor::Open(start)),
        Pick::Set(settings) => commands.insert_resource(settings),
    }
}
