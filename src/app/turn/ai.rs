//! The AI's parties: enemies spending their timeslots, and heroes that nobody plays.

use bevy::prelude::*;

use super::{Order, TurnSet, is_ready};
use crate::{ai::Ai, app::play::Session, battle::Decision};

#[derive(Resource, Default)]
pub struct Opponent(Ai);

pub fn plugin(app: &mut App) {
    app.add_systems(Update, enemy_ai.in_set(TurnSet::Decide).run_if(is_ready));
}

fn enemy_ai(
    session: Res<Session>,
    mut opponent: ResMut<Opponent>,
    mut orders: MessageWriter<Order>,
) {
    let battle = session.battle();
    let has_choice = match battle.decision() {
        Decision::Orders(_) | Decision::Push(_) | Decision::HeroPoint(_) => true,
        Decision::Focus(hero) => battle.only_affinity(battle.unit(hero)).is_none(),
        _ => false,
    };
    if has_choice && !session.awaits_person() {
        orders.write_batch(opponent.0.decide(battle).map(Order::automatic));
    }
}
