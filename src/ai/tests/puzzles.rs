//! Small fights that one idea wins. Each file says how often its first party should win.

use std::fs;

use crate::{
    ai::Level,
    battle::Event,
    sim::Batch,
    testing::{encounter, play_out},
};

#[test]
fn every_puzzle_is_solved() {
    const BATTLES: u64 = 100;
    let files = fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/cases/puzzles")).unwrap();
    let mut unsolved = Vec::new();
    for path in files.map(|file| file.unwrap().path()) {
        let text = fs::read_to_string(&path).unwrap();
        let mark = text.split_once("at least ").unwrap().1.split_once('%').unwrap().0;
        let mark = mark.parse::<f64>().unwrap() / 100.0;
        let batch = Batch { battles: BATTLES, seed: 1, ..Batch::default() };
        let rate = batch.simulate(&encounter(&text).setup).parties[0].wins as f64 / BATTLES as f64;
        // The `ai-puzzles` benchmark plays enough battles to hold it to the mark itself.
        let noise = 2.0 * (mark * (1.0 - mark) / BATTLES as f64).sqrt();
        unsolved.extend((rate < mark - noise).then_some((path, rate)));
    }
    assert_eq!(unsolved, []);
}

#[test]
fn summoners_fight_and_keep_the_battle_small() {
    let summoners = encounter(include_str!("../../../tests/cases/faults/summoners.ron"));
    let (end, events) = play_out(&summoners, 1, Level::Tactical);
    assert!(events.iter().any(|event| matches!(event, Event::Damaged { .. })));
    assert!(end.units().iter().filter(|unit| unit.is_up()).count() <= 30);
}
