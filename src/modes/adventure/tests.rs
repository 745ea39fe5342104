use std::{num::NonZeroUsize, path::Path, sync::Arc};

use super::*;
use crate::{
    ai::{Ai, Level},
    record::Record,
    scenario::{
        adventure::{Adventure, Manuscript, Reward},
        edit::position,
    },
    sim::Batch,
};

const SAMPLES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/samples");

/// Ana loses 6 of her 20 HP and then wins in round 2, whatever the dice. With 6 or fewer she loses.
const DUEL: &str = r#"(name: "Duel", library: 2, rules: (improvise: false), map: [". . . . . ^ . .", " . . . . . . . ."], parties: [
        (name: "Us", control: Player, initiator: true, units: [(name: "Ana", sheet: "Ana", at: (3, 0))]),
        (name: "Them", units: [(sheet: "Orc", at: (4, 1))])],
    sheets: {"Ana": (turn: Focus(1), hp: 20, speed: 0, actions: ["Hit"]), "Orc": (turn: Timeslots(1), hp: 12, speed: 0, actions: ["Hit"])},
    actions: {"Hit": (cost: [Any], timeslots: 1, range: 9, automatic: true, hit_table: [(0, [Damage(6, Physical)])])})"#;

/// Each of `stages` is the fields of one duel.
fn duels(fields: &str, stages: &[&str]) -> Adventure {
    let stage = |(index, fields)| format!(r#"(name: "S{index}", scenario: "duel", {fields}),"#);
    let stages: String = stages.iter().enumerate().map(stage).collect();
    let text = format!("({fields} stages: [{stages}], files: {{\"duel\": {DUEL:?}}})");
    Manuscript::parse("test", &text, Path::new("")).unwrap().check().unwrap()
}

fn set_out(adventure: &Adventure) -> Journey {
    Journey::new(adventure, Run::new(adventure, &adventure.company.heroes(), 1, 1)).unwrap()
}

fn fought(journey: &Journey, foes: Level) -> Record {
    let mut record = Record::new(journey.fight().unwrap());
    let mut ai = Ai::new(vec![Level::Tactical, foes]);
    while record.battle().outcome().is_none() {
        _ = record.carry_out(ai.order(record.battle()), false);
    }
    record
}

/// It goes through its file after each step.
fn fight(journey: &mut Journey) {
    let file = tempfile::NamedTempFile::new().unwrap();
    let next = journey.adventure.legs[journey.run.stage].next.first().copied();
    next.into_iter().for_each(|to| journey.run.travel(&journey.adventure, to));
    journey.run.begin();
    let record = fought(journey, Level::Tactical);
    for expected in [true, false] {
        journey.save(file.path()).unwrap();
        *journey = Bookmark::load(file.path()).unwrap().unwrap().open().unwrap();
        assert_eq!(journey.note(&record), expected);
    }
}

fn hp(journey: &Journey) -> Option<i64> {
    journey.run.party.members().next().unwrap().0.hp
}

#[test]
fn wounds_carry_over_as_the_file_says() {
    for (fields, rest, expected) in [
        ("", "", [Some(14), Some(8), Some(2)]),
        ("", "rest: Short", [None; 3]),
        ("carry: (wounds: false),", "", [None; 3]),
        (r#"carry: (least_hp: "1/2"),"#, "", [Some(14), Some(10), Some(10)]),
    ] {
        let mut journey = set_out(&duels(fields, &[rest; 3]));
        let after = [(); 3].map(|()| {
            fight(&mut journey);
            hp(&journey)
        });
        assert_eq!((after, &journey.run.phase), (expected, &Phase::Finished), "{fields}{rest}");
    }
}

#[test]
fn items_and_hero_points_carry_over_as_the_file_says() {
    for (fields, rest, expected) in [
        ("", "", (1, 2)),
        ("", "rest: Long", (1, 0)),
        ("carry: (items: false, hero_points: false),", "", (0, 0)),
    ] {
        let mut journey = set_out(&duels(fields, &[rest, ""]));
        let party = &mut journey.run.party;
        *party = party.rewarded(0, &Reward::Item("Firepot".to_owned())).unwrap();
        let ana = &mut party.document.parties[0].units[0];
        ana.spent = vec!["Firepot".to_owned()];
        ana.hero_points_spent = 2;
        fight(&mut journey);
        let ana = journey.run.party.members().next().unwrap().0;
        assert_eq!((ana.spent.len(), ana.hero_points_spent), expected, "{fields}{rest}");
    }
}

#[test]
fn a_defeat_is_tried_again_with_new_dice_unless_the_run_is_strict() {
    for is_strict in [false, true] {
        let mut journey = set_out(&duels("", &[""; 4]));
        journey.run.is_strict = is_strict;
        (0..3).for_each(|_| fight(&mut journey));
        let seed = journey.run.battle_seed();
        fight(&mut journey);
        journey.run.retry();
        let phase = if is_strict { Phase::Defeated } else { Phase::Preparing };
        assert_eq!(
            (&journey.run.phase, journey.run.is_over(), hp(&journey)),
            (&phase, is_strict, Some(2))
        );
        assert_ne!(journey.run.battle_seed(), seed);
    }
}

#[test]
fn an_optional_goal_earns_a_second_reward_and_a_better_grade() {
    let rewards = r#"rewards: [Trait("Thorns"), Gear("Buckler"), Action("Sling")],"#;
    for (goal, picks, letter) in
        [("Within(2)", 2, "A"), ("Within(1)", 1, "B"), (r#"Spare("Orc")"#, 1, "B")]
    {
        let mut journey = set_out(&duels(rewards, &[&format!("goal: {goal}"), ""]));
        fight(&mut journey);
        assert_eq!(journey.run.victories[0].grade.unwrap().letter(), letter, "{goal}");
        let Phase::Choosing { offer, .. } = journey.run.phase.clone() else { panic!() };
        assert_eq!(
            offer.iter().filter(|reward| journey.run.take(reward, 0).is_ok()).count(),
            picks
        );
        assert_eq!(journey.run.phase, Phase::Travelling);
    }
}

#[test]
fn a_hero_is_placed_only_near_their_place_and_out_of_harm() {
    let Journey { adventure, mut run } = set_out(&duels("", &[""]));
    for (at, is_allowed) in [((1, 0), true), ((0, 0), false), ((5, 0), false), ((4, 1), false)] {
        assert_eq!(run.place(&adventure, 0, at).is_ok(), is_allowed, "{at:?}");
    }
    assert_eq!(position(run.encounter(&adventure).unwrap().setup.placements[0].at), (1, 0));
}

fn rehearsed(adventure: Adventure, runs: u64, threads: usize) -> Outlook {
    let batch =
        Batch { battles: runs, seed: 1, threads: NonZeroUsize::new(threads), ..Batch::default() };
    rehearse(&Rehearsal::of(Arc::new(adventure)), &batch, None).unwrap()
}

#[test]
fn a_rehearsal_finds_where_the_party_runs_dry_and_which_reward_saves_it() {
    let outlook = rehearsed(duels("", &[""; 5]), 6, 2);
    let reached: Vec<_> = outlook
        .stages
        .iter()
        .map(|it| (it.reached, it.win_rate, (20.0 * it.hp_before).round()))
        .collect();
    assert_eq!(
        reached,
        [(6, 1.0, 20.0), (6, 1.0, 14.0), (6, 1.0, 8.0), (6, 0.0, 2.0), (0, 0.0, 0.0)]
    );
    assert!(
        outlook.completed == 0.0 && outlook.conclusion[1].starts_with("It runs dry at S3: 100%")
    );

    let first = r#"rewards: [Trait("Stoneskin"), Trait("Flying")]"#;
    let outlook = rehearsed(duels("", &[first, "", "", ""]), 40, 2);
    assert!(0.2 < outlook.completed && outlook.completed < 0.8);
    assert!(
        outlook.conclusion[2].starts_with("The surest reward is Stoneskin: 100% finish"),
        "{:?}",
        outlook.conclusion
    );
}

#[test]
fn the_lantern_road_is_played_the_same_on_any_number_of_threads() {
    let road = Adventure::load("lantern-road".as_ref()).unwrap();
    let [one, three] =
        [1, 3].map(|threads| serde_json::to_string(&rehearsed(road.clone(), 4, threads)).unwrap());
    assert_eq!(one, three);
}

#[test]
fn every_reward_of_the_lantern_road_can_be_carried_into_every_stage_of_a_stored_run() {
    let road = Adventure::load("lantern-road".as_ref()).unwrap();
    let Journey { adventure, mut run } = set_out(&road);
    for (index, reward) in road.written.all_rewards().enumerate() {
        let mut members = (0..3).map(|member| (member + index) % 3);
        run.party = members.find_map(|it| run.party.rewarded(it, reward).ok()).unwrap_or(run.party);
    }
    for stage in 0..adventure.legs.len() {
        run.stage = stage;
        assert!(run.zone(&adventure).unwrap().len() > 6, "{}", adventure.legs[stage].name);
    }
}

#[test]
fn version_one_of_a_gauntlet_goes_on_as_an_adventure_with_its_fight_and_its_party() {
    let stored =
        StoredGauntlet::load(format!("{SAMPLES}/gauntlet-v1.ron").as_ref()).unwrap().unwrap();
    let mut journey = stored.into_journey(&Arc::default()).unwrap();
    let terms = journey.fight().unwrap();
    let placed = terms.setup().placements.iter().map(|it| (it.hp, position(it.at), it.spent.len()));
    let expected = [
        (36, (1, 3), 1),
        (11, (2, 4), 0),
        (19, (1, 5), 0),
        (35, (11, 0), 0),
        (24, (12, 3), 0),
        (59, (13, 5), 0),
    ];
    assert_eq!(placed.collect::<Vec<_>>(), expected);
    assert_eq!(
        (&*terms.setup().name, terms.seed),
        ("Gauntlet, fight 2 of 5", crate::dice::battle_seed(844_444_199, 1))
    );
    assert!(journey.note(&fought(&journey, Level::Random)));
    assert!(
        matches!(journey.run.phase, Phase::Choosing { .. }) && journey.adventure.legs.len() == 5
    );
}

#[test]
fn version_one_of_an_adventure_and_of_a_run_opens() {
    let adventure = Adventure::load(format!("{SAMPLES}/adventure-v1.ron").as_ref()).unwrap();
    assert_eq!(adventure.legs[0].next, [1, 2]);
    let journey =
        Bookmark::load(format!("{SAMPLES}/run-v1.ron").as_ref()).unwrap().unwrap().open().unwrap();
    assert!(matches!(journey.run.phase, Phase::Choosing { .. }) && journey.fight().is_ok());
}
