//! The deeds in the tray, and the chances that deeds show.

use bevy_egui::egui::Key;

use super::*;
use crate::{battle::Subject, dice::Verdict, words::percent};

/// Ana has four dice. The Orc stands `gap` hexes from a chasm, with her on its other side.
fn brink(gap: usize, might: i32) -> Screen {
    let row = format!(". . . {}_", ". ".repeat(gap));
    let sketch = Sketch::on(&[&row])
        .with("environment: [(effect: Forced(Fenil, 4))]")
        .party("Red", "initiator: true, control: Player")
        .red(
            "Ana",
            (0, 0),
            &format!(r#"turn: Focus(4), speed: 2, attributes: {{"Body": {might}}}"#),
        )
        .blue("Orc", (2, 0), r#"hp: 60, actions: ["Hit"]"#)
        .action("Hit", "Damage(6, Physical)", "");
    Screen::of(&sketch)
}

#[test]
fn the_best_deed_is_a_card_that_previews_and_takes_two_inputs() {
    for by_key in [true, false] {
        let mut screen = brink(0, 30);
        screen.expect(&["Try Shove", "Orc over the edge"]);
        screen.0.get_by_label("Try Shove").hover();
        screen.settle();
        let eyed = screen.outlook().deed.as_ref().unwrap();
        assert_eq!(eyed.deed.subject, Subject::Unit(screen.unit("Orc").id));
        assert!(eyed.walk.is_some() && screen.says("% to succeed"));
        for _ in 0..2 {
            assert!(screen.unit("Orc").is_on_board());
            if by_key { screen.key(Key::A) } else { screen.press("Try Shove") }
        }
        assert!(screen.unit("Orc").is_defeated());
    }
}

#[test]
fn a_card_the_panel_and_the_board_give_the_overall_chance_whichever_tier_is_pointed_at() {
    // A plain Success pushes it to the brink, and only the higher tiers over it.
    let mut screen = brink(1, 3);
    screen.key(Key::A);
    let terms = screen.outlook().deed.as_ref().unwrap().terms.clone().unwrap();
    let verdicts = &terms.preview.forecast.verdicts;
    let falls = verdicts.of(Verdict::Tier2) + verdicts.of(Verdict::Tier3);
    assert!(falls > 0.1 && verdicts.success() > falls + 0.1);
    assert_eq!(terms.gist.words, "Orc over the edge");
    assert!((terms.gist.chance.unwrap() - falls).abs() < 1e-9);
    for tier in ["Success", "Success, tier 2", "Success, tier 3"] {
        screen.0.get_by_label(tier).hover();
        screen.settle();
        assert!(screen.selection().previewed.is_some());
        let outs: Vec<_> = screen.painted().filter(|text| text.ends_with("% out")).collect();
        let overall = format!("{} out", percent(falls));
        assert!(outs.len() >= 2 && outs.iter().all(|text| text.ends_with(&overall)), "{outs:?}");
    }
}

#[test]
fn the_chance_of_a_deed_that_can_be_evaded_counts_the_evade() {
    let sketch = skirmish(&OPEN, "evade: 10, hp: 99");
    let mut screen = Screen::of(&sketch);
    screen.key(Key::I);
    screen.click_hex(4, 0);
    let throw = screen.outlook().deeds.iter().find(|deed| deed.intent.name == "Throw something");
    let terms = throw.unwrap().terms.as_ref().unwrap();
    let success = terms.preview.forecast.verdicts.success();
    assert!((terms.gist.chance.unwrap() - success / 2.0).abs() < 1e-9);
    assert!(screen.paints(&percent(terms.gist.chance.unwrap())));
}

#[test]
fn tiers_that_do_the_same_show_once_with_their_chances_added() {
    let sketch = skirmish(&OPEN, "").with(
        r#"intents: {"Jeer": (reach: 9, check: Difficulty(5), success: [(Target, [Damage(1, Physical)])],
            tier2: [(Target, [Status("Dazed", 1)])])}"#,
    );
    let mut screen = Screen::of(&sketch);
    screen.key(Key::I);
    screen.click_hex(4, 0);
    screen.press("Jeer");
    let terms = screen.outlook().deed.as_ref().unwrap().terms.as_ref().unwrap();
    let verdicts = &terms.preview.forecast.verdicts;
    let both = percent(verdicts.of(Verdict::Tier2) + verdicts.of(Verdict::Tier3));
    assert!(screen.says("Success, tier 2 or 3") && !screen.says("Success, tier 3"));
    assert!(screen.painted().any(|text| text == both));
}

#[test]
fn no_card_changes_its_key_or_its_place_with_dice_or_position() {
    let mut screen = Screen::of(&skirmish(&OPEN, ""));
    let look = |screen: &mut Screen| {
        let places =
            ["Blade", "Dark"].map(|card| screen.0.get_by_role_and_label(Role::Button, card).rect());
        screen.key(Key::I);
        screen.click_hex(4, 0);
        let deeds = screen.outlook().deeds.iter();
        let (names, possible): (Vec<_>, Vec<_>) =
            deeds.map(|deed| (deed.intent.name.clone(), deed.terms.is_ok())).unzip();
        screen.key(Key::Escape);
        ((places, names), possible)
    };
    let (before, possible_before) = look(&mut screen);
    screen.click_hex(0, 1);
    (0..3).for_each(|_| screen.key(Key::B));
    let (after, possible_after) = look(&mut screen);
    assert!(before == after && possible_before != possible_after);
}
