//! Homebrew as the battle's cards and tooltips tell it.

use super::*;
use crate::testing::{HOMEBREW, encounter};

#[test]
fn cards_and_the_inspector_tell_homebrew_in_sentences() {
    let text = HOMEBREW.replace("control: Player,", "control: Player, initiator: true,");
    let mut screen =
        Screen::sized(Match::as_written(encounter(&text), 1), vec2(1280.0, 720.0), 1.0);
    screen.hover(6, 2);
    assert!(screen.says("has 5 HP and Defense 1, and breaks into rubble"));
    let captain = screen.hover(7, 1);
    screen.click_at(captain, PointerButton::Secondary);
    screen.0.hover_at(pos2(2.0, 2.0));
    screen.settle();
    assert!(screen.says("the bearer heals 1D6") && screen.says("Furious below ½ HP, with Undying"));
    screen.press("Mira");
    screen.0.get_by_role_and_label(Role::Button, "Ward").hover();
    screen.0.run_steps(60);
    assert!(screen.says("It takes no roll") && screen.says("Shield of 1D6 HP"));
    assert!(!screen.says("HIT TABLE"));
}
