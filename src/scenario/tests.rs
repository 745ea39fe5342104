use super::{BUILT_IN, parse};
use crate::content::{CritRule, Setup, Turn};

const CLEAN: &str = r#"(
    name: "Café",
    map: [". . #", " . . ."],
    parties: [
        (name: "Red", initiator: true, units: [(name: "Zoë", sheet: "St. Elmo", at: (0, 0))]),
        (name: "Blue", units: [(sheet: "Mire Brute", at: (1, 1)), (sheet: "Mire Brute", at: (2, 1))]),
    ],
    sheets: {
        "St. Elmo": (turn: Focus(6), hp: 24, speed: 4, flux: [Ivris], actions: ["Épée"]),
    },
    actions: {
        "Épée": (cost: [Ivris, Any], hit_table: [(8, [Damage("3", Ivris)]), (16, [Push(1)])]),
    },
)"#;

fn with_sets(text: &str, sets: &[&str]) -> Result<Setup, String> {
    let sets: Vec<_> = sets.iter().map(|set| set.parse().unwrap()).collect();
    parse("f.ron", text, &sets)
        .map(|read| Setup::clone(&read.setup))
        .map_err(|error| error.to_string())
}

fn edited(from: &str, to: &str) -> Result<Setup, String> {
    assert!(CLEAN.contains(from), "{from}");
    with_sets(&CLEAN.replacen(from, to, 1), &[])
}

#[test]
fn every_built_in_entry_and_scenario_is_valid() {
    let mut document = super::locate::options().from_str::<super::format::Document>(CLEAN).unwrap();
    document.library = super::LIBRARY_VERSION;
    document.add_libraries(&[]);
    // Written out, the library's entries are the file's own, and so all are checked.
    with_sets(&super::locate::options().to_string(&document).unwrap(), &[]).unwrap();
    for entry in BUILT_IN {
        assert!(!with_sets(entry.text, &[]).unwrap().briefing.is_empty());
    }
}

#[test]
fn unnamed_units_are_called_after_their_sheet_and_numbered_if_several() {
    let names =
        |setup: Setup| setup.placements.into_iter().map(|unit| unit.name).collect::<Vec<_>>();
    assert_eq!(names(edited("Red", "Red").unwrap()), ["Zoë", "Mire Brute 1", "Mire Brute 2"]);
    assert_eq!(names(edited(r#"name: "Zoë", "#, "").unwrap())[0], "St. Elmo");
    assert_eq!(
        names(edited("Zoë", "Mire Brute 1").unwrap())[1..],
        ["Mire Brute 2", "Mire Brute 3"]
    );
}

#[test]
fn a_file_redefines_a_built_in_name_without_breaking_what_it_does_not_use() {
    let setup =
        edited(r#""Épée": ("#, r#""Nip": (cost: [Any], hit_table: [(1, [])]), "Épée": ("#).unwrap();
    assert_eq!(setup.content.actions.last().unwrap().timeslots, 0);
}

#[test]
fn what_people_write_differently_reads_the_same() {
    let variants = [
        ("(\n", "\u{feff}// A comment\n#![enable(implicit_some)]\n(\t"),
        ("[Ivris, Any]", "[ivris, ANY]"),
        ("Focus(6)", "focus(6)"),
        (r#"Damage("3", Ivris)"#, "damage(3, IVRIS)"),
        (r#"["Épée"]"#, "[\" e\u{301}PE\u{301}E \"]"),
        (r#"". . #""#, r#""..#""#),
        (". . #", "\u{feff}.\u{a0}.\u{ad}\u{2060} #\u{fe0f}\u{200e}"),
        (r#"sheet: "St. Elmo""#, "sheet: \"St.\u{a0}Elmo\""),
    ];
    for (from, to) in variants {
        assert_eq!(edited(from, to), with_sets(CLEAN, &[]), "{to}");
    }
}

#[test]
fn a_mistake_gets_its_line_its_column_and_its_cause() {
    let mistakes = [
        ("speed: 4", "sped: 4", r#"f.ron:9:46: unknown field "sped"; did you mean "speed"?"#),
        (
            "[Ivris], act",
            "[Ivriss], act",
            r#"f.ron:9:63: unknown keyword "Ivriss"; did you mean "Ivris"?"#,
        ),
        (
            r#""St. Elmo", at"#,
            r#""St Elmo", at"#,
            r#"f.ron:5:69: there is no sheet "St Elmo"; did you mean "St. Elmo"?"#,
        ),
        (r#""Café""#, "“Café”", "f.ron:2:11: curly quotes"),
        (r#""3""#, "1D6+1", r#"f.ron:12:62: dice need quotes: write "1D6+1""#),
        (r#""Red","#, "\"Red”,", "f.ron:5:20: curly quotes"),
        ("hp: 24, ", "hp: 24,\u{a0}", "f.ron:9:45: an invisible character, U+00A0"),
        (r#""3""#, "D6", "f.ron:12:62: dice need quotes"),
        (r#""3""#, r#""1D""#, "f.ron:12:62: expected the number of sides"),
        (r#"" . . .""#, r#"" . .""#, "f.ron:3:20: row 1 has 2 hexes, but row 0 has 3"),
        (". . #", ". ? #", "f.ron:3:11: no terrain has the symbol '?' at (1, 0)"),
        ("(0, 0)", "(2, 0)", r#"f.ron:5:85: "Zoë" is on wall at (2, 0)"#),
        ("(0, 0)", "(0, -1)", r#"f.ron:5:85: "Zoë" is off the map"#),
        ("(0, 0)", "(1, 1)", r#"f.ron:6:58: "Mire Brute 1" is on the same hex as "Zoë""#),
        (r#""Blue","#, r#""Blue", initiator: true,"#, "f.ron:6:35: two initiators"),
        (r#""Red","#, r#""Red", ambushed: true,"#, "f.ron:5:33: an initiator can't be ambushed"),
        ("cost: [Ivris, Any], ", "", r#"f.ron:12:17: "Épée" costs nothing"#),
        (
            "cost: [Ivris, Any]",
            "timeslots: 1",
            r#"f.ron:9:81: "St. Elmo" is a hero, but "Épée" has no cost"#,
        ),
        (
            "hp: 24",
            "evade: 16, hp: 24",
            "f.ron:9:45: evade is 16, out of range: the limits are 0 and 15",
        ),
        ("Focus(6)", "Focus(41)", "f.ron:9:34: Focus is 41, out of range"),
        ("hp: 24, ", "", r#"the field "hp" is missing"#),
        (
            "sheets: {",
            r#"sheets: {"st. elmo": (turn: Focus(1), hp: 1, speed: 1),"#,
            r#"f.ron:9:21: "St. Elmo" is given twice"#,
        ),
        ("name: \"Café\"", "version: 2, hats: 3", "f.ron:2:14: version 2 is newer"),
        ("Zoë", r"Zo\u{1b}[2J", r#"the name "Zo\u{1b}[2J" holds a control character"#),
    ];
    for (from, to, message) in mistakes {
        let error = edited(from, to).expect_err(to);
        assert!(error.contains(message), "{to} gave {error}");
    }
}

#[test]
fn a_habit_from_elsewhere_is_named_at_its_place() {
    let comment = "comments start with //";
    let backslash = "a backslash starts an escape here; write a path with /";
    let habits = [
        ("(\n", "# Title\n(\n", "1:1", comment),
        ("    map", "    -- The map\n    map", "3:5", comment),
        ("    map", "    ; The map\n    map", "3:5", comment),
        ("    map", "    / The map\n    map", "3:5", comment),
        ("    map", "    <!-- The map -->\n    map", "3:5", comment),
        ("hp: 24,", "hp: 24 # a lot\n,", "9:45", comment),
        ("(\n", "```ron\n(\n", "1:1", "this fence is Markdown"),
        ("name: \"Café\"", r#"include: ["C:\users\m.ron"]"#, "2:18", backslash),
        ("name: \"Café\"", r#"include: ["lib\"]"#, "2:19", backslash),
        ("name: \"Café\"", r#"include: ["lib\new.ron"]"#, "2:15", "write the path with /"),
        ("true", "TRUE", "5:34", "write true in lower case"),
        ("true", "yes", "5:34", "expected true or false"),
        ("hp: 24", "hp: 24.5", "9:42", "hp is a whole number in plain digits, not 24.5"),
        ("hp: 24", "hp: .5", "9:42", "hp is a whole number in plain digits, not .5"),
        ("hp: 24", "hp: 1,000", "9:42", "hp is a whole number in plain digits, not 1,000"),
        ("hp: 24", "hp: \"24\"", "9:42", "hp is a whole number, without quotes"),
        ("hp: 24", "hp: 4d8", "9:42", "hp can't be given as dice"),
        ("hp: 24", "hp = 24", "9:41", "write a colon"),
        ("hp: 24,", "hp: 24;", "9:44", "write a comma"),
        ("hp: 24,", "hp: 24，", "9:44", "type a plain ,"),
        ("hp: 24", "hp: \u{200b}24", "9:42", "an invisible character, U+200B"),
        ("speed: 4", "speed: 30ft", "9:53", "speed is a whole number in plain digits, not 30ft"),
        ("speed: 4", "speed: –4", "9:53", "type a plain -"),
        ("(0, 0)", "(0, 0.0)", "5:89", "at takes whole numbers"),
        ("Focus(6)", "Focus(6.0)", "9:34", "turn takes whole numbers"),
        ("Focus(6)", "6", "9:28", "write Focus(6) for a hero"),
        ("Push(1)", "Push(1.5)", "12:88", "hit_table takes whole numbers"),
        ("hp: 24", "phases: [(below: 1/2)], hp: 24", "9:55", "a fraction needs quotes"),
        ("cost:", "delays: [[2]], cost:", "12:28", "delays lists the dice of each later step"),
        ("[Ivris, Any]", "2", "12:24", "cost lists dice"),
        ("[Ivris, Any]", "[Ivris, 2]", "12:32", "cost lists dice"),
        ("\"3\"", "4d6kh3", "12:62", "Fluxhex doesn't have dice that are kept"),
        ("\"3\"", "\"2d6!\"", "12:62", "Fluxhex doesn't have exploding dice"),
        ("\"3\"", "2.5", "12:62", "whole numbers"),
        ("[\"Épée\"]", "[\"Ép\u{200b}ée\"]", "9:81", r#"an invisible character in "Ép\u{200b}"#),
        (" . . .", "…", "3:20", "joined three dots"),
    ];
    let wrong = habits.into_iter().filter_map(|(from, to, place, cause)| {
        let error = edited(from, to).expect_err(to);
        let first = error.lines().next().unwrap_or_default();
        let is_right = first.starts_with(&format!("f.ron:{place}: ")) && first.contains(cause);
        (!is_right).then(|| format!("{to} gave {first}"))
    });
    assert_eq!(wrong.collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn an_excerpt_points_at_the_fault_and_obeys_no_control_character() {
    let error = parse("f.ron", "(\n\t/* \u{1b}[2J 漢 */ hats: 3)", &[]).unwrap_err().to_string();
    let excerpt: Vec<_> = error.lines().skip(1).collect();
    assert_eq!(excerpt, ["  |", r"2 | /* \u{1b}[2J 漢 */ hats: 3)", "  |                    ^"]);
}

#[test]
fn one_pass_finds_every_problem() {
    let text = CLEAN
        .replace("hp: 24", "hp: 0")
        .replace("Mire Brute", "Myre Brute")
        .replace("(0, 0)", "(9, 9)");
    assert_eq!(with_sets(&text, &[]).unwrap_err().matches("f.ron:").count(), 4);
}

#[test]
fn misspelt_fields_and_keywords_hide_no_later_problem() {
    let text = CLEAN
        .replace("speed", "sped")
        .replace("[Ivris], a", "[Ivirs], a")
        .replace("(0, 0)", "(9, 9)");
    let error = with_sets(&text, &[]).unwrap_err();
    let places: Vec<_> =
        error.lines().filter_map(|line| line.strip_prefix("f.ron:")?.split(": ").next()).collect();
    assert_eq!(places, ["9:46", "9:62", "5:85"]);
}

#[test]
fn a_file_cut_off_anywhere_is_refused_with_a_place() {
    for (end, _) in CLEAN.char_indices() {
        assert!(with_sets(&CLEAN[..end], &[]).unwrap_err().starts_with("f.ron:"));
    }
}

#[test]
fn set_changes_any_value_built_in_content_included() {
    let sets = [
        "rules.crit=double",
        "rules.storage_share=1/3",
        "sheets.*.evade=7",
        "sheets.mire brute.hp=40",
        "sheets.St. Elmo.turn.Focus=9",
        "sheets.St. Elmo.attributes.Will=-2",
        "parties.Red.units.0.name=Ann, the (b)old",
        "parties.Blue.team=7",
        "parties.Blue.units.mire brute 2.hp=5",
        "actions.Slam.hit_table.0.0=3",
    ];
    let setup = with_sets(CLEAN, &sets).unwrap();
    let [elmo, brute] = &setup.content.sheets[..] else { panic!("two sheets are used") };
    assert_eq!(
        (setup.rules.crit, setup.rules.storage_share.to_string()),
        (CritRule::Double, "1/3".into())
    );
    assert_eq!((elmo.evade, brute.evade, brute.hp), (7, 7, 40));
    assert_eq!((elmo.turn, elmo.attributes[0].1), (Turn::Focus(9), -2));
    assert_eq!(setup.placements[0].name, "Ann, the (b)old");
    assert_eq!([setup.placements[1].hp, setup.placements[2].hp], [40, 5]);
    assert_eq!(setup.content[brute.actions[0]].hit_table[0].number, 3);
}

#[test]
fn a_wrong_set_is_named_with_its_cause() {
    let mistakes = [
        ("rules.crt=Double", r#"there is no "crt" to set; did you mean "crit"?"#),
        ("include=[]", "includes are read first"),
        ("rules.crit=Triple", r#"unknown keyword "Triple""#),
        ("sheets.Mire Brut.hp=1", r#"did you mean "Mire Brute"?"#),
        ("sheets.*.hp=lots", "expected a whole number"),
        ("sheets.*.hp=24.5", "hp is a whole number"),
        ("rules.improvise=False", "write false in lower case"),
        ("sheets.*.hp=1, evade: 3", "expected a whole number"),
        ("sheets.Mire Brute.hp=0", "hp is 0, out of range"),
    ];
    for (set, cause) in mistakes {
        let error = with_sets(CLEAN, &[set]).expect_err(set);
        assert!(error.starts_with(&format!("--set {set}: ")) && error.contains(cause), "{error}");
    }
}

#[test]
fn a_category_that_is_redefined_keeps_the_attributes_that_built_in_deeds_use() {
    let setup = edited("sheets: {", r#"categories: {"body": ["Stamina"]}, sheets: {"#).unwrap();
    let names: Vec<_> =
        setup.content.attributes.iter().map(|attribute| attribute.name.as_str()).collect();
    assert!(names.contains(&"Stamina") && names.contains(&"Might"));
}

fn campaign(files: &[(&str, &str)]) -> (tempfile::TempDir, std::path::PathBuf) {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in files {
        crate::files::write_atomically(&folder.path().join(name), text.as_bytes()).unwrap();
    }
    let first = folder.path().join(files[0].0);
    (folder, first)
}

fn including(paths: &str) -> String {
    CLEAN.replacen("name:", &format!("include: [{paths}], name:"), 1)
}

#[test]
fn a_name_resolves_in_the_file_then_in_its_includes_then_in_the_library() {
    let (_folder, fight) = campaign(&[
        ("fights/one.ron", &including(r#""../shared/a.ron", "..\\shared\\b.ron""#)),
        (
            "shared/a.ron",
            r#"(include: ["b.ron"], sheets: {"mire brute": (turn: Timeslots(1), hp: 7, speed: 1, actions: ["Claw"]), "St. Elmo": (turn: Focus(1), hp: 1, speed: 1)})"#,
        ),
        (
            "shared/b.ron",
            r#"(sheets: {"Mire Brute": (turn: Timeslots(1), hp: 9, speed: 1)}, actions: {"Claw": (timeslots: 1, range: 4, hit_table: [(1, [])])})"#,
        ),
    ]);
    let encounter = super::load(&fight, &[]).unwrap();
    let content = &encounter.setup.content;
    assert_eq!(
        (content.sheets[0].hp, content.sheets[1].hp, content[content.sheets[1].actions[0]].range),
        (24, 7, 4)
    );
    assert_eq!(
        super::parse_standalone(&encounter.to_standalone()).unwrap().setup.content.sheets,
        content.sheets
    );
}

#[test]
fn a_fault_in_an_include_is_named_in_its_own_file() {
    let faults = [
        (r#"(include: ["gone.ron"])"#, "a.ron:1:12: the include \"gone.ron\" is missing"),
        (r#"(include: ["one.ron"])"#, "a.ron:1:12: this include is circular"),
        (
            "(sheets: {\"St. Elmo\": (turn: Focus(1), hp: 1, speed: 1),\n\"Mire Brute\": (turn: \
             Focus(1), hp: 0, speed: 1)})",
            "a.ron:2:36: hp is 0",
        ),
        ("(sheet: {})", "a.ron:1:2: unknown field"),
    ];
    for (library, message) in faults {
        let (_folder, fight) =
            campaign(&[("one.ron", &including(r#""a.ron""#)), ("a.ron", library)]);
        let error = super::load(&fight, &[]).unwrap_err().to_string();
        assert!(error.contains(message), "{error}");
    }
}

#[test]
fn check_warns_of_what_is_surely_unintended() {
    let warnings = |text: &str| {
        let (_folder, file) = campaign(&[("f.ron", text)]);
        super::check(&file, &[])
            .unwrap()
            .warnings
            .map(|found| found.to_string())
            .unwrap_or_default()
    };
    let slips = [
        (
            "Focus(6)",
            "Focus(1)",
            "5:69: warning: \"Zoë\" can never use \"Épée\": its cost in dice is 2, and Focus and \
             storage come to 1",
        ),
        (
            "map:",
            "rules: (timeslot_bonus: -2), map:",
            "can never use \"Slam\": its timeslots are 2, and they have 1",
        ),
        ("cost: [Ivris, Any]", "potential: 2, cost: [Any]", "it needs Potential 2"),
        (r#"[". . #", " . . ."]"#, r#"[". # #", " # . ."]"#, "no foe can walk to \"Mire Brute 2\""),
        (
            "sheets: {",
            r#"sheets: {"Spare": (turn: Focus(1), hp: 1, speed: 1),"#,
            "the sheet \"Spare\" is not used",
        ),
    ];
    for (from, to, message) in slips {
        let found = warnings(&CLEAN.replacen(from, to, 1));
        assert!(found.contains(message), "{to} gave {found}");
    }
    assert!(
        BUILT_IN
            .iter()
            .map(|entry| entry.text)
            .chain([CLEAN])
            .all(|text| warnings(text).is_empty())
    );
}

#[test]
fn no_mutation_of_a_scenario_panics_the_reader_or_the_battle() {
    use rand::SeedableRng;
    let sample = include_str!("../../tests/samples/scenario-v1.ron");
    let texts: Vec<_> = BUILT_IN.iter().map(|entry| entry.text).chain([sample; 6]).collect();
    let mut read = 0;
    for seed in crate::testing::fuzz_cases(1_500) {
        let mut rng = rand_chacha::ChaCha8Rng::seed_from_u64(seed);
        match parse(
            "f.ron",
            &crate::testing::mutated(texts[seed as usize % texts.len()], &mut rng),
            &[],
        ) {
            Err(error) => assert!(error.to_string().starts_with("f.ron:"), "{error}"),
            Ok(encounter) => {
                read += 1;
                super::warnings::find(&encounter);
                let again = super::parse_standalone(&encounter.to_standalone()).unwrap();
                crate::testing::play_a_little(crate::battle::Battle::new(again.setup));
            }
        }
    }
    assert!(read > 100, "only {read} mutants got past the reader");
}

#[test]
fn every_shipped_scenario_survives_being_written_tidily() {
    for encounter in crate::testing::varied_encounters() {
        let text = encounter.draft().text_for("a.ron".as_ref());
        assert_eq!(parse("f.ron", &text, &[]), Ok(encounter), "{text}");
        assert!(!text.contains("false") || text.contains("improvise"), "{text}");
    }
}

#[test]
fn a_scenario_written_to_another_folder_still_finds_its_includes() {
    let (folder, fight) = campaign(&[
        ("fights/one.ron", &including(r#""../a.ron""#)),
        ("a.ron", "()"),
        ("x/y/keep", ""),
    ]);
    let moved = folder.path().join("x/y/two.ron");
    assert!(
        super::load(&fight, &[])
            .unwrap()
            .draft()
            .text_for(&moved)
            .contains(r#"include: ["../../a.ron"]"#)
    );
}
