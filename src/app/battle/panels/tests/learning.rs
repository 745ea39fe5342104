//! The tutorial, and playing with the keyboard alone.

use bevy_egui::egui::Key;

use super::*;
use crate::{modes::tutorial, scenario};

#[test]
fn the_tutorial_is_played_through_by_doing_what_each_lesson_says() {
    let mut screen = Screen::sized(tutorial::terms(), vec2(1280.0, 720.0), 1.0);
    let tasks: [&dyn Fn(&mut Screen); 7] = [
        &|screen| screen.click_hex(4, 3),
        &|screen| screen.press("Buy +1 Speed"),
        &|screen| screen.click_hex(5, 3),
        &|screen| {
            ["End turn", "Confirm end of turn"].into_iter().for_each(|label| screen.press(label))
        },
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
    ];
    for (lesson, task) in tutorial::LESSONS.iter().zip(tasks) {
        assert!(screen.says(lesson.task), "{}", lesson.title);
        task(&mut screen);
    }
    assert!(screen.says("Lesson 8 of 8") && screen.says("The pillar turned to rubble"));
}

#[test]
fn a_whole_battle_is_played_from_the_keyboard() {
    let terms = Match::as_written(scenario::load("toll-bridge".as_ref(), &[]).unwrap(), 1);
    let mut screen = Screen::sized(terms, vec2(1280.0, 720.0), 1.0);
    [Key::ArrowRight, Key::ArrowUp, Key::Enter].into_iter().for_each(|key| screen.key(key));
    assert_eq!(screen.unit("Kara").hex, hex_at(4, 3));
    [Key::I, Key::Num1, Key::L, Key::Escape].into_iter().for_each(|key| screen.key(key));
    assert!(screen.selection().improvising.is_none() && screen.selection().dialog.is_none());

    let mut idle_heroes = 0;
    for _ in 0..400 {
        let has_target = !screen.0.state().world().resource::<Outlook>().targets.is_empty();
        let keys: &[Key] = match has_target {
            _ if screen.battle().outcome().is_some() => break,
            true => &[Key::F, Key::Enter],
            false if idle_heroes < 3 => &[Key::N],
            false => &[Key::E],
        };
        idle_heroes = if keys == [Key::N] { idle_heroes + 1 } else { 0 };
        keys.iter().for_each(|&key| screen.key(key));
        if screen.selection().dialog.is_some() {
            screen.key(Key::Enter);
        }
    }
    assert!(
        screen.says("Rematch")
            && screen
                .session()
                .record()
                .log(crate::battle::Audience::Gm)
                .iter()
                .any(|line| line.text.starts_with("Tobin uses"))
    );
}
