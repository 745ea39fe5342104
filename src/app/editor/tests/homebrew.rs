//! Homebrew in the forms: shown in words, changed by their fields, and otherwise left alone.

use super::*;
use crate::{
    scenario::{edit::UnitRef, format::Effect},
    testing::HOMEBREW,
};

fn opened(folder: &Path) -> Screen {
    screen(folder, Start::Draft(Box::new(Draft::parse("f.ron", HOMEBREW, None).unwrap())))
}

fn saved(screen: &Screen) -> String {
    editor(screen).draft.text_for(Path::new("f.ron"))
}

#[test]
fn every_form_shows_its_homebrew_and_changes_none_of_it() {
    let folder = tempfile::tempdir().unwrap();
    let mut screen = opened(folder.path());
    screen
        .press("Events")
        .expect("Round 3 (foretold)")
        .expect("the ground at (4, 2) becomes chasm");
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
    (0..document.events.len()).for_each(|index| _ = open(&mut screen, Focus::Event(index)));
    assert_eq!(saved(&screen), HOMEBREW);
}

#[test]
fn a_new_effect_and_flight_are_picked_and_a_partys_events_follow_its_name() {
    let folder = tempfile::tempdir().unwrap();
    let mut screen = opened(folder.path());
    open(&mut screen, entry(List::Actions, "Parry")).press("takes").press("rolls a save");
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

#[test]
fn a_boss_gets_a_trait_of_its_own_from_menus() {
    let folder = tempfile::tempdir().unwrap();
    let mut screen = screen(folder.path(), short_battle());
    open(&mut screen, entry(List::Sheets, "Mire Brute")).press("Pick traits");
    screen.press("Make a trait of its own");
    screen.expect("When hit, within 1 m: the attacker takes 2 Physical");
    screen.press("+ if").press("the bearer is below a share of its HP");
    screen.press("every time").press("only so many times a battle");
    screen.press("the attacker").press("each foe within … of the attacker");
    screen.press("+ effect").press("is pushed").expect(
        "When hit, within 1 m, if the bearer is below ½ HP, once a battle: each foe within 3 m of \
         the attacker takes 2 Physical and is pushed 1 m",
    );
    screen.press("React instead").press("Claw").expect("once a battle: may react with Claw");
    screen.press("New action").press("Back").expect("may react with New action");
    screen.press("When hit").press("On going down").expect("On going down, if the bearer");
    assert!(editor(&screen).review.problems.is_empty());
    let brute = editor(&screen).draft.document.sheets.get("Mire Brute").unwrap();
    assert_eq!(brute.traits, ["Mire Brute's trait"]);
}

#[test]
fn a_ready_made_trait_is_given_and_taken_in_the_gallery_even_in_an_older_file() {
    let folder = tempfile::tempdir().unwrap();
    let mut screen = screen(folder.path(), short_battle());
    click(&mut screen, 3, 4);
    screen.press("Pick traits").expect("When missed, within 1 m: may react with Counterstroke");
    screen.press("Riposte").press("Thorns").press("Flying").press("Thorns").press("Done");
    screen.expect("Traits: Riposte, Flying");
    assert!(editor(&screen).review.problems.is_empty());
}
