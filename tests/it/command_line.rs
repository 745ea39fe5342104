//! Commands, flags, exit statuses and files on disk.

use std::{fs, process::Stdio};

use crate::{failure, fluxhex, json, stdout};

const SAMPLE: &str = "../samples/scenario-v1.ron";

#[test]
fn every_listed_scenario_checks_and_plays_to_an_end() {
    let list = stdout(&["list"]);
    assert!(list.lines().count() >= 3);
    for name in list.lines().map(|line| line.split(' ').next().unwrap()).chain([SAMPLE]) {
        assert_eq!(stdout(&["check", name]), format!("{name}: ok\n"));
        let log = stdout(&["run", name, "--seed", "3"]);
        assert!(log.lines().last().unwrap().contains(" in round "), "{log}");
    }
}

#[test]
fn a_drawn_seed_is_printed_and_repeats_the_battle() {
    let log = stdout(&["run", "toll-bridge"]);
    let seed = log.lines().next().unwrap().rsplit(' ').next().unwrap();
    assert_eq!(stdout(&["run", "toll-bridge", "--seed", seed]), log);
}

#[test]
fn sim_gives_the_same_bytes_on_any_number_of_threads() {
    let on =
        |threads| stdout(&["sim", SAMPLE, "--battles", "60", "--seed", "5", "--threads", threads]);
    assert_eq!(on("1"), on("3"));
}

#[test]
fn sim_reports_every_party_in_the_files_order_and_allies_share_their_wins() {
    let report = json(&["sim", SAMPLE, "--battles", "50", "--seed", "2"]);
    let parties = report["parties"].as_array().unwrap();
    let names: Vec<_> = parties.iter().map(|party| party["name"].as_str().unwrap()).collect();
    assert_eq!(names, ["Wardens", "Watch", "Mire", "Wolves"]);
    assert_eq!(parties[0]["wins"], parties[1]["wins"]);
    let wins: u64 = parties[1..].iter().map(|party| party["wins"].as_u64().unwrap()).sum();
    assert_eq!((wins + report["draws"].as_u64().unwrap(), &report["seed"]), (50, &2.into()));
}

#[test]
fn set_changes_the_odds() {
    let attack = [
        "odds",
        "attack",
        "toll-bridge",
        "--attacker",
        "kara",
        "--action",
        "Cinder Blade",
        "--target",
        "Brute",
    ];
    let per_mille = |args: &[&str]| (json(args)["hit"].as_f64().unwrap() * 1000.0).round();
    assert_eq!(per_mille(&attack), 850.0);
    assert_eq!(per_mille(&[&attack[..], &["--set", "sheets.*.evade=10"]].concat()), 425.0);
    assert!(stdout(&attack).contains("out of range"));
}

#[test]
fn bad_input_exits_with_one_and_wrong_usage_with_two() {
    let (status, message) = failure(&["run", "tol-bridge"]);
    assert_eq!(status, Some(1));
    assert!(message.contains("did you mean \"toll-bridge\"?"), "{message}");
    assert_eq!(failure(&["check", "."]).0, Some(1));
    assert_eq!(
        failure(&["odds", "attack", SAMPLE, "--attacker", "X", "--action", "Y", "--target", "Z"]).0,
        Some(1)
    );
    assert_eq!(failure(&["sim", SAMPLE, "--battles", "0"]).0, Some(2));
    assert_eq!(failure(&["run", SAMPLE, "--set", "nonsense"]).0, Some(2));
}

#[test]
fn a_closed_pipe_is_no_panic() {
    let mut child = fluxhex(&["run", "ford-at-dusk"])
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    drop(child.stdout.take());
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr.len()), (Some(0), 0));
}

#[test]
fn other_encodings_read_the_same_or_are_named() {
    let text = include_str!("../samples/scenario-v1.ron").replace("Kara", "Zoë");
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("fight.ron");
    let run = ["run", file.to_str().unwrap(), "--seed", "1"];
    fs::write(&file, &text).unwrap();
    let clean = stdout(&run);
    let marked = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    for bytes in
        [marked.clone().into_bytes(), marked.encode_utf16().flat_map(u16::to_le_bytes).collect()]
    {
        fs::write(&file, bytes).unwrap();
        assert_eq!(stdout(&run), clean);
    }
    fs::write(&file, text.chars().map(|c| c as u8).collect::<Vec<_>>()).unwrap();
    let (status, message) = failure(&run);
    assert_eq!(status, Some(1));
    assert!(message.contains("fight.ron:35:23: this file's encoding"), "{message}");
}

#[cfg(all(feature = "gui", target_os = "linux"))]
#[test]
fn with_no_display_it_says_so() {
    let (status, message) = failure(&["play", "toll-bridge"]);
    assert_eq!(status, Some(1));
    assert!(message.contains("no display"), "{message}");
}

#[test]
fn the_manuals_first_scenario_is_valid() {
    let page = include_str!("../../docs/scenarios.md");
    let example = page.split("```").nth(1).unwrap().trim_start_matches("ron");
    assert_eq!(fluxhex::Scenario::from_ron(example).unwrap().name(), "Trouble at the Well");
}

#[test]
fn a_roll_repeats_with_its_seed_and_a_wrong_expression_is_pointed_at() {
    assert_eq!(
        stdout(&["roll", "-1d1+3D1 + 2", "--seed", "1"]),
        "− 1D1 [1] + 3D1 [1, 1, 1] + 2 = 4\n"
    );
    assert_eq!(stdout(&["roll", "9D20", "--seed", "4"]), stdout(&["roll", "9d20", "--seed", "4"]));
    let (status, message) = failure(&["odds", "dice", "2D6+1D1001"]);
    assert_eq!(status, Some(1));
    assert!(message.ends_with("at character 7\n  2D6+1D1001\n        ^\n"), "{message}");
    assert!(stdout(&["odds", "dice", "100D1000"]).contains("mean 50050"));
}

#[test]
fn a_flag_of_another_dice_system_is_wrong_usage() {
    for flags in ["crux --skill 50 --push", "crux --skill 101", "fractured", "fluxterra --bonus 1"]
    {
        let args: Vec<_> =
            ["odds", "check", "--system"].into_iter().chain(flags.split(' ')).collect();
        assert_eq!(failure(&args).0, Some(2), "{flags}");
    }
}

#[test]
fn a_preset_sets_switches_and_set_has_the_last_word() {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, r#"(name: "Grim", rules: (dice: FantasyCrux))"#).unwrap();
    let run = ["run", "toll-bridge", "--seed", "1", "--rules", file.path().to_str().unwrap()];
    assert!(stdout(&run).contains("D100"));
    assert!(!stdout(&[&run[..], &["--set", "rules.dice=Fluxterra"]].concat()).contains("D100"));
}

#[test]
fn compare_sweep_and_balance_work_on_files_and_folders() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name).to_str().unwrap().to_owned();
    let small = ["--battles", "300", "--seed", "1"];
    let tuned = json(
        &[
            &[
                "balance",
                "benchmark.ron",
                "--party",
                "heroes",
                "--win-rate",
                "0.7",
                "--out",
                &path("tuned.ron"),
            ][..],
            &small,
        ]
        .concat(),
    );
    assert!((tuned["after"].as_f64().unwrap() - 0.7).abs() <= 0.04);
    let compared = json(&[&["compare", "benchmark.ron", &path("tuned.ron")][..], &small].concat());
    assert!(
        compared["difference"][0]["interval"][1].as_f64().unwrap() < 0.0
            && compared["variant"]["battles"] == 300
    );

    fs::write(path("library.ron"), r#"(gear: {"Hat": ()})"#).unwrap();
    let sweep = [
        "sweep",
        &path(""),
        "--vary",
        "rules.timeslot_bonus=0,2",
        "--battles",
        "20",
        "--csv",
        &path("sweep.csv"),
    ];
    assert_eq!(json(&sweep)["overall"]["points"][1]["battles"], 20);
    assert!(fs::read_to_string(path("sweep.csv")).unwrap().contains("Win rate"));
    assert!(
        stdout(&["compare", "--all", "--set", "rules.round_limit=40", "--battles", "3"])
            .contains("within the noise")
    );
    assert_eq!(failure(&["sim", "benchmark.ron", "--ai", "Nobody=random"]).0, Some(1));
}

#[test]
fn a_change_that_does_nothing_or_fits_no_scenario_is_pointed_out() {
    for (args, message) in [
        (["sim", "toll-bridge", "--set", "sheets.Kiln Tyrant.hp=5"], "--set changes nothing"),
        (
            ["sweep", "toll-bridge", "--vary", "sheets.Kiln Tyrant.hp=1..2"],
            "--vary changes nothing",
        ),
        (["compare", "--all", "--set", "parties.0.units.Nobody.hp=1"], "--set parties"),
    ] {
        let (_, said) = failure(&[&args[..], &["--battles", "1"]].concat());
        assert!(said.starts_with(message), "{said}");
    }
}

#[test]
fn sim_takes_every_scenario_and_names_those_that_it_leaves_out() {
    let all = json(&["sim", "--all", "--battles", "2", "--seed", "1"]);
    let scenarios = all["scenarios"].as_array().unwrap();
    let mut alone = json(&["sim", "toll-bridge", "--battles", "2", "--seed", "1"]);
    alone["name"] = "Toll Bridge".into();
    assert_eq!((scenarios.len(), &scenarios[0]), (stdout(&["list"]).lines().count(), &alone));

    let some = json(&["sim", "--all", "--battles", "2", "--set", "parties.*.units.Kara.count=2"]);
    let [kept, left_out] = ["scenarios", "left_out"].map(|key| some[key].as_array().unwrap().len());
    assert!(kept > 0 && left_out > 0 && kept + left_out == scenarios.len());
    assert_eq!(some["overall"]["battles"], 2 * kept);
}

#[test]
fn a_sweep_takes_two_values_and_no_more() {
    let sweep = ["sweep", "toll-bridge", "--battles", "2", "--vary", "heroes.*.speed+=0..2"];
    let grid = [&sweep[..], &["--vary", "enemies.*.hp*=1,1.5"]].concat();
    assert_eq!(json(&grid)["scenarios"][0]["points"][5]["values"], serde_json::json!(["2", "1.5"]));
    assert!(stdout(&grid).contains("Down: heroes.*.speed plus. Across: enemies.*.hp times."));
    assert_eq!(failure(&[&grid[..], &["--vary", "rules.cover=1,2"]].concat()).0, Some(2));
}

#[test]
fn rank_lists_a_librarys_own_entries_strongest_first() {
    let ranking = json(&["rank", "heroes", "benchmark.ron", "--battles", "4", "--seed", "1"]);
    let entries = ranking["entries"].as_array().unwrap();
    let strengths: Vec<_> = entries.iter().map(|it| it["strength"].as_f64().unwrap()).collect();
    assert!(entries.len() == 4 && strengths.is_sorted_by(|one, next| one >= next), "{ranking}");
    assert_eq!(failure(&["rank", "villains"]).0, Some(2));
    let (status, said) = failure(&["rank", "heroes", "faults/typed-decimal.ron"]);
    assert!(status == Some(1) && said.contains("typed-decimal.ron:"), "{said}");
}

#[test]
fn an_adventure_is_checked_and_played_through() {
    const ADVENTURE: &str = "../samples/adventure-v1.ron";
    for source in [ADVENTURE, "lantern-road"] {
        assert_eq!(stdout(&["check", source]), format!("{source}: ok, an adventure\n"));
    }
    let outlook = json(&["adventure", ADVENTURE, "--runs", "12", "--seed", "1"]);
    let last = &outlook["stages"][2];
    let wins = last["reached"].as_f64().unwrap() * last["win_rate"].as_f64().unwrap();
    assert!(outlook["runs"] == 12 && outlook["stages"][0]["reached"] == 12, "{outlook}");
    assert_eq!((12.0 * outlook["completed"].as_f64().unwrap()).round(), wins.round());
    assert_eq!(last["name"], "The Yard");

    let (status, said) = failure(&["adventure", "lantern-rod"]);
    assert!(status == Some(1) && said.contains("did you mean \"lantern-road\"?"), "{said}");
    let (status, said) = failure(&["adventure", "benchmark.ron"]);
    assert!(status == Some(1) && said.contains("an adventure has `stages`"), "{said}");
}

#[test]
fn a_shared_link_plays_the_same_battle_and_a_cut_one_says_so() {
    let link = stdout(&["share", SAMPLE, "--address", "https://example.org/"]);
    let log = |scenario: &str| stdout(&["run", scenario, "--seed", "4"]);
    assert!(link.starts_with("https://example.org/#encounter="));
    assert_eq!(log(link.trim()), log(SAMPLE));
    let (status, said) = failure(&["run", &link[..link.len() / 2]]);
    assert!(status == Some(1) && said.starts_with("the link: it is cut short"), "{said}");
}

#[test]
fn check_knows_a_preset() {
    let file = tempfile::NamedTempFile::new().unwrap();
    for text in [r#"(name: "Grim", rules: (crit: Double))"#, "(crit: Double)"] {
        fs::write(&file, text).unwrap();
        assert!(stdout(&["check", file.path().to_str().unwrap()]).ends_with("ok, a preset\n"));
    }
}
