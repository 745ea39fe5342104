//! Rolling initiative, and giving each party its turn.

use bevy::prelude::*;

use super::{Order, waits_for};
use crate::app::{
    battle::{Phase, Session, session::Awaited},
    scene::mirror::{Main, Party, Seated},
};

pub fn plugin(app: &mut App) {
    app.add_systems(Update, initiative.in_set(Phase::Decide).run_if(waits_for(Awaited::Routine)));
}

fn initiative(
    parties: Query<Has<Seated>, (With<Party>, With<Main>)>,
    session: Res<Session>,
    mut orders: MessageWriter<Order>,
) {
    if parties.iter().any(|is_seated| is_seated) || !session.has_gm() {
        orders.write(Order::ByAi(vec![session.next_opening()]));
    }
}
