use super::*;
use crate::{content::Effect, platform::Platform, words::describe};

/// All of Ana's dice are Fenil, and with this seed she neither Fumbles nor Crits.
fn shrine(might: i32) -> Screen {
    let sketch = Sketch::on(&[". . P . . . .", " . . . . . . .", ". . . . . _ ."])
        .with("environment: [(effect: Forced(Fenil, 40))]")
        .party("Red", "initiator: true, control: Player")
        .red(
            "Ana",
            (0, 0),
            &format!(
                r#"turn: Focus(12), speed: 9, attributes: {{"Body": {might}, "Mind": {might}}}"#
            ),
        )
        .red("Bo", (0, 1), "turn: Focus(1)")
        .blue("Orc", (3, 0), "hp: 3")
        .blue("Imp", (4, 0), "hp: 3")
        .blue("Elf", (4, 2), "")
        .blue("Boss", (6, 1), "| hp: 9");
    Screen::sized(Match::as_written(sketch.encounter(), 2), vec2(1280.0, 720.0), 1.0)
}

#[test]
fn a_player_topples_shoves_and_talks_seeing_the_price_odds_and_stakes_first() {
    let mut screen = shrine(30);
    let deeds = [
        ((2, 0), "Topple", "2 dice and a check of Might at Average 15", "Orc, Imp: 5D6 Physical"),
        ((4, 2), "Shove", "your Might against the Might of Elf (+0)", "Elf: gone over the edge"),
        (
            (6, 1),
            "Talk into surrender",
            "3 dice (one more, as none is Lumir or Nirum)",
            "Boss: surrenders",
        ),
    ];
    for ((column, row), deed, price, stakes) in deeds {
        screen.press("Improvise");
        screen.click_hex(column, row);
        screen.press(deed);
        for words in [price, stakes, "% to succeed"] {
            assert!(screen.says(words), "{words}");
        }
        screen.press("Accept");
    }
    assert!(screen.says("Victory for Red"));
}

#[test]
fn declining_costs_nothing_and_what_cannot_be_done_says_why() {
    let mut screen = shrine(3);
    let before = screen.battle().clone();
    screen.click_hex(2, 0);
    screen.press("Topple");
    screen.press("Agility +3");
    assert!(screen.says("No: that attribute can't fit this deed."));
    screen.press("Accept");
    screen.press("Decline");
    screen.click_hex(4, 2);
    assert!(screen.says("They must first be down to ½ of their HP"));
    assert_eq!(screen.battle(), &before);
}

#[test]
fn a_push_shows_what_a_fail_costs_takes_helpers_and_the_log_keeps_the_players_words() {
    let mut screen = shrine(-10);
    screen.click_hex(2, 0);
    screen.press("Topple");
    screen.0.get_by_role(Role::TextInput).focus();
    screen.settle();
    screen.0.get_by_role(Role::TextInput).type_text("Timber in 1!");
    screen.settle();
    screen.press("Accept");
    assert!(screen.says("“Timber in 1!”"));
    assert!(screen.says("Ana: 1D6 Physical"));
    screen.0.get_by_label("Bo helps, for a die").click();
    screen.settle();
    screen.press("Push");
    assert!(screen.says("Bo rolls") && screen.unit("Bo").flux.is_empty());
}

#[test]
fn something_else_is_put_together_from_the_engines_effects() {
    let mut screen = shrine(30);
    screen.press("Improvise");
    screen.click_hex(4, 2);
    for label in ["Something else", "Add to a Success", "Surrenders", "Accept"] {
        screen.press(label);
    }
    assert!(screen.unit("Elf").is_defeated() && screen.says("Ana improvises: Something else"));
}

#[test]
fn something_else_rewards_higher_tiers_and_each_deed_on_a_hex_is_a_goal_of_its_own() {
    let mut screen = shrine(-10);
    let draft = |screen: &mut Screen, effect: &str| {
        screen.press("Improvise");
        screen.click_hex(4, 2);
        for label in ["Something else", "Add to a Success", effect] {
            screen.press(label);
        }
    };
    draft(&mut screen, "Surrenders");
    screen.expect(&["Tiers 2 and 3 each add: ", "Success, tier 3"]);
    screen.press("Accept");
    screen.press("Let it go");
    let reveal = describe::sentence(&describe::effect(screen.battle().content(), Effect::Reveal));
    for (effect, is_pushed) in [("Surrenders", true), (reveal.as_str(), false)] {
        draft(&mut screen, effect);
        assert_eq!(screen.says("This has been tried before"), is_pushed, "{effect}");
        screen.key(egui::Key::Escape);
    }
}

#[test]
fn a_click_and_a_pick_are_kept_while_their_forecasts_are_worked_out() {
    let mut screen = shrine(30);
    Platform::slowly(|| {
        screen.click_hex(2, 0);
        assert!(screen.selection().improvising.is_none());
    });
    screen.settle();
    Platform::slowly(|| {
        screen.press("Topple");
        assert!(!screen.outlook().is_up_to_date());
    });
    screen.settle();
    screen.expect(&["Accept", "2 dice and a check of Might"]);
}
