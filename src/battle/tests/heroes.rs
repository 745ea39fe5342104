use crate::{
    battle::{Command, Refusal},
    content::{Flux, Flux::*, FluxPool},
    testing::{Sketch, Table},
};

fn pool(dice: &[Flux]) -> FluxPool {
    dice.iter().copied().collect()
}

fn hero(fields: &str) -> Sketch {
    Sketch::on(&[". . . . . . . ."]).red("Ana", (0, 0), fields).blue("Orc", (7, 0), "")
}

fn store(table: &Table, dice: &[Flux]) -> Command {
    Command::EndTurn { stored: vec![(table.id("Ana"), pool(dice))] }
}

#[test]
fn focus_rolls_a_die_for_each_point() {
    let table = hero("turn: Focus(7)").start(&[1, 2, 3, 4, 5, 6, 6]);
    assert_eq!(table.unit("Ana").flux, pool(&[Ivris, Wava, Voltik, Fenil, Nirum, Lumir, Lumir]));
}

#[test]
fn focus_zero_rolls_nothing() {
    let table = hero("turn: Focus(0), flux: [Ivris]").rules("focus_rounding: Up").start(&[]);
    assert_eq!(table.unit("Ana").flux, FluxPool::EMPTY);
}

#[test]
fn a_quarter_of_the_dice_are_placed_as_affinity_and_round_by_the_switch() {
    let cases = [(7, "Down", 1), (5, "Nearest", 1), (6, "Nearest", 2), (5, "Up", 2)];
    for (focus, rounding, placed) in cases {
        let table = hero(&format!("turn: Focus({focus}), flux: [Nirum]"))
            .rules(&format!("focus_rounding: {rounding}"))
            .start(&vec![1; focus - placed]);
        assert_eq!(table.unit("Ana").flux.count(Nirum) as usize, placed);
    }
    let table = hero("turn: Focus(4), flux: [Nirum]").rules(r#"affinity_share: "3/4""#).start(&[1]);
    assert_eq!(table.unit("Ana").flux.count(Nirum), 3);
}

#[test]
fn with_several_affinities_each_die_is_picked_before_the_rest_are_rolled() {
    let mut table = hero("turn: Focus(8), flux: [Nirum, Lumir]").table();
    table.run(Command::RollInitiative, &[5]);
    table.run(Command::StartTurn, &[]);
    let unit = table.id("Ana");
    let focus = |dice: &[Flux]| Command::Focus { unit, affinity: pool(dice) };
    assert_eq!(table.battle.check(&focus(&[Nirum, Ivris])), Err(Refusal::WrongAffinity));
    assert_eq!(table.battle.check(&focus(&[Nirum])), Err(Refusal::WrongAffinity));
    table.run(focus(&[Nirum, Lumir]), &[1; 6]);
    assert_eq!(table.unit("Ana").flux - pool(&[Ivris; 6]), pool(&[Nirum, Lumir]));
}

#[test]
fn half_of_focus_may_be_stored_on_top_of_the_next_and_stored_again() {
    let mut table = hero("turn: Focus(3)").start(&[2, 3, 4]);
    assert_eq!(table.battle.check(&store(&table, &[Wava, Voltik])), Err(Refusal::StoresTooMany(1)));
    assert_eq!(table.battle.check(&store(&table, &[Lumir])), Err(Refusal::WrongDice));
    for _ in 0..2 {
        table.run(store(&table, &[Wava]), &[]);
        table.start_turn(&[]);
        table.next_turn(&[1, 1, 1]);
        assert_eq!(table.unit("Ana").flux, pool(&[Ivris, Ivris, Ivris, Wava]));
    }
}

#[test]
fn the_storage_share_is_a_switch() {
    let table = hero("turn: Focus(3)").rules("storage_share: 1").start(&[1, 1, 1]);
    assert_eq!(table.battle.check(&store(&table, &[Ivris; 3])), Ok(()));
}

#[test]
fn speed_is_split_freely_and_what_is_left_is_lost() {
    let mut table = hero(r#"turn: Focus(1), speed: 3, actions: ["Bolt"]"#)
        .action("Bolt", "", "range: 9")
        .start(&[1]);
    table.walk("Ana", &[(1, 0)], &[]);
    table.act("Ana", "Bolt", "Orc", &[5]);
    let too_far = table.move_along("Ana", &[(2, 0), (3, 0), (4, 0)]);
    assert_eq!(table.battle.check(&too_far), Err(Refusal::TooFar { needed: 3, left: 2 }));
    table.walk("Ana", &[(2, 0)], &[]);
    table.next_round(&[1]);
    assert_eq!(table.battle.speed_left(table.unit("Ana")), 3);
}

#[test]
fn any_die_buys_one_more_speed() {
    let mut table = hero("turn: Focus(2), speed: 0").start(&[3, 5]);
    table.run(Command::BuySpeed { unit: table.id("Ana"), dice: pool(&[Voltik, Nirum]) }, &[]);
    table.walk("Ana", &[(1, 0), (2, 0)], &[]);
    assert_eq!(
        (table.unit("Ana").flux, table.battle.speed_left(table.unit("Ana"))),
        (FluxPool::EMPTY, 0)
    );
}

#[test]
fn allies_can_be_passed_but_not_foes_and_no_move_ends_on_either() {
    let table = hero("").red("Bo", (1, 0), "").blue("Imp", (3, 0), "").start(&[]);
    let check = |path: &[(i32, i32)]| table.battle.check(&table.move_along("Ana", path));
    assert_eq!(check(&[(1, 0), (2, 0)]), Ok(()));
    assert_eq!(check(&[(1, 0)]), Err(Refusal::Occupied));
    assert_eq!(check(&[(1, 0), (2, 0), (3, 0), (4, 0)]), Err(Refusal::NoPath));
    assert_eq!(check(&[(2, 0)]), Err(Refusal::NoPath));
}

#[test]
fn a_move_that_ends_on_a_body_shifts_it() {
    let mut table = hero(r#"actions: ["Slay"]"#)
        .blue("Imp", (1, 0), "")
        .action("Slay", "Damage(99, Physical)", "")
        .start(&[]);
    table.act("Ana", "Slay", "Imp", &[10]);
    table.walk("Ana", &[(1, 0)], &[]);
    assert_eq!((table.at("Ana"), table.at("Imp")), ((1, 0), (0, 0)));
}
