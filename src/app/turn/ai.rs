//! The AI's parties: enemies spending their timeslots, and heroes that nobody plays.

use bevy::prelude::*;

use super::{Order, TurnSet, is_ready};
use crate::{
    ai::Ai,
    app::{job::Job, play::Session, settings::Settings},
    battle::{Command, Decision},
};

type Thinking = Job<(Ai, Vec<Command>)>;

#[derive(Resource, Default)]
pub struct Opponent {
    /// It is away while it thinks.
    ai: Option<Ai>,
    /// With the session's revision that it thinks about.
    thinking: Option<(u64, Thinking)>,
    /// Its caches hold for one setup, and a leap may bring another.
    leaps: u64,
}

pub fn plugin(app: &mut App) {
    app.add_systems(Update, enemy_ai.in_set(TurnSet::Decide).run_if(is_ready));
}

fn enemy_ai(
    session: Res<Session>,
    settings: Res<Settings>,
    mut opponent: ResMut<Opponent>,
    mut orders: MessageWriter<Order>,
) {
    let battle = session.battle();
    let has_choice = match battle.decision() {
        Decision::Orders(_) | Decision::Push(_) | Decision::HeroPoint(_) | Decision::React(_) => {
            true
        }
        Decision::Focus(hero) => battle.only_affinity(battle.unit(hero)).is_none(),
        _ => false,
    };
    if !has_choice || session.awaits_person() {
        return;
    }
    let Opponent { ai, thinking, leaps } = &mut *opponent;
    ai.take_if(|_| std::mem::replace(leaps, session.leaps()) != session.leaps());
    thinking.take_if(|(revision, _)| *revision != session.revision());
    let (_, job) = thinking.get_or_insert_with(|| {
        let (mut ai, battle) = (ai.take().unwrap_or_default(), battle.clone());
        (ai.levels, ai.seed) = (session.levels(settings.foes), session.terms().seed);
        let think = move |_| {
            let commands = ai.order(&battle).to_vec();
            (ai, commands)
        };
        (session.revision(), Job::start(think))
    });
    if let Some((rested, commands)) = job.poll().take() {
        (*ai, *thinking) = (Some(rested), None);
        orders.write(Order { commands, is_by_person: false });
    }
}
