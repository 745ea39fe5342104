//! The checks that a GM calls for, and the rolls that a GM holds.

use bevy_egui::egui::Key;

use super::{
    gm::{open_desk, type_in},
    *,
};
use crate::{app::battle::Open, battle::Decision, record::Record};

/// At the GM's first turn. Red is a person's, and Green the AI's.
fn table(rules: &str) -> Screen {
    let sketch = Sketch::on(&OPEN)
        .party("Red", "control: Player")
        .party("Blue", "control: Gm, initiator: true")
        .party("Green", "")
        .red("Ana", (0, 0), "turn: Focus(4), hp: 60")
        .red("Bo", (0, 2), "turn: Focus(0)")
        .blue("Orc", (1, 0), r#"actions: ["Axe"]"#)
        .unit("Green", "Elf", (9, 2), "speed: 0")
        .action("Axe", r#"Damage("1D6", Physical)"#, "")
        .rules(rules)
        .with("environment: [(effect: Forced(Ivris, 4))]");
    let mut screen = Screen::of(&sketch);
    screen.press("Roll initiative");
    screen
}

/// With `party`'s dice real, and the unit at `column` and `row` on the desk.
fn calling(rules: &str, party: &str, column: i32, row: i32) -> Screen {
    let mut screen = table(rules);
    open_desk(&mut screen, "Table");
    screen.press(&format!("{party}: Real"));
    screen.press("Check");
    screen.click_hex(column, row);
    screen
}

#[test]
fn a_goal_is_tried_then_pushed_then_refused_and_the_desk_says_so_first() {
    let mut screen = calling("", "Red", 0, 0);
    screen.0.get_by_label("What the check is for").focus();
    type_in(&mut screen, "Force the gate");
    screen.expect(&["30% to succeed", "With a push: 50% to succeed"]);
    screen.press("Call for a check");
    screen.expect(&["Ana: Check, 1D20", "“Force the gate”"]);
    type_in(&mut screen, "5");
    screen.expect(&["The check: a Hesitation", "Ana can push on."]);
    screen.press("Let it go");
    screen.click_hex(0, 2);
    screen.expect(&["This goal has been tried, so the check is Pushed"]);
    screen.press("Call for a check");
    type_in(&mut screen, "5");
    screen.expect(&["That has ended in a Fail, and can't be tried again."]);
    let before = screen.battle().clone();
    screen.press("Call for a check");
    assert_eq!(screen.battle(), &before);
}

#[test]
fn the_gm_pushes_for_a_unit_of_the_ais_and_an_immediate_check_has_no_push() {
    let mut screen = calling("", "Green", 9, 2);
    screen.0.get_by_label("Immediate").click();
    screen.settle();
    assert!(!screen.says("With a push"));
    screen.press("Call for a check");
    type_in(&mut screen, "5");
    assert!(matches!(screen.battle().decision(), Decision::Orders(_)));
    screen.0.get_by_label("Immediate").click();
    screen.settle();
    screen.press("Call for a check");
    type_in(&mut screen, "5");
    screen.expect(&["Elf can push on."]);
    screen.press("Push");
    screen.expect(&["Elf: Check, 1D20"]);
}

#[test]
fn helpers_and_an_opponent_change_the_odds_and_all_roll() {
    let mut screen = table("");
    open_desk(&mut screen, "Check");
    screen.click_hex(0, 0);
    screen.0.get_by_label("Immediate").click();
    screen.settle();
    ["No helpers", "Bo helps"].into_iter().for_each(|label| screen.press(label));
    screen.expect(&["51% to succeed"]);
    ["Unopposed", "Against Orc"].into_iter().for_each(|label| screen.press(label));
    // The better of two D20s beats a third in 5,130 of 8,000 throws.
    screen.expect(&["64% to succeed", "Their "]);
    screen.press("Call for a check");
    screen.expect(&["Ana rolls", "Bo rolls", "Orc resists"]);
}

#[test]
fn a_called_check_offers_a_hero_point_out_of_turn() {
    let mut screen = calling("dice: FantasyCrux", "Red", 0, 0);
    screen.expect(&["With a Hero Point: "]);
    screen.press("Call for a check");
    let Decision::Roll(request) = screen.battle().decision() else { panic!("nothing is held") };
    type_in(&mut screen, &format!("5{}", " 9".repeat(usize::from(request.count) - 1)));
    screen.expect(&["Ana: spend a Hero Point?"]);
    screen.press("Spend a Hero Point");
    screen.expect(&["Ana: Check"]);
}

#[test]
fn a_held_roll_is_saved_undone_and_redone_and_says_what_it_is_for() {
    let mut screen = table("");
    open_desk(&mut screen, "Table");
    screen.press("Blue: Hold");
    screen.key(Key::Escape);
    let before = screen.battle().clone();
    screen.click_hex(0, 0);
    type_in(&mut screen, "15");
    let held = screen.session().held().cloned().unwrap();
    screen.expect(&["Orc: Damage, 1D6", "D20 15"]);
    assert_eq!(screen.0.get_all_by_label_contains("Orc uses Axe on Ana").count(), 2);

    screen.press("Take the order back");
    assert_eq!(screen.battle(), &before);
    screen.press("Redo");
    assert_eq!(screen.session().held(), Some(&held));

    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("held");
    screen.session().record().save(&path, "Held").unwrap();
    let record = Record::load(&path).unwrap().record;

    screen.0.state_mut().world_mut().write_message(Open(Box::new(Opening::play(record))));
    screen.settle();
    screen.expect(&["Orc: Damage, 1D6", "D20 15"]);
    assert_eq!(screen.session().held().unwrap().natural, held.natural);
    screen.press("Let it stand");
    assert_eq!(screen.unit("Ana").hp, 60 - u32::from(held.natural.unwrap()[0]));
}

#[test]
fn an_outcome_that_falls_short_is_a_hesitation_first_and_a_fail_when_pushed() {
    let mut screen = table("");
    screen.end_turn();
    (0..3).for_each(|_| screen.settle());
    screen.key(Key::I);
    screen.click_hex(1, 0);
    ["Taunt", "Allow", "Accept"].into_iter().for_each(|label| screen.press(label));
    let offers =
        |screen: &Screen, label| screen.0.query_by_role_and_label(Role::Button, label).is_some();
    assert!(screen.says("Ana: choose the outcome") && !offers(&screen, "Fail"));
    screen.press("Hesitation");
    screen.key(Key::Enter);
    screen.press("Push");
    assert!(offers(&screen, "Fail") && !offers(&screen, "Hesitation"));
}
