//! The turn timer. It runs only while the battle waits for a person.

use bevy::prelude::*;

use super::{Order, TurnSet, is_ready};
use crate::{
    ai,
    app::play::{Selection, Session},
    battle::{Command, Decision},
};

pub fn plugin(app: &mut App) {
    app.add_systems(Update, count_down.in_set(TurnSet::Decide).run_if(is_ready));
}

fn count_down(
    time: Res<Time>,
    mut session: ResMut<Session>,
    selection: Res<Selection>,
    mut orders: MessageWriter<Order>,
) {
    let Some(left) =
        session.clock.left.filter(|_| session.awaits_person() && !session.clock.is_paused)
    else {
        return;
    };
    // The GM takes as long as they like, over their own turn and over a ruling.
    let is_ruling =
        session.has_gm() && selection.improvising.as_ref().is_some_and(|open| open.draft.is_some());
    if left > 0.0 && (session.awaits_gm() || is_ruling) {
        return;
    }
    session.clock.left = Some((left - time.delta_secs()).max(0.0));
    if left <= 0.0 {
        let battle = session.battle();
        orders.write(Order::by_person(vec![match battle.decision() {
            Decision::Focus(unit) => {
                Command::Focus { unit, affinity: ai::affinity_choice(battle, battle.unit(unit)) }
            }
            Decision::Push(_) => Command::LetGo,
            Decision::HeroPoint(_) => Command::HeroPoint { spend: false },
            Decision::React(_) => Command::React { dice: None, always: false },
            _ => selection.end_turn(battle),
        }]));
    }
}
