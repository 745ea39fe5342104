use std::num::NonZeroUsize;

use super::{Batch, Goal, Knob, Page, Vary, balance, compare, record, sweep, to_csv, to_html};
use crate::{
    ai::Ai,
    content::PartyId,
    scenario,
    testing::{Sketch, even_duel, varied_encounters},
};

fn batch(battles: u64) -> Batch {
    Batch { battles, seed: 1, ..Batch::default() }
}

#[test]
fn improvising_decides_a_fight_that_is_built_around_it() {
    let win_rate = |rules| {
        let sketch = Sketch::on(&[". P . . ."])
            .rules(rules)
            .red("Ana", (0, 0), r#"turn: Focus(4), attributes: {"Body": 6}, actions: ["Poke"]"#)
            .blue("Orc", (2, 0), r#"hp: 6, speed: 0, defense: 2, actions: ["Dart"]"#)
            .action("Poke", "Damage(2, Physical)", "range: 5")
            .action("Dart", "Damage(3, Physical)", "range: 5");
        batch(200).simulate(&sketch.setup()).parties[0].win_rate
    };
    let [without, with] = ["improvise: false", "improvise: true"].map(win_rate);
    assert!(without < 0.1 && with > 0.5, "{without} without, {with} with");
}

#[test]
fn improvising_decides_the_scenarios_that_are_built_around_it() {
    for name in ["collapsing-shrine", "oil-cellar"] {
        let win_rate = |switch: &str| {
            let encounter = scenario::load(name.as_ref(), &[switch.parse().unwrap()]).unwrap();
            batch(400).simulate(&encounter.setup).parties[0].win_rate
        };
        let [without, with] = ["rules.improvise=false", "rules.improvise=true"].map(win_rate);
        assert!(without >= 0.25 && with >= without + 0.15, "{name}: {without}, then {with}");
    }
}

#[test]
fn no_trick_takes_over_the_plain_fights() {
    for name in ["toll-bridge", "hollow-road", "ford-at-dusk"] {
        let report = batch(60).simulate(&scenario::load(name.as_ref(), &[]).unwrap().setup);
        let heroes =
            || report.actions.iter().filter(|action| action.party == report.headline.party);
        let [actions, deeds] = [false, true].map(|kind| {
            heroes()
                .filter(|action| action.is_improvised == kind)
                .map(|action| action.uses)
                .sum::<f64>()
        });
        assert!(0.0 < deeds && deeds < actions, "{name}: {deeds} against {actions}");
    }
}

#[test]
fn a_report_is_the_same_on_any_number_of_threads_and_its_battles_replay() {
    for encounter in varied_encounters() {
        let on = |threads| {
            Batch { threads: NonZeroUsize::new(threads), ..batch(12) }.simulate(&encounter.setup)
        };
        let report = on(1);
        assert_eq!(report, on(3));
        for notable in report.notable.iter().filter(|notable| notable.margin != 0) {
            let winner = record(&encounter, notable.seed.parse().unwrap(), &mut Ai::default())
                .battle()
                .outcome()
                .unwrap()
                .winner;
            assert_eq!(winner == Some(encounter.setup.parties[0].team), notable.margin > 0);
        }
    }
}

#[test]
fn every_die_and_every_hp_is_accounted_for() {
    let sketch = Sketch::on(&[". ."])
        .rules("improvise: false, fumble: Plain, round_limit: 1")
        .with("environment: [(effect: Forced(Wava, 5))]")
        .red("Ana", (0, 0), r#"turn: Focus(6), flux: [Ivris], actions: ["Hit", "Dark"]"#)
        .blue("Orc", (1, 0), "hp: 99")
        .action("Hit", "Damage(4, Physical)", "cost: [Ivris]")
        .action("Dark", "Damage(4, Physical)", "cost: [Nirum]");
    let report = batch(200).simulate(&sketch.setup());
    let (ana, orc, hit) = (&report.units[0], &report.units[1], &report.actions[0]);
    assert_eq!((ana.funds_per_turn, ana.stored_per_turn, ana.turns_at_cap), (6.0, 3.0, 1.0));
    assert_eq!(
        (ana.wasted_per_turn[&crate::content::Flux::Wava], orc.unspent_timeslots_per_turn),
        (2.0, 3.0)
    );
    assert_eq!((hit.uses, ana.dealt, orc.taken), (1.0, 4.0 * hit.hit_rate, hit.yields));
    assert_eq!(
        (report.actions[1].name.as_str(), report.actions[1].uses, report.draws),
        ("Dark", 0.0, 200)
    );
}

#[test]
fn a_cancelled_batch_keeps_its_first_battles() {
    let (setup, endless) = (even_duel().setup(), batch(u64::MAX));
    let partial = std::thread::scope(|scope| {
        let running = scope.spawn(|| endless.simulate(&setup));
        while endless.progress.counts().0 < 50 {
            std::thread::yield_now();
        }
        endless.progress.cancel();
        running.join().unwrap()
    });
    assert_eq!(partial, batch(partial.battles).simulate(&setup));
}

#[test]
fn a_comparison_tells_a_real_change_from_noise() {
    let base = even_duel().encounter();
    let difference = |set: &str| {
        compare(&base.setup, &base.with(&[set.parse().unwrap()]).unwrap().setup, &batch(400), &[])
            .difference
            .remove(0)
    };
    let (none, real) = (difference("rules.cover=3"), difference("sheets.Orc.hp=45"));
    assert!(none.is_noise && none.win_rate == 0.0 && none.interval[1] > 0.0);
    assert!(!real.is_noise && real.interval[0] < real.win_rate && real.interval[1] < 0.0);
}

#[test]
fn a_sweep_reads_ranges_and_lists() {
    let values = |text: &str| text.parse::<Vary>().map(|vary| vary.values.join(" "));
    let forms = [
        ("k=-1..2", "-1 0 1 2"),
        ("k=3..1", "3 2 1"),
        ("k=0..1:1/4", "0 0.25 0.5 0.75 1"),
        ("k=(1, 2),Double", "(1, 2) Double"),
        ("k=0..5:4", "0 4 5"),
    ];
    forms
        .into_iter()
        .for_each(|(text, expected)| assert_eq!(values(text).as_deref(), Ok(expected)));
    assert!(
        ["k", "k=a..b", "k=0..9:0", "k=0..999:1", "k=1,"]
            .into_iter()
            .all(|text| values(text).is_err())
    );
    let vary: Vary = "sheets.Orc.hp=10,90".parse().unwrap();
    let curve = sweep(&vary.variants(&even_duel().encounter()).unwrap(), &vary, &batch(50));
    assert!(curve.points[0].win_rate > 0.9 && curve.points[1].win_rate < 0.1);
}

#[test]
fn balance_reaches_its_target_without_touching_the_partys_own_sheet() {
    let text = r#"(map: [". . . .", " . . . ."], parties: [
        (name: "Red", units: [(sheet: "Ogre", at: (0, 0)), (sheet: "Ogre", at: (0, 1))]),
        (name: "Blue", units: [(sheet: "Ogre", at: (3, 0)), (sheet: "Runt", at: (3, 1))])],
        sheets: {
            "Ogre": (turn: Timeslots(3), hp: 30, speed: 3, actions: ["Club"]),
            "Runt": (turn: Timeslots(2), hp: 10, speed: 5, actions: ["Club"])},
        actions: {"Club": (timeslots: 1, hit_table: [(10, [Damage("1D8", Physical)])])})"#;
    let encounter = crate::testing::encounter(text);
    for (goal, knobs) in [
        (Goal::WinRate(0.4), &[Knob::Hp][..]),
        (Goal::Down(1.5), &[Knob::Hp, Knob::Numbers, Knob::Timeslots]),
    ] {
        let balanced = balance(&encounter, PartyId(0), goal, knobs, &batch(500));
        assert!(balanced.is_reached, "{}", balanced.verdict);
        let tuned = crate::testing::encounter(&balanced.draft.text_for("a.ron".as_ref())).setup;
        assert_eq!(
            (&tuned.content.sheets[0], &tuned.placements[..2]),
            (&encounter.setup.content.sheets[0], &encounter.setup.placements[..2])
        );
    }
}

#[test]
fn balance_says_when_the_target_cannot_be_reached() {
    let harmless =
        even_duel().encounter().with(&["sheets.Orc.actions=[]".parse().unwrap()]).unwrap();
    let balanced =
        balance(&harmless, PartyId(0), Goal::WinRate(0.5), &[Knob::Timeslots], &batch(20));
    assert!(
        !balanced.is_reached
            && balanced.verdict.contains("can't be reached")
            && balanced.changes.is_empty()
    );
}

#[test]
fn a_users_text_stays_text_in_html_and_csv() {
    let setup = even_duel()
        .encounter()
        .with(&[r#"parties.Red.name==<b>"x",&"#.parse().unwrap()])
        .unwrap()
        .setup;
    let page = Page::of_report(&setup, &batch(5).assess(&setup), "good play");
    let html = to_html(&page);
    assert!(html.contains("=&lt;b&gt;&quot;x&quot;,&amp;") && !html.contains("<b>"));
    assert!(String::from_utf8(to_csv(&page)).unwrap().contains(r#"Parties,"'=<b>""x"",&",Wins,"#));
}
