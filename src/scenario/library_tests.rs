//! The versions of the built-in library, and files of different versions together.

use super::{
    Draft, LIBRARY_VERSION,
    edit::List,
    format::{Document, Status},
    layers::LISTS,
    library, load, parse, saving,
};
use crate::{
    ai::Level,
    testing::{Sketch, encounter, play_out},
};

const SAMPLES: [&str; LIBRARY_VERSION as usize] = [
    include_str!("../../tests/samples/library-v1.txt"),
    include_str!("../../tests/samples/library-v2.txt"),
    include_str!("../../tests/samples/library-v3.txt"),
];
const ASKS_FOR_TWO: &str = "write `library: 2`";
const HEDGEHOG: &str = r#"(library: 2, sheets: {"Hedgehog": (turn: Timeslots(1), hp: 5, speed: 2,
    traits: ["Thorns"], actions: ["Nip"])})"#;

fn duel(fields: &str, enemy: &str) -> String {
    format!(
        r#"({fields} map: [". . ."], parties: [
            (name: "A", units: [(sheet: "Ember Knight", at: (0, 0))]),
            (name: "B", units: [(sheet: "{enemy}", at: (2, 0))]),
        ])"#
    )
}

fn draft(text: &str) -> Draft {
    Draft::parse("test", text, None).unwrap()
}

/// A line for each entry, and for the Flux Table, with the checksum of its text.
fn checksums(library: &Document) -> Vec<String> {
    let line = |name: String, document: Document| {
        format!("{:08x} {name}", crc32fast::hash(saving::write(&document).as_bytes()))
    };
    let rules = Document { rules: library.rules.clone(), ..Default::default() };
    let mut lines = vec![line("rules".to_owned(), rules)];
    for list in LISTS {
        for (index, name) in library.names(list).into_iter().enumerate() {
            let mut alone = Document { rules: Default::default(), ..library.clone() };
            alone.retain(|other, place, _| (other, place) == (list, index));
            lines.push(line(format!("{list} {name}"), alone));
        }
    }
    lines
}

/// A version's sample has what that version adds or retunes.
#[test]
fn every_entry_of_every_library_is_as_it_was_released() {
    let mut released = Vec::new();
    for (version, sample) in (1..).zip(SAMPLES) {
        let is_retuned = |old: &String| sample.lines().any(|new| new[8..] == old[8..]);
        released.retain(|line| !is_retuned(line));
        released.extend(sample.lines().map(str::to_owned));
        let mut lines = checksums(library(version));
        let changed: Vec<_> = released.iter().filter(|line| !lines.contains(line)).collect();
        lines.retain(|line| !released.contains(line));
        assert!(changed.is_empty(), "retuning takes a new version: {changed:?} are now {lines:?}");
        assert!(lines.is_empty(), "library {version}'s sample lacks:\n{}\n", lines.join("\n"));
    }
}

#[test]
fn a_newer_name_or_symbol_says_which_library_to_ask_for() {
    let own = r#"sheets: {"Orc": (turn: Timeslots(1), hp: 5, speed: 2, traits: ["thorns"])},"#;
    let texts = [
        duel("", "Culvert Troll"),
        duel(own, "Orc"),
        duel(r#"placed: [(prop: "crate", at: (1, 0))],"#, "Mire Whelp"),
        duel("", "Mire Whelp").replace(". . .", ". X ."),
    ];
    for text in texts {
        let message = parse("test", &text, &[]).unwrap_err().to_string();
        assert!(message.contains(ASKS_FOR_TWO), "{message}");
        encounter(&text.replacen('(', "(library: 2,", 1));
    }
    let unknown = parse("test", &duel("", "Thorns"), &[]).unwrap_err().to_string();
    assert!(!unknown.contains(ASKS_FOR_TWO), "{unknown}");
}

#[test]
fn a_file_of_library_one_gets_nothing_of_library_two() {
    let first = encounter(&duel("", "Mire Whelp")).with_every_sheet(None).unwrap();
    assert_eq!(first.setup.content.sheets.len(), library(1).sheets.0.len());
    assert!(first.setup.content.terrain.iter().all(|kind| kind.breakable.is_none()));
    let second = encounter(&duel("library: 2,", "Mire Whelp")).with_every_sheet(None).unwrap();
    assert_eq!(second.setup.content.sheets.len(), library(2).sheets.0.len());
}

#[test]
fn an_unused_entry_that_a_newer_library_also_names_is_no_part_of_a_fingerprint() {
    let fingerprint = |fields| encounter(&duel(fields, "Mire Whelp")).fingerprint();
    assert_eq!(fingerprint(r#"statuses: {"Thorns": (defense: 1)},"#), fingerprint(""));
}

#[test]
fn an_include_brings_the_library_that_it_asks_for() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("fight.ron");
    std::fs::write(folder.path().join("beasts.ron"), HEDGEHOG).unwrap();
    std::fs::write(&file, duel(r#"include: ["beasts.ron"],"#, "Hedgehog")).unwrap();
    let setup = load(&file, &[]).unwrap().setup;
    assert!(setup.content.statuses.iter().any(|status| status.name == "Thorns"));
}

#[test]
fn only_a_files_own_library_line_retunes_its_heroes() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("fight.ron");
    std::fs::write(folder.path().join("beasts.ron"), HEDGEHOG.replace(": 2,", ": 3,")).unwrap();
    let heroes = |fields: &str| {
        std::fs::write(&file, duel(fields, "Mire Whelp")).unwrap();
        let setup = load(&file, &[]).unwrap().with_every_sheet(None).unwrap().setup;
        let of_the_first =
            setup.content.sheets.iter().filter(|it| library(1).sheets.get(&it.name).is_some());
        let mut numbers: Vec<_> = of_the_first.map(|it| (it.name.clone(), it.hp)).collect();
        numbers.sort();
        numbers
    };
    assert_eq!(heroes(r#"include: ["beasts.ron"],"#), heroes(""));
    assert_ne!(heroes("library: 3,"), heroes(""));
}

#[test]
fn a_campaigns_sheet_brings_its_library_to_the_editor_and_to_the_gm() {
    let (campaign, text) = (draft(HEDGEHOG), duel("", "Mire Whelp"));
    let stocked = encounter(&text).with_every_sheet(Some(&campaign)).unwrap();
    assert!(stocked.setup.content.sheets.iter().any(|sheet| sheet.name == "Hedgehog"));

    let mut fight = draft(&text);
    fight.borrow(&draft(&HEDGEHOG.replace("Thorns", "Keen")), List::Sheets, "Hedgehog");
    assert_eq!(fight.document.library, 1);
    let mut fight = draft(&text);
    fight.borrow(&campaign, List::Sheets, "Hedgehog");
    assert_eq!(fight.document.library, 2);
    fight.encounter().unwrap();
}

#[test]
fn a_new_file_asks_for_the_newest_library() {
    let text = Draft::blank().text_for("new.ron".as_ref());
    assert!(text.contains(&format!("library: {LIBRARY_VERSION}")), "{text}");
}

/// Two bearers a side, so that there are allies to stand beside and to avenge.
#[test]
fn every_trait_with_an_outcome_is_set_off_in_a_brawl() {
    let has_outcome = |status: &Status| status.triggers.iter().any(|it| it.react.is_none());
    let traits: Vec<_> = library(2).statuses.0.iter().filter(|(_, it)| has_outcome(it)).collect();
    assert!(traits.len() >= 18);
    for (name, _) in traits {
        let sheet = format!(r#"hp: 12, traits: [{name:?}], actions: ["Claw"]"#);
        let brawl = Sketch::on(&[". . . . . .", " . . . . . ."])
            .with("library: 2")
            .red("Ana", (0, 0), &sheet)
            .red("Bo", (0, 1), &sheet)
            .blue("Orc", (4, 0), &sheet)
            .blue("Imp", (4, 1), &sheet)
            .encounter();
        let is_set_off = |seed| {
            let (battle, events) = play_out(&brawl, seed, Level::Tactical);
            let causes = events.iter().filter_map(|event| event.announces());
            let mut told = causes.map(|cause| crate::words::describe::cause(&battle, cause));
            told.any(|words| words.contains(name.as_str()))
        };
        assert!((1..=10).any(is_set_off), "{name}");
    }
}

#[test]
fn each_trait_with_a_reaction_strikes_at_its_moment() {
    let mut table = Sketch::on(&[". . . ."])
        .with("library: 2")
        .red("Ana", (0, 0), r#"actions: ["Claw"]"#)
        .blue("Orc", (2, 0), r#"reactions: 3, traits: ["Set Spear", "Riposte", "Sentinel"]"#)
        .start(&[]);
    table.walk("Ana", &[(1, 0)], &[]);
    table.react(true, &[10, 1]);
    table.act("Ana", "Claw", "Orc", &[2]);
    table.react(true, &[10, 1]);
    table.walk("Ana", &[(0, 0)], &[]);
    table.react(true, &[13, 1]);
    assert_eq!((table.hp("Ana"), table.at("Ana")), (13, (1, 0)));
}
