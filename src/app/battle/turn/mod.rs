//! The systems that drive a battle. They read the main stage's entities to see what is due, and
//! write orders. Only the engine says whether an order is legal.

mod focus;
mod initiative;
mod movement;
mod playback;
mod resolve;
mod soundtrack;
mod timer;
mod timeslots;

#[cfg(test)]
pub mod tests;

use bevy::prelude::*;

use super::{Session, plan::Selection, session::Awaited};
use crate::{
    app::scene::{
        Playback,
        mirror::{Main, Ready},
    },
    battle::Command,
};

/// Commands to run together, and to undo together.
#[derive(Message, Clone, Debug)]
enum Order {
    /// In the ids of the main stage.
    ByPerson(Vec<Command>),
    /// In the ids of the whole battle.
    ByAi(Vec<Command>),
}

type MainStage<'w, 's> = Single<'w, 's, &'static Playback, With<Main>>;

/// The units on the main stage that can take orders now.
type Acting = (With<Ready>, With<Main>);

pub fn plugin(app: &mut App) {
    app.add_message::<Order>().add_plugins((
        initiative::plugin,
        focus::plugin,
        movement::plugin,
        timeslots::plugin,
        timer::plugin,
        resolve::plugin,
        playback::plugin,
        soundtrack::plugin,
    ));
}

/// A condition for the systems that act when the battle waits for `awaited`. Nothing new is decided
/// until the person at the screen has seen all that went before.
fn waits_for(awaited: Awaited) -> impl Fn(Option<Res<Session>>, Option<Res<Selection>>) -> bool {
    move |session, selection| {
        session.zip(selection).is_some_and(|(session, selection)| {
            session.awaited() == awaited
                && session.is_shown()
                && !session.curtain
                && !selection.is_paused()
        })
    }
}
