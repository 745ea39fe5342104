//! Building a figure in a sheet's form.

use std::collections::HashSet;

use super::*;
use crate::content::{
    Appearance,
    appearance::{Body, Colour, Hat, Held, Stature},
};

const SHEET: &str = "Road Bandit";

fn opened(folder: &Path) -> Screen {
    let mut screen = screen(folder, Start::Blank);
    screen.state_mut().editor.focus_on(Focus::Entry(List::Sheets, SHEET.to_owned()));
    screen.run_steps(3);
    screen
}

/// As it is after saving and opening.
fn saved_figure(screen: &Screen) -> Appearance {
    let text = editor(screen).draft.text_for(Path::new("f.ron"));
    let draft = Draft::parse("f.ron", &text, None).unwrap();
    draft.look_up(|layer| &layer.sheets, SHEET).unwrap().appearance(SHEET)
}

fn pick(screen: &mut Screen, picker: &str, choice: &str) {
    screen.press(picker).press(choice).key_press(Key::Escape);
    screen.run_steps(3);
}

#[test]
fn a_figure_is_started_from_another_and_changed_a_part_at_a_time() {
    let folder = tempfile::tempdir().unwrap();
    let mut screen = opened(folder.path());
    let bandit = saved_figure(&screen);
    pick(&mut screen, "Hand", "Axe");
    pick(&mut screen, "Build", "Robe");
    assert_eq!(saved_figure(&screen), Appearance { hand: Held::Axe, body: Body::Robe, ..bandit });

    pick(&mut screen, "Build", "Wolf");
    let wolf = saved_figure(&screen);
    assert_eq!((wolf.body, wolf.hat), (Body::Wolf, Hat::Bare));
    assert!(!screen.says("Off hand"));
    pick(&mut screen, "Hat", "Crown");
    pick(&mut screen, "Colours", "Main: White");
    screen.press("Size: Medium").press("Huge");
    let king = Appearance { hat: Hat::Crown, main: Colour::White, stature: Stature::Huge, ..wolf };
    assert_eq!(saved_figure(&screen), king);

    pick(&mut screen, "Start from", "Kiln Tyrant");
    assert_eq!(saved_figure(&screen).body, Body::Furnace);
}

#[test]
fn each_shuffle_gives_another_person() {
    let folder = tempfile::tempdir().unwrap();
    let mut screen = opened(folder.path());
    let shuffle = |_| saved_figure(screen.press("Shuffle").expect("Off hand"));
    assert_eq!((0..5).map(shuffle).collect::<HashSet<_>>().len(), 5);
}
