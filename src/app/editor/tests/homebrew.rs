//! Homebrew in the forms: shown in words, changed by their fields, and otherwise left alone.

use super::*;
use crate::{
    scenario::{edit::UnitRef, format::Effect},
    testing::HOMEBREW,
};

fn opened(folder: &Path) -> Screen {
    screen(folder, Start::Draft(Box::new(Draft::parse("f.ron", HOMEBREW, None).unwrap())))
}

fn open(screen: &mut Screen, focus: Focus) -> &mut Screen {
    screen.state_mut().editor.focus_on(focus);
    screen.run_steps(3);
    screen
}

fn entry(list: List, name: &str) -> Focus {
    Focus::Entry(list, name.to_owned())
}

fn saved(screen: &Screen) -> String {
    editor(screen).draft.text_for(Path::new("f.ron"))
}

#[test]
fn every_form_shows_its_homebrew_and_changes_none_of_it() {
    let folder = tempfile::tempdir().unwrap();
    let mut screen = opened(folder.path());
    screen.expect("Round 3 (foretold)").expect("the ground at (4, 2) becomes chasm");
    screen.expect("Kara “The bridge!”");
    open(&mut screen, entry(List::Statuses, "Thorns")).expect("the attacker takes 2 Physical.");
    open(&mut screen, entry(List::Gear, "Spiked Mail")).expect("gives Thorns (When hit");
    open(&mut screen, entry(List::Props, "keg")).expect("breaks into rubble");
    open(&mut screen, entry(List::Statuses, "Roused")).expect("IN WORDS");
    open(&mut screen, Focus::Unit(UnitRef { party: 1, index: 2 })).expect("Waits for a call");
    let document = editor(&screen).draft.document.clone();
    for list in List::ALL {
        for name in document.names(list.key()) {
            open(&mut screen, entry(list, name));
        }
    }
    assert_eq!(saved(&screen), HOMEBREW);
}

#[test]
fn a_new_effect_and_flight_are_picked_and_a_partys_events_follow_its_name() {
    let folder = tempfile::tempdir().unwrap();
    let mut screen = opened(folder.path());
    open(&mut screen, entry(List::Actions, "Parry")).press("Damage").press("Save");
    let parry = editor(&screen).draft.document.actions.get("Parry").unwrap();
    assert!(matches!(parry.hit_table[0].1[..], [Effect::Save(..)]), "{parry:?}");
    screen.expect("If it fails");
    open(&mut screen, entry(List::Statuses, "Fanged"))
        .press("Flies")
        .expect("Flies, can use Sting.");
    open(&mut screen, Focus::Party(0));
    retype(&mut screen, "Name of the party", "Watch");
    assert!(saved(&screen).contains(r#"Enters("Watch", [(7, 3)]), then: [Win("Watch")]"#));
    assert!(editor(&screen).review.problems.is_empty());
}
