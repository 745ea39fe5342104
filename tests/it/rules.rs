//! Corners of the rules, through the real binary.

use serde_json::{Value, json};

use crate::{json, stdout};

fn odds(case: &str, [attacker, action, target]: [&str; 3]) -> Value {
    let file = format!("faults/{case}.ron");
    json(&["odds", "attack", &file, "--attacker", attacker, "--action", action, "--target", target])
}

fn is_near(found: &Value, expected: f64) -> bool {
    (found.as_f64().unwrap() - expected).abs() < 1e-9
}

#[test]
fn a_maximum_crit_leaves_subtracted_dice_out() {
    let odds = odds("crit-with-minus", ["Sprite", "Pin", "Post"]);
    assert!(is_near(&odds["damage"]["5"], 0.05) && odds["damage"]["6"].is_null(), "{odds}");
}

#[test]
fn fractured_lands_sums_every_modifier() {
    assert!(is_near(&odds("fractured-sum", ["Scout", "Shot", "Post"])["hit"], 0.65));
}

#[test]
fn an_area_for_allies_has_no_odds_on_a_foe() {
    let odds = odds("harms-only-allies", ["Monk", "Whirl", "Post"]);
    assert_eq!((&odds["hit"], &odds["damage"]), (&json!(0.0), &json!({"0": 1.0})));
}

#[test]
fn a_summoned_unit_has_its_own_name_from_its_first_line() {
    let log = stdout(&["run", "faults/summon-name.ron", "--seed", "1"]);
    assert!(
        log.contains("Pup 2 appears at") && !log.contains("Pup 1 uses Nibble on Pup 1"),
        "{log}"
    );
}

#[test]
fn huge_dice_are_played_and_their_odds_are_marked_as_an_estimate() {
    assert!(stdout(&["run", "faults/huge-dice.ron", "--seed", "1"]).contains("Victory"));
    let odds = odds("huge-dice", ["X", "A0", "Mire Brute"]);
    assert!(
        odds["exact"] == false && odds["knockout"].as_f64() > Some(0.85),
        "{}",
        odds["knockout"]
    );
}

#[test]
fn a_stalemate_ends_in_its_first_round() {
    let log = stdout(&["run", "faults/stalemate.ron", "--seed", "1"]);
    assert!(log.contains("A draw in round 1: nobody can reach a foe"), "{log}");
}
