use std::path::Path;

use super::{Adventure, BUILT_IN, Manuscript, Reward, is_adventure};
use crate::scenario::{Draft, LoadError, load};

fn checked(text: &str) -> Result<Adventure, LoadError> {
    Manuscript::parse("trip.ron", text, Path::new(""))?.check()
}

const TRIP: &str = r#"(stages: [
    (name: "A", scenario: "toll-bridge", next: ["b", "C"]),
    (name: "B", scenario: "oil-cellar"),
    (name: "C", scenario: "low-tide"),
])"#;

#[test]
fn a_stage_leads_to_those_that_it_names_or_else_to_the_next() {
    let ways: Vec<_> = checked(TRIP).unwrap().legs.into_iter().map(|leg| leg.next).collect();
    assert_eq!(ways, [vec![1, 2], vec![2], vec![]]);
    assert!(checked(&TRIP.replace(r#""oil-cellar""#, r#""oil-cellar", next: ["A"]"#)).is_ok());
}

#[test]
fn each_fault_is_named_with_its_place() {
    for (old, new, message) in [
        (r#""b", "C""#, r#""b", "Sea""#, "trip.ron:2:54: there is no stage \"Sea\""),
        (r#""b", "C""#, r#""C""#, "trip.ron:3:5: the stage \"B\" is unreachable"),
        (
            r#""low-tide""#,
            r#""low-tide", next: ["B"]"#,
            "trip.ron:4:45: this is a loop with no way out",
        ),
        (
            "oil-cellar",
            "nowhere.ron",
            "trip.ron:3:27: this stage can't be played: nowhere.ron: no such file",
        ),
        (r#"name: "B""#, r#"name: "a""#, "trip.ron:3:12: the stage name \"a\" is given twice"),
        (
            r#"name: "B""#,
            r#"name: "B", goal: Spare("Bob")"#,
            "trip.ron:3:23: there is no unit \"Bob\"",
        ),
        (
            r#"name: "B""#,
            r#"name: "B", rewards: [Gear("Hat")]"#,
            "trip.ron:3:27: there is no gear \"Hat\"",
        ),
        (r#"name: "B""#, r#"name: "B", rewards: [Action("Slam")]"#, "no hero can use \"Slam\""),
        (
            r#"name: "B""#,
            r#"name: "B", vary: {"rules.cover": [1, -99999]}"#,
            "trip.ron:3:43: rules.cover can't be that",
        ),
        (
            r#"name: "B""#,
            r#"nam: "B""#,
            "trip.ron:3:6: unknown field \"nam\"; did you mean \"name\"?",
        ),
        ("(stages", "(version: 2, novelty: 1, stages", "trip.ron:1:11: version 2 is newer"),
    ] {
        let said = checked(&TRIP.replace(old, new)).unwrap_err().to_string();
        assert!(said.contains(message), "{said}");
    }
}

#[test]
fn an_adventure_is_told_from_a_scenario_even_with_a_slip_in_it() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let talks_of_stages = r#"(briefing: "Two, stages: [one, two]")"#;
    for (text, expected) in
        [(TRIP, true), (&TRIP.replace("),", ")"), true), (talks_of_stages, false)]
    {
        std::fs::write(&file, text).unwrap();
        assert_eq!(is_adventure(file.path()), expected, "{text}");
    }
    assert!(is_adventure("lantern-road".as_ref()) && !is_adventure("toll-bridge".as_ref()));
}

#[test]
fn saving_keeps_comments() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let text = TRIP.replace("(stages: [", "(stages: [ // the short way");
    std::fs::write(&file, &text).unwrap();
    let mut written = Manuscript::open(file.path()).unwrap().written;
    written.stages[2].scenario = "kiln".to_owned();
    assert_eq!(written.text_for(file.path()), text.replace("low-tide", "kiln"));
}

fn roster(members: &[(&str, &str)]) -> Draft {
    let members: Vec<_> =
        members.iter().map(|&(name, sheet)| (name.to_owned(), sheet.to_owned())).collect();
    Draft::empty().roster(&members, [].iter())
}

#[test]
fn any_party_can_take_the_heroes_place_in_any_built_in_scenario() {
    let twins = ["Kara", "Bo", "Cy", "Di", "Ed", "Flo"].map(|name| (name, "Night Knife"));
    for party in [roster(&twins[1..2]), roster(&twins)] {
        for entry in crate::scenario::BUILT_IN {
            let written = load(entry.name.as_ref(), &[]).unwrap();
            let setup = written.with_roster(&party).unwrap().encounter().unwrap().setup;
            let knives = setup
                .placements
                .iter()
                .filter(|it| setup.content[it.sheet].name.starts_with("Night Knife"));
            assert!(
                knives.clone().all(|it| it.hp == 22),
                "{}: they keep their own library's numbers",
                entry.name
            );
            assert_eq!(knives.count(), party.members().count(), "{}", entry.name);
            assert_eq!(
                setup.placements.iter().any(|it| it.name == "Envoy"),
                entry.name == "safe-conduct"
            );
        }
    }
}

#[test]
fn a_reward_goes_to_one_hero_and_gear_takes_its_slot() {
    let party = roster(&[("Ana", "Ember Knight"), ("Bo", "Ember Knight")]);
    let jerkin = Reward::Gear("Bramble Jerkin".to_owned());
    let after = party.rewarded(1, &jerkin).unwrap();
    let worn: Vec<_> =
        after.members().map(|(_, sheet)| (sheet.equipped.join("+"), sheet.carried.len())).collect();
    assert_eq!(worn, [("Tide Mail".to_owned(), 1), ("Bramble Jerkin".to_owned(), 2)]);
    assert_eq!(after.rewarded(1, &jerkin).unwrap_err(), "has it already");
    assert_eq!(
        party.rewarded(0, &Reward::Action("Eclipse".to_owned())).unwrap_err(),
        "lacks Potential 2"
    );
}

#[test]
fn the_lantern_road_branches_has_three_bosses_and_differs_by_the_seed() {
    let road = Adventure::load(BUILT_IN[0].name.as_ref()).unwrap();
    let has_boss = |leg: &&super::Leg| {
        leg.encounter.setup.content.sheets.iter().any(|it| !it.phases.is_empty())
    };
    assert!(road.legs.len() >= 10 && road.legs.iter().any(|leg| leg.next.len() > 1));
    assert_eq!(road.legs.iter().filter(has_boss).count(), 3);
    for (index, leg) in road.legs.iter().enumerate() {
        assert!(leg.encounter.warnings().is_empty(), "{}", leg.encounter.warnings());
        assert_eq!(road.drawn(index, 1), road.drawn(index, 1));
        assert!((2..6).any(|seed| road.drawn(index, seed) != road.drawn(index, 1)), "{}", leg.name);
    }
}
