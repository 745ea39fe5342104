//! The panes over the board, and the tray.

use bevy_egui::egui::{Key, Rect};

use super::*;
use crate::{app::ui::widgets, words::Tone};

const WIDE: [&str; 11] = [". . . . . . . . . . . . . . . . ."; 11];

impl Screen {
    fn panes(&self) -> Vec<Rect> {
        widgets::panes(&self.0.ctx)
    }

    fn button(&self, label: &str) -> Rect {
        self.0.get_by_role_and_label(Role::Button, label).rect()
    }
}

#[test]
fn no_permanent_pane_covers_a_hex_or_another_pane() {
    for size in [vec2(1280.0, 720.0), vec2(1506.0, 847.0), vec2(2560.0, 1080.0)] {
        let terms = Match::as_written(skirmish(&WIDE, "").encounter(), 1);
        let screen = Screen::sized(terms, size, 1.0);
        let panes = screen.panes();
        assert!(panes.len() >= 8 && screen.viewport().zoom > 30.0);
        for (index, pane) in panes.iter().enumerate() {
            assert!(Rect::from_min_size(Pos2::ZERO, size).contains_rect(*pane), "{pane:?}");
            assert!(!panes[..index].iter().any(|other| other.intersects(*pane)), "{pane:?}");
            let is_covered = |hex| pane.intersects(screen.viewport().square(hex, 1.6));
            assert!(!screen.battle().board().hexes().any(is_covered), "{pane:?}");
        }
    }
}

#[test]
fn a_card_steps_aside_for_the_pointer_and_the_board_stays_put() {
    let mut screen = Screen::of(&skirmish(&WIDE, "").blue("Imp", (16, 1), ""));
    let (fitted, permanent) = (screen.viewport(), screen.panes().len());
    screen.hover(8, 8);
    screen.settle();
    assert_eq!(screen.panes().len(), permanent, "there is nothing to say of open ground");
    for (column, row) in [(4, 0), (16, 1), (4, 0)] {
        let pointer = screen.hover(column, row);
        screen.settle();
        assert_eq!(screen.selection().hovered, Some(hex_at(column, row)));
        assert!(screen.panes().len() > permanent && screen.viewport() == fitted);
        assert!(!screen.panes().iter().any(|pane| pane.contains(pointer)));
    }
}

#[test]
fn twelve_dice_ten_actions_and_nine_heroes_are_all_in_view() {
    let tricks: Vec<_> = (1..=10).map(|number| format!("Trick {number}")).collect();
    let sheet = format!("turn: Focus(12), actions: {tricks:?}");
    let mut sketch = Sketch::on(&WIDE).party("Red", "initiator: true, control: Player");
    for trick in &tricks {
        sketch = sketch.action(trick, "Damage(1, Physical)", "");
    }
    let heroes: Vec<_> = (0..9).map(|row| format!("Hero {row}")).collect();
    for (row, hero) in (0..).zip(&heroes) {
        sketch = sketch.red(hero, (0, row), &sheet);
    }
    let mut screen = Screen::of(&sketch.blue("Orc", (9, 0), ""));
    let dice = screen.0.get_all_by_label_contains("Spend ").map(|die| die.rect());
    let cards = tricks[..8].iter().chain(&heroes).map(|label| screen.button(label));
    let all: Vec<_> = dice.chain(cards).chain([screen.button("Improvise")]).collect();
    assert_eq!(all.len(), 12 + 8 + 9 + 1);
    let is_clear =
        |rect: &Rect| all.iter().filter(|it| it.intersects(rect.shrink(1.0))).count() == 1;
    assert!(all.iter().all(|rect| rect.height() >= 28.0 && is_clear(rect)));
    screen.press("Hero 8");
    screen.key(Key::Num9);
    let action = screen.selection().action.map(|id| &screen.battle().content()[id].name);
    assert_eq!(
        (screen.selection().unit, action),
        (Some(screen.unit("Hero 8").id), Some(&tricks[8]))
    );
}

#[test]
fn the_log_shows_its_latest_line_and_opens_for_the_rest() {
    let mut screen = Screen::of(&skirmish(&OPEN, ""));
    screen.click_hex(1, 0);
    let log = of_stage::<Playback>(screen.0.state()).log();
    let first = log.iter().find(|line| line.tone == Tone::Arithmetic).unwrap().text.clone();
    assert!(screen.paints("Ana moves") && !screen.paints(&first));
    screen.key(Key::J);
    assert!(screen.paints("Ana moves") && screen.paints(&first));
    screen.press("Close the log");
    assert!(!screen.paints(&first));
}

#[test]
fn a_foes_attacks_are_read_while_aiming_at_it() {
    let sketch = skirmish(&OPEN, r#"actions: ["Maul"]"#).action("Maul", "Damage(17, Physical)", "");
    let mut screen = Screen::of(&sketch);
    screen.hover(4, 0);
    assert!(["Blade on Orc", "Maul", "17 Physical"].iter().all(|words| screen.paints(words)));
}

#[test]
fn the_tool_that_was_opened_last_is_the_one_that_shows() {
    let mut screen = Screen::of(&skirmish(&OPEN, ""));
    let tools = [
        (Key::H, "Do it"),
        (Key::W, "Why did it do that?"),
        (Key::R, "Distance"),
        (Key::I, "could try"),
    ];
    for (first, _) in tools {
        for (second, words) in tools.into_iter().filter(|tool| tool.0 != first) {
            screen.key(first);
            screen.key(second);
            assert!(screen.says(words), "{first:?}, then {second:?}");
            screen.key(Key::Escape);
        }
    }
}

#[test]
fn end_turn_asks_only_when_there_is_something_to_choose() {
    let cases = [
        ("Forced(Ivris, 4)", "", false),
        ("Forced(Ivris, 2)), (effect: Forced(Wava, 2)", "", true),
        ("Forced(Ivris, 4)", r#"actions: ["Bow"]"#, true),
    ];
    for (dice, actions, asks) in cases {
        let sketch = Sketch::on(&OPEN)
            .with(&format!("environment: [(effect: {dice})]"))
            .party("Red", "initiator: true, control: Player")
            .red("Ana", (0, 0), &format!("turn: Focus(4), {actions}"))
            .blue("Orc", (4, 0), r#"actions: ["Bow"]"#)
            .action("Bow", "Damage(1, Physical)", "range: 9");
        let mut screen = Screen::of(&sketch);
        screen.key(Key::E);
        assert_eq!((screen.says("End the turn?"), screen.battle().round() == 1), (asks, asks));
    }
}
