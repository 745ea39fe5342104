//! Edits that must reach into homebrew, and leave the rest of it as it is.

use std::path::Path;

use super::{List, OnClash, Parcel, UnitRef};
use crate::{
    scenario::{Draft, parse},
    testing::HOMEBREW,
};

const KARA: UnitRef = UnitRef { party: 0, index: 0 };
const BAT: UnitRef = UnitRef { party: 1, index: 1 };

fn draft(text: &str) -> Draft {
    Draft::parse("f.ron", text, None).unwrap()
}

fn saved(draft: &Draft) -> String {
    draft.text_for(Path::new("f.ron"))
}

#[test]
fn renaming_any_entry_changes_its_name_everywhere_and_nothing_else() {
    // Each place for a name gets one of the file's own.
    let text = HOMEBREW
        .replace("Inspired", "Hexed")
        .replace("Frightened", "Venom")
        .replace("\"rubble\"", "\"ledge\"")
        .replace("Terrain(\"chasm\")", "Replace(\"keg\", \"ledge\")")
        .replace("user: [", "user: [Summon(\"Bat\"), ")
        .replace("extra: (2, [", "extra: (2, [Cure(\"Venom\"), ")
        .replace("Around(1), [", "Around(1), [Cure(\"Venom\"), ")
        .replace("(Burst(1), [", "(Burst(1), [Cure(\"Venom\"), ")
        .replace("Not(Took(Actor, Ivris))", "Not(Has(Actor, \"Hexed\"))")
        .replace("If(Below(Target, \"1/2\"), [", "If(Has(Target, \"Hexed\"), [Cure(\"Hexed\"), ")
        .replace("2)], [])", "2)], [Cure(\"Hexed\")])")
        .replace("Surrenders(\"Captain\")", "Surrenders(\"Bat\")");
    let original = draft(&text);
    for list in List::ALL {
        for (index, name) in original.document.names(list.key()).into_iter().enumerate() {
            let mut renamed = original.clone();
            renamed.rename_entry(list, index, "Other").unwrap();
            assert_eq!(saved(&renamed), text.replace(&format!("\"{name}\""), "\"Other\""));
            assert!(renamed.review().problems.is_empty(), "{name}");
        }
    }
}

#[test]
fn events_follow_a_unit_a_party_and_a_team_to_their_new_names() {
    let mut draft = draft(HOMEBREW);
    draft.rename_unit(KARA, "Karin");
    draft.rename_unit(UnitRef { party: 1, index: 0 }, "Chief");
    draft.rename_party(0, "Watch").unwrap();
    draft.set_team(0, "Dawn");
    assert!(draft.rename_party(0, "mire").is_err() && draft.rename_party(0, " ").is_err());
    let names = [("Kara", "Karin"), ("Captain", "Chief"), ("Wardens", "Watch"), ("Light", "Dawn")];
    let expected =
        names.iter().fold(HOMEBREW.to_owned(), |text, (old, new)| text.replace(old, new));
    assert_eq!(saved(&draft), expected);
    draft.set_team(0, "");
    assert_eq!(saved(&draft).matches("Win(\"Watch\")").count(), 2);
}

#[test]
fn an_event_keeps_its_unit_when_another_of_that_sheet_comes() {
    let mut draft = draft(&HOMEBREW.replace("GoesDown(\"Captain\")", "GoesDown(\"Bat\")"));
    let before = draft.encounter().unwrap().setup.happenings.clone();
    draft.copy_unit(BAT, (5, 0)).unwrap();
    assert_eq!(draft.encounter().unwrap().setup.happenings, before);
}

#[test]
fn only_a_flier_can_be_moved_over_the_chasm_and_no_events_place_is_cut_off() {
    let mut draft = draft(HOMEBREW);
    draft.move_unit(KARA, (4, 1));
    draft.move_unit(BAT, (4, 3));
    assert_eq!([KARA, BAT].map(|unit| draft.unit_mut(unit).unwrap().at), [(0, 1), (4, 3)]);
    draft.move_unit(BAT, (4, 0));
    assert_eq!(
        draft.resize(8, 3),
        Err("That would cut off (7, 3), which an event names.".to_owned())
    );
}

#[test]
fn a_sheet_takes_all_that_its_homebrew_needs_to_another_file() {
    let source = draft(HOMEBREW);
    for sheet in ["Knight", "Witch", "Troll", "Bat"] {
        let mut target = draft(&format!(
            r#"(map: [". ."], parties: [
                (name: "A", units: [(sheet: "{sheet}", at: (0, 0))]),
                (name: "B", units: [(sheet: "Mire Brute", at: (1, 0))]),
            ])"#
        ));
        Parcel::of(&source, List::Sheets, sheet).deliver(&mut target, OnClash::KeepBoth);
        parse("f.ron", &saved(&target), &[]).unwrap_or_else(|error| panic!("{error}"));
    }
    assert!(source.users(List::Statuses, "Inspired", &[]).contains(&"the events".to_owned()));
}
