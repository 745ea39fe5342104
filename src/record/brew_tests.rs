//! Scenarios drawn at random with all of the homebrew mixed, played by every kind of player.

use std::panic::catch_unwind;

use rand::{RngExt, SeedableRng, seq::IndexedRandom};
use rand_chacha::ChaCha8Rng;
use rayon::prelude::*;

use super::{DiceMode, Match, Record, file::Lines};
use crate::{
    ai::{Ai, Level},
    battle::{Assumptions, Audience, Battle, Command, Decision, Plan},
    content::Control,
    testing::{brew, confirm, encounter, fuzz_cases, random_command},
};

/// Far more than the longest chain takes, questions included.
const MOST_STEPS: usize = 5_000;

/// Ids may differ after a reload, so the two are compared as they are written, by name.
fn assert_reloads(record: &Record) {
    let text = record.to_text("");
    let loaded = Record::read(Lines::new(text.as_bytes(), String::new())).unwrap();
    assert_eq!(loaded.damage, None);
    assert_eq!(loaded.record.to_text("").lines().last(), text.lines().last());
    assert_eq!(loaded.record.verify(), Ok(()));
}

/// Returns whether a forecast was confirmed on the way.
fn play(seed: u64) -> bool {
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    let mut terms = Match::as_written(encounter(&brew(seed)), seed);
    let levels = [Level::Random, Level::Careless, Level::Greedy, Level::Tactical, Level::Tactical];
    let mut ai =
        Ai::new(terms.controls.iter().map(|_| *levels.choose(&mut rng).unwrap()).collect());
    if rng.random_ratio(1, 5) {
        terms.controls[1] = Control::Gm;
    }
    let mut record = Record::new(terms);
    record.dice_modes[1] = DiceMode::Held;
    let mut follower = record.battle().clone();
    let mut is_confirmed = None;
    let mut asked: Option<(usize, Battle)> = None;
    while record.battle().outcome().is_none() {
        let (battle, before) = (record.battle(), record.cursor());
        assert!(before < MOST_STEPS, "it never ends");
        let whim = Some(random_command(battle, &mut rng)).filter(|it| battle.check(it).is_ok());
        let order = whim.map_or_else(|| ai.order(battle).to_vec(), |command| vec![command]);
        let rolls = |it: &Command| {
            matches!(it, Command::Act { .. } | Command::Improvise { .. } | Command::Move { .. })
        };
        if is_confirmed.is_none() && order.iter().any(rolls) && rng.random_ratio(1, 3) {
            let (spends_hero_points, pushes) = (rng.random(), rng.random());
            let assumptions = Assumptions { spends_hero_points, pushes, ..Assumptions::default() };
            // A preview is of one blow, where the AI may give several at once.
            let blow = order.iter().position(|it| matches!(it, Command::Act { .. }));
            let order = &order[..blow.map_or(order.len(), |index| index + 1)];
            let forecast = battle.forecast(Plan::Order(order), assumptions);
            is_confirmed = Some(confirm(battle, order, assumptions, &forecast, 1_000));
        }
        match record.held() {
            Some(held) => record.answer(&held.natural.unwrap()).unwrap(),
            None => _ = record.carry_out(&order, rng.random()),
        }
        assert!(
            record.cursor() > before,
            "{order:?} is refused: {:?}",
            record.battle().check(&order[0])
        );
        let events = record.steps()[before..].iter().flat_map(|step| &step.events);
        events.for_each(|&event| follower.apply(event));
        assert_sound(record.battle());
        assert!(follower == *record.battle(), "the events alone don't rebuild the battle");
        if record.battle().question().is_some() && (asked.is_none() || rng.random()) {
            asked = Some((record.cursor(), record.battle().clone()));
        }
    }
    assert_eq!(record.verify(), Ok(()));
    assert!(!record.log(Audience::Gm).is_empty());
    // Undoing to the middle of a chain, and saving there.
    if let Some((cursor, battle)) = asked {
        record.seek(cursor);
        assert!(*record.battle() == battle && battle.decision() != Decision::StartTurn);
    }
    assert_reloads(&record);
    is_confirmed == Some(true)
}

fn assert_sound(battle: &Battle) {
    assert_eq!(battle.check_sound(), Ok(()));
    for unit in battle.units().iter().filter(|unit| unit.is_on_board()) {
        assert!(battle.entry_cost(unit, unit.hex).is_some(), "a unit where it can't be");
    }
    let derived = Battle::restore(battle.setup().clone(), battle.snapshot()).unwrap();
    assert!(derived == *battle, "what is derived has gone stale");
}

#[test]
fn any_mix_of_homebrew_ends_agrees_with_its_previews_and_verifies() {
    let seeds = fuzz_cases(150);
    let played = seeds.clone().into_par_iter().map(|seed| {
        catch_unwind(|| play(seed)).map_err(|_| seed).inspect_err(|_| eprintln!("seed {seed}"))
    });
    let (confirmed, failed): (Vec<_>, Vec<_>) = played.partition(Result::is_ok);
    assert!(failed.is_empty(), "{failed:?}, the first being\n{}", brew(failed[0].unwrap_err()));
    let confirmed = confirmed.into_iter().filter(|&it| it == Ok(true)).count();
    println!("{confirmed} forecasts were confirmed in {} scenarios", seeds.clone().count());
    assert!(2 * confirmed > seeds.count());
}
