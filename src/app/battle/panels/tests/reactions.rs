//! A person is asked before their unit reacts.

use bevy_egui::egui::Key;

use super::*;
use crate::{
    app::battle::Request,
    battle::{Command, Decision},
};

/// Ana stands beside the Guard, who cuts at whoever steps away, and has the Imp to walk to.
fn ambush(red: &str, blue: &str, rules: &str) -> Sketch {
    Sketch::on(&OPEN)
        .party("Red", &format!("initiator: true, control: {red}"))
        .party("Blue", &format!("control: {blue}"))
        .red("Ana", (1, 0), r#"speed: 9, actions: ["Stab"]"#)
        .blue("Imp", (5, 0), "speed: 0")
        .blue("Guard", (0, 0), r#"speed: 0, reactions: 3, traits: ["Watchful"]"#)
        .action("Stab", "Damage(5, Physical)", "automatic: true")
        .action("Cut", "Damage(4, Physical)", "")
        .with(r#"statuses: {"Watchful": (triggers: [(when: FoeLeaves, react: "Cut")])}"#)
        .rules(rules)
}

fn is_asked(screen: &Screen) -> bool {
    matches!(screen.battle().decision(), Decision::React(_))
}

#[test]
fn the_question_has_its_occasion_cost_and_odds_and_the_attack_goes_on_after_it() {
    let mut screen = Screen::of(&ambush("Player", "Player", ""));
    screen.click_hex(5, 0);
    screen.expect(&[
        "Guard: react with Cut on Ana?",
        "Watchful: Ana is about to step away from Guard.",
        "It takes a reaction (3 left).",
        "55% to hit",
        "2.2 mean HP lost",
    ]);
    assert_eq!(screen.unit("Imp").hp, 20);
    screen.key(Key::Enter);
    screen.expect(&["Guard reacts: Watchful"]);
    assert_eq!((screen.unit("Imp").hp, screen.unit("Ana").hex), (15, hex_at(4, 0)));
}

#[test]
fn a_standing_answer_is_not_asked_again_and_shows_in_the_inspector() {
    let answers = [(Key::A, 1, Some("always")), (Key::V, 3, Some("never")), (Key::L, 3, None)];
    for (key, left, standing) in answers {
        let mut screen = Screen::of(&ambush("Player", "Player", ""));
        screen.click_hex(2, 0);
        screen.key(key);
        screen.click_hex(1, 0);
        screen.click_hex(2, 0);
        assert_eq!(is_asked(&screen), standing.is_none());
        assert_eq!(screen.battle().reactions_left(screen.unit("Guard")), left);
        if let Some(standing) = standing {
            let words = format!("Watchful: {standing} reacts");
            screen.hover(0, 0);
            assert!(!screen.says(&words), "the other side isn't told");
            screen
                .0
                .state_mut()
                .world_mut()
                .write_message(Request::Command(Command::EndTurn { stored: Vec::new() }));
            screen.settle();
            screen.expect(&[&words]);
        }
    }
}

#[test]
fn a_persons_order_goes_on_after_the_ais_reaction() {
    let mut screen = Screen::of(&ambush("Player", "Ai", ""));
    screen.click_hex(5, 0);
    assert!(screen.says("Guard reacts") && screen.unit("Imp").hp == 15);
}

#[test]
fn a_hot_seat_with_secrets_is_covered_for_the_question_and_again_after_it() {
    let mut screen = Screen::of(&ambush("Player", "Player", "enemy_stats: Hidden"));
    screen.click_hex(5, 0);
    assert!(screen.says("Over to Blue") && !screen.says("react with"));
    screen.press("Ready");
    assert!(screen.says("numbers are hidden") && !screen.says("to hit"));
    screen.press("Don't");
    screen.expect(&["Over to Red"]);
}

#[test]
fn the_question_has_its_own_time_and_lapses_without_ending_the_turn() {
    let mut screen = Screen::of(&ambush("Player", "Player", "turn_seconds: 8"));
    screen.click_hex(2, 0);
    assert!(is_asked(&screen));
    for _ in 0..100 {
        if is_asked(&screen) {
            screen.0.step();
        }
    }
    assert_eq!((screen.unit("Ana").hp, screen.unit("Ana").hex), (20, hex_at(2, 0)));
    assert!(screen.unit("Ana").can_act() && screen.session().clock.left > Some(4.0));
}

#[test]
fn the_gm_is_asked_for_their_units_with_the_desk_open() {
    let mut screen = Screen::of(&ambush("Player", "Gm", ""));
    screen.press("Roll initiative");
    screen.click_hex(2, 0);
    screen.press("GM's desk");
    screen.expect(&["Guard: react with Cut on Ana?", "55% to hit"]);
    screen.press("React");
    screen.expect(&["Guard reacts"]);
}

/// The Orc's sure blow lets Ana pay a stored die to answer it.
fn counter(blue: &str) -> Screen {
    let sketch = Sketch::on(&[". ."])
        .with("environment: [(effect: Forced(Ivris, 2)), (effect: Forced(Wava, 2))]")
        .party("Red", "initiator: true, control: Player")
        .party("Blue", &format!("control: {blue}"))
        .red("Ana", (0, 0), r#"turn: Focus(4), traits: ["Vengeful"]"#)
        .blue("Orc", (1, 0), r#"turn: Timeslots(1), actions: ["Club"]"#)
        .action("Club", "Damage(3, Physical)", "automatic: true")
        .action("Jab", "Damage(1, Physical)", "automatic: true, extra: (1, [Damage(2, Physical)])")
        .with(r#"statuses: {"Vengeful": (triggers: [(when: IsHit, react: "Jab")])}"#);
    Screen::of(&sketch)
}

#[test]
fn a_hero_picks_the_stored_dice_that_pay_in_the_ais_turn() {
    let mut screen = counter("Ai");
    screen.end_turn();
    screen.expect(&["Vengeful: Orc has hit Ana.", "1.0 mean HP lost"]);
    let (stored, picked) =
        (screen.unit("Ana").flux, screen.outlook().reaction.as_ref().unwrap().dice);
    let other = (stored - picked).dice().next().unwrap();
    screen.0.get_all_by_label(&format!("Spend {other}")).last().unwrap().click();
    screen.settle();
    screen.expect(&["3.0 mean HP lost"]);
    screen.press("React");
    assert_eq!(screen.unit("Orc").hp, 17);
}

#[test]
fn a_player_is_asked_in_a_turn_that_the_gm_has_left_to_the_ai() {
    let mut screen = counter("Gm");
    screen.press("Roll initiative");
    screen.end_turn();
    screen.0.state_mut().world_mut().write_message(Request::Delegate);
    screen.settle();
    screen.press("React");
    screen.settle();
    assert_eq!((screen.unit("Orc").hp, screen.battle().round()), (19, 2));
}
