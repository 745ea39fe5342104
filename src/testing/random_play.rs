//! Commands at random, for property tests.

use rand::{RngExt, seq::IteratorRandom};
use rand_chacha::ChaCha8Rng;

use crate::{
    ai,
    battle::{Aim, Battle, Command, Decision, Deed, Helpers, Subject},
    board::{Direction, TerrainId, hex_at},
    content::{Cost, Damage, DamageKind, Flux, FluxPool, Ruled, Ruling, StatusId, Topic, UnitId},
};

/// A command that is often legal, and otherwise wrong in any of many ways.
pub fn random_command(battle: &Battle, rng: &mut ChaCha8Rng) -> Command {
    let anybody = |rng: &mut ChaCha8Rng| UnitId(rng.random_range(0..=battle.units().len() as u16));
    let acting = battle.units().iter().filter(|unit| unit.can_act()).choose(rng);
    let unit = acting.unwrap_or(&battle.units()[0]);
    let some_dice = |rng: &mut ChaCha8Rng| {
        unit.flux.dice().filter(|_| rng.random_bool(0.3)).collect::<FluxPool>()
    };
    let near = |rng: &mut ChaCha8Rng| {
        unit.hex + hex_at(rng.random_range(-4..=4), rng.random_range(-4..=4))
    };
    match (battle.decision(), rng.random_range(0..40)) {
        (_, 0) => Command::Move { unit: anybody(rng), path: [near(rng)].into_iter().collect() },
        (_, 1) => Command::BuySpeed { unit: anybody(rng), dice: Flux::Lumir.into() },
        (Decision::Initiative, _) => Command::RollInitiative,
        (Decision::StartTurn, _) => Command::StartTurn,
        (Decision::Focus(unit), _) => {
            Command::Focus { unit, affinity: ai::affinity_choice(battle, battle.unit(unit)) }
        }
        (Decision::HeroPoint(_), _) => Command::HeroPoint { spend: rng.random() },
        (Decision::End(_), _) => Command::End { agrees: rng.random_bool(0.3) },
        (Decision::Roll(_), _) => Command::Roll,
        (Decision::React(_), _) => {
            let dice = battle.reaction_offer().map(|offer| battle.reaction_payment(offer));
            Command::React {
                dice: dice.filter(|_| rng.random_bool(0.8)),
                always: rng.random_bool(0.2),
            }
        }
        (Decision::Push(_), ..20) => Command::LetGo,
        (Decision::Push(_), _) => Command::Push { helpers: random_helpers(battle, rng) },
        (_, 28..38) if !unit.flux.is_empty() || rng.random_bool(0.2) => {
            let id = battle.content().intent_ids().choose(rng).unwrap();
            let (intent, hex) = (
                &battle.content()[id],
                if rng.random() {
                    near(rng)
                } else {
                    battle.units().iter().choose(rng).unwrap().hex
                },
            );
            let gear = battle.spare_gear(unit).next().map(Subject::Gear);
            let subject =
                battle.subject_at(unit, intent, hex).or(gear).unwrap_or(Subject::Hex(hex));
            let deed =
                ai::plain_offer(battle, unit, Some(id), intent, subject, rng.random_range(0..2));
            // Sometimes it is done under a ruling, if one has been made.
            let deed = if rng.random_bool(0.1) {
                Deed { intent: None, subject: Subject::Hex(hex), ..deed }
            } else {
                deed
            };
            Command::Improvise { deed, helpers: random_helpers(battle, rng), words: String::new() }
        }
        (_, 38) => {
            let content = battle.content();
            let dice = content.stock_dice[0];
            let effects = [
                Ruled::Damage(Damage { dice, kind: DamageKind::Typed(Flux::Ivris) }),
                Ruled::Heal(dice),
                Ruled::Status(StatusId(rng.random_range(0..content.statuses.len() as u16)), 1),
                Ruled::Push(2),
                Ruled::Pull(1),
                Ruled::Terrain {
                    from: None,
                    to: TerrainId(rng.random_range(0..content.terrain.len() as u16)),
                },
                Ruled::Surrender,
            ]
            .into_iter();
            let (success, setback) = (effects.clone().sample(rng, 2), effects.sample(rng, 1));
            Command::Rule(Ruling {
                price: 1,
                difficulty: 10,
                radius: rng.random_range(0..2),
                success,
                setback,
                topic: Topic(rng.random_range(0..2)),
                ..Ruling::default()
            })
        }
        (_, 39) if let Some(&action) = battle.actions(unit).last() => Command::Build {
            unit: unit.id,
            action,
            dice: ai::payment(battle, unit, battle.price(unit, action).0, FluxPool::EMPTY),
        },
        (_, 2) => Command::EndTurn {
            stored: acting.map(|unit| (unit.id, some_dice(rng))).into_iter().collect(),
        },
        (_, 3) => Command::BuySpeed { unit: unit.id, dice: some_dice(rng) },
        (_, 4..10) => Command::Move {
            unit: unit.id,
            path: battle.reach(unit).path(near(rng)).unwrap_or_default(),
        },
        (_, kind) => {
            let Some(&action) = battle.actions(unit).iter().choose(rng) else {
                return Command::EndTurn { stored: Vec::new() };
            };
            let aim = match kind {
                ..14 => Aim::Hex(near(rng)),
                14..17 => Aim::Direction(Direction::ALL[rng.random_range(0..6)]),
                _ => Aim::Unit(anybody(rng)),
            };
            let cost = battle.price(unit, action).0;
            let any = cost.any + rng.random_range(0..=battle.most_extra_dice(unit, action));
            let dice = ai::payment(battle, unit, Cost { any, ..cost }, FluxPool::EMPTY);
            Command::Act { unit: unit.id, action, aim, dice }
        }
    }
}

fn random_helpers(battle: &Battle, rng: &mut ChaCha8Rng) -> Helpers {
    let able = battle
        .units()
        .iter()
        .filter(|unit| unit.can_act())
        .filter_map(|unit| Some((unit.id, unit.flux.dice().next()?)));
    able.filter(|_| rng.random_bool(0.15)).collect()
}
