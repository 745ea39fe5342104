//! The foes' intent on the board, and the labels that it shares the board with.

use bevy_egui::egui::{Key, Rect, Shape};

use super::*;
use crate::{
    ai::Level,
    app::{
        scene::Playback,
        ui::{settings::Settings, widgets},
    },
    platform::testing::Testing,
};

/// The Orc can get to Ana, or to Bo, whom it likes less. It deals 6 a turn for certain.
fn standoff(rules: &str) -> Sketch {
    Sketch::on(&[". . . . . . . . . . . ."; 5])
        .party("Red", "initiator: true, control: Player")
        .red("Ana", (5, 1), r#"hp: 6, actions: ["Fist"]"#)
        .red("Bo", (5, 3), r#"hp: 60, actions: ["Fist"]"#)
        .blue("Orc", (8, 2), r#"hp: 50, turn: Timeslots(2), speed: 3, actions: ["Fist"]"#)
        .action("Fist", "Damage(3, Physical)", "automatic: true")
        .rules(rules)
}

impl Screen {
    #[track_caller]
    fn expect_painted(&self, all: &[&str]) {
        for words in all {
            assert!(
                self.paints(words),
                "{words:?} not in {:?}",
                self.painted().collect::<Vec<_>>()
            );
        }
    }
}

#[test]
fn intent_is_there_unasked_and_follows_the_pointer() {
    let mut screen = Screen::of(&standoff(""));
    screen.expect_painted(&["Fist ×2 on Ana · ≈6", "≈100% to go down"]);
    screen.hover(6, 1);
    screen.expect_painted(&["takes about 6 here · ≈100% to go down"]);
    screen.hover(2, 1);
    screen.expect_painted(&["Fist ×2 on Bo · ≈6", "no harm expected here"]);
    assert!(!screen.paints("go down"));
    screen.hover(8, 2);
    screen.expect(&["ITS NEXT TURN", "Fist ×2 on Ana", "About 6 damage."]);
}

#[test]
fn a_slow_answer_leaves_the_plates_up_and_gives_no_figure_for_another_hex() {
    let mut screen = Screen::of(&standoff(""));
    screen.hover(2, 1);
    screen.hover(6, 1);
    let ana = screen.unit("Ana").id;
    Testing::slowly(|| {
        screen.0.state_mut().world_mut().resource_mut::<Settings>().foes = Level::Greedy;
        screen.settle();
        assert!(screen.outlook().lookout.current().is_none());
        screen.expect_painted(&["Fist ×2 on Ana", "takes about … here"]);
    });
    screen.settle();
    let tolls = &screen.outlook().lookout.current().unwrap().tolls;
    assert!(tolls[0].unit == ana && !screen.paints("…") && !screen.outlook().lookout.is_working());
}

#[test]
fn hidden_numbers_give_a_guess_and_no_action_or_damage() {
    let mut screen = Screen::of(&standoff("enemy_stats: Hidden"));
    screen.hover(7, 2);
    screen.expect_painted(&["after Ana?"]);
    assert!(!screen.paints("≈") && !screen.paints("takes about") && !screen.paints("Fist ×"));
}

#[test]
fn one_key_marks_the_ground_that_the_foes_can_hit() {
    let mut screen = Screen::of(&standoff(""));
    screen.key(Key::T);
    let marked = |screen: &Screen, column| {
        screen
            .outlook()
            .lookout
            .ground()
            .is_some_and(|ground| ground.all.contains(&hex_at(column, 2)))
    };
    assert_eq!([marked(&screen, 4), marked(&screen, 3)], [true, false]);
    screen.key(Key::T);
    assert!(!marked(&screen, 4));
}

#[test]
fn a_reinforcement_is_announced_unless_it_is_concealed() {
    let sketch = standoff("").blue("Wolf", (11, 0), "| arrives: 2");
    let screen = Screen::of(&sketch.blue("SECRET", (11, 4), "| arrives: 2, concealed: true"));
    screen.expect(&["Next round. Wolf arrives at (11, 0)."]);
    assert!(screen.paints("Round 2: Wolf") && !screen.paints("SECRET"));
}

#[test]
fn with_nine_foes_in_a_melee_each_has_a_plate_and_no_plate_covers_anything() {
    let mut sketch = Sketch::on(&[". . . . . . . . . . . . . . . ."; 10])
        .party("Red", "initiator: true, control: Player")
        .action("Bite", "Damage(3, Physical)", "");
    for (name, at) in [("Ana", (7, 4)), ("Bo", (8, 4)), ("Cy", (7, 5))] {
        sketch = sketch.red(name, at, r#"hp: 30, actions: ["Bite"]"#);
    }
    let ring = [(6, 3), (7, 3), (8, 3), (6, 4), (9, 4), (6, 5), (8, 5), (7, 6), (8, 6)];
    for (number, at) in ring.into_iter().enumerate() {
        sketch = sketch.blue(&format!("Wolf {}", number + 1), at, r#"actions: ["Bite"]"#);
    }
    let mut screen = Screen::of(&sketch);
    screen.hover(6, 4);
    screen.settle();

    let foresight = screen.outlook().lookout.current().unwrap();
    let is_intent =
        |text: &str| foresight.telegraphs.iter().any(|it| it.plate == text || it.compact == text);
    let plate = |shape: &egui::epaint::ClippedShape| match &shape.shape {
        Shape::Text(text) => {
            let words = text.galley.text();
            let is_plate = is_intent(words) || words == "55% hit" || words.contains("to go down");
            is_plate.then(|| (is_intent(words), text.visual_bounding_rect()))
        }
        _ => None,
    };
    let (of_intent, plates): (Vec<bool>, Vec<Rect>) =
        screen.0.output().shapes.iter().filter_map(plate).unzip();
    assert_eq!(of_intent.iter().filter(|&&is_intent| is_intent).count(), 9);
    assert!(plates.len() > 9);
    let viewport = screen.viewport();
    let view = &of_stage::<Playback>(screen.0.state()).picture().view;
    let mut covered: Vec<_> =
        view.units().iter().map(|unit| viewport.room(unit.hex).shrink(4.0)).collect();
    covered.extend(widgets::panes(&screen.0.ctx));
    for plate in plates {
        assert!(
            viewport.area.contains_rect(plate) && !covered.iter().any(|it| it.intersects(plate))
        );
        covered.push(plate);
    }
}

#[test]
fn the_pointer_on_a_figures_head_means_that_unit() {
    let mut screen = Screen::of(&standoff(""));
    let viewport = screen.viewport();
    let head = viewport.hex_on_screen(hex_at(8, 2)) - vec2(0.2, 1.1) * viewport.zoom;
    assert_eq!(viewport.hex_under(head), hex_at(7, 1));
    screen.0.hover_at(head);
    screen.settle();
    assert_eq!(screen.selection().hovered, Some(hex_at(8, 2)));
    screen.hover(7, 1);
    assert_eq!(screen.selection().hovered, Some(hex_at(7, 1)));
}

#[test]
fn no_warning_outlasts_the_fight() {
    use crate::{
        app::battle::Request,
        battle::{Command, Decree},
    };
    let mut screen = Screen::of(&standoff("").party("Blue", "control: Gm"));
    screen.press("Roll initiative");
    assert!(screen.paints("to go down"));
    let unit = screen.unit("Orc").id;
    let down = Request::Command(Command::Decree(Decree::Hp { unit, hp: 0 }));
    screen.0.state_mut().world_mut().write_message(down);
    screen.settle();
    assert!(screen.says("End the fight") && !screen.paints("to go down"));
}
