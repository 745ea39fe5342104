use crate::{
    battle::{Command, Decision, Event},
    content::{Flux, FluxPool},
    testing::{Sketch, Table},
};

const RIPOSTE: &str = r#""Riposte": (triggers: [(when: IsMissed, within: 1, react: "Claw")])"#;

fn duel(ana: &str, orc: &str) -> Sketch {
    Sketch::on(&[". . ."])
        .statuses(RIPOSTE)
        .red("Ana", (0, 0), &format!(r#"actions: ["Hit"], {ana}"#))
        .blue("Orc", (1, 0), &format!(r#"traits: ["Riposte"], {orc}"#))
        .action("Hit", "Damage(5, Physical)", "")
        .action("Claw", "Damage(3, Physical)", "timeslots: 2, cost: [Wava]")
}

fn is_asked(table: &Table, name: &str) -> bool {
    table.battle.decision() == Decision::React(table.id(name))
}

#[test]
fn a_unit_is_asked_has_one_reaction_and_gets_it_back_as_its_turn_starts() {
    let mut table = duel("", "").start(&[]);
    table.act("Ana", "Hit", "Orc", &[5]);
    assert_eq!(table.battle.deciding_party(), Some(table.unit("Orc").party));
    table.react(false, &[]);
    table.act("Ana", "Hit", "Orc", &[5]);
    table.react(true, &[10]);
    table.act("Ana", "Hit", "Orc", &[5]);
    assert_eq!((table.hp("Ana"), is_asked(&table, "Orc")), (17, false));
    table.next_turn(&[]);
    assert_eq!(table.unit("Orc").timeslots(), 3);
    table.next_turn(&[]);
    table.act("Ana", "Hit", "Orc", &[5]);
    assert!(is_asked(&table, "Orc"));
}

#[test]
fn an_answer_can_stand_for_the_rest_of_the_battle() {
    for (dice, faces, hp) in [(Some(FluxPool::EMPTY), &[10][..], 14), (None, &[], 20)] {
        let mut table = duel("", "reactions: 2").start(&[]);
        table.act("Ana", "Hit", "Orc", &[5]);
        table.run(Command::React { dice, always: true }, faces);
        table.act("Ana", "Hit", "Orc", &[&[5], faces].concat());
        assert_eq!((table.hp("Ana"), is_asked(&table, "Orc")), (hp, false));
    }
}

#[test]
fn an_ambushed_unit_has_none_before_its_first_real_turn() {
    let mut table = duel("", "| ambushed: true").start(&[]);
    for is_ready in [false, false, true] {
        table.act("Ana", "Hit", "Orc", &[5]);
        assert_eq!(is_asked(&table, "Orc"), is_ready);
        if !is_ready {
            table.next_turn(&[]);
            if table.battle.active_party().is_some() {
                table.end_turn();
            }
            table.start_turn(&[]);
        }
    }
}

#[test]
fn a_hero_pays_from_stored_dice() {
    let mut table = duel("", "turn: Focus(2)").start(&[]);
    table.act("Ana", "Hit", "Orc", &[5]);
    assert!(!is_asked(&table, "Orc"));
    table.next_turn(&[2, 2]);
    table.run(Command::EndTurn { stored: vec![(table.id("Orc"), Flux::Wava.into())] }, &[]);
    table.start_turn(&[]);
    table.act("Ana", "Hit", "Orc", &[5]);
    table.react(true, &[10]);
    assert_eq!((table.hp("Ana"), table.unit("Orc").flux), (17, FluxPool::EMPTY));
}

#[test]
fn a_reaction_sets_off_no_reaction_and_its_fumble_is_a_plain_miss() {
    let mut table = duel(r#"traits: ["Riposte"]"#, "").start(&[]);
    table.act("Ana", "Hit", "Orc", &[5]);
    table.react(true, &[1]);
    assert!(matches!(table.battle.decision(), Decision::Orders(_)));
    assert!(!table.events.iter().any(|event| matches!(event, Event::Fumbled { .. })));
}

#[test]
fn a_reaction_to_an_allys_fall_goes_for_the_nearest_foe() {
    let mut table = Sketch::on(&[". . . ."])
        .statuses(r#""Avenger": (triggers: [(when: AllyGoesDown, react: "Hit")])"#)
        .red("Ana", (0, 0), r#"actions: ["Hit"]"#)
        .red("Bo", (2, 0), "")
        .blue("Orc", (1, 0), "hp: 1")
        .blue("Imp", (3, 0), r#"traits: ["Avenger"]"#)
        .action("Hit", "Damage(5, Physical)", "range: 3")
        .start(&[]);
    table.act("Ana", "Hit", "Orc", &[10]);
    table.react(true, &[10]);
    assert_eq!((table.hp("Ana"), table.hp("Bo")), (20, 15));
}

/// Ana will walk from (0, 1) over Bo and past the Orc, whose cheapest attack does `effects`.
fn gauntlet(effects: &str) -> Table {
    let mut table = Sketch::on(&[". . . . .", " . . . . ."])
        .rules("opportunity_attacks: true")
        .red("Ana", (0, 1), "")
        .red("Bo", (1, 1), "")
        .blue("Orc", (1, 0), r#"actions: ["Slam", "Jab"]"#)
        .action("Slam", "Damage(9, Physical)", "timeslots: 2")
        .action("Jab", &format!("Damage(1, Physical), {effects}"), "")
        .start(&[]);
    table.walk("Ana", &[(1, 1), (2, 1), (3, 1)], &[]);
    assert_eq!((table.at("Ana"), is_asked(&table, "Orc")), ((1, 1), true));
    table.react(true, &[10]);
    table
}

#[test]
fn an_opportunity_attack_comes_before_the_step_and_the_walk_goes_on() {
    let table = gauntlet("");
    assert_eq!((table.at("Ana"), table.hp("Ana")), ((3, 1), 19));
}

#[test]
fn a_mover_who_is_downed_or_rooted_stops_on_the_last_free_hex_and_has_spent_that_step() {
    assert_eq!(gauntlet("Damage(99, Physical)").at("Ana"), (0, 1));
    let table = gauntlet(r#"Status("Rooted", 1)"#);
    assert_eq!((table.at("Ana"), table.unit("Ana").turn.unwrap().speed_spent), ((0, 1), 2));
    assert_eq!(table.at("Bo"), (1, 1));
}

#[test]
fn a_mover_who_is_pushed_stays_where_the_push_ends() {
    let mut table = Sketch::on(&[". . . . . ."])
        .rules("opportunity_attacks: true")
        .red("Ana", (1, 0), "")
        .blue("Orc", (0, 0), r#"actions: ["Jab"]"#)
        .action("Jab", "Damage(1, Physical), Push(1)", "")
        .start(&[]);
    table.walk("Ana", &[(2, 0), (3, 0), (4, 0)], &[]);
    table.react(true, &[10]);
    assert_eq!((table.at("Ana"), table.battle.speed_left(table.unit("Ana"))), ((2, 0), 3));
}

#[test]
fn a_hero_point_can_be_spent_on_a_reaction_in_the_middle_of_a_walk() {
    let mut table = Sketch::on(&[". . . ."])
        .rules("opportunity_attacks: true, dice: FantasyCrux")
        .red("Ana", (0, 0), r#"turn: Focus(2), actions: ["Jab"]"#)
        .blue("Orc", (1, 0), "")
        .action("Jab", "Damage(1, Physical)", "")
        .start(&[1, 1]);
    table.run(Command::EndTurn { stored: vec![(table.id("Ana"), Flux::Ivris.into())] }, &[]);
    table.start_turn(&[]);
    table.walk("Orc", &[(2, 0), (3, 0)], &[]);
    table.react(true, &[1, 8]);
    assert_eq!(
        (table.battle.decision(), table.at("Orc")),
        (Decision::HeroPoint(table.id("Ana")), (1, 0))
    );
    table.run(Command::HeroPoint { spend: true }, &[1, 3]);
    assert_eq!((table.hp("Orc"), table.at("Orc")), (19, (3, 0)));
}
