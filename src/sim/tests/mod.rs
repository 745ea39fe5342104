mod balance;
mod credit;
mod studies;

use std::num::NonZeroUsize;

use super::{Batch, Difficulty, Format, Page, Report, record};
use crate::{
    ai::{Ai, Level},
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
        assert!(without >= 0.15 && with >= without + 0.15, "{name}: {without}, then {with}");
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
            let winner = record(&encounter, notable.seed, &mut Ai::default())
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
    let page = Page::of_report(&setup, &partial);
    assert!(partial.context.interrupted && page.sentences[0].starts_with("Interrupted"));
    let whole = batch(partial.battles).simulate(&setup);
    assert_eq!(Report { context: whole.context.clone(), ..partial }, whole);
}

#[test]
fn a_run_that_is_stopped_before_any_battle_ends_gives_no_rates() {
    let encounter = even_duel().encounter();
    let stopped = batch(10);
    stopped.progress.cancel();
    let page = Page::of_report(&encounter.setup, &stopped.assess(&encounter));
    assert!(page.tables.is_empty() && page.sentences.iter().all(|line| !line.contains('%')));
}

#[test]
fn draws_are_neither_defeats_nor_difficulty() {
    let report = |limit: u32| {
        let sketch = Sketch::on(&[". ."])
            .rules(&format!("round_limit: {limit}"))
            .red("Ana", (0, 0), r#"turn: Timeslots(1), actions: ["Hit"]"#)
            .blue("Orc", (1, 0), "hp: 1")
            .action("Hit", "Damage(1, Physical)", "");
        batch(400).simulate(&sketch.setup())
    };
    let [many, few, none] = [1, 3, 40].map(report);
    assert_eq!(many.headline.difficulty, Difficulty::Undecided);
    assert!(many.headline.to_string().contains("to draw, 0% to lose"));
    assert!(many.caveats()[0].contains("the round limit of 1 cut the fight short"));
    assert!(few.draws > 8 && few.headline.difficulty == Difficulty::Trivial);
    assert!(!none.headline.to_string().contains("draw") && none.caveats().is_empty());
}

#[test]
fn careless_play_is_never_shown_twice() {
    let encounter = even_duel().encounter();
    let plays = |level| {
        let report = Batch { levels: vec![level], ..batch(10) }.assess(&encounter);
        [Some(report.headline), report.careless].map(|line| line.map(|line| line.play))
    };
    let [good, careless] = ["good play", "careless play"].map(|play| Some(play.to_owned()));
    assert_eq!(plays(Level::Tactical), [good, careless.clone()]);
    assert_eq!(plays(Level::Careless), [careless, None]);
}

#[test]
fn caveats_name_what_this_battle_has_and_the_ai_cannot_use() {
    assert!(batch(5).report(&even_duel().encounter()).caveats().is_empty());
    let noting = even_duel().action("Wail", r#"Note("The roof falls.")"#, "").encounter();
    let wailing = noting.with(&[r#"sheets.Orc.actions=["Hit", "Wail"]"#.parse().unwrap()]).unwrap();
    assert!(batch(5).report(&wailing).caveats()[0].ends_with("Wail: The roof falls."));
}

#[test]
fn a_users_text_stays_text_in_html_and_csv() {
    let name = r#"parties.Red.name==<b>"x",&"#.parse().unwrap();
    let encounter = even_duel().encounter().with(&[name]).unwrap();
    let page = Page::of_report(&encounter.setup, &batch(5).assess(&encounter));
    let [html, csv] =
        [Format::Html, Format::Csv].map(|format| String::from_utf8(format.write(&page)).unwrap());
    assert!(html.contains("=&lt;b&gt;&quot;x&quot;,&amp;") && !html.contains("<b>"));
    assert!(csv.contains(r#"Parties,"'=<b>""x"",&",Wins,"#));
}
