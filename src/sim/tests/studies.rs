//! Comparing and sweeping.

use super::batch;
use crate::{
    scenario::{Encounter, Override},
    sim::{
        Axes, Changes, Lineup, Variant, Vary, chart::Plot, compare, compare::Comparison,
        compare_all, lineup::Why, partners, survey, sweep, sweep::Sweep,
    },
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

fn swept_over(scenarios: Vec<Encounter>, each: &[&str]) -> Sweep {
    let axes = Axes::new(each.iter().map(|vary| vary.parse().unwrap()).collect()).unwrap();
    let has_overall = scenarios.len() > 1;
    let lineup = Lineup::of(scenarios).varied(&[], &axes).unwrap();
    sweep(&lineup, &axes, &batch(400), &|_| Vec::new(), has_overall).unwrap()
}

fn swept(sketch: &Sketch, vary: &str) -> Sweep {
    swept_over(vec![sketch.encounter()], &[vary])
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

#[test]
fn each_point_of_a_grid_is_the_battle_with_both_values_set() {
    let duel = even_duel().encounter();
    let grid = swept_over(vec![duel.clone()], &["sheets.Orc.hp*=0.5,1,1.5", "rules.cover=1,2"]);
    let points = &grid.scenarios[0].points;
    assert_eq!((points.len(), &points[4].values[..]), (6, &["1.5", "1"].map(String::from)[..]));
    let alone = duel.with(&["sheets.Orc.hp=45".parse().unwrap()]).unwrap();
    assert_eq!(points[4].wins, batch(400).simulate(&alone.setup).parties[0].wins);
    let page = grid.page();
    let slope = format!("{:+.1} points", 100.0 * (points[4].win_rate - points[0].win_rate));
    let [_, down, across] = &page.sentences[..] else { panic!("{:?}", page.sentences) };
    assert!(down.contains(&slope) && down.ends_with("That is real."), "{down}");
    assert!(across.contains("+0.0 points") && across.ends_with("within the noise."), "{across}");
    assert!(matches!(&page.charts[0].plot, Plot::Heat(heat) if heat.rows().count() == 3));
}

#[test]
fn a_sweep_over_names_is_a_sorted_bar_chart() {
    let vary = "parties.*.units.Orc.sheet=Orc,Mire Mother,Mire Whelp";
    let sweep = swept(&even_duel(), vary);
    assert_eq!(sweep.scenarios[0].points[0].value, "Orc");
    let page = sweep.page();
    let Plot::Rates(bars) = &page.charts[0].plot else { panic!("{:?}", page.charts) };
    let labels: Vec<_> = bars.iter().map(|bar| bar.label.as_str()).collect();
    assert_eq!(labels, ["Mire Whelp", "Orc", "Mire Mother"]);
    assert_eq!(page.sentences[1], "Mire Whelp is clearly ahead of all the others.");
}

/// The even duel, one in which an Orc's sheet goes unused, and one with no Orc.
fn three_duels() -> Vec<Encounter> {
    let duel = |name: &str, sets: &[&str]| {
        let sets = sets.iter().map(|set| set.parse().unwrap()).chain([Override::new("name", name)]);
        even_duel()
            .encounter()
            .with(&sets.collect::<Vec<_>>())
            .unwrap()
            .draft()
            .encounter()
            .unwrap()
    };
    let stranger = crate::scenario::load("toll-bridge".as_ref(), &[]).unwrap();
    vec![duel("Even", &[]), duel("Unused", &["parties.*.units.Orc.sheet=Mire Whelp"]), stranger]
}

#[test]
fn a_scenario_that_a_change_does_not_fit_or_affect_is_named_and_left_out_of_the_total() {
    let set = "sheets.Orc.hp=45";
    let lineup = Lineup::of(three_duels()).changed(&[set.parse().unwrap()]).unwrap();
    let changes = Changes { set: vec![set.to_owned()], rules: None };
    let all = compare_all(&lineup, &changes, &batch(400), &|_| Vec::new());
    assert_eq!(all.overall.win_rate, duel_against(set).difference[0].win_rate);
    let pages = [
        all.page(),
        survey(&lineup, &batch(5), &|_| Vec::new(), false).page(),
        swept_over(three_duels(), &["sheets.Orc.hp=30,45"]).page(),
    ];
    for page in pages {
        let said = page.sentences.join(" ");
        assert!(
            said.contains("doesn't fit it: Toll Bridge.") && said.contains("affect it: Unused."),
            "{said}"
        );
        assert!(page.context.caveats.iter().any(|it| it.contains("there is no \"Orc\"")));
    }
    assert!(Lineup::of(three_duels()).changed(&["sheets.Ork.hp=1".parse().unwrap()]).is_err());
}

#[test]
fn a_rule_that_never_comes_into_play_does_not_dilute_the_total() {
    let scenarios =
        || [even_duel().encounter(), crate::scenario::load("dry-wash".as_ref(), &[]).unwrap()];
    let lineup = Lineup::of(scenarios()).changed(&["rules.cover=9".parse().unwrap()]).unwrap();
    let all = compare_all(&lineup, &Changes::default(), &batch(20), &|_| Vec::new());
    assert_eq!(all.overall.pairs.battles, 20);
    assert!(
        matches!(&all.left_out[..], [one] if one.name == "Untitled" && one.why == Why::NotAffected)
    );
}

#[test]
fn every_die_that_a_hero_rolls_is_accounted_for() {
    use crate::{
        ai::{Ai, Level},
        battle::Battle,
        sim::batch::play_out,
    };
    let mut totals = [0; 4];
    for (seed, entry) in (0..).zip(crate::scenario::BUILT_IN) {
        let setup = crate::scenario::load(entry.name.as_ref(), &[]).unwrap().setup;
        for level in [Level::Tactical, Level::Random] {
            let mut ai = Ai::new(vec![level; setup.parties.len()]);
            let (battle, score) =
                play_out(Battle::new(setup.clone()), &mut ai, seed, &Default::default());
            for (unit, scored) in
                battle.units().iter().zip(&score.units).filter(|it| battle.sheet(it.0).is_hero())
            {
                let counts = scored.counts;
                let gone = [counts.on_actions, counts.on_deeds, counts.on_speed, counts.wasted];
                assert_eq!(
                    counts.funds,
                    gone.iter().sum::<u64>() + u64::from(scored.flux.total()),
                    "{}",
                    entry.name
                );
                assert!(!unit.is_up() || unit.flux == scored.flux, "{}", entry.name);
                totals.iter_mut().zip(gone).for_each(|(total, more)| *total += more);
            }
        }
    }
    assert!(totals.iter().all(|&total| total > 0), "{totals:?}");
}
