//! `random`: one of the legal commands, each as likely as any other.

use super::{
    affinity_choice, buy_speed, dice::dice_to_keep, improvise_command, payment, plain_offer,
    rollout::whim,
};
use crate::{
    battle::{Aim, Battle, Command, Decision, Strike, Subject, Unit},
    board::Direction,
    content::{FluxPool, On, Targets},
};

pub fn command(battle: &Battle, seed: u64) -> Command {
    let mut commands = match battle.decision() {
        Decision::Focus(unit) => {
            vec![Command::Focus { unit, affinity: affinity_choice(battle, battle.unit(unit)) }]
        }
        Decision::Push(_) => vec![Command::Push { helpers: Vec::new() }, Command::LetGo],
        Decision::HeroPoint(_) => [true, false].map(|spend| Command::HeroPoint { spend }).into(),
        Decision::React(_) => {
            let dice = battle.reaction_offer().map(|offer| battle.reaction_payment(offer));
            [dice, None].map(|dice| Command::React { dice, always: false }).into()
        }
        _ => {
            let acting = || battle.units().iter().filter(|unit| unit.can_act());
            let stored = acting()
                .filter(|unit| !unit.flux.is_empty())
                .map(|hero| (hero.id, dice_to_keep(battle, hero)));
            let mut commands = vec![Command::EndTurn { stored: stored.collect() }];
            acting().for_each(|unit| add_commands(battle, unit, &mut commands));
            commands
        }
    };
    // Drawing again after an illegal one is as fair as checking them all.
    for draw in 0.. {
        let command =
            commands.swap_remove((whim(battle, seed, draw) % commands.len() as u64) as usize);
        if commands.is_empty() || battle.check(&command).is_ok() {
            return command;
        }
    }
    unreachable!("the list grows shorter with each draw")
}

/// Commands that differ only in their dice or their path count as one.
fn add_commands(battle: &Battle, unit: &Unit, commands: &mut Vec<Command>) {
    let reach = battle.reach_with(unit, battle.speed_left(unit), 0);
    let paths =
        reach.stops().filter_map(|(hex, _)| reach.path(hex)).filter(|path| !path.is_empty());
    commands.extend(paths.map(|path| Command::Move { unit: unit.id, path }));
    commands.extend(
        battle.speed_offer(unit).map(|offer| buy_speed(battle, unit, offer.price, FluxPool::EMPTY)),
    );
    for &action in
        battle.actions(unit).iter().filter(|&&action| battle.check_usable(unit, action).is_ok())
    {
        let dice = payment(battle, unit, battle.price(unit, action).0, FluxPool::EMPTY);
        let aims: Vec<_> = match &battle.content()[action] {
            _ if battle.is_building(unit, action) => {
                commands.push(Command::Build { unit: unit.id, action, dice });
                continue;
            }
            written if written.is_directed() => Direction::ALL.map(Aim::Direction).into(),
            written if written.targets == Targets::Hex => {
                battle.board().within(unit.hex, battle.range(action)).map(Aim::Hex).collect()
            }
            _ => battle.units().iter().map(|other| Aim::Unit(other.id)).collect(),
        };
        let fitting = aims.into_iter().filter(|&aim| {
            battle.check_target(Strike { user: unit.id, from: unit.hex, action, aim }).is_ok()
        });
        commands.extend(fitting.map(|aim| Command::Act { unit: unit.id, action, aim, dice }));
    }
    for (id, intent) in battle.content().intent_ids().map(|id| (id, &battle.content()[id])) {
        if intent.price <= battle.funds(unit) && battle.check_known(unit, Some(id), intent).is_ok()
        {
            let hexes = battle.board().within(unit.hex, battle.rules().hexes(intent.reach));
            let gear = battle.spare_gear(unit).filter(|_| intent.on == On::Gear).map(Subject::Gear);
            let subjects = hexes.filter_map(|hex| battle.subject_at(unit, intent, hex)).chain(gear);
            commands.extend(subjects.map(|subject| {
                improvise_command(plain_offer(battle, unit, Some(id), intent, subject, 0))
            }));
        }
    }
}
