//! The result: what it tells, and what closes it.

use egui::{Key, Modifiers};

use super::*;

fn won() -> Screen {
    let sketch = Sketch::on(&[". . ."])
        .party("Red", "initiator: true, control: Player")
        .red("Ana", (0, 0), r#"hp: 99, turn: Timeslots(9), actions: ["Blast"]"#)
        .red("Bo", (2, 0), "hp: 4")
        .blue("Orc", (1, 0), "hp: 7")
        .action(
            "Blast",
            "",
            "automatic: true, area: Burst(1), hit_table: [(1, [Damage(10, Physical)])]",
        );
    let mut screen = Screen::of(&sketch);
    screen.press("Blast");
    screen.click_hex(1, 0);
    screen
}

fn press_with_shift(screen: &mut Screen, key: Key) {
    screen.0.key_press_modifiers(Modifiers::SHIFT, key);
    screen.settle();
}

#[test]
fn it_tells_who_did_what() {
    let screen = won();
    for words in ["Victory", "dealt 7 · 89 / 99", "took 10", "took 4", "Most damage", "Orc"] {
        assert!(screen.says(words), "{words}");
    }
}

#[test]
fn a_won_scenario_leads_to_the_next() {
    let text = r#"(name: "Toll Bridge", map: [". . ."], parties: [
        (name: "A", control: Player, initiator: true, objectives: [Reach([(1, 0)])],
            units: [(sheet: "Ember Knight", at: (0, 0))]),
        (name: "B", units: [(sheet: "Mire Whelp", at: (2, 0))]),
    ])"#;
    let terms = Match::as_written(crate::scenario::parse("test", text, &[]).unwrap(), 1);
    let mut screen = Screen::sized(terms, vec2(1280.0, 720.0), 1.0);
    screen.click_hex(1, 0);
    screen.press("Next scenario");
    assert_eq!(screen.battle().setup().name, "The Oil Cellar");
    assert!(!won().says("Next scenario"));
}

#[test]
fn no_key_of_the_battle_closes_it_and_its_own_keys_work() {
    let mut screen = won();
    let habits = [Key::E, Key::Space, Key::Enter, Key::Escape, Key::Num1, Key::R, Key::B, Key::M];
    for key in habits {
        screen.key(key);
        screen.key(Key::Tab);
        screen.key(key);
        assert!(screen.says("Most damage"), "{key:?}");
    }
    press_with_shift(&mut screen, Key::R);
    assert_eq!((screen.battle().outcome(), screen.unit("Orc").hp), (None, 7));

    let mut screen = won();
    press_with_shift(&mut screen, Key::B);
    assert!(!screen.says("Most damage") && screen.battle().outcome().is_some());
}
