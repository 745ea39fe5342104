//! Routes take the safe way, and a click asks before one that could down the mover.

use bevy_egui::egui::Key;

use super::*;

const BRIDGE_OF_EMBERS: [&str; 2] = [". ^ ^ ^ . .", " # # # # # #"];
const WITH_A_WAY_ROUND: [&str; 2] = [". ^ ^ ^ . .", " . . . . # #"];

/// Three hexes of embers, of 1D6 each, lie between Ana and the Orc.
fn embers(map: &[&str], ana: &str) -> Screen {
    Screen::of(
        &Sketch::on(map)
            .with("environment: [(effect: Forced(Fenil, 4))]")
            .party("Red", "initiator: true, control: Player")
            .red(
                "Ana",
                (0, 0),
                &format!(r#"turn: Focus(4), speed: 4, actions: ["Jab", "Rush"], {ana}"#),
            )
            .blue("Orc", (5, 0), "speed: 0")
            .action("Jab", "Damage(1, Physical)", "")
            .action(
                "Rush",
                "Damage(2, Physical)",
                "range: 5, moves: Charge, cost: [Any, Any, Any, Any]",
            ),
    )
}

#[test]
fn a_hero_on_4_hp_is_told_the_overall_chance_and_is_asked_before_crossing_embers() {
    let mut screen = embers(&BRIDGE_OF_EMBERS, "hp: 4");
    let before = screen.battle().clone();
    screen.press("Jab");
    screen.hover(5, 0);
    // Only three ones, 1 in 216, leave her standing.
    assert!(screen.paints("<1% hit") && screen.paints("−4.0 HP · <1% to arrive · >99% to go down"));
    screen.click_hex(5, 0);
    screen.expect(&["Ana could go down on the way", ">99% to go down, from 4 HP"]);
    screen.key(Key::Enter);
    assert!(screen.battle() == &before && !screen.says("could go down"));
    assert!(screen.selection().action.is_some(), "what was picked stays picked");

    screen.click_hex(5, 0);
    screen.press("Risk it");
    assert!(screen.unit("Ana").hp < 4);
}

#[test]
fn the_odds_of_a_move_and_attack_count_going_down_on_the_way() {
    let mut screen = embers(&BRIDGE_OF_EMBERS, "hp: 13");
    screen.press("Jab");
    screen.hover(5, 0);
    // 3D6 stays under 13 in 160 of 216 throws, and she hits 55% of those.
    assert!(screen.says("41% to hit") && screen.paints("26% to go down"));
}

#[test]
fn a_plain_move_and_a_charge_ask_too_unless_the_way_cannot_down_her() {
    for (hp, asks) in [("hp: 18", true), ("hp: 19", false)] {
        let mut screen = embers(&BRIDGE_OF_EMBERS, hp);
        screen.click_hex(4, 0);
        assert_eq!(
            [screen.says("could go down"), screen.unit("Ana").hex == hex_at(0, 0)],
            [asks; 2]
        );

        let mut screen = embers(&BRIDGE_OF_EMBERS, hp);
        screen.press("Rush");
        screen.click_hex(5, 0);
        assert_eq!(
            [screen.says("could go down"), screen.unit("Ana").hex == hex_at(0, 0)],
            [asks; 2]
        );
    }
}

#[test]
fn a_move_an_attack_and_a_deed_give_up_a_die_to_go_round() {
    let plays: [fn(&mut Screen); 3] = [
        |screen| screen.click_hex(4, 0),
        |screen| screen.click_hex(5, 0),
        |screen| {
            screen.key(Key::I);
            screen.click_hex(5, 0);
            screen.press("Shove");
            screen.press("Accept");
        },
    ];
    for play in plays {
        let mut screen = embers(&WITH_A_WAY_ROUND, "hp: 4");
        play(&mut screen);
        assert_eq!((screen.unit("Ana").hex, screen.unit("Ana").hp), (hex_at(4, 0), 4));
    }
}
