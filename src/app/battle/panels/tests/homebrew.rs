//! Playing the homebrew rules by hand.

use bevy_egui::egui::Key;

use super::*;
use crate::{
    app::{scene::Playback, ui::settings::Settings},
    battle::Audience,
    host::Host,
    projection::Sight,
};

/// Ana, who can't walk, has four dice and the one action `Trick`.
fn field(map: &[&str], effects: &str, trick: &str) -> Sketch {
    Sketch::on(map)
        .with("environment: [(effect: Forced(Ivris, 4))]")
        .party("Red", "initiator: true, control: Player")
        .red("Ana", (0, 0), r#"turn: Focus(4), speed: 0, actions: ["Trick"]"#)
        .blue("Orc", (4, 0), "speed: 0")
        .action("Trick", effects, &format!("automatic: true, {trick}"))
}

const KEG: &str = r#"props: {"keg": (look: Barrel, impassable: true, hp: 8, becomes: "rubble",
    then: [(Burst(1), [Damage(6, Physical)])])}, placed: [(prop: "keg", at: (4, 1))]"#;

#[test]
fn a_prop_with_hp_is_attacked_by_a_click_and_its_burst_is_foreseen() {
    let mut screen = Screen::of(&field(&OPEN, "Damage(5, Physical)", "range: 9").with(KEG));
    assert_eq!(screen.outlook().props, [hex_at(4, 1)]);
    screen.hover(4, 1);
    screen.expect(&["Trick on the keg", "0% to break it"]);
    screen.click_hex(4, 1);
    screen.expect(&["3 of 8 HP", "100% to break it", "The keg goes off: 100%", "Orc: −6.0 HP"]);
    screen.press("Trick");
    screen.click_hex(4, 1);
    assert_eq!(screen.unit("Orc").hp, 14);
}

#[test]
fn extra_dice_are_added_to_the_price_and_to_the_odds() {
    let extra = "range: 9, extra: (2, [Damage(3, Physical)])";
    let mut screen = Screen::of(&field(&OPEN, "Damage(1, Physical)", extra));
    screen.press("Trick");
    (0..3).for_each(|_| screen.press("Extra dice +"));
    screen.hover(4, 0);
    screen.expect(&["7.0 mean damage"]);
    screen.click_hex(4, 0);
    assert_eq!((screen.unit("Orc").hp, screen.unit("Ana").flux.total()), (13, 1));
}

#[test]
fn a_teleport_lights_its_landings_and_a_charge_ends_beside_its_target() {
    let map = [". _ . . .", " _ _ . . ."];
    let mut screen = Screen::of(&field(&map, "", "targets: Hex, range: 2, moves: Teleport"));
    screen.press("Trick");
    assert_eq!(screen.outlook().range, [hex_at(2, 0)]);
    screen.click_hex(2, 0);
    assert_eq!(screen.unit("Ana").hex, hex_at(2, 0));

    let mut screen = Screen::of(&field(&OPEN, "Damage(2, Physical)", "range: 4, moves: Charge"));
    screen.click_hex(4, 0);
    assert_eq!((screen.unit("Ana").hex, screen.unit("Orc").hp), (hex_at(3, 0), 18));
}

#[test]
fn a_chain_lists_everybody_that_it_jumps_to() {
    let sketch = field(&OPEN, "Damage(2, Physical)", "range: 4, chain: (1, 2)");
    let mut screen = Screen::of(&sketch.blue("Imp", (6, 0), "hp: 2").blue("Elf", (8, 0), ""));
    screen.hover(4, 0);
    screen.expect(&["Imp: 100% hit · 2.0 dmg · 100% out"]);
    assert!(!screen.says("Elf: "));
}

#[test]
fn a_flier_crosses_a_chasm_and_stops_over_it_unwarned() {
    let sketch = field(&[". . . . .", " . ^ _ . ."], "", "")
        .red("Bat", (0, 1), r#"speed: 2, traits: ["Winged"]"#)
        .with(r#"statuses: {"Winged": (flying: true)}"#);
    let mut screen = Screen::of(&sketch);
    screen.press("Bat");
    screen.hover(2, 1);
    assert!(screen.paints("Moving 2 m") && !screen.paints("through"));
    screen.click_hex(2, 1);
    assert_eq!((screen.unit("Bat").hex, screen.unit("Bat").hp), (hex_at(2, 1), 20));
}

#[test]
fn the_inspector_shows_shields_stacks_saps_and_auras() {
    let effects = r#"Shield(4), Sap(1), Status("Venom", 3)"#;
    let sketch = field(&OPEN, effects, "range: 9")
        .blue("Flag", (5, 0), r#"traits: ["Banner"]"#)
        .with(r#"statuses: {"Venom": (stacks: 5), "Banner": (aura: (Allies, 1, "Inspired"))}"#);
    let mut screen = Screen::of(&sketch);
    for _ in 0..2 {
        screen.press("Trick");
        screen.click_hex(4, 0);
    }
    screen.expect(&[
        "Venom ×2",
        "Shield 4, which",
        "up to 1 timeslot fewer",
        "Flag's aura: Situation +2",
    ]);
}

#[test]
fn a_hero_point_is_offered_for_a_save_with_the_roll_that_failed() {
    let sketch = Sketch::on(&[". ."])
        .rules("dice: FantasyCrux")
        .party("Red", "control: Player")
        .party("Blue", "initiator: true, control: Player")
        .red("Ana", (0, 0), r#"turn: Focus(1), skills: {"Mind": 0}"#)
        .blue("Orc", (1, 0), r#"actions: ["Dread"]"#)
        .action("Dread", r#"Save("Will", 15, [Damage(5, Physical)], [])"#, "automatic: true");
    let mut screen = Screen::of(&sketch);
    screen.click_hex(0, 0);
    screen.expect(&["Ana: spend a Hero Point?", "Ana fails to save: D100"]);
    screen.key(Key::L);
    assert_eq!(screen.unit("Ana").hp, 15);
}

#[test]
fn a_stumble_is_explained_beforehand_and_leaves_the_turn_open() {
    let sketch = skirmish(&OPEN, "").red("Cy", (3, 0), r#"turn: Timeslots(5), actions: ["Blade"]"#);
    let mut screen = Screen::of(&sketch.party("Blue", "control: Gm").rules("fumble: Stumble"));
    screen.press("Roll initiative");
    gm::open_desk(&mut screen, "Table");
    screen.press("Red: Real");
    screen.key(Key::Escape);
    screen.press("Cy");
    screen.hover(4, 0);
    screen.expect(&["Fumble 5%: costs half the dice or timeslots left"]);
    screen.click_hex(4, 0);
    gm::type_in(&mut screen, "1");
    assert!(screen.unit("Cy").can_act() && screen.unit("Cy").timeslots() == 2);
}

const COLLAPSE: &str = r#"events: [
    (name: "Collapse", when: Round(2), foretold: true, say: [("Ana", "The bridge!")],
        then: [At([(2, 1)], [Terrain("chasm")])]),
    (name: "Ambush", when: Round(3), then: [At([(3, 1)], [Terrain("chasm")])]),
]"#;

#[test]
fn a_foretold_event_is_listed_and_marked_and_its_lines_are_spoken() {
    let mut screen = Screen::of(&field(&OPEN, "", "").with(COLLAPSE));
    screen.expect(&["Next round. As round 2 starts"]);
    assert!(screen.paints("Round 2") && !screen.paints("Round 3") && !screen.says("round 3"));
    screen.0.state_mut().world_mut().resource_mut::<Settings>().pace = Pace::Normal;
    screen.end_turn();
    let is_spoken = (0..100).any(|_| {
        screen.0.step();
        screen.paints("Collapse\nAna: “The bridge!”")
    });
    assert!(is_spoken && !screen.says("Next round."));
}

#[test]
fn what_is_set_off_floats_up_over_its_bearer() {
    let sketch = field(&OPEN, "Damage(1, Physical)", "range: 9")
        .blue("Briar", (2, 0), r#"traits: ["Thorns"]"#)
        .with(
            r#"statuses: {"Thorns": (triggers: [
            (when: IsHit, then: [(Target, [Damage(2, Physical)])])])}"#,
        );
    let mut screen = Screen::of(&sketch);
    screen.0.state_mut().world_mut().resource_mut::<Settings>().pace = Pace::Slow;
    screen.click_hex(2, 0);
    let floats = (0..100).any(|_| {
        screen.0.step();
        let popups = &of_stage::<Playback>(screen.0.state()).spectacle.popups;
        popups.iter().any(|popup| (popup.text.as_str(), popup.hex) == ("Thorns", hex_at(2, 0)))
    });
    assert!(floats);
}

#[test]
fn initiative_that_is_rolled_each_round_waits_for_real_dice() {
    let sketch = field(&OPEN, "", "").party("Blue", "control: Gm").rules("initiative: EachRound");
    let mut screen = Screen::of(&sketch);
    ["Blue: Real", "Roll initiative"].into_iter().for_each(|label| screen.press(label));
    gm::type_in(&mut screen, "1");
    (0..2).for_each(|_| screen.end_turn());
    screen.expect(&["Blue: Initiative, 1D20"]);
    gm::type_in(&mut screen, "2");
    screen.expect(&["Round 2"]);
    let seat = screen.battle().order().iter().find(|seat| seat.party == screen.unit("Orc").party);
    assert_eq!(seat.unwrap().roll, Some(2));
}

#[test]
fn fog_hides_units_and_terrain_and_a_move_that_shows_a_hex_stands() {
    let sketch = Sketch::on(&[". . . . . . T . . ."])
        .rules("fog: true, sight: 2")
        .party("Red", "initiator: true, control: Player")
        .red("Ana", (0, 0), r#"speed: 12, actions: ["Hit"]"#)
        .action("Hit", "Damage(1, Physical)", "")
        .blue("Orc", (9, 0), "speed: 0");
    let mut screen = Screen::of(&sketch);
    for column in [6, 9] {
        screen.hover(column, 0);
        screen.expect(&["Unexplored"]);
        let gives_away = |text: &&str| text.contains("hicket") || text.contains("Orc");
        assert_eq!(screen.painted().find(gives_away), None);
    }
    screen.click_hex(3, 0);
    screen.press("Undo");
    assert_eq!(screen.unit("Ana").hex, hex_at(3, 0));
    screen.hover(0, 0);
    screen.expect(&["This is how it was last seen"]);
    screen.click_hex(2, 0);
    screen.press("Undo");
    assert_eq!(screen.unit("Ana").hex, hex_at(3, 0), "that move showed nothing new");

    let record = screen.session().record();
    let sights = |audience| {
        let picture = Host::new(record.clone()).recap(audience, usize::MAX).picture;
        [0, 3, 9].map(|column| picture.sight(hex_at(column, 0)))
    };
    assert_eq!(
        sights(record.terms.players()),
        [Sight::Remembered, Sight::InView, Sight::Unexplored]
    );
    assert_eq!(sights(Audience::Gm), [Sight::InView; 3]);
}
