//! Feeding a replay's steps to the display. No rule runs.

use bevy::prelude::*;

use super::TurnSet;
use crate::app::play::{Playback, Request, Selection, Session, Viewing};

pub fn plugin(app: &mut App) {
    app.add_systems(Update, watch.in_set(TurnSet::Resolve));
}

fn watch(
    mut session: ResMut<Session>,
    playback: Res<Playback>,
    selection: Res<Selection>,
    mut requests: MessageReader<Request>,
) {
    for request in requests.read() {
        match *request {
            Request::View(viewing) => session.view(viewing),
            Request::LeapTo(step) => session.leap_to(step),
            Request::WatchNext => _ = session.watch_next(),
            _ => {}
        }
    }
    if let Some(viewing) = session.viewing().filter(|viewing| viewing.is_running)
        && playback.has_caught_up(&session)
        && !selection.is_paused()
        && !session.watch_next()
    {
        session.view(Some(Viewing { is_running: false, ..viewing }));
    }
}
