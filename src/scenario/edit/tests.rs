use std::collections::HashSet;

use strum::VariantArray;

use super::{Landscape, List, OnClash, Parcel, UnitRef, carry_party_over, map::flood};
use crate::{
    ai::Level,
    scenario::{
        self, BUILT_IN, Draft,
        format::{Effect, Objective, Unit},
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
    for (seed, landscape) in (0..60).zip(Landscape::VARIANTS.iter().copied().cycle()) {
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
    assert!(carry_party_over(&mut party.document.parties[0], &end));

    let mut next = Draft::open("toll-bridge".as_ref()).unwrap();
    next.drop_in(Parcel::of_party(&party, &[&party]), (0, 0), OnClash::Replace).unwrap();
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
    let mut campaign = Draft::empty();
    let names = List::ALL.map(|list| draft.new_entry(list, &campaign));
    assert_eq!(names[0], "New monster");
    assert_eq!(draft.new_trait_for("New monster", &campaign), "New monster's trait");
    assert_eq!(draft.new_action_for("New monster", &campaign), "New monster attack");
    assert_eq!(campaign.new_entry(List::Sheets, &draft), "New monster 2");
    draft.encounter().unwrap();
}

/// A library of monsters, each with one action and its damage.
fn monsters(all: &[(&str, &str, i64)]) -> Draft {
    let (mut sheets, mut actions) = (String::new(), std::collections::BTreeSet::new());
    for (name, action, damage) in all {
        sheets +=
            &format!("{name:?}: (turn: Timeslots(1), hp: 9, speed: 3, actions: [{action:?}]),");
        actions.insert(format!(
            "{action:?}: (timeslots: 1, hit_table: [(8, [Damage({damage}, Physical)])]),"
        ));
    }
    let actions = String::from_iter(actions);
    Draft::parse("test", &format!("(sheets: {{{sheets}}}, actions: {{{actions}}})"), None).unwrap()
}

fn damage_of(draft: &Draft, sheet: &str) -> String {
    let action = &draft.look_up(|layer| &layer.sheets, sheet).unwrap().actions[0];
    match &draft.look_up(|layer| &layer.actions, action).unwrap().hit_table[0].1[0] {
        Effect::Damage(dice, _) => dice.0.clone(),
        other => panic!("{other:?}"),
    }
}

#[test]
fn a_second_monster_changes_the_attack_of_the_first_only_if_that_is_asked_for() {
    let parcel = Parcel::of(&monsters(&[("Troll", "Maul it", 7)]), List::Sheets, "Troll");
    let campaign = monsters(&[("Ogre", "Maul it", 3)]);
    let [clash] = &parcel.clashes(&campaign)[..] else { panic!("one entry clashes") };
    assert_eq!(clash.users, ["Ogre"]);
    assert_eq!(
        clash.differences,
        [r#"hit_table: from [(8, [Damage("3", Physical)])] to [(8, [Damage("7", Physical)])]"#]
    );
    for (choice, ogre) in
        [(OnClash::KeepBoth, "3"), (OnClash::Replace, "3"), (OnClash::ReplaceForAll, "7")]
    {
        let mut campaign = campaign.clone();
        parcel.clone().deliver(&mut campaign, choice);
        assert_eq!([damage_of(&campaign, "Ogre"), damage_of(&campaign, "Troll")], [ogre, "7"]);
        let once = campaign.document.clone();
        parcel.clone().deliver(&mut campaign, choice);
        assert_eq!(campaign.document, once);
    }
}

#[test]
fn both_are_kept_of_a_sheet_whose_action_alone_differs() {
    let mut campaign = monsters(&[("Ogre", "Maul it", 3)]);
    let mut encounter = monsters(&[("Ogre", "Maul it", 7)]);
    let renamed =
        Parcel::of(&encounter, List::Sheets, "Ogre").deliver(&mut campaign, OnClash::KeepBoth);
    assert_eq!([damage_of(&campaign, "Ogre"), damage_of(&campaign, "Ogre 2")], ["3", "7"]);
    encounter.follow_names(renamed);
    assert!(Parcel::of(&encounter, List::Sheets, "Ogre 2").clashes(&campaign).is_empty());
    assert_eq!(encounter.document.names("sheets"), ["Ogre 2"]);
}

#[test]
fn a_changed_built_in_entry_does_not_spread() {
    let source = monsters(&[("Ogre", "Claw", 99)]);
    let mut encounter = monsters(&[("Troll", "Maul it", 1)]);
    assert!(Parcel::of(&source, List::Sheets, "Ogre").clashes(&encounter).is_empty());
    encounter.borrow(&source, List::Sheets, "Ogre");
    assert_eq!(damage_of(&encounter, "Ogre"), "99");
    assert_eq!(encounter.document.names("actions"), ["Maul it", "Claw 2"]);
}

#[test]
fn a_sheet_gets_a_copy_of_its_own_of_whatever_it_shares() {
    let mut draft = monsters(&[("Ogre", "Maul it", 3), ("Troll", "Maul it", 3)]);
    assert!(draft.is_shared("Ogre", List::Actions, "Maul it"));
    draft.copy_for_sheet("Ogre", List::Actions, "maul it", "Own");
    assert_eq!(draft.users(List::Actions, "Maul it", &[]), ["Troll"]);
    assert!(!draft.is_shared("Ogre", List::Actions, "Own"));
    assert!(draft.is_shared("Ogre", List::Gear, "Tide Mail"));
}

#[test]
fn a_party_brings_the_sheets_of_the_first_source_that_has_them() {
    let mut home =
        draft(&Sketch::on(&[". ."]).red("Ana", (0, 0), "hp: 10").blue("Orc", (1, 0), ""));
    let roster = home.party_alone(0).unwrap();
    let mut campaign = roster.clone();
    campaign.own_sheet("Ana").unwrap().hp = 40;
    let parcel = Parcel::of_party(&roster, &[&Draft::empty(), &campaign, &roster]);
    assert_eq!(home.clashes_with_party(&parcel)[0].differences, ["hp: from 10 to 40"]);
    for choice in [OnClash::KeepBoth, OnClash::Replace] {
        home.drop_in(parcel.clone(), (0, 0), choice).unwrap();
        let ana = &home.encounter().unwrap().setup.placements[0].clone();
        assert_eq!((ana.name.as_str(), ana.hp), ("Ana", 40));
    }
}

#[test]
fn a_fingerprint_follows_what_is_played_and_nothing_else() {
    let opened = Draft::open("millgate".as_ref()).unwrap();
    let after = |edit: fn(&mut Draft)| {
        let mut draft = opened.clone();
        edit(&mut draft);
        draft.encounter().unwrap().fingerprint()
    };
    assert_eq!(after(|draft| draft.document.name.push('!')), after(|_| {}));
    assert_eq!(after(|draft| _ = draft.new_entry(List::Sheets, &Draft::empty())), after(|_| {}));
    assert_ne!(after(|draft| draft.own_sheet("Town Bow").unwrap().hp += 1), after(|_| {}));
    assert_ne!(after(|draft| _ = draft.copy_entry(List::Actions, "Slam", "Claw")), after(|_| {}));
    assert_ne!(after(|draft| draft.document.rules.cover = 0), after(|_| {}));
}
