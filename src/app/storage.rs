//! Keeping battles and settings in the data folder, and saying when that fails.

use std::path::PathBuf;

use bevy::prelude::*;

use super::{
    Screen,
    notices::Notices,
    play::{Request, Session},
    settings::Settings,
};
use crate::record::{Autosave, Shelf};

#[derive(Resource, Clone)]
pub struct DataFolder(pub PathBuf);

impl DataFolder {
    pub fn shelf(&self) -> Shelf {
        Shelf::in_folder(&self.0)
    }

    pub fn drafts(&self) -> PathBuf {
        self.0.join("drafts")
    }

    pub fn results(&self) -> PathBuf {
        self.0.join("results.ron")
    }

    pub fn gauntlet(&self) -> PathBuf {
        self.0.join("gauntlet.ron")
    }

    pub fn campaign(&self) -> PathBuf {
        self.0.join("campaign.ron")
    }

    pub fn exports(&self) -> PathBuf {
        self.0.join("exports")
    }

    pub fn scenarios(&self) -> PathBuf {
        self.0.join("scenarios")
    }

    fn settings(&self) -> PathBuf {
        self.0.join("settings.ron")
    }
}

/// The present battle's file, once it has one, and the session's revision that it was last given.
#[derive(Resource, Default)]
struct Autosaving(Option<Autosave>, u64);

/// Needs a [`DataFolder`].
pub fn plugin(app: &mut App) {
    app.init_resource::<Autosaving>()
        .init_resource::<Notices>()
        .add_systems(PreStartup, load_settings)
        .add_systems(OnExit(Screen::Battle), |mut saving: ResMut<Autosaving>| {
            *saving = Autosaving::default()
        })
        .add_systems(
            Update,
            (autosave, save_named)
                .before(super::turn::change_screen)
                .after(super::turn::TurnSet::Resolve)
                .run_if(in_state(Screen::Battle)),
        )
        .add_systems(Last, save_settings.run_if(resource_changed::<Settings>));
}

fn load_settings(
    folder: Res<DataFolder>,
    mut settings: ResMut<Settings>,
    mut notices: ResMut<Notices>,
) {
    match Settings::load(&folder.settings()) {
        Ok(loaded) => *settings = loaded,
        Err(fault) => notices.warn(fault),
    }
}

fn save_settings(
    folder: Res<DataFolder>,
    settings: Res<Settings>,
    mut notices: ResMut<Notices>,
    mut saved: Local<Option<Settings>>,
) {
    if saved.replace(settings.clone()).is_some_and(|before| before != *settings)
        && let Err(fault) = settings.save(&folder.settings())
    {
        notices.warn(fault.to_string());
    }
}

fn autosave(
    folder: Res<DataFolder>,
    session: Res<Session>,
    mut saving: ResMut<Autosaving>,
    mut notices: ResMut<Notices>,
) {
    let Autosaving(file, revision) = &mut *saving;
    if session.wants_saving()
        && std::mem::replace(revision, session.revision()) != session.revision()
    {
        file.get_or_insert_with(|| folder.shelf().autosave(session.opened_from.as_ref()))
            .save(session.record());
    }
    notices.standing = file
        .as_ref()
        .and_then(Autosave::fault)
        .map(|fault| format!("This battle isn't being saved. {fault}"));
}

fn save_named(
    folder: Res<DataFolder>,
    session: Res<Session>,
    mut requests: MessageReader<Request>,
    mut notices: ResMut<Notices>,
) {
    for request in requests.read() {
        if let Request::SaveAs(label) = request {
            match folder.shelf().save_named(&session.record_so_far(), label) {
                Ok(path) => notices.tell(format!("Saved as {}", path.display())),
                Err(fault) => notices.warn(fault.to_string()),
            }
        }
    }
}
