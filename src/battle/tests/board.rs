use crate::{
    battle::{Command, Presence, Refusal},
    board::hex_at,
    testing::Sketch,
};

#[test]
fn two_metre_hexes_halve_distances_rounding_up_and_double_the_price_of_speed() {
    let mut table = Sketch::on(&[". . . . . . . ."])
        .rules("metres_per_hex: 2")
        .red("Ana", (0, 0), r#"turn: Focus(4), speed: 3, actions: ["Gust"]"#)
        .blue("Orc", (3, 0), "")
        .action("Gust", "Push(1)", "range: 3")
        .start(&[1, 1, 1, 1]);
    assert_eq!(table.battle.speed_left(table.unit("Ana")), 2);
    assert_eq!(table.refusal("Ana", "Gust", "Orc"), Some(Refusal::OutOfRange));
    table.walk("Ana", &[(1, 0)], &[]);
    table.act("Ana", "Gust", "Orc", &[10]);
    assert_eq!(table.at("Orc"), (4, 0));

    let (unit, flux) = (table.id("Ana"), table.unit("Ana").flux);
    let buy = |count| Command::BuySpeed { unit, dice: flux.dice().take(count).collect() };
    assert_eq!(table.battle.check(&buy(1)), Err(Refusal::WrongDice));
    table.run(buy(2), &[]);
    assert_eq!(table.battle.speed_left(table.unit("Ana")), 2);
}

#[test]
fn each_terrain_costs_its_speed() {
    let table = Sketch::on(&[". . , ~ T ^ = # _ x ."])
        .red("Ana", (0, 0), "")
        .blue("Orc", (10, 0), "")
        .table();
    let cost = |column| table.battle.board().ground(hex_at(column, 0)).cost.unwrap_or(0);
    assert_eq!([1, 2, 3, 4, 5, 6, 7, 8, 9].map(cost), [1, 2, 2, 2, 1, 0, 0, 0, 0]);
}

#[test]
fn embers_burn_on_entering_and_on_starting_a_turn() {
    let mut table = Sketch::on(&[". ^ ^ ."])
        .red("Ana", (0, 0), "defense: 9, evade: 15")
        .blue("Orc", (3, 0), "")
        .start(&[]);
    table.walk("Ana", &[(1, 0), (2, 0)], &[3, 2]);
    assert_eq!(table.hp("Ana"), 15);
    table.next_round(&[6]);
    assert_eq!(table.hp("Ana"), 9);
}

#[test]
fn a_mover_whom_embers_down_stops_there_and_not_on_an_ally() {
    let mut table = Sketch::on(&[". ^ . ."])
        .red("Ana", (0, 0), "hp: 2")
        .red("Bo", (1, 0), "")
        .blue("Orc", (3, 0), "")
        .start(&[1]);
    table.walk("Ana", &[(1, 0), (2, 0)], &[6]);
    assert_eq!((table.hp("Ana"), table.at("Ana"), table.at("Bo")), (0, (0, 0), (1, 0)));
}

#[test]
fn shallows_end_burning() {
    let mut table = Sketch::on(&[". ~ ."])
        .red("Ana", (0, 0), r#"| statuses: [("Burning", 3)]"#)
        .blue("Orc", (2, 0), "")
        .start(&[]);
    assert_eq!(table.statuses("Ana"), ["Burning"]);
    table.walk("Ana", &[(1, 0)], &[]);
    assert!(table.statuses("Ana").is_empty());
}

#[test]
fn a_thicket_burns_and_water_puts_it_out() {
    let mut table = Sketch::on(&[". T"])
        .red("Ana", (0, 0), r#"actions: ["Fire", "Water"]"#)
        .blue("Orc", (1, 0), "")
        .action("Fire", "Damage(1, Ivris)", "")
        .action("Water", "Damage(1, Wava)", "")
        .start(&[]);
    table.act("Ana", "Fire", "Orc", &[10]);
    assert_eq!(table.terrain((1, 0)), "flames");
    table.act("Ana", "Water", "Orc", &[10]);
    assert_eq!(table.terrain((1, 0)), "ground");
}

#[test]
fn who_is_pushed_into_a_chasm_is_defeated_for_good() {
    let mut table = Sketch::on(&[". . _ ."])
        .red("Ana", (0, 0), r#"actions: ["Shove"]"#)
        .blue("Orc", (1, 0), "")
        .action("Shove", "Push(3)", "")
        .start(&[]);
    table.act("Ana", "Shove", "Orc", &[10]);
    assert_eq!(table.unit("Orc").presence, Presence::Gone);
    assert_eq!(table.winner().as_deref(), Some("Red"));
}

#[test]
fn walls_block_sight_and_units_do_not() {
    let refusal = |row| {
        let sketch = Sketch::on(&[row]).red("Ana", (0, 0), r#"actions: ["Bolt"]"#);
        let sketch = sketch.blue("Imp", (1, 0), "").blue("Orc", (3, 0), "");
        sketch.action("Bolt", "", "range: 5").start(&[]).refusal("Ana", "Bolt", "Orc")
    };
    assert_eq!(refusal(". . . ."), None);
    assert_eq!(refusal(". . # ."), Some(Refusal::OutOfSight));
    assert_eq!(refusal(". . x ."), Some(Refusal::OutOfSight));
}

#[test]
fn cover_counts_once_and_follows_its_switch() {
    for (rules, needed) in [("", 12), ("cover: 4", 14)] {
        let mut table = Sketch::on(&[". = T"])
            .rules(rules)
            .red("Ana", (0, 0), r#"actions: ["Bolt"]"#)
            .blue("Orc", (2, 0), "")
            .action("Bolt", "Damage(5, Physical)", "range: 5")
            .start(&[]);
        table.act("Ana", "Bolt", "Orc", &[needed - 1]);
        assert_eq!(table.hp("Orc"), 20);
        table.act("Ana", "Bolt", "Orc", &[needed]);
        assert_eq!(table.hp("Orc"), 15);
    }
}

#[test]
fn reach_goes_round_a_hazard_when_that_is_free() {
    let table = |speed| {
        let sketch = Sketch::on(&[". ^ . .", " . . . ."]).red("Ana", (0, 0), speed);
        sketch.blue("Orc", (3, 1), "").start(&[])
    };
    let hazards = |speed| {
        let table = table(speed);
        table.battle.reach(table.unit("Ana")).route(hex_at(2, 0)).unwrap().hazards
    };
    assert_eq!((hazards("speed: 3"), hazards("speed: 2")), (0, 1));
}

#[test]
fn oil_goes_up_at_once_and_fire_spreads_over_thicket_each_round() {
    let mut table = Sketch::on(&[". o o O T T . o ."])
        .red("Ana", (0, 0), r#"actions: ["Spark"]"#)
        .blue("Orc", (8, 0), "")
        .action("Spark", "Damage(1, Ivris)", "targets: Hex")
        .start(&[]);
    let row = |table: &crate::testing::Table| {
        (1..8).map(|column| table.terrain((column, 0))).collect::<Vec<_>>().join(" ")
    };
    table.act_at("Ana", "Spark", (1, 0), &[10]);
    assert_eq!(row(&table), "flames flames flames thicket thicket ground oil");
    table.next_round(&[]);
    assert_eq!(row(&table), "embers embers embers flames thicket ground oil");
    table.next_round(&[]);
    assert_eq!(row(&table), "embers embers embers embers flames ground oil");
}

#[test]
fn voltik_runs_through_connected_shallows_where_improvising_is_on() {
    let hurt = |rules| {
        let sketch = Sketch::on(&[". ~ ~ ~ . ~"])
            .rules(rules)
            .red("Ana", (0, 0), r#"actions: ["Zap"]"#)
            .red("Bo", (3, 0), "");
        let mut table = sketch
            .blue("Orc", (1, 0), "")
            .blue("Imp", (5, 0), "")
            .action("Zap", "Damage(4, Voltik)", "")
            .start(&[]);
        table.act("Ana", "Zap", "Orc", &[10]);
        ["Orc", "Bo", "Imp"].map(|name| 20 - table.hp(name))
    };
    assert_eq!((hurt(""), hurt("improvise: false")), ([4, 4, 0], [4, 0, 0]));
}
