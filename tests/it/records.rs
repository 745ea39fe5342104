//! Saves and replays through the real binary, and the limits of files.

use std::fs;

use crate::{failure, stdout};

#[test]
fn a_replay_prints_the_log_of_its_run_and_verifies() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("fight.replay");
    let file = file.to_str().unwrap();
    let log = stdout(&["run", "oil-cellar", "--seed", "4", "--record", file]);
    assert_eq!(stdout(&["replay", file, "--verify"]), log);
    assert!(stdout(&["check", file]).contains(": ok"));

    let text = fs::read_to_string(file).unwrap();
    fs::write(file, &text[..text.len() * 2 / 3]).unwrap();
    let (status, message) = failure(&["replay", file]);
    assert_eq!(status, Some(1));
    assert!(message.contains("this line is cut short. What comes before is whole"), "{message}");
}

#[test]
fn a_version_one_replay_and_save_open_whole() {
    let log = stdout(&["replay", "../samples/replay-v1.fluxhex"]);
    assert!(
        log.starts_with("Everything at Once, seed 2\n")
            && log.contains("Victory for Wardens and Watch in round 4"),
        "{log}"
    );
    let log = stdout(&["replay", "../samples/save-v1.fluxhex"]);
    assert!(
        log.contains("Fudged: the Hit roll of 11 counts as 17") && log.contains("(29 HP left)"),
        "{log}"
    );
}

#[test]
fn the_samples_verify_and_version_two_holds_a_chain_that_waits_for_an_answer() {
    for sample in ["replay-v1", "save-v2"] {
        stdout(&["replay", &format!("../samples/{sample}.fluxhex"), "--verify"]);
    }
    assert!(include_str!("../samples/save-v2.fluxhex").contains(r#""question":{"react""#));
}

#[test]
fn a_record_is_read_whatever_its_size() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("long.fluxhex");
    let log = stdout(&["run", "toll-bridge", "--seed", "1", "--record", file.to_str().unwrap()]);
    // Whatever follows the last line is never read, so a hole stands in for a long battle.
    fs::File::options().write(true).open(&file).unwrap().set_len(300 << 20).unwrap();
    assert_eq!(stdout(&["replay", file.to_str().unwrap()]), log);
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_reported() {
    let (status, message) = failure(&["run", "toll-bridge", "--record", "/dev/full"]);
    assert_eq!(status, Some(1));
    assert!(message.contains("/dev/full can't be written: No space left"), "{message}");
}

#[test]
fn each_limit_is_refused_by_name() {
    let units = |count| r#"(sheet: "Mire Whelp", at: (0, 0)),"#.repeat(count);
    let party = |count| format!(r#"(name: "P", units: [{}]),"#, units(count));
    let sheet = |turn| format!(r#"sheets: {{"S": (turn: {turn}, hp: 1, speed: 1)}}"#);
    let dice =
        |dice| format!(r#"actions: {{"A": (timeslots: 1, hit_table: [(1, [Heal("{dice}")])])}}"#);
    let excesses = [
        (format!("briefing: {:?}", "x".repeat(8 << 20)), "8 MiB"),
        (format!("map: [{:?}]", ".".repeat(257)), "256 × 256"),
        (format!("parties: [{}]", party(1).repeat(17)), "16 parties"),
        (format!("parties: [{}]", party(1_001)), "1,000 units"),
        (format!("parties: [{}]", party(100_000)), "1,000 units"),
        (dice("101D6"), "100 dice"),
        (dice("1D1001"), "1,000 sides"),
        (sheet("Focus(41)"), "0 and 40"),
        (sheet("Timeslots(41)"), "0 and 40"),
        ("rules: (round_limit: 1001)".to_owned(), "1 and 1000"),
    ];
    let file = tempfile::NamedTempFile::new().unwrap();
    for (fields, limit) in excesses {
        fs::write(&file, format!("({fields})")).unwrap();
        let (status, message) = failure(&["check", file.path().to_str().unwrap()]);
        assert!(status == Some(1) && message.contains(limit), "{limit}: {message}");
    }
}

#[test]
fn ordinary_variants_of_the_shipped_scenarios_give_the_same_battle() {
    let file = tempfile::NamedTempFile::new().unwrap();
    for name in stdout(&["list"]).lines().map(|line| line.split(' ').next().unwrap()) {
        let text =
            fs::read_to_string(format!("{}/scenarios/{name}.ron", env!("CARGO_MANIFEST_DIR")))
                .unwrap();
        let recased = text
            .replace("sheet: \"", "sheet: \" ")
            .replace("Player", "PLAYER")
            .replace("Any", "any");
        let variants = [
            text.replace('\n', "\r\n").trim_end().replace("    ", "\t").into_bytes(),
            format!("\u{feff}// Зоя 龍 🐉\n{recased}")
                .encode_utf16()
                .flat_map(u16::to_be_bytes)
                .collect(),
        ];
        let clean = stdout(&["run", name, "--seed", "1"]);
        for bytes in variants {
            fs::write(&file, bytes).unwrap();
            assert_eq!(stdout(&["run", file.path().to_str().unwrap(), "--seed", "1"]), clean);
        }
    }
}

#[test]
fn a_replay_can_be_told_to_one_audience_as_a_log_or_a_feed() {
    let save = "../samples/save-v1.fluxhex";
    let log = stdout(&["replay", save, "--as", "players"]);
    assert!(log.contains("Round 1") && !log.contains("seed") && !log.contains("Fudged"), "{log}");
    let feed = stdout(&["replay", save, "--as", "players", "--json"]);
    assert!(feed.lines().all(|line| serde_json::from_str::<serde_json::Value>(line).is_ok()));
    assert!(feed.contains("Round 1") && !feed.contains("D20 17"));
    let (status, message) = failure(&["replay", save, "--as", "Nobody"]);
    assert_eq!(status, Some(2));
    assert!(message.contains("there is no party \"Nobody\""), "{message}");
}
