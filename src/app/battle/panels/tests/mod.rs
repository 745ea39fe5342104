//! The battle screen under simulated clicks, over the real systems.

mod counsel;
mod deed_cards;
mod gm;
mod gm_checks;
mod going_back;
mod homebrew;
mod homebrew_cards;
mod improvising;
mod intent;
mod keys;
mod layout;
mod learning;
mod previews;
mod reactions;
mod result;
mod routes;
mod secrets;
mod sound;
mod table;

use bevy::prelude::{App, InMut};
use bevy_egui::egui::{self, Event, PointerButton, Pos2, Ui, accesskit::Role, pos2, vec2};
use egui_kittest::{Harness, kittest::Queryable};

use crate::{
    app::{
        battle::{
            Opening,
            plan::{Outlook, Selection},
            session::Session,
            turn::tests::{headless, of_stage},
        },
        scene::{Playback, Viewport},
        ui::{notices::Notices, settings::Pace, theme},
    },
    battle::{Battle, Unit},
    board::hex_at,
    content::{Flux, FluxPool},
    record::Match,
    testing::{Sketch, varied_encounters},
};

struct Screen(Harness<'static, App>);

fn frame(ui: &mut Ui, app: &mut App) {
    app.update();
    if !theme::ensure(ui.ctx()) {
        return;
    }
    let show = |InMut(ui): InMut<Ui>, mut panels: super::Panels| panels.show(ui);
    app.world_mut().run_system_cached_with(show, ui).unwrap();
    app.world_mut().resource_mut::<Notices>().show(ui.ctx());
}

impl Screen {
    fn sized(terms: Match, size: egui::Vec2, scale: f32) -> Self {
        let builder =
            Harness::builder().with_size(size).with_pixels_per_point(scale).with_step_dt(0.02);
        let mut screen =
            Self(builder.build_ui_state(frame, headless(Opening::begin(terms), Pace::Instant)));
        screen.settle();
        screen
    }

    fn of(sketch: &Sketch) -> Self {
        Self::sized(Match::as_written(sketch.encounter(), 1), vec2(1280.0, 720.0), 1.0)
    }

    fn settle(&mut self) {
        self.0.run_steps(16);
        crate::app::ui::testing::assert_no_code_names(&self.0);
    }

    fn battle(&self) -> &Battle {
        self.0.state().world().resource::<Session>().record().battle()
    }

    fn selection(&self) -> &Selection {
        self.0.state().world().resource()
    }

    fn viewport(&self) -> Viewport {
        *of_stage(self.0.state())
    }

    fn unit(&self, name: &str) -> &Unit {
        self.battle().units().iter().find(|unit| self.battle().name(unit.id) == name).unwrap()
    }

    fn hover(&mut self, column: i32, row: i32) -> Pos2 {
        let at = self.viewport().hex_on_screen(hex_at(column, row));
        self.0.hover_at(at);
        self.0.run_steps(2);
        at
    }

    fn click_at(&mut self, pos: Pos2, button: PointerButton) {
        self.0.hover_at(pos);
        for pressed in [true, false] {
            self.0.event(Event::PointerButton {
                pos,
                button,
                pressed,
                modifiers: egui::Modifiers::NONE,
            });
        }
        self.settle();
    }

    fn click_hex(&mut self, column: i32, row: i32) {
        let at = self.hover(column, row);
        self.click_at(at, PointerButton::Primary);
    }

    fn press(&mut self, label: &str) {
        let node = self.0.get_all_by_role_and_label(Role::Button, label).next().unwrap();
        node.click();
        self.settle();
    }

    /// Confirms it if that is asked.
    fn end_turn(&mut self) {
        self.press("End turn");
        if self.says("Confirm end of turn") {
            self.press("Confirm end of turn");
        }
    }

    fn key(&mut self, key: egui::Key) {
        self.0.key_press(key);
        self.settle();
    }

    fn session(&self) -> &Session {
        self.0.state().world().resource()
    }

    fn scroll_at(&mut self, pos: Pos2) {
        self.0.hover_at(pos);
        let (unit, phase, modifiers) =
            (egui::MouseWheelUnit::Point, egui::TouchPhase::Move, egui::Modifiers::NONE);
        self.0.event(Event::MouseWheel { unit, delta: vec2(0.0, 400.0), phase, modifiers });
        self.settle();
    }

    /// Whether a widget has `words`, or a line in the log's drawer.
    fn says(&self, words: &str) -> bool {
        let log = of_stage::<Playback>(self.0.state()).log();
        self.0.query_all_by_label_contains(words).next().is_some()
            || log.iter().any(|line| line.text.contains(words))
    }

    /// Whether the latest frame has `words` anywhere, the board included.
    fn paints(&self, words: &str) -> bool {
        self.painted().any(|text| text.contains(words))
    }

    fn painted(&self) -> impl Iterator<Item = &str> {
        self.0.output().shapes.iter().filter_map(|shape| match &shape.shape {
            egui::Shape::Text(text) => Some(text.galley.text()),
            _ => None,
        })
    }

    #[track_caller]
    fn expect(&self, all: &[&str]) {
        for words in all {
            assert!(self.says(words), "{words:?} not in {:?}", self.painted().collect::<Vec<_>>());
        }
    }

    fn outlook(&self) -> &Outlook {
        self.0.state().world().resource()
    }
}

/// Ana's dice are always Ivris, Ivris, Wava and Voltik.
fn skirmish(map: &[&str], orc: &str) -> Sketch {
    Sketch::on(map)
        .with(
            "environment: [(effect: Forced(Ivris, 2)), (effect: Forced(Wava, 1)), (effect: \
             Forced(Voltik, 1))]",
        )
        .party("Red", "initiator: true, control: Player")
        .red(
            "Ana",
            (0, 0),
            r#"turn: Focus(4), speed: 2, attributes: {"Body": 3}, actions: ["Blade", "Dark"]"#,
        )
        .red("Bo", (0, 2), "turn: Focus(0)")
        .blue("Orc", (4, 0), &format!("speed: 0, {orc}"))
        .action("Blade", "Damage(6, Ivris)", r#"cost: [Ivris, Any], attribute: "Body""#)
        .action("Dark", "Damage(1, Nirum)", "cost: [Nirum]")
}

const OPEN: [&str; 3] = [". . . . . . . . . . . ."; 3];

#[test]
fn a_click_on_a_hexs_centre_selects_that_hex_at_every_scale_factor() {
    for scale in [1.0, 1.25, 2.0] {
        let mut screen = Screen::sized(
            Match::as_written(skirmish(&OPEN, "").encounter(), 1),
            vec2(1280.0, 720.0),
            scale,
        );
        for (column, row) in [(11, 2), (11, 1), (0, 1), (5, 0)] {
            screen.hover(column, row);
            assert_eq!(screen.selection().hovered, Some(hex_at(column, row)));
        }
        screen.click_hex(0, 2);
        assert_eq!(screen.selection().unit, Some(screen.unit("Bo").id));
    }
}

#[test]
fn a_click_or_a_scroll_over_a_panel_does_not_reach_the_board() {
    let mut screen = Screen::of(&skirmish(&OPEN, "").red("Cy", (11, 1), "speed: 30"));
    screen.click_hex(11, 1);
    let fitted = screen.viewport();
    screen.scroll_at(fitted.area.center());
    let zoomed = screen.viewport();
    assert!(zoomed.zoom > 2.0 * fitted.zoom);

    let over_panel =
        screen.0.get_by_role_and_label(Role::Button, "Bo").rect().right_bottom() - vec2(1.0, 1.0);
    assert!(screen.battle().board().terrain(zoomed.hex_under(over_panel)).is_some());
    screen.click_at(over_panel, PointerButton::Primary);
    screen.scroll_at(over_panel);
    assert_eq!((screen.unit("Cy").hex, screen.viewport()), (hex_at(11, 1), zoomed));
    screen.press("Fit");
    assert_eq!(screen.viewport(), fitted);
}

#[test]
fn pointing_at_a_foe_gives_the_odds_and_every_modifier_by_name() {
    let sketch = skirmish(
        &[". . . . T", " . . . . .", ". . . . ."],
        r#"hp: 5, defense: 1, equipped: ["Padded Coat"]"#,
    );
    let mut screen =
        Screen::of(
            &sketch
                .red("Cy", (1, 1), r#"traits: ["Inspired"], speed: 0, actions: ["Bow"]"#)
                .action("Bow", "Damage(6, Physical)", "range: 9"),
        );
    screen.press("Cy");
    screen.hover(4, 0);
    for words in [
        "55% to hit",
        "5% to knock out",
        "D20 + 2 Inspired − 2 cover (thicket)",
        "Defense 2 (1 own + 1 Padded Coat)",
    ] {
        assert!(screen.says(words), "{words}");
    }
}

#[test]
fn hidden_stats_withhold_the_odds() {
    let mut screen = Screen::of(&skirmish(&OPEN, "hp: 77, evade: 9").rules("enemy_stats: Hidden"));
    screen.hover(4, 0);
    assert!(screen.says("numbers are hidden") && screen.says("unhurt"));
    assert!(!screen.says("to hit") && !screen.says("77") && !screen.says("Evade 9"));
}

#[test]
fn a_card_says_why_it_cannot_be_used() {
    let mut screen = Screen::of(&skirmish(&OPEN, ""));
    screen.press("Dark");
    assert!(screen.says("needs 1 Nirum") && screen.selection().action.is_none());
}

#[test]
fn clicking_a_distant_foe_buys_speed_moves_and_strikes_with_the_dice_picked() {
    let mut screen = Screen::of(&skirmish(&OPEN, "").rules("fumble: Plain"));
    screen.press("Blade");
    screen.press("Spend Wava");
    let payment = screen.selection().payment;
    assert_eq!(payment, Some([Flux::Ivris, Flux::Voltik].into_iter().collect()));
    screen.click_hex(4, 0);
    assert_eq!(
        (screen.unit("Ana").hex, screen.unit("Ana").flux),
        (hex_at(3, 0), Flux::Ivris.into())
    );
    assert!(screen.says("Ana uses Blade on Orc (1 Ivris, 1 Voltik)"));
}

#[test]
fn a_move_can_be_undone_unless_it_rolled_or_revealed_something() {
    let sketch = skirmish(&[". ^ . . .", " . . . . .", ". . . . ."], "").blue(
        "Spy",
        (1, 2),
        "| concealed: true",
    );
    for ((column, row), is_undone) in [((3, 1), true), ((1, 0), false), ((1, 2), false)] {
        let mut screen = Screen::of(&sketch);
        let before = screen.battle().clone();
        screen.click_hex(column, row);
        assert_ne!(screen.battle(), &before);
        screen.press("Undo");
        assert_eq!(screen.battle() == &before, is_undone);
        assert_eq!(screen.says("Ana moves"), !is_undone);
    }
}

#[test]
fn ending_the_turn_warns_of_unused_attacks_and_stores_the_dice_chosen() {
    let mut screen = Screen::of(&skirmish(&OPEN, ""));
    screen.press("End turn");
    assert!(screen.says("Ana can still attack."));
    screen.press("Store Voltik");
    screen.press("Confirm end of turn");
    assert_eq!(screen.battle().round(), 2);
    assert_eq!(screen.unit("Ana").flux.count(Flux::Voltik), 2);
}

#[test]
fn a_hero_with_two_affinities_is_asked_for_each_die() {
    let mut screen = Screen::of(
        &skirmish(&OPEN, "")
            .red("Cy", (1, 1), "turn: Focus(8), flux: [Nirum, Lumir]")
            .rules("affinity_share: 1"),
    );
    screen.press("Place Lumir");
    screen.press("Roll the rest");
    let expected: FluxPool = [Flux::Nirum; 7].into_iter().chain([Flux::Lumir]).collect();
    assert_eq!(screen.unit("Cy").flux, expected);
}

#[test]
fn in_a_hot_seat_with_secrets_the_screen_is_covered_between_people() {
    let mut screen =
        Screen::of(&skirmish(&OPEN, "| concealed: true").party("Blue", "control: Player"));
    screen.end_turn();
    assert!(screen.says("Over to Blue"));
    screen.press("Ready");
    assert_eq!(screen.selection().unit, Some(screen.unit("Orc").id));
}

#[test]
fn the_result_counts_no_harm_to_oneself_as_dealt() {
    let sketch = Sketch::on(&[". ."])
        .party("Red", "initiator: true, control: Player")
        .red("Ana", (0, 0), r#"hp: 99, turn: Timeslots(9), actions: ["Blast"]"#)
        .blue("Orc", (1, 0), "hp: 7")
        .action(
            "Blast",
            "",
            "automatic: true, area: Burst(1), hit_table: [(1, [Damage(10, Physical)])]",
        );
    let mut screen = Screen::of(&sketch);
    screen.key(egui::Key::Num1);
    screen.click_hex(1, 0);
    assert!(screen.says("Victory") && screen.unit("Ana").hp == 89);
    assert!(screen.says("dealt 7 "));
}

#[test]
fn the_result_offers_a_rematch() {
    let mut screen = Screen::of(
        &skirmish(&OPEN, "")
            .party("Red", "initiator: true, control: Player, objectives: [Reach([(1, 0)])]"),
    );
    screen.click_hex(1, 0);
    assert!(screen.says("Victory"));
    screen.press("Rematch");
    assert_eq!((screen.battle().outcome(), screen.unit("Ana").hex), (None, hex_at(0, 0)));
}

#[test]
fn whole_battles_draw_in_any_window_with_the_pointer_anywhere() {
    let sizes = [vec2(1280.0, 720.0), vec2(60.0, 40.0), vec2(480.0, 300.0)];
    for (encounter, size) in varied_encounters().into_iter().zip(sizes.into_iter().cycle()) {
        let controls = vec![crate::content::Control::Ai; encounter.setup.parties.len()];
        let mut screen = Screen::sized(Match { encounter, controls, seed: 4 }, size, 1.0);
        let ends = (0..3_000).any(|step| {
            screen.hover(step % 9, step % 7);
            screen.battle().outcome().is_some()
        });
        assert!(ends);
    }
}

#[test]
fn only_a_foe_that_a_click_would_attack_is_marked() {
    let sketch = skirmish(&OPEN, "").red("Cy", (1, 1), r#"speed: 0, actions: ["Blade", "Jeer"]"#);
    let mut screen = Screen::of(&sketch.action("Jeer", r#"Status("Taunted", 1)"#, "range: 9"));
    screen.press("Cy");
    let outlook = screen.0.state().world().resource::<Outlook>();
    assert!(outlook.targets.is_empty() && !outlook.can_attack.contains(&screen.unit("Cy").id));
}

#[test]
fn a_delayed_recipe_is_paid_from_its_card_and_ending_the_turn_warns_of_breaking_it() {
    let sketch = skirmish(&OPEN, "").red("Cy", (1, 1), r#"turn: Focus(1), recipes: ["Doom"]"#);
    let mut screen = Screen::of(&sketch.action(
        "Doom",
        "Damage(9, Physical)",
        "potential: 1, delays: [[Any]], range: 9",
    ));
    screen.press("Cy");
    screen.press("Doom");
    screen.hover(4, 0);
    assert!(!screen.says("Doom on Orc"), "an early step has no target");
    for label in ["Doom", "End turn", "Confirm end of turn"] {
        screen.press(label);
    }
    assert!(screen.says("step 2 of 2"));
    screen.press("End turn");
    assert!(screen.says("Cy's Concord will break."));
}

#[test]
fn the_result_can_be_put_away_even_if_the_whole_party_has_left_the_board() {
    let mut screen = Screen::of(
        &Sketch::on(&[". ."])
            .party("Red", "initiator: true, control: Player")
            .red("Ana", (0, 0), r#"actions: ["Dig"]"#)
            .blue("Orc", (1, 0), r#"actions: ["Hit"]"#)
            .action("Hit", "Damage(1, Physical)", "")
            .action("Dig", r#"Terrain("chasm")"#, "targets: Own, automatic: true"),
    );
    screen.press("Dig");
    screen.click_hex(0, 0);
    screen.press("See the board");
    assert!(screen.says("Victory for Blue") && !screen.says("Rematch"));
}

#[test]
fn each_system_shows_its_own_procedure_before_the_roll() {
    let procedures = [
        (
            "FracturedLands",
            "D20 at or under goal 19 (20 Body + 2 Inspired + 1 for Difficulty 10 = 23, held to 19)",
        ),
        ("FantasyCrux", "D100 at or under 100 Body with 1 Bonus die (+ 1 Inspired)"),
    ];
    for (dice, procedure) in procedures {
        let sketch = skirmish(&OPEN, "").rules(&format!("dice: {dice}"));
        let mut screen = Screen::of(&sketch.red(
            "Cy",
            (3, 0),
            r#"attributes: {"Body": 10}, traits: ["Inspired"], actions: ["Blade"]"#,
        ));
        screen.press("Cy");
        screen.hover(4, 0);
        assert!(screen.says(procedure), "{procedure}");
    }
}

#[test]
fn a_hero_point_is_offered_after_a_failure() {
    let sketch = skirmish(&OPEN, "").rules("dice: FantasyCrux");
    let mut screen = Screen::of(&sketch.red(
        "Cy",
        (3, 0),
        r#"turn: Focus(4), skills: {"Body": 0}, actions: ["Blade"]"#,
    ));
    screen.press("Cy");
    screen.click_hex(4, 0);
    assert!(screen.says("Cy: spend a Hero Point?"));
    screen.press("Spend a Hero Point");
    assert!(screen.says("Cy spends a Hero Point") && screen.says("★1"));
}
