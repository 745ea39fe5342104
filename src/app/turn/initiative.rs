//! Rolling initiative, and giving each party its turn.

use bevy::prelude::*;

use super::{Order, TurnSet, is_ready};
use crate::{
    app::play::Session,
    battle::{Command, Decision},
};

pub fn plugin(app: &mut App) {
    app.add_systems(Update, initiative.in_set(TurnSet::Decide).run_if(is_ready));
}

fn initiative(session: Res<Session>, mut orders: MessageWriter<Order>) {
    let command = match session.battle().decision() {
        Decision::Initiative if !session.awaits_initiative() => Command::RollInitiative,
        // A GM can always make something happen.
        Decision::StartTurn if session.has_gm() => Command::StartTurn,
        Decision::StartTurn => session.battle().next_opening(),
        _ => return,
    };
    orders.write(Order::automatic(command));
}
