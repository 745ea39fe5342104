//! The app's systems, with no window.

use std::time::Duration;

use bevy::{prelude::*, time::TimeUpdateStrategy};

use crate::{
    ai::Level,
    app::{
        battle::{self, Open, Opening, Request, Session},
        scene::{
            self, Animation, Playback,
            mirror::{Figure, Main, OnHex, Ready, SpeedLeft},
        },
        ui::{
            self,
            folder::DataFolder,
            settings::{Pace, Settings},
        },
    },
    battle::{Battle, Command, Event},
    board::hex_at,
    content::{Control, UnitId},
    record::Match,
    testing::{Sketch, play_out, varied_encounters},
};

/// An app in which every frame takes a tenth of a second.
pub fn headless(opening: Opening, pace: Pace) -> App {
    let folder = tempfile::tempdir().unwrap();
    let mut app = App::new();
    app.insert_resource(DataFolder(folder.path().to_owned()))
        .add_plugins((MinimalPlugins, ui::plugin, scene::plugin, battle::rules_plugin))
        .insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_millis(100)))
        .insert_resource(Scratch { _folder: folder })
        .update();
    app.world_mut().resource_mut::<Settings>().pace = pace;
    app.world_mut().write_message(Open(Box::new(opening)));
    app.update();
    app
}

#[derive(Resource)]
struct Scratch {
    _folder: tempfile::TempDir,
}

/// A component of the main stage.
pub fn of_stage<C: Component>(app: &App) -> &C {
    let mut stages = app.world().try_query_filtered::<&C, With<Main>>().unwrap();
    stages.single(app.world()).unwrap()
}

fn shown(app: &App) -> &Battle {
    &of_stage::<Playback>(app).picture().view
}

/// A component of the unit with this id.
fn of_unit<C: Component>(app: &App, id: u16) -> Option<&C> {
    let mut units = app.world().try_query::<(&Figure, &C)>()?;
    units.iter(app.world()).find(|(figure, _)| figure.0.0 == id).map(|(_, found)| found)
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
        let mut app = headless(Opening::begin(Match { encounter, controls, seed: 11 }), pace);
        let is_shown_to_the_end = (0..20_000).any(|_| {
            app.update();
            shown(&app).outcome().is_some()
        });
        assert!(is_shown_to_the_end);
        assert_eq!(session(&app).record().events().collect::<Vec<_>>(), simulated);
        assert_eq!(shown(&app), &end);
    }
}

#[test]
fn the_display_never_runs_ahead_of_the_blow() {
    let sketch =
        Sketch::on(&[". ."]).red("Ana", (0, 0), r#"actions: ["Hit"]"#).blue("Orc", (1, 0), "");
    let encounter = sketch.action("Hit", "Damage(5, Physical)", "").encounter();
    let mut app = headless(Opening::begin(Match::as_written(encounter, 2)), Pace::Normal);
    let hp = |battle: &Battle| battle.units()[1].hp;
    assert!((0..500).any(|_| {
        app.update();
        hp(session(&app).record().battle()) < 20
    }));
    assert_eq!(hp(shown(&app)), 20);
}

#[test]
fn a_person_who_takes_too_long_loses_the_turn_and_the_clock_stops_for_animations() {
    let encounter = Sketch::on(&[". . ."])
        .rules("turn_seconds: 3")
        .party("Red", "initiator: true, control: Player")
        .red("Ana", (0, 0), "turn: Focus(4)")
        .blue("Orc", (2, 0), "")
        .encounter();
    let mut app = headless(Opening::begin(Match::as_written(encounter, 1)), Pace::Slow);
    let mut frames_waited = 0;
    for _ in 0..500 {
        let is_waiting = session(&app).awaits_person();
        frames_waited += u32::from(is_waiting);
        app.update();
        if session(&app).record().events().any(|event| matches!(event, Event::TurnEnded { .. })) {
            break;
        }
    }
    assert!((30..=33).contains(&frames_waited), "{frames_waited}");
    assert_eq!(
        session(&app).record().battle().units()[0].flux.total(),
        2,
        "an ordinary end of turn stores dice"
    );
}

#[test]
fn units_are_entities_that_follow_the_feed_and_a_secret_has_none() {
    let encounter = Sketch::on(&[". . . . . ."])
        .party("Red", "initiator: true, control: Player")
        .red("Ana", (0, 0), r#"turn: Timeslots(3), speed: 2, actions: ["Hit"]"#)
        .action("Hit", "Damage(1, Physical)", "")
        .blue("Spy", (5, 0), "| concealed: true")
        .blue("Orc", (4, 0), "")
        .encounter();
    let mut app = headless(Opening::begin(Match::as_written(encounter, 1)), Pace::Normal);
    let run = |app: &mut App, is_so: &dyn Fn(&App) -> bool| {
        (0..200).any(|_| {
            app.update();
            is_so(app)
        })
    };
    assert!(run(&mut app, &|app| session(app).takes_orders()));
    let hexes = [0, 1, 2].map(|id| of_unit::<OnHex>(&app, id).map(|hex| hex.0));
    assert_eq!(hexes, [Some(hex_at(0, 0)), Some(hex_at(4, 0)), None]);
    assert_eq!([0, 1].map(|id| of_unit::<Ready>(&app, id).is_some()), [true, false]);

    let path = [hex_at(1, 0)].into_iter().collect();
    app.world_mut().write_message(Request::Command(Command::Move { unit: UnitId(0), path }));
    assert!(run(&mut app, &|app| of_unit::<Animation>(app, 0).is_some()));
    assert_eq!(of_unit::<OnHex>(&app, 0).unwrap().0, hex_at(0, 0));
    assert!(run(&mut app, &|app| of_unit::<Animation>(app, 0).is_none()));
    assert_eq!(of_unit::<OnHex>(&app, 0).unwrap().0, hex_at(1, 0));
    assert_eq!(of_unit::<SpeedLeft>(&app, 0).unwrap().0, 1);
}
