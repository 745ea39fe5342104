//! Mute and the volumes.

use bevy_egui::egui::Key;

use super::*;
use crate::{app::ui::settings::Settings, testing::even_duel};

fn settings(screen: &Screen) -> &Settings {
    screen.0.state().world().resource()
}

#[test]
fn the_loudspeaker_shows_and_changes_mute_and_the_menu_has_the_volumes() {
    let mut screen = Screen::of(&even_duel().party("Red", "initiator: true, control: Player"));
    screen.press("Mute");
    assert!(settings(&screen).muted);
    screen.press("Unmute");
    assert!(!settings(&screen).muted);

    screen.press("Menu");
    screen.0.get_by_role_and_label(Role::Slider, "Ambience").focus();
    screen.settle();
    screen.key(Key::ArrowLeft);
    assert_eq!((settings(&screen).effects_volume, settings(&screen).ambience_volume), (80, 65));
}
