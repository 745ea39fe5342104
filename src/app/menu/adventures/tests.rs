use bevy_egui::egui::Key;
use egui_kittest::{Harness, kittest::Queryable};

use crate::{
    ai::{Ai, Level},
    app::{
        battle::Home,
        menu::{
            Menu, Pick,
            tests::{begun, harness},
        },
        ui::testing::Clicks,
    },
    record::Record,
};

type Screen = Harness<'static, (Menu, Option<Pick>)>;

/// Plays the battle that has been opened, with the heroes at the first level and all else at the second.
fn play_out(screen: &mut Screen, [heroes, foes]: [Level; 2]) {
    let mut record = Record::new(begun(screen).clone());
    let mut ai = Ai::new(vec![heroes, foes, foes]);
    while record.battle().outcome().is_none() {
        _ = record.carry_out(ai.order(record.battle()), false);
    }
    screen.state_mut().0.note_result(&record);
    screen.run_steps(4);
}

fn close_and_open_again(screen: &mut Screen) {
    screen.state_mut().0 = Menu::new(screen.state().0.folder.clone());
    screen.run_steps(2);
    screen.press("Continue the adventure");
}

#[test]
fn a_run_is_prepared_fought_rewarded_and_routed_and_comes_back_to_each_decision() {
    let mut screen = harness();
    screen.press("Adventures").press("The Lantern Road").press("Set out");
    screen.expect("Optional, for one more reward").press("Scout").expect("Pack Tactics");
    screen.key_press(Key::ArrowLeft);
    screen.run_steps(4);
    close_and_open_again(&mut screen);
    screen.press("Start battle");
    assert_eq!(crate::scenario::edit::position(begun(&screen).setup().placements[0].at), (2, 3));

    close_and_open_again(&mut screen);
    screen.press("Play on");
    play_out(&mut screen, [Level::Tactical, Level::Random]);
    close_and_open_again(&mut screen);
    screen.expect("Grade ").expect("You light a lantern");
    while screen.says("Leave them") {
        let mut takers = screen
            .get_all_by_label_contains("To ")
            .filter(|it| !egui_kittest::kittest::NodeT::accesskit_node(it).is_disabled());
        takers.next().unwrap().click_accesskit();
        drop(takers);
        screen.run_steps(4);
    }
    close_and_open_again(&mut screen);
    screen
        .press("On to The Reed Causeway")
        .expect("The causeway is dry twice a day")
        .press("Start battle");
    play_out(&mut screen, [Level::Random, Level::Tactical]);
    screen
        .expect("Beaten at The Reed Causeway")
        .press("Try again")
        .expect("1 defeat")
        .expect("Start battle");
}

#[test]
fn a_strict_run_marks_its_battles_and_ends_at_a_defeat() {
    let mut screen = harness();
    screen
        .press("Adventures")
        .press("The Lantern Road")
        .press("Strict")
        .press("Set out")
        .press("Start battle");
    let terms = begun(&screen).clone();
    assert_eq!(
        screen.state_mut().0.adventures.home_of(&terms),
        Some(Home::Adventure { is_strict: true })
    );
    play_out(&mut screen, [Level::Random, Level::Tactical]);
    screen.expect("The run ends at The Last Lit Lamp");
    assert!(!screen.says("Try again"));
    screen.press("All adventures").expect("Ended at").press("Delete").press("Really delete");
    assert!(!screen.says("Ended at"));
}

#[test]
fn a_gauntlet_of_the_first_release_opens_and_its_file_is_kept() {
    let mut screen = harness();
    let path = screen.state().0.folder.gauntlet();
    std::fs::write(&path, include_str!("../../../../tests/samples/gauntlet-v1.ron")).unwrap();
    screen
        .press("Adventures")
        .press("Your gauntlet")
        .expect("The battle at Gauntlet, fight 2 of 5");
    screen.expect("Storm Ranger · 11 / 20 HP").press("Play on");
    assert!(
        begun(&screen).setup().name == "Gauntlet, fight 2 of 5"
            && path.with_extension("ron.bak").exists()
    );
}
