//! The app's systems, with no window.

use std::time::Duration;

use bevy::{prelude::*, state::app::StatesPlugin, time::TimeUpdateStrategy};

use crate::{
    ai::Level,
    app::play::{Match, Pace, Playback, Request, Session},
    app::settings::Settings,
    battle::Event,
    content::Control,
    testing::{Sketch, play_out, varied_encounters},
};

/// An app in which every frame takes a tenth of a second.
pub fn headless(terms: Match, pace: Pace) -> App {
    let mut app = App::new();
    app.add_plugins((MinimalPlugins, StatesPlugin, super::plugin))
        .insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_millis(100)));
    app.world_mut().resource_mut::<Settings>().pace = pace;
    app.world_mut().write_message(Request::Begin(terms));
    app.update();
    app
}

fn session(app: &App) -> &Session {
    app.world().resource()
}

#[test]
fn one_seed_gives_the_same_events_in_the_app_and_in_the_simulator() {
    for (encounter, pace) in
        varied_encounters().into_iter().zip([Pace::Fast, Pace::Instant].into_iter().cycle())
    {
        let (end, simulated) = play_out(&encounter, 11, Level::Tactical);
        let controls = vec![Control::Ai; encounter.setup.parties.len()];
        let mut app = headless(Match { encounter, controls, seed: 11 }, pace);
        let is_shown_to_the_end = (0..20_000).any(|_| {
            app.update();
            app.world().resource::<Playback>().battle().outcome().is_some()
        });
        assert!(is_shown_to_the_end);
        assert_eq!(session(&app).record().events().collect::<Vec<_>>(), simulated);
        assert_eq!(app.world().resource::<Playback>().battle(), &end);
    }
}

#[test]
fn the_display_never_runs_ahead_of_the_blow() {
    let sketch =
        Sketch::on(&[". ."]).red("Ana", (0, 0), r#"actions: ["Hit"]"#).blue("Orc", (1, 0), "");
    let encounter = sketch.action("Hit", "Damage(5, Physical)", "").encounter();
    let mut app = headless(Match::as_written(encounter, 2), Pace::Normal);
    let hp = |battle: &crate::battle::Battle| battle.units()[1].hp;
    assert!((0..500).any(|_| {
        app.update();
        hp(session(&app).battle()) < 20
    }));
    assert_eq!(hp(app.world().resource::<Playback>().battle()), 20);
}

#[test]
fn a_person_who_takes_too_long_loses_the_turn_and_the_clock_stops_for_animations() {
    let encounter = Sketch::on(&[". . ."])
        .rules("turn_seconds: 3")
        .party("Red", "initiator: true, control: Player")
        .red("Ana", (0, 0), "turn: Focus(4)")
        .blue("Orc", (2, 0), "")
        .encounter();
    let mut app = headless(Match::as_written(encounter, 1), Pace::Slow);
    let mut frames_waited = 0;
    for _ in 0..500 {
        let is_waiting = session(&app).awaits_person()
            && app.world().resource::<Playback>().has_caught_up(session(&app));
        frames_waited += u32::from(is_waiting);
        app.update();
        if session(&app).record().events().any(|event| matches!(event, Event::TurnEnded { .. })) {
            break;
        }
    }
    assert!((30..=33).contains(&frames_waited), "{frames_waited}");
    assert_eq!(
        session(&app).battle().units()[0].flux.total(),
        2,
        "an ordinary end of turn stores dice"
    );
}
