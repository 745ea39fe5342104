//! What is heard of a battle: only what the main stage plays back, so that no secret is.

use bevy::prelude::*;

use crate::{
    app::{
        battle::{Phase, Session, session::Listener},
        scene::Playback,
        ui::sound::{Ambience, Cue, Sound},
    },
    battle::Outcome,
    content::{Control, Setup},
};

pub fn plugin(app: &mut App) {
    app.add_systems(Update, sound.after(Phase::PlayBack));
}

/// `was_going` is the stage whose battle was not yet over in the frame before. The end is heard
/// from that, and not from its beat, so that it outlives a skip.
fn sound(
    mut stages: Query<(Entity, &Listener, &mut Playback)>,
    session: Option<Res<Session>>,
    mut sounds: MessageWriter<Sound>,
    mut ambience: ResMut<Ambience>,
    mut was_going: Local<Option<Entity>>,
) {
    let main = stages.iter_mut().find(|(_, listener, _)| listener.is_main());
    let Some(((stage, _, mut playback), session)) = main.zip(session) else {
        ambience.0 = None;
        return;
    };
    sounds.write_batch(playback.take_sounds());
    let view = &playback.picture().view;
    ambience.0 = Some(view.setup().theme);
    match view.outcome() {
        None => *was_going = Some(stage),
        Some(outcome) if was_going.take() == Some(stage) => {
            sounds.write(ending(&session, view.setup(), outcome).into());
        }
        Some(_) => {}
    }
}

/// It is a defeat only if people played, and none of them won.
fn ending(session: &Session, setup: &Setup, outcome: Outcome) -> Cue {
    let Some(winner) = outcome.winner else { return Cue::Draw };
    let played = setup.party_ids().filter(|&party| session.control(party) == Control::Player);
    let teams: Vec<_> = played.map(|party| setup.party(party).team).collect();
    if teams.is_empty() || teams.contains(&winner) { Cue::Victory } else { Cue::Defeat }
}

#[cfg(test)]
mod tests {
    use bevy::ecs::message::MessageCursor;

    use super::*;
    use crate::{
        app::{
            battle::{Close, Opening, turn::tests::headless},
            ui::settings::Pace,
        },
        content::Theme,
        record::Match,
        testing::Sketch,
    };

    fn duel(ana: &str, orc: &str) -> Sketch {
        Sketch::on(&[". . . . . . . ."]).red("Ana", (0, 0), ana).blue("Orc", (3, 0), orc).action(
            "Burn",
            "Damage(30, Ivris)",
            "",
        )
    }

    fn begin(sketch: Sketch, pace: Pace) -> App {
        headless(Opening::begin(Match::as_written(sketch.encounter(), 2)), pace)
    }

    fn listen(app: &mut App, frames: u32) -> Vec<Cue> {
        let mut cursor = MessageCursor::<Sound>::default();
        let mut heard = Vec::new();
        for _ in 0..frames {
            heard.extend(cursor.read(app.world().resource()).map(|sound| sound.cue));
            app.update();
        }
        heard
    }

    #[test]
    fn a_battle_is_heard_in_the_order_in_which_it_is_seen() {
        let mut app = begin(duel(r#"actions: ["Burn"]"#, ""), Pace::Normal);
        let heard = listen(&mut app, 300);
        let mut rest = heard.iter();
        for cue in [Cue::StepOnGrass, Cue::Die, Cue::Swing, Cue::Ivris, Cue::Fall, Cue::Victory] {
            assert!(rest.any(|&next| next == cue), "{cue:?} in {heard:?}");
        }
        assert_eq!(rest.next(), None);
        assert_eq!(app.world().resource::<Ambience>().0, Some(Theme::Grass));

        app.world_mut().write_message(Close);
        listen(&mut app, 2);
        assert_eq!(app.world().resource::<Ambience>().0, None);
    }

    #[test]
    fn with_no_animation_only_the_end_is_heard_and_a_persons_loss_is_a_defeat() {
        let sketch = duel("", r#"actions: ["Burn"]"#)
            .party("Red", "control: Player")
            .party("Blue", "initiator: true");
        assert_eq!(listen(&mut begin(sketch, Pace::Instant), 100), [Cue::Defeat]);
    }

    #[test]
    fn a_concealed_unit_walks_unheard() {
        let steps = |placing: &str| {
            let sketch = Sketch::on(&[". . . . . . . . . . . ."])
                .party("Red", "control: Player")
                .party("Blue", "initiator: true")
                .red("Ana", (0, 0), "")
                .blue("Spy", (11, 0), &format!(r#"speed: 2, actions: ["Burn"] {placing}"#))
                .action("Burn", "Damage(1, Ivris)", "");
            listen(&mut begin(sketch, Pace::Normal), 100).contains(&Cue::StepOnGrass)
        };
        assert_eq!([steps(""), steps("| concealed: true")], [true, false]);
    }
}
