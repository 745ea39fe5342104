use std::{collections::BTreeMap, sync::Arc};

use super::*;
use crate::{
    ai::Level,
    scenario::BUILT_IN,
    sim::Batch,
    testing::{encounter, even_duel, play_out},
};

const SAMPLES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/samples");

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
fn version_one_of_the_ledger_opens() {
    let mut ledger = Ledger::load(format!("{SAMPLES}/results-v1.ron").as_ref()).unwrap();
    let key = ScenarioKey::BuiltIn("toll-bridge".to_owned());
    assert!(
        ledger.claim(&key, "Toll Bridge") && !ledger.claim(&ScenarioKey::Tutorial, "Toll Bridge")
    );
    assert_eq!(ledger.best(&key).unwrap().to_string(), "won in round 4, 1 down");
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
