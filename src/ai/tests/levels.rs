//! Strength, tactics and temperaments. Seeds are fixed, so the counts repeat.

use super::{fighter, play_turn};
use crate::{
    ai::{Act, Ai, Level},
    battle::{Battle, Command},
    board::distance,
    content::PartyId,
    dice::SeededDice,
    sim::Batch,
    testing::{Sketch, Table, encounter, play_out, varied_encounters},
};

const MIRRORS: [&str; 2] = [
    include_str!("../../../tests/cases/mirror-heroes.ron"),
    include_str!("../../../tests/cases/mirror-enemies.ron"),
];

/// With sides swapped half-way.
fn win_rate(mirror: &str, ours: Level, theirs: Level, battles: u64) -> f64 {
    let wins = |side: usize, levels| {
        Batch { battles: battles / 2, seed: 1, levels, ..Batch::default() }
            .simulate(&encounter(mirror).setup)
            .parties[side]
            .wins
    };
    (wins(0, vec![ours, theirs]) + wins(1, vec![theirs, ours])) as f64 / battles as f64
}

#[test]
fn tactical_beats_the_levels_below_it() {
    for mirror in MIRRORS {
        for (other, least) in [(Level::Random, 0.98), (Level::Careless, 0.6), (Level::Greedy, 0.6)]
        {
            let rate = win_rate(mirror, Level::Tactical, other, 200);
            assert!(rate >= least, "{rate} against {other:?}");
        }
    }
}

#[test]
fn every_level_plays_every_scenario_to_an_end_and_repeats_on_a_seed() {
    for (encounter, level) in varied_encounters()
        .iter()
        .flat_map(|one| [Level::Random, Level::Careless, Level::Greedy].map(|level| (one, level)))
    {
        assert_eq!(play_out(encounter, 5, level), play_out(encounter, 5, level));
    }
}

#[test]
fn the_planner_gives_one_order_whatever_the_dice_to_come() {
    for encounter in varied_encounters().iter().rev().step_by(3) {
        let (mut battle, mut dice) = (Battle::new(encounter.setup.clone()), SeededDice::new(1));
        let planner = || Ai::new(vec![Level::Planner; 16]);
        let mut seasoned = planner();
        for _ in 0..9 {
            assert_eq!(seasoned.order(&battle), planner().order(&battle));
            Ai::default().play(&mut battle, &mut dice, &mut |_| {});
        }
    }
}

const FIELD: [&str; 5] = [". . . . . . . . . . . . . . . . . ."; 5];

/// Ana has a bow, and the Orc only his fists.
fn archery(ana: &str, orc_column: i32) -> Table {
    fighter(&FIELD, (6, 2), &format!("turn: Timeslots(1), {ana}"))
        .blue("Orc", (orc_column, 2), r#"hp: 99, actions: ["Fist"]"#)
        .action("Hit", "Damage(5, Physical)", "range: 5")
        .action("Fist", "Damage(6, Physical)", "")
        .start(&[])
}

#[test]
fn an_archer_shoots_and_steps_out_of_reach() {
    let mut table = archery("", 9);
    play_turn(&mut table);
    assert!(distance(table.unit("Ana").hex, table.unit("Orc").hex) > 5 && table.hp("Orc") < 99);
}

#[test]
fn temperaments_decide_between_choices_that_are_about_as_good() {
    // The Orc can't move, so every hex in her range but those beside him is safe.
    let turn = |ana: &str, red: &str| {
        let mut table = Sketch::on(&FIELD)
            .party("Red", &format!("initiator: true, {red}"))
            .red("Ana", (6, 2), &format!(r#"turn: Timeslots(1), actions: ["Hit", "Mend"], {ana}"#))
            .red("Bo", (0, 2), r#"turn: Timeslots(1), speed: 0, actions: ["Fist"] | hp: 10"#)
            .blue("Orc", (9, 2), r#"hp: 99, speed: 0, actions: ["Fist"]"#)
            .action("Hit", "Damage(5, Physical)", "range: 5")
            .action("Mend", "Heal(3)", "targets: Ally, range: 9")
            .action("Fist", "Damage(6, Physical)", "")
            .start(&[]);
        play_turn(&mut table);
        (table.at("Ana").0, table.hp("Bo"))
    };
    let ward = r#"objectives: [Protect("Bo")]"#;
    assert_eq!(turn("", ""), (6, 10));
    assert_eq!(turn("temperament: Artillery", "").0, 2, "artillery keeps well back");
    assert_eq!(turn("temperament: Coward | hp: 5", "").0, 2, "a hurt coward backs away");
    assert_eq!([turn("", ward).0, turn("temperament: Guard", ward).0], [6, 2], "a guard stays by");
    assert_eq!(turn("temperament: Support", "").1, 13, "a support heals");
}

#[test]
fn a_brute_ends_its_turns_nearer_to_the_foe_than_a_skirmisher() {
    let mean_gap = |temperament: &str| {
        let sheets = ["Brute", "Stalker", "Spitter", "Wisp"];
        let sets =
            sheets.map(|it| format!("sheets.{it}.temperament={temperament}").parse().unwrap());
        let fight =
            encounter(include_str!("../../../tests/cases/benchmark.ron")).with(&sets).unwrap();
        let (mut ai, mut gaps) = (Ai::default(), Vec::new());
        for seed in 0..40 {
            let (mut battle, mut dice) = (Battle::new(fight.setup.clone()), SeededDice::new(seed));
            while battle.outcome().is_none() {
                let was_theirs = battle.active_party() == Some(PartyId(1));
                ai.play(&mut battle, &mut dice, &mut |_| {});
                let has_ended = was_theirs && battle.active_party() != Some(PartyId(1));
                for unit in battle.members(PartyId(1)).filter(|unit| has_ended && unit.is_up()) {
                    let foes = battle.foes(unit).filter(|foe| foe.is_up());
                    gaps.extend(foes.map(|foe| distance(foe.hex, unit.hex)).min());
                }
            }
        }
        f64::from(gaps.iter().sum::<u32>()) / gaps.len() as f64
    };
    let [brute, skirmisher] = ["Brute", "Skirmisher"].map(mean_gap);
    assert!(brute + 0.2 < skirmisher, "{brute} and {skirmisher}");
}

#[test]
fn the_planner_gives_up_a_blow_that_would_cost_it_the_battle() {
    // Her die either scratches the Orc, or takes her out of his reach to wait for a better one.
    let last_command = |level| {
        let table = Sketch::on(&[". . ."])
            .red("Ana", (1, 0), r#"turn: Focus(1), speed: 0, hp: 1, actions: ["Hit", "Doom"]"#)
            .action("Doom", "Damage(30, Physical)", "cost: [Nirum], range: 5")
            .rules("improvise: false")
            .blue("Orc", (2, 0), r#"speed: 0, actions: ["Hit"]"#)
            .action("Hit", "Damage(2, Physical)", "")
            .start(&[1]);
        Ai::new(vec![level]).order(&table.battle).last().cloned()
    };
    assert!(matches!(last_command(Level::Tactical), Some(Command::Act { .. })));
    assert!(matches!(last_command(Level::Planner), Some(Command::EndTurn { .. })));
}

#[test]
fn the_planner_shows_first_what_it_then_does() {
    let mut battle = Battle::new(encounter(MIRRORS[0]).setup);
    let (mut planner, mut dice) = (Ai::new(vec![Level::Planner; 2]), SeededDice::new(1));
    let mut compared = 0;
    while compared < 3 {
        let choices = planner.weigh(&battle);
        if let Some(&Command::Act { unit, action, aim, .. }) = planner.order(&battle).last() {
            let Act::Action { action: shown, aim: at } = choices[0].act else { panic!() };
            assert_eq!((choices[0].unit, shown, at), (unit, action, aim));
            assert!(choices[0].prospects.is_some_and(|chance| (0.0..=1.0).contains(&chance)));
            compared += 1;
        }
        Ai::default().play(&mut battle, &mut dice, &mut |_| {});
    }
}
