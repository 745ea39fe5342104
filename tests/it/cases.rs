//! Cases whose answers were worked out from the rulebook, apart from the product.

use serde_json::Value;

use crate::json;

fn lines(text: &str) -> impl Iterator<Item = Value> {
    text.lines().map(|line| serde_json::from_str(line).unwrap())
}

fn assert_near(found: &Value, expected: &Value, within: f64, case: &str) {
    match (found, expected) {
        // A value that one side leaves out has chance 0.
        (Value::Object(ours), Value::Object(theirs)) => {
            for key in ours.keys().chain(theirs.keys()) {
                assert_near(&found[key], &expected[key], within, &format!("{case}, {key}"));
            }
        }
        (Value::Bool(_), _) | (_, Value::Bool(_)) => assert_eq!(found, expected, "{case}"),
        _ => {
            let gap = found.as_f64().unwrap_or(0.0) - expected.as_f64().unwrap_or(0.0);
            assert!(gap.abs() <= within, "{case}: {found}, not {expected}");
        }
    }
}

fn check_odds(cases: &str) {
    assert!(!cases.is_empty());
    for case in lines(cases) {
        let args: Vec<_> =
            case["args"].as_array().unwrap().iter().map(|arg| arg.as_str().unwrap()).collect();
        let found = json(&args);
        for (key, expected) in case["expect"].as_object().unwrap() {
            assert!(!found[key].is_null(), "{args:?} has no {key}");
            assert_near(&found[key], expected, 1e-9, &format!("{args:?}, {key}"));
        }
    }
}

#[test]
fn attack_odds_are_exact() {
    check_odds(include_str!("../cases/attacks.jsonl"));
}

#[test]
fn dice_odds_are_exact() {
    check_odds(include_str!("../cases/dice.jsonl"));
}

#[test]
fn duels_end_as_often_as_they_should() {
    for case in lines(include_str!("../cases/duels.jsonl")) {
        let scenario = case["scenario"].as_str().unwrap();
        let report = json(&["sim", scenario, "--battles", "40000", "--seed", "1"]);
        for (party, rate) in case["win_rates"].as_array().unwrap().iter().enumerate() {
            assert_near(&report["parties"][party]["win_rate"], rate, 0.015, scenario);
        }
        let draw_rate = report["draws"].as_f64().unwrap() / 40_000.0;
        assert_near(&draw_rate.into(), &case["draw_rate"], 0.015, scenario);
        assert_near(&report["mean_rounds"], &case["mean_rounds"], 0.06, scenario);
    }
}

/// `greedy` is the yardstick for the other levels, so these figures of the first release never change.
#[test]
fn greedy_plays_as_it_always_has() {
    for case in lines(include_str!("../cases/greedy.jsonl")) {
        let file = case["file"].as_str().unwrap();
        let found = json(&["sim", file, "--ai", "*=greedy", "--battles", "6", "--seed", "1"]);
        let wins: Value =
            found["parties"].as_array().unwrap().iter().map(|it| it["wins"].clone()).collect();
        assert_eq!([&wins, &found["unit_turns"]], [&case["wins"], &case["unit_turns"]], "{file}");
    }
}
