use crate::{
    battle::{Aim, Command, Decision, Refusal, Strike},
    board::hex_at,
    testing::Sketch,
};

const HIT: &str = r#"actions: ["Hit"]"#;

fn using(effects: &str, fields: &str, ana: &str, orc: &str) -> Sketch {
    Sketch::on(&[". . . ."])
        .red("Ana", (0, 0), &format!("{HIT}, {ana}"))
        .blue("Orc", (1, 0), orc)
        .action("Hit", effects, fields)
}

#[test]
fn a_condition_is_tested_before_the_action_lands_and_its_damage_meets_defense_once() {
    let finish = r#"Damage(8, Physical), If(Below(Target, "1/2"), [Damage(4, Physical)])"#;
    let mut table = using(finish, "", "", "hp: 24, defense: 1").start(&[]);
    let mut blow = || {
        table.act("Ana", "Hit", "Orc", &[10]);
        table.hp("Orc")
    };
    assert_eq!([blow(), blow(), blow()], [17, 10, 0]);
}

#[test]
fn allies_beside_counts_the_actors_other_conscious_allies() {
    let after = |bo: &str| {
        let pack = "If(All([AlliesBeside(1), Not(AlliesBeside(2))]), [Damage(4, Physical)])";
        let mut table = using(pack, "", "", "").red("Bo", (2, 0), bo).start(&[]);
        table.act("Ana", "Hit", "Orc", &[10]);
        table.hp("Orc")
    };
    assert_eq!(["", "| arrives: 9"].map(after), [16, 20]);
}

#[test]
fn a_save_is_the_targets_check_with_effects_for_failing_and_for_passing() {
    let save = r#"Save("Will", 12, [Damage(6, Physical), Push(1)], [Damage(3, Physical)])"#;
    let after = |face| {
        let mut table = using(save, "", "", r#"attributes: {"Mind": 2}"#).start(&[]);
        table.act("Ana", "Hit", "Orc", &[10, face]);
        (table.hp("Orc"), table.at("Orc").0)
    };
    assert_eq!([9, 10].map(after), [(14, 2), (17, 1)]);
}

#[test]
fn a_failed_save_waits_for_a_hero_point_with_the_dice_so_far_kept() {
    let save = r#"Save("Will", 10, [Damage("1D6", Physical)], [])"#;
    let sketch = using(save, "", "", "turn: Focus(1)").rules("dice: FantasyCrux");
    for (spend, faces, hp) in [(true, &[1, 3][..], 20), (false, &[4], 16)] {
        let mut table = sketch.start(&[]);
        table.act("Ana", "Hit", "Orc", &[1, 3, 1, 8]);
        assert_eq!(table.battle.decision(), Decision::HeroPoint(table.id("Orc")));
        table.run(Command::HeroPoint { spend }, faces);
        assert_eq!((table.hp("Orc"), table.unit("Orc").hero_points_spent), (hp, spend.into()));
    }
}

#[test]
fn a_drain_heals_a_share_of_the_hp_that_was_really_taken() {
    let mut table =
        using(r#"Damage(30, Physical), Drain("1/2")"#, "", "| hp: 1", "hp: 9").start(&[]);
    table.act("Ana", "Hit", "Orc", &[10]);
    assert_eq!(table.hp("Ana"), 5);
}

#[test]
fn a_shield_goes_first_after_defense_and_the_larger_of_two_stays() {
    let mut table = using(r#"Damage(4, Physical), Shield("1D6")"#, "", "", "defense: 1").start(&[]);
    let mut blow = |shield| {
        table.act("Ana", "Hit", "Orc", &[10, shield]);
        (table.hp("Orc"), table.unit("Orc").shield)
    };
    assert_eq!([blow(5), blow(1), blow(1)], [(17, 5), (17, 2), (16, 1)]);
}

#[test]
fn the_largest_sap_counts_for_one_turn_and_leaves_one() {
    for (sap, left) in [("Sap(1), Sap(1)", 2), ("Sap(9)", 1)] {
        let mut table = using(sap, "", "", "").start(&[]);
        table.act("Ana", "Hit", "Orc", &[10]);
        table.next_turn(&[]);
        assert_eq!(table.unit("Orc").timeslots(), left);
        table.next_round(&[]);
        assert_eq!(table.unit("Orc").timeslots(), 3);
    }
    let mut table = using("Sap(2)", "", "", "turn: Focus(4)").start(&[]);
    table.act("Ana", "Hit", "Orc", &[10]);
    table.next_turn(&[1, 1]);
    table.next_round(&[1, 1, 1, 1]);
}

#[test]
fn a_unit_gains_no_more_in_a_turn_than_it_starts_with_and_keeps_what_comes_out_of_turn() {
    let mut table = using("Gain(Any)", "automatic: true, user: [Gain(Any)]", "", "").start(&[]);
    (0..6).for_each(|_| table.act("Ana", "Hit", "Orc", &[]));
    assert_eq!(table.refusal("Ana", "Hit", "Orc"), Some(Refusal::LacksTimeslots(1)));
    table.next_turn(&[]);
    assert_eq!(table.unit("Orc").timeslots(), 6);
}

#[test]
fn effects_on_the_user_come_once_unless_it_fumbles() {
    let after = |face| {
        let fields = "area: Burst(1), touches: Foes, user: [Damage(2, Physical)]";
        let mut table = using("", fields, "defense: 5", "").blue("Imp", (2, 0), "").start(&[]);
        table.act("Ana", "Hit", "Orc", &[face]);
        table.hp("Ana")
    };
    assert_eq!([10, 5, 1].map(after), [18, 18, 20]);
}

#[test]
fn an_automatic_action_applies_every_row_and_can_still_be_evaded() {
    let rows =
        "automatic: true, hit_table: [(5, [Damage(1, Physical)]), (30, [Damage(2, Physical)])]";
    let mut table = using("", rows, "", "evade: 5").start(&[]);
    table.act("Ana", "Hit", "Orc", &[5]);
    table.act("Ana", "Hit", "Orc", &[6]);
    assert_eq!(table.hp("Orc"), 17);
}

#[test]
fn each_extra_die_adds_its_effects_up_to_the_most() {
    let fields = "extra: (2, [Damage(3, Physical)])";
    let mut table = using("Damage(1, Physical)", fields, "turn: Focus(4)", "").start(&[1; 4]);
    let Strike { user: unit, action, aim, .. } = table.strike("Ana", "Hit", "Orc");
    let paying = |count| Command::Act {
        unit,
        action,
        aim,
        dice: std::iter::repeat_n(crate::content::Flux::Ivris, count).collect(),
    };
    assert_eq!(table.battle.check(&paying(4)), Err(Refusal::WrongDice));
    table.run(paying(3), &[10]);
    assert_eq!(table.hp("Orc"), 13);
}

#[test]
fn an_area_can_touch_one_side_alone() {
    let after = |side| {
        let fields = format!("targets: Own, area: Burst(2), touches: {side}");
        let mut table =
            using("Damage(1, Physical)", &fields, "", "").red("Bo", (2, 0), "").start(&[]);
        table.act("Ana", "Hit", "Ana", &[10]);
        ["Ana", "Orc", "Bo"].map(|name| table.hp(name))
    };
    assert_eq!(["Foes", "Allies"].map(after), [[20, 19, 20], [19, 20, 19]]);
}

fn charging(row: &str, orc: &str) -> Sketch {
    Sketch::on(&[row])
        .statuses(r#""Pike": (triggers: [(when: FoeEnters, within: 2, then: [(Target, [Status("Rooted", 1)])])])"#)
        .red("Ana", (0, 0), HIT)
        .blue("Orc", (4, 0), orc)
        .action("Hit", "Damage(5, Physical)", "range: 4, moves: Charge")
}

#[test]
fn a_charge_is_free_steps_along_a_clear_line() {
    let mut table = charging(". , ^ . .", "").start(&[]);
    table.act("Ana", "Hit", "Orc", &[2, 10]);
    assert_eq!((table.at("Ana"), table.hp("Ana"), table.hp("Orc")), ((3, 0), 18, 15));
    assert_eq!(table.battle.speed_left(table.unit("Ana")), 4);
    let table = charging(". . = . .", "").start(&[]);
    assert_eq!(table.refusal("Ana", "Hit", "Orc"), Some(Refusal::NoCharge));
}

#[test]
fn a_charge_that_is_stopped_strikes_nobody() {
    let mut table = charging(". . . . .", r#"traits: ["Pike"]"#).start(&[]);
    table.act("Ana", "Hit", "Orc", &[]);
    assert_eq!((table.at("Ana"), table.hp("Orc")), ((2, 0), 20));
}

#[test]
fn a_teleport_goes_to_a_free_hex_in_sight_and_provokes_nothing() {
    let mut table = Sketch::on(&[". . _ . # ."])
        .rules("opportunity_attacks: true")
        .red("Ana", (1, 0), r#"actions: ["Blink"]"#)
        .blue("Orc", (0, 0), HIT)
        .action("Hit", "Damage(5, Physical)", "")
        .action("Blink", "", "range: 5, targets: Hex, automatic: true, moves: Teleport")
        .start(&[]);
    let refusal = |column| {
        let strike =
            Strike { aim: Aim::Hex(hex_at(column, 0)), ..table.strike("Ana", "Blink", "Ana") };
        table.battle.check(&table.command(strike)).err()
    };
    assert_eq!(
        [0, 2, 5].map(refusal),
        [Refusal::NoFooting, Refusal::NoFooting, Refusal::OutOfSight].map(Some)
    );
    table.act_at("Ana", "Blink", (3, 0), &[]);
    assert_eq!((table.at("Ana"), table.set_off().len()), ((3, 0), 0));
}

#[test]
fn a_chain_jumps_to_the_nearest_seen_foe_that_was_no_target_yet_on_one_roll() {
    let mut table = Sketch::on(&[". . . . . . . ."])
        .red("Ana", (0, 0), HIT)
        .blue("Orc", (1, 0), "")
        .blue("Lurker", (2, 0), "| concealed: true")
        .blue("Imp", (3, 0), "")
        .blue("Rat", (5, 0), "")
        .blue("Bat", (6, 0), "")
        .action("Hit", "Damage(1, Physical)", "chain: (2, 2)")
        .start(&[]);
    table.act("Ana", "Hit", "Orc", &[10]);
    assert_eq!(
        ["Orc", "Lurker", "Imp", "Rat", "Bat"].map(|name| table.hp(name)),
        [19, 20, 19, 19, 20]
    );
}
