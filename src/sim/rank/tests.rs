use std::num::NonZeroUsize;

use super::{Contest, Ranking, Subject, rank, ranking::Verdict};
use crate::{scenario::Draft, sim::Batch};

fn ranked(subject: Subject, library: &str, battles: u64, threads: usize) -> Ranking {
    let library = Draft::parse("test", library, None).unwrap();
    let contest = Contest::new(subject, &library, "test", &[]).unwrap();
    rank(
        &contest,
        &Batch { battles, seed: 1, threads: NonZeroUsize::new(threads), ..Batch::default() },
    )
}

/// They differ only in `hp`, named by their place.
fn sheets(turn: &str, action: &str, hp: &[u32]) -> String {
    let sheet = |(index, hp)| {
        format!(r#""No {index}": (turn: {turn}, hp: {hp}, speed: 5, actions: ["{action}"]),"#)
    };
    format!("(sheets: {{ {} }})", hp.iter().enumerate().map(sheet).collect::<String>())
}

#[test]
fn a_planted_giant_and_a_weakling_come_first_and_last_and_twins_are_in_line() {
    let library = sheets("Focus(6)", "Sling", &[20; 8])
        .replace(r#""No 2": (turn: Focus(6)"#, r#""No 2": (turn: Focus(14)"#)
        .replace(r#""No 5": (turn: Focus(6)"#, r#""No 5": (turn: Focus(1)"#);
    let entries = ranked(Subject::Heroes, &library, 250, 2).entries;
    let [first, twins @ .., last] = &entries[..] else { panic!() };
    assert_eq!((&*first.name, first.verdict), ("No 2", Verdict::TooStrong), "{entries:?}");
    assert_eq!((&*last.name, last.verdict), ("No 5", Verdict::TooWeak), "{entries:?}");
    assert!(twins.len() == 6 && twins.iter().all(|it| it.verdict == Verdict::InLine), "{twins:?}");
    assert!(entries.iter().all(|it| it.interval[0] < it.strength && it.strength < it.interval[1]));
}

#[test]
fn an_enemy_is_judged_by_what_its_size_promises() {
    let library = sheets("Timeslots(2)", "Claw", &[5, 10, 14, 18, 22, 26, 30, 36, 42, 50]);
    let entries = ranked(Subject::Enemies, &library, 200, 2).entries;
    assert!(entries[0].strength > 0.05 && entries[9].strength < -0.05, "{entries:?}");
    assert!(entries.iter().all(|entry| entry.verdict == Verdict::InLine), "{entries:?}");
}

#[test]
fn a_few_actions_are_ranked_among_the_built_in_ones_and_only_they_are_listed() {
    let library = r#"(actions: {
        "Tickle": (cost: [Any, Any], hit_table: [(18, [Damage(1, Physical)])]),
        "Doom": (cost: [Nirum], potential: 2, range: 9, hit_table: [(2, [Damage("9D6", Physical)])]),
    })"#;
    let ranking = ranked(Subject::Actions, library, 36, 2);
    let names: Vec<_> = ranking.entries.iter().map(|entry| entry.name.as_str()).collect();
    assert_eq!((names, ranking.entries[0].verdict), (vec!["Doom", "Tickle"], Verdict::TooStrong));
    assert!(ranking.page().context.caveats.iter().any(|it| it.contains("built-in ones join")));
}

/// Each thread's AI carries its tables from one map and party to the next.
#[test]
fn the_threads_change_no_digit() {
    let [one, three] = [1, 3].map(|threads| {
        serde_json::to_string(&ranked(Subject::Heroes, "(library: 3)", 8, threads)).unwrap()
    });
    assert!(one == three && one.contains("Spark Witch"));
}

#[test]
fn a_library_with_none_of_the_kind_is_refused() {
    let library = Draft::parse("test", &sheets("Timeslots(2)", "Claw", &[9; 8]), None).unwrap();
    let refusal = Contest::new(Subject::Heroes, &library, "test", &[]).err();
    assert_eq!(refusal.as_deref(), Some("it has no heroes of its own"));
}
