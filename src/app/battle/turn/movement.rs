//! Where the selected or the inspected unit can go, and turning a person's clicks into orders:
//! buying Speed, walking, and what they do on arrival.

use std::sync::Arc;

use bevy::prelude::*;

use super::{Acting, MainStage, Order};
use crate::{
    app::{
        battle::{
            Phase, Request, Session,
            plan::{Outlook, Selection, Walk},
        },
        scene::mirror::{Figure, FluxDice, Main, SpeedLeft, Timeslots},
    },
    battle::Audience,
};

pub fn plugin(app: &mut App) {
    app.add_systems(Update, give_orders.in_set(Phase::Decide))
        .add_systems(Update, (find_reach, find_inspected_reach).in_set(Phase::Survey));
}

fn give_orders(mut requests: MessageReader<Request>, mut orders: MessageWriter<Order>) {
    orders.write_batch(requests.read().filter_map(|request| match request {
        Request::Sequence(walk, then) => Some(Order::ByPerson(
            walk.iter().flat_map(Walk::commands).chain(then.clone()).collect(),
        )),
        Request::Command(command) => Some(Order::ByPerson(vec![command.clone()])),
        _ => None,
    }));
}

/// With the Speed that it has left, and what its dice or timeslots could buy.
fn find_reach(
    units: Query<(&Figure, &SpeedLeft, &FluxDice, &Timeslots), Acting>,
    (stage, session, selection): (MainStage, Res<Session>, Res<Selection>),
    mut outlook: ResMut<Outlook>,
    mut found_at: Local<u64>,
) {
    let walker = selection.unit.filter(|_| session.takes_orders() && !selection.holds_tool());
    let is_same_battle =
        std::mem::replace(&mut *found_at, session.revision()) == session.revision();
    if is_same_battle && outlook.reach.as_ref().map(|reach| reach.0) == walker {
        return;
    }
    let view = &stage.picture().view;
    let found = units.iter().find(|(figure, ..)| Some(figure.0) == walker);
    outlook.reach = found.map(|(&Figure(id), speed, dice, timeslots)| {
        let unit = view.unit(id);
        // On a GM's screen too, a path takes no notice of whom the walker can't see.
        let seen = view.view(Audience::Team(view.team(unit)));
        (id, Arc::new(seen.wary_reach(unit, speed.0, dice.0.total() + timeslots.left)))
    });
}

/// In this turn, or else in a fresh one. A hero's dice to come aren't known, so they buy nothing.
fn find_inspected_reach(
    units: Query<(&Figure, &SpeedLeft, &Timeslots), With<Main>>,
    (stage, selection): (MainStage, Res<Selection>),
    mut outlook: ResMut<Outlook>,
) {
    let view = &stage.picture().view;
    let found = units.iter().find(|(figure, ..)| Some(figure.0) == selection.inspected);
    outlook.inspected_reach = found.filter(|(figure, ..)| view.unit(figure.0).is_up()).map(
        |(figure, speed, timeslots)| view.reach_with(view.unit(figure.0), speed.0, timeslots.left),
    );
}
