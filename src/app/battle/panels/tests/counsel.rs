//! Hints and the AI's reasons.

use super::*;

fn fight() -> Screen {
    Screen::of(&skirmish(&OPEN, r#"hp: 99, actions: ["Bow"]"#).rules("fumble: Plain").action(
        "Bow",
        "Damage(3, Physical)",
        "range: 9",
    ))
}

#[test]
fn a_hint_changes_nothing_until_it_is_taken() {
    let mut screen = fight();
    let before = screen.battle().clone();
    screen.press("Hint");
    assert!(screen.says("Numbers are averages") && screen.battle() == &before);
    screen.press("Do it");
    assert!(screen.battle() != &before && !screen.says("Do it"));
}

#[test]
fn the_ai_gives_its_reasons() {
    let mut screen = fight();
    for label in ["End turn", "Confirm end of turn", "Why?", "Orc: Bow on Ana"] {
        screen.press(label);
        screen.settle();
    }
    assert!(
        screen.says("What the tactical AI chose") && screen.says("It deals Ana about 2 damage")
    );
}

#[test]
fn why_covers_every_party_that_the_ai_plays() {
    let sketch = skirmish(&OPEN, r#"hp: 99, actions: ["Bow"]"#)
        .party("Green", "")
        .unit("Green", "Imp", (4, 2), r#"speed: 0, hp: 99, actions: ["Bow"]"#)
        .rules("fumble: Plain");
    let mut screen = Screen::of(&sketch.action("Bow", "Damage(1, Physical)", "range: 9"));
    for label in ["End turn", "Confirm end of turn", "Why?"] {
        screen.press(label);
        screen.settle();
    }
    assert!(screen.says("Orc: Bow on") && screen.says("Imp: Bow on"));
}
