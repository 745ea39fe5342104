use std::{fs, path::Path};

use rand::{RngExt, SeedableRng, seq::IndexedRandom};
use rand_chacha::ChaCha8Rng;
use serde::{Deserialize, Serialize};

use super::{
    splice::spliced,
    tidy,
    tree::{Node, blank_length, comments},
    tree_of,
};
use crate::scenario::{
    self, BUILT_IN, Draft, Override,
    edit::{Landscape, List, UnitRef},
    format::{Document, Effect, Objective, Unit},
    locate::options,
};

const WELL: &str = r##"// The well, for Tuesday.
Scenario(
	name: "Well", /* working title */
	briefing: r#"Mind the "rats" // really"#,
	rules: (flux_table: {"ivris": {"wava": "1/2"}}),
	map: [
		"..T...", // north
		".=..~.",
		".....#"  // south
	],
	parties: [
		(name: "Heroes", control: player, units: [
			(name: Some("Kara"), sheet: "ember knight", at: (0,1)), // Ann's
		]),
		(name: "Vermin", units: [
			// First wave
			(sheet: "Rat King", at: (4, 0)), // the boss
			(sheet: "Mire Whelp", at: (4, 2)), // a pup
		]),
	],
	actions: {"Gnaw": (timeslots: 1, hit_table: [(8, [damage(3, physical)])])},
	sheets: {
		"Rat King": (hp: 24, /* was 30 */ speed: 3, turn: Timeslots(2), actions: ["Gnaw"]),
	},
	categories: {"Body": ["Grit", "Might"]},
)"##;

const KING: UnitRef = UnitRef { party: 1, index: 0 };

fn saved(text: &str, edit: impl FnOnce(&mut Draft)) -> String {
    let mut draft = Draft::parse("test", text, None).unwrap();
    edit(&mut draft);
    draft.text_for("a.ron".as_ref())
}

/// The edit changes `before` to `after` in the text, and nothing else.
#[track_caller]
fn assert_changes(before: &str, after: &str, edit: impl FnOnce(&mut Draft)) {
    assert!(WELL.contains(before));
    assert_eq!(saved(WELL, edit), WELL.replacen(before, after, 1));
}

fn whelp(at: (i64, i64)) -> Unit {
    Unit { sheet: "Mire Whelp".to_owned(), at, ..Unit::default() }
}

#[test]
fn a_changed_value_is_all_that_changes() {
    assert_changes("(0,1)", "(0,2)", |draft| {
        draft.move_unit(UnitRef { party: 0, index: 0 }, (0, 2))
    });
    assert_changes("Some(\"Kara\")", "Some(\"Ada\")", |draft| {
        draft.rename_unit(UnitRef { party: 0, index: 0 }, "Ada");
    });
    assert_changes("damage(3,", "damage(4,", |draft| {
        let effect = &mut draft.document.actions.0[0].1.hit_table[0].1[0];
        *effect = options().from_str("Damage(4, Physical)").unwrap();
    });
    assert_changes(".=..~.", ".=.#~.", |draft| {
        let wall = draft.plan().palette.into_iter().find(|brush| brush.name == "wall").unwrap();
        draft.paint([(3, 1)], &wall);
    });
}

#[test]
fn what_is_added_takes_the_layout_of_its_neighbours() {
    assert_changes("pup\n", "pup\n\t\t\t(sheet: \"Mire Whelp\", at: (3, 2)),\n", |draft| {
        draft.add_unit(1, whelp((3, 2)));
    });
    assert_changes("3, turn", "3, evade: 1, turn", |draft| draft.document.sheets.0[0].1.evade = 1);
    assert_changes("\"  // south", "\",  // south\n\t\t\"......\"", |draft| {
        draft.resize(6, 4).unwrap();
    });
    assert_changes("\tsheets", "\tgear: {\"New gear\": (defense: 1)},\n\tsheets", |draft| {
        draft.new_entry(List::Gear, &Draft::empty());
    });
}

#[test]
fn what_is_removed_takes_only_the_comment_on_its_own_line() {
    let line = "\t\t\t(sheet: \"Rat King\", at: (4, 0)), // the boss\n";
    assert_changes(line, "", |draft| _ = draft.remove_unit(KING));
    assert_changes("name: Some(\"Kara\"), ", "", |draft| {
        draft.rename_unit(UnitRef { party: 0, index: 0 }, "");
    });
    let text = saved(WELL, |draft| {
        draft.remove_unit(KING);
        draft.add_unit(1, whelp((3, 0)));
    });
    assert!(!text.contains("the boss") && text.contains("(4, 2)), // a pup"), "{text}");
    let text = saved(WELL, |draft| {
        let king = draft.remove_unit(KING).unwrap();
        draft.add_unit(0, king);
    });
    assert_eq!(text, WELL.replace(line, "").replace("Ann's\n", &format!("Ann's\n{line}")));
}

#[test]
fn a_renamed_entry_keeps_its_text() {
    let text = saved(WELL, |draft| draft.rename_entry(List::Sheets, 0, "Rat Queen").unwrap());
    assert_eq!(text, WELL.replace("Rat King", "Rat Queen"));
}

#[test]
fn a_loaded_and_varied_encounter_is_saved_in_its_own_words() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("well.ron");
    let windows = format!("\u{feff}{}", WELL.replace('\n', "\r\n"));
    for text in [WELL.to_owned(), windows, WELL.replacen('\n', "\r\n", 3)] {
        fs::write(&path, &text).unwrap();
        let encounter = scenario::load(&path, &[]).unwrap();
        assert_eq!(encounter.draft().text_for(&path), text);
        let varied = encounter.with(&[Override::new("sheets.Rat King.hp", "31")]).unwrap();
        assert_eq!(varied.draft().text_for(&path), text.replace("hp: 24", "hp: 31"));
    }
    for built_in in BUILT_IN {
        let encounter = scenario::load(built_in.name.as_ref(), &[]).unwrap();
        assert_eq!(encounter.draft().text_for(&path), built_in.text);
    }
    let sets = [Override::new("sheets.Mire Brute.hp", "77")];
    let varied = scenario::load("toll-bridge".as_ref(), &sets).unwrap();
    let text = varied.draft().text_for(&path);
    let mut lines = text.lines();
    assert!(BUILT_IN[0].text.lines().all(|old| lines.any(|line| line == old)), "{text}");
    assert_eq!(scenario::parse("saved", &text, &[]), Ok(varied));
}

#[test]
fn a_file_in_another_dialect_keeps_its_comments() {
    let text = "#![enable(unwrap_variant_newtypes)]\n(name: \"A\", // kept\n)";
    assert_eq!(saved(text, |draft| draft.document.name.push('B')), text.replace('A', "AB"));
}

#[test]
fn includes_are_found_from_wherever_a_scenario_is_saved() {
    let root = tempfile::tempdir().unwrap();
    let at = |path: &str| root.path().join(path);
    fs::create_dir_all(at("game/fights")).unwrap();
    fs::create_dir_all(at("far/away")).unwrap();
    fs::write(at("game/lib.ron"), "()").unwrap();
    fs::write(at("game/fights/a.ron"), r#"(include: ["..\\lib.ron"])"#).unwrap();
    let draft = Draft::open(&at("game/fights/a.ron")).unwrap();
    let include_at = |path: &Path| {
        draft.save(path).unwrap();
        Draft::open(path).unwrap().document.include.remove(0)
    };
    assert_eq!(include_at(&at("game/fights/../new/x.ron")), "..\\lib.ron");
    assert_eq!(include_at(&at("game/fights/../../new/x.ron")), "../game/lib.ron");
    assert_eq!(include_at(&at("game/fights/../x.ron")), "lib.ron");
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink(at("far/away"), at("game/link")).unwrap();
        assert_eq!(include_at(&at("game/link/new/x.ron")), "../../../game/lib.ron");
        assert_eq!(include_at(&at("game/link/../y.ron")), "../game/lib.ron");
        std::os::unix::fs::symlink(at("far/y.ron"), at("game/y.ron")).unwrap();
        include_at(&at("game/y.ron"));
        Draft::open(&at("far/y.ron")).unwrap();
    }
}

#[test]
fn a_format_that_is_unknown_here_is_written_without_its_defaults() {
    #[derive(Debug, PartialEq, Serialize, Deserialize)]
    enum Condition {
        Not(Box<Condition>),
        All(Vec<Condition>),
        Below { share: String, strictly: Option<bool> },
    }
    #[derive(Debug, PartialEq, Serialize, Deserialize)]
    struct Trigger {
        r#if: Option<Condition>,
        #[serde(default = "five")]
        stacks: i64,
        #[serde(default)]
        then: Vec<(i64, Vec<Trigger>)>,
    }
    fn five() -> i64 {
        5
    }
    let tree = |text: &str| tree_of(&options().from_str::<Vec<Trigger>>(text).unwrap());
    let before = r#"[(if: Not(All([Below(share: "1/2" /* half */)])), then: [(1, [])])]"#;
    let after = before.replace("1/2", "1/3").replace("[])", "[(stacks: 0), ()])");
    assert_eq!(spliced(before, &tree(before), &tree(&after)).as_ref(), Some(&after));
    assert_eq!(tidy::in_one_line(&tree(&after)), after.replace(" /* half */", ""));
}

/// `text` with numbered comments strewn between its values.
fn with_comments(text: &str, rng: &mut ChaCha8Rng) -> String {
    fn gaps(node: &Node, found: &mut Vec<usize>) {
        for child in &node.children {
            found.extend([child.start, child.value.end]);
            gaps(child, found);
        }
        found.extend((!node.children.is_empty()).then_some(node.inside.end));
    }
    let mut places = Vec::new();
    gaps(&Node::read(text).unwrap(), &mut places);
    let mut text = text.to_owned();
    places.sort_unstable();
    places.dedup();
    places.retain(|_| rng.random_ratio(1, 6));
    for (number, &place) in places.iter().enumerate().rev() {
        let forms = [format!("/* #{number} /* , */ */"), format!(" // #{number} \"]\n")];
        let is_after_comma = text[place..].starts_with(',') && rng.random();
        text.insert_str(place + usize::from(is_after_comma), forms.choose(rng).unwrap());
    }
    text
}

/// Makes an edit that removes nothing.
fn add_or_change(draft: &mut Draft, rng: &mut ChaCha8Rng) {
    let (columns, rows) = draft.plan().size();
    let at = (rng.random_range(0..columns) as i64, rng.random_range(0..rows) as i64);
    let units: Vec<_> = draft.units().map(|(unit, _)| unit).collect();
    let Some(&unit) = units.choose(rng) else { return };
    let sheet = draft.unit_mut(unit).unwrap().sheet.clone();
    match rng.random_range(0..11) {
        0 => draft.move_unit(unit, at),
        1 => _ = draft.copy_unit(unit, at),
        2 => draft.rename_unit(unit, &format!("\"Zoë's\" \\ // {}", at.0)),
        3 => _ = draft.new_entry(*List::ALL.choose(rng).unwrap(), &Draft::empty()),
        4 => draft.resize(columns + rng.random_range(0..2), rows + 1).unwrap(),
        5 => {
            let brush = draft.plan().palette.choose(rng).unwrap().clone();
            draft.paint([at], &brush);
        }
        6 => draft.own_sheet(&sheet).into_iter().for_each(|sheet| sheet.defense += 1),
        7 => draft.document.parties[unit.party].objectives.push(Objective::Reach(vec![at])),
        8 => draft.document.rules.cover += 1,
        9 => draft.document.notes += "Two\nlines",
        _ => draft.document.actions.0.iter_mut().for_each(|(_, action)| {
            action.hit_table.iter_mut().for_each(|row| row.1.insert(0, Effect::Push(7)));
        }),
    }
}

/// Removes a unit or a sheet, and returns its place in `text` with the comments that go with it.
fn remove(draft: &mut Draft, text: &str, rng: &mut ChaCha8Rng) -> std::ops::Range<usize> {
    let root = Node::read(text).unwrap();
    let units: Vec<_> = draft.units().map(|(unit, _)| unit).collect();
    let sheets = draft.document.sheets.0.len();
    let gone = if sheets > 0 && rng.random() {
        let index = rng.random_range(0..sheets);
        draft.remove_entry(List::Sheets, index);
        &root.child("sheets").unwrap().children[index]
    } else {
        let unit = *units.choose(rng).unwrap();
        draft.remove_unit(unit);
        let party = &root.child("parties").unwrap().children[unit.party];
        &party.child("units").unwrap().children[unit.index]
    };
    let mut end = gone.value.end + blank_length(&text[gone.value.end..], None);
    end += usize::from(text[end..].starts_with(','));
    gone.start..end + blank_length(&text[end..], Some('\n'))
}

/// Without the fallback for other dialects, which would hide a failure.
fn respliced(text: &str, document: &Document) -> String {
    let old = super::read(text).unwrap();
    let saved = spliced(text, &tree_of(&old), &tree_of(document)).unwrap();
    assert_eq!(super::read(&saved).as_ref(), Some(document), "{text}\nbecame\n{saved}");
    saved
}

#[test]
fn any_edit_reads_back_and_keeps_the_comments_of_all_that_stays() {
    let texts: Vec<_> = BUILT_IN.iter().map(|entry| entry.text).chain([WELL; 4]).collect();
    for seed in 0..200 {
        let rng = &mut ChaCha8Rng::seed_from_u64(seed);
        let mut text = with_comments(texts[seed as usize % texts.len()], rng);
        for _ in 0..3 {
            let mut draft = Draft::parse("test", &text, None).unwrap();
            let mut staying = text.clone();
            if rng.random_ratio(1, 3) {
                staying.replace_range(remove(&mut draft, &text, rng), "");
            } else if rng.random_ratio(1, 6) {
                draft.document.parties.rotate_left(1);
                draft.document.sheets.0.reverse();
            } else {
                (0..rng.random_range(1..4)).for_each(|_| add_or_change(&mut draft, rng));
            }
            let saved = respliced(&text, &draft.document);
            let kept = comments(&saved);
            for comment in comments(&staying) {
                assert!(kept.contains(&comment), "seed {seed}: {comment}\n{text}\nbecame\n{saved}");
            }
            text = saved;
        }
    }
}

#[test]
fn any_scenario_can_be_saved_over_any_other() {
    let rng = &mut ChaCha8Rng::seed_from_u64(1);
    for pair in BUILT_IN.windows(2) {
        let mut draft = Draft::open(pair[1].name.as_ref()).unwrap();
        draft.generate_map(Landscape::Ruins, 1);
        respliced(&with_comments(pair[0].text, rng), &draft.document);
        respliced(&with_comments(pair[0].text, rng), &Draft::empty().document);
    }
}

#[test]
fn moving_any_unit_changes_one_line() {
    for built_in in BUILT_IN {
        let opened = Draft::open(built_in.name.as_ref()).unwrap();
        for (unit, placed) in opened.units() {
            let mut draft = opened.clone();
            draft.move_unit(unit, opened.nearest_free(placed.at).unwrap());
            let text = draft.text_for("a.ron".as_ref());
            assert_eq!(text.lines().count(), built_in.text.lines().count());
            let lines = text.lines().zip(built_in.text.lines());
            assert_eq!(lines.filter(|(new, old)| new != old).count(), 1, "{text}");
        }
    }
}
