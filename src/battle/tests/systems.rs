//! Fractured Lands' and Fantasy Crux's dice, in hit rolls and in deeds.

use crate::{
    battle::{Command, Decision, Event, Objection, Refusal},
    content::{CritRule, Rounding},
    testing::{Sketch, Table},
};

const ORC: (i32, i32) = (1, 0);
const TWO_ROWS: &str = r#"range: 5, attribute: "Might", hit_table: [(10, [Damage(1, Physical)]), (16, [Damage(2, Physical)])]"#;
const DEEDS: &str = r#"intents: {
    "Try": (check: Difficulty(10), success: [(Target, [Damage(1, Physical)])], tier2: [(Target, [Damage(1, Physical)])], fail: [(Actor, [Damage(3, Physical)])]),
    "Wrestle": (check: Opposed("Might"), success: [(Target, [Damage(1, Physical)])]),
}"#;

fn duel(rules: &str, ana: &str, orc: &str) -> Table {
    Sketch::on(&[". . T"])
        .rules(rules)
        .with(DEEDS)
        .red("Ana", (0, 0), &format!(r#"turn: Focus(4), actions: ["Hit"], {ana}"#))
        .blue("Orc", ORC, orc)
        .blue("Elf", (2, 0), "")
        .action("Hit", "", TWO_ROWS)
        .start(&[1, 1, 1, 1])
}

/// The units die and the tens die that read `number`.
fn d100(number: u16) -> [u16; 2] {
    [number % 10, number / 10 % 10].map(|digit| if digit == 0 { 10 } else { digit })
}

const FRACTURED: &str = "dice: FracturedLands";
const CRUX: &str = "dice: FantasyCrux, hero_points: 0";

fn damage(mut table: Table, faces: &[u16]) -> u32 {
    table.act("Ana", "Hit", "Orc", faces);
    20 - table.hp("Orc")
}

#[test]
fn a_native_number_comes_before_a_converted_bonus_and_an_attribute_before_its_category() {
    let rating = |rules, sheet| {
        let table = duel(rules, sheet, "");
        table.battle.hit_trial(table.strike("Ana", "Hit", "Orc")).rating
    };
    let both =
        r#"attributes: {"Might": 2}, scores: {"Body": 17}, skills: {"Body": 30, "Might": 40}"#;
    assert_eq!(["", FRACTURED, CRUX].map(|rules| rating(rules, both)), [2, 17, 40]);
    assert_eq!(
        [FRACTURED, CRUX].map(|rules| rating(rules, r#"attributes: {"Body": 12}"#)),
        [20, 100]
    );
}

#[test]
fn one_d20_is_read_against_each_rows_own_goal_with_no_crit_or_fumble() {
    assert_eq!(
        [1, 5, 6, 11, 12, 20].map(|face| damage(duel(FRACTURED, "", ""), &[face])),
        [3, 3, 1, 1, 0, 0]
    );
}

#[test]
fn a_high_d100_success_applies_later_rows_and_a_critical_all() {
    assert_eq!(
        [5, 6, 30, 31, 55, 56].map(|roll| damage(duel(CRUX, "", ""), &d100(roll))),
        [3, 1, 1, 3, 3, 0]
    );
}

#[test]
fn fantasy_crux_has_its_own_defaults_unless_the_file_says_otherwise() {
    let switches = |rules| {
        let rules = duel(rules, "", "").battle.rules().clone();
        (rules.crit, rules.damage_rounding, rules.focus_rounding)
    };
    assert_eq!(switches(CRUX), (CritRule::Maximum, Rounding::Nearest, Rounding::Nearest));
    assert_eq!(
        switches("dice: FantasyCrux, crit: Plain, damage_rounding: Down").0,
        CritRule::Plain
    );
}

#[test]
fn each_source_of_situation_is_a_die_or_two_whatever_the_cap() {
    let dice = |rules: &str, traits| {
        let table = duel(&format!("{CRUX}, situation_cap: 0, {rules}"), traits, "");
        table.battle.hit_trial(table.strike("Ana", "Hit", "Elf")).extra_dice()
    };
    assert_eq!(
        [dice("", ""), dice("cover: 4", ""), dice("cover: 3", r#"traits: ["Inspired"]"#)],
        [-1, -2, 0]
    );
}

#[test]
fn without_pushes_a_miss_is_a_fail_and_the_goal_is_lost() {
    for (rules, faces) in [(FRACTURED, &[12][..]), (CRUX, &d100(56))] {
        let mut table = duel(rules, "", "");
        table.improvise(table.deed("Ana", "Try", ORC), faces);
        assert_eq!((table.verdict(), table.hp("Ana")), ("Fail", 17));
        let again = table.battle.quote(table.deed("Ana", "Try", ORC), &[]);
        assert_eq!(again.err(), Some(Refusal::Referee(Objection::GoalLost)));
    }
}

#[test]
fn each_full_five_under_the_goal_is_a_tier() {
    let verdict = |face| {
        let mut table = duel(FRACTURED, "", "");
        table.improvise(table.deed("Ana", "Try", ORC), &[face]);
        table.verdict()
    };
    assert_eq!([7, 6, 1].map(verdict), ["Success", "Success, tier 2", "Success, tier 3"]);
}

fn wrestle(mut table: Table, faces: &[u16]) -> Table {
    table.improvise(table.deed("Ana", "Wrestle", ORC), faces);
    table
}

#[test]
fn an_opposed_tie_goes_to_the_higher_score_and_then_is_rolled_again() {
    assert_eq!(
        wrestle(duel(FRACTURED, "", r#"scores: {"Body": 9}"#), &[10, 11]).verdict(),
        "Success"
    );
    assert_eq!(
        wrestle(duel(FRACTURED, "", r#"scores: {"Body": 11}"#), &[11, 10]).verdict(),
        "Fail"
    );
    assert_eq!(wrestle(duel(FRACTURED, "", ""), &[8, 8, 3, 3, 4, 2]).verdict(), "Success");
}

#[test]
fn an_opposed_test_goes_by_the_ranking_then_the_skill_then_to_the_defender() {
    let wins = |orc, ours, theirs| {
        wrestle(duel(CRUX, "", orc), &[d100(ours), d100(theirs)].concat()).hp("Orc") < 20
    };
    assert!(wins("", 50, 40) && wins("", 3, 55) && wins("", 60, 70));
    assert!(!wins("", 40, 40) && wins(r#"skills: {"Body": 54}"#, 40, 40));
}

fn answer(table: &mut Table, spend: bool, faces: &[u16]) {
    table.run(Command::HeroPoint { spend }, faces);
}

#[test]
fn a_hero_point_rolls_a_failure_again_once_and_the_new_result_stands() {
    let mut table = duel("dice: FantasyCrux", "", "");
    table.act("Ana", "Hit", "Orc", &d100(99));
    assert_eq!(table.battle.decision(), Decision::HeroPoint(table.id("Ana")));
    answer(&mut table, true, &d100(40));
    assert_eq!((table.hp("Orc"), table.unit("Ana").can_act()), (17, true));
    table.act("Ana", "Hit", "Orc", &d100(70));
    answer(&mut table, true, &d100(80));
    table.act("Ana", "Hit", "Orc", &d100(70));
    assert_eq!((table.hp("Orc"), table.battle.hero_point_offer()), (17, None), "none is left");
}

#[test]
fn a_fumble_that_is_left_to_stand_ends_the_turn_and_keeps_the_point() {
    let mut table = duel("dice: FantasyCrux", "", "");
    table.act("Ana", "Hit", "Orc", &d100(100));
    answer(&mut table, false, &[]);
    assert_eq!(
        (table.unit("Ana").can_act(), table.battle.hero_points(table.unit("Ana"))),
        (false, 2)
    );
}

#[test]
fn either_side_of_a_contest_may_spend_a_point_while_it_is_losing() {
    let mut table =
        wrestle(duel("dice: FantasyCrux", "", "turn: Focus(2)"), &[d100(80), d100(70)].concat());
    answer(&mut table, true, &d100(20));
    assert_eq!(table.battle.deciding_party(), Some(table.unit("Orc").party));
    assert!(!table.events.iter().any(|event| matches!(event, Event::Judged { .. })));
    answer(&mut table, true, &d100(30));
    assert_eq!((table.verdict(), table.hp("Orc")), ("Fail", 20));
}
