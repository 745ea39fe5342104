//! Undo, Rewind and the replay viewer.

use super::*;
use crate::app::ui::settings::Settings;

fn duel() -> Screen {
    let sketch = skirmish(&OPEN, r#"hp: 99, actions: ["Bow"]"#).rules("fumble: Plain");
    Screen::of(&sketch.action("Bow", r#"Damage("1D6", Physical)"#, "range: 9"))
}

#[test]
fn what_is_undone_can_be_redone_until_something_else_is_done() {
    let mut screen = duel();
    screen.click_hex(2, 0);
    let moved = screen.battle().clone();
    screen.press("Undo");
    screen.press("Redo");
    assert_eq!(screen.battle(), &moved);
    screen.press("Undo");
    screen.click_hex(1, 1);
    assert!(!screen.session().can_redo());
}

#[test]
fn rewind_goes_past_rolls_and_the_foes_turn_and_the_rolls_repeat() {
    let mut screen = duel();
    let start = screen.battle().clone();
    let play = |screen: &mut Screen| {
        screen.click_hex(4, 0);
        screen.end_turn();
        screen.settle();
        screen.battle().clone()
    };
    let first = play(&mut screen);
    screen.press("Undo");
    assert_eq!(screen.battle(), &first, "Rewind is off by default");
    screen.0.state_mut().world_mut().resource_mut::<Settings>().rewind = true;
    screen.settle();
    screen.press("Undo");
    screen.press("Undo");
    assert_eq!(screen.battle(), &start);
    assert_eq!(play(&mut screen), first);
}

#[test]
fn a_strict_run_has_no_rewind_and_no_ruling_for_oneself() {
    for is_strict in [false, true] {
        let mut screen = duel();
        let world = screen.0.state_mut().world_mut();
        world.resource_mut::<Settings>().rewind = true;
        world.resource_mut::<Session>().home = crate::app::battle::Home::Adventure { is_strict };
        let start = screen.battle().clone();
        screen.press("Improvise");
        assert_eq!(screen.says("Something else"), !is_strict);
        screen.0.key_press(egui::Key::Escape);
        screen.settle();
        screen.click_hex(4, 0);
        screen.press("Undo");
        assert_eq!(screen.battle() == &start, !is_strict);
    }
}

#[test]
fn a_battle_is_scrubbed_through_returned_to_and_taken_over() {
    let mut screen = duel();
    let start = screen.battle().clone();
    screen.click_hex(4, 0);
    let now = screen.battle().clone();
    for label in ["Menu", "Look back", "Round back", "Step on", "Step on"] {
        screen.press(label);
    }
    assert_eq!(screen.battle(), &start);
    assert!(!screen.says("Ana uses"));
    screen.press("Back to the battle");
    assert_eq!(screen.battle(), &now);
    for label in ["Menu", "Look back", "Round back", "Play"] {
        screen.press(label);
    }
    assert_eq!(screen.battle(), &now);
    for label in ["Step back", "Step back", "Step back", "Play on from here"] {
        screen.press(label);
    }
    assert_eq!(screen.battle(), &start);
    screen.click_hex(1, 1);
    assert_eq!(screen.unit("Ana").hex, hex_at(1, 1));
}
