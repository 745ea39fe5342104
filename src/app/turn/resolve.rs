//! The one system that changes the battle.

use bevy::prelude::*;

use super::{Order, TurnSet};
use crate::app::{
    play::{Request, Session},
    settings::Settings,
};

pub fn plugin(app: &mut App) {
    app.add_systems(Update, resolve.in_set(TurnSet::Resolve));
}

fn resolve(
    mut session: ResMut<Session>,
    settings: Res<Settings>,
    mut orders: MessageReader<Order>,
    mut requests: MessageReader<Request>,
) {
    for Order { commands, is_by_person } in orders.read() {
        // Panels offer only legal orders. One is refused when it has been overtaken, as when
        // embers down a hero on the way to a blow, and then it is rightly dropped.
        if let Err(refusal) = session.carry_out(commands, *is_by_person) {
            debug!("{commands:?} was overtaken: {refusal}");
        }
    }
    for request in requests.read() {
        match *request {
            Request::Undo if let Some(step) = session.undo_point(settings.rewind) => {
                session.leap_to(step)
            }
            Request::Redo if let Some(step) = session.redo_point() => session.leap_to(step),
            Request::SetControl(party, control) => session.set_control(party, control),
            Request::Answer(ref faces) => _ = session.answer(faces),
            Request::Delegate => session.delegate(),
            Request::SetDiceMode(party, mode) => session.set_dice_mode(party, mode),
            Request::Veil(event, is_hidden) => session.set_veil(event, is_hidden),
            Request::HideAll(hides_all) => session.hide_all(hides_all),
            Request::SetClock(clock) => session.clock = clock,
            Request::RaiseCurtain => session.curtain = false,
            _ => {}
        }
    }
}
