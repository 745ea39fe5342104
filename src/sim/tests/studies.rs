//! Comparing and sweeping.

use super::batch;
use crate::{
    sim::{Changes, Sweep, Variant, Vary, compare, compare::Comparison, partners, sweep},
    testing::{Sketch, even_duel},
};

fn duel_against(set: &str) -> Comparison {
    let base = even_duel().encounter();
    let variant = Variant {
        encounter: base.with(&[set.parse().unwrap()]).unwrap(),
        source: None,
        changes: Changes { set: vec![set.to_owned()], rules: None },
        levels: Vec::new(),
    };
    compare(&base, &variant, &batch(400))
}

#[test]
fn a_comparison_tells_a_real_change_from_noise() {
    let [none, real] =
        ["rules.cover=3", "sheets.Orc.hp=45"].map(|set| duel_against(set).difference.remove(0));
    assert!(none.is_noise && none.win_rate == 0.0 && none.interval[1] > 0.0);
    assert!(!real.is_noise && real.interval[0] < real.win_rate && real.interval[1] < 0.0);
}

#[test]
fn wins_that_become_draws_are_not_called_a_loss() {
    let sentences = duel_against("rules.round_limit=3").page().sentences;
    assert_eq!(sentences[0], "The change: rules.round_limit=3.");
    assert!(
        sentences[1].contains("become draws, not defeats. Draws go from 0% to"),
        "{sentences:?}"
    );
}

#[test]
fn parties_are_paired_by_name_then_by_player_then_by_their_units() {
    let pairs = |parties: [(&str, &str, &str); 2]| {
        let party = |index: usize| {
            let (name, control, sheet) = parties[index];
            format!(
                "(name: {name:?}, control: {control}, units: [(sheet: {sheet:?}, at: ({index}, 0))])"
            )
        };
        crate::testing::encounter(&format!(
            r#"(map: [". ."], parties: [{}, {}])"#,
            party(0),
            party(1)
        ))
    };
    let base = pairs([("Heroes", "Player", "Ember Knight"), ("Foes", "Ai", "Mire Whelp")]).setup;
    for (variant, partner_of_heroes) in [
        ([("foes", "Player", "Ember Knight"), ("Us", "Ai", "Mire Whelp")], 1),
        ([("Them", "Ai", "Mire Brute"), ("Us", "Player", "Dusk Seer")], 1),
        ([("Them", "Ai", "Mire Brute"), ("Us", "Ai", "Ember Knight")], 1),
        ([("Us", "Ai", "Dusk Seer"), ("Them", "Ai", "Mire Brute")], 0),
    ] {
        let found = partners(&base, &pairs(variant).setup);
        let partners: Vec<_> = found.iter().map(|pair| pair[1].index()).collect();
        assert_eq!(partners, [partner_of_heroes, 1 - partner_of_heroes], "{variant:?}");
    }
}

#[test]
fn a_sweep_reads_ranges_and_lists() {
    let values = |text: &str| text.parse::<Vary>().map(|vary| vary.values.join(" "));
    for (text, expected) in [
        ("k=-1..2", "-1 0 1 2"),
        ("k=3..1", "3 2 1"),
        ("k=0..1:1/4", "0 0.25 0.5 0.75 1"),
        ("k=(1, 2),Double", "(1, 2) Double"),
        ("k=0..5:4", "0 4 5"),
    ] {
        assert_eq!(values(text).as_deref(), Ok(expected));
    }
    for text in ["k", "k=a..b", "k=0..9:0", "k=0..999:1", "k=1,"] {
        assert!(values(text).is_err(), "{text}");
    }
}

fn swept(sketch: &Sketch, vary: &str) -> Sweep {
    let vary: Vary = vary.parse().unwrap();
    let curve = sweep(&sketch.encounter(), &vary, &batch(400)).unwrap();
    Sweep::new(vec![curve], &vary, false, false)
}

#[test]
fn a_sweeps_verdict_is_the_one_that_compare_gives() {
    let sweep = swept(&even_duel(), "sheets.Orc.hp=30,31,45");
    let compared = duel_against("sheets.Orc.hp=45").difference.remove(0);
    let last = sweep.scenarios[0].points[2].difference.as_ref().unwrap();
    assert_eq!((last.win_rate, last.interval), (compared.win_rate, compared.interval));
    let sentences = sweep.page().sentences;
    assert!(sentences[0].ends_with("That is a real loss."), "{sentences:?}");
    assert!(sentences[1].starts_with("The largest step is from 31 to 45"), "{sentences:?}");
}

#[test]
fn a_sweep_tells_of_a_dip_between_its_ends_and_of_draws() {
    let page = swept(&even_duel(), "rules.round_limit=40,1,50").page();
    assert!(page.sentences[1].ends_with("than at either end: 0% at 1."), "{:?}", page.sentences);
    assert!(page.context.caveats[0].starts_with("At 1: 400 battles were draws"));
}
