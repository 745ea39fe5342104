//! Spending timeslots and dice: the AI's turns, and who of a person's party has something left.

use bevy::prelude::*;

use super::{Acting, MainStage, Order, waits_for};
use crate::{
    ai::{Adviser, Ai},
    app::{
        battle::{Open, Phase, Session, plan::Outlook, session::Awaited},
        scene::mirror::{Figure, FluxDice, Timeslots},
        ui::{job::Job, settings::Settings},
    },
    battle::Command,
};

type Thinking = Job<(Ai, Vec<Command>)>;

#[derive(Resource, Default)]
struct Opponent {
    /// `None` while its job has it.
    ai: Option<Ai>,
    /// With the session's revision that it thinks about.
    thinking: Option<(u64, Thinking)>,
    /// The session's count of leaps when the AI was last used.
    leaps: u64,
}

pub fn plugin(app: &mut App) {
    let forget = |mut opponent: ResMut<Opponent>| *opponent = Opponent::default();
    app.init_resource::<Opponent>()
        .add_systems(Update, forget.run_if(on_message::<Open>).before(Phase::Decide))
        .add_systems(Update, play_for_the_ai.in_set(Phase::Decide).run_if(waits_for(Awaited::Ai)))
        .add_systems(Update, find_attackers.in_set(Phase::Survey));
}

/// The AI's units may be secret, and so have no entities. It is asked through the session.
fn play_for_the_ai(
    session: Res<Session>,
    settings: Res<Settings>,
    mut opponent: ResMut<Opponent>,
    mut orders: MessageWriter<Order>,
) {
    let Opponent { ai, thinking, leaps } = &mut *opponent;
    ai.take_if(|_| std::mem::replace(leaps, session.leaps()) != session.leaps());
    thinking.take_if(|(revision, _)| *revision != session.revision());
    let start =
        || (session.revision(), session.think(ai.take().unwrap_or_default(), settings.foes));
    if let Some((rested, commands)) = thinking.get_or_insert_with(start).1.poll().take() {
        *ai = Some(rested);
        *thinking = None;
        orders.write(Order::ByAi(commands));
    }
}

/// Those with a timeslot or a die left, and an attack to spend it on.
fn find_attackers(
    units: Query<(&Figure, &Timeslots, &FluxDice), Acting>,
    (stage, session): (MainStage, Res<Session>),
    mut outlook: ResMut<Outlook>,
) {
    let now = session.takes_orders().then(|| session.revision());
    if std::mem::replace(&mut outlook.can_attack_at, now) == now {
        return;
    }
    let view = &stage.picture().view;
    let mut adviser = Adviser::default();
    let funded = units
        .iter()
        .filter(|(_, timeslots, dice)| now.is_some() && (timeslots.left > 0 || !dice.0.is_empty()));
    let ids = funded.map(|(figure, ..)| figure.0);
    outlook.can_attack = ids.filter(|&id| adviser.has_attack_left(view, view.unit(id))).collect();
    outlook.can_attack.sort();
}
