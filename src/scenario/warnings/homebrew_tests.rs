use super::tests::{assert_none, assert_one};
use crate::{scenario::parse, testing::HOMEBREW};

fn warnings(text: &str) -> Vec<String> {
    let encounter = parse("f.ron", text, &[]).unwrap_or_else(|error| panic!("{error}"));
    encounter.warnings().iter().map(|warning| warning.cause.clone()).collect()
}

#[track_caller]
fn edited(from: &str, to: &str) -> Vec<String> {
    assert!(HOMEBREW.contains(from), "{from}");
    warnings(&HOMEBREW.replacen(from, to, 1))
}

/// Two brutes with `between` between them. Ann's sheet has `own` too, and she has a goal behind Bob.
fn apart(between: char, own: &str, rest: &str) -> Vec<String> {
    let sheet = r#"turn: Timeslots(2), hp: 9, speed: 3"#;
    let actions = if own.starts_with("actions") { "" } else { r#"actions: ["Slam"],"# };
    warnings(&format!(
        r#"(map: ["..{between}{between}.."], rules: (improvise: false), parties: [
            (name: "A", objectives: [Reach([(5, 0)])], units: [(name: "Ann", sheet: "A", at: (0, 0))]),
            (name: "B", units: [(name: "Bob", sheet: "B", at: (4, 0))]),
        ], sheets: {{"A": ({sheet}, {actions} {own}), "B": ({sheet}, actions: ["Slam"])}}, {rest})"#
    ))
}

#[test]
fn what_only_homebrew_uses_or_reaches_is_not_warned_of() {
    assert_none(warnings(HOMEBREW));
}

#[test]
fn a_chasm_parts_nobody_from_one_who_flies_or_teleports() {
    let wings = r#"statuses: {"Wings": (flying: true)},"#;
    assert_eq!(apart('_', "", "").len(), 3);
    assert_none(apart('_', r#"traits: ["Wings"]"#, wings));
    assert_none(apart('_', r#"phases: [(below: 1, traits: ["Wings"])]"#, wings));
    assert_eq!(apart('#', r#"traits: ["Wings"]"#, wings).len(), 3);
    let gift = r#"events: [(when: Round(2), then: [On("Ann", [Status("Wings", 3)])])]"#;
    assert_none(apart('_', "", &format!("{wings} {gift}")));
    let blink = r#"actions: {"Blink": (timeslots: 1, automatic: true, targets: Hex, range: 4, moves: Teleport)}"#;
    assert_none(apart('_', r#"actions: ["Slam", "Blink"]"#, blink));
}

#[test]
fn a_wall_that_an_event_a_trigger_or_a_blow_opens_is_no_obstacle() {
    let opening = r#"Replace("wall", "ground")"#;
    assert_none(apart(
        '#',
        "",
        &format!("events: [(when: Round(2), then: [At([(2, 0), (3, 0)], [{opening}])])]"),
    ));
    let digs = format!(
        r#"statuses: {{"Digs": (triggers: [(when: TurnEnds, then: [(Burst(1), [{opening}])])])}}"#
    );
    assert_none(apart('#', r#"traits: ["Digs"]"#, &digs));
    assert_none(apart('X', "", r#"props: {"fence": (symbol: "X", impassable: true, hp: 4)}"#));
}

#[test]
fn granted_actions_count_as_attacks_and_gained_timeslots_as_funds() {
    let disarmed = r#"phases: [(below: "1/2", actions: [], traits: ["Fangs"])]"#;
    assert_one(apart('.', disarmed, r#"statuses: {"Fangs": (speed: 1)}"#), "has no attack");
    assert_none(apart('.', disarmed, r#"statuses: {"Fangs": (grants: ["Slam"])}"#));
    let heave = r#"actions: {"Heave": (timeslots: 3, hit_table: [(9, [Push(1)])])}"#;
    assert_one(apart('.', r#"actions: ["Heave"]"#, heave), "can never use");
    let eager =
        r#"statuses: {"Eager": (triggers: [(when: TurnStarts, then: [(Actor, [Gain(Any)])])])}"#;
    assert_none(apart(
        '.',
        r#"actions: ["Heave"], traits: ["Eager"]"#,
        &format!("{heave}, {eager}"),
    ));
}

#[test]
fn homebrew_that_can_never_do_what_it_says_is_named() {
    let cases = [
        (
            r#"["Sting"]"#,
            r#"["Sting", "Parry"]"#,
            "\"Bat\" is an enemy, so it never gets \"Parry\" from \"Fanged\"",
        ),
        ("reactions: 2", "reactions: 0", "has 0 reactions, so it never reacts with \"Riposte\""),
        (r#""Sting": ("#, r#""Sting": (extra: (1, [Push(1)]), "#, "only a hero can pay extra dice"),
        ("stacks: 5", r#"aura: (Foes, 1, "Banner")"#, "\"Banner\" gives no aura of its own"),
        ("Round(30)", "Round(51)", "\"Round 51\" never happens: the round limit is 50"),
        (
            "touches: Foes",
            "touches: Allies",
            "\"Dread\" can harm only allies, as it has touches: Allies",
        ),
        ("targets: Ally", "targets: Foe", "\"Ward\" can help only foes"),
        ("Heal(5)", "Damage(-5, Physical)", "the damage of \"Undying\" is -5"),
        ("Damage(1, Fenil)", "If(Chance(1), [Heal(-2)])", "the healing of \"Tremor\" is -2"),
    ];
    for (from, to, words) in cases {
        assert_one(edited(from, to), words);
    }
}

#[test]
fn the_events_of_an_included_file_are_not_lost_in_silence() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("f.ron");
    std::fs::write(folder.path().join("lib.ron"), "(events: [(when: Round(1), then: [Draw])])")
        .unwrap();
    std::fs::write(&file, HOMEBREW.replace("    map:", "include: [\"lib.ron\"], map:")).unwrap();
    let warnings = crate::scenario::load(&file, &[]).unwrap().warnings().to_string();
    assert!(warnings.contains("lib.ron are not included"), "{warnings}");
}
