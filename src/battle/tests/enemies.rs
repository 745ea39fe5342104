use crate::{
    battle::{Command, Refusal},
    content::FluxPool,
    testing::Sketch,
};

fn enemy(action: &str) -> Sketch {
    Sketch::on(&[". . . . . . . ."])
        .red("Orc", (0, 0), r#"speed: 2, actions: ["Bolt"]"#)
        .blue("Ana", (7, 0), "")
        .action("Bolt", "", &format!("range: 9, {action}"))
}

#[test]
fn an_enemy_acts_until_its_timeslots_are_used_and_none_carry_over() {
    let mut table = enemy("timeslots: 2").start(&[]);
    table.walk("Orc", &[(1, 0), (2, 0)], &[]);
    table.act("Orc", "Bolt", "Ana", &[5]);
    assert_eq!(table.refusal("Orc", "Bolt", "Ana"), Some(Refusal::LacksTimeslots(1)));
    table.next_round(&[]);
    assert_eq!(table.unit("Orc").timeslots(), 3);
}

#[test]
fn the_timeslot_bonus_is_added_to_every_enemy() {
    assert_eq!(enemy("").rules("timeslot_bonus: 2").start(&[]).unit("Orc").timeslots(), 5);
}

#[test]
fn timeslot_movement_charges_one_for_each_speeds_worth() {
    let mut table = enemy("").rules("enemy_movement: Timeslot").start(&[]);
    let buy = Command::BuySpeed { unit: table.id("Orc"), dice: FluxPool::EMPTY };
    assert!(table.battle.check(&table.move_along("Orc", &[(1, 0)])).is_err());
    table.run(buy.clone(), &[]);
    table.run(buy.clone(), &[]);
    table.walk("Orc", &[(1, 0), (2, 0), (3, 0), (4, 0)], &[]);
    assert_eq!(table.unit("Orc").timeslots(), 1);
    assert_eq!(enemy("").start(&[]).battle.check(&buy), Err(Refusal::NoSpeedForSale));
}

#[test]
fn a_cooldown_of_two_blocks_this_turn_and_the_next() {
    let mut table = enemy("cooldown: 2").start(&[]);
    table.act("Orc", "Bolt", "Ana", &[5]);
    assert_eq!(table.refusal("Orc", "Bolt", "Ana"), Some(Refusal::CoolingDown(2)));
    table.next_round(&[]);
    assert_eq!(table.refusal("Orc", "Bolt", "Ana"), Some(Refusal::CoolingDown(1)));
    table.next_round(&[]);
    assert_eq!(table.refusal("Orc", "Bolt", "Ana"), None);
}

#[test]
fn heroes_and_enemies_share_a_party_and_each_pays_in_its_own_currency() {
    let mut table =
        enemy("").red("Bo", (1, 0), r#"turn: Focus(2), actions: ["Bolt"]"#).start(&[1, 1]);
    table.act("Orc", "Bolt", "Ana", &[5]);
    table.act("Bo", "Bolt", "Ana", &[5]);
    assert_eq!((table.unit("Orc").timeslots(), table.unit("Bo").flux.total()), (2, 1));
}

#[test]
fn a_cooldown_runs_on_while_its_user_is_down() {
    let sketch = Sketch::on(&[". . . ."]).red("Orc", (0, 0), r#"hp: 1, actions: ["Nova"]"#).red(
        "Imp",
        (2, 0),
        "",
    );
    let mut table = sketch
        .blue("Ana", (3, 0), "")
        .action("Nova", "Damage(1, Physical)", "targets: Hex, cooldown: 1")
        .start(&[]);
    table.act_at("Orc", "Nova", (0, 0), &[10]);
    table.end_turn();
    assert_eq!(
        (table.hp("Orc"), table.unit("Orc").usage_of(table.action("Nova")).cooldown),
        (0, 0)
    );
}
