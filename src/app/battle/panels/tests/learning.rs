//! The tutorial.

use super::*;
use crate::modes::tutorial;

#[test]
fn the_tutorial_is_played_through_by_doing_what_each_lesson_says() {
    let mut screen = Screen::sized(tutorial::terms(), vec2(1280.0, 720.0), 1.0);
    let tasks: [&dyn Fn(&mut Screen); 7] = [
        &|screen| screen.click_hex(4, 3),
        &|screen| screen.press("Buy +1 Speed"),
        &|screen| screen.click_hex(5, 3),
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
    ];
    for (lesson, task) in tutorial::LESSONS.iter().zip(tasks) {
        assert!(screen.says(lesson.task), "{}", lesson.title);
        task(&mut screen);
    }
    assert!(screen.says("Lesson 8 of 8") && screen.says("turned to rubble"));
}
