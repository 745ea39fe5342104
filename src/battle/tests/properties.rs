use std::sync::LazyLock;

use proptest::prelude::*;
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use crate::{
    battle::{Battle, Command, Event, Unit},
    content::Setup,
    dice::SeededDice,
    testing::{random_command, seeded, varied_setups},
};

static SETUPS: LazyLock<Vec<std::sync::Arc<Setup>>> = LazyLock::new(varied_setups);

fn assert_sound(battle: &Battle) {
    let standing: Vec<&Unit> = battle.units().iter().filter(|unit| unit.is_on_board()).collect();
    for (index, unit) in standing.iter().enumerate() {
        assert!(
            standing[..index].iter().all(|other| other.hex != unit.hex),
            "two units on {:?}",
            unit.hex
        );
        assert!(battle.entry_cost(unit, unit.hex).is_some(), "a unit where it can't be");
        assert!(unit.hp <= battle.sheet(unit).hp);
        assert!(
            unit.hp > 0 || (unit.flux.is_empty() && unit.statuses.is_empty() && !unit.can_act())
        );
    }
}

proptest! {
#![proptest_config(seeded(96))]

#[test]
fn random_play_ends_and_keeps_the_battle_sound(which in 0..SETUPS.len(), seed: u64) {
    let (mut rng, mut dice) = (ChaCha8Rng::seed_from_u64(seed), SeededDice::new(seed));
    let mut battle = Battle::new(SETUPS[which].clone());
    let mut follower = battle.clone();
    for _ in 0..200_000 {
        let (command, before) = (random_command(&battle, &mut rng), battle.clone());
        let mut gains = false;
        let mut follow = |event| {
            gains |= matches!(event, Event::Gained { .. });
            follower.apply(event);
        };
        if battle.execute(&command, &mut dice, &mut follow).is_err() {
            prop_assert!(battle == before, "a refused command changed the battle");
            continue;
        }
        assert_sound(&battle);
        prop_assert_eq!(battle.check_sound(), Ok(()));
        prop_assert!(battle == follower, "the events alone don't rebuild the battle");
        for (was, is) in before.units().iter().zip(battle.units()) {
            match command {
                Command::Focus { unit, .. } if unit == is.id => {
                    prop_assert_eq!(is.flux.total(), was.flux.total() + before.focus(was));
                }
                _ => prop_assert!(gains || was.flux.holds(is.flux), "Flux came from nowhere"),
            }
        }
        if battle.outcome().is_some() {
            return Ok(());
        }
    }
    prop_assert!(false, "the battle never ended");
}

}
