//! Focusing each hero who has no choice of Affinity to make. A choice goes to a dialog or the AI.

use bevy::prelude::*;

use super::{Order, TurnSet, is_ready};
use crate::{
    app::play::Session,
    battle::{Command, Decision},
};

pub fn plugin(app: &mut App) {
    app.add_systems(Update, focus.in_set(TurnSet::Decide).run_if(is_ready));
}

fn focus(session: Res<Session>, mut orders: MessageWriter<Order>) {
    let battle = session.battle();
    if let Decision::Focus(unit) = battle.decision()
        && let Some(affinity) = battle.only_affinity(battle.unit(unit))
    {
        orders.write(Order::automatic(Command::Focus { unit, affinity }));
    }
}
