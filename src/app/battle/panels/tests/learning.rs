//! The tutorial.

use super::*;
use crate::{battle::Audience, board::Place, modes::tutorial};

fn times_told(screen: &Screen, words: &str) -> usize {
    let log = screen.session().record().log(Audience::Gm);
    log.iter().filter(|line| line.text.contains(words)).count()
}

#[test]
fn the_tutorial_is_played_through_by_doing_what_each_lesson_says() {
    let mut screen = Screen::sized(tutorial::terms(), vec2(1280.0, 720.0), 1.0);
    let tasks: [&dyn Fn(&mut Screen); 11] = [
        &|screen| screen.click_hex(4, 3),
        &|screen| {
            screen.expect(&Flux::ALL.map(Flux::name));
            screen.press("Buy +1 Speed");
        },
        &|screen| screen.click_hex(5, 3),
        &|screen| screen.click_hex(5, 3),
        &|screen| screen.click_hex(3, 3),
        &Screen::end_turn,
        &|screen| {
            screen.settle();
            screen.press("Warm Blade");
            screen.click_hex(7, 1);
        },
        &|screen| {
            screen.click_hex(5, 1);
            screen.click_hex(6, 1);
            ["Topple", "Accept"].into_iter().for_each(|label| screen.press(label));
        },
        &|screen| screen.press("Push"),
        &|screen| {
            assert_eq!(times_told(screen, "The pillar at (6, 1) turned to rubble"), 1);
            let before = times_told(screen, "Golem uses Clod");
            screen.end_turn();
            screen.settle();
            assert_eq!(times_told(screen, "Golem uses Clod"), before + 2);
        },
        &|screen| {
            let Place { column, row } = screen.unit("Kara").hex.into();
            screen.click_hex(column, row);
            screen.click_hex(7, 4);
            assert_eq!(times_told(screen, "Evade 10"), 1);
        },
    ];
    for (lesson, task) in tutorial::LESSONS.iter().zip(tasks) {
        assert!(screen.says(lesson.task), "{}", lesson.title);
        task(&mut screen);
    }
    assert!(screen.says("Lesson 12 of 12"));
}

#[test]
fn no_lesson_stays_up_once_the_battle_is_over() {
    let mut terms = tutorial::terms();
    terms.encounter = terms.encounter.with(&["rules.round_limit=1".parse().unwrap()]).unwrap();
    let mut screen = Screen::sized(terms, vec2(1280.0, 720.0), 1.0);
    assert!(screen.says("Lesson 1 of"));
    screen.end_turn();
    screen.settle();
    assert!(screen.battle().outcome().is_some() && !screen.says("Lesson"));
}
