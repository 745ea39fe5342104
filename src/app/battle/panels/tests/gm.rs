//! GM mode, and what reaches the players.

use bevy_egui::egui::Key;

use super::{secrets::seen_by_players, *};
use crate::{
    app::{battle::Request, scene::exports},
    content::Control,
};

const SEED: u64 = 987_654_321;

/// At the GM's first turn.
fn table() -> Screen {
    let sketch = Sketch::on(&OPEN)
        .party("Red", "control: Player")
        .party("Blue", "control: Gm, initiator: true")
        .red("Ana", (0, 0), "turn: Focus(4), hp: 60")
        .blue("Orc", (1, 0), r#"hp: 4321, about: "SECRET sheet", actions: ["Axe"]"#)
        .blue("SECRET spy", (9, 2), "| concealed: true")
        .action("Axe", r#"Damage(7, Physical), Note("SECRET note")"#, "")
        .party("SECRET cabal", "")
        .unit("SECRET cabal", "SECRET agent", (11, 0), "speed: 0 | concealed: true")
        .rules("enemy_stats: Hidden")
        .with(r#"notes: "SECRET plan", environment: [(effect: Forced(Ivris, 4))]"#);
    let mut screen =
        Screen::sized(Match::as_written(sketch.encounter(), SEED), vec2(1280.0, 720.0), 1.0);
    screen.press("Roll initiative");
    screen
}

pub fn type_in(screen: &mut Screen, text: &str) {
    screen.0.event(Event::Text(text.to_owned()));
    screen.settle();
    screen.key(Key::Enter);
}

pub fn open_desk(screen: &mut Screen, tab: &str) {
    screen.press("GM's desk");
    screen.press(tab);
}

#[test]
fn nothing_hidden_reaches_the_player_view_or_its_export() {
    let mut screen = table();
    open_desk(&mut screen, "Table");
    screen.press("Blue: Hold");
    screen.0.get_by_label("A note for your log, then Enter").focus();
    type_in(&mut screen, "SECRET remark");
    screen.key(Key::Escape);
    screen.click_hex(1, 0);
    screen.click_hex(0, 0);
    assert!(screen.says("Orc: Hit, 1D20") && screen.unit("Ana").hp == 60);
    type_in(&mut screen, "18");
    screen.click_hex(9, 2);
    screen.click_hex(8, 1);
    assert!(
        ["Fudged: the Hit roll", "D20 18", "SECRET remark", "SECRET spy moves"]
            .iter()
            .all(|line| screen.says(line))
    );

    for shown in [seen_by_players(&screen), exports::players_replay(screen.session().record())] {
        assert!(shown.contains("A hit") && shown.contains("Ana takes 7"));
        for secret in ["SECRET", "Fudged", "D20 18", "4321", "(8, 1)", &SEED.to_string()] {
            assert!(!shown.contains(secret), "{secret}");
        }
    }
    screen.press("Log");
    screen.0.get_all_by_label("hidden").nth(1).unwrap().click_accesskit();
    screen.settle();
    assert!(seen_by_players(&screen).contains("D20 18"));
}

#[test]
fn the_gm_changes_the_battle_and_undoes_it() {
    let mut screen = table();
    let before = screen.battle().clone();
    open_desk(&mut screen, "Unit");
    screen.click_hex(0, 0);
    screen.press("Wound");
    screen.press("Give Wava");
    screen.click_hex(3, 1);
    screen.press("Check");
    screen.0.get_by_label("Immediate").click();
    screen.settle();
    screen.press("Call for a check");
    screen.press("Terrain");
    screen.press("wall");
    screen.click_hex(3, 1);
    screen.click_hex(4, 1);
    screen.press("Add");
    screen.press("Ember Knight");
    screen.click_hex(5, 1);
    let ana = screen.unit("Ana");
    assert_eq!((ana.hp, ana.flux, ana.hex), (55, Flux::Wava.into(), hex_at(3, 1)));
    assert_eq!(
        [3, 4].map(|column| screen.battle().terrain_at(hex_at(column, 1)).unwrap().name.clone()),
        ["ground", "wall"]
    );
    assert!(screen.says("Ana rolls") && screen.unit("Ember Knight 1").party.0 == 1);
    (0..6).for_each(|_| screen.press("Undo"));
    assert_eq!(screen.battle(), &before);
}

#[test]
fn the_ai_proposes_a_turn_and_the_gm_can_force_a_players_time() {
    let mut screen = table();
    screen.press("Propose");
    assert!(screen.says("Orc: Axe on Ana"));
    screen.press("Accept the turn");
    screen.settle();
    screen.settle();
    assert_eq!(
        screen
            .battle()
            .active_party()
            .map(|party| screen.session().record().terms.controls[party.index()]),
        Some(Control::Player)
    );
    open_desk(&mut screen, "Table");
    screen.press("Time is up");
    screen.settle();
    assert_eq!(screen.battle().round(), 2);
    screen.press("End the battle");
    screen.press("A draw");
    assert!(screen.says("the GM has called it"));
}

#[test]
fn an_improvisation_goes_to_the_gm_then_the_player_then_the_dice_then_the_gm() {
    let mut screen = table();
    screen
        .0
        .state_mut()
        .world_mut()
        .write_message(Request::Command(crate::battle::Command::EndTurn { stored: Vec::new() }));
    screen.settle();
    let propose = |screen: &mut Screen| {
        screen.key(Key::I);
        screen.click_hex(1, 0);
        screen.press("Taunt");
    };
    propose(&mut screen);
    screen.press("Refuse");
    assert!(screen.says("The GM refuses Ana's Taunt"));
    propose(&mut screen);
    for label in ["Price +", "Situation +", "Allow"] {
        screen.press(label);
    }
    assert!(super::table::on_players_screen(&mut screen).contains("That takes 2 dice"));
    for label in ["Accept", "Success, tier 3"] {
        screen.press(label);
    }
    screen.key(Key::Enter);
    assert!(
        screen.says("+ 1 from the GM")
            && screen.says("Orc is Exposed")
            && screen.unit("Ana").flux.total() == 2
    );
}

#[test]
fn the_ruler_gives_metres_and_a_template_names_who_is_inside() {
    let mut screen = table();
    screen.key(Key::R);
    screen.click_hex(0, 0);
    screen.hover(5, 0);
    assert!(screen.says("5 m") && screen.unit("Orc").timeslots() == 3);
    screen.press("Cone");
    screen.click_hex(0, 0);
    screen.hover(5, 0);
    assert!(screen.says("Inside: Orc"));
}

#[test]
fn undoing_the_arrival_of_a_deeds_target_drops_the_draft() {
    let mut screen = table();
    screen.end_turn();
    screen.settle();
    open_desk(&mut screen, "Add");
    screen.press("Orc");
    screen.click_hex(0, 1);
    [Key::Escape, Key::I].into_iter().for_each(|key| screen.key(key));
    screen.click_hex(0, 1);
    screen.press("Shove");
    screen.press("Undo");
    assert!(
        screen.selection().improvising.is_none() && screen.battle().unit_at(hex_at(0, 1)).is_none()
    );
}

#[test]
fn a_held_order_goes_on_when_its_dice_are_left_to_fluxhex() {
    let mut screen = table();
    open_desk(&mut screen, "Table");
    screen.press("Blue: Real");
    screen.key(Key::Escape);
    screen.click_hex(0, 0);
    assert!(screen.says("Orc: Hit, 1D20"));
    open_desk(&mut screen, "Table");
    screen.press("Blue: Auto");
    assert!(screen.says("Orc uses Axe on Ana"));
}
