//! The basics of play, at the default level. `levels` has what sets the levels apart.

mod levels;
mod puzzles;
mod reasons;

use super::{Ai, Level};
use crate::{
    battle::{Aim, Command, Ending, Event},
    content::{Flux::*, FluxPool},
    dice::SeededDice,
    testing::{Sketch, Table, play_out, varied_setups},
};

fn first_order(table: &Table) -> Vec<Command> {
    Ai::default().order(&table.battle).to_vec()
}

/// Lets the AI play Red's turn, with every D20 a 12 and every other die a 1.
fn play_turn(table: &mut Table) -> Vec<Command> {
    let mut commands = Vec::new();
    while table.battle.active_party().is_some() {
        for command in first_order(table) {
            if table.battle.check(&command).is_ok() {
                table.run_with(&command, |request| if request.sides == 20 { 12 } else { 1 });
                commands.push(command);
            }
        }
    }
    commands
}

fn actions_used(table: &Table) -> Vec<&str> {
    let used = table.events.iter().filter_map(|event| match event {
        Event::ActionUsed { action, .. } => Some(table.battle.content()[*action].name.as_str()),
        _ => None,
    });
    used.collect()
}

fn fighter(map: &[&str], at: (i32, i32), fields: &str) -> Sketch {
    Sketch::on(map).red("Ana", at, &format!(r#"actions: ["Hit"], {fields}"#))
}

fn winner(sketch: &Sketch) -> Option<u8> {
    let winner = |level| {
        play_out(&sketch.encounter(), 1, level).0.outcome().unwrap().winner.map(|team| team.0)
    };
    assert!([Level::Careless, Level::Greedy, Level::Planner].into_iter().all(|level| winner(
        level
    ) == winner(
        Level::Tactical
    )));
    winner(Level::Tactical)
}

#[test]
fn it_finds_its_way_round_walls() {
    let map =
        [". . . . . . .", " . # # # # # .", ". . . . . # .", " # # # # # # .", ". . . . . . ."];
    for rules in ["", "enemy_movement: Timeslot"] {
        let sketch = fighter(&map, (4, 2), "speed: 2").rules(rules).blue("Orc", (4, 4), "speed: 0");
        assert_eq!(winner(&sketch.action("Hit", "Damage(9, Physical)", "")), Some(0));
    }
}

#[test]
fn it_crosses_hazards_and_rubble_when_nothing_else_leads_there() {
    let sketch = fighter(&[". ^ ^ ^ , . ."], (0, 0), "turn: Focus(3), hp: 200, speed: 1");
    let sketch = sketch.blue("Orc", (6, 0), "").action("Hit", "Damage(9, Physical)", "");
    assert_eq!(winner(&sketch), Some(0));
}

#[test]
fn an_archer_walks_to_where_it_can_shoot_across_a_chasm() {
    let map = [". . . . # _ .", " . . . . . _ .", ". . . . . _ ."];
    let sketch = fighter(&map, (0, 0), "speed: 1").blue("Orc", (6, 0), "speed: 0");
    assert_eq!(winner(&sketch.action("Hit", "Damage(9, Physical)", "range: 3")), Some(0));
}

#[test]
fn a_self_buff_does_not_keep_it_from_closing_in() {
    let sketch = Sketch::on(&[". . . . . . . ."])
        .red("Ana", (0, 0), r#"turn: Timeslots(1), speed: 1, actions: ["Brace", "Hit"]"#)
        .blue("Orc", (7, 0), "")
        .action("Brace", r#"Status("Guarded", 1)"#, "targets: Own")
        .action("Hit", "Damage(9, Physical)", "");
    assert_eq!(winner(&sketch), Some(0));
}

#[test]
fn walled_off_parties_draw_without_fidgeting() {
    let sketch = fighter(&[". . . # . . ."], (0, 0), "").blue("Orc", (6, 0), r#"actions: ["Hit"]"#);
    let (end, events) =
        play_out(&sketch.action("Hit", "Damage(9, Physical)", "").encounter(), 1, Level::Tactical);
    let moves = events.iter().filter(|event| matches!(event, Event::Moving { .. })).count();
    assert_eq!((end.outcome().unwrap().ending, end.round(), moves), (Ending::Stalemate, 1, 0));
}

#[test]
fn it_picks_the_target_with_the_best_expected_result() {
    let choice = |left: &str, right: &str| {
        let sketch =
            fighter(&[". . ."], (1, 0), "").blue("Left", (0, 0), left).blue("Right", (2, 0), right);
        let table = sketch.action("Hit", r#"Damage("1D6", Ivris)"#, "").start(&[]);
        match first_order(&table).pop() {
            Some(Command::Act { aim: Aim::Unit(target), .. }) => {
                table.battle.name(target).into_owned()
            }
            other => panic!("{other:?}"),
        }
    };
    assert_eq!(choice("flux: [Wava]", "flux: [Fenil]"), "Right");
    assert_eq!(choice("", "| hp: 3"), "Right");
    assert_eq!(choice("", "evade: 12"), "Left");
}

#[test]
fn it_spends_timeslots_on_the_best_combination_not_the_biggest_blow() {
    let mut table = Sketch::on(&[". ."])
        .red("Ana", (0, 0), r#"turn: Timeslots(4), actions: ["Big", "Small"]"#)
        .blue("Orc", (1, 0), "hp: 99")
        .action("Big", "Damage(10, Physical)", "timeslots: 3")
        .action("Small", "Damage(6, Physical)", "timeslots: 2")
        .start(&[]);
    play_turn(&mut table);
    assert_eq!(actions_used(&table), ["Small", "Small"]);
}

#[test]
fn a_hero_pays_with_the_dice_that_nothing_else_needs() {
    let sketch = fighter(&[". ."], (0, 0), "turn: Focus(4)").blue("Orc", (1, 0), "hp: 99");
    let mut table =
        sketch.action("Hit", "Damage(5, Ivris)", "cost: [Ivris, Any]").start(&[1, 1, 5, 6]);
    play_turn(&mut table);
    assert_eq!(actions_used(&table).len(), 2);
}

#[test]
fn a_hero_buys_speed_only_for_an_attack_or_with_dice_that_cannot_be_stored() {
    let dice_sold = |orc_at| {
        let sketch = fighter(&[". . . . . . . ."], (0, 0), "turn: Focus(4), speed: 2")
            .rules("improvise: false")
            .blue("Orc", (orc_at, 0), "");
        let mut table =
            sketch.action("Hit", "Damage(5, Ivris)", "cost: [Ivris, Any]").start(&[1, 2, 3, 4]);
        let sold = play_turn(&mut table).into_iter().map(|command| match command {
            Command::BuySpeed { dice, .. } => dice.total(),
            _ => 0,
        });
        (sold.sum::<u32>(), actions_used(&table).len())
    };
    assert_eq!([3, 5, 6].map(dice_sold), [(0, 1), (2, 1), (2, 0)]);
}

#[test]
fn a_hero_stores_the_most_useful_of_what_is_left() {
    let sketch = fighter(&[". # ."], (0, 0), "turn: Focus(4)").blue("Orc", (2, 0), "");
    let mut table =
        sketch.action("Hit", "Damage(5, Ivris)", "cost: [Nirum, Wava]").start(&[1, 2, 3, 5]);
    play_turn(&mut table);
    assert_eq!(table.unit("Ana").flux, FluxPool::from_iter([Wava, Nirum]));
}

#[test]
fn it_wakes_a_fallen_ally_and_keeps_areas_off_its_own_side() {
    let mut table = Sketch::on(&[". . . . . ."])
        .red("Ana", (0, 0), r#"speed: 0, actions: ["Mend", "Blast"]"#)
        .red("Bo", (3, 0), r#"speed: 0, hp: 2 | statuses: [("Burning", 1)]"#)
        .blue("Orc", (4, 0), "hp: 99")
        .action("Mend", "Heal(9)", "targets: Ally, range: 5")
        .action("Blast", "Damage(3, Physical)", "targets: Hex, range: 5, area: Burst(1)")
        .start(&[]);
    play_turn(&mut table);
    assert_eq!((table.hp("Bo"), table.hp("Orc")), (2, 93));
}

#[test]
fn it_goes_round_to_push_a_foe_into_a_chasm() {
    let map = [". . . .", " . . _ .", ". . . ."];
    let sketch = fighter(&map, (1, 0), "turn: Timeslots(1)").blue("Orc", (1, 1), "");
    let mut table = sketch.action("Hit", "Damage(1, Physical), Push(1)", "").start(&[]);
    play_turn(&mut table);
    assert_eq!(table.winner().as_deref(), Some("Red"));
}

#[test]
fn it_heads_for_the_place_that_wins() {
    let sketch = fighter(&[". . . . . . . . # ."], (0, 0), "speed: 2")
        .party("Red", "objectives: [Reach([(7, 0)])]")
        .blue("Orc", (9, 0), "");
    assert_eq!(winner(&sketch.action("Hit", "", "")), Some(0));
}

#[test]
fn where_a_concealed_foe_stands_changes_nothing_that_it_does() {
    let order = |at| {
        let sketch = fighter(&[". . . . . . ."; 3], (0, 1), "").blue("Orc", (6, 1), "");
        let sketch = sketch.blue("Spy", at, "hp: 1 | concealed: true");
        first_order(&sketch.action("Hit", "Damage(5, Physical)", "").start(&[]))
    };
    assert_eq!(order((1, 1)), order((6, 2)));
}

#[test]
fn its_caches_change_no_choice() {
    for setup in varied_setups() {
        let mut seasoned = Ai::default();
        for seed in 0..3 {
            let (mut battle, mut dice) =
                (crate::battle::Battle::new(setup.clone()), SeededDice::new(seed));
            while battle.outcome().is_none() {
                assert_eq!(Ai::default().order(&battle), seasoned.order(&battle));
                seasoned.play(&mut battle, &mut dice, &mut |_| {});
            }
        }
    }
}

fn deeds_done(table: &Table) -> Vec<&str> {
    let done = table.events.iter().filter_map(|event| match event {
        Event::Improvised { deed, .. } => Some(table.battle.intent_of(*deed)?.name.as_str()),
        _ => None,
    });
    done.collect()
}

#[test]
fn a_hero_improvises_only_when_that_beats_attacking() {
    let first_deed = |row: &str| {
        let sketch = fighter(&[row], (0, 0), r#"turn: Focus(2), attributes: {"Body": 4}"#)
            .blue("Orc", (2, 0), "")
            .blue("Imp", (3, 0), "");
        let mut table = sketch
            .action("Hit", "Damage(6, Physical)", r#"cost: [Any, Any], attribute: "Body""#)
            .start(&[4, 4]);
        play_turn(&mut table);
        deeds_done(&table).first().map(|&name| name.to_owned())
    };
    assert_eq!([". P . . .", ". . . . ."].map(first_deed), [Some("Topple".to_owned()), None]);
}

#[test]
fn a_hero_builds_a_delayed_recipe_and_casts_it() {
    let sketch = Sketch::on(&[". . . ."])
        .red("Ana", (0, 0), r#"turn: Focus(1), recipes: ["Doom"]"#)
        .blue("Orc", (3, 0), "");
    let mut table = sketch
        .action("Doom", "Damage(30, Physical)", "potential: 1, delays: [[Any]], range: 5")
        .start(&[1]);
    play_turn(&mut table);
    table.start_turn(&[]);
    table.next_turn(&[1]);
    play_turn(&mut table);
    assert_eq!(table.winner().as_deref(), Some("Red"));
}

#[test]
fn an_enemy_goes_for_whoever_holds_a_concord() {
    let mut table = Sketch::on(&[". . ."])
        .red("Ana", (0, 0), "")
        .red("Bo", (2, 0), r#"turn: Focus(1), recipes: ["Doom"]"#)
        .blue("Orc", (1, 0), r#"actions: ["Hit"]"#)
        .action("Doom", "", "potential: 1, delays: [[Any]]")
        .action("Hit", r#"Damage(2, Physical), Status("Dazed", 1)"#, "timeslots: 3")
        .start(&[1]);
    table.run(
        Command::Build { unit: table.id("Bo"), action: table.action("Doom"), dice: Ivris.into() },
        &[],
    );
    table.next_turn(&[]);
    play_turn(&mut table);
    assert_eq!((table.hp("Bo"), table.unit("Bo").concord), (18, None));
}

#[test]
fn enemies_open_doors_and_break_barred_ones_even_with_improvising_off() {
    for row in [". . D . .", ". . K . ."] {
        let sketch = fighter(&[row], (0, 0), r#"attributes: {"Might": 12}"#)
            .rules("improvise: false")
            .blue("Orc", (4, 0), "");
        assert_eq!(winner(&sketch.action("Hit", "Damage(9, Physical)", "")), Some(0), "{row}");
    }
}

#[test]
fn an_enemy_leaves_a_thicket_that_is_about_to_catch_and_takes_its_burns_to_water() {
    let end = |row, fields| {
        let mut table = fighter(&[row], (1, 0), fields)
            .blue("Orc", (5, 0), "")
            .action("Hit", "", "")
            .start(&[]);
        play_turn(&mut table);
        table.at("Ana").0
    };
    assert_eq!(end("* T . # . .", ""), 2);
    assert_eq!(end(". . . ~ # .", r#"| statuses: [("Burning", 3)]"#), 3);
}

#[test]
fn an_enemy_turns_on_its_taunter_and_keeps_away_from_whom_it_fears() {
    let after = |status: &str| {
        let mut table = Sketch::on(&[". . . . . ."])
            .red("Ana", (0, 0), r#"actions: ["Word"]"#)
            .red("Bo", (1, 0), "hp: 9")
            .blue("Orc", (4, 0), r#"turn: Timeslots(1), actions: ["Hit"]"#)
            .action("Word", &format!("Status({status:?}, 1)"), "range: 5")
            .action("Hit", "Damage(2, Physical)", "range: 2")
            .start(&[]);
        table.act("Ana", "Word", "Orc", &[10]);
        table.next_turn(&[]);
        play_turn(&mut table);
        (table.hp("Ana"), table.hp("Bo"))
    };
    assert_eq!(["Guarded", "Taunted", "Frightened"].map(after), [(20, 7), (18, 9), (20, 9)]);
}

#[test]
fn a_hero_point_goes_on_a_blow_that_matters() {
    let spends = |action| {
        let mut table = Sketch::on(&[". ."])
            .rules("dice: FantasyCrux")
            .red("Ana", (0, 0), r#"turn: Focus(2), actions: ["Axe", "Poke"]"#)
            .blue("Orc", (1, 0), "hp: 99")
            .action("Axe", "Damage(12, Physical)", "")
            .action("Poke", "Damage(1, Physical)", "")
            .start(&[1, 1]);
        table.act("Ana", action, "Orc", &[5, 8]);
        first_order(&table) == [Command::HeroPoint { spend: true }]
    };
    assert_eq!(["Axe", "Poke"].map(spends), [true, false]);
}

#[test]
fn the_suggested_store_leaves_an_affinity_to_the_next_focus() {
    let sketch = fighter(&[". ."], (0, 0), "turn: Focus(4), flux: [Ivris]")
        .rules(r#"storage_share: "1/4""#)
        .blue("Orc", (1, 0), "");
    let table = sketch.action("Hit", "Damage(5, Ivris)", "cost: [Ivris, Wava]").start(&[2, 3, 4]);
    assert_eq!(super::best_store(&table.battle, table.unit("Ana")), Wava.into());
}
