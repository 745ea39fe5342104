//! The systems that drive a battle. They need no window, and run in this order each frame.

mod ai;
mod focus;
mod initiative;
mod movement;
mod replay;
mod resolve;
mod timer;

#[cfg(test)]
pub mod tests;

use bevy::prelude::*;

use super::{
    Screen,
    editor::Editor,
    play::{Home, Opening, Outlook, Playback, Request, Selection, Session, Viewport},
    settings::Settings,
    storage::DataFolder,
};
use crate::{battle::Command, record::Record, scenario::Draft};

#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum TurnSet {
    /// Input, panels and the AI write orders.
    Decide,
    /// The one system that changes the battle runs them.
    Resolve,
    /// Events animate on the displayed copy.
    PlayBack,
}

/// Commands to run together, and to undo together.
#[derive(Message, Clone, Debug)]
struct Order {
    commands: Vec<Command>,
    is_by_person: bool,
}

impl Order {
    fn automatic(command: Command) -> Self {
        Self { commands: vec![command], is_by_person: false }
    }

    fn by_person(commands: Vec<Command>) -> Self {
        Self { commands, is_by_person: true }
    }
}

pub fn plugin(app: &mut App) {
    app.init_state::<Screen>()
        .init_resource::<Settings>()
        .add_message::<Request>()
        .add_message::<Order>()
        .configure_sets(
            Update,
            (TurnSet::Decide, TurnSet::Resolve, TurnSet::PlayBack)
                .chain()
                .run_if(in_state(Screen::Battle)),
        )
        .add_plugins((
            initiative::plugin,
            focus::plugin,
            movement::plugin,
            ai::plugin,
            timer::plugin,
            replay::plugin,
            resolve::plugin,
        ))
        .add_systems(Update, play_back.in_set(TurnSet::PlayBack))
        .add_systems(Update, change_screen.after(TurnSet::PlayBack))
        .add_systems(OnEnter(Screen::Preparing), |mut next: ResMut<NextState<Screen>>| {
            next.set(Screen::Battle)
        });
}

/// Nothing new is decided until the player has seen all that went before.
fn is_ready(battle: Option<(Res<Session>, Res<Playback>, Res<Selection>)>) -> bool {
    battle.is_some_and(|(session, playback, selection)| {
        playback.has_caught_up(&session)
            && session.viewing().is_none()
            && !selection.is_paused()
            && !session.curtain
            && session.held().is_none()
    })
}

fn play_back(
    time: Res<Time>,
    settings: Res<Settings>,
    session: Res<Session>,
    selection: Res<Selection>,
    mut playback: ResMut<Playback>,
) {
    playback.keep_in_step(&session, session.audience());
    if !selection.is_paused() && !session.curtain {
        playback.advance(&session, time.delta_secs(), settings.pace);
    }
}

pub fn change_screen(
    mut commands: Commands,
    mut requests: MessageReader<Request>,
    mut next: ResMut<NextState<Screen>>,
    editor: Option<Res<Editor>>,
    folder: Option<Res<DataFolder>>,
) {
    for request in requests.read() {
        let opening = match request {
            Request::Begin(terms) => {
                Opening { record: Record::new(terms.clone()), is_replay: false, file: None }
            }
            Request::Open(opening) => Opening::clone(opening),
            Request::Leave => {
                next.set(if editor.is_some() { Screen::Editor } else { Screen::Menu });
                continue;
            }
            Request::Set(settings) => {
                commands.insert_resource(settings.clone());
                continue;
            }
            _ => continue,
        };
        let mut session = Session::open(
            opening,
            folder.as_ref().and_then(|folder| Draft::open(&folder.campaign()).ok()),
        );
        session.home = if editor.is_some() { Home::Editor } else { Home::Menu };
        commands.insert_resource(Playback::new(&session, session.audience()));
        commands.insert_resource(session);
        commands.insert_resource(Selection::default());
        commands.insert_resource(Outlook::default());
        commands.insert_resource(Viewport::default());
        commands.insert_resource(ai::Opponent::default());
        next.set(Screen::Preparing);
    }
}
