//! Balance's proposal on the map.

use super::*;
use crate::app::editor::proposal::Change;

const ROUT: &str = r#"(
    map: [". . . . .", ". . . . ."],
    parties: [
        (name: "Heroes", control: Player, units: [(sheet: "Ana", at: (0, 0))]),
        (name: "Foes", units: [(sheet: "Rat", at: (3, 0)), (sheet: "Rat", at: (4, 0))]),
    ],
    sheets: {
        "Ana": (turn: Focus(2), hp: 20, speed: 4, actions: ["Hit"]),
        "Rat": (turn: Timeslots(1), hp: 20, speed: 4, actions: ["Hit"]),
    },
    actions: {"Hit": (cost: [Any], timeslots: 1, hit_table: [(8, [Damage("2D6", Physical)])])},
)"#;

#[test]
fn a_proposal_shows_on_the_map_and_changes_nothing_until_it_is_accepted() {
    let folder = tempfile::tempdir().unwrap();
    let draft = Draft::parse("f.ron", ROUT, None).unwrap();
    let mut screen = screen(folder.path(), Start::Draft(Box::new(draft.clone())));
    screen.press("Balance").press("Tune it").press("Show it on the map").expect("AS PROPOSED");
    let changes = editor(&screen).proposal.as_ref().unwrap().changes.clone();
    let [from, to] = [(0, 0), (0, 1)].map(|at| on_hex(&screen, at.0, at.1));
    drag(&mut screen, from, to);
    screen.press("Back to Balance");
    assert_eq!(editor(&screen).draft.document, draft.document);

    screen.press("Show it on the map").press("Accept");
    assert!(!changes.is_empty());
    for (at, change) in changes {
        let placed = editor(&screen).review.setup.placements.iter().find(|it| it.at == at);
        match change {
            Change::Changed { hp, .. } => assert_eq!(i64::from(placed.unwrap().hp), 20 + hp),
            Change::Added | Change::Removed => {
                assert_eq!(placed.is_some(), change == Change::Added)
            }
        }
    }
    screen.press("Undo");
    assert_eq!(editor(&screen).draft.document, draft.document);
}

#[test]
fn units_are_told_apart_as_added_removed_and_changed() {
    let setup = |text: &str| Draft::parse("f.ron", text, None).unwrap().review().setup;
    let after =
        ROUT.replace("(3, 0)", "(2, 1)").replace("Timeslots(1), hp: 20", "Timeslots(2), hp: 14");
    assert_eq!(
        crate::app::editor::proposal::changes(&setup(ROUT), &setup(&after)),
        [
            (hex_at(3, 0), Change::Removed),
            (hex_at(4, 0), Change::Changed { hp: -6, timeslots: 1 }),
            (hex_at(2, 1), Change::Added),
        ]
    );
}
