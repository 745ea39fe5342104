//! The turn timer. It runs only while the battle waits for a person.

use bevy::prelude::*;

use super::{MainStage, Order, waits_for};
use crate::{
    ai,
    app::battle::{
        Phase,
        plan::Selection,
        session::{Awaited, Session},
    },
    battle::{Command, Decision},
};

pub fn plugin(app: &mut App) {
    app.add_systems(Update, count_down.in_set(Phase::Decide).run_if(waits_for(Awaited::Person)));
}

fn count_down(
    time: Res<Time<Real>>,
    stage: MainStage,
    mut session: ResMut<Session>,
    selection: Res<Selection>,
    mut orders: MessageWriter<Order>,
) {
    let Some(left) = session.clock.left.filter(|_| !session.clock.is_paused) else {
        return;
    };
    // The GM takes as long as they like, over their own turn and over a ruling.
    let is_ruling =
        session.has_gm() && selection.improvising.as_ref().is_some_and(|open| open.draft.is_some());
    if left > 0.0 && (!session.is_timed() || is_ruling) {
        return;
    }
    if matches!(stage.picture().view.decision(), Decision::End(_)) {
        return;
    }
    let left = (left - time.delta_secs()).max(0.0);
    session.clock.left = Some(left);
    if left <= 0.0 {
        let battle = &stage.picture().view;
        orders.write(Order::ByPerson(vec![match battle.decision() {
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
