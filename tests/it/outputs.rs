//! No output destroys a file.

use std::{
    fs,
    path::PathBuf,
    process::{Command, Output},
};

use tempfile::TempDir;

const WELL: &str = include_str!("../cases/faults/overwrite.ron");
const POND: &str = include_str!("../cases/faults/balance-gives-up.ron");
/// A command that checked its paths only after the work would never end.
const ENDLESS: &str = "--battles 1000000000000";

/// A folder with `well.ron` and `pond.ron` in it, in which commands run.
struct Desk(TempDir);

impl Desk {
    fn new() -> Self {
        let desk = Self(tempfile::tempdir().unwrap());
        desk.write("well.ron", WELL);
        desk.write("pond.ron", POND);
        desk
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, text: &str) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), text).unwrap();
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    fn command(&self, line: &str) -> Command {
        let mut command = crate::fluxhex(&line.split(' ').collect::<Vec<_>>());
        command.current_dir(self.0.path());
        command
    }

    #[track_caller]
    fn run(&self, line: &str) {
        let Output { status, stderr, .. } = self.command(line).output().unwrap();
        assert!(status.success(), "{line}: {}", String::from_utf8_lossy(&stderr));
    }

    #[track_caller]
    fn refuses(&self, line: &str, words: &str) {
        let Output { status, stdout, stderr } = self.command(line).output().unwrap();
        let said = String::from_utf8_lossy(&stderr);
        assert!(
            status.code() == Some(1) && said.contains(words) && stdout.is_empty(),
            "{line}: {said}"
        );
    }

    #[track_caller]
    fn spares(&self, line: &str, name: &str) {
        let before = self.read(name);
        self.refuses(&format!("{line} {name}"), "--force");
        assert_eq!(self.read(name), before);
    }
}

#[test]
fn an_output_replaces_only_an_earlier_one_of_its_kind() {
    let desk = Desk::new();
    let outputs = [
        ("sim well.ron --battles 5 --csv", "a.csv"),
        ("sweep well.ron --vary rules.cover=1,2 --battles 5 --html", "a.html"),
        ("run well.ron --record", "a.fluxhex"),
        ("balance pond.ron --win-rate 1 --battles 200 --seed 1 --out", "a.ron"),
    ];
    let others = [
        ("typo.ron", &*WELL.replace("map:", "mapp:")),
        ("library.ron", r#"(gear: {"Hat": ()})"#),
        ("preset.ron", "(crit: Double)"),
        ("party.csv", "name,hp\nAda,20\n"),
        ("notes.html", "<!doctype html>\n<p>Mine"),
        ("save.fluxhex", include_str!("../samples/save-v1.fluxhex")),
    ];
    others.iter().for_each(|(name, text)| desk.write(name, text));
    for (line, name) in outputs.iter().chain(&outputs) {
        desk.run(&format!("{line} {name}"));
    }
    for (line, own) in outputs {
        let names = outputs.map(|output| output.1).into_iter().chain(others.map(|other| other.0));
        for name in names.chain(["well.ron"]).filter(|&name| name != own) {
            desk.spares(line, name);
        }
        desk.write("forced", "anything");
        desk.run(&format!("{line} forced --force"));
        assert_ne!(desk.read("forced"), "anything");
    }
}

#[test]
fn the_first_releases_outputs_and_an_empty_file_may_be_replaced() {
    let desk = Desk::new();
    desk.write("a.csv", include_str!("../samples/report-v1.csv"));
    desk.write("a.html", include_str!("../samples/report-v1.html"));
    desk.write("a.fluxhex", include_str!("../samples/replay-v1.fluxhex"));
    desk.write("empty", "");
    desk.run("sim well.ron --battles 5 --csv a.csv --html a.html");
    desk.run("run well.ron --record a.fluxhex");
    desk.run("run well.ron --record empty");
}

#[test]
fn a_battle_that_a_person_played_or_that_is_cut_short_is_no_earlier_recording() {
    let desk = Desk::new();
    desk.run("run well.ron --seed 1 --record a.fluxhex");
    let whole = desk.read("a.fluxhex");
    let resealed = |from: &str, to: &str| -> String {
        assert!(whole.contains(from));
        let line = |line: &str| {
            let open = line.rsplit_once(",\"crc\":").unwrap().0.replacen(from, to, 1);
            format!("{open},\"crc\":\"{:08x}\"}}\n", crc32fast::hash(open.as_bytes()))
        };
        whole.lines().map(line).collect()
    };
    for text in [
        resealed(r#""controls":["ai""#, r#""controls":["player""#),
        resealed(r#""label":"""#, r#""label":"Keep this""#),
        whole[..whole.len() - 100].to_owned(),
    ] {
        desk.write("b.fluxhex", &text);
        desk.spares("run well.ron --record", "b.fluxhex");
    }
}

#[test]
fn paths_are_checked_before_the_work() {
    let desk = Desk::new();
    desk.write("grim.ron", "(crit: Double)");
    let sim = format!("sim well.ron {ENDLESS}");
    desk.refuses(&format!("{sim} --csv new/../well.ron"), "a file that this command reads");
    desk.refuses(&format!("{sim} --rules grim.ron --html grim.ron"), "this command reads");
    desk.refuses(&format!("{sim} --csv new/../pond.ron"), "is not a CSV report");
    desk.refuses(&format!("{sim} --csv ."), "it is a folder");
    desk.refuses(&format!("{sim} --csv well.ron/a.csv"), "can't be written");
    desk.refuses(&format!("{sim} --csv a --html new/../a --force"), "also where --csv goes");
    desk.refuses(&format!("balance well.ron --win-rate 0.5 {ENDLESS} --out pond.ron"), "--force");
    assert_eq!(fs::read_dir(desk.0.path()).unwrap().count(), 3);
}

#[cfg(unix)]
#[test]
fn links_hide_nothing() {
    let desk = Desk::new();
    std::os::unix::fs::symlink("a.csv", desk.path("ahead")).unwrap();
    fs::hard_link(desk.path("well.ron"), desk.path("twin")).unwrap();
    desk.refuses("sim well.ron --csv a.csv --html ahead", "also where --csv goes");
    desk.refuses("sim well.ron --csv twin", "a file that this command reads");
    desk.run("sim well.ron --battles 5 --csv ahead");
    assert!(desk.path("ahead").is_symlink() && desk.read("a.csv").contains("Win rate"));
}

#[cfg(unix)]
#[test]
fn a_report_to_standard_output_is_added_to_the_log_behind_it() {
    let desk = Desk::new();
    desk.write("log", "earlier\n");
    let log = || fs::File::options().append(true).open(desk.path("log")).unwrap();
    let into_log = |line| desk.command(line).stdout(log()).output().unwrap().status.code();
    assert_eq!(into_log("sim well.ron --battles 5 --csv /dev/stdout"), Some(0));
    assert_eq!(into_log("sim well.ron --battles 5 --csv log --force"), Some(1));
    let text = desk.read("log");
    assert!(text.starts_with("earlier\n\u{feff}table,") && text.contains("\nWell: 5 battles"));
}

#[test]
fn balance_replaces_its_input_and_its_untouched_tunings() {
    let desk = Desk::new();
    let balance = |name| format!("balance {name} --win-rate 1 --battles 200 --seed 1 --out");
    desk.run(&format!("{} tuned.ron", balance("pond.ron")));
    desk.write("pond.ron", &POND.replace("Ada", "Eve"));
    desk.run(&format!("{} tuned.ron", balance("./pond.ron")));
    desk.write("other/pond.ron", POND);
    desk.spares(&balance("other/pond.ron"), "tuned.ron");
    desk.write("tuned.ron", &desk.read("tuned.ron").replace("Eve", "Ida"));
    desk.spares(&balance("pond.ron"), "tuned.ron");
    desk.run(&format!("{} other/pond.ron", balance("other/pond.ron")));
    assert_eq!(desk.read("other/pond.ron.bak"), POND);
}

#[test]
fn a_tuning_in_another_folder_keeps_its_comments_and_finds_its_libraries() {
    let desk = Desk::new();
    let (fight, sheets) = POND.split_once("    sheets:").unwrap();
    desk.write("old/newts.ron", &format!("(sheets:{sheets}"));
    let fight = format!("{fight}    include: [\"newts.ron\"], // Shared with the sequel.\n)\n");
    desk.write("old/fight.ron", &fight);
    let mut balance =
        desk.command("balance fight.ron --win-rate 0 --battles 100 --seed 1 --out ../new/x.ron");
    // It writes the nearest version whether or not that reaches the target.
    balance.current_dir(desk.path("old")).output().unwrap();
    desk.run("check new/x.ron");
    let tuned = desk.read("new/x.ron");
    let kept = |line: &&str| tuned.lines().any(|own| own == *line);
    assert_eq!(fight.lines().filter(|line| !kept(line)).count(), 1, "{tuned}");
    assert!(tuned.contains("// Shared with the sequel."));
    desk.refuses("balance old/fight.ron --win-rate 0.9 --force --out old/newts.ron", "a library");
}
