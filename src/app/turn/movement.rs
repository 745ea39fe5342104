//! Turning a person's clicks into orders: buying Speed, walking, and what they do on arrival.

use bevy::prelude::*;

use super::{Order, TurnSet};
use crate::app::play::{Request, Walk};

pub fn plugin(app: &mut App) {
    app.add_systems(Update, movement.in_set(TurnSet::Decide));
}

fn movement(mut requests: MessageReader<Request>, mut orders: MessageWriter<Order>) {
    orders.write_batch(requests.read().filter_map(|request| match request {
        Request::Sequence(walk, then) => Some(Order::by_person(
            walk.iter().flat_map(Walk::commands).chain(then.clone()).collect(),
        )),
        Request::Command(command) => Some(Order::by_person(vec![command.clone()])),
        _ => None,
    }));
}
