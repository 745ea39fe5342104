//! `import` and `export`.

use std::{fs, path::Path};

use super::{failure, json, stdout};

const MONSTERS: &str = "name;hp;speed;timeslots;actions;loot\nOgre;40;4;3;Slam, Claw;gold\n";
/// Two rooms with a door between them. The picture is only the header of a PNG of 8 × 5 pixels.
const HALL: &str = r#"{"resolution": {"map_origin": {"x": 0, "y": 0}, "map_size": {"x": 8, "y": 5}},
    "line_of_sight": [[{"x": 4, "y": 0}, {"x": 4, "y": 2}], [{"x": 4, "y": 3}, {"x": 4, "y": 5}]],
    "portals": [{"bounds": [{"x": 4, "y": 2}, {"x": 4, "y": 3}], "closed": true}],
    "image": "iVBORw0KGgoAAAANSUhEUgAAAAgAAAAFCAIAAAA="}"#;

fn file(folder: &Path, name: &str, text: Option<&str>) -> String {
    text.into_iter().for_each(|text| fs::write(folder.join(name), text).unwrap());
    folder.join(name).to_str().unwrap().to_owned()
}

#[test]
fn an_imported_map_and_spreadsheet_make_a_battle() {
    let folder = tempfile::tempdir().unwrap();
    let at = |name, text| file(folder.path(), name, text);
    stdout(&["import", &at("m.csv", Some(MONSTERS)), "--out", &at("monsters.ron", None)]);
    let map = at("hall.ron", None);
    let said = stdout(&["import", &at("x.uvtt", Some(HALL)), "--out", &map, "--scale", "1"]);
    assert!(
        said.ends_with(": 8 × 6 hexes at 1 m a square, with the picture hall.png.\n"),
        "{said}"
    );

    let sides = r#"include: ["monsters.ron"], parties: [
        (name: "Us", units: [(sheet: "Ember Knight", at: (0, 2))]),
        (name: "Them", units: [(sheet: "Ogre", at: (7, 2))])], map:"#;
    let text = fs::read_to_string(&map).unwrap();
    assert!(text.contains("file: \"hall.png\"") && !text.contains("parties"), "{text}");
    fs::write(&map, text.replacen("map:", sides, 1)).unwrap();
    assert_eq!(failure(&["check", &map]), (Some(0), String::new()));
    let attack = ["--attacker", "Ogre", "--action", "Slam", "--target", "Ember Knight"];
    assert_eq!(json(&[&["odds", "attack", &map][..], &attack].concat())["in_sight"], false);
}

#[test]
fn sheets_go_out_and_come_back_and_replace_only_their_own_kind() {
    let folder = tempfile::tempdir().unwrap();
    let at = |name, text| file(folder.path(), name, text);
    let [source, library, csv] =
        [at("m.csv", Some(MONSTERS)), at("m.ron", None), at("out.csv", None)];
    let (status, warning) = failure(&["import", &source, "--out", &library]);
    assert!(status == Some(0) && warning.contains("left out: \"loot\""), "{warning}");
    let first = fs::read_to_string(&library).unwrap();
    for _ in 0..2 {
        stdout(&["export", &library, "--out", &csv]);
        stdout(&["import", &csv, "--out", &library]);
    }
    assert_eq!(fs::read_to_string(&library).unwrap(), first);

    fs::write(&library, first.replace("40", "41")).unwrap();
    for args in [["import", &csv, "--out", &library], ["export", &library, "--out", &source]] {
        let before = fs::read(args[3]).unwrap();
        let (status, refusal) = failure(&args);
        assert!(status == Some(1) && refusal.contains("add --force"), "{refusal}");
        assert_eq!(fs::read(args[3]).unwrap(), before);
        stdout(&[&args[..], &["--force"]].concat());
    }
}

#[test]
fn a_bad_import_writes_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let at = |name, text| file(folder.path(), name, text);
    let bad_row = format!("{MONSTERS}Rat;few;6;1\n");
    let wide = HALL.replace("\"x\": 8", "\"x\": 900");
    for (name, text, cause) in [
        ("a.csv", bad_row.as_str(), "a.csv: row 3, column B (hp): \"few\" is not a whole number"),
        ("b.dd2vtt", &HALL[..90], "b.dd2vtt: it can't be read as Universal VTT"),
        ("c.df2vtt", &wide, "the limit of 256 × 256 hexes"),
        ("d.xlsx", "PK\x03\x04", "save it as CSV"),
    ] {
        let (status, fault) =
            failure(&["import", &at(name, Some(text)), "--out", &at("out.ron", None)]);
        assert!(status == Some(1) && fault.contains(cause), "{fault}");
    }
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 4);
}
