//! Events that are placed on the map, and the map through a team's eyes.

use super::*;
use crate::{
    projection::Sight,
    scenario::format::{Cue, Development},
};

const HALL: &str = r#"(
    rules: (round_limit: 3, improvise: false),
    map: [". . . # . . .", ". . . # . . .", ". . . # . . .", ". . . . . . ."],
    parties: [
        (name: "Heroes", control: Player, units: [(name: "Kara", sheet: "Ember Knight", at: (0, 0))]),
        (name: "Mire", units: [
            (sheet: "Mire Whelp", at: (6, 0)), (sheet: "Mire Whelp", at: (1, 2)), (sheet: "Mire Brute", at: (5, 0)),
        ]),
    ],
)"#;

fn opened(folder: &Path) -> Screen {
    screen(folder, Start::Draft(Box::new(Draft::parse("f.ron", HALL, None).unwrap())))
}

#[test]
fn hexes_are_picked_on_the_map_and_a_hex_leads_back_to_its_event() {
    let folder = tempfile::tempdir().unwrap();
    let mut screen = opened(folder.path());
    screen.press("Events").press("A trap").expect("At least one place is needed here");
    assert!(!screen.says("[(4, 2)]"));
    for (column, row) in [(3, 3), (2, 3), (4, 3), (2, 3)] {
        click(&mut screen, column, row);
    }
    let sentence =
        "When one of Heroes enters (3, 3) or (4, 3): everybody at (3, 3) and (4, 3) takes";
    screen.expect(sentence).press("+ outcome").press("Effects on a unit");
    click(&mut screen, 1, 2);
    screen.expect("Mire Whelp 2 gets Inspired for 2 turns").expect("No problems.").press("Units");
    click(&mut screen, 4, 3);
    screen.press("Heroes at (3, 3)").expect(sentence);
}

#[test]
fn reinforcements_are_picked_on_the_map_and_come_back_when_their_event_goes() {
    let folder = tempfile::tempdir().unwrap();
    let mut screen = opened(folder.path());
    screen.press("Events").press("Reinforcements come");
    click(&mut screen, 6, 0);
    retype(&mut screen, "Name of the group", "The brood");
    screen.press("As a round starts").press("When a unit goes down");
    click(&mut screen, 1, 2);
    let document = &editor(&screen).draft.document;
    assert_eq!(document.events[0].when, Cue::GoesDown("Mire Whelp 2".to_owned()));
    assert_eq!(document.events[0].then, [Development::Arrive("The brood".to_owned())]);
    assert_eq!(document.parties[1].units[0].group.as_deref(), Some("The brood"));
    screen.expect("No problems.").press("Delete");
    assert_eq!(editor(&screen).draft.document, Draft::parse("f.ron", HALL, None).unwrap().document);
}

#[test]
fn every_cue_and_every_outcome_is_valid_once_its_places_are_picked() {
    let folder = tempfile::tempdir().unwrap();
    let mut screen = opened(folder.path());
    screen.press("Events").press("A unit falls");
    let mut cue = "When a unit goes down";
    for (next, rest, at) in [
        ("When a unit surrenders", "", (6, 0)),
        ("When a unit is hurt", " below a share of its HP", (5, 0)),
        ("When a party enters", " a place", (3, 3)),
        ("When a hex changes", " to some terrain", (2, 2)),
    ] {
        screen.press(cue).press(&format!("{next}{rest}"));
        click(&mut screen, at.0, at.1);
        assert!(editor(&screen).review.problems.is_empty(), "{next}");
        cue = next;
    }
    screen.press(cue).press("As a round starts").press("Foretold: everybody sees it coming");
    screen.press("Again, every so many rounds").press("+ outcome").press("Effects on hexes");
    click(&mut screen, 2, 2);
    screen.press("+ outcome").press("Victory for a side");
    screen.press("+ outcome").press("The battle is a draw").expect(
        "As round 3 starts, and every 2 rounds after: the ground at (2, 2) becomes rubble; victory \
         for Heroes; the battle ends in a draw",
    );
}

#[test]
fn a_teams_view_holds_only_what_it_sees_and_follows_the_draft() {
    let folder = tempfile::tempdir().unwrap();
    let mut screen = opened(folder.path());
    screen.press("As seen by the GM").press("As seen by Heroes").expect("0 units are hidden");
    screen.press("Fog").expect("2 units are hidden");
    let picture = editor(&screen).eyes.picture.as_ref().unwrap();
    assert_eq!(picture.sight(hex_at(5, 0)), Sight::Unexplored);
    assert!(picture.view.unit_at(hex_at(5, 0)).is_none());
    let [from, to] = [(0, 0), (4, 1)].map(|at| on_hex(&screen, at.0, at.1));
    drag(&mut screen, from, to);
    screen.expect("1 unit is hidden").press("As seen by Heroes").press("As seen by the GM");
    assert!(editor(&screen).eyes.picture.is_none());
}
