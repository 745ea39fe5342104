//! Focusing each of a person's heroes who has no choice of Affinity to make. A choice goes to a panel.

use bevy::prelude::*;

use super::{MainStage, Order, waits_for};
use crate::{
    app::{
        battle::{Phase, session::Awaited},
        scene::mirror::{AwaitsFocus, Figure, Main},
    },
    battle::Command,
};

pub fn plugin(app: &mut App) {
    app.add_systems(Update, focus.in_set(Phase::Decide).run_if(waits_for(Awaited::Person)));
}

fn focus(
    heroes: Query<&Figure, (With<AwaitsFocus>, With<Main>)>,
    stage: MainStage,
    mut orders: MessageWriter<Order>,
) {
    let view = &stage.picture().view;
    let mut forced = heroes.iter().filter_map(|&Figure(unit)| {
        Some(Command::Focus { unit, affinity: view.only_affinity(view.unit(unit))? })
    });
    // The engine takes the heroes one at a time.
    if let Some(command) = forced.find(|command| view.check(command).is_ok()) {
        orders.write(Order::ByPerson(vec![command]));
    }
}
