//! A game night: the GM's quick words, the end of the fight, and the players' screen.

use bevy::prelude::{Entity, In, Query, Res, Single, With};
use bevy_egui::egui::{Key, Shape};

use super::{
    gm::{open_desk, type_in},
    *,
};
use crate::{
    app::{
        battle::panels::players::{self, HeldUp},
        scene::{Stages, mirror::Main},
    },
    battle::Decision,
};

/// All the text that the players' window has now.
pub fn on_players_screen(screen: &mut Screen) -> String {
    let world = screen.0.state_mut().world_mut();
    let stage = world.resource_mut::<Session>().players_stage();
    let stage = world.spawn(stage).id();
    screen.0.run_steps(2);
    let paint = |In(stage): In<Entity>,
                 stages: Stages,
                 (session, selection): (Res<Session>, Res<Selection>),
                 gms: Single<&Playback, With<Main>>,
                 mut viewports: Query<&mut Viewport>| {
        let scene = stages.scene(stage).unwrap();
        let mut held_up = HeldUp::default();
        held_up.refresh(&session, &selection, &gms.picture().view, &scene);
        let ctx = egui::Context::default();
        let screen_rect = Some(egui::Rect::from_min_size(Pos2::ZERO, vec2(1280.0, 720.0)));
        let frame = |_| {
            let mut output =
                ctx.run_ui(egui::RawInput { screen_rect, ..Default::default() }, |ui| {
                    if theme::ensure(ui.ctx()) {
                        players::show(ui, &scene, &held_up, &mut viewports.get_mut(stage).unwrap());
                    }
                });
            output.textures_delta.clear();
            output.shapes
        };
        let mut frames: Vec<_> = (0..4).map(frame).collect();
        let text = |clipped: egui::epaint::ClippedShape| match clipped.shape {
            Shape::Text(text) => Some(format!("{}\n", text.galley.text())),
            _ => None,
        };
        frames.pop().unwrap().into_iter().filter_map(text).collect::<String>()
    };
    let world = screen.0.state_mut().world_mut();
    let seen = world.run_system_cached_with(paint, stage).unwrap();
    world.despawn(stage);
    seen
}

#[track_caller]
fn expect_for_players(screen: &mut Screen, all: &[&str]) {
    let seen = on_players_screen(screen);
    all.iter().for_each(|words| assert!(seen.contains(words), "{words:?} not in {seen}"));
}

/// Ana, who is Frightened, goes first.
fn sketch(orc: &str) -> Sketch {
    Sketch::on(&[". . . . . . . .", " . . . . . . . .", ". . . . . D . ."])
        .party("Red", "control: Player, initiator: true")
        .party("Blue", "control: Gm")
        .red("Ana", (0, 0), r#"turn: Focus(4), actions: ["Blade"] | statuses: [("Frightened", 9)]"#)
        .red("Bo", (0, 1), "turn: Focus(4)")
        .blue("Orc", (3, 0), &format!("flux: [Fenil], {orc}"))
        .action("Blade", "Damage(6, Ivris)", "")
        .with(r#"briefing: "Clear the hall.", environment: [(effect: Forced(Ivris, 4))]"#)
}

fn fight(sketch: &Sketch) -> Screen {
    let mut screen = Screen::of(sketch);
    screen.press("Roll initiative");
    screen
}

fn fill_in(screen: &mut Screen, field: &str, text: &str) {
    screen.0.get_by_label(field).focus();
    type_in(screen, text);
}

#[test]
fn the_players_have_the_briefing_the_foes_and_their_heros_cards_and_odds() {
    let mut screen = fight(&sketch(""));
    expect_for_players(&mut screen, &["Clear the hall.", "Defeat", "Orc", "Fenil", "Blade"]);
    screen.hover(3, 0);
    expect_for_players(&mut screen, &["Blade on Orc", "45% hit", "?\nto knock out", "× 2"]);
}

#[test]
fn no_secret_shapes_what_the_players_screen_says_of_a_way_or_a_chance() {
    let shown = |orc: &str, spy: (i32, i32)| {
        let mut screen = fight(&sketch(orc).blue("Spy", spy, "| concealed: true"));
        [(3, 0), (2, 0), (1, 0)].map(|(column, row)| {
            screen.hover(column, row);
            on_players_screen(&mut screen)
        })
    };
    assert_eq!(shown("hp: 7", (1, 0)), shown("hp: 700", (7, 2)));
}

#[test]
fn the_players_get_a_deeds_true_terms_with_its_effect_and_chance() {
    let mut screen = fight(&sketch(""));
    screen.key(Key::I);
    screen.click_hex(3, 0);
    screen.press("Taunt");
    assert!(!on_players_screen(&mut screen).contains("Taunt"), "it isn't allowed yet");
    screen.press("Allow");
    let terms = ["Ana, do you accept?", "Situation − 2", "− 2 Frightened", "to succeed", "Taunted"];
    expect_for_players(&mut screen, &terms);
}

#[test]
fn the_gms_monster_opens_a_door_in_one_click_and_attempts_any_deed() {
    let mut screen = fight(&sketch(""));
    screen.end_turn();
    screen.click_hex(5, 2);
    assert_eq!(screen.battle().terrain_at(hex_at(5, 2)).unwrap().name, "open door");
    screen.key(Key::I);
    screen.click_hex(0, 0);
    screen.press("Taunt");
    screen.press("Accept");
    screen.expect(&["Orc tries: Taunt, Ana", "Orc: choose the outcome"]);
}

#[test]
fn a_token_is_dragged_renamed_and_given_other_numbers() {
    let mut screen = fight(&sketch(""));
    let view = screen.viewport();
    let [from, to] = [(3, 0), (6, 1)].map(|(column, row)| view.hex_on_screen(hex_at(column, row)));
    for (pos, pressed) in [(from, true), (to, false)] {
        screen.0.hover_at(pos);
        screen.0.run_steps(2);
        let (button, modifiers) = (PointerButton::Primary, egui::Modifiers::NONE);
        screen.0.event(Event::PointerButton { pos, button, pressed, modifiers });
        screen.0.run_steps(2);
    }
    screen.settle();
    assert_eq!((screen.unit("Orc").hex, screen.viewport()), (hex_at(6, 1), view));

    open_desk(&mut screen, "Unit");
    screen.click_hex(6, 1);
    fill_in(&mut screen, "A new name, then Enter", "Grukk");
    screen.press("All its numbers");
    screen.press("Defense +");
    assert_eq!(screen.battle().sheet(screen.unit("Grukk")).defense, 1);
    expect_for_players(&mut screen, &["Grukk"]);
}

#[test]
fn the_bar_pings_rolls_fudges_and_checks_the_party() {
    let mut screen = fight(&sketch(""));
    screen.hover(6, 1);
    screen.key(Key::Q);
    screen.press("Roll");
    screen.press("Roll in secret");
    screen.key(Key::Y);
    fill_in(&mut screen, "What the check is for", "Keep your feet");
    screen.press("Fudge the next roll");
    screen.press("Everybody rolls");
    screen.expect(&["Ana: Check, 1D20"]);
    type_in(&mut screen, "19");
    screen.key(Key::Escape);
    let log = screen.session().record().log(screen.session().record().terms.players());
    let told = |words| log.iter().filter(|line| line.text.contains(words)).count();
    let lines = ["points at (6, 1)", "The GM rolls", "Keep your feet", "Passed: Ana"];
    assert_eq!(lines.map(told), [1; 4]);
}

#[test]
fn a_bluff_is_only_words_and_an_opposed_roll_and_the_gm_sees_every_die() {
    let mut screen = fight(&sketch(""));
    screen.key(Key::I);
    screen.click_hex(3, 0);
    screen.press("Something else");
    fill_in(&mut screen, "What is being tried", "I bluff him");
    fill_in(&mut screen, "What comes of a Success, in words", "He stands aside");
    for label in ["Unopposed", "Against Will"] {
        screen.press(label);
    }
    screen.0.get_by_label_contains("Bo helps").click_accesskit();
    screen.settle();
    screen.press("Allow");
    expect_for_players(&mut screen, &["I bluff him", "the Will of Orc", "He stands aside"]);
    screen.press("Accept");
    assert!(["Ana rolls", "Bo rolls", "Orc resists"].iter().all(|roll| screen.paints(roll)));
    screen.press("Success");
    screen.key(Key::Enter);
    screen.expect(&["Something else, Orc", "“He stands aside”"]);
}

#[test]
fn the_party_explores_fights_until_the_gm_agrees_and_rests() {
    let mut screen = Screen::of(&sketch(""));
    screen.press("Explore first");
    screen.click_hex(7, 1);
    assert_eq!(screen.unit("Ana").hex, hex_at(7, 1));
    screen.press("Let time pass");
    screen.press("Roll initiative");
    open_desk(&mut screen, "Unit");
    screen.click_hex(0, 1);
    screen.press("Wound");
    screen.click_hex(3, 0);
    screen.press("Down");
    assert!(matches!(screen.battle().decision(), Decision::End(_)));
    assert!(!on_players_screen(&mut screen).contains("Victory"));
    screen.press("End it, and stay on the map");
    screen.press("Long rest");
    assert_eq!((screen.unit("Bo").hp, screen.battle().is_roaming()), (20, true));
    screen.press("Finish");
    expect_for_players(&mut screen, &["Victory for Red"]);
    screen.press("Stay on the map");
    assert!(screen.battle().is_roaming());
}
