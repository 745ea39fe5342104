use crate::scenario::{check, parse};

const HERO: &str = "Ember Knight";
const BRUTE: &str = "Mire Brute";

/// The warnings of a fight between "Ann" at the left end of `row` and "Bob" at the right.
/// A row of walls runs below it.
fn warnings(row: &str, ann: &str, party: &str, bob: &str, rest: &str) -> Vec<String> {
    let last = row.len() - 1;
    let walls = "#".repeat(row.len());
    let text = format!(
        r#"(map: ["{row}", "{walls}"], parties: [
            (name: "A", {party} units: [(name: "Ann", sheet: "{ann}", at: (0, 0))]),
            (name: "B", units: [(name: "Bob", sheet: "{BRUTE}", at: ({last}, 0), {bob})]),
        ], {rest})"#
    );
    let found = parse("f.ron", &text, &[]).unwrap().warnings();
    found.iter().map(|warning| warning.cause.clone()).collect()
}

#[track_caller]
pub fn assert_one(found: Vec<String>, words: &str) {
    assert!(matches!(&found[..], [only] if only.contains(words)), "{found:?}");
}

#[track_caller]
pub fn assert_none(found: Vec<String>) {
    assert_eq!(found, [""; 0]);
}

#[test]
fn a_way_that_one_fail_closes_is_named_once() {
    assert_one(
        warnings("...K...", BRUTE, "", "", ""),
        "the only way to \"Ann\" on foot can be lost for good: the barred door at (3, 0) stays \
         shut once \"Break the door\" has ended in a Fail",
    );
    assert_one(warnings("...D...", BRUTE, "", "", "rules: (routine_rolls: true)"), "the door at");
    let lever = r#"placed: [(prop: "lever", at: (1, 1), links: [(4, 0)])]"#;
    assert!(warnings("....G........", HERO, "", "", lever)[0].contains("\"Pull the lever\""));
}

#[test]
fn a_way_that_can_always_be_opened_is_no_warning() {
    assert_none(warnings("...D...", BRUTE, "", "", ""));
    let ram = r#"actions: {"Slam": (timeslots: 1, targets: Hex,
        hit_table: [(9, [Replace("barred door", "rubble")])])}"#;
    assert_none(warnings("...K...", BRUTE, "", "", ram));
    let event = r#"events: [(when: Round(2), then: [At([(3, 0)], [Replace("gate", "rubble")])])]"#;
    assert_none(warnings("...G...", BRUTE, "", "", event));
    let wings = r#"statuses: {"Wings": (flying: true)}"#;
    assert_none(warnings("...G...", BRUTE, "", r#"statuses: [("Wings", 9)]"#, wings));
}

#[test]
fn a_prop_that_nobody_here_can_open_is_a_wall() {
    let found = warnings("....G....", BRUTE, "", "", "");
    assert!(found.len() == 2 && found[0].starts_with("no foe can walk to \"Ann\""), "{found:?}");
}

#[test]
fn a_goal_behind_a_wall_or_a_barred_door_is_named() {
    let found = |row| warnings(row, BRUTE, "objectives: [Reach([(2, 0)])],", "", "");
    assert!(found(".#..").iter().any(|one| one.contains("can walk to the place that it must")));
    assert!(found(".K.#.").iter().any(|one| one.contains("the only way to the place to reach")));
}

#[test]
fn a_unit_that_is_due_after_the_end_is_named() {
    let limit = "rules: (round_limit: 6)";
    assert_one(warnings("..", HERO, "", "arrives: 7", limit), "\"Bob\" never arrives");
    assert_none(warnings("..", HERO, "", "arrives: 6", limit));
    let holding = "objectives: [HoldOut(3)],";
    assert_one(warnings("..", HERO, holding, "arrives: 4", ""), "HoldOut(3) ends the battle");
    assert_none(warnings("..", HERO, holding, "arrives: 3", ""));
}

#[test]
fn an_objective_to_defeat_ones_own_unit_is_named() {
    let found = |name| warnings("..", HERO, &format!("objectives: [Defeat({name:?})],"), "", "");
    assert_one(found("Ann"), "to defeat \"Ann\", who is on the same team");
    assert_none(found("Bob"));
}

fn with_slam(fields: &str, effects: &str) -> Vec<String> {
    let slam = format!(r#""Slam": (timeslots: 1, {fields} hit_table: [(5, [{effects}])])"#);
    warnings("..", BRUTE, "", "", &format!("actions: {{{slam}}}"))
}

#[test]
fn an_action_that_is_aimed_at_the_wrong_side_is_named() {
    let harms = "\"Slam\" can harm only allies";
    assert_one(with_slam("targets: Own, area: Burst(1),", "Damage(4, Physical)"), harms);
    assert_one(with_slam("targets: Own, area: Cone,", r#"Status("Slowed", 1), Push(1)"#), harms);
    assert_one(with_slam("targets: Ally,", "Damage(4, Physical)"), harms);
    assert_one(with_slam("", "Heal(4)"), "\"Slam\" can heal only foes");
    assert_none(with_slam("targets: Own,", r#"Damage(2, Physical), Status("Inspired", 2)"#));
    assert_none(with_slam("targets: Hex, range: 0, area: Burst(1),", "Damage(4, Physical)"));
}

#[test]
fn delays_past_the_limit_are_named() {
    let found = with_slam(&format!("delays: [{}],", "[Any],".repeat(101)), "Push(1)");
    assert_one(found, "only the first 100 delays of \"Slam\" are played");
}

#[test]
fn negative_damage_and_healing_are_named() {
    let regrowth = r#"statuses: {"Regrowth": (damage: (-2, Physical))}"#;
    assert_one(
        warnings("..", HERO, "", r#"statuses: [("Regrowth", 2)]"#, regrowth),
        "the damage of \"Regrowth\" is -2, which counts as 0",
    );
    let spring = r#"terrain: {"spring": (symbol: "S", damage: ("-1D4", Wava))}"#;
    assert_one(warnings(".S.", HERO, "", "", spring), "the damage of \"spring\" is -1D4");
    assert_one(with_slam("targets: Ally,", r#"Heal("1-6")"#), "the healing of \"Slam\" is -5");
    assert_none(with_slam("", r#"Damage("1D4-2", Physical), Damage(0, Ivris)"#));
}

#[test]
fn a_library_alone_is_warned_of_a_phase_with_no_attack_at_its_place() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("f.ron");
    let text = r#"(sheets: {"King": (turn: Timeslots(2), hp: 9, speed: 1, actions: ["Slam"], phases: [
        (below: "1/4", name: "Spent", actions: []),
        (below: "1/2", timeslots: 3),
    ])})"#;
    std::fs::write(&file, text).unwrap();
    let found = check(&file, &[]).unwrap().warnings.unwrap().to_string();
    let expected = r#"f.ron:2:48: warning: "King" has no attack in the phase "Spent""#;
    assert!(found.contains(expected), "{found}");
}

#[test]
fn the_built_in_library_has_no_warning() {
    let encounter = crate::scenario::load("powder-yard".as_ref(), &[]).unwrap();
    let whole = encounter.with_every_sheet(None).unwrap();
    let source = &whole.source;
    let found = super::entries::find(&whole.setup.content, &source.document, &source.origins);
    assert_none(found.into_iter().map(|warning| warning.cause).collect());
}
