//! What a screen gives away, and what it doesn't.

use bevy::prelude::{Entity, In, Query, Res, Single, With};
use bevy_egui::egui::{Key, Shape};

use super::{
    gm::{open_desk, type_in},
    *,
};
use crate::app::{
    battle::panels::players::{self, HeldUp},
    scene::{Playback, Stages, mirror::Main},
};

/// All that the players' window paints, in every frame of the battle so far.
fn painted_for_players(screen: &Screen) -> Vec<Shape> {
    let mut app = headless(Opening::watch(screen.session().record().clone()), Pace::Fast);
    let stage = app.world_mut().resource_mut::<Session>().players_stage();
    let stage = app.world_mut().spawn(stage).id();
    let paint = |In((stage, ctx, selection)): In<(Entity, egui::Context, Selection)>,
                 stages: Stages,
                 (session, gms): (Res<Session>, Single<&Playback, With<Main>>),
                 mut viewports: Query<&mut Viewport>| {
        let scene = stages.scene(stage).unwrap();
        let mut held_up = HeldUp::default();
        held_up.refresh(&session, &selection, &gms.picture().view, &scene);
        let screen_rect = Some(egui::Rect::from_min_size(Pos2::ZERO, vec2(1280.0, 720.0)));
        let mut output = ctx.run_ui(egui::RawInput { screen_rect, ..Default::default() }, |ui| {
            if theme::ensure(ui.ctx()) {
                players::show(ui, &scene, &held_up, &mut viewports.get_mut(stage).unwrap());
            }
        });
        output.textures_delta.clear();
        output.shapes
    };
    let (ctx, mut painted) = (egui::Context::default(), Vec::new());
    let mut frames_still = 0;
    while frames_still < 3 {
        app.update();
        let input = (stage, ctx.clone(), screen.selection().clone());
        let shapes = app.world_mut().run_system_cached_with(paint, input).unwrap();
        painted.extend(shapes.into_iter().map(|clipped| clipped.shape));
        let is_still = app.world().get::<Playback>(stage).unwrap().is_still();
        frames_still += u32::from(is_still && app.world().resource::<Session>().stands_still());
    }
    painted
}

/// The text of that.
pub fn seen_by_players(screen: &Screen) -> String {
    let text = |shape| match shape {
        Shape::Text(text) => Some(format!("{}\n", text.galley.text())),
        _ => None,
    };
    painted_for_players(screen).into_iter().filter_map(text).collect()
}

/// At the GM's first turn. The spy and the foes' goal are at `secret`.
fn table(secret: (i32, i32)) -> Screen {
    let sketch = Sketch::on(&OPEN)
        .party("Red", "control: Player")
        .party(
            "Blue",
            &format!("control: Gm, initiator: true, objectives: [Reach([({}, 1)])]", secret.0),
        )
        .red("Ana", (0, 0), r#"hp: 60, actions: ["Axe"]"#)
        .red("Sneak", (0, 2), "| concealed: true")
        .blue("Orc", (1, 0), r#"hp: 4321, actions: ["Axe"]"#)
        .blue("Spy", secret, "| concealed: true")
        .action("Axe", "Damage(7, Physical)", "")
        .rules("crit: Plain");
    let mut screen = Screen::of(&sketch);
    screen.press("Roll initiative");
    screen
}

#[test]
fn the_players_screen_is_the_same_wherever_the_secrets_lie_and_however_well_a_hidden_roll_went() {
    let [one, other] = [((5, 2), "20"), ((9, 2), "15")].map(|(secret, face)| {
        let mut screen = table(secret);
        open_desk(&mut screen, "Table");
        screen.press("Blue: Real");
        screen.key(Key::Escape);
        screen.click_hex(0, 0);
        type_in(&mut screen, face);
        screen.key(Key::R);
        screen.click_hex(0, 1);
        screen.hover(5, 2);
        let seen = seen_by_players(&screen);
        assert!(["A hit", "5 m", "Sneak"].iter().all(|open| seen.contains(open)), "{seen}");
        painted_for_players(&screen)
    });
    assert!(one == other);
}

#[test]
fn the_gm_can_open_the_foes_hp_to_the_players() {
    let mut screen = table((9, 2));
    screen.end_turn();
    open_desk(&mut screen, "Table");
    screen.press("Red: Real");
    screen.key(Key::Escape);
    screen.click_hex(1, 0);
    type_in(&mut screen, "15");
    let seen = seen_by_players(&screen);
    assert!(seen.contains("Orc takes 7") && !seen.contains("4314"));
    open_desk(&mut screen, "Table");
    screen.0.get_by_label("Show players the foes' HP").click();
    screen.settle();
    assert!(seen_by_players(&screen).contains("4314 HP left"));
}

#[test]
fn somebody_who_plays_alone_is_told_of_no_group_and_no_party_that_they_have_not_met() {
    let sketch = skirmish(&OPEN, "")
        .blue("Wolf", (9, 1), r#"| group: "SECRET pack""#)
        .party("SECRET cabal", "")
        .unit("SECRET cabal", "SECRET agent", (11, 0), "speed: 0 | concealed: true")
        .with(r#"events: [(when: Round(3), foretold: true, then: [At([(5, 1)], [Terrain("rubble")]), Arrive("SECRET pack")])]"#);
    let mut screen = Screen::of(&sketch);
    screen.expect(&["FORETOLD", "rubble"]);
    screen.press("Menu");
    assert!(screen.says("Blue: AI") && !screen.says("SECRET") && !screen.paints("SECRET"));
}

#[test]
fn a_hidden_immunity_is_found_out_only_by_trying() {
    let sketch = skirmish(&OPEN, "").rules("enemy_stats: Hidden").blue(
        "Golem",
        (1, 0),
        r#"immune: ["Taunt"]"#,
    );
    let mut screen = Screen::of(&sketch);
    screen.key(Key::I);
    screen.click_hex(1, 0);
    screen.press("Taunt");
    assert!(!screen.says("No: "));
    let before = screen.battle().clone();
    screen.press("Accept");
    assert!(screen.says("Not done: ") && screen.battle() == &before);
}
