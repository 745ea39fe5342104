use std::collections::HashSet;

use super::{Landscape, List, UnitRef, carry_over, map::flood};
use crate::{
    ai::Level,
    scenario::{
        self, BUILT_IN, Draft,
        format::{Objective, Unit},
    },
    testing::{Sketch, play_out},
};

fn unit(sheet: &str, at: (i64, i64)) -> Unit {
    Unit { sheet: sheet.to_owned(), at, ..Unit::default() }
}

fn draft(sketch: &Sketch) -> Draft {
    Draft::parse("test", &sketch.text(), None).unwrap()
}

#[test]
fn every_shipped_scenario_survives_open_and_save() {
    let folder = tempfile::tempdir().unwrap();
    let sample = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/samples/scenario-v1.ron");
    for name in BUILT_IN.iter().map(|entry| entry.name).chain([sample]) {
        let (opened, path) = (Draft::open(name.as_ref()).unwrap(), folder.path().join("saved.ron"));
        opened.save(&path).unwrap();
        assert_eq!(Draft::open(&path).unwrap().document, opened.document, "{name}");
        assert_eq!(scenario::load(&path, &[]), scenario::load(name.as_ref(), &[]), "{name}");
    }
}

#[test]
fn nothing_puts_two_units_on_a_hex_or_one_in_a_wall() {
    let mut draft = Draft::blank();
    let wall = draft.plan().palette.into_iter().find(|brush| brush.name == "wall").unwrap();
    let knight = draft.add_unit(0, unit("Ember Knight", (0, 0))).unwrap();
    draft.add_unit(1, unit("Mire Brute", (13, 9))).unwrap();
    draft.paint([(0, 0), (1, 0)], &wall);
    let before = draft.document.clone();
    for at in [(1, 0), (13, 9), (14, 0)] {
        draft.move_unit(knight, at);
        assert_eq!(draft.add_unit(1, unit("Mire Brute", at)), None);
    }
    assert!(draft.resize(5, 5).unwrap_err().contains("(13, 9)"));
    assert_eq!(draft.document, before);
    draft.copy_unit(knight, (0, 0)).unwrap();
    assert_eq!(draft.encounter().unwrap().setup.placements.len(), 3);
}

#[test]
fn a_generated_map_is_all_of_a_piece_and_follows_its_seed() {
    for (seed, landscape) in (0..60).zip(Landscape::ALL.into_iter().cycle()) {
        let mut draft = Draft::blank();
        draft.resize(1 + seed as usize % 20, 1 + seed as usize % 13).unwrap();
        let mut twin = draft.clone();
        draft.generate_map(landscape, seed);
        twin.generate_map(landscape, seed);
        let plan = draft.plan();
        let open: HashSet<_> = plan.positions().filter(|&at| plan.is_open(at)).collect();
        assert_eq!(flood((0, 0), |at| plan.is_open(at)), open, "{:#?}", draft.document.map);
        assert_eq!(draft.document, twin.document);
    }
}

#[test]
fn what_refers_to_an_entry_or_a_unit_follows_its_new_name() {
    let sketch = Sketch::on(&[". . ."])
        .party("Red", r#"objectives: [Defeat("Orc")]"#)
        .red("Ana", (0, 0), r#"actions: ["Hit"]"#)
        .blue("Orc", (1, 0), "");
    let mut draft = draft(&sketch.action("Hit", r#"Summon("orc")"#, ""));
    draft.rename_entry(List::Sheets, 1, "Ogre").unwrap();
    draft.rename_entry(List::Actions, 0, "Call").unwrap();
    assert!(draft.rename_entry(List::Actions, 0, "slam").is_err());
    let ogre = UnitRef { party: 1, index: 0 };
    draft.copy_unit(ogre, (2, 0)).unwrap();
    draft.rename_unit(ogre, "Grub");
    assert_eq!(draft.document.parties[0].objectives, [Objective::Defeat("Grub".to_owned())]);
    assert_eq!(draft.review().problems.len(), 0);
}

#[test]
fn a_party_takes_its_own_entries_along_and_its_wounds_if_asked() {
    let home = draft(
        &Sketch::on(&[". ."])
            .party("Red", "control: Player")
            .party("Blue", "initiator: true")
            .red(
                "Ana",
                (0, 0),
                r#"turn: Focus(4), hp: 60, actions: ["Hit"], items: ["Healing Draught"]"#,
            )
            .blue("Orc", (1, 0), r#"actions: ["Claw"]"#)
            .action("Hit", r#"Damage(2, Physical), Status("Sore", 1)"#, "")
            .with(r#"statuses: {"Sore": (speed: -1), "Unused": ()}"#),
    );
    let mut party = home.party_alone(0).unwrap();
    assert_eq!(
        List::ALL.map(|list| party.document.names(list.key())).concat(),
        ["Ana", "Hit", "Sore"]
    );
    let (end, _) = play_out(&home.encounter().unwrap(), 1, Level::Greedy);
    assert!(carry_over(&mut party.document.parties[0], &end));

    let mut next = Draft::open("toll-bridge".as_ref()).unwrap();
    assert_eq!(next.drop_in(&party, (0, 0)), Some(0));
    let setup = next.encounter().unwrap().setup;
    let (ana, was) = (&setup.placements[0], &end.units()[0]);
    assert!(was.hp < 60);
    assert_eq!(
        (ana.name.as_str(), ana.hp, ana.spent.len()),
        ("Ana", was.hp.max(1), was.items_used.len())
    );
}

#[test]
fn every_new_entry_is_valid_as_it_stands() {
    let mut draft = Draft::open("toll-bridge".as_ref()).unwrap();
    let names = List::ALL.map(|list| draft.new_entry(list));
    assert_eq!(
        [names[0].as_str(), &draft.new_entry(List::Sheets), &draft.new_hero()],
        ["New monster", "New monster 2", "New hero"]
    );
    draft.encounter().unwrap();
}
