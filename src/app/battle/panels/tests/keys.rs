//! Playing with the keyboard alone, and keys that come during an animation.

use bevy_egui::egui::Key;

use super::*;
use crate::{
    app::{battle::plan::DeedKind, ui::settings::Settings},
    battle::{Audience, Decision},
    scenario,
};

impl Screen {
    fn keys(&mut self, keys: &[Key]) {
        keys.iter().for_each(|&key| self.key(key));
    }

    /// One key in each frame, with no time for an animation to end.
    fn hurry(&mut self, keys: &[Key]) {
        for &key in keys {
            self.0.key_press(key);
            self.0.step();
        }
    }

    fn wait(&mut self) {
        self.0.run_steps(400);
    }

    fn slowed(mut self) -> Self {
        self.0.state_mut().world_mut().resource_mut::<Settings>().pace = Pace::Slow;
        self
    }

    fn times_logged(&self, words: &str) -> usize {
        let log = self.session().record().log(Audience::Gm);
        log.iter().filter(|line| line.text.contains(words)).count()
    }
}

/// Ana has three sure blows in a turn, and the Orc a slow turn of its own.
fn duel(orc_hp: u32) -> Screen {
    let sketch = Sketch::on(&[". . ."])
        .party("Red", "initiator: true, control: Player")
        .red("Ana", (0, 0), r#"hp: 99, turn: Timeslots(3), actions: ["Jab"]"#)
        .blue("Orc", (1, 0), &format!(r#"hp: {orc_hp}, actions: ["Jab"]"#))
        .action("Jab", "Damage(1, Physical)", "automatic: true");
    Screen::of(&sketch).slowed()
}

#[test]
fn keys_that_come_during_ones_own_animations_are_carried_out_in_order() {
    let mut screen = duel(99);
    screen.hurry(&[Key::F, Key::Enter, Key::Enter, Key::Enter, Key::E]);
    assert_eq!(screen.unit("Orc").hp, 98);
    screen.wait();
    assert_eq!((screen.unit("Orc").hp, screen.battle().round()), (96, 2));
}

#[test]
fn a_key_from_before_a_turn_picks_a_card_but_neither_attacks_nor_ends_it() {
    let mut screen = duel(99);
    screen.hurry(&[
        Key::E,
        Key::E,
        Key::E,
        Key::E,
        Key::Num1,
        Key::Num1,
        Key::F,
        Key::Enter,
        Key::E,
    ]);
    assert!(!screen.session().takes_orders());
    screen.wait();
    assert_eq!((screen.battle().round(), screen.unit("Orc").hp), (2, 99));
    assert!(screen.selection().dialog.is_none() && screen.selection().action.is_some());
    assert_eq!(screen.selection().cursor, Some(hex_at(1, 0)));
}

#[test]
fn a_kept_key_never_dismisses_the_result() {
    let mut screen = duel(1);
    screen.hurry(&[Key::F, Key::Enter, Key::Enter, Key::E, Key::Enter]);
    screen.wait();
    assert!(screen.battle().outcome().is_some() && screen.says("Rematch"));
}

#[test]
fn the_foes_turn_is_skipped_by_a_key_or_a_button_and_the_next_is_played_again() {
    let mut screen = duel(99);
    for (round, by_key) in [(2, true), (3, false)] {
        screen.hurry(&[Key::E, Key::E]);
        screen.0.run_steps(3);
        assert!(!screen.session().takes_orders());
        match by_key {
            true => screen.0.key_press(Key::Space),
            false => screen.0.get_by_label("Skip").click(),
        }
        screen.settle();
        assert!(screen.session().takes_orders() && screen.battle().round() == round);
    }
    screen.key(Key::P);
    assert_eq!(screen.0.state().world().resource::<Settings>().pace, Pace::Normal);
}

#[test]
fn dice_are_placed_paid_and_stored_from_the_keyboard() {
    let sketch = skirmish(&OPEN, "").rules("fumble: Plain");
    let mut screen = Screen::of(&sketch);
    screen.keys(&[Key::Num1, Key::C, Key::ArrowRight, Key::ArrowRight, Key::Space, Key::Escape]);
    assert_eq!(screen.selection().payment, Some([Flux::Ivris, Flux::Voltik].into_iter().collect()));
    screen.keys(&[Key::Escape, Key::E, Key::C]);
    screen.keys(&[Key::ArrowRight, Key::ArrowRight, Key::ArrowRight, Key::Space, Key::E]);
    assert_eq!((screen.battle().round(), screen.unit("Ana").flux.count(Flux::Voltik)), (2, 2));

    let sketch = skirmish(&OPEN, "").red("Cy", (1, 1), "turn: Focus(8), flux: [Nirum, Lumir]");
    let mut screen = Screen::of(&sketch.rules("affinity_share: 1"));
    screen.keys(&[Key::Num2, Key::Num2, Key::Enter]);
    assert_eq!(screen.unit("Cy").flux.count(Flux::Lumir), 2);
    screen.key(Key::K);
    screen.expect(&["Jump to the next target"]);
}

#[test]
fn a_whole_battle_is_played_from_the_keyboard() {
    let terms = Match::as_written(scenario::load("toll-bridge".as_ref(), &[]).unwrap(), 1);
    let mut screen = Screen::sized(terms, vec2(1280.0, 720.0), 1.0);
    screen.keys(&[Key::ArrowRight, Key::ArrowUp, Key::Enter]);
    assert_eq!(screen.unit("Kara").hex, hex_at(4, 3));
    screen.keys(&[Key::I, Key::Num1, Key::L, Key::Escape]);
    assert!(screen.selection().improvising.is_none() && screen.selection().dialog.is_none());

    let mut idle_heroes = 0;
    for _ in 0..400 {
        let outlook = screen.outlook();
        let has_deed = outlook.suggestions.found().iter().any(|it| it.kind == DeedKind::OnFoe);
        let keys: &[Key] = match screen.battle().decision() {
            Decision::Over(_) => break,
            _ if screen.selection().dialog.is_some() => &[Key::Enter],
            Decision::Orders(_) if has_deed && screen.times_logged("improvises") < 2 => {
                &[Key::A, Key::A]
            }
            Decision::Orders(_) if !outlook.targets.is_empty() => &[Key::F, Key::Enter],
            Decision::Orders(_) if idle_heroes < 3 => &[Key::N],
            Decision::Orders(_) => &[Key::E],
            _ => &[Key::Enter],
        };
        idle_heroes = if keys == [Key::N] { idle_heroes + 1 } else { 0 };
        screen.keys(keys);
    }
    assert!(screen.says("Rematch"));
    assert!(screen.times_logged("Tobin uses") > 0 && screen.times_logged("improvises") >= 2);
}
