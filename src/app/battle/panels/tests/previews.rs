//! What the window foresees of a path, an attack and a deed.

use super::*;

const TRAITS: &str = r#"statuses: {
    "Thorns": (triggers: [(when: IsHit, within: 1, then: [(Target, [Damage(2, Physical)])])]),
    "Snaring": (triggers: [(when: FoeLeaves, react: "Snare")]),
    "Banner": (aura: (Allies, 1, "Inspired")),
}"#;

/// Ana is beside the Guard, whose Snare stops her 55% of the time, and can walk to the Briar.
fn gauntlet(rules: &str) -> Sketch {
    Sketch::on(&[". . . . . . .", " # # # # . # #"])
        .party("Red", "initiator: true, control: Player")
        .red("Ana", (1, 0), r#"turn: Focus(4), speed: 9, actions: ["Stab"]"#)
        .blue("Guard", (0, 0), r#"traits: ["Snaring"]"#)
        .blue("Briar", (5, 0), r#"traits: ["Thorns"]"#)
        .action("Stab", "Damage(10, Physical)", "")
        .action("Snare", r#"Damage(4, Physical), Status("Rooted", 1)"#, "")
        .with(TRAITS)
        .rules(rules)
}

#[test]
fn a_path_shows_what_it_provokes_what_it_costs_and_its_chance_to_arrive() {
    let mut screen = Screen::of(&gauntlet(""));
    screen.hover(3, 0);
    screen.expect(&["45% to arrive", "Guard reacts with Snare: 100%", "Ana: −2.2 HP"]);
    assert!(screen.paints("Provokes Guard · −2.2 HP · 45% to arrive"));
}

#[test]
fn an_attack_counts_the_way_there_and_shows_what_it_sets_off() {
    let mut screen = Screen::of(&gauntlet(""));
    screen.hover(5, 0);
    // She gets there 45% of the time, and hits 55% of those.
    screen.expect(&["25% to hit", "45% to get that far", "Briar's Thorns: 25%", "Ana: −2.7 HP"]);
    assert!(!screen.says("≈"));
}

#[test]
fn an_attack_counts_the_aura_at_the_end_of_its_walk() {
    let mut screen = Screen::of(&gauntlet("").red("Flag", (4, 1), r#"traits: ["Banner"]"#));
    screen.hover(5, 0);
    screen.expect(&["29% to hit", "D20 + 2 Inspired"]);
}

#[test]
fn hidden_traits_stay_hidden() {
    let mut screen = Screen::of(&gauntlet("enemy_stats: Hidden"));
    for column in [3, 5] {
        screen.hover(column, 0);
        for secret in ["Snare", "Thorns", "45%", "25%", "Provokes"] {
            assert!(!screen.says(secret) && !screen.paints(secret), "{secret}");
        }
    }
}

#[test]
fn an_event_that_is_not_foretold_shows_in_the_gms_previews_alone() {
    for (control, is_shown) in [("Ai", false), ("Gm", true)] {
        let sketch = skirmish(&OPEN, "").party("Blue", &format!("control: {control}")).with(
            r#"events: [(name: "Pit", when: Enters("Red", [(1, 0)]),
                then: [On("Ana", [Damage(7, Physical)])])]"#,
        );
        let mut screen = Screen::of(&sketch);
        if is_shown {
            screen.press("Roll initiative");
        }
        screen.hover(1, 0);
        assert_eq!([screen.says("Pit"), screen.says("−7.0 HP")], [is_shown; 2]);
    }
}

#[test]
fn the_odds_with_a_hero_point_are_shown_beside_those_without() {
    let sketch = skirmish(&OPEN, "").rules("dice: FantasyCrux");
    let sheet = r#"turn: Focus(4), skills: {"Body": 50}, actions: ["Blade"]"#;
    let mut screen = Screen::of(&sketch.red("Cy", (3, 0), sheet));
    screen.press("Cy");
    screen.hover(4, 0);
    screen.expect(&["50% to hit", "With a Hero Point: 75% hit"]);
}

#[test]
fn what_is_sampled_is_marked_in_the_panel_and_on_the_board() {
    let sketch = skirmish(&OPEN, "hp: 9000").red("Cy", (3, 0), r#"actions: ["Storm"]"#);
    let storm = r#"Damage("40D1000", Ivris), Damage("40D1000", Wava), Damage("40D999", Fenil)"#;
    let mut screen = Screen::of(&sketch.action("Storm", storm, ""));
    screen.press("Cy");
    screen.hover(4, 0);
    screen.expect(&["≈ marks an estimate"]);
    assert!(screen.says("≈5") && screen.paints("≈5") && !screen.says("Fumble ≈"));
}

#[test]
fn a_deed_has_the_whole_odds_of_an_attack_and_those_of_a_push() {
    let sketch = Sketch::on(&[". P . . ."])
        .with("environment: [(effect: Forced(Fenil, 4))]")
        .party("Red", "initiator: true, control: Player")
        .red("Ana", (0, 0), "turn: Focus(4)")
        .blue("Orc", (2, 0), "hp: 3");
    let mut screen = Screen::of(&sketch);
    screen.click_hex(1, 0);
    screen.press("Topple");
    screen.expect(&[
        "30% to succeed",
        "Orc: 30% hit",
        "dmg · 30% out",
        "With a push: 50% to succeed",
    ]);
}
