use std::{collections::BTreeMap, sync::Arc};

use super::*;
use crate::{
    ai::{Ai, Level},
    record::Record,
    scenario::BUILT_IN,
    sim::Batch,
    testing::{encounter, even_duel, play_out},
};

const SAMPLES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/samples");
const RUNS_MEASURED: u64 = 60;

fn three_heroes() -> Vec<String> {
    heroes().take(3).map(|hero| hero.0.clone()).collect()
}

fn batch(battles: u64, seed: u64) -> Batch {
    Batch { battles, seed, ..Batch::default() }
}

#[test]
fn a_skirmish_follows_its_seed_and_is_about_as_hard_as_was_asked() {
    let make = |challenge: Challenge, seed| {
        skirmish(&three_heroes(), challenge.win_rate(), false, seed, Arc::default()).unwrap()
    };
    for (challenge, seed) in [(Challenge::Easy, 1), (Challenge::Deadly, 2)] {
        let draft = make(challenge, seed);
        let measured = Rating::measure(&draft.encounter().unwrap().setup, &batch(200, 99)).win_rate;
        assert!((measured - challenge.win_rate()).abs() < 0.16, "{challenge:?}: {measured}");
        assert!(seed != 1 || draft.document == make(challenge, seed).document);
    }
}

fn fought(run: &Gauntlet, foes: Level) -> Record {
    let (mut record, mut ai) =
        (Record::new(run.fight().unwrap()), Ai::new(vec![Level::Tactical, foes]));
    while record.battle().outcome().is_none() {
        _ = record.carry_out(ai.order(record.battle()), false);
    }
    record
}

#[test]
fn a_gauntlet_carries_wounds_and_rewards_through_five_fights_and_its_file() {
    let (folder, mut run) = (tempfile::tempdir().unwrap(), Gauntlet::new(three_heroes(), 1, 1));
    let (path, mut last) = (folder.path().join("gauntlet.ron"), None::<Record>);
    for fight in 0..FIGHTS {
        run = run.prepared(Arc::default()).unwrap();
        run.save(&path).unwrap();
        assert_eq!(Gauntlet::load(&path).unwrap().as_ref(), Some(&run));
        let record = fought(&run, Level::Random);
        let (setup, is_last) = (record.terms.setup(), fight + 1 == FIGHTS);
        assert_eq!(
            setup.placements.iter().any(|unit| !setup.content[unit.sheet].phases.is_empty()),
            is_last
        );
        for (placed, before) in
            setup.placements.iter().zip(last.iter().flat_map(|last| &last.battle().units()[..3]))
        {
            let most = setup.content[placed.sheet].hp;
            assert!(
                placed.hp == before.hp.max(most.div_ceil(3))
                    || (placed.hp == most && most > before.hp + 5)
            );
        }
        assert!(run.note(&record) && !run.note(&record));
        let before = run.party().unwrap().document.sheets;
        run.rewards().into_iter().for_each(|rewards| run.take(&rewards[1 + fight % 2].0));
        assert_eq!(run.party().unwrap().document.sheets == before, is_last);
        last = Some(record);
    }
    assert_eq!((run.wins, run.standing), (FIGHTS, Standing::Won));
}

#[test]
fn the_ledger_keeps_the_best_result() {
    let (duel, mut ledger) = (even_duel().encounter(), Ledger::default());
    let ends: Vec<_> = (0..30).map(|seed| play_out(&duel, seed, Level::Tactical).0).collect();
    let key = ScenarioKey::of_own(&duel);
    ends.iter().for_each(|end| _ = ledger.note(&key, end));
    let soonest = ends
        .iter()
        .filter(|end| !end.units()[0].is_defeated())
        .map(|end| end.round())
        .min()
        .unwrap();
    assert_eq!(
        ledger.best(&key).unwrap().to_string(),
        format!("won in round {soonest}, nobody down")
    );
    assert!(ends.iter().all(|end| !ledger.note(&key, end)));
}

#[test]
fn version_one_of_the_ledger_and_of_a_gauntlet_opens() {
    let mut ledger = Ledger::load(format!("{SAMPLES}/results-v1.ron").as_ref()).unwrap();
    let key = ScenarioKey::BuiltIn("toll-bridge".to_owned());
    assert!(
        ledger.claim(&key, "Toll Bridge") && !ledger.claim(&ScenarioKey::Tutorial, "Toll Bridge")
    );
    assert_eq!(ledger.best(&key).unwrap().to_string(), "won in round 4, 1 down");
    let mut run = Gauntlet::load(format!("{SAMPLES}/gauntlet-v1.ron").as_ref()).unwrap().unwrap();
    assert_eq!(run.fight().unwrap().setup().name, "Gauntlet, fight 2 of 5");
    assert!(run.note(&fought(&run, Level::Tactical)));
}

#[test]
fn version_two_of_the_ledger_opens_and_its_fingerprints_still_match() {
    let mut ledger = Ledger::load(format!("{SAMPLES}/results-v2.ron").as_ref()).unwrap();
    let own = crate::scenario::load(format!("{SAMPLES}/scenario-v1.ron").as_ref(), &[]).unwrap();
    let own = ScenarioKey::of_own(&own);
    let best = ledger.best(&own).map(|best| best.to_string());
    assert_eq!(best.as_deref(), Some("lasted to round 7"), "{own:?}");
    assert!(ledger.best(&ScenarioKey::BuiltIn("toll-bridge".to_owned())).is_some());
    assert!(ledger.claim(&own, "The Old Mill"));
    let file = tempfile::NamedTempFile::new().unwrap();
    ledger.save(file.path()).unwrap();
    assert_eq!(Ledger::load(file.path()), Ok(ledger));
}

#[test]
fn the_menus_ratings_are_what_the_simulator_finds() {
    for entry in BUILT_IN {
        let (listed, measured) = (
            Rating::of_built_in(entry.name).unwrap(),
            Rating::measure(&encounter(entry.text).setup, &batch(150, 2)),
        );
        let noise = 3.5 * (listed.win_rate * (1.0 - listed.win_rate) / 150.0).sqrt() + 0.01;
        assert!(
            (listed.win_rate - measured.win_rate).abs() < noise,
            "{}: {measured:?}; run the ignored test measure_the_ratings",
            entry.name
        );
    }
}

#[test]
#[ignore = "rewrites assets/ratings.ron"]
fn measure_the_ratings() {
    let rating = |text| Rating::measure(&encounter(text).setup, &batch(2_000, 1));
    let ratings: BTreeMap<_, _> =
        BUILT_IN.iter().map(|entry| (entry.name, rating(entry.text))).collect();
    let text =
        ron::ser::to_string_pretty(&ratings, ron::ser::PrettyConfig::default().depth_limit(1))
            .unwrap();
    let heading = "// From 2,000 battles each on seed 1. To measure again: cargo test --lib \
                   measure_the_ratings -- --ignored";
    std::fs::write(
        concat!(env!("CARGO_MANIFEST_DIR"), "/assets/ratings.ron"),
        format!("{heading}\n{text}\n"),
    )
    .unwrap();
    assert_eq!(ratings.len(), BUILT_IN.len(), "two scenarios share a name");
}

#[test]
#[ignore = "prints how far the AI gets in a gauntlet"]
fn measure_the_gauntlet() {
    let mut runs_by_wins = [0; FIGHTS + 1];
    for seed in 1..=RUNS_MEASURED {
        let mut run = Gauntlet::new(three_heroes(), seed, seed);
        while run.standing == Standing::Fighting {
            run = run.prepared(Arc::default()).unwrap();
            assert!(run.note(&fought(&run, Level::Tactical)));
            run.rewards().into_iter().for_each(|rewards| run.take(&rewards[0].0));
        }
        runs_by_wins[run.wins] += 1;
    }
    println!("runs that ended with 0 to {FIGHTS} wins: {runs_by_wins:?}");
}
