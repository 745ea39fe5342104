use super::*;
use crate::{
    content::{Flux, Temperament},
    scenario::{self, LIBRARY_VERSION, format::Turn},
};

const CLEAN: &str = "name,hp,speed,timeslots,focus,flux,temperament,actions,Body,might\n\
                     Ogre,40,4,3,,\"Fenil, Nirum\",Brute,\"Slam, Claw\",3,-1\n\
                     Zoë,20,5,,6,,,,,\n";

fn sheets(text: &str) -> Vec<(String, Sheet)> {
    read(text, &[]).unwrap_or_else(|faults| panic!("{faults:#?}")).library.document.sheets.0
}

fn faults(text: &str) -> Vec<String> {
    read(text, &[]).err().expect("it was read")
}

fn library(text: &str) -> Draft {
    Draft::parse("test", text, None).unwrap()
}

#[test]
fn each_column_goes_to_its_field() {
    let mut ogre = Sheet {
        turn: Turn::Timeslots(3),
        hp: 40,
        speed: 4,
        flux: vec![Flux::Fenil, Flux::Nirum],
        temperament: Some(Temperament::Brute),
        actions: vec!["Slam".into(), "Claw".into()],
        ..bare_sheet()
    };
    ogre.attributes.0 = vec![("Body".into(), 3), ("Might".into(), -1)];
    let hero = Sheet { turn: Turn::Focus(6), hp: 20, speed: 5, ..bare_sheet() };
    assert_eq!(sheets(CLEAN), [("Ogre".into(), ogre), ("Zoë".into(), hero)]);
}

#[test]
fn it_reads_the_same_however_a_spreadsheet_or_a_person_wrote_it() {
    for variant in [
        "\u{feff}My monsters, by name;;\r\n;;\r\n\r\nNAME; Hp ;Speed;TIMESLOTS;Focus;FLUX;Temperament;Actions;BODY;Might\r\n\
         Ogre;40,0;4;3;0;fenil, NIRUM;brute;\"slam; CLAW;\";+3;−1\r\n;;;\r\nZoë;20;5;–;6;none;-\r\n",
        "\tactions\tbody\tmight\tname\tspeed\thp\tfocus\ttimeslots\ttemperament\tflux\t\n\
         \tSlam,Claw\t3\t'-1\t Ogre \t4\t40.00\t\t3\tBrute\tFenil/Nirum\n\n\t\t\t\tZoe\u{308}\u{a0}\t5\t2.0E+01\t6",
    ] {
        assert_eq!(sheets(variant), sheets(CLEAN), "{variant}");
    }
    let file = tempfile::NamedTempFile::new().unwrap();
    let units = "\u{feff}".encode_utf16().chain(CLEAN.encode_utf16());
    std::fs::write(&file, units.flat_map(u16::to_le_bytes).collect::<Vec<_>>()).unwrap();
    assert_eq!(sheets(&text_of(file.path()).unwrap()), sheets(CLEAN));
}

#[test]
fn every_bad_cell_is_named_by_the_row_and_column_that_a_spreadsheet_shows() {
    let text = "Bestiary\n\nname,hp,speed,timeslots,about,evade,flux,actions,Body\n\
                Ogre,lots,4,3,\"two\nlines\",16,Fenill,Slamm,2.5\n\n\
                ogre,1.000,,41,,,,,99999\nImp,5,5,2,,,,Nip,1,Claw\n";
    let wanted = [
        "row 4, column B (hp): \"lots\" is not a whole number",
        "row 4, column F (evade): evade is 16, out of range",
        "row 4, column G (flux): \"Fenill\" is no flux; did you mean \"Fenil\"?",
        "row 4, column H (actions): there is no action \"Slamm\"; did you mean \"Slam\"?",
        "row 4, column I (Body): \"2.5\" is not a whole number",
        "row 6, column A (name): row 4 has the name \"ogre\" too",
        "row 6, column B (hp): \"1.000\" is not a whole number",
        "row 6, column C (speed): a number is needed here",
        "row 6, column D (timeslots): the number of timeslots is 41, out of range",
        "row 6, column I (Body): Body is 99999, out of range",
        "row 7, column J: this is past the last heading",
    ];
    let found = faults(text);
    assert_eq!(found.len(), wanted.len(), "{found:#?}");
    for (fault, start) in found.iter().zip(wanted) {
        assert!(fault.starts_with(start), "{fault}");
    }
}

#[test]
fn a_table_that_cannot_be_read_says_why() {
    let many = format!("name,hp,speed,focus\n{}", "A,1,1,1\n".repeat(5_001));
    for (text, cause) in [
        ("", "no row has the headings"),
        ("name,hp,speed,focus\n", "no sheet under the headings in row 1"),
        ("name,hp,focus\nA,1,1", "row 1: a column headed speed is needed"),
        ("name,hp,speed,focus,HP\nA,1,1,1,2", "column E (HP): column B has this heading too"),
        ("name,hp,speed,focus,timeslots\nA,1,1,1,2", "give only one"),
        ("name,hp,speed,focus,about\nA,1,1,1,\"Tall\nB,1,1,1,\n", "row 2, column E: a quote opens"),
        ("name,hp,speed,focus\nA,1,1,1\nTotal,1,1,1", "row 3, column A (name): this looks like"),
        (&many, "limit of 5,000 sheets"),
    ] {
        assert!(faults(text)[0].contains(cause), "{:?}", faults(text));
    }
}

#[test]
fn other_columns_are_named_in_a_warning() {
    let found = read("name,hp,speed,focus,Loot,evad,,\nA,1,1,1,gold,2,x,", &[]).ok().unwrap();
    let wanted =
        "These columns are left out: \"Loot\", \"evad\" (is it evade?), G (which has no heading).";
    assert_eq!(found.warnings, [wanted]);
}

#[test]
fn cells_may_name_what_the_encounter_has() {
    let own = library(
        r#"(categories: {"Craft": ["Tinkering"]},
            actions: {"Hit, then run": (timeslots: 1, hit_table: [(8, [Damage(1, Physical)])])})"#,
    );
    let text = "name;hp;speed;timeslots;tinkering;actions\nGnome;5;4;2;3;hit, then run, Nip";
    let found = read(text, &[&own]).ok().unwrap().library.document;
    let gnome = found.sheets.get("Gnome").unwrap();
    assert_eq!(gnome.actions, ["Hit, then run", "Nip"]);
    assert_eq!(gnome.attributes.0, [("Tinkering".to_owned(), 3)]);
    assert_eq!(found.actions, own.document.actions);
}

#[test]
fn what_is_exported_reads_back_whole() {
    let mut every_built_in = Draft::empty();
    every_built_in.document.sheets = scenario::library(LIBRARY_VERSION).sheets.clone();
    let homebrew = library(include_str!("../../../../tests/cases/homebrew.ron"));
    for mut original in [every_built_in, homebrew] {
        let (text, count) = write(&original).unwrap();
        let Sheets { library: mut back, names, warnings } =
            read(&text, &[]).unwrap_or_else(|it| panic!("{it:#?}"));
        assert_eq!((names.len(), warnings.len()), (count, 0));
        assert_eq!(write(&back).unwrap().0, text);
        for name in &names {
            let [before, after] = [&mut original, &mut back].map(|draft| {
                draft.own_sheet(name).unwrap().attributes.0.sort();
                draft.sheet_alone(name).document
            });
            assert_eq!(before, after);
        }
        assert!(is_export(&text) && !is_export(&text.replace("\"name\"", "name")));
    }
}

#[test]
fn no_exported_text_is_a_formula_and_each_reads_back() {
    let mut original = Draft::empty();
    for text in ["=1+1", "+A1", "-2 goblins", "@SUM(A1)", "'=kept", "'Tis", "1/2", "a;=B1\n\"b\""] {
        let sheet = Sheet { about: text.to_owned(), ..bare_sheet() };
        original.document.sheets.0.push((text.replace('\n', " "), sheet));
    }
    let (text, _) = write(&original).unwrap();
    for row in csv::Reader::from_reader(text.as_bytes()).records() {
        assert!(row.unwrap().iter().all(|cell| !cell.starts_with(['=', '+', '-', '@'])));
    }
    assert_eq!(sheets(&text), original.document.sheets.0);
}
