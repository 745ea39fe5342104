//! The battle screen. It is up for as long as there is a [`Session`].
//!
//! A frame runs the sets of [`Phase`] in order, and then the panels, which write [`Request`]s for the
//! next.

mod marks;
mod panels;
pub mod plan;
mod player_view;
mod request;
mod session;
mod turn;

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
pub use panels::unit_sheet;
use request::Request;
pub use session::{Home, Opening, Session};

use self::{
    plan::{Outlook, Selection},
    session::Listener,
};
use crate::{
    app::{
        scene::{Mirror, mirror::Main},
        ui::{MainWindow, Screens, explainer::Homebrew, folder::DataFolder, notices::Notices},
    },
    record::Record,
    scenario::Draft,
};

/// Puts a battle on the screen, in place of any that is there.
#[derive(Message, Clone, Debug)]
pub struct Open(pub Box<Opening>);

/// Takes the battle off the screen. It has been saved.
#[derive(Message, Clone, Copy, Debug)]
pub struct Close;

/// A battle has been played to its end, and not as a try-out from the editor.
#[derive(Message, Clone, Debug)]
pub struct Ended(pub Box<Record>);

#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Phase {
    /// The turn's systems write orders.
    Decide,
    /// The session carries them out.
    Resolve,
    /// Each stage takes in its feed, and its entities follow.
    PlayBack,
    /// What the selected unit could do is worked out.
    Survey,
}

/// The battle's systems, which need no window.
fn rules_plugin(app: &mut App) {
    let phases = (Phase::Decide, Phase::Resolve, Phase::PlayBack, Phase::Survey).chain();
    app.add_message::<Open>()
        .add_message::<Close>()
        .add_message::<Ended>()
        .add_message::<Request>()
        .configure_sets(Update, phases.after(open).run_if(resource_exists::<Session>))
        .configure_sets(Update, Mirror.after(Phase::PlayBack).before(Phase::Survey))
        .add_systems(Update, (close, open).chain())
        .add_plugins(turn::plugin);
}

pub fn plugin(app: &mut App) {
    app.add_plugins((rules_plugin, player_view::plugin)).add_systems(
        EguiPrimaryContextPass,
        draw.in_set(Screens).run_if(resource_exists::<Session>),
    );
}

fn draw(mut window: MainWindow, mut panels: panels::Panels) {
    if let Some(mut ui) = window.ui() {
        panels.show(&mut ui);
    }
}

fn close(
    mut commands: Commands,
    (mut closings, mut openings): (MessageReader<Close>, MessageReader<Open>),
    stages: Query<Entity, With<Listener>>,
    (mut notices, mut homebrew): (ResMut<Notices>, ResMut<Homebrew>),
) {
    if closings.read().count() + openings.read().count() > 0 {
        stages.iter().for_each(|stage| commands.entity(stage).despawn());
        commands.remove_resource::<Session>();
        notices.standing = None;
        homebrew.0 = None;
    }
}

fn open(mut commands: Commands, mut openings: MessageReader<Open>, folder: Res<DataFolder>) {
    let Some(Open(opening)) = openings.read().last() else { return };
    let mut session = Session::open(Opening::clone(opening), Draft::open(&folder.campaign()).ok());
    commands.spawn((session.main_stage(), Main));
    commands.insert_resource(session);
    commands.insert_resource(Selection::default());
    commands.insert_resource(Outlook::default());
}
