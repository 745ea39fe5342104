//! No report misleads, in any of its forms.

use std::fs;

use serde_json::{Value, json};

use crate::{failure, json, stdout};

const WELL: &str = "faults/overwrite.ron";

fn words(line: &str) -> Vec<&str> {
    line.split(' ').collect()
}

fn number(value: &Value) -> f64 {
    value.as_f64().unwrap()
}

/// A command's report as text, CSV and HTML.
fn forms(line: &str) -> [String; 3] {
    let folder = tempfile::tempdir().unwrap();
    let [csv, html] = ["a.csv", "a.html"].map(|name| folder.path().join(name));
    let exports = ["--csv", csv.to_str().unwrap(), "--html", html.to_str().unwrap()];
    let text = stdout(&[&words(line)[..], &exports].concat());
    [text, fs::read_to_string(csv).unwrap(), fs::read_to_string(html).unwrap()]
}

#[test]
fn every_report_says_what_was_tested() {
    let folder = tempfile::tempdir().unwrap();
    let [preset, tuned] =
        ["grim.ron", "tuned.ron"].map(|name| folder.path().join(name).to_str().unwrap().to_owned());
    fs::write(&preset, "(crit: Double)").unwrap();
    let flags = format!(
        "{WELL} --battles 20 --seed 987654321 --ai foes=greedy --rules {preset} --set rules.COVER=3"
    );
    let balance = format!("balance --win-rate 1 --out {tuned}");
    for command in ["sim", "compare", "sweep --vary rules.round_limit=30,40", &balance] {
        let line = format!("{command} {flags}");
        let settings = &json(&words(&line))["settings"];
        assert_eq!(settings["release"], env!("CARGO_PKG_VERSION"));
        assert_eq!(
            (&settings["set"], &settings["rules"]),
            (&json!(["rules.COVER=3"]), &json!(preset))
        );
        assert_eq!(settings["ai"], json!({"Heroes": "tactical", "Foes": "greedy"}));
        let all =
            if command == balance { vec![stdout(&words(&line))] } else { forms(&line).into() };
        for form in all {
            let [set, preset] = match form.starts_with("<!doctype html>") {
                true => ["Cover penalty = 3", "Crits = Double"],
                false => ["rules.COVER=3", "crit=Double"],
            };
            let facts = ["987654321", set, "grim.ron", preset, "greedy for Foes"];
            for fact in facts.into_iter().chain([env!("CARGO_PKG_VERSION")]) {
                assert!(form.contains(fact), "{command} lacks {fact}: {form}");
            }
        }
    }
    assert_eq!(json(&["sim", WELL, "--battles", "1"])["settings"]["rules"], Value::Null);
}

#[test]
fn every_command_gives_checks_warnings_and_each_change_that_does_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let batch = "--battles 2";
    let balance = format!("balance {batch} --win-rate 0 --out {}/a.ron", folder.path().display());
    for command in [
        "check",
        "run",
        "odds attack --attacker Ada --action x --target Ada",
        &format!("sim {batch}"),
        &format!("compare {batch}"),
        &format!("sweep {batch} --vary rules.crit=Plain,Double"),
        &balance,
    ] {
        let flags = "--set rules.cover=2 --set rules.round_limit=5 --set sheets.*.speed=4";
        let (_, said) = failure(&words(&format!("{command} faults/never-arrives.ron {flags}")));
        assert!(
            said.contains("never-arrives.ron:") && said.contains("warning: "),
            "{command}: {said}"
        );
        assert!(said.contains("nothing that this battle uses: rules.cover=2"), "{command}: {said}");
        assert!(!said.contains("uses: rules.round_limit"), "{command}: {said}");
    }
}

#[test]
fn draws_are_named_with_their_cause_and_never_rated() {
    for (case, cause) in [
        ("never-arrives", "before a reinforcement had arrived"),
        ("barred-door", "nobody can reach a foe"),
        ("stalemate", "nobody can reach a foe"),
    ] {
        let line = format!("sim faults/{case}.ron --battles 100 --seed 1");
        let report = json(&words(&line));
        assert_eq!(report["headline"]["difficulty"], "Undecided");
        assert!(report["caveats"][0].as_str().unwrap().contains(cause), "{}", report["caveats"]);
        assert_eq!(report["stalemates"] == report["draws"], case != "never-arrives");
        for form in forms(&line) {
            assert!(form.contains(cause) && form.contains("% to draw"), "{form}");
        }
    }
}

#[test]
fn sim_and_odds_give_one_hit_rate() {
    let case = "faults/two-hit-rates.ron";
    let unit = ["--attacker", "Bone Archer", "--action", "Loose", "--target", "Dummy"];
    let exact = number(&json(&[&["odds", "attack", case][..], &unit].concat())["hit"]);
    let report = json(&["sim", case, "--battles", "60", "--seed", "1"]);
    let actions = report["actions"].as_array().unwrap();
    let loose = actions.iter().find(|action| action["name"] == "Loose").unwrap();
    assert!((exact - 0.45).abs() < 1e-9 && (number(&loose["hit_rate"]) - exact).abs() < 0.03);
}

#[test]
fn burning_counts_for_the_unit_and_the_action_that_lit_it() {
    let report = json(&words("sim faults/damage-credit.ron --battles 50 --seed 1"));
    assert_eq!(report["units"][0]["dealt"], 6.0);
    assert_eq!(report["units"][1]["downed_by"], "Burning, by Kindle from Ada");
    let kindle = &report["actions"][0];
    assert!((number(&kindle["uses"]) * number(&kindle["yields"]) - 6.0).abs() < 1e-9);
}

#[test]
fn compare_pairs_renamed_parties_and_plays_them_alike() {
    let line = format!("compare {WELL} faults/compare-pairs.ron --battles 100 --ai Foes=random");
    let report = json(&words(&line));
    assert!(number(&report["difference"][0]["win_rate"]).abs() < 0.05);
    assert_eq!(
        report["variant"]["settings"]["ai"],
        json!({"Swamp": "random", "Wardens": "tactical"})
    );
    for form in forms(&line) {
        assert!(form.contains("The change: faults/compare-pairs.ron (Well, second draft)"));
        assert!(form.contains("Heroes (Wardens in the variant): "), "{form}");
    }
}

#[test]
fn a_sweep_follows_wounds_and_puts_its_conclusion_first() {
    let vary = "sheets.Mire Brute.hp=10..50:20";
    let text = stdout(&["sweep", "faults/lower-max-hp.ron", "--vary", vary, "--battles", "50"]);
    assert!(text.lines().nth(1).unwrap().starts_with("Win rate of Heroes: from "), "{text}");
    assert!(text.contains("At 50: Limper is wounded, and still starts with 20 HP"), "{text}");
}

#[test]
fn balance_reaches_what_can_be_reached_and_never_by_draws() {
    let folder = tempfile::tempdir().unwrap();
    let out = folder.path().join("a.ron").to_str().unwrap().to_owned();
    let balance = |case: &str| {
        format!(
            "balance faults/{case}.ron --win-rate 0.5 --battles 200 --seed 1 --force --out {out}"
        )
    };
    stdout(&words(&balance("balance-gives-up")));
    let tuned = json(&["sim", &out, "--battles", "2000", "--seed", "2"]);
    assert!((number(&tuned["parties"][0]["win_rate"]) - 0.5).abs() < 0.05);
    let (status, said) = failure(&words(&balance("draws-as-defeats")));
    assert!(status == Some(1) && said.contains("draws, which are no difficulty"), "{said}");
    let (status, said) = failure(&words(&format!("{} --sheet Nwet", balance("balance-gives-up"))));
    assert!(status == Some(1) && said.contains("did you mean \"Newt\""), "{said}");
}

#[test]
fn a_spreadsheet_reads_the_csv_as_utf_8_and_its_seeds_as_text() {
    let [_, csv, _] = forms(&format!("sim {WELL} --battles 20 --seed 18446744073709551615"));
    assert!(csv.starts_with("\u{feff}table,name,measure,value\n"));
    assert!(csv.contains(",Seed,'18446744073709551615\n"));
    assert_eq!(csv.matches(",Seed,").count(), csv.matches(",Seed,'").count());
}

/// The battle can't end by itself in hours, so only the interruption ends the command.
#[cfg(target_os = "linux")]
#[test]
fn ctrl_c_stops_a_long_battle_and_the_report_says_so() {
    use std::process::{Command, Stdio};

    let folder = tempfile::tempdir().unwrap();
    let out = folder.path().join("a.ron");
    let flags =
        "benchmark.ron --ai *=planner --set rules.round_limit=1000 --set sheets.*.hp=100000";
    let balance = format!("balance --win-rate 0.5 --out {}", out.display());
    for command in ["sim", "compare", "sweep --vary rules.cover=1,2", &balance] {
        let mut run = crate::fluxhex(&words(&format!("{command} {flags}")));
        let child = run.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        // The second thread is the one that waits for Ctrl+C.
        while fs::read_dir(format!("/proc/{}/task", child.id())).unwrap().count() < 3 {
            std::thread::yield_now();
        }
        let kill = format!("kill -INT {}", child.id());
        assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
        let text = String::from_utf8(child.wait_with_output().unwrap().stdout).unwrap();
        assert!(text.lines().nth(1).unwrap().starts_with("Interrupted: "), "{command}: {text}");
    }
    assert!(!out.exists());
}
